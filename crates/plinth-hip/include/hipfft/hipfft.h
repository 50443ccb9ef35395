// hipFFT.
#pragma once

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#define HIPFFT_FORWARD -1
#define HIPFFT_BACKWARD 1

typedef struct __plinth_fft *hipfftHandle;

#define __PLINTH_NAME(name) hipfft##name
#define __PLINTH_CONSTANT(name) HIPFFT_##name
#define __PLINTH_FFT(name, ...) hipfftResult hipfft##name(__VA_ARGS__);
#include <plinth/hip/fft.h>
