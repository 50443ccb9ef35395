//! The module being built: its types, functions and variables, each made when first needed.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use plinth_llvm::{Block, Builder, Module, Site, Type, Value};
use plinth_spirv::module::{Id, Type as SpirvType};
use plinth_spirv::spirv::StorageClass;
use plinth_spirv::{Kernel, Program, Symbol, invalid, limits};

use super::Result;
use super::lines::Lines;
use crate::intrinsic::{Intrinsic, space};
use crate::passes::invariant_loads;
use plinth_llvm::expression::Expr;

pub(super) struct Unit<'m> {
    pub builder: &'m Builder<'m>,
    pub module: &'m Module,
    pub program: &'m Program,
    pub kernel: &'m Kernel,
    pub lines: Option<Lines<'m>>,
    pub is_for_checker: bool,
    /// The pointers that a decoration makes volatile.
    pub volatile: RefCell<Vec<Value<'m>>>,
    /// The current function's pointer to the whole range, if the kernel runs a part of one.
    pub whole_range: Cell<Option<Value<'m>>>,
    types: RefCell<HashMap<Symbol, Type<'m>>>,
    symbols: RefCell<HashMap<Symbol, Value<'m>>>,
    /// Functions that are declared and wait for their bodies.
    pending: RefCell<Vec<Symbol>>,
    /// The size of all read-only data so far.
    data_bytes: Cell<u64>,
}

impl<'m> Unit<'m> {
    pub fn new(
        builder: &'m Builder<'m>,
        program: &'m Program,
        kernel: &'m Kernel,
        lines: Option<Lines<'m>>,
        is_for_checker: bool,
    ) -> Self {
        let (volatile, whole_range, types, symbols, pending, data_bytes) = Default::default();
        Self {
            builder,
            module: builder.module,
            program,
            kernel,
            lines,
            is_for_checker,
            volatile,
            whole_range,
            types,
            symbols,
            pending,
            data_bytes,
        }
    }

    pub fn expr(&self, value: Value<'m>) -> Expr<'m> {
        Expr::new(self.builder, value)
    }

    pub fn intrinsic(&self, intrinsic: Intrinsic, arguments: &[Expr<'m>]) -> Expr<'m> {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.value).collect();
        self.expr(intrinsic.call(self.builder, &arguments))
    }

    /// The LLVM type for the type `id`, in the same SPIR-V module as `near`.
    pub fn ty(&self, near: Symbol, id: Id) -> Result<Type<'m>> {
        let key = Symbol { id, ..near };
        if let Some(&ty) = self.types.borrow().get(&key) {
            return Ok(ty);
        }
        let module = self.module;
        let ty = match *self.program.module(near).ty(id)? {
            SpirvType::Void => module.void(),
            SpirvType::Bool => module.int(1),
            SpirvType::Int(bits) => module.int(bits),
            SpirvType::Float(bits) => module.float(bits),
            SpirvType::Vector { element, count } => self.ty(near, element)?.vector(count as usize),
            SpirvType::Array { element, count } => self.ty(near, element)?.array(count),
            SpirvType::Struct { ref members, packed, .. } => {
                let members = members.iter().map(|&member| self.ty(near, member));
                module.structure(&members.collect::<Result<Vec<_>>>()?, packed)
            }
            SpirvType::Pointer { storage, .. } => module.pointer(address_space(storage)),
            SpirvType::Image(_) | SpirvType::Sampler | SpirvType::Event => module.int(64),
            SpirvType::SampledImage(_) => module.structure(&[module.int(64); 2], false),
            // These appear only as the pointee of an access chain that is never dereferenced.
            SpirvType::Opaque | SpirvType::Refused(_) => module.int(8),
        };
        self.types.borrow_mut().insert(key, ty);
        Ok(ty)
    }

    /// Like [`Self::ty`], for a type that values have, or `void`.
    pub fn value_type(&self, near: Symbol, id: Id) -> Result<Type<'m>> {
        let ty = self.ty(near, id)?;
        if !ty.is_void() {
            limits::VALUE_SCALARS.check(self.program.module(near).layout(id)?.scalars)?;
        }
        Ok(ty)
    }

    pub fn signature(&self, symbol: Symbol) -> Result<Type<'m>> {
        let spirv = self.program.module(symbol);
        let function = spirv.function(symbol.id)?;
        let parameters =
            function.parameters.iter().map(|&(id, ty)| match self.value_type(symbol, ty)? {
                ty if ty.is_void() => Err(invalid!("the parameter %{id} is void")),
                ty if ty.is_pointer() && spirv.decorations(id).by_value => {
                    Ok(self.module.pointer(space::GENERIC))
                }
                ty => Ok(ty),
            });
        let mut parameters = parameters.collect::<Result<Vec<_>>>()?;
        parameters
            .extend(self.kernel.whole_range_offset.map(|_| self.module.pointer(space::GENERIC)));
        Ok(self.value_type(symbol, function.result_type)?.function(&parameters))
    }

    /// Declares a function that has a body, and queues the body.
    pub fn function(&self, symbol: Symbol) -> Result<Value<'m>> {
        let spirv = self.program.module(symbol);
        let parameters = &spirv.function(symbol.id)?.parameters;
        // `restrict` does not rule out writes by other work-items, but LLVM's `noalias` would.
        let uses = self.kernel.uses;
        let alone = !(uses.barriers || uses.sub_groups || uses.atomics);
        self.once(symbol, || {
            spirv.decorations(symbol.id).check_function_modes(&self.kernel.floats)?;
            let function = self.module.add_function(&self.name(symbol), self.signature(symbol)?);
            function.add_attribute(Site::Function, "nounwind", 0);
            function.add_attribute(Site::Function, "convergent", 0);
            let mut restricted = Vec::new();
            for (index, (&(id, _), value)) in
                parameters.iter().zip(function.parameters()).enumerate()
            {
                let decorations = spirv.decorations(id);
                let is_plain = !decorations.by_value && !decorations.volatile;
                match decorations.no_alias && is_plain && value.ty().is_pointer() {
                    true if alone => {
                        _ = function.add_attribute(Site::Parameter(index), "noalias", 0)
                    }
                    true => restricted.push(index.to_string()),
                    false => {}
                }
            }
            if !restricted.is_empty() {
                function.add_string_attribute(crate::intrinsic::RESTRICT, &restricted.join(","));
            }
            self.pending.borrow_mut().push(symbol);
            Ok(function.make_internal())
        })
    }

    /// Creates the entry block of `function` and positions the builder there. `name` is its name in
    /// the SPIR-V module.
    pub fn start(
        &self,
        function: Value<'m>,
        name: &str,
        first_line: impl FnOnce() -> Option<plinth_spirv::module::Frame<'m>>,
    ) -> Block<'m> {
        let block = function.append_block("");
        self.builder.at_end(block);
        if let Some(lines) = &self.lines {
            lines.enter(function, name, first_line);
        }
        block
    }

    pub fn next_function(&self) -> Option<Symbol> {
        self.pending.borrow_mut().pop()
    }

    /// The address of a module-scope variable that is not a built-in. May build an instruction.
    pub fn variable(&self, symbol: Symbol) -> Result<Value<'m>> {
        let Some(symbol) = self.program.resolve(symbol) else {
            let spirv = self.program.module(symbol);
            return match spirv.global(symbol.id)?.storage {
                StorageClass::Workgroup => Ok(self.intrinsic(Intrinsic::LocalBase, &[]).value),
                _ => Err(invalid!("nothing defines the variable `{}`", spirv.name(symbol.id))),
            };
        };
        let spirv = self.program.module(symbol);
        let global = spirv.global(symbol.id)?;
        let alignment = spirv.variable_alignment(symbol.id, global.pointee)?;
        if global.storage == StorageClass::Workgroup {
            return self.once(symbol, || {
                Ok(self.local_variable(
                    &self.name(symbol),
                    self.ty(symbol, global.pointee)?,
                    alignment,
                ))
            });
        }
        if self.program.is_compile_time_constant(symbol) {
            return self.once(symbol, || {
                let (bytes, size) =
                    (self.program.initial_bytes(symbol)?.data, spirv.layout(global.pointee)?.size);
                self.read_only_data(&self.name(symbol), bytes, size, alignment)
            });
        }
        let index = self.program.variable_index(symbol);
        let index = index.ok_or_else(|| invalid!("the variable %{} has no storage", symbol.id))?;
        let address =
            self.intrinsic(Intrinsic::Variable, &[self.expr(self.module.i32(index as i64))]);
        if spirv.decorations(symbol.id).constant {
            address.value.add_string_attribute(invariant_loads::MARK, "");
        }
        if let size @ 1.. = spirv.layout(global.pointee)?.size {
            address.value.add_attribute(Site::Result, "dereferenceable", size);
        }
        Ok(address.value.add_attribute(Site::Result, "align", alignment))
    }

    pub fn local_variable(&self, name: &str, ty: Type<'m>, alignment: u64) -> Value<'m> {
        let variable = self.module.add_global(name, ty, space::LOCAL);
        variable.set_initialiser(ty.undef()).make_internal().aligned(alignment as u32)
    }

    /// `size` constant bytes that start with `bytes`. LLVM folds loads of any type from them.
    pub fn read_only_data(
        &self,
        name: &str,
        mut bytes: Vec<u8>,
        size: u64,
        alignment: u64,
    ) -> Result<Value<'m>> {
        self.data_bytes.set(self.data_bytes.get() + size);
        limits::INITIALISER_BYTES.check(self.data_bytes.get())?;
        bytes.resize(size as usize, 0);
        let bytes = self.module.bytes(&bytes);
        let data = self.module.add_global(name, bytes.ty(), space::GLOBAL);
        Ok(data.set_initialiser(bytes).make_read_only().make_internal().aligned(alignment as u32))
    }

    fn once(&self, symbol: Symbol, make: impl FnOnce() -> Result<Value<'m>>) -> Result<Value<'m>> {
        if let Some(&value) = self.symbols.borrow().get(&symbol) {
            return Ok(value);
        }
        let value = make()?;
        self.symbols.borrow_mut().insert(symbol, value);
        Ok(value)
    }

    /// A unique name that every assembler accepts, and that cannot clash with `llvm.*`, `plinth.*`
    /// or the C library.
    fn name(&self, symbol: Symbol) -> String {
        let name = self.program.module(symbol).name(symbol.id).chars().take(200);
        let name: String = name.map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        let gap = if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        format!("{gap}{name}_{}_{}", symbol.module, symbol.id)
    }
}

pub(super) fn address_space(storage: StorageClass) -> u32 {
    use StorageClass::*;
    match storage {
        CrossWorkgroup | UniformConstant | DeviceOnlyALTERA | HostOnlyALTERA => space::GLOBAL,
        Workgroup => space::LOCAL,
        _ => space::GENERIC,
    }
}
