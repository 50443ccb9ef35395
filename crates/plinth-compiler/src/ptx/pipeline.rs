//! The order of the passes that make PTX.

use std::time::Instant;

use plinth_llvm::{Machine, Module, Opcode, Output, Site, Value, isolated};
use plinth_spirv::{Kernel, Program, Subnormals};

use super::abi::{MAX_ARGUMENT_BYTES, SUB_GROUP_SIZES, WARP_SIZE};
use super::{
    Target, Variant, address_table, atomic_sums, atomics, copies, entry, local_memory, loops,
    maths, pointers, reports,
};
use super::{
    convergence, conversions, grid_barrier, matrices, mixed_clamps, narrow_stores, narrow_vectors,
    overlap, sub_groups, textures, unused_votes, work_items,
};
use super::{instructions, pairs, read_only, shuffles, surfaces};
use crate::analysis::may_spin;
use crate::cache::{self, Cache, Key};
use crate::intrinsic::{Intrinsic, KERNEL};
use crate::passes::{arguments, canonicalise, invariant_loads, lock_step, unrolling};
use crate::{Error, frontend};

/// A thread can have 255 registers of four bytes.
const UNROLLING: unrolling::Budget =
    unrolling::Budget { array_bytes: 768, growth: 16_000, access_size: 2 };

/// Simplifies the code enough to expose loop counters and their bounds.
const SIMPLIFY: &str =
    "always-inline,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,loop-simplify)";

/// The options that apply to every kernel of a device.
#[derive(Clone)]
pub struct Options {
    pub target: Target,
    /// NVIDIA's maths library, as bitcode. If it is empty, kernels that need it are refused.
    pub libdevice: &'static [u8],
    pub cache: Option<Cache>,
}

/// A compiled kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ptx {
    pub text: String,
    /// The name of its one kernel.
    pub entry: String,
    /// The dynamic shared memory that a launch needs beside that of its local pointer arguments.
    pub local_bytes: u32,
    /// Whether the kernel itself waits for the previous one, so that its launch need not.
    pub overlaps: bool,
    /// Whether it may read memory again and again until something else has written it.
    pub may_wait: bool,
}

/// What is known of a kernel's code that its text does not say.
struct Facts {
    local_bytes: u32,
    may_wait: bool,
}

fn key(program: &Program, kernel: &Kernel, variant: Variant, options: &Options) -> Key {
    cache::key((program.digest(), &kernel.name, variant, options.target, options.libdevice.len()))
}

fn unpack(kernel: &Kernel, bytes: &[u8]) -> Option<Ptx> {
    let (&[may_wait, local_bytes @ ..], text) = bytes.split_first_chunk::<5>()?;
    let (text, local_bytes) = (str::from_utf8(text).ok()?, u32::from_le_bytes(local_bytes));
    let (entry, overlaps) = (entry::name(kernel), overlap::has_wait(text));
    Some(Ptx { text: text.into(), entry, local_bytes, overlaps, may_wait: may_wait != 0 })
}

/// The kernel, if it is in the cache.
pub fn cached(
    program: &Program,
    kernel: &Kernel,
    variant: Variant,
    options: &Options,
) -> Option<Ptx> {
    unpack(kernel, &options.cache.as_ref()?.get(&key(program, kernel, variant, options))?)
}

/// Compiles a kernel, or takes it from the cache.
pub fn compile(
    program: &Program,
    kernel: &Kernel,
    variant: Variant,
    options: &Options,
) -> Result<Ptx, Error> {
    if let Some(ptx) = cached(program, kernel, variant, options) {
        tracing::debug!("`{}` was in the cache", kernel.name);
        return Ok(ptx);
    }
    let start = Instant::now();
    let packed = isolated(|| {
        let machine = options.target.machine()?;
        let (mut module, facts) = build(program, kernel, variant, options, &machine)?;
        let text = module.emit(&machine, Output::Assembly)?;
        let text = maths::keep_subnormal_halves(&String::from_utf8_lossy(&text));
        let mut text = narrow_stores::rewrite(&text);
        if options.target.overlaps_launches() {
            overlap::add_wait(&mut text);
        }
        let packed =
            [&[facts.may_wait.into()][..], &facts.local_bytes.to_le_bytes(), text.as_bytes()]
                .concat();
        if let Some(cache) = &options.cache {
            cache.put(&key(program, kernel, variant, options), &packed);
        }
        Ok::<_, Error>(packed)
    })??;
    tracing::info!("compiled `{}` to PTX in {:.1?}", kernel.name, start.elapsed());
    unpack(kernel, &packed)
        .ok_or_else(|| plinth_llvm::Error::CodeGeneration("not text".into()).into())
}

/// The IR that [`compile`] generates PTX from.
pub fn llvm_listing(
    program: &Program,
    kernel: &Kernel,
    variant: Variant,
    options: &Options,
) -> Result<String, Error> {
    isolated(|| {
        let machine = options.target.machine()?;
        Ok(build(program, kernel, variant, options, &machine)?.0.to_string())
    })?
}

/// Gives the optimised module.
fn build(
    program: &Program,
    kernel: &Kernel,
    variant: Variant,
    options: &Options,
    machine: &Machine,
) -> Result<(Module, Facts), Error> {
    let sub_group_size = check_limits(kernel)?;
    let mut module = frontend::translate(program, kernel)?;
    module.set_target(machine);
    if let Some(entry) = module.function(KERNEL).filter(|_| variant.aligned_pointers) {
        pointers::assume_aligned(&module, entry);
    }
    if kernel.uses.sees_sub_groups() {
        lock_step::guard_stores(&module);
    }
    if sub_group_size == WARP_SIZE {
        matrices::lower(&mut module, options.target)?;
    }
    instructions::lower(&mut module, options.target)?;
    textures::replace_stand_ins(&module);
    flatten(&mut module, variant, machine)?;

    let may_wait = kernel.uses.may_wait() && may_spin(&module);
    let launch = lock_step::Launch {
        drifts: may_drift(&mut module, sub_group_size, variant.group_size())?,
        group_size: variant.group_size(),
        sub_group_size,
        sees_sub_groups: kernel.uses.sees_sub_groups(),
        aliased_pointers: variant.aliased_pointers,
    };
    lock_step::run(&module, launch);
    instructions::lower_sums(&mut module, options.target)?;
    sub_groups::lower(&mut module, sub_group_size, variant.group_size(), options.target)?;
    textures::lower(&mut module, variant)?;
    surfaces::lower(&mut module, kernel.uses)?;
    reports::lower(&mut module)?;
    maths::lower(&mut module, options.libdevice)?;
    conversions::lower(&module);
    let subnormals = kernel.floats.of(32).subnormals;
    if subnormals.map_or(program.flags().fast_math.algebraic, |it| it == Subnormals::FlushToZero) {
        maths::flush_subnormals(&mut module)?;
    } else if !program.atomic_sums_may_flush() {
        atomic_sums::keep_subnormals(&mut module)?;
    }
    atomics::lower(&mut module)?;
    grid_barrier::define(&mut module)?;
    module.verify()?;
    module.run_passes("always-inline", Some(machine))?;
    work_items::lower(&module, kernel, variant, program.variables().len());
    let local_bytes = local_memory::lay_out(&module);
    entry::define(&module, kernel, variant);

    // LLVM's passes may crash on what its verifier would refuse.
    module.verify()?;
    promote_arrays(&mut module, &entry::name(kernel), machine)?;
    // An argument's alignment propagates to an address only once no address-space cast lies between
    // them.
    pointers::infer_address_spaces(&mut module, machine)?;
    module.run_passes("default<O3>", Some(machine))?;
    pairs::join_phis(&mut module)?;
    copies::widen(&module);
    loops::unroll_remainders(&mut module, machine)?;
    if variant.group_size().is_some_and(|size| shuffles::choose_modes(&module, size)) {
        module.run_passes("function(adce)", Some(machine))?;
    }
    read_only::follow_hints(&module);
    lock_step::remove_guards(&module);
    narrow_vectors::scalarise(&mut module)?;
    mixed_clamps::make_unsigned(&module);
    unused_votes::keep(&module);
    address_table::define_addresses(&module);
    Ok((module, Facts { local_bytes: local_bytes as u32, may_wait }))
}

/// Tries to get the private arrays of the function `name` promoted to registers.
fn promote_arrays(module: &mut Module, name: &str, machine: &Machine) -> Result<(), Error> {
    module.run_passes(SIMPLIFY, Some(machine))?;
    let Some(entry) = module.function(name) else { return Ok(()) };
    arguments::read_in_place(module, entry);
    // Canonicalising lowers switches, and LLVM does not always rebuild them. So it is done only if
    // there is a private array.
    if entry.entry().instructions().iter().any(|it| it.is(Opcode::Alloca)) {
        module.run_passes(canonicalise::PASSES, Some(machine))?;
        if let Some(entry) = module.function(name) {
            unrolling::mark(module, entry, UNROLLING);
        }
    }
    Ok(())
}

/// Checks the kernel against the GPU's limits, and returns its sub-group size.
fn check_limits(kernel: &Kernel) -> Result<u32, Error> {
    let (size, bytes) = (kernel.sub_group_size(WARP_SIZE), kernel.argument_bytes);
    let excess = if !SUB_GROUP_SIZES.contains(&size) {
        format!("sub-groups of {size}, where an NVIDIA GPU has {SUB_GROUP_SIZES:?}")
    } else if bytes > MAX_ARGUMENT_BYTES {
        format!("{bytes} bytes of arguments, where an NVIDIA GPU takes {MAX_ARGUMENT_BYTES}")
    } else {
        return Ok(size);
    };
    Err(Error::Unsupported(excess))
}

/// Inlines every non-recursive call, since address spaces are inferred within one function. The
/// kernel's own function is inlined last, so that its `restrict` parameters can be analysed first.
fn flatten(module: &mut Module, variant: Variant, machine: &Machine) -> Result<(), Error> {
    let entry = module.function(KERNEL).expect("portable IR has an entry");
    let callees = entry.instructions().into_iter().filter_map(Value::callee);
    let own = callees.last().expect("the entry ends by calling the kernel").name();
    let inline = |function: Value| {
        function.add_attribute(Site::Function, "alwaysinline", 0);
    };
    let is_callee = |it: &Value| !it.is_declaration() && *it != entry && it.name() != own;
    module.functions().filter(|it| is_callee(it) && !read_only::is_mark(*it)).for_each(inline);
    let tidy = "function(sroa,early-cse,simplifycfg)";
    module.run_passes(&format!("{tidy},always-inline,{tidy}"), Some(machine))?;
    copies::split_short(module);
    read_only::apply_marks(module);
    pointers::recover_address_spaces(module);
    pointers::keep_null(module);
    invariant_loads::mark_loads(module);
    module.run_passes("cgscc(function-attrs)", Some(machine))?;
    if let Some(function) = module.function(&own) {
        read_only::mark_restricted(function, !variant.aliased_pointers);
        inline(function);
    }
    Ok(module.run_passes(lock_step::PREPARE, Some(machine))?)
}

fn may_drift(module: &mut Module, size: u32, group_size: Option<[u32; 3]>) -> Result<bool, Error> {
    let has_masks = Intrinsic::calls(module).iter().any(|it| matches!(it.0, Intrinsic::Masked(_)));
    if !has_masks && !may_spin(module) {
        return Ok(false);
    }
    canonicalise::run(module, KERNEL, None)?;
    // The phis at loops' exits would hide addresses.
    module.run_passes("function(instsimplify)", None)?;
    Ok(convergence::may_drift(module, size, group_size))
}
