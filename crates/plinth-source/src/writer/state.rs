//! The writer's state: what it has declared so far, and what it has yet to write.

use std::cell::RefCell;

use plinth_llvm::{Module, Type, Value};
use rspirv::spirv::{BuiltIn, StorageClass};
use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Id};
use super::symbols::Symbols;
use crate::Options;

/// An address, with its storage class and pointee type.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: Id,
    pub storage: StorageClass,
    pub pointee: Id,
}

pub struct Writer<'m> {
    pub module: &'m Module,
    pub options: &'m Options,
    pub out: Assembler,
    pub symbols: Symbols<'m>,
    pub stored_types: RefCell<FxHashMap<Type<'m>, Stored>>,
    pub variables: RefCell<FxHashMap<Value<'m>, VariableState>>,
    pub built_ins: RefCell<FxHashMap<BuiltIn, Pointer>>,
    pub functions: RefCell<FxHashMap<Value<'m>, Id>>,
    /// Functions that have an id and wait for their bodies.
    pub pending: RefCell<Vec<Value<'m>>>,
    /// The functions and the module's variables that each body and each initialiser names.
    pub references: RefCell<FxHashMap<Id, Vec<Id>>>,
    pub source_types: std::cell::OnceCell<super::source_types::SourceTypes<'m>>,
}

/// The type of a variable.
#[derive(Clone, Copy)]
pub struct Stored {
    pub id: Id,
    /// The alignment that SPIR-V gives it, which may be less than LLVM's.
    pub alignment: u64,
}

#[derive(Clone, Copy)]
pub enum VariableState {
    /// Its initialiser is being written. If that refers back to the variable, this holds an import
    /// of it.
    Started(Option<Pointer>),
    Written(Pointer),
}
