/* Queues, lists, events, fences and timestamps. */
#include "rig.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

static void append_fill(ze_command_list_handle_t list, int *to, int value, ze_event_handle_t signal,
                        ze_event_handle_t wait) {
    OK(zeCommandListAppendMemoryFill(list, to, &value, sizeof value, sizeof value, signal,
                                     wait != NULL, &wait));
}

static ze_event_handle_t new_counter_based_event(void) {
    ze_event_pool_counter_based_exp_desc_t counter = {
        ZE_STRUCTURE_TYPE_COUNTER_BASED_EVENT_POOL_EXP_DESC};
    ze_event_pool_desc_t desc = {ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, &counter,
                                 ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
    ze_event_pool_handle_t pool;
    OK(zeEventPoolCreate(context, &desc, 1, &device, &pool));
    return event_in(pool, 0);
}

CASE(an_event_pool_needs_room_for_its_events) {
    ze_event_pool_desc_t empty = {ZE_STRUCTURE_TYPE_EVENT_POOL_DESC};
    ze_event_pool_handle_t pool;
    ze_event_handle_t event;
    FAILS(zeEventPoolCreate(context, &empty, 0, NULL, &pool), INVALID_SIZE, "at least one");
    FAILS(zeEventCreate(new_pool(0, 2), &(ze_event_desc_t){.index = 2}, &event), INVALID_ARGUMENT,
          "pool of 2");
}

CASE(a_running_kernel_blocks_neither_the_host_nor_another_list) {
    volatile int *flags = memset(allocate(HOST, 2 * sizeof(int)), 0, 2 * sizeof(int));
    ze_kernel_handle_t spin = new_kernel("spin");
    ze_command_list_handle_t spinning = new_immediate_list(), other = new_immediate_list();
    ze_event_handle_t done = new_event();
    int one = 1;
    SET(spin, 0, flags);
    OK(zeCommandListAppendLaunchKernel(spinning, spin, GROUPS(1), done, 0, NULL));
    while (!flags[1])
        sched_yield();
    NOT_READY(zeEventHostSynchronize(done, 1000000));
    OK(zeCommandListAppendMemoryCopy(other, (int *)flags, &one, sizeof one, NO_EVENTS));
    OK(zeEventHostSynchronize(done, FOREVER));
}

/* The waiting thread may run the list itself, and must stop before the kernel that waits for it. */
CASE(a_wait_for_an_event_ends_at_the_first_of_its_signals) {
    volatile int *flags = allocate(HOST, 2 * sizeof(int));
    ze_kernel_handle_t spin = new_kernel("spin");
    ze_command_queue_handle_t queue = new_queue();
    ze_command_list_handle_t list = new_list();
    ze_event_handle_t twice = new_event();
    SET(spin, 0, flags);
    OK(zeCommandListAppendSignalEvent(list, twice));
    OK(zeCommandListAppendLaunchKernel(list, spin, GROUPS(1), twice, 0, NULL));
    OK(zeCommandListClose(list));
    for (int round = 0; round < 50; round++) {
        flags[0] = 0;
        OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, NULL));
        OK(zeEventHostSynchronize(twice, FOREVER));
        flags[0] = 1;
        OK(zeCommandQueueSynchronize(queue, FOREVER));
        OK(zeEventHostReset(twice));
    }
}

/* More lists wait than there are cores, and each for an event that a later list signals. */
CASE(lists_may_wait_for_work_not_yet_submitted) {
    enum { COUNT = 200 };
    ze_event_pool_handle_t pool = new_pool(0, COUNT + 1);
    ze_event_handle_t events[COUNT + 1];
    int *values = memset(allocate(HOST, sizeof(int[COUNT + 1])), 0, sizeof(int[COUNT + 1]));
    for (int i = 0; i <= COUNT; i++)
        events[i] = event_in(pool, i);
    for (int i = 0; i < COUNT; i++)
        OK(zeCommandListAppendMemoryCopy(new_immediate_list(), values + i, values + i + 1,
                                         sizeof(int), events[i], 1, &events[i + 1]));
    NOT_READY(zeEventHostSynchronize(events[0], 1000000));
    values[COUNT] = 42;
    OK(zeEventHostSignal(events[COUNT]));
    OK(zeEventHostSynchronize(events[0], FOREVER));
    EQUAL(values[0], 42);
}

enum { ROUNDS = 100000 };
static ze_event_handle_t asked, gate;

static void *open_gate_when_asked(void *unused) {
    for (int round = 0; round < ROUNDS; round++) {
        OK(zeEventHostSynchronize(asked, FOREVER));
        OK(zeEventHostReset(asked));
        OK(zeEventHostSignal(gate));
    }
    return unused;
}

CASE(one_thread_signals_while_another_waits_on_the_list) {
    __typeof__(zeCommandListHostSynchronize) *synchronize;
    ze_command_list_handle_t list = new_immediate_list();
    pthread_t thread;
    OK(zeDriverGetExtensionFunctionAddress(driver, "zeCommandListHostSynchronize",
                                           (void **)&synchronize));
    asked = new_event(), gate = new_event();
    pthread_create(&thread, NULL, open_gate_when_asked, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        OK(zeCommandListAppendWaitOnEvents(list, 1, &gate));
        OK(zeEventHostSignal(asked));
        OK(synchronize(list, FOREVER));
        OK(zeEventQueryStatus(gate));
        OK(zeEventHostReset(gate));
    }
    pthread_join(thread, NULL);
}

CASE(a_recorded_list_runs_again_with_its_fence) {
    int *counter = memset(allocate(HOST, sizeof *counter), 0, sizeof *counter);
    ze_kernel_handle_t increment = new_kernel("increment");
    ze_command_queue_handle_t queue = new_queue();
    ze_command_list_handle_t list = new_list();
    ze_fence_handle_t fence = new_fence(queue);
    ze_event_handle_t go = new_event();
    SET(increment, 0, counter);
    OK(zeCommandListAppendLaunchKernel(list, increment, GROUPS(3), NULL, 1, &go));
    OK(zeCommandListAppendEventReset(list, go));
    FAILS(zeCommandQueueExecuteCommandLists(queue, 1, &list, fence), INVALID_ARGUMENT,
          "not closed");
    OK(zeCommandListClose(list));
    FAILS(zeCommandQueueExecuteCommandLists(new_queue(), 1, &list, fence),
          INVALID_SYNCHRONIZATION_OBJECT, "another queue");
    for (int round = 1; round <= 3; round++) {
        OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, fence));
        NOT_READY(zeFenceQueryStatus(fence));
        NOT_READY(zeCommandQueueSynchronize(queue, 1000));
        OK(zeEventHostSignal(go));
        OK(zeFenceHostSynchronize(fence, FOREVER));
        OK(zeCommandQueueSynchronize(queue, 0));
        NOT_READY(zeEventQueryStatus(go));
        EQUAL(*counter, 3 * round);
    }
    OK(zeFenceReset(fence));
    NOT_READY(zeFenceQueryStatus(fence));
}

CASE(a_synchronous_list_returns_when_the_work_is_done) {
    ze_command_queue_desc_t desc = {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                    .mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS};
    ze_command_list_handle_t list;
    int *value = allocate(HOST, sizeof *value);
    OK(zeCommandListCreateImmediate(context, device, &desc, &list));
    for (int round = 0; round < 100; round++) {
        append_fill(list, value, round, NULL, NULL);
        EQUAL(*value, round);
    }
    FAILS(zeCommandQueueExecuteCommandLists(new_queue(), 1, &list, NULL), INVALID_COMMAND_LIST_TYPE,
          "immediate");
}

CASE(a_wait_on_a_counter_based_event_is_for_the_signal_before_it) {
    ze_command_list_handle_t producer = new_immediate_list(), consumer = new_immediate_list();
    ze_event_handle_t counter = new_counter_based_event(), first = new_event(),
                      second = new_event();
    int *values = memset(allocate(HOST, sizeof(int[3])), 0, sizeof(int[3]));
    OK(zeEventQueryStatus(counter));
    append_fill(producer, values, 1, counter, first);
    OK(zeCommandListAppendMemoryCopy(consumer, values + 2, values, sizeof(int), NULL, 1, &counter));
    append_fill(producer, values + 1, 2, counter, second);
    OK(zeEventHostSignal(first));
    OK(finish(consumer));
    EQUAL(values[2], 1);
    NOT_READY(zeEventQueryStatus(counter));
    OK(zeEventHostSignal(second));
    OK(zeEventHostSynchronize(counter, FOREVER));
    EQUAL(values[1], 2);
    FAILS(zeEventHostReset(counter), UNSUPPORTED_FEATURE, "counter-based");
}

static void sleep_then_set(void *flag) {
    usleep(50000);
    *(int *)flag = 1;
}

CASE(a_host_wait_lets_other_lists_finish_their_earlier_signals) {
    ze_event_handle_t counter = new_counter_based_event(), never = new_event();
    int flag = 0;
    OK(zeCommandListAppendBarrier(new_immediate_list(), counter, 1, &never));
    OK(zeCommandListAppendHostFunction(new_immediate_list(), sleep_then_set, &flag, NULL, counter,
                                       0, NULL));
    OK(zeCommandListAppendSignalEvent(new_immediate_list(), counter));
    OK(zeEventHostSynchronize(counter, FOREVER));
    EQUAL(flag, 1);
}

CASE(timestamps_share_one_clock) {
    struct {
        uint64_t global;
        ze_kernel_timestamp_result_t kernel;
    } *written = allocate(HOST, sizeof *written);
    ze_event_handle_t timed = event_in(new_pool(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP, 1), 0);
    ze_command_list_handle_t list = new_list();
    ze_kernel_timestamp_result_t queried;
    uint64_t host, before, after;
    OK(zeCommandListAppendMemoryFill(list, allocate(DEVICE, 1 << 20), "x", 1, 1 << 20, timed, 0,
                                     NULL));
    OK(zeCommandListAppendWriteGlobalTimestamp(list, &written->global, NO_EVENTS));
    OK(zeCommandListAppendQueryKernelTimestamps(list, 1, &timed, &written->kernel, NULL,
                                                NO_EVENTS));
    NOT_READY(zeEventQueryKernelTimestamp(timed, &queried));
    OK(zeDeviceGetGlobalTimestamps(device, &host, &before));
    OK(run(list));
    OK(zeDeviceGetGlobalTimestamps(device, &host, &after));
    OK(zeEventQueryKernelTimestamp(timed, &queried));
    TRUE(memcmp(&queried, &written->kernel, sizeof queried) == 0);
    TRUE(before <= queried.global.kernelStart &&
         queried.global.kernelStart < queried.global.kernelEnd);
    TRUE(queried.global.kernelEnd <= written->global && written->global <= after);
}

CASE(timestamps_go_to_offsets_that_the_device_or_the_host_holds) {
    ze_kernel_timestamp_result_t *written = allocate(HOST, 4 * sizeof *written), queried;
    size_t offsets[] = {sizeof *written, 3 * sizeof *written};
    size_t *on_device = allocate(DEVICE, sizeof(size_t));
    ze_event_handle_t timed = event_in(new_pool(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP, 1), 0);
    ze_command_list_handle_t list = new_list();
    memset(written, 0, 4 * sizeof *written);
    OK(zeCommandListAppendMemoryCopy(list, on_device, offsets, sizeof(size_t), timed, 0, NULL));
    OK(zeCommandListAppendQueryKernelTimestamps(list, 1, &timed, written, on_device, NO_EVENTS));
    OK(zeCommandListAppendQueryKernelTimestamps(list, 1, &timed, written, offsets + 1, NO_EVENTS));
    offsets[1] = 0;
    OK(run(list));
    OK(zeEventQueryKernelTimestamp(timed, &queried));
    for (int i = 0; i < 4; i++)
        EQUAL(written[i].global.kernelEnd, i % 2 ? queried.global.kernelEnd : 0);
}

static void double_it(void *value) { *(int *)value *= 2; }

CASE(a_host_function_runs_between_its_neighbours) {
    int *values = allocate(HOST, sizeof(int[2]));
    ze_command_list_handle_t list = new_immediate_list();
    append_fill(list, values, 21, NULL, NULL);
    OK(zeCommandListAppendHostFunction(list, double_it, values, NULL, NO_EVENTS));
    OK(zeCommandListAppendMemoryCopy(list, values + 1, values, sizeof(int), NO_EVENTS));
    OK(zeDeviceSynchronize(device));
    EQUAL(values[1], 42);
}

CASE(a_host_function_waits_for_a_kernel_in_another_list) {
    volatile int *flags = memset(allocate(HOST, 2 * sizeof(int)), 0, 2 * sizeof(int));
    ze_kernel_handle_t spin = new_kernel("spin");
    ze_command_list_handle_t spinning = new_immediate_list(), waiting = new_immediate_list();
    ze_event_handle_t spun = new_event();
    int value = 21;
    SET(spin, 0, flags);
    OK(zeCommandListAppendLaunchKernel(spinning, spin, GROUPS(1), spun, 0, NULL));
    OK(zeCommandListAppendHostFunction(waiting, double_it, &value, NULL, NULL, 1, &spun));
    NOT_READY(zeCommandListHostSynchronize(waiting, 50000000));
    flags[0] = 1;
    OK(finish(waiting));
    EQUAL(value, 42);
}

CASE(an_immediate_list_runs_recorded_ones) {
    int *value = allocate(HOST, sizeof *value);
    ze_command_list_handle_t lists[2] = {new_list()}, immediate = new_immediate_list();
    ze_event_handle_t go = new_event(), done = new_event();
    *value = 1;
    OK(zeCommandListAppendHostFunction(lists[0], double_it, value, NULL, NO_EVENTS));
    OK(zeCommandListClose(lists[0]));
    OK(zeCommandListCreateCloneExp(lists[0], &lists[1]));
    OK(zeCommandListImmediateAppendCommandListsExp(immediate, 2, lists, done, 1, &go));
    NOT_READY(zeCommandListHostSynchronize(immediate, 1000000));
    EQUAL(*value, 1);
    OK(zeEventHostSignal(go));
    OK(zeEventHostSynchronize(done, FOREVER));
    EQUAL(*value, 4);
}

enum { THREADS = 8, LAUNCHES = 100 };
static ze_module_handle_t shared_module;
static ze_command_queue_handle_t shared_queue;

static void *make_use_and_destroy_everything(void *total) {
    for (int round = 0; round < LAUNCHES; round++) {
        ze_kernel_handle_t kernel = kernel_in(shared_module, "increment");
        ze_command_list_handle_t list = new_list();
        ze_fence_handle_t fence = new_fence(shared_queue);
        int *own = allocate(HOST, sizeof *own);
        SET(kernel, 0, total);
        OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(2), NO_EVENTS));
        append_fill(list, own, round, NULL, NULL);
        OK(zeCommandListClose(list));
        OK(zeCommandQueueExecuteCommandLists(shared_queue, 1, &list, fence));
        OK(zeKernelDestroy(kernel));
        OK(zeCommandListDestroy(list));
        OK(zeFenceHostSynchronize(fence, FOREVER));
        EQUAL(*own, round);
        OK(zeFenceDestroy(fence));
        OK(zeMemFree(context, own));
    }
    return NULL;
}

CASE(threads_share_a_module_and_a_queue) {
    int zero = 0, *total = allocate(DEVICE, sizeof zero);
    pthread_t threads[THREADS];
    shared_module = new_module("common"), shared_queue = new_queue();
    copy_now(total, &zero, sizeof zero);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, make_use_and_destroy_everything, total);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    EQUAL(read_int(total), THREADS * LAUNCHES * 2);
}
