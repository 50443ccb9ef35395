//! Removes the marks that inlining puts around the life of a variable.

use plinth_llvm::{Module, Value};

pub fn remove(module: &Module) {
    let marks = module.functions().filter(|it| it.name().starts_with("llvm.lifetime."));
    marks.flat_map(Value::users).for_each(|call| module.erase(call));
}
