// Each warp counts bytes, four from each load, in a histogram of its own.
__global__ void __launch_bounds__(128)
    cuda_histogram(unsigned *bins, const unsigned *__restrict__ words, int n) {
    __shared__ unsigned counts[4][256];
    int warp = threadIdx.x / 32;
    for (int bin = threadIdx.x % 32; bin < 256; bin += 32)
        counts[warp][bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        unsigned word = words[i];
#pragma unroll
        for (int shift = 0; shift < 32; shift += 8)
            atomicAdd(&counts[warp][word >> shift & 255], 1u);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < 256; bin += 128)
        atomicAdd(&bins[bin], counts[0][bin] + counts[1][bin] + counts[2][bin] + counts[3][bin]);
}
