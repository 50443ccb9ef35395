// `malloc` and `new` in kernels. The heap holds 8 MiB unless a case says otherwise.

#include "check.h"

#include <initializer_list>

// Takes blocks of one size until there are no more, and gives them all back.
static __global__ void exhaust(size_t bytes, size_t *total) {
    void *last = nullptr;
    for (*total = 0; void *block = malloc(bytes); *total += bytes) {
        *static_cast<void **>(block) = last;
        last = block;
    }
    while (void *block = last) {
        last = *static_cast<void **>(block);
        free(block);
    }
}

CASE(all_of_the_heap_serves_each_size_in_turn) {
    size_t *total = shared<size_t>(1);
    for (size_t bytes : {64, 528, 1 << 20, 1040, 8 << 20, 1024, 3 << 20, 40000, 9 << 20}) {
        run(exhaust, 1, 1, bytes, total);
        CHECK(*total == (8 << 20) / bytes * bytes);
    }
}

// Each thread replaces its block again and again, and finds in it what it wrote. Together they
// keep seven eighths of the heap.
static __global__ void churn(unsigned **blocks, int rounds) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned random = (id * 2654435761u + rounds) * 1664525 + 1013904223;
    const unsigned words = 1 + (random >> 8) % (random >> 28 ? 100 : 2000);
    unsigned *&block = blocks[id];
    for (int round = 0; round <= rounds; round++) {
        for (unsigned i = 1; block && i < block[0]; i++)
            CHECK(block[i] == id + i);
        free(block);
        block = static_cast<unsigned *>(malloc(4 * words));
        CHECK(block && size_t(block) % 16 == 0);
        for (unsigned i = 0; i < words; i++)
            block[i] = i ? id + i : words;
    }
}

static __global__ void free_all(unsigned **blocks, unsigned count) {
    unsigned *&block = blocks[count - 1 - (blockIdx.x * blockDim.x + threadIdx.x)];
    free(block);
    block = nullptr;
}

CASE(many_threads_share_the_heap_and_leave_it_whole) {
    const unsigned threads = 64 * 256;
    unsigned **blocks = shared<unsigned *>(threads);
    // Each launch has other sizes, and two sets of them would not fit at once.
    for (int rounds : {20, 1, 0, 2}) {
        run(churn, 64, 256, blocks, rounds);
        run(free_all, 64, 256, blocks, threads);
    }
    size_t *total = shared<size_t>(1);
    run(exhaust, 1, 1, size_t(8 << 20), total);
    CHECK(*total == 8 << 20);
}

template <size_t Alignment> struct alignas(Alignment) Aligned {
    int value = 5;
    __device__ ~Aligned() { CHECK(value == 5); }
};

template <size_t Alignment> static __global__ void make_aligned() {
    char *volatile odd = new char;
    Aligned<Alignment> *volatile one = new Aligned<Alignment>;
    Aligned<Alignment> *volatile three = new Aligned<Alignment>[3];
    CHECK(size_t(one) % Alignment == 0 && size_t(three) % Alignment == 0);
    delete odd;
    delete one;
    delete[] three;
}

CASE(new_aligns_over_aligned_types) {
    run(make_aligned<32>, 4, 64);
    run(make_aligned<1024>, 4, 64);
    run(make_aligned<8192>, 1, 64);
}

static __global__ void keep(void **block) { *block = malloc(1); }

CASE(the_heaps_limit_can_change_while_it_is_empty) {
    size_t *total = shared<size_t>(1);
    run(exhaust, 1, 1, size_t(32 << 20), total);
    OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 64 << 20));
    run(exhaust, 1, 1, size_t(32 << 20), total);
    CHECK(*total == 64 << 20);
    OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 100));
    run(exhaust, 1, 1, size_t(1 << 20), total);
    CHECK(*total == 4 << 20);
    run(keep, 1, 1, shared<void *>(1));
    FAILS(hipErrorInvalidValue, hipDeviceSetLimit(hipLimitMallocHeapSize, 8 << 20));
}

static __global__ void free_twice() {
    void *volatile block = malloc(8);
    free(block);
    free(block);
}

CASE(a_double_free_in_a_kernel_is_an_error) {
    free_twice<<<1, 1>>>();
    FAILS(hipErrorAssert, hipDeviceSynchronize());
}

static __device__ __noinline__ int descend(int depth, volatile int *above) {
    volatile int own[16] = {*above + 1};
    return depth ? descend(depth - 1, own) + own[1] : own[0];
}
static __global__ void recurse_deeply(int *depth) { *depth = descend(*depth, depth + 1); }

CASE(a_raised_stack_limit_lets_a_kernel_recurse_deeper) {
    int *depth = shared<int>(2);
    *depth = 300;
    OK(hipDeviceSetLimit(hipLimitStackSize, 64 << 10));
    run(recurse_deeply, 1, 1, depth);
    CHECK(*depth == 301);
}
