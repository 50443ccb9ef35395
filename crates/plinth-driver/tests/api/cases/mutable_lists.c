/* Launches that are changed after they are recorded. */
#include "rig.h"

static ze_command_list_handle_t new_mutable_list(void) {
    ze_mutable_command_list_exp_desc_t mutable = {ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_DESC};
    ze_command_list_desc_t desc = {.pNext = &mutable, .flags = ZE_COMMAND_LIST_FLAG_IN_ORDER};
    ze_command_list_handle_t list;
    OK(zeCommandListCreate(context, device, &desc, &list));
    return list;
}

static uint64_t next_id(ze_command_list_handle_t list, ze_mutable_command_exp_flags_t flags) {
    uint64_t id;
    OK(zeCommandListGetNextCommandIdExp(list, &(ze_mutable_command_id_exp_desc_t){.flags = flags},
                                        &id));
    return id;
}

static ze_result_t update(ze_command_list_handle_t list, const void *chain) {
    return zeCommandListUpdateMutableCommandsExp(list,
                                                 &(ze_mutable_commands_exp_desc_t){.pNext = chain});
}

#define ARGUMENT(next, id, index, value)                                                           \
    (ze_mutable_kernel_argument_exp_desc_t) {                                                      \
        ZE_STRUCTURE_TYPE_MUTABLE_KERNEL_ARGUMENT_EXP_DESC, next, id, index, sizeof(value), &value \
    }

static ze_kernel_handle_t store_of(int *out, int value) {
    ze_kernel_handle_t store = new_kernel("store");
    SET(store, 0, out);
    SET(store, 1, value);
    return store;
}

CASE(an_update_changes_the_arguments_and_the_range_of_one_launch) {
    int *out = memset(allocate(HOST, 64), 0, 64), seven = 7;
    ze_command_list_handle_t list = new_mutable_list();
    ze_kernel_handle_t store = store_of(out, 1);
    uint64_t id = next_id(list, 0);
    OK(zeCommandListAppendLaunchKernel(list, store, GROUPS(1), NO_EVENTS));
    SET(store, 0, out + 15);
    OK(zeCommandListAppendLaunchKernel(list, store, GROUPS(1), NO_EVENTS));
    OK(run(list));

    ze_mutable_group_count_exp_desc_t count = {ZE_STRUCTURE_TYPE_MUTABLE_GROUP_COUNT_EXP_DESC, NULL,
                                               id, GROUPS(3)};
    ze_mutable_group_size_exp_desc_t size = {
        ZE_STRUCTURE_TYPE_MUTABLE_GROUP_SIZE_EXP_DESC, &count, id, 2, 1, 1};
    ze_mutable_global_offset_exp_desc_t offset = {
        ZE_STRUCTURE_TYPE_MUTABLE_GLOBAL_OFFSET_EXP_DESC, &size, id, 4, 0, 0};
    OK(update(list, &ARGUMENT(&offset, id, 1, seven)));
    FAILS(zeCommandQueueExecuteCommandLists(new_queue(), 1, &list, NULL), INVALID_ARGUMENT,
          "since it was updated");
    OK(run(list));
    for (int i = 0; i < 16; i++)
        EQUAL(out[i], i == 0 || i == 15 ? 1 : i >= 4 && i < 10 ? 7 : 0);
    EQUAL(result_of(store), 1);
}

CASE(one_chain_updates_any_number_of_launches) {
    enum { COUNT = 600 };
    static ze_mutable_kernel_argument_exp_desc_t chain[COUNT];
    int *out = allocate(HOST, COUNT * sizeof(int)), five = 5;
    ze_command_list_handle_t list = new_mutable_list();
    ze_kernel_handle_t store = store_of(out, 1);
    for (int i = 0; i < COUNT; i++) {
        chain[i] = ARGUMENT(i ? &chain[i - 1] : NULL, next_id(list, 0), 1, five);
        SET(store, 0, out + i);
        OK(zeCommandListAppendLaunchKernel(list, store, GROUPS(1), NO_EVENTS));
    }
    OK(update(list, &chain[COUNT - 1]));
    OK(run(list));
    for (int i = 0; i < COUNT; i++)
        EQUAL(out[i], 5);
    chain[0].pNext = &chain[9];
    FAILS(update(list, chain), INVALID_ARGUMENT, "cycle");
}

CASE(an_update_changes_a_launchs_kernel_and_events) {
    int *out = allocate(HOST, sizeof(int));
    ze_command_list_handle_t list = new_mutable_list();
    ze_kernel_handle_t kernels[] = {store_of(out, 1), new_kernel("increment")};
    ze_kernel_handle_t stranger = new_kernel("store_ids");
    ze_event_handle_t never = new_event(), first = new_event(), second = new_event();
    uint64_t id;
    OK(zeCommandListGetNextCommandIdWithKernelsExp(
        list, &(ze_mutable_command_id_exp_desc_t){.flags = 0x7f}, 2, kernels, &id));
    OK(zeCommandListAppendLaunchKernel(list, kernels[0], GROUPS(1), first, 1, &never));
    OK(zeCommandListClose(list));

    FAILS(zeCommandListUpdateMutableCommandKernelsExp(list, 1, &id, &stranger), INVALID_ARGUMENT,
          "not among");
    OK(zeCommandListUpdateMutableCommandKernelsExp(list, 1, &id, &kernels[1]));
    OK(update(list, &ARGUMENT(NULL, id, 0, out)));
    OK(zeCommandListUpdateMutableCommandSignalEventExp(list, id, second));
    FAILS(zeCommandListUpdateMutableCommandWaitEventsExp(list, id, 2, (ze_event_handle_t[2]){0}),
          INVALID_SIZE, "with 1 events");
    OK(zeCommandListUpdateMutableCommandWaitEventsExp(list, id, 1, (ze_event_handle_t[1]){0}));
    *out = 40;
    OK(run(list));
    EQUAL(*out, 41);
    NOT_READY(zeEventQueryStatus(first));
    OK(zeEventQueryStatus(second));
}

CASE(an_update_that_was_not_provided_for_is_refused) {
    int *out = allocate(HOST, sizeof(int)), two = 2;
    ze_command_list_handle_t list = new_mutable_list();
    uint64_t id = next_id(list, ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_COUNT);
    OK(zeCommandListAppendLaunchKernel(list, store_of(out, 1), GROUPS(1), NO_EVENTS));
    FAILS(update(list, &ARGUMENT(NULL, id, 1, two)), INVALID_ARGUMENT, "its arguments change");
    FAILS(update(new_list(), NULL), INVALID_ARGUMENT, "not created as mutable");
    OK(run(list));
    EQUAL(*out, 1);
    OK(zeCommandListReset(list));
    FAILS(update(list, &ARGUMENT(NULL, id, 1, two)), INVALID_ARGUMENT, "no launch");
}
