// cuRAND, under HIP's names.
#pragma once

#include <hip/hip_runtime.h>
#include <plinth/hip/generated/hiprand_names.h>
#include <plinth/hip/random/generator.h>
