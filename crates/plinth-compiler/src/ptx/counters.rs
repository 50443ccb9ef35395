//! CUDA's `atomicInc` and `atomicDec`, as the one instruction that the GPU has for each.
//!
//! SPIR-V has neither. Plinth's HIP headers write them as loops of compare-and-swap, which any
//! driver can run, in functions with the names below. When a whole grid contends for one counter,
//! such a loop is thousands of times slower than the instruction.

use plinth_llvm::{Module, Value};

use crate::Error;
use crate::intrinsic::{scope, space};

/// How each function's name starts, and LLVM's operation.
const COUNTERS: [(&str, &str); 2] =
    [("__plinth_atomic_inc_", "uinc_wrap"), ("__plinth_atomic_dec_", "udec_wrap")];

/// Comes before any inlining.
pub(super) fn lower(module: &mut Module) -> Result<(), Error> {
    for (prefix, operation) in COUNTERS {
        if loops(module, prefix).is_empty() {
            continue;
        }
        let (name, scope) = (format!("counter.{operation}"), scope::DEVICE);
        module.link(format!(
            "define i32 @{name}(ptr %counter, i32 %limit) {{
               %old = atomicrmw {operation} ptr %counter, i32 %limit syncscope(\"{scope}\") monotonic
               ret i32 %old
             }}"
        ))?;
        let instruction = module.function(&name).expect("it was just linked").make_internal();
        loops(module, prefix).into_iter().for_each(|it| it.replace_with(instruction));
    }
    Ok(())
}

fn loops<'m>(module: &'m Module, prefix: &str) -> Vec<Value<'m>> {
    let word = module.int(32);
    let signature = word.function(&[module.pointer(space::GENERIC), word]);
    module
        .functions()
        .filter(|it| it.name().starts_with(prefix) && it.value_type() == signature)
        .collect()
}
