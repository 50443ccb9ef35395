// HIP allocates and fills two matrices, oneMKL multiplies them through a SYCL queue made from HIP's
// own Level Zero handles, and HIP checks the product.
//
// Usage: sycl-gemm usm|buffers immediate|regular

#include "gemm.hpp"

#include <hip/hip_interop.h>
#include <hip/hip_runtime.h>

#include <string.h>

constexpr int N = 48;

static void check(int status) {
    if (status != hipSuccess) {
        fprintf(stderr, "%s\n", hipGetErrorString(hipError_t(status)));
        exit(1);
    }
}

// Small whole numbers, so that the product is exact.
__global__ void fill(float *a, float *b, float *c) {
    const int i = blockIdx.x * N + threadIdx.x;
    a[i] = i % 7 - 3;
    b[i] = i % 5 + 1;
    c[i] = -1000;
}

__global__ void count_right(const float *a, const float *b, const float *c, int *right) {
    const int row = blockIdx.x, column = threadIdx.x;
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += a[row * N + k] * b[k * N + column];
    atomicAdd(right, sum == c[row * N + column]);
}

// Frees its memory during exit, after SYCL has begun to shut down.
static struct Matrices {
    float *a, *b, *c;
    ~Matrices() {
        for (float *matrix : {a, b, c})
            check(hipFree(matrix));
    }
} matrices;

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s usm|buffers immediate|regular\n", argv[0]);
        return 2;
    }
    auto &[a, b, c] = matrices;
    int *right;
    hipStream_t stream;
    for (float **matrix : {&a, &b, &c})
        check(hipMalloc(matrix, N * N * sizeof(float)));
    check(hipMallocManaged(&right, sizeof *right));
    check(hipStreamCreate(&stream));
    *right = 0;
    fill<<<N, N, 0, stream>>>(a, b, c);

    // This also waits for the stream.
    uintptr_t handles[6];
    check(hipGetBackendNativeHandles(uintptr_t(stream), handles, nullptr));
    gemm(handles, !strcmp(argv[1], "buffers"), !strcmp(argv[2], "immediate"), N, a, b, c);

    count_right<<<N, N, 0, stream>>>(a, b, c, right);
    check(hipStreamSynchronize(stream));
    printf("%d of %d elements are right\n", *right, N * N);
    return *right != N * N;
}
