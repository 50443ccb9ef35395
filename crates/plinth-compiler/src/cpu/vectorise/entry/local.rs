//! Moves a kernel's static local variables to the stack of the thread that runs the group.
//!
//! This must come last. While barriers are still calls, LLVM assumes that a barrier can change a
//! global but not a stack variable.

use plinth_llvm::{Builder, Module, Opcode, TypeKind, Value};
use rustc_hash::FxHashMap;

use super::super::widen::variable_with_margins;
use crate::intrinsic::space;

/// A cache line, so that the rows of a tile do not straddle lines.
const ALIGNMENT: u32 = 64;

pub fn move_to_stack<'m>(module: &'m Module, function: Value<'m>) {
    let b = module.builder();
    b.at_start(function.entry());
    let locals =
        module.globals().filter(|global| global.ty().kind() == TypeKind::Pointer(space::LOCAL));
    let on_stack = |global: Value<'m>| {
        let (bytes, alignment) = (module.size_of(global.value_type()), global.alignment());
        let variable = variable_with_margins(&b, bytes, alignment.max(ALIGNMENT), &global.name());
        (global, b.cast(Opcode::AddrSpaceCast, variable, global.ty()))
    };
    let mut moved: FxHashMap<_, _> = locals.map(on_stack).collect();
    if moved.is_empty() {
        return;
    }
    for instruction in function.instructions() {
        for (index, operand) in instruction.operands().enumerate().filter(|(_, o)| o.is_constant())
        {
            instruction.set_operand(index, expand(&b, operand, &mut moved));
        }
    }
}

/// Rebuilds `constant` as instructions if it refers to a variable that has moved.
fn expand<'m>(
    b: &Builder<'m>,
    constant: Value<'m>,
    moved: &mut FxHashMap<Value<'m>, Value<'m>>,
) -> Value<'m> {
    if let Some(&new) = moved.get(&constant) {
        return new;
    }
    if constant.is_global_variable() || constant.is_function() {
        return constant;
    }
    let operands: Vec<_> = constant.operands().map(|operand| expand(b, operand, moved)).collect();
    if operands.iter().copied().eq(constant.operands()) {
        return constant;
    }
    *moved.entry(constant).or_insert(b.rebuild(constant, &operands))
}
