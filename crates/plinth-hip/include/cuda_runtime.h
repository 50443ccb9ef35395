// All of CUDA's runtime API. As nvcc does, `plinth cc` puts it before every CUDA file.
#pragma once

#ifdef __PLINTH_NO_TEXTURE_REFERENCES
#define texture __texture_reference
#endif
#include <cuda_runtime_api.h>
#include <library_types.h>
#include <plinth/hip/runtime.h>
#ifdef __PLINTH_NO_TEXTURE_REFERENCES
#undef texture
#endif

#define __CUDA_RUNTIME_H__
#define __CHANNEL_DESCRIPTOR_H__
#define __DRIVER_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#ifdef __PLINTH_CC
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#ifndef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ 700
#endif
#if __PLINTH_ON_DEVICE
// The list has one entry, since a file is compiled once for all devices.
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
#endif

#include <plinth/hip/cuda/device.h>
#include <plinth/hip/cuda/device_runtime.h>

// Libraries ask these so as to avoid what nvcc cannot do with a lambda. Clang has no such limits.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

// nvcc's headers bring these with them, and programs rely on it.
#include <ctype.h>
#include <time.h>

#include <utility>

// Portable code assumes an AMD GPU, with warps of 64, if these are defined.
#ifdef __PLINTH_CUDA_SOURCE
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#endif

// nvcc lets a `__host__ __device__` function call the host's functions, as long as no kernel uses
// it. Clang allows that only with internal linkage, which `plinth cc` asks for after such an error.
#if defined(__PLINTH_ONLY_IF_USED) && __PLINTH_ON_DEVICE
#undef __host__
#define __host__ __attribute__((__host__, __internal_linkage__))
#endif
#endif
