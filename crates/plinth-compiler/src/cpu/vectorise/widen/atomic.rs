//! Atomic operations.
//!
//! One thread runs a whole group, so those on local memory are plain loads and stores. Lanes that
//! update the same address are combined first, so that the vector makes one atomic access.

use plinth_llvm::{AtomicOp, IntPredicate, Ordering, Value};

use super::super::report::Pattern;
use super::{Leaves, Widener};
use crate::analysis::is_owned;
use crate::intrinsic::{Combine, Span};

/// How many lanes one iteration of a loop over them updates.
const UNROLLING: usize = 8;

fn combine(op: AtomicOp) -> Option<Combine> {
    Some(match op {
        AtomicOp::Add | AtomicOp::FAdd => Combine::Add,
        AtomicOp::And => Combine::And,
        AtomicOp::Or => Combine::Or,
        AtomicOp::Xor => Combine::Xor,
        AtomicOp::Max => Combine::SMax,
        AtomicOp::Min => Combine::SMin,
        AtomicOp::UMax => Combine::UMax,
        AtomicOp::UMin => Combine::UMin,
        AtomicOp::FMax => Combine::FMax,
        AtomicOp::FMin => Combine::FMin,
        AtomicOp::Xchg
        | AtomicOp::Sub
        | AtomicOp::FSub
        | AtomicOp::Nand
        | AtomicOp::UIncWrap
        | AtomicOp::UDecWrap => return None,
    })
}

impl<'m> Widener<'_, 'm> {
    pub(super) fn atomic(&mut self, old: Value<'m>) -> Leaves<'m> {
        let (address, value) = (old.operand(0), old.operand(1));
        let combining = old.atomic_op().and_then(combine).filter(|_| self.is_uniform(address));
        let result = if old.is_used() { old.ty() } else { self.module.void() };
        let is_float_sum = old.atomic_op() == Some(AtomicOp::FAdd)
            && value.ty().is_scalar()
            && !old.is_used()
            && !is_owned(address);
        match combining {
            Some(op) if value.ty().is_int() => {
                self.note(old, Pattern::Uniform);
                let values = self.vector(value);
                let before = self.update(
                    old,
                    &[self.scalar(address), self.collective(Span::Reduce, op, values)],
                );
                let earlier = old.is_used().then(|| self.collective(Span::Exclusive, op, values));
                earlier
                    .map(|earlier| op.apply(&self.b, self.splat(before), earlier))
                    .into_iter()
                    .collect()
            }
            Some(Combine::Add) if is_float_sum => {
                self.note(old, Pattern::Uniform);
                self.add_in_order(old);
                Leaves::new()
            }
            None if is_float_sum && self.width() > 1 => {
                self.note(old, Pattern::Serial);
                self.add_apart(old);
                Leaves::new()
            }
            _ => {
                self.note(old, Pattern::Serial);
                let operands: Vec<_> = old.operands().collect();
                let each = |this: &mut Self| {
                    this.for_each_lane(&operands, result, UNROLLING, |this, operands| {
                        this.update(old, operands)
                    })
                };
                // A locked instruction is so slow that a separate loop for a full mask gains
                // nothing.
                let whole = if is_owned(address) { self.mask.all } else { self.module.bool(false) };
                self.choose(whole, |this| each(this.with_full_mask()), each)
            }
        }
    }

    /// Emits the atomic operation `old` for one work-item, with these operands.
    fn update(&self, old: Value<'m>, operands: &[Value<'m>]) -> Value<'m> {
        let (b, address, value) = (&self.b, operands[0], operands[1]);
        if !is_owned(old.operand(0)) {
            return b.copy_with(old, operands.iter().copied());
        }
        // An unordered load costs nothing extra. It tells the barrier pass that vectors may see
        // different values.
        let before = b.load(value.ty(), address).aligned(old.alignment());
        before.set_ordering(Ordering::Unordered);
        let (after, result) = match old.atomic_op() {
            None => {
                let matched = b.icmp(IntPredicate::Eq, before, value);
                let result = self.assemble(old.ty(), &mut [before, matched].into_iter());
                (b.select(matched, operands[2], before), result)
            }
            Some(AtomicOp::Sub) => (b.sub(before, value), before),
            Some(AtomicOp::FSub) => (b.fsub(before, value), before),
            Some(AtomicOp::Nand) => (b.not(b.and(before, value)), before),
            Some(AtomicOp::UIncWrap) => {
                let wraps = b.icmp(IntPredicate::Uge, before, value);
                (b.select(wraps, value.ty().zero(), b.add(before, value.ty().int(1))), before)
            }
            Some(AtomicOp::UDecWrap) => {
                // Zero becomes the largest number, which is capped like any other above the limit.
                let less = b.sub(before, value.ty().int(1));
                (Combine::UMin.apply(b, less, value), before)
            }
            Some(op) => (combine(op).map_or(value, |op| op.apply(b, before, value)), before),
        };
        b.store(after, address).aligned(old.alignment());
        result
    }
}
