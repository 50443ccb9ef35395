//! A small language for writing kernels in Rust and getting SPIR-V.
//!
//! Operators on a [`Value`] emit instructions, closures make the control flow, and a Rust loop
//! unrolls. Variables live in private memory, which any driver's compiler turns into registers.
//!
//! ```text
//! let (data, len) = (k.buffer(Kind::F32), k.word());
//! let i = k.global_id(0);
//! k.when(i.lt(len), || data.store(i, data.load(i) * 2));
//! ```

mod builder;
mod control;
mod pointer;
mod value;
mod work_item;

pub(crate) use builder::Builder;
pub(crate) use pointer::{Pointer, Variable};
pub(crate) use value::Value;

/// A function of OpenCL's library.
pub(crate) type Function = rspirv::spirv::OpenclStd100Op;
