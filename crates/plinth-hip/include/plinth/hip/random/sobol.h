// Sobol's quasi-random sequence, with 32 or 64 bits. A state follows one dimension of it.
#pragma once

#include <plinth/hip/random/distributions.h>

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];

namespace __plinth {
template <class _Word> struct _Sobol {
    // The next point, with its index.
    _Word __index, __point, __directions[8 * sizeof(_Word)];
};

// Point `i` is the sum of the directions that the Gray code of `i` selects.
template <class _Word> __PLINTH_BOTH _Word __sobol_point(const _Word *__directions, _Word __index) {
    _Word __point = 0;
    for (_Word __code = __index ^ __index >> 1; __code; __code &= __code - 1)
        __point ^= __directions[__builtin_ctzll(__code)];
    return __point;
}

__PLINTH_BOTH float __uniform(unsigned long long __word) {
    return __uniform(unsigned(__word >> 32));
}
__PLINTH_BOTH double __uniform_double(unsigned __word) { return __word * 0x1p-32 + 0x1p-32; }
__PLINTH_BOTH double __uniform_double(unsigned long long __word) {
    return (__word >> 11) * 0x1p-53 + 0x1p-54;
}

// The inverse of the normal distribution, which keeps the points evenly spread. It refines a rough
// value (Abramowitz and Stegun, 26.2.22) by Halley's method.
template <class _Word> __PLINTH_BOTH double __normal_of(_Word __word) {
    const bool __is_upper = __word >> (8 * sizeof(_Word) - 1);
    const double __tail = (_Word(__is_upper ? ~__word : __word) + 0.5) / (_Word(-1) + 1.0);
    const double __t = sqrt(-2 * log(__tail));
    double __x = (2.30753 + 0.27061 * __t) / (1 + __t * (0.99229 + 0.04481 * __t)) - __t;
    for (int __step = 0; __step < 3; __step++) {
        const double __u =
            (erfc(-__x * M_SQRT1_2) / 2 - __tail) * sqrt(2 * M_PI) * exp(__x * __x / 2);
        __x -= __u / (1 + __x * __u / 2);
    }
    return __is_upper ? -__x : __x;
}
} // namespace __plinth

typedef __plinth::_Sobol<unsigned> curandStateSobol32, curandStateSobol32_t;
typedef __plinth::_Sobol<unsigned long long> curandStateSobol64, curandStateSobol64_t;

#define __PLINTH_DRAW template <class _Word> __PLINTH_BOTH
#define __PLINTH_STATE __plinth::_Sobol<_Word> *__state

__PLINTH_DRAW void skipahead(unsigned long long __count, __PLINTH_STATE) {
    __state->__index += _Word(__count);
    __state->__point = __plinth::__sobol_point(__state->__directions, __state->__index);
}
__PLINTH_DRAW void curand_init(const _Word *__directions, unsigned long long __offset,
                               __PLINTH_STATE) {
    __state->__index = 0;
    for (unsigned __bit = 0; __bit < 8 * sizeof(_Word); __bit++)
        __state->__directions[__bit] = __directions[__bit];
    skipahead(__offset, __state);
}
__PLINTH_DRAW _Word curand(__PLINTH_STATE) {
    const _Word __point = __state->__point, __top = ~(_Word(-1) >> 1);
    __state->__point ^= __state->__directions[__builtin_ctzll(++__state->__index | __top)];
    return __point;
}
__PLINTH_DRAW float curand_uniform(__PLINTH_STATE) { return __plinth::__uniform(curand(__state)); }
__PLINTH_DRAW double curand_uniform_double(__PLINTH_STATE) {
    return __plinth::__uniform_double(curand(__state));
}
__PLINTH_DRAW double curand_normal_double(__PLINTH_STATE) {
    return __plinth::__normal_of(curand(__state));
}
__PLINTH_DRAW float curand_normal(__PLINTH_STATE) { return curand_normal_double(__state); }
__PLINTH_DRAW double curand_log_normal_double(__PLINTH_STATE, double __mean, double __deviation) {
    return exp(__mean + __deviation * curand_normal_double(__state));
}
__PLINTH_DRAW float curand_log_normal(__PLINTH_STATE, float __mean, float __deviation) {
    return curand_log_normal_double(__state, __mean, __deviation);
}
#undef __PLINTH_STATE
#undef __PLINTH_DRAW
