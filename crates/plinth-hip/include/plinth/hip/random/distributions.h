// cuRAND's distributions, for either generator. A uniform number lies in (0, 1].
#pragma once

#include <plinth/hip/random/engines.h>

#include <math.h>

namespace __plinth {
__PLINTH_BOTH float __uniform(unsigned __word) { return __word * 0x1p-32f + 0x1p-33f; }

template <class _State> __PLINTH_BOTH double __uniform_of_two_words(_State *__state) {
    const unsigned long long __low = curand(__state), __high = curand(__state);
    return (__low ^ __high << 21) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's transform.
template <class _Pair, class _Tp> __PLINTH_BOTH _Pair __normal_pair(_Tp __first, _Tp __second) {
    const _Tp __radius = sqrt(-2 * log(__first)), __angle = __second * _Tp(2 * M_PI);
    _Pair __pair;
    __pair.x = __radius * sin(__angle), __pair.y = __radius * cos(__angle);
    return __pair;
}

enum __pair_kind { __of_normal = 1, __of_log_normal };

// The second of a pair waits for the next draw of its kind, and is lost to one of the other.
template <class _Tp, class _Fn>
__PLINTH_BOTH _Tp __one_of_pair(__pair_kind __kind, int &__waiting, _Tp &__second, _Fn __make) {
    if (__waiting == __kind) {
        __waiting = 0;
        return __second;
    }
    const auto __pair = __make();
    __waiting = __kind, __second = __pair.y;
    return __pair.x;
}

template <class _Vector, class _Pair>
__PLINTH_BOTH _Vector __two_pairs(const _Pair &__a, const _Pair &__b) {
    _Vector __all;
    __all.x = __a.x, __all.y = __a.y, __all.z = __b.x, __all.w = __b.y;
    return __all;
}
} // namespace __plinth

#define __PLINTH_DRAW template <class _State> __PLINTH_BOTH

__PLINTH_DRAW float curand_uniform(_State *__state) { return __plinth::__uniform(curand(__state)); }
__PLINTH_BOTH double curand_uniform_double(curandState *__state) {
    return __plinth::__uniform_of_two_words(__state);
}
__PLINTH_BOTH double curand_uniform_double(curandStatePhilox4_32_10_t *__state) {
    return curand(__state) * 0x1p-32 + 0x1p-32;
}
__PLINTH_DRAW double2 curand_uniform2_double(_State *__state) {
    const double __first = __plinth::__uniform_of_two_words(__state);
    return make_double2(__first, __plinth::__uniform_of_two_words(__state));
}
__PLINTH_DRAW float4 curand_uniform4(_State *__state) {
    using __plinth::__uniform;
    const uint4 __all = curand4(__state);
    return make_float4(__uniform(__all.x), __uniform(__all.y), __uniform(__all.z),
                       __uniform(__all.w));
}

__PLINTH_DRAW float2 curand_normal2(_State *__state) {
    const float __first = curand_uniform(__state);
    return __plinth::__normal_pair<float2>(__first, curand_uniform(__state));
}
__PLINTH_DRAW double2 curand_normal2_double(_State *__state) {
    const double2 __both = curand_uniform2_double(__state);
    return __plinth::__normal_pair<double2, double>(__both.x, __both.y);
}

// `kind` is `_double` or nothing.
#define __PLINTH_NORMAL(T, kind)                                                                   \
    __PLINTH_DRAW T curand_normal##kind(_State *__state) {                                         \
        return __plinth::__one_of_pair(__plinth::__of_normal, __state->boxmuller_flag##kind,       \
                                       __state->boxmuller_extra##kind,                             \
                                       [=] { return curand_normal2##kind(__state); });             \
    }                                                                                              \
    __PLINTH_DRAW T##4 curand_normal4##kind(_State *__state) {                                     \
        const T##2 __first = curand_normal2##kind(__state);                                        \
        return __plinth::__two_pairs<T##4>(__first, curand_normal2##kind(__state));                \
    }                                                                                              \
    __PLINTH_DRAW T##2 curand_log_normal2##kind(_State *__state, T __mean, T __deviation) {        \
        const T##2 __both = curand_normal2##kind(__state);                                         \
        return make_##T##2(exp(__mean + __deviation * __both.x),                                   \
                           exp(__mean + __deviation * __both.y));                                  \
    }                                                                                              \
    __PLINTH_DRAW T curand_log_normal##kind(_State *__state, T __mean, T __deviation) {            \
        return __plinth::__one_of_pair(                                                            \
            __plinth::__of_log_normal, __state->boxmuller_flag##kind,                              \
            __state->boxmuller_extra##kind,                                                        \
            [=] { return curand_log_normal2##kind(__state, __mean, __deviation); });               \
    }                                                                                              \
    __PLINTH_DRAW T##4 curand_log_normal4##kind(_State *__state, T __mean, T __deviation) {        \
        const T##2 __first = curand_log_normal2##kind(__state, __mean, __deviation);               \
        return __plinth::__two_pairs<T##4>(                                                        \
            __first, curand_log_normal2##kind(__state, __mean, __deviation));                      \
    }
__PLINTH_NORMAL(float, )
__PLINTH_NORMAL(double, _double)
#undef __PLINTH_NORMAL

__PLINTH_DRAW double4 curand_uniform4_double(_State *__state) {
    const double2 __first = curand_uniform2_double(__state);
    return __plinth::__two_pairs<double4>(__first, curand_uniform2_double(__state));
}

// Knuth's product for a small mean, and Hoermann's transformed rejection for a large one.
__PLINTH_DRAW unsigned curand_poisson(_State *__state, double __mean) {
    if (!(__mean >= 10)) {
        unsigned __count = 0;
        for (double __product = exp(__mean); (__product *= curand_uniform(__state)) > 1;)
            __count++;
        return __count;
    }
    if (__mean >= 0x1p33)
        return ~0u;
    const double __b = 0.931 + 2.53 * sqrt(__mean), __a = 0.02483 * __b - 0.059;
    for (;;) {
        const double2 __both = curand_uniform2_double(__state);
        const double __u = __both.x - 0.5, __v = __both.y, __edge = 0.5 - fabs(__u);
        const double __count = floor((2 * __a / __edge + __b) * __u + __mean + 0.43);
        const bool __is_inside = __edge >= 0.07 && __v <= 0.9277 - 3.6224 / (__b - 2);
        if (__is_inside)
            return fmin(__count, 0x1p32 - 1);
        const double __height =
            __v * (1.1239 + 1.1328 / (__b - 3.4)) / (__a / (__edge * __edge) + __b);
        if (__count >= 0 && log(__height) <= __count * log(__mean) - __mean - lgamma(__count + 1))
            return fmin(__count, 0x1p32 - 1);
    }
}
#undef __PLINTH_DRAW
