// `cudaProfilerStart` and `cudaProfilerStop`, which `plinth trace` shows as calls.
#pragma once

#include <cuda_runtime_api.h>

#define __CUDA_PROFILER_API_H__
