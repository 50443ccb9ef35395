// Thrust, CUB and libcu++, as NVIDIA wrote them.
#include "expect.h"

#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>

__global__ void sum(const long *values, long *total) {
    using Reduce = cub::BlockReduce<long, 96>;
    __shared__ Reduce::TempStorage storage;
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ long copies[96];
    if (threadIdx.x == 0)
        init(&barrier, blockDim.x);
    __syncthreads();
    cuda::memcpy_async(copies + threadIdx.x, values + threadIdx.x, sizeof(long), barrier);
    barrier.arrive_and_wait();
    const long all = Reduce(storage).Sum(copies[95 - threadIdx.x]);
    if (threadIdx.x == 0)
        cuda::atomic_ref<long, cuda::thread_scope_device>(*total) += all;
}

int main() {
    // Each block of the scan publishes its sum and a flag in one store of 16 bytes.
    const long count = 500000;
    thrust::device_vector<long> values(count);
    thrust::sequence(values.begin(), values.end());
    thrust::inclusive_scan(values.begin(), values.end(), values.begin());
    CHECK(values.back() == count * (count - 1) / 2);

    long *total = managed<long>();
    sum<<<2, 96>>>(values.data().get(), total);
    FINISH();
    CHECK(*total == 2 * 95 * 96 * 97 / 6);
}
