// CUDA programs with a mistake each. Usage: mistakes NAME BUG, where BUG is 1 for the mistake and 0
// for the corrected form. A comment `@name` marks the line that the finding must give first.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_fp16.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

static struct Program {
    const char *name;
    void (*run)(int);
} programs[96], *last = programs;

#define PROGRAM(name)                                                                              \
    static void name(int);                                                                         \
    static Program listed_##name = *last++ = {#name, name};                                        \
    static void name(int bug)

// A program that is one launch, with `out` and `in`.
#define KERNEL(name, blocks, threads)                                                              \
    __global__ void name##_kernel(int *, int *, int);                                              \
    PROGRAM(name) { name##_kernel<<<blocks, threads>>>(out, in, bug); }                            \
    __global__ void name##_kernel(int *out, int *in, int bug)

#define MUST(condition)                                                                            \
    if (!(condition))                                                                              \
    fprintf(stderr, "line %d failed\n", __LINE__), exit(3)

#define T int(threadIdx.x)
constexpr unsigned ALL = ~0u;
constexpr int N = 64, BYTES = N * sizeof(int);

// `out` is unwritten device memory, and `in` is managed and counts up.
static int *out, *in;
static volatile int sink;

__global__ void set(int *p) { p[T] = T; }        // @set
__global__ void increment(int *p) { p[T] += 1; } // @increment

struct Streams {
    cudaStream_t first, second;
    cudaEvent_t event;
    Streams() {
        cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
        cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
        cudaEventCreate(&event);
    }
    void order() { cudaEventRecord(event, first), cudaStreamWaitEvent(second, event); }
    ~Streams() { cudaStreamDestroy(first), cudaStreamDestroy(second), cudaEventDestroy(event); }
};

// Memory in kernels.

KERNEL(global_overrun, 1, N) {
    out[T + bug] = T; // @global_overrun
}

KERNEL(shared_overrun, 1, N) {
    __shared__ int tile[N];
    tile[T + bug] = T; // @shared_overrun
    __syncthreads();
    out[T] = tile[T | 1];
}

KERNEL(local_overrun, 1, 1) {
    int window[4];
    for (int k = 0; k < 4 + bug; k++)
        window[k] = in[k]; // @local_overrun
    out[0] = window[in[2]];
}

KERNEL(misaligned, 1, 1) {
    out[0] = *(long *)(in + 2 - bug) >> 9; // @misaligned
}

KERNEL(unwritten_global, 1, N) {
    in[T] += (bug ? out : in)[T]; // @unwritten_global
}

KERNEL(unwritten_shared, 1, N) {
    __shared__ int tile[N];
    if (T >= bug)
        tile[T] = T;
    __syncthreads();
    out[T] = tile[N - 1 - T] + 1; // @unwritten_shared
}

KERNEL(masked_index, 1, 1) {
    const int low = (bug ? out : in)[1] & in[3];
    out[0] = in[T * 4 | low]; // @masked_index
}

KERNEL(copied_to_managed, 1, N) {
    in[T] = (bug ? out : in)[T]; // @copied_to_managed
}

KERNEL(unwritten_printed, 1, 1) {
    printf("%d\n", (bug ? out : in)[1]); // @unwritten_printed
}

// Races and barriers.

KERNEL(histogram_read_early, 1, N) {
    __shared__ int bins[N];
    bins[T] = 0;
    __syncthreads();
    atomicAdd(&bins[in[T] / 2], 1);
    if (!bug)
        __syncthreads();
    const int count = bins[T]; // @histogram_read_early
    atomicAdd(&in[T], count);
}

KERNEL(total_read_early, 1 + bug, N / 2) {
    atomicAdd(in, T);
    __syncthreads();
    out[blockIdx.x * N / 2 + T] = in[0]; // @total_read_early
}

KERNEL(shared_race, 1, N) {
    __shared__ int tile[N];
    tile[T] = T;
    if (!bug)
        __syncthreads();
    out[T] = tile[T / 2]; // @shared_race
}

KERNEL(global_race, 2, 1) {
    in[bug ? 0 : blockIdx.x] += 1; // @global_race
}

#define FOUR_TIMES(code) code code code code

__device__ int pick(int index) {
    int table[4] = {0, 1, 2, 3};
    return table[index % 4];
}

// It has too many accesses to be vectorised.
KERNEL(race_in_long_kernel, 1, N) {
    __shared__ int tile[N];
    tile[T] = 0;
    __syncthreads();
    FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(tile[T] += in[T];)))
    tile[T] += pick(T);
    if (!bug)
        __syncthreads();
    out[T] = tile[N - 1 - T]; // @race_in_long_kernel
}

KERNEL(missing_syncwarp, 1, N) {
    __shared__ int tile[N];
    tile[T] = T;
    __syncwarp();
    const int other = tile[T ^ 1];
    if (!bug)
        __syncwarp();
    tile[T] = other + 2; // @missing_syncwarp
}

KERNEL(volatile_warp, 1, 32) {
    __shared__ volatile int tile[32];
    tile[T] = T;
    if (!bug)
        __syncwarp();
    out[T] = tile[T ^ 1]; // @volatile_warp
}

KERNEL(half_syncwarp, 1, 32) {
    __shared__ int tile[32];
    if (T < 16)
        __syncwarp(0xffff);
    tile[T] = T;
    if (!bug)
        __syncwarp();
    out[T] = tile[T ^ 1]; // @half_syncwarp
}

KERNEL(skipped_barrier, 1, N) {
    if (T < N - 32 * bug)
        __syncthreads(); // @skipped_barrier
    out[T] = T;
}

KERNEL(absent_lane, 1, 32) {
    if (T >= 32 - 8 * bug)
        return;
    int sum = in[T];
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(ALL, sum, step);
    if (T == 0)
        out[0] = sum; // @absent_lane
}

// It has too many shuffles in divergent code to be vectorised.
KERNEL(absent_lane_in_branch, 1, 32) {
    int sum = in[T];
    if (T % 2) {
        FOUR_TIMES(sum += __shfl_xor_sync(0xaaaaaaaa, sum, 2);)
        FOUR_TIMES(sum += __shfl_xor_sync(0xaaaaaaaa, sum, 4 + bug);)
    } else {
        FOUR_TIMES(sum -= __shfl_xor_sync(0x55555555, sum, 8);)
    }
    out[T] = sum; // @absent_lane_in_branch
}

KERNEL(caller_not_in_mask, 1, 32) {
    if (T < 16 + bug)
        __syncwarp(0xffff); // @caller_not_in_mask
    out[T] = T;
}

KERNEL(mask_too_wide, 1, 32) {
    if (T < 16)
        __syncwarp(bug ? ALL : 0xffff); // @mask_too_wide
    __syncthreads();
    out[T] = T;
}

__global__ void spin(volatile int *flag) {
    while (!*flag) {
    }
}

PROGRAM(endless_spin) {
    spin<<<2, 32>>>(in + 1 - bug); // @endless_spin
}

// The heap.

__global__ void heap(int *out, int index, int early, int frees) {
    int *block = (int *)malloc(4 * sizeof(int));
    if (early)
        free(block);
    block[index] = 1; // @heap
    out[0] = block[3];
    for (int turn = 0; turn < frees; turn++)
        free(block); // @heap_double_free
}

PROGRAM(heap_overrun) { heap<<<1, 1>>>(out, 3 + bug, 0, 1); }
PROGRAM(heap_after_free) { heap<<<1, 1>>>(out, 3, bug, !bug); }
PROGRAM(heap_double_free) { heap<<<1, 1>>>(out, 3, 0, 1 + bug); }
PROGRAM(heap_leak) { heap<<<1, 1>>>(out, 3, 0, !bug); } // @heap_leak

// Streams, pools and graphs.

PROGRAM(stream_race) {
    Streams streams;
    set<<<1, N, 0, streams.first>>>(in);
    if (!bug)
        streams.order();
    increment<<<1, N, 0, streams.second>>>(in); // @stream_race
}

PROGRAM(after_async_free) {
    int *p;
    cudaMallocAsync(&p, BYTES, 0);
    if (bug)
        cudaFreeAsync(p, 0);
    set<<<1, N>>>(p);
    if (!bug)
        cudaFreeAsync(p, 0);
}

PROGRAM(free_in_other_stream) {
    Streams streams;
    int *p;
    cudaMallocAsync(&p, BYTES, streams.first);
    set<<<1, N, 0, streams.first>>>(p);
    if (!bug)
        streams.order();
    cudaFreeAsync(p, streams.second); // @free_in_other_stream
}

PROGRAM(reused_pool_block) {
    for (int turn = 0; turn < 2; turn++) {
        int *p;
        cudaMallocAsync(&p, BYTES, 0);
        if (!(bug && turn))
            set<<<1, N>>>(p);
        increment<<<1, N>>>(p);
        cudaFreeAsync(p, 0);
    }
}

PROGRAM(after_graph_free) {
    Streams streams;
    int *p;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(streams.first, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&p, BYTES, streams.first);
    set<<<1, N, 0, streams.first>>>(p);
    cudaFreeAsync(p, streams.first);
    cudaStreamEndCapture(streams.first, &graph);
    cudaGraphInstantiateWithFlags(&executable, graph, 0);
    for (int turn = 0; turn < 3; turn++)
        cudaGraphLaunch(executable, streams.first);
    set<<<1, N, 0, streams.first>>>(bug ? p : out);
    cudaStreamSynchronize(streams.first);
    cudaGraphExecDestroy(executable), cudaGraphDestroy(graph);
}

// Calls.

PROGRAM(double_free) {
    int *p;
    cudaMalloc(&p, BYTES), cudaFree(p);
    cudaFree(bug ? p : nullptr); // @double_free
}

PROGRAM(copy_past_end) {
    cudaMemcpy(out + bug, in, BYTES, cudaMemcpyDefault); // @copy_past_end
}

PROGRAM(block_too_large) {
    set<<<1, N + 2000 * bug>>>(out); // @block_too_large
}

PROGRAM(destroyed_stream) {
    cudaStream_t stream;
    cudaStreamCreate(&stream), cudaStreamDestroy(stream);
    cudaStreamSynchronize(bug ? stream : 0); // @destroyed_stream
}

PROGRAM(leaked_memory) {
    int *p;
    cudaMalloc(&p, 8); // @leaked_memory
    cudaFree(bug ? nullptr : p);
}

PROGRAM(leaked_stream) {
    cudaStream_t stream;
    cudaStreamCreate(&stream); // @leaked_stream
    if (!bug)
        cudaStreamDestroy(stream);
}

PROGRAM(leaked_event) {
    cudaEvent_t event;
    cudaEventCreate(&event); // @leaked_event
    if (!bug)
        cudaEventDestroy(event);
}

// The host.

PROGRAM(unwritten_to_host) {
    int host[N];
    set<<<1, N - bug>>>(out);
    cudaMemcpy(host, out, BYTES, cudaMemcpyDeviceToHost); // @unwritten_to_host
}

PROGRAM(host_reads_early) {
    set<<<1, 5>>>(in);
    sink = in[5];
    sink = in[5 - bug]; // @host_reads_early
}

PROGRAM(host_reads_wider) {
    set<<<1, 1>>>(in + 3 - 2 * bug);
    sink = *(volatile long *)in; // @host_reads_wider
}

PROGRAM(host_refills_early) {
    int *pinned;
    cudaMallocHost(&pinned, BYTES);
    cudaMemcpyAsync(out, pinned, BYTES, cudaMemcpyHostToDevice);
    sink = pinned[0];
    if (!bug)
        cudaStreamSynchronize(0);
    pinned[0] = 1; // @host_refills_early
    cudaFreeHost(pinned);
}

__managed__ int total;
__global__ void count() { atomicAdd(&total, 1); }

PROGRAM(host_reads_variable) {
    count<<<1, N>>>();
    if (!bug)
        cudaDeviceSynchronize();
    sink = total; // @host_reads_variable
}

__global__ void use_scratch(volatile int *scratch, int *result) {
    scratch[T] = T;
    result[T] = scratch[T];
}

// Neither the `volatile` store nor the small fill is a flag that the host reads.
PROGRAM(host_reads_no_flag) {
    use_scratch<<<1, 8>>>(out, in);
    cudaMemsetAsync(in + 9, 0, sizeof(int));
    sink = in[10];
    sink = in[8 - bug]; // @host_reads_no_flag
}

PROGRAM(race_with_library) {
    Streams streams;
    cublasHandle_t handle;
    cublasCreate(&handle), cublasSetStream(handle, streams.second);
    set<<<1, N, 0, streams.first>>>(in);
    if (!bug)
        cudaStreamSynchronize(streams.first);
    cublasScopy(handle, N, (float *)in, 1, (float *)out, 1); // @race_with_library
    cudaDeviceSynchronize(), cublasDestroy(handle);
}

PROGRAM(host_copies_early) {
    int copy[N];
    set<<<1, 1>>>(in + 17);
    memcpy(copy, in, (17 + bug) * sizeof(int)); // @host_copies_early
    sink = copy[sink];
}

PROGRAM(host_after_free) {
    int *p;
    cudaMallocManaged(&p, BYTES), cudaFree(p);
    sink = (bug ? p : in)[1]; // @host_after_free
}

PROGRAM(system_call) {
    const int zeros = open("/dev/zero", O_RDWR);
    FILE *file = tmpfile();
    set<<<1, 8>>>(in);
    iovec list{in + 8, 16};
    MUST(readv(zeros, &list, 1) == 16 && fwrite(in + 8, 4, 8, file) == 8);
    MUST(read(zeros, in + 8 - bug, 16) == 16); // @system_call
}

// The rest are right, though a simpler checker would object.

KERNEL(early_return, 2, N) {
    __shared__ int tile[N];
    if (T >= 40 || blockIdx.x)
        return;
    for (int round = 0; round < in[2]; round++) {
        tile[T] = round;
        __syncthreads();
        out[T] = tile[T ^ 1];
        __syncthreads();
    }
    in[T + 3] = T;
}

KERNEL(discarded_lanes, 1, 20) {
    const int next = __shfl_down_sync(0xfffff, in[T], 1);
    out[T] = T < 19 ? next : 0;
}

KERNEL(read_before_atomic, 2, N) {
    __shared__ int most;
    if (T == 0)
        most = 0;
    __syncthreads();
    if (T > most)
        atomicMax(&most, T);
    __syncthreads();
    for (int seen = in[0], before = -1; seen != before;)
        before = seen, seen = atomicCAS(in, before, before + most);
}

__global__ void add_halves(__half *sums) { atomicAdd(sums + T % 3, __float2half(1)); }

PROGRAM(atomics_on_halves) {
    __half *sums, host[3];
    cudaMalloc(&sums, sizeof host), cudaMemset(sums, 0, sizeof host);
    add_halves<<<1, 30>>>(sums);
    cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost), cudaFree(sums);
    MUST(__half2float(host[1]) == 10 && __half2float(host[2]) == 10);
}

PROGRAM(string_beside_result) {
    strcpy((char *)in, "name");
    set<<<1, 1>>>(in + 2);
    MUST(strlen((char *)in) == 4 && !memcmp(in, "name", 4 + bug));
}

PROGRAM(flag_from_stream) {
    set<<<1, 8>>>(in);
    cudaMemsetAsync(in + 9, 0, sizeof(int));
    while (*(volatile int *)(in + 9)) {
    }
    MUST(in[7] == 7);
}

KERNEL(hoisted_load, 1, N) {
    __shared__ int sum;
    if (T == 5)
        sum = in[1];
    const int early = sum;
    out[T] = T == 5 ? early : 0;
}

__device__ int first[4], second[4];

KERNEL(end_pointers, 1, 1) {
    __shared__ int third[4], fourth[4];
    int fifth[4], sixth[4];
    int *ends[] = {first + 4, second + 4, third + 4, fourth + 4, fifth + 4, sixth + 4};
    for (int k = 0; k < in[6]; k++)
        ends[k][-1] = k;
    out[0] = first[3] + second[3] + third[3] + fourth[3] + fifth[3] + sixth[3];
}

struct Base {
    int value = 1;
    __device__ virtual int get() const { return value; }
};
struct Left : virtual Base {};
struct Right : virtual Base {};
struct Both : Left, Right {};

KERNEL(virtual_base, 1, 2) {
    Both both;
    Right right;
    const Right *either = in[T] ? &both : &right;
    out[T] = either->value + either->get();
}

__global__ void make_base(Base **place) { *place = new Base; }

__global__ void use_base(Base **place, int *out) {
    out[0] = (*place)->get();
    delete *place;
}

PROGRAM(object_of_other_kernel) {
    make_base<<<1, 1>>>((Base **)out + 1);
    use_base<<<1, 1>>>((Base **)out + 1, out);
}

struct Padded {
    long key;
    unsigned low : 3, high : 4;
};

__global__ void pad(Padded *all) {
    __shared__ Padded staged[4];
    Padded own;
    own.key = T, own.low = 1, own.high = 2;
    staged[T] = own;
    __syncthreads();
    all[T].key = staged[T ^ 1].key + staged[T ^ 1].high, all[T].low = 1;
}

PROGRAM(padding) {
    Padded host[4];
    pad<<<1, 4>>>((Padded *)out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    MUST(host[0].key == 3);
}

struct Range {
    int least, most, unused;
};

__global__ void bound(Range *all) { all[T].least = all[T].most = T; }

PROGRAM(unused_field) {
    Range host[4];
    bound<<<1, 4>>>((Range *)out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
}

__global__ void answer(volatile int *p) {
    while (p[0] != 7) {
    }
    p[2] = 9;
    __threadfence_system();
    p[1] = 8;
}

PROGRAM(handshake) {
    volatile int *p = in;
    answer<<<1, 1>>>(p);
    for (p[0] = 7; p[1] != 8;) {
    }
    MUST(p[2] == 9);
}

__global__ void wait_briefly(volatile int *p) {
    for (int turn = 0; turn < 100 && p[0] != 7; turn++) {
    }
}

PROGRAM(late_flag) {
    wait_briefly<<<1, 1>>>(in);
    *(volatile int *)in = 7;
}

PROGRAM(free_after_library) {
    cublasHandle_t handle;
    float *factor, *vector, one = 1;
    cublasCreate(&handle), cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cudaMallocAsync(&factor, 4, 0), cudaMallocAsync(&vector, BYTES, 0);
    cudaMemcpy(factor, &one, 4, cudaMemcpyDefault), cudaMemsetAsync(vector, 0, BYTES);
    cudaLaunchHostFunc(0, [](void *) { usleep(20000); }, nullptr);
    cublasSscal(handle, N, factor, vector, 1);
    cudaFreeAsync(vector, 0), cudaFreeAsync(factor, 0);
    cudaDeviceSynchronize(), cublasDestroy(handle);
}

PROGRAM(callback) {
    set<<<1, N>>>(in);
    cudaLaunchHostFunc(0, [](void *) { in[0] = 5; }, nullptr);
    increment<<<1, N>>>(in);
    cudaDeviceSynchronize();
    MUST(in[0] == 6);
}

#ifdef __PLINTH_CUDA__
PROGRAM(wait_for_value) {
    Streams streams;
    cudaMemset(out, 0, BYTES), cudaDeviceSynchronize();
    hipStreamWaitValue32(streams.second, out, 1, hipStreamWaitValueEq, ~0u);
    increment<<<1, N, 0, streams.second>>>(in);
    set<<<1, N, 0, streams.first>>>(in);
    hipStreamWriteValue32(streams.first, out, 1, 0);
}
#endif

PROGRAM(pageable_if_offered) {
    int offered, plain[N];
    cudaDeviceGetAttribute(&offered, cudaDevAttrPageableMemoryAccess, 0);
    set<<<1, N>>>(offered ? plain : in);
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, plain), cudaDeviceSynchronize();
}

__global__ void print(const char *text) { printf("%s\n", text); }

PROGRAM(printed_strings) {
    cudaMemcpy(out, "device", 7, cudaMemcpyHostToDevice), strcpy((char *)in, "managed");
    print<<<1, 1>>>((char *)out), print<<<1, 1>>>((char *)in);
}

// These need two devices. `out` is on the first.

PROGRAM(peer_not_enabled) {
    // Access is enabled in one direction.
    MUST(!cudaSetDevice(!bug) && !cudaDeviceEnablePeerAccess(bug, 0) && !cudaSetDevice(1));
    set<<<1, N>>>(out);
}

PROGRAM(peer_library) {
    cublasHandle_t handle;
    float *vector, two = 2;
    cudaMalloc(&vector, BYTES), cudaMemset(vector, 0, BYTES), cudaDeviceSynchronize();
    MUST(!cudaSetDevice(1) && (bug || !cudaDeviceEnablePeerAccess(0, 0)));
    cublasCreate(&handle);
    cublasSscal(handle, N, &two, vector, 1); // @peer_library
    cudaDeviceSynchronize(), cublasDestroy(handle), cudaFree(vector);
}

PROGRAM(peer_enabled_late) {
    MUST(!cudaSetDevice(1) && (bug || !cudaDeviceEnablePeerAccess(0, 0)));
    set<<<1, N>>>(out);
    MUST(bug ? !cudaDeviceEnablePeerAccess(0, 0) : !cudaDeviceDisablePeerAccess(0));
}

__global__ void set_through(int **p) { (*p)[T] = T; } // @set_through

PROGRAM(peer_through_pointer) {
    *(int **)in = out, cudaSetDevice(bug);
    set_through<<<1, N>>>((int **)in);
}

static cudaMemAccessDesc access_for(int device) {
    return {{cudaMemLocationTypeDevice, device}, cudaMemAccessFlagsProtReadWrite};
}

PROGRAM(peer_pool) {
    int *pooled;
    cudaMemPool_t pool;
    const cudaMemAccessDesc access = access_for(1);
    MUST(!cudaMallocAsync(&pooled, BYTES, 0) && !cudaDeviceSynchronize() && !cudaSetDevice(1));
    MUST(!cudaDeviceGetDefaultMemPool(&pool, 0));
    MUST(bug ? !cudaDeviceEnablePeerAccess(0, 0) : !cudaMemPoolSetAccess(pool, &access, 1));
    set<<<1, N>>>(pooled);
    cudaFree(pooled);
}

PROGRAM(peer_mapping) {
    constexpr size_t SIZE = 2 << 20;
    CUmemAllocationProp properties = {};
    CUmemGenericAllocationHandle pages[2];
    CUdeviceptr start;
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    MUST(!cuMemAddressReserve(&start, 2 * SIZE, 0, 0, 0));
    for (int i = 0; i < 2; i++) {
        const CUmemAccessDesc access = {{CU_MEM_LOCATION_TYPE_DEVICE, i},
                                        CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        properties.location = access.location;
        MUST(!cuMemCreate(&pages[i], SIZE, &properties, 0));
        MUST(!cuMemMap(start + i * SIZE, SIZE, 0, pages[i], 0) && !cuMemRelease(pages[i]));
        MUST(!cuMemSetAccess(start + i * SIZE, SIZE, &access, 1));
    }
    set<<<1, N>>>((int *)(start + bug * SIZE));
    MUST(!cuMemUnmap(start, 2 * SIZE) && !cuMemAddressFree(start, 2 * SIZE));
}

PROGRAM(peer_not_awaited) {
    cudaSetDevice(1);
    increment<<<1, N>>>(in);
    cudaSetDevice(!bug), cudaDeviceSynchronize();
    sink = in[0]; // @peer_not_awaited
}

int main(int, char **arguments) {
    MUST(!cudaMalloc(&out, BYTES) && !cudaMallocManaged(&in, BYTES));
    for (int i = 0; i < N; i++)
        in[i] = i;
    const Program *program = programs;
    while (strcmp(program->name, arguments[1]))
        program++;
    program->run(atoi(arguments[2]));
    cudaDeviceSynchronize(), cudaFree(out), cudaFree(in);
}
