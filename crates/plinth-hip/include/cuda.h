// Many programs include this and use only the runtime API. CUDA's driver API is not here.
#pragma once

#include <cuda_runtime_api.h>

#define CUDA_VERSION CUDART_VERSION
