//! Simplifies a kernel enough to trace its pointers, without letting LLVM optimise a bug away.
//!
//! Calls are inlined and variables are promoted to SSA values. No other pass runs first, since most
//! would delete an access that they can prove is undefined.

use plinth_llvm::{Error, Module, Opcode, Site, Value};
use rustc_hash::FxHashMap;

use super::objects::constant_offset;
use super::transfer::transfer;
use super::{Checks, heap, speculation};
use crate::analysis::moved_type;
use crate::intrinsic::{Intrinsic, KERNEL};

/// Marks the value that a variable has before its first assignment.
pub const UNSET: &str = "plinth.unset";

/// Larger variables stay in memory, where they have shadows.
const LARGEST_PROMOTED: u64 = 64;

/// A kernel that would have more instructions than this keeps its calls.
const INLINED_LIMIT: u64 = 500_000;

pub fn run(module: &mut Module, checks: Checks) -> Result<(), Error> {
    heap::hide_marks(module);
    let entry = module.function(KERNEL);
    let inlines = entry.is_some_and(|it| size(it, &mut FxHashMap::default()) <= INLINED_LIMIT);
    for function in module.functions().filter(|f| !f.is_declaration() && Some(*f) != entry) {
        if inlines {
            function.add_attribute(Site::Function, "alwaysinline", 0);
        }
        for index in 0..function.parameters().len() {
            function.remove_attribute(Site::Parameter(index), "noalias");
        }
        if checks.uninitialised {
            mark_unset(module, function);
        }
    }
    module.run_passes("always-inline,globaldce,function(unreachableblockelim,mem2reg)", None)?;
    crate::passes::lifetimes::remove(module);
    keep_overruns(module);
    module.run_passes("function(sroa<preserve-cfg>)", None)?;
    for function in module.functions().filter(|f| !f.is_declaration()) {
        if checks.races {
            speculation::run(module, function);
        }
        split_blocks(module, function);
    }
    Ok(())
}

/// The instructions of a function and of what it calls, counting a cycle once.
fn size<'m>(function: Value<'m>, known: &mut FxHashMap<Value<'m>, u64>) -> u64 {
    if let Some(&size) = known.get(&function) {
        return size;
    }
    known.insert(function, 0);
    let each = |it: Value<'m>| it.callee().map_or(1, |callee| size(callee, known).max(1));
    let total = function.instructions().into_iter().map(each).fold(0, u64::saturating_add);
    known.insert(function, total);
    total
}

fn mark_unset<'m>(module: &'m Module, function: Value<'m>) {
    let b = module.builder();
    let Some(end) = function.entry().terminator() else { return };
    let is_variable = |instruction: &Value| instruction.is(Opcode::Alloca);
    let instructions = function.entry().instructions();
    let first = instructions.iter().copied().find(|it| !is_variable(it)).unwrap_or(end);
    for variable in instructions.into_iter().take_while(is_variable) {
        let ty = variable.allocated_type();
        if module.size_of(ty) <= LARGEST_PROMOTED {
            let unset = b.before(first).freeze(ty.poison()).named(&format!("{}.", variable.name()));
            b.store(unset.set_metadata(UNSET, None, &[]), variable).aligned(variable.alignment());
        }
    }
}

/// Protects out-of-bounds accesses from SROA, which deletes any at a constant offset. It leaves a
/// variable alone if an offset is opaque.
fn keep_overruns(module: &Module) {
    let b = module.builder();
    for access in module.functions().flat_map(Value::instructions) {
        let Some(address) = access.address() else { continue };
        let (base, offset) = constant_offset(module, address);
        let end = (offset as u64).saturating_add(module.store_size_of(moved_type(access)));
        if base.is(Opcode::Alloca) && end > module.size_of(base.allocated_type()) {
            let hidden = b.before(access).offset(base, b.freeze(module.i64(offset)));
            access.set_operand(access.is(Opcode::Store).into(), hidden);
        }
    }
}

/// Splits blocks so that each instruction that may be checked starts one, as
/// [`before`](super::probe::Probe::before) requires. The entry block is left with only `alloca`s.
fn split_blocks<'m>(module: &'m Module, function: Value<'m>) {
    let b = module.builder();
    let (variables, rest): (Vec<_>, Vec<_>) =
        function.entry().instructions().into_iter().partition(|it| it.is(Opcode::Alloca));
    let fixed = variables.into_iter().filter(|variable| variable.operand(0).is_constant());
    fixed.for_each(|variable| b.before(rest[0]).take(variable));

    let is_checked = |it: &Value| {
        it.address().or(it.condition()).is_some()
            || transfer(*it).is_some()
            || Intrinsic::is_barrier(*it)
    };
    let checked: Vec<_> = function.instructions().into_iter().filter(is_checked).collect();
    // Split from the end, so that each instruction moves only once.
    for instruction in checked.into_iter().rev() {
        b.br(b.split_before(instruction));
    }
    let first = function.entry().instructions().into_iter().find(|it| !it.is(Opcode::Alloca));
    let body = b.br(b.split_before(first.expect("a block has a terminator")));
    b.br(b.split_before(body));
}
