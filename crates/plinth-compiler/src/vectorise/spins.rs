//! Finds loops in which a work-item waits for another, as for a lock or a flag.
//!
//! The other may be in the same vector, where it would not run again until the loop had ended, or in
//! a later one. So a kernel whose lanes can wait apart is given one lane to a vector, and a vector
//! that waits gives way to the next.

use plinth_llvm::{AtomicOp, Opcode, Ordering, Value};
use rustc_hash::FxHashSet;

use crate::analysis::Cfg;

/// Whether the loop that `header` heads, if any, can go round until memory is changed by another.
///
/// A loop that retries an exchange with the value that it has just seen does not: it goes round only
/// when some work-item has got through. Nor does one that takes tickets from a counter.
pub fn waits<'m>(cfg: &Cfg<'m>, header: usize) -> bool {
    let Some(latch) = cfg.latch(header) else { return false };
    let inside = |value: Value<'m>| {
        value
            .parent()
            .and_then(|home| cfg.node(home))
            .is_some_and(|node| (header..=latch).contains(&node))
    };
    let exits = (header..=latch).filter(|&node| cfg.successors[node].iter().any(|&to| to > latch));
    let mut work: Vec<_> =
        exits.filter_map(|node| cfg.blocks[node].terminator()?.condition()).collect();
    let (mut seen, mut polled) = (FxHashSet::default(), false);
    while let Some(value) = work.pop() {
        if !inside(value) || !seen.insert(value) {
            continue;
        }
        match value.opcode() {
            Some(Opcode::CmpXchg) if inside(value.operand(1)) => return false,
            Some(Opcode::CmpXchg | Opcode::AtomicRmw | Opcode::Load) => polled |= polls(value),
            _ => work.extend(value.operands()),
        }
    }
    polled
}

/// Whether the loop that `header` heads looks at a lock or a flag at all. Such a loop may be
/// waiting in a way that [`waits`] does not see: `while (!done) if (try_lock()) { ...; done = 1; }`.
pub fn may_wait(cfg: &Cfg<'_>, header: usize) -> bool {
    let nodes = cfg.latch(header).into_iter().flat_map(|latch| header..=latch);
    let mut instructions = nodes.flat_map(|node| cfg.blocks[node].instructions());
    instructions.any(|it| polls(it) && !it.users().is_empty())
}

fn polls(instruction: Value<'_>) -> bool {
    match instruction.opcode() {
        Some(Opcode::CmpXchg) => true,
        Some(Opcode::AtomicRmw) => {
            !matches!(instruction.atomic_op(), Some(AtomicOp::Add | AtomicOp::Sub))
                || instruction.operand(1).is_zero()
        }
        Some(Opcode::Load) => {
            instruction.is_volatile() || instruction.ordering() != Ordering::NotAtomic
        }
        _ => false,
    }
}
