//! Counts the barriers that a work-item has passed, and checks that its group passes the same ones.

use std::mem::offset_of;

use plinth_llvm::{Block, Opcode, Value};
use rustc_hash::FxHashMap;

use super::Action;
use super::abi::cell::{GROUP_SHIFT, ITEM_SHIFT, LAST_TURN};
use super::abi::{Event, ITEM_BITS, Table};
use super::access::Access;
use super::flow::{PostDominators, reached};
use super::masks::Absences;
use super::probe::Probe;
use crate::intrinsic::{Combine, Intrinsic, Masked};
use plinth_llvm::expression::Expr;

/// The bits of an arrival's record that hold its site.
const SITE_MASK: i64 = (1 << ITEM_SHIFT) - 1;

pub struct Epoch<'a, 'm> {
    probe: &'a Probe<'m>,
    /// The variables that hold the current phase, and the turn if turns are counted.
    phase: Value<'m>,
    turn: Option<Value<'m>>,
}

/// A barrier of the whole group.
pub struct Barrier<'m> {
    call: Value<'m>,
    /// The last block that follows it on every path and still has work ahead. A work-item that comes
    /// there has gone round the barrier, which is not the same as having returned early.
    rejoin: Option<Block<'m>>,
}

pub fn barriers_of<'m>(function: Value<'m>, accesses: &[Access<'m>]) -> Vec<Barrier<'m>> {
    let calls: Vec<_> =
        function.instructions().into_iter().filter(|&it| Intrinsic::is_barrier(it)).collect();
    if calls.is_empty() {
        return Vec::new();
    }
    let writes =
        accesses.iter().filter(|it| it.is_shared_write()).filter_map(|it| it.instruction.parent());
    let (busy, post_dominators) =
        (reached(writes, Block::predecessors), PostDominators::of(function));
    let mut known = FxHashMap::default();
    let mut rejoin = |call: Value<'m>| {
        let next = |&block: &Block<'m>| post_dominators.after(block).filter(|it| busy.contains(it));
        let chain = std::iter::successors(next(&call.parent()?), next);
        let fresh: Vec<_> = chain.take_while(|it| !known.contains_key(it)).collect();
        let end = fresh.last().copied().or(call.parent())?;
        let last = next(&end).map(|it| known[&it]).or(fresh.last().copied())?;
        known.extend(fresh.into_iter().map(|it| (it, last)));
        Some(last)
    };
    // A work-item that leaves a loop passes its header too.
    let earlier = reached(calls.iter().filter_map(|it| it.parent()), Block::predecessors);
    let barrier = |call| Barrier { call, rejoin: rejoin(call).filter(|it| !earlier.contains(it)) };
    calls.into_iter().map(barrier).collect()
}

impl<'a, 'm> Epoch<'a, 'm> {
    pub fn new(probe: &'a Probe<'m>, has_turns: bool) -> Self {
        let top = |offset| Expr::new(probe.top, probe.word(offset).value);
        let [mask, step] = [offset_of!(Table, group_mask), offset_of!(Table, epoch_step)].map(top);
        let variable = |first: Expr<'m>| {
            let variable = probe.top.variable(first.ty());
            probe.top.store(first.value, variable);
            variable
        };
        let phase = variable(mask.with(probe.group.value) << i64::from(GROUP_SHIFT) & mask | step);
        let turn =
            has_turns.then(|| variable(top(offset_of!(Table, first_turn)).resize(32, false)));
        Self { probe, phase, turn }
    }

    /// The epoch and the group, as a [cell](super::abi::cell) holds them.
    pub fn phase(&self) -> Expr<'m> {
        self.probe.expr(self.probe.builder.load(self.probe.module.int(64), self.phase))
    }

    pub fn turn(&self) -> Option<Expr<'m>> {
        Some(self.probe.expr(self.probe.builder.load(self.probe.module.int(32), self.turn?)))
    }

    /// Starts a new turn after each masked barrier. It is later than that of any lane that took part.
    pub fn count_turns(&self, instructions: &[Value<'m>]) {
        let (probe, b) = (self.probe, self.probe.builder);
        let is_barrier =
            |it: &&Value| Intrinsic::called_by(**it) == Some(Intrinsic::Masked(Masked::Barrier));
        let barriers = || instructions.iter().filter(is_barrier);
        let are_whole = barriers().all(|it| it.operand(0).as_i64() == Some(-1));
        for &barrier in barriers() {
            b.after(barrier);
            let (Some(variable), Some(mut turn)) = (self.turn, self.turn()) else { return };
            if !are_whole {
                let operands = [barrier.operand(0), turn.value, probe.module.i32(0)];
                turn =
                    probe.expr(Intrinsic::Masked(Masked::Reduce(Combine::UMax)).call(b, &operands));
            }
            b.store((turn + 1).umin(LAST_TURN as i64).value, variable);
        }
    }

    /// Starts a new epoch at each of `barriers`. If `checked` is set, each work-item records which
    /// barrier it reached, and afterwards compares that with the next work-item's record.
    pub fn count(
        &self,
        barriers: &[Barrier<'m>],
        checked: bool,
        absences: Option<&Absences<'_, 'm>>,
    ) {
        let (probe, b) = (self.probe, self.probe.builder);
        // A work-item can be one barrier ahead of the one that reads its record, so the records are
        // double-buffered.
        let notes = probe.local_words("arrivals", 2 << ITEM_BITS);
        let step = probe.word(offset_of!(Table, epoch_step));
        let record = |phase: Expr<'m>, site: u64| {
            let half = (phase & step).differs(0).resize(64, false) << i64::from(ITEM_BITS);
            let note = (phase ^ probe.word(offset_of!(Table, nonce))) & !SITE_MASK
                | site as i64 & SITE_MASK;
            probe.store(note, notes, (half + probe.local) * 8);
            (half, note)
        };
        let mut rejoins = FxHashMap::default();
        for &Barrier { call, rejoin } in barriers {
            let start =
                |block: Block<'m>| block.instructions().into_iter().find(|it| !it.is(Opcode::Phi));
            let rejoin = rejoin.filter(|_| checked).and_then(|it| Some((it, start(it)?))).map(
                |(block, start)| {
                    *rejoins.entry(block).or_insert_with(|| {
                        let site = probe.site(start, Action::Rejoin);
                        b.before(start);
                        record(self.phase(), site);
                        site
                    })
                },
            );
            let site = probe.site(call, Action::Barrier { rejoin: rejoin.unwrap_or(0) });
            probe.before(call, || {
                let phase = self.phase();
                b.store((phase + step).value, self.phase);
                if let Some(turn) = self.turn {
                    b.store(
                        probe.word(offset_of!(Table, first_turn)).resize(32, false).value,
                        turn,
                    );
                }
                if !checked {
                    return b.take(call);
                }
                let (half, note) = record(phase, site);
                b.take(call);
                let note_of = |item: Expr<'m>| probe.load(note.ty(), notes, (half + item) * 8);
                if let Some(absences) = absences {
                    absences.settle(|item| note_of(item).equals(note));
                }
                let next = probe.local + 1;
                let next = next.except(next.equals(probe.group_items), 0);
                let other = note_of(next);
                other.differs(note).then(|| {
                    let is_current = ((other ^ note) & !SITE_MASK).equals(0);
                    probe.call_handler(
                        Event::Divergence,
                        site,
                        None,
                        is_current.select(other & SITE_MASK, 0),
                    );
                });
            });
        }
    }
}
