// hipBLAS.
#pragma once

#ifndef CUBLAS_API_H_
typedef unsigned short hipblasHalf;
#endif

#include <plinth/hip/blas.h>

#define hipblasVersionMajor 2
#define hipblasVersionMinor 2
#define hipblasVersionPatch 0

typedef hipComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
typedef hipDataType hipblasDatatype_t;

#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F

// No call gives these.
#define HIPBLAS_STATUS_INVALID_ENUM ((hipblasStatus_t)10)
#define HIPBLAS_STATUS_HANDLE_IS_NULLPTR ((hipblasStatus_t)9)
#define HIPBLAS_STATUS_UNKNOWN ((hipblasStatus_t)12)
