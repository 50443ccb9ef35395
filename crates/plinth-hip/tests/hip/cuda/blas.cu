// Each routine of cuBLAS in each type, against sums made here. What a routine must not touch holds
// NaNs.
#include "expect.h"

#include <cublas_v2.h>

#include <algorithm>
#include <complex>
#include <functional>
#include <tuple>
#include <vector>

using Number = std::complex<double>;
using Place = std::function<int(int, int)>;

static cublasHandle_t handle;
static const char *subject;

struct Dense {
    int m, n;
    std::vector<Number> all;

    template <class Fn> Dense(int m, int n, Fn value) : m(m), n(n) {
        for (int k = 0; k < m * n; k++)
            all.push_back(value(k % m, k / m));
    }
    Number operator()(int i, int j = 0) const { return all[i + j * m]; }
};

#define EACH(m, n, ...)                                                                            \
    Dense(m, n, std::function<Number(int, int)>([&](int i, int j) { return Number(__VA_ARGS__); }))

static Dense operator*(Number factor, const Dense &a) { return EACH(a.m, a.n, factor * a(i, j)); }
static Dense operator+(const Dense &a, const Dense &b) { return EACH(a.m, a.n, a(i, j) + b(i, j)); }
static Dense operator*(const Dense &a, const Dense &b) {
    const auto sum = [&](int i, int j) {
        Number all = 0;
        for (int k = 0; k < a.n; k++)
            all += a(i, k) * b(k, j);
        return all;
    };
    return EACH(a.m, b.n, sum(i, j));
}
static Dense after(cublasOperation_t op, const Dense &a) {
    return op == CUBLAS_OP_N ? a : EACH(a.n, a.m, op == CUBLAS_OP_T ? a(j, i) : conj(a(j, i)));
}
static Dense mirrored(cublasOperation_t op, const Dense &half) {
    const Dense both = half + after(op, half);
    return EACH(half.m, half.n, both(i, j) / (i == j ? 2. : 1.));
}

// Where each element is stored, or -1.
struct Storage {
    int m, n, leading, size;
    Place place;
};

static Storage full(int m, int n) {
    return {m, n, m + 2, (m + 2) * n, [=](int i, int j) { return i + j * (m + 2); }};
}
static Storage shaped(cublasOperation_t op, int m, int n) { return op ? full(n, m) : full(m, n); }
static Storage spaced(int n, int step) {
    return {n, 1, step, (n - 1) * abs(step) + 1,
            [=](int i, int) { return step > 0 ? i * step : (i + 1 - n) * step; }};
}
static Storage banded(int m, int n, int below, int above) {
    const int leading = below + above + 2;
    return {m, n, leading, leading * n, [=](int i, int j) {
                return i - j > below || j - i > above ? -1 : above + i - j + j * leading;
            }};
}
static Storage packed(int n, bool upper) {
    return {n, n, 0, n * (n + 1) / 2,
            [=](int i, int j) { return i + (upper ? j * (j + 1) : j * (2 * n - j - 1)) / 2; }};
}
static Storage half_of(Storage whole, bool upper, bool unit = false) {
    whole.place = [=, place = whole.place](int i, int j) {
        return (upper ? j - i : i - j) < unit ? -1 : place(i, j);
    };
    return whole;
}

template <class Real, bool COMPLEX> struct Memory {
    Storage storage;
    Real *parts;
    Dense values;

    // Small multiples of a quarter, with a heavy diagonal, which is real if it must be.
    Memory(Storage storage, bool hermitian = false)
        : storage(storage), parts(managed<Real>(storage.size << COMPLEX)), values(EACH(0, 0, 0)) {
        std::fill_n(parts, storage.size << COMPLEX, NAN);
        const auto any = [] { return (rand() % 9 - 4) / 4.; };
        values = EACH(storage.m, storage.n, any() + 4 * (i == j),
                      COMPLEX && !(hermitian && i == j) ? any() : 0);
        values = EACH(storage.m, storage.n, storage.place(i, j) < 0 ? 0 : values(i, j));
        for (int k = 0; k < storage.m * storage.n; k++)
            if (const int at = storage.place(k % storage.m, k / storage.m); at >= 0)
                parts[at * (1 + COMPLEX) + COMPLEX] = values.all[k].imag(),
                                           parts[at << COMPLEX] = values.all[k].real();
    }
    Memory(const Memory &) = delete;
    ~Memory() { OK(cudaFree(parts)); }

    Dense now() const {
        FINISH();
        const auto at = [&](int at) {
            return at < 0 ? 0 : Number(parts[at << COMPLEX], COMPLEX ? parts[2 * at + 1] : 0);
        };
        return EACH(storage.m, storage.n, at(storage.place(i, j)));
    }

    void expect(const Dense &right, const Dense &found) const {
        int stored = 0, numbers = 0, wrong = 0;
        for (int k = 0; k < storage.m * storage.n; k++)
            if (storage.place(k % storage.m, k / storage.m) >= 0)
                stored++, wrong += !(abs(found.all[k] - right.all[k]) < 1e-3);
        for (int at = 0; at < storage.size; at++)
            numbers += !std::isnan(parts[at << COMPLEX]);
        if (wrong || numbers != stored)
            exit(fprintf(stderr, "%s: %d wrong, %d stray\n", subject, wrong, numbers - stored) > 0);
    }
    void expect(const Dense &right) const { expect(right, now()); }
};

#define CALL_OF(s, d, c, z, ...)                                                                   \
    (subject = #s, OK(std::get<KIND>(std::make_tuple(s, d, c, z))(handle, __VA_ARGS__)))
#define EITHER(real, complex, ...)                                                                 \
    CALL_OF(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex, __VA_ARGS__)
#define CALL(name, ...) EITHER(name, name, __VA_ARGS__)
#define DATA(memory) (T *)memory.parts
#define WITH_STEP(memory) DATA(memory), memory.storage.leading

template <class T, class Real, int KIND> struct Test {
    static constexpr bool COMPLEX = KIND >= 2;
    static constexpr cublasOperation_t ADJOINT = COMPLEX ? CUBLAS_OP_C : CUBLAS_OP_T;
    static constexpr int M = 5, N = 4, K = 3;
    using Array = Memory<Real, COMPLEX>;

    const Number alpha{1.5, -0.5 * COMPLEX}, beta{-0.75, 0.25 * COMPLEX};
    const Real parts[5] = {1.5, -0.5, -0.75, 0.25};
    const T *const pa = (const T *)parts, *const pb = (const T *)(parts + 2);

    void vectors(int step) {
        Array x(spaced(M, 2)), y(spaced(M, step)), one(spaced(1, 1));
        EITHER(dot, dotc, M, WITH_STEP(x), WITH_STEP(y), DATA(one));
        one.expect(after(ADJOINT, x.values) * y.values);
        EITHER(dot, dotu, M, WITH_STEP(x), WITH_STEP(y), DATA(one));
        one.expect(after(CUBLAS_OP_T, x.values) * y.values);

        Real norm, sum, sizes[M], total = 0;
        int most, least;
        CALL_OF(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2, M, WITH_STEP(x), &norm);
        CALL_OF(cublasSasum, cublasDasum, cublasScasum, cublasDzasum, M, WITH_STEP(x), &sum);
        CALL_OF(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax, M, WITH_STEP(x), &most);
        CALL_OF(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin, M, WITH_STEP(x), &least);
        for (int i = 0; i < M; i++)
            total += sizes[i] = fabs(x.values(i).real()) + fabs(x.values(i).imag());
        CHECK(sum == total &&
              abs(double(norm) * norm - (after(ADJOINT, x.values) * x.values)(0)) < 1e-4);
        CHECK(most == std::max_element(sizes, sizes + M) - sizes + 1);
        CHECK(least == std::min_element(sizes, sizes + M) - sizes + 1);

        CALL(axpy, M, pa, WITH_STEP(x), WITH_STEP(y));
        y.expect(y.values = alpha * x.values + y.values);
        CALL(scal, M, pa, WITH_STEP(x));
        CALL_OF(cublasSscal, cublasDscal, cublasCsscal, cublasZdscal, M, parts, WITH_STEP(x));
        x.expect(x.values = 1.5 * alpha * x.values);
        CALL(rot, M, WITH_STEP(x), WITH_STEP(y), parts, pb);
        CALL(swap, M, WITH_STEP(x), WITH_STEP(y));
        y.expect(1.5 * x.values + beta * y.values);
        x.expect(1.5 * y.values + -conj(beta) * x.values);
        CALL(copy, M, WITH_STEP(x), WITH_STEP(y));
        y.expect(x.now());

        Real a[2] = {3}, b[2] = {4}, c, s[2];
        CALL(rotg, (T *)a, (T *)b, &c, (T *)s);
        CHECK(fabs(a[0] - 5) + fabs(c - 0.6) + fabs(s[0] - 0.8) < 1e-5);
    }

#define PRODUCT(storage, seen, call)                                                               \
    {                                                                                              \
        Array a(storage, true);                                                                    \
        const Dense matrix = seen;                                                                 \
        Array x(spaced(matrix.n, -2)), y(spaced(matrix.m, 3));                                     \
        call;                                                                                      \
        y.expect(alpha *matrix *x.values + beta * y.values);                                       \
    }
#define VECTORS WITH_STEP(x), pb, WITH_STEP(y)

    void general(cublasOperation_t op) {
        PRODUCT(full(M, N), after(op, a.values), CALL(gemv, op, M, N, pa, WITH_STEP(a), VECTORS))
        PRODUCT(banded(M, N, 2, 1), after(op, a.values),
                CALL(gbmv, op, M, N, 2, 1, pa, WITH_STEP(a), VECTORS))

        const cublasOperation_t other = cublasOperation_t((op + 1) % 3);
        Array a(shaped(op, M, K)), b(shaped(other, K, N)), c(full(M, N)), d(shaped(op, M, N));
        const Dense product = after(op, a.values) * after(other, b.values);
        CALL(gemm, op, other, M, N, K, pa, WITH_STEP(a), WITH_STEP(b), pb, WITH_STEP(c));
        c.expect(c.values = alpha * product + beta * c.values);
        CALL(geam, op, CUBLAS_OP_N, M, N, pa, WITH_STEP(d), pb, WITH_STEP(c), WITH_STEP(c));
        c.expect(alpha * after(op, d.values) + beta * c.values);

        Array x(spaced(M, 2)), y(spaced(N, -1)), e(full(M, N));
        CALL(dgmm, CUBLAS_SIDE_LEFT, M, N, WITH_STEP(e), WITH_STEP(x), WITH_STEP(c));
        CALL(dgmm, CUBLAS_SIDE_RIGHT, M, N, WITH_STEP(c), WITH_STEP(y), WITH_STEP(c));
        c.expect(EACH(M, N, x.values(i) * e.values(i, j) * y.values(j)));
        EITHER(ger, geru, M, N, pa, WITH_STEP(x), WITH_STEP(y), WITH_STEP(e));
        EITHER(ger, gerc, M, N, pb, WITH_STEP(x), WITH_STEP(y), WITH_STEP(e));
        e.expect(e.values + x.values * (alpha * after(CUBLAS_OP_T, y.values) +
                                        beta * after(ADJOINT, y.values)));
    }

#define UPDATE(storage, added, call)                                                               \
    {                                                                                              \
        Array c(half_of(storage, fill), true);                                                     \
        call;                                                                                      \
        c.expect(added);                                                                           \
    }

    void symmetric(cublasFillMode_t fill) {
        const Storage square = half_of(full(N, N), fill), band = banded(N, N, 2 * !fill, 2 * fill);
        PRODUCT(square, mirrored(CUBLAS_OP_T, a.values),
                CALL(symv, fill, N, pa, WITH_STEP(a), VECTORS))
        PRODUCT(square, mirrored(ADJOINT, a.values),
                EITHER(symv, hemv, fill, N, pa, WITH_STEP(a), VECTORS))
        PRODUCT(band, mirrored(ADJOINT, a.values),
                EITHER(sbmv, hbmv, fill, N, 2, pa, WITH_STEP(a), VECTORS))
        PRODUCT(half_of(packed(N, fill), fill), mirrored(ADJOINT, a.values),
                EITHER(spmv, hpmv, fill, N, pa, DATA(a), VECTORS))

        Array x(spaced(N, 2)), y(spaced(N, -1));
        const auto twice = [&](cublasOperation_t op, const Dense &half) {
            return half + after(op, half);
        };
        const Dense xt = after(CUBLAS_OP_T, x.values), xh = after(ADJOINT, x.values);
        const Dense one = 1.5 * x.values * xh,
                    two = twice(ADJOINT, alpha * x.values * after(ADJOINT, y.values));
        UPDATE(square, c.values + alpha * x.values * xt,
               CALL(syr, fill, N, pa, WITH_STEP(x), WITH_STEP(c)))
        UPDATE(square, c.values + twice(CUBLAS_OP_T, alpha * y.values * xt),
               CALL(syr2, fill, N, pa, WITH_STEP(x), WITH_STEP(y), WITH_STEP(c)))
        UPDATE(square, c.values + one, EITHER(syr, her, fill, N, parts, WITH_STEP(x), WITH_STEP(c)))
        UPDATE(packed(N, fill), c.values + one,
               EITHER(spr, hpr, fill, N, parts, WITH_STEP(x), DATA(c)))
        UPDATE(square, c.values + two,
               EITHER(syr2, her2, fill, N, pa, WITH_STEP(x), WITH_STEP(y), WITH_STEP(c)))
        UPDATE(packed(N, fill), c.values + two,
               EITHER(spr2, hpr2, fill, N, pa, WITH_STEP(x), WITH_STEP(y), DATA(c)))

        for (const bool turned : {false, true}) {
            const cublasOperation_t t = turned ? CUBLAS_OP_T : CUBLAS_OP_N,
                                    h = turned ? ADJOINT : CUBLAS_OP_N;
            Array a(shaped(t, N, K)), b(shaped(t, N, K));
            const auto by_t = [&](Array &other) {
                return after(t, a.values) * after(CUBLAS_OP_T, after(t, other.values));
            };
            const auto by_h = [&](Array &other) {
                return after(h, a.values) * after(ADJOINT, after(h, other.values));
            };
            const Dense half = alpha * by_h(b),
                        real_diagonal = EACH(N, N, i == j ? half(i, j).real() : half(i, j));
#define FACTORS pa, WITH_STEP(a), WITH_STEP(b)
            UPDATE(square, alpha * by_t(a) + beta * c.values,
                   CALL(syrk, fill, t, N, K, pa, WITH_STEP(a), pb, WITH_STEP(c)))
            UPDATE(square, alpha * by_t(b) + beta * c.values,
                   CALL(syrkx, fill, t, N, K, FACTORS, pb, WITH_STEP(c)))
            UPDATE(square, twice(CUBLAS_OP_T, alpha * by_t(b)) + beta * c.values,
                   CALL(syr2k, fill, t, N, K, FACTORS, pb, WITH_STEP(c)))
            UPDATE(square, 1.5 * (by_h(a) + c.values),
                   EITHER(syrk, herk, fill, h, N, K, parts, WITH_STEP(a), parts, WITH_STEP(c)))
            UPDATE(square, real_diagonal + 1.5 * c.values,
                   EITHER(syrkx, herkx, fill, h, N, K, FACTORS, parts, WITH_STEP(c)))
            UPDATE(square, twice(ADJOINT, half) + 1.5 * c.values,
                   EITHER(syr2k, her2k, fill, h, N, K, FACTORS, parts, WITH_STEP(c)))
        }

        Array a(square, true), b(full(N, N + 1)), c(full(N, N + 1)), d(full(M, N)), e(full(M, N));
        CALL(symm, CUBLAS_SIDE_LEFT, fill, N, N + 1, FACTORS, pb, WITH_STEP(c));
        c.expect(alpha * mirrored(CUBLAS_OP_T, a.values) * b.values + beta * c.values);
        EITHER(symm, hemm, CUBLAS_SIDE_RIGHT, fill, M, N, pa, WITH_STEP(a), WITH_STEP(d), pb,
               WITH_STEP(e));
        e.expect(alpha * d.values * mirrored(ADJOINT, a.values) + beta * e.values);
    }

#define THERE_AND_BACK(storage, multiply, solve, ...)                                              \
    {                                                                                              \
        Array a(half_of(storage, fill, diag)), x(spaced(N, -2));                                   \
        CALL(multiply, fill, op, diag, N, __VA_ARGS__, WITH_STEP(x));                              \
        x.expect(seen(a) * x.values);                                                              \
        CALL(solve, fill, op, diag, N, __VA_ARGS__, WITH_STEP(x));                                 \
        x.expect(x.values);                                                                        \
    }

    void triangular(cublasFillMode_t fill, cublasOperation_t op, cublasDiagType_t diag) {
        const auto seen = [&](Array &a) {
            return after(op, a.values + EACH(N, N, diag && i == j));
        };
        THERE_AND_BACK(full(N, N), trmv, trsv, WITH_STEP(a))
        THERE_AND_BACK(banded(N, N, 2 * !fill, 2 * fill), tbmv, tbsv, 2, WITH_STEP(a))
        THERE_AND_BACK(packed(N, fill), tpmv, tpsv, DATA(a))
        for (const auto side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
            const int m = side ? M : N, n = side ? N : M;
            Array a(half_of(full(N, N), fill, diag)), b(full(m, n)), c(full(m, n));
            CALL(trmm, side, fill, op, diag, m, n, FACTORS, WITH_STEP(c));
            c.expect(alpha * (side ? b.values * seen(a) : seen(a) * b.values));
            CALL(trsm, side, fill, op, diag, m, n, pb, WITH_STEP(a), WITH_STEP(c));
            c.expect(alpha * beta * b.values);
        }
    }

    // Three problems side by side, which share a factor. The scalars are on the device.
    void batches() {
        Array a(full(M, K)), b(full(K, 3 * N)), c(full(M, 3 * N)), t(half_of(full(M, M), true));
        Real *scalars = managed<Real>(6);
        T **lists = managed<T *>(12);
        std::copy_n(parts, 4, scalars);
        const T *pa = (T *)scalars, *pb = (T *)(scalars + 2), *zero = (T *)(scalars + 4);
        const int ldb = b.storage.leading, ldc = c.storage.leading;
        for (int i = 0; i < 3; i++) {
            lists[i] = DATA(a), lists[3 + i] = DATA(b) + (2 - i) * N * ldb;
            lists[6 + i] = DATA(c) + (2 - i) * N * ldc, lists[9 + i] = DATA(t);
        }
        const cublasOperation_t no = CUBLAS_OP_N;
        const Dense product = alpha * a.values * b.values;
        OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
        std::fill_n(c.parts, M << COMPLEX, NAN);
        CALL(gemmStridedBatched, no, no, M, N, K, pa, WITH_STEP(a), 0, WITH_STEP(b), N * ldb, zero,
             WITH_STEP(c), N * ldc, 3);
        CALL(gemmBatched, no, no, M, N, K, pa, lists, a.storage.leading, lists + 3, ldb, pb,
             lists + 6, ldc, 3);
        CALL(gemvStridedBatched, no, M, K, pa, WITH_STEP(a), 0, DATA(b), 1, ldb, pb, DATA(c), 1,
             ldc, 3 * N);
        c.expect(c.values = (1. + beta + beta * beta) * product);
        CALL(trsmBatched, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, no, CUBLAS_DIAG_NON_UNIT, M, N,
             pa, lists + 9, t.storage.leading, lists + 6, ldc, 3);
        c.expect(alpha * c.values, t.values * c.now());
        OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
        OK(cudaFree(scalars)), OK(cudaFree(lists));
    }

    Test() {
        vectors(1), vectors(-3), batches();
        for (const auto op : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C})
            general(op);
        for (const auto fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
            symmetric(fill);
            triangular(fill, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT);
            triangular(fill, fill ? CUBLAS_OP_C : CUBLAS_OP_T, CUBLAS_DIAG_UNIT);
        }
    }
};

template <class In, class Out, class Factor, class Compute>
static void mixed(cudaDataType in, cudaDataType out, Compute compute) {
    constexpr int N = 8;
    In *a = managed<In>(2 * N * N), *b = a + N * N;
    Out *c = managed<Out>(N * N);
    for (int i = 0; i < N * N; i++)
        a[i] = In(float(i % 5 - 2)), b[i] = In(float(i % 3 - 1)), c[i] = Out(float(i % 7));
    const Factor alpha = Factor(2.f), beta = Factor(-1.f);
    OK(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, N, N, N, &alpha, a, in, N, b, in, N, &beta, c,
                    out, N, compute, CUBLAS_GEMM_DEFAULT));
    FINISH();
    const Dense right = 2 * EACH(N, N, float(a[j + i * N])) * EACH(N, N, float(b[i + j * N]));
    for (int i = 0; i < N * N; i++)
        CHECK(float(c[i]) == right.all[i].real() - i % 7);
    OK(cudaFree(a)), OK(cudaFree(c));
}

__global__ void fill(float *all, float value) {
    all[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

// Large enough for several threads, into memory that has never been written, and then as a graph.
static void in_a_streams_order() {
    constexpr int N = 320;
    float *a, *c, corner[2];
    const float one = 1, zero = 0;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    OK(cudaMalloc(&a, 4 * N * N)), OK(cudaMalloc(&c, 4 * N * N)), OK(cudaStreamCreate(&stream));
    OK(cublasSetStream(handle, stream));
    const auto square = [&] {
        return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &one, a, N, a, N, &zero, c,
                           N);
    };
    const auto expect = [&](float value) {
        OK(cublasGetVectorAsync(2, 4, c, N * N - 1, corner, 1, stream)),
            OK(cudaStreamSynchronize(stream));
        CHECK(corner[0] == value && corner[1] == value);
    };
    fill<<<N, N, 0, stream>>>(a, 2);
    OK(square()), expect(4 * N);
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)), OK(square());
    OK(cudaStreamEndCapture(stream, &graph)), OK(cudaGraphInstantiate(&ready, graph, 0));
    for (const float value : {3, 5}) {
        fill<<<N, N, 0, stream>>>(a, value);
        OK(cudaGraphLaunch(ready, stream)), expect(value * value * N);
    }
    OK(cudaGraphExecDestroy(ready)), OK(cudaGraphDestroy(graph)), OK(cublasSetStream(handle, 0));
    OK(cudaStreamDestroy(stream)), OK(cudaFree(a)), OK(cudaFree(c));
}

void long_sums_keep_their_precision_and_terms_may_be_the_result() {
    constexpr int LENGTH = 1 << 20;
    const float two = 2, zero = 0;
    float *x = managed<float>(LENGTH), sum, norm, product;
    std::fill(x, x + LENGTH, 0.1f);
    OK(cublasSasum(handle, LENGTH, x, 1, &sum)), OK(cublasSnrm2(handle, LENGTH, x, 1, &norm));
    OK(cublasSdot(handle, LENGTH, x, 1, x, -1, &product));
    for (const double ratio : {sum / (0.1 * LENGTH), norm / 102.4, product / (0.01 * LENGTH)})
        CHECK(fabs(ratio - 1) < 1e-5);
    OK(cublasSgeam(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, &two, x, 2, &zero, x, 2, x, 2));
    FINISH();
    CHECK(x[3] == 0.2f);
    OK(cudaFree(x));
}

int main() {
    OK(cublasCreate(&handle));
    Test<float, float, 0>(), Test<double, double, 1>();
    Test<cuComplex, float, 2>(), Test<cuDoubleComplex, double, 3>();
    mixed<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    mixed<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUDA_R_32F);
    mixed<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    mixed<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    mixed<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
    in_a_streams_order();
    long_sums_keep_their_precision_and_terms_may_be_the_result();
    OK(cublasDestroy(handle));
}
