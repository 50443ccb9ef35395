//! Carries values through the dispatcher.
//!
//! Any point can follow any other there, so a value that simply stayed in its register would need it
//! everywhere. Values that are never live at the same point share a variable instead.

use fixedbitset::FixedBitSet;
use plinth_llvm::{Block, Builder, Value};
use rustc_hash::FxHashSet;

use super::points::Cut;
use crate::passes::variables::{demote_value, live_blocks};

/// The values of `dominators` are left as they are.
pub(super) fn run<'m>(b: &Builder<'m>, cuts: &[Cut<'m>], dominators: &FxHashSet<Block<'m>>) {
    let blocks = b.block().function().blocks().into_iter().filter(|it| !dominators.contains(it));
    let with_points = |value: Value<'m>| {
        let live = live_blocks(value);
        let points =
            (0..cuts.len()).filter(|&it| !live.is_empty() && live.contains(&cuts[it].resume));
        Some((value, points.collect::<FixedBitSet>())).filter(|it| !it.1.is_clear())
    };
    let saved: Vec<_> = blocks.flat_map(Block::instructions).filter_map(with_points).collect();

    let mut slots: Vec<(Value<'m>, FixedBitSet)> = Vec::new();
    for (value, points) in saved {
        let (ty, variable) = (value.ty(), demote_value(b, value).expect("it is used elsewhere"));
        let is_free = |(slot, taken): &(Value<'m>, FixedBitSet)| {
            slot.allocated_type() == ty && taken.is_disjoint(&points)
        };
        let index = slots.iter().position(is_free).unwrap_or_else(|| {
            slots.push((b.variable(ty), FixedBitSet::new()));
            slots.len() - 1
        });
        let (slot, taken) = &mut slots[index];
        taken.union_with(&points);
        for Cut { leave, resume } in points.ones().map(|it| &cuts[it]) {
            b.before(leave.terminator().expect("it leads on"));
            b.store(b.load(ty, variable), *slot);
            b.at_start(*resume).store(b.load(ty, *slot), variable);
        }
    }
    // A slot that a point does not fill need not be kept on the way there.
    for (slot, taken) in &slots {
        for (cut, _) in cuts.iter().zip(0..).filter(|it| !taken.contains(it.1)) {
            b.before(cut.leave.terminator().expect("it leads on"));
            b.store(slot.allocated_type().undef(), *slot);
        }
    }
}
