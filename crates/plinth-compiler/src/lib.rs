//! Internal to Plinth: compiles SPIR-V kernels to x86-64 code and PTX.
//!
//! The [`frontend`] translates a kernel to portable IR, which is LLVM IR plus the functions of
//! [`intrinsic`] and [`image`]. [`instrument`] can add the checker's guards to it. Each back end,
//! [`cpu`] or [`ptx`], starts from portable IR, and shares `analysis/` and `passes/` with the
//! other.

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

pub use error::Error;
