//! Finds how a function's work-items may synchronise through memory, which the race check cannot follow.

use std::cell::LazyCell;

use plinth_llvm::{AtomicOp, Block, Opcode, Ordering, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::abi::Event;
use super::access::Access;
use super::flow::{PostDominators, reached};
use super::objects::FOUND;
use super::probe::Probe;
use super::{Habits, Mode, Space};
use crate::intrinsic::{COMPUTED_SCOPE, Intrinsic, LOCK_FREE, Masked, scope};

pub struct Synchronisation<'m> {
    pub habits: Habits,
    /// Lanes of a sub-group may be ordered where other work-items are not.
    pub has_turns: bool,
    /// The blocks that may run after a work-item has synchronised with another, for accesses to global
    /// and to local memory.
    after: [FxHashSet<Block<'m>>; 2],
}

fn is_atomic(instruction: Value<'_>) -> bool {
    instruction.ordering() != Ordering::NotAtomic
}

/// Whether an access may order plain ones, either by the memory model or as a lock in code that predates
/// one.
fn orders(instruction: Value<'_>) -> bool {
    !matches!(instruction.ordering(), Ordering::NotAtomic | Ordering::Relaxed)
        || instruction.is(Opcode::CmpXchg)
        || instruction.atomic_op() == Some(AtomicOp::Xchg)
}

/// The instructions that the value of `load` goes into, short of passing through memory.
fn dependants(load: Value<'_>) -> FxHashSet<Value<'_>> {
    let (mut work, mut seen) = (vec![load], FxHashSet::default());
    while let Some(value) = work.pop() {
        work.extend(
            value.users().into_iter().filter(|&it| seen.insert(it) && it.address().is_none()),
        );
    }
    seen
}

/// Whether the value of `load` decides if it is made again.
fn is_poll<'m>(load: Value<'m>, post_dominators: &PostDominators<'m>) -> bool {
    let mut branches =
        dependants(load).into_iter().filter_map(|it| it.condition().and(it.parent()));
    branches.any(|block| {
        let join = post_dominators.after(block);
        let next = |it: Block<'m>| {
            Vec::from_iter(it.successors().into_iter().filter(|&it| Some(it) != join))
        };
        load.parent().is_some_and(|home| reached(next(block), next).contains(&home))
    })
}

/// Finds the reads that must not meet another work-item's update. One that may go before an update of the
/// same object is left out: programs read first to save an atomic, or to start a compare-and-swap.
fn mark_plain_reads<'m>(accesses: &mut [Access<'m>]) {
    let mut updates: FxHashMap<usize, Vec<Block<'m>>> = FxHashMap::default();
    for access in accesses.iter().filter(|it| it.spans[0].mode == Mode::Update) {
        for &object in &access.spans[0].roots.objects {
            updates.entry(object).or_default().extend(access.instruction.parent());
        }
    }
    let in_same_phase =
        |block: Block<'m>| match block.instructions().into_iter().any(Intrinsic::is_barrier) {
            true => Vec::new(),
            false => block.predecessors(),
        };
    let before: FxHashMap<_, _> = updates
        .into_iter()
        .map(|(object, blocks)| (object, reached(blocks, in_same_phase)))
        .collect();
    for Access { instruction, spans } in accesses {
        let (load, span) = (*instruction, &mut spans[0]);
        let steers =
            || dependants(load).iter().any(|it| it.condition().is_some() || it.is(Opcode::CmpXchg));
        // Pointers that are looked up seldom lead to the same object.
        let precedes_update = |object: &usize| {
            before
                .get(object)
                .zip(load.parent())
                .is_some_and(|(blocks, home)| blocks.contains(&home))
                && (*object != FOUND || steers())
        };
        span.is_plain_read = !before.is_empty()
            && load.is(Opcode::Load)
            && !load.is_volatile()
            && !is_atomic(load)
            && !span.roots.objects.iter().any(precedes_update);
    }
}

/// Replaces each call of [`COMPUTED_SCOPE`] by a test.
pub fn report_scopes(probe: &Probe<'_>) {
    for call in probe.function.instructions().into_iter().filter(|&it| is_computed_scope(it)) {
        let rest = probe.builder.split_before(call);
        probe
            .expr(call.operand(0))
            .then(|| _ = probe.call_handler(Event::Signal, 0, None, probe.long(0)));
        probe.builder.br(rest);
        probe.module.erase(call);
    }
}

fn is_computed_scope(instruction: Value<'_>) -> bool {
    instruction.callee().is_some_and(|it| it.name() == COMPUTED_SCOPE)
}

impl<'m> Synchronisation<'m> {
    /// If the function polls local memory, its `volatile` stores there become updates. The plain reads
    /// are marked too.
    pub fn of(function: Value<'m>, accesses: &mut [Access<'m>]) -> Self {
        let (instructions, post_dominators) =
            (function.instructions(), LazyCell::new(|| PostDominators::of(function)));
        let calls = |which| {
            instructions.iter().copied().filter(move |&it| Intrinsic::called_by(it) == Some(which))
        };
        // What an allocator orders is no business of the program's.
        let own = || {
            accesses.iter().filter(|it| {
                it.instruction.address().is_some() && !it.instruction.has_metadata(LOCK_FREE)
            })
        };
        let is_in = |access: &Access, space| access.spans[0].roots.space == space;
        let may_be_local =
            |it: &Access| is_in(it, Space::Local) || it.spans[0].roots.objects.contains(&FOUND);

        let is_flag = |it: &Access<'m>| {
            it.instruction.is_volatile()
                && (is_in(it, Space::Global)
                    || is_in(it, Space::Local) && is_poll(it.instruction, &post_dominators))
        };
        let observers: Vec<_> = own()
            .filter(|it| it.instruction.is_used() && (is_atomic(it.instruction) || is_flag(it)))
            .collect();
        let is_ordered = calls(Intrinsic::GridBarrier).next().is_some()
            || observers.iter().any(|it| it.instruction.is(Opcode::Load))
            || instructions.iter().any(|&it| orders(it) && !it.has_metadata(LOCK_FREE));
        let after = [false, true].map(|is_local| {
            let sources = observers
                .iter()
                .filter(|it| !is_local || may_be_local(it))
                .map(|it| it.instruction);
            let blocks = sources
                .chain(calls(Intrinsic::GridBarrier))
                .filter(|_| is_ordered)
                .filter_map(Value::parent);
            reached(blocks.flat_map(Block::successors), Block::successors)
        });

        let signals = |it: &Access| {
            let is_marked = it.instruction.is_volatile() || is_atomic(it.instruction);
            is_in(it, Space::Global) && is_marked && it.instruction.is(Opcode::Store)
        };
        let habits = Habits {
            sub_group_barriers: calls(Intrinsic::SubGroupBarrier).next().is_some(),
            volatile_local_memory: own().any(|it| it.instruction.is_volatile() && may_be_local(it)),
            reads_flags: observers
                .iter()
                .any(|it| is_in(it, Space::Global) && it.instruction.is(Opcode::Load)),
            signals_host: own().any(signals)
                || instructions.iter().any(|&it| {
                    it.address().is_some() && is_atomic(it) && it.has_scope(scope::SYSTEM)
                }),
            computes_scopes: instructions.iter().any(|&it| is_computed_scope(it)),
        };
        if observers.iter().any(|it| is_in(it, Space::Local) && !is_atomic(it.instruction)) {
            for access in accesses
                .iter_mut()
                .filter(|it| it.instruction.is(Opcode::Store) && it.instruction.is_volatile())
            {
                access.spans[0].mode = Mode::Update;
            }
        }
        mark_plain_reads(accesses);
        let has_turns = habits.sub_group_barriers
            || habits.volatile_local_memory
            || calls(Intrinsic::Masked(Masked::Barrier)).next().is_some();
        Self { habits, has_turns, after }
    }

    /// Whether a conflict at `instruction` is certainly a race. Elsewhere accesses are only recorded.
    pub fn reports_at(&self, instruction: Value<'m>, space: Space) -> bool {
        let after = &self.after[usize::from(space == Space::Local)];
        instruction.parent().is_some_and(|block| !after.contains(&block))
    }
}
