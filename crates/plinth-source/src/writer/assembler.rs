//! A SPIR-V module as words: its sections, and its types and constants, each declared once.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

use rspirv::dr::Operand;
use rspirv::spirv::{
    AddressingModel, Capability, Decoration, ExecutionMode, MAGIC_NUMBER, MemoryModel, Op,
    StorageClass,
};
use rustc_hash::FxHashMap;

use crate::error::{Result, unsupported};

pub type Id = u32;

/// The most words in an instruction.
const LONGEST: usize = 0xffff;

/// A debug name is truncated to this many bytes.
const LONGEST_NAME: usize = 4096;

/// A SPIR-V value and its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typed {
    pub id: Id,
    pub ty: Id,
}

/// A run of instructions.
#[derive(Default)]
pub struct Section {
    words: RefCell<Vec<u32>>,
    overflowed: Cell<bool>,
}

impl Section {
    pub fn emit(&self, op: Op, operands: &[u32]) {
        self.overflowed.set(self.overflowed.get() || operands.len() >= LONGEST);
        let mut words = self.words.borrow_mut();
        words.push((operands.len() as u32 + 1) << 16 | op as u32);
        words.extend(operands);
    }

    pub fn append(&self, other: &Self) {
        self.overflowed.set(self.overflowed.get() || other.overflowed.get());
        self.words.borrow_mut().append(&mut other.words.borrow_mut());
    }
}

#[derive(Default)]
pub struct Assembler {
    last_id: Cell<Id>,
    capabilities: RefCell<BTreeSet<Capability>>,
    extensions: RefCell<BTreeSet<&'static str>>,
    opencl: Cell<Option<Id>>,
    debug: OnceCell<Id>,
    pub entry_points: Section,
    execution_modes: Section,
    pub strings: Section,
    names: Section,
    decorations: Section,
    /// Types, constants and variables.
    pub globals: Section,
    /// Functions that have no body.
    pub imports: Section,
    pub functions: Section,
    /// The ids of the declared types and constants, by opcode and operands.
    declared: RefCell<FxHashMap<Vec<u32>, Id>>,
    texts: RefCell<FxHashMap<String, Id>>,
}

/// A literal string as operands.
pub fn string(text: &str) -> Vec<u32> {
    let mut bytes: Vec<u8> = text.bytes().filter(|&byte| byte != 0).collect();
    bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

impl Assembler {
    pub fn fresh(&self) -> Id {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }

    pub fn require(&self, capability: Capability) {
        self.capabilities.borrow_mut().insert(capability);
    }

    /// Requires one of `capabilities`, if there are any.
    pub fn require_any(&self, capabilities: &[Capability]) {
        let is_met = capabilities.iter().any(|it| self.capabilities.borrow().contains(it));
        if let (false, Some(&first)) = (is_met, capabilities.first()) {
            self.require(first);
        }
    }

    pub fn extend(&self, extension: &'static str) {
        self.extensions.borrow_mut().insert(extension);
    }

    /// The instruction set `OpenCL.std`.
    pub fn opencl_set(&self) -> Id {
        let id = self.opencl.get().unwrap_or_else(|| self.fresh());
        self.opencl.set(Some(id));
        id
    }

    /// The instruction set `OpenCL.DebugInfo.100`.
    pub fn debug_set(&self) -> Id {
        *self.debug.get_or_init(|| self.fresh())
    }

    /// An `OpString`, such as a file's name.
    pub fn text(&self, text: &str) -> Id {
        if let Some(&id) = self.texts.borrow().get(text) {
            return id;
        }
        let id = self.fresh();
        self.strings.emit(Op::String, &[&[id], &string(text)[..]].concat());
        self.texts.borrow_mut().insert(text.into(), id);
        id
    }

    pub fn execution_mode(&self, kernel: Id, mode: ExecutionMode, operands: &[u32]) {
        self.execution_modes.emit(Op::ExecutionMode, &[&[kernel, mode as u32], operands].concat());
    }

    pub fn name(&self, id: Id, name: &str) {
        let end = (0..=name.len().min(LONGEST_NAME)).rfind(|&end| name.is_char_boundary(end));
        if let Some(end @ 1..) = end {
            self.names.emit(Op::Name, &[&[id], &string(&name[..end])[..]].concat());
        }
    }

    pub fn decorate_string(&self, id: Id, decoration: Decoration, text: &str) {
        let operands = [&[id, decoration as u32], &string(text)[..]].concat();
        self.decorations.emit(Op::DecorateString, &operands);
    }

    pub fn decorate(&self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.decorations.emit(Op::Decorate, &[&[id, decoration as u32], operands].concat());
    }

    fn once(&self, key: Vec<u32>, declare: impl FnOnce(Id)) -> Id {
        let known = self.declared.borrow().get(&key).copied();
        known.unwrap_or_else(|| {
            let id = self.fresh();
            declare(id);
            self.declared.borrow_mut().insert(key, id);
            id
        })
    }

    pub fn ty(&self, op: Op, operands: &[u32]) -> Id {
        self.once([&[op as u32], operands].concat(), |id| {
            self.globals.emit(op, &[&[id], operands].concat());
        })
    }

    pub fn constant(&self, op: Op, ty: Id, operands: &[u32]) -> Typed {
        let id = self.once([&[op as u32, ty], operands].concat(), |id| {
            self.globals.emit(op, &[&[ty, id], operands].concat());
        });
        Typed { id, ty }
    }

    pub fn void(&self) -> Id {
        self.ty(Op::TypeVoid, &[])
    }

    pub fn bool(&self) -> Id {
        self.ty(Op::TypeBool, &[])
    }

    /// For 8, 16, 32 or 64 bits.
    pub fn int(&self, bits: u32) -> Id {
        if bits == 16 {
            self.require(Capability::Int16);
        }
        self.ty(Op::TypeInt, &[bits, 0])
    }

    pub fn float(&self, bits: u32) -> Id {
        match bits {
            16 => self.require(Capability::Float16),
            64 => self.require(Capability::Float64),
            _ => {}
        }
        self.ty(Op::TypeFloat, &[bits])
    }

    pub fn vector(&self, element: Id, count: usize) -> Id {
        if count > 4 {
            self.require(Capability::Vector16);
        }
        self.ty(Op::TypeVector, &[element, count as u32])
    }

    pub fn array(&self, element: Id, count: u64) -> Id {
        self.ty(Op::TypeArray, &[element, self.number(64, count).id])
    }

    pub fn structure(&self, members: &[Id], packed: bool) -> Id {
        self.once([&[Op::TypeStruct as u32, packed.into()], members].concat(), |id| {
            self.globals.emit(Op::TypeStruct, &[&[id], members].concat());
            if packed {
                self.decorate(id, Decoration::CPacked, &[]);
            }
        })
    }

    pub fn pointer(&self, storage: StorageClass, pointee: Id) -> Id {
        if storage == StorageClass::Generic {
            self.require(Capability::GenericPointer);
        }
        self.ty(Op::TypePointer, &[storage as u32, pointee])
    }

    /// The low `bits` of `value`, as an integer of that width.
    pub fn number(&self, bits: u32, value: u64) -> Typed {
        self.with_bits(self.int(bits), bits, value)
    }

    /// The integer or the float of this type and width that has these bits.
    pub fn with_bits(&self, ty: Id, bits: u32, value: u64) -> Typed {
        let value = value & u64::MAX >> (64 - bits);
        let words = [value as u32, (value >> 32) as u32];
        self.constant(Op::Constant, ty, &words[..bits.div_ceil(32) as usize])
    }

    pub fn truth(&self, value: bool) -> Typed {
        self.constant(if value { Op::ConstantTrue } else { Op::ConstantFalse }, self.bool(), &[])
    }

    pub fn null(&self, ty: Id) -> Typed {
        self.constant(Op::ConstantNull, ty, &[])
    }

    pub fn finish(self, minor_version: u32) -> Result<Vec<u32>> {
        use Capability::*;
        let module = Section::default();
        let mut capabilities = self.capabilities.take();
        capabilities.extend([Addresses, Linkage, Kernel, Int8, Int64]);
        for capability in capabilities {
            module.emit(Op::Capability, &[capability as u32]);
            let extensions = Operand::Capability(capability).required_extensions();
            self.extensions.borrow_mut().extend(extensions.first());
        }
        for extension in self.extensions.take() {
            module.emit(Op::Extension, &string(extension));
        }
        for (id, name) in
            [(self.opencl.get(), "OpenCL.std"), (self.debug.get().copied(), "OpenCL.DebugInfo.100")]
        {
            if let Some(id) = id {
                module.emit(Op::ExtInstImport, &[&[id], &string(name)[..]].concat());
            }
        }
        let model = [AddressingModel::Physical64 as u32, MemoryModel::OpenCL as u32];
        module.emit(Op::MemoryModel, &model);
        let Self { entry_points, execution_modes, strings, names, decorations, .. } = &self;
        let Self { globals, imports, functions, .. } = &self;
        for section in [
            entry_points,
            execution_modes,
            strings,
            names,
            decorations,
            globals,
            imports,
            functions,
        ] {
            module.append(section);
        }
        if module.overflowed.get() {
            return Err(unsupported!("a name or a list that takes more than {LONGEST} words"));
        }
        let header = [MAGIC_NUMBER, 1 << 16 | minor_version << 8, 0, self.last_id.get() + 1, 0];
        Ok([&header[..], &module.words.take()].concat())
    }
}
