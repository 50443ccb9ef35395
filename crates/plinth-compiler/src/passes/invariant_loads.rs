//! Marks loads from constant variables as invariant, so that LLVM can move them past stores.
//!
//! The host may write such a variable between launches, so its value is not known at compile time.
//! Kernels reach it through generic pointers, so its loads can be found only after inlining.

use plinth_llvm::{Module, Opcode, Ordering, Value};

use crate::intrinsic::Intrinsic;

/// The attribute of the call that gives a constant variable's address.
pub const MARK: &str = "plinth-constant";

pub fn mark_loads(module: &Module) {
    let calls = Intrinsic::calls(module).into_iter();
    let variables = calls.filter(|(which, _)| *which == Intrinsic::Variable).map(|(_, call)| call);
    mark_loads_through(variables.filter(|call| call.string_attribute(MARK).is_some()).collect());
}

/// Marks the plain loads from what `pointers` point into, which nothing writes during a launch.
fn mark_loads_through(mut pointers: Vec<Value<'_>>) {
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users() {
            match user.opcode() {
                Some(Opcode::Gep | Opcode::AddrSpaceCast) => pointers.push(user),
                Some(Opcode::Load)
                    if !user.is_volatile() && user.ordering() == Ordering::NotAtomic =>
                {
                    user.set_metadata("invariant.load", None, &[]);
                }
                _ => {}
            }
        }
    }
}
