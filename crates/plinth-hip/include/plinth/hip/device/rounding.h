// Arithmetic and conversions with a stated rounding: `_rn` (nearest), `_rz` (towards zero), `_ru`
// (up) and `_rd` (down).
//
// SPIR-V arithmetic only rounds to nearest. A directed result is therefore the nearest one, moved
// one step when the exact error points that way. For doubles the error itself underflows in
// results below 1e-292, which stay rounded to nearest.
#pragma once

#include <plinth/hip/device/math.h>

namespace __plinth {
enum Rounding { rn, rz, ru, rd };

// Written as `fma`, so that the compiler cannot fuse them with their neighbours.
template <class T> __PLINTH_DEVICE T sum(T a, T b) { return fma(a, T(1), b); }
template <class T> __PLINTH_DEVICE T product(T a, T b) { return fma(a, b, T(-0.0)); }

// What `rounded`, the nearest to a + b, leaves out (Knuth's two-sum).
__PLINTH_DEVICE double sum_error(double a, double b, double rounded) {
    const double from_b = sum(rounded, -a);
    return sum(sum(a, -sum(rounded, -from_b)), sum(b, -from_b));
}

// `error` has the sign of the exact result less `nearest`; `finite` says that the exact one is.
template <Rounding R, class T> __PLINTH_DEVICE T direct(T nearest, double error, bool finite) {
    if (isinf(nearest))
        error = finite ? -nearest : 0;
    const bool up = error > 0 && (R == ru || (R == rz && nearest < 0));
    const bool down = error < 0 && (R == rd || (R == rz && nearest > 0));
    return up || down ? nextafter(nearest, T(up ? __builtin_inf() : -__builtin_inf())) : nearest;
}

template <Rounding R, class T> __PLINTH_DEVICE T multiply_add(T a, T b, T c) {
    const T nearest = fma(a, b, c);
    if (R == rn)
        return nearest;
    // Boldo and Muller's exact error of an fma.
    const double high = product<double>(a, b), low = fma(double(a), double(b), -high);
    const double first = sum<double>(c, low), second = sum(high, first);
    const double error = sum(sum(sum<double>(second, -nearest), sum_error(high, first, second)),
                             sum_error(c, low, first));
    // An exact zero from opposite signs is negative when rounding down.
    if (R == rd && nearest == 0 && error == 0)
        return -fma(-a, b, -c);
    return direct<R>(nearest, error, isfinite(a) && isfinite(b) && isfinite(c));
}
template <Rounding R, class T> __PLINTH_DEVICE T divide(T a, T b) {
    const T nearest = a / b;
    const double rest = fma(-double(nearest), double(b), double(a));
    return direct<R>(nearest, b < 0 ? -rest : rest, isfinite(a) && b != 0);
}
template <Rounding R, class T> __PLINTH_DEVICE T root(T a) {
    const T nearest = sqrt(a);
    return direct<R>(nearest, fma(-double(nearest), double(nearest), double(a)), false);
}

// Saturates, and gives 0 for NaN.
template <Rounding R, class I, class T> __PLINTH_DEVICE I to_integer(T x) {
    const bool is_signed = I(-1) < 0;
    const I most = I(~0ull >> (64 - 8 * sizeof(I) + is_signed)), least = ~most;
    const T whole = R == rn ? rint(x) : R == rz ? trunc(x) : R == ru ? ceil(x) : floor(x);
    return isnan(x) ? 0 : whole >= T(most) ? most : whole <= T(least) ? least : I(whole);
}
template <Rounding R, class T, class I> __PLINTH_DEVICE T from_integer(I x) {
    const T nearest = T(x);
    // Both parts are exact in a double, and so is the difference.
    const I low = x & 0x7ff;
    return direct<R>(nearest, sum(sum(double(x - low), -double(nearest)), double(low)), true);
}
} // namespace __plinth

#define __PLINTH_ARITHMETIC(R, T, f, fma)                                                          \
    __PLINTH_DEVICE T __##fma##_##R(T a, T b, T c) {                                               \
        return __plinth::multiply_add<__plinth::R>(a, b, c);                                       \
    }                                                                                              \
    __PLINTH_DEVICE T __##f##add_##R(T a, T b) { return __##fma##_##R(a, 1, b); }                  \
    __PLINTH_DEVICE T __##f##sub_##R(T a, T b) { return __##fma##_##R(a, 1, -b); }                 \
    __PLINTH_DEVICE T __##f##mul_##R(T a, T b) {                                                   \
        return __##fma##_##R(a, b, __plinth::R == __plinth::rd ? 0.0 : -0.0);                      \
    }                                                                                              \
    __PLINTH_DEVICE T __##f##div_##R(T a, T b) { return __plinth::divide<__plinth::R>(a, b); }     \
    __PLINTH_DEVICE T __##f##rcp_##R(T a) { return __##f##div_##R(1, a); }                         \
    __PLINTH_DEVICE T __##f##sqrt_##R(T a) { return __plinth::root<__plinth::R>(a); }

#define __PLINTH_CONVERSION(R, T, I, name)                                                         \
    __PLINTH_DEVICE I __##T##2##name##_##R(T x) {                                                  \
        return __plinth::to_integer<__plinth::R, I>(x);                                            \
    }                                                                                              \
    __PLINTH_DEVICE T __##name##2##T##_##R(I x) {                                                  \
        return __plinth::from_integer<__plinth::R, T>(x);                                          \
    }
#define __PLINTH_CONVERSIONS(R, T)                                                                 \
    __PLINTH_CONVERSION(R, T, int, int)                                                            \
    __PLINTH_CONVERSION(R, T, unsigned, uint)                                                      \
    __PLINTH_CONVERSION(R, T, long long, ll)                                                       \
    __PLINTH_CONVERSION(R, T, unsigned long long, ull)

#define __PLINTH_ROUNDING(R)                                                                       \
    __PLINTH_ARITHMETIC(R, float, f, fmaf)                                                         \
    __PLINTH_ARITHMETIC(R, double, d, fma)                                                         \
    __PLINTH_CONVERSIONS(R, float)                                                                 \
    __PLINTH_CONVERSIONS(R, double)                                                                \
    __PLINTH_DEVICE float __double2float_##R(double x) {                                           \
        return __plinth::direct<__plinth::R>(float(x), x - float(x), isfinite(x));                 \
    }
__PLINTH_ROUNDING(rn)
__PLINTH_ROUNDING(rz)
__PLINTH_ROUNDING(ru)
__PLINTH_ROUNDING(rd)
#undef __PLINTH_ROUNDING
#undef __PLINTH_CONVERSIONS
#undef __PLINTH_CONVERSION
#undef __PLINTH_ARITHMETIC

__PLINTH_DEVICE float __frsqrt_rn(float x) { return float(1 / sqrt(double(x))); }
