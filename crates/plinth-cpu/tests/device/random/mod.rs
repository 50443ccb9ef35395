//! Random kernels, each run in reference mode, vectorised and on a GPU, with the results compared.
//! Their locks, flags and other [protocols](protocol) also know their own answers.
//!
//! A seed stands for a kernel, its launch, its data and an instruction set. In a short run, a kernel
//! that fails is reduced, printed, and saved under `target/random-kernels`.
//! For the long run, or any other seeds:
//!
//! ```text
//! SEEDS=0..20000 cargo test --release -p plinth-cpu --test device -- --ignored many_random_kernels
//! ```

mod emit;
mod generate;
mod gpu;
mod kernel;
mod protocol;
mod reduce;
mod words;

use std::fmt::Display;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use kernel::{Array, Kernel, Role};
use parking_lot::Mutex;
use plinth_compiler::cache::Cache;
use plinth_compiler::cpu::{Isa, Options, Target};
use plinth_os::affinity;
use plinth_spirv::spirv::StorageClass;
use plinth_testkit::report;

use crate::emulator;
use crate::rig::{self, Line, Rig};

const FIRST_SEEDS: Range<u64> = 0..80;

/// An array's first contents, and a margin that must stay as it is.
fn buffer(kernel: &Kernel, array: &Array, rng: &mut fastrand::Rng) -> Vec<Line> {
    let groups: u32 = kernel.shape.group_count.iter().product();
    let copies = match array.role {
        Role::Output { .. } => groups * kernel.shape.group_size.iter().product::<u32>(),
        role if role.is_per_group() => groups,
        _ => 1,
    };
    let mut lines = vec![
        Line([0; _]);
        (array.element.bytes() * (copies * array.length) as usize).div_ceil(128)
            + 8
    ];
    if matches!(array.role, Role::Scratch { .. } | Role::Verdict) {
        return lines;
    }
    // Small numbers make for equalities and for sums that stay finite.
    let (small, size) = (rng.bool(), array.element.bits() as usize / 8);
    for scalar in lines.iter_mut().flat_map(|line| line.0.chunks_mut(size)) {
        let number = rng.i64(-4..20);
        let bits = match (small, array.element.is_float(), size) {
            (false, ..) => rng.u64(..),
            (true, false, _) => number as u64,
            (true, true, 4) => (number as f32 / 4.0).to_bits().into(),
            (true, true, _) => (number as f64 / 4.0).to_bits(),
        };
        scalar.copy_from_slice(&bits.to_le_bytes()[..size]);
    }
    lines
}

/// An array's scalars. NaNs are all alike, since which operand's payload survives is open.
fn scalars(array: &Array, lines: &[Line]) -> impl Iterator<Item = u64> {
    let (size, float) = (array.element.bits() as usize / 8, array.element.is_float());
    lines.iter().flat_map(move |line| line.0.chunks(size)).map(move |bytes| {
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let nan = float
            && if size == 4 {
                f32::from_bits(bits as u32).is_nan()
            } else {
                f64::from_bits(bits).is_nan()
            };
        if nan { u64::MAX } else { bits }
    })
}

/// Where a kernel runs beside reference mode.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Leg {
    Vectorised,
    Gpu,
    /// The GPU's code, on the host.
    Emulated,
}

/// The kernel's arguments, given the address of each array's buffer.
fn arguments(kernel: &Kernel, addresses: &[u64]) -> Vec<u64> {
    let passed = kernel.arrays.iter().zip(addresses).filter(|(array, _)| array.passed);
    let arrays = passed.map(|(array, &address)| match array.class {
        StorageClass::Workgroup => array.element.bytes() as u64 * u64::from(array.length),
        _ => address,
    });
    arrays.chain(kernel.scalars.map(u64::from)).collect()
}

type Buffers = Vec<Vec<Line>>;

/// Has `launch` run the kernel on its first data, and gives what must be the same everywhere.
fn run<E: Display>(
    kernel: &Kernel,
    seed: u64,
    launch: impl FnOnce(&mut Buffers) -> Result<(), E>,
) -> Result<Buffers, String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut buffers = kernel.arrays.iter().map(|array| buffer(kernel, array, &mut rng)).collect();
    launch(&mut buffers).map_err(|error| format!("failed: {error}"))?;
    for (array, buffer) in kernel.arrays.iter().zip(&mut buffers) {
        match array.role {
            Role::Verdict if buffer[0] != Line([0; _]) => {
                return Err("a protocol's answer is wrong".into());
            }
            Role::Scratch { .. } => buffer.clear(),
            _ => {}
        }
    }
    Ok(buffers)
}

fn run_on_cpu(kernel: &Kernel, seed: u64, rig: &Rig) -> Result<Buffers, String> {
    run(kernel, seed, |buffers| rig.run(emit::NAME, kernel.shape, &in_place(kernel, buffers)))
}

/// The arguments for a kernel that runs on the host.
fn in_place(kernel: &Kernel, buffers: &mut Buffers) -> Vec<u64> {
    arguments(kernel, &Vec::from_iter(buffers.iter_mut().map(|buffer| rig::at(buffer))))
}

/// The widest that the machine has stands in for one that it lacks.
fn isa(seed: u64) -> Isa {
    let wanted =
        [Isa::Avx512, Isa::Avx2, Isa::Avx512, Isa::Avx2, Isa::Avx512, Isa::Sse2][seed as usize % 6];
    Target::up_to(wanted).isa
}

fn run_vectorised(kernel: &Kernel, seed: u64, spirv: &[u8]) -> Result<Buffers, String> {
    // Through a cache, the code that is looked at is the code that runs.
    let directory = tempfile::tempdir().unwrap();
    let cache = Some(Cache::new(directory.path(), u64::MAX));
    let rig = Rig::new(spirv, Options { cache, ..rig::vectorised(isa(seed)) });
    match rig.why_not_vectorised(emit::NAME, kernel.shape) {
        Some(reason) if !reason.contains("too many values") => Err(format!("fell back: {reason}")),
        _ => run_on_cpu(kernel, seed, &rig),
    }
}

/// A GPU has no sub-groups of 64, so its form of such a kernel has them of 32.
fn for_gpu(kernel: &Kernel) -> Kernel {
    Kernel { sub_group_size: kernel.sub_group_size.min(32), ..kernel.clone() }
}

fn compare(kernel: &Kernel, seed: u64, legs: &[Leg]) -> Result<(), String> {
    let spirv = emit::module(kernel);
    let expected = run_on_cpu(kernel, seed, &Rig::new(&spirv, rig::reference()));
    let expected = expected.map_err(|error| format!("in reference mode, {error}"))?;
    for &leg in legs {
        let found = match leg {
            Leg::Vectorised => run_vectorised(kernel, seed, &spirv),
            Leg::Gpu | Leg::Emulated if kernel.sub_group_size > 32 => {
                compare(&for_gpu(kernel), seed, &[leg])?;
                continue;
            }
            Leg::Emulated => run(kernel, seed, |buffers| {
                emulator::run(&spirv, emit::NAME, kernel.shape, &in_place(kernel, buffers), seed)
            }),
            Leg::Gpu => run(kernel, seed, |buffers| {
                let gpu = gpu::find().expect("there is a GPU leg");
                gpu::run(gpu, &spirv, kernel.shape, buffers, |at| arguments(kernel, at))
            }),
        };
        let outcome = found.and_then(|found| agree(kernel, &expected, &found));
        outcome.map_err(|error| format!("{leg:?}, {error}"))?;
    }
    Ok(())
}

/// Floats must agree to the bit: the kernels fuse nothing, and use only correctly rounded operations.
fn agree(kernel: &Kernel, expected: &Buffers, found: &Buffers) -> Result<(), String> {
    for (number, array) in
        kernel.arrays.iter().enumerate().filter(|&(n, _)| expected[n] != found[n])
    {
        let pairs = scalars(array, &expected[number]).zip(scalars(array, &found[number]));
        if let Some((index, (expected, found))) = pairs.enumerate().find(|(_, (a, b))| a != b) {
            return Err(format!(
                "differs: scalar {index} of a{number} is {found:#x}, not {expected:#x}"
            ));
        }
    }
    Ok(())
}

/// Those that this machine can run.
fn legs() -> Vec<Leg> {
    if gpu::find().is_some() {
        return vec![Leg::Vectorised, Leg::Gpu];
    }
    let test = thread::current();
    report(format_args!(
        "skipped: {} on a GPU, which this machine lacks",
        test.name().unwrap_or("a test")
    ));
    vec![Leg::Vectorised]
}

/// A kernel that hangs cannot be stopped, so it ends the process, with its seed named.
fn unless_hung<T>(seed: u64, legs: &[Leg], work: impl FnOnce() -> T) -> T {
    // Emulating a large group that contends for a lock takes most of a minute.
    let limit = Duration::from_secs(if matches!(legs, [Leg::Emulated]) { 400 } else { 90 });
    let (working, watched) = mpsc::channel::<()>();
    thread::spawn(move || {
        if watched.recv_timeout(limit) == Err(mpsc::RecvTimeoutError::Timeout) {
            report(format_args!("seed {seed} hangs"));
            std::process::abort();
        }
    });
    let result = work();
    drop(working);
    result
}

/// Checks one seed. If it fails, that is reported, and with `reduces` its smallest failing kernel.
fn fails(seed: u64, legs: &[Leg], reduces: bool) -> bool {
    let kernel = generate::kernel(seed);
    let compare =
        |kernel: &Kernel, legs: &[Leg]| unless_hung(seed, legs, || compare(kernel, seed, legs));
    let Err(first) = compare(&kernel, legs) else { return false };
    report(format_args!("seed {seed} fails: {first}"));
    if !reduces {
        return true;
    }
    let mut legs = legs.to_vec();
    legs.retain(|leg| first.starts_with(&format!("{leg:?}")));
    let kind = |error: &str| error.split(':').next().map(str::to_owned);
    let kernel = reduce::reduce(kernel, |smaller| {
        compare(smaller, &legs).is_err_and(|error| kind(&error) == kind(&first))
    });
    let path = plinth_testkit::target_directory().join(format!("random-kernels/{seed}.spv"));
    let error = compare(&kernel, &legs).err().unwrap_or(first);
    eprintln!("seed {seed}, {:?}, {}\n{error}\n{kernel}", isa(seed), path.display());
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, emit::module(&kernel)).unwrap();
    true
}

/// Checks seeds on every core, until a few have failed. A long run does not stop to reduce them.
fn check_on(legs: &[Leg], seeds: &[u64]) {
    let (reduces, passed) = (seeds.len() <= FIRST_SEEDS.count(), AtomicUsize::new(0));
    let (next, failed) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        while failed.lock().len() < 10
            && let Some(&seed) = seeds.get(next.fetch_add(1, Relaxed))
        {
            if fails(seed, legs, reduces) {
                failed.lock().push(seed);
            } else if passed.fetch_add(1, Relaxed) % 250 == 249 {
                report(format_args!("about at seed {seed}"));
            }
        }
    };
    thread::scope(|scope| (0..affinity::processors()).for_each(|_| _ = scope.spawn(work)));
    eprintln!(
        "{} of {} seeds agree with reference mode: {legs:?}",
        passed.into_inner(),
        seeds.len()
    );
    assert_eq!(failed.into_inner(), [0; 0], "these seeds fail");
}

fn check(seeds: Range<u64>) {
    rig::instruction_sets(&[Isa::Avx2, Isa::Avx512]);
    check_on(&legs(), &Vec::from_iter(seeds));
}

/// Whether a seed's threads work together, in ways that can be emulated.
fn suits_emulation(&seed: &u64) -> bool {
    let text = generate::kernel(seed).to_string();
    let has = |kinds: &[&str]| kinds.iter().any(|kind| text.contains(kind));
    has(&["Subgroup, ", "Lock(", "Chain", "Signal", "Masked"]) && !has(&["LockStep", "GridBarrier"])
}

/// The seeds of a long run.
fn chosen_seeds() -> Range<u64> {
    let seeds = std::env::var("SEEDS").unwrap_or("0..20000".into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is a range, such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn random_kernels_give_the_same_results_in_both_modes() {
    check(FIRST_SEEDS);
}

#[test]
fn a_loops_exit_may_borrow_its_mask_from_a_region_worth_two_versions() {
    check(101..102);
}

#[test]
fn a_load_under_a_mask_is_not_moved_past_a_store() {
    check(8539..8540);
}

#[test]
fn lanes_meet_between_two_locks_that_are_given_back_within_their_loops() {
    check(6018..6019);
}

#[test]
fn a_kernel_whose_waiting_lanes_keep_very_many_values_is_compiled_in_good_time() {
    check(7043..7044);
}

#[test]
fn lanes_meet_after_a_lock_although_a_loop_that_seems_to_wait_is_yet_to_be_released() {
    check(19038..19039);
}

#[test]
fn lanes_do_not_wait_for_each_other_while_they_try_a_lock() {
    check(15983..15984);
}

#[test]
fn lanes_that_leave_a_counted_loop_of_atomics_wait_for_the_rest() {
    check(2458..2459);
    check(5902..5903);
}

#[test]
fn lanes_that_leave_a_counted_loop_of_atomics_exchange_values_in_lock_step() {
    check(21293..21294);
}

#[test]
#[ignore = "takes hours of processor time"]
fn many_random_kernels() {
    check(chosen_seeds());
}

#[test]
fn a_gpus_code_needs_no_order_of_its_threads() {
    check_on(&[Leg::Emulated], &Vec::from_iter(FIRST_SEEDS.filter(suits_emulation)));
}

#[test]
fn a_warp_meets_after_loops_with_several_exits_and_after_locks() {
    let seeds = [111, 323, 869, 1051, 1073, 1938, 2219];
    let legs = if gpu::find().is_some() { Leg::Gpu } else { Leg::Emulated };
    check_on(&[legs], &seeds);
}

#[test]
fn lock_step_holds_after_a_masked_operation_in_divergent_code() {
    let legs = if gpu::find().is_some() { Leg::Gpu } else { Leg::Emulated };
    check_on(&[legs], &[9158, 13824, 14898, 17314]);
}

#[test]
#[ignore = "takes most of an hour of processor time"]
fn many_emulated_kernels() {
    check_on(&[Leg::Emulated], &Vec::from_iter(chosen_seeds().filter(suits_emulation)));
}

#[test]
fn every_kind_of_protocol_gets_its_answer() {
    let legs = legs();
    for kind in ["Lock(", "Chain", "Signal", "Masked", "LockStep", "GridBarrier"] {
        let has_it = |&seed: &u64| generate::kernel(seed).to_string().contains(kind);
        let seed = (FIRST_SEEDS.end..1000).find(has_it).expect(kind);
        assert!(!fails(seed, &legs, true), "seed {seed} fails");
    }
}

#[test]
fn reducing_leaves_only_what_the_failure_needs() {
    let divides = |kernel: &Kernel| kernel.to_string().contains("Divide");
    let kernel = (0..)
        .map(generate::kernel)
        .find(|kernel| divides(kernel) && kernel.body.len() > 10)
        .unwrap();
    let reduced = reduce::reduce(kernel, divides);
    assert!(divides(&reduced) && reduced.body.len() == 1, "{reduced}");
}
