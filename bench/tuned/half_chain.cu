#include "recurrence.cuh"

#include <cuda_fp16.h>

int main() { run_recurrence<__half, __half2>(); }
