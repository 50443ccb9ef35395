// For each warp's numbers and each of many masks, the spread and the sum of the masked numbers.
#include "tuned.cuh"

constexpr int COUNT = 1 << 21, MASKS = 32;

__global__ void summarise(const unsigned *in, unsigned *out) {
    const int at = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned own = in[at];
    unsigned result = 0;
    for (int i = 0; i < MASKS; i++) {
        const unsigned value = own >> i ^ own;
        const unsigned summary = __reduce_max_sync(ALL, value) - __reduce_min_sync(ALL, value) +
                                 __reduce_add_sync(ALL, value);
        if (threadIdx.x % 32 == i)
            result = summary;
    }
    out[at] = result;
}

int main() {
    const auto in = generate(COUNT, random_bits);
    unsigned *numbers = upload(in), *out = allocate<unsigned>(COUNT);
    report([&] { summarise<<<COUNT / 256, 256>>>(numbers, out); });
    const auto got = download(out, COUNT);
    for (int at = 0; at < COUNT; at += 97) {
        unsigned least = ~0u, greatest = 0, sum = 0;
        for (int lane = 0; lane < 32; lane++) {
            const unsigned own = in[at / 32 * 32 + lane], value = own >> at % 32 ^ own;
            least = std::min(least, value), greatest = std::max(greatest, value), sum += value;
        }
        expect(got[at], greatest - least + sum);
    }
}
