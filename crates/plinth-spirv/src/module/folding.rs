//! Folds `OpSpecConstantOp` on scalars and addresses, which is what array lengths, execution modes
//! and initialisers need. The front end translates whatever is left as an ordinary instruction.

use super::constants::{sign_extend, truncate};
use super::{ConstantValue, Definition, Id, Instruction, Module};
use crate::spirv::Op;

impl Module {
    pub(super) fn fold(&self, operation: &Instruction) -> Option<ConstantValue> {
        let ty = operation.result_type;
        let op = operation.op()?;
        match (op, operation.operands) {
            (Op::Select, &[condition, yes, no]) => {
                self.retyped(if self.bits(condition).ok()?.0 != 0 { yes } else { no }, ty)
            }
            (Op::CompositeExtract, &[composite, ref indices @ ..]) => {
                self.extract(composite, indices, ty)
            }
            (
                Op::Bitcast
                | Op::PtrCastToGeneric
                | Op::GenericCastToPtr
                | Op::ConvertPtrToU
                | Op::ConvertUToPtr
                | Op::UConvert,
                &[operand],
            ) if self.width(ty).is_ok() => self.retyped(operand, ty),
            (Op::AccessChain | Op::InBoundsAccessChain, &[base, ref indices @ ..]) => {
                self.offset(base, self.pointee(base)?, 0, indices)
            }
            (
                Op::PtrAccessChain | Op::InBoundsPtrAccessChain,
                &[base, element, ref indices @ ..],
            ) => {
                // The Khronos translator forgets the cast before it steps through a variable by bytes.
                let bytes = self.pointer(ty).ok().map(|(_, pointee)| pointee).filter(|&pointee| {
                    indices.is_empty() && self.global(base).is_ok() && self.width(pointee) == Ok(8)
                });
                self.offset(
                    base,
                    bytes.or_else(|| self.pointee(base))?,
                    self.signed(element)?,
                    indices,
                )
            }
            (
                Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR,
                &[pointee, base, element, ref indices @ ..],
            ) => self.offset(base, pointee, self.signed(element)?, indices),
            (_, &[operand]) => self.scalar(unary(op, self.bits(operand).ok()?)?, ty),
            (_, &[left, right]) => {
                self.scalar(binary(op, self.bits(left).ok()?, self.bits(right).ok()?)?, ty)
            }
            _ => None,
        }
    }

    fn scalar(&self, bits: u128, ty: Id) -> Option<ConstantValue> {
        Some(ConstantValue::Bits(truncate(bits, self.width(ty).ok()?)))
    }

    fn signed(&self, id: Id) -> Option<i64> {
        self.bits(id).ok().map(|(bits, width)| sign_extend(bits, width) as i64)
    }

    /// The value of `id` as a `ty`, if that takes no work.
    fn retyped(&self, id: Id, ty: Id) -> Option<ConstantValue> {
        let holds_address = self.width(ty) == Ok(64);
        let Some(Definition::Constant(constant)) = self.definition(id) else {
            // An initialiser may name its own variable, which is then not defined yet.
            return holds_address.then_some(ConstantValue::Address { variable: id, offset: 0 });
        };
        match constant.value {
            ConstantValue::Bits(bits) => self.scalar(bits, ty),
            ConstantValue::Address { .. } | ConstantValue::Function(_) if holds_address => {
                Some(constant.value.clone())
            }
            _ => None,
        }
    }

    fn extract(&self, mut id: Id, indices: &[u32], ty: Id) -> Option<ConstantValue> {
        for &index in indices {
            match &self.constant(id).ok()?.value {
                ConstantValue::Composite(parts) => id = *parts.get(index as usize)?,
                ConstantValue::Zero => return Some(self.zero(ty)),
                _ => return None,
            }
        }
        self.retyped(id, ty)
    }

    fn pointee(&self, pointer: Id) -> Option<Id> {
        match self.definition(pointer)? {
            Definition::Global(global) => Some(global.pointee),
            Definition::Constant(constant) => Some(self.pointer(constant.ty).ok()?.1),
            _ => None,
        }
    }

    fn offset(&self, base: Id, mut ty: Id, element: i64, indices: &[Id]) -> Option<ConstantValue> {
        let (variable, start) = match self.definition(base)? {
            Definition::Global(_) => (Some(base), 0),
            Definition::Constant(constant) => match constant.value {
                ConstantValue::Address { variable, offset } => (Some(variable), offset),
                ConstantValue::Bits(address) => (None, address as i64),
                _ => return None,
            },
            _ => return None,
        };
        let mut offset =
            start.wrapping_add(element.wrapping_mul(self.layout(ty).ok()?.size as i64));
        for &index in indices {
            let (part, within) = self.part(ty, self.signed(index)?).ok()?;
            (ty, offset) = (part, offset.wrapping_add(within));
        }
        Some(match variable {
            Some(variable) => ConstantValue::Address { variable, offset },
            None => ConstantValue::Bits((offset as u64).into()),
        })
    }
}

fn unary(op: Op, (bits, width): (u128, u32)) -> Option<u128> {
    match op {
        Op::SConvert => Some(sign_extend(bits, width) as u128),
        Op::SNegate => Some(bits.wrapping_neg()),
        Op::Not | Op::LogicalNot => Some(!bits),
        Op::FNegate => Some(bits ^ 1 << (width - 1)),
        _ => None,
    }
}

fn binary(op: Op, (a, width): (u128, u32), (b, b_width): (u128, u32)) -> Option<u128> {
    let (x, y) = (sign_extend(a, width), sign_extend(b, b_width));
    let shift = (b % u128::from(width)) as u32;
    Some(match op {
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b)?,
        Op::UMod => a.checked_rem(b)?,
        Op::SDiv => x.checked_div(y)? as u128,
        Op::SRem => x.checked_rem(y)? as u128,
        Op::SMod => x.checked_rem(y)?.checked_add(y)?.checked_rem(y)? as u128,
        Op::ShiftLeftLogical => a << shift,
        Op::ShiftRightLogical => a >> shift,
        Op::ShiftRightArithmetic => (x >> shift) as u128,
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor => a ^ b,
        Op::IEqual | Op::LogicalEqual => (a == b).into(),
        Op::INotEqual | Op::LogicalNotEqual => (a != b).into(),
        Op::ULessThan => (a < b).into(),
        Op::ULessThanEqual => (a <= b).into(),
        Op::UGreaterThan => (a > b).into(),
        Op::UGreaterThanEqual => (a >= b).into(),
        Op::SLessThan => (x < y).into(),
        Op::SLessThanEqual => (x <= y).into(),
        Op::SGreaterThan => (x > y).into(),
        Op::SGreaterThanEqual => (x >= y).into(),
        _ => return None,
    })
}
