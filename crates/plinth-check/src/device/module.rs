//! Modules whose kernels the CPU compiles with checks, and the plan of each kernel's checks.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use plinth_compiler::instrument::{self, Checks, Object, Plan, Source};
use plinth_core::device::{Code, Module, Shape};
use plinth_core::observer::Launch;
use plinth_core::{ErrorKind, Result};
use plinth_finding::demangle;
use plinth_spirv::{Kernel, ParameterKind, Program};

/// The kernels that follow no pointers but their parameters, by their programs' digests and their names.
static DIRECT: RwLock<BTreeSet<([u8; 32], String)>> = RwLock::new(BTreeSet::new());

pub fn reaches_only_arguments(launch: &Launch) -> bool {
    DIRECT.read().contains(&(*launch.program().digest(), launch.info().name.clone()))
}

pub struct WatchedModule {
    inner: Arc<dyn Module>,
    program: Arc<Program>,
    variables: Arc<[usize]>,
    checks: Checks,
    kernels: Vec<OnceLock<Result<Arc<Instrumented>>>>,
}

/// An instrumented kernel.
pub struct Instrumented {
    pub kernel: Kernel,
    /// Demangled.
    pub name: String,
    /// Tells it from the kernels of other modules that have its name.
    pub digest: [u8; 32],
    pub plan: Plan,
    pub checks: Checks,
    pub variables: Arc<[usize]>,
}

pub struct WatchedCode {
    pub inner: Arc<dyn Code>,
    pub instrumented: Arc<Instrumented>,
}

impl Code for WatchedCode {}

impl WatchedModule {
    pub fn new(
        inner: Arc<dyn Module>,
        program: Arc<Program>,
        variables: &[usize],
        checks: Checks,
    ) -> Self {
        let kernels = program.kernels().iter().map(|_| OnceLock::new()).collect();
        Self { inner, program, variables: variables.into(), checks, kernels }
    }
}

impl Module for WatchedModule {
    fn prepare(&self, index: usize, shape: &Shape) -> Result<Arc<dyn Code>> {
        let inner = self.inner.prepare(index, shape)?;
        let instrumented = self.kernels[index].get_or_init(|| {
            let (kernel, checks) = (self.program.kernels()[index].clone(), self.checks);
            let plan = instrument::plan(&self.program, &kernel, checks);
            let plan = plan.map_err(|error| ErrorKind::BuildFailure.because(error))?;
            let is_argument = |offset| kernel.parameters.iter().any(|it| it.offset == offset && it.kind == ParameterKind::GlobalPointer);
            let is_direct = |object: &Object| !matches!(object.source, Source::Argument(offset) if !is_argument(offset));
            if !plan.looks_up && plan.objects.iter().all(is_direct) {
                DIRECT.write().insert((*self.program.digest(), kernel.name.clone()));
            }
            Ok(Arc::new(Instrumented {
                plan,
                name: demangle(&kernel.name),
                digest: *self.program.digest(),
                kernel,
                checks,
                variables: self.variables.clone(),
            }))
        });
        Ok(Arc::new(WatchedCode { inner, instrumented: instrumented.clone()? }))
    }

    fn max_cooperative_groups(
        &self,
        kernel: usize,
        group_size: u32,
        local_bytes: u32,
    ) -> Result<u32> {
        self.inner.max_cooperative_groups(kernel, group_size, local_bytes)
    }
}
