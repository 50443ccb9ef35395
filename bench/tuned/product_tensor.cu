// A product of matrices of halves on the tensor cores, with 32 by 32 results to a warp.
#include "product.cuh"

#include <mma.h>

using namespace nvcuda::wmma;

constexpr int SIDE = 2048, TILE = 64, DEPTH = 32, PITCH = DEPTH + 8;

__global__ void __launch_bounds__(128)
    multiply(const __half *__restrict__ a, const __half *__restrict__ b, float *__restrict__ c) {
    __shared__ __align__(32) __half left[TILE][PITCH], right[TILE][PITCH];
    const int row = threadIdx.x / 64 * 32, column = threadIdx.x / 32 % 2 * 32;
    fragment<accumulator, 16, 16, 16, float> sums[2][2];
    for (int i = 0; i < 4; i++)
        fill_fragment(sums[i / 2][i % 2], 0);
    for (int start = 0; start < SIDE; start += DEPTH) {
        for (int pass = 0; pass < 2; pass++) {
            const int i = threadIdx.x / 4 + 32 * pass, k = threadIdx.x % 4 * 8;
            *(int4 *)&left[i][k] = *(const int4 *)&a[(blockIdx.y * TILE + i) * SIDE + start + k];
            *(int4 *)&right[i][k] = *(const int4 *)&b[(blockIdx.x * TILE + i) * SIDE + start + k];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < DEPTH; k += 16) {
            fragment<matrix_a, 16, 16, 16, __half, row_major> rows[2];
            fragment<matrix_b, 16, 16, 16, __half, col_major> columns[2];
            for (int i = 0; i < 2; i++) {
                load_matrix_sync(rows[i], &left[row + 16 * i][k], PITCH);
                load_matrix_sync(columns[i], &right[column + 16 * i][k], PITCH);
            }
#pragma unroll
            for (int i = 0; i < 4; i++)
                mma_sync(sums[i / 2][i % 2], rows[i / 2], columns[i % 2], sums[i / 2][i % 2]);
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
        store_matrix_sync(&c[(blockIdx.y * TILE + row + i / 2 * 16) * SIDE + blockIdx.x * TILE +
                             column + i % 2 * 16],
                          sums[i / 2][i % 2], SIDE, mem_row_major);
}

int main() {
    const auto next = [] { return __half(random_fraction()); };
    const auto left = generate(SIDE * SIDE, next), right = generate(SIDE * SIDE, next);
    __half *a = upload(left), *b = upload(right);
    float *c = allocate<float>(SIDE * SIDE);
    report([&] { multiply<<<dim3(SIDE / TILE, SIDE / TILE), 128>>>(a, b, c); });
    expect_product(left, right, true, c, SIDE, 0.1);
}
