// cuRAND's generators XORWOW and Philox, which give the same integers as NVIDIA's.
#pragma once

#include <hip/hip_vector_types.h>
#include <plinth/hip/generated/xorwow_jumps.h>

// Programs read and write whole states, so these have the sizes of NVIDIA's.
typedef struct curandStateXORWOW {
    unsigned d, v[5];
    // Normal numbers are made in pairs. These say whether the second is waiting, and hold it.
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    // How many words of the output have been used.
    unsigned STATE;
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

namespace __plinth {
// Marsaglia's xorshift, to which XORWOW adds a counter.
__PLINTH_BOTH void __xorshift(unsigned (&__v)[5]) {
    const unsigned __t = __v[0] ^ __v[0] >> 2;
    for (int __i = 0; __i < 4; __i++)
        __v[__i] = __v[__i + 1];
    __v[4] ^= __v[4] << 4 ^ __t ^ __t << 1;
}

constexpr unsigned __xorwow_increment = 362437;
// Its subsequences start this power of two apart.
constexpr int __xorwow_spacing = 67;

// Takes `__count` times 2^`__power` steps. Steps are linear over GF(2), so many of them give a sum
// of the next 160 states.
__host__ __device__ inline void __xorshift_jump(unsigned (&__v)[5], unsigned long long __count,
                                                int __power) {
    for (; __count; __count &= __count - 1) {
        const unsigned *const __terms = __xorwow_jump(__power + __builtin_ctzll(__count));
        unsigned __sum[5] = {};
        for (int __step = 0; __step < 160; __step++, __xorshift(__v))
            for (int __i = 0; __i < 5; __i++)
                __sum[__i] ^= __v[__i] & -(__terms[__step / 32] >> __step % 32 & 1);
        for (int __i = 0; __i < 5; __i++)
            __v[__i] = __sum[__i];
    }
}

__PLINTH_BOTH void __add_to_pair(unsigned &__low, unsigned &__high, unsigned long long __count) {
    __count += (unsigned long long)__high << 32 | __low;
    __low = __count, __high = __count >> 32;
}
} // namespace __plinth

__PLINTH_BOTH unsigned curand(curandState *__state) {
    __plinth::__xorshift(__state->v);
    return __state->v[4] + (__state->d += __plinth::__xorwow_increment);
}

__PLINTH_BOTH void skipahead(unsigned long long __count, curandState *__state) {
    __plinth::__xorshift_jump(__state->v, __count, 0);
    __state->d += __plinth::__xorwow_increment * unsigned(__count);
}

__PLINTH_BOTH void skipahead_sequence(unsigned long long __count, curandState *__state) {
    __plinth::__xorshift_jump(__state->v, __count, __plinth::__xorwow_spacing);
}

__PLINTH_BOTH void curand_init(unsigned long long __seed, unsigned long long __sequence,
                               unsigned long long __offset, curandState *__state) {
    const unsigned __a = 1099087573u * (unsigned(__seed) ^ 0xaad26b49u),
                   __b = 2591861531u * (unsigned(__seed >> 32) ^ 0xf7dcefddu);
    *__state = {6615241 + __a + __b,
                {123456789 + __a, 362436069 ^ __a, 521288629 + __b, 88675123 ^ __b, 5783321 + __a},
                0,
                0,
                0,
                0};
    skipahead_sequence(__sequence, __state);
    skipahead(__offset, __state);
}

// Salmon and others, "Parallel random numbers: as easy as 1, 2, 3".
__PLINTH_BOTH uint4 curand_Philox4x32_10(uint4 __c, uint2 __key) {
    for (int __round = 0; __round < 10; __round++, __key.x += 0x9e3779b9, __key.y += 0xbb67ae85) {
        const unsigned long long __p = 0xd2511f53ull * __c.x, __q = 0xcd9e8d57ull * __c.z;
        __c = make_uint4(__q >> 32 ^ __c.y ^ __key.x, __q, __p >> 32 ^ __c.w ^ __key.y, __p);
    }
    return __c;
}

__PLINTH_BOTH void skipahead(unsigned long long __count, curandStatePhilox4_32_10_t *__state) {
    uint4 &__counter = __state->ctr;
    const unsigned long long __before = (unsigned long long)__counter.y << 32 | __counter.x;
    const unsigned long long __blocks = __count / 4 + (__state->STATE + __count % 4) / 4;
    __state->STATE = (__state->STATE + __count) % 4;
    __plinth::__add_to_pair(__counter.x, __counter.y, __blocks);
    __plinth::__add_to_pair(__counter.z, __counter.w, __before + __blocks < __before);
    __state->output = curand_Philox4x32_10(__counter, __state->key);
}

__PLINTH_BOTH void skipahead_sequence(unsigned long long __count,
                                      curandStatePhilox4_32_10_t *__state) {
    __plinth::__add_to_pair(__state->ctr.z, __state->ctr.w, __count);
    skipahead(0, __state);
}

__PLINTH_BOTH void curand_init(unsigned long long __seed, unsigned long long __sequence,
                               unsigned long long __offset, curandStatePhilox4_32_10_t *__state) {
    const uint4 __counter = make_uint4(0, 0, __sequence, __sequence >> 32);
    *__state = {__counter, __counter, make_uint2(__seed, __seed >> 32), 0, 0, 0, 0, 0};
    skipahead(__offset, __state);
}

__PLINTH_BOTH unsigned curand(curandStatePhilox4_32_10_t *__state) {
    const uint4 __all = __state->output;
    const unsigned __used = __state->STATE;
    if (__used == 3)
        skipahead(1, __state);
    else
        __state->STATE++;
    return __used == 0 ? __all.x : __used == 1 ? __all.y : __used == 2 ? __all.z : __all.w;
}

__PLINTH_BOTH uint4 curand4(curandStatePhilox4_32_10_t *__state) {
    const uint4 __a = __state->output;
    skipahead(4, __state);
    const uint4 __b = __state->output;
    switch (__state->STATE) {
    case 0:
        return __a;
    case 1:
        return make_uint4(__a.y, __a.z, __a.w, __b.x);
    case 2:
        return make_uint4(__a.z, __a.w, __b.x, __b.y);
    default:
        return make_uint4(__a.w, __b.x, __b.y, __b.z);
    }
}
