// Scans over device memory. The operation must be associative, and the output may be the input.
// A call with no temporary storage only says how much is needed.
#pragma once

#include <hip/hip_runtime.h>
#include <rocprim/functional.hpp>

#include <iterator>

namespace __plinth::scan {
constexpr size_t THREADS = 256, EACH = 8, TILE = THREADS * EACH;

constexpr size_t tiles(size_t count) { return (count + TILE - 1) / TILE; }

// The totals of the tiles are scanned in turn, until one tile holds them.
constexpr size_t totals_kept(size_t count) {
    return count > TILE ? tiles(count) + totals_kept(tiles(count)) : 0;
}

// The thread's share of the input.
struct Run {
    size_t first, end;
    __PLINTH_DEVICE explicit Run(size_t count)
        : first(blockIdx.x * TILE + threadIdx.x * EACH),
          end(first + EACH < count ? first + EACH : count) {}
};

// Gives, for each thread that has a share, the fold of the tile up to the end of that share.
template <class T, class In, class F> __device__ const T *fold_tile(In in, Run run, F f) {
    __shared__ __align__(alignof(T)) char storage[THREADS * sizeof(T)];
    T *const sums = reinterpret_cast<T *>(storage);
    const bool has_share = run.first < run.end;
    T sum{};
    for (size_t i = run.first; i < run.end; i++)
        sum = i == run.first ? T(in[i]) : T(f(sum, T(in[i])));
    for (unsigned step = 1;; step *= 2) {
        sums[threadIdx.x] = sum;
        __syncthreads();
        if (step == THREADS)
            return sums;
        if (has_share && threadIdx.x >= step)
            sum = f(sums[threadIdx.x - step], sum);
        __syncthreads();
    }
}

template <class T, class In, class F> __global__ void total(In in, size_t count, T *totals, F f) {
    const Run run(count);
    const T *sums = fold_tile<T>(in, run, f);
    if (run.first < run.end && (run.end == count || threadIdx.x == THREADS - 1))
        totals[blockIdx.x] = sums[threadIdx.x];
}

template <bool Exclusive, class T, class In, class Out, class F>
__global__ void finish(In in, Out out, size_t count, const T *totals, T sum, F f) {
    const Run run(count);
    const T *sums = fold_tile<T>(in, run, f);
    if (run.first >= run.end)
        return;
    bool started = Exclusive;
    const auto add = [&](T value) { sum = started ? T(f(sum, value)) : value, started = true; };
    if (blockIdx.x > 0)
        add(totals[blockIdx.x - 1]);
    if (threadIdx.x > 0)
        add(sums[threadIdx.x - 1]);
    for (size_t i = run.first; i < run.end; i++) {
        const T before = sum;
        add(in[i]);
        out[i] = Exclusive ? before : sum;
    }
}

template <bool Exclusive, class T, class In, class Out, class F>
void launch(T *totals, In in, Out out, T start, size_t count, F f, hipStream_t stream) {
    const size_t blocks = tiles(count);
    if (blocks > 1) {
        total<<<blocks, THREADS, 0, stream>>>(in, count, totals, f);
        launch<false>(totals + blocks, totals, totals, start, blocks, f, stream);
    }
    finish<Exclusive><<<blocks, THREADS, 0, stream>>>(in, out, count, (const T *)totals, start, f);
}

template <bool Exclusive, class T, class In, class Out, class F>
hipError_t run(void *storage, size_t &bytes, In in, Out out, T start, size_t count, F f,
               hipStream_t stream, bool wait) {
    // Never 0, since an empty allocation would look like the question again.
    const size_t needed = (totals_kept(count) + 1) * sizeof(T);
    if (!storage)
        return bytes = needed, hipSuccess;
    if (bytes < needed)
        return hipErrorInvalidValue;
    if (count == 0)
        return hipSuccess;
    launch<Exclusive>(static_cast<T *>(storage), in, out, start, count, f, stream);
    const hipError_t error = hipGetLastError();
    return error == hipSuccess && wait ? hipStreamSynchronize(stream) : error;
}

template <class Iterator> using value_of = typename std::iterator_traits<Iterator>::value_type;
} // namespace __plinth::scan

namespace rocprim {
template <class In, class Out, class T, class F = plus<__plinth::scan::value_of<In>>>
hipError_t exclusive_scan(void *storage, size_t &bytes, In in, Out out, T start, size_t count,
                          F f = F(), hipStream_t stream = 0, bool wait = false) {
    return __plinth::scan::run<true>(storage, bytes, in, out, start, count, f, stream, wait);
}

template <class In, class Out, class F = plus<__plinth::scan::value_of<In>>>
hipError_t inclusive_scan(void *storage, size_t &bytes, In in, Out out, size_t count, F f = F(),
                          hipStream_t stream = 0, bool wait = false) {
    const __plinth::scan::value_of<In> unused{};
    return __plinth::scan::run<false>(storage, bytes, in, out, unused, count, f, stream, wait);
}
} // namespace rocprim
