// Integer intrinsics, reinterpreting casts, and loads and stores with cache hints.
#pragma once

#include <plinth/hip/device/spirv.h>
#include <plinth/hip/traits.h>

__PLINTH_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
__PLINTH_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__PLINTH_DEVICE int __clz(int x) { return __builtin_clzg(unsigned(x), 32); }
__PLINTH_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__PLINTH_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
__PLINTH_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
__PLINTH_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__PLINTH_DEVICE unsigned long long __brevll(unsigned long long x) {
    return __builtin_bitreverse64(x);
}

__PLINTH_DEVICE int __mulhi(int x, int y) { return __spirv_ocl_s_mul_hi(x, y); }
__PLINTH_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return __spirv_ocl_u_mul_hi(x, y); }
__PLINTH_DEVICE long long __mul64hi(long x, long y) { return __spirv_ocl_s_mul_hi(x, y); }
__PLINTH_DEVICE unsigned long long __umul64hi(unsigned long x, unsigned long y) {
    return __spirv_ocl_u_mul_hi(x, y);
}
__PLINTH_DEVICE unsigned __umul24(unsigned x, unsigned y) {
    return (x & 0xffffff) * (y & 0xffffff);
}
__PLINTH_DEVICE int __mul24(int x, int y) {
    return unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8);
}

__PLINTH_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__PLINTH_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__PLINTH_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__PLINTH_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
__PLINTH_DEVICE unsigned __sad(int x, int y, unsigned __sum) {
    return __sum + (x < y ? unsigned(y) - x : unsigned(x) - y);
}
__PLINTH_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned __sum) {
    return __sum + (x < y ? y - x : x - y);
}
__PLINTH_STANDS_FOR("ptx.dp4a.s32.s32")
__PLINTH_DEVICE int __dp4a(int x, int y, int __sum) {
    for (int __shift = 0; __shift < 32; __shift += 8)
        __sum += (signed char)(x >> __shift) * (signed char)(y >> __shift);
    return __sum;
}
__PLINTH_STANDS_FOR("ptx.dp4a.u32.u32")
__PLINTH_DEVICE unsigned __dp4a(unsigned x, unsigned y, unsigned __sum) {
    for (int __shift = 0; __shift < 32; __shift += 8)
        __sum += (x >> __shift & 0xff) * (y >> __shift & 0xff);
    return __sum;
}
// The two halves of `__x`, by two of the bytes of `__y`.
#define __PLINTH_DOT2(name, shift)                                                                 \
    __PLINTH_DEVICE int name(int __x, int __y, int __sum) {                                        \
        return unsigned(__sum) + short(__x) * (signed char)(__y >> shift) +                        \
               (__x >> 16) * (signed char)(__y >> (shift + 8));                                    \
    }                                                                                              \
    __PLINTH_DEVICE unsigned name(unsigned __x, unsigned __y, unsigned __sum) {                    \
        return __sum + (__x & 0xffff) * (__y >> shift & 0xff) +                                    \
               (__x >> 16) * (__y >> (shift + 8) & 0xff);                                          \
    }
__PLINTH_DOT2(__dp2a_lo, 0)
__PLINTH_DOT2(__dp2a_hi, 16)
#undef __PLINTH_DOT2

namespace __plinth {
__PLINTH_DEVICE unsigned long long __join(unsigned __low, unsigned __high) {
    return (unsigned long long)__high << 32 | __low;
}
} // namespace __plinth

__PLINTH_DEVICE unsigned __funnelshift_lc(unsigned __low, unsigned __high, unsigned __shift) {
    return __plinth::__join(__low, __high) << (__shift < 32 ? __shift : 32) >> 32;
}
__PLINTH_DEVICE unsigned __funnelshift_rc(unsigned __low, unsigned __high, unsigned __shift) {
    return __plinth::__join(__low, __high) >> (__shift < 32 ? __shift : 32);
}
__PLINTH_DEVICE unsigned __funnelshift_l(unsigned __low, unsigned __high, unsigned __shift) {
    return __funnelshift_lc(__low, __high, __shift & 31);
}
__PLINTH_DEVICE unsigned __funnelshift_r(unsigned __low, unsigned __high, unsigned __shift) {
    return __funnelshift_rc(__low, __high, __shift & 31);
}
namespace __plinth {
// The top bit of each of the selector's digits must be 0.
__PLINTH_STANDS_FOR("ptx.prmt.b32")
__PLINTH_DEVICE unsigned __permute(unsigned __low, unsigned __high, unsigned __selector) {
    unsigned __result = 0;
    for (int __i = 0; __i < 4; __i++)
        __result |=
            unsigned(__plinth::__join(__low, __high) >> 8 * (__selector >> 4 * __i & 7) & 0xff)
            << 8 * __i;
    return __result;
}
__PLINTH_STANDS_FOR("read_only.hint")
__device__ inline const void *__only_read(const void *__address) { return __address; }
} // namespace __plinth
__PLINTH_DEVICE unsigned __byte_perm(unsigned __low, unsigned __high, unsigned __selector) {
    return __plinth::__permute(__low, __high, __selector & 0x7777);
}

#define __PLINTH_BIT_FIELDS(T, bits)                                                               \
    __PLINTH_DEVICE T __bitextract_u##bits(T x, unsigned __offset, unsigned __width) {             \
        return x >> __offset % bits & (((T)1 << __width % bits) - 1);                              \
    }                                                                                              \
    __PLINTH_DEVICE T __bitinsert_u##bits(T x, T __field, unsigned __offset, unsigned __width) {   \
        const T __mask = (((T)1 << __width % bits) - 1) << __offset % bits;                        \
        return (x & ~__mask) | (__field << __offset % bits & __mask);                              \
    }
__PLINTH_BIT_FIELDS(unsigned, 32)
__PLINTH_BIT_FIELDS(__UINT64_TYPE__, 64)
#undef __PLINTH_BIT_FIELDS

#define __PLINTH_CAST(To, name, From)                                                              \
    __PLINTH_DEVICE To name(From x) { return __plinth::__bit_cast<To>(x); }
__PLINTH_CAST(int, __float_as_int, float)
__PLINTH_CAST(unsigned, __float_as_uint, float)
__PLINTH_CAST(float, __int_as_float, int)
__PLINTH_CAST(float, __uint_as_float, unsigned)
__PLINTH_CAST(long long, __double_as_longlong, double)
__PLINTH_CAST(double, __longlong_as_double, long long)
#undef __PLINTH_CAST
__PLINTH_DEVICE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
__PLINTH_DEVICE int __double2loint(double x) { return int(__double_as_longlong(x)); }
__PLINTH_DEVICE double __hiloint2double(int __high, int __low) {
    return __longlong_as_double(__plinth::__join(__low, __high));
}

template <class _Tp> __PLINTH_DEVICE _Tp __ldg(const _Tp *__address) {
    return *(const _Tp *)__plinth::__only_read((const void *)__address);
}

// Standard SPIR-V has no cache hints, so these are plain accesses.
#define __PLINTH_LOAD(name)                                                                        \
    template <class _Tp> __PLINTH_DEVICE _Tp name(const _Tp *__address) { return *__address; }
#define __PLINTH_STORE(name, store)                                                                \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE void name(_Tp *__address, typename __plinth::__exactly<_Tp>::__type __value) { \
        store;                                                                                     \
    }
// clang-format off
__PLINTH_LOAD(__ldca) __PLINTH_LOAD(__ldcs) __PLINTH_LOAD(__ldlu)
__PLINTH_STORE(__stwb, *__address = __value) __PLINTH_STORE(__stcs, *__address = __value)
    // clang-format on

    // Programs use the forms that bypass the L1 cache to pass flags, so those are volatile.
    namespace __plinth {
    template <class _Tp> struct __words_of {
        typedef unsigned _BitInt(8 * (alignof(_Tp) < 8 ? alignof(_Tp) : 8)) _Word;
        static constexpr int __count = sizeof(_Tp) / sizeof(_Word);
        _Word __words[__count];
    };
    template <class _Tp> __PLINTH_DEVICE _Tp __load_anew(const _Tp *__address) {
        __words_of<_Tp> __copy;
        for (int __i = 0; __i < __copy.__count; __i++)
            __copy.__words[__i] = ((const volatile __words_of<_Tp> *)__address)->__words[__i];
        return __bit_cast<_Tp>(__copy);
    }
    template <class _Tp> __PLINTH_DEVICE void __store_now(_Tp * __address, const _Tp &__value) {
        const auto __copy = __bit_cast<__words_of<_Tp>>(__value);
        for (int __i = 0; __i < __copy.__count; __i++)
            ((volatile __words_of<_Tp> *)__address)->__words[__i] = __copy.__words[__i];
    }
} // namespace __plinth
template <class _Tp> __PLINTH_DEVICE _Tp __ldcg(const _Tp *__address) {
    return __plinth::__load_anew(__address);
}
template <class _Tp> __PLINTH_DEVICE _Tp __ldcv(const _Tp *__address) {
    return __plinth::__load_anew(__address);
}
__PLINTH_STORE(__stcg, __plinth::__store_now(__address, __value))
__PLINTH_STORE(__stwt, __plinth::__store_now(__address, __value))
#undef __PLINTH_LOAD
#undef __PLINTH_STORE
