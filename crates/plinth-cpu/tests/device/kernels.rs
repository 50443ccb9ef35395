//! Kernels whose answers are known, which the reference mode must meet to serve as an oracle.

use std::collections::BTreeSet;
use std::os::unix::fs::DirEntryExt;

use plinth_compiler::cache::Cache;
use plinth_compiler::cpu::{Isa, Options, Target};
use plinth_core::device::Shape;
use plinth_os::memory::{self, Mapping, Protection};
use plinth_testkit::Opt;

use crate::rig::{self, Rig, at, grid, line};

const SOURCE: &str = include_str!("kernels.cl");

fn rigs() -> impl Iterator<Item = Rig> {
    Opt::ALL
        .into_iter()
        .flat_map(|opt| rig::both_modes().map(|mode| Rig::opencl(SOURCE, opt, mode)))
}

#[test]
fn every_work_item_of_a_3d_launch_knows_its_place() {
    let (count, size, offset) = ([7, 3, 2], [5, 2, 3], [9, 0, 4]);
    let place = |linear: u64| {
        let global = [linear % 35, linear / 35 % 6, linear / 210];
        (0..3).fold(0, |place, axis| {
            let (id, size) = (global[axis], u64::from(size[axis]));
            place << 16 | (id + offset[axis]) << 8 | (id / size) << 4 | (id % size)
        })
    };
    for rig in rigs() {
        let mut out = vec![0_u64; 35 * 6 * 6];
        rig.run("places", Shape { global_offset: offset, ..grid(count, size) }, &[at(&mut out)])
            .unwrap();
        assert_eq!(out, (0..35 * 6 * 6).map(place).collect::<Vec<_>>());
    }
}

#[test]
fn inactive_lanes_read_nothing_from_the_next_page() {
    let page = memory::page_size();
    let mapping = Mapping::new(3 * page, Protection::None).unwrap();
    let middle = mapping.range().start + page;
    // SAFETY: the page is the mapping's, and nothing else uses it.
    let words = unsafe {
        memory::protect(middle, page, Protection::ReadWrite).unwrap();
        std::slice::from_raw_parts_mut(middle as *mut i32, page / 4)
    };
    words.iter_mut().zip(0..).for_each(|(word, index)| *word = index);
    for rig in rigs() {
        for (row, first, end) in [(0, 3, 8), (40, 2, 6), (words.len() - 3, 0, 3)] {
            let mut out = [0; 64];
            let arguments = [at(&mut out), at(&mut words[row..]), first as u64, end as u64];
            rig.run("some_of_a_row", line(1, 64), &arguments).unwrap();
            let read = |lane| (first..end).contains(&lane).then(|| (row + lane - first) as i32);
            assert_eq!(out, std::array::from_fn(|it| read(it % 8).unwrap_or(-1)));
        }
    }
}

#[test]
fn local_and_private_memory_last_across_barriers() {
    for (rig, size) in rigs().zip([1024, 70, 1, 1024]) {
        let mut data: Vec<u32> = (0..5 * size).collect();
        rig.run("reverse", line(5, size), &[at(&mut data), 4 * u64::from(size)]).unwrap();
        let expected = (0..5 * size).map(|i| i + 1 + i % size * (i % size % 8));
        assert_eq!(data, expected.collect::<Vec<_>>());
    }
}

#[test]
fn lanes_come_together_after_a_branch_and_before_each_round_of_a_loop() {
    for rig in rigs() {
        let mut out = [[0_u32; 3]; 22];
        rig.run("converge", line(1, 22), &[at(&mut out)]).unwrap();
        for (item, counts) in out.into_iter().enumerate() {
            let (lane, lanes) = (item % 16, if item < 16 { 16 } else { 6 });
            let together = |below| {
                (0..=lane % 4)
                    .map(move |round| (0..below).filter(|l| l % 4 >= round).count() as u32)
            };
            let in_branch = if lane < 3 { together(3).sum() } else { 0 };
            assert_eq!(
                counts,
                [together(lanes).sum(), in_branch, lanes as u32],
                "work-item {item}"
            );
        }
    }
}

#[test]
fn lanes_meet_at_the_same_depth_of_recursion() {
    for rig in rigs() {
        let mut out = [0_u32; 6];
        rig.run("recurse", line(1, 6), &[at(&mut out)]).unwrap();
        assert_eq!(out, [0, 4, 10, 0, 4, 10]);
    }
}

#[test]
fn code_from_the_cache_runs_and_is_kept_apart_by_mode_and_instruction_set() {
    let directory = tempfile::tempdir().unwrap();
    let cache = Cache::new(directory.path(), 1 << 30);
    let stamps = || {
        let files = std::fs::read_dir(directory.path()).unwrap();
        files.map(|file| file.unwrap().ino()).collect::<BTreeSet<_>>()
    };
    let run_all = || {
        for options in [rig::reference(), rig::vectorised(Isa::Avx2), rig::vectorised(Isa::Sse2)] {
            let rig =
                Rig::opencl(SOURCE, Opt::O2, Options { cache: Some(cache.clone()), ..options });
            let mut data = [10_u32, 20, 30];
            rig.run("reverse", line(1, 3), &[at(&mut data), 12]).unwrap();
            assert_eq!(data, [11, 22, 35]);
        }
        stamps()
    };
    assert_eq!(run_all(), run_all(), "the second run replaced an entry");
    let has_avx2 = Target::up_to(Isa::Avx2).isa == Isa::Avx2;
    assert_eq!(cache.usage().unwrap().entries, 2 + usize::from(has_avx2));
}

#[test]
fn the_plainest_processor_has_the_library_functions_that_it_needs() {
    let mut x = [1.5, 4.0, 0.25, 2.5];
    Rig::opencl(SOURCE, Opt::O2, rig::vectorised(Isa::Sse2))
        .run("library", line(1, 1), &[at(&mut x)])
        .unwrap();
    assert_eq!(x[..2], [6.0, 6.0]);
}

#[test]
fn maths_is_right_in_lanes_beyond_the_vector_librarys_range() {
    for isa in rig::instruction_sets(&[Isa::Sse2, Isa::Avx2, Isa::Avx512]) {
        let input: Vec<f32> = (0..80)
            .map(|i| if i < 40 { [0.5, 89.3, -2.0][i % 3] } else { [3e38, 2.0][i % 2] })
            .collect();
        let mut x = input.clone();
        Rig::opencl(SOURCE, Opt::O2, rig::vectorised(isa))
            .run("edges", line(1, 40), &[at(&mut x)])
            .unwrap();
        for i in 0..40 {
            let (a, b) = (f64::from(input[i]), f64::from(input[i + 40]));
            let exact = a.sinh() / 2.0 + b.asinh() + b % f64::from(3e-9_f32);
            assert!((f64::from(x[i]) / exact - 1.0).abs() < 1e-5, "{isa:?}: {} for {exact}", x[i]);
        }
    }
}

#[test]
fn narrow_values_are_shuffled_in_vectors_and_then_widened() {
    let instruction_sets = rig::instruction_sets(&[Isa::Sse2, Isa::Avx2, Isa::Avx512]);
    for (ty, width) in ["char", "short"].into_iter().flat_map(|ty| [16, 32, 64].map(|w| (ty, w))) {
        let source = format!(
            "__attribute__((intel_reqd_sub_group_size({width})))
            kernel void pick(global {ty} *in, global uint *lanes, global long *out) {{
                size_t id = get_global_id(0);
                out[id] = sub_group_shuffle(in[id], lanes[id]);
            }}"
        );
        let values = (0..128).map(|id: i16| 60 - id);
        let mut bytes: Vec<_> = values.clone().map(|value| value as i8).collect();
        let mut shorts: Vec<_> = values.collect();
        let input = if ty == "char" { at(&mut bytes) } else { at(&mut shorts) };
        let mut lanes: Vec<u32> = (0..128).map(|id| (id * 7 + 3) % width).collect();
        let expected: Vec<_> =
            (0..128).map(|id| 60 - i64::from(id - id % width + lanes[id as usize])).collect();
        for &isa in &instruction_sets {
            let rig = Rig::opencl(&source, Opt::O2, rig::vectorised(isa));
            assert_eq!(rig.why_not_vectorised("pick", line(1, 128)), None, "{ty} {width} {isa:?}");
            let mut out = vec![0_i64; 128];
            rig.run("pick", line(1, 128), &[input, at(&mut lanes), at(&mut out)]).unwrap();
            assert_eq!(out, expected, "{ty} {width} {isa:?}");
        }
    }
}
