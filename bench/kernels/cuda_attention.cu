// A thread to a query of 16 numbers, with a running softmax over tiles of keys in shared memory.
__global__ void __launch_bounds__(64)
    cuda_attention(float *__restrict__ out, const float *__restrict__ queries,
                   const float *__restrict__ keys, const float *__restrict__ values, int n) {
    __shared__ float ks[64 * 16], vs[64 * 16];
    int row = blockIdx.x * 64 + threadIdx.x;
    float query[16], sum[16] = {0.0f}, top = -1e30f, weights = 0.0f;
    for (int d = 0; d < 16; d++)
        query[d] = queries[row * 16 + d];
    for (int first = 0; first < n; first += 64) {
        for (int i = threadIdx.x; i < 64 * 16; i += 64) {
            ks[i] = keys[first * 16 + i];
            vs[i] = values[first * 16 + i];
        }
        __syncthreads();
        for (int j = 0; j < 64; j++) {
            float score = 0.0f;
#pragma unroll
            for (int d = 0; d < 16; d++)
                score += query[d] * ks[j * 16 + d];
            float higher = fmaxf(top, score), old = expf(top - higher), now = expf(score - higher);
            weights = weights * old + now;
#pragma unroll
            for (int d = 0; d < 16; d++)
                sum[d] = sum[d] * old + now * vs[j * 16 + d];
            top = higher;
        }
        __syncthreads();
    }
    for (int d = 0; d < 16; d++)
        out[row * 16 + d] = sum[d] / weights;
}
