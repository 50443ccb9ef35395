// Noise from several levels of a mipmap, filtered between them.
#include "texture.cuh"

constexpr int SIDE = 1024, LEVELS = 10, PIXELS = 2048, OCTAVES = 8;

__global__ void noise(cudaTextureObject_t mipmap, float *out) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const float u = float(x) / PIXELS, v = float(y) / PIXELS;
    float sum = 0;
    for (int octave = 0; octave < OCTAVES; octave++)
        sum += tex2DLod<float>(mipmap, u, v, octave + v);
    out[y * PIXELS + x] = sum / OCTAVES;
}

int main() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {SIDE, SIDE, 0}, LEVELS));
    std::vector<float> levels[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
        const size_t side = SIDE >> level;
        cudaArray_t array;
        OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
        fill(array, levels[level] = generate(side * side, random_fraction), {side, side, 1});
    }
    const auto mipmap = filtered(resource);
    float *out = allocate<float>(PIXELS * PIXELS);
    report([&] { noise<<<dim3(PIXELS / 16, PIXELS / 16), dim3(16, 16)>>>(mipmap, out); });
    const auto got = download(out, PIXELS * PIXELS);
    for (int at = 0; at < PIXELS * PIXELS; at += 997) {
        const double u = double(at % PIXELS) / PIXELS, v = double(at / PIXELS) / PIXELS;
        const auto read = [&](int level) {
            return bilinear(levels[level].data(), SIDE >> level, u, v);
        };
        double sum = 0;
        for (int octave = 0; octave < OCTAVES; octave++)
            sum += read(octave) * (1 - v) + read(octave + 1) * v;
        // By default NVIDIA's driver cuts the blend between levels short.
        expect(got[at], sum / OCTAVES, 5 * FILTER_ERROR);
    }
}
