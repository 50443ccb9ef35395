// Work that kernels decide on: their own launches, and a graph's conditional nodes.

#include "expect.h"

struct Log {
    int length, entries[15];
};
struct Odd {
    char bytes[3];
};

namespace inner {
template <class Number>
__global__ void note(Log *log, Number number, bool negate = false, Odd odd = {}) {
    log->entries[log->length++] = int(negate ? -number : number) + odd.bytes[2];
}
} // namespace inner

#define NOTE(number, stream) ::inner::note<int><<<1, 1, 0, stream>>>(log, number)

static __global__ void descend(Log *log, int depth) {
    NOTE(100 + depth, cudaStreamTailLaunch);
    if (depth < 2)
        descend<<<1, 1>>>(log, depth + 1);
    else
        inner::note<<<dim3(1), 1>>>(log, 2.5, true, Odd{{0, 0, 9}});
    inner::note<<<1, 1>>>(log, char(depth));
}

// In count.cu.
__global__ void count(int *sum);
__global__ void fan_out(int *sums) {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    count<<<threadIdx.x, 2, 0, stream>>>(sums);
    if (threadIdx.x == 0)
        cudaMemcpyAsync(sums + 1, sums + 2, sizeof(int), cudaMemcpyDeviceToDevice, stream);
    cudaStreamDestroy(stream);
}
__global__ void launch_too_large(int *sum) { count<<<1, 4096>>>(sum); }

void a_kernel_ends_after_its_descendants() {
    Log *log;
    OK(cudaMalloc(&log, sizeof *log));
    OK(cudaMemset(log, 0, sizeof *log));
    descend<<<1, 1>>>(log, 0);
    Log found;
    OK(cudaMemcpy(&found, log, sizeof found, cudaMemcpyDeviceToHost));
    const Log expected = {7, {7, 2, 102, 1, 101, 0, 100}};
    CHECK(memcmp(&found, &expected, sizeof found) == 0);

    int *sums = managed<int>(3);
    sums[2] = 9;
    fan_out<<<1, 40>>>(sums);
    FINISH();
    CHECK(sums[0] == 40 * 39 && sums[1] == 9);
    OK(cudaFree(log));
    OK(cudaFree(sums));
}

__global__ void set(cudaGraphConditionalHandle handle, const int *sum, int modulus) {
    cudaGraphSetConditional(handle, *sum % modulus);
}

cudaGraph_t *add_conditional(cudaStream_t stream, cudaGraphConditionalHandle handle,
                             cudaGraphConditionalNodeType type, unsigned bodies) {
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    parameters.conditional = {handle, type, bodies};
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    const cudaGraphNode_t *before;
    size_t count;
    cudaGraphNode_t node;
    OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &before, nullptr, &count));
    OK(cudaGraphAddNode(&node, graph, before, nullptr, count, &parameters));
    OK(cudaStreamUpdateCaptureDependencies(stream, &node, nullptr, 1,
                                           cudaStreamSetCaptureDependencies));
    return parameters.conditional.phGraph_out;
}

// A loop with a switch inside, and then a choice.
void conditional_nodes_choose_and_repeat() {
    int *sums = managed<int>(5);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphConditionalHandle again, which, odd;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphConditionalHandleCreate(&again, graph, 1, cudaGraphCondAssignDefault));
    OK(cudaGraphConditionalHandleCreate(&odd, graph));
    const auto capture = [&](cudaGraph_t into, auto work) {
        OK(cudaStreamBeginCaptureToGraph(stream, into, nullptr, nullptr, 0,
                                         cudaStreamCaptureModeGlobal));
        work();
        OK(cudaStreamEndCapture(stream, nullptr));
    };
    cudaGraph_t *loop, *cases, *branches;
    capture(graph, [&] {
        loop = add_conditional(stream, again, cudaGraphCondTypeWhile, 1);
        set<<<1, 1, 0, stream>>>(odd, sums, 2);
        branches = add_conditional(stream, odd, cudaGraphCondTypeIf, 2);
    });
    OK(cudaGraphConditionalHandleCreate(&which, *loop));
    capture(*loop, [&] {
        set<<<1, 1, 0, stream>>>(which, sums, 3);
        cases = add_conditional(stream, which, cudaGraphCondTypeSwitch, 2);
        count<<<1, 1, 0, stream>>>(sums);
        set<<<1, 1, 0, stream>>>(again, sums, 7);
    });
    for (int i = 0; i < 2; i++) {
        capture(cases[i], [&] { count<<<1, 1, 0, stream>>>(sums + 1 + i); });
        capture(branches[i], [&] { count<<<1, 1 + i, 0, stream>>>(sums + 3 + i); });
    }
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphDestroy(graph));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, stream));
    FINISH();
    const int expected[] = {14, 5, 5, 1, 2};
    CHECK(memcmp(sums, expected, sizeof expected) == 0);
    OK(cudaGraphExecDestroy(executable));
    OK(cudaStreamDestroy(stream));
    OK(cudaFree(sums));
}

int main(int count, char **) {
    if (count > 1) {
        launch_too_large<<<1, 1>>>(managed<int>());
        return puts(cudaGetErrorString(cudaDeviceSynchronize())), 0;
    }
    a_kernel_ends_after_its_descendants();
    conditional_nodes_choose_and_repeat();
}
