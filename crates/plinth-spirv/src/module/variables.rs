//! The source's variables and types in the debug instruction sets. Whatever is malformed is left out.

use super::{Id, Instruction, Module};
use crate::spirv::NonsemanticShaderDebuginfo100Op as Debug;

const STATIC_MEMBER: u32 = 1 << 9;

/// What a `DebugDeclare` says.
pub struct Declaration<'a> {
    pub memory: Id,
    pub name: &'a str,
    pub ty: Id,
    /// Its place among the parameters, from 1, or else 0.
    pub parameter: u32,
    /// The memory holds the variable's address.
    pub is_indirect: bool,
}

/// One level of a type. Sizes and offsets are in bits.
pub enum SourceType<'a> {
    Alias(Id),
    /// `encoding` is a `DebugBaseTypeAttributeEncoding`.
    Basic {
        name: &'a str,
        bits: u32,
        encoding: u32,
    },
    Pointer(Id),
    Array(Id, Vec<u32>),
    /// A base class is a member with no name.
    Record {
        name: &'a str,
        bits: u32,
        members: Vec<(&'a str, u32, Id)>,
    },
}

impl Module {
    pub fn declaration<'a>(&'a self, instruction: &Instruction<'a>) -> Option<Declaration<'a>> {
        let (Debug::DebugDeclare, &[described, memory, expression, ..], _) =
            self.debug_operation(instruction)?
        else {
            return None;
        };
        let (_, &[name, ty, ref rest @ ..], is_literal) = self.debug(described)? else {
            return None;
        };
        let last_step = self.debug(expression).and_then(|it| self.debug(*it.1.last()?)?.1.first());
        Some(Declaration {
            memory,
            name: self.text(name),
            ty,
            // DPC++ writes a literal here, whatever the set.
            parameter: rest.get(5).map_or(0, |&it| {
                self.integer(it).ok().filter(|_| !is_literal).map_or(it, |at| at as u32)
            }),
            is_indirect: last_step.is_some_and(|&it| self.operand(it, is_literal) == 0),
        })
    }

    fn operand(&self, word: u32, is_literal: bool) -> u32 {
        if is_literal { word } else { self.number(word) }
    }

    pub fn source_type(&self, id: Id) -> Option<SourceType<'_>> {
        use Debug::*;
        let (operation, operands, is_literal) = self.debug(id)?;
        let basic = |name, bits, encoding| SourceType::Basic {
            name: self.text(name),
            bits: self.number(bits),
            encoding,
        };
        Some(match (operation, operands) {
            (DebugTypeQualifier | DebugTypeTemplate, &[base, ..])
            | (DebugTypedef, &[_, base, ..]) => SourceType::Alias(base),
            (DebugTypeBasic, &[name, bits, encoding, ..]) => {
                basic(name, bits, self.operand(encoding, is_literal))
            }
            (DebugTypeEnum, &[name, _, _, _, _, _, bits, ..]) => basic(name, bits, 4),
            (DebugTypePointer, &[base, ..]) => SourceType::Pointer(base),
            (DebugTypeVector, &[base, count]) => {
                SourceType::Array(base, vec![self.operand(count, is_literal)])
            }
            (DebugTypeArray, &[base, ref lengths @ ..]) => {
                SourceType::Array(base, lengths.iter().filter_map(|&it| self.length(it)).collect())
            }
            (DebugTypeComposite, &[name, _, _, _, _, _, _, bits, _, ref members @ ..]) => {
                SourceType::Record {
                    name: self.text(name),
                    bits: self.number(bits),
                    members: members.iter().filter_map(|&it| self.member(it)).collect(),
                }
            }
            _ => return None,
        })
    }

    /// A constant, or version 200's `DebugTypeSubrange`, which ends with one.
    fn length(&self, id: Id) -> Option<u32> {
        let count = match self.definition(id)? {
            &super::Definition::Extended(at) => *self.instruction_at(at).ok()?.from(2).get(2)?,
            _ => id,
        };
        // Khronos's translator follows the lengths with lower bounds of 0.
        Some(self.number(count)).filter(|&it| it > 0)
    }

    fn member(&self, id: Id) -> Option<(&str, u32, Id)> {
        let (operation, operands, is_literal) = self.debug(id)?;
        // OpenCL's set has one more operand, for the record itself.
        let (name, ty, place) = match operation {
            Debug::DebugTypeMember => (self.text(*operands.first()?), *operands.get(1)?, 5),
            Debug::DebugTypeInheritance => ("", *operands.get(usize::from(is_literal))?, 1),
            _ => return None,
        };
        let &[offset, _, flags, ..] = operands.get(place + usize::from(is_literal)..)? else {
            return None;
        };
        (self.operand(flags, is_literal) & STATIC_MEMBER == 0)
            .then(|| (name, self.number(offset), ty))
    }
}
