// What CUDA 12 added to cooperative groups, its three-way intrinsics, and Sobol's sequence.

#include "expect.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <curand_kernel.h>

namespace cg = cooperative_groups;

// Stands for `cuda::atomic_ref`, whose header is slow to compile.
struct Atomic {
    int *word;
    __device__ int load() const { return atomicAdd(word, 0); }
    __device__ bool compare_exchange_weak(int &old, int value) const {
        const int expected = old;
        return (old = atomicCAS(word, expected, value)) == expected;
    }
};

__global__ void groups(int *totals, int *taken) {
    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<64>(block);
    const auto warp = cg::tiled_partition<32>(block);
    const int rank = tile.thread_rank();
    CHECK(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
    CHECK(cg::exclusive_scan(tile, rank + 1) == rank * (rank + 1) / 2);
    cg::reduce_update_async(tile, Atomic{totals}, rank, cg::plus<int>());
    taken[cg::exclusive_scan_update(warp, Atomic{totals + 1}, 1)]++;
    cg::invoke_one(warp, [&](int amount) { atomicAdd(totals + 2, amount); }, 5);
    CHECK(cg::invoke_one_broadcast(warp, [&] { return warp.meta_group_rank(); }) ==
          threadIdx.x / 32);
    const cg::coalesced_group third = cg::labeled_partition(warp, rank % 32 % 3);
    CHECK(third.meta_group_size() == 3 && third.meta_group_rank() == rank % 32 % 3);
    block.barrier_wait(block.barrier_arrive());
    CHECK(totals[0] == 63 * 64 && totals[1] == 128 && totals[2] == 20 && taken[threadIdx.x] == 1);
}

__global__ void extremes(int minus_one) {
    bool high, low;
    CHECK(__vimax3_s32(minus_one, -5, -2) == -1 && __vimax3_u32(minus_one, 5, 2) == ~0u);
    CHECK(__vimin3_s32_relu(minus_one, 5, 2) == 0 && __viaddmax_s32(minus_one, 5, 2) == 4);
    CHECK(__vimax3_s16x2(0xffff0001, 0x00020003, 0x8000fffe) == 0x00020003);
    CHECK(__viaddmin_u16x2(0xffff0001, 0x00020003, 0x00090002) == 0x00010002);
    CHECK(__vimax_s16x2_relu(0xffff0001, 0xfffe0003) == 3);
    CHECK(__vibmax_u16x2(0x00050001, 0x00050002, &high, &low) == 0x00050002 && high && !low);
}

void sobols_points_are_stored_by_dimension() {
    curandGenerator_t generator;
    unsigned points[3][4];
    OK(curandCreateGeneratorHost(&generator, CURAND_RNG_QUASI_SOBOL32));
    OK(curandSetQuasiRandomGeneratorDimensions(generator, 3));
    OK(curandGenerate(generator, *points, 12));
    OK(curandGenerate(generator, *points, 12));
    // Points 4 to 7, in eighths, as Joe and Kuo publish them.
    const unsigned eighths[3][4] = {{3, 7, 5, 1}, {3, 7, 1, 5}, {5, 1, 7, 3}};
    for (int i = 0; i < 12; i++)
        CHECK(points[i / 4][i % 4] == eighths[i / 4][i % 4] << 29);
    CHECK(curandGenerate(generator, *points, 4) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);

    curandDirectionVectors32_t *directions;
    curandStateSobol32 state;
    OK(curandGetDirectionVectors32(&directions, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    curand_init(directions[1], 5, &state);
    CHECK(fabs(curand_normal(&state) - 1.15034938) < 1e-6 && curand_uniform(&state) == 0.125f);
}

int main() {
    groups<<<1, 128>>>(managed<int>(3), managed<int>(128));
    extremes<<<1, 1>>>(-1);
    FINISH();
    sobols_points_are_stored_by_dimension();
}
