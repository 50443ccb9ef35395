// Kernels: launches, attributes, occupancy and modules.
#pragma once

#include <plinth/hip/api/types.h>

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)

#define hipOccupancyDefault 0x0
#define hipOccupancyDisableCachingOverride 0x1

typedef struct hipFuncAttributes {
    int binaryVersion, cacheModeCA;
    size_t constSizeBytes, localSizeBytes;
    int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
    size_t sharedSizeBytes;
} hipFuncAttributes;

typedef enum hipFuncAttribute {
    hipFuncAttributeMaxDynamicSharedMemorySize = 8,
    hipFuncAttributePreferredSharedMemoryCarveout,
    hipFuncAttributeMax
} hipFuncAttribute;

typedef enum hipFunction_attribute {
    HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
    HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_NUM_REGS,
    HIP_FUNC_ATTRIBUTE_PTX_VERSION,
    HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
    HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
    HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
} hipFunction_attribute;

typedef int hipJitOption;

__PLINTH_BEGIN_C

// What clang turns `kernel<<<...>>>(...)` into.
// CUDA's device code has its own, in `cuda/device_runtime.h`.
#if !(__PLINTH_ON_DEVICE && defined(__PLINTH_CUDA_SOURCE))
hipError_t __hipPushCallConfiguration(dim3 __grid, dim3 __block_dim,
                                      size_t __shared_bytes __PLINTH_DEFAULT(0),
                                      hipStream_t __stream __PLINTH_DEFAULT(0));
#endif
hipError_t __hipPopCallConfiguration(dim3 *__grid, dim3 *__block_dim, size_t *__shared_bytes,
                                     hipStream_t *__stream);
hipError_t hipLaunchKernel(const void *__entry, dim3 __grid, dim3 __block_dim, void **__arguments,
                           size_t __shared_bytes __PLINTH_DEFAULT(0),
                           hipStream_t __stream __PLINTH_DEFAULT(0));
// All blocks run at once, so there may be no more than the kernel's occupancy allows.
hipError_t hipLaunchCooperativeKernel(const void *__entry, dim3 __grid, dim3 __block_dim,
                                      void **__arguments,
                                      unsigned __shared_bytes __PLINTH_DEFAULT(0),
                                      hipStream_t __stream __PLINTH_DEFAULT(0));

hipError_t hipFuncGetAttributes(hipFuncAttributes *__attributes, const void *__entry);
hipError_t hipFuncGetAttribute(int *__value, hipFunction_attribute __attr,
                               hipFunction_t __function);
hipError_t hipFuncSetAttribute(const void *__entry, hipFuncAttribute __attr, int __value);
hipError_t hipFuncSetCacheConfig(const void *__entry, hipFuncCache_t __config);
hipError_t hipFuncSetSharedMemConfig(const void *__entry, hipSharedMemConfig __config);
hipError_t hipGetFuncBySymbol(hipFunction_t *__function, const void *__entry);

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks, const void *__entry,
                                                        int __block_size, size_t __shared_bytes);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *__blocks, const void *__entry,
                                                                 int __block_size,
                                                                 size_t __shared_bytes,
                                                                 unsigned __flags);
hipError_t hipOccupancyMaxPotentialBlockSize(int *__grid_size, int *__block_size,
                                             const void *__entry, size_t __shared_bytes,
                                             int __block_size_limit);
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks,
                                                              hipFunction_t __function,
                                                              int __block_size,
                                                              size_t __shared_bytes);
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *__blocks,
                                                                       hipFunction_t __function,
                                                                       int __block_size,
                                                                       size_t __shared_bytes,
                                                                       unsigned __flags);
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *__grid_size, int *__block_size,
                                                   hipFunction_t __function, size_t __shared_bytes,
                                                   int __block_size_limit);
hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int *__grid_size, int *__block_size,
                                                            hipFunction_t __function,
                                                            size_t __shared_bytes,
                                                            int __block_size_limit,
                                                            unsigned __flags);

// A module is the output of `plinth cc --genco` or of hipRTC.
hipError_t hipModuleLoad(hipModule_t *__module, const char *__path);
hipError_t hipModuleLoadData(hipModule_t *__module, const void *__image);
hipError_t hipModuleLoadDataEx(hipModule_t *__module, const void *__image, unsigned __option_count,
                               hipJitOption *__options, void **__values);
hipError_t hipModuleUnload(hipModule_t __module);
hipError_t hipModuleGetFunction(hipFunction_t *__function, hipModule_t __module,
                                const char *__name);
hipError_t hipModuleGetGlobal(hipDeviceptr_t *__ptr, size_t *__bytes, hipModule_t __module,
                              const char *__name);
hipError_t hipModuleLaunchKernel(hipFunction_t __function, unsigned __grid_x, unsigned __grid_y,
                                 unsigned __grid_z, unsigned __block_x, unsigned __block_y,
                                 unsigned __block_z, unsigned __shared_bytes, hipStream_t __stream,
                                 void **__arguments, void **__extra);
hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t __function, unsigned __grid_x,
                                            unsigned __grid_y, unsigned __grid_z,
                                            unsigned __block_x, unsigned __block_y,
                                            unsigned __block_z, unsigned __shared_bytes,
                                            hipStream_t __stream, void **__arguments);

__PLINTH_END_C
