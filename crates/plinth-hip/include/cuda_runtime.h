// All of CUDA's runtime API. As nvcc does, `plinth cc` puts it before every CUDA file.
#pragma once

#include <cuda_runtime_api.h>
#include <hip/hip_runtime.h>

#ifdef __HIP__
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#ifndef __PLINTH_CUDA_ARCH__
#define __PLINTH_CUDA_ARCH__ 600
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ __PLINTH_CUDA_ARCH__
#endif
#endif
