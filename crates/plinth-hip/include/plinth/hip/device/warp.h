// Warps of 32, as sub-groups: votes, shuffles, matches and reductions. The threads of a warp run
// in lock-step, so the mask of a `_sync` form only selects whose values count.
#pragma once

#include <plinth/hip/device/spirv.h>
#include <plinth/hip/traits.h>

static constexpr int warpSize = 32;

namespace __plinth {
#ifdef __PLINTH_CUDA__
typedef unsigned Lanes;
#else
typedef unsigned long long Lanes;
#endif

// Passes a value, of any type that can be copied as bytes, through `f`.
template <class T, class F> __PLINTH_DEVICE T word_by_word(T value, F f) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof(T));
#pragma unroll
    for (unsigned &word : words)
        word = f(word);
    __builtin_memcpy((void *)&value, words, sizeof(T));
    return value;
}

// The value that `lane` holds.
template <class T> __PLINTH_DEVICE T from_lane(T value, unsigned lane) {
    return word_by_word(
        value, [=](unsigned word) { return __spirv_GroupNonUniformShuffle(WARP, word, lane); });
}
} // namespace __plinth

__PLINTH_DEVICE unsigned __lane_id() { return __spirv_BuiltInSubgroupLocalInvocationId(); }
__PLINTH_DEVICE __plinth::Lanes __lanemask_eq() { return 1u << __lane_id(); }
__PLINTH_DEVICE __plinth::Lanes __lanemask_lt() { return (1u << __lane_id()) - 1; }
__PLINTH_DEVICE __plinth::Lanes __lanemask_gt() { return ~1u << __lane_id(); }

__PLINTH_DEVICE void __syncwarp(__plinth::Lanes = ~0u) {
    __spirv_ControlBarrier(__plinth::WARP, __plinth::WARP, __plinth::ALL_MEMORY);
}

__PLINTH_DEVICE __plinth::Lanes __ballot(int predicate) {
    return __spirv_GroupNonUniformBallot(__plinth::WARP, predicate != 0).x;
}
__PLINTH_DEVICE __plinth::Lanes __activemask() { return __ballot(1); }
__PLINTH_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
__PLINTH_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }
__PLINTH_DEVICE __plinth::Lanes __ballot_sync(__plinth::Lanes mask, int predicate) {
    return __ballot(predicate) & mask;
}
__PLINTH_DEVICE int __any_sync(__plinth::Lanes mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}
__PLINTH_DEVICE int __all_sync(__plinth::Lanes mask, int predicate) {
    return __ballot_sync(mask, !predicate) == 0;
}
__PLINTH_DEVICE int __uni_sync(__plinth::Lanes mask, int predicate) {
    return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}

// A shuffle works within segments of `width` lanes. `source` is in terms of `lane`, the thread's
// own, and `first`, its segment's first.
#define __PLINTH_SHUFFLE(name, Operand, source)                                                    \
    template <class T> __PLINTH_DEVICE T name(T value, Operand operand, int width = warpSize) {    \
        const unsigned lane = __lane_id(), first = lane & -width;                                  \
        return __plinth::from_lane(value, source);                                                 \
    }                                                                                              \
    template <class T>                                                                             \
    __PLINTH_DEVICE T name##_sync(__plinth::Lanes, T value, Operand operand,                       \
                                  int width = warpSize) {                                          \
        return name(value, operand, width);                                                        \
    }
__PLINTH_SHUFFLE(__shfl, int, first | (operand & (width - 1)))
__PLINTH_SHUFFLE(__shfl_up, unsigned, operand <= lane - first ? lane - operand : lane)
__PLINTH_SHUFFLE(__shfl_down, unsigned, operand < first + width - lane ? lane + operand : lane)
__PLINTH_SHUFFLE(__shfl_xor, int, (lane ^ operand) < first + width ? lane ^ operand : lane)
#undef __PLINTH_SHUFFLE

namespace __plinth {
// Folds the values of the active lanes in `mask`, in lane order. The loop is the same for all
// active threads even when their masks differ, as the shuffle needs.
template <class R, class T, class F> __PLINTH_DEVICE R fold_lanes(Lanes mask, T value, R sum, F f) {
    for (unsigned rest = __activemask(); rest; rest &= rest - 1) {
        const unsigned lane = __builtin_ctz(rest);
        const T theirs = from_lane(value, lane);
        if (mask >> lane & 1)
            sum = f(sum, theirs, lane);
    }
    return sum;
}
} // namespace __plinth

template <class T> __PLINTH_DEVICE __plinth::Lanes __match_any_sync(__plinth::Lanes mask, T value) {
    return __plinth::fold_lanes(mask, value, 0u, [=](unsigned same, T theirs, unsigned lane) {
        return same | unsigned(theirs == value) << lane;
    });
}
template <class T>
__PLINTH_DEVICE __plinth::Lanes __match_all_sync(__plinth::Lanes mask, T value, int *all) {
    const __plinth::Lanes same = __match_any_sync(mask, value);
    *all = same == (mask & __activemask());
    return *all ? same : 0;
}
template <class T> __PLINTH_DEVICE __plinth::Lanes __match_any(T value) {
    return __match_any_sync(~0u, value);
}
template <class T> __PLINTH_DEVICE __plinth::Lanes __match_all(T value, int *all) {
    return __match_all_sync(~0u, value, all);
}

#define __PLINTH_REDUCTION(name, start, combined)                                                  \
    template <class T> __PLINTH_DEVICE T __reduce_##name##_sync(__plinth::Lanes mask, T value) {   \
        return __plinth::fold_lanes(mask, value, T(start),                                         \
                                    [](T a, T b, unsigned) { return combined; });                  \
    }
__PLINTH_REDUCTION(add, 0, a + b)
__PLINTH_REDUCTION(min, value, b < a ? b : a)
__PLINTH_REDUCTION(max, value, a < b ? b : a)
__PLINTH_REDUCTION(and, value, a &b)
__PLINTH_REDUCTION(or, value, a | b)
__PLINTH_REDUCTION(xor, 0, a ^ b)
#undef __PLINTH_REDUCTION
