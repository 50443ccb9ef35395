// HIP's host API, for C and C++. What Plinth does not implement is either absent here or returns
// hipErrorNotSupported.
#pragma once

#include <plinth/hip/per_thread.h>

#include <plinth/hip/api/array.h>
#include <plinth/hip/api/device.h>
#include <plinth/hip/api/driver_texture.h>
#include <plinth/hip/api/error.h>
#include <plinth/hip/api/graph.h>
#include <plinth/hip/api/launch.h>
#include <plinth/hip/api/memory.h>
#include <plinth/hip/api/stream.h>
#include <plinth/hip/api/texture.h>
#include <plinth/hip/api/virtual_memory.h>

#include <string.h>

// Gives -1 for a stream that is not live.
static inline int hipGetStreamDeviceId(hipStream_t __stream) {
    hipDevice_t __device;
    return hipStreamGetDevice(__stream, &__device) == hipSuccess ? __device : -1;
}

#ifdef __cplusplus
#include <plinth/hip/api/overloads.h>
#endif
