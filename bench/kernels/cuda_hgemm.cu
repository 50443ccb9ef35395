#include <cuda_fp16.h>

// Halves in, floats out. Each thread keeps 4 by 4 sums of a 64 by 64 tile.
__global__ void __launch_bounds__(256) cuda_hgemm(float *__restrict__ c, const half *__restrict__ a,
                                                  const half *__restrict__ b, int n) {
    __shared__ float as[64][32], bs[32][64];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 64, col = blockIdx.x * 64;
    float sum[4][4] = {{0.0f}};
    for (int first = 0; first < n; first += 32) {
        for (int w = 0; w < 64; w += 16)
            for (int k = 0; k < 32; k += 16) {
                as[ty + w][tx + k] = (float)a[(row + ty + w) * n + first + tx + k];
                bs[ty + k][tx + w] = (float)b[(first + ty + k) * n + col + tx + w];
            }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 32; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sum[i][j] += as[ty + 16 * i][k] * bs[k][tx + 16 * j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(row + ty + 16 * i) * n + col + tx + 16 * j] = sum[i][j];
}
