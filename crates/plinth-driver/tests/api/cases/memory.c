/* Allocations, their lifetimes, and virtual memory. */
#include "rig.h"

#include <pthread.h>
#include <unistd.h>

static ze_device_mem_alloc_desc_t on_device = {ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};

static ze_memory_type_t type_of(ze_context_handle_t asked, const void *address) {
    ze_memory_allocation_properties_t properties = {ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    OK(zeMemGetAllocProperties(asked, address, &properties, NULL));
    return properties.type;
}

CASE(kernels_reach_every_pair_of_memory_kinds) {
    ze_kernel_handle_t add = new_kernel("add");
    for (place_t first = HOST; first <= SHARED; first++)
        for (place_t second = HOST; second <= SHARED; second++) {
            int one = 1, *a = allocate(first, sizeof one), *b = allocate(second, sizeof one);
            copy_now(a, &one, sizeof one);
            copy_now(b, &one, sizeof one);
            SET(add, 1, a);
            SET(add, 2, b);
            EQUAL(result_of(add), 2);
        }
}

CASE(impossible_allocations_give_no_pointer) {
    void *memory = &memory;
    FAILS(zeMemAllocDevice(context, &on_device, 0, 0, device, &memory), UNSUPPORTED_SIZE,
          "0 bytes");
    TRUE(memory == NULL);
    FAILS(zeMemAllocDevice(context, &on_device, SIZE_MAX, 0, device, &memory), UNSUPPORTED_SIZE,
          "larger than");
    FAILS(zeMemAllocDevice(context, &on_device, 8, 24, device, &memory), UNSUPPORTED_ALIGNMENT,
          "24");
}

CASE(allocations_have_the_alignment_asked_for) {
    for (size_t alignment = 1; alignment <= 2 << 20; alignment *= 2) {
        void *memory;
        OK(zeMemAllocDevice(context, &on_device, 100, alignment, device, &memory));
        EQUAL((uintptr_t)memory % alignment, 0);
    }
}

CASE(an_index_past_4_gib_finds_its_element) {
    const uint64_t index = (1ull << 30) + 5;
    ze_relaxed_allocation_limits_exp_desc_t relaxed = {
        ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC, NULL,
        ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE};
    ze_kernel_handle_t kernel = new_kernel("store_at");
    ze_command_list_handle_t list = new_list();
    int zero = 0, *big;
    on_device.pNext = &relaxed;
    OK(zeMemAllocDevice(context, &on_device, (index + 64) * sizeof *big, 0, device, (void **)&big));
    copy_now(big + 5, &zero, sizeof zero);
    SET(kernel, 0, big);
    SET(kernel, 1, index);
    OK(zeKernelSetGroupSize(kernel, 32, 1, 1));
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
    OK(run(list));
    EQUAL(read_int(big + index), 7);
    EQUAL(read_int(big + index + 31), 7);
    EQUAL(read_int(big + 5), 0);
}

CASE(any_address_in_an_allocation_finds_it) {
    char *memory = allocate(DEVICE, 1000);
    ze_memory_allocation_properties_t properties = {ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    ze_device_handle_t owner;
    void *base;
    size_t size;
    OK(zeMemGetAllocProperties(context, memory + 999, &properties, &owner));
    TRUE(properties.type == ZE_MEMORY_TYPE_DEVICE && owner == device);
    OK(zeMemGetAddressRange(context, memory + 999, &base, &size));
    TRUE(base == memory && size == 1000);
    EQUAL(type_of(context, memory + 1000), ZE_MEMORY_TYPE_UNKNOWN);
    EQUAL(type_of(context, &size), ZE_MEMORY_TYPE_UNKNOWN);
    EQUAL(type_of(new_context(), memory), ZE_MEMORY_TYPE_DEVICE);
    EQUAL(type_of(context, allocate(HOST, 1)), ZE_MEMORY_TYPE_HOST);
    EQUAL(type_of(context, allocate(SHARED, 1)), ZE_MEMORY_TYPE_SHARED);
    OK(zeContextMakeMemoryResident(context, device, memory, 1000));
    OK(zeContextEvictMemory(context, device, memory, 1000));
}

CASE(a_wrong_free_is_named) {
    char *memory = allocate(HOST, 64);
    FAILS(zeMemFree(context, memory + 8), INVALID_ARGUMENT, "not at its start");
    OK(zeMemFree(context, memory));
    FAILS(zeMemFree(context, memory), INVALID_ARGUMENT, "freed already");
}

CASE(freed_memory_lasts_for_work_that_reaches_it_indirectly) {
    const size_t size = 64 << 20;
    int value = 42, *out = allocate(HOST, sizeof *out), *hidden = allocate(DEVICE, size);
    int **where = allocate(HOST, sizeof *where);
    ze_kernel_handle_t kernel = new_kernel("through_pointer");
    ze_command_list_handle_t list = new_immediate_list();
    ze_event_handle_t gate = new_event();
    copy_now(*where = hidden, &value, sizeof value);
    SET(kernel, 0, out);
    SET(kernel, 1, where);
    OK(zeKernelSetIndirectAccess(kernel, ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE));
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NULL, 1, &gate));
    OK(zeMemFree(context, hidden));
    TRUE(allocate(DEVICE, size) != hidden);
    OK(zeEventHostSignal(gate));
    OK(finish(list));
    EQUAL(*out, 42);
}

static size_t mapped_bytes(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    size_t pages;
    EQUAL(fscanf(file, "%zu", &pages), 1);
    fclose(file);
    return pages * getpagesize();
}

CASE(freed_memory_goes_back_to_the_system) {
    const size_t size = 1 << 30, before = mapped_bytes();
    ze_command_list_handle_t list = new_immediate_list();
    for (int round = 0; round < 100; round++) {
        void *memory = allocate(DEVICE, size);
        OK(zeCommandListAppendMemoryFill(list, memory, "x", 1, 1, NO_EVENTS));
        OK(zeMemFree(context, memory));
        OK(finish(list));
    }
    TRUE(mapped_bytes() < before + 20 * size);
}

CASE(an_elements_size_may_be_given_as_its_alignment) {
    void *memory;
    OK(zeMemAllocDevice(context, &on_device, 120, 12, device, &memory));
    EQUAL((uintptr_t)memory % 16, 0);
}

CASE(any_memory_ordinal_is_the_one_memory) {
    void *memory;
    on_device.ordinal = 1;
    OK(zeMemAllocDevice(context, &on_device, 8, 0, device, &memory));
    EQUAL(type_of(context, memory), ZE_MEMORY_TYPE_DEVICE);
}

CASE(atomic_access_attributes_belong_to_one_allocation) {
    const uint32_t wanted = ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_DEVICE_ATOMICS;
    char *memory = allocate(SHARED, 64);
    uint32_t found;
    OK(zeMemSetAtomicAccessAttributeExp(context, device, memory, 64, wanted));
    OK(zeMemGetAtomicAccessAttributeExp(context, device, memory + 8, 8, &found));
    EQUAL(found, wanted);
    OK(zeMemFree(context, memory));
    OK(zeMemGetAtomicAccessAttributeExp(context, device, allocate(SHARED, 64), 64, &found));
    EQUAL(found, 0);
}

static void *signal_soon(void *event) {
    usleep(20000);
    OK(zeEventHostSignal(event));
    return NULL;
}

CASE(a_blocking_free_waits_only_for_the_users_of_the_memory) {
    ze_memory_free_ext_desc_t blocking = {ZE_STRUCTURE_TYPE_MEMORY_FREE_EXT_DESC, NULL,
                                          ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE};
    ze_command_list_handle_t list = new_immediate_list();
    ze_event_handle_t gate = new_event(), done = new_event();
    void *used = allocate(DEVICE, 64), *unused = allocate(DEVICE, 64);
    pthread_t thread;
    OK(zeCommandListAppendMemoryFill(list, used, "x", 1, 64, done, 1, &gate));
    OK(zeMemFreeExt(context, &blocking, unused));
    NOT_READY(zeEventQueryStatus(done));
    pthread_create(&thread, NULL, signal_soon, gate);
    OK(zeMemFreeExt(context, &blocking, used));
    OK(zeEventQueryStatus(done));
    pthread_join(thread, NULL);
}

CASE(physical_memory_keeps_its_contents_between_mappings) {
    const ze_memory_access_attribute_t writable = ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE;
    ze_memory_access_attribute_t access;
    ze_physical_mem_handle_t physical;
    size_t page, extent;
    char *range;
    int value = 42;
    OK(zeVirtualMemQueryPageSize(context, device, 1, &page));
    OK(zeVirtualMemReserve(context, NULL, 4 * page, (void **)&range));
    OK(zePhysicalMemCreate(context, device, &(ze_physical_mem_desc_t){.size = 2 * page},
                           &physical));
    OK(zeVirtualMemMap(context, range, 2 * page, physical, 0, writable));
    copy_now(range + page, &value, sizeof value);
    EQUAL(type_of(context, range + page), ZE_MEMORY_TYPE_DEVICE);
    FAILS(zeVirtualMemMap(context, range + page, page, physical, 0, writable), INVALID_ARGUMENT,
          "mapped already");
    FAILS(zeVirtualMemMap(context, range + 1, page, physical, 0, writable), UNSUPPORTED_ALIGNMENT,
          "page size");
    OK(zeVirtualMemUnmap(context, range, 2 * page));

    OK(zeVirtualMemMap(context, range + 2 * page, 2 * page, physical, 0, writable));
    OK(zePhysicalMemDestroy(context, physical));
    OK(zeVirtualMemSetAccessAttribute(context, range + 2 * page, 2 * page,
                                      ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY));
    EQUAL(read_int(range + 3 * page), 42);
    OK(zeVirtualMemGetAccessAttribute(context, range, 4 * page, &access, &extent));
    TRUE(access == ZE_MEMORY_ACCESS_ATTRIBUTE_NONE && extent == 2 * page);
    OK(zeVirtualMemGetAccessAttribute(context, range + 3 * page, page, &access, &extent));
    TRUE(access == ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY && extent == page);
    OK(zeVirtualMemFree(context, range, 4 * page));
    FAILS(zeVirtualMemUnmap(context, range, page), INVALID_ARGUMENT, "not reserved");
}
