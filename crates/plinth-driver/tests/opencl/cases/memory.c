/* Buffers, images and shared memory. */
#include "rig.h"

static const char *const INCREMENT = "kernel void k(global int *x) { x[get_global_id(0)]++; }";

CASE(a_sub_buffer_is_part_of_its_parent_and_outlives_it) {
    cl_mem parent = counting(128);
    cl_buffer_region region = {128, 128}, odd = {4, 4};
    cl_mem part = MAKE(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    FAILS(CODE(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &odd),
          MISALIGNED_SUB_BUFFER_OFFSET, "128");
    cl_kernel kernel = kernel_of(INCREMENT, "");
    SET(kernel, 0, part);
    launch(kernel, 32);
    for (int i = 31; i < 66; i++)
        EQUAL(read_int(parent, i), i + (i >= 32 && i < 64));
    int values[33];
    FAILS(clEnqueueReadBuffer(queue, part, CL_TRUE, 0, sizeof values, values, NO_EVENTS),
          INVALID_VALUE, "a buffer of 128");
    FAILS(clEnqueueCopyBuffer(queue, parent, part, 120, 0, 16, NO_EVENTS), MEM_COPY_OVERLAP, "");
    OK(clReleaseMemObject(parent));
    EQUAL(read_int(part, 1), 34);
}

CASE(a_mapping_shows_the_kernels_writes_and_passes_on_the_hosts) {
    cl_kernel kernel = kernel_of(INCREMENT, "");
    cl_mem_flags all[] = {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
                          CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR};
    for (size_t i = 0; i < LENGTH(all); i++) {
        int host[9] = {0, 10, 20, 30, 40, 50, 60, 70, 80}, *start = host + 1;
        cl_mem buffer = MAKE(clCreateBuffer, context, all[i], 32, start);
        SET(kernel, 0, buffer);
        launch(kernel, 8);
        int *view = MAKE(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 8,
                         16, NO_EVENTS);
        EQUAL(view == start + 2, all[i] == CL_MEM_USE_HOST_PTR);
        EQUAL(ASK(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
        EQUAL(view[1], 41);
        view[1] = -5;
        OK(clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS));
        FAILS(clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS), INVALID_VALUE, "mapping");
        launch(kernel, 8);
        EQUAL(read_int(buffer, 3), -4);
        EQUAL(read_int(buffer, 7), 82);
    }
}

CASE(boxes_are_read_written_copied_and_filled) {
    /* Four slices of four rows of four. */
    cl_mem cube = counting(64), other = counting(64);
    int host[2][3][3] = {0}, zero = 0;
    OK(clEnqueueReadBufferRect(queue, cube, CL_TRUE, SIZES(4, 1, 2), SIZES(4, 1, 0), SIZES(8, 2, 2),
                               16, 64, 12, 36, host, NO_EVENTS));
    EQUAL(host[0][1][1], 37);
    EQUAL(host[1][2][2], 58);
    EQUAL(host[1][0][2], 0);
    OK(clEnqueueFillBuffer(queue, other, &zero, 4, 0, 256, NO_EVENTS));
    OK(clEnqueueCopyBufferRect(queue, cube, other, SIZES(0, 2, 1), SIZES(4, 0, 0), SIZES(4, 2, 1),
                               16, 64, 8, 0, NO_EVENTS));
    OK(clEnqueueWriteBufferRect(queue, other, CL_FALSE, SIZES(0, 3, 0), SIZES(4, 1, 1),
                                SIZES(4, 2, 1), 16, 0, 12, 36, host, NO_EVENTS));
    int want[][2] = {{1, 24}, {2, 0}, {3, 28}, {12, 53}, {16, 57}};
    for (size_t i = 0; i < LENGTH(want); i++)
        EQUAL(read_int(other, want[i][0]), want[i][1]);
    FAILS(clEnqueueReadBufferRect(queue, cube, CL_TRUE, SIZES(0, 3, 3), SIZES(0, 0, 0),
                                  SIZES(16, 2, 1), 16, 64, 0, 0, host, NO_EVENTS),
          INVALID_VALUE, "outside");
}

static void note_release(cl_mem buffer, void *flag) { *(atomic_int *)flag = 1; }

CASE(a_destructor_waits_for_the_commands_that_use_its_buffer) {
    int host = 0, seven = 7;
    atomic_int released = 0;
    cl_mem buffer = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4, &host);
    cl_event gate = MAKE(clCreateUserEvent, context);
    OK(clSetMemObjectDestructorCallback(buffer, note_release, &released));
    OK(clEnqueueFillBuffer(queue, buffer, &seven, 4, 0, 4, 1, &gate, NULL));
    OK(clReleaseMemObject(buffer));
    usleep(20000);
    EQUAL(released, 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    await(&released);
    OK(clFinish(queue));
}

CASE(an_image_is_filled_sampled_and_mapped_with_the_hosts_pitch) {
    uint8_t host[3][5][4] = {0};
    cl_image_format format = {CL_BGRA, CL_UNORM_INT8};
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, 4, 3, .image_row_pitch = sizeof host[0]};
    cl_mem image = MAKE(clCreateImage, context, CL_MEM_USE_HOST_PTR, &format, &desc, host);
    float colour[] = {1, 0.5, -1, 2};
    OK(clEnqueueFillImage(queue, image, colour, SIZES(1, 1, 0), SIZES(2, 2, 1), NO_EVENTS));
    cl_kernel kernel =
        kernel_of("kernel void k(read_only image2d_t i, sampler_t s, global int *o) {"
                  "  *o = 1000 * read_imagef(i, s, (float2)(1.0f, 1.5f)).x; }",
                  "");
    cl_sampler sampler = MAKE(clCreateSampler, context, 0, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR);
    cl_mem out = counting(1);
    SET(kernel, 0, image);
    SET(kernel, 1, sampler);
    SET(kernel, 2, out);
    launch(kernel, 1);
    TRUE(abs(read_int(out, 0) - 500) <= 4);
    size_t pitch;
    uint8_t *view = MAKE(clEnqueueMapImage, queue, image, CL_TRUE, CL_MAP_READ, SIZES(1, 1, 0),
                         SIZES(3, 2, 1), &pitch, NULL, NO_EVENTS);
    TRUE(view == host[1][1] && pitch == sizeof host[0]);
    TRUE(!memcmp(host[2][2], "\0\x80\xff\xff\0\0\0\0", 8));
    FAILS(clSetKernelArg(kernel, 0, sizeof out, &out), INVALID_MEM_OBJECT, "an image");
}

CASE(the_layers_of_a_1d_array_copy_to_the_rows_of_a_2d_image) {
    int host[3][2] = {{1, 2}, {3, 4}, {5, 6}}, back[2];
    cl_image_format format = {CL_R, CL_SIGNED_INT32};
    cl_image_desc array = {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, .image_array_size = 3};
    cl_image_desc flat = {CL_MEM_OBJECT_IMAGE2D, 4, 4};
    cl_mem from = MAKE(clCreateImage, context, CL_MEM_COPY_HOST_PTR, &format, &array, host);
    cl_mem to = MAKE(clCreateImage, context, 0, &format, &flat, NULL);
    OK(clEnqueueCopyImage(queue, from, to, SIZES(1, 1, 0), SIZES(3, 0, 0), SIZES(1, 2, 1),
                          NO_EVENTS));
    OK(clEnqueueReadImage(queue, to, CL_TRUE, SIZES(3, 0, 0), SIZES(1, 2, 1), 0, 0, back,
                          NO_EVENTS));
    TRUE(back[0] == 4 && back[1] == 6);
    EQUAL(ASK(size_t, clGetImageInfo, from, CL_IMAGE_HEIGHT), 0);
}

CASE(kernels_follow_pointers_through_shared_and_unified_memory) {
#define EXTENSION(name) name##_fn name = clGetExtensionFunctionAddressForPlatform(platform, #name)
    EXTENSION(clDeviceMemAllocINTEL);
    EXTENSION(clEnqueueMemcpyINTEL);
    EXTENSION(clGetMemAllocInfoINTEL);
    EXTENSION(clMemBlockingFreeINTEL);
    int *on_device = MAKE(clDeviceMemAllocINTEL, context, device, NULL, 64, 0), result;
    int **shared = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof *shared, 0);
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, sizeof *shared, NO_EVENTS));
    *shared = on_device + 3;
    OK(clEnqueueSVMUnmap(queue, shared, NO_EVENTS));
    cl_kernel kernel =
        kernel_of("kernel void k(global int *global *p) { **p = 42; }", "-cl-std=CL3.0");
    OK(clSetKernelArgSVMPointer(kernel, 0, shared));
    launch(kernel, 1);
    OK(clEnqueueSVMFree(queue, 1, (void *[]){shared}, NULL, NULL, NO_EVENTS));
    OK(clEnqueueMemcpyINTEL(queue, CL_TRUE, &result, on_device + 3, 4, NO_EVENTS));
    EQUAL(result, 42);
    EQUAL(ASK(void *, clGetMemAllocInfoINTEL, context, on_device + 3, CL_MEM_ALLOC_BASE_PTR_INTEL),
          on_device);
    EQUAL(ASK(cl_uint, clGetMemAllocInfoINTEL, context, shared, CL_MEM_ALLOC_TYPE_INTEL),
          CL_MEM_TYPE_UNKNOWN_INTEL);
    OK(clMemBlockingFreeINTEL(context, on_device));
}

CASE(two_queues_map_one_buffer_for_reading_at_once) {
    cl_command_queue queues[] = {queue, MAKE(clCreateCommandQueue, context, device, 0)};
    cl_mem buffer = counting(4);
    int *views[2];
    for (int i = 0; i < 2; i++)
        views[i] =
            MAKE(clEnqueueMapBuffer, queues[i], buffer, CL_FALSE, CL_MAP_READ, 0, 16, NO_EVENTS);
    for (int i = 0; i < 2; i++) {
        OK(clFinish(queues[i]));
        EQUAL(views[i][3], 3);
    }
}

CASE(a_buffer_over_shared_memory_must_fit_in_it) {
    char *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 128, shared + 128);
    FAILS(CODE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 129, shared + 128),
          INVALID_BUFFER_SIZE, "than the 128");
}

static void free_each(cl_command_queue on, cl_uint count, void *pointers[], void *freed) {
    (void)on;
    for (cl_uint i = 0; i < count; i++)
        clSVMFree(context, pointers[i]);
    *(atomic_int *)freed = count;
}

CASE(a_callback_frees_shared_memory_after_the_commands_before_it) {
    void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
    atomic_int freed = 0;
    OK(clEnqueueSVMMemFill(queue, shared, &(int){1}, 4, 64, NO_EVENTS));
    OK(clEnqueueSVMFree(queue, 1, &shared, free_each, &freed, NO_EVENTS));
    OK(clFinish(queue));
    EQUAL(freed, 1);
}

CASE(pinned_memory_is_not_shared_virtual_memory) {
    cl_mem pinned = MAKE(clCreateBuffer, context, CL_MEM_ALLOC_HOST_PTR, 64, NULL);
    void *pointers[] = {
        MAKE(clEnqueueMapBuffer, queue, pinned, CL_TRUE, CL_MAP_WRITE, 0, 64, NO_EVENTS),
        clSVMAlloc(context, 0, 64, 0)};
    for (int i = 0; i < 2; i++) {
        cl_mem buffer = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 64, pointers[i]);
        EQUAL(ASK(cl_bool, clGetMemObjectInfo, buffer, CL_MEM_USES_SVM_POINTER), i);
    }
}
