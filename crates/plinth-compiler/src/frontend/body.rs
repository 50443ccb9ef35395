//! One function being translated: the values of its ids, and its parameters and variables.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Deref;

use plinth_llvm::{Block, Type, Value};
use plinth_spirv::module::{Definition, Id, Module as SpirvModule};
use plinth_spirv::{Symbol, invalid, limits};

use super::Result;
use super::semantics::Semantic;
use super::unit::Unit;

pub(super) struct Body<'m> {
    unit: &'m Unit<'m>,
    pub spirv: &'m SpirvModule,
    pub symbol: Symbol,
    pub function: Value<'m>,
    /// The entry block, which holds variables and constants. It gets its terminator last.
    pub prologue: Block<'m>,
    /// Each id's value and SPIR-V type. A pointer may be in another address space than its type
    /// says, since producers mistype them; it is cast only where it must match another.
    values: RefCell<HashMap<Id, (Value<'m>, Id)>>,
    /// The nesting depth of the constant being translated.
    depth: Cell<u64>,
}

impl<'m> Deref for Body<'m> {
    type Target = Unit<'m>;

    fn deref(&self) -> &Unit<'m> {
        self.unit
    }
}

impl<'m> Body<'m> {
    /// Creates the function's prologue and binds its parameters.
    pub fn start(unit: &'m Unit<'m>, symbol: Symbol) -> Result<Self> {
        let function = unit.function(symbol)?;
        let (values, depth) = Default::default();
        let spirv = unit.program.module(symbol);
        if let Some(Semantic::HeapMark(mark)) = Semantic::of(spirv.decorations(symbol.id)) {
            function.add_string_attribute(mark, "true");
        }
        if let Some((attribute, form)) = Semantic::stand_in(spirv.decorations(symbol.id)) {
            function.add_string_attribute(attribute, form);
        }
        let prologue = unit.start(function, spirv.name(symbol.id), || spirv.first_line(symbol.id));
        unit.whole_range.set(unit.kernel.whole_range_offset.and(function.parameters().pop()));
        let body = Body { unit, spirv, symbol, function, prologue, values, depth };
        body.bind_parameters()?;
        Ok(body)
    }

    fn bind_parameters(&self) -> Result<()> {
        let declared = &self.spirv.function(self.symbol.id)?.parameters;
        for (&(id, ty), mut value) in declared.iter().zip(self.function.parameters()) {
            if self.spirv.decorations(id).by_value && value.ty().is_pointer() {
                let pointee = self.spirv.pointer(ty)?.1;
                let size = self.module.i64(self.spirv.layout(pointee)?.size as i64);
                let copy = self.private_variable(id, pointee)?;
                self.builder.memcpy(copy, value, size, 1);
                value = copy;
            }
            self.bind(id, value, ty)?;
        }
        Ok(())
    }

    /// Memory for the variable `id`, which holds a `pointee`.
    pub fn private_variable(&self, id: Id, pointee: Id) -> Result<Value<'m>> {
        limits::PRIVATE_BYTES.check(self.spirv.layout(pointee)?.size)?;
        let (ty, alignment) = (self.type_of(pointee)?, self.spirv.variable_alignment(id, pointee)?);
        Ok(self.builder.variable(ty).aligned(alignment as u32))
    }

    /// The LLVM type for a type of this function's module.
    pub fn type_of(&self, id: Id) -> Result<Type<'m>> {
        self.ty(self.symbol, id)
    }

    pub fn bind(&self, id: Id, value: Value<'m>, ty: Id) -> Result<()> {
        if self.spirv.decorations(id).volatile && value.ty().is_pointer() {
            self.volatile.borrow_mut().push(value);
        }
        let previous = self.values.borrow_mut().insert(id, (value, ty));
        if previous.is_some() { Err(invalid!("%{id} is defined twice")) } else { Ok(()) }
    }

    /// The value of `id`, if it has one already.
    pub fn defined(&self, id: Id) -> Option<Value<'m>> {
        self.values.borrow().get(&id).map(|&(value, _)| value)
    }

    pub fn value(&self, id: Id) -> Result<Value<'m>> {
        if let Some(value) = self.defined(id) {
            return Ok(value);
        }
        limits::NESTING.check(self.depth.get())?;
        self.depth.set(self.depth.get() + 1);
        let resume = self.builder.block();
        self.builder.at_end(self.prologue);
        let value = self.module_scope_value(id)?;
        self.builder.at_end(resume);
        self.depth.set(self.depth.get() - 1);
        self.bind(id, value, self.spirv_type(id).unwrap_or(0))?;
        Ok(value)
    }

    /// The SPIR-V type of the value `id`.
    pub fn spirv_type(&self, id: Id) -> Result<Id> {
        match (self.values.borrow().get(&id), self.spirv.definition(id)) {
            (Some(&(_, ty)), _) => Ok(ty),
            (_, Some(Definition::Constant(constant))) => Ok(constant.ty),
            (_, Some(Definition::Global(global))) => Ok(global.pointer_type),
            _ => Err(undefined(id)),
        }
    }
}

pub(super) fn undefined(id: Id) -> plinth_spirv::Error {
    invalid!("%{id} is used before it is defined")
}
