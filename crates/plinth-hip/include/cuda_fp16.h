// Half precision, under the same names as in HIP.
#pragma once

#include <cuda_runtime.h>
#include <hip/hip_fp16.h>

#define htanh_approx htanh
#define h2tanh_approx h2tanh
