//! The reference mode: a kernel as plain scalar code for one work-item.
//!
//! It is the oracle that vectorised code is tested against, and the way out for what cannot be
//! vectorised, so it does as little as it can. Calls are inlined, so that addresses can be traced,
//! but control flow keeps its shape, unless a recursive kernel may spin.
//! A work-item reads its place from an [`Item`](super::abi::Item), and calls the device to wait for others.

mod item;
mod locals;
mod sites;
mod steps;
mod sub_groups;

use plinth_llvm::{Module, Site, Value};
use plinth_spirv::Kernel;

use super::abi::{ENTRY, host};
use crate::analysis::may_spin;
use crate::cpu::division::guard_division;
use crate::intrinsic::{Intrinsic, KERNEL};
use crate::passes::{canonicalise, lock_step};

/// A kernel whose SPIR-V would be longer than this with every call inlined keeps its calls.
const INLINED_BYTES: u64 = 4 << 20;

/// A function that waits by a tail call to itself then needs no stack for it.
const RECURSION_TO_LOOPS: &str =
    "function(simplifycfg,tailcallelim),always-inline,globaldce,function(sroa,early-cse)";

/// What the device must provide to run a kernel in reference mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub sub_group_size: u32,
    pub static_local_bytes: u64,
    pub static_local_alignment: u32,
    /// Work-items wait for one another, so each needs a stack of its own.
    pub waits: bool,
}

/// Why a kernel is in reference mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    /// Calls are kept.
    Debugger,
    /// It has too many checks to vectorise. They find the races that lock-step would hide, so a kernel with
    /// no other use for it does without.
    RaceChecks,
}

/// Turns portable IR, with its host calls lowered, into an [`ItemEntry`](super::abi::ItemEntry).
pub fn run(
    module: &mut Module,
    kernel: &Kernel,
    sub_group_size: u32,
    purpose: Purpose,
) -> Result<Needs, plinth_llvm::Error> {
    if purpose != Purpose::Debugger && kernel.inlined_bytes <= INLINED_BYTES {
        for function in module.functions().filter(|it| !it.is_declaration() && it.name() != KERNEL)
        {
            function.add_attribute(Site::Function, "alwaysinline", 0);
        }
    }
    lock_step::guard_stores(module);
    module.run_passes("function(sroa),always-inline,globaldce,function(sroa,early-cse)", None)?;
    if kernel.uses.recursion && may_spin(module) {
        module.run_passes(RECURSION_TO_LOOPS, None)?;
    }
    lock_step::remove_guards(module);
    let has_masks = Intrinsic::calls(module).iter().any(|it| matches!(it.0, Intrinsic::Masked(_)));
    let may_split = has_masks || may_spin(module);
    if may_split {
        let defined = module.functions().filter(|it| !it.is_declaration());
        for name in defined.map(Value::name).collect::<Vec<_>>() {
            canonicalise::run(module, &name, None)?;
        }
    }
    let has_volatile = || module.functions().flat_map(Value::instructions).any(Value::is_volatile);
    if purpose != Purpose::RaceChecks
        || may_split
        || kernel.uses.sees_sub_groups()
        || has_volatile()
    {
        steps::insert(module, kernel.uses.sees_sub_groups());
    }
    // Division by zero has no defined result, but must not trap.
    guard_division(module);
    sub_groups::lower(module, sub_group_size, may_split);
    let (static_local_bytes, static_local_alignment) = locals::place(module);
    item::lower_queries(module, sub_group_size);
    if let Some(kernel) = module.function(KERNEL) {
        kernel.named(ENTRY);
    }
    let waits = [host::BARRIER, host::MEET].iter().any(|name| module.function(name).is_some());
    module.run_passes("function(early-cse),globaldce", None)?;
    Ok(Needs { sub_group_size, static_local_bytes, static_local_alignment, waits })
}
