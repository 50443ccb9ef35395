// Half precision: __half and __half2.
#pragma once

#include <plinth/hip/narrow.h>

namespace __plinth {
__PLINTH_STANDS_FOR("ptx.cvt.rn.f16.f32")
__PLINTH_BOTH unsigned short __half_bits(float __x) {
    return __x != __x ? 0x7fff : __bit_cast<unsigned short>(_Float16(__x));
}

// Rounding twice can go wrong only from a tie, which ends in zeros and is no half.
__PLINTH_STANDS_FOR("half_fma") __PLINTH_BOTH float __half_fma(float __a, float __b, float __c) {
    const float __near = __builtin_fmaf(__a, __b, __c);
    const int __is_short = (__bit_cast<unsigned>(__near) & 0xfff) == 0;
    if (__is_short & int(float(_Float16(__near)) != __near))
        return __odd_fma<int>(__a, __b, __c);
    return __near;
}
} // namespace __plinth

#define _Narrow __half
#define _Pair __half2
#define _NarrowBits __half_raw
#define _PairBits __half2_raw
#define __PLINTH_NAME(a, b) a##half##b
#define __PLINTH_PAIR_NAME(a) a##half2half2
#define __PLINTH_WIDEN(bits) float(__plinth::__bit_cast<_Float16>(uint16_t(bits)))
#define __PLINTH_NARROW __plinth::__half_bits
#define __PLINTH_TYPE "f16"
#define __PLINTH_ODD_FMA __plinth::__half_fma
#include <plinth/hip/narrow_type.h>

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

template <> inline hipChannelFormatDesc hipCreateChannelDesc<__half>() {
    return hipCreateChannelDescHalf();
}
