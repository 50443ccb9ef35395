//! One instruction being translated, with checked access to its operands.

use std::ops::Deref;

use plinth_llvm::{Type, Value};
use plinth_spirv::module::{Decorations, Instruction};
use plinth_spirv::spirv::Op;
use plinth_spirv::{invalid, unsupported};

use super::Result;
use super::body::Body;
use super::types::{Class, coerce, describe};
use plinth_llvm::expression::Expr;

/// The result of offering an instruction to a handler.
pub(super) enum Outcome<'m> {
    Value(Value<'m>),
    /// It is translated, and has no result.
    Done,
    /// The handler does not translate this opcode.
    Unhandled,
}

impl<'m> From<Value<'m>> for Outcome<'m> {
    fn from(value: Value<'m>) -> Self {
        Self::Value(value)
    }
}

impl<'m> From<Expr<'m>> for Outcome<'m> {
    fn from(expr: Expr<'m>) -> Self {
        Self::Value(expr.value)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step<'s, 'm> {
    body: &'s Body<'m>,
    pub instruction: Instruction<'m>,
    pub op: Op,
    /// `void` if there is no result.
    pub result: Type<'m>,
}

impl<'m> Deref for Step<'_, 'm> {
    type Target = Body<'m>;

    fn deref(&self) -> &Body<'m> {
        self.body
    }
}

impl<'s, 'm> Step<'s, 'm> {
    pub fn new(body: &'s Body<'m>, instruction: Instruction<'m>) -> Result<Self> {
        let op = instruction.op().ok_or_else(|| unsupported!("an unknown instruction"))?;
        let result = match instruction.result_type {
            0 => body.module.void(),
            ty => body.value_type(body.symbol, ty)?,
        };
        Ok(Self { body, instruction, op, result })
    }

    /// The same instruction without its first operands.
    pub fn skip(mut self, count: usize) -> Self {
        self.instruction.operands = self.instruction.from(count);
        self
    }

    pub fn decorations(&self) -> &'m Decorations {
        self.spirv.decorations(self.instruction.result)
    }

    pub fn sized_result(&self) -> Result<Type<'m>> {
        if self.result.is_void() { Err(invalid!("the result is void")) } else { Ok(self.result) }
    }

    pub fn operand(&self, index: usize) -> Result<Value<'m>> {
        self.value(self.instruction.word(index)?)
    }

    /// The operands from `index` on.
    pub fn operands_from(&self, index: usize) -> Result<Vec<Value<'m>>> {
        self.instruction.from(index).iter().map(|&id| self.value(id)).collect()
    }

    pub fn operand_as(&self, index: usize, ty: Type<'m>) -> Result<Value<'m>> {
        coerce(self.builder, self.operand(index)?, ty)
    }

    /// A scalar or a vector.
    pub fn numbers(&self, index: usize, class: Class) -> Result<Expr<'m>> {
        let value = self.operand(index)?;
        class.check(value.ty()).map(|_| self.expr(value))
    }

    pub fn scalar(&self, index: usize, class: Class) -> Result<Expr<'m>> {
        let value = self.numbers(index, class)?;
        if value.ty().is_vector() {
            Err(invalid!("found a vector where a scalar belongs"))
        } else {
            Ok(value)
        }
    }

    /// An operand with as many components as `shape`; a scalar is repeated.
    pub fn shaped(&self, index: usize, class: Class, shape: Type<'m>) -> Result<Expr<'m>> {
        let value = self.numbers(index, class)?.spread(shape);
        match value.ty() == value.ty().scalar().shaped_like(shape) {
            true => Ok(value),
            false => Err(invalid!("{} and {} differ in length", value.ty(), describe(shape))),
        }
    }

    /// An operand of the same type as `other`; a scalar is repeated.
    pub fn like(&self, index: usize, other: Type<'m>) -> Result<Expr<'m>> {
        let value = self.numbers(index, Class::Scalar)?;
        let value = if value.ty() == other.scalar() { value.spread(other) } else { value };
        Ok(self.expr(coerce(self.builder, value.value, other)?))
    }

    pub fn like_result(&self, index: usize, class: Class) -> Result<Expr<'m>> {
        self.like(index, class.check(self.result)?)
    }

    /// The first operands, each of the result's type.
    pub fn all_like_result<const N: usize>(&self, class: Class) -> Result<[Expr<'m>; N]> {
        self.all_like(class.check(self.result)?)
    }

    /// The first operands, each of the type of the first.
    pub fn all_alike<const N: usize>(&self, class: Class) -> Result<[Expr<'m>; N]> {
        self.all_like(self.numbers(0, class)?.ty())
    }

    fn all_like<const N: usize>(&self, ty: Type<'m>) -> Result<[Expr<'m>; N]> {
        let mut operands = [self.expr(ty.poison()); N];
        for (index, operand) in operands.iter_mut().enumerate() {
            *operand = self.like(index, ty)?;
        }
        Ok(operands)
    }

    pub fn pointer(&self, index: usize) -> Result<Value<'m>> {
        Ok(self.scalar(index, Class::Pointer)?.value)
    }

    /// A scalar count or index, made `bits` wide.
    pub fn unsigned(&self, index: usize, bits: u32) -> Result<Expr<'m>> {
        Ok(self.scalar(index, Class::Int)?.resize(bits, false))
    }

    /// An operand that should be a constant, though without optimisation it often is not.
    pub fn known(&self, index: usize) -> Result<Option<u32>> {
        Ok(self.scalar(index, Class::Int)?.value.as_u64().map(|value| value as u32))
    }
}
