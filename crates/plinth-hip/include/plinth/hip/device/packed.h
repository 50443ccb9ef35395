// CUDA's operations on the two halves or four bytes of a word. They are macros for instances of two
// templates, since every CUDA file would pay for parsing so many functions.
#pragma once

#include <plinth/hip/device/special.h>

namespace __plinth {
// Applies a function of two ints to each pair of `_Part`s, and keeps the low bits of each result.
template <class _Part, class _Fn>
__PLINTH_DEVICE unsigned __each_part(unsigned __x, unsigned __y, _Fn __function) {
    constexpr int __bits = 8 * sizeof(_Part);
    unsigned __word = 0;
    for (int __at = 0; __at < 32; __at += __bits) {
        const unsigned __part = __function(_Part(__x >> __at), _Part(__y >> __at));
        __word |= (__part & ((1u << __bits) - 1)) << __at;
    }
    return __word;
}

template <class _Part> __PLINTH_DEVICE int __saturated(int __x) {
    constexpr int __least = _Part(-1) < 0 ? -(1 << (8 * sizeof(_Part) - 1)) : 0;
    return min(max(__x, __least), __least + (1 << 8 * sizeof(_Part)) - 1);
}

// clang-format off
enum class _Packed {
    _ABS, _ABS_SATURATED, _NEGATE, _NEGATE_SATURATED, _ADD, _ADD_SATURATED, _SUBTRACT,
    _SUBTRACT_SATURATED, _HALF_SUM, _AVERAGE, _DISTANCE, _TOTAL_DISTANCE, _MAX, _MIN
};

template <_Packed _Operation, class _Part>
__PLINTH_DEVICE unsigned __packed_arithmetic(unsigned __x, unsigned __y = 0) {
    unsigned __total = 0;
    const unsigned __word = __each_part<_Part>(__x, __y, [&](int __a, int __b) -> int {
        switch (_Operation) {
        case _Packed::_ABS: return abs(__a);
        case _Packed::_ABS_SATURATED: return __saturated<_Part>(abs(__a));
        case _Packed::_NEGATE: return -__a;
        case _Packed::_NEGATE_SATURATED: return __saturated<_Part>(-__a);
        case _Packed::_ADD: return __a + __b;
        case _Packed::_ADD_SATURATED: return __saturated<_Part>(__a + __b);
        case _Packed::_SUBTRACT: return __a - __b;
        case _Packed::_SUBTRACT_SATURATED: return __saturated<_Part>(__a - __b);
        case _Packed::_HALF_SUM: return (__a + __b) >> 1;
        // Halves are rounded away from zero.
        case _Packed::_AVERAGE: return (__a + __b + (__a + __b >= 0)) >> 1;
        case _Packed::_DISTANCE: return abs(__a - __b);
        case _Packed::_TOTAL_DISTANCE: return __total += abs(__a - __b);
        case _Packed::_MAX: return max(__a, __b);
        case _Packed::_MIN: return min(__a, __b);
        }
    });
    return _Operation == _Packed::_TOTAL_DISTANCE ? __total : __word;
}
// clang-format on

// Each part of the result is one of three values, by how the operands' parts compare.
template <class _Part, int _Less, int _Equal, int _Greater>
__PLINTH_DEVICE unsigned __packed_order(unsigned __x, unsigned __y) {
    return __each_part<_Part>(__x, __y, [](int __a, int __b) {
        return __a < __b ? _Less : __a == __b ? _Equal : _Greater;
    });
}
} // namespace __plinth

#define __PLINTH_PACKED(operation, Part)                                                           \
    __plinth::__packed_arithmetic<__plinth::_Packed::operation, Part>

#define __vabs2 __PLINTH_PACKED(_ABS, short)
#define __vabs4 __PLINTH_PACKED(_ABS, signed char)
#define __vabsss2 __PLINTH_PACKED(_ABS_SATURATED, short)
#define __vabsss4 __PLINTH_PACKED(_ABS_SATURATED, signed char)
#define __vneg2 __PLINTH_PACKED(_NEGATE, short)
#define __vneg4 __PLINTH_PACKED(_NEGATE, signed char)
#define __vnegss2 __PLINTH_PACKED(_NEGATE_SATURATED, short)
#define __vnegss4 __PLINTH_PACKED(_NEGATE_SATURATED, signed char)
#define __vadd2 __PLINTH_PACKED(_ADD, unsigned short)
#define __vadd4 __PLINTH_PACKED(_ADD, unsigned char)
#define __vaddss2 __PLINTH_PACKED(_ADD_SATURATED, short)
#define __vaddss4 __PLINTH_PACKED(_ADD_SATURATED, signed char)
#define __vaddus2 __PLINTH_PACKED(_ADD_SATURATED, unsigned short)
#define __vaddus4 __PLINTH_PACKED(_ADD_SATURATED, unsigned char)
#define __vsub2 __PLINTH_PACKED(_SUBTRACT, unsigned short)
#define __vsub4 __PLINTH_PACKED(_SUBTRACT, unsigned char)
#define __vsubss2 __PLINTH_PACKED(_SUBTRACT_SATURATED, short)
#define __vsubss4 __PLINTH_PACKED(_SUBTRACT_SATURATED, signed char)
#define __vsubus2 __PLINTH_PACKED(_SUBTRACT_SATURATED, unsigned short)
#define __vsubus4 __PLINTH_PACKED(_SUBTRACT_SATURATED, unsigned char)
#define __vhaddu2 __PLINTH_PACKED(_HALF_SUM, unsigned short)
#define __vhaddu4 __PLINTH_PACKED(_HALF_SUM, unsigned char)
#define __vavgs2 __PLINTH_PACKED(_AVERAGE, short)
#define __vavgs4 __PLINTH_PACKED(_AVERAGE, signed char)
#define __vavgu2 __PLINTH_PACKED(_AVERAGE, unsigned short)
#define __vavgu4 __PLINTH_PACKED(_AVERAGE, unsigned char)
#define __vabsdiffs2 __PLINTH_PACKED(_DISTANCE, short)
#define __vabsdiffs4 __PLINTH_PACKED(_DISTANCE, signed char)
#define __vabsdiffu2 __PLINTH_PACKED(_DISTANCE, unsigned short)
#define __vabsdiffu4 __PLINTH_PACKED(_DISTANCE, unsigned char)
#define __vsads2 __PLINTH_PACKED(_TOTAL_DISTANCE, short)
#define __vsads4 __PLINTH_PACKED(_TOTAL_DISTANCE, signed char)
#define __vsadu2 __PLINTH_PACKED(_TOTAL_DISTANCE, unsigned short)
#define __vsadu4 __PLINTH_PACKED(_TOTAL_DISTANCE, unsigned char)
#define __vmaxs2 __PLINTH_PACKED(_MAX, short)
#define __vmaxs4 __PLINTH_PACKED(_MAX, signed char)
#define __vmaxu2 __PLINTH_PACKED(_MAX, unsigned short)
#define __vmaxu4 __PLINTH_PACKED(_MAX, unsigned char)
#define __vmins2 __PLINTH_PACKED(_MIN, short)
#define __vmins4 __PLINTH_PACKED(_MIN, signed char)
#define __vminu2 __PLINTH_PACKED(_MIN, unsigned short)
#define __vminu4 __PLINTH_PACKED(_MIN, unsigned char)

#define __vseteq2 __plinth::__packed_order<unsigned short, 0, 1, 0>
#define __vseteq4 __plinth::__packed_order<unsigned char, 0, 1, 0>
#define __vsetne2 __plinth::__packed_order<unsigned short, 1, 0, 1>
#define __vsetne4 __plinth::__packed_order<unsigned char, 1, 0, 1>
#define __vsetlts2 __plinth::__packed_order<short, 1, 0, 0>
#define __vsetlts4 __plinth::__packed_order<signed char, 1, 0, 0>
#define __vsetltu2 __plinth::__packed_order<unsigned short, 1, 0, 0>
#define __vsetltu4 __plinth::__packed_order<unsigned char, 1, 0, 0>
#define __vsetles2 __plinth::__packed_order<short, 1, 1, 0>
#define __vsetles4 __plinth::__packed_order<signed char, 1, 1, 0>
#define __vsetleu2 __plinth::__packed_order<unsigned short, 1, 1, 0>
#define __vsetleu4 __plinth::__packed_order<unsigned char, 1, 1, 0>
#define __vsetgts2 __plinth::__packed_order<short, 0, 0, 1>
#define __vsetgts4 __plinth::__packed_order<signed char, 0, 0, 1>
#define __vsetgtu2 __plinth::__packed_order<unsigned short, 0, 0, 1>
#define __vsetgtu4 __plinth::__packed_order<unsigned char, 0, 0, 1>
#define __vsetges2 __plinth::__packed_order<short, 0, 1, 1>
#define __vsetges4 __plinth::__packed_order<signed char, 0, 1, 1>
#define __vsetgeu2 __plinth::__packed_order<unsigned short, 0, 1, 1>
#define __vsetgeu4 __plinth::__packed_order<unsigned char, 0, 1, 1>
#define __vcmpeq2 __plinth::__packed_order<unsigned short, 0, -1, 0>
#define __vcmpeq4 __plinth::__packed_order<unsigned char, 0, -1, 0>
#define __vcmpne2 __plinth::__packed_order<unsigned short, -1, 0, -1>
#define __vcmpne4 __plinth::__packed_order<unsigned char, -1, 0, -1>
#define __vcmplts2 __plinth::__packed_order<short, -1, 0, 0>
#define __vcmplts4 __plinth::__packed_order<signed char, -1, 0, 0>
#define __vcmpltu2 __plinth::__packed_order<unsigned short, -1, 0, 0>
#define __vcmpltu4 __plinth::__packed_order<unsigned char, -1, 0, 0>
#define __vcmples2 __plinth::__packed_order<short, -1, -1, 0>
#define __vcmples4 __plinth::__packed_order<signed char, -1, -1, 0>
#define __vcmpleu2 __plinth::__packed_order<unsigned short, -1, -1, 0>
#define __vcmpleu4 __plinth::__packed_order<unsigned char, -1, -1, 0>
#define __vcmpgts2 __plinth::__packed_order<short, 0, 0, -1>
#define __vcmpgts4 __plinth::__packed_order<signed char, 0, 0, -1>
#define __vcmpgtu2 __plinth::__packed_order<unsigned short, 0, 0, -1>
#define __vcmpgtu4 __plinth::__packed_order<unsigned char, 0, 0, -1>
#define __vcmpges2 __plinth::__packed_order<short, 0, -1, -1>
#define __vcmpges4 __plinth::__packed_order<signed char, 0, -1, -1>
#define __vcmpgeu2 __plinth::__packed_order<unsigned short, 0, -1, -1>
#define __vcmpgeu4 __plinth::__packed_order<unsigned char, 0, -1, -1>

namespace __plinth {
// The greatest or least of three, or of a sum and a third, and with `_Relu` never less than 0.
template <class _Part, bool _IsMax, bool _Adds, bool _Relu>
__PLINTH_DEVICE _Part __extreme(_Part __a, _Part __b, _Part __c) {
    const auto __pick = [](_Part __x, _Part __y) { return (__x < __y) == _IsMax ? __y : __x; };
    const _Part __result =
        __pick(_Adds ? _Part(unsigned(__a) + unsigned(__b)) : __pick(__a, __b), __c);
    return _Relu && __result < 0 ? 0 : __result;
}
template <class _Part, bool _IsMax, bool _Adds, bool _Relu>
__PLINTH_DEVICE unsigned __extreme_of_halves(unsigned __a, unsigned __b, unsigned __c) {
    const unsigned short __low = __extreme<_Part, _IsMax, _Adds, _Relu>(__a, __b, __c);
    return __low | unsigned(__extreme<_Part, _IsMax, _Adds, _Relu>(__a >> 16, __b >> 16, __c >> 16))
                       << 16;
}
template <bool _IsMax> __PLINTH_DEVICE int __relu_of_two(int __a, int __b) {
    return __extreme<int, _IsMax, false, true>(__a, __b, __b);
}
template <bool _IsMax> __PLINTH_DEVICE unsigned __relu_of_two_halves(unsigned __a, unsigned __b) {
    return __extreme_of_halves<short, _IsMax, false, true>(__a, __b, __b);
}

// The greater or lesser, and whether the first is.
template <class _Part, bool _IsMax>
__PLINTH_DEVICE _Part __chosen(_Part __a, _Part __b, bool *__is_first) {
    return (*__is_first = _IsMax ? __a >= __b : __a <= __b) ? __a : __b;
}
template <class _Part, bool _IsMax>
__PLINTH_DEVICE unsigned __chosen_halves(unsigned __a, unsigned __b, bool *__high, bool *__low) {
    const unsigned short __part = __chosen<_Part, _IsMax>(__a, __b, __low);
    return __part | unsigned(__chosen<_Part, _IsMax>(__a >> 16, __b >> 16, __high)) << 16;
}
} // namespace __plinth

#define __vimax3_s32 __plinth::__extreme<int, true, false, false>
#define __vimax3_u32 __plinth::__extreme<unsigned, true, false, false>
#define __vimax3_s32_relu __plinth::__extreme<int, true, false, true>
#define __vimax3_s16x2 __plinth::__extreme_of_halves<short, true, false, false>
#define __vimax3_u16x2 __plinth::__extreme_of_halves<unsigned short, true, false, false>
#define __vimax3_s16x2_relu __plinth::__extreme_of_halves<short, true, false, true>
#define __viaddmax_s32 __plinth::__extreme<int, true, true, false>
#define __viaddmax_u32 __plinth::__extreme<unsigned, true, true, false>
#define __viaddmax_s32_relu __plinth::__extreme<int, true, true, true>
#define __viaddmax_s16x2 __plinth::__extreme_of_halves<short, true, true, false>
#define __viaddmax_u16x2 __plinth::__extreme_of_halves<unsigned short, true, true, false>
#define __viaddmax_s16x2_relu __plinth::__extreme_of_halves<short, true, true, true>
#define __vimax_s32_relu __plinth::__relu_of_two<true>
#define __vimax_s16x2_relu __plinth::__relu_of_two_halves<true>
#define __vibmax_s32 __plinth::__chosen<int, true>
#define __vibmax_u32 __plinth::__chosen<unsigned, true>
#define __vibmax_s16x2 __plinth::__chosen_halves<short, true>
#define __vibmax_u16x2 __plinth::__chosen_halves<unsigned short, true>
#define __vimin3_s32 __plinth::__extreme<int, false, false, false>
#define __vimin3_u32 __plinth::__extreme<unsigned, false, false, false>
#define __vimin3_s32_relu __plinth::__extreme<int, false, false, true>
#define __vimin3_s16x2 __plinth::__extreme_of_halves<short, false, false, false>
#define __vimin3_u16x2 __plinth::__extreme_of_halves<unsigned short, false, false, false>
#define __vimin3_s16x2_relu __plinth::__extreme_of_halves<short, false, false, true>
#define __viaddmin_s32 __plinth::__extreme<int, false, true, false>
#define __viaddmin_u32 __plinth::__extreme<unsigned, false, true, false>
#define __viaddmin_s32_relu __plinth::__extreme<int, false, true, true>
#define __viaddmin_s16x2 __plinth::__extreme_of_halves<short, false, true, false>
#define __viaddmin_u16x2 __plinth::__extreme_of_halves<unsigned short, false, true, false>
#define __viaddmin_s16x2_relu __plinth::__extreme_of_halves<short, false, true, true>
#define __vimin_s32_relu __plinth::__relu_of_two<false>
#define __vimin_s16x2_relu __plinth::__relu_of_two_halves<false>
#define __vibmin_s32 __plinth::__chosen<int, false>
#define __vibmin_u32 __plinth::__chosen<unsigned, false>
#define __vibmin_s16x2 __plinth::__chosen_halves<short, false>
#define __vibmin_u16x2 __plinth::__chosen_halves<unsigned short, false>
