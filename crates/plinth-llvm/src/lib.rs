//! Untyped, borrow-checked handles over LLVM's C interface. Internal to Plinth.
//!
//! A [`Module`] owns its context and everything in it. [`Value`], [`Block`] and [`Type`] are `Copy`
//! handles that borrow the module. Every call that lets LLVM delete things takes `&mut Module`, so
//! no handle can dangle. [`Module::erase`] only unlinks an instruction, and its memory is freed at
//! the next such call.
//!
//! A method that needs one kind of value panics on another. The builder checks the operand types
//! that LLVM's constant folder relies on, and [`Module::verify`] checks the rest.

mod builder;
mod constant;
mod debug;
pub mod expression;
mod function;
mod instruction;
mod isolation;
mod jit;
mod kinds;
mod machine;
mod module;
mod symbol;
mod types;
mod value;
mod variables;

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};

pub use builder::Builder;
pub use debug::{LineTables, Location, Place, Subprogram};
pub use function::{Block, Site};
pub use isolation::{isolated, version};
pub use jit::Loaded;
pub use kinds::{AtomicOp, FastMath, FloatPredicate, IntPredicate, Opcode, Ordering};
pub use machine::{Machine, Output};
pub use module::Module;
pub use symbol::Linkage;
pub use types::{Type, TypeKind};
pub use value::Value;
pub use variables::{Encoding, Outline, SourceType, SourceVariable};

/// An error from LLVM, with LLVM's own message.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("LLVM could not parse the IR: {0}")]
    Parse(String),
    #[error("the IR is malformed: {0}")]
    Malformed(String),
    #[error("LLVM could not link the IR: {0}")]
    Link(String),
    #[error("LLVM could not run its passes: {0}")]
    Passes(String),
    #[error("LLVM could not generate code: {0}")]
    CodeGeneration(String),
    #[error("the code could not be loaded: {0}")]
    Load(String),
    #[error("the compiler failed: {0}")]
    Fatal(String),
    #[error("the compiler's thread could not be started: {0}")]
    Exhausted(String),
}

/// The name of a value that has none.
const UNNAMED: *const c_char = c"".as_ptr();

/// `text` up to its first NUL.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// # Safety
/// There are `length` bytes at `start`, which last for `'a`.
unsafe fn text<'a>(start: *const c_char, length: u32) -> Cow<'a, str> {
    if length == 0 {
        return Cow::default();
    }
    // SAFETY: the caller's promise.
    String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(start.cast(), length as usize) })
}

/// Copies and frees a message.
///
/// # Safety
/// `message` is null, or came from LLVM and is owed to `LLVMDisposeMessage`.
unsafe fn take_message(message: *mut c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    // SAFETY: the caller hands over a NUL-terminated message.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        llvm_sys::core::LLVMDisposeMessage(message);
        text
    }
}

/// Turns an error into its message.
///
/// # Safety
/// `error` is null, or the caller's to consume.
unsafe fn take_error(error: llvm_sys::error::LLVMErrorRef) -> Result<(), String> {
    if error.is_null() {
        return Ok(());
    }
    // SAFETY: getting the message consumes the error, and the message is ours.
    unsafe {
        let message = llvm_sys::error::LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        llvm_sys::error::LLVMDisposeErrorMessage(message);
        Err(text)
    }
}

/// Calls LLVM with handles that are alive, since they borrow their module, and whose kinds the
/// calling method has checked. Nearly every call in this crate has this one reason to be sound.
macro_rules! llvm {
    ($function:ident($($argument:expr),* $(,)?)) => {
        // SAFETY: see the macro's description.
        unsafe { llvm_sys::core::$function($($argument),*) }
    };
}
use llvm;
