// Two devices that are peers. The argument is the memory of each, in MiB. With WITH_FAULT set,
// a kernel traps at the end.
#include "expect.h"

#include <initializer_list>
#include <thread>

constexpr int N = 256;
constexpr size_t BYTES = N * sizeof(int), MIB = 1 << 20;

__device__ int own_number;

__global__ void add_own_number(int *p) { p[threadIdx.x] += own_number; }

// Returns its argument late, so that work which is not ordered after it comes first.
__device__ int slowly(int value) {
    for (const long long start = clock64(); clock64() - start < 20'000'000;) {
    }
    return value;
}

__global__ void set_slowly(int *p, int value) { p[0] = slowly(value); }

__global__ void fail() { __trap(); }

__global__ void rally(int *ball, int side) {
    for (int turn = side; turn < 6; turn += 2)
        while (atomicCAS_system(ball, turn, turn + 1) != turn) {
        }
}

static int *zeros[2];

static int first_of(const int *p) {
    int value;
    OK(cudaMemcpy(&value, p, sizeof value, cudaMemcpyDefault));
    return value;
}

static void a_free_does_not_wait_for_a_device_that_has_no_access() {
    int *ball = managed<int>(), *spare;
    OK(cudaSetDevice(1));
    rally<<<1, 1>>>(ball, 1);
    OK(cudaSetDevice(0));
    OK(cudaMalloc(&spare, BYTES));
    OK(cudaFree(spare));
    rally<<<1, 1>>>(ball, 0);
    OK(cudaFree(ball));
}

static void a_synchronous_copy_is_ordered_with_both_devices() {
    OK(cudaSetDevice(1));
    set_slowly<<<1, 1>>>(zeros[1], 5);
    OK(cudaSetDevice(0));
    OK(cudaMemcpyPeer(zeros[0], 0, zeros[1], 1, BYTES));
    add_own_number<<<1, N>>>(zeros[0]);
    OK(cudaMemcpy(zeros[1], zeros[0], BYTES, cudaMemcpyDeviceToDevice));
    OK(cudaSetDevice(1));
    add_own_number<<<1, N>>>(zeros[1]);
    CHECK(first_of(zeros[1]) == 5 + 10 + 20);

    cudaMemcpy3DPeerParms box = {};
    box.srcPtr = make_cudaPitchedPtr(zeros[1], 64, 64, 4), box.srcDevice = 1;
    box.dstPtr = make_cudaPitchedPtr(zeros[0], 64, 64, 4), box.extent = make_cudaExtent(8, 2, 2);
    OK(cudaMemcpy3DPeer(&box));
    CHECK(first_of(zeros[0]) == 35 && first_of(zeros[0] + 2) == 10);
}

static void a_graphs_kernels_run_on_the_devices_that_captured_them() {
    cudaStream_t streams[2];
    cudaEvent_t events[2];
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    for (int i : {0, 1}) {
        OK(cudaSetDevice(i));
        OK(cudaMemset(zeros[i], 0, BYTES));
        OK(cudaStreamCreate(&streams[i]));
        OK(cudaEventCreate(&events[i]));
        FINISH();
    }
    OK(cudaSetDevice(0));
    OK(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
    for (int i : {0, 1}) {
        OK(cudaSetDevice(i));
        add_own_number<<<1, N, 0, streams[i]>>>(zeros[i]);
        OK(cudaEventRecord(events[i], streams[i]));
        OK(cudaStreamWaitEvent(streams[1 - i], events[i]));
    }
    OK(cudaSetDevice(0));
    OK(cudaStreamEndCapture(streams[0], &graph));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, streams[0]));
    // New parameters leave each node on its device, whichever is current.
    cudaGraphNode_t nodes[2];
    size_t count = 2;
    OK(cudaGraphGetNodes(graph, nodes, &count));
    for (cudaGraphNode_t node : nodes) {
        cudaKernelNodeParams parameters;
        OK(cudaGraphKernelNodeGetParams(node, &parameters));
        OK(cudaGraphExecKernelNodeSetParams(executable, node, &parameters));
    }
    OK(cudaGraphLaunch(executable, streams[0]));
    OK(cudaStreamSynchronize(streams[0]));
    CHECK(first_of(zeros[0]) == 20 && first_of(zeros[1]) == 40);

    add_own_number<<<1, N, 0, streams[1]>>>(zeros[1]);
    CHECK(cudaGetLastError() == cudaErrorInvalidResourceHandle);
}

static void kernels_on_two_devices_take_turns() {
    OK(cudaMemset(zeros[0], 0, BYTES));
    FINISH();
    OK(cudaSetDevice(1));
    int has_atomics;
    OK(cudaDeviceGetP2PAttribute(&has_atomics, cudaDevP2PAttrNativeAtomicSupported, 1, 0));
    CHECK(has_atomics);
    OK(cudaDeviceEnablePeerAccess(0, 0));
    rally<<<1, 1>>>(zeros[0], 1);
    OK(cudaSetDevice(0));
    rally<<<1, 1>>>(zeros[0], 0);
    OK(cudaSetDevice(1));
    FINISH();
    CHECK(first_of(zeros[0]) == 6);
    CHECK(cudaDeviceEnablePeerAccess(0, 0) == cudaErrorPeerAccessAlreadyEnabled);
    OK(cudaDeviceDisablePeerAccess(0));
    CHECK(cudaDeviceDisablePeerAccess(0) == cudaErrorPeerAccessNotEnabled);
    cudaGetLastError();
}

static void a_pointer_is_imported_only_from_its_own_pool() {
    cudaMemPool_t imported[2];
    cudaMemPoolPtrExportData exported[2];
    for (int i : {0, 1}) {
        cudaMemPoolProps properties = {cudaMemAllocationTypePinned,
                                       cudaMemHandleTypePosixFileDescriptor,
                                       {cudaMemLocationTypeDevice, i}};
        cudaMemPool_t pool;
        int *memory, descriptor;
        OK(cudaMemPoolCreate(&pool, &properties));
        OK(cudaMemPoolExportToShareableHandle(&descriptor, pool, properties.handleTypes, 0));
        OK(cudaMemPoolImportFromShareableHandle(&imported[i], (void *)size_t(descriptor),
                                                properties.handleTypes, 0));
        OK(cudaMallocFromPoolAsync(&memory, BYTES, pool, 0));
        OK(cudaMemcpy(memory, &i, sizeof i, cudaMemcpyHostToDevice));
        OK(cudaMemPoolExportPointer(&exported[i], memory));
    }
    for (int i : {0, 1}) {
        void *memory;
        CHECK(cudaMemPoolImportPointer(&memory, imported[1 - i], &exported[i]) ==
              cudaErrorInvalidValue);
        OK(cudaMemPoolImportPointer(&memory, imported[i], &exported[i]));
        CHECK(first_of((int *)memory) == i);
    }
}

static void a_pool_has_room_for_what_its_stream_has_freed(size_t size) {
    int *memory;
    for (size_t eighths : {5, 5, 6, 4}) {
        OK(cudaMallocAsync(&memory, size / 8 * eighths, 0));
        set_slowly<<<1, 1>>>(memory, 1);
        OK(cudaFreeAsync(memory, 0));
    }
    OK(cudaDeviceSynchronize());
}

static void a_thread_starts_on_its_first_valid_device() {
    int valid[] = {1, 0, 2}, ordinal;
    CHECK(cudaSetValidDevices(valid, 3) == cudaErrorInvalidDevice);
    OK(cudaSetValidDevices(valid, 2));
    OK(cudaGetDevice(&ordinal));
    CHECK(ordinal == 1);
    OK(cudaSetDevice(0));
    OK(cudaSetValidDevices(valid, 2));
    OK(cudaGetDevice(&ordinal));
    CHECK(ordinal == 0);
}

static void a_fault_stays_on_its_device() {
    int *shared = managed<int>(), *spare = managed<int>();
    OK(cudaSetDevice(0));
    fail<<<1, 1>>>();
    CHECK(cudaDeviceSynchronize() != cudaSuccess);
    OK(cudaSetDevice(1));
    set_slowly<<<1, 1>>>(shared, 7);
    OK(cudaFree(spare));
    CHECK(*shared == 7);
}

static void each_device_runs_out_of_its_own_memory(size_t size) {
    void *large[2], *more;
    size_t free, total;
    for (int i : {0, 1}) {
        OK(cudaSetDevice(i));
        OK(cudaMalloc(&large[i], size - 8 * MIB));
        OK(cudaMemGetInfo(&free, &total));
        CHECK(total == size && free > 7 * MIB && free <= 8 * MIB);
        CHECK(cudaMalloc(&more, 9 * MIB) == cudaErrorMemoryAllocation);
        CHECK(cudaMallocAsync(&more, 9 * MIB, 0) == cudaErrorMemoryAllocation);
    }
    OK(cudaMallocManaged(&more, 2 * size));
    OK(cudaFree(large[1]));
    OK(cudaMalloc(&more, 9 * MIB));
}

int main(int, char **arguments) {
    int count;
    cudaDeviceProp properties[2];
    cudaPointerAttributes attributes;
    OK(cudaGetDeviceCount(&count));
    CHECK(count == 2);
    for (int i : {0, 1}) {
        const int number = 10 * (i + 1);
        OK(cudaSetDevice(i));
        OK(cudaGetDeviceProperties(&properties[i], i));
        OK(cudaMalloc(&zeros[i], BYTES));
        OK(cudaMemset(zeros[i], 0, BYTES));
        OK(cudaMemcpyToSymbol(own_number, &number, sizeof number));
        OK(cudaPointerGetAttributes(&attributes, zeros[i]));
        CHECK(attributes.device == i && !properties[i].integrated);
        printf("%d.%d\n", properties[i].pciBusID, properties[i].pciDeviceID);
    }
    a_free_does_not_wait_for_a_device_that_has_no_access();
    a_synchronous_copy_is_ordered_with_both_devices();
    a_graphs_kernels_run_on_the_devices_that_captured_them();
    kernels_on_two_devices_take_turns();
    a_pointer_is_imported_only_from_its_own_pool();
    std::thread(a_thread_starts_on_its_first_valid_device).join();
    a_pool_has_room_for_what_its_stream_has_freed(atoi(arguments[1]) * MIB);
    each_device_runs_out_of_its_own_memory(atoi(arguments[1]) * MIB);
    if (getenv("WITH_FAULT"))
        a_fault_stays_on_its_device();
}
