// A warp to a row of 4-bit weights. Each four words have a scale; the vector is in bytes.
__global__ void cuda_gemv_quantised(float *__restrict__ y, const int *__restrict__ weights,
                                    const float *__restrict__ scales, const int2 *__restrict__ x,
                                    int words) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    float sum = 0.0f;
    for (int k = lane; k < words; k += 32) {
        int packed = weights[row * words + k];
        int dot = __dp4a(packed & 0x0f0f0f0f, x[k].x, 0);
        dot = __dp4a(packed >> 4 & 0x0f0f0f0f, x[k].y, dot);
        sum += scales[(row * words + k) / 4] * dot;
    }
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_xor_sync(~0u, sum, step);
    if (lane == 0)
        y[row] = sum;
}
