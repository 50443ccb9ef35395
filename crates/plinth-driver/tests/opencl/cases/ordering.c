/* Queues and events. */
#include "rig.h"

static cl_event fill(cl_command_queue on, cl_mem buffer, int index, int value, cl_event after) {
    cl_event done;
    OK(clEnqueueFillBuffer(on, buffer, &value, 4, 4 * index, 4, !!after, after ? &after : NULL,
                           &done));
    return done;
}

static cl_command_queue out_of_order(void) {
    return MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

CASE(a_user_event_holds_up_only_what_depends_on_it_in_an_out_of_order_queue) {
    cl_command_queue free = out_of_order(), other = MAKE(clCreateCommandQueue, context, device, 0);
    cl_mem buffer = counting(8);
    cl_event first = MAKE(clCreateUserEvent, context), second = MAKE(clCreateUserEvent, context);
    /* The second depends on its gate only through the order of another queue. */
    fill(other, buffer, 0, 10, second);
    cl_event held[] = {fill(free, buffer, 1, 11, first),
                       fill(free, buffer, 2, 12, fill(other, buffer, 3, 13, NULL))};
    cl_event independent = fill(free, buffer, 4, 14, NULL);
    OK(clWaitForEvents(1, &independent));
    OK(clSetUserEventStatus(second, CL_COMPLETE));
    OK(clWaitForEvents(1, &held[1]));
    TRUE(status_of(held[0]) > CL_COMPLETE);
    OK(clSetUserEventStatus(first, CL_COMPLETE));
    OK(clFinish(free));
    for (int i = 0; i < 5; i++)
        EQUAL(read_int(buffer, i), 10 + i);
}

CASE(a_barrier_orders_later_commands_and_a_marker_does_not) {
    cl_command_queue free = out_of_order();
    cl_mem buffer = counting(2);
    cl_event gate = MAKE(clCreateUserEvent, context), marker;
    fill(free, buffer, 0, 5, gate);
    OK(clEnqueueMarkerWithWaitList(free, 0, NULL, &marker));
    cl_event before = fill(free, buffer, 1, 6, NULL);
    OK(clWaitForEvents(1, &before));
    OK(clEnqueueBarrierWithWaitList(free, NO_EVENTS));
    cl_event after = fill(free, buffer, 0, 7, NULL);
    usleep(20000);
    TRUE(status_of(marker) > CL_COMPLETE && status_of(after) > CL_COMPLETE);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clWaitForEvents(1, &after));
    OK(clFinish(free));
    EQUAL(read_int(buffer, 0), 7);
}

static void note_status(cl_event event, cl_int status, void *flag) {
    *(atomic_int *)flag = status == CL_COMPLETE ? 1 : status;
}

CASE(a_callback_comes_with_nobody_waiting_even_after_its_event_is_released) {
    atomic_int late = 0, at_once = 0;
    cl_event gate = MAKE(clCreateUserEvent, context), done = fill(queue, counting(1), 0, 1, gate);
    OK(clSetEventCallback(done, CL_COMPLETE, note_status, &late));
    OK(clReleaseEvent(done));
    EQUAL(late, 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(await(&late), 1);
    OK(clSetEventCallback(gate, CL_COMPLETE, note_status, &at_once));
    EQUAL(await(&at_once), 1);
    FAILS(clSetUserEventStatus(gate, CL_COMPLETE), INVALID_OPERATION, "set before");
}

CASE(a_failed_user_event_cancels_what_waits_for_it) {
    cl_command_queue own = MAKE(clCreateCommandQueue, context, device, 0);
    cl_mem buffer = counting(1);
    atomic_int status = 0;
    cl_event gate = MAKE(clCreateUserEvent, context), done = fill(own, buffer, 0, 9, gate);
    OK(clSetEventCallback(done, CL_COMPLETE, note_status, &status));
    OK(clSetUserEventStatus(gate, -7));
    EQUAL(clWaitForEvents(1, &done), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    int value;
    FAILS(clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, 4, &value, 1, &done, NULL),
          EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "-7");
    TRUE(status_of(gate) == -7 && status_of(done) < 0 && await(&status) < 0);
    EQUAL(read_int(buffer, 0), 0);
    /* The queue goes on with what does not wait for it. */
    cl_event later = fill(own, buffer, 0, 3, NULL);
    OK(clWaitForEvents(1, &later));
    OK(clFinish(own));
    EQUAL(read_int(buffer, 0), 3);
}

CASE(profiling_gives_ordered_times_on_the_hosts_clock) {
    cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue timed = MAKE(clCreateCommandQueueWithProperties, context, device, properties);
    cl_mem buffer = counting(1);
    cl_ulong before, time;
    OK(clGetHostTimer(device, &before));
    cl_event gate = MAKE(clCreateUserEvent, context), done = fill(timed, buffer, 0, 1, gate);
    EQUAL(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, 8, &time, NULL),
          CL_PROFILING_INFO_NOT_AVAILABLE);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(timed));
    for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE;
         name++) {
        time = ASK(cl_ulong, clGetEventProfilingInfo, done, name);
        TRUE(time >= before);
        before = time;
    }
    EQUAL(clGetEventProfilingInfo(fill(queue, buffer, 0, 1, NULL), CL_PROFILING_COMMAND_END, 8,
                                  &time, NULL),
          CL_PROFILING_INFO_NOT_AVAILABLE);
}

/* Longer than the checker takes to find a deadlock. */
static void open_gate_late(cl_event event, cl_int status, void *gate) {
    (void)event;
    sleep(2);
    OK(clSetUserEventStatus(gate, status));
}

CASE(a_slow_callback_sets_the_user_event_that_the_program_waits_for) {
    cl_event first = MAKE(clCreateUserEvent, context), second = MAKE(clCreateUserEvent, context);
    cl_mem buffer = counting(1);
    OK(clSetEventCallback(first, CL_COMPLETE, open_gate_late, second));
    fill(queue, buffer, 0, 5, second);
    OK(clSetUserEventStatus(first, CL_COMPLETE));
    EQUAL(read_int(buffer, 0), 5);
}

/* Gates are merged past a few, and lists are tried in rotation. */
CASE(many_user_events_each_hold_up_only_what_follows_them) {
    enum { COUNT = 40 };
    cl_command_queue unordered =
        MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event users[COUNT], chained[COUNT], followers[COUNT];
    for (int i = 0; i < COUNT; i++) {
        users[i] = MAKE(clCreateUserEvent, context);
        OK(clEnqueueMarkerWithWaitList(queue, 1, &users[i], &chained[i]));
    }
    for (int i = COUNT - 1; i >= 0; i--)
        OK(clEnqueueMarkerWithWaitList(unordered, 1, &chained[i], &followers[i]));
    for (int i = 0; i < COUNT; i++) {
        EQUAL(status_of(followers[i]), CL_SUBMITTED);
        OK(clSetUserEventStatus(users[i], CL_COMPLETE));
        OK(clWaitForEvents(1, &followers[i]));
    }
}
