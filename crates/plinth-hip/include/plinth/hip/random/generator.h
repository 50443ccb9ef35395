// Arrays of random numbers. They are made on the host, and copied to the device in the stream's
// order.
#pragma once

#include <hip/hip_runtime_api.h>
#include <plinth/hip/random/sobol.h>

#include <new>
#include <vector>

typedef enum curandStatus {
    CURAND_STATUS_SUCCESS = 0,
    CURAND_STATUS_VERSION_MISMATCH = 100,
    CURAND_STATUS_NOT_INITIALIZED,
    CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_TYPE_ERROR,
    CURAND_STATUS_OUT_OF_RANGE,
    CURAND_STATUS_LENGTH_NOT_MULTIPLE,
    CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
    CURAND_STATUS_LAUNCH_FAILURE = 201,
    CURAND_STATUS_PREEXISTING_FAILURE,
    CURAND_STATUS_INITIALIZATION_FAILED,
    CURAND_STATUS_ARCH_MISMATCH,
    CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

// Only XORWOW, which is the default, Philox and Sobol's unscrambled sequences can be created.
typedef enum curandRngType {
    CURAND_RNG_PSEUDO_DEFAULT = 100,
    CURAND_RNG_PSEUDO_XORWOW,
    CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141,
    CURAND_RNG_PSEUDO_MT19937,
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200,
    CURAND_RNG_QUASI_SOBOL32,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
    CURAND_RNG_QUASI_SOBOL64,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;

typedef enum curandOrdering {
    CURAND_ORDERING_PSEUDO_BEST = 100,
    CURAND_ORDERING_PSEUDO_DEFAULT,
    CURAND_ORDERING_PSEUDO_SEEDED,
    CURAND_ORDERING_PSEUDO_LEGACY,
    CURAND_ORDERING_PSEUDO_DYNAMIC,
    CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

typedef enum curandDirectionVectorSet {
    CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    CURAND_DIRECTION_VECTORS_64_JOEKUO6 = 103
} curandDirectionVectorSet_t;

extern "C" {
// The direction vectors of 20,000 dimensions, of 32 or of 64 bits.
void *__plinth_sobol_directions(unsigned __bits);
}

typedef struct curandGenerator_st {
    // The bits of Sobol's points, or 0 if it is pseudo-random.
    unsigned __sobol_bits = 0, __dimensions = 1;
    bool __is_philox = false, __is_for_host = false;
    hipStream_t __stream = nullptr;
    unsigned long long __seed = 0, __start = 0, __position = 0;
    // XORWOW's subsequences, each at its next word. They are started when first needed.
    std::vector<curandState> __sequences;
    // What the distributions keep between the two numbers of a pair.
    int boxmuller_flag = 0, boxmuller_flag_double = 0;
    float boxmuller_extra = 0;
    double boxmuller_extra_double = 0;
} *curandGenerator_t;

// The generator's next word. Its subsequences take turns, with one word each of XORWOW's or four of
// Philox's.
inline unsigned curand(curandGenerator_t __generator) {
    constexpr unsigned __xorwows = 4096, __philoxes = 65536;
    const unsigned long long __position = __generator->__position++;
    if (__generator->__is_philox) {
        curandStatePhilox4_32_10_t __state;
        curand_init(__generator->__seed, __position / 4 % __philoxes,
                    __position / 4 / __philoxes * 4 + __position % 4, &__state);
        return curand(&__state);
    }
    std::vector<curandState> &__all = __generator->__sequences;
    if (__all.empty()) {
        curandState __state;
        curand_init(__generator->__seed, 0, __position / __xorwows, &__state);
        for (unsigned __i = 0; __i < __xorwows; __i++, skipahead_sequence(1, &__state)) {
            __all.push_back(__state);
            if (__i < __position % __xorwows)
                curand(&__all.back());
        }
    }
    return curand(&__all[__position % __xorwows]);
}

namespace __plinth {
inline curandStatus_t __create_generator(curandGenerator_t *__created, curandRngType_t __type,
                                         bool __is_for_host) {
    const bool __is_philox = __type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    const unsigned __bits =
        __type == CURAND_RNG_QUASI_SOBOL64                                         ? 64
        : __type == CURAND_RNG_QUASI_SOBOL32 || __type == CURAND_RNG_QUASI_DEFAULT ? 32
                                                                                   : 0;
    if (!__bits && !__is_philox && __type != CURAND_RNG_PSEUDO_DEFAULT &&
        __type != CURAND_RNG_PSEUDO_XORWOW)
        return CURAND_STATUS_TYPE_ERROR;
    if (!__created || !(*__created = new (std::nothrow) curandGenerator_st))
        return CURAND_STATUS_ALLOCATION_FAILED;
    (*__created)->__is_philox = __is_philox, (*__created)->__is_for_host = __is_for_host;
    (*__created)->__sobol_bits = __bits;
    return CURAND_STATUS_SUCCESS;
}

template <class _Fn> curandStatus_t __with_generator(curandGenerator_t __generator, _Fn __use) {
    if (__generator)
        __use();
    return __generator ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

template <class _Tp, class _Fn>
curandStatus_t __generate(curandGenerator_t __generator, _Tp *__to, size_t __count, _Fn __draw) {
    if (!__generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    // A graph would copy the same numbers each time, from memory that is gone.
    hipStreamCaptureStatus __capture = hipStreamCaptureStatusNone;
    if (!__generator->__is_for_host &&
        (hipStreamIsCapturing(__generator->__stream, &__capture) || __capture))
        return CURAND_STATUS_LAUNCH_FAILURE;
    // A copy of this much has been read when its call returns, without waiting for the stream.
    std::vector<_Tp> __part((1 << 20) / sizeof(_Tp));
    for (size_t __done = 0; __done < __count; __done += __part.size()) {
        const size_t __length = __count - __done < __part.size() ? __count - __done : __part.size();
        _Tp *const __made = __generator->__is_for_host ? __to + __done : __part.data();
        for (size_t __i = 0; __i < __length; __i++)
            __made[__i] = __draw();
        if (!__generator->__is_for_host &&
            hipMemcpyAsync(__to + __done, __made, __length * sizeof(_Tp), hipMemcpyDefault,
                           __generator->__stream))
            return CURAND_STATUS_LAUNCH_FAILURE;
    }
    return CURAND_STATUS_SUCCESS;
}

// Sobol's points are stored by dimension: all their first coordinates, then all their second.
template <class _Word, class _Tp, class _Fn>
curandStatus_t __generate_points(curandGenerator_t __generator, _Tp *__to, size_t __count,
                                 _Fn __draw) {
    if (__count % __generator->__dimensions)
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    constexpr unsigned __bits = 8 * sizeof(_Word);
    const _Word *const __directions = static_cast<_Word *>(__plinth_sobol_directions(__bits));
    const size_t __points = __count / __generator->__dimensions;
    size_t __made = 0;
    _Sobol<_Word> __state;
    const curandStatus_t __status = __generate(__generator, __to, __count, [&] {
        if (__made % __points == 0)
            curand_init(__directions + __made / __points * __bits, __generator->__position,
                        &__state);
        return __made++, _Tp(__draw(&__state));
    });
    __generator->__position += __points;
    return __status;
}
} // namespace __plinth

// Returns the points of a quasi-random generator. `value` is an expression of `__state`.
#define __PLINTH_RETURN_POINTS(value)                                                              \
    if (__generator && __generator->__sobol_bits == 32)                                            \
        return __plinth::__generate_points<unsigned>(                                              \
            __generator, __to, __count, [=](curandStateSobol32 *__state) { return value; });       \
    if (__generator && __generator->__sobol_bits == 64)                                            \
    return __plinth::__generate_points<unsigned long long>(                                        \
        __generator, __to, __count, [=](curandStateSobol64 *__state) { return value; })

inline curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **__vectors,
                                                  curandDirectionVectorSet_t __set) {
    if (!__vectors || __set != CURAND_DIRECTION_VECTORS_32_JOEKUO6)
        return CURAND_STATUS_OUT_OF_RANGE;
    return *__vectors = (curandDirectionVectors32_t *)__plinth_sobol_directions(32),
           CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **__vectors,
                                                  curandDirectionVectorSet_t __set) {
    if (!__vectors || __set != CURAND_DIRECTION_VECTORS_64_JOEKUO6)
        return CURAND_STATUS_OUT_OF_RANGE;
    return *__vectors = (curandDirectionVectors64_t *)__plinth_sobol_directions(64),
           CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t __generator,
                                                              unsigned __dimensions) {
    if (__generator && !__generator->__sobol_bits)
        return CURAND_STATUS_TYPE_ERROR;
    if (__dimensions < 1 || __dimensions > 20000)
        return CURAND_STATUS_OUT_OF_RANGE;
    return __plinth::__with_generator(__generator, [=] {
        __generator->__dimensions = __dimensions, __generator->__position = __generator->__start;
    });
}

inline curandStatus_t curandCreateGenerator(curandGenerator_t *__created, curandRngType_t __type) {
    return __plinth::__create_generator(__created, __type, false);
}
inline curandStatus_t curandCreateGeneratorHost(curandGenerator_t *__created,
                                                curandRngType_t __type) {
    return __plinth::__create_generator(__created, __type, true);
}
inline curandStatus_t curandDestroyGenerator(curandGenerator_t __generator) {
    return __plinth::__with_generator(__generator, [=] { delete __generator; });
}
inline curandStatus_t curandSetStream(curandGenerator_t __generator, hipStream_t __stream) {
    return __plinth::__with_generator(__generator, [=] { __generator->__stream = __stream; });
}
inline curandStatus_t curandSetGeneratorOffset(curandGenerator_t __generator,
                                               unsigned long long __offset) {
    return __plinth::__with_generator(__generator, [=] {
        __generator->__start = __generator->__position = __offset, __generator->__sequences.clear();
    });
}
inline curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t __generator,
                                                         unsigned long long __seed) {
    if (__generator && __generator->__sobol_bits)
        return CURAND_STATUS_TYPE_ERROR;
    return __plinth::__with_generator(__generator, [=] {
        // NVIDIA's Philox goes on from a quarter of the way that it has come.
        if (__generator->__is_philox)
            __generator->__position = __generator->__start +=
                (__generator->__position - __generator->__start) / 4;
        __generator->__seed = __seed, __generator->__sequences.clear();
    });
}
inline curandStatus_t curandSetGeneratorOrdering(curandGenerator_t __generator,
                                                 curandOrdering_t __ordering) {
    const bool __is_quasi = __generator && __generator->__sobol_bits;
    if (__ordering == CURAND_ORDERING_PSEUDO_SEEDED ||
        __is_quasi != (__ordering == CURAND_ORDERING_QUASI_DEFAULT))
        return CURAND_STATUS_OUT_OF_RANGE;
    return __plinth::__with_generator(__generator, [] {});
}
inline curandStatus_t curandGenerateSeeds(curandGenerator_t __generator) {
    return __plinth::__with_generator(__generator, [] {});
}

inline curandStatus_t curandGenerate(curandGenerator_t __generator, unsigned *__to,
                                     size_t __count) {
    if (__generator && __generator->__sobol_bits == 64)
        return CURAND_STATUS_TYPE_ERROR;
    __PLINTH_RETURN_POINTS(curand(__state));
    return __plinth::__generate(__generator, __to, __count, [=] { return curand(__generator); });
}
inline curandStatus_t curandGenerateLongLong(curandGenerator_t __generator,
                                             unsigned long long *__to, size_t __count) {
    if (__generator && __generator->__sobol_bits != 64)
        return CURAND_STATUS_TYPE_ERROR;
    __PLINTH_RETURN_POINTS(curand(__state));
    return CURAND_STATUS_NOT_INITIALIZED;
}
inline curandStatus_t curandGenerateUniform(curandGenerator_t __generator, float *__to,
                                            size_t __count) {
    __PLINTH_RETURN_POINTS(curand_uniform(__state));
    return __plinth::__generate(__generator, __to, __count,
                                [=] { return curand_uniform(__generator); });
}
inline curandStatus_t curandGenerateUniformDouble(curandGenerator_t __generator, double *__to,
                                                  size_t __count) {
    __PLINTH_RETURN_POINTS(curand_uniform_double(__state));
    return __plinth::__generate(__generator, __to, __count,
                                [=] { return __plinth::__uniform_of_two_words(__generator); });
}
inline curandStatus_t curandGeneratePoisson(curandGenerator_t __generator, unsigned *__to,
                                            size_t __count, double __mean) {
    if (__generator && __generator->__sobol_bits)
        return CURAND_STATUS_TYPE_ERROR;
    if (!(__mean > 0 && __mean <= 400000))
        return CURAND_STATUS_OUT_OF_RANGE;
    return __plinth::__generate(__generator, __to, __count,
                                [=] { return curand_poisson(__generator, __mean); });
}

#define __PLINTH_GENERATE(name, T, value)                                                          \
    inline curandStatus_t name(curandGenerator_t __generator, T *__to, size_t __count, T __mean,   \
                               T __deviation) {                                                    \
        __PLINTH_RETURN_POINTS(value);                                                             \
        if (__count % 2)                                                                           \
            return CURAND_STATUS_LENGTH_NOT_MULTIPLE;                                              \
        const curandGenerator_t __state = __generator;                                             \
        return __plinth::__generate(__generator, __to, __count, [=] { return value; });            \
    }
__PLINTH_GENERATE(curandGenerateNormal, float, __mean + __deviation * curand_normal(__state))
__PLINTH_GENERATE(curandGenerateNormalDouble, double,
                  __mean + __deviation * curand_normal_double(__state))
__PLINTH_GENERATE(curandGenerateLogNormal, float, curand_log_normal(__state, __mean, __deviation))
__PLINTH_GENERATE(curandGenerateLogNormalDouble, double,
                  curand_log_normal_double(__state, __mean, __deviation))
#undef __PLINTH_GENERATE
#undef __PLINTH_RETURN_POINTS
