// The mean of the shifted layers of a texture, as in stacking photographs.
#include "texture.cuh"

constexpr int SIDE = 512, LAYERS = 32, PIXELS = 2048;

__global__ void stack(cudaTextureObject_t frames, float *out) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int layer = 0; layer < LAYERS; layer++)
        sum += tex2DLayered<float>(frames, float(x + 3 * layer) / PIXELS, float(y) / PIXELS, layer);
    out[y * PIXELS + x] = sum / LAYERS;
}

int main() {
    const auto texels = generate(SIDE * SIDE * LAYERS, random_fraction);
    const auto frames = filtered(texels, {SIDE, SIDE, LAYERS}, cudaArrayLayered);
    float *out = allocate<float>(PIXELS * PIXELS);
    report([&] { stack<<<dim3(PIXELS / 16, PIXELS / 16), dim3(16, 16)>>>(frames, out); });
    const auto got = download(out, PIXELS * PIXELS);
    for (int at = 0; at < PIXELS * PIXELS; at += 997) {
        double sum = 0;
        for (int layer = 0; layer < LAYERS; layer++)
            sum += bilinear(&texels[layer * SIDE * SIDE], SIDE,
                            double(at % PIXELS + 3 * layer) / PIXELS, double(at / PIXELS) / PIXELS);
        expect(got[at], sum / LAYERS, FILTER_ERROR);
    }
}
