// Many small launches in one stream.
#include "steps.cuh"

int main() {
    unsigned *state = allocate<unsigned>(THREADS), next = 0;
    const cudaStream_t stream = new_stream();
    report([&] { step<<<1, THREADS, 0, stream>>>(state, next++ % LAUNCHES); }, 4 * LAUNCHES);
    expect_steps(state, LAUNCHES, 4 * ROUNDS);
}
