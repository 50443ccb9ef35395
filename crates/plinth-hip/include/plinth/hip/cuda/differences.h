// Where CUDA's runtime API has the same name as HIP's but another meaning. No name in this file is
// made an alias.
#pragma once

#include <hip/hip_runtime_api.h>

#define CUDART_VERSION 12000

__PLINTH_BEGIN_C

const char *cudaGetErrorName(hipError_t __error);
hipError_t cudaRuntimeGetVersion(int *__version);
hipError_t cudaDriverGetVersion(int *__version);
hipError_t cudaProfilerStart(void);
hipError_t cudaProfilerStop(void);
// A handle is the address of the value that a conditional node tests.
typedef unsigned long long cudaGraphConditionalHandle;
hipError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *__handle,
                                            hipGraph_t __graph,
                                            unsigned __default_value __PLINTH_DEFAULT(0),
                                            unsigned __flags __PLINTH_DEFAULT(0));
struct cudaConditionalNodeParams;
hipError_t __plinth_add_conditional_node(__PLINTH_NEW_NODE,
                                         struct cudaConditionalNodeParams *__params);
// Makes an error the thread's last one, for a call that these headers implement.
hipError_t __plinth_fail(hipError_t __error, const char *__call, const char *__cause);
// Makes errors and tools use CUDA's names. A program that needs only types may lack the runtime.
void __plinth_speak_cuda(void) __attribute__((__weak__));

__PLINTH_END_C

#ifndef __HIP_DEVICE_COMPILE__
static __attribute__((__constructor__(101))) void __plinth_announce_cuda(void) {
    if (__plinth_speak_cuda)
        __plinth_speak_cuda();
}
#endif

static inline hipError_t cudaFreeAsync(void *__ptr, hipStream_t __stream) {
    return __ptr ? hipFreeAsync(__ptr, __stream) : hipSuccess;
}

// Programs initialise these by position.
typedef struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
} cudaKernelNodeParams, cudaKernelNodeParamsV2;

typedef struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
} cudaMemsetParams, cudaMemsetParamsV2;

#define __PLINTH_COPY_KERNEL_NODE(to, from)                                                        \
    (to)->func = (from)->func, (to)->gridDim = (from)->gridDim, (to)->blockDim = (from)->blockDim, \
    (to)->sharedMemBytes = (from)->sharedMemBytes, (to)->kernelParams = (from)->kernelParams,      \
    (to)->extra = (from)->extra
#define __PLINTH_COPY_MEMSET_NODE(to, from)                                                        \
    (to)->dst = (from)->dst, (to)->pitch = (from)->pitch, (to)->value = (from)->value,             \
    (to)->elementSize = (from)->elementSize, (to)->width = (from)->width,                          \
    (to)->height = (from)->height

#define __PLINTH_NODE_CALLS(Cuda, Hip, copy, Kind, add, get, set, update)                          \
    static inline Hip *__plinth_convert##Kind(Hip *__to, const Cuda *__from) {                     \
        return __from ? (copy(__to, __from), __to) : NULL;                                         \
    }                                                                                              \
    static inline hipError_t add(__PLINTH_NEW_NODE, const Cuda *__params) {                        \
        Hip __own;                                                                                 \
        return hipGraphAdd##Kind##Node(__node, __graph, __dependencies, __count,                   \
                                       __plinth_convert##Kind(&__own, __params));                  \
    }                                                                                              \
    static inline hipError_t get(hipGraphNode_t __node, Cuda *__params) {                          \
        Hip __own;                                                                                 \
        const hipError_t __error =                                                                 \
            hipGraph##Kind##NodeGetParams(__node, __params ? &__own : NULL);                       \
        if (__error == hipSuccess)                                                                 \
            copy(__params, &__own);                                                                \
        return __error;                                                                            \
    }                                                                                              \
    static inline hipError_t set(hipGraphNode_t __node, const Cuda *__params) {                    \
        Hip __own;                                                                                 \
        return hipGraph##Kind##NodeSetParams(__node, __plinth_convert##Kind(&__own, __params));    \
    }                                                                                              \
    static inline hipError_t update(__PLINTH_EXEC_NODE, const Cuda *__params) {                    \
        Hip __own;                                                                                 \
        return hipGraphExec##Kind##NodeSetParams(__exec, __node,                                   \
                                                 __plinth_convert##Kind(&__own, __params));        \
    }
__PLINTH_NODE_CALLS(cudaKernelNodeParams, hipKernelNodeParams, __PLINTH_COPY_KERNEL_NODE, Kernel,
                    cudaGraphAddKernelNode, cudaGraphKernelNodeGetParams,
                    cudaGraphKernelNodeSetParams, cudaGraphExecKernelNodeSetParams)
__PLINTH_NODE_CALLS(cudaMemsetParams, hipMemsetParams, __PLINTH_COPY_MEMSET_NODE, Memset,
                    cudaGraphAddMemsetNode, cudaGraphMemsetNodeGetParams,
                    cudaGraphMemsetNodeSetParams, cudaGraphExecMemsetNodeSetParams)
#undef __PLINTH_NODE_CALLS
#undef __PLINTH_COPY_MEMSET_NODE
#undef __PLINTH_COPY_KERNEL_NODE

enum cudaGraphConditionalHandleFlags { cudaGraphCondAssignDefault = 1 };
enum cudaGraphConditionalNodeType {
    cudaGraphCondTypeIf,
    cudaGraphCondTypeWhile,
    cudaGraphCondTypeSwitch
};

struct cudaConditionalNodeParams {
    cudaGraphConditionalHandle handle;
    enum cudaGraphConditionalNodeType type;
    unsigned size;
    hipGraph_t *phGraph_out;
};

typedef struct cudaGraphNodeParams {
    hipGraphNodeType type;
    int reserved0[3];
    union {
        __PLINTH_NODE_PARAMETERS;
        cudaKernelNodeParams kernel;
        cudaMemsetParams memset;
        struct cudaConditionalNodeParams conditional;
    };
    long long reserved2;
} cudaGraphNodeParams;

static inline hipError_t cudaGraphAddNode(__PLINTH_NEW_NODE, cudaGraphNodeParams *__params) {
    if (__params && __params->type == hipGraphNodeTypeKernel)
        return cudaGraphAddKernelNode(__node, __graph, __dependencies, __count, &__params->kernel);
    if (__params && __params->type == hipGraphNodeTypeMemset)
        return cudaGraphAddMemsetNode(__node, __graph, __dependencies, __count, &__params->memset);
    if (__params && __params->type == hipGraphNodeTypeConditional)
        return __plinth_add_conditional_node(__node, __graph, __dependencies, __count,
                                             &__params->conditional);
    return hipGraphAddNode(__node, __graph, __dependencies, __count,
                           (hipGraphNodeParams *)__params);
}

// HIP counts these from 0.
enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank = 1,
    cudaDevP2PAttrAccessSupported,
    cudaDevP2PAttrNativeAtomicSupported,
    cudaDevP2PAttrCudaArrayAccessSupported
};

static inline hipError_t cudaDeviceGetP2PAttribute(int *__value, enum cudaDeviceP2PAttr __attr,
                                                   int __from, int __to) {
    return hipDeviceGetP2PAttribute(__value, (hipDeviceP2PAttr)(__attr - 1), __from, __to);
}
