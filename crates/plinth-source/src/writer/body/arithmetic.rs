//! The integer instructions, comparisons of integers and pointers, and `select`, lane by lane.

use plinth_llvm::{IntPredicate, Opcode, Value};
use rspirv::spirv::{Decoration, Op};

use super::integers::Shift;
use super::values::{Int, Operand};
use super::{Body, unknown};
use crate::error::Result;
use crate::writer::Pointer;
use crate::writer::assembler::Typed;
use crate::writer::types::{is_aggregate, is_standard};

impl<'m> Body<'_, 'm> {
    pub fn integer_arithmetic(&self, opcode: Opcode, it: Value<'m>) -> Result<Operand> {
        let lanes = self.ints(it.operand(0))?.into_iter().zip(self.ints(it.operand(1))?);
        Ok(lanes.map(|(a, b)| self.integer_lane(opcode, it, &a, &b)).collect())
    }

    fn integer_lane(&self, opcode: Opcode, it: Value<'m>, a: &Int, b: &Int) -> Int {
        use Opcode::*;
        let signed = matches!(opcode, SDiv | SRem | AShr);
        let result = match opcode {
            And => self.bitwise(Op::BitwiseAnd, a, b),
            Or => self.bitwise(Op::BitwiseOr, a, b),
            Xor => self.bitwise(Op::BitwiseXor, a, b),
            _ if a.bits == 1 => {
                let [a, b] = [a, b].map(|bit| self.resize(bit, 8, signed));
                return self.resize(&self.integer_lane(opcode, it, &a, &b), 1, false);
            }
            Add => self.sum(Op::IAdd, a, b),
            Sub => self.sum(Op::ISub, a, b),
            Mul => self.product(a, b),
            Shl => self.shift_instruction(Shift::Left, it, a, b),
            LShr => self.shift_instruction(Shift::Right, it, a, b),
            AShr => self.shift_instruction(Shift::Arithmetic, it, a, b),
            _ => self.divide(a, b, signed, matches!(opcode, SRem | URem)),
        };
        let has_promises = self.options.minor_version() >= 4;
        if has_promises && matches!(opcode, Add | Sub | Mul) && is_standard(it.ty().bits()) {
            for (signed, promise) in
                [(true, Decoration::NoSignedWrap), (false, Decoration::NoUnsignedWrap)]
            {
                if it.never_wraps(signed) {
                    self.out.decorate(result.limbs[0].id, promise, &[]);
                }
            }
        }
        result
    }

    fn shift_instruction(&self, kind: Shift, it: Value<'m>, a: &Int, count: &Int) -> Int {
        let known = match it.operand(1).as_bits().as_deref() {
            Some([first, rest @ ..]) if rest.iter().all(|&limb| limb == 0) => {
                u32::try_from(*first).ok()
            }
            _ => None,
        };
        if let Some(count) = known.filter(|&count| count < a.bits) {
            return self.shift_by(kind, a, count);
        }
        if !self.options.nvidia {
            return self.shift(kind, a, count.limbs[0]);
        }
        let is_within = self.less(count, &self.int(a.bits, a.bits.into()), false);
        if kind == Shift::Arithmetic {
            let most = self.int(a.bits, i64::from(a.bits) - 1);
            return self.shift(kind, a, self.select(is_within, count.limbs[0], most.limbs[0]));
        }
        self.choose(is_within, &self.shift(kind, a, count.limbs[0]), &self.int(a.bits, 0))
    }

    pub fn integer_comparison(&self, it: Value<'m>) -> Result<Operand> {
        use IntPredicate::*;
        let predicate = it.int_predicate().ok_or_else(|| unknown(it))?;
        let (left, right) = (it.operand(0), it.operand(1));
        // Few drivers take `OpPtrEqual`, whatever their version.
        let is_of_pointers = left.ty().scalar().is_pointer() && !self.options.is_prepared();
        if is_of_pointers && matches!(predicate, Eq | Ne) {
            let op = if predicate == Eq { Op::PtrEqual } else { Op::PtrNotEqual };
            let lanes = self.words(left)?.into_iter().zip(self.words(right)?);
            return Ok(lanes.map(|(a, b)| self.test(op, a, b)).collect());
        }
        let lanes = self.lane_bits(left)?.into_iter().zip(self.lane_bits(right)?);
        Ok(lanes.map(|(a, b)| self.compare(predicate, &a, &b)).collect())
    }

    fn compare(&self, predicate: IntPredicate, a: &Int, b: &Int) -> Typed {
        use IntPredicate::*;
        let signed = predicate.is_signed();
        let less = |a: &Int, b: &Int| {
            let [a, b] = [a, b].map(|it| self.resize(it, it.bits.max(2), signed));
            self.less(&a, &b, signed)
        };
        match predicate {
            Eq => self.equal(a, b),
            Ne => self.not(self.equal(a, b)),
            Ult | Slt => less(a, b),
            Ugt | Sgt => less(b, a),
            Uge | Sge => self.not(less(a, b)),
            Ule | Sle => self.not(less(b, a)),
        }
    }

    pub fn selection(&self, it: Value<'m>) -> Result<Operand> {
        let (conditions, yes, no) = (self.words(it.operand(0))?, it.operand(1), it.operand(2));
        if is_aggregate(it.ty()) {
            let (yes, no) = (self.generic(self.pointer(yes)?), self.generic(self.pointer(no)?));
            let id = self.select(conditions[0], yes, no).id;
            let storage = rspirv::spirv::StorageClass::Generic;
            return Ok(Operand::Aggregate(Pointer { id, storage, pointee: self.byte() }));
        }
        let (yes, no) = (self.words(yes)?, self.words(no)?);
        let each = yes.len() / conditions.len();
        let words = yes.into_iter().zip(no).enumerate();
        Ok(words.map(|(index, (yes, no))| self.select(conditions[index / each], yes, no)).collect())
    }
}
