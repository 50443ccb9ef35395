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
__PLINTH_DEVICE unsigned __sad(int x, int y, unsigned sum) {
    return sum + (x < y ? unsigned(y) - x : unsigned(x) - y);
}
__PLINTH_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) {
    return sum + (x < y ? y - x : x - y);
}
__PLINTH_DEVICE int __dp4a(int x, int y, int sum) {
    for (int shift = 0; shift < 32; shift += 8)
        sum += (signed char)(x >> shift) * (signed char)(y >> shift);
    return sum;
}
__PLINTH_DEVICE unsigned __dp4a(unsigned x, unsigned y, unsigned sum) {
    for (int shift = 0; shift < 32; shift += 8)
        sum += (x >> shift & 0xff) * (y >> shift & 0xff);
    return sum;
}

namespace __plinth {
__PLINTH_DEVICE unsigned long long join(unsigned low, unsigned high) {
    return (unsigned long long)high << 32 | low;
}
} // namespace __plinth

__PLINTH_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return __plinth::join(low, high) << (shift < 32 ? shift : 32) >> 32;
}
__PLINTH_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return __plinth::join(low, high) >> (shift < 32 ? shift : 32);
}
__PLINTH_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_lc(low, high, shift & 31);
}
__PLINTH_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return __funnelshift_rc(low, high, shift & 31);
}
__PLINTH_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= unsigned(__plinth::join(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff)
                  << 8 * i;
    return result;
}

#define __PLINTH_BIT_FIELDS(T, bits)                                                               \
    __PLINTH_DEVICE T __bitextract_u##bits(T x, unsigned offset, unsigned width) {                 \
        return x >> offset % bits & (((T)1 << width % bits) - 1);                                  \
    }                                                                                              \
    __PLINTH_DEVICE T __bitinsert_u##bits(T x, T field, unsigned offset, unsigned width) {         \
        const T mask = (((T)1 << width % bits) - 1) << offset % bits;                              \
        return (x & ~mask) | (field << offset % bits & mask);                                      \
    }
__PLINTH_BIT_FIELDS(unsigned, 32)
__PLINTH_BIT_FIELDS(__UINT64_TYPE__, 64)
#undef __PLINTH_BIT_FIELDS

#define __PLINTH_CAST(To, name, From)                                                              \
    __PLINTH_DEVICE To name(From x) { return __plinth::bit_cast<To>(x); }
__PLINTH_CAST(int, __float_as_int, float)
__PLINTH_CAST(unsigned, __float_as_uint, float)
__PLINTH_CAST(float, __int_as_float, int)
__PLINTH_CAST(float, __uint_as_float, unsigned)
__PLINTH_CAST(long long, __double_as_longlong, double)
__PLINTH_CAST(double, __longlong_as_double, long long)
#undef __PLINTH_CAST
__PLINTH_DEVICE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
__PLINTH_DEVICE int __double2loint(double x) { return int(__double_as_longlong(x)); }
__PLINTH_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double(__plinth::join(low, high));
}

// Standard SPIR-V has no cache hints, so these are plain accesses.
#define __PLINTH_LOAD(name)                                                                        \
    template <class T> __PLINTH_DEVICE T name(const T *address) { return *address; }
#define __PLINTH_STORE(name)                                                                       \
    template <class T>                                                                             \
    __PLINTH_DEVICE void name(T *address, typename __plinth::exactly<T>::type value) {             \
        *address = value;                                                                          \
    }
// clang-format off
__PLINTH_LOAD(__ldg) __PLINTH_LOAD(__ldca) __PLINTH_LOAD(__ldcg) __PLINTH_LOAD(__ldcs)
__PLINTH_LOAD(__ldlu)
__PLINTH_STORE(__stwb) __PLINTH_STORE(__stcg) __PLINTH_STORE(__stcs) __PLINTH_STORE(__stwt)
// clang-format on
#undef __PLINTH_LOAD
#undef __PLINTH_STORE
