// Warps of 32, as sub-groups: votes, shuffles, matches and reductions. A `_sync` form waits for the
// threads that its mask names, on whatever branch they make the same call. The others work on the
// threads that are converged at the call.
#pragma once

#include <plinth/hip/device/spirv.h>
#include <plinth/hip/traits.h>

namespace __plinth {
constexpr int __warp_size = 32;
}
#ifndef __PLINTH_OWN_WARP_SIZE
static constexpr int warpSize = __plinth::__warp_size;
#endif

__PLINTH_DEVICE unsigned __lane_id() { return __spirv_BuiltInSubgroupLocalInvocationId(); }

namespace __plinth {
#ifdef __PLINTH_CUDA__
typedef unsigned _Lanes;
#else
typedef unsigned long long _Lanes;
#endif

__PLINTH_DEVICE unsigned __vote(bool __predicate) {
    return __spirv_GroupNonUniformBallot(_WARP, __predicate)[0];
}

// Folds the values of the active lanes in `__mask`, in lane order.
template <class _Fn>
__PLINTH_DEVICE unsigned __fold_lanes(unsigned __mask, unsigned __value, unsigned __sum, _Fn __f) {
    for (unsigned __rest = __vote(true); __rest; __rest &= __rest - 1) {
        const unsigned __lane = __builtin_ctz(__rest);
        const unsigned __theirs = __spirv_GroupNonUniformShuffle(_WARP, __value, __lane);
        if (__mask >> __lane & 1)
            __sum = __f(__sum, __theirs, __lane);
    }
    return __sum;
}
} // namespace __plinth

// SPIR-V has no masked operations. Plinth's driver replaces the calls of functions with these
// annotations. On another, their bodies are right while all the threads named are at the same call.
#define __PLINTH_KNOWN(__semantic)                                                                 \
    extern "C" __device__ inline __attribute__((__noinline__, __optnone__, __convergent__,         \
                                                __annotate__(__semantic))) unsigned
#define __PLINTH_MASKED(__name)                                                                    \
    __PLINTH_KNOWN("plinth.masked" #__name)                                                        \
    __plinth_masked##__name(unsigned __mask __attribute__((__unused__)),                           \
                            unsigned __value __attribute__((__unused__)),                          \
                            unsigned __lane __attribute__((__unused__)))
#define __PLINTH_FOLD(__name, __start, __combined)                                                 \
    __PLINTH_MASKED(__name) {                                                                      \
        return __plinth::__fold_lanes(__mask, __value, __start,                                    \
                                      [=](unsigned __a, unsigned __b,                              \
                                          unsigned __from                                          \
                                          __attribute__((__unused__))) { return __combined; });    \
    }
__PLINTH_KNOWN("plinth.active_lanes") __plinth_active_lanes() { return __plinth::__vote(true); }
__PLINTH_MASKED(_barrier) {
    __spirv_ControlBarrier(__plinth::_WARP, __plinth::_WARP, __plinth::_ALL_MEMORY);
    return 0;
}
__PLINTH_MASKED(_shuffle) {
    return __spirv_GroupNonUniformShuffle(__plinth::_WARP, __value, __lane);
}
__PLINTH_MASKED(_ballot) { return __plinth::__vote(__value) & __mask; }
__PLINTH_FOLD(_match, 0, __a | unsigned(__b == __value) << __from)
__PLINTH_FOLD(_add, 0, __a + __b)
__PLINTH_FOLD(_smin, __value, int(__b) < int(__a) ? __b : __a)
__PLINTH_FOLD(_smax, __value, int(__a) < int(__b) ? __b : __a)
__PLINTH_FOLD(_umin, __value, __b < __a ? __b : __a)
__PLINTH_FOLD(_umax, __value, __a < __b ? __b : __a)
__PLINTH_FOLD(_and, __value, __a &__b)
__PLINTH_FOLD(_or, __value, __a | __b)
__PLINTH_FOLD(_xor, 0, __a ^ __b)
#undef __PLINTH_FOLD
#undef __PLINTH_MASKED
#undef __PLINTH_KNOWN

namespace __plinth {
// A value of any type that can be copied as bytes, in the words that lanes exchange.
template <class _Tp> struct _Words {
    unsigned __words[(sizeof(_Tp) + 3) / 4];
    __PLINTH_DEVICE explicit _Words(const _Tp &__value) {
        __words[(sizeof(_Tp) - 1) / 4] = 0;
        __builtin_memcpy(__words, (const void *)&__value, sizeof(_Tp));
    }
};

// Passes each word of a value through `__f`.
template <class _Tp, class _Fn> __PLINTH_DEVICE _Tp __word_by_word(_Tp __value, _Fn __f) {
    _Words<_Tp> __all(__value);
    if (sizeof(_Tp) <= 8) {
        // With no loop, the commonest types are in registers from the start.
        __all.__words[0] = __f(__all.__words[0]);
        if (sizeof(_Tp) > 4)
            __all.__words[sizeof(_Tp) > 4] = __f(__all.__words[sizeof(_Tp) > 4]);
    } else {
#pragma unroll
        for (unsigned &__word : __all.__words)
            __word = __f(__word);
    }
    __builtin_memcpy((void *)&__value, __all.__words, sizeof(_Tp));
    return __value;
}

// The value that `__lane` holds.
template <class _Tp> __PLINTH_DEVICE _Tp __from_lane(_Tp __value, unsigned __lane) {
    return __word_by_word(__value, [=](unsigned __word) {
        return __spirv_GroupNonUniformShuffle(_WARP, __word, __lane);
    });
}
template <class _Tp>
__PLINTH_DEVICE _Tp __from_lane(unsigned __mask, _Tp __value, unsigned __lane) {
    // CUDA leaves the value of a lane outside the mask undefined, but sums in its samples need 0.
    const unsigned __kept = __mask == ~0u || __mask >> __lane % 32 & 1 ? ~0u : 0;
    return __word_by_word(__value, [=](unsigned __word) {
        return __plinth_masked_shuffle(__mask, __word, __lane) & __kept;
    });
}

// Reduces a value that is wider than a word, or no integer, in lane order.
template <class _Tp, class _Fn>
__PLINTH_DEVICE _Tp __reduce_lanes(unsigned __mask, _Tp __value, _Fn __f) {
    unsigned __rest = __plinth_masked_ballot(__mask, 1, 0);
    _Tp __sum = __from_lane(__mask, __value, __builtin_ctz(__rest));
    while (__rest &= __rest - 1)
        __sum = __f(__sum, __from_lane(__mask, __value, __builtin_ctz(__rest)));
    return __sum;
}
} // namespace __plinth

__PLINTH_DEVICE __plinth::_Lanes __lanemask_eq() { return 1u << __lane_id(); }
__PLINTH_DEVICE __plinth::_Lanes __lanemask_lt() { return (1u << __lane_id()) - 1; }
__PLINTH_DEVICE __plinth::_Lanes __lanemask_gt() { return ~1u << __lane_id(); }
__PLINTH_DEVICE __plinth::_Lanes __activemask() { return __plinth_active_lanes(); }

__PLINTH_DEVICE void __syncwarp(__plinth::_Lanes __mask = ~0u) {
    __plinth_masked_barrier(__mask, 0, 0);
}

__PLINTH_DEVICE __plinth::_Lanes __ballot(int __predicate) { return __plinth::__vote(__predicate); }
__PLINTH_DEVICE int __any(int __predicate) { return __ballot(__predicate) != 0; }
__PLINTH_DEVICE int __all(int __predicate) { return __ballot(!__predicate) == 0; }
__PLINTH_DEVICE __plinth::_Lanes __ballot_sync(__plinth::_Lanes __mask, int __predicate) {
    return __plinth_masked_ballot(__mask, __predicate, 0);
}
__PLINTH_DEVICE int __any_sync(__plinth::_Lanes __mask, int __predicate) {
    return __ballot_sync(__mask, __predicate) != 0;
}
__PLINTH_DEVICE int __all_sync(__plinth::_Lanes __mask, int __predicate) {
    return __ballot_sync(__mask, !__predicate) == 0;
}
__PLINTH_DEVICE int __uni_sync(__plinth::_Lanes __mask, int __predicate) {
    const int __none = __all_sync(__mask, !__predicate);
    return __none | __all_sync(__mask, __predicate);
}

// A shuffle works within segments of `__width` lanes. `__source` is in terms of `__lane`, the
// thread's own, and `__first`, its segment's first.
#define __PLINTH_SHUFFLE(__name, _Operand, __source)                                               \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE _Tp __name(_Tp __value, _Operand __by, int __width = __plinth::__warp_size) {  \
        const unsigned __lane = __lane_id(), __first = __lane & -__width;                          \
        return __plinth::__from_lane(__value, __source);                                           \
    }                                                                                              \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE _Tp __name##_sync(__plinth::_Lanes __mask, _Tp __value, _Operand __by,         \
                                      int __width = __plinth::__warp_size) {                       \
        const unsigned __lane = __lane_id(), __first = __lane & -__width;                          \
        return __plinth::__from_lane(__mask, __value, __source);                                   \
    }
__PLINTH_SHUFFLE(__shfl, int, __first | (__by & (__width - 1)))
__PLINTH_SHUFFLE(__shfl_up, unsigned, __by <= __lane - __first ? __lane - __by : __lane)
__PLINTH_SHUFFLE(__shfl_down, unsigned, __by < __first + __width - __lane ? __lane + __by : __lane)
__PLINTH_SHUFFLE(__shfl_xor, int, (__lane ^ __by) < __first + __width ? __lane ^ __by : __lane)
#undef __PLINTH_SHUFFLE

// Values match if their bits do, so NaNs can, and zeros of different signs do not.
template <class _Tp>
__PLINTH_DEVICE __plinth::_Lanes __match_any_sync(__plinth::_Lanes __mask, _Tp __value) {
    unsigned __same = __mask;
    __plinth::__word_by_word(__value, [&](unsigned __word) {
        return __same &= __plinth_masked_match(__mask, __word, 0);
    });
    return __same;
}
template <class _Tp>
__PLINTH_DEVICE __plinth::_Lanes __match_all_sync(__plinth::_Lanes __mask, _Tp __value,
                                                  int *__all_match) {
    const __plinth::_Lanes __same = __match_any_sync(__mask, __value);
    *__all_match = __same == __ballot_sync(__mask, 1);
    return *__all_match ? __same : 0;
}
template <class _Tp> __PLINTH_DEVICE __plinth::_Lanes __match_any(_Tp __value) {
    return __match_any_sync(__ballot(1), __value);
}
template <class _Tp> __PLINTH_DEVICE __plinth::_Lanes __match_all(_Tp __value, int *__all_match) {
    return __match_all_sync(__ballot(1), __value, __all_match);
}

// Narrower integers and enumerations are promoted, as CUDA has only `int` and `unsigned`. HIP has
// the other arithmetic types too.
#define __PLINTH_WIDE_REDUCTION(__name, _Tp, __combined)                                           \
    template <class = void>                                                                        \
    __PLINTH_DEVICE _Tp __reduce##__name##_sync(__plinth::_Lanes __mask, _Tp __value) {            \
        return __plinth::__reduce_lanes(__mask, __value,                                           \
                                        [](_Tp __a, _Tp __b) { return __combined; });              \
    }
#define __PLINTH_REDUCTION(__name, __if_signed, __if_unsigned, __combined)                         \
    __PLINTH_DEVICE int __reduce##__name##_sync(__plinth::_Lanes __mask, int __value) {            \
        return __plinth_masked##__if_signed(__mask, __value, 0);                                   \
    }                                                                                              \
    __PLINTH_DEVICE unsigned __reduce##__name##_sync(__plinth::_Lanes __mask, unsigned __value) {  \
        return __plinth_masked##__if_unsigned(__mask, __value, 0);                                 \
    }                                                                                              \
    __PLINTH_WIDE_REDUCTION(__name, long, __combined)                                              \
    __PLINTH_WIDE_REDUCTION(__name, unsigned long, __combined)                                     \
    __PLINTH_WIDE_REDUCTION(__name, long long, __combined)                                         \
    __PLINTH_WIDE_REDUCTION(__name, unsigned long long, __combined)
#define __PLINTH_ARITHMETIC_REDUCTION(__name, __if_signed, __if_unsigned, __combined)              \
    __PLINTH_REDUCTION(__name, __if_signed, __if_unsigned, __combined)                             \
    __PLINTH_WIDE_REDUCTION(__name, float, __combined)                                             \
    __PLINTH_WIDE_REDUCTION(__name, double, __combined)
__PLINTH_ARITHMETIC_REDUCTION(_add, _add, _add, __a + __b)
__PLINTH_ARITHMETIC_REDUCTION(_min, _smin, _umin, __b < __a ? __b : __a)
__PLINTH_ARITHMETIC_REDUCTION(_max, _smax, _umax, __a < __b ? __b : __a)
__PLINTH_REDUCTION(_and, _and, _and, __a &__b)
__PLINTH_REDUCTION(_or, _or, _or, __a | __b)
__PLINTH_REDUCTION(_xor, _xor, _xor, __a ^ __b)
#undef __PLINTH_ARITHMETIC_REDUCTION
#undef __PLINTH_REDUCTION
#undef __PLINTH_WIDE_REDUCTION
