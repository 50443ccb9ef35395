//! Variables, loads, stores, copies and address arithmetic.
//!
//! Producers' pointee types are often wrong, so a load or a store trusts only the type of its
//! value.

use plinth_llvm::Value;
use plinth_spirv::invalid;
use plinth_spirv::module::{Id, Type as SpirvType};
use plinth_spirv::spirv::Op;

use super::Result;
use super::access::Access;
use super::step::{Outcome, Step};
use super::types::{Class, coerce};
use crate::intrinsic::space;

/// A constant with more scalars than this is copied from read-only data instead of stored. A zero
/// constant always becomes a `memset`, since its type often only gives a size.
const STORED_SCALARS: u64 = 32;

impl<'m> Step<'_, 'm> {
    pub(super) fn memory(&self) -> Result<Outcome<'m>> {
        let (builder, instruction) = (self.builder, &self.instruction);
        let access = |index| {
            let access = Access::parse(instruction.from(index)).0;
            Access { volatile: access.volatile || self.moves_volatile_member(0), ..access }
        };
        match self.op {
            Op::Load => {
                return Ok(access(1).load(builder, self.sized_result()?, self.pointer(0)?).into());
            }
            Op::Store => self.store(instruction.word(1)?, self.pointer(0)?, access(2))?,
            Op::Variable | Op::UntypedVariableKHR => {
                let (pointee, initialiser) = match self.op {
                    Op::Variable => {
                        (self.spirv.pointer(instruction.result_type)?.1, instruction.word(1))
                    }
                    _ => (instruction.word(1)?, instruction.word(2)),
                };
                let variable = self.private_variable(instruction.result, pointee)?;
                if let Ok(initialiser) = initialiser {
                    self.store(initialiser, variable, Access::aligned(variable.alignment()))?;
                }
                return Ok(variable.into());
            }
            Op::CopyMemory => {
                let pointee = self.pointee(0).or_else(|_| self.pointee(1))?;
                self.copy(
                    self.module.i64(self.spirv.layout(pointee)?.size as i64),
                    instruction.from(2),
                )?;
            }
            Op::CopyMemorySized => self.copy(self.unsigned(2, 64)?.value, instruction.from(3))?,
            Op::SizeOf | Op::PtrDiff => {
                let size =
                    self.spirv.layout(self.pointee(0).unwrap_or(0)).map_or(1, |layout| layout.size);
                let mut count = self.expr(self.module.i64(size as i64));
                if self.op == Op::PtrDiff {
                    let generic = self.module.pointer(space::GENERIC);
                    let bytes = self.like(0, generic)?.bits() - self.like(1, generic)?.bits();
                    count = bytes.binary(plinth_llvm::Opcode::SDiv, count);
                }
                return Ok(count.resize(Class::Int.check(self.result)?.bits(), true).into());
            }
            _ => return Ok(Outcome::Unhandled),
        }
        Ok(Outcome::Done)
    }

    /// Whether the operand `index` points at a structure that has a volatile member.
    fn moves_volatile_member(&self, index: usize) -> bool {
        self.pointee(index)
            .is_ok_and(|ty| self.spirv.decorations(ty).members.values().any(|it| it.volatile))
    }

    /// The type that the operand `index` is declared to point at.
    pub(super) fn pointee(&self, index: usize) -> Result<Id> {
        let id = self.instruction.word(index)?;
        match self.spirv.pointer(self.spirv_type(id)?)?.1 {
            0 => Err(invalid!("the pointer %{id} has no pointee type")),
            pointee => Ok(pointee),
        }
    }

    fn store(&self, id: Id, address: Value<'m>, access: Access) -> Result<()> {
        if let Ok(constant) = self.spirv.constant(id)
            && let layout = self.spirv.layout(constant.ty)?
            && layout.scalars > 1
            && let Ok(bytes) = self.spirv.bytes(id, constant.ty)
            && (layout.scalars > STORED_SCALARS || bytes.data.is_empty())
            && bytes.addresses.is_empty()
        {
            let size = self.module.i64(layout.size as i64);
            let alignment = access.alignment.unwrap_or(layout.alignment as u32);
            if bytes.data.is_empty() {
                self.builder.memset(address, self.module.int(8).zero(), size, alignment);
            } else {
                let data =
                    self.read_only_data("initialiser", bytes.data, layout.size, alignment.into())?;
                self.builder.memcpy(address, data, size, alignment);
            }
            return Ok(());
        }
        let mut value = self.value(id)?;
        // A stored pointer must be in the address space that its type declares, since a later load
        // assumes that.
        if value.ty().is_pointer()
            && let Ok(declared) = self.spirv_type(id).and_then(|ty| self.type_of(ty))
        {
            value = coerce(self.builder, value, declared)?;
        }
        access.store(self.builder, value, address);
        Ok(())
    }

    fn copy(&self, bytes: Value<'m>, memory_operands: &[u32]) -> Result<()> {
        let (target, rest) = Access::parse(memory_operands);
        let source = if rest.is_empty() { target } else { Access::parse(rest).0 };
        let alignment = target.alignment.min(source.alignment).unwrap_or(1);
        let copy = self.builder.memcpy(self.pointer(0)?, self.pointer(1)?, bytes, alignment);
        for (index, own) in [target.alignment, source.alignment].into_iter().enumerate() {
            copy.add_attribute(
                plinth_llvm::Site::Parameter(index),
                "align",
                own.unwrap_or(1).into(),
            );
        }
        if target.volatile || source.volatile || (0..2).any(|it| self.moves_volatile_member(it)) {
            copy.set_operand(super::volatile::COPY_FLAG, self.module.bool(true));
        }
        Ok(())
    }

    pub(super) fn access_chain(&self) -> Result<Outcome<'m>> {
        use Op::*;
        let (typed, steps_first, inbounds) = match self.op {
            AccessChain => (true, false, false),
            InBoundsAccessChain => (true, false, true),
            PtrAccessChain => (true, true, false),
            InBoundsPtrAccessChain => (true, true, true),
            UntypedAccessChainKHR => (false, false, false),
            UntypedInBoundsAccessChainKHR => (false, false, true),
            UntypedPtrAccessChainKHR => (false, true, false),
            UntypedInBoundsPtrAccessChainKHR => (false, true, true),
            _ => return Ok(Outcome::Unhandled),
        };
        let (base_type, chain) = match typed {
            true => (self.pointee(0)?, *self),
            false => (self.instruction.word(0)?, self.skip(1)),
        };
        let base = chain.pointer(0)?;
        let mut indices = if steps_first { Vec::new() } else { vec![self.module.i64(0)] };
        let (mut ty, mut volatile) = (base_type, false);
        for position in 1..chain.instruction.operands.len() {
            let index = chain.scalar(position, Class::Int)?;
            let mut index = index.resize(64, index.width() > 1).value;
            if !indices.is_empty() {
                let mut member = 0;
                if let SpirvType::Struct { .. } = self.spirv.ty(ty)? {
                    member = index
                        .as_i64()
                        .ok_or_else(|| invalid!("a member's index is not constant"))?;
                    index = self.module.i32(member);
                    let members = &self.spirv.decorations(ty).members;
                    volatile |= members.get(&(member as u32)).is_some_and(|it| it.volatile);
                }
                ty = self.spirv.part(ty, member)?.0;
            }
            indices.push(index);
        }
        // As in GNU C, `void` has a size of one.
        let base_type =
            Some(self.type_of(base_type)?).filter(|ty| !ty.is_void()).unwrap_or(self.module.int(8));
        let address = self.builder.gep(base_type, base, &indices, inbounds);
        if volatile {
            self.volatile.borrow_mut().push(address);
        }
        Ok(address.into())
    }
}
