// Half precision: __half and __half2.
#pragma once

#include <plinth/hip/narrow.h>

namespace __plinth {
__PLINTH_BOTH float __half_widen(unsigned short bits) { return float(bit_cast<_Float16>(bits)); }
__PLINTH_BOTH unsigned short __half_narrow(float x) {
    return bit_cast<unsigned short>(_Float16(x));
}
} // namespace __plinth

__PLINTH_NARROW(__half, __half2, half)

typedef __half half;
typedef __half2 half2;

template <> inline hipChannelFormatDesc hipCreateChannelDesc<__half>() {
    return hipCreateChannelDescHalf();
}
