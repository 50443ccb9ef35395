// A 3D stencil that marches along z, with a slice in shared memory and its input `const
// __restrict__`.
#include "tuned.cuh"

constexpr int SIDE = 256, PITCH = SIDE + 32, SLICE = PITCH * (SIDE + 2), CHUNK = 32;

__global__ void __launch_bounds__(256, 6)
    diffuse(const float *__restrict__ in, float *__restrict__ out) {
    __shared__ float tile[8][32];
    const int x = threadIdx.x, y = threadIdx.y;
    const int start =
        (blockIdx.z * CHUNK + 1) * SLICE + (blockIdx.y * 8 + y + 1) * PITCH + blockIdx.x * 32 + x;
    in += start, out += start;
    float below = in[-SLICE], here = *in;
    for (int z = 0; z < CHUNK; z++, in += SLICE, out += SLICE) {
        const float above = in[SLICE];
        tile[y][x] = here;
        __syncthreads();
        const float across = (x > 0 ? tile[y][x - 1] : in[-1]) + (x < 31 ? tile[y][x + 1] : in[1]) +
                             (y > 0 ? tile[y - 1][x] : in[-PITCH]) +
                             (y < 7 ? tile[y + 1][x] : in[PITCH]);
        *out = 0.4f * here + 0.1f * (across + below + above);
        below = here, here = above;
        __syncthreads();
    }
}

int main() {
    const auto in = generate(SLICE * (SIDE + 2), random_fraction);
    float *grid = upload(in), *out = allocate<float>(in.size());
    report([&] { diffuse<<<dim3(SIDE / 32, SIDE / 8, SIDE / CHUNK), dim3(32, 8)>>>(grid, out); });
    const auto got = download(out, in.size());
    for (int i = 0; i < SIDE * SIDE * SIDE; i += 97) {
        const int at = (i / SIDE / SIDE + 1) * SLICE + (i / SIDE % SIDE + 1) * PITCH + i % SIDE;
        const double around = in[at - 1] + in[at + 1] + in[at - PITCH] + in[at + PITCH] +
                              in[at - SLICE] + in[at + SLICE];
        expect(got[at], 0.4 * in[at] + 0.1 * around, 1e-5);
    }
}
