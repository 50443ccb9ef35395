__global__ void cuda_axpy_float(float2 *y, const float2 *x, float a, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = make_float2(fmaf(a, x[i].x, y[i].x), fmaf(a, x[i].y, y[i].y));
}
