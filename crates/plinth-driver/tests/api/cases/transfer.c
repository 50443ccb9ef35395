/* Copies and fills. */
#include "rig.h"

CASE(a_fill_writes_its_bytes_and_no_more) {
    for (place_t place = HOST; place <= SHARED; place++) {
        char bytes[12] = "...........", *memory = allocate(place, sizeof bytes);
        ze_command_list_handle_t list = new_list();
        OK(zeCommandListAppendMemoryCopy(list, memory, bytes, sizeof bytes, NO_EVENTS));
        OK(zeCommandListAppendMemoryFill(list, memory, "ab", 2, 10, NO_EVENTS));
        OK(zeCommandListAppendMemoryCopy(list, bytes, memory, sizeof bytes, NO_EVENTS));
        OK(run(list));
        CONTAINS(bytes, "ababababab.");
    }
}

CASE(a_fill_copies_its_pattern_when_appended) {
    int pattern = 1, *memory = allocate(SHARED, sizeof pattern);
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendMemoryFill(list, memory, &pattern, sizeof pattern, sizeof pattern,
                                     NO_EVENTS));
    pattern = 2;
    OK(zeCommandListAppendMemoryPrefetch(list, memory, sizeof pattern));
    OK(zeCommandListAppendMemAdvise(list, device, memory, sizeof pattern,
                                    ZE_MEMORY_ADVICE_SET_READ_MOSTLY));
    OK(run(list));
    EQUAL(*memory, 1);
}

CASE(a_transfer_past_its_allocation_is_refused) {
    char *small = allocate(DEVICE, 16), *large = allocate(DEVICE, 64);
    ze_command_list_handle_t list = new_list();
    FAILS(zeCommandListAppendMemoryCopy(list, small, large, 17, NO_EVENTS), INVALID_SIZE,
          "allocation of 16 bytes");
    FAILS(zeCommandListAppendMemoryCopy(list, large, small + 8, 9, NO_EVENTS), INVALID_SIZE,
          "offset 8");
    FAILS(zeCommandListAppendMemoryFill(list, small, "x", 1, SIZE_MAX, NO_EVENTS), INVALID_SIZE,
          "past the end");
    FAILS(zeCommandListAppendMemoryFill(list, large, "xyz", 3, 6, NO_EVENTS), INVALID_SIZE,
          "power of two");
    FAILS(zeCommandListAppendMemoryCopy(list, NULL, small, 1, NO_EVENTS), INVALID_NULL_POINTER,
          "null");
}

CASE(an_empty_transfer_still_signals) {
    ze_command_list_handle_t list = new_immediate_list();
    ze_event_handle_t done = new_event();
    char *memory = allocate(DEVICE, 1);
    OK(zeCommandListAppendMemoryCopy(list, memory, memory, 0, done, 0, NULL));
    OK(zeEventHostSynchronize(done, FOREVER));
}

CASE(a_region_copy_moves_one_box) {
    char from[3][4][8], to[2][3][5] = {0}, *middle = allocate(DEVICE, sizeof from);
    ze_copy_region_t source = {2, 1, 1, 3, 2, 2}, target = {1, 1, 0, 3, 2, 2},
                     shifted = {3, 2, 1, 3, 2, 2};
    ze_command_list_handle_t list = new_list();
    for (size_t i = 0; i < sizeof from; i++)
        ((char *)from)[i] = i;
    OK(zeCommandListAppendMemoryCopy(list, middle, from, sizeof from, NO_EVENTS));
    OK(zeCommandListAppendMemoryCopyRegion(list, to, &target, 5, 15, middle, &source, 8, 32,
                                           NO_EVENTS));
    FAILS(zeCommandListAppendMemoryCopyRegion(list, middle, &shifted, 8, 32, middle, &source, 8, 32,
                                              NO_EVENTS),
          OVERLAPPING_REGIONS, "overlap");
    OK(run(list));
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < 3; y++)
            for (int x = 0; x < 5; x++)
                EQUAL(to[z][y][x], y >= 1 && x >= 1 && x < 4 ? from[z + 1][y][x + 1] : 0);
}

CASE(a_copy_can_come_from_another_context) {
    ze_context_handle_t first = context;
    int value = 42, *from = allocate(DEVICE, sizeof value);
    copy_now(from, &value, sizeof value);
    context = new_context();
    int *to = allocate(HOST, sizeof value);
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendMemoryCopyFromContext(list, to, first, from, sizeof value, NO_EVENTS));
    OK(run(list));
    EQUAL(*to, 42);
}

CASE(one_queue_group_only_copies) {
    ze_command_queue_group_properties_t groups[2] = {0};
    ze_command_list_handle_t list;
    int *memory = allocate(HOST, sizeof *memory);
    OK(zeDeviceGetCommandQueueGroupProperties(device, &(uint32_t){2}, groups));
    EQUAL(groups[1].flags, ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY);
    OK(zeCommandListCreateImmediate(context, device, &(ze_command_queue_desc_t){.ordinal = 1},
                                    &list));
    OK(zeCommandListAppendMemoryFill(list, memory, &(int){42}, sizeof(int), sizeof(int),
                                     NO_EVENTS));
    FAILS(zeCommandListAppendLaunchKernel(list, new_kernel("increment"), GROUPS(1), NO_EVENTS),
          INVALID_COMMAND_LIST_TYPE, "only copies");
    OK(finish(list));
    EQUAL(*memory, 42);
}

CASE(a_pattern_may_be_longer_than_the_device_says) {
    enum { PATTERN = 4096, SIZE = 5 * PATTERN + 100 };
    unsigned char pattern[PATTERN], *memory = memset(allocate(HOST, SIZE + 1), 0xff, SIZE + 1);
    ze_command_list_handle_t list = new_list();
    for (int i = 0; i < PATTERN; i++)
        pattern[i] = i % 251;
    OK(zeCommandListAppendMemoryFill(list, memory, pattern, PATTERN, SIZE, NO_EVENTS));
    OK(run(list));
    for (int i = 0; i <= SIZE; i++)
        EQUAL(memory[i], i < SIZE ? pattern[i % PATTERN] : 0xff);
}
