//! Tells LLVM what it cannot find out about pointers, so that it picks the cheapest loads.

use plinth_llvm::{Builder, Error, Machine, Module, Opcode, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::intrinsic::space;

/// Some producers make a generic pointer by way of an integer, which hides its address space from
/// LLVM, and for local memory is not even the same address.
pub(crate) fn recover_address_spaces(module: &Module) {
    let builder = module.builder();
    let instructions = module.functions().flat_map(Value::instructions);
    let generic = module.pointer(space::GENERIC);
    for cast in instructions.filter(|it| it.is(Opcode::IntToPtr) && it.ty() == generic) {
        let integer = cast.operand(0);
        if integer.operation() == Some(Opcode::PtrToInt) && integer.ty() == module.int(64) {
            let pointer = integer.operand(0);
            module
                .replace(cast, builder.before(cast).cast(Opcode::AddrSpaceCast, pointer, generic));
        }
    }
}

/// Makes the constant null stay null when it is cast to another space. LLVM does not assume that,
/// and for local memory the hardware adds or subtracts the base of a window. A test at run time would
/// not do, since 0 is also the address of a local variable on some cards.
pub(crate) fn keep_null(module: &Module) {
    let builder = module.builder();
    let instructions = module.functions().flat_map(Value::instructions);
    for cast in instructions.filter(|it| it.is(Opcode::AddrSpaceCast)) {
        let pointer = cast.operand(0);
        if may_be_given_null(pointer) {
            let choices = &mut FxHashMap::default();
            module.replace(cast, cast_each_choice(&builder, pointer, cast.ty(), cast, choices));
        }
    }
    // A cast of a constant is a constant, so nothing is built here.
    builder.at_start(module.functions().find(|it| !it.is_declaration()).expect("an entry").entry());
    let spaces = [space::GENERIC, space::GLOBAL, space::LOCAL].map(|space| module.pointer(space));
    for from in spaces {
        for to in spaces.into_iter().filter(|&to| to != from) {
            builder.cast(Opcode::AddrSpaceCast, from.zero(), to).replace_with(to.zero());
        }
    }
}

/// Casts `pointer` for `user`, by casting the pointers that it is chosen from.
fn cast_each_choice<'m>(
    builder: &Builder<'m>,
    pointer: Value<'m>,
    to: Type<'m>,
    user: Value<'m>,
    done: &mut FxHashMap<Value<'m>, Value<'m>>,
) -> Value<'m> {
    if let Some(&cast) = done.get(&pointer) {
        return cast;
    }
    if pointer.is(Opcode::Select) {
        let [yes, no] =
            [1, 2].map(|arm| cast_each_choice(builder, pointer.operand(arm), to, pointer, done));
        let select = builder.before(pointer).select(pointer.operand(0), yes, no);
        return *done.entry(pointer).or_insert(select);
    }
    if pointer.is(Opcode::Phi) {
        let phi = *done.entry(pointer).or_insert(builder.before(pointer).phi(to));
        let mut by_block = FxHashMap::default();
        for (choice, block) in pointer.incoming() {
            let end = block.terminator().expect("a predecessor has a terminator");
            let cast = || cast_each_choice(builder, choice, to, end, done);
            phi.add_incoming(*by_block.entry(block).or_insert_with(cast), block);
        }
        return phi;
    }
    builder.before(user).cast(Opcode::AddrSpaceCast, pointer, to)
}

/// Whether the constant null is among the pointers that phis and selects choose this one from.
fn may_be_given_null(pointer: Value<'_>) -> bool {
    let (mut pending, mut seen) = (vec![pointer], FxHashSet::default());
    while let Some(value) = pending.pop() {
        match value.operation() {
            _ if value.is_zero() => return true,
            Some(Opcode::Phi | Opcode::Select) if seen.insert(value) => {
                pending.extend(value.operands().filter(|it| it.ty().is_pointer()));
            }
            _ => {}
        }
    }
    false
}

/// Gives generic pointers the space that they point to, except those to private variables.
///
/// The optimiser replaces a variable that is only a copy of constant memory by that memory. It
/// would keep a cast to the private space, which is then wrong. Code generation makes those casts.
pub(crate) fn infer_address_spaces(module: &mut Module, machine: &Machine) -> Result<(), Error> {
    let instructions = module.functions().flat_map(Value::instructions);
    for variable in instructions.filter(|it| it.is(Opcode::Alloca)) {
        let hidden = module.builder().after(variable).freeze(variable);
        variable.replace_with(hidden);
        hidden.set_operand(0, variable);
    }
    module.run_passes("function(infer-address-spaces)", Some(machine))?;
    let instructions = module.functions().flat_map(Value::instructions);
    for hidden in
        instructions.filter(|it| it.is(Opcode::Freeze) && it.operand(0).is(Opcode::Alloca))
    {
        module.replace(hidden, hidden.operand(0));
    }
    Ok(())
}

/// Tells LLVM that pointer arguments are 16-byte aligned. Neighbouring fields and elements can then
/// share one load, and those of a packed structure are not read byte by byte.
pub(super) fn assume_aligned<'m>(module: &'m Module, entry: Value<'m>) {
    let is_pointer = |it: &Value| it.is(Opcode::Load) && it.ty() == module.pointer(space::GLOBAL);
    for argument in entry.instructions().into_iter().filter(is_pointer) {
        argument.set_metadata("align", None, &[module.i64(16)]).set_metadata("noundef", None, &[]);
    }
}
