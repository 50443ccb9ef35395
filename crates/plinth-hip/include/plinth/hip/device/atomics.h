// Relaxed atomics at device scope, with `_block` and `_system` forms. They are templates, so that
// a program's own (old CUDA code brings an atomicAdd for double) takes their place.
#pragma once

#include <plinth/hip/device/spirv.h>
#include <plinth/hip/traits.h>

namespace __plinth {
template <int _Bytes> struct __word;
template <> struct __word<4> {
    typedef unsigned __type;
};
template <> struct __word<8> {
    typedef unsigned long __type;
};

template <int _Scope, class _Tp>
__PLINTH_DEVICE _Tp __compare_and_swap(_Tp *__address, _Tp __expected, _Tp __value) {
    typedef typename __word<sizeof(_Tp)>::__type _Word;
    constexpr unsigned __scope = _Scope == __HIP_MEMORY_SCOPE_WORKGROUP ? _BLOCK
                                 : _Scope == __HIP_MEMORY_SCOPE_AGENT   ? _DEVICE
                                                                        : _SYSTEM;
    return __bit_cast<_Tp>(__spirv_AtomicCompareExchange((_Word *)__address, __scope, 0, 0,
                                                         __bit_cast<_Word>(__value),
                                                         __bit_cast<_Word>(__expected)));
}

// Replaces a value by `f` of it. One narrower than a word is changed within its word.
template <int _Scope, class _Tp, class _Fn> __PLINTH_DEVICE _Tp __update(_Tp *__address, _Fn __f) {
    typedef typename __word<(sizeof(_Tp) > 4 ? 8 : 4)>::__type _Word;
    const unsigned __offset =
        sizeof(_Tp) < sizeof(_Word) ? (unsigned long)__address % sizeof(_Word) : 0;
    _Word *__whole = (_Word *)((char *)__address - __offset);
    const _Word __mask = _Word(-1) >> 8 * (sizeof(_Word) - sizeof(_Tp)) << 8 * __offset;
    for (_Word __seen = __hip_atomic_load(__whole, __ATOMIC_RELAXED, _Scope);;) {
        const _Word __before = __seen, __shifted = __seen >> 8 * __offset;
        _Word __after = 0;
        _Tp __old;
        __builtin_memcpy((void *)&__old, &__shifted, sizeof(_Tp));
        const _Tp __value = __f(__old);
        __builtin_memcpy(&__after, (const void *)&__value, sizeof(_Tp));
        __seen = __compare_and_swap<_Scope>(__whole, __before,
                                            (__before & ~__mask) | __after << 8 * __offset);
        if (__seen == __before)
            return __old;
    }
}

template <class _Tp> struct _Increment {
    _Tp __limit;
    __PLINTH_DEVICE _Tp operator()(_Tp __old) const { return __old >= __limit ? 0 : __old + 1; }
};
template <class _Tp> struct _Decrement {
    _Tp __limit;
    __PLINTH_DEVICE _Tp operator()(_Tp __old) const {
        return __old == 0 || __old > __limit ? __limit : __old - 1;
    }
};

// The operand's type, for the types that have atomics.
template <class _Tp>
using __operand =
    typename __when<__scalar_kind<_Tp>::__value != _NOT_SCALAR && sizeof(_Tp) >= 4, _Tp>::__type;
} // namespace __plinth

// SPIR-V has no counters that wrap. The annotations let Plinth's driver replace each call with one
// atomic operation, which is thousands of times faster than the loop under contention.
extern "C" __device__ inline __attribute__((__annotate__("plinth.atomic_inc"))) unsigned
__plinth_atomic_inc(unsigned *__address, unsigned __limit) {
    return __plinth::__update<__HIP_MEMORY_SCOPE_AGENT>(__address,
                                                        __plinth::_Increment<unsigned>{__limit});
}
extern "C" __device__ inline __attribute__((__annotate__("plinth.atomic_dec"))) unsigned
__plinth_atomic_dec(unsigned *__address, unsigned __limit) {
    return __plinth::__update<__HIP_MEMORY_SCOPE_AGENT>(__address,
                                                        __plinth::_Decrement<unsigned>{__limit});
}

// Plinth's driver leaves the other half of the word alone, which may lie outside the allocation.
extern "C" __device__ inline __attribute__((__annotate__("plinth.atomic_cas16"))) unsigned short
__plinth_atomic_cas16(unsigned short *__address, unsigned short __expected,
                      unsigned short __value) {
    return __plinth::__update<__HIP_MEMORY_SCOPE_AGENT>(
        __address, [=](unsigned short __old) { return __old == __expected ? __value : __old; });
}

#define __PLINTH_ATOMIC(name, result)                                                              \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE _Tp name(_Tp *__address, __plinth::__operand<_Tp> __value) {                   \
        return result;                                                                             \
    }
#define __PLINTH_FETCH(name, builtin, scope)                                                       \
    __PLINTH_ATOMIC(name, __hip_atomic_##builtin(__address, __value, __ATOMIC_RELAXED, scope))
#define __PLINTH_UPDATE(name, updated, scope)                                                      \
    __PLINTH_ATOMIC(name, __plinth::__update<scope>(__address, __plinth::updated<_Tp>{__value}))

#define __PLINTH_ATOMICS(suffix, scope)                                                            \
    __PLINTH_FETCH(atomicAdd##suffix, fetch_add, scope)                                            \
    __PLINTH_ATOMIC(atomicSub##suffix, atomicAdd##suffix(__address, _Tp(-__value)))                \
    __PLINTH_FETCH(atomicExch##suffix, exchange, scope)                                            \
    __PLINTH_FETCH(atomicMin##suffix, fetch_min, scope)                                            \
    __PLINTH_FETCH(atomicMax##suffix, fetch_max, scope)                                            \
    __PLINTH_FETCH(atomicAnd##suffix, fetch_and, scope)                                            \
    __PLINTH_FETCH(atomicOr##suffix, fetch_or, scope)                                              \
    __PLINTH_FETCH(atomicXor##suffix, fetch_xor, scope)                                            \
    __PLINTH_UPDATE(atomicInc##suffix, _Increment, scope)                                          \
    __PLINTH_UPDATE(atomicDec##suffix, _Decrement, scope)                                          \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE _Tp atomicCAS##suffix(_Tp *__address, __plinth::__operand<_Tp> __expected,     \
                                          __plinth::__operand<_Tp> __value) {                      \
        return __plinth::__compare_and_swap<scope>(__address, __expected, __value);                \
    }                                                                                              \
    __PLINTH_DEVICE unsigned short atomicCAS##suffix(                                              \
        unsigned short *__address, unsigned short __expected, unsigned short __value) {            \
        if (scope != __HIP_MEMORY_SCOPE_SYSTEM)                                                    \
            return __plinth_atomic_cas16(__address, __expected, __value);                          \
        return __plinth::__update<scope>(__address, [=](unsigned short __old) {                    \
            return __old == __expected ? __value : __old;                                          \
        });                                                                                        \
    }
__PLINTH_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
__PLINTH_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP)
__PLINTH_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)

template <> __PLINTH_DEVICE unsigned atomicInc(unsigned *__address, unsigned __limit) {
    return __plinth_atomic_inc(__address, __limit);
}
template <> __PLINTH_DEVICE unsigned atomicDec(unsigned *__address, unsigned __limit) {
    return __plinth_atomic_dec(__address, __limit);
}

__PLINTH_ATOMIC(safeAtomicAdd, atomicAdd(__address, __value))
__PLINTH_ATOMIC(unsafeAtomicAdd, atomicAdd(__address, __value))
__PLINTH_DEVICE void atomicAddNoRet(float *__address, float __value) {
    atomicAdd(__address, __value);
}

#undef __PLINTH_ATOMICS
#undef __PLINTH_UPDATE
#undef __PLINTH_FETCH
#undef __PLINTH_ATOMIC
