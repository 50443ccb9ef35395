// What the programs share. Each checks its output, and prints the seconds of one repetition.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define OK(...) require_success((__VA_ARGS__), #__VA_ARGS__)

constexpr unsigned ALL = ~0u;

inline void require_success(cudaError_t status, const char *call) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(status));
        exit(1);
    }
}

inline void expect(double got, double wanted, double tolerance = 0) {
    if (!(std::fabs(got - wanted) <= tolerance)) {
        fprintf(stderr, "got %.9g where %.9g was wanted\n", got, wanted);
        exit(1);
    }
}

inline unsigned random_bits() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 32;
}

// From 0 to 1.
inline float random_fraction() { return (random_bits() >> 8) * 0x1p-24f; }

template <class F> auto generate(size_t count, F next) {
    std::vector<decltype(next())> values(count);
    std::generate(values.begin(), values.end(), next);
    return values;
}

// It starts as NaNs, or as -1.
template <class T> T *allocate(size_t count) {
    T *memory;
    OK(cudaMalloc(&memory, count * sizeof(T)));
    OK(cudaMemset(memory, 0xff, count * sizeof(T)));
    return memory;
}

template <class T> T *upload(const std::vector<T> &values) {
    T *memory = allocate<T>(values.size());
    OK(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    return memory;
}

template <class T> std::vector<T> download(const T *memory, size_t count) {
    std::vector<T> values(count);
    OK(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
}

template <class F> double seconds_of(F work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

constexpr int ROUNDS = 10;

// The best of several rounds, each of `count` repetitions and one wait.
template <class F> void report(F repetition, int count = 10) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        best = std::min(best, seconds_of([&] {
                            for (int i = 0; i < count; i++)
                                repetition();
                        }));
    printf("%g\n", best / count);
}

__device__ inline float warp_sum(float value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(ALL, value, offset);
    return value;
}
