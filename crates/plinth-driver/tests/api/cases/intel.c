/* What Intel's runtimes expect beyond the specification. */
#include "rig.h"

#include <dlfcn.h>

static void *extension_function(const char *name) {
    void *function;
    OK(zeDriverGetExtensionFunctionAddress(driver, name, &function));
    return function;
}

CASE(a_kernel_reaches_imported_memory_until_it_is_released) {
    ze_result_t (*import)(ze_driver_handle_t, void *, size_t) =
        extension_function("zexDriverImportExternalPointer");
    ze_result_t (*release)(ze_driver_handle_t, void *) =
        extension_function("zexDriverReleaseImportedPointer");
    ze_result_t (*base_of)(ze_driver_handle_t, void *, void **) =
        extension_function("zexDriverGetHostPointerBaseAddress");
    int *own = calloc(4096, sizeof(int));
    void *base;
    OK(import(driver, own + 8, 4000));
    OK(import(driver, own + 16, 40));
    FAILS(import(driver, own, 40), OVERLAPPING_REGIONS, "overlap");
    FAILS(import(driver, own + 2000, 0), INVALID_ARGUMENT, "no range");
    OK(base_of(driver, own + 1007, &base));
    TRUE(base == own + 8);
    FAILS(base_of(driver, own + 1008, &base), INVALID_ARGUMENT, "no imported range");

    ze_kernel_handle_t store = new_kernel("store");
    ze_command_list_handle_t list = new_list();
    SET(store, 0, own + 100);
    SET(store, 1, 9);
    OK(zeCommandListAppendLaunchKernel(list, store, GROUPS(1), NO_EVENTS));
    OK(run(list));
    EQUAL(own[100], 9);
    OK(release(driver, own + 8));
    FAILS(release(driver, own + 8), INVALID_ARGUMENT, "no imported range");
}

static uint32_t ip_version(void) {
    ze_device_ip_version_ext_t version = {ZE_STRUCTURE_TYPE_DEVICE_IP_VERSION_EXT};
    OK(zeDeviceGetProperties(device, &(ze_device_properties_t){.pNext = &version}));
    return version.ipVersion;
}

CASE(an_ip_version_is_given_only_on_request) {
    if (getenv("PLINTH_INTEL_COMPAT")) {
        EQUAL(ip_version(), 0x03000000);
        return;
    }
    EQUAL(ip_version(), 0);
    setenv("PLINTH_INTEL_COMPAT", "on", 1);
    start_again(__func__);
}

CASE(a_kernel_as_the_openmp_compiler_writes_it_runs) {
    ze_device_properties_t properties = {0};
    OK(zeDeviceGetProperties(device, &properties));
    TRUE(properties.numThreadsPerEU / 2 > 0);
    /* One work-item: its local id, ten times the number of groups along an axis that there is not,
     * and a hundred times the size of its sub-group. */
    EQUAL(result_of(kernel_in(new_module("openmp"), "k")), 110);
}

CASE(a_kernel_of_a_32_bit_module_runs) {
    EQUAL(result_of(kernel_in(new_module("narrow"), "k")), 32);
}

/* Runs a command of ocloc's, and gives its status and its first output. */
static int ocloc(const char *source, const char **words, uint32_t count, char **first,
                 size_t *size) {
    void *library = dlopen(getenv("ZE_ENABLE_ALT_DRIVERS"), RTLD_NOW);
    int (*invoke)(uint32_t, const char **, uint32_t, const char **, const uint64_t *, const char **,
                  uint32_t, void *, void *, void *, uint32_t *, char ***, uint64_t **, char ***) =
        dlsym(library, "oclocInvoke");
    int (*free_output)(uint32_t *, char ***, uint64_t **, char ***) =
        dlsym(library, "oclocFreeOutput");
    TRUE(invoke && free_output);
    uint32_t outputs;
    uint64_t length = strlen(source) + 1, *lengths;
    char **data, **names;
    int status = invoke(count, words, 1, &source, &length, &(const char *){"main.cl"}, 0, NULL,
                        NULL, NULL, &outputs, &data, &lengths, &names);
    *size = lengths[0];
    *first = memcpy(calloc(*size + 1, 1), data[0], *size);
    EQUAL(free_output(&outputs, &data, &lengths, &names), 0);
    return status;
}

CASE(ocloc_makes_a_module_of_opencl_c_or_says_why_not) {
    const char *compile[] = {"ocloc", "-q", "-spv_only", "-options", "-DN=6 ", "-file", "main.cl"};
    const char *query[] = {"ocloc", "query", "-device", "1", "CL_DEVICE_OPENCL_C_ALL_VERSIONS"};
    char *output;
    size_t size;
    EQUAL(ocloc("kernel void k(global int *p) { *p = N; }", compile, 7, &output, &size), 0);
    ze_module_desc_t desc = {.inputSize = size, .pInputModule = (uint8_t *)output};
    ze_module_handle_t module;
    OK(zeModuleCreate(context, device, &desc, &module, NULL));
    EQUAL(result_of(kernel_in(module, "k")), 6);

    EQUAL(ocloc("kernel void k() { absent++; }", compile, 7, &output, &size), -11);
    CONTAINS(output, "'absent'");
    TRUE(ocloc("", compile, 2, &output, &size) < 0);
    CONTAINS(output, "needs -spv_only");
    EQUAL(ocloc("", query, 5, &output, &size), 0);
    CONTAINS(output, "\"OpenCL C\":3.0.0 ");
}
