// Relaxed atomics at device scope, with `_block` and `_system` forms. They are templates, so that
// a program's own (old CUDA code brings an atomicAdd for double) takes their place.
#pragma once

#include <plinth/hip/device/spirv.h>
#include <plinth/hip/traits.h>

namespace __plinth {
template <int Bytes> struct word;
template <> struct word<4> {
    typedef unsigned type;
};
template <> struct word<8> {
    typedef unsigned long type;
};

template <int Scope, class T> __PLINTH_DEVICE T compare_and_swap(T *address, T expected, T value) {
    typedef typename word<sizeof(T)>::type Word;
    constexpr unsigned scope = Scope == __HIP_MEMORY_SCOPE_WORKGROUP ? BLOCK
                               : Scope == __HIP_MEMORY_SCOPE_AGENT   ? DEVICE
                                                                     : SYSTEM;
    return bit_cast<T>(__spirv_AtomicCompareExchange(
        (Word *)address, scope, 0, 0, bit_cast<Word>(value), bit_cast<Word>(expected)));
}

// Replaces a value by `f` of it. One narrower than a word is changed within its word.
template <int Scope, class T, class F> __PLINTH_DEVICE T update(T *address, F f) {
    typedef typename word<(sizeof(T) > 4 ? 8 : 4)>::type Word;
    const unsigned offset = sizeof(T) < sizeof(Word) ? (unsigned long)address % sizeof(Word) : 0;
    Word *whole = (Word *)((char *)address - offset);
    const Word mask = Word(-1) >> 8 * (sizeof(Word) - sizeof(T)) << 8 * offset;
    for (Word seen = __hip_atomic_load(whole, __ATOMIC_RELAXED, Scope);;) {
        const Word before = seen, shifted = seen >> 8 * offset;
        Word after = 0;
        T old;
        __builtin_memcpy((void *)&old, &shifted, sizeof(T));
        const T value = f(old);
        __builtin_memcpy(&after, (const void *)&value, sizeof(T));
        seen = compare_and_swap<Scope>(whole, before, (before & ~mask) | after << 8 * offset);
        if (seen == before)
            return old;
    }
}

template <class T> struct Increment {
    T limit;
    __PLINTH_DEVICE T operator()(T old) const { return old >= limit ? 0 : old + 1; }
};
template <class T> struct Decrement {
    T limit;
    __PLINTH_DEVICE T operator()(T old) const { return old == 0 || old > limit ? limit : old - 1; }
};

// The operand's type, for the types that have atomics.
template <class T>
using operand = typename when<scalar_kind<T>::value != NOT_SCALAR && sizeof(T) >= 4, T>::type;
} // namespace __plinth

// SPIR-V has no counters that wrap. Plinth's driver knows these two by their names.
extern "C" __device__ inline __attribute__((noinline)) unsigned
__plinth_atomic_inc(unsigned *address, unsigned limit) {
    return __plinth::update<__HIP_MEMORY_SCOPE_AGENT>(address,
                                                      __plinth::Increment<unsigned>{limit});
}
extern "C" __device__ inline __attribute__((noinline)) unsigned
__plinth_atomic_dec(unsigned *address, unsigned limit) {
    return __plinth::update<__HIP_MEMORY_SCOPE_AGENT>(address,
                                                      __plinth::Decrement<unsigned>{limit});
}

#define __PLINTH_ATOMIC(name, result)                                                              \
    template <class T> __PLINTH_DEVICE T name(T *address, __plinth::operand<T> value) {            \
        return result;                                                                             \
    }
#define __PLINTH_FETCH(name, builtin, scope)                                                       \
    __PLINTH_ATOMIC(name, __hip_atomic_##builtin(address, value, __ATOMIC_RELAXED, scope))
#define __PLINTH_UPDATE(name, updated, scope)                                                      \
    __PLINTH_ATOMIC(name, __plinth::update<scope>(address, __plinth::updated<T>{value}))

#define __PLINTH_ATOMICS(suffix, scope)                                                            \
    __PLINTH_FETCH(atomicAdd##suffix, fetch_add, scope)                                            \
    __PLINTH_ATOMIC(atomicSub##suffix, atomicAdd##suffix(address, T(-value)))                      \
    __PLINTH_FETCH(atomicExch##suffix, exchange, scope)                                            \
    __PLINTH_FETCH(atomicMin##suffix, fetch_min, scope)                                            \
    __PLINTH_FETCH(atomicMax##suffix, fetch_max, scope)                                            \
    __PLINTH_FETCH(atomicAnd##suffix, fetch_and, scope)                                            \
    __PLINTH_FETCH(atomicOr##suffix, fetch_or, scope)                                              \
    __PLINTH_FETCH(atomicXor##suffix, fetch_xor, scope)                                            \
    __PLINTH_UPDATE(atomicInc##suffix, Increment, scope)                                           \
    __PLINTH_UPDATE(atomicDec##suffix, Decrement, scope)                                           \
    template <class T>                                                                             \
    __PLINTH_DEVICE T atomicCAS##suffix(T *address, __plinth::operand<T> expected,                 \
                                        __plinth::operand<T> value) {                              \
        return __plinth::compare_and_swap<scope>(address, expected, value);                        \
    }                                                                                              \
    __PLINTH_DEVICE unsigned short atomicCAS##suffix(                                              \
        unsigned short *address, unsigned short expected, unsigned short value) {                  \
        return __plinth::update<scope>(                                                            \
            address, [=](unsigned short old) { return old == expected ? value : old; });           \
    }
__PLINTH_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
__PLINTH_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP)
__PLINTH_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)

template <> __PLINTH_DEVICE unsigned atomicInc(unsigned *address, unsigned limit) {
    return __plinth_atomic_inc(address, limit);
}
template <> __PLINTH_DEVICE unsigned atomicDec(unsigned *address, unsigned limit) {
    return __plinth_atomic_dec(address, limit);
}

__PLINTH_ATOMIC(safeAtomicAdd, atomicAdd(address, value))
__PLINTH_ATOMIC(unsafeAtomicAdd, atomicAdd(address, value))
__PLINTH_DEVICE void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }

#undef __PLINTH_ATOMICS
#undef __PLINTH_UPDATE
#undef __PLINTH_FETCH
#undef __PLINTH_ATOMIC
