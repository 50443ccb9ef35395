//! Writes one module: its kernels, what it exports, and all that those reach.
//!
//! SPIR-V has fewer kinds of value than LLVM, so:
//!
//! - a scalar or a vector is a list of *words*, which are scalars of the standard widths. An
//!   integer of another width lies in the low bits of one word, or of several 64-bit limbs;
//! - a structure or an array lies in a private variable, and is copied with its padding;
//! - a pointer points to bytes wherever two must agree, and is cast where it is used.

mod assembler;
mod body;
mod functions;
mod initialisers;
mod opaque;
mod opencl_kernels;
mod source_types;
mod state;
pub mod symbols;
mod types;
mod variables;

use std::cell::RefCell;

use plinth_llvm::Module;
use rspirv::spirv::{Capability, Op, SourceLanguage};

use crate::error::Result;
use crate::{Language, Options};
use assembler::Assembler;
use state::{Pointer, Writer};
use symbols::Symbols;

pub fn write(module: &Module, options: &Options) -> Result<Vec<u32>> {
    let writer = Writer {
        module,
        options,
        out: Assembler::default(),
        symbols: Symbols::of(module, options),
        stored_types: RefCell::default(),
        variables: RefCell::default(),
        built_ins: RefCell::default(),
        functions: RefCell::default(),
        pending: RefCell::default(),
        references: RefCell::default(),
        source_types: Default::default(),
    };
    if let Language::OpenCl { version: (major, minor) } = options.language {
        let version = 100_000 * u32::from(major) + 1000 * u32::from(minor);
        writer.out.strings.emit(Op::Source, &[SourceLanguage::OpenCL_C as u32, version]);
    }
    for &root in &writer.symbols.roots {
        match root.is_function() {
            true => drop(writer.function(root)?),
            false => drop(writer.variable(root)?),
        }
    }
    while let Some(function) = { writer.pending.borrow_mut().pop() } {
        body::write(&writer, function).map_err(|error| error.at(function))?;
    }
    writer.entry_points()?;
    if !options.is_prepared() {
        writer.out.require(Capability::GenericPointer);
    }
    writer.out.finish(options.minor_version())
}
