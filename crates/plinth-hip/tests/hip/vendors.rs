//! A few cases on other vendors' drivers. `make test-vendors` runs them all.

use std::process::Command;

use plinth_testkit::{Run, driver, installation, mock_level_zero_driver, on_opencl_driver, pocl};

use crate::cases::case;

/// One for each way in which a kernel is rewritten, and for each thing that the runtime takes over.
const CASES: [&str; 13] = [
    "arguments_of_every_shape_arrive",
    "barriers_share_memory_and_ignore_threads_that_have_returned",
    "warps_have_32_lanes_in_lock_step",
    "one_buffer_in_two_arguments_is_in_lock_step",
    "masked_calls_meet_across_branches",
    "lanes_take_two_locks_in_order",
    "lanes_that_have_waited_for_flags_are_in_lock_step",
    "a_cooperative_launch_synchronises_its_grid",
    "initialisers_point_into_other_variables",
    "a_texture_over_linear_memory_sees_later_writes",
    "a_captured_fork_and_join_replays",
    "a_failed_assertion_is_a_lasting_error",
    "printf_prints",
];

/// Has `command` find no Level Zero driver but the mock of another vendor's.
pub fn on_other_driver(command: &mut Command) -> &mut Command {
    command.env("ZE_ENABLE_ALT_DRIVERS", mock_level_zero_driver()).env("MOCK_DRIVER", driver())
}

/// With SPIR-V 1.2 a device has no sub-group operations that Plinth can use.
#[test]
fn another_level_zero_driver_gets_plain_modules_that_give_the_same_results() {
    for minor in [2, 3] {
        let modules = tempfile::tempdir().unwrap();
        for name in CASES {
            let mut command = case(name);
            on_other_driver(&mut command).env("MOCK_SPIRV_MINOR", minor.to_string());
            let output = command.env("MOCK_MODULES", modules.path()).run().success();
            assert_eq!(output.contains("hello 1099511627776  2.50 x"), name == "printf_prints");
        }
        let files = modules.path().read_dir().unwrap();
        let modules = Vec::from_iter(files.map(|it| std::fs::read(it.unwrap().path()).unwrap()));
        assert!(modules.len() >= CASES.len());
        for module in modules {
            plinth_testkit::validate(&module);
            assert!(module[5] <= minor && !module.windows(7).any(|it| it == b"plinth."));
        }
    }
}

#[test]
fn a_kernel_that_needs_what_the_device_lacks_is_refused_with_the_cause() {
    for (name, cause) in [
        ("the_special_functions_invert_the_ordinary_ones", "cannot run: the device lacks double"),
        ("a_wave_stays_together_while_another_block_works", "the device lacks a cycle counter"),
    ] {
        let finished = on_other_driver(&mut case(name)).env("MOCK_NO_DOUBLE", "1").run();
        let is_refused = finished.stderr.contains("hipErrorNotSupported");
        assert!(is_refused && finished.stderr.contains(cause), "{finished}");
    }
}

#[test]
fn an_installed_driver_is_preferred_to_the_cpu_unless_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let (copy, modules) = (folder.path().join("copy.so"), folder.path().join("modules"));
    std::fs::copy(installation().join("lib/libze_plinth.so.1"), &copy).unwrap();
    std::fs::copy(mock_level_zero_driver(), folder.path().join("libze_intel_gpu.so.1")).unwrap();
    std::fs::create_dir(&modules).unwrap();
    for (device, is_used) in [("cpu", false), ("auto", true)] {
        let mut command = case("arguments_of_every_shape_arrive");
        command.env_remove("ZE_ENABLE_ALT_DRIVERS").env("LD_LIBRARY_PATH", folder.path());
        command.env("MOCK_DRIVER", &copy).env("MOCK_MODULES", &modules);
        command.env("PLINTH_DEVICE", device).run().success();
        let was_used = modules.read_dir().unwrap().next().is_some();
        assert!(was_used == is_used || plinth_testkit::on_gpu(), "{device}");
    }
}

#[test]
fn kernels_that_wait_and_print_run_on_pocl() {
    for name in ["lanes_take_two_locks_in_order", "printf_prints"] {
        on_opencl_driver(&mut case(name), &pocl()).run().success();
    }
}
