__device__ float warp_sum(float value) {
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_xor_sync(~0u, value, step);
    return value;
}

// A warp to a row.
__global__ void cuda_layer_norm(float *__restrict__ out, const float *__restrict__ in,
                                const float *__restrict__ scales, int length) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    const float *x = in + (size_t)row * length;
    float sum = 0.0f, squares = 0.0f;
    for (int i = lane; i < length; i += 32)
        sum += x[i];
    float mean = warp_sum(sum) / length;
    for (int i = lane; i < length; i += 32)
        squares += (x[i] - mean) * (x[i] - mean);
    float factor = rsqrtf(warp_sum(squares) / length + 1e-5f);
    for (int i = lane; i < length; i += 32)
        out[(size_t)row * length + i] = (x[i] - mean) * factor * scales[i];
}
