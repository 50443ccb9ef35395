/* The CPU as two discrete devices of two tiles each. */
#include "rig.h"

#include <level_zero/zes_api.h>

#define MIB ((size_t)1 << 20)

static ze_device_handle_t listed[4], tiles[2][2];

/* Gives how many devices are listed. Each has 64 MiB. */
static uint32_t start_as(const char *hierarchy, const char *mask) {
    uint32_t count = LENGTH(listed);
    setenv("PLINTH_DEVICE", "cpu", true);
    setenv("PLINTH_CPU_DEVICES", "2", true);
    setenv("PLINTH_TILES", "2", true);
    setenv("PLINTH_MEMORY", "64M", true);
    setenv("ZE_FLAT_DEVICE_HIERARCHY", hierarchy, true);
    setenv("ZE_AFFINITY_MASK", mask, true);
    start();
    OK(zeDeviceGet(driver, &count, listed));
    for (uint32_t i = 0; i < count && i < LENGTH(tiles); i++)
        OK(zeDeviceGetSubDevices(listed[i], &(uint32_t){2}, tiles[i]));
    return count;
}

static ze_device_properties_t describe(ze_device_handle_t which) {
    ze_device_properties_t properties = {ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    OK(zeDeviceGetProperties(which, &properties));
    return properties;
}

static ze_device_handle_t root_of(ze_device_handle_t which) {
    ze_device_handle_t root;
    OK(zeDeviceGetRootDevice(which, &root));
    return root;
}

static ze_result_t take(ze_device_handle_t owner, size_t size, void **memory) {
    ze_device_mem_alloc_desc_t desc = {ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    return zeMemAllocDevice(context, &desc, size, 0, owner, memory);
}

BARE_CASE(devices_are_discrete_and_have_their_tiles_as_sub_devices) {
    EQUAL(start_as("", ""), 2);
    ze_device_handle_t all[] = {listed[0],   listed[1],   tiles[0][0],
                                tiles[0][1], tiles[1][0], tiles[1][1]};
    for (size_t i = 0; i < LENGTH(all); i++) {
        ze_device_properties_t own = describe(all[i]);
        TRUE(!(own.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED));
        EQUAL(!!(own.flags & ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE), i >= 2);
        EQUAL(own.subdeviceId, i >= 2 ? i % 2 : 0);
        EQUAL(own.maxMemAllocSize, (i >= 2 ? 32 : 64) * MIB);
        for (size_t j = 0; j < i; j++) {
            ze_device_properties_t other = describe(all[j]);
            ze_bool_t can_access;
            OK(zeDeviceCanAccessPeer(all[i], all[j], &can_access));
            TRUE(can_access && memcmp(&own.uuid, &other.uuid, sizeof own.uuid));
        }
    }
}

BARE_CASE(flat_tiles_have_no_root_except_to_sysman) {
    zes_device_properties_t card = {ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    zes_device_handle_t cards[4];
    uint32_t count = LENGTH(cards);
    EQUAL(start_as("FLAT", ""), 4);
    TRUE(!tiles[0][0] && !root_of(listed[3]));
    TRUE(!(describe(listed[3]).flags & ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE));
    OK(zesInit(0));
    OK(zesDriverGet(&(uint32_t){1}, &driver));
    OK(zesDeviceGet(driver, &count, cards));
    OK(zesDeviceGetProperties(cards[1], &card));
    TRUE(count == 2 && card.numSubdevices == 2);
}

BARE_CASE(combined_tiles_lead_to_a_root_that_runs_kernels) {
    EQUAL(start_as("COMBINED", "1,2,3"), 3);
    TRUE(!root_of(listed[0]));
    device = root_of(listed[1]);
    TRUE(device && device == root_of(listed[2]));
    OK(zeDeviceGetSubDevices(device, &(uint32_t){2}, tiles[0]));
    TRUE(tiles[0][0] == listed[1] && tiles[0][1] == listed[2]);
    EQUAL(result_of(new_kernel("increment")), 1);
}

BARE_CASE(a_tile_runs_its_devices_kernels_in_its_context_and_no_others) {
    ze_context_desc_t desc = {ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    void *memory;
    start_as("", "");
    ze_kernel_handle_t kernel = new_kernel("increment");
    device = tiles[0][1];
    EQUAL(result_of(kernel), 1);
    device = tiles[1][0];
    FAILS(zeCommandListAppendLaunchKernel(new_list(), kernel, GROUPS(1), NO_EVENTS),
          INVALID_ARGUMENT, "the list is for device 1.0, but the kernel for device 0");
    OK(zeContextCreateEx(driver, &desc, 1, listed, &context));
    OK(take(tiles[0][1], 4, &memory));
    FAILS(take(tiles[1][1], 4, &memory), INVALID_ARGUMENT, "device 1.1 is not in the context");
}

BARE_CASE(a_list_copies_to_and_from_a_peers_image) {
    ze_image_desc_t desc = {ZE_STRUCTURE_TYPE_IMAGE_DESC,
                            .type = ZE_IMAGE_TYPE_1D,
                            .format = {ZE_IMAGE_FORMAT_LAYOUT_32},
                            .width = 2,
                            .height = 1,
                            .depth = 1};
    ze_image_handle_t image;
    int texels[] = {3, 4}, back[2];
    start_as("", "");
    OK(zeImageCreate(context, listed[1], &desc, &image));
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendImageCopyFromMemory(list, image, texels, NULL, NO_EVENTS));
    OK(zeCommandListAppendBarrier(list, NO_EVENTS));
    OK(zeCommandListAppendImageCopyToMemory(list, back, image, NULL, NO_EVENTS));
    OK(run(list));
    EQUAL(back[1], 4);
}

BARE_CASE(each_tile_runs_out_of_its_own_memory) {
    ze_physical_mem_desc_t desc = {ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, NULL, 0, 16 * MIB};
    ze_physical_mem_handle_t pages;
    void *first, *other;
    start_as("", "");
    OK(take(tiles[0][0], 24 * MIB, &first));
    FAILS(take(tiles[0][0], 9 * MIB, &other), OUT_OF_DEVICE_MEMORY, "device 0.0 is out of memory");
    FAILS(take(listed[0], 41 * MIB, &other), OUT_OF_DEVICE_MEMORY, "41943040 are free");
    FAILS(take(listed[1], 65 * MIB, &other), UNSUPPORTED_SIZE, "larger than the memory");
    OK(take(listed[1], 64 * MIB, &other));
    OK(take(listed[0], 40 * MIB, &other));
    RESULT(zePhysicalMemCreate(context, tiles[0][0], &desc, &pages),
           ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
    TRUE(allocate(HOST, 100 * MIB) && allocate(SHARED, 64 * MIB));
    OK(zeMemFree(context, first));
    OK(zePhysicalMemCreate(context, tiles[0][0], &desc, &pages));
    RESULT(take(tiles[0][0], 9 * MIB, &first), ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
    OK(zePhysicalMemDestroy(context, pages));
    OK(take(tiles[0][0], 24 * MIB, &first));
}

/* Each kernel polls a word of the first tile's memory, which one that is launched later sets. */
BARE_CASE(kernels_on_all_tiles_wait_for_each_other_with_one_thread) {
    ze_command_list_handle_t lists[4];
    setenv("PLINTH_THREADS", "1", true);
    start_as("FLAT", "");
    int *flags = allocate(DEVICE, 5 * sizeof *flags);
    copy_now(flags, (int[5]){1}, 5 * sizeof *flags);
    for (int i = 3; i >= 0; i--) {
        device = listed[i];
        ze_kernel_handle_t kernel = new_kernel("relay");
        SET(kernel, 0, flags + i);
        lists[i] = new_immediate_list();
        OK(zeCommandListAppendLaunchKernel(lists[i], kernel, GROUPS(1), NO_EVENTS));
    }
    OK(finish(lists[3]));
    EQUAL(read_int(flags + 4), 5);
}
