/* Programs with a mistake that only `plinth check` notices. */
#include "rig.h"

CASE(overruns_a_buffer) {
    cl_kernel kernel =
        kernel_of("kernel void k(global int *x) {\n x[get_global_id(0) + 1] = 1; }", "");
    SET(kernel, 0, counting(16));
    launch(kernel, 16);
    OK(clFinish(queue));
}

CASE(races_in_an_out_of_order_queue) {
    cl_command_queue free =
        MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_mem buffer = counting(1);
    int value = 1, back;
    OK(clEnqueueWriteBuffer(free, buffer, CL_FALSE, 0, 4, &value, NO_EVENTS));
    OK(clEnqueueReadBuffer(free, buffer, CL_TRUE, 0, 4, &back, NO_EVENTS));
}

CASE(takes_a_marker_for_a_barrier) {
    cl_command_queue free =
        MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_mem buffer = counting(1);
    int value = 1, back;
    OK(clEnqueueWriteBuffer(free, buffer, CL_FALSE, 0, 4, &value, NO_EVENTS));
    OK(clEnqueueMarkerWithWaitList(free, NO_EVENTS));
    OK(clEnqueueReadBuffer(free, buffer, CL_TRUE, 0, 4, &back, NO_EVENTS));
}

CASE(waits_for_a_user_event_that_it_never_sets) {
    cl_event gate = MAKE(clCreateUserEvent, context);
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, NULL));
    OK(clFinish(queue));
}

static void write_through(cl_mem buffer, void *pointer, void (*give_up)(void *)) {
    cl_kernel kernel = kernel_of("kernel void k(global int *o) { *o = 1; }", "");
    if (buffer)
        SET(kernel, 0, buffer);
    else
        OK(clSetKernelArgSVMPointer(kernel, 0, pointer));
    give_up(buffer ? buffer : pointer);
    OK(clFinish(queue));
    launch(kernel, 1);
    clFinish(queue);
}

static void release_it(void *buffer) { OK(clReleaseMemObject(buffer)); }

static void enqueue_its_free(void *pointer) {
    OK(clEnqueueSVMFree(queue, 1, &pointer, NULL, NULL, NO_EVENTS));
}

CASE(uses_a_released_buffer) { write_through(counting(1), NULL, release_it); }

CASE(uses_memory_after_its_enqueued_free) {
    write_through(NULL, clSVMAlloc(context, 0, 4, 0), enqueue_its_free);
}
