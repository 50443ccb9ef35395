//! Scalars and their operators. A value's [`Kind`] picks the signed, unsigned or float instruction.

use rspirv::spirv::{Decoration, Op, Word};

use super::Builder;
use crate::element::{Class, Kind};

#[derive(Clone, Copy)]
pub(crate) struct Value<'k> {
    pub builder: &'k Builder,
    pub(super) id: Word,
    pub kind: Kind,
}

/// A second operand: a value, or a whole number that takes the first operand's type.
pub(crate) trait Input<'k>: Copy {
    fn like(self, other: Value<'k>) -> Value<'k>;
}

impl<'k> Input<'k> for Value<'k> {
    fn like(self, other: Self) -> Self {
        debug_assert_eq!(self.kind, other.kind);
        self
    }
}

impl<'k> Input<'k> for u64 {
    fn like(self, other: Value<'k>) -> Value<'k> {
        other.builder.number(other.kind, self)
    }
}

/// Each row gives the instruction for each class of operand that has the operator.
macro_rules! operators {
    ($($trait:ident $method:ident { $($($class:ident)|+ => $op:ident),* })*) => {$(
        impl<'k, R: Input<'k>> std::ops::$trait<R> for Value<'k> {
            type Output = Self;

            fn $method(self, other: R) -> Self {
                let op = match self.kind.class() {
                    $($(Class::$class)|+ => Op::$op,)*
                    class => unreachable!("no {} for {class:?}", stringify!($method)),
                };
                self.builder.compute(op, self.kind, &[self.id, other.like(self).id])
            }
        }
    )*};
}

operators! {
    Add add { Signed | Unsigned => IAdd, Float => FAdd }
    Sub sub { Signed | Unsigned => ISub, Float => FSub }
    Mul mul { Signed | Unsigned => IMul, Float => FMul }
    Div div { Signed => SDiv, Unsigned => UDiv, Float => FDiv }
    Rem rem { Signed => SRem, Unsigned => UMod }
    BitAnd bitand { Signed | Unsigned => BitwiseAnd, Bool => LogicalAnd }
    BitOr bitor { Signed | Unsigned => BitwiseOr, Bool => LogicalOr }
    BitXor bitxor { Signed | Unsigned => BitwiseXor, Bool => LogicalNotEqual }
    Shl shl { Signed | Unsigned => ShiftLeftLogical }
    Shr shr { Signed => ShiftRightArithmetic, Unsigned => ShiftRightLogical }
}

impl std::ops::Neg for Value<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        let op = if self.kind.is_float() { Op::FNegate } else { Op::SNegate };
        self.builder.compute(op, self.kind, &[self.id])
    }
}

impl std::ops::Not for Value<'_> {
    type Output = Self;

    fn not(self) -> Self {
        let k = self.builder;
        match self.kind {
            // Intel's GPU compiler of 2022 ends its process on `OpLogicalNot`.
            Kind::Bool => {
                k.compute(Op::LogicalNotEqual, self.kind, &[self.id, k.bits(self.kind, 1).id])
            }
            _ => k.compute(Op::Not, self.kind, &[self.id]),
        }
    }
}

impl<'k> Value<'k> {
    fn compare(self, other: impl Input<'k>, [signed, unsigned, float]: [Op; 3]) -> Self {
        let other = other.like(self);
        let (op, kind) = match self.kind.class() {
            Class::Bool => (unsigned, Kind::U8),
            Class::Signed => (signed, self.kind),
            Class::Unsigned => (unsigned, self.kind),
            Class::Float => (float, self.kind),
        };
        self.builder.compute(op, Kind::Bool, &[self.cast(kind).id, other.cast(kind).id])
    }

    pub fn eq(self, other: impl Input<'k>) -> Self {
        self.compare(other, [Op::IEqual, Op::IEqual, Op::FOrdEqual])
    }

    pub fn ne(self, other: impl Input<'k>) -> Self {
        self.compare(other, [Op::INotEqual, Op::INotEqual, Op::FUnordNotEqual])
    }

    pub fn lt(self, other: impl Input<'k>) -> Self {
        self.compare(other, [Op::SLessThan, Op::ULessThan, Op::FOrdLessThan])
    }

    pub fn le(self, other: impl Input<'k>) -> Self {
        self.compare(other, [Op::SLessThanEqual, Op::ULessThanEqual, Op::FOrdLessThanEqual])
    }

    /// Whether it is a NaN, for any type.
    pub fn nan(self) -> Self {
        self.ne(self)
    }

    pub fn select(self, yes: Self, no: impl Input<'k>) -> Self {
        self.builder.compute(Op::Select, yes.kind, &[self.id, yes.id, no.like(yes).id])
    }

    /// The lesser, or a NaN if either is one.
    pub fn min(self, other: Self) -> Self {
        (self.lt(other) | self.nan()).select(self, other)
    }

    /// The greater, or a NaN if either is one.
    pub fn max(self, other: Self) -> Self {
        (other.lt(self) | self.nan()).select(self, other)
    }

    /// The number of bits that are set.
    pub fn count_ones(self) -> Self {
        self.builder.compute(Op::BitCount, self.kind, &[self.id])
    }

    /// Converts as Rust's `as` does. Anything but zero is `true`.
    pub fn cast(self, kind: Kind) -> Self {
        let k = self.builder;
        let op = match (self.kind.class(), kind.class()) {
            _ if self.kind == kind => return self,
            (Class::Bool, _) => return self.select(k.number(kind, 1), 0),
            (_, Class::Bool) => return self.ne(0),
            (Class::Float, Class::Float) => Op::FConvert,
            (Class::Float, Class::Signed) => Op::ConvertFToS,
            (Class::Float, Class::Unsigned) => Op::ConvertFToU,
            (Class::Signed, Class::Float) => Op::ConvertSToF,
            (Class::Unsigned, Class::Float) => Op::ConvertUToF,
            _ if self.kind.size() == kind.size() => return Self { kind, ..self },
            (Class::Signed, _) => Op::SConvert,
            (Class::Unsigned, _) => Op::UConvert,
        };
        let result = k.compute(op, kind, &[self.id]);
        if self.kind.is_float() && !kind.is_float() {
            k.0.borrow_mut().module.decorate(result.id, Decoration::SaturatedConversion, []);
        }
        result
    }

    /// The value's bits, as the unsigned integer of its size.
    pub fn bits(self) -> Self {
        let kind = self.kind.unsigned();
        if self.kind.is_float() {
            self.builder.compute(Op::Bitcast, kind, &[self.id])
        } else {
            self.cast(kind)
        }
    }

    /// The value of type `kind` whose bits are the low ones of this unsigned integer.
    pub fn reinterpret(self, kind: Kind) -> Self {
        let bits = self.cast(kind.unsigned());
        if kind.is_float() {
            self.builder.compute(Op::Bitcast, kind, &[bits.id])
        } else {
            bits.cast(kind)
        }
    }
}
