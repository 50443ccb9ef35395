/* Wrong handles and arguments, and faults on the device. */
#include "rig.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>

/* No process maps its lowest pages. */
#define NOWHERE ((int *)0x1230)

CASE(a_dead_or_wrong_handle_is_named) {
    ze_kernel_handle_t kernel = new_kernel("increment");
    ze_command_list_handle_t dead = new_list(), queue = (ze_command_list_handle_t)new_queue();
    OK(zeCommandListDestroy(dead));
    for (int i = 0; i < 1000; i++)
        OK(zeCommandListDestroy(new_list()));
    ze_command_list_handle_t list = new_list();
    FAILS(zeCommandListAppendLaunchKernel(dead, kernel, GROUPS(1), NO_EVENTS), INVALID_NULL_HANDLE,
          "a command list that was destroyed");
    FAILS(zeCommandListDestroy(dead), INVALID_NULL_HANDLE, "destroyed");
    FAILS(zeCommandListAppendLaunchKernel(queue, kernel, GROUPS(1), NO_EVENTS), INVALID_NULL_HANDLE,
          "a command queue, not a command list");
    FAILS(zeCommandListAppendLaunchKernel(list, (ze_kernel_handle_t)NOWHERE, GROUPS(1), NO_EVENTS),
          INVALID_NULL_HANDLE, "not a handle");
    FAILS(zeCommandListAppendLaunchKernel(list, NULL, GROUPS(1), NO_EVENTS), INVALID_NULL_HANDLE,
          "null");
}

CASE(null_pointers_and_unknown_values_are_named) {
    ze_command_list_handle_t list = new_list();
    ze_command_queue_handle_t queue;
    FAILS(zeCommandQueueCreate(context, device, NULL, &queue), INVALID_NULL_POINTER,
          "ze_command_queue_desc_t");
    FAILS(zeCommandQueueCreate(context, device, &(ze_command_queue_desc_t){.mode = 9}, &queue),
          INVALID_ENUMERATION, "9");
    FAILS(zeCommandQueueCreate(context, device, &(ze_command_queue_desc_t){.ordinal = 5}, &queue),
          INVALID_ARGUMENT, "ordinal 5");
    TRUE(queue == NULL);
    FAILS(zeCommandListAppendBarrier(list, NULL, 2, NULL), INVALID_SIZE, "null");
    FAILS(zeCommandListAppendWaitOnEvents(list, 2, NULL), INVALID_NULL_POINTER, "null");
    FAILS(zeCommandQueueExecuteCommandLists(new_queue(), 1, NULL, NULL), INVALID_NULL_POINTER,
          "null");
    FAILS(zeContextCreateEx(driver, &(ze_context_desc_t){0}, 1, NULL, &context), INVALID_SIZE,
          "null");
    FAILS(zeDeviceReserveCacheExt(device, 3, 64), UNSUPPORTED_FEATURE, "zeDeviceReserveCacheExt");
}

static void *expect_no_error(void *unused) {
    EQUAL(strlen(last_error()), 0);
    return unused;
}

CASE(each_thread_has_its_own_last_error) {
    pthread_t thread;
    FAILS(zeMemFree(context, NOWHERE), INVALID_ARGUMENT, "zeMemFree: 0x1230");
    OK(zeContextGetStatus(context));
    pthread_create(&thread, NULL, expect_no_error, NULL);
    pthread_join(thread, NULL);
    CONTAINS(last_error(), "zeMemFree");
}

static void append_fault(ze_command_list_handle_t list, ze_event_handle_t signal) {
    ze_kernel_handle_t kernel = new_kernel("store");
    SET(kernel, 0, NOWHERE);
    SET(kernel, 1, 1);
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), signal, 0, NULL));
}

CASE(a_fault_is_reported_by_the_first_wait_and_sticks) {
    ze_command_queue_handle_t queue = new_queue();
    ze_command_list_handle_t list = new_list();
    ze_fence_handle_t fence = new_fence(queue);
    ze_event_handle_t after = new_event();
    int *untouched = allocate(HOST, sizeof *untouched);
    bool is_host = device_is_host();
    *untouched = 0;
    append_fault(list, NULL);
    OK(zeCommandListAppendMemoryFill(list, untouched, "x", 1, 1, after, 0, NULL));
    OK(zeCommandListClose(list));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, fence));
    FAILS(zeCommandQueueSynchronize(queue, FOREVER), DEVICE_LOST, "store");
    if (is_host)
        CONTAINS(last_error(), "0x1230");
    FAILS(zeCommandQueueSynchronize(queue, 0), DEVICE_LOST, "store");
    FAILS(zeFenceQueryStatus(fence), DEVICE_LOST, "store");
    FAILS(zeEventQueryStatus(after), DEVICE_LOST, "store");
    FAILS(zeContextGetStatus(context), DEVICE_LOST, "store");
    EQUAL(*untouched, 0);
}

CASE(a_fault_reaches_dependent_lists_and_no_others) {
    require_host();
    ze_command_list_handle_t failing = new_immediate_list(), dependent = new_immediate_list();
    ze_event_handle_t failed = new_event();
    OK(zeCommandListAppendWaitOnEvents(dependent, 1, &failed));
    append_fault(failing, failed);
    FAILS(finish(dependent), DEVICE_LOST, "store");
    EQUAL(result_of(new_kernel("increment")), 1);
    OK(zeCommandListDestroy(failing));
    OK(zeCommandListDestroy(dependent));
    OK(zeContextGetStatus(context));
}

CASE(a_copy_from_nowhere_is_a_device_fault) {
    require_host();
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendMemoryCopy(list, allocate(DEVICE, 4), NOWHERE, 4, NO_EVENTS));
    FAILS(run(list), DEVICE_LOST, "0x1230");
}

static sigjmp_buf recovery;
static volatile sig_atomic_t handled;

static void recover(int number) {
    handled++;
    siglongjmp(recovery, number);
}

BARE_CASE(the_hosts_signal_handler_gets_only_the_hosts_faults) {
    signal(SIGSEGV, recover);
    start();
    ze_command_list_handle_t list = new_list();
    append_fault(list, NULL);
    FAILS(run(list), DEVICE_LOST, "store");
    EQUAL(handled, 0);
    int *volatile nowhere = NOWHERE;
    if (!sigsetjmp(recovery, 1))
        *nowhere = 1;
    EQUAL(handled, 1);
}
