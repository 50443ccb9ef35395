// A graph of many small kernels, each after the one before.
#include "steps.cuh"

int main() {
    unsigned *state = allocate<unsigned>(THREADS);
    const cudaStream_t stream = new_stream();
    report_graph(stream, 4, [&] {
        for (int i = 0; i < LAUNCHES; i++)
            step<<<1, THREADS, 0, stream>>>(state, i);
    });
    expect_steps(state, LAUNCHES, 4 * ROUNDS);
}
