// The running sums of each 1,024 numbers: four in a thread, then by warps, then by the block.
__global__ void __launch_bounds__(256)
    cuda_scan(int4 *__restrict__ out, const int4 *__restrict__ in) {
    __shared__ int totals[8];
    int i = blockIdx.x * 256 + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int4 v = in[i];
    v.y += v.x, v.z += v.y, v.w += v.z;
    int sum = v.w;
#pragma unroll
    for (int step = 1; step < 32; step *= 2) {
        int earlier = __shfl_up_sync(~0u, sum, step);
        if (lane >= step)
            sum += earlier;
    }
    if (lane == 31)
        totals[warp] = sum;
    __syncthreads();
    int before = sum - v.w;
    for (int other = 0; other < warp; other++)
        before += totals[other];
    v.x += before, v.y += before, v.z += before, v.w += before;
    out[i] = v;
}
