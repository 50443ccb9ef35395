//! Finds the loads that may use the read-only cache, which the assembler also moves past stores.

use plinth_llvm::{Module, Opcode, Ordering, Site, Value};
use rustc_hash::FxHashSet;

use crate::intrinsic::{READ_ONLY, RESTRICT};

/// Carries a hint through LLVM's passes, which keep it without acting on it.
const HINT: &str = "nontemporal";

/// Keeps the calls that [mark a pointer](READ_ONLY) from being inlined before they are seen.
pub(super) fn is_mark(function: Value<'_>) -> bool {
    function.string_attribute(READ_ONLY).is_some()
}

/// Marks the loads through the pointers that such calls return, and removes the calls.
pub(super) fn apply_marks(module: &Module) {
    for instruction in module.functions().flat_map(Value::instructions) {
        instruction.remove_metadata(HINT);
    }
    for function in Vec::from_iter(module.functions().filter(|&it| is_mark(it))) {
        let is_constant = function.string_attribute(READ_ONLY).is_some_and(|it| it == "constant");
        let is_identity = |it: &Value| {
            it.callee() == Some(function)
                && it.arguments().first().is_some_and(|first| first.ty() == it.ty())
        };
        for call in function.users().into_iter().filter(is_identity) {
            for load in loads_through(&[call]) {
                match is_constant {
                    true => load.set_metadata("invariant.load", None, &[]),
                    false => load.set_metadata(HINT, None, &[module.i32(1)]),
                };
            }
            module.replace(call, call.operand(0));
        }
    }
}

/// Passes the hints on to the assembler. LLVM's code generator takes them for promises, and programs
/// do write what they have just read in this way. So a hint is dropped if anything else uses an
/// address that is made from the same pointer.
pub(super) fn follow_hints(module: &Module) {
    let is_hinted = |it: &Value| it.is(Opcode::Load) && it.has_metadata(HINT);
    let (hinted, others): (Vec<_>, Vec<_>) =
        module.functions().flat_map(Value::instructions).partition(is_hinted);
    if hinted.is_empty() {
        return;
    }
    let addresses = others.into_iter().flat_map(|it| match it.is(Opcode::Call) {
        true => it.arguments(),
        false => Vec::from_iter(it.address()),
    });
    let used = sources_of(addresses.filter(|it| it.ty().is_pointer()).collect());
    for load in hinted {
        load.remove_metadata(HINT);
        if sources_of(vec![load.operand(0)]).is_disjoint(&used) {
            load.set_metadata("invariant.load", None, &[]);
        }
    }
}

/// These pointers, and all that they are made from.
fn sources_of(mut pending: Vec<Value<'_>>) -> FxHashSet<Value<'_>> {
    let mut sources = FxHashSet::default();
    while let Some(pointer) = pending.pop() {
        if sources.insert(pointer) && derives(&pointer) {
            pending.extend(pointer.operands().filter(|it| it.ty().is_pointer()));
        }
    }
    sources
}

fn derives(value: &Value<'_>) -> bool {
    use Opcode::*;
    matches!(value.operation(), Some(Gep | AddrSpaceCast | Phi | Select | Freeze))
}

/// Marks the loads through those `restrict` parameters of `kernel` that it never writes through.
/// Where work-items work together, that is done only if `are_apart`: programs pass one array as both
/// input and output, and rely on a barrier between the two.
pub(super) fn mark_restricted(kernel: Value<'_>, are_apart: bool) {
    let listed = kernel.string_attribute(RESTRICT).filter(|_| are_apart).unwrap_or_default();
    let is_read_only = |&(index, _): &(usize, Value)| {
        let has = |attribute| kernel.has_attribute(Site::Parameter(index), attribute);
        has("readonly") && (has("noalias") || listed.split(',').any(|it| it.parse() == Ok(index)))
    };
    let parameters = kernel.parameters().into_iter().enumerate().filter(is_read_only);
    for load in loads_through(&Vec::from_iter(parameters.map(|(_, pointer)| pointer))) {
        load.set_metadata("invariant.load", None, &[]);
    }
}

/// The plain loads whose addresses are made from these pointers and from no others.
fn loads_through<'m>(roots: &[Value<'m>]) -> Vec<Value<'m>> {
    let (mut derived, mut pending) = (FxHashSet::from_iter(roots.iter().copied()), roots.to_vec());
    let mut choices = Vec::new();
    while let Some(pointer) = pending.pop() {
        let new = pointer.users().into_iter().filter(|it| derives(it) && derived.insert(*it));
        let start = pending.len();
        pending.extend(new);
        choices.extend(
            pending[start..].iter().filter(|it| it.is(Opcode::Phi) || it.is(Opcode::Select)),
        );
    }
    // What may also be another pointer is left out, with all that is made from it.
    let is_mixed =
        |it: &Value<'m>| it.operands().any(|it| it.ty().is_pointer() && !derived.contains(&it));
    let mut mixed = Vec::from_iter(choices.into_iter().filter(is_mixed));
    while let Some(pointer) = mixed.pop() {
        if derived.remove(&pointer) {
            mixed.extend(pointer.users().into_iter().filter(derives));
        }
    }
    let is_plain = |it: &Value| {
        it.is(Opcode::Load) && !it.is_volatile() && it.ordering() == Ordering::NotAtomic
    };
    derived.into_iter().flat_map(Value::users).filter(is_plain).collect()
}
