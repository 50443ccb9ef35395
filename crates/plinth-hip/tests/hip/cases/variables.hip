// A file with device variables and no device function.

#include "check.h"

__device__ int lonely[2] = {3, 4};

CASE(a_file_with_only_variables_keeps_them) {
    int value;
    OK(hipMemcpyFromSymbol(&value, lonely, 4, 4));
    CHECK(value == 4);
}
