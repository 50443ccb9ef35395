// Copies that the threads of a group share. They are made at once, so waiting only joins the group.
#pragma once

#include <cooperative_groups.h>

#ifdef __PLINTH_CC
namespace cooperative_groups {

// `__size` is in bytes, and may be a `cuda::aligned_size_t`.
template <class _Group, class _Tp, class _Size>
__PLINTH_DEVICE void memcpy_async(const _Group &__group, _Tp *__to, const _Tp *__from,
                                  const _Size &__size) {
    const size_t __bytes = __size, __whole = __bytes / sizeof(_Tp);
    for (size_t __i = __group.thread_rank(); __i < __whole; __i += __group.size())
        __builtin_memcpy((void *)(__to + __i), __from + __i, sizeof(_Tp));
    for (size_t __i = __whole * sizeof(_Tp) + __group.thread_rank(); __i < __bytes;
         __i += __group.size())
        ((char *)__to)[__i] = ((const char *)__from)[__i];
}

template <class _Group, class _Size>
__PLINTH_DEVICE void memcpy_async(const _Group &__group, void *__to, const void *__from,
                                  const _Size &__size) {
    memcpy_async(__group, (char *)__to, (const char *)__from, __size);
}

// These sizes are in elements, and the lesser is copied.
template <class _Group, class _Tp, class _Room, class _Count>
__PLINTH_DEVICE void memcpy_async(const _Group &__group, _Tp *__to, const _Room &__room,
                                  const _Tp *__from, const _Count &__count) {
    memcpy_async(__group, __to, __from, min(size_t(__room), size_t(__count)) * sizeof(_Tp));
}

template <class _Group> __PLINTH_DEVICE void wait(const _Group &__group) { __group.sync(); }
template <unsigned _Stages, class _Group> __PLINTH_DEVICE void wait_prior(const _Group &__group) {
    __group.sync();
}

} // namespace cooperative_groups
#endif
