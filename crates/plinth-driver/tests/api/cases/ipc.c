/* Memory and events shared between processes. */
#include "rig.h"

#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    ze_ipc_mem_handle_t memory;
    ze_ipc_event_pool_handle_t events;
} handles_t;

/* Waits on the device for event 0, adds one to the shared value, and signals event 1. */
static void serve(int from_parent) {
    ze_event_pool_handle_t pool;
    handles_t handles;
    void *value;
    start();
    EQUAL(read(from_parent, &handles, sizeof handles), sizeof handles);
    OK(zeMemOpenIpcHandle(context, device, handles.memory, 0, &value));
    OK(zeEventPoolOpenIpcHandle(context, handles.events, &pool));
    ze_kernel_handle_t increment = new_kernel("increment");
    ze_command_list_handle_t list = new_list();
    ze_event_handle_t go = event_in(pool, 0);
    SET(increment, 0, value);
    OK(zeCommandListAppendSignalEvent(list, event_in(pool, 2)));
    OK(zeCommandListAppendLaunchKernel(list, increment, GROUPS(1), event_in(pool, 1), 1, &go));
    OK(run(list));
    OK(zeMemCloseIpcHandle(context, value));
    OK(zeEventPoolCloseIpcHandle(pool));
}

static void share_with_child(int *(*make)(void)) {
    int pipes[2], status, initial = 41;
    handles_t handles;
    EQUAL(pipe(pipes), 0);
    if (fork() == 0) {
        alarm(120);
        close(pipes[1]);
        serve(pipes[0]);
        exit(0);
    }
    start();
    int *value = make();
    ze_event_pool_handle_t pool = new_pool(ZE_EVENT_POOL_FLAG_IPC, 3);
    ze_event_handle_t go = event_in(pool, 0), done = event_in(pool, 1), waiting = event_in(pool, 2);
    copy_now(value, &initial, sizeof initial);
    OK(zeMemGetIpcHandle(context, value, &handles.memory));
    OK(zeEventPoolGetIpcHandle(pool, &handles.events));
    EQUAL(write(pipes[1], &handles, sizeof handles), sizeof handles);
    OK(zeEventHostSynchronize(waiting, 120000000000));
    EQUAL(read_int(value), 41);
    OK(zeEventHostSignal(go));
    OK(zeEventHostSynchronize(done, FOREVER));
    EQUAL(read_int(value), 42);
    wait(&status);
    EQUAL(status, 0);
}

static int *small_allocation(void) { return allocate(DEVICE, sizeof(int)); }
static int *large_allocation(void) { return allocate(DEVICE, 32 << 20); }

static int *mapping_at_an_offset(void) {
    ze_physical_mem_handle_t physical;
    size_t page;
    void *range;
    require_host();
    OK(zeVirtualMemQueryPageSize(context, device, 1, &page));
    OK(zeVirtualMemReserve(context, NULL, page, &range));
    OK(zePhysicalMemCreate(context, device, &(ze_physical_mem_desc_t){.size = 2 * page},
                           &physical));
    OK(zeVirtualMemMap(context, range, page, physical, page, ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE));
    return range;
}

BARE_CASE(processes_share_a_small_allocation_and_events) { share_with_child(small_allocation); }
BARE_CASE(processes_share_a_large_allocation_and_events) { share_with_child(large_allocation); }
BARE_CASE(processes_share_mapped_physical_memory) { share_with_child(mapping_at_an_offset); }

CASE(a_stale_or_foreign_ipc_handle_is_refused) {
    ze_ipc_mem_handle_t stale, foreign = {{1, 2, 3}};
    ze_ipc_event_pool_handle_t events;
    void *memory = allocate(DEVICE, 64);
    FAILS(zeMemOpenIpcHandle(context, device, foreign, 0, &(void *){0}), INVALID_ARGUMENT,
          "not one of Plinth's");
    FAILS(zeEventPoolGetIpcHandle(new_pool(0, 1), &events), INVALID_SYNCHRONIZATION_OBJECT,
          "IPC flag");
    require_host();
    OK(zeMemGetIpcHandle(context, memory, &stale));
    OK(zeMemFree(context, memory));
    FAILS(zeMemOpenIpcHandle(context, device, stale, 0, &memory), INVALID_ARGUMENT, "still open");
}

CASE(an_allocations_descriptor_turns_into_its_ipc_handle) {
    require_host();
    ze_external_memory_export_fd_t file = {ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_FD};
    ze_memory_allocation_properties_t properties = {.pNext = &file};
    ze_ipc_mem_handle_t handle;
    int *memory = allocate(HOST, sizeof *memory), *alias;
    uint64_t descriptor;
    *memory = 42;
    OK(zeMemGetAllocProperties(context, memory, &properties, NULL));
    OK(zeMemGetIpcHandleFromFileDescriptorExp(context, file.fd, &handle));
    OK(zeMemGetFileDescriptorFromIpcHandleExp(context, handle, &descriptor));
    EQUAL(descriptor, file.fd);
    OK(zeMemOpenIpcHandle(context, device, handle, 0, (void **)&alias));
    TRUE(alias != memory && *alias == 42);
    OK(zeMemPutIpcHandle(context, handle));
}
