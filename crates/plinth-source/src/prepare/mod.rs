//! Rewrites the workarounds that Plinth's headers use for clang's restrictions into plain IR.

mod branches;
mod constructors;
mod coordinates;
mod launches;
mod long_double;
mod scopes;
mod shared_objects;

use plinth_llvm::Module;

use crate::error::Result;
use crate::{Options, ptx};

/// Also verifies the module.
pub fn run(module: &Module, options: &Options) -> Result {
    shared_objects::use_addresses(module);
    module.verify()?;
    launches::run(module);
    coordinates::run(module);
    scopes::run(module);
    shared_objects::run(module);
    if options.narrow_long_double {
        long_double::refuse_members(module)?;
    }
    constructors::refuse(module)?;
    ptx::lower_inline_assembly(module, options)
}
