// The driver API's types for contexts' settings, streams, launches and graphs.
#pragma once

#include <plinth/hip/cuda/driver_types.h>

typedef hipLimit_t CUlimit;
typedef hipFuncCache_t CUfunc_cache;
typedef hipIpcEventHandle_t CUipcEventHandle;
typedef hipGraph_t CUgraph;
typedef hipGraphNode_t CUgraphNode;
typedef hipGraphExec_t CUgraphExec;
typedef hipGraphNodeType CUgraphNodeType;
typedef hipGraphExecUpdateResult CUgraphExecUpdateResult;
typedef cudaGraphExecUpdateResultInfo CUgraphExecUpdateResultInfo;
typedef hipStreamCaptureMode CUstreamCaptureMode;
typedef hipStreamCaptureStatus CUstreamCaptureStatus;
typedef hipHostNodeParams CUDA_HOST_NODE_PARAMS;
typedef void (*CUstreamCallback)(CUstream __stream, CUresult __status, void *__data);

// A library is a module, and its kernels are that module's functions.
typedef CUmodule CUlibrary;
typedef CUfunction CUkernel;
typedef enum CUlibraryOption_enum { CU_LIBRARY_BINARY_IS_PRESERVED = 1 } CUlibraryOption;

typedef cudaLaunchAttributeID CUlaunchAttributeID;
typedef cudaLaunchAttributeValue CUlaunchAttributeValue;
typedef cudaLaunchAttribute CUlaunchAttribute;

typedef struct CUlaunchConfig_st {
    unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
    CUstream hStream;
    CUlaunchAttribute *attrs;
    unsigned numAttrs;
} CUlaunchConfig;

typedef struct CUDA_KERNEL_NODE_PARAMS_st {
    CUfunction func;
    unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
    void **kernelParams, **extra;
} CUDA_KERNEL_NODE_PARAMS;

typedef struct CUDA_MEMSET_NODE_PARAMS_st {
    CUdeviceptr dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
} CUDA_MEMSET_NODE_PARAMS;

typedef enum CUdriverProcAddressQueryResult_enum {
    CU_GET_PROC_ADDRESS_SUCCESS,
    CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND,
    CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
} CUdriverProcAddressQueryResult;

enum cudaDriverEntryPointQueryResult {
    cudaDriverEntryPointSuccess,
    cudaDriverEntryPointSymbolNotFound,
    cudaDriverEntryPointVersionNotSufficent
};

enum {
    CU_GET_PROC_ADDRESS_DEFAULT,
    CU_GET_PROC_ADDRESS_LEGACY_STREAM,
    CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
};
enum { cudaEnableDefault, cudaEnableLegacyStream, cudaEnablePerThreadDefaultStream };

#define CU_LIMIT_STACK_SIZE hipLimitStackSize
#define CU_LIMIT_PRINTF_FIFO_SIZE hipLimitPrintfFifoSize
#define CU_LIMIT_MALLOC_HEAP_SIZE hipLimitMallocHeapSize
#define CU_FUNC_CACHE_PREFER_NONE hipFuncCachePreferNone
#define CU_FUNC_CACHE_PREFER_SHARED hipFuncCachePreferShared
#define CU_FUNC_CACHE_PREFER_L1 hipFuncCachePreferL1
#define CU_FUNC_CACHE_PREFER_EQUAL hipFuncCachePreferEqual
#define CU_EVENT_INTERPROCESS hipEventInterprocess
#define CU_STREAM_WAIT_VALUE_GEQ hipStreamWaitValueGte
#define CU_STREAM_WAIT_VALUE_EQ hipStreamWaitValueEq
#define CU_STREAM_WAIT_VALUE_AND hipStreamWaitValueAnd
#define CU_STREAM_WAIT_VALUE_NOR hipStreamWaitValueNor
#define CU_STREAM_WRITE_VALUE_DEFAULT 0
#define CU_STREAM_CAPTURE_MODE_GLOBAL hipStreamCaptureModeGlobal
#define CU_STREAM_CAPTURE_MODE_THREAD_LOCAL hipStreamCaptureModeThreadLocal
#define CU_STREAM_CAPTURE_MODE_RELAXED hipStreamCaptureModeRelaxed
#define CU_STREAM_CAPTURE_STATUS_NONE hipStreamCaptureStatusNone
#define CU_STREAM_CAPTURE_STATUS_ACTIVE hipStreamCaptureStatusActive
#define CU_STREAM_CAPTURE_STATUS_INVALIDATED hipStreamCaptureStatusInvalidated
#define CU_GRAPH_EXEC_UPDATE_SUCCESS hipGraphExecUpdateSuccess
#define CU_GRAPH_EXEC_UPDATE_ERROR hipGraphExecUpdateError
#define CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED hipGraphExecUpdateErrorTopologyChanged
#define CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED hipGraphExecUpdateErrorNodeTypeChanged
#define CU_GRAPH_EXEC_UPDATE_ERROR_FUNCTION_CHANGED hipGraphExecUpdateErrorFunctionChanged
#define CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED hipGraphExecUpdateErrorParametersChanged
#define CU_GRAPH_EXEC_UPDATE_ERROR_NOT_SUPPORTED hipGraphExecUpdateErrorNotSupported
#define CU_GRAPH_EXEC_UPDATE_ERROR_UNSUPPORTED_FUNCTION_CHANGE                                     \
    hipGraphExecUpdateErrorUnsupportedFunctionChange

#define CU_GRAPH_NODE_TYPE_KERNEL hipGraphNodeTypeKernel
#define CU_GRAPH_NODE_TYPE_MEMCPY hipGraphNodeTypeMemcpy
#define CU_GRAPH_NODE_TYPE_MEMSET hipGraphNodeTypeMemset
#define CU_GRAPH_NODE_TYPE_HOST hipGraphNodeTypeHost
#define CU_GRAPH_NODE_TYPE_GRAPH hipGraphNodeTypeGraph
#define CU_GRAPH_NODE_TYPE_EMPTY hipGraphNodeTypeEmpty
#define CU_GRAPH_NODE_TYPE_WAIT_EVENT hipGraphNodeTypeWaitEvent
#define CU_GRAPH_NODE_TYPE_EVENT_RECORD hipGraphNodeTypeEventRecord
#define CU_GRAPH_NODE_TYPE_MEM_ALLOC hipGraphNodeTypeMemAlloc
#define CU_GRAPH_NODE_TYPE_MEM_FREE hipGraphNodeTypeMemFree
#define CU_GRAPH_NODE_TYPE_CONDITIONAL hipGraphNodeTypeConditional
#define CU_LAUNCH_ATTRIBUTE_IGNORE cudaLaunchAttributeIgnore
#define CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW cudaLaunchAttributeAccessPolicyWindow
#define CU_LAUNCH_ATTRIBUTE_COOPERATIVE cudaLaunchAttributeCooperative
#define CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION cudaLaunchAttributeClusterDimension
#define CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION                                      \
    cudaLaunchAttributeProgrammaticStreamSerialization
#define CU_LAUNCH_ATTRIBUTE_PRIORITY cudaLaunchAttributePriority
