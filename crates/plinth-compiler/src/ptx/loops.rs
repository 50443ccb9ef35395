//! Finishes the unrolling of loops whose length is known only at run time.
//!
//! LLVM unrolls such a loop by four, and leaves the odd iterations in a loop that nothing may unroll.
//! In a short inner loop, such as a filter's, those are half of the work, and each waits for its
//! own loads.

use plinth_llvm::{Machine, Module, Value};

use crate::Error;

/// Only loops with a small bound on their length are touched.
const PASSES: &str = "function(loop-unroll<O3;upperbound;no-runtime;no-partial;no-peeling>,\
    instcombine<no-verify-fixpoint>,simplifycfg,early-cse)";

pub(super) fn unroll_remainders(module: &mut Module, machine: &Machine) -> Result<(), Error> {
    for instruction in module.functions().flat_map(Value::instructions) {
        instruction.remove_metadata("llvm.loop");
    }
    Ok(module.run_passes(PASSES, Some(machine))?)
}
