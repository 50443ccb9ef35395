// cuFFT.
#pragma once

#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <library_types.h>

#define _CUFFT_H_
#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION 12000
#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1

typedef int cufftHandle;

#define __PLINTH_NAME(name) cufft##name
#define __PLINTH_CONSTANT(name) CUFFT_##name
#define __PLINTH_FFT(name, ...) cufftResult cufft##name(__VA_ARGS__) __asm__("hipfft" #name);
#include <plinth/hip/fft.h>
