//! The NVIDIA back end: compiles a kernel to PTX.
//!
//! A work-item is a thread, a group is a block, and a sub-group is a warp or an aligned part of
//! one. Most files lower one kind of intrinsic, and `pipeline.rs` gives their order. [`abi`] is the
//! interface to the code that loads the result.

pub mod abi;
mod address_table;
mod atomic_sums;
mod atomics;
pub(crate) mod convergence;
mod conversions;
mod copies;
mod entry;
#[cfg(test)]
mod filetests;
mod grid_barrier;
mod instructions;
mod local_memory;
mod loops;
mod maths;
mod matrices;
mod mixed_clamps;
mod narrow_stores;
mod narrow_vectors;
mod overlap;
mod pairs;
mod pipeline;
pub(crate) mod pointers;
mod read_only;
mod reports;
mod scheduling;
mod shuffles;
mod sub_groups;
mod surfaces;
mod target;
#[cfg(test)]
mod tests;
mod textures;
mod unused_votes;
mod variant;
mod work_items;

pub use pipeline::{Options, Ptx, cached, compile, llvm_listing};
pub use target::Target;
pub use variant::Variant;

use plinth_llvm::{Builder, Value};

use plinth_llvm::expression::Expr;

/// Calls `llvm.nvvm.NAME`, which is not overloaded.
fn nvvm<'m>(builder: &'m Builder<'m>, name: &str, arguments: &[Value<'m>]) -> Expr<'m> {
    Expr::new(builder, builder.intrinsic(&format!("llvm.nvvm.{name}"), &[], arguments))
}

/// Reads a special register, such as `tid.x`.
fn register<'m>(builder: &'m Builder<'m>, name: &str) -> Expr<'m> {
    nvvm(builder, &format!("read.ptx.sreg.{name}"), &[])
}
