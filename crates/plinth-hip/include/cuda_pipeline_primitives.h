// A thread's asynchronous copies to shared memory. They are made at once.
#pragma once

#include <cuda_runtime.h>

#ifdef __PLINTH_CC
// The last `__zeros` of the bytes are cleared instead of copied.
__PLINTH_DEVICE void __pipeline_memcpy_async(void *__to, const void *__from, size_t __bytes,
                                             size_t __zeros = 0) {
    __builtin_memcpy(__to, __from, __bytes - __zeros);
    __builtin_memset((char *)__to + __bytes - __zeros, 0, __zeros);
}
__PLINTH_DEVICE void __pipeline_commit() {}
__PLINTH_DEVICE void __pipeline_wait_prior(size_t) {}
#endif
