//! Vector loads and stores, selections and shuffles, and `printf`.

use plinth_llvm::{Type, Value};
use plinth_spirv::spirv::{FPRoundingMode, OpenclStd100Op as Cl};

use crate::frontend::Result;
use crate::frontend::access::Access;
use crate::frontend::conversions::float_to_float;
use crate::frontend::step::{Outcome, Step};
use crate::frontend::types::Class;
use crate::intrinsic::{Intrinsic, PRINTED, space};
use plinth_llvm::expression::Expr;

impl<'m> Step<'_, 'm> {
    pub(super) fn vectors(&self, op: Cl) -> Result<Outcome<'m>> {
        use Cl::*;
        let padded = matches!(op, vloada_halfn | vstorea_halfn | vstorea_halfn_r);
        Ok(Outcome::from(match op {
            vloadn => self.vector_load(Class::Scalar.check(self.result)?, false)?,
            vload_half | vload_halfn | vloada_halfn => {
                let halves = self.module.float(16).shaped_like(self.result);
                self.vector_load(halves, padded)?.precision(Class::Float.check(self.result)?.bits())
            }
            vstoren => return self.vector_store(self.numbers(0, Class::Scalar)?, false),
            vstore_half | vstore_halfn | vstorea_halfn | vstore_half_r | vstore_halfn_r
            | vstorea_halfn_r => {
                let rounding = self.instruction.word(3).ok().and_then(FPRoundingMode::from_u32);
                let rounding = rounding.or(self.kernel.floats.of(16).rounding);
                return self.vector_store(
                    float_to_float(self.numbers(0, Class::Float)?, 16, rounding),
                    padded,
                );
            }
            bitselect => {
                let [a, b, mask] = self.all_like_result(Class::Scalar)?.map(Expr::bits);
                a & !mask | b & mask
            }
            select => {
                let [a, b] = self.all_like_result(Class::Scalar)?;
                let test = self.shaped(2, Class::Int, self.result)?;
                if self.result.is_vector() { test.lt(0) } else { test.differs(0) }.select(b, a)
            }
            shuffle => self.picked(&[self.vector(0)?], 1)?,
            shuffle2 => {
                let first = self.vector(0)?;
                self.picked(&[first, self.operand_as(1, first.ty())?], 2)?
            }
            printf => self.printf()?,
            prefetch => return Ok(Outcome::Done),
            _ => return Ok(Outcome::Unhandled),
        }))
    }

    /// The address of a `ty`, from the offset and pointer operands at `index`. If `padded` is set,
    /// three components occupy the space of four.
    fn vector_address(
        &self,
        index: usize,
        ty: Type<'m>,
        padded: bool,
    ) -> Result<(Value<'m>, Access)> {
        let stride = if padded { ty.count().next_power_of_two() } else { ty.count() };
        let (offset, base) = (self.unsigned(index, 64)?.value, self.pointer(index + 1)?);
        let address = self.builder.gep(ty.scalar().array(stride as u64), base, &[offset], true);
        Ok((address, Access::aligned(self.module.align_of(ty.scalar()))))
    }

    fn vector_load(&self, ty: Type<'m>, padded: bool) -> Result<Expr<'m>> {
        let (address, access) = self.vector_address(0, ty, padded)?;
        Ok(self.expr(access.load(self.builder, ty, address)))
    }

    fn vector_store(&self, value: Expr<'m>, padded: bool) -> Result<Outcome<'m>> {
        let (address, access) = self.vector_address(1, value.ty(), padded)?;
        access.store(self.builder, value.value, address);
        Ok(Outcome::Done)
    }

    /// The components of `sources`, laid end to end, that the operand `mask` names.
    fn picked(&self, sources: &[Value<'m>], mask: usize) -> Result<Expr<'m>> {
        let count = sources[0].ty().count() * sources.len();
        let all = self.builder.shuffle(sources[0], sources[sources.len() - 1], 0..count);
        let picks = self.numbers(mask, Class::Int)?.resize(32, false) % count as i64;
        Ok(picks.each(|pick, _| pick.with(self.builder.extract_element(all, pick.value))))
    }

    /// Passes each component of each argument in eight bytes: an integer with its sign extended, a
    /// float as a `double`, a pointer as a generic address. The result then does not depend on
    /// which promotions the producer applied.
    fn printf(&self) -> Result<Expr<'m>> {
        let (builder, module) = (self.builder, self.module);
        let mut slots = Vec::new();
        for index in 1..self.instruction.operands.len() {
            let argument = self.numbers(index, Class::Scalar)?;
            let wide = match argument.ty().scalar() {
                ty if ty.is_float() => argument.precision(64),
                ty if ty.is_int() => argument.resize(64, ty.bits() > 1),
                _ => self.like(index, module.pointer(space::GENERIC).shaped_like(argument.ty()))?,
            };
            slots.extend(wide.parts());
        }
        let buffer = builder.variable(module.int(64).array(slots.len() as u64));
        for (slot, index) in slots.iter().zip(0..) {
            let store = builder
                .store(slot.value, builder.gep(module.int(64), buffer, &[module.i64(index)], true));
            if self.is_for_checker {
                store.set_metadata(PRINTED, None, &[]);
            }
        }
        let format = self.like(0, module.pointer(space::GLOBAL))?;
        let bytes = self.expr(module.i32(8 * slots.len() as i64));
        Ok(self.intrinsic(Intrinsic::Printf, &[format, self.expr(buffer), bytes]))
    }
}
