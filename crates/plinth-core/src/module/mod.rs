//! Modules: programs on a device, and the linking of one with others.

pub mod native_binary;
mod variables;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use plinth_spirv::{Program, Source};

use self::variables::Variables;
use crate::context::Context;
use crate::device::{self, Code, Device, DeviceId, Shape};
use crate::dispatch::Kernels;
use crate::object::{Class, Object};
use crate::observer::Call;
use crate::platform::Conditions;
use crate::{Error, ErrorKind, Result, ensure};

/// A program with storage for its variables. Its kernels are compiled when they are first needed.
pub struct Module {
    pub object: Arc<Object>,
    pub(crate) context: Arc<Context>,
    pub(crate) device: DeviceId,
    own: Arc<Unit>,
    alone: Executable,
    linked: OnceLock<Executable>,
}

/// What one module brings to a link.
struct Unit {
    program: Arc<Program>,
    variables: Variables,
}

/// A program as its kernels run it.
pub(crate) struct Executable {
    pub program: Arc<Program>,
    pub code: Arc<dyn device::Module>,
    /// The code of its kernels for parts of ranges, once a launch has needed any.
    part_code: OnceLock<Arc<dyn device::Module>>,
    /// The other modules that it was linked with.
    others: Vec<Arc<Unit>>,
}

impl From<plinth_spirv::Error> for Error {
    fn from(error: plinth_spirv::Error) -> Self {
        ErrorKind::BuildFailure.because(error)
    }
}

impl Module {
    /// Reads and links `sources`, and initialises their variables on the device.
    pub fn new(
        call: Call,
        context: &Arc<Context>,
        device: DeviceId,
        sources: &[Source],
    ) -> Result<Arc<Self>> {
        let backend = context.device(device)?;
        let program = Arc::new(Program::build(sources)?);
        let variables = Variables::new(call, context, device, program.variables())?;
        let code = backend.load(program.clone(), variables.addresses())?;
        let alone = Executable {
            program: program.clone(),
            code,
            part_code: OnceLock::new(),
            others: Vec::new(),
        };
        let own = Arc::new(Unit { program, variables });
        let object = call.create(Class::Module, Some(&context.object));
        Ok(Arc::new(Self {
            object,
            context: context.clone(),
            device,
            own,
            alone,
            linked: OnceLock::new(),
        }))
    }

    /// The program as it was built, without what it has been linked with.
    pub fn program(&self) -> &Program {
        &self.own.program
    }

    pub(crate) fn executable(&self) -> &Executable {
        self.linked.get().unwrap_or(&self.alone)
    }

    pub(crate) fn backend(&self) -> &dyn Device {
        &**self.context.platform.device(self.device)
    }

    /// Whether it has imports that a link must resolve. Those that no kernel reaches do not count,
    /// unless it is a library with no kernels.
    pub fn has_imports(&self) -> bool {
        match self.program().kernels() {
            [] => !self.program().missing_imports().is_empty(),
            kernels => kernels.iter().any(|kernel| !kernel.missing_imports.is_empty()),
        }
    }

    /// The address and size of a variable.
    pub fn variable(&self, name: &str) -> Result<(usize, usize)> {
        let index = self.program().variable(name).ok_or_else(|| {
            ErrorKind::InvalidGlobalName
                .because(format_args!("the module has no variable `{name}`"))
        })?;
        Ok((self.own.variables.addresses()[index], self.program().variables()[index].size as usize))
    }

    /// The value that kernels take as a pointer to a function.
    pub fn function_pointer(&self, name: &str) -> Result<u64> {
        self.executable().program.function_pointer(name).ok_or_else(|| {
            let cause = format!("the module exports no function `{name}`");
            ErrorKind::InvalidFunctionName.because(cause)
        })
    }

    /// Resolves each module's imports against the others' exports. If any kernel is left with an
    /// import, nothing is linked. A module that was linked before stays as it is.
    pub fn link(modules: &[&Self]) -> Result<()> {
        let mut units: Vec<&Arc<Unit>> = Vec::new();
        for module in modules {
            let is_here = module.context.platform.are_one_card(module.device, modules[0].device);
            ensure!(is_here, InvalidArgument, "the modules are for different devices");
            for unit in [&module.own].into_iter().chain(&module.executable().others) {
                if !units.iter().any(|known| Arc::ptr_eq(known, unit)) {
                    units.push(unit);
                }
            }
        }
        let mut plans = Vec::new();
        for module in modules {
            if module.linked.get().is_none() && !module.program().missing_imports().is_empty() {
                let others = units.iter().filter(|unit| !Arc::ptr_eq(unit, &module.own));
                let others: Vec<_> = others.map(|&unit| unit.clone()).collect();
                let programs: Vec<_> = others.iter().map(|unit| &*unit.program).collect();
                let program = module.program().link(&programs);
                plans.push((
                    module,
                    program.map_err(|e| ErrorKind::LinkFailure.because(e))?,
                    others,
                ));
            }
        }
        let kernels = plans.iter().flat_map(|(_, program, _)| program.kernels());
        let missing: BTreeSet<_> = kernels.flat_map(|kernel| &kernel.missing_imports).collect();
        ensure!(missing.is_empty(), LinkFailure, "no module defines {}", quoted(missing));
        plans.into_iter().try_for_each(|(module, program, others)| module.adopt(program, others))
    }

    /// The addresses of its variables, and then of those of `others`.
    fn addresses(&self, others: &[Arc<Unit>]) -> Vec<usize> {
        let units = [&self.own].into_iter().chain(others);
        units.flat_map(|unit| unit.variables.addresses()).copied().collect()
    }

    /// Its kernels as they run parts of ranges.
    pub(crate) fn in_parts(self: &Arc<Self>) -> Result<Arc<dyn Kernels>> {
        let Executable { program, part_code, others, .. } = self.executable();
        let code = match part_code.get() {
            Some(code) => code,
            None => {
                let program = Arc::new(program.in_parts());
                let code = self.backend().load(program, &self.addresses(others))?;
                part_code.get_or_init(|| code)
            }
        };
        Ok(Arc::new(InParts { module: self.clone(), code: code.clone() }))
    }

    fn adopt(&self, program: Program, others: Vec<Arc<Unit>>) -> Result<()> {
        let addresses = self.addresses(&others);
        let (before, after) = (self.program().variables(), program.variables());
        variables::relocate(self.backend(), before, after, &addresses)?;
        let program = Arc::new(program);
        let code = self.backend().load(program.clone(), &addresses)?;
        self.linked.get_or_init(|| Executable {
            program,
            code,
            part_code: OnceLock::new(),
            others,
        });
        Ok(())
    }
}

impl Kernels for Module {
    fn shape_for(&self, kernel: usize, shape: &Shape, group_count: [u32; 3]) -> Result<Shape> {
        let limit = self.backend().properties().max_group_count;
        ensure!(
            (0..3).all(|axis| group_count[axis] <= limit[axis]),
            InvalidGlobalWidth,
            "{group_count:?} groups of kernel `{}` are past the limit of {limit:?}",
            self.program().kernels()[kernel].name
        );
        let Conditions { huge_allocations, decoded_images } = self.context.platform.conditions();
        Ok(Shape { group_count, huge_allocations, decoded_images, ..*shape })
    }

    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn Code>> {
        self.executable().code.prepare(kernel, shape)
    }
}

struct InParts {
    module: Arc<Module>,
    code: Arc<dyn device::Module>,
}

impl Kernels for InParts {
    fn shape_for(&self, kernel: usize, shape: &Shape, group_count: [u32; 3]) -> Result<Shape> {
        self.module.shape_for(kernel, shape, group_count)
    }

    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn Code>> {
        self.code.prepare(kernel, shape)
    }
}

/// Names in a sentence.
pub(crate) fn quoted<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
