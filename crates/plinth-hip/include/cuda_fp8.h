// Floats of eight bits, which are only stored and converted.
#pragma once

#include <cuda_bf16.h>

#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
// E4M3 has no infinity, and its only NaN has every bit set. E5M2 is the upper byte of a half.
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

__PLINTH_BOTH __nv_fp8_storage_t __nv_cvt_float_to_fp8(float __x, __nv_saturation_t __saturation,
                                                       __nv_fp8_interpretation_t __format) {
    const bool __is_e4m3 = __format == __NV_E4M3;
    const unsigned __dropped = __is_e4m3 ? 20 : 21, __bias = __is_e4m3 ? 7 : 15;
    const unsigned __largest = __is_e4m3 ? 0x7e : 0x7b,
                   __bits = __plinth::__bit_cast<unsigned>(__x);
    const unsigned __size = __bits & 0x7fffffff, __least_normal = 128 - __bias;
    if (__size > 0x7f800000)
        return 0x7f;
    // A subnormal result keeps fewer bits of the significand, with its leading one.
    const unsigned __power = __size >> 23,
                   __lost = __power < __least_normal ? __least_normal - __power : 0;
    const unsigned __kept =
        __lost ? (__size & 0x7fffff) | 0x800000 : __size - ((__least_normal - 1) << 23);
    const unsigned __shift = __dropped + __lost < 31 ? __dropped + __lost : 31;
    const unsigned __rounded =
        (__kept + (1u << (__shift - 1)) - 1 + (__kept >> __shift & 1)) >> __shift;
    const unsigned __limit = __largest + (__saturation == __NV_NOSAT);
    return (__bits >> 24 & 0x80) | (__rounded < __limit ? __rounded : __limit);
}

__PLINTH_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __x,
                                                 __nv_fp8_interpretation_t __format) {
    __half_raw __result;
    const unsigned __size = __x & 0x7f;
    if (__size > (__format == __NV_E4M3 ? 0x7eu : 0x7cu))
        __result.x = 0x7fff;
    else if (__format == __NV_E5M2)
        __result.x = __x << 8;
    else {
        // In a half, these bits stand for a 256th of the value.
        __result.x = (__x & 0x80) << 8 | __size << 7;
        __result = __float2half(__half2float(__result) * 256);
    }
    return __result;
}

__PLINTH_BOTH __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t __x,
                                                     __nv_fp8_interpretation_t __format) {
    return __half2(__half(__nv_cvt_fp8_to_halfraw(__x & 0xff, __format)),
                   __half(__nv_cvt_fp8_to_halfraw(__x >> 8, __format)));
}

namespace __plinth {
// A float that rounds to eight bits as the value itself does.
template <class _Tp> __PLINTH_BOTH auto __for_fp8(_Tp __x) -> decltype(__to_odd(+__x)) {
    return __to_odd(__x);
}
__PLINTH_BOTH float __for_fp8(__half __x) { return __half2float(__x); }
__PLINTH_BOTH float __for_fp8(__nv_bfloat16 __x) { return __bfloat162float(__x); }

template <class _Tp>
__PLINTH_BOTH unsigned __to_fp8x2(_Tp __pair, __nv_saturation_t __saturation,
                                  __nv_fp8_interpretation_t __format) {
    return __nv_cvt_float_to_fp8(__for_fp8(__pair.x), __saturation, __format) |
           __nv_cvt_float_to_fp8(__for_fp8(__pair.y), __saturation, __format) << 8;
}

// Towards zero and clamped. A NaN gives 0, or only the top bit of 64.
template <class _Int> __PLINTH_BOTH _Int __from_fp8(float __x) {
    const _Int __least = _Int(-1) < 0 ? _Int(1ull << (8 * sizeof(_Int) - 1)) : 0, __most = ~__least;
    if (__x != __x)
        return sizeof(_Int) == 8 ? _Int(1ull << 63) : 0;
    return __x <= float(__least) ? __least : __x >= float(__most) ? __most : _Int(__x);
}
} // namespace __plinth

#define __PLINTH_TO_FP8(name, T, Value)                                                            \
    __PLINTH_LAZY __PLINTH_BOTH __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(                       \
        T __x, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {               \
        return __nv_cvt_float_to_fp8(__plinth::__for_fp8(Value(__x)), __saturation, __format);     \
    }
#define __PLINTH_TO_FP8X2(name, T, Value)                                                          \
    __PLINTH_LAZY __PLINTH_BOTH __nv_fp8x2_storage_t __nv_cvt_##name##_to_fp8x2(                   \
        T __x, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {               \
        return __plinth::__to_fp8x2(Value(__x), __saturation, __format);                           \
    }
__PLINTH_TO_FP8X2(float2, float2, float2)
__PLINTH_TO_FP8X2(double2, double2, double2)
__PLINTH_TO_FP8X2(halfraw2, __half2_raw, __half2)
__PLINTH_TO_FP8X2(bfloat16raw2, __nv_bfloat162_raw, __nv_bfloat162)
__PLINTH_TO_FP8(double, double, double)
__PLINTH_TO_FP8(halfraw, __half_raw, __half)
__PLINTH_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16)
#undef __PLINTH_TO_FP8X2
#undef __PLINTH_TO_FP8

#define __PLINTH_FP8_TO(T)                                                                         \
    __PLINTH_BOTH explicit operator T() const { return __plinth::__from_fp8<T>(float(*this)); }

// Constructors saturate.
#define __PLINTH_FP8(name, format)                                                                 \
    struct __nv_fp8_##name {                                                                       \
        __nv_fp8_storage_t __x;                                                                    \
        __nv_fp8_##name() = default;                                                               \
        template <class _Tp, class = decltype(__plinth::__for_fp8(_Tp()))>                         \
        __PLINTH_BOTH explicit __nv_fp8_##name(_Tp __value)                                        \
            : __x(__nv_cvt_float_to_fp8(__plinth::__for_fp8(__value), __NV_SATFINITE, format)) {}  \
        __PLINTH_BOTH explicit operator __half() const {                                           \
            return __nv_cvt_fp8_to_halfraw(__x, format);                                           \
        }                                                                                          \
        __PLINTH_BOTH explicit operator float() const {                                            \
            return __half2float(__nv_cvt_fp8_to_halfraw(__x, format));                             \
        }                                                                                          \
        __PLINTH_BOTH explicit operator double() const { return float(*this); }                    \
        __PLINTH_BOTH explicit operator __nv_bfloat16() const {                                    \
            return __float2bfloat16(float(*this));                                                 \
        }                                                                                          \
        __PLINTH_BOTH explicit operator bool() const { return __x & 0x7f; }                        \
        __PLINTH_FP8_TO(char);                                                                     \
        __PLINTH_FP8_TO(signed char);                                                              \
        __PLINTH_FP8_TO(unsigned char);                                                            \
        __PLINTH_FP8_TO(short);                                                                    \
        __PLINTH_FP8_TO(unsigned short);                                                           \
        __PLINTH_FP8_TO(int);                                                                      \
        __PLINTH_FP8_TO(unsigned);                                                                 \
        __PLINTH_FP8_TO(long);                                                                     \
        __PLINTH_FP8_TO(unsigned long);                                                            \
        __PLINTH_FP8_TO(long long);                                                                \
        __PLINTH_FP8_TO(unsigned long long);                                                       \
    };                                                                                             \
    struct __nv_fp8x2_##name {                                                                     \
        __nv_fp8x2_storage_t __x;                                                                  \
        __nv_fp8x2_##name() = default;                                                             \
        template <class _Tp, class = decltype(_Tp::y)>                                             \
        __PLINTH_BOTH explicit __nv_fp8x2_##name(_Tp __pair)                                       \
            : __x(__plinth::__to_fp8x2(__pair, __NV_SATFINITE, format)) {}                         \
        __PLINTH_BOTH explicit operator __half2() const {                                          \
            return __nv_cvt_fp8x2_to_halfraw2(__x, format);                                        \
        }                                                                                          \
        __PLINTH_BOTH explicit operator float2() const {                                           \
            return __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x, format));                        \
        }                                                                                          \
    };                                                                                             \
    struct __nv_fp8x4_##name {                                                                     \
        __nv_fp8x4_storage_t __x;                                                                  \
        __nv_fp8x4_##name() = default;                                                             \
        template <class _Tp>                                                                       \
        __PLINTH_BOTH explicit __nv_fp8x4_##name(_Tp __low, _Tp __high)                            \
            : __x(__nv_fp8x2_##name(__low).__x | unsigned(__nv_fp8x2_##name(__high).__x) << 16) {} \
        template <class _Tp, class = decltype(_Tp::w)>                                             \
        __PLINTH_BOTH explicit __nv_fp8x4_##name(_Tp __all)                                        \
            : __nv_fp8x4_##name(make_double2(__all.x, __all.y), make_double2(__all.z, __all.w)) {} \
        __PLINTH_BOTH explicit operator float4() const {                                           \
            const float2 __low = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x & 0xffff, format)); \
            const float2 __high = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x >> 16, format));   \
            return make_float4(__low.x, __low.y, __high.x, __high.y);                              \
        }                                                                                          \
    };
__PLINTH_FP8(e4m3, __NV_E4M3)
__PLINTH_FP8(e5m2, __NV_E5M2)
#undef __PLINTH_FP8
#undef __PLINTH_FP8_TO
