// The built-ins of AMD's compiler that HIP programs call directly, for a wave of 32.
#pragma once

#include <plinth/hip/device/block.h>
#include <plinth/hip/device/warp.h>

__PLINTH_DEVICE void __builtin_amdgcn_wave_barrier() {
    __spirv_ControlBarrier(__plinth::_WARP, __plinth::_WARP, __plinth::_ALL_MEMORY);
}
__PLINTH_DEVICE void __builtin_amdgcn_s_barrier() { __syncthreads(); }
__PLINTH_DEVICE void __builtin_amdgcn_s_sleep(int) {}
__PLINTH_DEVICE void __builtin_amdgcn_sched_barrier(int) {}
__PLINTH_DEVICE constexpr unsigned __builtin_amdgcn_wavefrontsize() {
    return __plinth::__warp_size;
}
__PLINTH_DEVICE unsigned __builtin_amdgcn_ballot_w32(bool __predicate) {
    return __ballot(__predicate);
}

template <class _Tp> __PLINTH_DEVICE _Tp __builtin_amdgcn_readfirstlane(_Tp __value) {
    return __plinth::__word_by_word(__value, [](unsigned __word) {
        return __spirv_GroupNonUniformBroadcastFirst(__plinth::_WARP, __word);
    });
}
template <class _Tp> __PLINTH_DEVICE _Tp __builtin_amdgcn_readlane(_Tp __value, int __lane) {
    return __shfl(__value, __lane);
}
__PLINTH_DEVICE int __builtin_amdgcn_ds_bpermute(int __byte, int __value) {
    return __shfl(__value, __byte >> 2);
}
// Sends a value to a lane, and gives what the highest lane sent to this one, or 0.
__PLINTH_LAZY __PLINTH_DEVICE int __builtin_amdgcn_ds_permute(int __byte, int __value) {
    unsigned __senders = __ballot(1);
    for (int __bit = 0; __bit < 5; __bit++)
        __senders &=
            unsigned(__ballot(__byte >> (2 + __bit) & 1)) ^ ((__lane_id() >> __bit & 1) - 1);
    __value = __shfl(__value, __senders ? 31 - __builtin_clz(__senders) : __lane_id());
    return __senders ? __value : 0;
}

namespace __plinth {
// The pattern is a permutation of each four lanes, or masks to apply by `&`, `|` and `^`.
template <int _Pattern> __PLINTH_DEVICE int __swizzle(int __value) {
    static_assert(_Pattern < 0xc000, "the rotations and the FFT modes are not supported");
    const int __lane = __lane_id();
    const int __source = _Pattern & 0x8000
                             ? (__lane & ~3) | (_Pattern >> 2 * (__lane & 3) & 3)
                             : (((__lane & _Pattern) | _Pattern >> 5) ^ _Pattern >> 10) & 31;
    __value = __from_lane(__value, __source);
    return __ballot(1) >> __source & 1 ? __value : 0;
}
} // namespace __plinth
#define __builtin_amdgcn_ds_swizzle(value, pattern) __plinth::__swizzle<(pattern)>(value)

// AMD's GPUs keep a work-group's accesses in order for the whole device, and rocPRIM relies on it.
template <char _First, char _Second> __PLINTH_DEVICE void __fence_at_amd_scope() {
    const bool __is_within_wave = _First == 's' || (_First == 'w' && _Second == 'a');
    __is_within_wave ? __threadfence_block() : _First ? __threadfence() : __threadfence_system();
}
#define __builtin_amdgcn_fence(order, scope, ...) __fence_at_amd_scope<scope[0], scope "  "[1]>()
__PLINTH_LAZY __PLINTH_DEVICE void __builtin_amdgcn_s_waitcnt(int) { __threadfence(); }

__PLINTH_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned __mask, unsigned __sum) {
    return __sum + __builtin_popcount(__mask & __lanemask_lt());
}
__PLINTH_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned, unsigned __sum) { return __sum; }

namespace __plinth {
// The lane that a data-parallel primitive reads, or -1. A row is 16 lanes.
__PLINTH_DEVICE int __dpp_source(int __lane, int __control) {
    const int __row = __lane & ~15, __place = __lane & 15, __n = __control & 15;
    if (__control < 0x100)
        return (__lane & ~3) | (__control >> 2 * (__lane & 3) & 3);
    switch (__control >> 4) {
    case 0x10:
        return __place + __n < 16 ? __lane + __n : -1;
    case 0x11:
        return __place >= __n ? __lane - __n : -1;
    case 0x12:
        return __row | ((__place - __n) & 15);
    case 0x15:
        return __row | __n;
    case 0x16:
        return __lane ^ __n;
    }
    switch (__control) {
    case 0x130:
        return __lane + 1 < __plinth::__warp_size ? __lane + 1 : -1;
    case 0x134:
        return (__lane + 1) % __plinth::__warp_size;
    case 0x138:
        return __lane - 1;
    case 0x13c:
        return (__lane + __plinth::__warp_size - 1) % __plinth::__warp_size;
    case 0x140:
        return __lane ^ 15;
    case 0x141:
        return __lane ^ 7;
    case 0x142:
        return __row - 1;
    }
    return -1;
}
} // namespace __plinth

// A lane outside the row and bank masks keeps `__old`. So does one whose source is missing or
// inactive, unless `__zero_missing`.
template <class _Tp>
__PLINTH_DEVICE _Tp __builtin_amdgcn_update_dpp(typename __plinth::__exactly<_Tp>::__type __old,
                                                _Tp __value, int __control, int __rows, int __banks,
                                                bool __zero_missing) {
    const int __lane = __lane_id() % __plinth::__warp_size,
              __source = __plinth::__dpp_source(__lane, __control);
    const _Tp __theirs = __plinth::__from_lane(__value, __source < 0 ? __lane : __source);
    const unsigned __active = __ballot(1);
    if (!(__rows >> __lane / 16 & __banks >> __lane / 4 % 4 & 1))
        return __old;
    return __source >= 0 && __active >> __source & 1 ? __theirs : __zero_missing ? _Tp() : __old;
}
template <class _Tp>
__PLINTH_DEVICE _Tp __builtin_amdgcn_mov_dpp(_Tp __value, int __control, int __rows, int __banks,
                                             bool __zero_missing) {
    return __builtin_amdgcn_update_dpp(__value, __value, __control, __rows, __banks,
                                       __zero_missing);
}

namespace __plinth {
// Adds to `__sum` the products of the `_Bits`-wide fields of two words, which have the sum's sign.
template <int _Bits, class _Sum>
__PLINTH_DEVICE _Sum __dot(_Sum __a, _Sum __b, _Sum __sum, bool __saturate) {
    const long __least = _Sum(-1) < 0 ? -0x80000000l : 0, __most = __least + 0xffffffffl;
    long __exact = __sum;
    for (int __up = 0; __up < 32; __up += _Bits)
        __exact += long(_Sum(unsigned(__a) << __up) >> (32 - _Bits)) *
                   (_Sum(unsigned(__b) << __up) >> (32 - _Bits));
    return __saturate && __exact < __least  ? __least
           : __saturate && __exact > __most ? __most
                                            : __exact;
}
} // namespace __plinth

#define __PLINTH_DOT(_Vector, _Sum, __bits)                                                        \
    __PLINTH_DEVICE _Sum amd_mixed_dot(_Vector __a, _Vector __b, _Sum __sum, bool __saturate) {    \
        using __plinth::__bit_cast;                                                                \
        return __plinth::__dot<__bits>(__bit_cast<_Sum>(__a), __bit_cast<_Sum>(__b), __sum,        \
                                       __saturate);                                                \
    }
__PLINTH_DOT(short2, int, 16)
__PLINTH_DOT(ushort2, unsigned, 16)
__PLINTH_DOT(char4, int, 8)
__PLINTH_DOT(uchar4, unsigned, 8)
__PLINTH_DOT(int, int, 4)
__PLINTH_DOT(unsigned, unsigned, 4)
#undef __PLINTH_DOT

__PLINTH_DEVICE float __builtin_amdgcn_fractf(float __x) {
    const float __fraction = __x - floorf(__x);
    return __fraction >= 1 ? 0x1.fffffep-1f : __fraction;
}
__PLINTH_DEVICE float __builtin_amdgcn_rcpf(float __x) { return __fdividef(1, __x); }
__PLINTH_DEVICE float __builtin_amdgcn_rsqf(float __x) { return rsqrtf(__x); }
__PLINTH_DEVICE float __builtin_amdgcn_sqrtf(float __x) { return sqrtf(__x); }
__PLINTH_DEVICE float __builtin_amdgcn_exp2f(float __x) { return __exp2f(__x); }
__PLINTH_DEVICE float __builtin_amdgcn_logf(float __x) { return __log2f(__x); }
__PLINTH_DEVICE float __builtin_amdgcn_fmed3f(float __x, float __y, float __z) {
    return fmaxf(fminf(__x, __y), fminf(fmaxf(__x, __y), __z));
}
