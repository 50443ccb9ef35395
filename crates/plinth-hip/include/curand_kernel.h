// Random numbers in kernels. The functions work on the host too.
#pragma once

#include <cuda_runtime.h>
#include <curand.h>
