// The calls that kernels can make: launches, and what goes with them.
//
// A launch is written to a queue. When the kernel has ended, the runtime makes its launches in that
// order, each followed by its own. That satisfies every stream and event, so those hold nothing.
#pragma once

#define cudaStreamTailLaunch ((hipStream_t)3)
#define cudaStreamFireAndForget ((hipStream_t)4)

__PLINTH_DEVICE void cudaGraphSetConditional(cudaGraphConditionalHandle __handle,
                                             unsigned __value) {
    *(unsigned *)__handle = __value;
}

#if __PLINTH_ON_DEVICE && defined(__PLINTH_CUDA_SOURCE)
namespace __plinth {
struct _Queue {
    size_t __capacity, __used;
};
struct _Launch {
    const void *__kernel;
    dim3 __grid, __block;
    size_t __shared_bytes;
    unsigned __argument_bytes, __is_tail;
};
} // namespace __plinth

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
extern "C" {
// Only a kernel that launches reads it, which is how the runtime knows.
inline __device__ char __plinth_launches;

// Clang calls this for `<<<>>>`, and `plinth cc` supplies the last three arguments.
__host__ __device__ inline hipError_t
__hipPushCallConfiguration(dim3 __grid, dim3 __block, size_t __shared_bytes = 0,
                           hipStream_t __stream = 0, const void *__kernel = 0,
                           const void *__arguments = 0, size_t __bytes = 0) {
    if (!__grid.x || !__grid.y || !__grid.z)
        return hipErrorInvalidConfiguration;
    (void)*(volatile char *)&__plinth_launches;
    // The runtime gives the address as a global offset, which no index includes.
    __plinth::_Queue *const __queue =
        (__plinth::_Queue *)(size_t(__spirv_BuiltInGlobalOffset(2)) << 32 |
                             __spirv_BuiltInGlobalOffset(1));
    const size_t __size = sizeof(__plinth::_Launch) + (__bytes + 7) / 8 * 8;
    const size_t __start = __hip_atomic_fetch_add(&__queue->__used, __size, __ATOMIC_RELAXED,
                                                  __HIP_MEMORY_SCOPE_AGENT);
    if (__start + __size > __queue->__capacity)
        return cudaErrorLaunchPendingCountExceeded;
    __plinth::_Launch *const __launch = (__plinth::_Launch *)((char *)(__queue + 1) + __start);
    *__launch = {__kernel,          __grid,
                 __block,           __shared_bytes,
                 unsigned(__bytes), __stream == cudaStreamTailLaunch};
    __builtin_memcpy(__launch + 1, __arguments, __bytes);
    return hipSuccess;
}
}
#pragma clang diagnostic pop
#endif

// As with nvcc, the rest needs relocatable code. These are overloads of the host's calls.
#ifdef __CUDACC_RDC__
namespace __plinth {
__PLINTH_LAZY __global__ void __copy_bytes(char *__to, const char *__from, size_t __bytes) {
    for (size_t __i = threadIdx.x; __i < __bytes; __i += blockDim.x)
        __to[__i] = __from[__i];
}
__PLINTH_LAZY __global__ void __fill_bytes(char *__to, char __value, size_t __bytes) {
    for (size_t __i = threadIdx.x; __i < __bytes; __i += blockDim.x)
        __to[__i] = __value;
}
} // namespace __plinth

template <int _Lazy = 0>
__PLINTH_DEVICE hipError_t hipMemcpyAsync(void *__to, const void *__from, size_t __bytes,
                                          hipMemcpyKind __kind, hipStream_t __stream = 0) {
    if (__kind != hipMemcpyDeviceToDevice && __kind != hipMemcpyDefault)
        return hipErrorInvalidMemcpyDirection;
    [&] {
        __plinth::__copy_bytes<_Lazy>
            <<<1, 256, 0, __stream>>>((char *)__to, (const char *)__from, __bytes);
    }();
    return hipSuccess;
}
template <int _Lazy = 0>
__PLINTH_DEVICE hipError_t hipMemsetAsync(void *__to, int __value, size_t __bytes,
                                          hipStream_t __stream = 0) {
    [&] {
        __plinth::__fill_bytes<_Lazy>
            <<<1, 256, 0, __stream>>>((char *)__to, char(__value), __bytes);
    }();
    return hipSuccess;
}

template <class _Tp> __PLINTH_DEVICE hipError_t hipMalloc(_Tp **__ptr, size_t __bytes) {
    return (*__ptr = (_Tp *)malloc(__bytes)) || !__bytes ? hipSuccess : hipErrorOutOfMemory;
}
__PLINTH_DEVICE hipError_t hipFree(void *__ptr) { return free(__ptr), hipSuccess; }

__PLINTH_DEVICE hipError_t hipStreamCreateWithFlags(hipStream_t *__stream, unsigned __flags) {
    *__stream = nullptr;
    return __flags == hipStreamNonBlocking ? hipSuccess : hipErrorInvalidValue;
}
__PLINTH_DEVICE hipError_t hipEventCreateWithFlags(hipEvent_t *__event, unsigned __flags) {
    *__event = nullptr;
    return __flags == hipEventDisableTiming ? hipSuccess : hipErrorInvalidValue;
}
__PLINTH_DEVICE hipError_t hipStreamDestroy(hipStream_t) { return hipSuccess; }
__PLINTH_DEVICE hipError_t hipEventDestroy(hipEvent_t) { return hipSuccess; }
__PLINTH_DEVICE hipError_t hipEventRecord(hipEvent_t, hipStream_t = 0) { return hipSuccess; }
__PLINTH_DEVICE hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned = 0) {
    return hipSuccess;
}

// A launch is checked when it is made, after its parent has ended. If it fails, that is a fault of
// the device, which the host's next wait returns.
__PLINTH_DEVICE hipError_t hipGetLastError() { return hipSuccess; }
__PLINTH_DEVICE hipError_t hipPeekAtLastError() { return hipSuccess; }
__PLINTH_DEVICE const char *hipGetErrorString(hipError_t __error) {
    return __error == hipSuccess            ? "no error"
           : __error == hipErrorOutOfMemory ? "out of memory"
                                            : "invalid argument";
}

// CUB's own launches from kernels need calls that are not here. Thrust then runs in the calling
// thread.
#define CUB_DISABLE_CDP
#endif
