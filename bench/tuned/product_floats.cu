// A matrix product with 8 by 8 results to a thread, whose launch bounds limit its registers.
#include "product.cuh"

constexpr int SIDE = 2048, TILE = 128, DEPTH = 8;

__global__ void __launch_bounds__(256, 2)
    multiply(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c,
             int side) {
    __shared__ __align__(16) float left[DEPTH][TILE], right[DEPTH][TILE];
    const int id = threadIdx.x, row = id / 16 * 4, column = id % 16 * 4;
    a += (blockIdx.y * TILE + id / 2) * side + id % 2 * 4;
    b += id / 32 * side + blockIdx.x * TILE + id % 32 * 4;
    float sums[8][8] = {};
    for (int start = 0; start < side; start += DEPTH, a += DEPTH, b += DEPTH * side) {
        const float4 four = *(const float4 *)a;
        left[id % 2 * 4][id / 2] = four.x, left[id % 2 * 4 + 1][id / 2] = four.y;
        left[id % 2 * 4 + 2][id / 2] = four.z, left[id % 2 * 4 + 3][id / 2] = four.w;
        *(float4 *)&right[id / 32][id % 32 * 4] = *(const float4 *)b;
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEPTH; k++)
#pragma unroll
            for (int i = 0; i < 8; i++)
#pragma unroll
                for (int j = 0; j < 8; j++)
                    sums[i][j] +=
                        left[k][row + i / 4 * 64 + i % 4] * right[k][column + j / 4 * 64 + j % 4];
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < 8; i++)
#pragma unroll
        for (int j = 0; j < 8; j += 4)
            *(float4 *)&c[(blockIdx.y * TILE + row + i / 4 * 64 + i % 4) * side +
                          blockIdx.x * TILE + column + j * 16] =
                make_float4(sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]);
}

int main() {
    const auto left = generate(SIDE * SIDE, random_fraction),
               right = generate(SIDE * SIDE, random_fraction);
    float *a = upload(left), *b = upload(right), *c = allocate<float>(SIDE * SIDE);
    report([&] { multiply<<<dim3(SIDE / TILE, SIDE / TILE), 256>>>(a, b, c, SIDE); });
    expect_product(left, right, false, c, SIDE, 0.01);
}
