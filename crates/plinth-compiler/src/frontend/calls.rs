//! Calls: direct, through pointers, and to the imports that Plinth defines.

use plinth_llvm::{Type, Value};
use plinth_spirv::library::{self, Provided};
use plinth_spirv::spirv::BuiltIn::{
    EnqueuedWorkgroupSize, GlobalSize, NumWorkgroups, WorkgroupSize,
};
use plinth_spirv::spirv::Op;
use plinth_spirv::{Symbol, invalid};

use super::step::{Outcome, Step};
use super::types::{Class, coerce};
use super::{Result, control_flow};
use crate::intrinsic::{Intrinsic, space};

/// The Khronos translator links in its own definitions of these LLVM intrinsics, under names with
/// these prefixes. Plinth's replace them: the first gives wrong results, and the others are slow.
const TRANSLATOR_HELPERS: [(&str, &str); 5] = [
    ("spirv.llvm_umul_with_overflow_", "umul.with.overflow"),
    ("spirv.llvm_memset_", "memset"),
    ("spirv.llvm_bswap_", "bswap"),
    ("spirv.llvm_fshl_", "fshl"),
    ("spirv.llvm_fshr_", "fshr"),
];

impl<'m> Step<'_, 'm> {
    pub(super) fn call(&self) -> Result<Outcome<'m>> {
        match self.op {
            Op::FunctionCall => self.direct_call(),
            Op::FunctionPointerCallINTEL => self.indirect_call(),
            _ => Ok(Outcome::Unhandled),
        }
    }

    fn direct_call(&self) -> Result<Outcome<'m>> {
        let (id, arguments) = (self.instruction.word(0)?, self.skip(1));
        self.spirv.function(id)?;
        let name = self.spirv.name(id);
        if let Some((_, intrinsic)) =
            TRANSLATOR_HELPERS.iter().find(|(prefix, _)| name.starts_with(prefix))
        {
            return arguments.llvm_import(intrinsic);
        }
        match (self.program.resolve(Symbol { id, ..self.symbol }), library::recognise(name)) {
            (Some(callee), _) => {
                match arguments.semantic_call(self.program.module(callee).decorations(callee.id))? {
                    Some(replacement) => Ok(replacement),
                    None => arguments.call_function(callee).map(Outcome::Value),
                }
            }
            (None, Some(provided)) => arguments.provided(provided),
            (None, None) => Err(invalid!("nothing defines the function `{name}`")),
        }
    }

    /// Calls `callee` with all the operands.
    fn call_function(&self, callee: Symbol) -> Result<Value<'m>> {
        let function = self.function(callee)?;
        let (mut types, given) =
            (function.value_type().parameters(), self.instruction.operands.len());
        let range = self.whole_range.get();
        types.truncate(types.len() - usize::from(range.is_some()));
        if types.len() != given {
            let name = self.program.module(callee).name(callee.id);
            return Err(invalid!("`{name}` takes {} arguments and is given {given}", types.len()));
        }
        let arguments = types.into_iter().enumerate().map(|(index, ty)| self.operand_as(index, ty));
        Ok(self
            .builder
            .call(function, &arguments.chain(range.map(Ok)).collect::<Result<Vec<_>>>()?))
    }

    /// A switch over the functions that the pointer could name. Any other value traps.
    fn indirect_call(&self) -> Result<Outcome<'m>> {
        let (builder, arguments) = (self.builder, self.skip(1));
        let token = self.operand_as(0, self.module.int(64))?;
        let given = arguments.operands_from(0)?;
        let [after, invalid_target] = [(); 2].map(|()| builder.new_block(""));
        let switch = builder.switch(token, invalid_target);
        builder.at_end(invalid_target);
        control_flow::trap(self);

        let agree = |a: Type<'m>, b: Type<'m>| a == b || a.is_pointer() && b.is_pointer();
        let mut results = Vec::new();
        for target in self.program.indirect_targets(given.len()) {
            let Ok(signature) = self.signature(target) else { continue };
            let mut parameters = signature.parameters().into_iter().zip(&given);
            if agree(signature.result(), self.result)
                && parameters.all(|(ty, value)| agree(ty, value.ty()))
            {
                let block = builder.new_block("");
                switch.add_case(self.module.i64(self.program.function_token(target) as i64), block);
                builder.at_end(block);
                results
                    .push((coerce(builder, arguments.call_function(target)?, self.result)?, block));
                builder.br(after);
            }
        }
        builder.at_end(after);
        if self.result.is_void() {
            return Ok(Outcome::Done);
        }
        if results.is_empty() {
            return Ok(self.result.zero().into());
        }
        let phi = builder.phi(self.result);
        for (value, block) in results {
            phi.add_incoming(value, block);
        }
        Ok(phi.into())
    }

    fn provided(&self, provided: Provided) -> Result<Outcome<'m>> {
        match provided {
            Provided::Llvm(name) => return self.llvm_import(name),
            Provided::OpenCl(op) => return self.opencl(op),
            Provided::Memcpy => return self.llvm_import("memcpy"),
            Provided::Memmove => return self.llvm_import("memmove"),
            Provided::Memset => return self.llvm_import("memset"),
            Provided::BuiltIn(built_in) if self.instruction.operands.is_empty() => {
                return Ok(self.built_in_as(built_in, self.result)?.into());
            }
            Provided::BuiltIn(built_in) => {
                let vector =
                    self.built_in_as(built_in, Class::Int.check(self.result)?.scalar().vector(3))?;
                let axis = self.unsigned(0, 32)?;
                let component = self.expr(self.builder.extract_element(vector, axis.value));
                // Along an axis that no launch has, every size is 1 and every id is 0.
                let is_size = matches!(
                    built_in,
                    GlobalSize | WorkgroupSize | EnqueuedWorkgroupSize | NumWorkgroups
                );
                return Ok(component.except(axis.ugt(2), i64::from(is_size)).into());
            }
            Provided::AssertFail => {
                let text = |index| self.like(index, self.module.pointer(space::GENERIC));
                self.intrinsic(
                    Intrinsic::AssertFail,
                    &[text(0)?, text(1)?, self.unsigned(2, 32)?, text(3)?],
                );
            }
            Provided::Abort => drop(self.intrinsic(Intrinsic::Trap, &[])),
            Provided::Nothing => {}
        }
        Ok(Outcome::Done)
    }
}
