//! Operator overloading for building IR, so that an expansion reads like its formula.
//!
//! An [`Expr`] is a number or a vector of numbers. Operators choose the integer or floating-point
//! instruction by type, and a Rust literal takes the type of the other operand. No instruction gets
//! fast-math flags, so LLVM evaluates a formula exactly as it is written.

use std::ops;

use crate::{Builder, FastMath, FloatPredicate, IntPredicate, Opcode, Type, Value};

#[derive(Clone, Copy)]
pub struct Expr<'m> {
    builder: &'m Builder<'m>,
    pub value: Value<'m>,
}

/// An operand of an [`Expr`] operation: another `Expr` or a literal.
pub trait Operand<'m>: Copy {
    fn of_type(self, ty: Type<'m>) -> Value<'m>;
}

impl<'m> Operand<'m> for Expr<'m> {
    fn of_type(self, _: Type<'m>) -> Value<'m> {
        self.value
    }
}

impl<'m> Operand<'m> for i64 {
    fn of_type(self, ty: Type<'m>) -> Value<'m> {
        ty.int(self)
    }
}

impl<'m> Operand<'m> for f64 {
    fn of_type(self, ty: Type<'m>) -> Value<'m> {
        ty.real(self)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $int:ident $float:ident;)*) => {$(
        impl<'m, T: Operand<'m>> ops::$name<T> for Expr<'m> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(if self.is_float() { Opcode::$float } else { Opcode::$int }, other)
            }
        }
    )*};
}

// On integers `/`, `%` and `>>` are unsigned.
operators! {
    Add add Add FAdd; Sub sub Sub FSub; Mul mul Mul FMul; Div div UDiv FDiv; Rem rem URem FRem;
    BitAnd bitand And And; BitOr bitor Or Or; BitXor bitxor Xor Xor; Shl shl Shl Shl; Shr shr LShr LShr;
}

impl ops::Not for Expr<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.with(self.builder.not(self.value))
    }
}

impl ops::Neg for Expr<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.is_float() { self.with(self.builder.fneg(self.value)) } else { self.like(0) - self }
    }
}

macro_rules! comparisons {
    ($($method:ident $int:ident $float:ident;)*) => {$(
        pub fn $method(self, other: impl Operand<'m>) -> Self {
            let (a, b) = (self.value, other.of_type(self.ty()));
            self.with(match self.is_float() {
                true => self.builder.fcmp(FloatPredicate::$float, a, b),
                false => self.builder.icmp(IntPredicate::$int, a, b),
            })
        }
    )*};
}

impl<'m> Expr<'m> {
    pub fn new(builder: &'m Builder<'m>, value: Value<'m>) -> Self {
        Self { builder, value }
    }

    pub fn builder(self) -> &'m Builder<'m> {
        self.builder
    }

    /// Another value on the same builder.
    pub fn with(self, value: Value<'m>) -> Self {
        Self { value, ..self }
    }

    /// A literal of this type.
    pub fn like(self, literal: impl Operand<'m>) -> Self {
        self.with(literal.of_type(self.ty()))
    }

    pub fn ty(self) -> Type<'m> {
        self.value.ty()
    }

    /// The bits in each component.
    pub fn width(self) -> u32 {
        self.ty().bits()
    }

    pub fn is_float(self) -> bool {
        self.ty().scalar().is_float()
    }

    pub fn binary(self, opcode: Opcode, other: impl Operand<'m>) -> Self {
        self.with(self.builder.binary(opcode, self.value, other.of_type(self.ty())))
    }

    pub fn flagged(self, flags: FastMath) -> Self {
        self.with(self.value.with_fast_math(flags))
    }

    // Comparisons are signed on integers. On floats a NaN makes them false, except `differs` and
    // the `u` forms.
    comparisons! {
        equals Eq Oeq; differs Ne Une; lt Slt Olt; le Sle Ole; gt Sgt Ogt; ge Sge Oge;
        ult Ult Ult; ugt Ugt Ugt;
    }

    /// `yes` where this condition holds, else `no`.
    pub fn select(self, yes: Self, no: impl Operand<'m>) -> Self {
        self.with(self.builder.select(self.value, yes.value, no.of_type(yes.ty())))
    }

    /// This value, but `other` where `condition` holds.
    pub fn except(self, condition: Self, other: impl Operand<'m>) -> Self {
        condition.select(self.like(other), self)
    }

    /// Calls an LLVM intrinsic that is overloaded on this type alone, with this value first.
    pub fn call(self, intrinsic: &str, others: &[Self]) -> Self {
        let arguments: Vec<_> = [self].iter().chain(others).map(|it| it.value).collect();
        self.with(self.builder.intrinsic(intrinsic, &[self.ty()], &arguments))
    }

    /// Calls `llvm.abs`, `llvm.ctlz` or `llvm.cttz` in the form that is defined for every value.
    pub fn call_total(self, intrinsic: &str) -> Self {
        self.call(intrinsic, &[self.with(self.builder.module.bool(false))])
    }

    /// Signed on integers; on floats, a NaN is ignored.
    pub fn min(self, other: impl Operand<'m>) -> Self {
        self.call(if self.is_float() { "llvm.minnum" } else { "llvm.smin" }, &[self.like(other)])
    }

    /// Signed on integers; on floats, a NaN is ignored.
    pub fn max(self, other: impl Operand<'m>) -> Self {
        self.call(if self.is_float() { "llvm.maxnum" } else { "llvm.smax" }, &[self.like(other)])
    }

    pub fn umin(self, other: impl Operand<'m>) -> Self {
        self.call("llvm.umin", &[self.like(other)])
    }

    pub fn abs(self) -> Self {
        if self.is_float() { self.call("llvm.fabs", &[]) } else { self.call_total("llvm.abs") }
    }

    /// Shifts right, keeping the sign if `signed`.
    pub fn shift_right(self, count: impl Operand<'m>, signed: bool) -> Self {
        self.binary(if signed { Opcode::AShr } else { Opcode::LShr }, count)
    }

    pub fn floor(self) -> Self {
        self.call("llvm.floor", &[])
    }

    /// Rounds to the nearest integer, with ties to even.
    pub fn rint(self) -> Self {
        self.call("llvm.roundeven", &[])
    }

    pub fn sqrt(self) -> Self {
        self.call("llvm.sqrt", &[])
    }

    pub fn copysign(self, sign: Self) -> Self {
        self.call("llvm.copysign", &[sign])
    }

    /// `self * factor + term`, fused if that is faster.
    pub fn mad(self, factor: impl Operand<'m>, term: impl Operand<'m>) -> Self {
        self.call("llvm.fmuladd", &[self.like(factor), self.like(term)])
    }

    pub fn is_nan(self) -> Self {
        self.differs(self)
    }

    pub fn is_infinite(self) -> Self {
        self.abs().equals(f64::INFINITY)
    }

    pub fn is_finite(self) -> Self {
        self.abs().lt(f64::INFINITY)
    }

    pub fn sign_bit(self) -> Self {
        self.bits().lt(0)
    }

    pub fn freeze(self) -> Self {
        self.with(self.builder.freeze(self.value))
    }

    fn cast(self, opcode: Opcode, scalar: Type<'m>) -> Self {
        self.with(self.builder.cast(opcode, self.value, scalar.shaped_like(self.ty())))
    }

    /// The same bits, as integers.
    pub fn bits(self) -> Self {
        let opcode =
            if self.ty().scalar().is_pointer() { Opcode::PtrToInt } else { Opcode::BitCast };
        self.cast(opcode, self.builder.module.int(self.width()))
    }

    /// The same bits, as floats.
    pub fn reinterpreted(self) -> Self {
        self.cast(Opcode::BitCast, self.builder.module.float(self.width()))
    }

    /// Truncates or extends integers.
    pub fn resize(self, bits: u32, signed: bool) -> Self {
        let ty = self.builder.module.int(bits).shaped_like(self.ty());
        self.with(self.builder.resize(self.value, ty, signed))
    }

    /// Rounds or extends floats.
    pub fn precision(self, bits: u32) -> Self {
        let opcode = if bits < self.width() { Opcode::FpTrunc } else { Opcode::FpExt };
        self.cast(opcode, self.builder.module.float(bits))
    }

    /// The nearest floats to these integers.
    pub fn float(self, bits: u32, signed: bool) -> Self {
        self.cast(
            if signed { Opcode::SiToFp } else { Opcode::UiToFp },
            self.builder.module.float(bits),
        )
    }

    /// Truncates floats to integers. Out of range the result is unspecified, but never poison.
    pub fn int(self, bits: u32, signed: bool) -> Self {
        let opcode = if signed { Opcode::FpToSi } else { Opcode::FpToUi };
        self.cast(opcode, self.builder.module.int(bits)).freeze()
    }

    /// Splats a scalar to as many components as `shape` has. A vector is unchanged.
    pub fn spread(self, shape: Type<'m>) -> Self {
        match shape.is_vector() && !self.ty().is_vector() {
            true => self.with(self.builder.splat(self.value, shape.count())),
            false => self,
        }
    }

    /// The components of a vector, or a scalar by itself.
    pub fn parts(self) -> Vec<Self> {
        if !self.ty().is_vector() {
            return vec![self];
        }
        (0..self.ty().count())
            .map(|index| self.with(self.builder.extract(self.value, index)))
            .collect()
    }

    /// The vector of `parts`, of which there is at least one.
    pub fn vector(parts: &[Self]) -> Self {
        let first = parts[0];
        let empty = first.ty().vector(parts.len()).poison();
        let insert =
            |vector, (index, part): (usize, &Self)| first.builder.insert(vector, part.value, index);
        first.with(parts.iter().enumerate().fold(empty, insert))
    }

    /// Applies a function of scalars, which also gets the component's index, to each component.
    pub fn each(self, mut function: impl FnMut(Self, usize) -> Self) -> Self {
        let parts = self.parts().into_iter().zip(0..);
        let parts: Vec<_> = parts.map(|(part, index)| function(part, index)).collect();
        if self.ty().is_vector() { Self::vector(&parts) } else { parts[0] }
    }

    /// Combines the components from left to right.
    pub fn fold(self, function: impl FnMut(Self, Self) -> Self) -> Self {
        self.parts().into_iter().reduce(function).unwrap_or(self)
    }

    /// Emits `if self { body }`.
    pub fn then(self, body: impl FnOnce()) {
        let builder = self.builder;
        let (after, inside) = (builder.new_block(""), builder.new_block(""));
        builder.cond_br(self.value, inside, after);
        builder.at_end(inside);
        body();
        builder.br(after);
        builder.at_end(after);
    }

    /// Builds `for (i = self; i < end; i += step) state = body(i, state)`, and gives the last state.
    pub fn count_up<const N: usize>(
        self,
        end: Self,
        step: impl Operand<'m>,
        initial: [Self; N],
        body: impl FnOnce(Self, [Self; N]) -> [Self; N],
    ) -> [Self; N] {
        let builder = self.builder;
        let before = builder.block();
        let [after, inside, head] = [(); 3].map(|()| builder.new_block(""));
        builder.br(head);
        builder.at_end(head);
        let carry = |start: Self| {
            let phi = builder.phi(start.ty());
            phi.add_incoming(start.value, before);
            start.with(phi)
        };
        let (index, state) = (carry(self), initial.map(carry));
        builder.cond_br(index.ult(end).value, inside, after);
        builder.at_end(inside);
        let next = body(index, state);
        for (phi, next) in state.into_iter().zip(next).chain([(index, index + step)]) {
            phi.value.add_incoming(next.value, builder.block());
        }
        builder.br(head);
        builder.at_end(after);
        state
    }
}

/// An integer that each work-item has to itself.
#[derive(Clone, Copy)]
pub struct Variable<'m> {
    b: &'m Builder<'m>,
    pub address: Value<'m>,
}

impl<'m> Variable<'m> {
    pub fn new(b: &'m Builder<'m>, bits: u32, name: &str) -> Self {
        Self { b, address: b.variable(b.module.int(bits)).named(name) }
    }

    pub fn get(self) -> Expr<'m> {
        Expr::new(self.b, self.b.load(self.address.allocated_type(), self.address))
    }

    pub fn set(self, value: Expr<'m>) {
        self.b.store(value.value, self.address);
    }

    pub fn set_to(self, constant: i64) {
        self.b.store(self.address.allocated_type().int(constant), self.address);
    }
}
