// A 1D filter over pairs of halves, written with their operators, and clamped at zero.
#include "tuned.cuh"

#include <cuda_fp16.h>

constexpr int PAIRS = 1 << 23, TAPS = 32, BLOCK = 256;

__global__ void filter(const __half2 *__restrict__ in, const __half2 *__restrict__ weights,
                       __half2 *__restrict__ out) {
    __shared__ __half2 tile[BLOCK + TAPS], taps[TAPS];
    const int at = blockIdx.x * BLOCK + threadIdx.x;
    tile[threadIdx.x] = in[at];
    if (threadIdx.x < TAPS)
        tile[BLOCK + threadIdx.x] = in[at + BLOCK], taps[threadIdx.x] = weights[threadIdx.x];
    __syncthreads();
    __half2 sum = __float2half2_rn(0);
    for (int i = 0; i < TAPS; i++)
        sum += tile[threadIdx.x + i] * taps[i];
    out[at] = __hmax2(sum, __float2half2_rn(0));
}

int main() {
    const auto next = [] { return __half(random_fraction() - 0.5f); };
    const auto in = generate(2 * (PAIRS + TAPS), next), weights = generate(2 * TAPS, next);
    __half *signal = upload(in), *taps = upload(weights), *out = allocate<__half>(2 * PAIRS);
    report([&] {
        filter<<<PAIRS / BLOCK, BLOCK>>>((__half2 *)signal, (__half2 *)taps, (__half2 *)out);
    });
    const auto got = download(out, 2 * PAIRS);
    for (int at = 0; at < 2 * PAIRS; at += 997) {
        double sum = 0;
        for (int i = 0; i < TAPS; i++)
            sum += float(in[at + 2 * i]) * float(weights[at % 2 + 2 * i]);
        expect(float(got[at]), std::max(sum, 0.0), 0.01);
    }
}
