// OpenMP on the host, beside a kernel whose variables stay its own.
#include <hip/hip_runtime.h>

__device__ __attribute__((noinline)) void set(int &value) { value = 10; }

__global__ void add(int *sum) {
    int value;
    set(value);
    atomicAdd(sum, value);
}

int main() {
    int *sum, threads = 0;
    hipMallocManaged(&sum, sizeof *sum);
    *sum = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
    {
        add<<<1, 2>>>(sum);
        threads++;
    }
    hipDeviceSynchronize();
    printf("%d %d\n", *sum, threads);
}
