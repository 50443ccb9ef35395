//! The source's variables and types, as a debugger needs them.

use std::marker::PhantomData;
use std::{iter, ptr};

use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDbgRecordRef, LLVMMetadataRef};

use crate::{LineTables, Module, Subprogram, Value, llvm};

/// DWARF's numbers.
mod dwarf {
    pub const ARRAY: u16 = 0x01;
    pub const RECORDS: [u16; 3] = [0x02, 0x13, 0x17];
    pub const ENUMERATION: u16 = 0x04;
    pub const MEMBER: u16 = 0x0d;
    pub const INHERITANCE: u16 = 0x1c;
    pub const POINTERS: [u16; 3] = [0x0f, 0x10, 0x42];
    /// `typedef`, `const`, `volatile`, `restrict` and `_Atomic`.
    pub const ALIASES: [u16; 5] = [0x16, 0x26, 0x35, 0x37, 0x47];
    pub const BASE: u16 = 0x24;
    pub const DEREF: u64 = 0x06;
}

/// How a basic type's bits are read, with DWARF's numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Boolean = 2,
    Float = 4,
    Signed = 5,
    Unsigned = 7,
}

/// One level of a type, without aliases and qualifiers. Sizes and offsets are in bits.
pub enum Outline<'m> {
    Void,
    Basic {
        name: String,
        bits: u64,
        encoding: Encoding,
    },
    Pointer(SourceType<'m>),
    /// The element, and the length in each dimension.
    Array(SourceType<'m>, Vec<u64>),
    /// A base class is a member with no name.
    Record {
        name: String,
        bits: u64,
        members: Vec<(String, u64, SourceType<'m>)>,
    },
}

/// The default is `void`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SourceType<'m>(LLVMMetadataRef, PhantomData<&'m Module>);

pub struct SourceVariable<'m> {
    pub name: String,
    pub ty: SourceType<'m>,
    /// Its place among the parameters, from 1, or else 0.
    pub parameter: u32,
}

/// The number after `key` in a node's text. LLVM's C interface has no other way to it.
fn field(node: Option<Value>, key: &str) -> Option<u32> {
    let text = node?.to_string();
    text.split_once(key)?.1.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

impl<'m> Value<'m> {
    /// Each variable that the source declares just before this instruction, with its memory.
    pub fn declared_variables(self) -> Vec<(Self, SourceVariable<'m>)> {
        assert!(self.is_instruction());
        let present = |record: LLVMDbgRecordRef| (!record.is_null()).then_some(record);
        let first = present(llvm!(LLVMGetFirstDbgRecord(self.raw)));
        let records = iter::successors(first, |&it| present(llvm!(LLVMGetNextDbgRecord(it))));
        let declared = |record| {
            let kind = llvm!(LLVMDbgRecordGetKind(record));
            matches!(kind, llvm_sys::LLVMDbgRecordKind::LLVMDbgRecordDeclare).then_some(())?;
            let memory = Self::new(llvm!(LLVMDbgVariableRecordGetValue(record, 0)))?;
            Some((memory, self.variable(llvm!(LLVMDbgVariableRecordGetVariable(record)))))
        };
        records.filter_map(declared).collect()
    }

    /// What a global variable is in the source.
    pub fn source_variable(self) -> Option<SourceVariable<'m>> {
        Some(self.variable(self.variable_node()?))
    }

    fn variable(self, node: LLVMMetadataRef) -> SourceVariable<'m> {
        SourceVariable {
            name: self.text(self.node_operand(node, 1)),
            ty: SourceType(self.node_operand(node, 3), PhantomData),
            parameter: field(self.node(node), ", arg: ").unwrap_or(0),
        }
    }

    /// What a type of this value's module is made of.
    pub fn outline(self, SourceType(node, _): SourceType<'m>) -> Outline<'m> {
        if node.is_null() {
            return Outline::Void;
        }
        // SAFETY: these are used only on types and their members.
        let tag = |node| unsafe { LLVMGetDINodeTag(node) };
        // SAFETY: as above.
        let place =
            |node| unsafe { [LLVMDITypeGetOffsetInBits(node), LLVMDITypeGetSizeInBits(node)] };
        // A type's operands are its file, scope, name, size, offset, base and elements.
        let name_of = |node| self.text(self.node_operand(node, 2));
        let base_of = |node| SourceType(self.node_operand(node, 5), PhantomData);
        let elements = || {
            let list = self.node(self.node_operand(node, 6));
            list.into_iter().flat_map(Self::node_operands).flatten()
        };
        let (name, [_, bits]) = (name_of(node), place(node));
        match tag(node) {
            dwarf::BASE => {
                let text = self.node(node).map(|it| it.to_string()).unwrap_or_default();
                let words = [
                    ("ATE_bool", Encoding::Boolean),
                    ("ATE_float", Encoding::Float),
                    ("ATE_signed", Encoding::Signed),
                ];
                let encoding = words
                    .iter()
                    .find(|it| text.contains(it.0))
                    .map_or(Encoding::Unsigned, |it| it.1);
                Outline::Basic { name, bits, encoding }
            }
            dwarf::ENUMERATION => Outline::Basic { name, bits, encoding: Encoding::Signed },
            dwarf::ARRAY => {
                let length = |range| field(Some(range), "count: ").map_or(0, u64::from);
                Outline::Array(base_of(node), elements().map(length).collect())
            }
            it if dwarf::POINTERS.contains(&it) => Outline::Pointer(base_of(node)),
            it if dwarf::ALIASES.contains(&it) => self.outline(base_of(node)),
            it if dwarf::RECORDS.contains(&it) => {
                let is_data = |&it: &LLVMMetadataRef| {
                    let left_out = LLVMDIFlagStaticMember | LLVMDIFlagBitField | LLVMDIFlagVirtual;
                    // SAFETY: a member is a type.
                    [dwarf::MEMBER, dwarf::INHERITANCE].contains(&tag(it))
                        && unsafe { LLVMDITypeGetFlags(it) } & left_out == 0
                };
                let members =
                    elements().map(|it| llvm!(LLVMValueAsMetadata(it.raw))).filter(is_data);
                let members = members.map(|it| (name_of(it), place(it)[0], base_of(it))).collect();
                Outline::Record { name, bits, members }
            }
            _ => Outline::Void,
        }
    }
}

impl SourceType<'_> {
    fn bits(self) -> u64 {
        // SAFETY: it is a type.
        if self.0.is_null() { 0 } else { unsafe { LLVMDITypeGetSizeInBits(self.0) } }
    }
}

impl<'m> LineTables<'m> {
    pub fn source_type(&self, outline: Outline<'m>) -> SourceType<'m> {
        let (raw, file, null, empty) = (self.raw, self.unknown_file, ptr::null_mut(), c"".as_ptr());
        // SAFETY: all handles are of this module, and each string and list comes with its length.
        let node = unsafe {
            match outline {
                Outline::Basic { name, bits, encoding } if bits > 0 => {
                    let name = if name.is_empty() { "?" } else { &name };
                    LLVMDIBuilderCreateBasicType(
                        raw,
                        name.as_ptr().cast(),
                        name.len(),
                        bits,
                        encoding as u32,
                        0,
                    )
                }
                Outline::Pointer(to) => {
                    LLVMDIBuilderCreatePointerType(raw, to.0, 64, 0, 0, empty, 0)
                }
                Outline::Array(element, lengths) if !element.0.is_null() => {
                    let bits =
                        lengths.iter().fold(element.bits(), |bits, &it| bits.wrapping_mul(it));
                    let range = |&it: &u64| {
                        LLVMDIBuilderGetOrCreateSubrange(raw, 0, it.min(u32::MAX.into()) as i64)
                    };
                    let mut ranges: Vec<_> = lengths.iter().map(range).collect();
                    LLVMDIBuilderCreateArrayType(
                        raw,
                        bits,
                        0,
                        element.0,
                        ranges.as_mut_ptr(),
                        ranges.len() as u32,
                    )
                }
                Outline::Record { name, bits, members } => {
                    let member = |(name, offset, ty): (String, u64, SourceType)| {
                        let (start, length) = (name.as_ptr().cast(), name.len());
                        LLVMDIBuilderCreateMemberType(
                            raw,
                            file,
                            start,
                            length,
                            file,
                            0,
                            ty.bits(),
                            0,
                            offset,
                            0,
                            ty.0,
                        )
                    };
                    let mut members: Vec<_> =
                        members.into_iter().filter(|it| !it.2.0.is_null()).map(member).collect();
                    let (start, list, count) =
                        (name.as_ptr().cast(), members.as_mut_ptr(), members.len() as u32);
                    LLVMDIBuilderCreateStructType(
                        raw,
                        file,
                        start,
                        name.len(),
                        file,
                        0,
                        bits,
                        0,
                        0,
                        null,
                        list,
                        count,
                        0,
                        null,
                        empty,
                        0,
                    )
                }
                _ => null,
            }
        };
        SourceType(node, PhantomData)
    }

    /// Says that `variable` of `function` is reached from the `alloca` `slot` by following `pointers` pointers.
    pub fn declare(
        &self,
        function: Subprogram<'m>,
        variable: &SourceVariable<'m>,
        slot: Value<'m>,
        pointers: usize,
    ) {
        let SourceVariable { name, ty, parameter } = variable;
        let (raw, file, start) = (self.raw, self.unknown_file, name.as_ptr().cast());
        let (Some(next), false) = (slot.next(), ty.0.is_null()) else { return };
        let mut steps = vec![dwarf::DEREF; pointers];
        // SAFETY: all handles are of this module, and the name and the steps come with their lengths.
        unsafe {
            let node = match *parameter {
                0 => LLVMDIBuilderCreateAutoVariable(
                    raw,
                    function.0,
                    start,
                    name.len(),
                    file,
                    0,
                    ty.0,
                    0,
                    0,
                    0,
                ),
                at => LLVMDIBuilderCreateParameterVariable(
                    raw,
                    function.0,
                    start,
                    name.len(),
                    at,
                    file,
                    0,
                    ty.0,
                    0,
                    0,
                ),
            };
            let steps = LLVMDIBuilderCreateExpression(raw, steps.as_mut_ptr(), steps.len());
            let place = self.place(function, "", [0, 0], None);
            LLVMDIBuilderInsertDeclareRecordBefore(raw, slot.raw, node, steps, place.0, next.raw);
        }
    }
}
