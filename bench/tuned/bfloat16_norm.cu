// RMS normalisation of rows of bfloat16, with 16-byte accesses.
#include "tuned.cuh"

#include <cuda_bf16.h>

constexpr int ROWS = 4096, COLUMNS = 4096, BLOCK = COLUMNS / 8;

struct __align__(16) Eight {
    __nv_bfloat162 pairs[4];
};

__global__ void __launch_bounds__(BLOCK, 4)
    normalise(const Eight *__restrict__ in, const Eight *__restrict__ gains,
              Eight *__restrict__ out) {
    __shared__ float partial[BLOCK / 32];
    Eight own = in[blockIdx.x * BLOCK + threadIdx.x];
    const Eight gain = gains[threadIdx.x];
    float squares = 0;
    for (int i = 0; i < 4; i++) {
        const float2 pair = __bfloat1622float2(own.pairs[i]);
        squares += pair.x * pair.x + pair.y * pair.y;
    }
    squares = warp_sum(squares);
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = squares;
    __syncthreads();
    const float scale =
        rsqrtf(warp_sum(threadIdx.x % 32 < BLOCK / 32 ? partial[threadIdx.x % 32] : 0) / COLUMNS);
    for (int i = 0; i < 4; i++) {
        const float2 pair = __bfloat1622float2(own.pairs[i]);
        own.pairs[i] =
            __hmul2(__floats2bfloat162_rn(pair.x * scale, pair.y * scale), gain.pairs[i]);
    }
    out[blockIdx.x * BLOCK + threadIdx.x] = own;
}

int main() {
    const auto next = [] { return __nv_bfloat16(random_fraction()); };
    const auto in = generate(ROWS * COLUMNS, next), gains = generate(COLUMNS, next);
    auto *rows = upload(in), *gain = upload(gains), *out = allocate<__nv_bfloat16>(ROWS * COLUMNS);
    report([&] { normalise<<<ROWS, BLOCK>>>((Eight *)rows, (Eight *)gain, (Eight *)out); }, 40);
    const auto got = download(out, ROWS * COLUMNS);
    for (int start = 0; start < ROWS * COLUMNS; start += 91 * COLUMNS) {
        double squares = 0;
        for (int i = 0; i < COLUMNS; i++)
            squares += float(in[start + i]) * float(in[start + i]);
        for (int i = 0; i < COLUMNS; i++)
            expect(float(got[start + i]),
                   float(in[start + i]) * float(gains[i]) / std::sqrt(squares / COLUMNS), 0.02);
    }
}
