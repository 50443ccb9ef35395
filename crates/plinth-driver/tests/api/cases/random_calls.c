/* Threads make seeded random calls on objects that they all share, create and destroy. A handle
 * that is null, foreign, destroyed or of another kind must be refused, and no call may crash or
 * hang. RANDOM_CALLS_SEEDS makes the run longer.
 *
 * A fault ends all work on a GPU, so there no call may cause one. Half the seeds hold the CPU to
 * that too; in the others its kernels may run with their arguments unset. */
#include "rig.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

/* Few enough calls that no handle comes to be reused. */
enum { THREADS = 4, CALLS = 15000, SLOTS = 6, BYTES = 4096, PATIENCE_NS = 20000 };
enum { CONTEXT, QUEUE, LIST, FENCE, POOL, EVENT, MODULE, KERNEL, IMAGE, SAMPLER, KINDS };

typedef struct {
    void *handle;
    atomic_bool destroyed;
} object_t;

static _Atomic(object_t *) objects[KINDS][SLOTS];
static _Atomic(void *) allocations[SLOTS];
static atomic_int successes, refusals;
static ze_module_desc_t common;
/* Never freed: a copy to freed memory is a wild write, which no driver can refuse. */
static void *buffers[3];
static bool may_fault;

static _Thread_local uint64_t state;
/* Whether the call being made was given a handle that it must refuse. */
static _Thread_local bool must_fail;
static _Thread_local object_t *picked;

static unsigned below(unsigned end) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % end;
}

static void *pick(int kind) {
    unsigned dice = below(40);
    picked = objects[dice == 0 ? (kind + 1 + below(KINDS - 1)) % KINDS : kind][below(SLOTS)];
    must_fail |= dice < 3 || !picked || picked->destroyed;
    if (!picked || dice == 1)
        return (void *)(uintptr_t)(8 + 8 * below(1000));
    return (char *)picked->handle + (dice == 2 ? 8 : 0);
}

/* For a handle that may not be null. */
static void *needed(int kind) {
    void *handle = pick(kind);
    if (below(80))
        return handle;
    must_fail = true;
    return NULL;
}

static void *optional(int kind) { return below(2) ? pick(kind) : NULL; }
static void *buffer(void) { return (char *)buffers[below(LENGTH(buffers))] + below(BYTES / 2); }

static bool judge(const char *call, ze_result_t result) {
    bool refused = result != ZE_RESULT_SUCCESS && result != ZE_RESULT_NOT_READY;
    bool is_wrong =
        result == ZE_RESULT_ERROR_UNKNOWN || (result == ZE_RESULT_ERROR_DEVICE_LOST && !may_fault);
    if ((must_fail && !refused) || is_wrong || (refused && !*last_error()))
        fail(__FILE__, __LINE__, "%s gave %#x (%s)", call, result, last_error());
    must_fail = false;
    refused ? refusals++ : successes++;
    return result == ZE_RESULT_SUCCESS;
}

/* The driver's own function, since a loader follows whatever handle it is given. */
static void *entry(const char *name) {
    void *function;
    OK(zeDriverGetExtensionFunctionAddress(driver, name, &function));
    return function;
}
#define CALL(name, ...)                                                                            \
    ({                                                                                             \
        static _Thread_local __typeof__(name) *function;                                           \
        function = function ? function : entry(#name);                                             \
        judge(#name, function(__VA_ARGS__));                                                       \
    })
#define CREATE(kind, name, ...)                                                                    \
    ({                                                                                             \
        object_t *made = calloc(1, sizeof *made);                                                  \
        if (CALL(name, __VA_ARGS__, (void *)&made->handle))                                        \
            objects[kind][below(SLOTS)] = made;                                                    \
    })
#define DESTROY(kind, name) (CALL(name, needed(kind)) ? (void)(picked->destroyed = true) : (void)0)
#define APPEND(name, ...)                                                                          \
    ({                                                                                             \
        ze_event_handle_t waits[2];                                                                \
        unsigned count = below(6) ? 0 : 1 + below(2);                                              \
        for (unsigned i = 0; i < count; i++)                                                       \
            waits[i] = needed(EVENT);                                                              \
        CALL(name, needed(LIST), ##__VA_ARGS__, optional(EVENT), count, waits);                    \
    })

static ze_result_t create_module(ze_context_handle_t in, ze_module_handle_t *made) {
    __typeof__(zeModuleCreate) *create = entry("zeModuleCreate");
    return create(in, device, &common, made, NULL);
}

/* Every kernel's first argument is a pointer to write through. */
static void set_pointer(ze_kernel_handle_t kernel) {
    CALL(zeKernelSetArgumentValue, kernel, 0, sizeof(void *), &buffers[below(LENGTH(buffers))]);
}

/* Any other is an integer or local memory, of which this is enough for any group. */
static void set_other(ze_kernel_handle_t kernel, uint32_t index) {
    CALL(zeKernelSetArgumentValue, kernel, index, 2048, (int[512]){7});
}

static void create_kernel(void) {
    static const char *const names[] = {"store", "increment", "count", "two_locals", "missing"};
    ze_kernel_desc_t desc = {.pKernelName = names[below(LENGTH(names))]};
    object_t *made = calloc(1, sizeof *made);
    if (!CALL(zeKernelCreate, needed(MODULE), &desc, (void *)&made->handle))
        return;
    if (!may_fault) {
        set_pointer(made->handle);
        set_other(made->handle, 1);
        set_other(made->handle, 2);
    }
    objects[KERNEL][below(SLOTS)] = made;
}

static void create(void) {
    ze_command_queue_desc_t queue = {.flags = below(2) * ZE_COMMAND_QUEUE_FLAG_IN_ORDER,
                                     .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    ze_command_list_desc_t list = {.flags = below(2) * ZE_COMMAND_LIST_FLAG_IN_ORDER};
    ze_event_pool_desc_t pool = {.flags = below(8) & ~ZE_EVENT_POOL_FLAG_IPC, .count = below(8)};
    ze_image_desc_t image = {.type = below(5),
                             .format = {below(12), below(5)},
                             .width = below(8),
                             .height = below(3),
                             .depth = below(3),
                             .arraylevels = below(3)};
    ze_sampler_desc_t sampler = {.addressMode = below(6), .filterMode = below(3)};
    switch (below(12)) {
    case 0:
        CREATE(CONTEXT, zeContextCreate, driver, &(ze_context_desc_t){0});
        break;
    case 1:
        CREATE(QUEUE, zeCommandQueueCreate, needed(CONTEXT), device, &queue);
        break;
    case 2:
        CREATE(LIST, zeCommandListCreate, needed(CONTEXT), device, &list);
        break;
    case 3:
        CREATE(LIST, zeCommandListCreateImmediate, needed(CONTEXT), device, &queue);
        break;
    case 4:
        CREATE(FENCE, zeFenceCreate, needed(QUEUE), &(ze_fence_desc_t){.flags = below(2)});
        break;
    case 5:
        CREATE(POOL, zeEventPoolCreate, needed(CONTEXT), &pool, 0, NULL);
        break;
    case 6:
        CREATE(EVENT, zeEventCreate, needed(POOL), &(ze_event_desc_t){.index = below(4)});
        break;
    case 7:
        create_kernel();
        break;
    case 8:
        CREATE(IMAGE, zeImageCreate, needed(CONTEXT), device, &image);
        break;
    case 9:
        CREATE(SAMPLER, zeSamplerCreate, needed(CONTEXT), device, &sampler);
        break;
    case 10: {
        void *memory;
        if (CALL(zeMemAllocHost, needed(CONTEXT), &(ze_host_mem_alloc_desc_t){0}, below(BYTES),
                 below(5), &memory))
            allocations[below(SLOTS)] = memory;
        break;
    }
    default: {
        /* Rarely, since each one's kernels are compiled anew. */
        object_t *made = calloc(1, sizeof *made), *_Atomic *slot = &objects[MODULE][below(SLOTS)];
        if ((!*slot || ((*slot)->destroyed && !below(8))) &&
            judge("zeModuleCreate", create_module(needed(CONTEXT), (void *)&made->handle)))
            *slot = made;
    }
    }
}

static void destroy(void) {
    switch (below(11)) {
    case 0:
        DESTROY(CONTEXT, zeContextDestroy);
        break;
    case 1:
        DESTROY(QUEUE, zeCommandQueueDestroy);
        break;
    case 2:
        DESTROY(LIST, zeCommandListDestroy);
        break;
    case 3:
        DESTROY(FENCE, zeFenceDestroy);
        break;
    case 4:
        DESTROY(POOL, zeEventPoolDestroy);
        break;
    case 5:
        DESTROY(EVENT, zeEventDestroy);
        break;
    case 6:
        if (!below(10))
            DESTROY(MODULE, zeModuleDestroy);
        break;
    case 7:
        DESTROY(KERNEL, zeKernelDestroy);
        break;
    case 8:
        DESTROY(IMAGE, zeImageDestroy);
        break;
    case 9:
        DESTROY(SAMPLER, zeSamplerDestroy);
        break;
    default:
        CALL(zeMemFree, needed(CONTEXT), allocations[below(SLOTS)]);
    }
}

static void record(void) {
    switch (below(12)) {
    case 0:
        APPEND(zeCommandListAppendBarrier);
        break;
    case 1:
        APPEND(zeCommandListAppendMemoryCopy, buffer(), buffer(), below(BYTES));
        break;
    case 2:
        APPEND(zeCommandListAppendMemoryFill, buffer(), &state, below(9), below(BYTES));
        break;
    case 3:
        APPEND(zeCommandListAppendLaunchKernel, needed(KERNEL), GROUPS(below(4)));
        break;
    case 4:
        APPEND(zeCommandListAppendImageCopy, needed(IMAGE), needed(IMAGE));
        break;
    case 5:
        APPEND(zeCommandListAppendImageCopyToMemory, buffer(), needed(IMAGE), NULL);
        break;
    case 6:
        APPEND(zeCommandListAppendWriteGlobalTimestamp, buffers[below(LENGTH(buffers))]);
        break;
    case 7:
        CALL(zeCommandListAppendSignalEvent, needed(LIST), needed(EVENT));
        break;
    case 8:
        CALL(zeCommandListAppendEventReset, needed(LIST), needed(EVENT));
        break;
    case 9:
        CALL(zeKernelSetGroupSize, needed(KERNEL), below(40), 1 + below(2), 1);
        break;
    case 10:
        set_pointer(needed(KERNEL));
        break;
    default:
        set_other(needed(KERNEL), 1 + below(3));
    }
}

static void run_or_wait(void) {
    ze_command_list_handle_t list;
    ze_kernel_timestamp_result_t times;
    switch (below(12)) {
    case 0:
        CALL(zeCommandListClose, needed(LIST));
        break;
    case 1:
        CALL(zeCommandListReset, needed(LIST));
        break;
    case 2:
        list = needed(LIST);
        CALL(zeCommandQueueExecuteCommandLists, needed(QUEUE), 1, &list, optional(FENCE));
        break;
    case 3:
        CALL(zeCommandQueueSynchronize, needed(QUEUE), below(PATIENCE_NS));
        break;
    case 4:
        CALL(zeCommandListHostSynchronize, needed(LIST), below(PATIENCE_NS));
        break;
    case 5:
        CALL(zeFenceHostSynchronize, needed(FENCE), below(PATIENCE_NS));
        break;
    case 6:
        CALL(zeFenceReset, needed(FENCE));
        break;
    case 7:
        CALL(zeEventHostSynchronize, needed(EVENT), below(PATIENCE_NS));
        break;
    case 8:
        CALL(zeEventHostReset, needed(EVENT));
        break;
    case 9:
        CALL(zeEventQueryKernelTimestamp, needed(EVENT), &times);
        break;
    default:
        CALL(zeEventHostSignal, needed(EVENT));
    }
}

static void *make_calls(void *seed) {
    static void (*const choices[])(void) = {create, create, create,      destroy,     record,
                                            record, record, run_or_wait, run_or_wait, record};
    state = (uintptr_t)seed;
    for (int call = 0; call < CALLS; call++)
        choices[below(LENGTH(choices))]();
    return NULL;
}

static void run_seed(uintptr_t seed) {
    pthread_t threads[THREADS];
    start();
    may_fault = device_is_host() && seed % 2;
    common = module_desc("common");
    for (place_t place = HOST; place <= SHARED; place++)
        buffers[place] = allocate(place, BYTES);
    for (uintptr_t i = 0; i < THREADS; i++)
        EQUAL(pthread_create(&threads[i], NULL, make_calls, (void *)(seed * THREADS + i)), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    TRUE(successes > THREADS * CALLS / 10 && refusals > THREADS * CALLS / 10);
    EQUAL(result_of(new_kernel("count")), 41);
}

BARE_CASE(random_calls_from_several_threads_give_only_result_codes) {
    const char *seeds = getenv("RANDOM_CALLS_SEEDS");
    for (int seed = 0; seed < (seeds ? atoi(seeds) : 4); seed++) {
        int status;
        if (fork() == 0) {
            run_seed(seed);
            exit(0);
        }
        wait(&status);
        if (status != 0)
            fail(__FILE__, __LINE__, "seed %d ended with status %#x", seed, status);
    }
}
