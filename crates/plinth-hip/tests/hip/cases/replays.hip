// Graphs that are launched many times, and so become command lists.

#include "check.h"

#include <initializer_list>

static __global__ void add(int *to, const int *from, int term) { *to = *to * 2 + *from + term; }

struct Graph {
    hipGraph_t graph;
    hipGraphExec_t executable;

    Graph() { OK(hipGraphCreate(&graph, 0)); }

    static hipKernelNodeParams parameters(void **arguments) {
        hipKernelNodeParams kernel = {};
        kernel.func = (void *)add, kernel.kernelParams = arguments;
        kernel.gridDim = kernel.blockDim = 1;
        return kernel;
    }

    hipGraphNode_t kernel(std::initializer_list<hipGraphNode_t> after, int *to, int *from,
                          int term) {
        void *arguments[] = {&to, &from, &term};
        const hipKernelNodeParams kernel = parameters(arguments);
        hipGraphNode_t node;
        OK(hipGraphAddKernelNode(&node, graph, after.begin(), after.size(), &kernel));
        return node;
    }

    void instantiate() { OK(hipGraphInstantiateWithFlags(&executable, graph, 0)); }

    void launch(int times) {
        while (times-- > 0)
            OK(hipGraphLaunch(executable, 0));
        OK(hipDeviceSynchronize());
    }
};

CASE(every_launch_of_a_branching_graph_keeps_its_edges) {
    int *cells = shared<int>(4), wanted[4] = {};
    Graph graph;
    hipGraphNode_t fill, join, copy;
    hipMemsetParams seven = {};
    seven.dst = cells, seven.value = 7, seven.elementSize = 4, seven.width = seven.height = 1;
    OK(hipGraphAddMemsetNode(&fill, graph.graph, nullptr, 0, &seven));
    const hipGraphNode_t branches[] = {graph.kernel({fill}, cells + 1, cells, 1),
                                       graph.kernel({fill}, cells + 2, cells, 2)};
    OK(hipGraphAddEmptyNode(&join, graph.graph, branches, 2));
    OK(hipGraphAddMemcpyNode1D(&copy, graph.graph, &join, 1, cells, cells + 1, sizeof(int),
                               hipMemcpyDefault));
    graph.kernel({graph.kernel({copy}, cells + 3, cells, 0)}, cells + 3, cells + 2, 0);
    graph.instantiate();
    graph.launch(6);
    for (int i = 0; i < 6; i++) {
        wanted[0] = wanted[1] = wanted[1] * 2 + 8, wanted[2] = wanted[2] * 2 + 9;
        wanted[3] = (wanted[3] * 2 + wanted[0]) * 2 + wanted[2];
    }
    CHECK(memcmp(cells, wanted, sizeof wanted) == 0);
}

CASE(a_graph_follows_each_change_however_often_it_has_run) {
    int *cell = shared<int>(2), *zero = cell + 1;
    Graph graph;
    const hipGraphNode_t last = graph.kernel({graph.kernel({}, cell, zero, 0)}, cell, zero, 0);
    graph.instantiate();
    for (int term = 1; term < 7; term++) {
        void *arguments[] = {&cell, &zero, &term};
        const hipKernelNodeParams changed = Graph::parameters(arguments);
        OK(hipGraphExecKernelNodeSetParams(graph.executable, last, &changed));
        *cell = 0;
        graph.launch(term);
        CHECK(*cell == term * ((1 << 2 * term) - 1) / 3);
    }
    OK(hipGraphNodeSetEnabled(graph.executable, last, 0));
    *cell = 1;
    graph.launch(5);
    CHECK(*cell == 32);
}

static size_t resident_bytes() {
    size_t pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(fscanf(file, "%*zu %zu", &pages) == 1);
    fclose(file);
    return pages * 4096;
}

CASE(a_graph_does_not_keep_memory_that_has_been_freed) {
    const size_t bytes = 256 << 20, before = resident_bytes();
    for (Graph graph : {Graph(), Graph(), Graph(), Graph()}) {
        int *memory;
        OK(hipMallocManaged(&memory, bytes));
        memset(memory, 0, bytes);
        graph.kernel({graph.kernel({}, memory, memory + 1, 0)}, memory, memory + 1, 0);
        graph.instantiate();
        graph.launch(3);
        OK(hipFree(memory));
    }
    // The driver may keep some freed pages for the next allocation.
    CHECK(resident_bytes() < before + 3 * bytes);
}
