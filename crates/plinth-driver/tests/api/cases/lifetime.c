/* Destroying things in any order, and calling the driver while the process exits. */
#include "rig.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

CASE(work_outlives_every_handle_that_made_it) {
    ze_context_handle_t survivor = context;
    ze_event_handle_t gate = new_event(), done = new_event();
    int *out = allocate(HOST, sizeof *out);
    context = new_context();
    ze_module_handle_t module = new_module("common");
    ze_kernel_handle_t kernel = kernel_in(module, "count");
    ze_command_queue_handle_t queue = new_queue();
    ze_command_list_handle_t list = new_list();
    ze_fence_handle_t fence = new_fence(queue);
    ze_event_pool_handle_t pool = new_pool(0, 1);
    ze_event_handle_t between = event_in(pool, 0);
    int *middle = allocate(DEVICE, sizeof *middle);
    SET(kernel, 0, middle);
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), between, 1, &gate));
    OK(zeCommandListAppendMemoryCopy(list, out, middle, sizeof *out, done, 1, &between));
    OK(zeCommandListClose(list));
    OK(zeMemFree(context, middle));
    OK(zeModuleDestroy(module));
    OK(zeEventPoolDestroy(pool));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, fence));
    OK(zeContextDestroy(context));
    OK(zeCommandQueueDestroy(queue));
    OK(zeFenceDestroy(fence));
    OK(zeCommandListDestroy(list));
    OK(zeEventDestroy(between));
    OK(zeKernelDestroy(kernel));
    context = survivor;
    OK(zeEventHostSignal(gate));
    OK(zeEventHostSynchronize(done, FOREVER));
    EQUAL(*out, 41);
}

CASE(a_modules_variables_last_for_a_copy_that_reads_them) {
    ze_module_handle_t module = new_module("common");
    ze_command_list_handle_t list = new_immediate_list();
    ze_event_handle_t gate = new_event();
    int zero = 0, *out = allocate(HOST, sizeof *out);
    void *counter;
    OK(zeModuleGetGlobalPointer(module, "counter", NULL, &counter));
    OK(zeCommandListAppendMemoryCopy(list, out, counter, sizeof *out, NULL, 1, &gate));
    OK(zeModuleDestroy(module));
    void *successor = allocate(DEVICE, 64);
    OK(zeCommandListAppendMemoryFill(new_immediate_list(), successor, &zero, 1, 64, gate, 0, NULL));
    OK(finish(list));
    EQUAL(*out, 40);
}

static void *buffer;
static bool uses_driver_in_destructor;

/* Either loader may have shut itself down by now, and then answers for the driver. */
static void use_driver_late(void) {
    ze_memory_allocation_properties_t properties = {ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    ze_result_t result = zeMemGetAllocProperties(context, buffer, &properties, NULL);
    if (result == ZE_RESULT_ERROR_UNINITIALIZED)
        return;
    OK(result);
    EQUAL(properties.type, ZE_MEMORY_TYPE_DEVICE);
    /* NVIDIA's driver has shut itself down too, so a GPU can only be asked to free. */
    if (device_is_host())
        EQUAL(result_of(new_kernel("count")), 41);
    OK(zeMemFree(context, buffer));
    FAILS(zeMemFree(context, buffer), INVALID_ARGUMENT, "freed already");
}

__attribute__((destructor)) static void destructor(void) {
    if (uses_driver_in_destructor)
        use_driver_late();
}

/* Registered before the driver is loaded, the handler runs after any of the driver's own. */
BARE_CASE(an_exit_handler_can_compile_and_free) {
    atexit(use_driver_late);
    start();
    buffer = allocate(DEVICE, 64);
    EQUAL(result_of(new_kernel("increment")), 1);
}

CASE(a_static_destructor_can_compile_and_free) {
    buffer = allocate(DEVICE, 64);
    EQUAL(result_of(new_kernel("increment")), 1);
    uses_driver_in_destructor = true;
}

static atomic_int rounds;
static bool is_using_driver;

/* Takes the driver's own functions, since the loader frees its tables under a running thread. */
static void *use_driver_for_ever(void *unused) {
#define DIRECT(name)                                                                               \
    __typeof__(name) *name;                                                                        \
    OK(zeDriverGetExtensionFunctionAddress(driver, #name, (void **)&name))
    DIRECT(zeModuleCreate);
    DIRECT(zeKernelCreate);
    DIRECT(zeKernelSetArgumentValue);
    DIRECT(zeCommandListAppendLaunchKernel);
    DIRECT(zeCommandListHostSynchronize);
    ze_command_list_handle_t list = new_immediate_list();
    ze_module_desc_t desc = module_desc("common");
    int *out = allocate(HOST, sizeof *out);
    for (;; rounds++) {
        ze_module_handle_t module;
        ze_kernel_handle_t kernel;
        OK(zeModuleCreate(context, device, &desc, &module, NULL));
        OK(zeKernelCreate(module, &(ze_kernel_desc_t){.pKernelName = "count"}, &kernel));
        SET(kernel, 0, out);
        OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
        OK(zeCommandListHostSynchronize(list, FOREVER));
        EQUAL(*out, 41);
    }
    return unused;
}

static void wait_for_two_more_rounds(void) {
    for (int until = rounds + 2; is_using_driver && rounds < until;)
        usleep(1000);
}

BARE_CASE(a_thread_can_compile_and_launch_during_exit) {
    pthread_t thread;
    atexit(wait_for_two_more_rounds);
    start();
    require_host();
    is_using_driver = pthread_create(&thread, NULL, use_driver_for_ever, NULL) == 0;
    TRUE(is_using_driver);
    wait_for_two_more_rounds();
}

CASE(exit_waits_for_no_kernel_and_no_event) {
    require_host();
    volatile int *flags = memset(allocate(HOST, 2 * sizeof(int)), 0, 2 * sizeof(int));
    ze_kernel_handle_t spin = new_kernel("spin");
    ze_event_handle_t never = new_event();
    SET(spin, 0, flags);
    OK(zeCommandListAppendWaitOnEvents(new_immediate_list(), 1, &never));
    OK(zeCommandListAppendLaunchKernel(new_immediate_list(), spin, GROUPS(1), NO_EVENTS));
    while (!flags[1])
        sched_yield();
}
