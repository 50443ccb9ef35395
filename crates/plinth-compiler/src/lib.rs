//! Internal to Plinth: compiles SPIR-V kernels to x86-64 code, to PTX, and to plain SPIR-V for other
//! vendors' drivers.
//!
//! The [`frontend`] translates a kernel to portable IR, which is LLVM IR plus the functions of
//! [`intrinsic`] and [`image`]. [`instrument`] can add the checker's guards to it. Each back end,
//! [`cpu`], [`ptx`] or [`vendor`], starts from portable IR, and shares `analysis/` and `passes/` with
//! the others.

mod analysis;
pub mod cache;
pub mod cpu;
mod error;
#[cfg(test)]
mod filetest;
pub mod frontend;
pub mod image;
pub mod instrument;
pub mod intrinsic;
#[cfg(test)]
mod mutations;
mod passes;
pub mod ptx;
pub mod vendor;

pub use error::Error;
