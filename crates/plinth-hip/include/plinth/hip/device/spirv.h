// The SPIR-V instructions that the device API is made of. LLVM's back end knows them by name.
#pragma once

#include <hip/hip_common.h>

namespace __plinth {
enum Scope : unsigned { SYSTEM, DEVICE, BLOCK, WARP };
// Sequentially consistent, over shared and global memory.
constexpr unsigned ALL_MEMORY = 0x10 | 0x100 | 0x200;
typedef unsigned Ballot __attribute__((ext_vector_type(4)));
} // namespace __plinth

#define __PLINTH_PURE __device__ __attribute__((const, nothrow))
#define __PLINTH_COLLECTIVE __device__ __attribute__((convergent, nothrow))

__PLINTH_PURE unsigned long __spirv_BuiltInLocalInvocationId(int dimension);
__PLINTH_PURE unsigned long __spirv_BuiltInWorkgroupId(int dimension);
__PLINTH_PURE unsigned long __spirv_BuiltInWorkgroupSize(int dimension);
__PLINTH_PURE unsigned long __spirv_BuiltInNumWorkgroups(int dimension);
__PLINTH_PURE unsigned __spirv_BuiltInSubgroupLocalInvocationId();

__PLINTH_COLLECTIVE void __spirv_ControlBarrier(unsigned execution, unsigned memory,
                                                unsigned order);
__PLINTH_COLLECTIVE void __spirv_MemoryBarrier(unsigned memory, unsigned order);
__PLINTH_COLLECTIVE __plinth::Ballot __spirv_GroupNonUniformBallot(unsigned scope, bool predicate);
__PLINTH_COLLECTIVE unsigned __spirv_GroupNonUniformShuffle(unsigned scope, unsigned value,
                                                            unsigned lane);
__PLINTH_COLLECTIVE unsigned __spirv_GroupNonUniformBroadcastFirst(unsigned scope, unsigned value);

// Clang's own gives a pair, which the optimiser turns into code that the back end gets wrong.
#define __PLINTH_COMPARE_EXCHANGE(T)                                                               \
    __device__ __attribute__((nothrow)) T __spirv_AtomicCompareExchange(                           \
        T *address, unsigned scope, unsigned equal, unsigned unequal, T value, T expected);
__PLINTH_COMPARE_EXCHANGE(unsigned)
__PLINTH_COMPARE_EXCHANGE(unsigned long)
#undef __PLINTH_COMPARE_EXCHANGE

__device__ __attribute__((nothrow)) unsigned long __spirv_ReadClockKHR_Rulong(unsigned scope);

__PLINTH_PURE int __spirv_ocl_s_mul_hi(int, int);
__PLINTH_PURE long __spirv_ocl_s_mul_hi(long, long);
__PLINTH_PURE unsigned __spirv_ocl_u_mul_hi(unsigned, unsigned);
__PLINTH_PURE unsigned long __spirv_ocl_u_mul_hi(unsigned long, unsigned long);
