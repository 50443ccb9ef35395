// Forces between clusters of eight atoms. A block has eight clusters, and a list of those near
// them. A thread has one atom of each of the eight, and one of the other cluster.
__global__ void __launch_bounds__(64)
    cuda_cluster_pairs(float *forces, const float4 *__restrict__ atoms,
                       const int2 *__restrict__ lists, int length, float cutoff2) {
    __shared__ float4 own[64];
    int ti = threadIdx.x % 8, tj = threadIdx.x / 8;
    own[threadIdx.x] = atoms[blockIdx.x * 64 + threadIdx.x];
    __syncthreads();
    float fx[8] = {0.0f}, fy[8] = {0.0f}, fz[8] = {0.0f};
    for (int entry = 0; entry < length; entry++) {
        int2 near = lists[blockIdx.x * length + entry];
        int j = near.x * 8 + tj;
        float4 other = atoms[j];
        float gx = 0.0f, gy = 0.0f, gz = 0.0f;
#pragma unroll
        for (int i = 0; i < 8; i++) {
            if (!(near.y >> i & 1))
                continue;
            float4 atom = own[i * 8 + ti];
            float dx = atom.x - other.x, dy = atom.y - other.y, dz = atom.z - other.z;
            float r2 = dx * dx + dy * dy + dz * dz + 1.0f;
            if (r2 < cutoff2) {
                float inverse = rsqrtf(r2), i2 = inverse * inverse, i6 = i2 * i2 * i2;
                float push = (i6 * (i6 - 0.5f) + atom.w * other.w * inverse) * i2;
                fx[i] += dx * push, fy[i] += dy * push, fz[i] += dz * push;
                gx -= dx * push, gy -= dy * push, gz -= dz * push;
            }
        }
        for (int step = 1; step < 8; step *= 2) {
            gx += __shfl_xor_sync(~0u, gx, step);
            gy += __shfl_xor_sync(~0u, gy, step);
            gz += __shfl_xor_sync(~0u, gz, step);
        }
        if (ti < 3)
            atomicAdd(&forces[j * 3 + ti], ti == 0 ? gx : ti == 1 ? gy : gz);
    }
#pragma unroll
    for (int i = 0; i < 8; i++) {
        for (int step = 8; step < 32; step *= 2) {
            fx[i] += __shfl_xor_sync(~0u, fx[i], step);
            fy[i] += __shfl_xor_sync(~0u, fy[i], step);
            fz[i] += __shfl_xor_sync(~0u, fz[i], step);
        }
        int axis = tj % 4, atom = blockIdx.x * 64 + i * 8 + ti;
        if (axis < 3)
            atomicAdd(&forces[atom * 3 + axis], axis == 0 ? fx[i] : axis == 1 ? fy[i] : fz[i]);
    }
}
