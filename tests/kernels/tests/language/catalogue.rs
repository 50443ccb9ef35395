//! Runs each kernel of `kernels/`, built by each producer, vectorised and in reference mode.
//!
//! A kernel checks its own results (see `prelude.cl`), and all the ways must observe the same.
//! `ONLY_KERNELS=text` runs those whose names contain the text.

use std::env;

use plinth_testkit::{on_gpu, report};
use plinth_ze::Module;

use crate::device::{Buffer, DEVICE, MODES, in_child, launch, module};
use crate::producers::Producer;

/// A group size, a number of groups and a global offset.
type Shape = [[u32; 3]; 3];

const WHOLE: Shape = [[64, 1, 1], [2, 1, 1], [0; 3]];
/// Has full sub-groups and a partial one at every width.
const RAGGED: Shape = [[70, 1, 1], [2, 1, 1], [0; 3]];
const SOLID: Shape = [[3, 9, 2], [3, 1, 1], [7, 0, 3]];
const SINGLE: Shape = [[1; 3], [3, 1, 1], [0; 3]];

/// For each instruction set, the builds and the shapes to run. Each pair is one compilation.
type Plan = &'static [(&'static str, &'static [Producer], &'static [Shape])];

const USUAL: Plan =
    &[("avx512", &Producer::ALL, &[WHOLE, RAGGED]), ("avx2", &[Producer::O2], &[SOLID])];
const BRIEF: Plan = &[("avx512", &[Producer::O2], &[RAGGED])];
const PLAIN_AND_OPTIMISED: Plan = &[("avx2", &Producer::ALL, &[RAGGED])];
const OWN_COMPILER: Plan = &[("avx2", &[Producer::Plinth], &[RAGGED, SOLID])];
/// The Khronos translator cannot write the long vectors that clang makes of a register tile.
const UNVECTORISED: Plan = &[("avx2", &[Producer::Plinth], &[WHOLE, RAGGED])];
const THOROUGH: Plan = &[
    ("avx512", &Producer::ALL, &[WHOLE, RAGGED, SOLID, SINGLE]),
    ("avx2", &Producer::ALL, &[WHOLE, RAGGED, SOLID]),
    ("sse2", &Producer::ALL, &[RAGGED, SOLID]),
];

/// Each work-item's digest and number of observations, or what went wrong.
fn observe(module: &Module, name: &str, [size, groups, offset]: Shape) -> Result<Vec<u64>, String> {
    let items: u32 = size.iter().chain(&groups).product();
    let (outcomes, memory) = (Buffer::zeroed(2 * items as usize), Buffer::zeroed(4096));
    let run = || {
        let mut kernel = module.kernel(name)?;
        kernel.set_local(2, 4096)?;
        kernel.set_global_offset(offset)?;
        launch(&mut kernel, &[&outcomes, &memory], size, groups)
    };
    run().map_err(|error| error.to_string())?;
    let words = outcomes.words();
    match words.chunks(2).position(|outcome| outcome[1] >> 32 != 0) {
        Some(item) => Err(format!("line {} fails for work-item {item}", words[2 * item + 1] >> 32)),
        None if words.iter().all(|&word| word == 0) => Err("nothing was observed".into()),
        None => Ok(words),
    }
}

fn machine_has(isa: &str) -> bool {
    match isa {
        "avx512" => is_x86_feature_detected!("avx512vl"),
        "avx2" => is_x86_feature_detected!("avx2"),
        _ => true,
    }
}

/// Runs each row of `plan` in a process of its own. When the vectoriser fails the compiler falls
/// back to the reference mode, which would hide the failure, so that is an error here.
fn run(source: &str, flag: &str, plan: Plan) {
    for &(isa, producers, shapes) in plan {
        match in_child(&[("PLINTH_ISA", isa), ("PLINTH_LOG", "warn")]) {
            Some(child) => {
                assert!(!child.stderr.contains("runs in reference mode"), "{child}");
                child.stdout.lines().filter(|line| line.contains("skipped")).for_each(report);
            }
            None if env::var("PLINTH_ISA").unwrap() == isa => {
                if !on_gpu() && !machine_has(isa) {
                    println!(
                        "\nskipped: {} with {isa}, which this machine lacks",
                        std::thread::current().name().unwrap()
                    );
                }
                compare(source, flag, producers, shapes)
            }
            None => {}
        }
    }
}

fn compare(source: &str, flag: &str, producers: &[Producer], shapes: &[Shape]) {
    if let Some(width) = flag.strip_prefix("-DWIDTH=")
        && !DEVICE.1.compute_properties().unwrap().subGroupSizes.contains(&width.parse().unwrap())
    {
        return println!("skipped: the device has no sub-groups of {width}");
    }
    let source = format!("{}\n#line 1\n{source}", include_str!("../../kernels/prelude.cl"));
    let build = |producer: &Producer| {
        let spirv = producer.build(&source, flag);
        MODES.map(|mode| (format!("{producer:?} {mode}"), module(&spirv, mode)))
    };
    let builds: Vec<_> = producers.iter().flat_map(build).collect();
    let mut names = builds[0].1.kernel_names().unwrap();
    names.retain(|name| name.contains(&env::var("ONLY_KERNELS").unwrap_or_default()));
    assert!(!names.is_empty());
    let mut failures = Vec::new();
    for (name, &shape) in
        names.iter().flat_map(|name| shapes.iter().map(move |shape| (name, shape)))
    {
        let mut first = None;
        for (build, module) in &builds {
            // Shown only if the test hangs or crashes.
            eprintln!("{name}, {:?}, {build}", shape[0]);
            let cause = match observe(module, name, shape) {
                Ok(found) if *first.get_or_insert_with(|| found.clone()) == found => continue,
                Ok(_) => "it observes other values than the builds before it".into(),
                Err(cause) => cause,
            };
            failures.push(format!("{name} in groups of {:?}, {build}: {cause}", shape[0]));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

macro_rules! catalogue {
    ($($name:ident: $file:literal, $flag:literal, $plan:ident;)*) => {$(
        mod $name {
            const SOURCE: &str = include_str!(concat!("../../kernels/", $file));

            #[test]
            fn agrees() {
                super::run(SOURCE, $flag, super::$plan);
            }

            #[test]
            #[ignore = "every shape on every instruction set takes minutes"]
            fn agrees_everywhere() {
                super::run(SOURCE, $flag, super::THOROUGH);
            }
        }
    )*};
}

#[test]
fn built_in_functions_take_the_arguments_of_opencl_c() {
    run(include_str!("../../kernels/built_ins.cl"), "-cl-std=CL2.0", OWN_COMPILER);
}

#[test]
fn tuned_kernels_are_right() {
    run(include_str!("../../kernels/tuned.cl"), "-w", UNVECTORISED);
}

catalogue! {
    control_flow: "control_flow.cl", "-w", USUAL;
    barriers: "barriers.cl", "-w", USUAL;
    memory: "memory.cl", "-w", USUAL;
    long: "long.cl", "-w", USUAL;
    arithmetic: "arithmetic.cl", "-w", USUAL;
    atomics_with_debug_information: "atomics.cl", "-g", USUAL;
    progress_in_sub_groups_of_32: "progress.cl", "-DWIDTH=32", PLAIN_AND_OPTIMISED;
    progress_in_sub_groups_of_8: "progress.cl", "-DWIDTH=8", BRIEF;
    lock_step_in_sub_groups_of_32: "lock_step.cl", "-DWIDTH=32", USUAL;
    lock_step_in_sub_groups_of_64: "lock_step.cl", "-DWIDTH=64", PLAIN_AND_OPTIMISED;
    sub_groups_of_16: "sub_groups.cl", "-DWIDTH=16", USUAL;
    sub_groups_of_8: "sub_groups.cl", "-DWIDTH=8", BRIEF;
    sub_groups_of_32: "sub_groups.cl", "-DWIDTH=32", BRIEF;
    sub_groups_of_64: "sub_groups.cl", "-DWIDTH=64", BRIEF;
}
