//! Describes the source's variables to a debugger.
//!
//! Each name of a function has a slot, which is given the variable's address where it is declared. So a name
//! means the variable that was last declared with it, and no scopes are needed.

use std::cell::RefCell;

use plinth_llvm::{
    Builder, Encoding, LineTables, Opcode, Outline, SourceType, SourceVariable, Subprogram, Value,
};
use plinth_spirv::limits;
use plinth_spirv::module::{self, Declaration, Id};
use rustc_hash::FxHashMap;

use super::body::Body;
use crate::intrinsic::{Index, Intrinsic, SHOWN, space};

const IDS: [(&str, Index); 3] =
    [("threadIdx", Index::LocalId), ("blockIdx", Index::GroupId), ("globalIdx", Index::GlobalId)];

pub(super) struct Variables<'m> {
    tables: &'m LineTables<'m>,
    /// By their module and id.
    types: RefCell<FxHashMap<(*const module::Module, Id), SourceType<'m>>>,
    /// Those of the function that is being translated.
    slots: RefCell<Vec<Slot<'m>>>,
}

struct Slot<'m> {
    function: Value<'m>,
    name: &'m str,
    ty: SourceType<'m>,
    is_indirect: bool,
    parameter: u32,
    memory: Value<'m>,
}

/// New memory that no pass will promote.
fn shown<'m>(b: &Builder<'m>, ty: plinth_llvm::Type<'m>) -> Value<'m> {
    let memory = b.variable(ty);
    let marker = b.module.declare(SHOWN, b.module.void().function(&[memory.ty()]));
    b.call(marker, &[memory]);
    memory
}

impl<'m> Variables<'m> {
    pub fn new(tables: &'m LineTables<'m>) -> Self {
        Self { tables, types: RefCell::default(), slots: RefCell::default() }
    }

    pub fn declare(
        &self,
        body: &Body<'m>,
        function: Subprogram<'m>,
        declaration: &Declaration<'m>,
    ) {
        let &Declaration { name, is_indirect, .. } = declaration;
        // Optimised code may name a value that is not computed on this path.
        let is_here = |it: &Value<'m>| {
            it.is(Opcode::Alloca)
                || !it.is_instruction()
                || it.parent() == Some(body.builder.block())
        };
        let Some(address) =
            body.value(declaration.memory).ok().filter(|it| it.ty().is_pointer()).filter(is_here)
        else {
            return;
        };
        let (ty, mut slots) =
            (self.source_type(body.spirv, declaration.ty, 0), self.slots.borrow_mut());
        let start = body.module.builder();
        start.at_end(body.prologue);
        slots.retain(|it| it.function == body.function);
        if slots.is_empty() {
            self.declare_ids(&start, function);
        }
        let known =
            slots.iter().find(|it| (it.name, it.ty, it.is_indirect) == (name, ty, is_indirect));
        let memory = known.map(|it| it.memory).unwrap_or_else(|| {
            let memory = shown(&start, body.module.pointer(space::GENERIC));
            start.store(body.module.pointer(space::GENERIC).zero(), memory);
            let is_new =
                |&at: &u32| at <= u16::MAX.into() && slots.iter().all(|it| it.parameter != at);
            let parameter = Some(declaration.parameter).filter(is_new).unwrap_or(0);
            let shown_name = match slots.iter().filter(|it| it.name == name).count() {
                0 => name.into(),
                others => format!("{name}_{}", others + 1),
            };
            let variable = SourceVariable { name: shown_name, ty, parameter };
            self.tables.declare(function, &variable, memory, 1 + usize::from(is_indirect));
            slots.push(Slot { function: body.function, name, ty, is_indirect, parameter, memory });
            memory
        });
        body.builder.store(address, memory);
    }

    fn declare_ids(&self, b: &Builder<'m>, function: Subprogram<'m>) {
        let long = self.tables.source_type(Outline::Basic {
            name: "size_t".into(),
            bits: 64,
            encoding: Encoding::Unsigned,
        });
        let members = ["x", "y", "z"]
            .into_iter()
            .zip(0..)
            .map(|(name, at)| (name.into(), at * 64, long))
            .collect();
        let ty =
            self.tables.source_type(Outline::Record { name: String::new(), bits: 3 * 64, members });
        for (name, index) in IDS {
            let memory = shown(b, b.module.int(64).array(3));
            for axis in 0..3 {
                b.store(
                    Intrinsic::Index(index, axis).call(b, &[]),
                    b.offset(memory, b.module.i64(axis as i64 * 8)),
                );
            }
            self.tables.declare(
                function,
                &SourceVariable { name: name.into(), ty, parameter: 0 },
                memory,
                0,
            );
        }
    }

    /// Within itself, a type is `void`.
    fn source_type(&self, spirv: &'m module::Module, id: Id, depth: u64) -> SourceType<'m> {
        use module::SourceType::*;
        let key = (std::ptr::from_ref(spirv), id);
        let known = self.types.borrow().get(&key).copied();
        if known.is_some() || limits::NESTING.check(depth).is_err() {
            return known.unwrap_or_default();
        }
        self.types.borrow_mut().insert(key, SourceType::default());
        let inner = |id| self.source_type(spirv, id, depth + 1);
        let ty = match spirv.source_type(id) {
            None => SourceType::default(),
            Some(Alias(base)) => inner(base),
            Some(Pointer(base)) => self.tables.source_type(Outline::Pointer(inner(base))),
            Some(Array(base, lengths)) => self.tables.source_type(Outline::Array(
                inner(base),
                lengths.into_iter().map(u64::from).collect(),
            )),
            Some(Basic { name, bits, encoding }) => {
                let encoding = match encoding {
                    2 => Encoding::Boolean,
                    3 => Encoding::Float,
                    4 | 5 => Encoding::Signed,
                    _ => Encoding::Unsigned,
                };
                self.tables.source_type(Outline::Basic {
                    name: name.into(),
                    bits: bits.into(),
                    encoding,
                })
            }
            Some(Record { name, bits, members }) => {
                let members = members
                    .into_iter()
                    .map(|(name, offset, ty)| (name.into(), offset.into(), inner(ty)))
                    .collect();
                self.tables.source_type(Outline::Record {
                    name: name.into(),
                    bits: bits.into(),
                    members,
                })
            }
        };
        self.types.borrow_mut().insert(key, ty);
        ty
    }
}
