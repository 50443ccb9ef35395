// BLAS under HIP's names, with cuBLAS's values. The file that includes this has declared
// `hipblasHalf`.
#pragma once

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

typedef struct __plinth_blas *hipblasHandle_t;

typedef enum {
    HIPBLAS_STATUS_SUCCESS = 0,
    HIPBLAS_STATUS_NOT_INITIALIZED = 1,
    HIPBLAS_STATUS_ALLOC_FAILED = 3,
    HIPBLAS_STATUS_INVALID_VALUE = 7,
    HIPBLAS_STATUS_ARCH_MISMATCH = 8,
    HIPBLAS_STATUS_MAPPING_ERROR = 11,
    HIPBLAS_STATUS_EXECUTION_FAILED = 13,
    HIPBLAS_STATUS_INTERNAL_ERROR = 14,
    HIPBLAS_STATUS_NOT_SUPPORTED = 15,
    HIPBLAS_STATUS_LICENSE_ERROR = 16
} hipblasStatus_t;

typedef enum {
    HIPBLAS_OP_N,
    HIPBLAS_OP_T,
    HIPBLAS_OP_C,
    HIPBLAS_OP_HERMITAN = HIPBLAS_OP_C
} hipblasOperation_t;
typedef enum {
    HIPBLAS_FILL_MODE_LOWER,
    HIPBLAS_FILL_MODE_UPPER,
    HIPBLAS_FILL_MODE_FULL
} hipblasFillMode_t;
typedef enum { HIPBLAS_DIAG_NON_UNIT, HIPBLAS_DIAG_UNIT } hipblasDiagType_t;
typedef enum { HIPBLAS_SIDE_LEFT, HIPBLAS_SIDE_RIGHT } hipblasSideMode_t;
typedef enum { HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE } hipblasPointerMode_t;
typedef enum { HIPBLAS_ATOMICS_NOT_ALLOWED, HIPBLAS_ATOMICS_ALLOWED } hipblasAtomicsMode_t;

typedef enum {
    HIPBLAS_DEFAULT_MATH,
    HIPBLAS_TENSOR_OP_MATH,
    HIPBLAS_PEDANTIC_MATH,
    HIPBLAS_TF32_TENSOR_OP_MATH,
    HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} hipblasMath_t;

typedef enum {
    HIPBLAS_COMPUTE_16F = 64,
    HIPBLAS_COMPUTE_16F_PEDANTIC,
    HIPBLAS_COMPUTE_32F = 68,
    HIPBLAS_COMPUTE_32F_PEDANTIC,
    HIPBLAS_COMPUTE_64F,
    HIPBLAS_COMPUTE_64F_PEDANTIC,
    HIPBLAS_COMPUTE_32I,
    HIPBLAS_COMPUTE_32I_PEDANTIC,
    HIPBLAS_COMPUTE_32F_FAST_16F,
    HIPBLAS_COMPUTE_32F_FAST_16BF,
    HIPBLAS_COMPUTE_32F_FAST_TF32 = 77
} hipblasComputeType_t;

// Programs also count through the algorithms between these.
typedef enum {
    HIPBLAS_GEMM_DEFAULT = -1,
    HIPBLAS_GEMM_DFALT = -1,
    HIPBLAS_GEMM_ALGO0,
    HIPBLAS_GEMM_ALGO23 = 23,
    HIPBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    HIPBLAS_GEMM_DFALT_TENSOR_OP = 99,
    HIPBLAS_GEMM_ALGO0_TENSOR_OP,
    HIPBLAS_GEMM_ALGO15_TENSOR_OP = 115
} hipblasGemmAlgo_t;

__PLINTH_BEGIN_C

hipblasStatus_t hipblasCreate(hipblasHandle_t *__handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t __handle);
hipblasStatus_t hipblasGetVersion(hipblasHandle_t __handle, int *__version);
hipblasStatus_t hipblasGetProperty(int __property, int *__value);
const char *hipblasStatusToString(hipblasStatus_t __status);
const char *hipblasGetStatusString(hipblasStatus_t __status);

hipblasStatus_t hipblasSetStream(hipblasHandle_t __handle, hipStream_t __stream);
hipblasStatus_t hipblasGetStream(hipblasHandle_t __handle, hipStream_t *__stream);
hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t __handle, hipblasPointerMode_t __mode);
hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t __handle, hipblasPointerMode_t *__mode);
hipblasStatus_t hipblasSetMathMode(hipblasHandle_t __handle, hipblasMath_t __mode);
hipblasStatus_t hipblasGetMathMode(hipblasHandle_t __handle, hipblasMath_t *__mode);
hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t __handle, hipblasAtomicsMode_t __mode);
hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t __handle, hipblasAtomicsMode_t *__mode);
hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t __handle, void *__memory, size_t __bytes);

#define __PLINTH_TWO_VECTORS                                                                       \
    int __n, int __element, const void *__x, int __incx, void *__y, int __incy
#define __PLINTH_TWO_MATRICES                                                                      \
    int __m, int __n, int __element, const void *__a, int __lda, void *__b, int __ldb
hipblasStatus_t hipblasSetVector(__PLINTH_TWO_VECTORS);
hipblasStatus_t hipblasGetVector(__PLINTH_TWO_VECTORS);
hipblasStatus_t hipblasSetMatrix(__PLINTH_TWO_MATRICES);
hipblasStatus_t hipblasGetMatrix(__PLINTH_TWO_MATRICES);
hipblasStatus_t hipblasSetVectorAsync(__PLINTH_TWO_VECTORS, hipStream_t __stream);
hipblasStatus_t hipblasGetVectorAsync(__PLINTH_TWO_VECTORS, hipStream_t __stream);
hipblasStatus_t hipblasSetMatrixAsync(__PLINTH_TWO_MATRICES, hipStream_t __stream);
hipblasStatus_t hipblasGetMatrixAsync(__PLINTH_TWO_MATRICES, hipStream_t __stream);
#undef __PLINTH_TWO_VECTORS
#undef __PLINTH_TWO_MATRICES

#include <plinth/hip/generated/blas.h>

__PLINTH_END_C
