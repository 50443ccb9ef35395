// Inline PTX: its control flow and state, memory, warps, barriers and matrices.
#include "expect.h"

#include <cuda_fp16.h>

static __device__ unsigned add_with_carry_out(unsigned a, unsigned b) {
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}
static __device__ unsigned add_with_carry_in(unsigned a, unsigned b) {
    asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

struct Pair {
    int kept[2];
};
static __device__ int leave_if_odd(Pair pair) {
    if (pair.kept[1] % 2)
        asm volatile("exit;");
    return ++pair.kept[0];
}

// Nothing calls it, so it is not read.
__device__ inline void never_runs() { asm volatile("wgmma.fence.sync.aligned;"); }

__global__ void control(int *out) {
    const unsigned id = threadIdx.x;
    for (int copy = 0; copy < 2; copy++) {
        unsigned sum;
        asm("{ .reg .pred more; .reg .u32 i<2>;\n"
            "mov.u32 i1, %1; mov.u32 i0, 0;\n"
            "again: setp.ne.u32 more, i1, 0; @!more bra done; // a comment\n"
            "mad.lo.u32 i0, i1, %2, i0; sub.u32 i1, i1, 1; bra.uni again;\n"
            "done: mov.u32 %0, i0; }"
            : "=r"(sum)
            : "r"(id), "n"(2));
        CHECK(sum == id * (id + 1));
    }
    int chosen;
    asm volatile("{ .reg .pred small;");
    asm volatile("setp.lt.u32 small, %0, 5;" ::"r"(id));
    asm volatile("selp.s32 %0, -1, 1, small; }" : "=r"(chosen));
    CHECK(chosen == (id < 5 ? -1 : 1));

    const unsigned low = add_with_carry_out(~0u - 20, id), high = add_with_carry_in(7, 0);
    CHECK(low == id - 21 && high == 7u + (id > 20));

    unsigned lane, below, width, block;
    asm("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_lt; mov.u32 %2, %%ntid.x; mov.u32 %3, "
        "%%ctaid.x;"
        : "=r"(lane), "=r"(below), "=r"(width), "=r"(block));
    CHECK(lane == id % 32 && below == (1u << lane) - 1 && width == 64 && block == 0);

    const Pair pair = {{4, int(id)}};
    out[id] = leave_if_odd(pair) + pair.kept[0];
}

static __device__ unsigned shared_address(const void *pointer) {
    unsigned address;
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
        : "=r"(address)
        : "l"(pointer));
    return address;
}

__global__ void memory(int4 *data, unsigned *counters) {
    __shared__ int4 fixed[32];
    __shared__ short narrow[32];
    extern __shared__ int4 dynamic[];
    const int id = threadIdx.x;
    int4 value;
    asm volatile("ld.global.nc.L2::128B.v4.s32 {%0, %1, %2, %3}, [%4+16];"
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
                 : "l"(data + id));
    CHECK(value.x == 4 * id + 4 && value.w == 4 * id + 7);
    asm volatile("st.shared.v2.b32 [%0+%3], {%1, %2};" ::"r"(shared_address(dynamic + id)), "r"(id),
                 "r"(-id), "n"(8)
                 : "memory");
    asm volatile("st.shared.u16 [%0], %1;" ::"r"(unsigned(__cvta_generic_to_shared(narrow + id))),
                 "r"(-id)
                 : "memory");
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.commit_group; "
                 "cp.async.wait_group %3;" ::"r"(shared_address(fixed + id)),
                 "l"(data + id), "r"(id % 2 ? 16 : 8), "n"(0)
                 : "memory");
    __syncthreads();
    int extended;
    asm volatile("ld.shared.s16 %0, [%1];"
                 : "=r"(extended)
                 : "r"(shared_address(narrow) + 2 * (31 - id)));
    CHECK(extended == id - 31 && dynamic[31 - id].w == id - 31);
    CHECK(fixed[id].y == 4 * id + 1 && fixed[id].z == (id % 2 ? 4 * id + 2 : 0));
    CHECK(__cvta_shared_to_generic(__cvta_generic_to_shared(dynamic + id)) == dynamic + id);
    CHECK(__isShared(fixed + id) && __isShared(dynamic) && __isGlobal(data) && __isLocal(&value));
    CHECK(!__isShared(data) && !__isGlobal(narrow) && !__isLocal(data) && !__isGlobal(&value));

    unsigned old;
    asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], 9;"
                 : "=r"(old)
                 : "l"(counters)
                 : "memory");
    asm volatile(
        "red.relaxed.sys.max.s32 [%0+4], %1; fence.acq_rel.gpu; membar.cta;" ::"l"(counters),
        "r"(id - 5)
        : "memory");
    asm volatile("red.add.noftz.f16x2 [%0+8], %1;" ::"l"(counters), "r"(0x40003c00) : "memory");
    asm volatile("atom.cas.b32 %0, [%1+12], 0, %2;"
                 : "=r"(old)
                 : "l"(counters), "r"(77)
                 : "memory");
    asm volatile("st.release.gpu.u32 [%1+16], 3; ld.acquire.gpu.u32 %0, [%1+16];"
                 : "=r"(old)
                 : "l"(counters)
                 : "memory");
    CHECK(old == 3);
}

__global__ void warps() {
    const unsigned lane = threadIdx.x;
    unsigned sum = lane, other, votes, alike;
    for (int step = 1; step < 8; step *= 2)
        asm volatile("{ .reg .u32 r; .reg .pred p; shfl.sync.up.b32 r|p, %0, %1, 0x1800, -1; @p "
                     "add.u32 %0, %0, r; }"
                     : "+r"(sum)
                     : "r"(step));
    CHECK(sum == (lane + (lane & ~7)) * (lane % 8 + 1) / 2);
    asm volatile("shfl.sync.down.b32 %0, %1, 3, 0x101f, -1;" : "=r"(other) : "r"(lane));
    CHECK(other == (lane % 16 < 13 ? lane + 3 : lane));
    asm volatile("shfl.sync.idx.b32 %0, %1, 9, 0x181f, -1; shfl.sync.bfly.b32 %0, %0, 16, 31, -1;"
                 : "=r"(other)
                 : "r"(lane));
    CHECK(other == ((lane ^ 16) & ~7) + 1);
    asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %2, 4; vote.sync.ballot.b32 %0, !p, -1; "
                 "vote.sync.uni.pred q, p, -1; selp.u32 %1, 1, 0, q; }"
                 : "=r"(votes), "=r"(alike)
                 : "r"(lane));
    CHECK(votes == ~15u && !alike);
    asm volatile("match.any.sync.b64 %0, %1, -1;"
                 : "=r"(alike)
                 : "l"((unsigned long long)(lane / 8) << 32));
    CHECK(alike == 0xffu << (lane & ~7));
    asm volatile("redux.sync.min.s32 %0, %1, %2; bar.warp.sync -1;"
                 : "=r"(other)
                 : "r"(5 - lane), "r"(alike));
    CHECK(other == 5 - (lane | 7));

    const float x = lane * 0.09f + 0.1f;
    float power, logarithm, sine, inverse, root;
    asm("ex2.approx.ftz.f32 %0, %5; lg2.approx.f32 %1, %5; sin.approx.f32 %2, %5; rcp.approx.f32 "
        "%3, %5; rsqrt.approx.f32 %4, %5;"
        : "=&f"(power), "=&f"(logarithm), "=&f"(sine), "=&f"(inverse), "=&f"(root)
        : "f"(x));
    CHECK(fabsf(power - exp2f(x)) + fabsf(logarithm - log2f(x)) + fabsf(sine - sinf(x)) < 1e-5f);
    CHECK(fabsf(inverse * x - 1) + fabsf(root * root * x - 1) < 1e-5f);
}

// The first warp hands rounds to the second through numbered barriers, while the third stays away.
__global__ void barriers() {
    __shared__ int box[32];
    __shared__ unsigned long long object;
    const int id = threadIdx.x;
    for (int round = 0; round < 3 && id < 64; round++) {
        if (id < 32) {
            box[id] = id + round;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            CHECK(box[63 - id] == 63 - id + round);
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
    if (id == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], 96;" ::"r"(shared_address(&object))
                     : "memory");
    for (int limit = 10; limit < 30; limit += 10) {
        int count;
        asm volatile("{ .reg .pred p; setp.lt.s32 p, %1, %2; bar.red.popc.u32 %0, 0, p; }"
                     : "=r"(count)
                     : "r"(id), "r"(limit)
                     : "memory");
        CHECK(count == limit);
    }
    for (int round = 0; round < 3; round++) {
        if (id / 32 == round)
            box[id % 32] = round;
        for (int phase = 0; phase < 2; phase++) {
            asm volatile(
                "{ .reg .b64 state; .reg .pred done; mbarrier.arrive.shared.b64 state, [%0];"
                "wait: mbarrier.test_wait.shared.b64 done, [%0], state; @!done bra wait; }" ::"r"(
                    shared_address(&object))
                : "memory");
            CHECK(phase || box[31 - id % 32] == round);
        }
    }
}

// The third warp exits, and so do some threads of the second.
__global__ void partial_barriers() {
    __shared__ int box[50];
    const int id = threadIdx.x;
    if (id >= 50)
        return;
    box[id] = id;
    asm volatile("barrier.sync 1, 64;" ::: "memory");
    CHECK(box[49 - id] == 49 - id);
    asm volatile("barrier.sync 1;" ::: "memory");
    box[id] = 0;
}

static __host__ __device__ int left(int row, int k) { return (row * 7 + k * 3) % 11 - 5; }
static __host__ __device__ int right(int k, int column) { return (k * 5 + column) % 7 - 3; }

// The result in a lane's register, if the sums started at the register's number.
static __device__ int expected(int depth, int index) {
    int sum = index;
    for (int k = 0; k < depth; k++)
        sum += left(threadIdx.x / 4 + index / 2 * 8, k) * right(k, threadIdx.x % 4 * 2 + index % 2);
    return sum;
}

__global__ void matrices() {
    __shared__ __align__(16) __half a[16][16], b[16][8];
    const int lane = threadIdx.x, row = lane / 4, place = lane % 4;
    for (int i = lane; i < 256; i += 32) {
        a[i / 16][i % 16] = left(i / 16, i % 16);
        if (i < 128)
            b[i / 8][i % 8] = right(i / 8, i % 8);
    }
    __syncthreads();
    unsigned x[4], y[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                 : "r"(shared_address(&a[lane % 16][lane / 16 * 8])));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
                 : "=r"(y[0]), "=r"(y[1])
                 : "l"(b[lane % 16]));
    float sums[4] = {0, 1, 2, 3};
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, "
                 "%7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
    unsigned halves[2] = {0x3c000000, 0x42004000};
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
        : "+r"(halves[0]), "+r"(halves[1])
        : "r"(x[0]), "r"(x[1]), "r"(y[0]));

    for (int i = 0; i < 4; i++) {
        x[i] = y[i / 2] = 0;
        for (int k = 0; k < 4; k++) {
            x[i] |= (left(row + i % 2 * 8, i / 2 * 16 + place * 4 + k) & 255) << 8 * k;
            y[i / 2] |= (right(i / 2 * 16 + place * 4 + k, row) & 255) << 8 * k;
        }
    }
    int whole[4] = {0, 1, 2, 3};
    asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, "
                 "%7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+r"(whole[0]), "+r"(whole[1]), "+r"(whole[2]), "+r"(whole[3])
                 : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
    float tensor[4] = {0, 1, 2, 3};
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, {%4, %5}, "
                 "{%6}, {%0, %1, %2, %3};"
                 : "+f"(tensor[0]), "+f"(tensor[1]), "+f"(tensor[2]), "+f"(tensor[3])
                 : "r"(__float_as_uint(left(row, place))),
                   "r"(__float_as_uint(left(row + 8, place))),
                   "r"(__float_as_uint(right(place, row))));
    double doubles[2] = {0, 1};
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(doubles[0]), "+d"(doubles[1])
                 : "d"(double(left(row, place))), "d"(double(right(place, row))));
    for (int i = 0; i < 4; i++) {
        CHECK(sums[i] == expected(16, i) && whole[i] == expected(32, i) &&
              tensor[i] == expected(4, i));
        CHECK(float(__ushort_as_half(halves[i / 2] >> i % 2 * 16)) == expected(8, i));
        CHECK(doubles[i % 2] == expected(4, i % 2));
    }
}

// Each pair of quads multiplies its own part of the factors.
__global__ void voltas_matrices() {
    const int lane = threadIdx.x, place = lane % 4, first = lane / 16 * 4, part = lane / 4 % 4 * 4;
    const auto pack = [](auto value) {
        const auto half = [&](int i) { return unsigned(__half_as_ushort(__float2half(value(i)))); };
        return make_uint2(half(0) | half(1) << 16, half(2) | half(3) << 16);
    };
    const auto expected = [&](int row, int column) {
        int sum = 0;
        for (int k = 0; k < 4; k++)
            sum += left(row, part + k) * right(part + k, column);
        return sum;
    };
    const uint2 a_row = pack([&](int i) { return left(first + place, part + i); });
    const uint2 a_column = pack([&](int i) { return left(first + i, part + place); });
    const uint2 b_row = pack([&](int i) { return right(part + place, first + i); });
    const uint2 b_column = pack([&](int i) { return right(part + i, first + place); });
    float sums[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    asm("mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, "
        "%9}, {%10, %11}, {%0, %1, %2, %3, %4, %5, %6, %7};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]), "+f"(sums[4]), "+f"(sums[5]),
          "+f"(sums[6]), "+f"(sums[7])
        : "r"(a_row.x), "r"(a_row.y), "r"(b_column.x), "r"(b_column.y));
    unsigned halves[4] = {};
    asm("mma.sync.aligned.m8n8k4.col.row.f16.f16.f16.f16 {%0, %1, %2, %3}, {%4, %5}, {%6, %7}, "
        "{%0, %1, %2, %3};"
        : "+r"(halves[0]), "+r"(halves[1]), "+r"(halves[2]), "+r"(halves[3])
        : "r"(a_column.x), "r"(a_column.y), "r"(b_row.x), "r"(b_row.y));
    for (int i = 0; i < 8; i++) {
        CHECK(sums[i] == i + expected(first + (lane & 1) + (i & 2), (i & 5) + (lane & 2)));
        CHECK(float(__ushort_as_half(halves[i / 2] >> i % 2 * 16)) == expected(first + place, i));
    }
}

int main() {
    int *words = managed<int>(256);
    control<<<1, 64>>>(words);
    FINISH();
    for (int i = 0; i < 64; i++)
        CHECK(words[i] == (i % 2 ? 0 : 9));

    unsigned *counters = managed<unsigned>(5);
    for (int i = 0; i < 256; i++)
        words[i] = i;
    memory<<<1, 32, 512>>>((int4 *)words, counters);
    FINISH();
    CHECK(counters[0] == 2 && counters[1] == 26 && counters[2] == 0x54005000 && counters[3] == 77);

    warps<<<1, 32>>>();
    barriers<<<2, 96>>>();
    partial_barriers<<<2, 90>>>();
    matrices<<<1, 32>>>();
    voltas_matrices<<<1, 32>>>();
    FINISH();
}
