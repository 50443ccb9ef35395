/* Devices, handles and their lifetimes. */
#include "rig.h"

CASE(the_cpu_is_found_as_a_cpu_and_as_a_gpu) {
    cl_device_id found;
    cl_int result = clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &found, NULL);
    bool is_host = ASK(cl_bool, clGetDeviceInfo, device, CL_DEVICE_HOST_UNIFIED_MEMORY);
    EQUAL(result, is_host ? CL_SUCCESS : CL_DEVICE_NOT_FOUND);
    TRUE(!is_host || found == device);
    EQUAL(ASK(cl_device_type, clGetDeviceInfo, device, CL_DEVICE_TYPE), CL_DEVICE_TYPE_GPU);
    EQUAL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &found, NULL),
          CL_DEVICE_NOT_FOUND);
    EQUAL(clGetDeviceIDs(platform, 0, 1, &found, NULL), CL_INVALID_DEVICE_TYPE);
}

CASE(every_query_of_a_device_is_answered) {
    for (cl_uint name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
         name++) {
        size_t size;
        bool is_unassigned = name == 0x105f;
        EQUAL(clGetDeviceInfo(device, name, 0, NULL, &size), is_unassigned ? CL_INVALID_VALUE : 0);
    }
    char small[2];
    EQUAL(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof small, small, NULL), CL_INVALID_VALUE);
}

CASE(only_the_slots_of_windows_are_empty) {
    void **table = *(void ***)platform;
    int empty = 0;
    for (size_t i = 0; i < sizeof(cl_icd_dispatch) / sizeof *table; i++)
        empty += !table[i];
    /* Six for Direct3D 10, and ten for Direct3D 11 and DX9. */
    EQUAL(empty, 16);
    EQUAL(CODE(clCreatePipe, context, 0, 4, 4, NULL), CL_INVALID_OPERATION);
    TRUE(!clGetExtensionFunctionAddressForPlatform(platform, "clCreateFromGLBuffer"));
}

CASE(a_released_or_wrong_handle_gets_its_own_code) {
    cl_mem buffer = counting(1);
    OK(clReleaseMemObject(buffer));
    EQUAL(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
    int value;
    FAILS(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &value, NO_EVENTS), INVALID_MEM_OBJECT,
          "a memory object that was destroyed");
    FAILS(clFinish((cl_command_queue)context), INVALID_COMMAND_QUEUE, "a context, not a command");
    FAILS(clEnqueueMarkerWithWaitList(queue, 1, NULL, NULL), INVALID_EVENT_WAIT_LIST, "1 handles");
    cl_context other = MAKE(clCreateContext, NULL, 1, &device, NULL, NULL);
    cl_mem foreign = MAKE(clCreateBuffer, other, 0, 4, NULL);
    FAILS(clEnqueueReadBuffer(queue, foreign, CL_TRUE, 0, 4, &value, NO_EVENTS), INVALID_CONTEXT,
          "another context");
}

static void count_down(cl_context context, void *count) { --*(int *)count; }

CASE(a_context_lives_until_its_last_object_goes) {
    int alive = 1;
    cl_context own = MAKE(clCreateContextFromType, NULL, CL_DEVICE_TYPE_DEFAULT, NULL, NULL);
    OK(clSetContextDestructorCallback(own, count_down, &alive));
    cl_mem buffer = MAKE(clCreateBuffer, own, 0, 4, NULL);
    OK(clReleaseContext(own));
    EQUAL(ASK(cl_context, clGetMemObjectInfo, buffer, CL_MEM_CONTEXT), own);
    OK(clRetainContext(own));
    OK(clReleaseContext(own));
    EQUAL(clReleaseContext(own), CL_INVALID_CONTEXT);
    EQUAL(alive, 1);
    OK(clReleaseMemObject(buffer));
    EQUAL(alive, 0);
    EQUAL(clRetainContext(own), CL_INVALID_CONTEXT);
}

/* Two devices of two tiles and 64 MiB. */
CASE(a_device_is_partitioned_into_tiles_with_memory_of_their_own) {
    const cl_device_partition_property equally[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
    const cl_device_partition_property by_domain[] = {
        CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, 0};
    cl_device_id devices[3], tiles[2];
    cl_uint count;
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 3, devices, &count));
    EQUAL(count, 2);
    EQUAL(clCreateSubDevices(devices[1], equally, 2, tiles, NULL), CL_INVALID_VALUE);
    EQUAL(clCreateSubDevices(devices[1], by_domain, 1, tiles, NULL), CL_INVALID_VALUE);
    OK(clCreateSubDevices(devices[1], by_domain, 2, tiles, &count));
    EQUAL(count, 2);
    TRUE(ASK(cl_device_id, clGetDeviceInfo, tiles[1], CL_DEVICE_PARENT_DEVICE) == devices[1]);
    EQUAL(ASK(cl_uint, clGetDeviceInfo, tiles[1], CL_DEVICE_REFERENCE_COUNT), 1);
    EQUAL(ASK(cl_ulong, clGetDeviceInfo, tiles[1], CL_DEVICE_GLOBAL_MEM_SIZE), 32 << 20);

    device = tiles[0];
    context = MAKE(clCreateContext, NULL, 2, tiles, NULL, NULL);
    cl_kernel kernel = kernel_of("kernel void k(global int *p) { p[get_global_id(0)] += 10; }", "");
    cl_mem shared = counting(8);
    SET(kernel, 0, shared);
    for (int i = 0; i < 2; i++) {
        queue = MAKE(clCreateCommandQueue, context, tiles[i], 0);
        launch(kernel, 8);
        EQUAL(read_int(shared, 7), 17 + 10 * i);
    }

    context = MAKE(clCreateContext, NULL, 1, tiles, NULL, NULL);
    cl_mem first = MAKE(clCreateBuffer, context, 0, 12 << 20, NULL);
    MAKE(clCreateBuffer, context, 0, 12 << 20, NULL);
    EQUAL(CODE(clCreateBuffer, context, 0, 12 << 20, NULL), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    OK(clReleaseMemObject(first));
    MAKE(clCreateBuffer, context, 0, 12 << 20, NULL);
}
