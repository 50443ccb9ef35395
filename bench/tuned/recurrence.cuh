// Chains of fused multiplications and additions of pairs of 16-bit floats.
#pragma once

#include "tuned.cuh"

constexpr int PAIRS = 1 << 20, CHAINS = 4, STEPS = 2048;

template <class Pair> __global__ void recur(const Pair *in, Pair *out, Pair factor, int steps) {
    const int at = blockIdx.x * blockDim.x + threadIdx.x;
    Pair terms[CHAINS], sums[CHAINS];
    for (int i = 0; i < CHAINS; i++)
        sums[i] = terms[i] = in[at + i * (PAIRS / CHAINS)];
    for (int step = 0; step < steps; step++)
        for (int i = 0; i < CHAINS; i++)
            sums[i] = __hfma2(sums[i], factor, terms[i]);
    for (int i = 0; i < CHAINS; i++)
        out[at + i * (PAIRS / CHAINS)] = sums[i];
}

template <class Number, class Pair> void run_recurrence() {
    const auto in = generate(2 * PAIRS, [] { return Number(random_fraction()); });
    const Number factor = -0.96875f, *terms = upload(in);
    Number *out = allocate<Number>(2 * PAIRS);
    report([&] {
        recur<<<PAIRS / CHAINS / 256, 256>>>((const Pair *)terms, (Pair *)out, Pair(factor, factor),
                                             STEPS);
    });
    const auto got = download(out, 2 * PAIRS);
    for (int at = 0; at < 2 * PAIRS; at += 9973) {
        Number sum = in[at];
        for (int step = 0; step < STEPS; step++)
            sum = Number(double(float(sum)) * float(factor) + float(in[at]));
        expect(float(got[at]), float(sum));
    }
}
