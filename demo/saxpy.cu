// A small CUDA program, for `plinth cc`.

#include <cstdio>

__global__ void saxpy(int n, float a, const float *x, float *y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        exit(1);
    }
}

int main() {
    const int n = 1000000;
    float *x, *y;
    check(cudaMallocManaged(&x, n * sizeof *x));
    check(cudaMallocManaged(&y, n * sizeof *y));
    for (int i = 0; i < n; i++)
        x[i] = i, y[i] = 1;

    saxpy<<<(n + 255) / 256, 256>>>(n, 2, x, y);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());

    int right = 0;
    for (int i = 0; i < n; i++)
        right += y[i] == 2 * i + 1;
    printf("%d of %d results are right\n", right, n);
    check(cudaFree(x));
    check(cudaFree(y));
    return right != n;
}
