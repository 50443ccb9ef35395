//! Declares a function's parameters, and turns them into the values that its body expects.

use plinth_llvm::{Site, Value};
use rspirv::spirv::{Decoration, FunctionParameterAttribute as Attribute, StorageClass};

use super::Body;
use super::memory::Access;
use super::values::Operand;
use crate::error::{Result, unsupported};
use crate::writer::Pointer;
use crate::writer::assembler::{Id, Typed};
use crate::writer::opaque::is_opaque;
use crate::writer::types::{is_aggregate, is_standard};

impl<'m> Body<'_, 'm> {
    /// Gives the result type and the parameters.
    pub fn bind_parameters(&self, is_kernel: bool) -> Result<(Id, Vec<Typed>)> {
        // A debugger stops at the first line, by when the parameters must be in place.
        if !self.options.describes_variables {
            self.locate(self.function);
        }
        if is_kernel {
            let parameters = self.function.parameters().into_iter().enumerate();
            let parameters = parameters.map(|(index, it)| self.kernel_parameter(index, it));
            return Ok((self.out.void(), parameters.collect::<Result<_>>()?));
        }
        let ty = self.function.value_type();
        let signature = self.signature(ty)?;
        let declare = |&ty: &Id| Typed { id: self.out.fresh(), ty };
        let parameters: Vec<_> = signature.parameters.iter().map(declare).collect();
        let address =
            |it: Typed| Pointer { id: it.id, storage: StorageClass::Generic, pointee: self.byte() };
        self.result.set(signature.stores_result.then(|| address(parameters[0])));
        self.variadic_arguments
            .set(parameters.last().filter(|_| ty.is_variadic()).copied().map(address));

        let mut rest = &parameters[signature.stores_result.into()..];
        for (index, parameter) in self.function.parameters().into_iter().enumerate() {
            let count =
                if is_aggregate(parameter.ty()) { 1 } else { self.word_count(parameter.ty())? };
            let words;
            (words, rest) = rest.split_at(count);
            self.describe(index, parameter, words[0].id);
            match is_aggregate(parameter.ty()) {
                true => self.bind(parameter, Operand::Aggregate(address(words[0]))),
                false => self.bind(parameter, Operand::Words(words.into())),
            }
        }
        Ok((signature.result, parameters))
    }

    fn describe(&self, index: usize, parameter: Value<'m>, id: Id) {
        // Clang renames a parameter that has the name of one of its own values, such as `entry`.
        let declared = self.function.attachment("kernel_arg_name").get(index).copied();
        self.out.name(id, &declared.and_then(Value::node_text).unwrap_or_else(|| parameter.name()));
        let is_restrict = self.function.has_attribute(Site::Parameter(index), "noalias");
        if is_restrict && self.function.by_value(index).is_none() {
            self.out.decorate(id, Decoration::FuncParamAttr, &[Attribute::NoAlias as u32]);
        }
    }

    /// The host passes each parameter as raw bytes, so each maps to one SPIR-V parameter of the
    /// same size.
    fn kernel_parameter(&self, index: usize, parameter: Value<'m>) -> Result<Typed> {
        let (id, ty) = (self.out.fresh(), parameter.ty());
        if self.function.value_type().is_variadic() {
            return Err(unsupported!("a kernel with a variable number of arguments"));
        }
        self.describe(index, parameter, id);
        let by_value = self.function.by_value(index);
        if by_value.is_none() && ty.is_pointer() {
            let storage = match self.storage_class(ty)? {
                storage @ (StorageClass::Workgroup | StorageClass::UniformConstant) => storage,
                _ => StorageClass::CrossWorkgroup,
            };
            let pointer = Pointer { id, storage, pointee: self.byte() };
            self.bind(parameter, Operand::Pointer(pointer));
            return Ok(self.typed(pointer));
        }
        let is_number = ty.is_scalar() && (is_standard(ty.bits()) || ty.bits() == 1);
        if by_value.is_none() && (is_number || is_opaque(ty)) {
            let word = Typed { id, ty: self.stored(ty)?.id };
            let value = if ty.bits() == 1 { self.low_bit(word, 8) } else { word };
            self.bind(parameter, value.into());
            return Ok(word);
        }
        let (held, alignment) = by_value.unwrap_or((ty, 1));
        let pointer =
            Pointer { id, storage: StorageClass::Function, pointee: self.stored(held)?.id };
        let alignment = if alignment > 1 { alignment as u32 } else { self.module.align_of(held) };
        self.out.decorate(id, Decoration::FuncParamAttr, &[Attribute::ByVal as u32]);
        self.out.decorate(id, Decoration::Alignment, &[alignment]);
        let operand = match by_value {
            Some(_) => Operand::Pointer(pointer),
            None => self.load(ty, pointer, Access::aligned(alignment.into()))?,
        };
        self.bind(parameter, operand);
        Ok(self.typed(pointer))
    }
}
