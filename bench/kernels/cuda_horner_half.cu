#include <cuda_fp16.h>

// A polynomial of pairs of halves.
__global__ void cuda_horner_half(half2 *y, const half2 *x, const half2 *coefficients, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    half2 at = x[i], sum = __float2half2_rn(0.0f);
    for (int k = 0; k < count; k++)
        sum = __hfma2(sum, at, coefficients[k]);
    y[i] = sum;
}
