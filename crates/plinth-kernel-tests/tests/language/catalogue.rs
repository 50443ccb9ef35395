//! Runs each kernel of `kernels/`, built at -O0 and -O2, vectorised and in reference mode.
//!
//! A kernel checks its own results (see `prelude.cl`), and all four ways must observe the same.
//! `ONLY_KERNELS=text` runs those whose names contain the text.

use std::env;

use plinth_testkit::{OpenCl, Opt};
use plinth_ze::Module;

use crate::device::{Buffer, DEVICE, MODES, launch, module, vectorised_for};

/// A group size, a number of groups and a global offset.
type Shape = [[u32; 3]; 3];

const SHAPES: [Shape; 3] = [
    [[64, 1, 1], [2, 1, 1], [0; 3]],
    [[70, 1, 1], [2, 1, 1], [0; 3]],
    [[5, 3, 2], [2, 1, 2], [7, 0, 3]],
];

/// What SYCL compilers let the translator do.
const TRANSLATOR_FLAGS: [&str; 3] = [
    "--spirv-allow-unknown-intrinsics=llvm.",
    "--spirv-allow-extra-diexpressions",
    "--spirv-ext=-all,+SPV_INTEL_subgroups,+SPV_INTEL_arbitrary_precision_integers,\
     +SPV_KHR_expect_assume,+SPV_KHR_no_integer_wrap_decoration,+SPV_KHR_subgroup_rotate,\
     +SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max",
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

/// The widest instruction set meets all `shapes`. The others meet the last, and skip the reference.
fn run(source: &str, flag: &str, shapes: &[Shape]) {
    vectorised_for(&["avx512", "avx2", "sse2"], || {
        match env::var("PLINTH_ISA").unwrap().as_str() {
            "avx512" => compare(source, flag, shapes, &MODES),
            _ => compare(source, flag, &shapes[shapes.len() - 1..], &MODES[1..]),
        }
    });
}

fn compare(source: &str, flag: &str, shapes: &[Shape], modes: &[&str]) {
    let source = format!("{}\n#line 1\n{source}", include_str!("../../kernels/prelude.cl"));
    let source =
        TRANSLATOR_FLAGS.into_iter().fold(OpenCl::new(source).flag(flag), OpenCl::translator_flag);
    let source = &source;
    let builds: Vec<_> = Opt::ALL
        .into_iter()
        .flat_map(|opt| {
            modes.iter().map(move |mode| {
                (format!("{opt:?} {mode}"), module(&source.build(opt).bytes(), mode))
            })
        })
        .collect();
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

#[test]
fn control_flow() {
    run(include_str!("../../kernels/control_flow.cl"), "-w", &SHAPES);
}

#[test]
fn barriers() {
    run(include_str!("../../kernels/barriers.cl"), "-w", &SHAPES);
}

#[test]
fn memory() {
    run(include_str!("../../kernels/memory.cl"), "-w", &SHAPES);
}

#[test]
fn atomics_with_debug_information() {
    run(include_str!("../../kernels/atomics.cl"), "-g", &SHAPES);
}

#[test]
fn arithmetic() {
    run(include_str!("../../kernels/arithmetic.cl"), "-w", &SHAPES[..2]);
}

/// Groups of 70 have full sub-groups and a partial one at every width.
fn sub_groups(width: u32, shapes: &[Shape]) {
    if !DEVICE.1.compute_properties().unwrap().subGroupSizes.contains(&width) {
        return eprintln!("skipped: the device has no sub-groups of {width}");
    }
    run(include_str!("../../kernels/sub_groups.cl"), &format!("-DWIDTH={width}"), shapes);
}

#[test]
fn sub_groups_of_8() {
    sub_groups(8, &SHAPES[1..2]);
}

#[test]
fn sub_groups_of_16() {
    sub_groups(16, &SHAPES);
}

#[test]
fn sub_groups_of_32() {
    sub_groups(32, &SHAPES[1..2]);
}

#[test]
fn sub_groups_of_64() {
    sub_groups(64, &SHAPES[1..2]);
}
