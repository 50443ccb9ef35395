// Runs PTX's arithmetic on every triple of some edge values, and prints a hash of each
// instruction's results. `ptx_values.txt` is what it prints when NVIDIA's nvcc builds it. With a
// file's name as its argument, it also writes the results there.
#include "expect.h"
#include "ptx_instructions.h"

typedef unsigned long long Bits;

// Integers, floats, doubles, and pairs of halves and of bfloat16s.
enum Kind { I, F, D, H, B };

constexpr int EDGES = 16, TRIPLES = EDGES * EDGES * EDGES;

// clang-format off
__constant__ Bits edges[5][EDGES] = {
    {0, 1, 5, 31, 32, 33, 64, 0x7f81, ~0ull, ~0ull << 31, 0x7fffffff, 0x8000000000008000,
     0x7fffffffffffffff, 0x00000001ff00ff10, 0x123456789abcdef0, 0xfedcba9801800083},
    {0, 0x80000000, 1, 0x807fffff, 0x00800000, 0x3f800000, 0xbf800001, 0x3f000000, 0x40200000,
     0x33801000, 0x477ff000, 0xcf000001, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000},
    {0, 0x8000000000000000, 1, 0x800fffffffffffff, 0x0010000000000001, 0x3ff0000000000000,
     0xbff0000000000001, 0x3ff0020000000001, 0x4004000000000000, 0x36a8000000000000,
     0x47efffffffffffff, 0xc1e0000000100000, 0x7fefffffffffffff, 0x7ff0000000000000,
     0xfff0000000000000, 0x7ff8000000000000},
    {0x3c000000, 0x00018000, 0x7c000001, 0x3c0183ff, 0x80000400, 0x7bff3c00, 0x1000bc01, 0xfc003800,
     0x00004100, 0x7e001001, 0x35557bff, 0x4248d640, 0x03ff7c00, 0xc000fc00, 0x3bff7e00, 0x14003555},
    {0x3f800000, 0x00018000, 0x7f800001, 0x3f81807f, 0x80000080, 0x7f7f3f80, 0x3b80bf81, 0xff803f00,
     0x00004020, 0x7fc03b81, 0x3eab7f7f, 0x4049c2c8, 0x007f7f80, 0xc000ff80, 0x3f7f7fc0, 0x1f003eab},
};

// An instruction reads `a`, `b` and `c`, and writes `d`, `p` or `q`. A name that ends in `l` has 64
// bits and one that ends in `h` has 16.
#define RUN(source, result, text)                                                                  \
    asm("{ .reg .b64 al, bl, cl, dl; .reg .b32 a, b, c, d, t; .reg .b16 ah, bh, ch, dh;"           \
        ".reg .pred p, q; mov.b64 al, %3; mov.b64 bl, %4; mov.b64 cl, %5;"                         \
        "cvt.u32.u64 a, al; cvt.u32.u64 b, bl; cvt.u32.u64 c, cl;"                                 \
        "cvt.u16.u64 ah, al; cvt.u16.u64 bh, bl; cvt.u16.u64 ch, cl;"                              \
        "mov.b64 dl, 0; mov.b32 d, 0; mov.b16 dh, 0; setp.ne.b32 p, 0, 0; mov.pred q, p;" text     \
        "mov.b64 %0, dl; mov.b32 %1, d; @p xor.b32 %1, %1, 1; @q xor.b32 %1, %1, 2;"               \
        "mov.b16 %2, dh; }"                                                                        \
        : "=&l"(out->wide), "=&r"(out->word), "=&h"(out->half)                                     \
        : "l"(edges[source][id % EDGES]), "l"(edges[source][id / EDGES % EDGES]),                  \
          "l"(edges[source][id / EDGES / EDGES]));                                                 \
    out += TRIPLES;
// clang-format on

struct Result {
    Bits wide;
    unsigned word;
    unsigned short half;
};

#define KERNEL(group)                                                                              \
    __global__ void run_##group(Result *out) {                                                     \
        const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;                                 \
        out += id;                                                                                 \
        group(RUN)                                                                                 \
    }
GROUPS(KERNEL)

// Which NaN a result is, is left open.
static Bits without_payload(Bits value, int bits, Bits infinity) {
    const Bits magnitude = ~0ull >> (65 - bits);
    return (value & magnitude) > infinity ? magnitude : value;
}

static void report(Kind kind, const char *text, Result *results, FILE *file) {
    Bits hash = 0;
    for (Result *it = results; it < results + TRIPLES; it++) {
        const Bits infinity = kind == H ? 0x7c00 : 0x7f80;
        if (kind == D)
            it->wide = without_payload(it->wide, 64, 0x7ffull << 52);
        if (kind == F)
            it->word = without_payload(it->word, 32, 0x7f800000);
        if (kind == H || kind == B) {
            it->half = without_payload(it->half, 16, infinity);
            it->word = without_payload(it->word >> 16, 16, infinity) << 16 |
                       without_payload(it->word & 0xffff, 16, infinity);
        }
        const Bits parts[] = {it->wide, Bits(it->half) << 32 | it->word};
        for (const Bits part : parts)
            hash = ((hash ^ hash >> 29) + part + 1) * 0x9e3779b97f4a7c15;
        if (file)
            fwrite(parts, sizeof parts, 1, file);
    }
    printf("%016llx %s\n", hash, text);
}

int main(int count, char **arguments) {
    FILE *const file = count > 1 ? fopen(arguments[1], "wb") : nullptr;
#define COUNT(...) +1
#define REPORT(source, result, text) report(result, text, next, file), next += TRIPLES;
#define LAUNCH(group)                                                                              \
    {                                                                                              \
        Result *next = managed<Result>((0 group(COUNT)) * TRIPLES);                                \
        run_##group<<<TRIPLES / 64, 64>>>(next);                                                   \
        FINISH();                                                                                  \
        group(REPORT)                                                                              \
    }
    GROUPS(LAUNCH)
}
