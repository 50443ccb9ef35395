// A 128 by 128 tile for each block, and an 8 by 8 one in each thread's registers.
__global__ void __launch_bounds__(256)
    cuda_sgemm(float *__restrict__ c, const float *__restrict__ a, const float *__restrict__ b,
               int n) {
    __shared__ __align__(16) float as[16][128], bs[16][128];
    int t = threadIdx.x, tx = t % 16, ty = t / 16;
    float sum[8][8] = {{0.0f}};
    a += blockIdx.y * 128 * n;
    b += blockIdx.x * 128;
    for (int first = 0; first < n; first += 16) {
        for (int part = 0; part < 16; part += 8) {
            int k = part + t % 2 * 4;
            float4 v = *(const float4 *)&a[t / 2 * n + first + k];
            as[k][t / 2] = v.x;
            as[k + 1][t / 2] = v.y;
            as[k + 2][t / 2] = v.z;
            as[k + 3][t / 2] = v.w;
            *(float4 *)&bs[part + t / 32][t % 32 * 4] =
                *(const float4 *)&b[(first + part + t / 32) * n + t % 32 * 4];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            float column[8], row[8];
            for (int i = 0; i < 8; i++)
                column[i] = as[k][ty * 8 + i];
            for (int j = 0; j < 8; j++)
                row[j] = bs[k][tx * 8 + j];
            for (int i = 0; i < 8; i++)
                for (int j = 0; j < 8; j++)
                    sum[i][j] += column[i] * row[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++)
            c[(blockIdx.y * 128 + ty * 8 + i) * n + blockIdx.x * 128 + tx * 8 + j] = sum[i][j];
}
