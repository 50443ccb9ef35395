//! Tells a debugger where the source's variables are.

use plinth_llvm::{SourceVariable, Value};
use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op};
use rustc_hash::FxHashSet;

use super::Body;
use crate::error::Result;
use crate::writer::source_types::SourceTypes;

impl<'m> Body<'_, 'm> {
    /// Declares the variables of the module that the function names, as if they were its own.
    pub fn declare_globals(&self) -> Result {
        if !self.options.describes_variables {
            return Ok(());
        }
        let instructions =
            self.function.reverse_postorder().into_iter().flat_map(|it| it.instructions());
        let (mut work, mut seen) =
            (Vec::from_iter(instructions.flat_map(Value::operands)), FxHashSet::default());
        while let Some(value) = work.pop() {
            match value.is_constant() && seen.insert(value) {
                true if value.is_global_variable() => {
                    value.source_variable().map_or(Ok(()), |it| self.declare(value, &it))?;
                }
                true if value.operation().is_some() => work.extend(value.operands()),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn declare_before(&self, instruction: Value<'m>) -> Result {
        if !self.options.describes_variables {
            return Ok(());
        }
        let is_known = |it: &(Value<'m>, _)| self.operands.borrow().contains_key(&it.0);
        instruction
            .declared_variables()
            .into_iter()
            .filter(is_known)
            .try_for_each(|it| self.declare(it.0, &it.1))
    }

    fn declare(&self, memory: Value<'m>, variable: &SourceVariable<'m>) -> Result {
        if !variable.name.is_empty() && memory.ty().is_pointer() {
            let types = self.source_types.get_or_init(|| SourceTypes::new(&self.out));
            let (described, memory) =
                (types.variable(&self.out, memory, variable), self.pointer(memory)?.id);
            let operands = [
                self.out.debug_set(),
                Debug::DebugDeclare as u32,
                described,
                memory,
                types.no_steps,
            ];
            self.op(Op::ExtInst, self.out.void(), &operands);
        }
        Ok(())
    }
}
