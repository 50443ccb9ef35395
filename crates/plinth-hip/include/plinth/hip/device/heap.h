// `malloc` and `free` on the device.
//
// One bit says whether each unit of 16 bytes is in use, so freed memory serves any size at once.
// A block is claimed by setting its bits, and a thread that finds one already set clears those it
// has set and looks elsewhere. No thread waits for another. Small blocks gather at the bottom of
// the heap and large ones at the top, each in a window that follows how much of their kind is
// allocated. A counter hands out different starting points in the window, so that threads seldom
// collide.
#pragma once

#include <plinth/hip/device/libc.h>

#include <stddef.h>

namespace __plinth {
// The runtime makes it when it loads a module that names the pointer below.
struct _Heap {
    // Bitmaps: the units that are in use, and the last unit of each block.
    unsigned long *__used, *__ends;
    // Aligned to the memory of one word of a bitmap.
    char *__data;
    unsigned long __words, __limit_units;
    // For small blocks, which lie within a word, and for large ones, which start one.
    unsigned long __live_units[2], __cursors[2];
};
} // namespace __plinth

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
// Being inline, it is emitted only by modules that allocate.
extern "C" {
inline __device__ __plinth::_Heap *__plinth_bitmap_heap;
}
#pragma clang diagnostic pop

namespace __plinth {
namespace __heap {
typedef unsigned long _Word;
enum : _Word { _UNIT = 16, _WORD_UNITS = 64, _LEAST_WINDOW = 4096, _NOWHERE = ~0ul };

#define __PLINTH_LOAD(__word) __hip_atomic_load(__word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
#define __PLINTH_FETCH(__operation, __word, __value, __order)                                      \
    __hip_atomic_fetch##__operation(__word, __value, __order, __HIP_MEMORY_SCOPE_AGENT)

// Tells the driver that a function's loops never wait for another thread. It could not prove that,
// and a loop that may wait takes long to compile.
#define __PLINTH_LOCK_FREE __attribute__((__annotate__("plinth.lock_free")))

__PLINTH_DEVICE _Heap *__get() { return *const_cast<_Heap *volatile *>(&__plinth_bitmap_heap); }

// A mask of the lowest bits, up to the whole word.
__PLINTH_DEVICE _Word __ones(_Word __count) {
    return __count >= _WORD_UNITS ? ~0ul : (1ul << __count) - 1;
}

// Sets the bits if all of them are clear. Returns the word's previous value.
__PLINTH_LOCK_FREE
__PLINTH_DEVICE _Word __claim_bits(_Word *__word, _Word __bits) {
    const _Word __was = __PLINTH_FETCH(_or, __word, __bits, __ATOMIC_ACQUIRE);
    if ((__was & __bits) && (~__was & __bits))
        __PLINTH_FETCH(_and, __word, ~(~__was & __bits), __ATOMIC_RELAXED);
    return __was;
}

// Claims a small block in the word that holds the unit `__near`, from there on if it can.
__PLINTH_LOCK_FREE
__device__ inline _Word __claim_small(_Heap *__h, _Word __near, _Word __units, _Word __alignment) {
    const _Word __index = __near / _WORD_UNITS, __aligned = ~0ul / __ones(__alignment);
    const _Word __from = __near % _WORD_UNITS / __units * __units;
    for (_Word __seen = __PLINTH_LOAD(__h->__used + __index);;) {
        _Word __starts = ~__seen;
        for (_Word __run = 1; __run < __units;) {
            const _Word __more = __run < __units - __run ? __run : __units - __run;
            __starts &= __starts >> __more;
            __run += __more;
        }
        __starts &= __aligned;
        if (!__starts)
            return _NOWHERE;
        const _Word __later = __starts >> __from << __from;
        const _Word __start = __builtin_ctzl(__later ? __later : __starts);
        const _Word __bits = __ones(__units) << __start;
        const _Word __was = __claim_bits(__h->__used + __index, __bits);
        if (!(__was & __bits))
            return __index * _WORD_UNITS + __start;
        __seen |= __was;
    }
}

// Claims a large block, as high as it can end below the word `__top`. If something is in the way,
// it lowers `__top` to that, and to 0 if there is no room left.
__PLINTH_LOCK_FREE
__device__ inline _Word __claim_large(_Heap *__h, _Word &__top, _Word __units, _Word __alignment) {
    const _Word __count = (__units + _WORD_UNITS - 1) / _WORD_UNITS;
    const _Word __address = _Word(__h->__data) / _UNIT + (__top - __count) * _WORD_UNITS;
    const _Word __excess = (__address & (__alignment - 1)) / _WORD_UNITS;
    if (__top < __count + __excess) {
        __top = 0;
        return _NOWHERE;
    }
    const _Word __first = __top - __count - __excess;
    _Word *__words = __h->__used + __first;
    for (_Word __i = 0; __i < __count; __i++) {
        if (__PLINTH_LOAD(__words + __i) & __ones(__units - __i * _WORD_UNITS)) {
            __top = __first + __i;
            return _NOWHERE;
        }
    }
    for (_Word __i = 0; __i < __count; __i++) {
        const _Word __bits = __ones(__units - __i * _WORD_UNITS);
        if (__claim_bits(__words + __i, __bits) & __bits) {
            __top = __first + __i;
            while (__i--)
                __PLINTH_FETCH(_and, __words + __i, 0ul, __ATOMIC_RELAXED);
            return _NOWHERE;
        }
    }
    return __first * _WORD_UNITS;
}

// Claims a block and gives its first unit. `__live` units of its kind are allocated.
__PLINTH_LOCK_FREE
__device__ inline _Word __claim(_Heap *__h, _Word __units, _Word __alignment, _Word __live) {
    const bool __is_large = __units > _WORD_UNITS;
    const _Word __words = __h->__words, __capacity = __words * _WORD_UNITS;
    const _Word __step = __is_large ? (__units + _WORD_UNITS - 1) / _WORD_UNITS * _WORD_UNITS
                                    : _WORD_UNITS / (_WORD_UNITS / __units);
    const _Word __window = 2ul << (63 - __builtin_clzl((__live + __live / 2) | _LEAST_WINDOW));
    // Only a few very large blocks can exist, and tight packing matters more than collisions.
    const _Word __tries = __is_large && __units * 64 > __capacity ? 0 : 32;
    _Word __found = _NOWHERE, __place = 0;
    for (_Word __try = 0; __try < __tries && __found == _NOWHERE; __try ++) {
        const _Word __ticket =
            __PLINTH_FETCH(_add, __h->__cursors + __is_large, __step, __ATOMIC_RELAXED);
        // A crowded window is doubled now and then.
        __place = (__ticket & ((__window << __try / 4) - 1)) % __capacity;
        _Word __top = __words - __place / _WORD_UNITS;
        __found = __is_large ? __claim_large(__h, __top, __units, __alignment)
                             : __claim_small(__h, __place, __units, __alignment);
    }
    for (_Word __left = __words; __left && __found == _NOWHERE;) {
        if (__is_large)
            __found = __claim_large(__h, __left, __units, __alignment);
        else
            __found = __claim_small(__h, (__place / _WORD_UNITS + --__left) % __words * _WORD_UNITS,
                                    __units, __alignment);
    }
    return __found;
}

// The alignment is a power of two.
__PLINTH_LOCK_FREE
__device__ inline __attribute__((__noinline__)) void *__allocate(size_t __bytes,
                                                                 size_t __alignment_bytes) {
    _Heap *__h = __get();
    const _Word __limit = __h->__limit_units;
    const _Word __alignment = __alignment_bytes > _UNIT ? __alignment_bytes / _UNIT : 1;
    if (__bytes == 0 || (__bytes - 1) / _UNIT >= __limit)
        return nullptr;
    const _Word __units = ((__bytes - 1) / _UNIT | (__alignment - 1)) + 1;
    const bool __is_large = __units > _WORD_UNITS;
    _Word *__live = __h->__live_units + __is_large;
    const _Word __others = __PLINTH_LOAD(__h->__live_units + !__is_large);
    // Check before counting, so that a request that cannot succeed does not make others fail.
    if (__others + __PLINTH_LOAD(__live) + __units > __limit)
        return nullptr;
    const _Word __now = __PLINTH_FETCH(_add, __live, __units, __ATOMIC_RELAXED) + __units;
    const _Word __first =
        __others + __now > __limit ? _NOWHERE : __claim(__h, __units, __alignment, __now);
    if (__first == _NOWHERE) {
        __PLINTH_FETCH(_add, __live, -__units, __ATOMIC_RELAXED);
        return nullptr;
    }
    const _Word __last = __first + __units - 1;
    __PLINTH_FETCH(_or, __h->__ends + __last / _WORD_UNITS, 1ul << __last % _WORD_UNITS,
                   __ATOMIC_RELAXED);
    return __h->__data + __first * _UNIT;
}

__PLINTH_LOCK_FREE
__device__ inline __attribute__((__noinline__)) void __release(void *__block) {
    _Heap *__h = __get();
    const _Word __offset = _Word(__block) - _Word(__h->__data);
    _Word __index = __offset / _UNIT / _WORD_UNITS, __from = __offset / _UNIT % _WORD_UNITS;
    if (__offset % _UNIT || __index >= __h->__words ||
        !(__PLINTH_LOAD(__h->__used + __index) >> __from & 1))
        return __assert_fail("free() is given a block that is allocated", "", 0, "");
    _Word __units = 0;
    for (_Word __ends = 0; !__ends && __index < __h->__words; __index++, __from = 0) {
        __ends = __PLINTH_LOAD(__h->__ends + __index) >> __from;
        const _Word __count = __ends ? __builtin_ctzl(__ends) + 1 : _WORD_UNITS - __from;
        const _Word __rest = ~(__ones(__count) << __from);
        if (__ends)
            __PLINTH_FETCH(_and, __h->__ends + __index, __rest, __ATOMIC_RELAXED);
        __PLINTH_FETCH(_and, __h->__used + __index, __rest, __ATOMIC_RELEASE);
        __units += __count;
    }
    __PLINTH_FETCH(_add, __h->__live_units + (__units > _WORD_UNITS), -__units, __ATOMIC_RELAXED);
}

// Under the checker these give each block addresses of its own, and take them back.
__attribute__((__annotate__("plinth.heap_allocated"))) __device__ inline void *
__allocated(void *__block, size_t) {
    return __block;
}
__attribute__((__annotate__("plinth.heap_freeing"))) __device__ inline void *
__freeing(void *__block) {
    return __block;
}

__PLINTH_DEVICE void *__new_block(size_t __bytes, size_t __alignment) {
    return __allocated(__allocate(__bytes, __alignment), __bytes);
}

#undef __PLINTH_LOCK_FREE
#undef __PLINTH_FETCH
#undef __PLINTH_LOAD
} // namespace __heap
} // namespace __plinth

extern "C" {
__PLINTH_DEVICE void *malloc(size_t __bytes) { return __plinth::__heap::__new_block(__bytes, 1); }

__PLINTH_DEVICE void *__nv_aligned_device_malloc(size_t __bytes, size_t __alignment) {
    const bool __is_valid = __alignment && !(__alignment & (__alignment - 1));
    return __is_valid ? __plinth::__heap::__new_block(__bytes, __alignment) : nullptr;
}

__PLINTH_DEVICE void free(void *__block) {
    if (void *__own = __plinth::__heap::__freeing(__block))
        __plinth::__heap::__release(__own);
}
}
