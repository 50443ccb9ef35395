//! Follows taint bit by bit through masks and shifts, as MemorySanitizer does.
//!
//! Setting a bit field or packing a structure mixes good bits with bad, and a mask may take either out
//! again. A value is tainted for as long as any of its bits is.

use plinth_llvm::{Opcode, Value};
use rustc_hash::FxHashSet;

use super::prepare::UNSET;
use super::taint::{Taints, moved};
use crate::intrinsic::Intrinsic;
use plinth_llvm::expression::Expr;

/// Whether each bit of an integer comes from single bits of its operands.
pub fn is_bitwise(value: Value<'_>) -> bool {
    use Opcode::*;
    value.ty().is_int()
        && match value.opcode() {
            // A shuffle is masked to give 0 for a lane outside its own mask, which is still no value.
            Some(And) => !Intrinsic::is_masked(value.operand(0)),
            Some(Or | Xor | ZExt | SExt | Trunc | Phi | Select) => true,
            Some(Shl | LShr | AShr) => {
                value.operand(1).as_u64().is_some_and(|it| it < value.ty().bits().into())
            }
            Some(Freeze) => !value.has_metadata(UNSET),
            _ => false,
        }
}

/// Whether it may drop all the tainted bits of its operands.
pub fn may_clean(value: Value<'_>) -> bool {
    use Opcode::*;
    is_bitwise(value)
        && match value.opcode() {
            Some(And | Or) => true,
            Some(Trunc | Shl | LShr | AShr) => is_bitwise(value.operand(0)),
            _ => false,
        }
}

/// Whether what `store` writes may be a word of which only some fields have been set.
pub fn stores_fields(store: Value<'_>) -> bool {
    let (mut work, mut seen) = (vec![store.operand(0)], FxHashSet::default());
    while let Some(value) = work.pop() {
        let is_whole = |it: Value| it.is(Opcode::Load) || it.has_metadata(UNSET);
        match value.opcode() {
            _ if !seen.insert(value) => {}
            // `word |= flag` needs all of the old value.
            Some(Opcode::Or) => {
                if value.operand(1).is_constant() || !value.operands().any(is_whole) {
                    return true;
                }
            }
            Some(Opcode::And) if value.operand(1).is_constant() => {
                let old = value.operand(0);
                if !is_whole(old) && is_bitwise(old)
                    || old.is(Opcode::ExtractValue)
                    || old.address() == store.address()
                {
                    return true;
                }
            }
            _ => work.extend(moved(value).into_iter().flatten()),
        }
    }
    false
}

impl<'m> Taints<'_, 'm> {
    /// A mask of the tainted bits of an integer.
    pub(super) fn bits(&mut self, value: Value<'m>) -> Expr<'m> {
        let (probe, b) = (self.probe, self.probe.builder);
        if !self.suspects.contains(&value) {
            return probe.expr(value.ty().zero());
        }
        if let Some(&bits) = self.known_bits.get(&value) {
            return bits;
        }
        let bits = match value.opcode() {
            _ if !is_bitwise(value) => {
                let taint = self.or_clean(value);
                self.go_after(value);
                taint.differs(0).resize(value.ty().bits(), true)
            }
            Some(Opcode::Phi) => {
                let phi = probe.expr(b.before(value).phi(value.ty()));
                self.known_bits.insert(value, phi);
                for (incoming, block) in value.incoming() {
                    phi.value.add_incoming(self.bits(incoming).value, block);
                }
                phi
            }
            _ => self.combine_bits(value),
        };
        self.known_bits.insert(value, bits);
        bits
    }

    fn combine_bits(&mut self, value: Value<'m>) -> Expr<'m> {
        use Opcode::*;
        let (probe, bits): (_, Vec<_>) =
            (self.probe, value.operands().map(|it| self.bits(it)).collect());
        self.go_after(value);
        let operand = |index| probe.expr(value.operand(index)).freeze();
        match value.opcode() {
            Some(And) => bits[0] & (bits[1] | operand(1)) | bits[1] & operand(0),
            Some(Or) => bits[0] & (bits[1] | !operand(1)) | bits[1] & !operand(0),
            Some(Xor) => bits[0] | bits[1],
            Some(opcode @ (Shl | LShr | AShr)) => {
                bits[0].binary(opcode, probe.expr(value.operand(1)))
            }
            Some(Select) => {
                operand(0).select(bits[1], bits[2]) | bits[0].resize(value.ty().bits(), true)
            }
            opcode => bits[0].resize(value.ty().bits(), opcode == Some(SExt)),
        }
    }
}
