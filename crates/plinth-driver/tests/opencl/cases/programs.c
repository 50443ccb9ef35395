/* Builds, kernels and launches. */
#include "rig.h"

static int result_of(cl_kernel kernel) {
    cl_mem out = counting(1);
    SET(kernel, 0, out);
    launch(kernel, 1);
    return read_int(out, 0);
}

/* A copy of a program, through its binary. */
static cl_program reloaded(cl_program program) {
    size_t size = ASK(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
    const unsigned char *binary = malloc(size);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    size_t shorter = size - 1;
    cl_int status;
    EQUAL(CODE(clCreateProgramWithBinary, context, 1, &device, &shorter, &binary, &status),
          CL_INVALID_BINARY);
    EQUAL(status, CL_INVALID_BINARY);
    return MAKE(clCreateProgramWithBinary, context, 1, &device, &size, &binary, NULL);
}

CASE(a_failed_build_has_the_compilers_words_and_can_be_repeated) {
    cl_program program = program_of("kernel void k(global int *o) {\n *o = VALUE; }");
    FAILS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), BUILD_PROGRAM_FAILURE, "VALUE");
    TRUE(strstr(log_of(program), ":2:7: error: use of undeclared identifier 'VALUE'"));
    FAILS(CODE(clCreateKernel, program, "k"), INVALID_PROGRAM_EXECUTABLE, "not been built");
    FAILS(clBuildProgram(program, 0, NULL, "-cl-std=CL9", NULL, NULL), INVALID_BUILD_OPTIONS,
          "CL9");
    OK(clBuildProgram(program, 1, &device, "-D VALUE=7", NULL, NULL));
    FAILS(CODE(clCreateKernel, program, "j"), INVALID_KERNEL_NAME, "`j`");
    cl_kernel kernel = MAKE(clCreateKernel, program, "k");
    EQUAL(result_of(kernel), 7);
    FAILS(clBuildProgram(program, 0, NULL, "-DVALUE=8", NULL, NULL), INVALID_OPERATION, "kernels");
    cl_program copy = reloaded(program);
    OK(clBuildProgram(copy, 0, NULL, NULL, NULL, NULL));
    EQUAL(result_of(MAKE(clCreateKernel, copy, "k")), 7);
}

CASE(objects_and_libraries_link_also_from_their_binaries) {
    cl_program header = program_of("int twice(int);");
    cl_program user = program_of("#include \"lib/twice.h\"\n"
                                 "kernel void k(global int *o) { *o = twice(21); }");
    cl_program callee = program_of("int twice(int x) { return 2 * x; }");
    const char *name = "lib/twice.h";
    OK(clCompileProgram(user, 0, NULL, "", 1, &header, &name, NULL, NULL));
    OK(clCompileProgram(callee, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_program failed = clLinkProgram(context, 0, NULL, "", 1, &user, NULL, NULL, &code);
    TRUE(code == CL_LINK_PROGRAM_FAILURE && strstr(log_of(failed), "`twice`"));
    cl_program library =
        reloaded(MAKE(clLinkProgram, context, 0, NULL, "-create-library", 1, &callee, NULL, NULL));
    EQUAL(ASK(cl_uint, clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE),
          CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program parts[] = {reloaded(user), library};
    cl_program whole = MAKE(clLinkProgram, context, 0, NULL, NULL, 2, parts, NULL, NULL);
    EQUAL(result_of(MAKE(clCreateKernel, whole, "k")), 42);
}

CASE(arguments_are_checked_described_and_cloned) {
    cl_kernel kernel = kernel_of("kernel void k(global int *restrict o, local float4 *t, long v) {"
                                 "  *o = v; }",
                                 "-cl-kernel-arg-info");
    char text[32];
    OK(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
    TRUE(!strcmp(text, "float4*"));
    OK(clGetKernelArgInfo(kernel, 2, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
    TRUE(!strcmp(text, "v"));
    EQUAL(ASK(cl_ulong, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
          CL_KERNEL_ARG_TYPE_RESTRICT);
    int narrow = 1;
    FAILS(clSetKernelArg(kernel, 2, 4, &narrow), INVALID_ARG_SIZE, "8 bytes, not 4");
    FAILS(clSetKernelArg(kernel, 1, 4, &narrow), INVALID_ARG_VALUE, "local memory");
    FAILS(clSetKernelArg(kernel, 3, 4, &narrow), INVALID_ARG_INDEX, "3 parameters");
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    OK(clSetKernelArg(kernel, 1, 64, NULL));
    FAILS(clEnqueueTask(queue, kernel, NO_EVENTS), INVALID_KERNEL_ARGS, "argument 2");
    SET(kernel, 2, 5L);
    cl_kernel clone = MAKE(clCloneKernel, kernel);
    SET(kernel, 2, 6L);
    TRUE(result_of(clone) == 5 && result_of(kernel) == 6);

    kernel = kernel_of("kernel void k(write_only image1d_t out, sampler_t sampler) {}", "");
    cl_mem image =
        MAKE(clCreateImage, context, CL_MEM_READ_ONLY, &(cl_image_format){CL_R, CL_FLOAT},
             &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 4}, NULL);
    FAILS(clSetKernelArg(kernel, 0, sizeof image, &image), INVALID_ARG_VALUE, "flags forbid");
    FAILS(clSetKernelArg(kernel, 1, sizeof(cl_sampler), NULL), INVALID_SAMPLER, "null");
}

CASE(a_range_has_its_dimensions_offsets_and_smaller_last_groups) {
    const char *source = "kernel void k(global int *o) {"
                         "  if (get_global_id(0) == 16 && get_global_id(1) == 3) {"
                         "    o[0] = get_work_dim(); o[1] = get_local_size(0);"
                         "    o[2] = get_group_id(0); o[3] = get_global_size(0); } }";
    cl_mem out = counting(4);
    cl_kernel modern = kernel_of(source, "-cl-std=CL3.0"), old = kernel_of(source, "");
    SET(modern, 0, out);
    SET(old, 0, out);
    const size_t *offset = SIZES(7, 3), *global = SIZES(10, 1), *local = SIZES(4, 1);
    OK(clEnqueueNDRangeKernel(queue, modern, 2, offset, global, local, NO_EVENTS));
    int want[] = {2, 2, 2, 10};
    for (int i = 0; i < 4; i++)
        EQUAL(read_int(out, i), want[i]);
    FAILS(clEnqueueNDRangeKernel(queue, old, 2, offset, global, local, NO_EVENTS),
          INVALID_WORK_GROUP_SIZE, "`k`");
    FAILS(clEnqueueNDRangeKernel(queue, old, 4, NULL, global, NULL, NO_EVENTS),
          INVALID_WORK_DIMENSION, "4");
    OK(clEnqueueNDRangeKernel(queue, old, 1, NULL, SIZES(0), NULL, NO_EVENTS));
}

CASE(a_pointer_that_is_declared_private_is_private_wherever_it_was_kept) {
    cl_kernel kernel =
        kernel_of("private int *volatile global kept;"
                  "kernel void k(global int *o) {"
                  "  int own; kept = &own; o[get_global_id(0)] = !!to_private(kept); }",
                  "-cl-std=CL2.0");
    cl_mem out = counting(16);
    SET(kernel, 0, out);
    launch(kernel, 16);
    for (int i = 0; i < 16; i++)
        EQUAL(read_int(out, i), 1);
}

CASE(blocks_of_an_image_are_its_bytes_with_the_edge_repeated) {
    cl_kernel kernel = kernel_of(
        "__attribute__((intel_reqd_sub_group_size(16)))"
        "kernel void k(global uint *o, read_only image2d_t in, write_only image2d_t out) {"
        "  vstore2(intel_sub_group_block_read2(in, (int2)(-8, 1)), get_global_id(0), o);"
        "  ushort2 v = intel_sub_group_block_read_us2(in, (int2)(4, 0));"
        "  intel_sub_group_block_write_us2(out, (int2)(16, 1), v); }",
        "");
    enum { WIDTH = 10, HEIGHT = 2 };
    int texels[HEIGHT][WIDTH], back[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        texels[i / WIDTH][i % WIDTH] = 0x01020304 * (i + 1);
    cl_mem out = counting(32), images[2];
    for (int i = 0; i < 2; i++) {
        images[i] = MAKE(clCreateImage2D, context, CL_MEM_COPY_HOST_PTR,
                         &(cl_image_format){CL_BGRA, CL_UNORM_INT8}, WIDTH, HEIGHT, 0, texels);
        SET(kernel, 1 + i, images[i]);
    }
    SET(kernel, 0, out);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(16), SIZES(16), NO_EVENTS));
    for (int i = 0; i < 32; i++) {
        int x = i / 2 - 2;
        EQUAL(read_int(out, i), texels[1][x < 0 ? 0 : x < WIDTH ? x : WIDTH - 1]);
    }
    OK(clEnqueueReadImage(queue, images[1], CL_TRUE, SIZES(0, 0, 0), SIZES(WIDTH, HEIGHT, 1), 0, 0,
                          back, NO_EVENTS));
    for (int x = 0; x < WIDTH; x++) {
        EQUAL(back[0][x], texels[0][x]);
        EQUAL(back[1][x], x < 4 ? texels[1][x] : texels[0][x - 3]);
    }
}

CASE(files_with_byte_order_marks_are_joined) {
    cl_kernel kernel = kernel_of("#define A 3\r\n\ufeff#define B sizeof \"\ufeff\"\r\n"
                                 "\ufeffkernel void k(global int *o) { *o = A * B * C; }",
                                 "-I \"\" -DC=5 -I /home/o'brien");
    EQUAL(result_of(kernel), 3 * 4 * 5);
}

CASE(bad_options_are_refused_for_binaries_and_spirv) {
    cl_program program = program_of("kernel void k(global int *o) { *o = 7; }");
    OK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    /* A module with its header and its memory model, and no code. */
    const uint32_t spirv[] = {0x07230203, 0x10000, 0, 1, 0, 0x20011, 4, 0x20011, 6, 0x3000e, 2, 2};
    cl_program copy = reloaded(program);
    cl_program module = MAKE(clCreateProgramWithIL, context, spirv, sizeof spirv);
    FAILS(clCompileProgram(module, 0, NULL, "-bad", 0, NULL, NULL, NULL, NULL),
          INVALID_COMPILER_OPTIONS, "-bad");
    for (int i = 0; i < 2; i++) {
        program = i ? module : copy;
        FAILS(clBuildProgram(program, 0, NULL, "-bad", NULL, NULL), INVALID_BUILD_OPTIONS, "-bad");
        OK(clBuildProgram(program, 0, NULL, "-D A -cl-std=CLC++ -ze-opt-level=2", NULL, NULL));
    }
    EQUAL(result_of(MAKE(clCreateKernel, copy, "k")), 7);
}

CASE(two_kernels_of_one_name_do_not_link) {
    cl_program parts[] = {program_of("kernel void k(global int *o) { *o = 1; }"),
                          program_of("kernel void k(global int *o) { *o = 2; }")};
    for (int i = 0; i < 2; i++)
        OK(clCompileProgram(parts[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_program failed = clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &code);
    TRUE(code == CL_LINK_PROGRAM_FAILURE && strstr(log_of(failed), "`k` is defined more"));
}

CASE(a_required_group_size_must_divide_the_range) {
    cl_kernel kernel =
        kernel_of("__attribute__((reqd_work_group_size(8, 1, 1))) kernel void k() {}", "");
    FAILS(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(12), NULL, NO_EVENTS),
          INVALID_WORK_GROUP_SIZE, "do not divide");
}

CASE(arguments_can_fill_the_size_that_the_device_reports) {
    size_t count = ASK(size_t, clGetDeviceInfo, device, CL_DEVICE_MAX_PARAMETER_SIZE) / 4 - 2;
    char *source = malloc(128 + 16 * count), *end = stpcpy(source, "kernel void k(global int *o");
    for (size_t i = 1; i <= count; i++)
        end += sprintf(end, ", int a%zu", i);
    sprintf(end, ") { *o = a%zu - a1; }", count);
    cl_kernel kernel = kernel_of(source, "");
    for (int i = 1; i <= (int)count; i++)
        SET(kernel, i, i);
    EQUAL(result_of(kernel), count - 1);
}

CASE(a_kernel_has_the_same_parameters_on_every_device) {
    cl_device_id both[] = {device, NULL};
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &both[1], NULL));
    context = MAKE(clCreateContext, NULL, 2, both, NULL, NULL);
    cl_program program = program_of("kernel void k(T x) {} kernel void j(int x) {}");
    OK(clBuildProgram(program, 1, &both[0], "-DT=int", NULL, NULL));
    OK(clBuildProgram(program, 1, &both[1], "-DT=long", NULL, NULL));
    EQUAL(CODE(clCreateKernel, program, "k"), CL_INVALID_KERNEL_DEFINITION);
    OK(CODE(clCreateKernel, program, "j"));
}
