//! SPIR-V to portable IR: one LLVM module for one kernel and what it reaches.
//!
//! Portable IR is one work-item's view, and leaves all that depends on the device to the functions
//! of [`crate::intrinsic`] and [`crate::image`]. What OpenCL defines, or leaves merely unspecified,
//! is never undefined behaviour in it, but for integer division by zero.
//!
//! Modules are not validated first, since real ones would fail. Instead each instruction checks the
//! types that it hands to LLVM, and LLVM's verifier judges the whole.

mod arithmetic;
mod atomics;
mod body;
mod built_ins;
mod calls;
mod composites;
mod constants;
mod control_flow;
mod conversions;
mod entry;
mod images;
mod llvm_imports;
mod memory;
mod opencl;
mod step;
mod sub_groups;
mod unit;
mod work_groups;

use plinth_llvm::Module;
use plinth_spirv::{Kernel, Program, invalid, limits};

use crate::Error;
use unit::Unit;

/// Inside the front end, every failure is the module's.
type Result<T> = std::result::Result<T, plinth_spirv::Error>;

/// Translates one of `program`'s kernels. The result has passed LLVM's verifier.
pub fn translate(program: &Program, kernel: &Kernel) -> std::result::Result<Module, Error> {
    if !kernel.missing_imports.is_empty() {
        let (kernel, symbols) = (kernel.name.clone(), kernel.missing_imports.clone());
        return Err(Error::MissingImports { kernel, symbols });
    }
    let module = Module::new(&kernel.name);
    let built = build(&module, program, kernel);
    built.map_err(|error| error.within(format!("the kernel `{}`", kernel.name)))?;
    Ok(module)
}

fn build(module: &Module, program: &Program, kernel: &Kernel) -> Result<()> {
    limits::PRIVATE_BYTES.check(kernel.private_bytes)?;
    limits::STATIC_LOCAL_BYTES.check(kernel.static_local_bytes)?;
    let builder = module.builder();
    let unit = Unit::new(&builder, program, kernel);
    entry::define(&unit)?;
    while let Some(symbol) = unit.next_function() {
        body::define(&unit, symbol)?;
    }
    module.verify().map_err(|error| {
        let cause = error.to_string();
        invalid!("{}", cause.lines().take(4).collect::<Vec<_>>().join(" "))
    })
}
