// A star of radius 2. A block marches along z with a plane in shared memory and a column in
// registers. The input has a border of 2.
__global__ void __launch_bounds__(256)
    cuda_stencil(float *__restrict__ out, const float *__restrict__ in, int n) {
    __shared__ float plane[12][36];
    int tx = threadIdx.x, ty = threadIdx.y, x = blockIdx.x * 32 + tx, y = blockIdx.y * 8 + ty;
    int pitch = n + 4, slab = pitch * pitch, at = (y + 2) * pitch + x + 2;
    float column[5];
    for (int k = 1; k < 5; k++)
        column[k] = in[at + (k - 1) * slab];
    at += 2 * slab;
    for (int z = 0; z < n; z++, at += slab) {
        for (int k = 0; k < 4; k++)
            column[k] = column[k + 1];
        column[4] = in[at + 2 * slab];
        __syncthreads();
        if (ty < 2) {
            plane[ty][tx + 2] = in[at - 2 * pitch];
            plane[ty + 10][tx + 2] = in[at + 8 * pitch];
        }
        if (tx < 2) {
            plane[ty + 2][tx] = in[at - 2];
            plane[ty + 2][tx + 34] = in[at + 32];
        }
        plane[ty + 2][tx + 2] = column[2];
        __syncthreads();
        float sum = column[2];
#pragma unroll
        for (int r = 1; r <= 2; r++)
            sum +=
                0.25f * r *
                (column[2 - r] + column[2 + r] + plane[ty + 2 - r][tx + 2] +
                 plane[ty + 2 + r][tx + 2] + plane[ty + 2][tx + 2 - r] + plane[ty + 2][tx + 2 + r]);
        out[(z * n + y) * n + x] = sum;
    }
}
