// The built-ins of AMD's compiler that HIP programs call directly, for a wave of 32.
#pragma once

#include <plinth/hip/device/block.h>
#include <plinth/hip/device/warp.h>

__PLINTH_DEVICE void __builtin_amdgcn_wave_barrier() { __syncwarp(); }
__PLINTH_DEVICE void __builtin_amdgcn_s_barrier() { __syncthreads(); }
__PLINTH_DEVICE void __builtin_amdgcn_s_sleep(int) {}
__PLINTH_DEVICE void __builtin_amdgcn_sched_barrier(int) {}
__PLINTH_DEVICE constexpr unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }
__PLINTH_DEVICE unsigned __builtin_amdgcn_ballot_w32(bool predicate) { return __ballot(predicate); }

template <class T> __PLINTH_DEVICE T __builtin_amdgcn_readfirstlane(T value) {
    return __plinth::word_by_word(value, [](unsigned word) {
        return __spirv_GroupNonUniformBroadcastFirst(__plinth::WARP, word);
    });
}
template <class T> __PLINTH_DEVICE T __builtin_amdgcn_readlane(T value, int lane) {
    return __shfl(value, lane);
}
__PLINTH_DEVICE int __builtin_amdgcn_ds_bpermute(int byte, int value) {
    return __shfl(value, byte >> 2);
}
__PLINTH_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned sum) {
    return sum + __builtin_popcount(mask & __lanemask_lt());
}
__PLINTH_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned, unsigned sum) { return sum; }

namespace __plinth {
// The lane that a data-parallel primitive reads, or -1. A row is 16 lanes.
__PLINTH_DEVICE int dpp_source(int lane, int control) {
    const int row = lane & ~15, place = lane & 15, n = control & 15;
    if (control < 0x100)
        return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
    switch (control >> 4) {
    case 0x10:
        return place + n < 16 ? lane + n : -1;
    case 0x11:
        return place >= n ? lane - n : -1;
    case 0x12:
        return row | ((place - n) & 15);
    case 0x15:
        return row | n;
    case 0x16:
        return lane ^ n;
    }
    switch (control) {
    case 0x130:
        return lane + 1 < warpSize ? lane + 1 : -1;
    case 0x134:
        return (lane + 1) % warpSize;
    case 0x138:
        return lane - 1;
    case 0x13c:
        return (lane + warpSize - 1) % warpSize;
    case 0x140:
        return lane ^ 15;
    case 0x141:
        return lane ^ 7;
    case 0x142:
        return row - 1;
    }
    return -1;
}
} // namespace __plinth

// A lane outside the row and bank masks keeps `old`. So does one whose source is missing or
// inactive, unless `zero_missing`.
template <class T>
__PLINTH_DEVICE T __builtin_amdgcn_update_dpp(typename __plinth::exactly<T>::type old, T value,
                                              int control, int rows, int banks, bool zero_missing) {
    const int lane = __lane_id() % warpSize, source = __plinth::dpp_source(lane, control);
    const T theirs = __plinth::from_lane(value, source < 0 ? lane : source);
    const unsigned active = __activemask();
    if (!(rows >> lane / 16 & banks >> lane / 4 % 4 & 1))
        return old;
    return source >= 0 && active >> source & 1 ? theirs : zero_missing ? T() : old;
}
template <class T>
__PLINTH_DEVICE T __builtin_amdgcn_mov_dpp(T value, int control, int rows, int banks,
                                           bool zero_missing) {
    return __builtin_amdgcn_update_dpp(value, value, control, rows, banks, zero_missing);
}

namespace __plinth {
// Adds to `sum` the products of the `Bits`-wide fields of two words, which have the sum's sign.
template <int Bits, class Sum> __PLINTH_DEVICE Sum dot(Sum a, Sum b, Sum sum, bool saturate) {
    const long least = Sum(-1) < 0 ? -0x80000000l : 0, most = least + 0xffffffffl;
    long exact = sum;
    for (int up = 0; up < 32; up += Bits)
        exact +=
            long(Sum(unsigned(a) << up) >> (32 - Bits)) * (Sum(unsigned(b) << up) >> (32 - Bits));
    return saturate && exact < least ? least : saturate && exact > most ? most : exact;
}
} // namespace __plinth

#define __PLINTH_DOT(V, Sum, bits)                                                                 \
    __PLINTH_DEVICE Sum amd_mixed_dot(V a, V b, Sum sum, bool saturate) {                          \
        using __plinth::bit_cast;                                                                  \
        return __plinth::dot<bits>(bit_cast<Sum>(a), bit_cast<Sum>(b), sum, saturate);             \
    }
__PLINTH_DOT(short2, int, 16)
__PLINTH_DOT(ushort2, unsigned, 16)
__PLINTH_DOT(char4, int, 8)
__PLINTH_DOT(uchar4, unsigned, 8)
__PLINTH_DOT(int, int, 4)
__PLINTH_DOT(unsigned, unsigned, 4)
#undef __PLINTH_DOT

__PLINTH_DEVICE float __builtin_amdgcn_fractf(float x) {
    const float fraction = x - floorf(x);
    return fraction >= 1 ? 0x1.fffffep-1f : fraction;
}
__PLINTH_DEVICE float __builtin_amdgcn_rcpf(float x) { return __fdividef(1, x); }
__PLINTH_DEVICE float __builtin_amdgcn_rsqf(float x) { return rsqrtf(x); }
__PLINTH_DEVICE float __builtin_amdgcn_sqrtf(float x) { return sqrtf(x); }
__PLINTH_DEVICE float __builtin_amdgcn_exp2f(float x) { return __exp2f(x); }
__PLINTH_DEVICE float __builtin_amdgcn_logf(float x) { return __log2f(x); }
__PLINTH_DEVICE float __builtin_amdgcn_fmed3f(float x, float y, float z) {
    return fmaxf(fminf(x, y), fminf(fmaxf(x, y), z));
}
