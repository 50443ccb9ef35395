// What programs written for AMD's GPUs use beyond HIP itself.

#include "check.h"

#include <hip/hip_math_constants.h>
#include <rocprim/rocprim.hpp>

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

// x -> a * x + b. Composing these is associative and does not commute.
struct Affine {
    unsigned a, b;
};
struct Then {
    __host__ __device__ Affine operator()(Affine f, Affine g) const {
        return {g.a * f.a, g.a * f.b + g.b};
    }
};

CASE(device_wide_scans_keep_their_order_at_any_length) {
    for (size_t count : {0, 1, 2048, 2049, 2048 * 2048 + 5}) {
        Affine *in = shared<Affine>(count + 1), *out = shared<Affine>(count + 1);
        const auto item = [](size_t i) { return Affine{unsigned(2 * i + 3), unsigned(i * i)}; };
        for (size_t i = 0; i < count; i++)
            in[i] = item(i);
        size_t bytes = 0, too_few = 0;
        OK(rocprim::inclusive_scan(nullptr, bytes, in, out, count, Then()));
        char *storage = shared<char>(bytes);
        FAILS(hipErrorInvalidValue,
              rocprim::inclusive_scan(storage, too_few, in, out, count, Then()));
        OK(rocprim::inclusive_scan(storage, bytes, in, out, count, Then()));
        OK(rocprim::exclusive_scan(storage, bytes, in, in, Affine{5, 7}, count, Then(), 0, true));
        Affine inclusive = {1, 0}, exclusive = {5, 7};
        for (size_t i = 0; i < count; i++) {
            CHECK(in[i].a == exclusive.a && in[i].b == exclusive.b);
            inclusive = Then()(inclusive, item(i)), exclusive = Then()(exclusive, item(i));
            CHECK(out[i].a == inclusive.a && out[i].b == inclusive.b);
        }
        CHECK(out[count].a == 0);
    }
}
