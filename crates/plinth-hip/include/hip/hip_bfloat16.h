// hip_bfloat16, the older of HIP's two types for the upper half of a float.
#pragma once

#include <hip/hip_common.h>

#include <stdint.h>

#ifndef __cplusplus
typedef struct {
    uint16_t data;
} hip_bfloat16;
#else
#include <iosfwd>

struct hip_bfloat16 {
    enum truncate_t { truncate };

    uint16_t data;

    hip_bfloat16() = default;
    explicit __PLINTH_BOTH hip_bfloat16(float __x) : data(__upper_half(__x, true)) {}
    explicit __PLINTH_BOTH hip_bfloat16(float __x, truncate_t) : data(__upper_half(__x, false)) {}
    __PLINTH_BOTH hip_bfloat16 &operator=(float __x) { return *this = hip_bfloat16(__x); }
    __PLINTH_BOTH operator float() const { return __builtin_bit_cast(float, uint32_t(data) << 16); }

    static __PLINTH_BOTH hip_bfloat16 round_to_bfloat16(float __x) { return hip_bfloat16(__x); }
    static __PLINTH_BOTH hip_bfloat16 round_to_bfloat16(float __x, truncate_t) {
        return hip_bfloat16(__x, truncate);
    }

private:
    static __PLINTH_BOTH uint16_t __upper_half(float __x, bool __is_rounded) {
        const uint32_t __bits = __builtin_bit_cast(uint32_t, __x);
        if (__x != __x)
            return __bits >> 16 | (uint16_t(__bits) != 0);
        return (__bits + (__is_rounded ? 0x7fff + (__bits >> 16 & 1) : 0)) >> 16;
    }
};

#define __PLINTH_OPERATOR(sign)                                                                    \
    __PLINTH_BOTH hip_bfloat16 operator sign(hip_bfloat16 __a, hip_bfloat16 __b) {                 \
        return hip_bfloat16(float(__a) sign float(__b));                                           \
    }                                                                                              \
    __PLINTH_BOTH hip_bfloat16 &operator sign##=(hip_bfloat16 & __a, hip_bfloat16 __b) {           \
        return __a = __a sign __b;                                                                 \
    }
__PLINTH_OPERATOR(+)
__PLINTH_OPERATOR(-)
__PLINTH_OPERATOR(*)
__PLINTH_OPERATOR(/)
#undef __PLINTH_OPERATOR

__PLINTH_BOTH hip_bfloat16 operator+(hip_bfloat16 __a) { return __a; }
__PLINTH_BOTH hip_bfloat16 operator-(hip_bfloat16 __a) { return __a.data ^= 0x8000, __a; }
__PLINTH_BOTH hip_bfloat16 &operator++(hip_bfloat16 &__a) { return __a += hip_bfloat16(1); }
__PLINTH_BOTH hip_bfloat16 &operator--(hip_bfloat16 &__a) { return __a -= hip_bfloat16(1); }
__PLINTH_BOTH hip_bfloat16 operator++(hip_bfloat16 &__a, int) {
    const hip_bfloat16 __before = __a;
    return ++__a, __before;
}
__PLINTH_BOTH hip_bfloat16 operator--(hip_bfloat16 &__a, int) {
    const hip_bfloat16 __before = __a;
    return --__a, __before;
}

template <class _Char, class _Traits>
std::basic_ostream<_Char, _Traits> &operator<<(std::basic_ostream<_Char, _Traits> &__stream,
                                               hip_bfloat16 __x) {
    return __stream << float(__x);
}

namespace std {
__PLINTH_BOTH bool isinf(hip_bfloat16 __x) { return (__x.data & 0x7fff) == 0x7f80; }
__PLINTH_BOTH bool isnan(hip_bfloat16 __x) { return (__x.data & 0x7fff) > 0x7f80; }
} // namespace std
#endif
