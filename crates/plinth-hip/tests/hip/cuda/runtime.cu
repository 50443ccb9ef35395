// The calls that CUDA's runtime has and HIP's lacks, and the driver API with NVRTC.

#include "expect.h"

#include <cuda.h>
#include <cuda_profiler_api.h>
#include <nvrtc.h>
#include <nvtx3/nvToolsExt.h>

#include <string>
#include <vector>

// As libraries do that would rather not include CUDA's headers.
typedef struct CUstream_st *cudaStream_t;

__global__ void add(int *sum, long amount) { atomicAdd(sum, int(amount)); }

void errors_have_cudas_names() {
    void *memory;
    CHECK(std::string(cudaGetErrorName(cudaSuccess)) == "cudaSuccess");
    CHECK(std::string(cudaGetErrorName(cudaSetDevice(99))) == "cudaErrorInvalidDevice");
    CHECK(std::string(cudaGetErrorName(cudaMalloc(&memory, 1ul << 60))) ==
          "cudaErrorMemoryAllocation");
    cudaGetLastError();
}

void a_configuration_launches_with_converted_arguments() {
    int *sum = managed<int>();
    const cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
#if CUDART_VERSION < 13000
    OK(cudaMemPrefetchAsync_v2(sum, sizeof *sum, device, 0));
#endif
    OK(cudaMemAdvise(sum, sizeof *sum, cudaMemAdviseSetPreferredLocation, device));
    cudaLaunchAttribute attribute = {cudaLaunchAttributePriority};
    const cudaLaunchConfig_t configuration = {2, 3, 0, 0, &attribute, 1};
    OK(cudaLaunchKernelEx(&configuration, add, sum, short(7)));
    FINISH();
    CHECK(*sum == 42);
    // Two blocks make no clusters of three.
    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim = {3, 1, 1};
    CHECK(cudaLaunchKernelEx(&configuration, add, sum, 1) != cudaSuccess && cudaGetLastError());
}

void nodes_take_their_parameters_in_cudas_order() {
    int *sums = managed<int>(4);
    long amount = 1;
    void *arguments[] = {&sums, &amount};
    const cudaMemsetParams fill = {sums, 0, 5, sizeof(int), 3, 1};
    cudaKernelNodeParams launch = {(void *)add, 2, 3, 0, arguments, nullptr}, found;
    cudaGraph_t graph;
    cudaGraphNode_t filled, added;
    cudaGraphExec_t executable;
    cudaGraphExecUpdateResultInfo update;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemsetNode(&filled, graph, nullptr, 0, &fill));
    OK(cudaGraphAddKernelNode(&added, graph, &filled, 1, &launch));
    OK(cudaGraphKernelNodeGetParams(added, &found));
    CHECK(found.func == (void *)add && found.gridDim.x == 2 && found.blockDim.x == 3);
    OK(cudaGraphInstantiate(&executable, graph, 0));
    amount = 10;
    OK(cudaGraphKernelNodeSetParams(added, &launch));
    OK(cudaGraphExecUpdate(executable, graph, &update));
    OK(cudaGraphLaunch(executable, 0));
    FINISH();
    CHECK(update.result == cudaGraphExecUpdateSuccess);
    CHECK(sums[0] == 65 && sums[2] == 5 && sums[3] == 0);
}

void source_is_compiled_as_cuda_and_launched_by_the_driver() {
    const char *header = "struct __half {};", *header_name = "../half.h";
    const char *source = "#include \"../half.h\"\n typedef long long int64_t;"
                         "int64_t place() { return threadIdx.x; }"
                         "extern \"C\" __global__ void k(int *p) { p[place()] += __CUDA_ARCH__; }";
    const char *options[] = {"--gpu-architecture=compute_75", "--use_fast_math", "-default-device",
                             "--device-int128", "--builtin-move-forward=false"};
    nvrtcProgram program;
    size_t bytes;
    OK(nvrtcCreateProgram(&program, source, "k.cu", 1, &header, &header_name));
    OK(nvrtcCompileProgram(program, 5, options));
    OK(nvrtcGetProgramLogSize(program, &bytes));
    CHECK(bytes >= 1);
    OK(nvrtcGetPTXSize(program, &bytes));
    std::vector<char> code(bytes);
    OK(nvrtcGetPTX(program, code.data()));

    CUmodule module;
    CUfunction function;
    CUdeviceptr numbers;
    void *arguments[] = {&numbers};
    int results[3], warp;
    OK(cuInit(0));
    OK(cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0));
    OK(cuModuleLoadData(&module, code.data()));
    OK(cuModuleGetFunction(&function, module, "k"));
    OK(cuMemAlloc(&numbers, sizeof results));
    OK(cuMemsetD32(numbers, 1, 3));
    OK(cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, nullptr, arguments, nullptr));
    CUlibrary library;
    CUkernel kernel;
    const CUlaunchConfig configuration = {1, 1, 1, 1, 1, 1};
    OK(cuLibraryLoadData(&library, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
    OK(cuLibraryGetKernel(&kernel, library, "k"));
    OK(cuLaunchKernelEx(&configuration, (CUfunction)kernel, arguments, nullptr));
    OK(cuMemcpyDtoH(results, numbers, sizeof results));
    CHECK(warp == 32 && results[0] == 1501 && results[1] == 751 && results[2] == 1);

    const char *name;
    OK(cuGetErrorName(cuModuleGetFunction(&function, module, "absent"), &name));
    CHECK(std::string(name) == "CUDA_ERROR_NOT_FOUND");
}

int main() {
    OK(cudaProfilerStart());
    nvtxRangePushA("all");
    errors_have_cudas_names();
    a_configuration_launches_with_converted_arguments();
    nodes_take_their_parameters_in_cudas_order();
    source_is_compiled_as_cuda_and_launched_by_the_driver();
    nvtxRangePop();
    nvtxRangeEnd(nvtxRangeStartW(L"a \"span\""));
}
