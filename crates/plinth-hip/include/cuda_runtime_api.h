// CUDA's host API, as other names for HIP's.
#pragma once

// CUDA's types differ a little from HIP's. A file that has HIP's already keeps those.
#if !defined(__PLINTH_CUDA__) && !defined(__PLINTH_VECTORS)
#define __PLINTH_CUDA__ 1
#endif

#include <hip/hip_runtime_api.h>
#include <plinth/hip/generated/cuda_names.h>

#define CUDART_VERSION 12000
#define CUDARTAPI
#define CUDART_CB

// The names that differ by more than their prefix.
#define cudaError hipError_t
#define cudaDeviceProp hipDeviceProp_t
#define cudaDeviceAttr hipDeviceAttribute_t
#define cudaFuncCache hipFuncCache_t
#define cudaLimit hipLimit_t
#define cudaPointerAttributes hipPointerAttribute_t
#define cudaErrorInvalidPtx hipErrorInvalidKernelFile
#define cudaErrorNoKernelImageForDevice hipErrorNoBinaryForGpu
#define cudaErrorLaunchTimeout hipErrorLaunchTimeOut
#define cudaErrorCudartUnloading hipErrorDeinitialized
#define cudaThreadSynchronize hipDeviceSynchronize
#define cudaThreadExit hipDeviceReset
#define cudaDeviceBlockingSync hipDeviceScheduleBlockingSync
#define cudaDevAttrMultiProcessorCount hipDeviceAttributeMultiprocessorCount
#define cudaDevAttrGlobalMemoryBusWidth hipDeviceAttributeMemoryBusWidth
#define cudaDevAttrMaxSharedMemoryPerBlockOptin hipDeviceAttributeSharedMemPerBlockOptin
#define cudaDevAttrMaxBlocksPerMultiprocessor hipDeviceAttributeMaxBlocksPerMultiProcessor
#define cudaDevAttrGpuOverlap hipDeviceAttributeDeviceOverlap
#define cudaDevAttrPciDomainId hipDeviceAttributePciDomainID
