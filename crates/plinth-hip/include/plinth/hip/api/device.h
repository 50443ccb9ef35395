// Devices, their properties and limits, peers, and the driver-style context calls.
#pragma once

#include <plinth/hip/api/attributes.h>
#include <plinth/hip/api/types.h>

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceScheduleMask 0x7
#define hipDeviceMapHost 0x8
#define hipDeviceLmemResizeToMax 0x10
#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)

typedef struct hipUUID_t {
    char bytes[16];
} hipUUID, hipUUID_t;

typedef struct hipDeviceArch_t {
    unsigned hasGlobalInt32Atomics : 1, hasGlobalFloatAtomicExch : 1, hasSharedInt32Atomics : 1,
        hasSharedFloatAtomicExch : 1, hasFloatAtomicAdd : 1, hasGlobalInt64Atomics : 1,
        hasSharedInt64Atomics : 1, hasDoubles : 1, hasWarpVote : 1, hasWarpBallot : 1,
        hasWarpShuffle : 1, hasFunnelShift : 1, hasThreadFenceSystem : 1, hasSyncThreadsExt : 1,
        hasSurfaceFuncs : 1, has3dGrid : 1, hasDynamicParallelism : 1;
} hipDeviceArch_t;

typedef struct hipDeviceProp_t {
    char name[256];
    hipUUID uuid;
    char luid[8];
    unsigned luidDeviceNodeMask;
    size_t totalGlobalMem, sharedMemPerBlock;
    int regsPerBlock, warpSize;
    size_t memPitch;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], clockRate;
    size_t totalConstMem;
    int major, minor;
    size_t textureAlignment, texturePitchAlignment;
    int deviceOverlap, multiProcessorCount, kernelExecTimeoutEnabled, integrated, canMapHostMemory;
    int computeMode;
    int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear;
    int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2];
    int maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
    int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
    int maxSurface1DLayered[2], maxSurface2DLayered[3];
    int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
    size_t surfaceAlignment;
    int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver;
    int asyncEngineCount, unifiedAddressing, memoryClockRate, memoryBusWidth;
    int l2CacheSize, persistingL2CacheMaxSize, maxThreadsPerMultiProcessor;
    int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
    size_t sharedMemPerMultiprocessor;
    int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, multiGpuBoardGroupID;
    int hostNativeAtomicSupported, singleToDoublePrecisionPerfRatio, pageableMemoryAccess;
    int concurrentManagedAccess, computePreemptionSupported, canUseHostPointerForRegisteredMem;
    int cooperativeLaunch, cooperativeMultiDeviceLaunch;
    size_t sharedMemPerBlockOptin;
    int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost;
    int maxBlocksPerMultiProcessor, accessPolicyMaxWindowSize;
    size_t reservedSharedMemPerBlock;
    int hostRegisterSupported, sparseHipArraySupported, hostRegisterReadOnlySupported;
    int timelineSemaphoreInteropSupported, memoryPoolsSupported, gpuDirectRDMASupported;
    unsigned gpuDirectRDMAFlushWritesOptions;
    int gpuDirectRDMAWritesOrdering;
    unsigned memoryPoolSupportedHandleTypes;
    int deferredMappingHipArraySupported, ipcEventSupported, clusterLaunch, unifiedFunctionPointers;
    int reserved[95];
    char gcnArchName[256];
    size_t maxSharedMemoryPerMultiProcessor;
    int clockInstructionRate;
    hipDeviceArch_t arch;
    unsigned *hdpMemFlushCntl, *hdpRegFlushCntl;
    int cooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedGridDim;
    int cooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedSharedMem;
    int isLargeBar, asicRevision;
} hipDeviceProp_t;

enum hipComputeMode {
    hipComputeModeDefault,
    hipComputeModeExclusive,
    hipComputeModeProhibited,
    hipComputeModeExclusiveProcess
};

typedef enum hipLimit_t {
    hipLimitStackSize,
    hipLimitPrintfFifoSize,
    hipLimitMallocHeapSize,
    hipLimitRange
} hipLimit_t;

__PLINTH_BEGIN_C

hipError_t hipInit(unsigned __flags);
hipError_t hipDriverGetVersion(int *__version);
hipError_t hipRuntimeGetVersion(int *__version);
hipError_t hipGetDeviceCount(int *__count);
hipError_t hipGetDevice(int *__ordinal);
hipError_t hipSetDevice(int __ordinal);
hipError_t hipSetValidDevices(int *__ordinals, int __count);
hipError_t hipChooseDevice(int *__ordinal, const hipDeviceProp_t *__wanted);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);

hipError_t hipGetDeviceProperties(hipDeviceProp_t *__properties, int __ordinal);
hipError_t hipDeviceGetAttribute(int *__value, hipDeviceAttribute_t __attr, int __ordinal);
hipError_t hipDeviceGet(hipDevice_t *__device, int __ordinal);
hipError_t hipDeviceGetName(char *__name, int __length, hipDevice_t __device);
hipError_t hipDeviceGetUuid(hipUUID *__uuid, hipDevice_t __device);
hipError_t hipDeviceTotalMem(size_t *__bytes, hipDevice_t __device);
hipError_t hipDeviceComputeCapability(int *__major, int *__minor, hipDevice_t __device);
hipError_t hipDeviceGetPCIBusId(char *__id, int __length, int __ordinal);
hipError_t hipDeviceGetByPCIBusId(int *__ordinal, const char *__id);

hipError_t hipGetDeviceFlags(unsigned *__flags);
hipError_t hipSetDeviceFlags(unsigned __flags);
hipError_t hipDeviceGetLimit(size_t *__value, hipLimit_t __limit);
hipError_t hipDeviceSetLimit(hipLimit_t __limit, size_t __value);
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *__config);
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t __config);
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *__config);
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig __config);

typedef enum hipDeviceP2PAttr {
    hipDevP2PAttrPerformanceRank,
    hipDevP2PAttrAccessSupported,
    hipDevP2PAttrNativeAtomicSupported,
    hipDevP2PAttrHipArrayAccessSupported
} hipDeviceP2PAttr;

hipError_t hipDeviceGetP2PAttribute(int *__value, hipDeviceP2PAttr __attr, int __ordinal,
                                    int __peer);
hipError_t hipDeviceCanAccessPeer(int *__can, int __ordinal, int __peer);
hipError_t hipDeviceEnablePeerAccess(int __peer, unsigned __flags);
hipError_t hipDeviceDisablePeerAccess(int __peer);
hipError_t hipExtGetLinkTypeAndHopCount(int __first, int __second, uint32_t *__type,
                                        uint32_t *__hops);

// Each device has one context; creating another gives that one again.
hipError_t hipCtxCreate(hipCtx_t *__context, unsigned __flags, hipDevice_t __device);
hipError_t hipCtxDestroy(hipCtx_t __context);
hipError_t hipCtxPushCurrent(hipCtx_t __context);
hipError_t hipCtxPopCurrent(hipCtx_t *__context);
hipError_t hipCtxSetCurrent(hipCtx_t __context);
hipError_t hipCtxGetCurrent(hipCtx_t *__context);
hipError_t hipCtxGetDevice(hipDevice_t *__device);
hipError_t hipCtxSynchronize(void);
hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *__context, hipDevice_t __device);
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t __device);

__PLINTH_END_C
