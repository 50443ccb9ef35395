// cuBLAS, as other names for hipBLAS's.
#pragma once

#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <library_types.h>

#ifdef __cplusplus
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#ifndef hipblasVersionMajor
#ifdef __cplusplus
typedef __half hipblasHalf;
#else
typedef unsigned short hipblasHalf;
#endif
#endif

#include <plinth/hip/blas.h>
#include <plinth/hip/generated/cublas_names.h>

#define CUBLAS_V2_H_
#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120000

#define cublasDataType_t hipDataType
#define cublasGetStatusName hipblasStatusToString
#define cublasCgemm3m hipblasCgemm
#define cublasZgemm3m hipblasZgemm
