//! Global, local and private memory. A `bool` is kept there as a byte, 0 or 1.

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{Op, StorageClass, Word};

use super::builder::ids;
use super::{Builder, Value};
use crate::element::Kind;

#[derive(Clone, Copy)]
pub(crate) struct Pointer<'k> {
    builder: &'k Builder,
    id: Word,
    ty: Word,
    kind: Kind,
}

/// One value that can change, private to a work-item.
#[derive(Clone, Copy)]
pub(crate) struct Variable<'k>(Pointer<'k>);

fn stored(kind: Kind) -> Kind {
    if kind == Kind::Bool { Kind::U8 } else { kind }
}

impl Builder {
    fn pointer_type(&self, class: StorageClass, kind: Kind) -> Word {
        let mut state = self.0.borrow_mut();
        let element = state.scalar(stored(kind));
        state.module.type_pointer(None, class, element)
    }

    /// Declares the next parameter as a pointer to global memory.
    pub fn buffer(&self, kind: Kind) -> Pointer<'_> {
        let ty = self.pointer_type(StorageClass::CrossWorkgroup, kind);
        Pointer { builder: self, id: self.0.borrow_mut().parameter(ty), ty, kind }
    }

    /// An array that the work-group shares.
    pub fn local(&self, kind: Kind, len: u64) -> Pointer<'_> {
        let ty = self.pointer_type(StorageClass::Workgroup, kind);
        let (len, zero) = (self.index(len).id, self.index(0).id);
        let mut state = self.0.borrow_mut();
        let element = state.scalar(stored(kind));
        let array = state.module.type_array(element, len);
        let array = state.module.type_pointer(None, StorageClass::Workgroup, array);
        let array = state.module.variable(array, None, StorageClass::Workgroup, None);
        let id = state.compute(Op::InBoundsAccessChain, ty, ids(&[array, zero]));
        Pointer { builder: self, id, ty, kind }
    }

    pub fn variable<'k>(&'k self, initial: Value<'k>) -> Variable<'k> {
        let ty = self.pointer_type(StorageClass::Function, initial.kind);
        let id = self.0.borrow_mut().module.id();
        let class = vec![Operand::StorageClass(StorageClass::Function)];
        self.0.borrow_mut().variables.push(Instruction::new(
            Op::Variable,
            Some(ty),
            Some(id),
            class,
        ));
        let variable = Variable(Pointer { builder: self, id, ty, kind: initial.kind });
        variable.set(initial);
        variable
    }
}

impl<'k> Pointer<'k> {
    fn at(self, index: Value<'k>) -> Self {
        let mut state = self.builder.0.borrow_mut();
        let id = state.compute(Op::InBoundsPtrAccessChain, self.ty, ids(&[self.id, index.id]));
        Self { id, ..self }
    }

    fn read(self) -> Value<'k> {
        self.builder.compute(Op::Load, stored(self.kind), &[self.id]).cast(self.kind)
    }

    fn write(self, value: Value<'k>) {
        let value = value.cast(self.kind).cast(stored(self.kind));
        self.builder.0.borrow_mut().perform(Op::Store, &[self.id, value.id]);
    }

    pub fn load(self, index: Value<'k>) -> Value<'k> {
        self.at(index).read()
    }

    /// Casts `value` to the pointer's type, and stores it.
    pub fn store(self, index: Value<'k>, value: Value<'k>) {
        self.at(index).write(value);
    }
}

impl<'k> Variable<'k> {
    pub fn get(self) -> Value<'k> {
        self.0.read()
    }

    pub fn set(self, value: Value<'k>) {
        self.0.write(value);
    }
}
