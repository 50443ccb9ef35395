// The first launch of a kernel in a process, and the wait for it.
#include "steps.cuh"

int main() {
    unsigned *state = allocate<unsigned>(THREADS);
    OK(cudaDeviceSynchronize());
    printf("%g\n", seconds_of([&] { step<<<1, THREADS>>>(state, 0); }));
    expect_steps(state, 1, 1);
}
