//! The cases in `cases/`, each in a process of its own that finds the driver by itself.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use plinth_testkit::{Run, cached, headers, installation};

use crate::{by_itself, files_under, folder, validate_device_code};

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let plinth = installation().join("bin/plinth");
    let sources = files_under(&folder().join("tests/hip/cases"));
    let inputs = (
        &sources,
        files_under(&folder().join("include")),
        files_under(&folder().join("../plinth-cli/src/cc")),
        files_under(&folder().join("../plinth-source/src")),
    );
    cached("cases", inputs, |program| {
        let mut command = Command::new(plinth);
        command.args(["cc", "-Wall", "-Werror", "-isystem"]).arg(headers()).arg("-o").arg(program);
        command.args(sources.keys().filter(|path| path.extension().is_some_and(|it| it != "h")));
        command.run().success();
    })
});

pub fn case(name: &str) -> Command {
    let mut command = by_itself(&*PROGRAM);
    command.arg(name);
    command
}

/// Cases that check themselves, those that do so in reference mode too, and then those that have a
/// test of their own below.
macro_rules! cases {
    ($($plain:ident)* ; $($both:ident)* ; $($special:ident)*) => {
        $(#[test]
        fn $plain() {
            case(stringify!($plain)).run().success();
        })*

        $(#[test]
        fn $both() {
            for reference in ["0", "1"] {
                case(stringify!($both)).env("PLINTH_REFERENCE", reference).run().success();
            }
        })*

        #[test]
        fn every_case_is_run() {
            let listed = by_itself(&*PROGRAM).run().success();
            let run = BTreeSet::from([$(stringify!($plain),)* $(stringify!($both),)* $(stringify!($special),)*]);
            assert_eq!(listed.lines().collect::<BTreeSet<_>>(), run);
        }
    };
}

cases! {
    a_texture_sees_later_copies_and_surface_writes
    textures_of_signed_pairs_of_rows_and_of_faces_are_read
    every_launch_of_a_branching_graph_keeps_its_edges
    a_graph_follows_each_change_however_often_it_has_run
    a_graph_does_not_keep_memory_that_has_been_freed
    initialisers_point_into_other_variables
    a_file_with_only_variables_keeps_them
    our_threads_leave_signals_to_the_program
    a_stream_waits_for_a_value_that_another_writes
    a_loop_carries_the_result_of_a_compare_exchange
    odd_sized_integers_leave_their_neighbours_alone
    integers_of_128_bits_are_passed_divided_and_converted
    an_atomic_load_in_a_loop_sees_the_hosts_store
    a_pragma_forbids_fusing
    a_callee_gets_the_object_that_was_built_for_it_and_a_copy_of_any_other
    a_returned_address_is_the_same_in_every_kernel
    an_address_is_the_same_wherever_it_is_taken
    a_result_keeps_its_padding_and_may_be_large
    member_pointers_variadic_functions_and_vectors_work
    casts_clamp_and_long_shifts_empty_a_word
    a_shared_objects_constructor_is_never_run
    cuda_programs_build_unchanged
    arguments_of_every_shape_arrive
    a_kernel_writes_to_its_copy_of_an_argument
    launch_bounds_limit_launches_and_suggestions
    barriers_share_memory_and_ignore_threads_that_have_returned
    warps_have_32_lanes_in_lock_step
    a_warp_shares_memory_without_a_barrier
    cooperative_groups_split_blocks_into_tiles
    a_cooperative_launch_synchronises_its_grid
    a_grid_group_is_valid_only_in_a_cooperative_launch
    the_blocks_that_occupancy_promises_run_together
    atomics_lose_no_update
    counters_wrap_at_their_limits
    kernels_allocate_and_call_virtual_functions
    the_wall_clock_ticks_at_its_stated_rate
    a_trap_is_not_silent
    a_trap_is_a_launch_failure
    the_maths_library_agrees_with_the_hosts
    the_special_functions_invert_the_ordinary_ones
    directed_rounding_agrees_with_the_hosts
    intrinsics_give_their_documented_bits
    half_complex_and_vector_types_compute
    properties_and_attributes_agree
    an_error_names_its_cause_and_stays_until_it_is_taken
    bad_pointers_and_sizes_are_refused
    kernels_reach_every_kind_of_memory
    pitched_fills_and_copies_touch_only_their_box
    variables_are_shared_with_the_host
    pool_memory_in_flight_is_reused_only_by_its_own_stream
    advice_is_remembered_by_page
    another_process_changes_shared_memory_and_a_pools
    a_copy_within_the_host_has_completed_when_it_returns
    a_pointers_size_is_given_in_32_bits
    device_memory_has_no_host_pointer
    kernels_reach_registered_ranges_that_share_a_page
    a_branch_that_the_program_drops_from_a_capture_need_not_rejoin
    source_compiles_at_run_time_and_loads_as_a_module
    a_run_time_compilation_that_fails_has_a_log
    work_on_a_streams_native_handles_is_the_streams
    hip_moves_into_another_runtimes_context
    the_null_stream_is_ordered_with_blocking_streams_only
    a_wait_is_for_the_record_that_came_before_it
    events_time_what_lies_between_them
    an_asynchronous_copy_has_read_pageable_memory_when_it_returns
    a_captured_fork_and_join_replays
    what_cannot_be_captured_invalidates_the_capture
    only_a_relaxed_capture_lets_its_thread_wait_for_other_work
    an_instance_keeps_directions_and_the_shapes_of_2d_fills
    edges_order_a_graph_and_an_instance_can_be_changed
    a_graph_allocates_and_keeps_user_objects
    a_graph_launch_follows_the_one_before_and_no_later_work
    branches_of_a_graph_wait_for_each_others_flags
    a_branch_waits_for_a_flag_that_a_later_fill_sets
    edges_hold_across_the_branches_of_a_random_graph
    a_fault_in_any_branch_reaches_the_launching_stream
    a_capture_refuses_a_graph_launch
    a_capture_refuses_to_wait_for_an_event_from_outside
    external_records_and_waits_become_nodes
    the_null_stream_frees_nothing_while_a_blocking_stream_captures
    a_destroyed_stream_goes_on_and_is_still_waited_for
    stream_ordered_frees_wait_for_nothing
    a_full_pool_lends_what_another_stream_has_yet_to_free
    copies_of_memory_that_only_a_kernel_has_named_are_in_stream_order
    packed_arguments_lie_at_their_own_alignment
    the_fault_of_a_destroyed_stream_is_the_whole_devices
    a_fault_shows_in_a_stream_that_did_not_cause_it
    a_fault_ends_the_blocks_that_wait
    edges_come_and_go_with_their_nodes
    stream_0_can_be_each_threads_own
    a_raised_stack_limit_lets_a_kernel_recurse_deeper
    all_of_the_heap_serves_each_size_in_turn
    many_threads_share_the_heap_and_leave_it_whole
    new_aligns_over_aligned_types
    the_heaps_limit_can_change_while_it_is_empty
    a_double_free_in_a_kernel_is_an_error
    the_programs_environment_is_left_alone
    sharing_memory_loses_no_write_of_another_threads_kernels
    a_captured_loop_allocates_what_it_has_freed
    an_event_of_a_capture_that_has_ended_is_not_taken_for_complete
    a_copy_reads_pageable_memory_after_the_kernel_that_writes_it
    a_texture_over_linear_memory_sees_later_writes
    each_address_mode_has_its_own_outside
    linear_filtering_blends_neighbours_but_not_layers
    surfaces_write_arrays_and_references_read_them
    an_image_that_cannot_be_made_is_described_and_unwinding_is_safe
    the_driver_style_calls_normalise_integers_unless_told_not_to
    amds_wave_operations_move_data_as_its_gpus_do
    ;
    masked_calls_meet_across_branches
    masked_calls_wait_for_none_but_the_threads_named
    reductions_promote_and_matches_compare_bits
    threads_of_a_warp_take_locks
    threads_of_a_warp_wait_for_flags
    a_polled_value_steers_its_loop_through_memory
    a_lock_is_retried_by_recursion
    a_wait_may_have_a_limit
    producing_and_consuming_waves_each_follow_their_leader
    a_wave_follows_a_leader_that_waits_seconds_for_the_host
    a_wave_stays_with_the_lane_that_waits_for_the_host
    lanes_that_have_no_flag_to_wait_for_stay_in_lock_step
    lanes_that_have_waited_for_flags_are_in_lock_step
    a_fault_ends_a_kernel_that_waits_in_another_stream
    a_warp_runs_in_lock_step_through_any_memory
    one_buffer_in_two_arguments_is_in_lock_step
    rows_that_overlap_are_in_lock_step
    lanes_that_store_to_one_address_read_back_the_winner
    a_wave_waits_for_the_lane_that_locks_or_polls_for_it
    ;
    a_wait_is_retried_by_a_call_that_is_not_the_last
    a_wave_stays_together_while_another_block_works
    lanes_go_on_when_nothing_else_can_end_the_wait
    lanes_go_on_to_signal_a_wave_that_ends_the_wait
    a_loop_that_counts_its_spins_is_seen_to_be_stuck
    lanes_take_two_locks_in_order
    a_cold_process_starts_with_a_texture_amid_event_traffic
    a_failed_assertion_is_a_lasting_error
    calls_during_exit_work
    printf_prints
    the_visible_devices_are_printed
}

#[test]
fn the_device_code_of_every_case_is_valid_spirv() {
    validate_device_code(&PROGRAM);
}

/// The first process compiles the kernel, and the others find it in the cache.
#[test]
fn two_hundred_cold_processes_start_with_a_texture_amid_event_traffic() {
    let cache = tempfile::tempdir().unwrap();
    for _ in 0..200 {
        let mut command = case("a_cold_process_starts_with_a_texture_amid_event_traffic");
        let finished = command.env("PLINTH_CACHE", "on").env("XDG_CACHE_HOME", cache.path()).run();
        assert!(finished.status.success() && finished.stderr.is_empty(), "{finished}");
    }
}

#[test]
fn calls_during_exit_work_with_or_without_opencl() {
    for vendors in ["/nonexistent", "/etc/OpenCL/vendors"].repeat(5) {
        let output = case("calls_during_exit_work").env("OCL_ICD_VENDORS", vendors).run().success();
        let output = if plinth_testkit::on_gpu() { output.replace("refused", "1") } else { output };
        assert_eq!(output, "atexit 1\ndestructor 1\n");
    }
}

#[test]
fn a_device_can_be_chosen_by_its_uuid() {
    let visible = |variables: &[&str], list: &str| {
        let mut command = case("the_visible_devices_are_printed");
        command.envs(variables.iter().map(|name| (name, list))).run().success()
    };
    let first = visible(&["CUDA_VISIBLE_DEVICES"], "0");
    assert_eq!(first.lines().count(), 1);
    for variables in ["CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"].chunks(1) {
        assert_eq!(visible(variables, first.trim()), first);
        assert_eq!(visible(variables, &first[..12]), first);
        assert_eq!(visible(variables, "-1,0"), "");
    }
}

#[test]
fn printf_prints_also_under_plinth_run() {
    let mut command = by_itself(installation().join("bin/plinth"));
    command.arg("run").arg(&*PROGRAM).arg("printf_prints");
    assert_eq!(command.run().success(), "hello 1099511627776  2.50 x\n");
}

#[test]
fn a_wait_is_retried_by_a_call_that_is_not_the_last() {
    if plinth_testkit::on_gpu() {
        return plinth_testkit::report(format_args!("skipped: a wait that uses up a GPU's stack"));
    }
    case("a_wait_is_retried_by_a_call_that_is_not_the_last").run().success();
}

/// The log has a warning whenever lanes part because time has run out.
#[test]
fn lanes_part_by_proof_and_not_by_the_clock() {
    for name in [
        "a_wave_stays_together_while_another_block_works",
        "lanes_go_on_when_nothing_else_can_end_the_wait",
        "lanes_go_on_to_signal_a_wave_that_ends_the_wait",
        "a_loop_that_counts_its_spins_is_seen_to_be_stuck",
        "lanes_take_two_locks_in_order",
    ] {
        for reference in ["0", "1"] {
            let settings = [("PLINTH_REFERENCE", reference), ("PLINTH_LOG", "warn")];
            let finished = case(name).envs(settings).run();
            assert!(finished.status.success() && finished.stderr.is_empty(), "{finished}");
        }
    }
}

#[test]
fn a_fault_ends_the_blocks_that_wait_also_under_plinth_check() {
    let mut command = by_itself(installation().join("bin/plinth"));
    command.args(["check", "--"]).arg(&*PROGRAM).arg("a_fault_ends_the_blocks_that_wait");
    let finished = command.run();
    assert!(finished.stdout == "ended\n" && finished.stderr.contains("null"), "{finished}");
}

#[test]
fn a_failed_assertion_says_where_and_is_a_lasting_error() {
    let finished = case("a_failed_assertion_is_a_lasting_error").run();
    let says_where =
        finished.stderr.contains("kernels.hip") && finished.stderr.contains("value == 1");
    assert!(finished.status.success() && says_where, "{finished}");
}
