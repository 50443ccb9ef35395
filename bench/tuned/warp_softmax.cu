// Softmax with a warp to a row, which it keeps in registers.
#include "tuned.cuh"

constexpr int ROWS = 1 << 16, COLUMNS = 128, EACH = COLUMNS / 32;

__global__ void softmax(const float *__restrict__ in, float *__restrict__ out) {
    const int start = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * COLUMNS + threadIdx.x % 32;
    float values[EACH], greatest = -INFINITY, sum = 0;
    for (int i = 0; i < EACH; i++)
        greatest = fmaxf(greatest, values[i] = in[start + 32 * i]);
    for (int offset = 16; offset > 0; offset /= 2)
        greatest = fmaxf(greatest, __shfl_xor_sync(ALL, greatest, offset));
    for (int i = 0; i < EACH; i++)
        sum += values[i] = __expf(values[i] - greatest);
    const float scale = __fdividef(1, warp_sum(sum));
    for (int i = 0; i < EACH; i++)
        out[start + 32 * i] = values[i] * scale;
}

int main() {
    const auto in = generate(ROWS * COLUMNS, random_fraction);
    float *rows = upload(in), *out = allocate<float>(ROWS * COLUMNS);
    report([&] { softmax<<<ROWS / 8, 256>>>(rows, out); }, 40);
    const auto got = download(out, ROWS * COLUMNS);
    for (int start = 0; start < ROWS * COLUMNS; start += 91 * COLUMNS) {
        double sum = 0;
        for (int i = 0; i < COLUMNS; i++)
            sum += std::exp(in[start + i]);
        for (int i = 0; i < COLUMNS; i++)
            expect(got[start + i], std::exp(in[start + i]) / sum, 1e-6);
    }
}
