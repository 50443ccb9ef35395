// A kernel so small that its launch is all of its cost, and whose order shows in its result.
#pragma once

#include "tuned.cuh"

constexpr int THREADS = 64, LAUNCHES = 1000;

__global__ void step(unsigned *state, unsigned term) {
    state[threadIdx.x] = state[threadIdx.x] * 3 + term;
}

// Checks a state that has had the terms from 0 to `launches`, so many `times`.
inline void expect_steps(const unsigned *state, int launches, int times) {
    unsigned wanted = ~0u;
    for (int i = 0; i < launches * times; i++)
        wanted = wanted * 3 + i % launches;
    for (const unsigned got : download(state, THREADS))
        expect(got, wanted);
}

inline cudaStream_t new_stream() {
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    return stream;
}

// Times launches of the graph that `issue` gives the stream.
template <class F> void report_graph(cudaStream_t stream, int count, F issue) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    issue();
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    report([&] { OK(cudaGraphLaunch(executable, stream)); }, count);
}
