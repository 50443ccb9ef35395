//! Keeps the values that a suspended lane will need.

use plinth_llvm::{Block, Builder, Opcode, Site, Type, Value};
use rustc_hash::FxHashSet;

use super::scheduler::Scheduler;
use crate::analysis::argument_offset;

/// Moves to before `start` all that only follows from earlier values. It then needs no saving, and
/// is known to be as uniform in either copy, and after them, as it was.
pub fn hoist<'m>(b: &Builder<'m>, blocks: &[Block<'m>], start: Value<'m>) {
    let inside: FxHashSet<_> = blocks.iter().copied().collect();
    let is_cheap = |it: Value<'m>| {
        use Opcode::*;
        match it.opcode() {
            Some(Load) => {
                it.has_metadata("invariant.load")
                    && argument_offset(b.module, it.operand(0)).is_some()
            }
            Some(Call) => {
                !it.ty().scalar().is_float()
                    && it
                        .callee()
                        .is_some_and(|it| it.has_attribute(Site::Function, "speculatable"))
            }
            Some(UDiv | URem | SDiv | SRem) => {
                it.operand(1).as_i64().is_some_and(|divisor| divisor > 0)
            }
            Some(Gep | ICmp | Select | Freeze) => true,
            opcode => opcode.is_some_and(|opcode| opcode.is_integer_binary() || opcode.is_cast()),
        }
    };
    for instruction in blocks.iter().flat_map(|block| block.instructions()) {
        let is_earlier =
            |operand: Value<'m>| operand.parent().is_none_or(|home| !inside.contains(&home));
        if is_cheap(instruction) && instruction.operands().all(is_earlier) {
            b.before(start).take(instruction);
        }
    }
}

/// The memory in which a suspended lane keeps one variable.
///
/// In a variable of its own it would be live all through the range, and take registers from the
/// vectors that never suspend a lane.
pub enum Slot<'m> {
    /// With the type in memory.
    Scalar(Value<'m>, Type<'m>),
    Parts(Vec<Self>),
}

impl<'m> Slot<'m> {
    pub fn new(scheduler: &Scheduler<'m>, ty: Type<'m>) -> Self {
        if !ty.is_scalar() {
            let part = |index| if ty.is_vector() { ty.scalar() } else { ty.element(index) };
            return Self::Parts(
                (0..ty.count()).map(|index| Self::new(scheduler, part(index))).collect(),
            );
        }
        let ty = if ty.is_int() {
            scheduler.b.module.int(ty.bits().next_power_of_two().max(32))
        } else {
            ty
        };
        Self::Scalar(scheduler.slot(ty), ty)
    }

    pub fn save(&self, b: &Builder<'m>, value: Value<'m>) {
        match self {
            Self::Scalar(address, ty) => _ = b.store(b.cast(Opcode::ZExt, value, *ty), *address),
            Self::Parts(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    part.save(b, b.extract(value, index));
                }
            }
        }
    }

    pub fn restore(&self, b: &Builder<'m>, ty: Type<'m>) -> Value<'m> {
        match self {
            Self::Scalar(address, kept) => b.cast(Opcode::Trunc, b.load(*kept, *address), ty),
            Self::Parts(parts) => {
                parts.iter().enumerate().fold(ty.poison(), |whole, (index, part)| {
                    let element = if ty.is_vector() { ty.scalar() } else { ty.element(index) };
                    b.insert(whole, part.restore(b, element), index)
                })
            }
        }
    }
}
