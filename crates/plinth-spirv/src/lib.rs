//! Internal to Plinth: reads, links, specialises and describes OpenCL-flavoured SPIR-V.
//!
//! A [`Program`] answers everything that the runtime asks about a module without compiling it. The
//! compiler's front end reads the same program through [`module`].
//!
//! Real producers send modules that do not pass `spirv-val`, so nothing is demanded beyond what is
//! needed to give a module a meaning, and what no kernel reaches may be unsupported or undefined.

#![forbid(unsafe_code)]

pub mod bundle;
mod call_graph;
mod declaration;
mod error;
mod flags;
mod kernel;
pub mod library;
pub mod limits;
mod modes;
pub mod module;
mod program;
mod sampler;
mod signature;
mod source;
mod symbol;
mod texel;
mod uses;
mod variable;
pub mod vendor;
mod whole_range;

pub use declaration::{Access, Declaration, Space};
pub use error::Error;
pub use flags::{BuildFlags, FastMath};
pub use kernel::{Kernel, Parameter, ParameterKind};
pub use modes::{FloatMode, FloatModes, Subnormals};
pub use module::specialisation_sizes;
pub use program::Program;
pub use rspirv::spirv;
pub use sampler::{Addressing, Sampler};
pub use source::Source;
pub use symbol::Symbol;
pub use texel::{ChannelType, Format, Swizzle};
pub use uses::Uses;
pub use variable::{Relocation, Variable};
pub use whole_range::WholeRange;
