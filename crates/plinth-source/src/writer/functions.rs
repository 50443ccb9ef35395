//! How functions are called, exported and pointed at, and how kernels become entry points.

use std::collections::BTreeSet;

use plinth_llvm::{Linkage, Type, Value};
use rspirv::spirv::{
    Capability, Decoration, ExecutionMode, ExecutionModel, FunctionControl, LinkageType, Op,
    StorageClass,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Writer;
use super::assembler::{Id, Typed, string};
use super::opencl_kernels::BODY_PREFIX;
use super::symbols::is_kernel;
use super::types::is_aggregate;
use crate::error::{Error, Result, demangled};

const WARP_SIZE: u32 = 32;

/// The SPIR-V form of a device function's type.
///
/// A scalar or a vector is passed as its words, and an aggregate by the address of a copy. A result of more
/// than one word is stored through a first parameter, and a last one points to variadic arguments.
pub struct Signature {
    pub result: Id,
    pub parameters: Vec<Id>,
    pub stores_result: bool,
    pub ty: Id,
}

impl<'m> Writer<'m> {
    pub fn signature(&self, ty: Type<'m>) -> Result<Signature> {
        let address = self.out.pointer(StorageClass::Generic, self.byte());
        let returned = Some(ty.result()).filter(|it| !it.is_void());
        let stores_result = match returned {
            Some(ty) => is_aggregate(ty) || self.word_count(ty)? > 1,
            None => false,
        };
        let result = match returned {
            Some(ty) if !stores_result => self.word_type(ty)?,
            _ => self.out.void(),
        };
        let mut parameters = Vec::from_iter(stores_result.then_some(address));
        for parameter in ty.parameters() {
            match is_aggregate(parameter) {
                true => parameters.push(address),
                false => {
                    parameters
                        .extend(vec![self.word_type(parameter)?; self.word_count(parameter)?]);
                }
            }
        }
        parameters.extend(ty.is_variadic().then_some(address));
        let ty = self.out.ty(Op::TypeFunction, &[&[result], &parameters[..]].concat());
        Ok(Signature { result, parameters, stores_result, ty })
    }

    /// The id of a function. The first call also queues its body to be written.
    pub fn function(&self, function: Value<'m>) -> Result<Id> {
        if let Some(&id) = self.functions.borrow().get(&function) {
            return Ok(id);
        }
        let (id, name) = (self.out.fresh(), function.name());
        self.functions.borrow_mut().insert(function, id);
        if function.is_declaration() {
            self.check_import(function)?;
            self.link(id, &name, LinkageType::Import);
            let (signature, imports) = (self.signature(function.value_type())?, &self.out.imports);
            let control = FunctionControl::NONE.bits();
            imports.emit(Op::Function, &[signature.result, id, control, signature.ty]);
            for ty in signature.parameters {
                imports.emit(Op::FunctionParameter, &[ty, self.out.fresh()]);
            }
            imports.emit(Op::FunctionEnd, &[]);
            return Ok(id);
        }
        match self.symbols.export(function) {
            Some(kind) => {
                // With this capability, the host can take the address only of functions that are
                // decorated for it. Without it, a driver must assume that any indirect call can
                // reach any export.
                self.out.require(Capability::IndirectReferencesINTEL);
                self.link(id, &name, kind);
            }
            None => self.out.name(id, name.trim_start_matches(BODY_PREFIX)),
        }
        for text in self.symbols.annotations.get(&function).into_iter().flatten() {
            self.out.decorate_string(id, Decoration::UserSemantic, text);
        }
        self.pending.borrow_mut().push(function);
        Ok(id)
    }

    /// Refuses a declaration that nothing will define. For HIP, the command does that when it links.
    pub fn check_import(&self, symbol: Value<'m>) -> Result {
        if self.options.relocatable || self.options.is_hip() {
            return Ok(());
        }
        let name = demangled(symbol.name().trim_start_matches(BODY_PREFIX));
        Err(Error::Undefined { name, position: None })
    }

    /// The type of pointers to functions, in a module that is linked with others.
    pub fn function_pointer_type(&self, signature: &Signature) -> Id {
        self.out.require(Capability::FunctionPointersINTEL);
        self.out.pointer(StorageClass::CodeSectionINTEL, signature.ty)
    }

    /// A function's address, as a 64-bit integer.
    ///
    /// Where the module holds all that an indirect call can reach, an address is a number that such
    /// a call switches on, which needs nothing of the driver.
    pub fn function_address(&self, function: Value<'m>) -> Result<Typed> {
        if self.options.relocatable && !is_kernel(function) {
            let ty = self.function_pointer_type(&self.signature(function.value_type())?);
            let pointer = self.out.constant(
                Op::ConstantFunctionPointerINTEL,
                ty,
                &[self.function(function)?],
            );
            let operands = [Op::ConvertPtrToU as u32, pointer.id];
            return Ok(self.out.constant(Op::SpecConstantOp, self.out.int(64), &operands));
        }
        Ok(self.out.number(64, self.function_number(function)))
    }

    /// The number that stands for a function's address. It is a hash of the name, so an object's
    /// virtual calls still work in another file's kernel.
    pub fn function_number(&self, function: Value<'m>) -> u64 {
        // The runtime knows a kernel that another launches by this number.
        let is_internal = function.linkage() == Linkage::Internal && !is_kernel(function);
        let name = if is_internal { self.unique_name(function) } else { function.name() };
        plinth_spirv::bundle::function_number(&name)
    }

    /// Writes the entry points. Every function body must have been written.
    pub fn entry_points(&self) -> Result {
        let functions = self.functions.borrow().values().copied().collect();
        let mut kernels = self.symbols.roots.iter().filter(|&&root| is_kernel(root));
        kernels.try_for_each(|&kernel| self.entry_point(kernel, &functions))
    }

    fn entry_point(&self, kernel: Value<'m>, functions: &FxHashSet<Id>) -> Result {
        let (id, out) = (self.function(kernel)?, &self.out);
        let mut operands =
            [&[ExecutionModel::Kernel as u32, id], &string(&kernel.name())[..]].concat();
        let named = reached(&self.references.borrow(), id);
        // Before 1.4, the interface has only the built-in variables.
        let is_listed = |id: &Id| match self.options.minor_version() {
            4.. => !functions.contains(id),
            _ => self.built_ins.borrow().values().any(|it| it.id == *id),
        };
        operands.extend(named.into_iter().filter(is_listed));
        out.entry_points.emit(Op::EntryPoint, &operands);

        let mode = |mode, operands: &[u32]| out.execution_mode(id, mode, operands);
        if self.options.is_opencl() {
            self.describe_opencl_kernel(kernel, id);
        } else if self.options.is_prepared() {
            let numbers = |key| -> Option<Vec<u32>> {
                kernel.string_attribute(key)?.split(',').map(|it| it.parse().ok()).collect()
            };
            if let Some(size) = numbers(crate::GROUP_SIZE) {
                mode(ExecutionMode::LocalSize, &size);
            }
            if kernel.string_attribute(crate::NOT_VECTORISED).is_some() {
                // It says that the kernel already works on vectors of 16 integers.
                mode(ExecutionMode::VecTypeHint, &[16 << 16 | 2]);
            }
            if let Some(size) = numbers(crate::SUB_GROUP_SIZE) {
                out.require(Capability::SubgroupDispatch);
                mode(ExecutionMode::SubgroupSize, &size);
            }
        } else {
            out.require(Capability::SubgroupDispatch);
            mode(ExecutionMode::SubgroupSize, &[WARP_SIZE]);
        }
        // Contraction is off by default, and each operation that may be fused is decorated.
        mode(ExecutionMode::ContractionOff, &[]);
        if self.options.flush_denormals {
            out.require(Capability::DenormFlushToZero);
            mode(ExecutionMode::DenormFlushToZero, &[32]);
        }
        // SPIR-V cannot state a maximum group size, so the runtime reads this hint as one.
        let bound = kernel.string_attribute("nvvm.maxntid").and_then(|it| it.parse().ok());
        if let Some(threads) = bound {
            mode(ExecutionMode::LocalSizeHint, &[threads, 1, 1]);
        }
        if let Some(groups) = kernel.string_attribute("nvvm.minctasm") {
            let text = format!("plinth.min_resident_groups.{groups}");
            out.decorate_string(id, Decoration::UserSemantic, &text);
        }
        Ok(())
    }
}

/// The ids that `kernel` names, directly or not.
fn reached(references: &FxHashMap<Id, Vec<Id>>, kernel: Id) -> BTreeSet<Id> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![kernel]);
    while let Some(id) = pending.pop() {
        pending.extend(references.get(&id).into_iter().flatten().filter(|&&it| seen.insert(it)));
    }
    seen
}
