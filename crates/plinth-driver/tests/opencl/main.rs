//! OpenCL, as C programs see it through the stock loader.
//!
//! Each test is a `CASE` in the file of `cases/` that its module is named after. It runs as it is,
//! and on the CPU under `plinth check` too, which must find nothing but the calls that it wants refused.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use plinth_testkit::{Finished, HostProgram, Run, installation, on_gpu, package};

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = |name| format!("tests/opencl/cases/{name}.c");
    let others =
        ["memory", "mistakes", "objects", "ordering", "programs", "random_calls"].map(source);
    let loader = package("opencl-loader");
    let program = others.into_iter().fold(HostProgram::new(source("rig")), HostProgram::source);
    program
        .flag("-isystem")
        .flag(loader.join("include"))
        .library(loader.join("lib/libOpenCL.so.1"))
        .build()
});

fn plinth(arguments: &[&str], case: &str) -> Finished {
    let mut command = Command::new(installation().join("bin/plinth"));
    command.args(arguments).args(["--device", if on_gpu() { "cuda" } else { "cpu" }]);
    // No other platform is listed, whatever this machine has.
    command.env("OPENCL_VENDOR_PATH", "/nonexistent").env_remove("OCL_ICD_VENDORS");
    command.env("PLINTH_CACHE", "off").arg("--").arg(&*PROGRAM).arg(case).run()
}

fn run(case: &str, is_correct: bool) {
    let finished = plinth(&["run"], case);
    assert!(finished.stderr.is_empty(), "{finished}");
    assert_eq!(finished.success(), "");
    if is_correct && !on_gpu() {
        // A case that only asks questions gives the checker nothing to do.
        let checked = plinth(&["check", "--skip", "leak,refused-call"], case);
        assert!(checked.status.success() || checked.stderr.contains("did not use it"), "{checked}");
    }
}

/// One that is marked `misuses` makes bad calls on purpose, so it is not checked.
macro_rules! cases {
    ($($file:ident { $($case:ident $(: $misuses:ident)?,)+ })+) => {
        $(mod $file {$(
            #[test]
            fn $case() {
                crate::run(stringify!($case), stringify!($($misuses)?).is_empty());
            }
        )+})+

        #[test]
        fn every_case_is_a_test() {
            let mut lister = Command::new(&*PROGRAM);
            let listed = lister.env("LD_LIBRARY_PATH", package("opencl-loader").join("lib")).run().success();
            let tests = [$($(stringify!($case)),+),+, ON_TWO_DEVICES, ON_TILES];
            let is_test = |case: &&str| tests.contains(case) || MISTAKES.iter().any(|it| it.0 == *case);
            let missing: Vec<_> = listed.lines().filter(|case| !is_test(case)).collect();
            assert!(missing.is_empty(), "{missing:?}");
        }
    };
}

cases! {
    memory {
        a_sub_buffer_is_part_of_its_parent_and_outlives_it,
        a_mapping_shows_the_kernels_writes_and_passes_on_the_hosts,
        boxes_are_read_written_copied_and_filled,
        a_destructor_waits_for_the_commands_that_use_its_buffer,
        an_image_is_filled_sampled_and_mapped_with_the_hosts_pitch,
        the_layers_of_a_1d_array_copy_to_the_rows_of_a_2d_image,
        kernels_follow_pointers_through_shared_and_unified_memory,
        two_queues_map_one_buffer_for_reading_at_once,
        a_buffer_over_shared_memory_must_fit_in_it: misuses,
        a_callback_frees_shared_memory_after_the_commands_before_it,
        pinned_memory_is_not_shared_virtual_memory,
    }
    objects {
        the_cpu_is_found_as_a_cpu_and_as_a_gpu,
        every_query_of_a_device_is_answered,
        only_the_slots_of_windows_are_empty,
        a_released_or_wrong_handle_gets_its_own_code: misuses,
        a_context_lives_until_its_last_object_goes: misuses,
    }
    ordering {
        a_user_event_holds_up_only_what_depends_on_it_in_an_out_of_order_queue,
        a_barrier_orders_later_commands_and_a_marker_does_not,
        a_callback_comes_with_nobody_waiting_even_after_its_event_is_released,
        a_failed_user_event_cancels_what_waits_for_it,
        profiling_gives_ordered_times_on_the_hosts_clock,
        a_slow_callback_sets_the_user_event_that_the_program_waits_for,
        many_user_events_each_hold_up_only_what_follows_them,
    }
    programs {
        a_failed_build_has_the_compilers_words_and_can_be_repeated,
        objects_and_libraries_link_also_from_their_binaries,
        arguments_are_checked_described_and_cloned: misuses,
        a_pointer_that_is_declared_private_is_private_wherever_it_was_kept: misuses,
        blocks_of_an_image_are_its_bytes_with_the_edge_repeated,
        a_range_has_its_dimensions_offsets_and_smaller_last_groups,
        files_with_byte_order_marks_are_joined,
        bad_options_are_refused_for_binaries_and_spirv: misuses,
        two_kernels_of_one_name_do_not_link: misuses,
        a_required_group_size_must_divide_the_range: misuses,
        arguments_can_fill_the_size_that_the_device_reports,
    }
    random_calls {
        random_queries_give_only_error_codes: misuses,
        random_commands_give_only_error_codes: misuses,
    }
}

const ON_TWO_DEVICES: &str = "a_kernel_has_the_same_parameters_on_every_device";

#[test]
fn a_kernel_has_the_same_parameters_on_every_device() {
    if on_gpu() {
        return eprintln!("skipped: only the CPU is listed twice");
    }
    plinth(&["run", "--cpu-type"], ON_TWO_DEVICES).success();
}

const ON_TILES: &str = "a_device_is_partitioned_into_tiles_with_memory_of_their_own";

#[test]
fn a_device_is_partitioned_into_tiles_with_memory_of_their_own() {
    if on_gpu() {
        return eprintln!("skipped: only the CPU has tiles");
    }
    for tool in [&["run"][..], &["check", "--skip", "leak,refused-call"]] {
        plinth(&[tool, &["--cpu-devices=2", "--tiles=2", "--memory=64M"]].concat(), ON_TILES)
            .success();
    }
}

/// Each case, and some words of its finding.
const MISTAKES: &[(&str, &[&str])] = &[
    ("overruns_a_buffer", &["error[out-of-bounds]", ":2:", "made by clCreateBuffer"]),
    ("races_in_an_out_of_order_queue", &["error[command-race]", "by clEnqueueWriteBuffer"]),
    ("takes_a_marker_for_a_barrier", &["error[command-race]", "by clEnqueueWriteBuffer"]),
    ("uses_a_released_buffer", &["freed by clReleaseMemObject\n      at release_it"]),
    ("uses_memory_after_its_enqueued_free", &["by clEnqueueSVMFree\n      at enqueue_its_free"]),
    ("waits_for_a_user_event_that_it_never_sets", &["error[deadlock]: clFinish can never return"]),
];

#[test]
fn the_checker_names_mistakes_by_opencls_calls() {
    if on_gpu() {
        return eprintln!("skipped: only the CPU can be checked");
    }
    for (case, parts) in MISTAKES {
        let finished = plinth(&["check", "--skip", "leak,refused-call"], case);
        let is_found = parts.iter().all(|part| finished.stderr.contains(part));
        assert!(is_found && finished.stderr.contains("mistakes.c:"), "{finished}");
    }
}

#[test]
fn a_call_fails_on_request() {
    let finished =
        plinth(&["run", "--fail", "clCreateBuffer:1:OUT_OF_RESOURCES"], "overruns_a_buffer");
    let expected = "code is -5, not 0 (clCreateBuffer: call 1 was made to fail by PLINTH_FAIL)";
    assert!(finished.stderr.contains(expected), "{finished}");
}
