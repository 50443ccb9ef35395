//! Sub-groups as warps, or as aligned halves or quarters of warps.
//!
//! Each warp instruction names the threads that take part: those of a masked operation's mask, or
//! else those of the caller's sub-group that are running with it. A collective takes logarithmic time
//! when that is all of them, and otherwise visits each in turn.

use plinth_llvm::{Builder, Module, Site, Value};

use super::abi::WARP_SIZE;
use super::convergence::Threads;
use super::{Target, convergence, nvvm, register};
use crate::Error;
use crate::analysis::may_spin;
use crate::intrinsic::{Combine, Index, Intrinsic, KERNEL, Masked, Span};
use crate::passes::canonicalise;
use plinth_llvm::expression::Expr;

pub(super) fn lower(
    module: &mut Module,
    size: u32,
    group_size: Option<[u32; 3]>,
    target: Target,
) -> Result<(), Error> {
    let concerns_warps = |it: Intrinsic| it.involves_sub_groups() || it == Intrinsic::LockStep;
    if !Intrinsic::calls(module).iter().any(|call| concerns_warps(call.0)) && !may_spin(module) {
        return Ok(());
    }
    // Locks and flags are recognised in their simplest form.
    let passes = if may_spin(module) { "sroa,instcombine<no-verify-fixpoint>" } else { "sroa" };
    module.run_passes(&format!("function({passes})"), None)?;
    canonicalise::run(module, KERNEL, None)?;
    let builder = &module.builder();
    let threads = convergence::run(builder, size, group_size);
    let warp = Warp { builder, size: size.into(), target };
    for (intrinsic, call) in Intrinsic::calls(module) {
        let active = || match threads.get(&call) {
            Some(Threads::All) => warp.existing(),
            Some(&Threads::Counted(lanes)) => Expr::new(builder, lanes) << warp.first_thread(),
            None => nvvm(builder, "activemask", &[]) & warp.whole(),
        };
        builder.before(call);
        let argument = |index| Expr::new(builder, call.operand(index));
        let result = match intrinsic {
            Intrinsic::SubGroupSize => warp.int(warp.size),
            Intrinsic::SubGroupId => warp.local_index() / warp.size,
            Intrinsic::SubGroupLane => warp.lane(),
            Intrinsic::ActiveLanes => active() >> warp.first_thread(),
            Intrinsic::Masked(operation) => {
                let threads = argument(0) << warp.first_thread() & warp.whole();
                warp.masked(call, operation, threads)
            }
            Intrinsic::SubGroupBarrier | Intrinsic::LockStep => {
                nvvm(builder, "bar.warp.sync", &[active().value])
            }
            Intrinsic::Ballot => {
                let active = active();
                let votes = nvvm(builder, "vote.ballot.sync", &[active.value, call.operand(0)]);
                ((votes & active) >> warp.first_thread()).resize(64, false)
            }
            Intrinsic::Shuffle => warp.shuffle("idx", active(), argument(0), argument(1)),
            Intrinsic::Collective(span, op) => {
                let function = warp.collective_function(call, span, op);
                builder.before(call);
                argument(0).with(builder.call(function, &[call.operand(0), active().value]))
            }
            _ => continue,
        };
        module.replace(call, result.value);
    }
    Ok(())
}

struct Warp<'m> {
    builder: &'m Builder<'m>,
    /// Of a sub-group.
    size: i64,
    target: Target,
}

impl<'m> Warp<'m> {
    fn int(&self, value: i64) -> Expr<'m> {
        Expr::new(self.builder, self.builder.module.i32(value))
    }

    fn indices(&self, index: Index) -> [Expr<'m>; 3] {
        let along = |axis| Intrinsic::Index(index, axis).call(self.builder, &[]);
        [0, 1, 2].map(|axis| Expr::new(self.builder, along(axis)).resize(32, false))
    }

    fn local_index(&self) -> Expr<'m> {
        let [x, y, z] = self.indices(Index::LocalId);
        let [width, height, _] = self.indices(Index::GroupSize);
        (z * height + y) * width + x
    }

    fn lane(&self) -> Expr<'m> {
        self.local_index() & (self.size - 1)
    }

    /// Where the sub-group starts in its warp.
    fn first_thread(&self) -> Expr<'m> {
        self.local_index() & (i64::from(WARP_SIZE) - self.size)
    }

    /// A bit for each thread of the warp that a full sub-group would have.
    fn whole(&self) -> Expr<'m> {
        self.int((1 << self.size) - 1) << self.first_thread()
    }

    /// The same without the threads that a group's last sub-group may lack.
    fn existing(&self) -> Expr<'m> {
        let [x, y, z] = self.indices(Index::GroupSize);
        let (items, start) = (x * y * z, self.local_index() & -self.size);
        let count = (items % self.size).equals(0).select(items.like(self.size), items - start);
        self.int(-1) >> (self.int(WARP_SIZE.into()) - count.umin(self.size)) << self.first_thread()
    }

    /// PTX's `shfl` in one of its modes, within the sub-group, for any scalar.
    fn shuffle(&self, mode: &str, threads: Expr<'m>, value: Expr<'m>, lane: Expr<'m>) -> Expr<'m> {
        let last_lane = if mode == "up" { 0 } else { i64::from(WARP_SIZE) - 1 };
        let segments = self.int((i64::from(WARP_SIZE) - self.size) << 8 | last_lane);
        let (bits, width) = (value.bits(), value.width());
        let word = |low: u32| {
            let part = (bits >> i64::from(low)).resize(32, false);
            let arguments = [threads, part, lane, segments].map(|it| it.value);
            let moved = nvvm(self.builder, &format!("shfl.sync.{mode}.i32"), &arguments);
            moved.resize(width, false) << i64::from(low)
        };
        let moved = (0..width).step_by(32).map(word).fold(bits.like(0), |all, word| all | word);
        if value.is_float() { moved.reinterpreted() } else { moved }
    }

    /// What the masked `call` does among `threads`. Those that have exited take no part.
    fn masked(&self, call: Value<'m>, operation: Masked, threads: Expr<'m>) -> Expr<'m> {
        let (builder, [value, lane]) =
            (self.builder, [1, 2].map(|it| threads.with(call.operand(it))));
        let vote = |vote: Expr<'m>| {
            nvvm(builder, "vote.ballot.sync", &[threads.value, vote.value]) & threads
        };
        match operation {
            Masked::Barrier => {
                nvvm(builder, "bar.warp.sync", &[threads.value]);
                self.int(0)
            }
            Masked::Shuffle => self.shuffle("idx", threads, value, lane),
            Masked::Ballot => vote(value.differs(0)) >> self.first_thread(),
            Masked::Match => {
                nvvm(builder, "match.any.sync.i32", &[threads.value, value.value])
                    >> self.first_thread()
            }
            Masked::Reduce(op) => {
                self.reduce_in_hardware(Span::Reduce, op, value, threads).unwrap_or_else(|| {
                    let function = self.collective_function(call, Span::Reduce, op);
                    builder.before(call);
                    value.with(
                        builder.call(function, &[value.value, vote(value.equals(value)).value]),
                    )
                })
            }
        }
    }

    /// The function that does what `call` does among given threads, defined on first use.
    /// Moves the builder.
    fn collective_function(&self, call: Value<'m>, span: Span, op: Combine) -> Value<'m> {
        let (builder, module, ty) = (self.builder, self.builder.module, call.ty());
        let name = format!("warp.{}.{}.{}", span.name(), op.name(), ty.mangled());
        let function = module.declare(&name, ty.function(&[ty, module.int(32)]));
        if !function.is_declaration() {
            return function;
        }
        for attribute in ["alwaysinline", "convergent", "nounwind"] {
            function.add_attribute(Site::Function, attribute, 0);
        }
        builder.at_end(function.make_internal().append_block(""));
        let [value, active] = [0, 1].map(|index| Expr::new(builder, function.parameters()[index]));
        if let Some(result) = self.reduce_in_hardware(span, op, value, active) {
            builder.ret(Some(result.value));
            return function;
        }
        let [some, all] = [(); 2].map(|()| builder.new_block(""));
        builder.cond_br(active.equals(self.whole()).value, all, some);
        builder.at_end(all);
        builder.ret(Some(self.over_all(span, op, value).value));
        builder.at_end(some);
        builder.ret(Some(self.over_some(span, op, value, active).value));
        function
    }

    fn reduce_in_hardware(
        &self,
        span: Span,
        op: Combine,
        value: Expr<'m>,
        active: Expr<'m>,
    ) -> Option<Expr<'m>> {
        let name = match op {
            Combine::SMin => "min",
            Combine::SMax => "max",
            Combine::Mul => return None,
            _ => op.name(),
        };
        let is_word = value.ty() == self.builder.module.int(32);
        (span == Span::Reduce && is_word && self.target.has_warp_reductions()).then(|| {
            nvvm(self.builder, &format!("redux.sync.{name}"), &[value.value, active.value])
        })
    }

    fn over_all(&self, span: Span, op: Combine, value: Expr<'m>) -> Expr<'m> {
        let apply = |a: Expr<'m>, b: Expr<'m>| a.with(op.apply(self.builder, a.value, b.value));
        let from = |mode, value, step| self.shuffle(mode, self.whole(), value, self.int(step));
        let steps = (0..self.size.ilog2()).map(|power| 1i64 << power);
        if span == Span::Reduce {
            return steps.fold(value, |sum, step| apply(sum, from("bfly", sum, step)));
        }
        let inclusive = steps.fold(value, |sum, step| {
            sum.except(self.lane().ge(step), apply(from("up", sum, step), sum))
        });
        match span {
            Span::Exclusive => from("up", inclusive, 1)
                .except(self.lane().equals(0), value.with(op.identity(value.ty()))),
            _ => inclusive,
        }
    }

    fn over_some(&self, span: Span, op: Combine, value: Expr<'m>, active: Expr<'m>) -> Expr<'m> {
        let start = [value.with(op.identity(value.ty())), active];
        let count = active.call("llvm.ctpop", &[]);
        let [result, _] = self.int(0).count_up(count, 1, start, |_, [sum, left]| {
            let thread = left.call_total("llvm.cttz");
            let other = self.shuffle("idx", active, value, thread);
            let own = register(self.builder, "laneid");
            let counts = match span {
                Span::Reduce => own.with(self.builder.module.bool(true)),
                Span::Inclusive => thread.le(own),
                Span::Exclusive => thread.lt(own),
            };
            let combined = sum.with(op.apply(self.builder, sum.value, other.value));
            [sum.except(counts, combined), left & (left - 1)]
        });
        result
    }
}
