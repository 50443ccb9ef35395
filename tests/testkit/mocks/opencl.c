/* An OpenCL driver with the defect that MOCK_DEFECT names. If MOCK_DRIVER names a real driver, it
 * is that one, less the memory that MOCK_DEFECT names. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static int is(const char *defect) { return !strcmp(getenv("MOCK_DEFECT"), defect); }

static cl_int give(const void *value, size_t size, size_t room, void *to, size_t *needed) {
    if (needed)
        *needed = size;
    if (to)
        memcpy(to, value, size < room ? size : room);
    return CL_SUCCESS;
}

#define TEXT(text) give(text, strlen(text) + 1, room, to, needed)
#define NUMBER(type, value) give(&(type){value}, sizeof(type), room, to, needed)

static cl_icd_dispatch table;
static cl_icd_dispatch *platform = &table, *device = &table;

static cl_int platform_info(cl_platform_id _, cl_uint name, size_t room, void *to, size_t *needed) {
    return TEXT(name != CL_PLATFORM_VERSION ? "mock" : is("old") ? "OpenCL 1.2" : "OpenCL 3.0");
}

static cl_int device_info(cl_device_id _, cl_uint name, size_t room, void *to, size_t *needed) {
    switch (name) {
    case CL_DEVICE_NAME:
        return TEXT("Mock GPU");
    case CL_DEVICE_VERSION:
        return TEXT("OpenCL 3.0");
    case CL_DEVICE_IL_VERSION:
        return TEXT(is("no-spirv") ? "" : "SPIR-V_1.2");
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE:
        return NUMBER(cl_bool, CL_TRUE);
    case CL_DEVICE_ADDRESS_BITS:
        return NUMBER(cl_uint, 64);
    case CL_DEVICE_SVM_CAPABILITIES:
        return NUMBER(cl_bitfield, is("coarse") ? 1 : 3);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return NUMBER(cl_ulong, 1 << 30);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int devices(cl_platform_id _, cl_device_type type, cl_uint room, cl_device_id *to,
                      cl_uint *count) {
    if (count)
        *count = 1;
    if (to)
        *to = (cl_device_id)&device;
    return is("no-device") ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

static cl_context no_context(const cl_context_properties *properties, cl_uint count,
                             const cl_device_id *list,
                             void (*tell)(const char *, const void *, size_t, void *), void *data,
                             cl_int *code) {
    *code = CL_DEVICE_NOT_AVAILABLE;
    return NULL;
}

static cl_int platforms(cl_uint room, cl_platform_id *to, cl_uint *count) {
    if (is("crash"))
        abort();
    table.clGetPlatformInfo = platform_info;
    table.clGetDeviceIDs = devices;
    table.clGetDeviceInfo = device_info;
    table.clCreateContext = no_context;
    if (count)
        *count = 1;
    if (to)
        *to = (cl_platform_id)&platform;
    return is("failing") ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

static cl_int (*real_info)(cl_device_id, cl_uint, size_t, void *, size_t *);

static cl_int lesser_info(cl_device_id it, cl_uint name, size_t room, void *to, size_t *needed) {
    if (name == CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL && is("no-unified-memory"))
        return CL_INVALID_VALUE;
    const cl_int code = real_info(it, name, room, to, needed);
    if (name == CL_DEVICE_SVM_CAPABILITIES && to)
        *(cl_bitfield *)to &= ~(cl_bitfield)CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
    return code;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (strcmp(name, "clIcdGetPlatformIDsKHR"))
        return NULL;
    if (!getenv("MOCK_DRIVER"))
        return platforms;
    void *(*find)(const char *) = dlsym(dlopen(getenv("MOCK_DRIVER"), RTLD_NOW), __func__);
    __typeof__(platforms) *list = find(name);
    cl_icd_dispatch **real;
    list(1, (cl_platform_id *)&real, NULL);
    void *slot = &(*real)->clGetDeviceInfo;
    mprotect((void *)((uintptr_t)slot & -4096), 4096, PROT_READ | PROT_WRITE);
    if (!real_info)
        real_info = (*real)->clGetDeviceInfo;
    (*real)->clGetDeviceInfo = lesser_info;
    return list;
}
