// A kernel with each kind of variable that a debugger must show.

struct Pair {
    int first;
    float second[2];
};

__device__ int twice(int value) {
    return 2 * value; // @twice
}

__global__ void mirror(int *out, Pair pair) {
    __shared__ int tile[8];
    int own = threadIdx.x;
    tile[own] = twice(own);
    __syncthreads();
    out[blockIdx.x * 8 + own] = tile[7 - own] + pair.first; // @store
}

int main() {
    int *out;
    cudaMalloc(&out, 16 * sizeof(int));
    mirror<<<2, 8>>>(out, {7, {0.5f, 1.5f}});
    return cudaFree(out);
}
