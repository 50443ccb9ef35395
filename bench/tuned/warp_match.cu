// A histogram in which the lanes with the same bin add to it once.
#include "tuned.cuh"

constexpr int COUNT = 1 << 23, BINS = 256;

__global__ void __launch_bounds__(BINS)
    count(const unsigned *__restrict__ keys, unsigned *bins, int length) {
    __shared__ unsigned own[BINS];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int at = blockIdx.x * BINS + threadIdx.x; at < length; at += gridDim.x * BINS) {
        const unsigned key = keys[at], peers = __match_any_sync(ALL, key);
        if (threadIdx.x % 32 == __ffs(peers) - 1)
            atomicAdd(&own[key], __popc(peers));
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

int main() {
    const auto in =
        generate(COUNT, [] { return random_bits() & random_bits() & random_bits() % BINS; });
    unsigned *keys = upload(in), *bins = allocate<unsigned>(BINS);
    report([&] {
        OK(cudaMemsetAsync(bins, 0, BINS * sizeof(unsigned)));
        count<<<1024, BINS>>>(keys, bins, COUNT);
    });
    auto got = download(bins, BINS);
    for (const unsigned key : in)
        got[key]--;
    for (const unsigned excess : got)
        expect(excess, 0);
}
