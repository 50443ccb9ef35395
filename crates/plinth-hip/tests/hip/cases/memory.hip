// Devices, errors, and memory of every kind.

#include "check.h"

#include <sys/wait.h>

static __global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }

CASE(properties_and_attributes_agree) {
    hipDeviceProp_t properties;
    OK(hipGetDeviceProperties(&properties, 0));
    const auto attribute = [](hipDeviceAttribute_t which) {
        int value;
        OK(hipDeviceGetAttribute(&value, which, 0));
        return value;
    };
    CHECK(properties.warpSize == 32 && attribute(hipDeviceAttributeWarpSize) == 32);
    CHECK(properties.maxThreadsDim[2] == attribute(hipDeviceAttributeMaxBlockDimZ));
    CHECK(properties.multiProcessorCount == attribute(hipDeviceAttributeMultiprocessorCount));
    CHECK(properties.maxTexture3D[2] == attribute(hipDeviceAttributeMaxTexture3DDepth));
    CHECK(properties.maxTexture1DLinear == attribute(hipDeviceAttributeMaxTexture1DLinear));
    CHECK(properties.l2CacheSize == attribute(hipDeviceAttributeL2CacheSize));
    CHECK(properties.memoryPoolSupportedHandleTypes == hipMemHandleTypePosixFileDescriptor &&
          attribute(hipDeviceAttributeMemoryPoolSupportedHandleTypes) == 1);
    CHECK(int(properties.sharedMemPerBlockOptin) ==
          attribute(hipDeviceAttributeSharedMemPerBlockOptin));
    CHECK(properties.memoryPoolsSupported == 1 &&
          attribute(hipDeviceAttributeMemoryPoolsSupported) == 1);
    CHECK(properties.clockInstructionRate == attribute(hipDeviceAttributeClockRate));
    CHECK(!strcmp(properties.gcnArchName, "spirv64") && properties.arch.has3dGrid);
    CHECK(!properties.arch.hasDynamicParallelism && sizeof properties == 1472);
    int version;
    OK(hipRuntimeGetVersion(&version));
    CHECK(version == HIP_VERSION);
}

CASE(an_error_names_its_cause_and_stays_until_it_is_taken) {
    add<<<1, 5000>>>(nullptr, 0);
    OK(hipDeviceSynchronize());
    FAILS(hipErrorInvalidConfiguration, hipPeekAtLastError());
    FAILS(hipErrorInvalidConfiguration, hipGetLastError());
    OK(hipGetLastError());
    CHECK(strstr(hipGetErrorString(hipErrorInvalidConfiguration), "[5000, 1, 1]"));
    CHECK(!strcmp(hipGetErrorString(hipErrorOutOfMemory), "out of memory"));
    CHECK(!strcmp(hipGetErrorName(hipErrorStreamCaptureMerge), "hipErrorStreamCaptureMerge"));
}

CASE(bad_pointers_and_sizes_are_refused) {
    char *device, host[32];
    FAILS(hipErrorOutOfMemory, hipMalloc(&device, size_t(-1)));
    OK(hipMalloc(&device, 16));
    FAILS(hipErrorInvalidValue, hipMemcpy(device + 1, host, 16, hipMemcpyDefault));
    FAILS(hipErrorInvalidValue, hipMemset(device, 0, 17));
    FAILS(hipErrorInvalidPitchValue, hipMemcpy2D(device, 2, host, 4, 4, 2, hipMemcpyDefault));
    FAILS(hipErrorInvalidMemcpyDirection, hipMemcpy(device, host, 1, hipMemcpyKind(7)));
    FAILS(hipErrorInvalidValue, hipFree(device + 1));
    FAILS(hipErrorInvalidValue, hipFree(host));
    OK(hipFree(device));
    FAILS(hipErrorInvalidValue, hipFree(device));
}

CASE(kernels_reach_every_kind_of_memory) {
    alignas(4096) static int own[1024];
    int *kinds[5] = {own};
    OK(hipHostRegister(own, sizeof own, 0));
    OK(hipMalloc(&kinds[1], 8));
    OK(hipHostMalloc(&kinds[2], 8));
    OK(hipMallocManaged(&kinds[3], 8));
    OK(hipMallocAsync(&kinds[4], 8, 0));
    const hipMemoryType types[] = {hipMemoryTypeHost, hipMemoryTypeDevice, hipMemoryTypeHost,
                                   hipMemoryTypeManaged, hipMemoryTypeDevice};
    for (int i = 0; i < 5; i++) {
        int values[2];
        hipPointerAttribute_t attributes;
        OK(hipPointerGetAttributes(&attributes, kinds[i] + 1));
        CHECK(attributes.type == types[i]);
        OK(hipMemsetD32(kinds[i], 40, 2));
        // A driver may be unable to map registered memory, and HIP then says so.
        const int amount = attributes.devicePointer ? 2 : 0;
        if (amount)
            add<<<1, 2>>>(kinds[i], amount);
        OK(hipMemcpy(values, kinds[i], 8, hipMemcpyDefault));
        CHECK(values[1] == 40 + amount && (amount || i == 0));
    }
    OK(hipHostUnregister(own));
    FAILS(hipErrorHostMemoryNotRegistered, hipHostUnregister(own));
}

CASE(pitched_fills_and_copies_touch_only_their_box) {
    hipPitchedPtr device;
    OK(hipMalloc3D(&device, {10, 7, 5}));
    OK(hipMemset3D(device, 1, {10, 7, 5}));
    OK(hipMemset3D(device, 2, {6, 5, 3}));
    char host[6][8][12] = {};
    hipMemcpy3DParms copy = {};
    copy.srcPtr = device, copy.srcPos = {1, 1, 1};
    copy.dstPtr = make_hipPitchedPtr(host, 12, 12, 8), copy.dstPos = {1, 1, 1};
    copy.extent = {9, 6, 4}, copy.kind = hipMemcpyDeviceToHost;
    OK(hipMemcpy3D(&copy));
    for (int z = 0; z < 6; z++)
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 12; x++) {
                const bool copied = x && y && z && x < 10 && y < 7 && z < 5;
                CHECK(host[z][y][x] == (!copied ? 0 : x < 6 && y < 5 && z < 3 ? 2 : 1));
            }
}

__constant__ int table[4] = {1, 2, 3, 4};
static __device__ int total, *to_total = &total;
__managed__ int counter = 5;

static __global__ void use_variables() {
    *to_total = table[0] + table[3];
    counter++;
}

CASE(variables_are_shared_with_the_host) {
    CHECK(counter == 5);
    counter = 8;
    int value = 40;
    OK(hipMemcpyToSymbol(table, &value, 4, 12));
    run(use_variables, 1, 1);
    OK(hipMemcpyFromSymbol(&value, HIP_SYMBOL(total), 4));
    CHECK(value == 41 && counter == 9);
    FAILS(hipErrorInvalidValue, hipMemcpyToSymbol(table, &value, 4, 13));
    FAILS(hipErrorInvalidSymbol, hipMemcpyToSymbol(value, &value, 4));

    OK(hipDeviceReset());
    run(use_variables, 1, 1);
    OK(hipMemcpyFromSymbol(&value, total, 4));
    CHECK(value == 5);
}

CASE(pool_memory_in_flight_is_reused_only_by_its_own_stream) {
    hipStream_t first, second;
    OK(hipStreamCreate(&first));
    OK(hipStreamCreate(&second));
    void *freed, *other, *again;
    OK(hipMallocAsync(&freed, 4096, first));
    Gate gate(first);
    OK(hipFreeAsync(freed, first));
    OK(hipMallocAsync(&other, 4096, second));
    OK(hipMallocAsync(&again, 4096, first));
    CHECK(other != freed && again == freed);
    gate.open();
    OK(hipFreeAsync(again, first));
    OK(hipDeviceSynchronize());
    hipMemPool_t pool;
    uint64_t reserved;
    OK(hipDeviceGetDefaultMemPool(&pool, 0));
    OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrReservedMemCurrent, &reserved));
    CHECK(reserved == 4096);
}

CASE(advice_is_remembered_by_page) {
    char *memory = shared<char>(3 * 4096);
    OK(hipMemAdvise(memory, 2 * 4096, hipMemAdviseSetReadMostly, 0));
    OK(hipMemPrefetchAsync(memory, 4096, 0));
    const auto ask = [&](hipMemRangeAttribute attribute, size_t bytes) {
        int value;
        OK(hipMemRangeGetAttribute(&value, 4, attribute, memory, bytes));
        return value;
    };
    CHECK(ask(hipMemRangeAttributeReadMostly, 4096) &&
          !ask(hipMemRangeAttributeReadMostly, 3 * 4096));
    CHECK(ask(hipMemRangeAttributeLastPrefetchLocation, 4096) == 0);
    CHECK(ask(hipMemRangeAttributeLastPrefetchLocation, 2 * 4096) == hipInvalidDeviceId);
}

CASE(a_pointers_size_is_given_in_32_bits) {
    char *memory;
    unsigned answer[2] = {0, 7};
    OK(hipMalloc(&memory, 100));
    OK(hipPointerGetAttribute(answer, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, memory + 5));
    CHECK(answer[0] == 100 && answer[1] == 7);
}

CASE(device_memory_has_no_host_pointer) {
    hipPointer_attribute which = HIP_POINTER_ATTRIBUTE_HOST_POINTER;
    void *memory, *on_host = &which, *answer = &on_host;
    OK(hipMalloc(&memory, 4));
    OK(hipDrvPointerGetAttributes(1, &which, &answer, memory));
    CHECK(on_host == nullptr);
    FAILS(hipErrorInvalidValue, hipPointerGetAttribute(&on_host, which, memory));
}

CASE(kernels_reach_registered_ranges_that_share_a_page) {
    alignas(64) static int values[3] = {1, 2, 3};
    int *mapped[2];
    for (int i = 0; i < 2; i++) {
        OK(hipHostRegister(values + i, 4, hipHostRegisterMapped));
        OK(hipHostGetDevicePointer((void **)&mapped[i], values + i, 0));
    }
    run(add, 1, 1, mapped[0], 10);
    OK(hipHostUnregister(values));
    run(add, 1, 1, mapped[1], 20);
    OK(hipMemcpy(values + 2, values + 1, 4, hipMemcpyDefault));
    OK(hipHostUnregister(values + 1));
    CHECK(values[0] == 11 && values[1] == 22 && values[2] == 22);
}

CASE(another_process_changes_shared_memory_and_a_pools) {
    const auto descriptor = hipMemHandleTypePosixFileDescriptor;
    struct {
        hipIpcMemHandle_t plain;
        hipMemPoolPtrExportData pooled;
        int pool;
    } sent;
    int *plain, *pooled, ends[2];
    hipMemPool_t pool;
    // The child is this case again, since a forked process cannot use CUDA.
    if (getenv("IS_CHILD")) {
        CHECK(read(0, &sent, sizeof sent) == sizeof sent);
        OK(hipIpcOpenMemHandle((void **)&plain, sent.plain, hipIpcMemLazyEnablePeerAccess));
        FAILS(hipErrorInvalidValue, hipMemPoolImportFromShareableHandle(&pool, 0, descriptor, 0));
        OK(hipMemPoolImportFromShareableHandle(&pool, (void *)long(sent.pool), descriptor, 0));
        FAILS(hipErrorInvalidValue, hipMallocFromPoolAsync((void **)&pooled, 4, pool, 0));
        OK(hipMemPoolImportPointer((void **)&pooled, pool, &sent.pooled));
        run(add, 1, 1, plain, 1);
        run(add, 1, 1, pooled, 2);
        FAILS(hipErrorInvalidValue, hipFree(plain));
        OK(hipIpcCloseMemHandle(plain));
        OK(hipFreeAsync(pooled, 0));
        return;
    }
    hipMemPoolProps properties = {};
    properties.allocType = hipMemAllocationTypePinned;
    properties.handleTypes = descriptor;
    properties.location.type = hipMemLocationTypeDevice;
    OK(hipDeviceGetDefaultMemPool(&pool, 0));
    FAILS(hipErrorInvalidValue, hipMemPoolExportToShareableHandle(&sent.pool, pool, descriptor, 0));
    OK(hipMemPoolCreate(&pool, &properties));
    OK(hipMalloc(&plain, 4));
    OK(hipMallocFromPoolAsync((void **)&pooled, 4, pool, 0));
    OK(hipMemsetD32(plain, 10, 1));
    OK(hipMemsetD32(pooled, 20, 1));
    OK(hipDeviceSynchronize());
    OK(hipIpcGetMemHandle(&sent.plain, plain));
    OK(hipMemPoolExportToShareableHandle(&sent.pool, pool, descriptor, 0));
    OK(hipMemPoolExportPointer(&sent.pooled, pooled));
    void *again;
    FAILS(hipErrorInvalidContext,
          hipIpcOpenMemHandle(&again, sent.plain, hipIpcMemLazyEnablePeerAccess));

    CHECK(!pipe(ends) && write(ends[1], &sent, sizeof sent) == sizeof sent);
    setenv("IS_CHILD", "1", 1);
    if (!fork()) {
        dup2(ends[0], 0);
        _exit(execl("/proc/self/exe", "cases", __func__, nullptr));
    }
    int status, values[2];
    CHECK(wait(&status) > 0 && status == 0);
    OK(hipMemcpy(values, plain, 4, hipMemcpyDefault));
    OK(hipMemcpy(values + 1, pooled, 4, hipMemcpyDefault));
    CHECK(values[0] == 11 && values[1] == 22);
}
