//! Waits within a warp, on the CPU and in the NVIDIA back end's code on the [`emulator`].

use plinth_testkit::{OpenCl, Opt};

use crate::emulator;
use crate::rig::{Rig, at, both_modes, line};

const PRELUDE: &str = "
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define KERNEL __attribute__((intel_reqd_sub_group_size(32))) kernel void k
#define ID get_local_id(0)
#define LANE (ID & 31)
";

/// Runs the kernel `k` in one group, on words that start as zeros, and has those checked.
fn run(source: &str, items: u32, check: impl Fn(&[i32])) {
    run_at(&Opt::ALL, source, items, check);
}

/// Clang's optimiser knows nothing of lock-step, so code that needs that is run only without it.
fn run_at(levels: &[Opt], source: &str, items: u32, check: impl Fn(&[i32])) {
    let source = format!("{PRELUDE}{source}");
    for (opt, seed) in levels.iter().copied().zip(0..) {
        let (spirv, mut words) = (OpenCl::new(&source).flag("-cl-std=CL2.0").build(opt), [0; 512]);
        for options in both_modes() {
            eprintln!("{opt:?}, reference mode {}", options.reference);
            let mut words = words;
            Rig::new(&spirv.bytes(), options).run("k", line(1, items), &[at(&mut words)]).unwrap();
            check(&words);
        }
        eprintln!("{opt:?}, emulated");
        emulator::run(&spirv.bytes(), "k", line(1, items), &[at(&mut words)], seed).unwrap();
        check(&words);
    }
}

#[test]
fn each_of_two_warps_waits_for_its_leader_in_every_round() {
    let source = "KERNEL(global int *out) {
        local int box[32];
        local volatile int full;
        if (!ID) full = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        int sum = 0;
        for (int i = 0; i < 10; i++) {
            if (ID / 32 != out[100]) {
                if (!LANE) while (full) {}
                box[LANE] = i + LANE;
                mem_fence(CLK_LOCAL_MEM_FENCE);
                if (!LANE) full = 1;
            } else {
                if (!LANE) while (!full) {}
                mem_fence(CLK_LOCAL_MEM_FENCE);
                sum += box[31 - LANE];
                mem_fence(CLK_LOCAL_MEM_FENCE);
                if (!LANE) full = 0;
            }
        }
        if (ID < 32) out[LANE] = sum;
    }";
    run(source, 64, |out| assert_eq!(out[..32], Vec::from_iter((0..32).map(|it| 355 - 10 * it))));
}

#[test]
fn a_queue_lock_passes_from_lane_to_lane() {
    let source = "typedef global volatile struct Node { global volatile struct Node *next; int waits; } *Node;
    KERNEL(global volatile int *words) {
        global volatile ulong *tail = (global volatile ulong *)(words + 2);
        Node me = (Node)(words + 100) + ID;
        me->waits = 1;
        Node before = (Node)atom_xchg(tail, (ulong)me);
        if (before) {
            before->next = me;
            while (me->waits) {}
        }
        words[0] += ID;
        if (!me->next) {
            if (atom_cmpxchg(tail, (ulong)me, 0) == (ulong)me) return;
            while (!me->next) {}
        }
        me->next->waits = 0;
    }";
    run(source, 40, |words| assert_eq!(words[..4], [780, 0, 0, 0]));
}

#[test]
fn a_warp_is_whole_again_after_a_lock_that_shares_a_loop_with_other_atomics() {
    let source = "KERNEL(global int *words) {
        for (int round = 0; atomic_inc(words + 100 + ID) < 3; round++) {
            while (atomic_xchg(words + 1, 1)) {}
            ((global volatile int *)words)[0] += 1;
            atomic_xchg(words + 1, 0);
            words[200 + ID] += sub_group_reduce_add(round);
            if (sub_group_any(words[2])) break;
        }
        atomic_xchg(words + 100 + ID, 0);
    }";
    run(source, 32, |words| assert_eq!((words[0], &words[200..232]), (96, &[96; 32][..])));
}

#[test]
fn lanes_that_come_by_two_branches_or_leave_a_loop_early_meet() {
    let source = "KERNEL(global int *out) {
        if (out[300 + LANE] + LANE < 4 || atomic_inc(out + 400 + LANE) + LANE > 27) {
            out[LANE] = sub_group_reduce_add(1);
        }
        for (int i = 0; i < 5; i++) {
            if (LANE % 2) {
                if (LANE / 8 == i) break;
                atomic_inc(out + 400);
            }
            out[32 + LANE] += sub_group_reduce_add(1);
        }
    }";
    run(source, 32, |out| {
        assert_eq!([0, 3, 4, 27, 28].map(|lane| out[lane]), [8, 8, 0, 0, 8]);
        assert_eq!([0, 1, 9, 31].map(|lane| out[32 + lane]), [104, 0, 28, 72]);
    });
}

#[test]
fn the_code_between_two_tests_for_the_leader_runs_once_for_all_lanes() {
    for (first, last) in [
        ("while (atomic_xchg(words, 1)) {}", "atomic_xchg(words, 0);"),
        ("words[0] = 1;", "words[1] = 1;"),
    ] {
        let source = format!(
            "KERNEL(global volatile int *words) {{
                while (atomic_or(words + 2, 0)) {{}}
                if (LANE == 0) {first}
                words[32 + LANE] = words[32 + (LANE ^ 1)] + 1;
                if (LANE == 0) {last}
            }}"
        );
        run_at(&[Opt::O0], &source, 32, |words| assert_eq!(words[32..64], [1; 32]));
    }
}

#[test]
fn two_warps_take_turns_whoever_polls() {
    for polls in ["!lane", "lane < 1", "true"] {
        let source = format!(
            "KERNEL(global int *out) {{
                local volatile int box[32], full;
                int lane = LANE, sum = 0;
                full = 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                if (ID < 32) for (int k = 0; k < 3; k++) {{
                    if ({polls}) while (full) {{}}
                    box[lane] = lane + k;
                    if (!lane) full = 1;
                }} else for (int k = 0; k < 3; k++) {{
                    if ({polls}) while (!full) {{}}
                    out[lane] = sum += box[lane];
                    if (!lane) full = 0;
                }}
            }}"
        );
        run_at(&[Opt::O0], &source, 64, |out| {
            assert_eq!(out[..32], Vec::from_iter((0..32).map(|it| 3 * it + 3)))
        });
    }
}

#[test]
fn a_lane_takes_whichever_lock_is_free() {
    let source = "KERNEL(global volatile int *words) {
        int slot = 0;
        while (atomic_cmpxchg(words + slot, 0, 1)) slot ^= 1;
        words[8 + slot] += 1;
        atomic_xchg(words + slot, 0);
    }";
    run(source, 8, |words| assert_eq!(words[8] + words[9], 8));
}

#[test]
fn two_locks_are_given_back_under_other_names() {
    let source = "KERNEL(global volatile int *words) {
        int a = ID % 3, b = (ID + 1) % 3;
        for (;;) {
            while (atomic_cmpxchg(words + min(a, b), 0, 1)) {}
            if (!atomic_cmpxchg(words + max(a, b), 0, 1)) break;
            atomic_xchg(words + min(a, b), 0);
        }
        words[8 + a] += 1;
        words[8 + b] += 1;
        atomic_xchg(words + a, 0);
        atomic_xchg(words + b, 0);
    }";
    run(source, 8, |words| assert_eq!(words[8..11], [5, 6, 5]));
}

#[test]
fn atomic_sums_of_floats_keep_subnormal_numbers() {
    let source = "kernel void k(global atomic_float *sums, global float *values) {
        size_t id = get_global_id(0);
        values[id] = atomic_fetch_add_explicit(sums + id, values[id], memory_order_relaxed);
        atomic_fetch_add(sums + get_global_size(0), as_float(3));
    }";
    let spirv = OpenCl::new(source).flag("-cl-std=CL3.0").build_with_plinth();
    // Zero, subnormals, the least normals, both sides of 2^-101, and one.
    let sizes =
        [0, 1, 0x7f_ffff, 0x80_0000, 0x80_0001, 25 << 23, (26 << 23) - 1, 26 << 23, 127 << 23];
    let edges = sizes.map(f32::from_bits).map(|it| [it, -it]).concat();
    let pairs = edges.iter().flat_map(|&old| edges.iter().map(move |&value| (old, value)));
    let (olds, addends): (Vec<_>, Vec<_>) = pairs.unzip();
    let (mut sums, mut values, count) = ([&olds[..], &[0.0]].concat(), addends.clone(), olds.len());
    let arguments = [at(&mut sums), at(&mut values)];
    emulator::run(&spirv.bytes(), "k", line(1, count as u32), &arguments, 0).unwrap();
    for (index, (old, value)) in olds.into_iter().zip(addends).enumerate() {
        let found = [values[index], sums[index]].map(f32::to_bits);
        assert_eq!(found, [old, old + value].map(f32::to_bits), "{old:e} + {value:e}");
    }
    assert_eq!(sums[count].to_bits(), 3 * count as u32);
}
