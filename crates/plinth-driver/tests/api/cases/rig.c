/* The program that runs cases:  rig KERNEL_DIRECTORY [CASE]
 * With no case it runs them all, each in a child process. With no arguments it lists them. */
#include "rig.h"

#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    const char *name;
    void (*body)(void);
    bool starts_driver;
} cases[256];
static size_t case_count;
static const char *kernel_directory;

ze_driver_handle_t driver;
ze_device_handle_t device;
ze_context_handle_t context;

void add_case(const char *name, void (*body)(void), bool starts_driver) {
    TRUE(case_count < LENGTH(cases));
    cases[case_count++] = (__typeof__(cases[0])){name, body, starts_driver};
}

void fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    _exit(1);
}

void expect_result(const char *file, int line, const char *call, ze_result_t got,
                   ze_result_t want) {
    if (got != want)
        fail(file, line, "%s gave %#x, not %#x (%s)", call, got, want, driver ? last_error() : "");
}

void expect_text(const char *file, int line, const char *text, const char *part) {
    if (!strstr(text, part))
        fail(file, line, "\"%s\" does not mention \"%s\"", text, part);
}

void start(void) {
    uint32_t one = 1;
    OK(zeInit(ZE_INIT_FLAG_GPU_ONLY));
    OK(zeDriverGet(&one, &driver));
    OK(zeDeviceGet(driver, &one, &device));
    context = new_context();
}

void start_again(const char *name) {
    execl("/proc/self/exe", "rig", kernel_directory, name, NULL);
    fail(__FILE__, __LINE__, "cannot start again");
}

/* The older loader lacks the function, but the driver hands it out. */
const char *last_error(void) {
    static __typeof__(zeDriverGetLastErrorDescription) *describe;
    const char *text = "";
    if (!describe)
        zeDriverGetExtensionFunctionAddress(driver, "zeDriverGetLastErrorDescription",
                                            (void **)&describe);
    if (describe)
        describe(driver, &text);
    return text;
}

bool device_is_host(void) {
    ze_device_memory_access_properties_t access = {0};
    OK(zeDeviceGetMemoryAccessProperties(device, &access));
    return access.sharedSystemAllocCapabilities != 0;
}

void require_host(void) {
    if (!device_is_host())
        exit(SKIPPED);
}

void *allocate(place_t place, size_t size) {
    ze_host_mem_alloc_desc_t on_host = {ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    ze_device_mem_alloc_desc_t on_device = {ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    void *memory;
    if (place == HOST)
        OK(zeMemAllocHost(context, &on_host, size, 0, &memory));
    else if (place == DEVICE)
        OK(zeMemAllocDevice(context, &on_device, size, 0, device, &memory));
    else
        OK(zeMemAllocShared(context, &on_device, &on_host, size, 0, device, &memory));
    return memory;
}

void copy_now(void *to, const void *from, size_t size) {
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendMemoryCopy(list, to, from, size, NO_EVENTS));
    OK(run(list));
    OK(zeCommandListDestroy(list));
}

int read_int(const void *from) {
    int value;
    copy_now(&value, from, sizeof value);
    return value;
}

ze_context_handle_t new_context(void) {
    ze_context_handle_t made;
    OK(zeContextCreate(driver, &(ze_context_desc_t){ZE_STRUCTURE_TYPE_CONTEXT_DESC}, &made));
    return made;
}

ze_command_queue_handle_t new_queue(void) {
    ze_command_queue_desc_t desc = {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC};
    ze_command_queue_handle_t queue;
    OK(zeCommandQueueCreate(context, device, &desc, &queue));
    return queue;
}

ze_command_list_handle_t new_list(void) {
    ze_command_list_desc_t desc = {ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                   .flags = ZE_COMMAND_LIST_FLAG_IN_ORDER};
    ze_command_list_handle_t list;
    OK(zeCommandListCreate(context, device, &desc, &list));
    return list;
}

ze_command_list_handle_t new_immediate_list(void) {
    ze_command_queue_desc_t desc = {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                    .flags = ZE_COMMAND_QUEUE_FLAG_IN_ORDER,
                                    .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    ze_command_list_handle_t list;
    OK(zeCommandListCreateImmediate(context, device, &desc, &list));
    return list;
}

ze_fence_handle_t new_fence(ze_command_queue_handle_t queue) {
    ze_fence_handle_t fence;
    OK(zeFenceCreate(queue, &(ze_fence_desc_t){ZE_STRUCTURE_TYPE_FENCE_DESC}, &fence));
    return fence;
}

ze_event_pool_handle_t new_pool(ze_event_pool_flags_t flags, uint32_t count) {
    ze_event_pool_desc_t desc = {ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, NULL,
                                 flags | ZE_EVENT_POOL_FLAG_HOST_VISIBLE, count};
    ze_event_pool_handle_t pool;
    OK(zeEventPoolCreate(context, &desc, 0, NULL, &pool));
    return pool;
}

ze_event_handle_t event_in(ze_event_pool_handle_t pool, uint32_t index) {
    ze_event_desc_t desc = {ZE_STRUCTURE_TYPE_EVENT_DESC, NULL, index, ZE_EVENT_SCOPE_FLAG_HOST,
                            ZE_EVENT_SCOPE_FLAG_HOST};
    ze_event_handle_t event;
    OK(zeEventCreate(pool, &desc, &event));
    return event;
}

ze_event_handle_t new_event(void) { return event_in(new_pool(0, 1), 0); }

ze_result_t run(ze_command_list_handle_t list) {
    ze_command_queue_handle_t queue = new_queue();
    OK(zeCommandListClose(list));
    OK(zeCommandQueueExecuteCommandLists(queue, 1, &list, NULL));
    ze_result_t result = zeCommandQueueSynchronize(queue, FOREVER);
    OK(zeCommandQueueDestroy(queue));
    return result;
}

ze_result_t finish(ze_command_list_handle_t list) {
    ze_event_handle_t done = new_event();
    OK(zeCommandListAppendBarrier(list, done, 0, NULL));
    return zeEventHostSynchronize(done, FOREVER);
}

ze_module_desc_t module_desc(const char *name) {
    enum { CAPACITY = 1 << 20 };
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.spv", kernel_directory, name);
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = malloc(CAPACITY);
    TRUE(file && bytes);
    size_t size = fread(bytes, 1, CAPACITY, file);
    fclose(file);
    return (ze_module_desc_t){ZE_STRUCTURE_TYPE_MODULE_DESC, NULL, ZE_MODULE_FORMAT_IL_SPIRV, size,
                              bytes};
}

ze_module_handle_t new_module(const char *name) {
    ze_module_desc_t desc = module_desc(name);
    ze_module_handle_t module;
    OK(zeModuleCreate(context, device, &desc, &module, NULL));
    return module;
}

ze_kernel_handle_t kernel_in(ze_module_handle_t module, const char *name) {
    ze_kernel_handle_t kernel;
    OK(zeKernelCreate(
        module, &(ze_kernel_desc_t){ZE_STRUCTURE_TYPE_KERNEL_DESC, .pKernelName = name}, &kernel));
    return kernel;
}

ze_kernel_handle_t new_kernel(const char *name) { return kernel_in(new_module("common"), name); }

const char *log_text(ze_module_build_log_handle_t log) {
    size_t size = 0;
    OK(zeModuleBuildLogGetString(log, &size, NULL));
    char *text = malloc(size);
    OK(zeModuleBuildLogGetString(log, &size, text));
    EQUAL(strlen(text) + 1, size);
    return text;
}

int result_of(ze_kernel_handle_t kernel) {
    int *out = allocate(HOST, sizeof *out);
    ze_command_list_handle_t list = new_list();
    *out = 0;
    SET(kernel, 0, out);
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
    OK(run(list));
    return *out;
}

static _Noreturn void run_case(size_t index) {
    if (cases[index].starts_driver)
        start();
    cases[index].body();
    exit(0);
}

static int run_all_cases(void) {
    int failures = 0;
    for (size_t index = 0; index < case_count; index++) {
        int status;
        fflush(stdout);
        if (fork() == 0) {
            alarm(60);
            run_case(index);
        }
        wait(&status);
        bool skipped = WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED;
        printf("%-7s %s\n", status == 0 ? "ok" : skipped ? "skipped" : "FAILED", cases[index].name);
        failures += status != 0 && !skipped;
    }
    return failures != 0;
}

int main(int count, char **arguments) {
    kernel_directory = arguments[1];
    if (count == 2)
        return run_all_cases();
    for (size_t index = 0; index < case_count; index++) {
        if (count == 1)
            puts(cases[index].name);
        else if (strcmp(cases[index].name, arguments[2]) == 0)
            run_case(index);
    }
    return count != 1;
}
