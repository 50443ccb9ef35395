// Prints what the device code, its attributes and the device say that the architecture is.

#include "expect.h"

#include <cuda.h>

__global__ void report(int *architecture) {
#ifdef __CUDA_ARCH__
    *architecture = __CUDA_ARCH__;
#endif
}

int main() {
    int *architecture = managed<int>(), major, minor, runtime, driver;
    report<<<1, 1>>>(architecture);
    FINISH();
    cudaFuncAttributes attributes;
    cudaDeviceProp properties;
    OK(cudaFuncGetAttributes(&attributes, report));
    CHECK(attributes.numRegs > 0);
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    OK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
    OK(cudaRuntimeGetVersion(&runtime));
    OK(cudaDriverGetVersion(&driver));
    const int list[] = {__CUDA_ARCH_LIST__};
    CHECK(list[0] == *architecture && attributes.ptxVersion * 10 == *architecture);
    CHECK(major == properties.major && minor == properties.minor);
    CHECK(runtime == CUDART_VERSION && runtime == CUDA_VERSION && driver >= runtime);
    CHECK(runtime == __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10);
    printf("%d on %d.%d\n", *architecture, major, minor);
}
