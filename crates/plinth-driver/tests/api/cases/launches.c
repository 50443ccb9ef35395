/* Kernels' arguments and the kinds of launch. */
#include "rig.h"

static int *zeroed_ints(size_t count) {
    return memset(allocate(HOST, count * sizeof(int)), 0, count * sizeof(int));
}

CASE(a_launch_keeps_the_arguments_that_it_was_appended_with) {
    ze_kernel_handle_t store = new_kernel("store");
    ze_command_list_handle_t list = new_list();
    int *out = zeroed_ints(3);
    for (int i = 0; i < 3; i++) {
        SET(store, 0, out + i);
        SET(store, 1, 10 + i);
        OK(zeCommandListAppendLaunchKernel(list, store, GROUPS(i < 2), NO_EVENTS));
    }
    OK(run(list));
    TRUE(out[0] == 10 && out[1] == 11 && out[2] == 0);
}

CASE(an_argument_may_be_wider_only_if_nothing_is_lost) {
    ze_kernel_handle_t store = new_kernel("store");
    SET(store, 1, (int64_t)-5);
    EQUAL(result_of(store), -5);
    FAILS(zeKernelSetArgumentValue(store, 1, 8, &(int64_t){1ll << 40}),
          INVALID_KERNEL_ARGUMENT_SIZE, "has 4 bytes");
    FAILS(zeKernelSetArgumentValue(store, 2, 4, &(int){0}), INVALID_KERNEL_ARGUMENT_INDEX,
          "2 parameters");
}

CASE(a_null_value_is_a_null_pointer_or_local_memory) {
    ze_kernel_handle_t is_null = new_kernel("is_null"), two_locals = new_kernel("two_locals");
    SET(is_null, 1, zeroed_ints(1));
    OK(zeKernelSetArgumentValue(is_null, 1, sizeof(void *), NULL));
    EQUAL(result_of(is_null), 1);
    OK(zeKernelSetGroupSize(two_locals, 5, 1, 1));
    OK(zeKernelSetArgumentValue(two_locals, 1, 5, NULL));
    OK(zeKernelSetArgumentValue(two_locals, 2, 5 * 16, NULL));
    EQUAL(result_of(two_locals), 5 * 11);
    FAILS(zeKernelSetArgumentValue(two_locals, 1, SIZE_MAX, NULL), OUT_OF_DEVICE_MEMORY,
          "local memory");
}

CASE(group_sizes_keep_to_the_limits_and_the_source) {
    ze_kernel_handle_t any = new_kernel("increment"), fixed = new_kernel("fixed_group");
    ze_kernel_properties_t properties = {ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
    char attributes[64], *pointer = attributes;
    uint32_t x, y, z, size = sizeof attributes;
    FAILS(zeKernelSetGroupSize(any, 0, 1, 1), INVALID_GROUP_SIZE_DIMENSION, "increment");
    FAILS(zeKernelSetGroupSize(any, 64, 64, 1), INVALID_GROUP_SIZE_DIMENSION, "1024");
    FAILS(zeKernelSetGroupSize(fixed, 8, 1, 1), INVALID_GROUP_SIZE_DIMENSION, "[4, 2, 1]");
    OK(zeKernelSuggestGroupSize(any, 1000, 30, 7, &x, &y, &z));
    TRUE(x > 1 && 1000 % x == 0 && 30 % y == 0 && 7 % z == 0);
    OK(zeKernelGetProperties(fixed, &properties));
    TRUE(properties.numKernelArgs == 1 && properties.requiredGroupSizeX == 4 &&
         properties.requiredGroupSizeY == 2);
    OK(zeKernelGetSourceAttributes(fixed, &size, &pointer));
    CONTAINS(attributes, "reqd_work_group_size(4,2,1)");
    EQUAL(result_of(fixed), 8);
}

CASE(a_global_offset_shifts_the_ids) {
    ze_kernel_handle_t kernel = new_kernel("store_ids");
    ze_command_list_handle_t list = new_list();
    int *out = zeroed_ints(20);
    SET(kernel, 0, out);
    OK(zeKernelSetGroupSize(kernel, 5, 1, 1));
    OK(zeKernelSetGlobalOffsetExp(kernel, 7, 0, 0));
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(2), NO_EVENTS));
    OK(run(list));
    for (int i = 0; i < 20; i++)
        EQUAL(out[i], i >= 7 && i < 17 ? i : 0);
}

CASE(indirect_launches_read_their_counts_when_they_run) {
    ze_kernel_handle_t increment = new_kernel("increment"),
                       three[] = {increment, increment, increment};
    struct {
        ze_group_count_t counts[3];
        uint32_t limit;
    } values = {{{2, 3, 1}, {100, 1, 1}, {10000, 1, 1}}, 2},
      *on_device = allocate(DEVICE, sizeof values);
    ze_command_list_handle_t list = new_list();
    int *counter = zeroed_ints(1);
    SET(increment, 0, counter);
    OK(zeCommandListAppendMemoryCopy(list, on_device, &values, sizeof values, NO_EVENTS));
    OK(zeCommandListAppendLaunchKernelIndirect(list, increment, on_device->counts, NO_EVENTS));
    OK(zeCommandListAppendLaunchMultipleKernelsIndirect(list, 3, three, &on_device->limit,
                                                        on_device->counts, NO_EVENTS));
    OK(run(list));
    EQUAL(*counter, 6 + 6 + 100);
}

CASE(cooperative_groups_all_run_at_once) {
    ze_kernel_handle_t kernel = new_kernel("rendezvous");
    ze_command_list_handle_t list = new_list();
    int zero = 0, *arrived = allocate(DEVICE, sizeof zero);
    uint32_t most;
    copy_now(arrived, &zero, sizeof zero);
    SET(kernel, 0, arrived);
    OK(zeKernelSuggestMaxCooperativeGroupCount(kernel, &most));
    OK(zeCommandListAppendLaunchCooperativeKernel(list, kernel, GROUPS(most), NO_EVENTS));
    FAILS(zeCommandListAppendLaunchCooperativeKernel(list, kernel, GROUPS(most + 1), NO_EVENTS),
          INVALID_ARGUMENT, "limit");
    OK(run(list));
    EQUAL(read_int(arrived), most);
    FAILS(zeKernelSuggestMaxCooperativeGroupCount(new_kernel("absurd_group"), &most),
          INVALID_GROUP_SIZE_DIMENSION, "65536");
}

CASE(a_launch_can_bring_its_own_arguments) {
    ze_command_list_handle_t list = new_list();
    int *out = zeroed_ints(1);
    void *arguments[] = {&out, &(size_t){3}, &(size_t){3 * 16}};
    OK(zeCommandListAppendLaunchKernelWithArguments(list, new_kernel("two_locals"), *GROUPS(2),
                                                    (ze_group_size_t){3, 1, 1}, arguments, NULL,
                                                    NO_EVENTS));
    OK(run(list));
    EQUAL(*out, 2 * 3 * 11);
}

CASE(hints_and_unknown_list_flags_change_nothing) {
    ze_scheduling_hint_exp_desc_t hint = {.flags = ZE_SCHEDULING_HINT_EXP_FLAG_ROUND_ROBIN};
    ze_kernel_handle_t kernel = new_kernel("increment");
    ze_command_list_handle_t list;
    int *out = zeroed_ints(1);
    SET(kernel, 0, out);
    OK(zeKernelSchedulingHintExp(kernel, &hint));
    OK(zeCommandListCreate(context, device, &(ze_command_list_desc_t){.flags = 1 << 30}, &list));
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(2), NO_EVENTS));
    OK(run(list));
    EQUAL(*out, 2);
}
