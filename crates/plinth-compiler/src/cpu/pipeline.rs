//! The order of the CPU's passes, and the fallback to reference mode.

use std::time::Instant;

use plinth_llvm::{Machine, Module, Opcode, Output, Site, Value, isolated};
use plinth_spirv::{Kernel, Program};

use super::abi::{DEFAULT_SUB_GROUP_SIZE, ENTRY, STACK_GUARD_BYTES, SUB_GROUP_SIZES};
use super::reference::Purpose;
use super::vectorise::{self, Variant};
use super::{
    Mode, Object, Options, context, host_calls, long_blocks, maths, outline, polls, reference,
    subnormals,
};
use crate::cache;
use crate::instrument::{self};
use crate::intrinsic::SHOWN;
use crate::{Error, frontend, passes};

/// A checked access takes ten times as long to compile for vectors, and more in a long kernel.
const MOST_VECTORISED_CHECKS: usize = 128;

/// The checks of a shuffle in divergent code are two more such points.
const MOST_CHECKED_SUSPENSION_POINTS: usize = 12;

/// Compiles a kernel, or takes it from the cache.
///
/// The kernel is vectorised for `variant`. With no variant, or if vectorising fails, it is compiled
/// in reference mode. The error from a failure is returned with the object, unless that came from
/// the cache.
pub fn compile(
    program: &Program,
    kernel: &Kernel,
    variant: Option<Variant>,
    options: &Options,
) -> Result<(Object, Option<Error>), Error> {
    let tools = (options.checks, options.coverage, options.debug);
    let key = cache::key((program.digest(), &kernel.name, variant, &options.target, tools));
    let cache = options.cache.as_ref();
    if let Some(object) = cache.and_then(|cache| Object::from_bytes(&cache.get(&key)?)) {
        tracing::debug!("`{}` was in the cache", kernel.name);
        if variant.is_some() && object.mode != Mode::Vectorised {
            tracing::warn!(
                "`{}` runs in reference mode, since it could not be vectorised when it was cached",
                kernel.name
            );
        }
        return Ok((object, None));
    }
    let start = Instant::now();
    let job = Job { program, kernel, options };
    let compiled = job.finish(variant, |mut built| {
        let (stack_bytes, pauses) = (stack_bytes(&built.module), built.pauses);
        let code = built.module.emit(&built.machine, Output::Object)?;
        let object = Object { mode: built.mode, stack_bytes, pauses, code };
        if let Some(cache) = cache {
            cache.put(&key, &object.to_bytes());
        }
        Ok(object)
    })?;
    tracing::info!("compiled `{}` in {:.1?}", kernel.name, start.elapsed());
    Ok(compiled)
}

fn stack_bytes(module: &Module) -> u64 {
    let variables =
        module.functions().flat_map(Value::instructions).filter(|it| it.is(Opcode::Alloca));
    variables.map(|it| module.size_of(it.allocated_type()) + u64::from(it.alignment())).sum()
}

pub(super) struct Job<'a> {
    pub program: &'a Program,
    pub kernel: &'a Kernel,
    pub options: &'a Options,
}

/// A module that is ready for code generation.
pub(super) struct Built {
    pub module: Module,
    pub machine: Machine,
    pub mode: Mode,
    pub pauses: bool,
    pub report: String,
}

impl Job<'_> {
    /// Builds the kernel and passes it to `emit`, on a separate thread. If vectorising failed and
    /// reference mode was used, also returns that error.
    pub(super) fn finish<T: Send>(
        &self,
        variant: Option<Variant>,
        emit: impl Fn(Built) -> Result<T, Error> + Sync,
    ) -> Result<(T, Option<Error>), Error> {
        let attempt = |variant| isolated(|| emit(self.build(variant, false)?))?;
        match attempt(variant) {
            // Do not fall back when memory ran out: the slow code would be cached, and used even
            // once memory is free.
            Err(error) if variant.is_some() && !error.is_exhaustion() => {
                let result = attempt(None)?;
                tracing::warn!("`{}` runs in reference mode: {error}", self.kernel.name);
                Ok((result, Some(error)))
            }
            result => Ok((result?, None)),
        }
    }

    /// `is_long` says that the kernel's checks are known to be too many to vectorise.
    fn build(&self, mut variant: Option<Variant>, mut is_long: bool) -> Result<Built, Error> {
        let target = &self.options.target;
        let machine = target.machine()?;
        // Unrolling these would save little, and take long to compile.
        let has_long_checks = self.options.checks.is_some_and(|it| it.races || it.uninitialised);
        let mut purpose = if self.options.debug { Purpose::Debugger } else { Purpose::Plain };
        let mut module = match self.options.checks {
            Some(checks) => {
                let (module, plan) = instrument::translate(self.program, self.kernel, checks)?;
                if is_long || plan.accesses() > MOST_VECTORISED_CHECKS && has_long_checks {
                    (variant, is_long) = (None, true);
                    purpose = if checks.races { Purpose::RaceChecks } else { purpose };
                }
                module
            }
            None if self.options.coverage => {
                instrument::coverage::translate(self.program, self.kernel)?
            }
            None if self.options.debug => {
                frontend::translate_for_debugger(self.program, self.kernel)?
            }
            None => frontend::translate(self.program, self.kernel)?,
        };
        module.set_target(&machine);
        lower(&mut module)?;
        host_calls::lower(&module);
        maths::mark_reciprocal_roots(&module);

        let sub_group_size = self.kernel.sub_group_size(DEFAULT_SUB_GROUP_SIZE);
        if !SUB_GROUP_SIZES.contains(&sub_group_size) {
            return Err(Error::Unsupported(format!("sub-groups of {sub_group_size}")));
        }
        let (mode, report, may_wait) = match variant {
            Some(variant) => {
                let options = vectorise::Options {
                    isa: target.isa,
                    variant,
                    sub_group_size,
                    unrolls: !has_long_checks,
                    most_suspension_points: has_long_checks
                        .then_some(MOST_CHECKED_SUSPENSION_POINTS),
                };
                // Instrumented code accesses only memory whose size the checker knows.
                let known = variant.known_pointers(&self.kernel.pointer_offsets);
                let known = self.options.checks.is_none().then_some(&known[..]);
                let report = match vectorise::run(&mut module, &machine, &options, known) {
                    Err(vectorise::Error::TooManySuspensionPoints(_)) => {
                        return self.build(None, true);
                    }
                    report => report?,
                };
                (Mode::Vectorised, report.to_string(), report.polls)
            }
            None => (
                Mode::Reference(reference::run(&mut module, self.kernel, sub_group_size, purpose)?),
                String::new(),
                true,
            ),
        };
        if may_wait {
            polls::count(&module);
        }
        if is_long {
            shorten(&mut module)?;
        }
        let pauses = context::needs_group(&module);
        context::pass_down(&module, mode == Mode::Vectorised);

        subnormals::lower(&module, self.kernel);
        maths::lower(&module, target);
        long_blocks::cut(&module);
        for function in module.functions().filter(|function| !function.is_declaration()) {
            function.add_string_attribute("probe-stack", "inline-asm");
            function.add_string_attribute("stack-probe-size", &(STACK_GUARD_BYTES / 2).to_string());
        }
        if self.options.debug {
            finish_for_debugger(&module);
        }
        // LLVM's code generator may crash on what its verifier would refuse.
        module.verify()?;
        Ok(Built { module, machine, mode, pauses, report })
    }
}

/// Moves the checks of a scalar kernel into functions, an access or two in each.
fn shorten(module: &mut Module) -> Result<(), Error> {
    module.run_passes("function(unreachableblockelim)", None)?;
    passes::lifetimes::remove(module);
    if let Some(entry) = module.function(ENTRY) {
        for pair in entry.reverse_postorder().windows(2) {
            pair[1].move_after(pair[0]);
        }
        outline::run(module, entry, outline::Lengths { whole: 400, region: 12, per_value: 24 });
    }
    Ok(())
}

fn finish_for_debugger(module: &Module) {
    for call in module.function(SHOWN).map(Value::users).unwrap_or_default() {
        module.erase(call);
    }
    for function in module.functions().filter(|function| !function.is_declaration()) {
        function.repair_locations();
        function.remove_attribute(Site::Function, "alwaysinline");
        for attribute in ["noinline", "optnone"] {
            function.add_attribute(Site::Function, attribute, 0);
        }
        function.add_string_attribute("frame-pointer", "all");
    }
}

/// Lowers what the CPU has no hardware for: images, saturating conversions and address-space
/// queries.
pub(crate) fn lower(module: &mut Module) -> Result<(), Error> {
    passes::images::run(module);
    passes::saturation::run(module);
    super::address_spaces::run(module)
}
