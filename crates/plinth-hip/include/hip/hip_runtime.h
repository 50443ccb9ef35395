// All of HIP: the host API and, under `plinth cc`, the device API.
#pragma once

#include <plinth/hip/runtime.h>

// AMD's header brings these with it, and rocPRIM relies on that.
#if defined(__HIP_PLATFORM_AMD__) && defined(__cplusplus)
#include <chrono>
#include <thread>
#endif

// Without the first, rocPRIM assumes waves of 64. The others turn off its and hipCUB's assembly.
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE 32
#endif
#ifndef ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif

// `cuda_runtime.h` has hidden these from a CUDA file, but this file has asked for HIP.
#if defined(__PLINTH_CC) && !defined(__HIP__)
#define __HIP__ 1
#define __HIPCC__ 1
#if __PLINTH_ON_DEVICE
#define __HIP_DEVICE_COMPILE__ 1
#endif
#endif
