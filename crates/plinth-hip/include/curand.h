// cuRAND's arrays of random numbers.
#pragma once

#include <cuda_runtime_api.h>
#include <plinth/hip/random/generator.h>

#define CURAND_H_
