//! Source lines: `OpLine`, and the scopes and names of the debug instruction sets.
//!
//! `OpenCL.DebugInfo.100` and `NonSemantic.Shader.DebugInfo.100` and `.200` number these
//! instructions alike. Debug information is only advice, so whatever is malformed is left out.

use super::{Definition, Id, Instruction, InstructionSet, Module};
use crate::limits;
use crate::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op};

/// A place in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame<'a> {
    /// Empty if unknown, as `file` may be.
    pub function: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

/// Follows the source position through the instructions of one block.
pub struct Position<'a> {
    module: &'a Module,
    here: Frame<'a>,
    inlined_at: Id,
}

impl<'a> Position<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, here: Frame::default(), inlined_at: 0 }
    }

    /// Takes note of `instruction`, and gives true if it moves the position.
    pub fn advance(&mut self, instruction: &Instruction<'a>) -> bool {
        let module = self.module;
        let (file, line, column) = match (instruction.op(), module.debug_operation(instruction)) {
            (Some(Op::Line), _) => match instruction.words() {
                Ok([file, line, column]) => (module.text(file), line, column),
                Err(_) => return false,
            },
            (_, Some((Debug::DebugLine, &[source, line, _, column, ..], _))) => {
                (module.source_file(source), module.number(line), module.number(column))
            }
            (Some(Op::NoLine), _) | (_, Some((Debug::DebugNoLine, ..))) => ("", 0, 0),
            (_, Some((Debug::DebugScope | Debug::DebugNoScope, operands, _))) => {
                let [scope, inlined_at] =
                    [0, 1].map(|index| operands.get(index).copied().unwrap_or(0));
                (self.here.function, self.inlined_at) = (module.scope(scope).function, inlined_at);
                return true;
            }
            _ => return false,
        };
        self.here = Frame { file, line, column, ..self.here };
        true
    }

    /// The position, then each call that the producer inlined it at.
    pub fn frames(&self) -> Vec<Frame<'a>> {
        let module = self.module;
        let (mut frames, mut next) = (vec![self.here], self.inlined_at);
        while let Some((Debug::DebugInlinedAt, &[line, ref rest @ ..], literal)) =
            module.debug(next)
            && frames.len() < limits::NESTING.max as usize
        {
            // Only version 200 has a column.
            let has_column =
                rest.first().is_some_and(|&id| !literal && module.constant(id).is_ok());
            let column = if has_column { module.number(rest[0]) } else { 0 };
            let [scope, outer] =
                [0, 1].map(|index| rest.get(index + usize::from(has_column)).copied().unwrap_or(0));
            frames.push(Frame {
                line: if literal { line } else { module.number(line) },
                column,
                ..module.scope(scope)
            });
            next = outer;
        }
        frames
    }
}

/// A debug instruction, its operands, and whether its numbers are literals and not constants.
pub(super) type Decoded<'a> = (Debug, &'a [u32], bool);

impl Module {
    /// The first place in a function that has a line.
    pub fn first_line(&self, function: Id) -> Option<Frame<'_>> {
        let mut position = Position::new(self);
        self.body(self.function(function).ok()?).find_map(|instruction| {
            position
                .advance(&instruction)
                .then(|| position.frames().pop())?
                .filter(|it| it.line != 0)
        })
    }

    pub(super) fn debug_operation<'a>(&self, instruction: &Instruction<'a>) -> Option<Decoded<'a>> {
        let [set, number] = instruction.words().ok()?;
        match (instruction.op()?, self.definition(set)?) {
            (
                Op::ExtInst | Op::ExtInstWithForwardRefsKHR,
                &Definition::InstructionSet(InstructionSet::Debug { literals }),
            ) => Some((Debug::from_u32(number)?, instruction.from(2), literals)),
            _ => None,
        }
    }

    pub(super) fn debug(&self, id: Id) -> Option<Decoded<'_>> {
        match *self.definition(id)? {
            Definition::Extended(position) => {
                self.debug_operation(&self.instruction_at(position).ok()?)
            }
            _ => None,
        }
    }

    pub(super) fn text(&self, id: Id) -> &str {
        match self.definition(id) {
            Some(Definition::String(text)) => text,
            _ => "",
        }
    }

    pub(super) fn number(&self, constant: Id) -> u32 {
        self.integer(constant).map_or(0, |value| value as u32)
    }

    fn source_file(&self, source: Id) -> &str {
        match self.debug(source) {
            Some((Debug::DebugSource, &[file, ..], _)) => self.text(file),
            // The Khronos translator names the file's string directly.
            _ => self.text(source),
        }
    }

    /// The file of a lexical scope, and the function around it.
    fn scope(&self, mut id: Id) -> Frame<'_> {
        let mut frame = Frame::default();
        for _ in 0..limits::NESTING.max {
            let (source, parent) = match self.debug(id) {
                Some((Debug::DebugFunction, &[name, _, source, _, _, _, linkage_name, ..], _)) => {
                    let names = [linkage_name, name].map(|name| self.text(name));
                    frame.function = names.into_iter().find(|name| !name.is_empty()).unwrap_or("");
                    (source, 0)
                }
                Some((Debug::DebugLexicalBlock, &[source, _, _, parent, ..], _))
                | Some((Debug::DebugLexicalBlockDiscriminator, &[source, _, parent], _)) => {
                    (source, parent)
                }
                _ => break,
            };
            if frame.file.is_empty() {
                frame.file = self.source_file(source);
            }
            id = parent;
        }
        frame
    }
}
