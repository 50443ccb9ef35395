// Function and variable qualifiers, and the macros that say what is being compiled.
// Under a host compiler the qualifiers vanish.
#pragma once

#include <hip/hip_version.h>

#ifndef __HIP_PLATFORM_SPIRV__
#define __HIP_PLATFORM_SPIRV__ 1
#endif

// The include guard of AMD's header. Without it, rocThrust undefines the qualifiers.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#ifdef __HIP__
#define __PLINTH_CC 1
#define __host__ __attribute__((__host__))
#define __device__ __attribute__((__device__))
#define __global__ __attribute__((__global__))
// Clang refuses a shared object that has a constructor, which nvcc accepts and never runs. For a
// file that has one, `plinth cc` selects these definitions instead. Like the attribute,
// `thread_local` makes a function's variable static and can stand beside `static` or `extern`.
#ifdef __PLINTH_SHARED_OBJECTS
#define __shared__ thread_local __constant__ __attribute__((__no_destroy__))
#else
#define __shared__ __attribute__((__shared__))
#endif
#define __constant__ __attribute__((__constant__))
#define __managed__ __attribute__((__managed__))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#endif

#define __forceinline__ inline __attribute__((__always_inline__))
#define __align__(n) __attribute__((__aligned__(n)))
#define __grid_constant__
#ifdef __HIP_DEVICE_COMPILE__
#define __launch_bounds__(...) __attribute__((__launch_bounds__(__VA_ARGS__)))
#else
#define __launch_bounds__(...)
#endif

// Tells Plinth's driver what a function stands for: see docs/kernels.md. Its body does the same.
#ifdef __HIP_DEVICE_COMPILE__
#define __PLINTH_STANDS_FOR(what) __attribute__((__annotate__("plinth." what)))
#else
#define __PLINTH_STANDS_FOR(what)
#endif

#define __PLINTH_DEVICE __device__ __forceinline__
#define __PLINTH_BOTH __host__ __device__ __forceinline__
// Such a function costs little to compile until it is used, and a program may define its own.
#define __PLINTH_LAZY template <int = 0>

#ifdef __cplusplus
#define __PLINTH_DEFAULT(value) = value
#define __PLINTH_BEGIN_C extern "C" {
#define __PLINTH_END_C }
#else
#define __PLINTH_DEFAULT(value)
#define __PLINTH_BEGIN_C
#define __PLINTH_END_C
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define __PLINTH_ON_DEVICE 1
#else
#define __PLINTH_ON_DEVICE 0
#endif

#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_DOUBLES__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_VOTE__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_BALLOT__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_3DGRID__ __PLINTH_ON_DEVICE
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
