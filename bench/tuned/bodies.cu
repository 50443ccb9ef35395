// Gravity between all pairs of bodies, from tiles in shared memory.
#include "tuned.cuh"

constexpr int BODIES = 1 << 15, BLOCK = 128;

__global__ void __launch_bounds__(BLOCK, 8)
    attract(const float4 *__restrict__ bodies, float4 *__restrict__ out) {
    __shared__ float4 tile[BLOCK];
    const float4 own = bodies[blockIdx.x * BLOCK + threadIdx.x];
    float4 sum = {};
    for (int start = 0; start < BODIES; start += BLOCK) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
#pragma unroll 16
        for (int i = 0; i < BLOCK; i++) {
            const float x = tile[i].x - own.x, y = tile[i].y - own.y, z = tile[i].z - own.z;
            const float inverse = rsqrtf(x * x + y * y + z * z + 0.01f),
                        pull = tile[i].w * inverse * inverse * inverse;
            sum.x += x * pull, sum.y += y * pull, sum.z += z * pull;
        }
        __syncthreads();
    }
    out[blockIdx.x * BLOCK + threadIdx.x] = sum;
}

int main() {
    const auto in = generate(4 * BODIES, random_fraction);
    float *bodies = upload(in), *out = allocate<float>(4 * BODIES);
    report([&] { attract<<<BODIES / BLOCK, BLOCK>>>((float4 *)bodies, (float4 *)out); }, 3);
    const auto got = download(out, 4 * BODIES);
    for (int own = 0; own < 4 * BODIES; own += 4 * 997)
        for (int axis = 0; axis < 3; axis++) {
            double sum = 0;
            for (int other = 0; other < 4 * BODIES; other += 4) {
                const auto along = [&](int i) { return double(in[other + i]) - in[own + i]; };
                sum +=
                    along(axis) * in[other + 3] *
                    std::pow(along(0) * along(0) + along(1) * along(1) + along(2) * along(2) + 0.01,
                             -1.5);
            }
            expect(got[own + axis], sum, 2);
        }
}
