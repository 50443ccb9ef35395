//! The source's variables and their types, in `OpenCL.DebugInfo.100`.

use std::cell::RefCell;

use plinth_llvm::{Encoding, Outline, SourceType, SourceVariable, Value};
use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op, SourceLanguage, StorageClass};
use rustc_hash::FxHashMap;

use super::assembler::{Assembler, Id};

pub struct SourceTypes<'m> {
    /// `DebugSource`, `DebugCompilationUnit` and an empty `DebugExpression`.
    source: Id,
    unit: Id,
    pub no_steps: Id,
    void: Id,
    known: RefCell<FxHashMap<SourceType<'m>, Id>>,
}

fn emit_as(out: &Assembler, id: Id, operation: Debug, operands: &[u32]) -> Id {
    out.globals.emit(
        Op::ExtInst,
        &[&[out.void(), id, out.debug_set(), operation as u32], operands].concat(),
    );
    id
}

fn emit(out: &Assembler, operation: Debug, operands: &[u32]) -> Id {
    emit_as(out, out.fresh(), operation, operands)
}

impl<'m> SourceTypes<'m> {
    pub fn new(out: &Assembler) -> Self {
        let source = emit(out, Debug::DebugSource, &[out.text("")]);
        let unit = emit(
            out,
            Debug::DebugCompilationUnit,
            &[0x10000, 4, source, SourceLanguage::OpenCL_CPP as u32],
        );
        let void = emit(out, Debug::DebugTypeBasic, &[out.text("void"), out.number(32, 0).id, 0]);
        Self {
            source,
            unit,
            no_steps: emit(out, Debug::DebugExpression, &[]),
            void,
            known: RefCell::default(),
        }
    }

    /// A `DebugLocalVariable`. `memory` is where it is.
    pub fn variable(
        &self,
        out: &Assembler,
        memory: Value<'m>,
        variable: &SourceVariable<'m>,
    ) -> Id {
        let mut operands = vec![
            out.text(&variable.name),
            self.ty(out, memory, variable.ty),
            self.source,
            0,
            0,
            self.unit,
            0,
        ];
        operands.extend(Some(variable.parameter).filter(|&it| it > 0));
        emit(out, Debug::DebugLocalVariable, &operands)
    }

    /// Within itself, a type is `void`.
    fn ty(&self, out: &Assembler, memory: Value<'m>, ty: SourceType<'m>) -> Id {
        if let Some(&id) = self.known.borrow().get(&ty) {
            return id;
        }
        self.known.borrow_mut().insert(ty, self.void);
        let (inner, number) = (|ty| self.ty(out, memory, ty), |value| out.number(32, value).id);
        let id = match memory.outline(ty) {
            Outline::Void => self.void,
            Outline::Basic { name, bits, encoding } => {
                let encoding = match encoding {
                    Encoding::Boolean => 2,
                    Encoding::Float => 3,
                    Encoding::Signed => 4,
                    Encoding::Unsigned => 6,
                };
                emit(out, Debug::DebugTypeBasic, &[out.text(&name), number(bits), encoding])
            }
            Outline::Pointer(to) => {
                emit(out, Debug::DebugTypePointer, &[inner(to), StorageClass::Generic as u32, 0])
            }
            // An array of unknown length shows its first element.
            Outline::Array(element, lengths) => {
                let lengths = lengths.into_iter().map(|it| number(it.max(1)));
                emit(
                    out,
                    Debug::DebugTypeArray,
                    &Vec::from_iter([inner(element)].into_iter().chain(lengths)),
                )
            }
            Outline::Record { name, bits, members } => {
                let (record, name) = (out.fresh(), out.text(&name));
                let members: Vec<_> = members
                    .into_iter()
                    .map(|(name, offset, ty)| (out.fresh(), name, offset, inner(ty)))
                    .collect();
                let mut operands =
                    vec![name, 1, self.source, 0, 0, self.unit, name, number(bits), 0];
                operands.extend(members.iter().map(|it| it.0));
                emit_as(out, record, Debug::DebugTypeComposite, &operands);
                for (id, name, offset, ty) in members {
                    let operands = [
                        out.text(&name),
                        ty,
                        self.source,
                        0,
                        0,
                        record,
                        number(offset),
                        number(0),
                        0,
                    ];
                    emit_as(out, id, Debug::DebugTypeMember, &operands);
                }
                record
            }
        };
        self.known.borrow_mut().insert(ty, id);
        id
    }
}
