// A product of matrices of bytes, by `__dp4a`.
#include "product.cuh"

constexpr int SIDE = 2048, WORDS = SIDE / 4, TILE = 64, DEPTH = 16;

__global__ void __launch_bounds__(256)
    multiply(const int *__restrict__ a, const int *__restrict__ b, int *__restrict__ c) {
    __shared__ int left[DEPTH][TILE + 1], right[DEPTH][TILE + 1];
    const int x = threadIdx.x, y = threadIdx.y;
    int sums[4][4] = {};
    for (int start = 0; start < WORDS; start += DEPTH) {
        for (int i = y; i < TILE; i += 16) {
            left[x][i] = a[(blockIdx.y * TILE + i) * WORDS + start + x];
            right[x][i] = b[(blockIdx.x * TILE + i) * WORDS + start + x];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEPTH; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] = __dp4a(left[k][y + 16 * i], right[k][x + 16 * j], sums[i][j]);
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(blockIdx.y * TILE + y + 16 * i) * SIDE + blockIdx.x * TILE + x + 16 * j] =
                sums[i][j];
}

int main() {
    const auto next = [] { return (signed char)random_bits(); };
    const auto left = generate(SIDE * SIDE, next), right = generate(SIDE * SIDE, next);
    int *a = (int *)upload(left), *b = (int *)upload(right), *c = allocate<int>(SIDE * SIDE);
    report([&] { multiply<<<dim3(SIDE / TILE, SIDE / TILE), dim3(16, 16)>>>(a, b, c); });
    expect_product(left, right, true, c, SIDE, 0);
}
