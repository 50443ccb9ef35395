// The calls of CUDA's driver API, each with its parameters and the call of the runtime that it
// makes. `cuda.h` reads this list twice: to define them, and for `cuGetProcAddress`.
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

// Devices and contexts. A device's context is always active.
__PLINTH_DRIVER(cuDevicePrimaryCtxGetState, (CUdevice __device, unsigned *__flags, int *__is_active),
                (__is_active ? *__is_active = 1, __plinth_get_flags(__device, __flags)
                             : hipErrorInvalidValue))
__PLINTH_DRIVER(cuDevicePrimaryCtxSetFlags, (CUdevice __device, unsigned __flags),
                cudaInitDevice(__device, __flags, cudaInitDeviceFlagsAreValid))
__PLINTH_DRIVER(cuDevicePrimaryCtxReset, (CUdevice __device), __plinth_reset_device(__device))
__PLINTH_DRIVER(cuDeviceCanAccessPeer, (int *__can, CUdevice __device, CUdevice __peer),
                hipDeviceCanAccessPeer(__can, __device, __peer))
__PLINTH_DRIVER(cuDeviceGetPCIBusId, (char *__id, int __length, CUdevice __device),
                hipDeviceGetPCIBusId(__id, __length, __device))
__PLINTH_DRIVER(cuDeviceGetByPCIBusId, (CUdevice *__device, const char *__id),
                hipDeviceGetByPCIBusId(__device, __id))
__PLINTH_DRIVER(cuCtxEnablePeerAccess, (CUcontext __peer, unsigned __flags),
                __plinth_set_peer_access(__peer, 1, __flags))
__PLINTH_DRIVER(cuCtxDisablePeerAccess, (CUcontext __peer), __plinth_set_peer_access(__peer, 0, 0))
__PLINTH_DRIVER(cuCtxGetFlags, (unsigned *__flags), hipGetDeviceFlags(__flags))
__PLINTH_DRIVER(cuCtxGetLimit, (size_t *__value, CUlimit __limit),
                hipDeviceGetLimit(__value, __limit))
__PLINTH_DRIVER(cuCtxSetLimit, (CUlimit __limit, size_t __value),
                hipDeviceSetLimit(__limit, __value))
__PLINTH_DRIVER(cuCtxGetCacheConfig, (CUfunc_cache *__config), hipDeviceGetCacheConfig(__config))
__PLINTH_DRIVER(cuCtxSetCacheConfig, (CUfunc_cache __config), hipDeviceSetCacheConfig(__config))
__PLINTH_DRIVER(cuCtxGetStreamPriorityRange, (int *__least, int *__greatest),
                hipDeviceGetStreamPriorityRange(__least, __greatest))
__PLINTH_DRIVER(cuProfilerStart, (void), cudaProfilerStart())
__PLINTH_DRIVER(cuProfilerStop, (void), cudaProfilerStop())

// Kernels. Their settings are only checked.
__PLINTH_DRIVER(cuFuncSetAttribute, (CUfunction __function, CUfunction_attribute __attr,
                    int __value),
                hipFuncSetAttribute(__function, (hipFuncAttribute)__attr, __value))
__PLINTH_DRIVER(cuFuncSetCacheConfig, (CUfunction __function, CUfunc_cache __config),
                hipFuncSetCacheConfig(__function, __config))
__PLINTH_DRIVER(cuLaunchCooperativeKernel, (CUfunction __function, unsigned __grid_x,
                    unsigned __grid_y, unsigned __grid_z, unsigned __block_x, unsigned __block_y,
                    unsigned __block_z, unsigned __bytes, CUstream __stream, void **__arguments),
                hipModuleLaunchCooperativeKernel(__function, __grid_x, __grid_y, __grid_z,
                    __block_x, __block_y, __block_z, __bytes, __stream, __arguments))
__PLINTH_DRIVER(cuLaunchKernelEx, (const CUlaunchConfig *__config, CUfunction __function,
                    void **__arguments, void **__extra),
                __plinth_launch_configured(__config, __function, __arguments, __extra))

// Libraries. Their options only tune NVIDIA's compiler and loader.
#define __PLINTH_LOAD(name, Source, load)                                                          \
    __PLINTH_DRIVER(name, (CUlibrary *__library, Source __source, CUjit_option *__a, void **__b,   \
                           unsigned __c, CUlibraryOption *__d, void **__e, unsigned __f),          \
                    ((void)__a, (void)__b, (void)__c, (void)__d, (void)__e, (void)__f,             \
                     load(__library, __source)))
__PLINTH_LOAD(cuLibraryLoadData, const void *, hipModuleLoadData)
__PLINTH_LOAD(cuLibraryLoadFromFile, const char *, hipModuleLoad)
#undef __PLINTH_LOAD
__PLINTH_DRIVER(cuLibraryUnload, (CUlibrary __library), hipModuleUnload(__library))
__PLINTH_DRIVER(cuLibraryGetKernel, (CUkernel *__kernel, CUlibrary __library, const char *__name),
                hipModuleGetFunction(__kernel, __library, __name))
__PLINTH_DRIVER(cuLibraryGetGlobal, (CUdeviceptr *__ptr, size_t *__bytes, CUlibrary __library,
                    const char *__name),
                hipModuleGetGlobal((void **)__ptr, __bytes, __library, __name))
__PLINTH_DRIVER(cuLibraryGetModule, (CUmodule *__module, CUlibrary __library),
                (__module && __library ? *__module = __library, hipSuccess : hipErrorInvalidValue))
__PLINTH_DRIVER(cuKernelGetFunction, (CUfunction *__function, CUkernel __kernel),
                (__function && __kernel ? *__function = __kernel, hipSuccess : hipErrorInvalidValue))

// Linear memory.
__PLINTH_DRIVER(cuMemAllocPitch, (CUdeviceptr *__ptr, size_t *__pitch, size_t __width,
                    size_t __height, unsigned __element),
                hipMemAllocPitch((void **)__ptr, __pitch, __width, __height, __element))
__PLINTH_DRIVER(cuMemGetAddressRange, (CUdeviceptr *__base, size_t *__bytes, CUdeviceptr __ptr),
                hipMemGetAddressRange((void **)__base, __bytes, (void *)__ptr))
__PLINTH_DRIVER(cuMemHostRegister, (void *__ptr, size_t __bytes, unsigned __flags),
                hipHostRegister(__ptr, __bytes, __flags))
__PLINTH_DRIVER(cuMemHostUnregister, (void *__ptr), hipHostUnregister(__ptr))
__PLINTH_DRIVER(cuMemHostGetFlags, (unsigned *__flags, void *__ptr),
                hipHostGetFlags(__flags, __ptr))
__PLINTH_DRIVER(cuMemAdvise, (CUdeviceptr __ptr, size_t __bytes, CUmem_advise __advice,
                    CUdevice __device),
                hipMemAdvise((void *)__ptr, __bytes, __advice, __device))
__PLINTH_DRIVER(cuMemPrefetchAsync, (CUdeviceptr __ptr, size_t __bytes, CUdevice __device,
                    CUstream __stream),
                hipMemPrefetchAsync((void *)__ptr, __bytes, __device, __stream))
__PLINTH_DRIVER(cuStreamAttachMemAsync, (CUstream __stream, CUdeviceptr __ptr, size_t __bytes,
                    unsigned __flags),
                hipStreamAttachMemAsync(__stream, (void *)__ptr, __bytes, __flags))
__PLINTH_DRIVER(cuPointerGetAttribute, (void *__data, CUpointer_attribute __attr,
                    CUdeviceptr __ptr),
                __plinth_pointer_attribute(__data, __attr, (void *)__ptr))
__PLINTH_DRIVER(cuPointerGetAttributes, (unsigned __count, CUpointer_attribute *__attributes,
                    void **__data, CUdeviceptr __ptr),
                __plinth_pointer_attributes(__count, __attributes, __data, (void *)__ptr))
__PLINTH_DRIVER(cuMemcpyPeer, (CUdeviceptr __dst, CUcontext __dst_context, CUdeviceptr __src,
                    CUcontext __src_context, size_t __bytes),
                ((void)__dst_context, (void)__src_context, hipMemcpyDtoD((void *)__dst,
                    (void *)__src, __bytes)))
__PLINTH_DRIVER(cuMemcpyPeerAsync, (CUdeviceptr __dst, CUcontext __dst_context, CUdeviceptr __src,
                    CUcontext __src_context, size_t __bytes, CUstream __stream),
                ((void)__dst_context, (void)__src_context, hipMemcpyDtoDAsync((void *)__dst,
                    (void *)__src, __bytes, __stream)))
__PLINTH_DRIVER(cuMemsetD2D8, (CUdeviceptr __dst, size_t __pitch, unsigned char __value,
                    size_t __width, size_t __height),
                hipMemset2D((void *)__dst, __pitch, __value, __width, __height))
__PLINTH_DRIVER(cuMemsetD2D8Async, (CUdeviceptr __dst, size_t __pitch, unsigned char __value,
                    size_t __width, size_t __height, CUstream __stream),
                hipMemset2DAsync((void *)__dst, __pitch, __value, __width, __height, __stream))
__PLINTH_DRIVER(cuIpcGetMemHandle, (CUipcMemHandle *__handle, CUdeviceptr __ptr),
                hipIpcGetMemHandle(__handle, (void *)__ptr))
__PLINTH_DRIVER(cuIpcOpenMemHandle, (CUdeviceptr *__ptr, CUipcMemHandle __handle, unsigned __flags),
                hipIpcOpenMemHandle((void **)__ptr, __handle, __flags))
__PLINTH_DRIVER(cuIpcCloseMemHandle, (CUdeviceptr __ptr), hipIpcCloseMemHandle((void *)__ptr))

// Pools.
__PLINTH_DRIVER(cuMemAllocAsync, (CUdeviceptr *__ptr, size_t __bytes, CUstream __stream),
                hipMallocAsync((void **)__ptr, __bytes, __stream))
__PLINTH_DRIVER(cuMemAllocFromPoolAsync, (CUdeviceptr *__ptr, size_t __bytes, CUmemoryPool __pool,
                    CUstream __stream),
                hipMallocFromPoolAsync((void **)__ptr, __bytes, __pool, __stream))
__PLINTH_DRIVER(cuMemFreeAsync, (CUdeviceptr __ptr, CUstream __stream),
                cudaFreeAsync((void *)__ptr, __stream))
__PLINTH_DRIVER(cuMemPoolCreate, (CUmemoryPool *__pool, const CUmemPoolProps *__properties),
                hipMemPoolCreate(__pool, __properties))
__PLINTH_DRIVER(cuMemPoolDestroy, (CUmemoryPool __pool), hipMemPoolDestroy(__pool))
__PLINTH_DRIVER(cuMemPoolTrimTo, (CUmemoryPool __pool, size_t __bytes),
                hipMemPoolTrimTo(__pool, __bytes))
__PLINTH_DRIVER(cuMemPoolGetAttribute, (CUmemoryPool __pool, CUmemPool_attribute __attr,
                    void *__value),
                hipMemPoolGetAttribute(__pool, __attr, __value))
__PLINTH_DRIVER(cuMemPoolSetAttribute, (CUmemoryPool __pool, CUmemPool_attribute __attr,
                    void *__value),
                hipMemPoolSetAttribute(__pool, __attr, __value))
__PLINTH_DRIVER(cuMemPoolSetAccess, (CUmemoryPool __pool, const CUmemAccessDesc *__access,
                    size_t __count),
                hipMemPoolSetAccess(__pool, __access, __count))
__PLINTH_DRIVER(cuDeviceGetDefaultMemPool, (CUmemoryPool *__pool, CUdevice __device),
                hipDeviceGetDefaultMemPool(__pool, __device))
__PLINTH_DRIVER(cuDeviceGetMemPool, (CUmemoryPool *__pool, CUdevice __device),
                hipDeviceGetMemPool(__pool, __device))
__PLINTH_DRIVER(cuDeviceSetMemPool, (CUdevice __device, CUmemoryPool __pool),
                hipDeviceSetMemPool(__device, __pool))

// Virtual memory.
__PLINTH_DRIVER(cuMemGetAllocationGranularity, (size_t *__bytes,
                    const CUmemAllocationProp *__properties,
                    CUmemAllocationGranularity_flags __which),
                hipMemGetAllocationGranularity(__bytes, __properties, __which))
__PLINTH_DRIVER(cuMemAddressReserve, (CUdeviceptr *__ptr, size_t __bytes, size_t __alignment,
                    CUdeviceptr __hint, cuuint64_t __flags),
                hipMemAddressReserve((void **)__ptr, __bytes, __alignment, (void *)__hint, __flags))
__PLINTH_DRIVER(cuMemAddressFree, (CUdeviceptr __ptr, size_t __bytes),
                hipMemAddressFree((void *)__ptr, __bytes))
__PLINTH_DRIVER(cuMemCreate, (CUmemGenericAllocationHandle *__handle, size_t __bytes,
                    const CUmemAllocationProp *__properties, cuuint64_t __flags),
                hipMemCreate((hipMemGenericAllocationHandle_t *)__handle, __bytes, __properties,
                    __flags))
__PLINTH_DRIVER(cuMemRelease, (CUmemGenericAllocationHandle __handle),
                hipMemRelease((hipMemGenericAllocationHandle_t)__handle))
__PLINTH_DRIVER(cuMemRetainAllocationHandle, (CUmemGenericAllocationHandle *__handle, void *__ptr),
                hipMemRetainAllocationHandle((hipMemGenericAllocationHandle_t *)__handle, __ptr))
__PLINTH_DRIVER(cuMemGetAllocationPropertiesFromHandle, (CUmemAllocationProp *__properties,
                    CUmemGenericAllocationHandle __handle),
                hipMemGetAllocationPropertiesFromHandle(__properties,
                    (hipMemGenericAllocationHandle_t)__handle))
__PLINTH_DRIVER(cuMemMap, (CUdeviceptr __ptr, size_t __bytes, size_t __offset,
                    CUmemGenericAllocationHandle __handle, cuuint64_t __flags),
                hipMemMap((void *)__ptr, __bytes, __offset,
                    (hipMemGenericAllocationHandle_t)__handle, __flags))
__PLINTH_DRIVER(cuMemUnmap, (CUdeviceptr __ptr, size_t __bytes),
                hipMemUnmap((void *)__ptr, __bytes))
__PLINTH_DRIVER(cuMemSetAccess, (CUdeviceptr __ptr, size_t __bytes, const CUmemAccessDesc *__access,
                    size_t __count),
                hipMemSetAccess((void *)__ptr, __bytes, __access, __count))
__PLINTH_DRIVER(cuMemGetAccess, (cuuint64_t *__flags, const CUmemLocation *__location,
                    CUdeviceptr __ptr),
                hipMemGetAccess(__flags, __location, (void *)__ptr))
__PLINTH_DRIVER(cuMemExportToShareableHandle, (void *__descriptor,
                    CUmemGenericAllocationHandle __handle, CUmemAllocationHandleType __type,
                    cuuint64_t __flags),
                hipMemExportToShareableHandle(__descriptor,
                    (hipMemGenericAllocationHandle_t)__handle, __type, __flags))
__PLINTH_DRIVER(cuMemImportFromShareableHandle, (CUmemGenericAllocationHandle *__handle,
                    void *__descriptor, CUmemAllocationHandleType __type),
                hipMemImportFromShareableHandle((hipMemGenericAllocationHandle_t *)__handle,
                    __descriptor, __type))

// Arrays, copies in two and three dimensions, textures and surfaces.
__PLINTH_DRIVER(cuArrayCreate, (CUarray *__array, const CUDA_ARRAY_DESCRIPTOR *__descriptor),
                hipArrayCreate(__array, __descriptor))
__PLINTH_DRIVER(cuArray3DCreate, (CUarray *__array, const CUDA_ARRAY3D_DESCRIPTOR *__descriptor),
                hipArray3DCreate(__array, __descriptor))
__PLINTH_DRIVER(cuArrayGetDescriptor, (CUDA_ARRAY_DESCRIPTOR *__descriptor, CUarray __array),
                hipArrayGetDescriptor(__descriptor, __array))
__PLINTH_DRIVER(cuArray3DGetDescriptor, (CUDA_ARRAY3D_DESCRIPTOR *__descriptor, CUarray __array),
                hipArray3DGetDescriptor(__descriptor, __array))
__PLINTH_DRIVER(cuArrayDestroy, (CUarray __array), hipArrayDestroy(__array))
__PLINTH_DRIVER(cuMemcpy2D, (const CUDA_MEMCPY2D *__copy),
                hipMemcpyParam2D((const hip_Memcpy2D *)__copy))
__PLINTH_DRIVER(cuMemcpy2DUnaligned, (const CUDA_MEMCPY2D *__copy),
                hipDrvMemcpy2DUnaligned((const hip_Memcpy2D *)__copy))
__PLINTH_DRIVER(cuMemcpy2DAsync, (const CUDA_MEMCPY2D *__copy, CUstream __stream),
                hipMemcpyParam2DAsync((const hip_Memcpy2D *)__copy, __stream))
__PLINTH_DRIVER(cuMemcpy3D, (const CUDA_MEMCPY3D *__copy),
                hipDrvMemcpy3D((const HIP_MEMCPY3D *)__copy))
__PLINTH_DRIVER(cuMemcpy3DAsync, (const CUDA_MEMCPY3D *__copy, CUstream __stream),
                hipDrvMemcpy3DAsync((const HIP_MEMCPY3D *)__copy, __stream))
__PLINTH_DRIVER(cuMemcpyHtoA, (CUarray __dst, size_t __offset, const void *__src, size_t __bytes),
                hipMemcpyHtoA(__dst, __offset, __src, __bytes))
__PLINTH_DRIVER(cuMemcpyDtoA, (CUarray __dst, size_t __offset, CUdeviceptr __src, size_t __bytes),
                hipMemcpyDtoA(__dst, __offset, (void *)__src, __bytes))
__PLINTH_DRIVER(cuMemcpyAtoH, (void *__dst, CUarray __src, size_t __offset, size_t __bytes),
                hipMemcpyAtoH(__dst, __src, __offset, __bytes))
__PLINTH_DRIVER(cuMemcpyAtoD, (CUdeviceptr __dst, CUarray __src, size_t __offset, size_t __bytes),
                hipMemcpyAtoD((void *)__dst, __src, __offset, __bytes))
__PLINTH_DRIVER(cuMemcpyAtoA, (CUarray __dst, size_t __dst_offset, CUarray __src,
                    size_t __src_offset, size_t __bytes),
                hipMemcpyAtoA(__dst, __dst_offset, __src, __src_offset, __bytes))
__PLINTH_DRIVER(cuMemcpyHtoAAsync, (CUarray __dst, size_t __offset, const void *__src,
                    size_t __bytes, CUstream __stream),
                hipMemcpyHtoAAsync(__dst, __offset, __src, __bytes, __stream))
__PLINTH_DRIVER(cuMemcpyAtoHAsync, (void *__dst, CUarray __src, size_t __offset, size_t __bytes,
                    CUstream __stream),
                hipMemcpyAtoHAsync(__dst, __src, __offset, __bytes, __stream))
__PLINTH_DRIVER(cuTexObjectCreate, (CUtexObject *__texture, const CUDA_RESOURCE_DESC *__resource,
                    const CUDA_TEXTURE_DESC *__sampling, const CUDA_RESOURCE_VIEW_DESC *__view),
                hipTexObjectCreate((hipTextureObject_t *)__texture,
                    (const HIP_RESOURCE_DESC *)__resource, __sampling, __view))
__PLINTH_DRIVER(cuTexObjectDestroy, (CUtexObject __texture),
                hipTexObjectDestroy((hipTextureObject_t)__texture))
__PLINTH_DRIVER(cuTexObjectGetResourceDesc, (CUDA_RESOURCE_DESC *__resource, CUtexObject __texture),
                hipTexObjectGetResourceDesc((HIP_RESOURCE_DESC *)__resource,
                    (hipTextureObject_t)__texture))
__PLINTH_DRIVER(cuTexObjectGetTextureDesc, (CUDA_TEXTURE_DESC *__sampling, CUtexObject __texture),
                hipTexObjectGetTextureDesc(__sampling, (hipTextureObject_t)__texture))
__PLINTH_DRIVER(cuSurfObjectCreate, (CUsurfObject *__surface, const CUDA_RESOURCE_DESC *__resource),
                __plinth_create_surface((hipSurfaceObject_t *)__surface,
                    (const HIP_RESOURCE_DESC *)__resource))
__PLINTH_DRIVER(cuSurfObjectDestroy, (CUsurfObject __surface),
                hipDestroySurfaceObject((hipSurfaceObject_t)__surface))

// Streams and events.
__PLINTH_DRIVER(cuStreamCreateWithPriority, (CUstream *__stream, unsigned __flags, int __priority),
                hipStreamCreateWithPriority(__stream, __flags, __priority))
__PLINTH_DRIVER(cuStreamGetPriority, (CUstream __stream, int *__priority),
                hipStreamGetPriority(__stream, __priority))
__PLINTH_DRIVER(cuStreamGetFlags, (CUstream __stream, unsigned *__flags),
                hipStreamGetFlags(__stream, __flags))
__PLINTH_DRIVER(cuStreamGetCtx, (CUstream __stream, CUcontext *__context),
                __plinth_stream_context(__stream, __context))
__PLINTH_DRIVER(cuStreamAddCallback, (CUstream __stream, CUstreamCallback __callback, void *__data,
                    unsigned __flags),
                hipStreamAddCallback(__stream, (hipStreamCallback_t)(void (*)(void))__callback,
                    __data, __flags))
__PLINTH_DRIVER(cuStreamWriteValue32, (CUstream __stream, CUdeviceptr __ptr, cuuint32_t __value,
                    unsigned __flags),
                hipStreamWriteValue32(__stream, (void *)__ptr, __value, __flags))
__PLINTH_DRIVER(cuStreamWriteValue64, (CUstream __stream, CUdeviceptr __ptr, cuuint64_t __value,
                    unsigned __flags),
                hipStreamWriteValue64(__stream, (void *)__ptr, __value, __flags))
__PLINTH_DRIVER(cuStreamWaitValue32, (CUstream __stream, CUdeviceptr __ptr, cuuint32_t __value,
                    unsigned __flags),
                hipStreamWaitValue32(__stream, (void *)__ptr, __value, __flags, UINT32_MAX))
__PLINTH_DRIVER(cuStreamWaitValue64, (CUstream __stream, CUdeviceptr __ptr, cuuint64_t __value,
                    unsigned __flags),
                hipStreamWaitValue64(__stream, (void *)__ptr, __value, __flags, UINT64_MAX))
__PLINTH_DRIVER(cuEventRecordWithFlags, (CUevent __event, CUstream __stream, unsigned __flags),
                hipEventRecordWithFlags(__event, __stream, __flags))
__PLINTH_DRIVER(cuIpcGetEventHandle, (CUipcEventHandle *__handle, CUevent __event),
                hipIpcGetEventHandle(__handle, __event))
__PLINTH_DRIVER(cuIpcOpenEventHandle, (CUevent *__event, CUipcEventHandle __handle),
                hipIpcOpenEventHandle(__event, __handle))

// Graphs.
__PLINTH_DRIVER(cuStreamBeginCapture, (CUstream __stream, CUstreamCaptureMode __mode),
                hipStreamBeginCapture(__stream, __mode))
__PLINTH_DRIVER(cuStreamEndCapture, (CUstream __stream, CUgraph *__graph),
                hipStreamEndCapture(__stream, __graph))
__PLINTH_DRIVER(cuStreamIsCapturing, (CUstream __stream, CUstreamCaptureStatus *__status),
                hipStreamIsCapturing(__stream, __status))
__PLINTH_DRIVER(cuStreamGetCaptureInfo, (CUstream __stream, CUstreamCaptureStatus *__status,
                    cuuint64_t *__id, CUgraph *__graph, const CUgraphNode **__dependencies,
                    size_t *__count),
                hipStreamGetCaptureInfo_v2(__stream, __status, __id, __graph, __dependencies,
                    __count))
__PLINTH_DRIVER(cuThreadExchangeStreamCaptureMode, (CUstreamCaptureMode *__mode),
                hipThreadExchangeStreamCaptureMode(__mode))
__PLINTH_DRIVER(cuGraphCreate, (CUgraph *__graph, unsigned __flags),
                hipGraphCreate(__graph, __flags))
__PLINTH_DRIVER(cuGraphDestroy, (CUgraph __graph), hipGraphDestroy(__graph))
__PLINTH_DRIVER(cuGraphClone, (CUgraph *__clone, CUgraph __graph), hipGraphClone(__clone, __graph))
__PLINTH_DRIVER(cuGraphGetNodes, (CUgraph __graph, CUgraphNode *__nodes, size_t *__count),
                hipGraphGetNodes(__graph, __nodes, __count))
__PLINTH_DRIVER(cuGraphGetRootNodes, (CUgraph __graph, CUgraphNode *__nodes, size_t *__count),
                hipGraphGetRootNodes(__graph, __nodes, __count))
__PLINTH_DRIVER(cuGraphGetEdges, (CUgraph __graph, CUgraphNode *__from, CUgraphNode *__to,
                    size_t *__count),
                hipGraphGetEdges(__graph, __from, __to, __count))
__PLINTH_DRIVER(cuGraphAddDependencies, (CUgraph __graph, const CUgraphNode *__from,
                    const CUgraphNode *__to, size_t __count),
                hipGraphAddDependencies(__graph, __from, __to, __count))
__PLINTH_DRIVER(cuGraphNodeGetType, (CUgraphNode __node, CUgraphNodeType *__type),
                hipGraphNodeGetType(__node, __type))
__PLINTH_DRIVER(cuGraphDestroyNode, (CUgraphNode __node), hipGraphDestroyNode(__node))
__PLINTH_DRIVER(cuGraphDebugDotPrint, (CUgraph __graph, const char *__path, unsigned __flags),
                hipGraphDebugDotPrint(__graph, __path, __flags))
__PLINTH_DRIVER(cuGraphAddEmptyNode, (__PLINTH_NEW_NODE),
                hipGraphAddEmptyNode(__node, __graph, __dependencies, __count))
__PLINTH_DRIVER(cuGraphAddKernelNode, (__PLINTH_NEW_NODE, const CUDA_KERNEL_NODE_PARAMS *__params),
                cudaGraphAddKernelNode(__node, __graph, __dependencies, __count,
                    (const cudaKernelNodeParams *)__params))
__PLINTH_DRIVER(cuGraphAddMemsetNode, (__PLINTH_NEW_NODE, const CUDA_MEMSET_NODE_PARAMS *__params,
                    CUcontext __context),
                ((void)__context, cudaGraphAddMemsetNode(__node, __graph, __dependencies, __count,
                    (const cudaMemsetParams *)__params)))
__PLINTH_DRIVER(cuGraphAddMemcpyNode, (__PLINTH_NEW_NODE, const CUDA_MEMCPY3D *__copy,
                    CUcontext __context),
                hipDrvGraphAddMemcpyNode(__node, __graph, __dependencies, __count,
                    (const HIP_MEMCPY3D *)__copy, __context))
__PLINTH_DRIVER(cuGraphAddHostNode, (__PLINTH_NEW_NODE, const CUDA_HOST_NODE_PARAMS *__params),
                hipGraphAddHostNode(__node, __graph, __dependencies, __count, __params))
__PLINTH_DRIVER(cuGraphAddChildGraphNode, (__PLINTH_NEW_NODE, CUgraph __child),
                hipGraphAddChildGraphNode(__node, __graph, __dependencies, __count, __child))
__PLINTH_DRIVER(cuGraphAddEventRecordNode, (__PLINTH_NEW_NODE, CUevent __event),
                hipGraphAddEventRecordNode(__node, __graph, __dependencies, __count, __event))
__PLINTH_DRIVER(cuGraphAddEventWaitNode, (__PLINTH_NEW_NODE, CUevent __event),
                hipGraphAddEventWaitNode(__node, __graph, __dependencies, __count, __event))
__PLINTH_DRIVER(cuGraphKernelNodeSetParams, (CUgraphNode __node,
                    const CUDA_KERNEL_NODE_PARAMS *__params),
                cudaGraphKernelNodeSetParams(__node, (const cudaKernelNodeParams *)__params))
__PLINTH_DRIVER(cuGraphExecKernelNodeSetParams, (CUgraphExec __exec, CUgraphNode __node,
                    const CUDA_KERNEL_NODE_PARAMS *__params),
                cudaGraphExecKernelNodeSetParams(__exec, __node,
                    (const cudaKernelNodeParams *)__params))
__PLINTH_DRIVER(cuGraphInstantiate, (CUgraphExec *__exec, CUgraph __graph, cuuint64_t __flags),
                hipGraphInstantiateWithFlags(__exec, __graph, __flags))
__PLINTH_DRIVER(cuGraphInstantiateWithFlags, (CUgraphExec *__exec, CUgraph __graph,
                    cuuint64_t __flags),
                hipGraphInstantiateWithFlags(__exec, __graph, __flags))
__PLINTH_DRIVER(cuGraphExecUpdate, (CUgraphExec __exec, CUgraph __graph,
                    CUgraphExecUpdateResultInfo *__info),
                (__info ? (__info->errorFromNode = 0,
                           hipGraphExecUpdate(__exec, __graph, &__info->errorNode, &__info->result))
                        : hipGraphExecUpdate(__exec, __graph, 0, 0)))
__PLINTH_DRIVER(cuGraphUpload, (CUgraphExec __exec, CUstream __stream),
                hipGraphUpload(__exec, __stream))
__PLINTH_DRIVER(cuGraphLaunch, (CUgraphExec __exec, CUstream __stream),
                hipGraphLaunch(__exec, __stream))
__PLINTH_DRIVER(cuGraphExecDestroy, (CUgraphExec __exec), hipGraphExecDestroy(__exec))
