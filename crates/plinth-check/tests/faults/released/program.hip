// `findings.json` is what the first release wrote for this program, with the folders taken out of
// its paths. `suppressions.txt` left out all of them there. None of the three files may change.
// clang-format off
#include <hip/hip_runtime.h>

namespace app {
__device__ int fetch(const int *p, int i) { return p[i]; }
template <class T> __global__ void overrun(T *p) { p[threadIdx.x] = fetch(p, threadIdx.x + 64); }
__global__ void relax_all(int *p) { p[threadIdx.x] = 1; }
__global__ void unset(int *p) { p[threadIdx.x] += 1; }
} // namespace app

int main() {
    int *p, *q, plain[1];
    hipMalloc((void **)&p, 256);
    hipMalloc((void **)&q, 256);
    app::overrun<<<1, 1>>>(p);
    app::unset<<<1, 1>>>(q);
    app::relax_all<<<1, 1>>>(plain);
    hipFree(q);
    app::relax_all<<<1, 1>>>(q);
    hipDeviceSynchronize();
}
