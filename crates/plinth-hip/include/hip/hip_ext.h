// Launches that record an event before and after the kernel.
#pragma once

#include <hip/hip_runtime.h>

#ifdef __HIP__
template <class... Parameters, class... Arguments>
void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block, unsigned shared,
                           hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                           unsigned /* flags */, Arguments... arguments) {
    if (start && hipEventRecord(start, stream) != hipSuccess)
        return;
    kernel<<<grid, block, shared, stream>>>(arguments...);
    if (stop)
        hipEventRecord(stop, stream);
}
#endif
