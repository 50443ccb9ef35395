// What programs written for AMD's GPUs use beyond HIP itself.

#include "check.h"

#include <hip/hip_bfloat16.h>
#include <hip/hip_math_constants.h>

template <int Control, int Rows = 0xf, int Banks = 0xf, bool Zero = false>
static __device__ int moved() {
    return __builtin_amdgcn_update_dpp(-1, int(100 + threadIdx.x), Control, Rows, Banks, Zero);
}

static __global__ void move_data() {
    const int lane = threadIdx.x, own = 100 + lane, place = lane % 16;
    CHECK(moved<0xb1>() == 100 + (lane ^ 1));
    CHECK(moved<0x102>() == (place < 14 ? own + 2 : -1));
    CHECK(moved<0x114, 0xf, 0xf, true>() == (place >= 4 ? own - 4 : 0));
    CHECK(moved<0x121>() == (place ? own - 1 : own + 15));
    CHECK(moved<0x140>() == own + 15 - 2 * place);
    CHECK(moved<0x142>() == (lane >= 16 ? 115 : -1));
    CHECK(moved<0xb1, 0x2, 0x1>() == (lane >= 16 && lane < 20 ? 100 + (lane ^ 1) : -1));
    CHECK(__builtin_amdgcn_readlane(own, 7) == 107);
    CHECK(__builtin_amdgcn_mbcnt_lo(~0u, 1) == lane + 1u);
    CHECK(__builtin_amdgcn_ds_permute(lane / 2 * 4, own) == (lane < 16 ? 101 + 2 * lane : 0));
    CHECK(__builtin_amdgcn_ds_swizzle(own, 0x1e0) == 115);
    CHECK(__builtin_amdgcn_ds_swizzle(own, 0x101f) == 100 + (lane ^ 4));
    CHECK(__builtin_amdgcn_ds_swizzle(own, 0x801b) == 100 + (lane ^ 3));
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    CHECK((hip_bfloat16(256) + hip_bfloat16(lane % 2 * 2 + 1)).data == 0x4380 + lane % 2 * 2);
    if (lane >= 5) {
        CHECK(__builtin_amdgcn_readfirstlane(own * 0.5) == 52.5);
        CHECK(moved<0x111>() == (lane == 5 || lane == 16 ? -1 : own - 1));
    }
    CHECK(__builtin_amdgcn_fractf(-0.25f * lane) == (4 - lane % 4) % 4 * 0.25f);
    CHECK(__builtin_amdgcn_fractf(-1e-20f * lane) < 1);
    CHECK(amd_mixed_dot(make_short2(-3, lane), make_short2(2, 5), 1, false) == 5 * lane - 5);
    CHECK(amd_mixed_dot(make_uchar4(255, 1, 0, 0), make_uchar4(255, 1, 0, 0), ~0u, true) == ~0u);
    CHECK(HIP_PI_F == acosf(-1));
}

CASE(amds_wave_operations_move_data_as_its_gpus_do) { run(move_data, 1, 32); }
