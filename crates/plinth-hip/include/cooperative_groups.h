// Cooperative groups, under the same names as in HIP.
#pragma once

#include <cuda_runtime.h>
#include <hip/hip_cooperative_groups.h>
