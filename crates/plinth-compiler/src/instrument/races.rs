//! Detects races within a launch, using one shadow cell for each granule of memory.
//!
//! Two accesses conflict if one is a plain write, or one is a plain read and the other an update, and they
//! are made by different groups, or by
//! different work-items of a group with no barrier in between. So the result does not depend on the
//! order in which the launch happened to run. Threads update cells without locking. A lost update
//! can hide a race, but cannot cause a false report, and the checker runs small launches on one thread.

use std::mem::offset_of;

use plinth_llvm::Value;

use super::Mode;
use super::abi::cell::*;
use super::abi::{CELLS_PER_MARK, Event, Table};
use super::barriers::Epoch;
use super::origin::Origin;
use super::probe::Probe;
use crate::intrinsic::Intrinsic;
use plinth_llvm::expression::Expr;

pub struct Races<'a, 'm> {
    probe: &'a Probe<'m>,
    epoch: &'a Epoch<'a, 'm>,
}

/// Who else has accessed a cell, with nothing to order that before this access.
struct Others<'m> {
    same_phase: Expr<'m>,
    /// The cell's own access is not known to be over.
    is_current: Expr<'m>,
    /// Another lane of the sub-group, where turns are counted.
    lane: Expr<'m>,
    /// Any other work-item of the group.
    item: Expr<'m>,
    group: Expr<'m>,
}

/// The cells of one access.
pub struct Cells<'m> {
    pub base: Value<'m>,
    /// The dirty marks. Only global memory has them.
    pub marks: Option<Value<'m>>,
    pub origin: Origin<'m>,
    pub bytes: Expr<'m>,
    pub grain: u64,
    pub site: u64,
    /// Whether a conflict is reported.
    pub is_reported: bool,
}

fn has<'m>(cell: Expr<'m>, flags: u64) -> Expr<'m> {
    (cell & flags as i64).differs(0)
}

fn flag<'m>(condition: Expr<'m>, flag: u64) -> Expr<'m> {
    condition.resize(64, false) * flag as i64
}

impl<'a, 'm> Races<'a, 'm> {
    pub fn new(probe: &'a Probe<'m>, epoch: &'a Epoch<'a, 'm>) -> Self {
        Self { probe, epoch }
    }

    /// The cell value that records this work-item's access at a site.
    fn stamp(&self, site: u64) -> Expr<'m> {
        let site = if site < SITES { site << SITE_SHIFT } else { 0 };
        let stamp = self.epoch.phase() + site as i64 + (self.probe.local << i64::from(ITEM_SHIFT));
        self.epoch
            .turn()
            .map_or(stamp, |turn| stamp + (turn.resize(64, false) << i64::from(TURN_SHIFT)))
    }

    /// Builds `body` for the offset of each cell.
    fn each(&self, cells: &Cells<'m>, body: impl Fn(Expr<'m>)) {
        let to_cell = |bytes: Expr<'m>| match cells.grain {
            16 => bytes >> 1,
            grain => bytes * (8 / grain) as i64,
        };
        let (first, length) = (to_cell(cells.origin.offset), to_cell(cells.bytes));
        if length.value.as_u64() == Some(8) {
            return body(first);
        }
        self.probe.long(0).count_up(length, 8, [], |step, []| {
            body(first + step);
            []
        });
    }

    fn set(&self, cells: &Cells<'m>, at: Expr<'m>, cell: Expr<'m>) {
        self.probe.store(cell, cells.base, at);
        if let Some(marks) = cells.marks {
            let one = self.probe.expr(self.probe.module.int(8).int(1));
            self.probe.store(one, marks, at >> i64::from((8 * CELLS_PER_MARK).ilog2()));
        }
    }

    fn compare(&self, cells: &Cells<'m>, cell: Expr<'m>, stamp: Expr<'m>) -> Others<'m> {
        let (probe, difference) = (self.probe, cell ^ stamp);
        let (same_phase, never) =
            (difference.ult(1 << GROUP_SHIFT), probe.expr(probe.module.bool(false)));
        let group = match cells.marks {
            None => never,
            Some(_) => {
                let group = difference & probe.word(offset_of!(Table, group_mask));
                cell.differs(0) & (group | cell & OTHER_GROUPS as i64).differs(0)
            }
        };
        let is_another = difference.ugt((1 << ITEM_SHIFT) - 1);
        let Some(turn) = self.epoch.turn() else {
            let item = same_phase & (is_another | has(cell, OTHER_ITEMS));
            return Others { same_phase, is_current: same_phase, lane: never, item, group };
        };
        let size = probe.expr(Intrinsic::SubGroupSize.call(probe.builder, &[])).resize(64, false);
        let is_ours = difference.ult(size << i64::from(ITEM_SHIFT));
        let item = same_phase & (!is_ours | has(cell, OTHER_ITEMS));
        let same_turn =
            is_ours & !has(difference, LAST_TURN << TURN_SHIFT) & turn.differs(LAST_TURN as i64);
        let lane = same_turn & (is_another | has(cell, OTHER_LANES));
        Others { same_phase, is_current: item | same_turn, lane, item, group }
    }

    fn report(&self, cells: &Cells<'m>, cell: Expr<'m>) {
        self.probe.call_handler(Event::Race, cells.site, cells.origin.place(), cell);
    }

    /// Checks and records a read or an update. Only a read that `is_plain` conflicts with updates, and
    /// only with those that have run before it.
    pub fn read(&self, cells: &Cells<'m>, mode: Mode, is_plain: bool) {
        let probe = self.probe;
        let own = if mode == Mode::Update { UPDATED | UPDATED_NOW } else { 0 };
        let [by_items, by_groups] = if is_plain { [UPDATED_NOW, UPDATED] } else { [0; 2] };
        self.each(cells, |at| {
            let cell = probe.load(probe.module.int(64), cells.base, at);
            // Most reads are of cells that already record several readers, and need no update.
            let (mask, settled) = match cells.marks {
                Some(_) => {
                    (GROUP_WROTE | OTHER_GROUPS | by_groups | own, probe.long(OTHER_GROUPS | own))
                }
                None => (
                    !0 << GROUP_SHIFT | WROTE | WROTE_EARLIER | OTHER_ITEMS | by_items | own,
                    self.epoch.phase() | (OTHER_ITEMS | own) as i64,
                ),
            };
            (cell & mask as i64).differs(settled).then(|| {
                let stamp = self.stamp(cells.site);
                let Others { same_phase, is_current, lane, item, group } =
                    self.compare(cells, cell, stamp);
                let mut fresh = stamp | cell & (GROUP_WROTE | UPDATED) as i64;
                if self.epoch.turn().is_some() {
                    fresh =
                        fresh | flag(same_phase & has(cell, WROTE | WROTE_EARLIER), WROTE_EARLIER);
                }
                let kept = cell
                    | flag(lane, OTHER_LANES)
                    | flag(item, OTHER_ITEMS)
                    | flag(group, OTHER_GROUPS);
                self.set(cells, at, (is_current | group).select(kept, fresh) | own as i64);
                let conflict = lane & has(cell, WROTE | by_items)
                    | item & has(cell, WROTE | WROTE_EARLIER | by_items)
                    | group & has(cell, GROUP_WROTE | by_groups);
                if cells.is_reported {
                    conflict.then(|| self.report(cells, cell));
                }
            });
        });
    }

    /// Checks a plain write before it is made. `changes` tells whether it would change the memory.
    /// A write that would not is allowed, since many programs let several work-items store the same
    /// value.
    pub fn before_write(&self, cells: &Cells<'m>, changes: impl Fn() -> Expr<'m>) {
        if cells.is_reported {
            self.each(cells, |at| {
                let cell = self.probe.load(self.probe.module.int(64), cells.base, at);
                let Others { lane, item, group, .. } = self.compare(cells, cell, self.stamp(0));
                (lane | item | group).then(|| changes().then(|| self.report(cells, cell)));
            });
        }
    }

    /// Records a write after it is made, so that whoever sees the cell also sees the value. All the
    /// lanes of a vector check before any of them writes, so a race between them is found by
    /// `overwritten`, which is true in the lanes whose value was lost.
    pub fn after_write(&self, cells: &Cells<'m>, overwritten: Option<Expr<'m>>) {
        let cell = self.stamp(cells.site) | (WROTE | GROUP_WROTE) as i64;
        self.each(cells, |at| self.set(cells, at, cell));
        if let Some(overwritten) = overwritten.filter(|_| cells.is_reported) {
            let is_checked = self.epoch.turn().map(|turn| turn.differs(LAST_TURN as i64));
            is_checked
                .map_or(overwritten, |it| it & overwritten)
                .then(|| self.report(cells, self.probe.long(0)));
        }
    }
}
