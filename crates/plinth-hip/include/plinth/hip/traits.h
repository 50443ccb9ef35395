// The few type traits that the headers need. <type_traits> would be slower to parse, and must not
// come before the device's maths.
#pragma once

#include <hip/hip_common.h>

namespace __plinth {

template <bool Condition, class T = void> struct when {};
template <class T> struct when<true, T> {
    typedef T type;
};

// Keeps a parameter out of deduction.
template <class T> struct exactly {
    typedef T type;
};

// Numbered as hipChannelFormatKind is.
enum { SIGNED, UNSIGNED, FLOATING, NOT_SCALAR };
template <class T> struct scalar_kind {
    static constexpr int value = NOT_SCALAR;
};
#define __PLINTH_SCALAR(T, kind)                                                                   \
    template <> struct scalar_kind<T> {                                                            \
        static constexpr int value = kind;                                                         \
    };
__PLINTH_SCALAR(bool, UNSIGNED)
__PLINTH_SCALAR(char, SIGNED)
__PLINTH_SCALAR(signed char, SIGNED)
__PLINTH_SCALAR(short, SIGNED)
__PLINTH_SCALAR(int, SIGNED)
__PLINTH_SCALAR(long, SIGNED)
__PLINTH_SCALAR(long long, SIGNED)
__PLINTH_SCALAR(unsigned char, UNSIGNED)
__PLINTH_SCALAR(unsigned short, UNSIGNED)
__PLINTH_SCALAR(unsigned, UNSIGNED)
__PLINTH_SCALAR(unsigned long, UNSIGNED)
__PLINTH_SCALAR(unsigned long long, UNSIGNED)
__PLINTH_SCALAR(float, FLOATING)
__PLINTH_SCALAR(double, FLOATING)
#undef __PLINTH_SCALAR

template <class T> struct is_number {
    static constexpr bool value = scalar_kind<T>::value != NOT_SCALAR || __is_enum(T);
};

template <class To, class From> __PLINTH_BOTH To bit_cast(const From &from) {
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    To to;
    __builtin_memcpy((void *)&to, (const void *)&from, sizeof to);
    return to;
}

} // namespace __plinth
