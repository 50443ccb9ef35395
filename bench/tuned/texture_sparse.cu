// A sparse matrix by a vector that is fetched through a texture.
#include "tuned.cuh"

constexpr int ROWS = 1 << 20, WIDTH = 16;

__global__ void multiply(const float *values, const int *columns, cudaTextureObject_t vector,
                         float *out, int width) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += values[i * ROWS + row] * tex1Dfetch<float>(vector, columns[i * ROWS + row]);
    out[row] = sum;
}

int main() {
    const auto values = generate(ROWS * WIDTH, random_fraction),
               vector = generate(ROWS, random_fraction);
    const auto columns = generate(
        ROWS * WIDTH, [at = 0u]() mutable { return int((at++ + random_bits() % 256) % ROWS); });
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {upload(vector), cudaCreateChannelDesc<float>(), ROWS * sizeof(float)};
    const cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    float *matrix = upload(values), *out = allocate<float>(ROWS);
    const int *places = upload(columns);
    report([&] { multiply<<<ROWS / 256, 256>>>(matrix, places, texture, out, WIDTH); });
    const auto got = download(out, ROWS);
    for (int row = 0; row < ROWS; row += 97) {
        double sum = 0;
        for (int at = row; at < ROWS * WIDTH; at += ROWS)
            sum += double(values[at]) * vector[columns[at]];
        expect(got[row], sum, 1e-4);
    }
}
