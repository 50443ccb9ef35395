//! Instruments portable IR for `plinth check`.
//!
//! The checks are inline code over shadow memory, so the vectoriser widens them with the rest of
//! the kernel. The checker's [handler](abi::Handler) is called only for a failed check, or to look
//! up a pointer that was loaded from memory.

pub mod abi;
mod access;
mod barriers;
pub mod coverage;
mod definedness;
mod flow;
mod guard;
mod heap;
mod masks;
mod objects;
mod origin;
mod plan;
mod prepare;
mod probe;
mod races;
mod shadows;
mod speculation;
mod synchronisation;
mod taint;
mod tainted_bits;
mod transfer;
mod uses;

use std::cell::RefCell;

use plinth_llvm::{Module, Value, isolated};
use plinth_spirv::{Kernel, Program, Symbol};

use crate::intrinsic::{Intrinsic, KERNEL};
use crate::{Error, frontend};
use access::Access;
use guard::Guards;
pub use objects::FOUND;
use objects::Objects;
pub use plan::{Action, Checks, Effect, Habits, Location, Mode, Object, Plan, Site, Source, Space};
use probe::Probe;
use synchronisation::Synchronisation;

/// The [`Plan`] that describes the code from [`translate`].
pub fn plan(program: &Program, kernel: &Kernel, checks: Checks) -> Result<Plan, Error> {
    isolated(|| Ok(instrumented(program, kernel, checks)?.1))?
}

/// Like [`frontend::translate`], for code that needs an [`abi::Table`] after its arguments.
pub fn translate(
    program: &Program,
    kernel: &Kernel,
    checks: Checks,
) -> Result<(Module, Plan), Error> {
    let (mut module, plan) = instrumented(program, kernel, checks)?;
    module.strip_debug_info();
    module.verify()?;
    module.run_passes("globaldce,function(mem2reg,simplifycfg)", None)?;
    Ok((module, plan))
}

fn instrumented(
    program: &Program,
    kernel: &Kernel,
    checks: Checks,
) -> Result<(Module, Plan), Error> {
    let mut module = frontend::translate_for_checker(program, kernel)?;
    prepare::run(&mut module, checks)?;
    let mut plan = instrument(&module, kernel, checks);
    for object in &mut plan.objects {
        if let Source::Declared { space, name, .. } = &mut object.source {
            *name = source_name(program, *space, name).unwrap_or_default().into();
        }
    }
    Ok((module, plan))
}

/// The source-level name of the variable that is called `name` in the IR.
fn source_name<'a>(program: &'a Program, space: Space, name: &'a str) -> Option<&'a str> {
    // LLVM's passes append suffixes after a dot.
    if space == Space::Private {
        return name.split('.').next();
    }
    // The front end appends the module and the id to a global's name. Clang prefixes the name of
    // its function.
    let mut parts = name.rsplit('_');
    let symbol = Symbol { id: parts.next()?.parse().ok()?, module: parts.next()?.parse().ok()? };
    program.module(symbol).name(symbol.id).rsplit('.').next()
}

fn instrument(module: &Module, kernel: &Kernel, mut checks: Checks) -> Plan {
    let functions: Vec<_> = module.functions().filter(|f| !f.is_declaration()).collect();
    let is_entry = |function: Value| function.name() == KERNEL;
    let is_elsewhere = |call: Value| call.parent().is_some_and(|block| !is_entry(block.function()));
    let calls = Intrinsic::calls(module);
    let has_masks_elsewhere =
        calls.iter().any(|it| matches!(it.0, Intrinsic::Masked(_)) && is_elsewhere(it.1));
    // Barriers are counted in a variable of the entry, which a recursive function cannot reach.
    if has_masks_elsewhere
        || calls.iter().any(|it| it.0 == Intrinsic::Barrier && is_elsewhere(it.1))
    {
        (checks.races, checks.barriers) = (false, false);
    }

    let sites = RefCell::new(Plan::new().sites);
    let [builder, top] = [(); 2].map(|()| module.builder());
    let mut objects = Objects::new(module, kernel);
    let mut accesses: Vec<Vec<_>> = (functions.iter().map(|function| function.instructions()))
        .map(|all| all.into_iter().filter_map(|it| Access::of(it, &mut objects)).collect())
        .collect();
    let looks_up = objects.finish(accesses.iter().flatten(), checks);
    let mut habits = Habits::default();
    for (&function, accesses) in functions.iter().zip(&mut accesses) {
        let synchronisation = Synchronisation::of(function, accesses);
        if is_entry(function) {
            habits = Habits {
                reads_flags: habits.reads_flags,
                signals_host: habits.signals_host,
                computes_scopes: habits.computes_scopes,
                ..synchronisation.habits
            };
        }
        habits.reads_flags |= synchronisation.habits.reads_flags;
        habits.signals_host |= synchronisation.habits.signals_host;
        habits.computes_scopes |= synchronisation.habits.computes_scopes;
        let probe = Probe::new(&builder, &top, function, kernel, &sites);
        let checks = match is_entry(function) {
            true => checks,
            false => Checks { races: false, barriers: false, ..checks },
        };
        Guards::run(&probe, &objects, accesses, &synchronisation, checks);
    }
    objects.pad();
    Plan { objects: objects.described(), sites: sites.take(), habits, looks_up }
}
