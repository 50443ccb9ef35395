// Moves the positive numbers of each block to its front, in order, and zeros to its back.
__global__ void __launch_bounds__(256)
    cuda_compact(float *__restrict__ out, const float *__restrict__ in) {
    __shared__ int counts[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float value = in[blockIdx.x * 256 + threadIdx.x];
    unsigned kept = __ballot_sync(~0u, value > 0.0f);
    if (lane == 0)
        counts[warp] = __popc(kept);
    __syncthreads();
    int place = __popc(kept & ((1u << lane) - 1)), all = 0;
#pragma unroll
    for (int other = 0; other < 8; other++) {
        place += other < warp ? counts[other] : 0;
        all += counts[other];
    }
    if (value > 0.0f)
        out[blockIdx.x * 256 + place] = value;
    if (threadIdx.x >= all)
        out[blockIdx.x * 256 + threadIdx.x] = 0.0f;
}
