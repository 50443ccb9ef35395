// Optimised, this file's loop carries a pair around, which LLVM's SPIR-V back end mistranslates.

#include "check.h"

static __global__ void multiply(unsigned *value) {
    for (unsigned seen = 0, before = 1; seen != before;) {
        before = seen;
        __atomic_compare_exchange_n(value, &seen, seen * 3, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED);
        if (seen > 1000)
            break;
    }
    CHECK(__shfl_xor(sqrtf(threadIdx.x * threadIdx.x), 1) == (threadIdx.x ^ 1));
}

CASE(code_that_is_mistranslated_when_optimised_is_compiled_plainly) {
    unsigned *value = shared<unsigned>(1);
    *value = 1;
    run(multiply, 1, 4, value);
    CHECK(*value == 81);
}
