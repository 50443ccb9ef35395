//! Passes from portable IR to portable IR, for devices that lack something in hardware.

pub mod images;
pub mod spaces;

use plinth_llvm::Module;

use crate::Error;

/// Expands all that a processor with one flat memory and no texture units cannot do by itself.
pub fn for_cpu(module: &mut Module) -> Result<(), Error> {
    images::run(module);
    spaces::run(module)
}
