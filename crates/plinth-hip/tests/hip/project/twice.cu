#include <cuda_runtime.h>

__device__ int calls;
static __device__ int own = 2;

__device__ int twice(int x) {
    calls++;
    return own * x;
}

// Gives the linker a reason to take this file from its archive.
int calls_so_far() {
    int count = 0;
    cudaMemcpyFromSymbol(&count, calls, sizeof count);
    return count;
}
