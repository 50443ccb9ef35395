//! Internal to Plinth: clang's LLVM IR, written as standard SPIR-V 1.4.
//!
//! The input is what clang makes of HIP and CUDA for `nvptx64`, or of OpenCL C for `spir64`, before
//! any optimisation. It is translated exactly, or refused with the source line and the construct.
//! Nothing is optimised, so the checker and debuggers see each variable, access and call that the
//! source has. PTX is read into the same IR first. For OpenCL C, [`opencl`] also runs clang.

#![forbid(unsafe_code)]

mod error;
pub mod opencl;
mod options;
mod prepare;
mod ptx;
mod writer;

pub use error::{Error, Position, demangled};
pub use options::{Language, Options};
use plinth_llvm::{Module, isolated};

/// Translates a module, given as bitcode or as text.
pub fn translate(ir: &[u8], options: &Options) -> Result<Vec<u32>, Error> {
    isolated(|| translate_on_this_thread(ir, options))?
}

/// The attribute of a prepared kernel that has its group size, as in `16,16,1`.
pub const GROUP_SIZE: &str = "plinth.group_size";
/// The attribute that has the size of its sub-groups.
pub const SUB_GROUP_SIZE: &str = "plinth.sub_group_size";
/// The attribute that hints that its work-items should not be made the lanes of vectors.
pub const NOT_VECTORISED: &str = "plinth.not_vectorised";

/// Writes a [prepared](Language::Prepared) kernel.
pub fn write_prepared(module: &Module, minor_version: u32) -> Result<Vec<u32>, Error> {
    let language = Language::Prepared { minor_version };
    writer::write(module, &Options { language, ..Options::default() })
}

/// Translates a module of PTX. An error names `file`.
pub fn translate_ptx(text: &str, file: &str, options: &Options) -> Result<Vec<u32>, Error> {
    isolated(|| ptx::translate(text, file, options))?
}

fn translate_on_this_thread(ir: &[u8], options: &Options) -> Result<Vec<u32>, Error> {
    let module = Module::read(ir)?;
    match options.language {
        Language::Hip => prepare::run(&module, options)?,
        Language::OpenCl { .. } | Language::Prepared { .. } => module.verify()?,
    }
    writer::write(&module, options)
}
