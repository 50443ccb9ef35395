// The calls of the driver API that take more than one call of the runtime.
#pragma once

#include <plinth/hip/cuda/driver_memory_types.h>
#include <plinth/hip/cuda/driver_stream_types.h>

static inline hipError_t __plinth_set_peer_access(CUcontext __peer, int __is_on, unsigned __flags) {
    int __ordinal = 0;
    const hipError_t __error = hipCtxPushCurrent(__peer);
    if (__error)
        return __error;
    hipCtxGetDevice(&__ordinal), hipCtxPopCurrent(NULL);
    return __is_on ? hipDeviceEnablePeerAccess(__ordinal, __flags)
                   : hipDeviceDisablePeerAccess(__ordinal);
}

static inline hipError_t __plinth_stream_context(CUstream __stream, CUcontext *__context) {
    int __ordinal = 0;
    const hipError_t __error = hipStreamGetDevice(__stream, &__ordinal);
    return __error ? __error : hipDevicePrimaryCtxRetain(__context, __ordinal);
}

static inline hipError_t __plinth_create_surface(hipSurfaceObject_t *__surface,
                                                 const HIP_RESOURCE_DESC *__resource) {
    hipResourceDesc __own;
    if (!__resource || __resource->resType != HIP_RESOURCE_TYPE_ARRAY)
        return __PLINTH_FAIL(InvalidValue, "a surface needs an array");
    memset(&__own, 0, sizeof __own);
    __own.resType = hipResourceTypeArray, __own.res.array.array = __resource->res.array.hArray;
    return hipCreateSurfaceObject(__surface, &__own);
}

static inline hipError_t __plinth_launch_configured(const CUlaunchConfig *__config,
                                                    CUfunction __function, void **__arguments,
                                                    void **__extra) {
    int __is_cooperative = 0;
    const hipError_t __error = __config
                                   ? __plinth_read_attributes("cuLaunchKernelEx", __config->attrs,
                                                              __config->numAttrs, &__is_cooperative)
                                   : hipErrorInvalidValue;
    if (__error)
        return __error;
#define __PLINTH_SHAPE                                                                             \
    __config->gridDimX, __config->gridDimY, __config->gridDimZ, __config->blockDimX,               \
        __config->blockDimY, __config->blockDimZ, __config->sharedMemBytes, __config->hStream
    return __is_cooperative
               ? hipModuleLaunchCooperativeKernel(__function, __PLINTH_SHAPE, __arguments)
               : hipModuleLaunchKernel(__function, __PLINTH_SHAPE, __arguments, __extra);
#undef __PLINTH_SHAPE
}

// Makes a call of the runtime that acts on the current device for another one.
#define __PLINTH_ON(name, parameters, call)                                                        \
    static inline hipError_t name parameters {                                                     \
        int __before = 0;                                                                          \
        hipError_t __error = hipGetDevice(&__before);                                              \
        if (__error || (__error = hipSetDevice(__device)))                                         \
            return __error;                                                                        \
        __error = call;                                                                            \
        return hipSetDevice(__before), __error;                                                    \
    }
__PLINTH_ON(__plinth_reset_device, (CUdevice __device), hipDeviceReset())
__PLINTH_ON(__plinth_get_flags, (CUdevice __device, unsigned *__flags), hipGetDeviceFlags(__flags))
#undef __PLINTH_ON

// CUDA's answers differ from HIP's in their widths, and it calls managed memory the device's. With
// `__is_lenient`, memory that it does not know has zeros for answers.
static inline hipError_t __plinth_answer(void *__data, CUpointer_attribute __attr, void *__ptr,
                                         int __is_lenient) {
    hipPointerAttribute_t __all;
    unsigned __id = 0;
    memset(&__all, 0, sizeof __all);
    const hipError_t __error = __ptr ? hipPointerGetAttributes(&__all, __ptr) : hipSuccess;
    const int __is_known = __all.type != hipMemoryTypeUnregistered;
    if (__error || !__data || (!__is_known && !__is_lenient))
        return __error ? __error : hipErrorInvalidValue;
    switch (__attr) {
    case HIP_POINTER_ATTRIBUTE_CONTEXT:
        *(CUcontext *)__data = NULL;
        return __is_known ? hipDevicePrimaryCtxRetain((CUcontext *)__data, __all.device)
                          : hipSuccess;
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return *(unsigned *)__data = __all.isManaged ? hipMemoryTypeDevice : __all.type, hipSuccess;
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return *(void **)__data = __all.devicePointer, hipSuccess;
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
        *(void **)__data = __all.hostPointer;
        return __all.hostPointer || __is_lenient ? hipSuccess : hipErrorInvalidValue;
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
        return *(unsigned char *)__data = (unsigned char)__all.isManaged, hipSuccess;
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return *(int *)__data = __is_known ? __all.device : hipInvalidDeviceId, hipSuccess;
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
        if (__is_known)
            hipPointerGetAttribute(&__id, __attr, __ptr);
        return *(cuuint64_t *)__data = __id, hipSuccess;
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
        return __is_known ? hipMemGetAddressRange(NULL, (size_t *)__data, __ptr) : hipSuccess;
    default:
        return __is_known ? hipPointerGetAttribute(__data, __attr, __ptr) : hipSuccess;
    }
}
static inline hipError_t __plinth_pointer_attribute(void *__data, CUpointer_attribute __attr,
                                                    void *__ptr) {
    return __plinth_answer(__data, __attr, __ptr, 0);
}
static inline hipError_t __plinth_pointer_attributes(unsigned __count,
                                                     CUpointer_attribute *__attributes,
                                                     void **__data, void *__ptr) {
    hipError_t __error = __attributes && __data ? hipSuccess : hipErrorInvalidValue;
    for (unsigned __i = 0; !__error && __i < __count; __i++)
        __error = __plinth_answer(__data[__i], __attributes[__i], __ptr, 1);
    return __error;
}
