//! A program on the CPU. Each kernel is compiled when first launched, once for each variant.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use plinth_compiler::Error;
use plinth_compiler::cpu::abi::ENTRY;
use plinth_compiler::cpu::{self, Mode, Object, Options, Variant};
use plinth_core::device::{self, Shape, VariantCache};
use plinth_core::{ErrorKind, Result};
use plinth_llvm::{Loaded, isolated};
use plinth_spirv::{Kernel, Program, Uses};

use crate::schedule::ItemCost;
use crate::{debugger, imports, limits, profiler};

pub struct Module {
    program: Arc<Program>,
    variables: Arc<[usize]>,
    options: Options,
    kernels: Vec<VariantCache<Option<Variant>, Code>>,
}

/// A kernel that is ready to run.
pub struct Code {
    pub name: String,
    pub loaded: Loaded,
    /// The entry of a second copy that the debugger knows, for the work-items that it is to see.
    pub debugged_entry: Option<usize>,
    pub mode: Mode,
    pub stack_bytes: u64,
    /// Its groups may wait for each other.
    pub pauses: bool,
    pub variables: Arc<[usize]>,
    pub uses: Uses,
    pub cost: ItemCost,
}

impl device::Code for Code {}

impl Module {
    pub fn new(program: Arc<Program>, variables: &[usize], options: Options) -> Self {
        let kernels = program.kernels().iter().map(|_| VariantCache::default()).collect();
        Self { program, variables: variables.into(), options, kernels }
    }

    fn compile(&self, kernel: &Kernel, variant: Option<Variant>) -> Result<Code> {
        let build = || {
            let (object, _) = cpu::compile(&self.program, kernel, variant, &self.options)?;
            let load = || isolated(|| Loaded::new(&object.code, ENTRY, &imports::resolve))?;
            let loaded = load()?;
            let debugged_entry = self.options.debug.then(load).transpose()?.map(|copy| {
                debugger::announce(&object.code, copy.entry());
                ManuallyDrop::new(copy).entry()
            });
            profiler::announce(&kernel.name, &object.code, loaded.entry());
            Ok((loaded, debugged_entry, object))
        };
        let (loaded, debugged_entry, Object { mode, stack_bytes, pauses, .. }) =
            build().map_err(|error| match error {
                Error::MissingImports { .. } => ErrorKind::Unlinked.because(error),
                Error::Spirv(_) => ErrorKind::BuildFailure.because(error),
                _ if error.is_exhaustion() => ErrorKind::OutOfHostMemory.because(error),
                _ => ErrorKind::BuildFailure
                    .because(format_args!("the kernel `{}`: {error}", kernel.name)),
            })?;
        let (name, variables) = (kernel.name.clone(), Arc::clone(&self.variables));
        let cost = if pauses { ItemCost::dependent() } else { ItemCost::default() };
        Ok(Code {
            name,
            loaded,
            debugged_entry,
            mode,
            stack_bytes,
            pauses,
            variables,
            uses: kernel.uses,
            cost,
        })
    }
}

impl device::Module for Module {
    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn device::Code>> {
        let (variants, kernel) = (&self.kernels[kernel], &self.program.kernels()[kernel]);
        let Shape { group_size, group_count, global_offset, huge_allocations: huge, .. } = *shape;
        let variant = self
            .options
            .variant(&self.program, kernel, group_size, group_count, global_offset, huge)
            .ok()
            .map(|variant| variant.with_foreign_pointers(shape.foreign_pointers))
            .map(|variant| variant.with_aliased_pointers(shape.aliased_pointers));
        Ok(variants.get_or_compile(variant, || self.compile(kernel, variant))?)
    }

    fn max_cooperative_groups(
        &self,
        _kernel: usize,
        _group_size: u32,
        _local_bytes: u32,
    ) -> Result<u32> {
        Ok((limits::threads() * limits::GROUPS_PER_THREAD) as u32)
    }
}
