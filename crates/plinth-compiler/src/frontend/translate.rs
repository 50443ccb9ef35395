//! Translates a kernel: its entry, each function that it reaches, and then the whole-module passes.

use plinth_llvm::{LineTables, Module};
use plinth_spirv::{Kernel, Program, invalid, limits};

use super::body::Body;
use super::lines::Lines;
use super::unit::Unit;
use super::{Result, control_flow, entry, volatile};
use crate::Error;
use crate::intrinsic::Intrinsic;
use crate::passes::subnormals;

/// Translates one of `program`'s kernels. The result has passed LLVM's verifier.
pub fn translate(program: &Program, kernel: &Kernel) -> std::result::Result<Module, Error> {
    run(program, kernel, Detail::None)
}

/// Like [`translate`], and gives each instruction its function's name and, as far as the module
/// knows them, its file and line; see [`plinth_llvm::Value::locations`].
pub fn translate_with_lines(
    program: &Program,
    kernel: &Kernel,
) -> std::result::Result<Module, Error> {
    run(program, kernel, Detail::Lines)
}

/// Like [`translate_with_lines`], with the marks that only the checker's instrumentation understands.
pub fn translate_for_checker(
    program: &Program,
    kernel: &Kernel,
) -> std::result::Result<Module, Error> {
    run(program, kernel, Detail::Marks)
}

/// Like [`translate_with_lines`], and describes the variables too. Calls of [`SHOWN`](crate::intrinsic::SHOWN)
/// keep them in memory.
pub fn translate_for_debugger(
    program: &Program,
    kernel: &Kernel,
) -> std::result::Result<Module, Error> {
    run(program, kernel, Detail::Variables)
}

/// How much of the source is described.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    None,
    Lines,
    Marks,
    Variables,
}

fn run(program: &Program, kernel: &Kernel, detail: Detail) -> std::result::Result<Module, Error> {
    if !kernel.missing_imports.is_empty() {
        let (kernel, symbols) = (kernel.name.clone(), kernel.missing_imports.clone());
        return Err(Error::MissingImports { kernel, symbols });
    }
    let module = Module::new(&kernel.name);
    let built = build(&module, program, kernel, detail).and_then(|()| verify(&module));
    built.map_err(|error| error.within(format!("the kernel `{}`", kernel.name)))?;
    Ok(module)
}

fn build(module: &Module, program: &Program, kernel: &Kernel, detail: Detail) -> Result<()> {
    kernel.refused_mode.clone().map_or(Ok(()), Err)?;
    // A recursive kernel is not inlined, unless it queries a pointer's address space.
    let check_inlined_size = || limits::INLINED_BYTES.check(kernel.inlined_bytes);
    if !kernel.uses.recursion {
        check_inlined_size()?;
    }
    limits::PRIVATE_BYTES.check(kernel.private_bytes)?;
    limits::STATIC_LOCAL_BYTES.check(kernel.static_local_bytes)?;
    let (builder, tables) =
        (module.builder(), (detail != Detail::None).then(|| LineTables::new(module)));
    let lines =
        tables.as_ref().map(|tables| Lines::new(&builder, tables, detail == Detail::Variables));
    let unit = Unit::new(&builder, program, kernel, lines, detail == Detail::Marks);
    entry::define(&unit)?;
    while let Some(symbol) = unit.next_function() {
        define(&unit, symbol)?;
    }
    if Intrinsic::calls(module).iter().any(|(which, _)| *which == Intrinsic::AddressSpace) {
        check_inlined_size()?;
    }
    volatile::run(&builder, unit.volatile.take());
    subnormals::declare(&builder, &kernel.floats);
    if detail == Detail::Variables {
        module.functions().for_each(plinth_llvm::Value::repair_locations);
    }
    Ok(())
}

/// Runs LLVM's verifier. It mainly catches definitions that do not dominate their uses.
fn verify(module: &Module) -> Result<()> {
    let cause =
        |error: plinth_llvm::Error| error.to_string().lines().take(4).collect::<Vec<_>>().join(" ");
    module.verify().map_err(|error| invalid!("{}", cause(error)))
}

fn define<'m>(unit: &'m Unit<'m>, symbol: plinth_spirv::Symbol) -> Result<()> {
    let body = Body::start(unit, symbol)?;
    let first = control_flow::translate(&body)?;
    unit.builder.at_end(body.prologue).br(first);
    Ok(())
}
