// Cooperative groups: blocks, tiles, the active threads of a warp, and the grid.
#pragma once

#include <plinth/hip/runtime.h>

#ifdef __PLINTH_CC
namespace cooperative_groups {

// Any group: the whole block, or some lanes of the calling thread's warp.
class thread_group {
public:
    __PLINTH_DEVICE unsigned size() const {
        return __lanes_ ? __popc(__lanes_) : blockDim.x * blockDim.y * blockDim.z;
    }
    __PLINTH_DEVICE unsigned num_threads() const { return size(); }
    __PLINTH_DEVICE unsigned thread_rank() const {
        return __lanes_ ? __popc(__lanes_ & __lanemask_lt()) : __rank_in_block();
    }
    __PLINTH_DEVICE void sync() const { __lanes_ ? __syncwarp(__lanes_) : __syncthreads(); }
    __PLINTH_DEVICE bool is_valid() const { return true; }
    __PLINTH_DEVICE unsigned __lanes() const { return __lanes_; }

protected:
    __PLINTH_DEVICE explicit thread_group(unsigned __members) : __lanes_(__members) {}
    static __PLINTH_DEVICE unsigned __rank_in_block() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }

    // A mask of 0 stands for the whole block.
    unsigned __lanes_;
};

// A barrier in two steps. The threads meet at the second.
template <class _Group> struct __split_barrier {
    struct arrival_token {};
    static __PLINTH_DEVICE arrival_token barrier_arrive() { return {}; }
    static __PLINTH_DEVICE void barrier_wait(arrival_token &&) { _Group::sync(); }
};

class thread_block : public thread_group, public __split_barrier<thread_block> {
public:
    __PLINTH_DEVICE thread_block() : thread_group(0) {}
    static __PLINTH_DEVICE void sync() { __syncthreads(); }
    static __PLINTH_DEVICE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static __PLINTH_DEVICE unsigned num_threads() { return size(); }
    static __PLINTH_DEVICE unsigned thread_rank() { return __rank_in_block(); }
    static __PLINTH_DEVICE dim3 group_index() { return blockIdx; }
    static __PLINTH_DEVICE dim3 thread_index() { return threadIdx; }
    static __PLINTH_DEVICE dim3 group_dim() { return blockDim; }
    static __PLINTH_DEVICE dim3 dim_threads() { return blockDim; }
};

struct grid_group : __split_barrier<grid_group> {
    // All blocks must be running at once, as they do in a cooperative launch.
    static __PLINTH_DEVICE void sync() {
        __spirv_ControlBarrier(__plinth::_DEVICE, __plinth::_DEVICE, __plinth::_ALL_MEMORY);
    }
    // The runtime marks a cooperative launch by a global offset, which no index includes.
    static __PLINTH_DEVICE bool is_valid() { return __spirv_BuiltInGlobalOffset(0) & 1; }
    static __PLINTH_DEVICE unsigned long long num_blocks() {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    static __PLINTH_DEVICE unsigned long long block_rank() {
        return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static __PLINTH_DEVICE unsigned long long size() { return num_blocks() * thread_block::size(); }
    static __PLINTH_DEVICE unsigned long long num_threads() { return size(); }
    static __PLINTH_DEVICE unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static __PLINTH_DEVICE dim3 block_index() { return blockIdx; }
    static __PLINTH_DEVICE dim3 group_dim() { return gridDim; }
    static __PLINTH_DEVICE dim3 dim_blocks() { return gridDim; }
    static __PLINTH_DEVICE dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static __PLINTH_DEVICE dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

// Any lanes of a warp.
class coalesced_group : public thread_group {
public:
    __PLINTH_DEVICE explicit coalesced_group(unsigned __members, unsigned __rank = 0,
                                             unsigned __count = 1)
        : thread_group(__members), __rank_(__rank), __count_(__count) {}
    __PLINTH_DEVICE unsigned meta_group_rank() const { return __rank_; }
    __PLINTH_DEVICE unsigned meta_group_size() const { return __count_; }
    __PLINTH_DEVICE void sync() const { __syncwarp(__lanes_); }
    __PLINTH_DEVICE int any(int __predicate) const { return __any_sync(__lanes_, __predicate); }
    __PLINTH_DEVICE int all(int __predicate) const { return __all_sync(__lanes_, __predicate); }
    __PLINTH_DEVICE unsigned ballot(int __predicate) const {
        return __by_rank(__ballot_sync(__lanes_, __predicate));
    }
    template <class _Tp> __PLINTH_DEVICE unsigned match_any(_Tp __value) const {
        return __by_rank(__match_any_sync(__lanes_, __value));
    }
    template <class _Tp> __PLINTH_DEVICE unsigned match_all(_Tp __value, int &__predicate) const {
        return __by_rank(__match_all_sync(__lanes_, __value, &__predicate));
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl(_Tp __value, unsigned __rank) const {
        return __shfl_sync(__lanes_, __value, __builtin_ctz(__from_rank(__rank % size())));
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl_up(_Tp __value, unsigned __delta) const {
        return shfl(__value, thread_rank() - (__delta <= thread_rank() ? __delta : 0));
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl_down(_Tp __value, unsigned __delta) const {
        return shfl(__value, thread_rank() + (__delta < size() - thread_rank() ? __delta : 0));
    }

    // The lanes of this rank and above.
    __PLINTH_DEVICE unsigned __from_rank(unsigned __rank) const {
        unsigned __rest = __lanes_;
        for (; __rank; __rank--)
            __rest &= __rest - 1;
        return __rest;
    }

private:
    __PLINTH_DEVICE unsigned __by_rank(unsigned __members) const {
        unsigned __ranks = 0;
        for (unsigned __rest = __lanes_, __rank = 0; __rest; __rest &= __rest - 1, __rank++)
            __ranks |= (__members >> __builtin_ctz(__rest) & 1) << __rank;
        return __ranks;
    }

    // Its place among the groups that its parent was cut into.
    unsigned __rank_, __count_;
};

template <unsigned _Size, class _Parent = void> class thread_block_tile;

template <unsigned _Size, bool = (_Size > __plinth::__warp_size)>
class __tile_of : public coalesced_group {
public:
    __PLINTH_DEVICE __tile_of(unsigned __parent_rank, unsigned __parent_size)
        : coalesced_group(~0u >> (__plinth::__warp_size - _Size) << __first_lane(),
                          __parent_rank / _Size, (__parent_size + _Size - 1) / _Size) {}
    static __host__ __device__ constexpr unsigned size() { return _Size; }
    static __host__ __device__ constexpr unsigned num_threads() { return _Size; }
    static __PLINTH_DEVICE unsigned thread_rank() { return __lane_id() % _Size; }
    __PLINTH_DEVICE unsigned ballot(int __predicate) const {
        return __ballot_sync(__lanes_, __predicate) >> __first_lane();
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl(_Tp __value, int __rank) const {
        return __shfl_sync(__lanes_, __value, __rank, _Size);
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl_up(_Tp __value, unsigned __delta) const {
        return __shfl_up_sync(__lanes_, __value, __delta, _Size);
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl_down(_Tp __value, unsigned __delta) const {
        return __shfl_down_sync(__lanes_, __value, __delta, _Size);
    }
    template <class _Tp> __PLINTH_DEVICE _Tp shfl_xor(_Tp __value, unsigned __mask) const {
        return __shfl_xor_sync(__lanes_, __value, __mask, _Size);
    }

private:
    static __PLINTH_DEVICE unsigned __first_lane() { return __lane_id() & -_Size; }
};

// A tile of several warps, which synchronise on a counter in shared memory. The whole block must
// create it.
template <unsigned _Size> class __tile_of<_Size, true> {
    static constexpr unsigned __warps = _Size / __plinth::__warp_size, __most_warps = 32;

public:
    __PLINTH_DEVICE __tile_of(unsigned, unsigned) {
        __syncthreads();
        if (thread_rank() == 0)
            *__arrivals() = 0;
        __syncthreads();
    }
    static __host__ __device__ constexpr unsigned size() { return _Size; }
    static __host__ __device__ constexpr unsigned num_threads() { return _Size; }
    static __PLINTH_DEVICE unsigned thread_rank() { return thread_block::thread_rank() % _Size; }
    static __PLINTH_DEVICE unsigned meta_group_rank() {
        return thread_block::thread_rank() / _Size;
    }
    static __PLINTH_DEVICE unsigned meta_group_size() { return thread_block::size() / _Size; }

    static __PLINTH_DEVICE void sync() {
        constexpr int __scope = __HIP_MEMORY_SCOPE_WORKGROUP;
        __syncwarp();
        if (__lane_id() == 0) {
            const unsigned __round =
                __hip_atomic_fetch_add(__arrivals(), 1, __ATOMIC_ACQ_REL, __scope) / __warps;
            while (__hip_atomic_load(__arrivals(), __ATOMIC_ACQUIRE, __scope) / __warps ==
                   __round) {
            }
        }
        __syncwarp();
    }
    template <class _Tp> static __PLINTH_DEVICE _Tp shfl(_Tp __value, unsigned __rank) {
        const unsigned __warp = __rank % _Size / __plinth::__warp_size;
        return __fold_warps(__shfl_sync(~0u, __value, __rank), __warp, __warp + 1,
                            [](_Tp __first, _Tp) { return __first; });
    }
    static __PLINTH_DEVICE int any(int __predicate) {
        return __fold_warps(__any_sync(~0u, __predicate), 0, __warps,
                            [](int __a, int __b) { return __a | __b; });
    }
    static __PLINTH_DEVICE int all(int __predicate) { return !any(!__predicate); }

    // Combines a value from each warp in a range.
    template <class _Tp, class _Fn>
    static __PLINTH_DEVICE _Tp __fold_warps(_Tp __value, unsigned __first, unsigned __end,
                                            _Fn __combine) {
        __shared__ __align__(alignof(_Tp)) char __storage[__most_warps * sizeof(_Tp)];
        _Tp *const __values = reinterpret_cast<_Tp *>(__storage) + meta_group_rank() * __warps;
        if (__lane_id() == 0)
            __values[thread_rank() / __plinth::__warp_size] = __value;
        sync();
        __value = __values[__first];
        while (++__first < __end)
            __value = __combine(__value, __values[__first]);
        sync();
        return __value;
    }

private:
    static __PLINTH_DEVICE unsigned *__arrivals() {
        __shared__ unsigned __counters[__most_warps / __warps];
        return __counters + meta_group_rank();
    }
};

template <unsigned _Size> class thread_block_tile<_Size, void> : public __tile_of<_Size> {
    static_assert(_Size && _Size <= 1024 && !(_Size & (_Size - 1)), "a tile is a power of two");

public:
    __PLINTH_DEVICE thread_block_tile(unsigned __parent_rank, unsigned __parent_size)
        : __tile_of<_Size>(__parent_rank, __parent_size) {}
};

template <unsigned _Size, class _Parent> class thread_block_tile : public thread_block_tile<_Size> {
    static_assert(_Size <= __plinth::__warp_size || __is_same(_Parent, thread_block),
                  "only a block can be cut into tiles that are larger than a warp");

public:
    __PLINTH_DEVICE explicit thread_block_tile(const _Parent &__parent)
        : thread_block_tile<_Size>(__parent.thread_rank(), __parent.size()) {}
};

__PLINTH_DEVICE thread_block this_thread_block() { return {}; }
// Large tiles have shared memory of their own, so they leave this unused.
template <unsigned _MostThreads = 1024> struct block_tile_memory {};
template <unsigned _MostThreads>
__PLINTH_DEVICE thread_block this_thread_block(block_tile_memory<_MostThreads> &) {
    return {};
}
__PLINTH_DEVICE grid_group this_grid() { return {}; }
__PLINTH_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }
__PLINTH_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned _Size, class _Parent>
__PLINTH_DEVICE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__parent) {
    return thread_block_tile<_Size, _Parent>(__parent);
}
__PLINTH_DEVICE coalesced_group tiled_partition(const thread_group &__parent, unsigned __size) {
    const coalesced_group __members(__parent.__lanes() ? __parent.__lanes() : ~0u);
    const unsigned __first = __members.thread_rank() / __size * __size;
    return coalesced_group(
        __members.__from_rank(__first) & ~__members.__from_rank(__first + __size),
        __parent.thread_rank() / __size, (__parent.size() + __size - 1) / __size);
}
template <class _Tp>
__PLINTH_DEVICE coalesced_group labeled_partition(const coalesced_group &__parent, _Tp __label) {
    const unsigned __members = __match_any_sync(__parent.__lanes(), __label),
                   __first = __members & -__members;
    const unsigned __firsts = __ballot_sync(__parent.__lanes(), __first >> __lane_id() & 1);
    return coalesced_group(__members, __popc(__firsts & (__first - 1)), __popc(__firsts));
}
__PLINTH_DEVICE coalesced_group binary_partition(const coalesced_group &__parent,
                                                 bool __predicate) {
    const unsigned __chosen = __ballot_sync(__parent.__lanes(), __predicate);
    return coalesced_group(__parent.__lanes() & (__predicate ? __chosen : ~__chosen), __predicate,
                           2);
}

template <class _Group> __PLINTH_DEVICE void sync(const _Group &__group) { __group.sync(); }
template <class _Group> __PLINTH_DEVICE void synchronize(const _Group &__group) { __group.sync(); }
template <class _Group> __PLINTH_DEVICE unsigned group_size(const _Group &__group) {
    return __group.size();
}
template <class _Group> __PLINTH_DEVICE unsigned thread_rank(const _Group &__group) {
    return __group.thread_rank();
}

#define __PLINTH_OPERATION(__name, __value)                                                        \
    template <class _Tp> struct __name {                                                           \
        __PLINTH_DEVICE _Tp operator()(_Tp __a, _Tp __b) const { return __value; }                 \
    };
__PLINTH_OPERATION(plus, __a + __b)
__PLINTH_OPERATION(less, __b < __a ? __b : __a)
__PLINTH_OPERATION(greater, __a < __b ? __b : __a)
__PLINTH_OPERATION(bit_and, __a &__b)
__PLINTH_OPERATION(bit_or, __a | __b)
__PLINTH_OPERATION(bit_xor, __a ^ __b)
#undef __PLINTH_OPERATION

template <class _Group, class _Tp, class _Fn>
__PLINTH_DEVICE _Tp __scan(const _Group &__group, const coalesced_group &, _Tp __value,
                           _Fn __combine, bool __is_inclusive) {
#pragma unroll
    for (unsigned __delta = 1; __delta < __plinth::__warp_size; __delta *= 2) {
        const _Tp __earlier = __group.shfl_up(__value, __delta);
        if (__delta <= __group.thread_rank())
            __value = __combine(__earlier, __value);
    }
    if (__is_inclusive)
        return __value;
    __value = __group.shfl_up(__value, 1);
    return __group.thread_rank() ? __value : _Tp();
}
template <class _Group, unsigned _Size, class _Tp, class _Fn>
__PLINTH_DEVICE _Tp __scan(const _Group &, const __tile_of<_Size, true> &__tile, _Tp __value,
                           _Fn __combine, bool __is_inclusive) {
    const __tile_of<__plinth::__warp_size> __warp(0, 0);
    const unsigned __index = __tile.thread_rank() / __warp.size();
    __value = __scan(__warp, __warp, __value, __combine, true);
    const _Tp __before =
        __tile.__fold_warps(__warp.shfl(__value, __warp.size() - 1), 0, __index, __combine);
    if (__index)
        __value = __combine(__before, __value);
    if (__is_inclusive)
        return __value;
    __value = __warp.shfl_up(__value, 1);
    return __warp.thread_rank() ? __value : __index ? __before : _Tp();
}
template <class _Group, class _Tp, class _Fn = plus<_Tp>>
__PLINTH_DEVICE _Tp inclusive_scan(const _Group &__group, _Tp __value, _Fn __combine = {}) {
    return __scan(__group, __group, __value, __combine, true);
}
template <class _Group, class _Tp, class _Fn = plus<_Tp>>
__PLINTH_DEVICE _Tp exclusive_scan(const _Group &__group, _Tp __value, _Fn __combine = {}) {
    return __scan(__group, __group, __value, __combine, false);
}
template <class _Tp, class _Fn>
__PLINTH_DEVICE _Tp reduce(const coalesced_group &__group, _Tp __value, _Fn __combine) {
    return __group.shfl(inclusive_scan(__group, __value, __combine), __group.size() - 1);
}
template <unsigned _Size, class _Tp, class _Fn>
__PLINTH_DEVICE _Tp reduce(const __tile_of<_Size, false> &__tile, _Tp __value, _Fn __combine) {
#pragma unroll
    for (unsigned __mask = _Size / 2; __mask; __mask /= 2)
        __value = __combine(__value, __tile.shfl_xor(__value, __mask));
    return __value;
}
template <unsigned _Size, class _Tp, class _Fn>
__PLINTH_DEVICE _Tp reduce(const __tile_of<_Size, true> &__tile, _Tp __value, _Fn __combine) {
    const __tile_of<__plinth::__warp_size> __warp(0, 0);
    return __tile.__fold_warps(reduce(__warp, __value, __combine), 0, _Size / __warp.size(),
                               __combine);
}

template <class _Group, class _Fn, class... _Arguments>
__PLINTH_DEVICE void invoke_one(const _Group &__group, _Fn &&__function,
                                _Arguments &&...__arguments) {
    if (__group.thread_rank() == 0)
        __function(static_cast<_Arguments &&>(__arguments)...);
}
template <class _Group, class _Fn, class... _Arguments>
__PLINTH_DEVICE auto invoke_one_broadcast(const _Group &__group, _Fn &&__function,
                                          _Arguments &&...__arguments)
    -> __decay(decltype(__function(static_cast<_Arguments &&>(__arguments)...))) {
    __decay(decltype(__function(static_cast<_Arguments &&>(__arguments)...))) __result{};
    if (__group.thread_rank() == 0)
        __result = __function(static_cast<_Arguments &&>(__arguments)...);
    return __group.shfl(__result, 0);
}

#pragma push_macro("load")
#pragma push_macro("store")
#pragma push_macro("compare_exchange_weak")
#undef load
#undef store
#undef compare_exchange_weak

// An atomic is a `cuda::atomic` or a `cuda::atomic_ref`. Gives its value from before.
template <class _Cell, class _Tp, class _Fn>
__PLINTH_DEVICE _Tp __update(_Cell &__atomic, _Tp __value, _Fn __combine) {
    auto __old = __atomic.load();
    while (!__atomic.compare_exchange_weak(__old, __combine(__old, __value))) {
    }
    return __old;
}
template <class _Group, class _Cell, class _Tp, class _Fn>
__PLINTH_DEVICE void reduce_update_async(const _Group &__group, _Cell &&__atomic, _Tp __value,
                                         _Fn __combine) {
    __value = reduce(__group, __value, __combine);
    if (__group.thread_rank() == 0)
        __update(__atomic, __value, __combine);
}
template <class _Group, class _Cell, class _Tp, class _Fn>
__PLINTH_DEVICE auto reduce_store_async(const _Group &__group, _Cell &&__atomic, _Tp __value,
                                        _Fn __combine) -> decltype(__atomic.store(__value)) {
    __value = reduce(__group, __value, __combine);
    if (__group.thread_rank() == 0)
        __atomic.store(__value);
}
template <class _Group, class _Stored, class _Tp, class _Fn>
__PLINTH_DEVICE void reduce_store_async(const _Group &__group, _Stored *__to, _Tp __value,
                                        _Fn __combine) {
    __value = reduce(__group, __value, __combine);
    if (__group.thread_rank() == 0)
        *__to = __value;
}

#pragma pop_macro("load")
#pragma pop_macro("store")
#pragma pop_macro("compare_exchange_weak")

// Combines the group's total with an atomic, and gives every thread the value that that had.
template <class _Group, class _Cell, class _Tp, class _Fn>
__PLINTH_DEVICE _Tp __update_with_total(const _Group &__group, _Cell &__atomic, _Tp __scanned,
                                        _Fn __combine) {
    const unsigned __last = __group.size() - 1;
    if (__group.thread_rank() == __last)
        __scanned = __update(__atomic, __scanned, __combine);
    return __group.shfl(__scanned, __last);
}
template <class _Group, class _Cell, class _Tp, class _Fn = plus<_Tp>>
__PLINTH_DEVICE _Tp inclusive_scan_update(const _Group &__group, _Cell &&__atomic, _Tp __value,
                                          _Fn __combine = {}) {
    __value = inclusive_scan(__group, __value, __combine);
    return __combine(__update_with_total(__group, __atomic, __value, __combine), __value);
}
template <class _Group, class _Cell, class _Tp, class _Fn = plus<_Tp>>
__PLINTH_DEVICE _Tp exclusive_scan_update(const _Group &__group, _Cell &&__atomic, _Tp __value,
                                          _Fn __combine = {}) {
    const _Tp __before = exclusive_scan(__group, __value, __combine);
    const bool __is_first = __group.thread_rank() == 0;
    const _Tp __old = __update_with_total(
        __group, __atomic, __is_first ? __value : _Tp(__combine(__before, __value)), __combine);
    return __is_first ? __old : _Tp(__combine(__old, __before));
}

} // namespace cooperative_groups
#endif
