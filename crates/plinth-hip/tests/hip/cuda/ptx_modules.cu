// Whole modules of PTX, through the driver API.
#include "expect.h"

#include <cuda.h>
#include <nvrtc.h>

#include <string>

#define HEAD ".version 7.0\n.target sm_70\n.address_size 64\n"

// Each thread ends with its mirror's value, after a table, a recursion and a jump table have had
// their say.
const char *const WHOLE = HEAD R"(
.global .align 4 .u32 table[4] = {10, 20, -30};
.global .align 8 .u64 second = generic(table)+4;
.const .align 4 .b8 half[4] = {0, 0, 0, 63};
.visible .global .u32 calls;
.extern .shared .align 16 .b8 dynamic[];

.func (.param .b32 result) factorial (.param .b32 n) {
    .reg .b32 %r<3>; .reg .pred %p;
    ld.param.b32 %r0, [n];
    mov.b32 %r2, 1;
    setp.lt.s32 %p, %r0, 2;
    @%p bra done;
    {
        .param .b32 argument; .param .b32 returned;
        sub.s32 %r1, %r0, 1;
        st.param.b32 [argument+0], %r1;
        call.uni (returned), factorial, (argument);
        ld.param.b32 %r2, [returned];
    }
    mul.lo.s32 %r2, %r2, %r0;
done:
    st.param.b32 [result], %r2;
    ret;
}

.func (.reg .f32 y) scaled (.reg .f32 x, .reg .s32 extra) {
    .reg .f32 factor;
    ld.const.f32 factor, [half];
    cvt.rn.f32.s32 y, extra;
    fma.rn.f32 y, x, factor, y;
    red.global.add.u32 [calls], 1;
}

.visible .entry mirror (.param .u64 .ptr .global .align 4 out, .param .align 8 .b8 record[16], .param .u8 count)
.maxntid 64, 1, 1
{
    .local .align 4 .b8 depot[16];
    .shared .align 4 .b32 tile[64];
    .reg .b32 %r<12>; .reg .b64 %rd<8>; .reg .f32 %f<2>; .reg .pred %p;
    .pragma "nounroll";
    mov.u32 %r0, %tid.x;
    and.b32 %r1, %r0, 3;
    {
        .param .b32 n; .param .b32 product;
        st.param.b32 [n], %r1;
        call (product), factorial, (n);
        ld.param.b32 %r2, [product];
    }
    mov.u64 %rd0, depot;
    st.local.v2.u32 [%rd0], {%r2, %r2};
    ld.local.u32 %r2, [depot+4];
    ld.global.u64 %rd1, [second];
    ld.u32 %r3, [%rd1+4];
    ld.param.f32 %f0, [record+8];
    call (%f1), scaled, (%f0, %r3);
    cvt.rzi.s32.f32 %r4, %f1;
    and.b32 %r5, %r0, 1;
    targets: .branchtargets even, odd;
    brx.idx %r5, targets;
odd:
    neg.s32 %r4, %r4;
even:
    add.s32 %r4, %r4, %r2;
    mov.u32 %r6, tile;
    mad.lo.u32 %r6, %r0, 4, %r6;
    st.shared.u32 [%r6], %r4;
    mov.u64 %rd2, dynamic;
    cvta.shared.u64 %rd2, %rd2;
    mad.wide.u32 %rd2, %r0, 4, %rd2;
    st.u32 [%rd2], %r0;
    bar.sync 0;
    ld.param.u8 %r7, [count];
    setp.ge.u32 %p, %r0, %r7;
    @%p ret;
    mov.u32 %r8, dynamic;
    mad.lo.s32 %r8, %r0, -4, %r8;
    ld.shared.u32 %r9, [%r8+252];
    mov.u32 %r10, tile;
    mad.lo.u32 %r10, %r9, 4, %r10;
    ld.shared.u32 %r11, [%r10];
    ld.param.u64 %rd3, [out];
    cvta.to.global.u64 %rd3, %rd3;
    mad.wide.u32 %rd3, %r0, 4, %rd3;
    st.global.u32 [%rd3], %r11;
}
)";

const char *const CALLER = HEAD R"(
.extern .func (.param .b32 result) seven ();
.visible .entry store (.param .u64 out) {
    .reg .b32 %r; .reg .b64 %rd; .param .b32 result;
    call (result), seven, ();
    ld.param.b32 %r, [result];
    ld.param.u64 %rd, [out];
    st.u32 [%rd], %r;
})";
const char *const CALLEE =
    HEAD ".visible .func (.param .b32 result) seven () { st.param.b32 [result], 7; ret; }";

static void run(CUmodule module, const char *name, int threads,
                std::initializer_list<void *> arguments) {
    CUfunction kernel;
    OK(cuModuleGetFunction(&kernel, module, name));
    OK(cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 256, 0, (void **)arguments.begin(), nullptr));
    FINISH();
}

static CUmodule linked(std::initializer_list<std::string> texts) {
    CUlinkState link;
    CUmodule module;
    void *image;
    size_t bytes;
    OK(cuLinkCreate(0, nullptr, nullptr, &link));
    for (std::string text : texts)
        OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, &text[0], text.size() + 1, "part", 0, nullptr,
                         nullptr));
    OK(cuLinkComplete(link, &image, &bytes)), OK(cuModuleLoadData(&module, image)),
        OK(cuLinkDestroy(link));
    return module;
}

int main() {
    int *words = managed<int>(64);
    CUmodule module;
    OK(cuModuleLoadData(&module, WHOLE));
    struct {
        double unused;
        float value;
    } record{0, 8};
    unsigned char count = 60;
    run(module, "mirror", 64, {&words, &record, &count});
    for (int i = 0, factorials[] = {1, 1, 2, 6}; i < 64; i++)
        CHECK(words[i] == (i >= count ? 0 : factorials[(63 - i) % 4] + (i % 2 ? -26 : 26)));
    CUdeviceptr calls;
    OK(cuModuleGetGlobal(&calls, nullptr, module, "calls")), OK(cuMemcpyDtoH(words, calls, 4));
    CHECK(words[0] == 64);

    run(linked({CALLER, CALLEE}), "store", 1, {&words});
    CHECK(words[0] == 7);

    char log[400];
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    const CUresult refusal =
        cuModuleLoadDataEx(&module, HEAD ".entry k () {\nfrobnicate;\n}", 2, options, values);
    CHECK(refusal == CUDA_ERROR_INVALID_PTX && (strstr(log, ":5:") || strstr(log, "line 5")));
    cudaGetLastError();

    nvrtcProgram program;
    size_t bytes;
    OK(nvrtcCreateProgram(&program, "extern \"C\" __global__ void k(int *p) { *p = 9; }", "k.cu", 0,
                          nullptr, nullptr));
    OK(nvrtcCompileProgram(program, 0, nullptr)), OK(nvrtcGetPTXSize(program, &bytes));
    std::string text(bytes, ' ');
    OK(nvrtcGetPTX(program, &text[0]));
    run(linked({text.c_str()}), "k", 1, {&words});
    CHECK(words[0] == 9);
}
