//! The front end: translates one SPIR-V kernel, and everything that it calls, into a module of
//! portable IR.
//!
//! Portable IR is LLVM IR for a single work-item. Everything that depends on the device is a call
//! to a function of [`crate::intrinsic`] or [`crate::image`]. Behaviour that OpenCL defines or
//! leaves unspecified never becomes undefined behaviour in it, except for integer division by zero.
//!
//! Modules are not validated first, since many real ones would fail. Instead each instruction
//! checks the types that it passes to LLVM, and LLVM's verifier checks the result.

mod access;
mod arithmetic;
mod atomics;
mod body;
mod built_ins;
mod calls;
mod composites;
mod constants;
mod control_flow;
mod conversions;
mod dispatch;
mod entry;
mod float_modes;
mod images;
mod lines;
mod llvm_imports;
mod memory;
mod opencl;
mod result;
mod rounding;
mod semantics;
mod step;
mod sub_groups;
#[cfg(test)]
mod tests;
mod translate;
mod types;
mod unit;
mod variables;
mod volatile;
mod whole_range;
mod work_groups;

use result::Result;
pub use translate::{
    translate, translate_for_checker, translate_for_debugger, translate_with_lines,
};
