// `make bench-libraries`: cuBLAS against OpenBLAS and cuFFT against FFTW, with the same data and
// processors. Each figure is the best of several turns, and the two results must agree.
#include <cblas.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <fftw3.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

static void require(bool holds, const std::string &what) {
    if (!holds)
        exit(fprintf(stderr, "%s failed\n", what.c_str()) > 0);
}

template <class Real> struct Buffer {
    Real *data;
    size_t count;

    explicit Buffer(size_t count) : count(count) {
        require(!cudaMallocManaged(&data, count * sizeof(Real)), "an allocation");
    }
    ~Buffer() { cudaFree(data); }

    void randomise() {
        for (size_t i = 0; i < count; i++)
            data[i] = drand48() - 0.5;
    }
};

// The pause lets the other library's threads stop spinning.
template <class Fn> static double best_milliseconds(Fn run) {
    using Clock = std::chrono::steady_clock;
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    double best = INFINITY;
    for (int turn = 0; turn < 4; turn++) {
        const auto start = Clock::now();
        run();
        best = fmin(best, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    return best;
}

struct Table {
    std::vector<double> ratios;

    explicit Table(const char *peer) {
        printf("\n| problem | Plinth ms | %s ms | × %s |\n|---|--:|--:|--:|\n", peer, peer);
    }

    template <class Real, class Ours, class Theirs>
    void race(const std::string &name, Ours ours, Theirs theirs, const Buffer<Real> &found,
              const Buffer<Real> &expected) {
        double own = INFINITY, peers = INFINITY, error = 0, size = 0;
        for (int round = 0; round < 3; round++) {
            own = fmin(own, best_milliseconds(
                                [&] { require(!ours() && !cudaDeviceSynchronize(), name); }));
            peers = fmin(peers, best_milliseconds(theirs));
        }
        for (size_t i = 0; i < found.count; i++)
            error += pow(found.data[i] - expected.data[i], 2), size += pow(expected.data[i], 2);
        require(sqrt(error / size) < (sizeof(Real) == 4 ? 1e-5 : 1e-13), "the check of " + name);
        ratios.push_back(peers / own);
        printf("| %s | %.2f | %.2f | %.2f |\n", name.c_str(), own, peers, peers / own);
        fflush(stdout);
    }

    ~Table() {
        double sum = 0;
        for (const double ratio : ratios)
            sum += log(ratio);
        printf("| **geometric mean** | | | %.2f |\n", exp(sum / ratios.size()));
    }
};

template <class Real, class Ours, class Theirs>
static void product(Table &table, const char *name, Ours ours, Theirs theirs, int m, int n, int k,
                    bool transposed) {
    Buffer<Real> a(size_t(m) * k), b(size_t(k) * n), found(size_t(m) * n), expected(found.count);
    a.randomise(), b.randomise();
    cublasHandle_t handle;
    require(!cublasCreate(&handle), "cublasCreate");
    const Real one = 1, zero = 0;
    const int lda = transposed ? k : m;
    table.race(
        name + (" " + std::to_string(m)) + "×" + std::to_string(n) + "×" + std::to_string(k) +
            (transposed ? ", A transposed" : ""),
        [&] {
            return ours(handle, transposed ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                        a.data, lda, b.data, k, &zero, found.data, m);
        },
        [&] {
            theirs(CblasColMajor, transposed ? CblasTrans : CblasNoTrans, CblasNoTrans, m, n, k, 1,
                   a.data, lda, b.data, k, 0, expected.data, m);
        },
        found, expected);
    cublasDestroy(handle);
}

template <class Real>
static void transform(Table &table, cufftType type, std::vector<int> lengths, int batch) {
    const bool is_real = type == CUFFT_R2C;
    std::string name = is_real ? "R2C " : type == CUFFT_C2C ? "C2C " : "Z2Z ";
    int points = 1, rank = lengths.size(), *n = lengths.data();
    for (const int length : lengths)
        name += (points > 1 ? "×" : "") + std::to_string(length), points *= length;
    const int kept = is_real ? points / lengths.back() * (lengths.back() / 2 + 1) : points;
    Buffer<Real> in(size_t(points) * batch * (is_real ? 1 : 2)), found(size_t(kept) * batch * 2),
        expected(found.count);
    cufftHandle plan;
    require(!cufftPlanMany(&plan, rank, n, nullptr, 1, 0, nullptr, 1, 0, type, batch), name);
    name += batch > 1 ? ", " + std::to_string(batch) + " of them" : "";
    const auto race = [&](auto ours, auto execute, auto peers) {
        in.randomise();
        table.race(name, ours, [&] { execute(peers); }, found, expected);
    };
    if constexpr (sizeof(Real) == 8)
        race(
            [&] {
                return cufftExecZ2Z(plan, (double2 *)in.data, (double2 *)found.data, CUFFT_FORWARD);
            },
            fftw_execute,
            fftw_plan_many_dft(rank, n, batch, (fftw_complex *)in.data, nullptr, 1, points,
                               (fftw_complex *)expected.data, nullptr, 1, kept, FFTW_FORWARD,
                               FFTW_MEASURE));
    else if (is_real)
        race([&] { return cufftExecR2C(plan, in.data, (float2 *)found.data); }, fftwf_execute,
             fftwf_plan_many_dft_r2c(rank, n, batch, in.data, nullptr, 1, points,
                                     (fftwf_complex *)expected.data, nullptr, 1, kept,
                                     FFTW_MEASURE));
    else
        race(
            [&] {
                return cufftExecC2C(plan, (float2 *)in.data, (float2 *)found.data, CUFFT_FORWARD);
            },
            fftwf_execute,
            fftwf_plan_many_dft(rank, n, batch, (fftwf_complex *)in.data, nullptr, 1, points,
                                (fftwf_complex *)expected.data, nullptr, 1, kept, FFTW_FORWARD,
                                FFTW_MEASURE));
    cufftDestroy(plan);
}

int main() {
    for (const bool is_double : {false, true}) {
        Table table("OpenBLAS");
        for (const auto [m, n, k, transposed] : {std::tuple(256, 256, 256, false),
                                                 {1024, 1024, 1024, false},
                                                 {2048, 2048, 2048, false},
                                                 {3072, 256, 768, true}})
            if (is_double)
                product<double>(table, "dgemm", cublasDgemm, cblas_dgemm, m, n, k, transposed);
            else
                product<float>(table, "sgemm", cublasSgemm, cblas_sgemm, m, n, k, transposed);
    }
    const int threads = openblas_get_num_threads();
    fftw_init_threads(), fftw_plan_with_nthreads(threads), fftw_set_timelimit(3);
    fftwf_init_threads(), fftwf_plan_with_nthreads(threads), fftwf_set_timelimit(3);
    Table table("FFTW");
    transform<float>(table, CUFFT_C2C, {1024}, 1024);
    transform<float>(table, CUFFT_C2C, {1 << 20}, 1);
    transform<float>(table, CUFFT_C2C, {1024, 1024}, 1);
    transform<float>(table, CUFFT_R2C, {1000}, 1000);
    transform<float>(table, CUFFT_R2C, {96, 96, 96}, 1);
    transform<double>(table, CUFFT_Z2Z, {4096}, 256);
    transform<double>(table, CUFFT_Z2Z, {128, 128, 128}, 1);
}
