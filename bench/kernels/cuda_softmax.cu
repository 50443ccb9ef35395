// A warp to a row of 512, which stays in its registers.
__global__ void cuda_softmax(float4 *__restrict__ out, const float4 *__restrict__ in) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x, first = thread / 32 * 128 + thread % 32;
    float4 v[4];
    float top = -1e30f, sum = 0.0f;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        v[i] = in[first + 32 * i];
        top = fmaxf(fmaxf(top, fmaxf(v[i].x, v[i].y)), fmaxf(v[i].z, v[i].w));
    }
    for (int step = 16; step > 0; step /= 2)
        top = fmaxf(top, __shfl_xor_sync(~0u, top, step));
#pragma unroll
    for (int i = 0; i < 4; i++) {
        v[i] = make_float4(expf(v[i].x - top), expf(v[i].y - top), expf(v[i].z - top),
                           expf(v[i].w - top));
        sum += v[i].x + v[i].y + v[i].z + v[i].w;
    }
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_xor_sync(~0u, sum, step);
    float f = 1.0f / sum;
#pragma unroll
    for (int i = 0; i < 4; i++)
        out[first + 32 * i] = make_float4(v[i].x * f, v[i].y * f, v[i].z * f, v[i].w * f);
}
