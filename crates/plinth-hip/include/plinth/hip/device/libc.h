// The C library on the device, maths apart: printf, assert, abort, memory and the heap.
#pragma once

#include <plinth/hip/device/spirv.h>

#include <stddef.h>

extern "C" {
__device__ int printf(const char *format, ...);
// The driver supplies this: it prints, ends the thread and fails the next synchronisation.
__device__ void __assert_fail(const char *expression, const char *file, unsigned line,
                              const char *function);

__PLINTH_DEVICE void abort() { __assert_fail("abort() is not called", "", 0, ""); }
__PLINTH_DEVICE void *memcpy(void *dst, const void *src, size_t bytes) {
    return __builtin_memcpy(dst, src, bytes);
}
__PLINTH_DEVICE void *memset(void *dst, int value, size_t bytes) {
    return __builtin_memset(dst, value, bytes);
}
}

__PLINTH_DEVICE void __trap() { abort(); }
#ifdef __HIP_DEVICE_COMPILE__
// The built-in would become a bare OpUnreachable, which lets the thread run on.
#define __builtin_trap() abort()
#endif

namespace __plinth {
// The device heap, which the runtime creates and zeroes when it loads a module that names it.
// Blocks come in powers of two from the top, and freed ones wait in a lock-free list for their
// size. No thread waits for another, so threads in lock-step cannot deadlock.
struct Heap {
    // Both in units of 16 bytes from the start of this structure.
    unsigned long capacity, used;
    // The first free block, and above it a count of changes that defeats the ABA problem.
    unsigned long free[32];
};
struct alignas(16) HeapBlock {
    unsigned size_class, next;
};

__PLINTH_DEVICE bool replace(unsigned long *word, unsigned long &seen, unsigned long value) {
    const unsigned long expected = seen;
    seen = __spirv_AtomicCompareExchange(word, DEVICE, ALL_MEMORY, ALL_MEMORY, value, expected);
    return seen == expected;
}
__PLINTH_DEVICE unsigned long current(unsigned long *word) {
    return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
}
__PLINTH_DEVICE unsigned long next_head(unsigned long head, unsigned block) {
    return ((head >> 32) + 1) << 32 | block;
}
} // namespace __plinth

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
// Being inline, it is emitted only by modules that allocate.
extern "C" {
inline __device__ __plinth::Heap *__plinth_heap;
}
#pragma clang diagnostic pop

extern "C" __device__ inline void *malloc(size_t bytes) {
    using namespace __plinth;
    Heap *heap = *const_cast<Heap *volatile *>(&__plinth_heap);
    HeapBlock *blocks = reinterpret_cast<HeapBlock *>(heap);
    if (bytes == 0 || bytes / 16 >= heap->capacity)
        return nullptr;
    unsigned size_class = 0;
    while (size_t(16) << size_class < bytes)
        size_class++;
    for (unsigned long head = current(&heap->free[size_class]); unsigned(head);) {
        HeapBlock *block = blocks + unsigned(head);
        if (replace(&heap->free[size_class], head, next_head(head, block->next)))
            return block + 1;
    }
    const unsigned long units = (1ul << size_class) + 1;
    for (unsigned long used = current(&heap->used); used + units <= heap->capacity;) {
        if (replace(&heap->used, used, used + units)) {
            blocks[used].size_class = size_class;
            return blocks + used + 1;
        }
    }
    return nullptr;
}

extern "C" __device__ inline void free(void *ptr) {
    using namespace __plinth;
    if (!ptr)
        return;
    Heap *heap = *const_cast<Heap *volatile *>(&__plinth_heap);
    HeapBlock *block = static_cast<HeapBlock *>(ptr) - 1;
    const unsigned index = unsigned(block - reinterpret_cast<HeapBlock *>(heap));
    unsigned long *list = &heap->free[block->size_class], head = current(list);
    do
        block->next = unsigned(head);
    while (!replace(list, head, next_head(head, index)));
}

// Virtual tables name these.
extern "C" __device__ inline void __cxa_pure_virtual() { abort(); }
extern "C" __device__ inline void __cxa_deleted_virtual() { abort(); }
