// The upper half of a float: __hip_bfloat16 and __hip_bfloat162.
#pragma once

#include <plinth/hip/narrow.h>

namespace __plinth {
__PLINTH_STANDS_FOR("ptx.cvt.rn.bf16.f32")
__PLINTH_BOTH unsigned short __bfloat16_bits(float __x) {
    const unsigned __bits = __bit_cast<unsigned>(__x);
    return __x != __x ? 0x7fff : (__bits + 0x7fff + (__bits >> 16 & 1)) >> 16;
}

// Rounding twice can go wrong only from a tie that the first rounding made.
__PLINTH_BOTH float __bfloat16_fma(float __a, float __b, float __c) {
    const float __near = __builtin_fmaf(__a, __b, __c), __part = __product(__a, __b);
    const int __is_tie = (__bit_cast<unsigned>(__near) & 0xffff) == 0x8000;
    if (__is_tie & (int(__sum(__near, -__part) != __c) | int(__sum(__near, -__c) != __part)))
        return __to_odd(__odd_fma<long, double>(__a, __b, __c));
    return __near;
}
} // namespace __plinth

#define _Narrow __hip_bfloat16
#define _Pair __hip_bfloat162
#define _NarrowBits __hip_bfloat16_raw
#define _PairBits __hip_bfloat162_raw
#define __PLINTH_NAME(a, b) a##bfloat16##b
#define __PLINTH_PAIR_NAME(a) a##bfloat162bfloat162
#define __PLINTH_WIDEN(bits) __plinth::__bit_cast<float>(unsigned(bits) << 16)
#define __PLINTH_NARROW __plinth::__bfloat16_bits
#define __PLINTH_TYPE "bf16"
#define __PLINTH_ODD_FMA __plinth::__bfloat16_fma
#include <plinth/hip/narrow_type.h>
