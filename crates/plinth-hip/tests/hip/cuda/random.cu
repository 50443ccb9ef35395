// Prints some of cuRAND's numbers. `random.txt` is what it prints with NVIDIA's library.
#include "expect.h"

#include <curand_kernel.h>

constexpr int THREADS = 5, DRAWS = 12, SAMPLES = 20000;

template <class State> __global__ void draw(unsigned *words, double *reals) {
    const unsigned long long id = threadIdx.x;
    State state;
    curand_init(0x123456789abcull, id * id * id << 9 * id, id * 0x3000000001, &state);
    words += id * DRAWS, reals += id * DRAWS;
    for (int i = 0; i < DRAWS; i++) {
        words[i] = curand(&state);
        if (i == 6)
            skipahead(1001, &state), skipahead_sequence(3, &state);
    }
    for (int i = 0; i < DRAWS; i += 4) {
        reals[i] = curand_uniform(&state);
        reals[i + 1] = curand_uniform_double(&state);
        reals[i + 2] = curand_normal(&state);
        reals[i + 3] = curand_log_normal(&state, 0, 0.5f);
    }
}

template <class State> static void print_draws() {
    unsigned *words = managed<unsigned>(THREADS * DRAWS);
    double *reals = managed<double>(THREADS * DRAWS);
    draw<State><<<1, THREADS>>>(words, reals);
    FINISH();
    printf("%zu bytes\n", sizeof(State));
    for (int i = 0; i < THREADS * DRAWS; i += DRAWS)
        printf("%08x %08x %08x %.7f %.12f %.2f %.2f\n", words[i], words[i + 5], words[i + 11],
               reals[i], reals[i + 9], reals[i + 10], reals[i + 11]);
}

template <class Number> static void check_moments(const Number *all, double mean, double variance) {
    FINISH();
    double sum = 0, squares = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += all[i] - mean, squares += (all[i] - mean) * (all[i] - mean);
    CHECK(fabs(sum) < 4 * sqrt(variance * SAMPLES) &&
          fabs(squares / SAMPLES / variance - 1) < 0.05);
}

static void print_arrays(curandRngType_t type) {
    constexpr int COUNT = 300000;
    unsigned *words = managed<unsigned>(COUNT);
    curandGenerator_t generator;
    OK(curandCreateGenerator(&generator, type));
    const auto print = [&] {
        FINISH();
        printf("%08x %08x %08x %08x %08x\n", words[0], words[1], words[6], words[4099],
               words[COUNT - 1]);
    };
    OK(curandSetPseudoRandomGeneratorSeed(generator, 1234));
    for (int call = 0; call < 2; call++)
        OK(curandGenerate(generator, words, COUNT)), print();
    OK(curandSetGeneratorOffset(generator, 5001));
    OK(curandGenerate(generator, words, COUNT)), print();
    OK(curandSetPseudoRandomGeneratorSeed(generator, 99));
    OK(curandGenerate(generator, words, COUNT)), print();

    OK(curandGenerateUniform(generator, (float *)words, SAMPLES));
    check_moments((float *)words, 0.5, 1 / 12.);
    OK(curandGenerateNormalDouble(generator, (double *)words, SAMPLES, 3, 2));
    check_moments((double *)words, 3, 4);
    for (const double mean : {2.5, 300.}) {
        OK(curandGeneratePoisson(generator, words, SAMPLES, mean));
        check_moments(words, mean, mean);
    }
    CHECK(curandGenerateNormal(generator, (float *)words, 3, 0, 1) ==
              CURAND_STATUS_LENGTH_NOT_MULTIPLE ||
          type != CURAND_RNG_PSEUDO_DEFAULT);
    OK(curandDestroyGenerator(generator));
}

// One of these draws first proposes a count of over 2^32.
static void far_proposals_are_rejected() {
    constexpr int COUNT = 4700000;
    unsigned *counts = managed<unsigned>(COUNT);
    curandGenerator_t generator;
    OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    OK(curandSetPseudoRandomGeneratorSeed(generator, 1234));
    OK(curandGeneratePoisson(generator, counts, COUNT, 300000)), FINISH();
    for (int i = 0; i < COUNT; i++)
        CHECK(counts[i] < 310000);
    OK(curandDestroyGenerator(generator));
}

int main() {
    far_proposals_are_rejected();
    print_draws<curandState>();
    print_draws<curandStatePhilox4_32_10_t>();
    print_arrays(CURAND_RNG_PSEUDO_DEFAULT);
    print_arrays(CURAND_RNG_PSEUDO_PHILOX4_32_10);
}
