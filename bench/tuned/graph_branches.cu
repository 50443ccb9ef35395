// A graph of small kernels that forks and joins again and again.
#include "steps.cuh"

constexpr int BRANCHES = 8, LENGTH = 5, STAGES = LAUNCHES / BRANCHES / LENGTH;

int main() {
    const auto states = generate(BRANCHES, [] { return allocate<unsigned>(THREADS); });
    const auto streams = generate(BRANCHES, new_stream);
    cudaEvent_t event;
    OK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    const auto order = [&](int first, int second) {
        OK(cudaEventRecord(event, streams[first]));
        OK(cudaStreamWaitEvent(streams[second], event, 0));
    };
    report_graph(streams[0], 4, [&] {
        for (int stage = 0; stage < STAGES; stage++) {
            for (int branch = 1; branch < BRANCHES; branch++)
                order(0, branch);
            for (int branch = 0; branch < BRANCHES; branch++)
                for (int i = 0; i < LENGTH; i++)
                    step<<<1, THREADS, 0, streams[branch]>>>(states[branch], stage * LENGTH + i);
            for (int branch = 1; branch < BRANCHES; branch++)
                order(branch, 0);
        }
    });
    for (const unsigned *state : states)
        expect_steps(state, STAGES * LENGTH, 4 * ROUNDS);
}
