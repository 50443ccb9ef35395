// The device's maths, against the host's C library and known values.

#include "check.h"

#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#include <complex>
#include <fenv.h>

static __host__ __device__ bool near(double got, double expected, double tolerance) {
    return fabs(got - expected) <= tolerance * fmax(fabs(expected), 0.1);
}

constexpr int FUNCTIONS = 20;

// The same text on both sides, so also the same overloads.
template <class T> static __host__ __device__ void evaluate(T x, T *out) {
    int exponent;
    const T values[FUNCTIONS] = {std::sin(x),
                                 std::exp(-x),
                                 log1p(x),
                                 std::cbrt(x),
                                 erf(x),
                                 T(pow(x, 2)),
                                 T(std::pow(x, 0.3)),
                                 atan2(x, T(2)),
                                 fmod(x, T(0.7)),
                                 frexp(x, &exponent),
                                 T(lround(x)),
                                 T(std::sqrt(int(x))),
                                 T(min(x, 3)),
                                 std::abs(std::exp(std::complex<T>(1, x)) / std::complex<T>(x, 2)),
                                 T(j0(x)),
                                 T(j1(x)),
                                 T(jn(5, x)),
                                 T(y0(x)),
                                 T(y1(x)),
                                 T(yn(3, x))};
    for (int i = 0; i < FUNCTIONS; i++)
        out[i] = values[i];
}

template <class T> static __global__ void evaluate_all(const T *in, T *out) {
    evaluate(in[threadIdx.x], out + threadIdx.x * FUNCTIONS);
}

template <class T> static void compare_with_the_host(double tolerance) {
    const T inputs[] = {0.01, 0.9, 2.404, 4.5, 11, 24.9, 25.1, 80};
    T *in = shared<T>(8), *out = shared<T>(8 * FUNCTIONS), expected[FUNCTIONS];
    memcpy(in, inputs, sizeof inputs);
    run(evaluate_all<T>, 1, 8, in, out);
    for (int i = 0; i < 8; i++) {
        evaluate(in[i], expected);
        for (int f = 0; f < FUNCTIONS; f++)
            if (!near(out[i * FUNCTIONS + f], expected[f], tolerance)) {
                fprintf(stderr, "function %d at %g: %.17g, not %.17g\n", f, in[i],
                        out[i * FUNCTIONS + f], expected[f]);
                exit(1);
            }
    }
}

CASE(the_maths_library_agrees_with_the_hosts) {
    compare_with_the_host<float>(4e-6);
    compare_with_the_host<double>(1e-13);
}

static __global__ void invert(double one) {
    const double ys[] = {1e-300, 1e-9, 0.3, 0.5, 0.999, 1.7}, y = ys[threadIdx.x] * one;
    CHECK(near(erfc(erfcinv(y)) / y, 1, 1e-12) && near(normcdf(normcdfinv(y / 2)) / y, 0.5, 1e-12));
    CHECK(y > 1 || near(erf(erfinv(-y)) / y, -1, 1e-14));
    CHECK(isinf(erfinv(one)) && isnan(erfinv(2 * one)) &&
          near(erfcx(30 * one) * 10, 0.18795888861416751, 1e-14));
    CHECK(near(cyl_bessel_i0(one), 1.2660658777520084, 1e-15) && norm3d(2 * one, 3, 6) == 7);
}

CASE(the_special_functions_invert_the_ordinary_ones) { run(invert, 1, 6, 1.0); }

#define DIRECTED(R)                                                                                \
    __fadd_##R(a, b), __fmul_##R(a, b), __fdiv_##R(a, b), __fsqrt_##R(fabsf(a)),                   \
        __fmaf_##R(a, b, a), __dsub_##R(c, d), __dmul_##R(c, d), __ddiv_##R(c, d),                 \
        __dsqrt_##R(fabs(c)), __fma_##R(c, d, c), __double2float_##R(c), __ll2float_##R(n),        \
        __ull2double_##R(n)
constexpr int DIRECTED_COUNT = 13;

static __global__ void round_each_way(double c, double d, long long n, double *out) {
    const float a = c, b = d;
    const double values[] = {DIRECTED(rn), DIRECTED(rz), DIRECTED(ru), DIRECTED(rd)};
    memcpy(out, values, sizeof values);
}

CASE(directed_rounding_agrees_with_the_hosts) {
    const double pairs[][2] = {{0.1, 0.7}, {-1e10 / 3, 1e-3}, {3, -3},
                               {2, 2},     {3e38, -7.7},      {0, 5}};
    const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    double *out = shared<double>(4 * DIRECTED_COUNT);
    for (const auto &pair : pairs) {
        const volatile double c = pair[0], d = pair[1];
        const volatile float a = c, b = d;
        const volatile long long n = d * 1234567890123456.0 + 1;
        run(round_each_way, 1, 1, c, d, n, out);
        for (int mode = 0; mode < 4; mode++) {
            fesetround(modes[mode]);
            const volatile double expected[] = {a + b,
                                                a * b,
                                                a / b,
                                                sqrtf(fabsf(a)),
                                                fmaf(a, b, a),
                                                c - d,
                                                c * d,
                                                c / d,
                                                sqrt(fabs(c)),
                                                fma(c, d, c),
                                                float(c),
                                                float(n),
                                                double((long double)(unsigned long long)n)};
            fesetround(FE_TONEAREST);
            for (int i = 0; i < DIRECTED_COUNT; i++) {
                const double got = out[mode * DIRECTED_COUNT + i];
                if (memcmp(&got, (const void *)&expected[i], sizeof got)) {
                    fprintf(stderr, "operation %d, mode %d, on %g and %g: %a, not %a\n", i, mode, c,
                            d, got, expected[i]);
                    exit(1);
                }
            }
        }
    }
}

static __global__ void use_intrinsics(unsigned x, float big) {
    CHECK(__popc(x) == 13 && __clz(x) == 3 && __clz(x - x) == 32 && __ffs(x) == 4 &&
          __brev(x) == 0x1e6a2c48);
    CHECK(__byte_perm(x, 0xaabbccdd, 0x7410) == 0xaadd5678 && __funnelshift_l(x, 1, 4) == 0x11);
    CHECK(__umulhi(x, 256) == 0x12 && __mul64hi(-long(x), 1l << 40) == -0x13 &&
          __mul24(x, -1) == -0x345678);
    CHECK(__float2int_rd(big) == INT_MAX && __float2uint_rz(-big) == 0 &&
          __float2int_rn(big * 0 + 2.5f) == 2);
    CHECK(__saturatef(big) == 1 && near(__expf(big * 0 + 1), M_E, 1e-4));
}

CASE(intrinsics_give_their_documented_bits) { run(use_intrinsics, 1, 1, 0x12345678u, 1e20f); }

static __global__ void use_small_types(float one, half *sums) {
    const half third = one / 3;
    CHECK(__half_as_ushort(third) == 0x3555 &&
          __half_as_ushort(__float2half_ru(one / 3)) == 0x3556);
    CHECK(__half_as_ushort(__float2half_rz(one * 1e6f)) == 0x7bff &&
          __hisinf(half(-one * 1e6f)) == -1);
    CHECK(__hfma2(half2(one, 2), half2(3, 4), half2(5, 6)) == half2(8, 14) && third + third < 0.7f);
    CHECK(__bfloat16_as_ushort(__hip_bfloat16(one / 3)) == 0x3eab);
    CHECK(hipCdivf(make_hipComplex(-5 * one, 10), make_hipComplex(0, 5)) == make_float2(2, 1));
    CHECK(-make_int3(1, 2, one) * 2 + int3(1) == make_int3(-1, -3, -1));
    atomicAdd(&sums[threadIdx.x % 2], half(0.5f));
}

CASE(half_complex_and_vector_types_compute) {
    half *sums = shared<half>(2);
    run(use_small_types, 1, 9, 1.0f, sums);
    CHECK(float(sums[0]) == 2.5f && float(sums[1]) == 2);
}
