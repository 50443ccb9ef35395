// Prefix sums of each block's numbers, by shuffles, with four numbers to a thread.
#include "tuned.cuh"

constexpr int COUNT = 1 << 23, BLOCK = 256;

__device__ int warp_scan(int value) {
    for (int offset = 1; offset < 32; offset *= 2) {
        const int below = __shfl_up_sync(ALL, value, offset);
        if (threadIdx.x % 32 >= offset)
            value += below;
    }
    return value;
}

__global__ void scan(const int4 *in, int4 *out) {
    __shared__ int totals[32];
    const int at = blockIdx.x * BLOCK + threadIdx.x, warp = threadIdx.x / 32;
    int4 own = __ldg(in + at);
    own.y += own.x, own.z += own.y, own.w += own.z;
    const int so_far = warp_scan(own.w);
    if (threadIdx.x % 32 == 31)
        totals[warp] = so_far;
    __syncthreads();
    if (warp == 0)
        totals[threadIdx.x] = warp_scan(threadIdx.x < BLOCK / 32 ? totals[threadIdx.x] : 0);
    __syncthreads();
    const int before = so_far - own.w + (warp > 0 ? totals[warp - 1] : 0);
    out[at] = make_int4(own.x + before, own.y + before, own.z + before, own.w + before);
}

int main() {
    const auto in = generate(COUNT, [] { return int(random_bits() % 1000); });
    int *numbers = upload(in), *out = allocate<int>(COUNT);
    report([&] { scan<<<COUNT / 4 / BLOCK, BLOCK>>>((int4 *)numbers, (int4 *)out); }, 40);
    const auto got = download(out, COUNT);
    for (int at = 0, sum = 0; at < COUNT; at++)
        expect(got[at], sum = in[at] + (at % (4 * BLOCK) ? sum : 0));
}
