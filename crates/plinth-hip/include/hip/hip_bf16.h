// The upper half of a float: __hip_bfloat16 and __hip_bfloat162.
#pragma once

#include <plinth/hip/narrow.h>

namespace __plinth {
__PLINTH_BOTH float __hip_bfloat16_widen(unsigned short bits) {
    return bit_cast<float>(unsigned(bits) << 16);
}
__PLINTH_BOTH unsigned short __hip_bfloat16_narrow(float x) {
    const unsigned bits = bit_cast<unsigned>(x);
    return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
} // namespace __plinth

__PLINTH_NARROW(__hip_bfloat16, __hip_bfloat162, bfloat16)
