// Graphs: building, inspecting, instantiating, updating and launching them.
#pragma once

#include <plinth/hip/api/array.h>
#include <plinth/hip/api/memory.h>

typedef enum hipGraphNodeType {
    hipGraphNodeTypeKernel,
    hipGraphNodeTypeMemcpy,
    hipGraphNodeTypeMemset,
    hipGraphNodeTypeHost,
    hipGraphNodeTypeGraph,
    hipGraphNodeTypeEmpty,
    hipGraphNodeTypeWaitEvent,
    hipGraphNodeTypeEventRecord,
    hipGraphNodeTypeExtSemaphoreSignal,
    hipGraphNodeTypeExtSemaphoreWait,
    hipGraphNodeTypeMemAlloc,
    hipGraphNodeTypeMemFree,
    hipGraphNodeTypeMemcpyFromSymbol,
    hipGraphNodeTypeMemcpyToSymbol,
    hipGraphNodeTypeCount,
    hipGraphNodeTypeConditional = 15
} hipGraphNodeType;

typedef struct hipKernelNodeParams {
    dim3 blockDim;
    void **extra;
    void *func;
    dim3 gridDim;
    void **kernelParams;
    unsigned sharedMemBytes;
} hipKernelNodeParams;

typedef struct hipMemsetParams {
    void *dst;
    unsigned elementSize;
    size_t height, pitch;
    unsigned value;
    size_t width;
} hipMemsetParams;

typedef struct hipHostNodeParams {
    hipHostFn_t fn;
    void *userData;
} hipHostNodeParams;

typedef struct hipMemAllocNodeParams {
    hipMemPoolProps poolProps;
    const hipMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize;
    void *dptr;
} hipMemAllocNodeParams;

typedef enum hipAccessProperty {
    hipAccessPropertyNormal,
    hipAccessPropertyStreaming,
    hipAccessPropertyPersisting
} hipAccessProperty;

typedef struct hipAccessPolicyWindow {
    void *base_ptr;
    hipAccessProperty hitProp;
    float hitRatio;
    hipAccessProperty missProp;
    size_t num_bytes;
} hipAccessPolicyWindow;

typedef enum hipKernelNodeAttrID {
    hipKernelNodeAttributeAccessPolicyWindow = 1,
    hipKernelNodeAttributeCooperative,
    hipKernelNodeAttributePriority = 8
} hipKernelNodeAttrID;

typedef union hipKernelNodeAttrValue {
    hipAccessPolicyWindow accessPolicyWindow;
    int cooperative, priority;
} hipKernelNodeAttrValue;

typedef enum hipGraphExecUpdateResult {
    hipGraphExecUpdateSuccess,
    hipGraphExecUpdateError,
    hipGraphExecUpdateErrorTopologyChanged,
    hipGraphExecUpdateErrorNodeTypeChanged,
    hipGraphExecUpdateErrorFunctionChanged,
    hipGraphExecUpdateErrorParametersChanged,
    hipGraphExecUpdateErrorNotSupported,
    hipGraphExecUpdateErrorUnsupportedFunctionChange
} hipGraphExecUpdateResult;

typedef enum hipGraphInstantiateFlags {
    hipGraphInstantiateFlagAutoFreeOnLaunch = 1,
    hipGraphInstantiateFlagUpload = 2,
    hipGraphInstantiateFlagDeviceLaunch = 4,
    hipGraphInstantiateFlagUseNodePriority = 8
} hipGraphInstantiateFlags;

typedef enum hipGraphInstantiateResult {
    hipGraphInstantiateSuccess,
    hipGraphInstantiateError,
    hipGraphInstantiateInvalidStructure,
    hipGraphInstantiateNodeOperationNotSupported,
    hipGraphInstantiateMultipleDevicesNotSupported
} hipGraphInstantiateResult;

typedef struct hipGraphInstantiateParams {
    hipGraphNode_t errNode_out;
    unsigned long long flags;
    hipGraphInstantiateResult result_out;
    hipStream_t uploadStream;
} hipGraphInstantiateParams;

typedef enum hipGraphMemAttributeType {
    hipGraphMemAttrUsedMemCurrent,
    hipGraphMemAttrUsedMemHigh,
    hipGraphMemAttrReservedMemCurrent,
    hipGraphMemAttrReservedMemHigh
} hipGraphMemAttributeType;

typedef enum hipUserObjectFlags { hipUserObjectNoDestructorSync = 1 } hipUserObjectFlags;
typedef enum hipUserObjectRetainFlags { hipGraphUserObjectMove = 1 } hipUserObjectRetainFlags;

enum hipGraphDebugDotFlags {
    hipGraphDebugDotFlagsVerbose = 1 << 0,
    hipGraphDebugDotFlagsKernelNodeParams = 1 << 2,
    hipGraphDebugDotFlagsMemcpyNodeParams = 1 << 3,
    hipGraphDebugDotFlagsMemsetNodeParams = 1 << 4,
    hipGraphDebugDotFlagsHostNodeParams = 1 << 5,
    hipGraphDebugDotFlagsEventNodeParams = 1 << 6,
    hipGraphDebugDotFlagsExtSemasSignalNodeParams = 1 << 7,
    hipGraphDebugDotFlagsExtSemasWaitNodeParams = 1 << 8,
    hipGraphDebugDotFlagsKernelNodeAttributes = 1 << 9,
    hipGraphDebugDotFlagsHandles = 1 << 10
};

typedef struct hipMemcpyNodeParams {
    int flags, reserved[3];
    hipMemcpy3DParms copyParams;
} hipMemcpyNodeParams;

// The members that HIP's and CUDA's parameters of any node have in common.
#define __PLINTH_NODE_PARAMETERS                                                                   \
    long long reserved1[29];                                                                       \
    hipMemcpyNodeParams memcpy;                                                                    \
    hipHostNodeParams host;                                                                        \
    struct {                                                                                       \
        hipGraph_t graph;                                                                          \
    } graph;                                                                                       \
    struct {                                                                                       \
        hipEvent_t event;                                                                          \
    } eventWait, eventRecord;                                                                      \
    hipMemAllocNodeParams alloc;                                                                   \
    struct {                                                                                       \
        void *dptr;                                                                                \
    } free

typedef struct hipGraphNodeParams {
    hipGraphNodeType type;
    int reserved0[3];
    union {
        __PLINTH_NODE_PARAMETERS;
        hipKernelNodeParams kernel;
        hipMemsetParams memset;
    };
    long long reserved2;
} hipGraphNodeParams;

// Every call that adds a node starts with these.
#define __PLINTH_NEW_NODE                                                                          \
    hipGraphNode_t *__node, hipGraph_t __graph, const hipGraphNode_t *__dependencies, size_t __count
// Every call that changes a node of an executable graph starts with these.
#define __PLINTH_EXEC_NODE hipGraphExec_t __exec, hipGraphNode_t __node

__PLINTH_BEGIN_C

hipError_t hipGraphCreate(hipGraph_t *__graph, unsigned __flags);
hipError_t hipGraphDestroy(hipGraph_t __graph);
hipError_t hipGraphClone(hipGraph_t *__clone, hipGraph_t __graph);
hipError_t hipGraphNodeFindInClone(hipGraphNode_t *__found, hipGraphNode_t __node,
                                   hipGraph_t __clone);
hipError_t hipGraphDestroyNode(hipGraphNode_t __node);
hipError_t hipGraphAddDependencies(hipGraph_t __graph, const hipGraphNode_t *__from,
                                   const hipGraphNode_t *__to, size_t __count);
hipError_t hipGraphRemoveDependencies(hipGraph_t __graph, const hipGraphNode_t *__from,
                                      const hipGraphNode_t *__to, size_t __count);
hipError_t hipGraphGetEdges(hipGraph_t __graph, hipGraphNode_t *__from, hipGraphNode_t *__to,
                            size_t *__count);
hipError_t hipGraphGetNodes(hipGraph_t __graph, hipGraphNode_t *__nodes, size_t *__count);
hipError_t hipGraphGetRootNodes(hipGraph_t __graph, hipGraphNode_t *__nodes, size_t *__count);
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t __node, hipGraphNode_t *__nodes,
                                       size_t *__count);
hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t __node, hipGraphNode_t *__nodes,
                                         size_t *__count);
hipError_t hipGraphNodeGetType(hipGraphNode_t __node, hipGraphNodeType *__type);
hipError_t hipGraphDebugDotPrint(hipGraph_t __graph, const char *__path, unsigned __flags);

hipError_t hipGraphInstantiate(hipGraphExec_t *__exec, hipGraph_t __graph,
                               hipGraphNode_t *__error_node, char *__log, size_t __log_bytes);
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *__exec, hipGraph_t __graph,
                                        unsigned long long __flags __PLINTH_DEFAULT(0));
hipError_t hipGraphInstantiateWithParams(hipGraphExec_t *__exec, hipGraph_t __graph,
                                         hipGraphInstantiateParams *__params);
hipError_t hipGraphExecDestroy(hipGraphExec_t __exec);
hipError_t hipGraphExecGetFlags(hipGraphExec_t __exec, unsigned long long *__flags);
hipError_t hipGraphExecUpdate(hipGraphExec_t __exec, hipGraph_t __graph,
                              hipGraphNode_t *__error_node, hipGraphExecUpdateResult *__result);
hipError_t hipGraphUpload(hipGraphExec_t __exec, hipStream_t __stream);
hipError_t hipGraphLaunch(hipGraphExec_t __exec, hipStream_t __stream);
hipError_t hipGraphNodeGetEnabled(__PLINTH_EXEC_NODE, unsigned *__enabled);
hipError_t hipGraphNodeSetEnabled(__PLINTH_EXEC_NODE, unsigned __enabled);

hipError_t hipGraphAddNode(__PLINTH_NEW_NODE, hipGraphNodeParams *__params);
hipError_t hipGraphAddEmptyNode(__PLINTH_NEW_NODE);

hipError_t hipGraphAddKernelNode(__PLINTH_NEW_NODE, const hipKernelNodeParams *__params);
hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t __node, hipKernelNodeParams *__params);
hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t __node, const hipKernelNodeParams *__params);
hipError_t hipGraphExecKernelNodeSetParams(__PLINTH_EXEC_NODE, const hipKernelNodeParams *__params);
hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t __node, hipKernelNodeAttrID __attr,
                                          hipKernelNodeAttrValue *__value);
hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t __node, hipKernelNodeAttrID __attr,
                                          const hipKernelNodeAttrValue *__value);
hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t __from, hipGraphNode_t __to);

hipError_t hipGraphAddMemcpyNode(__PLINTH_NEW_NODE, const hipMemcpy3DParms *__params);
hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t __node, hipMemcpy3DParms *__params);
hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t __node, const hipMemcpy3DParms *__params);
hipError_t hipGraphExecMemcpyNodeSetParams(__PLINTH_EXEC_NODE, const hipMemcpy3DParms *__params);
hipError_t hipDrvGraphAddMemcpyNode(__PLINTH_NEW_NODE, const HIP_MEMCPY3D *__params,
                                    hipCtx_t __context);
hipError_t hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t __node, HIP_MEMCPY3D *__params);
hipError_t hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t __node, const HIP_MEMCPY3D *__params);
hipError_t hipGraphAddMemcpyNode1D(__PLINTH_NEW_NODE, void *__dst, const void *__src,
                                   size_t __bytes, hipMemcpyKind __kind);
hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t __node, void *__dst, const void *__src,
                                         size_t __bytes, hipMemcpyKind __kind);
hipError_t hipGraphExecMemcpyNodeSetParams1D(__PLINTH_EXEC_NODE, void *__dst, const void *__src,
                                             size_t __bytes, hipMemcpyKind __kind);
hipError_t hipGraphAddMemcpyNodeToSymbol(__PLINTH_NEW_NODE, const void *__symbol, const void *__src,
                                         size_t __bytes, size_t __offset, hipMemcpyKind __kind);
hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t __node, const void *__symbol,
                                               const void *__src, size_t __bytes, size_t __offset,
                                               hipMemcpyKind __kind);
hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(__PLINTH_EXEC_NODE, const void *__symbol,
                                                   const void *__src, size_t __bytes,
                                                   size_t __offset, hipMemcpyKind __kind);
hipError_t hipGraphAddMemcpyNodeFromSymbol(__PLINTH_NEW_NODE, void *__dst, const void *__symbol,
                                           size_t __bytes, size_t __offset, hipMemcpyKind __kind);
hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t __node, void *__dst,
                                                 const void *__symbol, size_t __bytes,
                                                 size_t __offset, hipMemcpyKind __kind);
hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(__PLINTH_EXEC_NODE, void *__dst,
                                                     const void *__symbol, size_t __bytes,
                                                     size_t __offset, hipMemcpyKind __kind);

hipError_t hipGraphAddMemsetNode(__PLINTH_NEW_NODE, const hipMemsetParams *__params);
hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t __node, hipMemsetParams *__params);
hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t __node, const hipMemsetParams *__params);
hipError_t hipGraphExecMemsetNodeSetParams(__PLINTH_EXEC_NODE, const hipMemsetParams *__params);

hipError_t hipGraphAddHostNode(__PLINTH_NEW_NODE, const hipHostNodeParams *__params);
hipError_t hipGraphHostNodeGetParams(hipGraphNode_t __node, hipHostNodeParams *__params);
hipError_t hipGraphHostNodeSetParams(hipGraphNode_t __node, const hipHostNodeParams *__params);
hipError_t hipGraphExecHostNodeSetParams(__PLINTH_EXEC_NODE, const hipHostNodeParams *__params);

hipError_t hipGraphAddChildGraphNode(__PLINTH_NEW_NODE, hipGraph_t __child);
hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t __node, hipGraph_t *__child);
hipError_t hipGraphExecChildGraphNodeSetParams(__PLINTH_EXEC_NODE, hipGraph_t __child);

hipError_t hipGraphAddEventRecordNode(__PLINTH_NEW_NODE, hipEvent_t __event);
hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t __node, hipEvent_t *__event);
hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t __node, hipEvent_t __event);
hipError_t hipGraphExecEventRecordNodeSetEvent(__PLINTH_EXEC_NODE, hipEvent_t __event);
hipError_t hipGraphAddEventWaitNode(__PLINTH_NEW_NODE, hipEvent_t __event);
hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t __node, hipEvent_t *__event);
hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t __node, hipEvent_t __event);
hipError_t hipGraphExecEventWaitNodeSetEvent(__PLINTH_EXEC_NODE, hipEvent_t __event);

hipError_t hipGraphAddMemAllocNode(__PLINTH_NEW_NODE, hipMemAllocNodeParams *__params);
hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t __node, hipMemAllocNodeParams *__params);
hipError_t hipGraphAddMemFreeNode(__PLINTH_NEW_NODE, void *__ptr);
hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t __node, void *__ptr);
hipError_t hipDeviceGetGraphMemAttribute(int __ordinal, hipGraphMemAttributeType __type,
                                         void *__value);
hipError_t hipDeviceSetGraphMemAttribute(int __ordinal, hipGraphMemAttributeType __type,
                                         void *__value);
hipError_t hipDeviceGraphMemTrim(int __ordinal);

hipError_t hipUserObjectCreate(hipUserObject_t *__object, void *__ptr, hipHostFn_t __destroy,
                               unsigned __references, unsigned __flags);
hipError_t hipUserObjectRetain(hipUserObject_t __object, unsigned __count __PLINTH_DEFAULT(1));
hipError_t hipUserObjectRelease(hipUserObject_t __object, unsigned __count __PLINTH_DEFAULT(1));
hipError_t hipGraphRetainUserObject(hipGraph_t __graph, hipUserObject_t __object,
                                    unsigned __count __PLINTH_DEFAULT(1),
                                    unsigned __flags __PLINTH_DEFAULT(0));
hipError_t hipGraphReleaseUserObject(hipGraph_t __graph, hipUserObject_t __object,
                                     unsigned __count __PLINTH_DEFAULT(1));

__PLINTH_END_C
