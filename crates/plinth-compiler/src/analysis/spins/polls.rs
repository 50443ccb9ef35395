//! Tells whether a loop may wait, and which of its accesses it polls with.

use std::ops::Range;

use plinth_llvm::{AtomicOp, IntPredicate, Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::idioms::{is_read, synchronises, uncast};
use crate::analysis::{Cfg, Objects, root_of};
use crate::intrinsic::{Intrinsic, LOCK_FREE};

/// A loop that gives up after so few steps cannot count on another work-item's acting meanwhile.
const SHORT_SEARCH: u64 = 256;

/// `n`, for a value such as `n - 1`.
fn without_constant(value: Value<'_>) -> Value<'_> {
    let value = uncast(value);
    match value.opcode() {
        Some(Opcode::Add | Opcode::Sub) if value.operand(1).is_constant() => {
            without_constant(value.operand(0))
        }
        _ => value,
    }
}

fn is_access(value: Value<'_>) -> bool {
    value.address().is_some()
}

/// The nodes that are repeated: a loop's, or those that lead up to a recursive call.
pub struct Loop<'a, 'm> {
    pub module: &'m Module,
    pub cfg: &'a Cfg<'m>,
    pub header: usize,
    pub latch: usize,
}

impl<'m> Loop<'_, 'm> {
    fn node_of(&self, value: Value<'m>) -> Option<usize> {
        let node = self.cfg.node(value.parent()?)?;
        (self.header..=self.latch).contains(&node).then_some(node)
    }

    fn instructions(&self) -> impl Iterator<Item = Value<'m>> {
        self.cfg.blocks[self.header..=self.latch].iter().flat_map(|block| block.instructions())
    }

    fn runs_each_time(&self, node: usize) -> bool {
        (node..self.cfg.subtree_end[node]).contains(&self.latch)
    }

    /// The values in the loop that `roots` are computed from, short of those that `stops` picks. They
    /// come with `roots` and the stops themselves.
    fn slice(
        &self,
        roots: impl IntoIterator<Item = Value<'m>>,
        stops: impl Fn(Value<'m>) -> bool,
    ) -> impl Iterator<Item = Value<'m>> {
        let (mut work, mut seen) = (Vec::from_iter(roots), FxHashSet::default());
        std::iter::from_fn(move || {
            let mut candidates = std::iter::from_fn(|| work.pop());
            let value = candidates.find(|&it| self.node_of(it).is_some() && seen.insert(it))?;
            work.extend(value.operands().filter(|_| !stops(value)));
            Some(value)
        })
    }

    fn exits(&self) -> impl Iterator<Item = usize> {
        (self.header..=self.latch)
            .filter(|&node| self.cfg.successors[node].iter().any(|&to| to > self.latch))
    }

    /// The instructions whose results keep the loop going until another work-item acts.
    pub fn polls(&self) -> Vec<Value<'m>> {
        let (cfg, reads) = (self.cfg, self.repeated_reads());
        let synchronises_group = |node: usize| {
            self.runs_each_time(node)
                && cfg.blocks[node].instructions().into_iter().any(Intrinsic::is_barrier)
        };
        if reads.is_empty()
            || (self.header..=self.latch).any(synchronises_group)
            || self.is_lock_free()
        {
            return Vec::new();
        }
        if self.exits().next().is_none() {
            return reads;
        }
        let mut polls = self.deciding(self.exits(), &reads);
        let moves_on = |poll: &Value<'m>| poll.address().is_some_and(|it| self.varies(it, 0));
        if self.exits().any(|exit| self.runs_out_of_tickets(exit)) {
            // A queue of work ends by itself. The tickets may also be a limit on a wait for a flag.
            polls.retain(|&poll| !self.draws_tickets(poll, 0));
            return if polls.iter().all(moves_on) { Vec::new() } else { polls };
        }
        // A search that looks somewhere new each time and counts its steps ends by itself.
        let is_search = |exit: usize| {
            let test = self.cfg.condition(exit).filter(|_| self.runs_each_time(exit));
            test.and_then(|it| self.counter_bound(it, exit)).is_some_and(|bound| {
                polls.iter().all(|poll| moves_on(poll) && !self.comes_round(*poll, bound))
            })
        };
        if self.exits().any(is_search) { Vec::new() } else { polls }
    }

    /// Whether a count of its iterations seems to have a say in when the loop ends.
    pub fn is_counted(&self) -> bool {
        let tests = self.exits().filter_map(|exit| self.cfg.condition(exit));
        let is_carried = |it: Value<'m>| it.is(Opcode::Phi) && self.node_of(it).is_some();
        self.slice(tests, is_access).any(|value| {
            matches!(value.opcode(), Some(Opcode::Add | Opcode::Sub))
                && value.operands().map(uncast).any(is_carried)
        })
    }

    /// Whether a poll may return to the same few addresses very often in `bound` iterations.
    fn comes_round(&self, poll: Value<'m>, bound: Value<'m>) -> bool {
        let period = self.slice(poll.address(), is_access).find_map(|value| {
            let limit = match value.opcode()? {
                Opcode::URem | Opcode::SRem | Opcode::And => value,
                Opcode::Select if value.operand(0).is(Opcode::ICmp) => value.operand(0),
                _ => return None,
            };
            limit.operands().find(|&it| self.varies(limit, 0) && !self.varies(it, 0))
        });
        period.is_some_and(|period| match bound.as_u64() {
            Some(steps) => steps > period.as_u64().unwrap_or(0).saturating_add(SHORT_SEARCH),
            None => without_constant(bound) != without_constant(period),
        })
    }

    /// The stores that only show the loop to be going round: nothing but `polls` steers it, and
    /// they are made to one address each time.
    pub fn heartbeats(&self, polls: &[Value<'m>]) -> Vec<Value<'m>> {
        let tests = (self.header..=self.latch).filter_map(|node| self.cfg.condition(node));
        let steers = |value: Value<'m>| {
            let is_in_header = self.node_of(value).is_some_and(|it| self.cfg.latch(it).is_some());
            value.is(Opcode::Phi) && is_in_header
                || (is_access(value) || value.is(Opcode::Call)) && !polls.contains(&value)
        };
        if self.slice(tests, |_| false).any(steers) {
            return Vec::new();
        }
        let is_heartbeat = |it: &Value<'m>| {
            it.is(Opcode::Store)
                && self.node_of(*it).is_some_and(|node| self.runs_each_time(node))
                && !self.varies(it.operand(1), 0)
        };
        self.instructions().filter(is_heartbeat).collect()
    }

    /// The accesses and calls that may see another work-item's write each time that they run.
    pub fn repeated_reads(&self) -> Vec<Value<'m>> {
        // Before CUDA had a memory model, a fence was what made a plain load be repeated.
        let is_fenced = self.instructions().any(|it| it.is(Opcode::Fence));
        let is_repeated = |it: &Value<'m>| match it.address() {
            Some(_) if it.has_metadata(LOCK_FREE) => false,
            Some(address) => {
                let repeats = synchronises(*it) || is_fenced && !it.has_metadata("invariant.load");
                it.is_used() && repeats && !Objects::of(self.module, address).is_private()
            }
            None => it.callee().is_some_and(|callee| !callee.is_declaration()),
        };
        self.instructions().filter(is_repeated).collect()
    }

    /// Those of `reads` that decide whether a lane comes to one of `nodes`, or how it leaves that.
    pub fn deciding(
        &self,
        nodes: impl IntoIterator<Item = usize>,
        reads: &[Value<'m>],
    ) -> Vec<Value<'m>> {
        let (cfg, mut work) = (self.cfg, Vec::new());
        let conditions = |nodes: Range<usize>| nodes.filter_map(|node| cfg.condition(node));
        for mut node in nodes {
            work.extend(cfg.condition(node));
            while node > self.header {
                node = cfg.equivalent(node).unwrap_or_else(|| {
                    work.extend(conditions(cfg.parent[node]..node));
                    cfg.parent[node]
                });
            }
        }
        let stores = self.instructions().filter(|it| it.is(Opcode::Store));
        let mut stores: Vec<_> =
            stores.map(|it| (it, Objects::of(self.module, it.operand(1)))).collect();
        let (mut seen, mut polls) = (FxHashSet::default(), Vec::new());
        while let Some(value) = work.pop() {
            let Some(node) = self.node_of(value).filter(|_| seen.insert(value)) else { continue };
            if reads.contains(&value) {
                polls.push(value);
                continue;
            }
            work.extend(value.operands());
            if value.is(Opcode::Phi) && cfg.latch(node).is_none() {
                work.extend(conditions(cfg.parent[node]..node));
            }
            // What was polled may come by way of a variable in memory.
            if let Some(address) = value.address().filter(|_| !value.has_metadata("invariant.load"))
            {
                let objects = Objects::of(self.module, address);
                let feeds = |(store, written): &mut (Value<'m>, Objects<'m>)| {
                    root_of(store.operand(1)) == root_of(address) || written.may_overlap(&objects)
                };
                for (store, _) in stores.extract_if(.., feeds) {
                    work.push(store.operand(0));
                    work.extend(conditions(self.header..self.node_of(store).unwrap_or(node)));
                }
            }
        }
        polls
    }

    /// Whether a value plainly comes from a phi or an atomic update in the loop.
    fn varies(&self, value: Value<'m>, depth: u32) -> bool {
        let is_source = value.is(Opcode::Phi) || value.is(Opcode::AtomicRmw);
        self.node_of(value).is_some()
            && (is_source || depth < 10 && value.operands().any(|it| self.varies(it, depth + 1)))
    }

    /// The bound, if an exit is taken, among other times, when a counter passes one.
    fn counter_bound(&self, test: Value<'m>, exit: usize) -> Option<Value<'m>> {
        let stays_if = self.cfg.successors[exit][0] <= self.latch;
        let both = if stays_if { Opcode::And } else { Opcode::Or };
        let parts = match test.opcode() {
            Some(Opcode::Select)
                if test.operand(1 + usize::from(stays_if)).as_u64() == Some((!stays_if).into()) =>
            {
                vec![test.operand(0), test.operand(2 - usize::from(stays_if))]
            }
            opcode if opcode == Some(both) => test.operands().collect(),
            _ => {
                let steps = |it: Value<'m>| it.is(Opcode::Add) && it.operand(1).is_constant();
                let is_counter = |it: Value<'m>| {
                    let phi = if steps(it) { it.operand(0) } else { it };
                    phi.is(Opcode::Phi)
                        && self.node_of(phi) == Some(self.header)
                        && phi.operands().any(|next| steps(next) && next.operand(0) == phi)
                };
                let is_bounded = |side: usize| {
                    is_counter(uncast(test.operand(side)))
                        && !self.varies(test.operand(1 - side), 0)
                };
                let side = (0..2).find(|&side| test.is(Opcode::ICmp) && is_bounded(side));
                return side.map(|side| test.operand(1 - side));
            }
        };
        parts.into_iter().find_map(|part| self.counter_bound(part, exit))
    }

    /// The condition of an exit that is tested in every iteration, and its value on leaving.
    fn exit_test(&self, exit: usize) -> Option<(Value<'m>, bool)> {
        let mut test = self.cfg.condition(exit).filter(|_| self.runs_each_time(exit))?;
        let mut leaves_if = self.cfg.successors[exit][0] > self.latch;
        while test.is(Opcode::Xor) && test.operand(1).as_i64() == Some(-1) {
            (test, leaves_if) = (test.operand(0), !leaves_if);
        }
        Some((test, leaves_if))
    }

    /// Whether the loop goes round only when a compare-and-swap has lost to another work-item's.
    pub fn is_lock_free(&self) -> bool {
        self.exits().filter_map(|exit| self.exit_test(exit)).any(|(test, leaves_if)| {
            let compares_expected = |side: usize| {
                let [result, other] = [side, 1 - side].map(|index| uncast(test.operand(index)));
                let exchange = result.is(Opcode::ExtractValue).then(|| result.operand(0));
                exchange.is_some_and(|it| self.retries(it) && uncast(it.operand(1)) == other)
            };
            match test.int_predicate() {
                Some(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) => {
                    leaves_if == (predicate == IntPredicate::Eq) && (0..2).any(compares_expected)
                }
                _ => leaves_if && test.is(Opcode::ExtractValue) && self.retries(test.operand(0)),
            }
        })
    }

    /// Whether an exit is taken once a rising ticket passes a bound, as in a queue of work.
    fn runs_out_of_tickets(&self, exit: usize) -> bool {
        use IntPredicate::*;
        let Some((test, leaves_if)) = self.exit_test(exit) else { return false };
        let Some(predicate) = test.int_predicate().filter(|it| !matches!(it, Eq | Ne)) else {
            return false;
        };
        (0..2).any(|side| {
            let is_below = matches!(predicate, Ult | Ule | Slt | Sle) == (side == 0);
            is_below != leaves_if && self.draws_tickets(uncast(test.operand(side)), 0)
        })
    }

    /// Whether a compare-and-swap expects just what was last seen at its address. It then fails only
    /// when another has got through.
    fn retries(&self, exchange: Value<'m>) -> bool {
        if !exchange.is(Opcode::CmpXchg) || self.node_of(exchange.operand(1)).is_none() {
            return false;
        }
        let (mut work, mut seen) = (vec![exchange.operand(1)], FxHashSet::default());
        while let Some(value) = work.pop().map(uncast) {
            match value.opcode() {
                _ if !seen.insert(value) => {}
                Some(Opcode::Phi) => {
                    let is_inside =
                        |block| self.cfg.node(block).is_some_and(|node| node >= self.header);
                    work.extend(
                        value.incoming().into_iter().filter(|it| is_inside(it.1)).map(|it| it.0),
                    );
                }
                // What was expected is kept only if the exchange succeeded.
                Some(Opcode::Select) if self.is_outcome(value.operand(0), exchange) => {
                    work.extend(value.operands().skip(1))
                }
                Some(Opcode::ExtractValue) if value.operand(0) == exchange => {}
                _ if self.node_of(value).is_some()
                    && value.address().map(uncast) == Some(uncast(exchange.operand(0)))
                    && is_read(value) => {}
                _ => return false,
            }
        }
        true
    }

    fn is_outcome(&self, test: Value<'m>, exchange: Value<'m>) -> bool {
        let is_part = |it: Value<'m>| it.is(Opcode::ExtractValue) && it.operand(0) == exchange;
        is_part(test) || test.is(Opcode::ICmp) && test.operands().map(uncast).any(is_part)
    }

    /// Whether a value is a ticket from a counter that the loop only ever raises.
    fn draws_tickets(&self, value: Value<'m>, depth: u32) -> bool {
        if self.node_of(value).is_none() || depth > 4 {
            return false;
        }
        if value.is(Opcode::Phi) {
            let mut inside = value.operands().filter(|&it| self.node_of(it).is_some()).peekable();
            return inside.peek().is_some()
                && inside.all(|it| self.draws_tickets(uncast(it), depth + 1));
        }
        let raises = value.atomic_op() == Some(AtomicOp::Add)
            && value.operand(1).as_i64().is_some_and(|step| step > 0);
        raises && self.instructions().all(|it| it == value || it.address() != value.address())
    }
}
