//! Avoids PTX's arithmetic on pairs of 16-bit integers.
//!
//! NVIDIA's assembler has been seen to get a comparison of the result of `add.s16x2` wrong, and
//! sums of bytes too, which LLVM widens to such pairs.

use plinth_llvm::{Module, Opcode, Value};

use crate::Error;

pub(super) fn scalarise(module: &mut Module) -> Result<(), Error> {
    let is_paired = |it: Value<'_>| {
        let computes = it.is(Opcode::Call) || it.opcode().is_some_and(Opcode::is_integer_binary);
        let is_narrow = [module.int(8), module.int(16)].contains(&it.ty().scalar());
        computes && it.ty().is_vector() && is_narrow
    };
    if module.functions().flat_map(Value::instructions).any(is_paired) {
        module.run_passes("function(scalarizer)", None)?;
    }
    Ok(())
}
