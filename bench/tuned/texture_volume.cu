// Rays through a filtered 3D texture.
#include "texture.cuh"

constexpr int SIDE = 256, PIXELS = 1024, STEPS = 128;

__host__ __device__ inline float3 point(int x, int y, int step) {
    const float depth = float(step) / STEPS;
    return {float(x) / PIXELS + 0.3f * depth, float(y) / PIXELS - 0.2f * depth, depth};
}

__global__ void cast(cudaTextureObject_t volume, float *out, int steps) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float light = 0;
    for (int step = 0; step < steps; step++) {
        const float3 at = point(x, y, step);
        light += 0.03f * (tex3D<float>(volume, at.x, at.y, at.z) - light);
    }
    out[y * PIXELS + x] = light;
}

int main() {
    const auto texels = generate(SIDE * SIDE * SIDE, random_fraction);
    const auto volume = filtered(texels, {SIDE, SIDE, SIDE});
    float *out = allocate<float>(PIXELS * PIXELS);
    report([&] { cast<<<dim3(PIXELS / 16, PIXELS / 16), dim3(16, 16)>>>(volume, out, STEPS); });
    const auto got = download(out, PIXELS * PIXELS);
    for (int pixel = 0; pixel < PIXELS * PIXELS; pixel += 997) {
        double light = 0;
        for (int step = 0; step < STEPS; step++) {
            const float3 at = point(pixel % PIXELS, pixel / PIXELS, step);
            const auto slice = [&](int z) {
                return bilinear(&texels[z * SIDE * SIDE], SIDE, at.x, at.y);
            };
            light += 0.03 * (blend(at.z, SIDE, slice) - light);
        }
        expect(got[pixel], light, FILTER_ERROR);
    }
}
