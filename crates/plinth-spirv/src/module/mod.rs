//! One parsed and specialised module, as the compiler's front end reads it.
//!
//! Types, constants, variables and decorations are decoded once. Function bodies stay words, and
//! are decoded only for the kernels that are compiled.

mod binary;
mod calls;
mod constants;
mod decorations;
mod execution_modes;
mod folding;
mod lines;
mod pointer_width;
mod reader;
mod references;
mod types;
mod variables;

use std::collections::HashMap;
use std::ops::Range;

pub use binary::{Instruction, Instructions, words};
pub(crate) use calls::CallType;
pub use constants::{Bytes, Constant, ConstantValue};
pub use decorations::{Decorations, Linkage, Member};
pub use lines::{Frame, Position};
pub use reader::specialisation_sizes;
pub use types::{ImageType, Layout, Type};
pub use variables::{Declaration, SourceType};

use crate::spirv::StorageClass;
use crate::{BuildFlags, Error, Source, Uses, invalid};

pub type Id = u32;

/// What a module-scope id stands for.
#[derive(Debug)]
pub enum Definition {
    Type(Type, Option<Layout>),
    Constant(Constant),
    Global(Global),
    Function(Function),
    String(String),
    InstructionSet(InstructionSet),
    /// The position of an `OpExtInst`, which at module scope is debug information.
    Extended(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    OpenCl,
    /// Debug information; `literals` says that its numbers are not ids of constants.
    Debug {
        literals: bool,
    },
    /// Whatever else can be dropped.
    NonSemantic,
    Unknown(String),
}

/// A variable outside any function.
#[derive(Clone, Copy, Debug)]
pub struct Global {
    pub pointer_type: Id,
    pub pointee: Id,
    pub storage: StorageClass,
    pub initialiser: Option<Id>,
}

#[derive(Debug)]
pub struct Function {
    pub result_type: Id,
    /// Each parameter's id and type.
    pub parameters: Vec<(Id, Id)>,
    body: Range<usize>,
    /// The callee of each call, and the variables that it names.
    pub(crate) references: Vec<Id>,
    pub(crate) ty: CallType,
    /// The types of its indirect calls.
    pub(crate) indirect_calls: Vec<CallType>,
    /// What its own instructions use.
    pub(crate) uses: Uses,
    pub(crate) private_bytes: u64,
}

impl Function {
    pub fn has_body(&self) -> bool {
        !self.body.is_empty()
    }

    pub(crate) fn body_bytes(&self) -> u64 {
        4 * self.body.len() as u64
    }
}

#[derive(Debug)]
pub(crate) struct EntryPoint {
    pub name: String,
    pub function: Id,
}

#[derive(Debug, Default)]
pub struct Module {
    words: Vec<u32>,
    flag_text: String,
    specialisations: Vec<(u32, u64)>,
    pub flags: BuildFlags,
    pub(crate) digest: [u8; 32],
    pub(crate) warnings: Vec<String>,
    /// Whether its addressing model is `Physical32`.
    is_32_bit: bool,
    /// Whether it marks each function that the host may take the address of.
    pub(crate) marks_indirect_references: bool,
    /// Whether its `OpSource` names a version 1.x of OpenCL C.
    pub(crate) is_opencl_c_1: bool,
    /// Whether it has the string `plinth.atomic_sums_may_flush`.
    pub(crate) atomic_sums_may_flush: bool,
    /// The strings of the form `TOPIC.KERNEL.TEXT`, by topic and kernel.
    kernel_notes: HashMap<(String, String), String>,
    pub(crate) entry_points: Vec<EntryPoint>,
    execution_modes: HashMap<Id, Vec<(u32, Vec<u32>)>>,
    /// For each id, one more than its index in `definitions`, or 0.
    slots: Vec<u32>,
    definitions: Vec<(Id, Definition)>,
    decorations: HashMap<Id, Decorations>,
    names: HashMap<Id, String>,
}

impl Module {
    pub fn definition(&self, id: Id) -> Option<&Definition> {
        let slot = self.slots.get(id as usize)?.checked_sub(1)?;
        Some(&self.definitions[slot as usize].1)
    }

    /// Everything at module scope, in the module's order.
    pub fn definitions(&self) -> impl Iterator<Item = (Id, &Definition)> {
        self.definitions.iter().map(|(id, definition)| (*id, definition))
    }

    pub fn function(&self, id: Id) -> Result<&Function, Error> {
        match self.definition(id) {
            Some(Definition::Function(function)) => Ok(function),
            _ => Err(invalid!("%{id} is not a function")),
        }
    }

    pub fn global(&self, id: Id) -> Result<&Global, Error> {
        match self.definition(id) {
            Some(Definition::Global(global)) => Ok(global),
            _ => Err(invalid!("%{id} is not a variable")),
        }
    }

    /// The number and the operands of each of an entry point's modes.
    pub(crate) fn execution_modes(&self, function: Id) -> &[(u32, Vec<u32>)] {
        self.execution_modes.get(&function).map_or(&[], Vec::as_slice)
    }

    /// What follows `TOPIC.KERNEL.` in one of the module's strings.
    pub(crate) fn kernel_note(&self, topic: &str, kernel: &str) -> Option<&str> {
        self.kernel_notes.get(&(topic.into(), kernel.into())).map(String::as_str)
    }

    /// A function's instructions, from its first label to its last terminator.
    pub fn body(&self, function: &Function) -> Instructions<'_> {
        Instructions::new(&self.words, function.body.clone())
    }

    fn instruction_at(&self, position: usize) -> Result<Instruction<'_>, Error> {
        let instruction = Instructions::new(&self.words, position..self.words.len()).next();
        instruction.ok_or_else(|| invalid!("there is no instruction at word {position}"))
    }

    /// The linkage name, else the debug name, else nothing.
    pub fn name(&self, id: Id) -> &str {
        let linkage = self.decorations(id).linkage.as_ref().map(|linkage| &linkage.name);
        linkage.or_else(|| self.names.get(&id)).map_or("", String::as_str)
    }

    pub(crate) fn source(&self) -> Source {
        Source {
            spirv: self.words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            flags: self.flag_text.clone(),
            constants: self.specialisations.clone(),
        }
    }
}
