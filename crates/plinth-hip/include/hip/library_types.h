// The identifiers that the numerical libraries share.
#pragma once

typedef enum hipDataType {
    HIP_R_32F,
    HIP_R_64F,
    HIP_R_16F,
    HIP_R_8I,
    HIP_C_32F,
    HIP_C_64F,
    HIP_C_16F,
    HIP_C_8I,
    HIP_R_8U,
    HIP_C_8U,
    HIP_R_32I,
    HIP_C_32I,
    HIP_R_32U,
    HIP_C_32U,
    HIP_R_16BF,
    HIP_C_16BF
} hipDataType;

typedef enum hipLibraryPropertyType {
    HIP_LIBRARY_MAJOR_VERSION,
    HIP_LIBRARY_MINOR_VERSION,
    HIP_LIBRARY_PATCH_LEVEL
} hipLibraryPropertyType;
