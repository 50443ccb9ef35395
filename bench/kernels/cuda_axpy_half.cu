#include <cuda_fp16.h>

__global__ void cuda_axpy_half(half2 *y, const half2 *x, float a, int n) {
    half2 factor = __float2half2_rn(a);
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = __hfma2(factor, x[i], y[i]);
}
