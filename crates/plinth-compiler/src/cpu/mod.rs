//! The CPU back end: compiles a kernel to an x86-64 object.
//!
//! `pipeline.rs` runs the front end, the lowerings, either the vectoriser or reference mode, the
//! maths expansion, and LLVM's code generator, in that order.

pub mod abi;
mod address_spaces;
mod context;
mod division;
mod host_calls;
mod listing;
mod long_blocks;
mod mask_tests;
mod maths;
mod object;
mod options;
mod outline;
mod pipeline;
mod polls;
mod reference;
mod subnormals;
mod target;
mod vectorise;
mod waits;

pub use listing::{Listing, listing};
pub use object::{Mode, Object};
pub use options::Options;
pub use pipeline::compile;
#[cfg(test)]
pub(crate) use pipeline::lower;
pub use reference::Needs;
pub use target::{Isa, Target};
pub use vectorise::Variant;
