// Jacobi sweeps in one launch, of as many blocks as are resident, with a grid barrier between
// sweeps.
#include "tuned.cuh"

#include <cooperative_groups.h>

constexpr int COUNT = 1 << 20, SWEEPS = 64, BLOCK = 512;

__global__ void sweep(const float *first, float *a, float *b) {
    const auto grid = cooperative_groups::this_grid();
    const float *in = first;
    for (int i = 0; i < SWEEPS; i++) {
        float *out = i % 2 ? b : a;
        for (int at = blockIdx.x * BLOCK + threadIdx.x; at < COUNT; at += gridDim.x * BLOCK)
            out[at] = 0.5f * (in[(at + 1) & (COUNT - 1)] + in[(at - 1) & (COUNT - 1)]);
        in = out;
        grid.sync();
    }
}

int main() {
    auto values = generate(COUNT, random_fraction), next = values;
    float *first = upload(values), *a = allocate<float>(COUNT), *b = allocate<float>(COUNT);
    int each, units;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, sweep, BLOCK, 0));
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    void *arguments[] = {&first, &a, &b};
    report([&] { OK(cudaLaunchCooperativeKernel((void *)sweep, each * units, BLOCK, arguments)); });
    for (int i = 0; i < SWEEPS; i++, values.swap(next))
        for (int at = 0; at < COUNT; at++)
            next[at] = 0.5f * (values[(at + 1) & (COUNT - 1)] + values[(at - 1) & (COUNT - 1)]);
    const auto got = download(b, COUNT);
    for (int at = 0; at < COUNT; at++)
        expect(got[at], values[at]);
}
