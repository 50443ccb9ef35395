__device__ float weight(int point, float offset) {
    float t = point < 2 ? 1.0f - offset : offset, cube = t * t * t;
    return point == 0 || point == 3 ? cube / 6.0f : (1.0f + 3.0f * (t + t * t - cube)) / 6.0f;
}

// Sixteen threads spread an atom's charge over 4 by 4 by 4 points of a periodic grid.
__global__ void cuda_spread(float *grid, const float4 *__restrict__ atoms, int side) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x, ty = thread / 4 % 4, tz = thread % 4;
    float4 atom = atoms[thread / 16];
    int cx = (int)atom.x, cy = (int)atom.y, cz = (int)atom.z;
    int y = cy + ty - (cy + ty >= side ? side : 0), z = cz + tz - (cz + tz >= side ? side : 0);
    float share = atom.w * weight(ty, atom.y - cy) * weight(tz, atom.z - cz);
#pragma unroll
    for (int tx = 0; tx < 4; tx++) {
        int x = cx + tx - (cx + tx >= side ? side : 0);
        atomicAdd(&grid[(x * side + y) * side + z], share * weight(tx, atom.x - cx));
    }
}
