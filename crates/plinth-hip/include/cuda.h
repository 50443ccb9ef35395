// The core of CUDA's driver API, as calls of the runtime. Many programs include this and use only
// the runtime API.
#pragma once

#include <plinth/hip/cuda/driver_types.h>
#include <plinth/hip/cuda/linker.h>

#define __cuda_cuda_h__
#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

static inline CUresult cuGetErrorName(CUresult __error, const char **__name) {
    if (!__name)
        return CUDA_ERROR_INVALID_VALUE;
#define __PLINTH_CASE(name, value)                                                                 \
    case name:                                                                                     \
        return *__name = #name, CUDA_SUCCESS;
    switch (__error) { __PLINTH_RESULTS(__PLINTH_CASE) }
#undef __PLINTH_CASE
    return *__name = NULL, CUDA_ERROR_INVALID_VALUE;
}

#define __PLINTH_DRIVER(name, parameters, call)                                                    \
    static inline CUresult name parameters { return (CUresult)call; }

// clang-format off
__PLINTH_DRIVER(cuInit, (unsigned __flags), hipInit(__flags))
__PLINTH_DRIVER(cuDriverGetVersion, (int *__version), cudaDriverGetVersion(__version))
__PLINTH_DRIVER(cuGetErrorString, (CUresult __error, const char **__text),
                (__text ? *__text = hipGetErrorString((hipError_t)__error), hipSuccess
                        : hipErrorInvalidValue))

__PLINTH_DRIVER(cuDeviceGetCount, (int *__count), hipGetDeviceCount(__count))
__PLINTH_DRIVER(cuDeviceGet, (CUdevice *__device, int __ordinal), hipDeviceGet(__device, __ordinal))
__PLINTH_DRIVER(cuDeviceGetName, (char *__name, int __length, CUdevice __device),
                hipDeviceGetName(__name, __length, __device))
__PLINTH_DRIVER(cuDeviceGetUuid, (CUuuid *__uuid, CUdevice __device),
                hipDeviceGetUuid(__uuid, __device))
__PLINTH_DRIVER(cuDeviceTotalMem, (size_t *__bytes, CUdevice __device),
                hipDeviceTotalMem(__bytes, __device))
__PLINTH_DRIVER(cuDeviceComputeCapability, (int *__major, int *__minor, CUdevice __device),
                hipDeviceComputeCapability(__major, __minor, __device))
__PLINTH_DRIVER(cuDeviceGetAttribute, (int *__value, CUdevice_attribute __attr, CUdevice __device),
                hipDeviceGetAttribute(__value, (hipDeviceAttribute_t)__attr, __device))

__PLINTH_DRIVER(cuDevicePrimaryCtxRetain, (CUcontext *__context, CUdevice __device),
                hipDevicePrimaryCtxRetain(__context, __device))
__PLINTH_DRIVER(cuDevicePrimaryCtxRelease, (CUdevice __device), hipDevicePrimaryCtxRelease(__device))
__PLINTH_DRIVER(cuCtxCreate, (CUcontext *__context, unsigned __flags, CUdevice __device),
                hipCtxCreate(__context, __flags, __device))
#ifdef __cplusplus
// As CUDA 13 has it.
__PLINTH_DRIVER(cuCtxCreate, (CUcontext *__context, const CUctxCreateParams *__params,
                              unsigned __flags, CUdevice __device),
                (__params && (__params->numExecAffinityParams || __params->cigParams)
                     ? __PLINTH_FAIL(NotSupported, "a context cannot be given part of a device")
                     : hipCtxCreate(__context, __flags, __device)))
#endif
__PLINTH_DRIVER(cuCtxDestroy, (CUcontext __context), hipCtxDestroy(__context))
__PLINTH_DRIVER(cuCtxPushCurrent, (CUcontext __context), hipCtxPushCurrent(__context))
__PLINTH_DRIVER(cuCtxPopCurrent, (CUcontext *__context), hipCtxPopCurrent(__context))
__PLINTH_DRIVER(cuCtxSetCurrent, (CUcontext __context), hipCtxSetCurrent(__context))
__PLINTH_DRIVER(cuCtxGetCurrent, (CUcontext *__context), hipCtxGetCurrent(__context))
__PLINTH_DRIVER(cuCtxGetDevice, (CUdevice *__device), hipCtxGetDevice(__device))
__PLINTH_DRIVER(cuCtxSynchronize, (void), hipCtxSynchronize())

__PLINTH_DRIVER(cuModuleLoad, (CUmodule *__module, const char *__path),
                hipModuleLoad(__module, __path))
__PLINTH_DRIVER(cuModuleLoadData, (CUmodule *__module, const void *__image),
                hipModuleLoadData(__module, __image))
__PLINTH_DRIVER(cuModuleLoadFatBinary, (CUmodule *__module, const void *__image),
                hipModuleLoadData(__module, __image))
__PLINTH_DRIVER(cuModuleLoadDataEx, (CUmodule *__module, const void *__image, unsigned __count,
                                     CUjit_option *__options, void **__values),
                hipModuleLoadDataEx(__module, __image, __count, (hipJitOption *)__options, __values))
__PLINTH_DRIVER(cuModuleUnload, (CUmodule __module), hipModuleUnload(__module))
__PLINTH_DRIVER(cuModuleGetFunction, (CUfunction *__function, CUmodule __module, const char *__name),
                hipModuleGetFunction(__function, __module, __name))
__PLINTH_DRIVER(cuModuleGetGlobal, (CUdeviceptr *__ptr, size_t *__bytes, CUmodule __module,
                                    const char *__name),
                hipModuleGetGlobal((void **)__ptr, __bytes, __module, __name))
__PLINTH_DRIVER(cuFuncGetAttribute, (int *__value, CUfunction_attribute __attr, CUfunction __function),
                hipFuncGetAttribute(__value, (hipFunction_attribute)__attr, __function))
__PLINTH_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor,
                (int *__blocks, CUfunction __function, int __block_size, size_t __bytes),
                hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, __function, __block_size,
                                                                   __bytes))
__PLINTH_DRIVER(cuOccupancyMaxPotentialBlockSize,
                (int *__grid_size, int *__block_size, CUfunction __function,
                 CUoccupancyB2DSize __bytes_for, size_t __bytes, int __limit),
                (__bytes_for ? __PLINTH_FAIL(NotSupported, "shared memory must have one size")
                             : hipModuleOccupancyMaxPotentialBlockSize(__grid_size, __block_size,
                                                                       __function, __bytes, __limit)))
__PLINTH_DRIVER(cuLaunchKernel, (CUfunction __function, unsigned __grid_x, unsigned __grid_y,
                                 unsigned __grid_z, unsigned __block_x, unsigned __block_y,
                                 unsigned __block_z, unsigned __bytes, CUstream __stream,
                                 void **__arguments, void **__extra),
                hipModuleLaunchKernel(__function, __grid_x, __grid_y, __grid_z, __block_x, __block_y,
                                      __block_z, __bytes, __stream, __arguments, __extra))
__PLINTH_DRIVER(cuLaunchHostFunc, (CUstream __stream, CUhostFn __function, void *__data),
                hipLaunchHostFunc(__stream, __function, __data))

__PLINTH_DRIVER(cuMemGetInfo, (size_t *__free, size_t *__total), hipMemGetInfo(__free, __total))
__PLINTH_DRIVER(cuMemAlloc, (CUdeviceptr *__ptr, size_t __bytes), hipMalloc((void **)__ptr, __bytes))
__PLINTH_DRIVER(cuMemAllocManaged, (CUdeviceptr *__ptr, size_t __bytes, unsigned __flags),
                hipMallocManaged((void **)__ptr, __bytes, __flags))
__PLINTH_DRIVER(cuMemFree, (CUdeviceptr __ptr), hipFree((void *)__ptr))
__PLINTH_DRIVER(cuMemAllocHost, (void **__ptr, size_t __bytes), hipMemAllocHost(__ptr, __bytes))
__PLINTH_DRIVER(cuMemHostAlloc, (void **__ptr, size_t __bytes, unsigned __flags),
                hipHostAlloc(__ptr, __bytes, __flags))
__PLINTH_DRIVER(cuMemHostGetDevicePointer, (CUdeviceptr *__ptr, void *__host_ptr, unsigned __flags),
                hipHostGetDevicePointer((void **)__ptr, __host_ptr, __flags))
__PLINTH_DRIVER(cuMemFreeHost, (void *__ptr), hipHostFree(__ptr))

#define __PLINTH_COPY(name, To, From, kind)                                                        \
    __PLINTH_DRIVER(name, (To __dst, From __src, size_t __bytes),                                  \
                    hipMemcpy((void *)__dst, (const void *)__src, __bytes, kind))                  \
    __PLINTH_DRIVER(name##Async, (To __dst, From __src, size_t __bytes, CUstream __stream),        \
                    hipMemcpyAsync((void *)__dst, (const void *)__src, __bytes, kind, __stream))
__PLINTH_COPY(cuMemcpy, CUdeviceptr, CUdeviceptr, hipMemcpyDefault)
__PLINTH_COPY(cuMemcpyHtoD, CUdeviceptr, const void *, hipMemcpyHostToDevice)
__PLINTH_COPY(cuMemcpyDtoH, void *, CUdeviceptr, hipMemcpyDeviceToHost)
__PLINTH_COPY(cuMemcpyDtoD, CUdeviceptr, CUdeviceptr, hipMemcpyDeviceToDevice)
#undef __PLINTH_COPY

#define __PLINTH_FILL(bits, T)                                                                     \
    __PLINTH_DRIVER(cuMemsetD##bits, (CUdeviceptr __dst, T __value, size_t __count),               \
                    hipMemsetD##bits((void *)__dst, __value, __count))                             \
    __PLINTH_DRIVER(cuMemsetD##bits##Async,                                                        \
                    (CUdeviceptr __dst, T __value, size_t __count, CUstream __stream),             \
                    hipMemsetD##bits##Async((void *)__dst, __value, __count, __stream))
__PLINTH_FILL(8, unsigned char)
__PLINTH_FILL(16, unsigned short)
__PLINTH_FILL(32, unsigned)
#undef __PLINTH_FILL

__PLINTH_DRIVER(cuStreamCreate, (CUstream *__stream, unsigned __flags),
                hipStreamCreateWithFlags(__stream, __flags))
__PLINTH_DRIVER(cuStreamDestroy, (CUstream __stream), hipStreamDestroy(__stream))
__PLINTH_DRIVER(cuStreamQuery, (CUstream __stream), hipStreamQuery(__stream))
__PLINTH_DRIVER(cuStreamSynchronize, (CUstream __stream), hipStreamSynchronize(__stream))
__PLINTH_DRIVER(cuStreamWaitEvent, (CUstream __stream, CUevent __event, unsigned __flags),
                hipStreamWaitEvent(__stream, __event, __flags))

__PLINTH_DRIVER(cuEventCreate, (CUevent *__event, unsigned __flags),
                hipEventCreateWithFlags(__event, __flags))
__PLINTH_DRIVER(cuEventDestroy, (CUevent __event), hipEventDestroy(__event))
__PLINTH_DRIVER(cuEventRecord, (CUevent __event, CUstream __stream), hipEventRecord(__event, __stream))
__PLINTH_DRIVER(cuEventQuery, (CUevent __event), hipEventQuery(__event))
__PLINTH_DRIVER(cuEventSynchronize, (CUevent __event), hipEventSynchronize(__event))
__PLINTH_DRIVER(cuEventElapsedTime, (float *__milliseconds, CUevent __start, CUevent __stop),
                hipEventElapsedTime(__milliseconds, __start, __stop))
// clang-format on
#undef __PLINTH_DRIVER
