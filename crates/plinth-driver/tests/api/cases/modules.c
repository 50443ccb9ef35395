/* Building, linking and storing modules. */
#include "rig.h"

#include <byteswap.h>

static void expect_build_failure(ze_module_desc_t desc, const char *cause) {
    ze_module_handle_t module;
    ze_module_build_log_handle_t log;
    FAILS(zeModuleCreate(context, device, &desc, &module, &log), MODULE_BUILD_FAILURE, cause);
    CONTAINS(log_text(log), cause);
    TRUE(module == NULL);
    OK(zeModuleBuildLogDestroy(log));
}

static ze_module_desc_t native_desc(ze_module_handle_t module) {
    ze_module_desc_t desc = {ZE_STRUCTURE_TYPE_MODULE_DESC, NULL, ZE_MODULE_FORMAT_NATIVE};
    OK(zeModuleGetNativeBinary(module, &desc.inputSize, NULL));
    uint8_t *binary = malloc(desc.inputSize);
    OK(zeModuleGetNativeBinary(module, &desc.inputSize, binary));
    desc.pInputModule = binary;
    return desc;
}

CASE(a_module_that_cannot_be_built_has_a_log_that_says_why) {
    ze_module_desc_t truncated = module_desc("common"), garbage = truncated,
                     swapped = module_desc("common");
    truncated.inputSize = truncated.inputSize / 8 * 4;
    garbage.pInputModule = (const uint8_t *)"kernel void k(global int *p) {} ",
    garbage.inputSize = 32;
    for (uint32_t *words = (uint32_t *)swapped.pInputModule, i = 0; i < swapped.inputSize / 4; i++)
        words[i] = bswap_32(words[i]);
    expect_build_failure(truncated, "truncated");
    expect_build_failure(garbage, "not SPIR-V");
    expect_build_failure(swapped, "big-endian");
    expect_build_failure(module_desc("shader"), "Vulkan");
}

CASE(a_kernel_with_an_undefined_import_is_refused_by_name) {
    ze_module_properties_t properties = {ZE_STRUCTURE_TYPE_MODULE_PROPERTIES};
    ze_module_handle_t module = new_module("importer");
    ze_module_build_log_handle_t log;
    ze_kernel_handle_t kernel;
    OK(zeModuleGetProperties(module, &properties));
    EQUAL(properties.flags, ZE_MODULE_PROPERTY_FLAG_IMPORTS);
    FAILS(zeKernelCreate(module, &(ze_kernel_desc_t){.pKernelName = "use_imports"}, &kernel),
          INVALID_MODULE_UNLINKED, "`scaled`");
    FAILS(zeKernelCreate(module, &(ze_kernel_desc_t){.pKernelName = "absent"}, &kernel),
          INVALID_KERNEL_NAME, "`absent`");
    FAILS(zeModuleDynamicLink(1, &module, &log), MODULE_LINK_FAILURE, "`scaled`");
    CONTAINS(log_text(log), "`factor`");
    EQUAL(result_of(kernel_in(module, "use_none")), 1);
}

CASE(linked_modules_share_their_variables) {
    ze_module_handle_t modules[] = {new_module("importer"), new_module("exporter")};
    ze_linkage_inspection_ext_desc_t inspect = {
        .flags = ZE_LINKAGE_INSPECTION_EXT_FLAG_UNRESOLVABLE_IMPORTS};
    ze_module_build_log_handle_t log;
    void *factor;
    int ten = 10;
    OK(zeModuleInspectLinkageExt(&inspect, 1, modules, &log));
    CONTAINS(log_text(log), "unresolvable import: scaled");
    OK(zeModuleDynamicLink(2, modules, NULL));
    ze_kernel_handle_t kernel = kernel_in(modules[0], "use_imports");
    EQUAL(result_of(kernel), 5 * 3 + 3);
    OK(zeModuleGetGlobalPointer(modules[1], "factor", NULL, &factor));
    copy_now(factor, &ten, sizeof ten);
    OK(zeModuleDestroy(modules[1]));
    EQUAL(result_of(kernel), 5 * 10 + 10);
}

CASE(a_module_program_links_its_inputs_and_has_one_native_binary) {
    ze_module_desc_t a = module_desc("importer"), b = module_desc("exporter");
    ze_module_program_exp_desc_t program = {ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC, NULL, 2,
                                            (size_t[]){a.inputSize, b.inputSize},
                                            (const uint8_t *[]){a.pInputModule, b.pInputModule}};
    ze_module_desc_t desc = {ZE_STRUCTURE_TYPE_MODULE_DESC, &program, ZE_MODULE_FORMAT_IL_SPIRV};
    ze_module_handle_t module;
    for (int round = 0; round < 2; round++) {
        OK(zeModuleCreate(context, device, &desc, &module, NULL));
        EQUAL(result_of(kernel_in(module, "use_imports")), 18);
        desc = native_desc(module);
    }
    desc.inputSize--;
    FAILS(zeModuleCreate(context, device, &desc, &module, NULL), INVALID_NATIVE_BINARY,
          "truncated");
}

CASE(specialisation_constants_are_read_at_their_own_width_and_stored) {
    uint8_t bytes[] = {200, 0xff, 0x34, 0x12, 0xff, 0xff};
    ze_module_constants_t constants = {3, (uint32_t[]){1, 2, 99},
                                       (const void *[]){bytes, bytes + 2, bytes}};
    ze_module_desc_t desc = module_desc("constants");
    ze_module_handle_t module;
    desc.pConstants = &constants;
    for (int round = 0; round < 2; round++) {
        OK(zeModuleCreate(context, device, &desc, &module, NULL));
        EQUAL(result_of(kernel_in(module, "sum")), 200 + 0x1234 + 1000000);
        desc = native_desc(module);
    }
}

CASE(each_module_has_its_own_variables) {
    ze_module_handle_t module = new_module("common");
    ze_kernel_handle_t count = kernel_in(module, "count");
    void *counter;
    size_t size;
    EQUAL(result_of(count), 41);
    EQUAL(result_of(count), 42);
    EQUAL(result_of(new_kernel("count")), 41);
    OK(zeModuleGetGlobalPointer(module, "counter", &size, &counter));
    TRUE(size == sizeof(int) && read_int(counter) == 42);
    FAILS(zeModuleGetGlobalPointer(module, "absent", &size, &counter), INVALID_GLOBAL_NAME,
          "`absent`");
}

/* A program with many small slips, each of which other drivers let pass or punish silently. */
CASE(a_private_pointer_parameter_is_taken_as_global) {
    ze_module_desc_t desc = module_desc("private_pointer");
    ze_command_list_handle_t list = new_list();
    ze_module_build_log_handle_t log;
    ze_module_handle_t module;
    int *out;
    OK(zeModuleCreate(context, device, &desc, &module, &log));
    CONTAINS(log_text(log), "warning");
    OK(zeMemAllocHost(context, &(ze_host_mem_alloc_desc_t){0}, 4, 1, (void **)&out));
    ze_kernel_handle_t kernel = kernel_in(module, "store_u64");
    SET(kernel, 0, out);
    SET(kernel, 1, UINT64_MAX);
    SET(kernel, 1, 42);
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
    OK(run(list));
    EQUAL(*out, 42);
}

CASE(the_last_error_needs_no_driver_handle) {
    const char *description;
    RESULT(zeMemFree(context, &description), ZE_RESULT_ERROR_INVALID_ARGUMENT);
    OK(zeDriverGetLastErrorDescription(NULL, &description));
    CONTAINS(description, "not allocated");
}
