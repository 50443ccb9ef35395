//! A kernel that goes wrong ends its launch, and nothing else.

use plinth_compiler::cpu::Options;
use plinth_core::{ErrorKind, Result};
use plinth_testkit::Opt;

use crate::rig::{self, Rig, at, line};

pub fn rig(options: Options) -> Rig {
    Rig::opencl(include_str!("faults.cl"), Opt::O2, options)
}

#[track_caller]
pub fn lost(outcome: Result<()>) -> String {
    let error = outcome.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DeviceLost, "{error}");
    error.to_string()
}

#[test]
fn a_bad_access_names_the_kernel_and_the_address_and_the_next_launch_runs() {
    for rig in rig::both_modes().map(rig) {
        let mut out = vec![0; 64 * 1000];
        for culprit in [0, 33_333, 63_999] {
            let message = lost(rig.run("store", line(1000, 64), &[at(&mut out), 0x1230, culprit]));
            assert!(message.starts_with("the kernel `store` wrote to address 0x1230"), "{message}");
        }
        let message = lost(rig.run("load_after_barrier", line(9, 40), &[at(&mut out), 0]));
        assert!(message.contains("`load_after_barrier` read address 0x8"), "{message}");

        out.fill(0);
        rig.run("store", line(1000, 64), &[at(&mut out), 0, 64_000]).unwrap();
        assert!(out.iter().all(|&value| value == 7));
    }
}

#[test]
fn endless_recursion_is_a_stack_overflow() {
    let message = lost(rig(rig::reference()).run("overflow", line(1, 1), &[at(&mut [0])]));
    assert!(message.contains("`overflow` overflowed its stack"), "{message}");
}

#[test]
fn dividing_by_zero_is_no_fault() {
    for rig in rig::both_modes().map(rig) {
        let mut x = [[i32::MIN, 9, 9, 9].repeat(8), [-1, 0, 2, -3].repeat(8)].concat();
        rig.run("divide", line(1, 32), &[at(&mut x)]).unwrap();
        assert!(x[..32].chunks(4).all(|four| four[2..] == [4, -3]));
    }
}

#[test]
fn printing_a_bad_string_is_a_fault() {
    for rig in rig::both_modes().map(rig) {
        assert!(lost(rig.run("print", line(1, 1), &[0x40])).contains("read address 0x40"));
    }
}

#[test]
fn more_groups_than_can_be_counted_are_refused() {
    let shape = rig::grid([u32::MAX; 3], [1; 3]);
    let error = rig(rig::reference()).run("store", shape, &[0, 0, 0]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnsupportedSize);
}
