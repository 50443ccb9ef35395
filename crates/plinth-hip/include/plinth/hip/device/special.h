// The maths that HIP adds to C's and that OpenCL.std lacks: min and max, norms, inverse error
// functions and Bessel functions. They compute in double, from series and iterations.
#pragma once

#include <plinth/hip/device/math.h>

#include <math.h>

namespace __plinth {
template <class T> __PLINTH_BOTH T lesser(T a, T b) { return b < a ? b : a; }
template <class T> __PLINTH_BOTH T greater(T a, T b) { return a < b ? b : a; }
__PLINTH_BOTH float lesser(float a, float b) { return fminf(a, b); }
__PLINTH_BOTH float greater(float a, float b) { return fmaxf(a, b); }
__PLINTH_BOTH double lesser(double a, double b) { return fmin(a, b); }
__PLINTH_BOTH double greater(double a, double b) { return fmax(a, b); }

template <class A, class B>
using common = decltype(typename when<is_number<A>::value, A>::type() +
                        typename when<is_number<B>::value, B>::type());
} // namespace __plinth

// Less specialised than any program's or library's own, which therefore win.
template <class A, class B> __PLINTH_BOTH __plinth::common<A, B> min(A a, B b) {
    return __plinth::lesser(__plinth::common<A, B>(a), __plinth::common<A, B>(b));
}
template <class A, class B> __PLINTH_BOTH __plinth::common<A, B> max(A a, B b) {
    return __plinth::greater(__plinth::common<A, B>(a), __plinth::common<A, B>(b));
}

namespace __plinth {
constexpr double PI = 3.141592653589793, SQRT_PI = 1.772453850905516, SQRT_2 = 1.4142135623730951;
constexpr double EULER_GAMMA = 0.5772156649015329;

__host__ __device__ inline double erfcx(double x) {
    if (x < 25) {
        const double square = x * x;
        return ::exp(square) * (1 + ::fma(x, x, -square)) * ::erfc(x);
    }
    double sum = 1;
    for (int k = 8; k > 0; k--)
        sum = 1 - sum * (2 * k - 1) / (2 * x * x);
    return sum / (x * SQRT_PI);
}

// The x >= 0 with erf(x) = y and erfc(x) = rest. Whichever is smaller holds the precision.
__host__ __device__ inline double inverse_error(double y, double rest) {
    if (rest <= 0)
        return rest == 0 ? __builtin_inf() : __builtin_nan("");
    double x = y < 0.5 ? y * SQRT_PI / 2 : ::sqrt(-::log(rest));
    for (int step = 0; step < 7; step++) {
        // Newton's method; in the tail on log(erfc), which is nearly a parabola.
        const double scaled = erfcx(x);
        x += y < 0.5 ? (y - ::erf(x)) * ::exp(x * x) * SQRT_PI / 2
                     : (::log(scaled) - x * x - ::log(rest)) * scaled * SQRT_PI / 2;
    }
    return x;
}
__host__ __device__ inline double erfinv(double y) {
    return ::copysign(inverse_error(::fabs(y), 1 - ::fabs(y)), y);
}
__host__ __device__ inline double erfcinv(double y) {
    return y > 1 ? -inverse_error(y - 1, 2 - y) : inverse_error(1 - y, y);
}

struct Bessel {
    double j[2], y[2];
};

// Orders 0 and 1 at x >= 0: Miller's recurrence with Neumann's series, then Hankel's expansion.
__host__ __device__ inline Bessel bessel(double x) {
    Bessel b = {};
    const double logarithm = ::log(x / 2) + EULER_GAMMA;
    if (x < 1e-8)
        return {{1, x / 2}, {2 / PI * logarithm, -2 / (PI * x)}};
    if (x == __builtin_inf())
        return b;
    if (x < 25) {
        double odd = 0, even = 1e-200, norm = 0, y0 = 0, y1 = 0;
        for (int k = int(x) + 14; k > 0; k--) {
            const double below = 4 * k / x * even - odd, sign = k % 2 ? -1 : 1;
            norm += 2 * even;
            y0 += sign * even / k;
            y1 += sign * (below - odd) / k;
            odd = below;
            even = (4 * k - 2) / x * odd - even;
        }
        norm += even;
        const double j0 = even / norm, j1 = odd / norm;
        return {{j0, j1},
                {2 / PI * (logarithm * j0 - 2 * y0 / norm),
                 2 / PI * (logarithm * j1 - j0 / x + y1 / norm)}};
    }
    const double sine = ::sin(x), cosine = ::cos(x), scale = 1 / ::sqrt(PI * x);
    for (int n = 0; n < 2; n++) {
        double p = 1, q = 0, term = 1;
        for (int k = 1; k < 24; k++) {
            term *= (4 * n - (2 * k - 1) * (2 * k - 1)) / (8 * k * x) * (k % 2 ? 1 : -1);
            p += k % 2 ? 0 : term;
            q += k % 2 ? term : 0;
        }
        const double c = n ? sine - cosine : sine + cosine, s = n ? -sine - cosine : sine - cosine;
        b.j[n] = scale * (p * c - q * s);
        b.y[n] = scale * (p * s + q * c);
    }
    return b;
}

// Order n from orders 0 and 1.
__host__ __device__ inline double recur_up(int n, double x, double previous, double value) {
    if (n == 0)
        return previous;
    for (int k = 1; k < n && ::isfinite(value); k++) {
        const double next = 2 * k / x * value - previous;
        previous = value, value = next;
    }
    return value;
}
__host__ __device__ inline double jn(int n, double x) {
    if (n < 0)
        return __builtin_nan("");
    const double size = ::fabs(x), sign = x < 0 && n % 2 ? -1 : 1;
    const Bessel b = bessel(size);
    if (n < 2 || n < size)
        return sign * recur_up(n, size, b.j[0], b.j[1]);
    // Upwards is unstable here, so multiply the ratios of a continued fraction.
    double ratio = 0, product = 1;
    for (int k = n + 40 + int(::sqrt(40.0 * n)); k > 1; k--) {
        ratio = size / (2 * k - size * ratio);
        if (k <= n)
            product *= ratio;
    }
    const bool from_first = ::fabs(b.j[1]) > ::fabs(b.j[0]);
    return sign * product * (from_first ? b.j[1] : b.j[0] * size / (2 - size * ratio));
}
__host__ __device__ inline double yn(int n, double x) {
    if (n < 0 || x < 0)
        return __builtin_nan("");
    const Bessel b = bessel(x);
    return recur_up(n, x, b.y[0], b.y[1]);
}

// The modified function of order 0 or 1, whose series has only positive terms.
__host__ __device__ inline double bessel_i(int n, double x) {
    double term = n ? x / 2 : 1, sum = term;
    for (int k = 1; ::fabs(term) > 1e-17 * ::fabs(sum); k++)
        sum += term *= x * x / (4.0 * k * (k + n));
    return sum;
}

template <class T> __host__ __device__ double norm(int count, const T *values) {
    double length = 0;
    for (int i = 0; i < count; i++)
        length = ::hypot(length, double(values[i]));
    return length;
}
} // namespace __plinth

#define __PLINTH_SPECIAL(where, name, shape, value)                                                \
    where inline double name shape(double) { return value; }                                       \
    where inline float name##f shape(float) { return float(value); }
#define __PLINTH_HOST_DEVICE __host__ __device__
#define __PLINTH_NX(T) (int n, T x)
#define __PLINTH_XYZW(T) (T x, T y, T z, T w)
#define __PLINTH_VALUES(T) (int count, const T *values)

// clang-format off
__PLINTH_SPECIAL(__PLINTH_HOST_DEVICE, erfcx, __PLINTH_X, __plinth::erfcx(x))
__PLINTH_SPECIAL(__PLINTH_HOST_DEVICE, erfinv, __PLINTH_X, __plinth::erfinv(x))
__PLINTH_SPECIAL(__PLINTH_HOST_DEVICE, erfcinv, __PLINTH_X, __plinth::erfcinv(x))
__PLINTH_SPECIAL(__PLINTH_HOST_DEVICE, normcdf, __PLINTH_X, erfc(-x / __plinth::SQRT_2) / 2)
__PLINTH_SPECIAL(__PLINTH_HOST_DEVICE, normcdfinv, __PLINTH_X,
                 -__plinth::SQRT_2 * __plinth::erfcinv(2.0 * x))
__PLINTH_SPECIAL(__PLINTH_HOST_DEVICE, rcbrt, __PLINTH_X, 1 / cbrt(x))
__PLINTH_SPECIAL(__device__, rhypot, __PLINTH_XY, 1 / hypot(x, y))
__PLINTH_SPECIAL(__device__, norm3d, __PLINTH_XYZ, hypot(hypot(x, y), z))
__PLINTH_SPECIAL(__device__, rnorm3d, __PLINTH_XYZ, 1 / hypot(hypot(x, y), z))
__PLINTH_SPECIAL(__device__, norm4d, __PLINTH_XYZW, hypot(hypot(x, y), hypot(z, w)))
__PLINTH_SPECIAL(__device__, rnorm4d, __PLINTH_XYZW, 1 / hypot(hypot(x, y), hypot(z, w)))
__PLINTH_SPECIAL(__device__, norm, __PLINTH_VALUES, __plinth::norm(count, values))
__PLINTH_SPECIAL(__device__, rnorm, __PLINTH_VALUES, 1 / __plinth::norm(count, values))
__PLINTH_SPECIAL(__device__, j0, __PLINTH_X, __plinth::jn(0, x))
__PLINTH_SPECIAL(__device__, j1, __PLINTH_X, __plinth::jn(1, x))
__PLINTH_SPECIAL(__device__, jn, __PLINTH_NX, __plinth::jn(n, x))
__PLINTH_SPECIAL(__device__, y0, __PLINTH_X, __plinth::yn(0, x))
__PLINTH_SPECIAL(__device__, y1, __PLINTH_X, __plinth::yn(1, x))
__PLINTH_SPECIAL(__device__, yn, __PLINTH_NX, __plinth::yn(n, x))
__PLINTH_SPECIAL(__device__, cyl_bessel_i0, __PLINTH_X, __plinth::bessel_i(0, x))
__PLINTH_SPECIAL(__device__, cyl_bessel_i1, __PLINTH_X, __plinth::bessel_i(1, x))

// CUDA has these on the host too; newer C libraries do.
#ifdef __PLINTH_CUDA__
#if !__GLIBC_PREREQ(2, 42)
__PLINTH_SPECIAL(__host__, rsqrt, __PLINTH_X, 1 / sqrt(x))
#endif
#if !__GLIBC_PREREQ(2, 41)
__PLINTH_SPECIAL(__host__, sinpi, __PLINTH_X, sin(__plinth::PI * fmod(x, 2)))
__PLINTH_SPECIAL(__host__, cospi, __PLINTH_X, cos(__plinth::PI * fmod(x, 2)))
#endif
#endif
// clang-format on
#undef __PLINTH_SPECIAL
