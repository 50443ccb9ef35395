//! Float arithmetic and comparisons. Each keeps exactly the fast-math flags of its LLVM
//! instruction.

use plinth_llvm::{FastMath, FloatPredicate, Opcode, Type, Value};
use rspirv::spirv::{Capability, Decoration, FPFastMathMode as Mode, Op, OpenclStd100Op as Cl};

use super::values::{Int, Operand};
use super::{Body, unknown};
use crate::error::Result;
use crate::writer::assembler::Typed;

const LIBERTIES: [(FastMath, Mode); 6] = [
    (FastMath::NO_NANS, Mode::NOT_NAN),
    (FastMath::NO_INFINITIES, Mode::NOT_INF),
    (FastMath::NO_SIGNED_ZEROS, Mode::NSZ),
    (FastMath::RECIPROCAL, Mode::ALLOW_RECIP),
    (FastMath::CONTRACT, Mode::ALLOW_CONTRACT),
    (FastMath::REASSOCIATE, Mode::ALLOW_REASSOC),
];

/// The bits of a float's fraction.
fn fraction_bits(bits: u32) -> u32 {
    match bits {
        16 => 10,
        32 => 23,
        _ => 52,
    }
}

impl<'m> Body<'_, 'm> {
    pub fn float_arithmetic(&self, opcode: Opcode, it: Value<'m>) -> Result<Operand> {
        let left = self.words(it.operand(0))?.into_iter();
        let op = match opcode {
            Opcode::FNeg => return Ok(left.map(|a| self.op(Op::FNegate, a.ty, &[a.id])).collect()),
            Opcode::FAdd => Op::FAdd,
            Opcode::FSub => Op::FSub,
            Opcode::FMul => Op::FMul,
            Opcode::FDiv => Op::FDiv,
            _ => Op::FRem,
        };
        let approximates = op == Op::FDiv && self.options.approximate_division && is_inexact(it);
        let lane = |(a, b): (Typed, Typed)| match approximates {
            true => self.opencl(Cl::native_divide, a.ty, &[a.id, b.id]),
            false => self.allow(self.binary(op, a, b), it.fast_math()),
        };
        Ok(left.zip(self.words(it.operand(1))?).map(lane).collect())
    }

    pub fn allow(&self, result: Typed, flags: FastMath) -> Typed {
        let allowed = LIBERTIES.into_iter().filter(|&(flag, _)| flags.contains(flag));
        let mut mode = allowed.fold(Mode::NONE, |all, (_, mode)| all | mode);
        let extended = Mode::ALLOW_CONTRACT | Mode::ALLOW_REASSOC;
        if self.options.is_prepared() {
            mode = if flags.contains(FastMath::ALL) { Mode::FAST } else { mode - extended };
        }
        if mode.intersects(extended) {
            self.out.require(Capability::FloatControls2);
        }
        if !mode.is_empty() {
            self.out.decorate(result.id, Decoration::FPFastMathMode, &[mode.bits()]);
        }
        result
    }

    /// The `OpenCL.std` instruction for a call of `exact`: that one, or its approximate form if
    /// allowed.
    pub fn precision_of(&self, exact: Cl, call: Value<'m>) -> Cl {
        let approximates = exact == Cl::sqrt && self.options.approximate_sqrt && is_inexact(call);
        if approximates { Cl::native_sqrt } else { exact }
    }

    pub fn float_comparison(&self, it: Value<'m>) -> Result<Operand> {
        use FloatPredicate::*;
        let lanes = self.words(it.operand(0))?.into_iter().zip(self.words(it.operand(1))?);
        let op = match it.float_predicate().ok_or_else(|| unknown(it))? {
            constant @ (False | True) => {
                return Ok(lanes.map(|_| self.out.truth(constant == True)).collect());
            }
            Oeq => Op::FOrdEqual,
            Ogt => Op::FOrdGreaterThan,
            Oge => Op::FOrdGreaterThanEqual,
            Olt => Op::FOrdLessThan,
            Ole => Op::FOrdLessThanEqual,
            One => Op::FOrdNotEqual,
            Ord => Op::Ordered,
            Uno => Op::Unordered,
            Ueq => Op::FUnordEqual,
            Ugt => Op::FUnordGreaterThan,
            Uge => Op::FUnordGreaterThanEqual,
            Ult => Op::FUnordLessThan,
            Ule => Op::FUnordLessThanEqual,
            Une => Op::FUnordNotEqual,
        };
        Ok(lanes.map(|(a, b)| self.test(op, a, b)).collect())
    }

    pub fn double(&self, value: f64) -> Typed {
        self.out.with_bits(self.out.float(64), 64, value.to_bits())
    }

    /// IEEE's `minimum` or `maximum`, for which a NaN wins and -0 is less than +0.
    pub fn extremum(&self, a: Typed, b: Typed, is_maximum: bool) -> Typed {
        let negative = self.op(Op::SignBitSet, self.out.bool(), &[a.id]);
        let less = self.select(
            self.test(Op::FOrdEqual, a, b),
            negative,
            self.test(Op::FOrdLessThan, a, b),
        );
        let chosen = if is_maximum { self.select(less, b, a) } else { self.select(less, a, b) };
        self.select(self.test(Op::Unordered, a, b), self.binary(Op::FAdd, a, b), chosen)
    }

    /// LLVM's ten classes: signalling and quiet NaN, then from minus infinity up to plus infinity.
    pub fn is_in_classes(&self, x: &Int, ty: Type<'m>, classes: u64) -> Typed {
        let (sign, normal) = (1_u64 << (ty.bits() - 1), 1_u64 << fraction_bits(ty.bits()));
        let (infinity, quiet) = (sign - normal, sign - normal / 2);
        let number = |value| self.out.number(ty.bits(), value);
        let between = |word, [low, end]: [u64; 2]| {
            self.test(Op::ULessThan, self.binary(Op::ISub, word, number(low)), number(end - low))
        };
        let size = self.binary(Op::BitwiseAnd, x.limbs[0], number(sign - 1));
        let sizes = [[0, 1], [1, normal], [normal, infinity], [infinity, infinity + 1]];
        let negative = sizes.map(|range| (x.limbs[0], range.map(|end| end + sign)));
        let ranges = [(size, [infinity + 1, quiet]), (size, [quiet, sign])].into_iter();
        let ranges =
            ranges.chain(negative.into_iter().rev()).chain(sizes.map(|it| (x.limbs[0], it)));
        let wanted = ranges.zip(0..).filter(|(_, bit)| classes >> bit & 1 == 1);
        wanted.fold(self.out.truth(false), |any, ((word, range), _)| {
            self.binary(Op::LogicalOr, any, between(word, range))
        })
    }
}

/// Whether this is a `float` operation that may be fused. Intrinsics such as `__fdiv_rn` may not
/// be, and stay exact.
fn is_inexact(it: Value) -> bool {
    it.ty().bits() == 32 && it.fast_math().contains(FastMath::CONTRACT)
}
