// The device functions that CUDA has and HIP lacks.
#pragma once

#include <plinth/hip/device/packed.h>

#define __PLINTH_MIN_MAX(prefix, T)                                                                \
    __PLINTH_LAZY __PLINTH_BOTH T prefix##min(T __a, T __b) { return __b < __a ? __b : __a; }      \
    __PLINTH_LAZY __PLINTH_BOTH T prefix##max(T __a, T __b) { return __a < __b ? __b : __a; }
__PLINTH_MIN_MAX(u, unsigned)
__PLINTH_MIN_MAX(ll, long long)
__PLINTH_MIN_MAX(ull, unsigned long long)
#undef __PLINTH_MIN_MAX

// The host has the C library's.
#define __PLINTH_CLASSIFY(name, double_name, float_name)                                           \
    __PLINTH_DEVICE int double_name(double __x) { return name(__x); }                              \
    __PLINTH_DEVICE int float_name(float __x) { return name(__x); }
__PLINTH_CLASSIFY(isnan, __isnan, __isnanf)
__PLINTH_CLASSIFY(isinf, __isinf, __isinff)
__PLINTH_CLASSIFY(isfinite, __finite, __finitef)
__PLINTH_CLASSIFY(signbit, __signbit, __signbitf)
#undef __PLINTH_CLASSIFY

#define __PLINTH_DOT(name, A, B, R)                                                                \
    __PLINTH_LAZY __PLINTH_DEVICE R name(A __a, B __b, R __sum) {                                  \
        return name(__plinth::__bit_cast<R>(__a), __plinth::__bit_cast<R>(__b), __sum);            \
    }
__PLINTH_DOT(__dp4a, char4, char4, int)
__PLINTH_DOT(__dp4a, uchar4, uchar4, unsigned)
__PLINTH_DOT(__dp2a_lo, short2, char4, int)
__PLINTH_DOT(__dp2a_lo, ushort2, uchar4, unsigned)
__PLINTH_DOT(__dp2a_hi, short2, char4, int)
__PLINTH_DOT(__dp2a_hi, ushort2, uchar4, unsigned)
#undef __PLINTH_DOT

// The place of the `__offset`th set bit from `__base`, counted downwards if that is negative.
__PLINTH_LAZY __PLINTH_DEVICE unsigned __fns(unsigned __mask, unsigned __base, int __offset) {
    if (__offset == 0)
        return __mask >> __base & 1 ? __base : ~0u;
    const int __step = __offset > 0 ? 1 : -1;
    for (unsigned __at = __base; __at < 32; __at += __step)
        if (__mask >> __at & 1 && (__offset -= __step) == 0)
            return __at;
    return ~0u;
}

#define __fmaf_ieee_rn __fmaf_rn
#define __fmaf_ieee_rz __fmaf_rz
#define __fmaf_ieee_ru __fmaf_ru
#define __fmaf_ieee_rd __fmaf_rd

// Addresses in PTX's state spaces.
#define __PLINTH_SPACE(test, name, space)                                                          \
    __PLINTH_LAZY __PLINTH_DEVICE unsigned test(const void *__pointer) {                           \
        unsigned __is;                                                                             \
        asm("{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }"                    \
            : "=r"(__is)                                                                           \
            : "l"(__pointer));                                                                     \
        return __is;                                                                               \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_DEVICE size_t __cvta_generic_to_##name(const void *__pointer) {         \
        size_t __address;                                                                          \
        asm("cvta.to." space ".u64 %0, %1;" : "=l"(__address) : "l"(__pointer));                   \
        return __address;                                                                          \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_DEVICE void *__cvta_##name##_to_generic(size_t __address) {             \
        void *__pointer;                                                                           \
        asm("cvta." space ".u64 %0, %1;" : "=l"(__pointer) : "l"(__address));                      \
        return __pointer;                                                                          \
    }
__PLINTH_SPACE(__isGlobal, global, "global")
__PLINTH_SPACE(__isShared, shared, "shared")
__PLINTH_SPACE(__isLocal, local, "local")
__PLINTH_SPACE(__isConstant, constant, "const")
#undef __PLINTH_SPACE

// With no debugger attached, it ends the kernel.
__PLINTH_DEVICE void __brkpt() { __trap(); }

// A kernel starts only when the one before it in its stream has finished.
__PLINTH_DEVICE void cudaGridDependencySynchronize() {}
__PLINTH_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}
