// Prints hashes of the conversions of fp8. `bytes.txt` is what it prints when NVIDIA's nvcc builds
// it.
#include "expect.h"

#include <cuda_fp8.h>

template <class Byte>
static __host__ __device__ unsigned convert(unsigned bits, int way,
                                            __nv_fp8_interpretation_t format) {
    __half_raw raw;
    raw.x = bits;
    const float x = __half2float(raw);
    Byte byte;
    byte.__x = bits;
    if (x != x)
        return 0;
    switch (way) {
    case 0:
        return Byte(x).__x;
    case 1:
        return __nv_cvt_halfraw_to_fp8(raw, __NV_NOSAT, format);
    case 2:
        return Byte(x * (1 + 1e-12)).__x;
    case 3:
        return Byte(int(bits) - 30000).__x;
    case 4:
        return float(byte) == float(byte) ? __half_raw(__half(byte)).x : 1;
    default:
        return int(byte) + (unsigned char)byte * 77777u;
    }
}

template <class Byte>
__global__ void convert_all(unsigned *out, int way, __nv_fp8_interpretation_t format) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    out[id] = convert<Byte>(id, way, format);
}

template <class Byte> static void print(__nv_fp8_interpretation_t format) {
    unsigned *all = managed<unsigned>(1 << 16);
    for (int way = 0; way < 6; way++) {
        convert_all<Byte><<<256, 256>>>(all, way, format);
        FINISH();
        unsigned hash = 0;
        for (unsigned bits = 0; bits < 1 << 16; bits++) {
            CHECK(all[bits] == convert<Byte>(bits, way, format));
            hash = (hash ^ hash >> 15) * 0x9e3779b1 + all[bits];
        }
        printf("%d %08x\n", way, hash);
    }
}

int main() {
    print<__nv_fp8_e4m3>(__NV_E4M3);
    print<__nv_fp8_e5m2>(__NV_E5M2);
    const float4 four = float4(__nv_fp8x4_e4m3(make_float4(1, -2, 0.3f, 1000)));
    const float2 two = float2(__nv_fp8x2_e5m2(__floats2half2_rn(5, -7)));
    printf("%g %g %g %g %g %g\n", four.x, four.y, four.z, four.w, two.x, two.y);
}
