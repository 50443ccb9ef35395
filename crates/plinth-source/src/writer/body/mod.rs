//! Writes one function. Its instructions are translated in order, each by the module for its kind.

mod aggregates;
mod arithmetic;
mod atomics;
mod bits;
mod built_ins;
mod calls;
mod control_flow;
mod conversions;
mod declarations;
mod floats;
mod integers;
mod intrinsics;
mod memory;
mod opencl;
mod operands;
mod parameters;
mod values;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::path::Path;

use plinth_llvm::{Opcode, Value};
use rspirv::spirv::{FunctionControl, Op, OpenclStd100Op as Cl, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::assembler::{Id, Section, Typed};
use super::opencl_kernels::body_of;
use super::symbols::is_kernel;
use super::{Pointer, Writer};
use crate::error::{Result, unsupported};
use values::Operand;

struct Body<'w, 'm> {
    writer: &'w Writer<'m>,
    function: Value<'m>,
    /// The `OpVariable`s, which must come first in the entry block.
    variables: Section,
    code: Section,
    operands: RefCell<FxHashMap<Value<'m>, Operand>>,
    references: RefCell<FxHashSet<Id>>,
    /// The file, the line and the column of the instruction being translated.
    position: Cell<Option<[u32; 3]>>,
    /// Where the result goes, if it is stored.
    result: Cell<Option<Pointer>>,
    variadic_arguments: Cell<Option<Pointer>>,
}

impl<'m> Deref for Body<'_, 'm> {
    type Target = Writer<'m>;

    fn deref(&self) -> &Writer<'m> {
        self.writer
    }
}

pub fn write<'m>(writer: &Writer<'m>, function: Value<'m>) -> Result {
    let is_kernel = is_kernel(function);
    let body = Body {
        writer,
        function: if is_kernel { body_of(writer.module, function) } else { function },
        variables: Section::default(),
        code: Section::default(),
        operands: RefCell::default(),
        references: RefCell::default(),
        position: Cell::default(),
        result: Cell::default(),
        variadic_arguments: Cell::default(),
    };
    let (result, parameters) = body.bind_parameters(is_kernel)?;
    body.declare_globals()?;
    body.write_blocks()?;

    let (id, out) = (writer.function(function)?, &writer.out);
    let types = parameters.iter().map(|parameter| parameter.ty);
    let ty = out.ty(Op::TypeFunction, &Vec::from_iter([result].into_iter().chain(types)));
    out.functions.emit(Op::Function, &[result, id, FunctionControl::NONE.bits(), ty]);
    for parameter in parameters {
        out.functions.emit(Op::FunctionParameter, &[parameter.ty, parameter.id]);
    }
    out.functions.emit(Op::Label, &[out.fresh()]);
    out.functions.append(&body.variables);
    out.functions.append(&body.code);
    out.functions.emit(Op::FunctionEnd, &[]);
    writer.references.borrow_mut().insert(id, body.references.take().into_iter().collect());
    Ok(())
}

impl<'m> Body<'_, 'm> {
    /// Translates an instruction other than a phi or a terminator, or a constant expression.
    fn operation(&self, it: Value<'m>) -> Result<Option<Operand>> {
        use Opcode::*;
        let Some(opcode) = it.operation() else { return Err(unknown(it)) };
        Ok(Some(match opcode {
            Store => return self.store_instruction(it).map(|()| None),
            Fence => return self.fence(it).map(|()| None),
            Call => return self.call(it),
            Alloca => self.alloca(it)?,
            Load => self.load_instruction(it)?,
            Gep => self.element_address(it)?,
            AtomicRmw => self.read_modify_write(it)?,
            CmpXchg => self.compare_exchange(it)?,
            ICmp => self.integer_comparison(it)?,
            FCmp => self.float_comparison(it)?,
            Select => self.selection(it)?,
            Freeze => self.operand(it.operand(0))?,
            ExtractValue | InsertValue | ExtractElement | InsertElement | ShuffleVector => {
                self.composite_operation(opcode, it)?
            }
            _ if opcode.is_integer_binary() => self.integer_arithmetic(opcode, it)?,
            _ if opcode.is_float_binary() || opcode == FNeg => self.float_arithmetic(opcode, it)?,
            _ if opcode.is_cast() => self.conversion(opcode, it)?,
            _ => return Err(unknown(it)),
        }))
    }

    /// Emits an instruction that has a result.
    fn op(&self, op: Op, ty: Id, operands: &[u32]) -> Typed {
        let id = self.out.fresh();
        self.code.emit(op, &[&[ty, id], operands].concat());
        Typed { id, ty }
    }

    /// The result has the type of `a`.
    fn binary(&self, op: Op, a: Typed, b: Typed) -> Typed {
        self.op(op, a.ty, &[a.id, b.id])
    }

    fn test(&self, op: Op, a: Typed, b: Typed) -> Typed {
        self.op(op, self.out.bool(), &[a.id, b.id])
    }

    fn select(&self, condition: Typed, yes: Typed, no: Typed) -> Typed {
        self.op(Op::Select, yes.ty, &[condition.id, yes.id, no.id])
    }

    fn opencl(&self, instruction: Cl, ty: Id, arguments: &[Id]) -> Typed {
        self.op(
            Op::ExtInst,
            ty,
            &[&[self.out.opencl_set(), instruction as u32], arguments].concat(),
        )
    }

    fn private_variable(&self, pointee: Id) -> Pointer {
        let (id, storage) = (self.out.fresh(), StorageClass::Function);
        self.variables
            .emit(Op::Variable, &[self.out.pointer(storage, pointee), id, storage as u32]);
        Pointer { id, storage, pointee }
    }

    /// Notes that the function names a function or a variable of the module.
    fn refer_to(&self, id: Id) -> Id {
        self.references.borrow_mut().insert(id);
        id
    }

    /// Emits an `OpLine` for the source position of `instruction`, if it has one.
    fn locate(&self, instruction: Value<'m>) {
        let Some((file, line, column)) = instruction.source_position() else { return };
        // The folder of an OpenCL program is only in clang's memory.
        let folder = instruction.source_folder().filter(|_| !self.options.is_opencl());
        let path = Path::new(&*folder.unwrap_or_default()).join(&*file);
        let position = [self.out.text(&path.to_string_lossy()), line, column];
        if self.position.replace(Some(position)) != Some(position) {
            self.code.emit(Op::Line, &position);
        }
    }

    /// Starts a block within the translation of one instruction.
    fn label(&self, id: Id) {
        self.code.emit(Op::Label, &[id]);
        if let Some(position) = self.position.get() {
            self.code.emit(Op::Line, &position);
        }
    }
}

fn unknown(it: Value) -> crate::Error {
    let text = it.to_string();
    let text = text.split_once(" = ").map_or(text.as_str(), |(_, operation)| operation);
    match text.split(' ').next().unwrap_or_default() {
        "invoke" | "landingpad" | "resume" => unsupported!("exceptions"),
        "indirectbr" | "blockaddress" => unsupported!("a computed `goto`"),
        "callbr" => unsupported!("inline assembly"),
        _ if text.contains("blockaddress") => unsupported!("the address of a label"),
        name => unsupported!("what clang compiles to LLVM's `{name}`"),
    }
}
