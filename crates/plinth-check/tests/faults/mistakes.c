// OpenCL programs with one mistake each. Usage: mistakes KERNELS NAME BUG

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IS(name) (!strcmp(argv[2], #name))

static cl_program program;
static cl_mem out;

static void launch(cl_command_queue queue, const char *name, int value, size_t group) {
    size_t items = 64;
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    clSetKernelArg(kernel, 1, sizeof value, &value);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL); // @queue_race
    clReleaseKernel(kernel);
}

int main(int argc, char **argv) {
    static char source[4096];
    const char *text = source;
    int bug = atoi(argv[3]), values[65];
    cl_platform_id platform;
    cl_device_id device;
    if (!fread(source, 1, sizeof source - 1, fopen(argv[1], "r")) ||
        clGetPlatformIDs(1, &platform, NULL))
        return 2;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue first = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_command_queue second = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL);
    out = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, NULL); // @leak

    launch(first, "set", IS(overrun) && bug, 64);
    if (IS(smaller_group))
        launch(first, "wrap", bug ? 60 : 64, 20);
    launch(IS(queue_race) && bug ? second : first, "reverse", IS(local_race) && bug, 64);
    clFinish(second);
    size_t bytes = 256 + 4 * (IS(refused) && bug);
    clEnqueueReadBuffer(first, out, CL_TRUE, 0, bytes, values, 0, NULL, NULL); // @refused
    clFinish(first);

    if (!IS(leak) || !bug)
        clReleaseMemObject(out);
    if (IS(released) && bug)
        clReleaseMemObject(out); // @released
    clReleaseProgram(program);
    clReleaseCommandQueue(first);
    clReleaseCommandQueue(second);
    clReleaseContext(context);
}
