/* A Level Zero driver that says what Intel's says of a Data Center GPU Max, and has none of
 * Plinth's extensions. The copy of Plinth's driver in MOCK_DRIVER does its work. It leaves each
 * module that it is given in the folder MOCK_MODULES. GETTERS lists the functions that a driver
 * exports. */
#include <level_zero/ze_ddi.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ze_device_dditable_t device;
static ze_module_dditable_t module;

static ze_result_t extensions(ze_driver_handle_t it, uint32_t *count,
                              ze_driver_extension_properties_t *to) {
    const ze_driver_extension_properties_t all[] = {{ZE_FLOAT_ATOMICS_EXT_NAME, 1 << 16},
                                                    {ZE_GLOBAL_OFFSET_EXP_NAME, 1 << 16}};
    *count = *count == 1 ? 1 : 2;
    if (to)
        memcpy(to, all, *count * sizeof *all);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t no_function(ze_driver_handle_t it, const char *name, void **to) {
    return ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

static ze_result_t api_version(ze_driver_handle_t it, ze_api_version_t *to) {
    *to = ZE_API_VERSION_1_3;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t properties(ze_device_handle_t it, ze_device_properties_t *to) {
    const ze_result_t result = device.pfnGetProperties(it, to);
    to->vendorId = 0x8086;
    strcpy(to->name, "Mock GPU");
    return result;
}

static ze_result_t compute(ze_device_handle_t it, ze_device_compute_properties_t *to) {
    const ze_result_t result = device.pfnGetComputeProperties(it, to);
    to->numSubGroupSizes = 2;
    to->subGroupSizes[0] = 16;
    to->subGroupSizes[1] = 32;
    to->maxSharedLocalMemory = 128 << 10;
    return result;
}

static ze_result_t modules(ze_device_handle_t it, ze_device_module_properties_t *to) {
    const ze_result_t result = device.pfnGetModuleProperties(it, to);
    const char *minor = getenv("MOCK_SPIRV_MINOR");
    to->spirvVersionSupported = ZE_MAKE_VERSION(1, (minor ? atoi(minor) : 3));
    if (getenv("MOCK_NO_DOUBLE"))
        to->flags &= ~ZE_DEVICE_MODULE_FLAG_FP64;
    return result;
}

static ze_result_t create(ze_context_handle_t context, ze_device_handle_t it,
                          const ze_module_desc_t *desc, ze_module_handle_t *to,
                          ze_module_build_log_handle_t *log) {
    const char *folder = getenv("MOCK_MODULES");
    if (folder && desc->pInputModule && desc->inputSize >= 20 &&
        !memcmp(desc->pInputModule, "\3\2\x23\7", 4)) {
        unsigned long hash = 0;
        for (size_t i = 0; i < desc->inputSize; i++)
            hash = (hash ^ desc->pInputModule[i]) * 0x100000001b3;
        char path[4096];
        snprintf(path, sizeof path, "%s/%016lx.spv", folder, hash);
        FILE *file = fopen(path, "w");
        fwrite(desc->pInputModule, 1, desc->inputSize, file);
        fclose(file);
    }
    return module.pfnCreate(context, it, desc, to, log);
}

static ze_result_t get(const char *getter, ze_api_version_t version, void *table) {
    ze_result_t (*real)(ze_api_version_t, void *) =
        dlsym(dlopen(getenv("MOCK_DRIVER"), RTLD_NOW), getter);
    const ze_result_t result = real(version, table);
    if (!strcmp(getter, "zeGetDriverProcAddrTable")) {
        ze_driver_dditable_t *given = table;
        given->pfnGetExtensionProperties = extensions;
        given->pfnGetExtensionFunctionAddress = no_function;
        given->pfnGetApiVersion = api_version;
    } else if (!strcmp(getter, "zeGetDeviceProcAddrTable")) {
        real(ZE_API_VERSION_1_3, &device);
        ze_device_dditable_t *given = table;
        given->pfnGetProperties = properties;
        given->pfnGetComputeProperties = compute;
        given->pfnGetModuleProperties = modules;
    } else if (!strcmp(getter, "zeGetModuleProcAddrTable")) {
        real(ZE_API_VERSION_1_3, &module);
        ((ze_module_dditable_t *)table)->pfnCreate = create;
    }
    return result;
}

/* The header declares each with its own type of table. */
#define GETTER(name)                                                                               \
    ze_result_t mock_##name(ze_api_version_t version, void *table) __asm__(#name);                 \
    ze_result_t mock_##name(ze_api_version_t version, void *table) {                               \
        return get(#name, version, table);                                                         \
    }
GETTERS
