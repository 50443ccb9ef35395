// A blur along a rotated line, from a filtered 2D texture.
#include "texture.cuh"

constexpr int SIDE = 2048, TAPS = 16;

__host__ __device__ inline float2 tap(int x, int y, int i) {
    const float u = (x + 0.75f * i) / SIDE, v = float(y) / SIDE;
    return {0.8f * u - 0.6f * v, 0.6f * u + 0.8f * v};
}

__global__ void blur(cudaTextureObject_t image, float *out) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int i = 0; i < TAPS; i++)
        sum += tex2D<float>(image, tap(x, y, i).x, tap(x, y, i).y);
    out[y * SIDE + x] = sum / TAPS;
}

int main() {
    const auto texels = generate(SIDE * SIDE, random_fraction);
    const auto image = filtered(texels, {SIDE, SIDE, 0});
    float *out = allocate<float>(SIDE * SIDE);
    report([&] { blur<<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(image, out); });
    const auto got = download(out, SIDE * SIDE);
    for (int at = 0; at < SIDE * SIDE; at += 997) {
        double sum = 0;
        for (int i = 0; i < TAPS; i++) {
            const float2 place = tap(at % SIDE, at / SIDE, i);
            sum += bilinear(texels.data(), SIDE, place.x, place.y);
        }
        expect(got[at], sum / TAPS, FILTER_ERROR);
    }
}
