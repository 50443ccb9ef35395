// What nvcc declares with no include. It is built with macros that have short names.

#include "expect.h"

#if !defined __CUDA_RUNTIME_H__ || !defined __DRIVER_TYPES_H__ || !defined __CUDA_RUNTIME_API_H__
#error "programs ask these which functions exist"
#endif

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>

#if defined __HIP__ || defined __HIPCC__ || defined __HIP_DEVICE_COMPILE__
#error "portable code would take its path for AMD"
#endif

struct __device_builtin__ __builtin_align__(8) Pair { int first, second; };

__global__ void packed(unsigned a, unsigned b) {
    CHECK(a == 0x80ff017f && b == 0x7f02ff01);
    CHECK(__vadd4(a, b) == 0xff010080 && __vadd2(a, b) == 0x00010080);
    CHECK(__vaddss4(a, b) == 0xff01007f && __vaddus4(a, b) == 0xffffff80);
    CHECK(__vsub4(a, b) == 0x01fd027e && __vsubss4(a, b) == 0x80fd027e);
    CHECK(__vsubus2(a, b) == 0x01fd0000 && __vsubss2(a, b) == 0x8000027e);
    CHECK(__vabs4(a) == 0x8001017f && __vabsss4(a) == 0x7f01017f && __vnegss4(a) == 0x7f01ff81);
    CHECK(__vavgs4(a, b) == 0xff010040 && __vavgu4(a, b) == 0x80818040);
    CHECK(__vhaddu4(a, b) == 0x7f808040 && __vabsdiffs4(a, b) == 0xff03027e);
    CHECK(__vmins2(a, b) == 0x80ffff01 && __vmaxu4(a, b) == 0x80ffff7f);
    CHECK(__vcmpgts4(a, b) == 0x0000ffff && __vsetltu4(a, b) == 0x00000100);
    CHECK(__vcmpeq2(a, a & 0xffff) == 0xffff && __vsadu4(a, b) == 634 && __vsads2(a, b) == 65665);
    CHECK(__dp2a_lo(int(a), int(b), 1) == 32897 && __dp2a_hi(a, b, 0u) == 4194687);
    CHECK(__dp4a(make_char4(1, -2, 3, 4), make_char4(5, 6, 7, char(b)), 0) == 18);
    CHECK(__fns(a, 0, 8) == 8 && __fns(a, 31, -2) == 23 && __fns(a, 7, 0) == ~0u);
}

__global__ void implicit(unsigned three, float nan, int *global) {
    static_assert(alignof(Pair) == 8, "");
    CHECK(umin(three, 7u) == 3 && ullmax(three, 7) == 7 && llmin(three, -1) == -1);
    CHECK(__isnanf(nan) && !__isinff(nan) && !__finite(nan) && __signbitf(-1.0f * three));
    CHECK(__ldcv(global) == 5 && std::move(three) == 3);
    int2 narrowed = {threadIdx.x + 2, 0.5 * three};
    register int kept = narrowed.x;
    CHECK(kept == 2 && narrowed.y == 1);
}

__global__ void pass_flag(int2 *flag) {
    if (threadIdx.x == 32)
        __stcg(flag, make_int2(1, 2));
    while (threadIdx.x == 0 && __ldcg(flag).y != 2) {
    }
}

// Some of the lanes that it reads take no part.
__global__ void partial_sum() {
    const unsigned mask = __ballot_sync(~0u, threadIdx.x < 8);
    int sum = 1;
    for (int offset = 16; offset && threadIdx.x < 8; offset /= 2)
        sum += __shfl_down_sync(mask, sum, offset);
    CHECK(threadIdx.x != 0 || sum == 8);
}

// Only the second tile goes on, so no barrier of the whole block could serve.
__global__ void large_tiles() {
    namespace cg = cooperative_groups;
    __shared__ cg::block_tile_memory<256> memory;
    const auto tile = cg::tiled_partition<128>(cg::this_thread_block(memory));
    const int rank = tile.thread_rank();
    CHECK(cg::reduce(tile, int(threadIdx.x), cg::greater<int>()) == threadIdx.x - rank + 127);
    if (tile.meta_group_rank() == 1)
        CHECK(tile.shfl(rank * 2, 70) == 140 && tile.any(rank == 99) && !tile.all(rank != 99));
}

template <class V> __device__ V sum(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }

__global__ void coordinates(uint3 *out) {
    auto block = blockDim;
    block.x *= 2;
    const auto [x, y, z] = threadIdx;
    CHECK(block.x == 4 && block.y == 3 && blockDim.x == 2 && z == 0);
    if (x == 1 && y == 2 && blockIdx.x == gridDim.x - 1)
        *out = sum(threadIdx, blockIdx);
}

extern "C" __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);

__global__ void fail_by_name() { __assertfail("it is not launched", "", 0, "", 1); }

int main() {
    const clock_t start = clock();
    int *global = managed<int>();
    uint3 *out = managed<uint3>();
    *global = 5;
    packed<<<1, 1>>>(0x80ff017f, 0x7f02ff01);
    implicit<<<1, 1>>>(3, NAN, global);
    pass_flag<<<1, 64>>>(managed<int2>());
    partial_sum<<<1, 32>>>();
    large_tiles<<<2, 256>>>();
    coordinates<<<5, dim3(2, 3)>>>(out);
    FINISH();
    CHECK(out->x == 5 && out->y == 2);
    CHECK(start / CLOCKS_PER_SEC < time(NULL) && isdigit('1') && umax(1u, 2u) == 2);
}
