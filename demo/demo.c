// A plain Level Zero program, which knows nothing of Plinth. It multiplies two matrices on the
// first device, checks every element and prints the speed.

#include <level_zero/ze_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 1024, TILE = 16, RUNS = 5 };

#define CHECK(call) check(call, #call)

static void check(ze_result_t result, const char *call) {
    if (result != ZE_RESULT_SUCCESS) {
        fprintf(stderr, "%s failed with %#x\n", call, result);
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static ze_module_handle_t load(ze_context_handle_t context, ze_device_handle_t device,
                               const char *path) {
    static uint8_t spirv[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    ze_module_desc_t description = {.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                    .format = ZE_MODULE_FORMAT_IL_SPIRV,
                                    .inputSize = fread(spirv, 1, sizeof spirv, file),
                                    .pInputModule = spirv};
    fclose(file);
    ze_module_handle_t module;
    CHECK(zeModuleCreate(context, device, &description, &module, NULL));
    return module;
}

static float *matrix(ze_context_handle_t context, ze_device_handle_t device) {
    ze_device_mem_alloc_desc_t on_device = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    ze_host_mem_alloc_desc_t on_host = {.stype = ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    void *memory;
    CHECK(zeMemAllocShared(context, &on_device, &on_host, N * N * sizeof(float), 64, device,
                           &memory));
    // Small whole numbers, so that the product is exact.
    for (int i = 0; i < N * N; i++)
        ((float *)memory)[i] = rand() % 16;
    return memory;
}

static int count_wrong(const float *c, const float *a, const float *b) {
    int wrong = 0;
    for (int row = 0; row < N; row++) {
        float sums[N] = {0};
        for (int k = 0; k < N; k++)
            for (int column = 0; column < N; column++)
                sums[column] += a[row * N + k] * b[k * N + column];
        for (int column = 0; column < N; column++)
            wrong += c[row * N + column] != sums[column];
    }
    return wrong;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s product.spv\n", argv[0]);
        return 2;
    }

    uint32_t one = 1;
    ze_driver_handle_t driver;
    ze_device_handle_t device;
    ze_device_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    CHECK(zeInit(ZE_INIT_FLAG_GPU_ONLY));
    CHECK(zeDriverGet(&one, &driver));
    CHECK(zeDeviceGet(driver, &one, &device));
    CHECK(zeDeviceGetProperties(device, &properties));
    printf("device: %s\n", properties.name);

    ze_context_handle_t context;
    ze_context_desc_t context_description = {.stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    CHECK(zeContextCreate(driver, &context_description, &context));

    int n = N;
    float *a = matrix(context, device), *b = matrix(context, device), *c = matrix(context, device);
    ze_module_handle_t module = load(context, device, argv[1]);
    ze_kernel_handle_t kernel;
    ze_kernel_desc_t kernel_description = {.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                           .pKernelName = "product"};
    CHECK(zeKernelCreate(module, &kernel_description, &kernel));
    CHECK(zeKernelSetGroupSize(kernel, TILE, TILE, 1));
    CHECK(zeKernelSetArgumentValue(kernel, 0, sizeof c, &c));
    CHECK(zeKernelSetArgumentValue(kernel, 1, sizeof a, &a));
    CHECK(zeKernelSetArgumentValue(kernel, 2, sizeof b, &b));
    CHECK(zeKernelSetArgumentValue(kernel, 3, sizeof n, &n));

    ze_command_list_handle_t list;
    ze_command_list_desc_t list_description = {.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC};
    ze_group_count_t groups = {N / TILE, N / TILE, 1};
    CHECK(zeCommandListCreate(context, device, &list_description, &list));
    CHECK(zeCommandListAppendLaunchKernel(list, kernel, &groups, NULL, 0, NULL));
    CHECK(zeCommandListClose(list));

    ze_command_queue_handle_t queue;
    ze_command_queue_desc_t queue_description = {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC};
    CHECK(zeCommandQueueCreate(context, device, &queue_description, &queue));
    double best = 1e9;
    for (int run = 0; run < RUNS; run++) {
        double start = now();
        CHECK(zeCommandQueueExecuteCommandLists(queue, 1, &list, NULL));
        CHECK(zeCommandQueueSynchronize(queue, UINT64_MAX));
        double seconds = now() - start;
        best = seconds < best ? seconds : best;
    }

    int wrong = count_wrong(c, a, b);
    printf("%d x %d product: %d of %d elements right, %.1f ms, %.0f GFLOP/s\n", N, N, N * N - wrong,
           N * N, best * 1e3, 2.0 * N * N * N / best * 1e-9);

    CHECK(zeCommandQueueDestroy(queue));
    CHECK(zeCommandListDestroy(list));
    CHECK(zeKernelDestroy(kernel));
    CHECK(zeModuleDestroy(module));
    CHECK(zeMemFree(context, a));
    CHECK(zeMemFree(context, b));
    CHECK(zeMemFree(context, c));
    CHECK(zeContextDestroy(context));
    return wrong != 0;
}
