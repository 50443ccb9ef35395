#include "recurrence.cuh"

#include <cuda_bf16.h>

int main() { run_recurrence<__nv_bfloat16, __nv_bfloat162>(); }
