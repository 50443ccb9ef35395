//! The host API, as C programs see it through both stock loaders.
//!
//! Each test is a `CASE` in the file of `cases/` that its module is named after. One marked
//! `Current` calls functions that the older loader lacks, or is long and the same under both.

mod library;
mod rig;

use rig::cases;

cases! {
    endurance {
        a_hundred_thousand_of_each_object_leave_nothing_behind: Current,
        a_million_launches_with_events_leave_nothing_behind: Current,
        running_out_of_memory_is_an_error_that_the_program_survives,
    }
    errors {
        a_dead_or_wrong_handle_is_named,
        null_pointers_and_unknown_values_are_named,
        each_thread_has_its_own_last_error,
        a_fault_is_reported_by_the_first_wait_and_sticks,
        a_fault_reaches_dependent_lists_and_no_others,
        a_copy_from_nowhere_is_a_device_fault,
        the_hosts_signal_handler_gets_only_the_hosts_faults,
    }
    grids {
        a_barrier_of_device_scope_joins_all_groups: Current,
        resident_groups_meet_at_barriers_of_their_own_making: Current,
        a_kernel_that_knows_nothing_of_groups_can_wait_for_later_ones: Current,
        a_fault_ends_the_groups_that_wait_for_it: Current,
        a_grid_barrier_in_too_large_a_launch_is_a_fault: Current,
        a_grid_barrier_that_a_group_has_missed_is_a_fault: Current,
    }
    bindless {
        each_work_item_samples_an_image_of_its_own_by_its_handle: Current,
        a_bindless_image_lasts_until_the_work_that_may_read_it_is_over: Current,
        a_kernel_reads_and_writes_a_volume_by_its_handle: Current,
        a_gpu_blends_the_levels_of_a_mipmap_and_the_cpu_refuses_one: Current,
        a_bad_bindless_image_is_refused_with_the_cause: Current,
    }
    images {
        an_image_works_as_the_first_call_of_200_cold_processes,
        a_failed_image_creation_says_why,
        samplers_filter_and_wrap_as_described,
        image_regions_are_copied_with_their_pitches,
        the_layers_of_a_1d_array_are_its_rows,
        a_buffer_image_reads_the_memory_under_it,
        a_planar_image_is_copied_whole_and_read_through_a_view_of_a_plane,
        a_region_may_say_0_or_1_for_an_axis_that_the_image_lacks,
        a_view_reads_the_same_bytes_through_its_own_swizzle,
    }
    intel {
        a_kernel_reaches_imported_memory_until_it_is_released,
        an_ip_version_is_given_only_on_request,
        a_kernel_as_the_openmp_compiler_writes_it_runs,
        a_kernel_of_a_32_bit_module_runs,
        ocloc_makes_a_module_of_opencl_c_or_says_why_not: Current,
    }
    ipc {
        processes_share_a_small_allocation_and_events,
        processes_share_a_large_allocation_and_events,
        processes_share_mapped_physical_memory,
        an_export_loses_no_write_of_a_host_thread,
        an_export_does_not_wait_for_a_kernel_that_waits_for_the_importer,
        an_importers_mapping_outlives_the_exporters_free,
        a_stale_or_foreign_ipc_handle_is_refused,
        an_allocations_descriptor_turns_into_its_ipc_handle: Current,
    }
    launches {
        a_launch_keeps_the_arguments_that_it_was_appended_with,
        an_argument_may_be_wider_only_if_nothing_is_lost,
        an_argument_may_be_short_only_if_its_value_is_in_no_doubt,
        no_index_into_the_programs_own_memory_is_cut_short: Current,
        many_threads_launch_under_a_limit_on_addresses: Current,
        a_null_value_is_a_null_pointer_or_local_memory,
        group_sizes_keep_to_the_limits_and_the_source,
        hints_and_unknown_list_flags_change_nothing,
        a_global_offset_shifts_the_ids,
        indirect_launches_read_their_counts_when_they_run,
        cooperative_groups_all_run_at_once,
        a_launch_can_bring_its_own_arguments: Current,
    }
    lifetime {
        work_outlives_every_handle_that_made_it,
        a_modules_variables_last_for_a_copy_that_reads_them,
        an_exit_handler_can_compile_and_free,
        a_static_destructor_can_compile_and_free,
        a_thread_can_compile_and_launch_during_exit,
        exit_waits_for_no_kernel_and_no_event,
    }
    memory {
        kernels_reach_every_pair_of_memory_kinds,
        impossible_allocations_give_no_pointer,
        allocations_have_the_alignment_asked_for,
        an_index_past_4_gib_finds_its_element,
        any_address_in_an_allocation_finds_it,
        a_wrong_free_is_named,
        freed_memory_lasts_for_work_that_reaches_it_indirectly,
        freed_memory_goes_back_to_the_system,
        an_elements_size_may_be_given_as_its_alignment,
        any_memory_ordinal_is_the_one_memory,
        atomic_access_attributes_belong_to_one_allocation: Current,
        a_blocking_free_waits_only_for_the_users_of_the_memory,
        physical_memory_keeps_its_contents_between_mappings,
    }
    modules {
        a_module_that_cannot_be_built_has_a_log_that_says_why,
        a_kernel_with_an_undefined_import_is_refused_by_name,
        linked_modules_share_their_variables,
        a_module_program_links_its_inputs_and_has_one_native_binary,
        specialisation_constants_are_read_at_their_own_width_and_stored,
        each_module_has_its_own_variables,
        a_private_pointer_parameter_is_taken_as_global,
        the_last_error_needs_no_driver_handle: Current,
    }
    mutable_lists {
        an_update_changes_the_arguments_and_the_range_of_one_launch: Current,
        one_chain_updates_any_number_of_launches: Current,
        an_update_changes_a_launchs_kernel_and_events: Current,
        an_update_that_was_not_provided_for_is_refused: Current,
    }
    neighbours {
        a_forked_child_and_its_parent_both_go_on,
        another_llvm_works_beside_the_drivers,
    }
    ordering {
        an_event_pool_needs_room_for_its_events,
        a_running_kernel_blocks_neither_the_host_nor_another_list,
        a_wait_for_an_event_ends_at_the_first_of_its_signals,
        lists_may_wait_for_work_not_yet_submitted,
        one_thread_signals_while_another_waits_on_the_list,
        a_recorded_list_runs_again_with_its_fence,
        a_synchronous_list_returns_when_the_work_is_done,
        a_wait_on_a_counter_based_event_is_for_the_signal_before_it,
        a_host_wait_lets_other_lists_finish_their_earlier_signals: Current,
        timestamps_share_one_clock,
        timestamps_go_to_offsets_that_the_device_or_the_host_holds,
        a_host_function_runs_between_its_neighbours: Current,
        a_host_function_waits_for_a_kernel_in_another_list: Current,
        an_immediate_list_runs_recorded_ones: Current,
        threads_share_a_module_and_a_queue,
    }
    properties {
        a_query_fills_its_chain_and_keeps_the_links,
        a_listing_is_cut_to_the_room_and_the_count_to_the_listing,
        an_extension_is_listed_only_if_the_loader_has_its_function,
        the_cpu_can_be_listed_twice_and_is_its_own_peer,
        the_affinity_mask_chooses_among_the_devices,
        the_driver_starts_again_and_again_by_either_call: Current,
        sysman_lists_the_device_with_its_memory_use: Current,
    }
    random_calls {
        random_calls_from_several_threads_give_only_result_codes: Current,
    }
    tables {
        a_table_gets_exactly_the_slots_of_the_version_asked_for,
        the_driver_stays_when_it_is_unloaded,
        a_kernel_runs_when_the_loader_has_two_drivers,
    }
    tiles {
        devices_are_discrete_and_have_their_tiles_as_sub_devices,
        flat_tiles_have_no_root_except_to_sysman: Current,
        combined_tiles_lead_to_a_root_that_runs_kernels: Current,
        a_tile_runs_its_devices_kernels_in_its_context_and_no_others: Current,
        a_list_copies_to_and_from_a_peers_image: Current,
        each_tile_runs_out_of_its_own_memory: Current,
        kernels_on_all_tiles_wait_for_each_other_with_one_thread: Current,
    }
    transfer {
        a_fill_writes_its_bytes_and_no_more,
        a_fill_copies_its_pattern_when_appended,
        a_transfer_past_its_allocation_is_refused,
        an_empty_transfer_still_signals,
        a_region_copy_moves_one_box,
        one_queue_group_only_copies,
        a_pattern_may_be_longer_than_the_device_says,
        a_copy_can_come_from_another_context,
    }
}
