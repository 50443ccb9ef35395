// The part of CUDA's runtime API that HIP lacks, made from the part that it has.
#pragma once

#include <plinth/hip/cuda/aliases.h>
#include <plinth/hip/cuda/differences.h>
#include <plinth/hip/generated/cuda_names.h>

#define __PLINTH_FAIL(error, cause) __plinth_fail(hipError##error, __func__, cause)

#define CUDA_IPC_HANDLE_SIZE 64
#define cudaDeviceMask 0xff
#define cudaPeerAccessDefault 0x0
#define cudaInitDeviceFlagsAreValid 0x1

#define cudaLimitDevRuntimeSyncDepth ((hipLimit_t)3)
#define cudaLimitDevRuntimePendingLaunchCount ((hipLimit_t)4)
#define cudaLimitMaxL2FetchGranularity ((hipLimit_t)5)
// The runtime has no such limit, and says so.
#define cudaLimitPersistingL2CacheSize ((hipLimit_t)6)

enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1,
    cudaSharedmemCarveoutMaxShared = 100
};

static inline hipError_t cudaInitDevice(int __ordinal, unsigned __device_flags, unsigned __flags) {
    int __before = 0;
    hipError_t __error = hipGetDevice(&__before);
    if (!__error)
        __error = hipSetDevice(__ordinal);
    if (!__error && __flags & cudaInitDeviceFlagsAreValid)
        __error = hipSetDeviceFlags(__device_flags);
    hipSetDevice(__before);
    return __error;
}

typedef struct cudaMemcpy3DPeerParms {
    hipArray_t srcArray;
    hipPos srcPos;
    hipPitchedPtr srcPtr;
    int srcDevice;
    hipArray_t dstArray;
    hipPos dstPos;
    hipPitchedPtr dstPtr;
    int dstDevice;
    hipExtent extent;
} cudaMemcpy3DPeerParms;

static inline hipError_t __plinth_copy_3d_peer(const cudaMemcpy3DPeerParms *__p, int __is_async,
                                               hipStream_t __stream) {
    int __can = 0;
    const hipError_t __error = __p ? hipDeviceCanAccessPeer(&__can, __p->srcDevice, __p->dstDevice)
                                   : __PLINTH_FAIL(InvalidValue, "the parameters are null");
    if (__error)
        return __error;
    const hipMemcpy3DParms __copy = {
        __p->srcArray, __p->srcPos, __p->srcPtr, __p->dstArray,
        __p->dstPos,   __p->dstPtr, __p->extent, hipMemcpyDeviceToDevice};
    return __is_async ? hipMemcpy3DAsync(&__copy, __stream) : hipMemcpy3D(&__copy);
}

static inline hipError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *__copy) {
    return __plinth_copy_3d_peer(__copy, 0, 0);
}

static inline hipError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *__copy,
                                               hipStream_t __stream __PLINTH_DEFAULT(0)) {
    return __plinth_copy_3d_peer(__copy, 1, __stream);
}

// No cache lines are ever made persistent, so there is nothing to reset.
static inline hipError_t cudaCtxResetPersistingL2Cache(void) { return hipInit(0); }

static inline int __plinth_ordinal(hipMemLocation __location) {
    return __location.type == hipMemLocationTypeDevice ? __location.id
           : __location.type == hipMemLocationTypeHost ? hipCpuDeviceId
                                                       : hipInvalidDeviceId;
}
static inline hipError_t cudaMemAdvise_v2(const void *__ptr, size_t __bytes,
                                          hipMemoryAdvise __advice, hipMemLocation __location) {
    return hipMemAdvise(__ptr, __bytes, __advice, __plinth_ordinal(__location));
}
static inline hipError_t cudaMemPrefetchAsync_v2(const void *__ptr, size_t __bytes,
                                                 hipMemLocation __location, unsigned __flags,
                                                 hipStream_t __stream __PLINTH_DEFAULT(0)) {
    if (__flags)
        return __PLINTH_FAIL(InvalidValue, "the flags must be 0");
    return hipMemPrefetchAsync(__ptr, __bytes, __plinth_ordinal(__location), __stream);
}

typedef enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore,
    cudaLaunchAttributeAccessPolicyWindow,
    cudaLaunchAttributeCooperative,
    cudaLaunchAttributeClusterDimension = 4,
    cudaLaunchAttributeProgrammaticStreamSerialization = 6,
    cudaLaunchAttributePriority = 8
} cudaLaunchAttributeID;

typedef union cudaLaunchAttributeValue {
    char pad[64];
    hipAccessPolicyWindow accessPolicyWindow;
    int cooperative, programmaticStreamSerializationAllowed, priority;
    struct {
        unsigned x, y, z;
    } clusterDim;
} cudaLaunchAttributeValue;

typedef struct cudaLaunchAttribute {
    cudaLaunchAttributeID id;
    // The second name is the driver API's.
    union {
        cudaLaunchAttributeValue val, value;
    };
} cudaLaunchAttribute;

typedef struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    hipStream_t stream;
    cudaLaunchAttribute *attrs;
    unsigned numAttrs;
} cudaLaunchConfig_t;

// Caching, priority and overlap with the previous kernel are hints, which change no result.
static inline hipError_t __plinth_read_attributes(const char *__call,
                                                  const cudaLaunchAttribute *__all,
                                                  unsigned __count, int *__is_cooperative) {
    unsigned __i;
    if (__count && !__all)
        return __plinth_fail(hipErrorInvalidValue, __call, "the attributes are null");
    for (__i = 0; __i < __count; __i++) {
        const cudaLaunchAttributeValue *__value = &__all[__i].val;
        if (__all[__i].id == cudaLaunchAttributeCooperative)
            *__is_cooperative = __value->cooperative;
        if (__all[__i].id == cudaLaunchAttributeClusterDimension &&
            (__value->clusterDim.x | __value->clusterDim.y | __value->clusterDim.z) > 1)
            return __plinth_fail(hipErrorNotSupported, __call,
                                 "blocks cannot be launched in clusters");
    }
    return hipSuccess;
}

static inline hipError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *__config,
                                             const void *__entry, void **__arguments) {
    int __is_cooperative = 0;
    const hipError_t __error = __config
                                   ? __plinth_read_attributes(__func__, __config->attrs,
                                                              __config->numAttrs, &__is_cooperative)
                                   : __PLINTH_FAIL(InvalidValue, "the configuration is null");
    if (__error)
        return __error;
    if (__is_cooperative)
        return hipLaunchCooperativeKernel(__entry, __config->gridDim, __config->blockDim,
                                          __arguments, (unsigned)__config->dynamicSmemBytes,
                                          __config->stream);
    return hipLaunchKernel(__entry, __config->gridDim, __config->blockDim, __arguments,
                           __config->dynamicSmemBytes, __config->stream);
}

#define cudaStreamAttrID cudaLaunchAttributeID
#define cudaStreamAttrValue cudaLaunchAttributeValue
#define cudaStreamAttributeAccessPolicyWindow cudaLaunchAttributeAccessPolicyWindow
#define cudaStreamAttributePriority cudaLaunchAttributePriority

static inline hipError_t cudaStreamGetAttribute(hipStream_t __stream, cudaStreamAttrID __attr,
                                                cudaStreamAttrValue *__value) {
    int __priority = 0;
    const hipError_t __error = hipStreamGetPriority(__stream, &__priority);
    if (__error)
        return __error;
    if (!__value ||
        (__attr != cudaStreamAttributePriority && __attr != cudaStreamAttributeAccessPolicyWindow))
        return __PLINTH_FAIL(InvalidValue, "streams have no such attribute");
    memset(__value, 0, sizeof *__value);
    if (__attr == cudaStreamAttributePriority)
        __value->priority = __priority;
    return hipSuccess;
}

static inline hipError_t cudaStreamSetAttribute(hipStream_t __stream, cudaStreamAttrID __attr,
                                                const cudaStreamAttrValue *__value) {
    cudaStreamAttrValue __present;
    const hipError_t __error =
        cudaStreamGetAttribute(__stream, __attr, __value ? &__present : NULL);
    if (__error)
        return __error;
    if (__attr == cudaStreamAttributePriority && __value->priority != __present.priority)
        return __PLINTH_FAIL(NotSupported, "a stream keeps the priority that it was made with");
    if (__attr != cudaStreamAttributePriority && __value->accessPolicyWindow.num_bytes)
        return __PLINTH_FAIL(InvalidValue, "the device's accessPolicyMaxWindowSize is 0");
    return hipSuccess;
}

typedef struct cudaGraphExecUpdateResultInfo {
    hipGraphExecUpdateResult result;
    hipGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;

#ifdef __cplusplus
// CUDA 12 and 13 changed the parameters of these. Their `cuda` names are aliases.
static inline hipError_t hipMemAdvise(const void *__ptr, size_t __bytes, hipMemoryAdvise __advice,
                                      hipMemLocation __location) {
    return cudaMemAdvise_v2(__ptr, __bytes, __advice, __location);
}
static inline hipError_t hipMemPrefetchAsync(const void *__ptr, size_t __bytes,
                                             hipMemLocation __location, unsigned __flags,
                                             hipStream_t __stream = 0) {
    return cudaMemPrefetchAsync_v2(__ptr, __bytes, __location, __flags, __stream);
}
inline hipError_t hipGraphExecUpdate(hipGraphExec_t __exec, hipGraph_t __graph,
                                     cudaGraphExecUpdateResultInfo *__info) {
    if (!__info)
        return hipGraphExecUpdate(__exec, __graph, nullptr, nullptr);
    __info->errorFromNode = nullptr;
    return hipGraphExecUpdate(__exec, __graph, &__info->errorNode, &__info->result);
}
static inline hipError_t hipStreamGetCaptureInfo(hipStream_t __stream,
                                                 hipStreamCaptureStatus *__status,
                                                 unsigned long long *__id, hipGraph_t *__graph,
                                                 const hipGraphNode_t **__dependencies = nullptr,
                                                 size_t *__count = nullptr) {
    return hipStreamGetCaptureInfo_v2(__stream, __status, __id, __graph, __dependencies, __count);
}
// Edges carry no data, so only a null list of it is taken.
static inline hipError_t cudaGraphAddNode(hipGraphNode_t *__node, hipGraph_t __graph,
                                          const hipGraphNode_t *__dependencies, decltype(nullptr),
                                          size_t __count, cudaGraphNodeParams *__params) {
    return cudaGraphAddNode(__node, __graph, __dependencies, __count, __params);
}
static inline hipError_t hipStreamGetCaptureInfo(hipStream_t __stream,
                                                 hipStreamCaptureStatus *__status,
                                                 unsigned long long *__id, hipGraph_t *__graph,
                                                 const hipGraphNode_t **__dependencies,
                                                 const hipGraphEdgeData **__edges,
                                                 size_t *__count) {
    if (__edges)
        *__edges = nullptr;
    return hipStreamGetCaptureInfo_v2(__stream, __status, __id, __graph, __dependencies, __count);
}
static inline hipError_t hipStreamUpdateCaptureDependencies(hipStream_t __stream,
                                                            hipGraphNode_t *__dependencies,
                                                            decltype(nullptr), size_t __count,
                                                            unsigned __flags) {
    return hipStreamUpdateCaptureDependencies(__stream, __dependencies, __count, __flags);
}
inline hipError_t hipGraphGetEdges(hipGraph_t __graph, hipGraphNode_t *__from, hipGraphNode_t *__to,
                                   decltype(nullptr), size_t *__count) {
    return hipGraphGetEdges(__graph, __from, __to, __count);
}
inline hipError_t hipGraphRemoveDependencies(hipGraph_t __graph, const hipGraphNode_t *__from,
                                             const hipGraphNode_t *__to, decltype(nullptr),
                                             size_t __count) {
    return hipGraphRemoveDependencies(__graph, __from, __to, __count);
}
inline hipError_t hipGraphAddDependencies(hipGraph_t __graph, const hipGraphNode_t *__from,
                                          const hipGraphNode_t *__to, decltype(nullptr),
                                          size_t __count) {
    return hipGraphAddDependencies(__graph, __from, __to, __count);
}

template <class... _Parameters, class... _Arguments>
static hipError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *__config,
                                     void (*__entry)(_Parameters...), _Arguments &&...__arguments) {
    return [&](_Parameters... __converted) {
        void *__pointers[] = {(void *)__builtin_addressof(__converted)..., nullptr};
        return cudaLaunchKernelExC(__config, (const void *)__entry, __pointers);
    }(static_cast<_Arguments &&>(__arguments)...);
}

template <class _Kernel>
hipError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *__bytes, _Kernel __entry, int __blocks,
                                                     int __block_size) {
    hipFuncAttributes __attributes = {};
    hipError_t __error = hipFuncGetAttributes(&__attributes, (const void *)__entry);
    if (!__error && (!__bytes || __blocks < 1))
        return __PLINTH_FAIL(InvalidValue, "the result is null, or there are no blocks");
    size_t __fits = 0, __too_much = size_t(__attributes.maxDynamicSharedSizeBytes) + 1;
    while (!__error && __fits + 1 < __too_much) {
        const size_t __middle = (__fits + __too_much) / 2;
        int __resident = 0;
        __error = hipOccupancyMaxActiveBlocksPerMultiprocessor(&__resident, __entry, __block_size,
                                                               __middle);
        (__resident >= __blocks ? __fits : __too_much) = __middle;
    }
    if (!__error)
        *__bytes = __fits;
    return __error;
}
#endif
