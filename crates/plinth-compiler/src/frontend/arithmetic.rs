//! Arithmetic, bit operations and comparisons.

use plinth_llvm::{FloatPredicate, IntPredicate, Opcode};
use plinth_spirv::invalid;
use plinth_spirv::spirv::{Op, OpenclStd100Op as Cl};

use super::Result;
use super::opencl::{Precision, dot, math, multiply_high};
use super::rounding::Exact;
use super::step::{Outcome, Step};
use super::types::Class;
use crate::intrinsic::{Math, space};
use plinth_llvm::expression::Expr;

/// The LLVM or `OpenCL.std` instruction that a SPIR-V instruction maps to directly.
enum Equivalent {
    Integer(Opcode),
    Shift(Opcode),
    Float(Opcode),
    IntegerTest(IntPredicate),
    FloatTest(FloatPredicate),
    OpenCl(Cl),
}

fn equivalent(op: Op) -> Option<Equivalent> {
    use {Equivalent::*, FloatPredicate as F, IntPredicate as I};
    Some(match op {
        Op::IAdd => Integer(Opcode::Add),
        Op::ISub => Integer(Opcode::Sub),
        Op::IMul => Integer(Opcode::Mul),
        Op::UDiv => Integer(Opcode::UDiv),
        Op::SDiv => Integer(Opcode::SDiv),
        Op::UMod => Integer(Opcode::URem),
        Op::SRem => Integer(Opcode::SRem),
        Op::BitwiseAnd | Op::LogicalAnd => Integer(Opcode::And),
        Op::BitwiseOr | Op::LogicalOr => Integer(Opcode::Or),
        Op::BitwiseXor => Integer(Opcode::Xor),
        Op::ShiftLeftLogical => Shift(Opcode::Shl),
        Op::ShiftRightLogical => Shift(Opcode::LShr),
        Op::ShiftRightArithmetic => Shift(Opcode::AShr),
        Op::FAdd => Float(Opcode::FAdd),
        Op::FSub => Float(Opcode::FSub),
        Op::FMul | Op::VectorTimesScalar => Float(Opcode::FMul),
        Op::FDiv => Float(Opcode::FDiv),
        Op::IEqual | Op::LogicalEqual | Op::PtrEqual => IntegerTest(I::Eq),
        Op::INotEqual | Op::LogicalNotEqual | Op::PtrNotEqual => IntegerTest(I::Ne),
        Op::ULessThan => IntegerTest(I::Ult),
        Op::ULessThanEqual => IntegerTest(I::Ule),
        Op::UGreaterThan => IntegerTest(I::Ugt),
        Op::UGreaterThanEqual => IntegerTest(I::Uge),
        Op::SLessThan => IntegerTest(I::Slt),
        Op::SLessThanEqual => IntegerTest(I::Sle),
        Op::SGreaterThan => IntegerTest(I::Sgt),
        Op::SGreaterThanEqual => IntegerTest(I::Sge),
        Op::FOrdEqual => FloatTest(F::Oeq),
        Op::FOrdNotEqual | Op::LessOrGreater => FloatTest(F::One),
        Op::FOrdLessThan => FloatTest(F::Olt),
        Op::FOrdLessThanEqual => FloatTest(F::Ole),
        Op::FOrdGreaterThan => FloatTest(F::Ogt),
        Op::FOrdGreaterThanEqual => FloatTest(F::Oge),
        Op::FUnordEqual => FloatTest(F::Ueq),
        Op::FUnordNotEqual => FloatTest(F::Une),
        Op::FUnordLessThan => FloatTest(F::Ult),
        Op::FUnordLessThanEqual => FloatTest(F::Ule),
        Op::FUnordGreaterThan => FloatTest(F::Ugt),
        Op::FUnordGreaterThanEqual => FloatTest(F::Uge),
        Op::Ordered => FloatTest(F::Ord),
        Op::Unordered => FloatTest(F::Uno),
        Op::FRem => OpenCl(Cl::fmod),
        Op::FmaKHR => OpenCl(Cl::fma),
        Op::UCountLeadingZerosINTEL => OpenCl(Cl::clz),
        Op::UCountTrailingZerosINTEL => OpenCl(Cl::ctz),
        Op::AbsISubINTEL => OpenCl(Cl::s_abs_diff),
        Op::AbsUSubINTEL => OpenCl(Cl::u_abs_diff),
        Op::IAddSatINTEL => OpenCl(Cl::s_add_sat),
        Op::UAddSatINTEL => OpenCl(Cl::u_add_sat),
        Op::ISubSatINTEL => OpenCl(Cl::s_sub_sat),
        Op::USubSatINTEL => OpenCl(Cl::u_sub_sat),
        Op::IAverageINTEL => OpenCl(Cl::s_hadd),
        Op::UAverageINTEL => OpenCl(Cl::u_hadd),
        Op::IAverageRoundedINTEL => OpenCl(Cl::s_rhadd),
        Op::UAverageRoundedINTEL => OpenCl(Cl::u_rhadd),
        _ => return None,
    })
}

impl<'m> Step<'_, 'm> {
    pub(super) fn arithmetic(&self) -> Result<Outcome<'m>> {
        let Some(equivalent) = equivalent(self.op) else { return self.compound_arithmetic() };
        Ok(match equivalent {
            Equivalent::Integer(opcode) => {
                let [a, b] = self.all_like_result(Class::Int)?;
                self.without_wrap(a.binary(opcode, b)).into()
            }
            Equivalent::Shift(opcode) => {
                let value = self.like_result(0, Class::Int)?;
                self.without_wrap(value.binary(opcode, self.shift_count(1, value)?)).into()
            }
            Equivalent::Float(opcode) => self.float_arithmetic(opcode)?.into(),
            Equivalent::IntegerTest(predicate) => {
                let (a, b) = (self.numbers(0, Class::Scalar)?, self.numbers(1, Class::Scalar)?);
                let ty = match a.ty() {
                    ty if ty == b.ty() && !a.is_float() => ty,
                    ty if ty.is_pointer() && b.ty().is_pointer() => {
                        self.module.pointer(space::GENERIC)
                    }
                    ty => self.module.int(ty.bits()).shaped_like(ty),
                };
                self.builder
                    .icmp(predicate, self.operand_as(0, ty)?, self.operand_as(1, ty)?)
                    .into()
            }
            Equivalent::FloatTest(predicate) => {
                let [a, b] = self.all_alike(Class::Float)?.map(|x| self.flushed_if_constant(x));
                self.builder.fcmp(predicate, a.value, b.value).into()
            }
            Equivalent::OpenCl(op) => return self.opencl(op),
        })
    }

    fn float_arithmetic(&self, opcode: Opcode) -> Result<Expr<'m>> {
        let [a, b] = self.all_like_result(Class::Float)?.map(|x| self.flushed_if_constant(x));
        let Some(rounding) = self.directed_rounding() else {
            return Ok(self.flushed_if_constant(a.binary(opcode, b).flagged(self.fast_math())));
        };
        let operation = match opcode {
            Opcode::FAdd => Exact::Sum(a, b),
            Opcode::FSub => Exact::Sum(a, -b),
            Opcode::FMul => Exact::Product(a, b),
            _ => Exact::Quotient(a, b),
        };
        self.rounded(operation, rounding)
    }

    fn without_wrap(&self, result: Expr<'m>) -> Expr<'m> {
        let decorations = self.decorations();
        result.with(
            result.value.set_no_wrap(decorations.no_signed_wrap, decorations.no_unsigned_wrap),
        )
    }

    /// A count for shifting `value`, taken modulo its width as OpenCL C does.
    fn shift_count(&self, index: usize, value: Expr<'m>) -> Result<Expr<'m>> {
        let width = value.width();
        let count = self.shaped(index, Class::Int, value.ty())?.resize(width, false);
        Ok(if width.is_power_of_two() {
            count & i64::from(width - 1)
        } else {
            count % i64::from(width)
        })
    }

    fn compound_arithmetic(&self) -> Result<Outcome<'m>> {
        let float = || self.numbers(0, Class::Float);
        let int = || self.like_result(0, Class::Int);
        Ok(Outcome::from(match self.op {
            Op::SNegate => self.without_wrap(-int()?),
            Op::Not | Op::LogicalNot => !int()?,
            Op::FNegate => (-self.like_result(0, Class::Float)?).flagged(self.fast_math()),
            Op::SMod => {
                let [a, b] = self.all_like_result(Class::Int)?;
                let remainder = a.binary(Opcode::SRem, b);
                remainder.except(remainder.differs(0) & (remainder ^ b).lt(0), remainder + b)
            }
            Op::FMod => {
                let [a, b] = self.all_like_result(Class::Float)?;
                let remainder =
                    Precision::of(a).at_least_single([a, b], |both| math(Math::Fmod, &both));
                let crosses = remainder.differs(0.0) & (remainder.sign_bit() ^ b.sign_bit());
                remainder.except(crosses, remainder + b).copysign(b)
            }
            Op::Dot => {
                let [a, b] = self.all_alike(Class::Float)?;
                Precision::of(a).at_least_single([a, b], |[a, b]| dot(a, b))
            }
            Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended => {
                return self.extended_arithmetic();
            }
            Op::Select => return self.select(),
            Op::Any => self.numbers(0, Class::Bool)?.fold(|a, b| a | b),
            Op::All => self.numbers(0, Class::Bool)?.fold(|a, b| a & b),
            Op::IsNan => float()?.is_nan(),
            Op::IsInf => float()?.is_infinite(),
            Op::IsFinite => float()?.is_finite(),
            Op::IsNormal => {
                float().map(|x| x.is_finite() & x.abs().ge(Precision::of(x).smallest_normal()))?
            }
            Op::SignBitSet => float()?.sign_bit(),
            Op::BitCount => {
                let width = Class::Int.check(self.result)?.bits();
                self.numbers(0, Class::Int)?.call("llvm.ctpop", &[]).resize(width, false)
            }
            Op::BitReverse => int()?.call("llvm.bitreverse", &[]),
            Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract => self.bit_field()?,
            Op::BitwiseFunctionINTEL => self.truth_table()?,
            Op::IMul32x16INTEL | Op::UMul32x16INTEL => {
                let [a, b] = self.all_like_result(Class::Int)?;
                let signed = self.op == Op::IMul32x16INTEL;
                a * b.resize(16, signed).resize(a.width(), signed)
            }
            Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => {
                self.integer_dot()?
            }
            _ => return Ok(Outcome::Unhandled),
        }))
    }

    fn select(&self) -> Result<Outcome<'m>> {
        let condition = self.numbers(0, Class::Bool)?;
        let ty = self.sized_result()?;
        if condition.ty().is_vector() && condition.ty() != self.module.int(1).shaped_like(ty) {
            return Err(invalid!("the condition and the result differ in length"));
        }
        Ok(self
            .builder
            .select(condition.value, self.operand_as(1, ty)?, self.operand_as(2, ty)?)
            .into())
    }

    /// The instructions that give a low and a high part.
    fn extended_arithmetic(&self) -> Result<Outcome<'m>> {
        let [a, b] = self.all_alike(Class::Int)?;
        let width = a.width();
        let (low, high) = match self.op {
            Op::IAddCarry => (a + b, (!a).ult(b).resize(width, false)),
            Op::ISubBorrow => (a - b, a.ult(b).resize(width, false)),
            _ => (a * b, multiply_high(a, b, self.op == Op::SMulExtended)),
        };
        Ok(self.composite(self.result, &[low.value, high.value])?.into())
    }

    fn bit_field(&self) -> Result<Expr<'m>> {
        let base = self.like_result(0, Class::Int)?;
        let first = if self.op == Op::BitFieldInsert { 2 } else { 1 };
        let offset = self.shift_count(first, base)?;
        let is_empty = self.shaped(first + 1, Class::Int, base.ty())?.equals(0);
        // The number of bits above the field once it is shifted down, which is zero for a
        // full-width field.
        let width = i64::from(base.width());
        let spare = (base.like(width) - self.shift_count(first + 1, base)?) % width;
        Ok(if self.op == Op::BitFieldInsert {
            let mask = (base.like(-1) >> spare).except(is_empty, 0) << offset;
            base & !mask | self.like_result(1, Class::Int)? << offset & mask
        } else {
            (base >> offset << spare)
                .shift_right(spare, self.op == Op::BitFieldSExtract)
                .except(is_empty, 0)
        })
    }

    /// An arbitrary bitwise function of three operands, given as an eight-bit truth table.
    fn truth_table(&self) -> Result<Expr<'m>> {
        let inputs: [Expr; 3] = self.all_like_result(Class::Int)?;
        let table = self.known(3)?.ok_or_else(|| invalid!("the table is not a constant"))?;
        let row = |row: u32| {
            let literal = |bit: usize| if row >> bit & 1 == 1 { inputs[bit] } else { !inputs[bit] };
            literal(0) & literal(1) & literal(2)
        };
        Ok((0..8)
            .filter(|row| table >> row & 1 == 1)
            .fold(inputs[0].like(0), |all, index| all | row(index)))
    }

    fn integer_dot(&self) -> Result<Expr<'m>> {
        let width = Class::Int.check(self.result)?.bits();
        let [mut a, mut b] = self.all_alike(Class::Int)?;
        if a.ty() == self.module.int(32) {
            let bytes = self.module.int(8).vector(4);
            [a, b] = [a, b].map(|packed| packed.with(self.builder.bitcast(packed.value, bytes)));
        }
        let a_signed = !matches!(self.op, Op::UDot | Op::UDotAccSat);
        let b_signed = matches!(self.op, Op::SDot | Op::SDotAccSat);
        let sum = (a.resize(width, a_signed) * b.resize(width, b_signed)).fold(|a, b| a + b);
        if matches!(self.op, Op::SDot | Op::UDot | Op::SUDot) {
            return Ok(sum);
        }
        Ok(sum.call(
            if a_signed { "llvm.sadd.sat" } else { "llvm.uadd.sat" },
            &[self.like(2, sum.ty())?],
        ))
    }
}
