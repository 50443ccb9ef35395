//! Counts how often work-items run each block, for `plinth coverage`.
//!
//! The address of the counters, each of 8 bytes, follows the kernel's arguments.

use std::collections::BTreeSet;

use plinth_llvm::{AtomicOp, Module, Opcode, Ordering, Value, isolated};
use plinth_spirv::{Kernel, Program};

use crate::intrinsic::{Intrinsic, LOCK_FREE, scope, space};
use crate::{Error, frontend};

/// The files and lines that one counter stands for.
pub type Lines = BTreeSet<(String, u32)>;

/// What each counter of the code from [`translate`] stands for.
pub fn plan(program: &Program, kernel: &Kernel) -> Result<Vec<Lines>, Error> {
    isolated(|| {
        let module = frontend::translate_with_lines(program, kernel)?;
        Ok(counted(&module).into_iter().map(|(_, lines)| lines).collect())
    })?
}

pub fn translate(program: &Program, kernel: &Kernel) -> Result<Module, Error> {
    let mut module = frontend::translate_with_lines(program, kernel)?;
    let b = module.builder();
    for (index, (start, _)) in counted(&module).into_iter().enumerate() {
        let arguments = Intrinsic::Host.call(b.before(start), &[]);
        let place = b.offset(arguments, module.i64(kernel.argument_bytes.into()));
        let counters =
            b.load(module.pointer(space::GLOBAL), place).set_metadata("invariant.load", None, &[]);
        let counter = b.offset(counters, module.i64((index * size_of::<u64>()) as i64));
        let count = b.atomic_rmw(AtomicOp::Add, counter, module.i64(1), Ordering::Relaxed);
        count.set_scope(scope::DEVICE).set_metadata(LOCK_FREE, None, &[]);
    }
    drop(b);
    module.strip_debug_info();
    Ok(module)
}

/// The first instruction of each block that has lines, with those.
fn counted(module: &Module) -> Vec<(Value<'_>, Lines)> {
    // A bare jump has the line of a closing brace, or of the branch that it ends.
    let is_code = |it: &&Value| {
        !it.is(Opcode::Phi)
            && !it.is(Opcode::Unreachable)
            && (!it.is(Opcode::Br) || it.condition().is_some())
    };
    let blocks = module.functions().flat_map(Value::blocks).filter_map(|block| {
        let instructions = block.instructions();
        let start = instructions.iter().find(|it| !it.is(Opcode::Phi) && !it.is(Opcode::Alloca))?;
        let places = instructions.iter().filter(is_code).flat_map(|it| it.locations());
        let lines: Lines = places.filter(|it| it.line != 0).map(|it| (it.file, it.line)).collect();
        (!lines.is_empty()).then_some((*start, lines))
    });
    blocks.collect()
}
