// The C library on the device, maths apart: printf, assert, abort and memory.
#pragma once

#include <plinth/hip/device/spirv.h>

#include <stddef.h>

extern "C" {
__device__ int printf(const char *__format, ...);
#if __PLINTH_ON_DEVICE
// Clang would call NVIDIA's `vprintf`.
#define __builtin_printf ::printf
#endif
// The driver supplies this: it prints, ends the thread and fails the next synchronisation.
__device__ void __assert_fail(const char *__expression, const char *__file, unsigned __line,
                              const char *__function);

// CUDA's own form, which Kokkos declares and calls.
[[noreturn]] __PLINTH_DEVICE void __assertfail(const void *__expression, const void *__file,
                                               unsigned __line, const void *__function, size_t) {
    __assert_fail((const char *)__expression, (const char *)__file, __line,
                  (const char *)__function);
    __builtin_trap();
}

__PLINTH_DEVICE void abort() { __assert_fail("abort() is not called", "", 0, ""); }
__PLINTH_DEVICE void *memcpy(void *__dst, const void *__src, size_t __bytes) {
    return __builtin_memcpy(__dst, __src, __bytes);
}
__PLINTH_DEVICE void *memset(void *__dst, int __value, size_t __bytes) {
    return __builtin_memset(__dst, __value, __bytes);
}
}

__PLINTH_DEVICE void __trap() { __builtin_trap(); }

// Virtual tables name these.
extern "C" __device__ inline void __cxa_pure_virtual() { abort(); }
extern "C" __device__ inline void __cxa_deleted_virtual() { abort(); }
