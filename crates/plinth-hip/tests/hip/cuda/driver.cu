// Virtual memory, sharing between processes, and the driver API's arrays, graphs and queries.

#include "expect.h"

#include <cuda.h>

#include <string>
#include <sys/wait.h>
#include <unistd.h>

__global__ void number(int *numbers, int first) { numbers[threadIdx.x] = first + threadIdx.x; }
__global__ void sample(float *out, cudaTextureObject_t texture) {
    *out = tex2D<float>(texture, 1.5f, 1.5f);
}

const CUmemAccessDesc writable = {{CU_MEM_LOCATION_TYPE_DEVICE, 0},
                                  CU_MEM_ACCESS_FLAGS_PROT_READWRITE};

CUmemAllocationProp on_device(CUmemAllocationHandleType sharing = CU_MEM_HANDLE_TYPE_NONE) {
    CUmemAllocationProp properties = {};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.requestedHandleTypes = sharing;
    properties.location = writable.location;
    return properties;
}

size_t page_size() {
    const CUmemAllocationProp properties = on_device();
    size_t page;
    OK(cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    return page;
}

void mappings_lie_side_by_side_and_outlive_their_handles() {
    const CUmemAllocationProp properties = on_device();
    const size_t page = page_size();
    CUdeviceptr start;
    CUmemGenericAllocationHandle first, second, found;
    int numbers[4];
    OK(cuMemAddressReserve(&start, 4 * page, 64 * page, 0, 0));
    CHECK(start % (64 * page) == 0);
    CHECK(cuMemCreate(&first, page + 1, &properties, 0) == CUDA_ERROR_INVALID_VALUE);
    OK(cuMemCreate(&first, page, &properties, 0));
    OK(cuMemCreate(&second, page, &properties, 0));
    OK(cuMemMap(start, page, 0, first, 0));
    OK(cuMemMap(start + page, page, 0, second, 0));
    OK(cuMemMap(start + 2 * page, page, 0, second, 0));
    CHECK(cuMemMap(start, page, 0, second, 0) != CUDA_SUCCESS);
    OK(cuMemRelease(second));
    CHECK(cuMemcpyDtoH(numbers, start, 4) == CUDA_ERROR_INVALID_VALUE);
    OK(cuMemSetAccess(start, 3 * page, &writable, 1));

    number<<<1, 4>>>((int *)(start + page - 8), 10);
    OK(cuMemcpyDtoH(numbers, start + page - 8, sizeof numbers));
    CHECK(numbers[1] == 11 && numbers[2] == 12);
    OK(cuMemcpyDtoH(numbers, start + 2 * page, 4));
    CHECK(numbers[0] == 12);
    CHECK(cuMemcpyDtoH(numbers, start + 3 * page - 4, 8) == CUDA_ERROR_INVALID_VALUE);
    OK(cuMemRetainAllocationHandle(&found, (void *)(start + 1)));
    CHECK(found == first);

    OK(cuMemUnmap(start + page, page));
    CHECK(cuMemcpyDtoH(numbers, start + page - 8, sizeof numbers) == CUDA_ERROR_INVALID_VALUE);
    CHECK(cuMemAddressFree(start, 4 * page) == CUDA_ERROR_INVALID_VALUE);
    OK(cuMemUnmap(start, page));
    OK(cuMemUnmap(start + 2 * page, page));
    OK(cuMemAddressFree(start, 4 * page));
    OK(cuMemRelease(first));
    OK(cuMemRelease(first));
    cudaGetLastError();
}

CUdeviceptr map_page(CUmemGenericAllocationHandle memory) {
    CUdeviceptr start;
    OK(cuMemAddressReserve(&start, page_size(), 0, 0, 0));
    OK(cuMemMap(start, page_size(), 0, memory, 0));
    OK(cuMemSetAccess(start, page_size(), &writable, 1));
    OK(cuMemRelease(memory));
    return start;
}

// The other process records the event behind work that is held back, and says so on its output.
void be_the_other_process(int descriptor) {
    CUipcEventHandle handle;
    CUmemGenericAllocationHandle memory;
    CUevent event;
    CHECK(read(0, &handle, sizeof handle) == sizeof handle);
    OK(cuIpcOpenEventHandle(&event, handle));
    OK(cuMemImportFromShareableHandle(&memory, (void *)long(descriptor),
                                      CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR));
    int *const numbers = (int *)map_page(memory);
    OK(cuLaunchHostFunc(0, [](void *) { CHECK(getchar() == '!'); }, nullptr));
    number<<<1, 1>>>(numbers, 77);
    OK(cuEventRecord(event, 0));
    CHECK(write(1, "!", 1) == 1);
    FINISH();
}

void another_process_shares_memory_and_an_event(const char *program) {
    int can_share, descriptor, to[2], from[2], status, *result;
    OK(cuDeviceGetAttribute(&can_share,
                            CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED, 0));
    const CUmemAllocationProp properties = on_device(CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
    CUmemGenericAllocationHandle memory;
    CHECK(cuMemCreate(&memory, page_size(), &properties, 0) ==
          (can_share ? CUDA_SUCCESS : CUDA_ERROR_NOT_SUPPORTED));
    if (!can_share)
        return (void)cudaGetLastError();
    CUipcEventHandle handle;
    CUevent event;
    OK(cuMemExportToShareableHandle(&descriptor, memory, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                                    0));
    OK(cuEventCreate(&event, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING));
    OK(cuIpcGetEventHandle(&handle, event));
    OK(cuMemAllocHost((void **)&result, sizeof *result));
    const CUdeviceptr numbers = map_page(memory);
    CHECK(pipe(to) == 0 && pipe(from) == 0);
    const std::string inherited = std::to_string(dup(descriptor));
    if (fork() == 0) {
        dup2(to[0], 0), dup2(from[1], 1), close(to[1]);
        _exit(execl(program, program, inherited.c_str(), nullptr));
    }
    close(from[1]);
    CHECK(write(to[1], &handle, sizeof handle) == sizeof handle && read(from[0], &status, 1) == 1);
    CHECK(cuEventQuery(event) == CUDA_ERROR_NOT_READY);
    OK(cuStreamWaitEvent(0, event, 0));
    OK(cuMemcpyDtoHAsync(result, numbers, sizeof *result, 0));
    CHECK(write(to[1], "!", 1) == 1);
    OK(cuStreamSynchronize(0));
    CHECK(*result == 77 && cuEventQuery(event) == CUDA_SUCCESS);
    CHECK(wait(&status) > 0 && status == 0);
}

void an_array_is_copied_and_sampled() {
    const float texels[2][2] = {{1, 2}, {3, 4}};
    const CUDA_ARRAY_DESCRIPTOR shape = {2, 2, CU_AD_FORMAT_FLOAT, 1};
    CUDA_MEMCPY2D copy = {};
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
    const CUDA_TEXTURE_DESC sampling = {{CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP}};
    CUtexObject texture;
    OK(cuArrayCreate(&resource.res.array.hArray, &shape));
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = texels;
    copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = resource.res.array.hArray;
    copy.srcPitch = copy.WidthInBytes = sizeof *texels, copy.Height = 2;
    OK(cuMemcpy2D(&copy));
    OK(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
    float *out = managed<float>();
    sample<<<1, 1>>>(out, texture);
    FINISH();
    CHECK(*out == 4);
}

void a_graph_launches_a_function_and_pointers_are_described() {
    int *numbers = managed<int>(3), first = 5;
    void *arguments[] = {&numbers, &first};
    CUDA_KERNEL_NODE_PARAMS launch = {nullptr, 1, 1, 1, 2, 1, 1, 0, arguments};
    CUgraph graph;
    CUgraphNode node;
    CUgraphExec executable;
    OK(cudaGetFuncBySymbol(&launch.func, (void *)number));
    OK(cuGraphCreate(&graph, 0));
    OK(cuGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
    OK(cuGraphInstantiate(&executable, graph, 0));
    OK(cuGraphLaunch(executable, 0));
    FINISH();
    CHECK(numbers[1] == 6 && numbers[2] == 0);
    CUgraphExecUpdateResultInfo update;
    first++;
    OK(cuGraphKernelNodeSetParams(node, &launch));
    OK(cuGraphExecUpdate(executable, graph, &update));
    OK(cuGraphLaunch(executable, 0));
    FINISH();
    CHECK(update.result == CU_GRAPH_EXEC_UPDATE_SUCCESS && numbers[1] == 7);

    unsigned type;
    size_t bytes = -1;
    CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                        CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&type, &bytes};
    OK(cuPointerGetAttributes(2, attributes, answers, CUdeviceptr(numbers + 1)));
    CHECK(type == CU_MEMORYTYPE_DEVICE && bytes == 12);
    OK(cuPointerGetAttributes(1, attributes, answers, CUdeviceptr(&first)));
    CHECK(type == 0 &&
          cuPointerGetAttribute(&type, *attributes, CUdeviceptr(&first)) != CUDA_SUCCESS);
}

void calls_are_found_by_name() {
    CUresult (*count_devices)(int *);
    cudaDriverEntryPointQueryResult status;
    int count = 0;
    OK(cudaGetDriverEntryPointByVersion("cuDeviceGetCount", (void **)&count_devices, 12000,
                                        cudaEnableDefault, &status));
    CHECK(status == cudaDriverEntryPointSuccess && count_devices(&count) == CUDA_SUCCESS &&
          count > 0);
    OK(cudaGetDriverEntryPointByVersion("cuDeviceGetCoun", (void **)&count_devices, 12000,
                                        cudaEnableDefault, &status));
    CHECK(status == cudaDriverEntryPointSymbolNotFound && !count_devices);
}

void a_context_takes_its_memory_with_it() {
    CUcontext context;
    CUdeviceptr memory;
    OK(cuCtxCreate(&context, nullptr, 0, 0)), OK(cuMemAlloc(&memory, 4)), OK(cuCtxDestroy(context));
    OK(cuCtxCreate(&context, nullptr, 0, 0));
    size_t size;
    CHECK(cuMemGetAddressRange(&memory, &size, memory) != CUDA_SUCCESS);
    OK(cuCtxDestroy(context)), cudaGetLastError();

    int *primary;
    OK(cudaMalloc(&primary, 4)), OK(cuCtxCreate(&context, nullptr, 0, 0)),
        OK(cuCtxDestroy(context));
    OK(cudaFree(primary));
}

int main(int count, char **arguments) {
    OK(cuInit(0));
    if (count > 1)
        return be_the_other_process(atoi(arguments[1])), 0;
    a_context_takes_its_memory_with_it();
    mappings_lie_side_by_side_and_outlive_their_handles();
    another_process_shares_memory_and_an_event(arguments[0]);
    an_array_is_copied_and_sampled();
    calls_are_found_by_name();
    a_graph_launches_a_function_and_pointers_are_described();
}
