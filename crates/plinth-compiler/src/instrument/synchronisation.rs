//! Finds how a function's work-items may synchronise through memory, which the race check cannot follow.

use std::cell::LazyCell;

use plinth_llvm::{AtomicOp, Block, Opcode, Ordering, Value};
use rustc_hash::FxHashSet;

use super::access::Access;
use super::flow::{PostDominators, reached};
use super::objects::FOUND;
use super::{Habits, Mode, Space};
use crate::intrinsic::{Intrinsic, LOCK_FREE, Masked, scope};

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

/// Whether the value of `load` decides if it is made again.
fn is_poll<'m>(load: Value<'m>, post_dominators: &PostDominators<'m>) -> bool {
    let (mut work, mut seen) = (vec![load], FxHashSet::default());
    while let Some(value) = work.pop() {
        if let Some(block) = value.condition().and(value.parent()) {
            let join = post_dominators.after(block);
            let next = |it: Block<'m>| {
                Vec::from_iter(it.successors().into_iter().filter(|&it| Some(it) != join))
            };
            if load.parent().is_some_and(|home| reached(next(block), next).contains(&home)) {
                return true;
            }
        }
        work.extend(
            value.users().into_iter().filter(|&it| it.address().is_none() && seen.insert(it)),
        );
    }
    false
}

impl<'m> Synchronisation<'m> {
    /// If the function polls local memory, its `volatile` stores there become updates.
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
            signals_host: own().any(signals)
                || instructions.iter().any(|&it| is_atomic(it) && it.has_scope(scope::SYSTEM)),
        };
        if observers.iter().any(|it| is_in(it, Space::Local) && !is_atomic(it.instruction)) {
            for access in accesses
                .iter_mut()
                .filter(|it| it.instruction.is(Opcode::Store) && it.instruction.is_volatile())
            {
                access.spans[0].mode = Mode::Update;
            }
        }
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
