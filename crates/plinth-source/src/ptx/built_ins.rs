//! Calls of the functions that the writer makes SPIR-V's own instructions of.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Builder, Ordering, Site, Type, Value};
use rspirv::spirv::{MemorySemantics, Scope};

/// The attribute of a function that the writer gives it as a `UserSemantic` decoration.
pub const SEMANTIC: &str = "plinth.semantic";

/// Calls `__spirv_NAME`.
pub fn call<'m>(
    b: &'m Builder<'m>,
    name: &str,
    result: Type<'m>,
    arguments: &[Expr<'m>],
) -> Expr<'m> {
    let (types, values): (Vec<_>, Vec<_>) = arguments.iter().map(|it| (it.ty(), it.value)).unzip();
    // The writer reads the name as far as C++'s mangling says.
    let name = format!("__spirv_{name}");
    let suffix: String = types.iter().map(|it| format!(".{}", it.mangled())).collect();
    let function =
        b.module.declare(&format!("_Z{}{name}.ptx{suffix}", name.len()), result.function(&types));
    Expr::new(b, b.call(function, &values))
}

/// Calls a function of `OpenCL.std` whose result is like its first argument.
pub fn library<'m>(name: &str, arguments: &[Expr<'m>]) -> Expr<'m> {
    call(arguments[0].builder(), &format!("ocl_{name}"), arguments[0].ty(), arguments)
}

fn word<'m>(b: &'m Builder<'m>, value: u32) -> Expr<'m> {
    Expr::new(b, b.module.i32(value.into()))
}

pub fn lane<'m>(b: &'m Builder<'m>) -> Expr<'m> {
    call(b, "BuiltInSubgroupLocalInvocationId", b.module.int(32), &[])
}

pub fn barrier<'m>(b: &'m Builder<'m>, scope: Scope) {
    let order = MemorySemantics::SEQUENTIALLY_CONSISTENT
        | MemorySemantics::WORKGROUP_MEMORY
        | MemorySemantics::CROSS_WORKGROUP_MEMORY;
    let operands = [scope as u32, scope as u32, order.bits()].map(|it| word(b, it));
    call(b, "ControlBarrier", b.module.void(), &operands);
}

/// A bit for each lane that comes here with the caller, and meets the condition.
pub fn vote(condition: Expr<'_>) -> Expr<'_> {
    let b = condition.builder();
    let operands = [word(b, Scope::Subgroup as u32), condition];
    let words = call(b, "GroupNonUniformBallot", b.module.int(32).vector(4), &operands);
    words.with(b.extract(words.value, 0))
}

/// The word that another of the lanes which come here has.
pub fn shuffle<'m>(value: Expr<'m>, lane: Expr<'m>) -> Expr<'m> {
    let b = value.builder();
    call(b, "GroupNonUniformShuffle", value.ty(), &[word(b, Scope::Subgroup as u32), value, lane])
}

/// Calls a function that Plinth's driver knows by `semantic`. `body` is what another driver runs.
pub fn known<'m>(
    b: &'m Builder<'m>,
    semantic: &str,
    result: Type<'m>,
    arguments: &[Expr<'m>],
    body: impl for<'n> FnOnce(&'n Builder<'n>, &[Expr<'n>]) -> Expr<'n>,
) -> Expr<'m> {
    let (module, values) = (b.module, Vec::from_iter(arguments.iter().map(|it| it.value)));
    let ty = result.function(&Vec::from_iter(values.iter().map(|it| it.ty())));
    let function = module.declare(&format!("ptx.{semantic}"), ty);
    if function.is_declaration() {
        function.make_internal().add_string_attribute(SEMANTIC, &format!("plinth.{semantic}"));
        function.add_attribute(Site::Function, "noinline", 0);
        let own = module.builder();
        own.at_end(function.append_block(""));
        let parameters: Vec<_> =
            function.parameters().into_iter().map(|it| Expr::new(&own, it)).collect();
        own.ret(Some(body(&own, &parameters).value));
    }
    Expr::new(b, b.call(function, &values))
}

pub fn active_lanes<'m>(b: &'m Builder<'m>) -> Expr<'m> {
    known(b, "active_lanes", b.module.int(32), &[], |b, _| vote(Expr::new(b, b.module.bool(true))))
}

/// One of the masked operations of the execution model, by its name.
pub fn masked<'m>(name: &str, mask: Expr<'m>, value: Expr<'m>, lane: Expr<'m>) -> Expr<'m> {
    known(
        mask.builder(),
        &format!("masked_{name}"),
        mask.ty(),
        &[mask, value, lane],
        |b, parameters| {
            let &[mask, value, lane] = parameters else { unreachable!("it has three") };
            match name {
                "barrier" => {
                    barrier(b, Scope::Subgroup);
                    mask
                }
                "shuffle" => shuffle(value, lane),
                "ballot" => vote(value.differs(0)) & mask,
                _ => fold_lanes(name, mask, value),
            }
        },
    )
}

fn fold_lanes<'m>(name: &str, mask: Expr<'m>, value: Expr<'m>) -> Expr<'m> {
    let present = vote(value.equals(value)) & mask;
    let start = if matches!(name, "match" | "add" | "xor") { value.like(0) } else { value };
    let [result] = value.like(0).count_up(value.like(32), 1, [start], |lane, [sum]| {
        let theirs = shuffle(value, lane);
        let combined = match name {
            "match" => sum | theirs.equals(value).resize(32, false) << lane,
            "add" => sum + theirs,
            "and" => sum & theirs,
            "or" => sum | theirs,
            "xor" => sum ^ theirs,
            extreme => sum.call(&format!("llvm.{extreme}"), &[theirs]),
        };
        [sum.except((present >> lane & 1).differs(0), combined)]
    });
    result
}

/// How an atomic operation is ordered, and LLVM's name for whom with.
#[derive(Clone, Copy)]
pub struct Atomicity {
    pub ordering: Ordering,
    pub scope: &'static str,
}

impl Atomicity {
    pub fn load<'m>(self, b: &'m Builder<'m>, bits: u32, address: Value<'m>) -> Expr<'m> {
        let load = b.load(b.module.int(bits), address).aligned(bits / 8);
        Expr::new(b, load.set_ordering(self.ordering).set_scope(self.scope))
    }

    pub fn store<'m>(self, value: Expr<'m>, address: Value<'m>) {
        let store = value.builder().store(value.value, address).aligned(value.width() / 8);
        store.set_ordering(self.ordering).set_scope(self.scope);
    }

    /// Gives what was there.
    pub fn compare_exchange<'m>(
        self,
        address: Value<'m>,
        expected: Expr<'m>,
        new: Expr<'m>,
    ) -> Expr<'m> {
        let acquires = matches!(self.ordering, Ordering::Acquire | Ordering::AcqRel);
        let orderings =
            [self.ordering, if acquires { Ordering::Acquire } else { Ordering::Relaxed }];
        let b = new.builder();
        let both = b.cmpxchg(address, expected.value, new.value, orderings).set_scope(self.scope);
        new.with(b.extract(both, 0))
    }

    /// Replaces an integer by `change` of it, and gives what was there.
    pub fn update<'m>(
        self,
        b: &'m Builder<'m>,
        bits: u32,
        address: Value<'m>,
        change: impl FnOnce(Expr<'m>) -> Expr<'m>,
    ) -> Expr<'m> {
        let first = Self { ordering: Ordering::Relaxed, ..self }.load(b, bits, address);
        let (before, [after, again]) = (b.block(), [(); 2].map(|()| b.new_block("")));
        b.br(again);
        let expected = first.with(b.at_end(again).phi(first.ty()));
        let seen = self.compare_exchange(address, expected, change(expected));
        expected.value.add_incoming(first.value, before);
        expected.value.add_incoming(seen.value, b.block());
        b.cond_br(seen.equals(expected).value, after, again);
        b.at_end(after);
        seen
    }
}
