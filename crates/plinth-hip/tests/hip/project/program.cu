#include <cuda_runtime.h>

extern __device__ int calls;
static __device__ int own = 10;
__device__ int twice(int x);
int calls_so_far();

__global__ void print() {
    const int result = twice(twice(own));
    printf("%d %d\n", result, calls);
}

int main() {
    print<<<1, 1>>>();
    return cudaDeviceSynchronize() != cudaSuccess || calls_so_far() != 2;
}
