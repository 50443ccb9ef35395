/* Long runs, which must leave the process as they found it, and running out of memory. */
#include "rig.h"

#include <dirent.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROUNDS = 100000, MIB = 1 << 20 };

static long entries_of(const char *path) {
    DIR *folder = opendir(path);
    long count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

typedef struct {
    long mapped, resident, threads, descriptors;
} usage_t;

static usage_t usage(void) {
    usage_t it = {0, 0, entries_of("/proc/self/task"), entries_of("/proc/self/fd")};
    FILE *sizes = fopen("/proc/self/statm", "r");
    EQUAL(fscanf(sizes, "%ld %ld", &it.mapped, &it.resident), 2);
    fclose(sizes);
    it.mapped *= getpagesize();
    it.resident *= getpagesize();
    return it;
}

static ze_event_pool_handle_t pool;
static ze_command_queue_handle_t queue;
static ze_command_list_handle_t list;
static ze_module_desc_t small_module;
static ze_module_handle_t module;

/* The driver reuses a handle only after 65,536 others have ended, so that many end first. */
static void fill_quarantine(void) {
    pool = new_pool(0, 64);
    for (int round = 0; round < 70000; round++)
        OK(zeEventDestroy(event_in(pool, 0)));
}

/* The least that `malloc` gives is 32 bytes, so one lost in each round is three times the margin.
 */
static void expect_flat(const char *what, void (*round)(void), int rounds) {
    for (int i = 0; i < rounds / 10; i++)
        round();
    usage_t before = usage();
    for (int i = 0; i < rounds; i++)
        round();
    usage_t after = usage();
    /* Workers start on demand, so the last few may come late. */
    if (after.resident > before.resident + MIB || after.threads > before.threads + 2 ||
        after.descriptors != before.descriptors)
        fail(__FILE__, __LINE__, "%s: %ld bytes, %ld threads and %ld descriptors more", what,
             after.resident - before.resident, after.threads - before.threads,
             after.descriptors - before.descriptors);
}
#define FLAT(round) expect_flat(#round, round, ROUNDS)

static void a_context(void) { OK(zeContextDestroy(new_context())); }
static void a_queue(void) { OK(zeCommandQueueDestroy(new_queue())); }
static void a_list(void) { OK(zeCommandListDestroy(new_list())); }
static void an_immediate_list(void) { OK(zeCommandListDestroy(new_immediate_list())); }
static void a_fence(void) { OK(zeFenceDestroy(new_fence(queue))); }
static void a_pool(void) { OK(zeEventPoolDestroy(new_pool(0, 4))); }
static void a_shared_pool(void) { OK(zeEventPoolDestroy(new_pool(ZE_EVENT_POOL_FLAG_IPC, 4))); }
static void an_event(void) { OK(zeEventDestroy(event_in(pool, 1))); }
static void a_kernel(void) { OK(zeKernelDestroy(kernel_in(module, "count"))); }

static void allocations(void) {
    for (place_t place = HOST; place <= SHARED; place++)
        OK(zeMemFree(context, allocate(place, 1000)));
}

static void a_module_and_its_log(void) {
    ze_module_handle_t made;
    ze_module_build_log_handle_t log;
    OK(zeModuleCreate(context, device, &small_module, &made, &log));
    OK(zeModuleBuildLogDestroy(log));
    OK(zeModuleDestroy(made));
}

static void an_image(void) {
    ze_image_desc_t desc = {ZE_STRUCTURE_TYPE_IMAGE_DESC,
                            .type = ZE_IMAGE_TYPE_2D,
                            .width = 4,
                            .height = 4,
                            .depth = 1,
                            .format = {ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_TYPE_FLOAT}};
    ze_image_handle_t image;
    OK(zeImageCreate(context, device, &desc, &image));
    OK(zeImageDestroy(image));
}

static void a_sampler(void) {
    ze_sampler_desc_t desc = {ZE_STRUCTURE_TYPE_SAMPLER_DESC};
    ze_sampler_handle_t sampler;
    OK(zeSamplerCreate(context, device, &desc, &sampler));
    OK(zeSamplerDestroy(sampler));
}

static void physical_and_virtual_memory(void) {
    size_t page;
    OK(zeVirtualMemQueryPageSize(context, device, 1, &page));
    ze_physical_mem_desc_t desc = {ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, .size = page};
    ze_physical_mem_handle_t physical;
    void *range;
    OK(zePhysicalMemCreate(context, device, &desc, &physical));
    OK(zeVirtualMemReserve(context, NULL, page, &range));
    OK(zeVirtualMemFree(context, range, page));
    OK(zePhysicalMemDestroy(context, physical));
}

CASE(a_hundred_thousand_of_each_object_leave_nothing_behind) {
    require_host();
    fill_quarantine();
    queue = new_queue();
    module = new_module("common");
    small_module = module_desc("private_pointer");
    FLAT(a_context);
    FLAT(a_queue);
    FLAT(a_list);
    FLAT(an_immediate_list);
    FLAT(a_fence);
    FLAT(a_pool);
    FLAT(a_shared_pool);
    FLAT(an_event);
    FLAT(allocations);
    FLAT(a_module_and_its_log);
    FLAT(a_kernel);
    FLAT(an_image);
    FLAT(a_sampler);
    FLAT(physical_and_virtual_memory);
}

static ze_kernel_handle_t increment;

/* Each waits for the event of the one before, which is destroyed while still in flight. */
static void ten_launches(void) {
    ze_event_handle_t last = NULL;
    for (int i = 0; i < 10; i++) {
        ze_event_handle_t next = event_in(pool, i);
        OK(zeCommandListAppendLaunchKernel(list, increment, GROUPS(1), next, i > 0, &last));
        if (last)
            OK(zeEventDestroy(last));
        last = next;
    }
    OK(zeEventHostSynchronize(last, FOREVER));
    OK(zeEventDestroy(last));
}

CASE(a_million_launches_with_events_leave_nothing_behind) {
    int *counter = allocate(DEVICE, sizeof *counter);
    copy_now(counter, &(int){0}, sizeof *counter);
    fill_quarantine();
    list = new_immediate_list();
    increment = new_kernel("increment");
    SET(increment, 0, counter);
    FLAT(ten_launches);
    EQUAL(read_int(counter), 11 * ROUNDS);
}

CASE(running_out_of_memory_is_an_error_that_the_program_survives) {
    require_host();
    ze_kernel_handle_t compiled = new_kernel("count"), fresh = new_kernel("increment");
    EQUAL(result_of(compiled), 41);
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur = usage().mapped + 2048l * MIB;
    EQUAL(setrlimit(RLIMIT_AS, &limit), 0);

    ze_device_mem_alloc_desc_t desc = {ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    void *blocks[64];
    size_t count = 0;
    ze_result_t result;
    while ((result = zeMemAllocDevice(context, &desc, 64 * MIB, 0, device, &blocks[count])) == 0)
        TRUE(++count < LENGTH(blocks));
    RESULT(result, ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
    CONTAINS(last_error(), "67108864");
    TRUE(count > 16 && !blocks[count]);

    /* Compiling may fail too, with so little left. Neither failure lasts. */
    ze_command_list_handle_t starved = new_list();
    SET(fresh, 0, blocks[0]);
    result = zeCommandListAppendLaunchKernel(starved, fresh, GROUPS(1), NO_EVENTS);
    TRUE(result == ZE_RESULT_SUCCESS || result == ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY);
    while (count)
        OK(zeMemFree(context, blocks[--count]));
    EQUAL(result_of(compiled), 42);
    EQUAL(result_of(fresh), 1);
}
