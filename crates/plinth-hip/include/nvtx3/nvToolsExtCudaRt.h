// NVTX's names for devices, streams and events. `plinth trace` does not show them.
#pragma once

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#pragma GCC system_header

static inline void nvtxNameCudaDeviceA(int, const char *) {}
static inline void nvtxNameCudaStreamA(cudaStream_t, const char *) {}
static inline void nvtxNameCudaEventA(cudaEvent_t, const char *) {}
