// Binary operations for scans.
#pragma once

#include <hip/hip_common.h>

namespace rocprim {
#define __PLINTH_OPERATION(name, result)                                                           \
    template <class T = void> struct name {                                                        \
        __PLINTH_BOTH constexpr T operator()(const T &a, const T &b) const { return result; }      \
    };                                                                                             \
    template <> struct name<void> {                                                                \
        template <class T> __PLINTH_BOTH constexpr T operator()(const T &a, const T &b) const {    \
            return result;                                                                         \
        }                                                                                          \
    };
__PLINTH_OPERATION(plus, a + b)
__PLINTH_OPERATION(multiplies, a *b)
__PLINTH_OPERATION(minimum, b < a ? b : a)
__PLINTH_OPERATION(maximum, a < b ? b : a)
#undef __PLINTH_OPERATION
} // namespace rocprim
