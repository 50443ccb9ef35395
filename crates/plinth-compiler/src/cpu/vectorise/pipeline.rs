//! The order of the vectoriser's passes, with LLVM's own clean-ups in between.

use plinth_llvm::{Machine, Module};

use super::layout::{Layout, Mapping};
use super::{
    Error, Options, Report, copies, early_exits, entry, fields, fission, gather_indices,
    grid_stride, ids, local_records, loop_hints, masked, masked_loads, masks, prepare, private,
    promote, shapes, small_arrays, suspend, widen,
};
use crate::analysis::{Cfg, indexes_only_known_objects, may_wait_for_groups};
use crate::cpu::abi::ENTRY;
use crate::cpu::division::guard_division;
use crate::cpu::outline;
use crate::intrinsic::KERNEL;
use crate::passes::{arguments, canonicalise, invariant_loads, lock_step, unrolling};

/// Optimises one work-item's code. It leaves out jump threading and loop unswitching, which could
/// duplicate a barrier or make converged lanes diverge, and `indvars`, which would widen counters that
/// differ between lanes to 64 bits.
const SIMPLIFY: &str = "function(\
    scalarizer,instcombine<no-verify-fixpoint>,simplifycfg,\
    loop-mssa(loop-rotate,licm),loop(loop-deletion,loop-unroll-full))";

/// Continues [`SIMPLIFY`], once the variables that its unrolling freed have been promoted.
///
/// Hoisting keeps one copy of an index that both sides of a branch compute. Otherwise their stores
/// are merged through a phi of the two, and become a scatter.
const AFTER_SIMPLIFY: &str = "function(\
    early-cse<memssa>,correlated-propagation,instcombine<no-verify-fixpoint>,\
    simplifycfg<hoist-common-insts;sink-common-insts>,adce)";

/// Arrays of up to twice the register file are unrolled. Spilling part of one costs no more than
/// keeping it in memory did.
const UNROLLING: unrolling::Budget =
    unrolling::Budget { array_bytes: 256, growth: 2000, access_size: 40 };

const AFTER_UNROLLING: &str = "function(early-cse<memssa>,\
    instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),adce)";

/// Promotes the widener's variables to SSA values, and removes dead code.
pub(super) const AFTER_WIDENING: &str =
    "globaldce,function(mem2reg,instsimplify,adce,simplifycfg,early-cse)";

/// Optimises the loops over vectors.
pub(super) const AFTER_ENTRY: &str = "globaldce,function(\
    mem2reg,simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,\
    loop-mssa(licm))";

/// Nearly all kernels are short enough to stay whole. For the others, a call is negligible beside a
/// region of this length.
const OUTLINING: outline::Lengths = outline::Lengths { whole: 400, region: 100, per_value: 24 };

/// The loop optimisations that are slow on long functions, and so run after outlining.
const AFTER_OUTLINING: &str = "function(loop(indvars),simplifycfg,adce)";

/// Replaces the kernel of `module` with the optimised [entry](crate::cpu::abi::Entry). Calls to
/// `plinth.math.*`, on scalars and vectors, are all that is left to lower.
///
/// `known_pointers` are the offsets of the arguments that point into the runtime's allocations. If
/// there is no such list, every pointer does.
pub fn run(
    module: &mut Module,
    machine: &Machine,
    options: &Options,
    known_pointers: Option<&[u32]>,
) -> Result<Report, Error> {
    let check = |module: &Module, after: &str| {
        tracing::trace!("after {after}:\n{module}");
        module.verify()
    };
    let llvm = |module: &mut Module, after: &str, pipeline: &str| {
        check(module, after)?;
        module.run_passes(pipeline, Some(machine))
    };
    let promote_then = |module: &mut Module, pipeline: &str| {
        promote::run(module, Some(machine))?;
        Ok::<_, Error>(module.run_passes(pipeline, Some(machine))?)
    };
    let canonicalise = |module: &mut Module, after: &str, function: &str| {
        check(module, after)?;
        canonicalise::run(module, function, Some(machine))
    };
    prepare::run(module, options)?;
    if options.variant.sees_groups {
        lock_step::guard_stores(module);
    }
    llvm(module, "prepare", lock_step::PREPARE)?;
    invariant_loads::mark_loads(module);
    let launch = lock_step::Launch {
        group_size: options.variant.group_size(),
        sub_group_size: options.sub_group_size,
        drifts: false,
        sees_sub_groups: options.variant.sees_groups,
        aliased_pointers: options.variant.aliased_pointers,
    };
    let exchanges = lock_step::run(module, launch);
    let without_unrolling = SIMPLIFY.replace(",loop-unroll-full", "");
    if options.unrolls && loop_hints::may_apply(module.function(KERNEL).ok_or(Error::NoKernel)?) {
        llvm(module, "lock-step", &without_unrolling)?;
        canonicalise(module, "rotate", KERNEL)?;
        loop_hints::run(module)?;
    }
    llvm(module, "loop hints", if options.unrolls { SIMPLIFY } else { &without_unrolling })?;
    promote_then(module, AFTER_SIMPLIFY)?;
    arguments::read_in_place(module, module.function(KERNEL).ok_or(Error::NoKernel)?);
    copies::run(module);
    canonicalise(module, "simplify", KERNEL)?;
    if options.unrolls
        && unrolling::mark(module, module.function(KERNEL).ok_or(Error::NoKernel)?, UNROLLING)
    {
        llvm(module, "unrolling", "function(loop(loop-unroll-full))")?;
        promote_then(module, AFTER_UNROLLING)?;
        canonicalise(module, "unroll", KERNEL)?;
    }
    lock_step::remove_guards(module);
    let kernel = module.function(KERNEL).ok_or(Error::NoKernel)?;
    let polls = may_wait_for_groups(module, &Cfg::new(kernel)?);
    let options = &mut { *options };
    options.variant.huge_allocations |=
        known_pointers.is_some_and(|known| !indexes_only_known_objects(module, kernel, known));
    if small_arrays::run(module, options.variant.trial_lanes())? {
        llvm(module, "small arrays", "function(instsimplify,dce)")?;
        promote_then(module, "function(early-cse,lcssa)")?;
    }
    if local_records::run(module, options.variant.trial_lanes())? {
        llvm(module, "local records", "function(instsimplify,early-cse,dce,lcssa)")?;
    }

    let mut layout = Layout::choose(module, options, exchanges)?;
    ids::run(module, &layout)?;
    if layout.mapping == Mapping::Linear {
        // The kernel may compute from x and y the linear id that they were cut from.
        llvm(module, "ids", "function(instcombine<no-verify-fixpoint>,lcssa)")?;
    }
    if fission::run(module, &layout)? {
        llvm(module, "fission", "function(adce,lcssa)")?;
    }
    layout.yields = layout.can_yield()
        && (layout.has_spins
            || !grid_stride::find(&shapes::analyse(module, layout.lanes())?).is_empty());

    private::run(module, &layout)?;
    canonicalise(module, "private", KERNEL)?;
    if layout.has_barriers {
        early_exits::run(module, layout.lanes())?;
        canonicalise(module, "early exits", KERNEL)?;
    }

    let suspension_points = suspend::run(module, &layout)?;
    if let Some(count) = suspension_points {
        if options.most_suspension_points.is_some_and(|most| count > most) {
            return Err(Error::TooManySuspensionPoints(count));
        }
        llvm(module, "suspend", "function(unreachableblockelim,mem2reg,sccp,dce)")?;
    }
    if masked::lower(module) || suspension_points.is_some() {
        canonicalise(module, "masked", KERNEL)?;
    }
    if suspension_points.is_some() {
        suspend::check_size(module, &layout)?;
    }

    fields::run(module, layout.lanes())?;
    let accesses = widen::run(module, &layout)?;
    guard_division(module);
    llvm(module, "widen", AFTER_WIDENING)?;
    canonicalise(module, "clean-up", widen::VECTOR)?;

    let barriers = entry::run(module, &layout)?;
    masked_loads::pin(module);
    llvm(module, "entry", AFTER_ENTRY)?;
    outline::run(module, module.function(ENTRY).ok_or(Error::NoKernel)?, OUTLINING);
    llvm(module, "outline", AFTER_OUTLINING)?;
    gather_indices::narrow(module);
    masks::run(module, options.isa);
    let stack_bytes = entry::stack_bytes(module)?;
    module.verify()?;
    Ok(Report {
        items_per_vector: layout.width as u32,
        stack_bytes,
        polls,
        wide_indices: options.variant.huge_allocations,
        mapping: layout.mapping,
        barriers,
        yields: layout.yields,
        lock_step: exchanges,
        suspension_points: suspension_points.unwrap_or(0),
        interchanged: layout.interchanged,
        accesses,
    })
}
