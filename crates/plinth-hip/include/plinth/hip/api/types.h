// Handles and small structures that several parts of the host API share.
#pragma once

#include <hip/hip_common.h>
#include <plinth/hip/api/error.h>

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct hipArray *hipArray_t;
typedef const struct hipArray *hipArray_const_t;
typedef struct hipMipmappedArray *hipMipmappedArray_t;
typedef const struct hipMipmappedArray *hipMipmappedArray_const_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphNode *hipGraphNode_t;
// Edges carry no data, so calls take only a null list of it.
typedef struct hipGraphEdgeData hipGraphEdgeData;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipUserObject *hipUserObject_t;
typedef void (*hipHostFn_t)(void *__user_data);
#ifdef __cplusplus
struct hipArray;
#else
typedef struct hipArray hipArray;
#endif

typedef struct uint3 uint3;

typedef struct dim3 {
    uint32_t x, y, z;
#ifdef __cplusplus
    __host__ __device__ constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1)
        : x(x), y(y), z(z) {}
    __PLINTH_BOTH dim3(const uint3 &);
    __PLINTH_BOTH operator uint3() const;
#endif
} dim3;

typedef struct hipPos {
    size_t x, y, z;
} hipPos;

typedef struct hipExtent {
    size_t width, height, depth;
} hipExtent;

typedef struct hipPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
} hipPitchedPtr;

static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
    const hipPos __position = {x, y, z};
    return __position;
}

static inline hipExtent make_hipExtent(size_t __width, size_t __height, size_t __depth) {
    const hipExtent __extent = {__width, __height, __depth};
    return __extent;
}

static inline hipPitchedPtr make_hipPitchedPtr(void *__ptr, size_t __pitch, size_t __xsize,
                                               size_t __ysize) {
    const hipPitchedPtr __pitched = {__ptr, __pitch, __xsize, __ysize};
    return __pitched;
}

typedef enum hipMemcpyKind {
    hipMemcpyHostToHost,
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault,
    hipMemcpyDeviceToDeviceNoCU = 1024
} hipMemcpyKind;

typedef enum hipMemoryType {
    hipMemoryTypeUnregistered,
    hipMemoryTypeHost,
    hipMemoryTypeDevice,
    hipMemoryTypeManaged,
    hipMemoryTypeArray = 10,
    hipMemoryTypeUnified
} hipMemoryType;

typedef enum hipFuncCache_t {
    hipFuncCachePreferNone,
    hipFuncCachePreferShared,
    hipFuncCachePreferL1,
    hipFuncCachePreferEqual
} hipFuncCache_t;

typedef enum hipSharedMemConfig {
    hipSharedMemBankSizeDefault,
    hipSharedMemBankSizeFourByte,
    hipSharedMemBankSizeEightByte
} hipSharedMemConfig;

#ifdef __cplusplus
#include <hip/hip_vector_types.h>

__PLINTH_BOTH dim3::dim3(const uint3 &__v) : x(__v.x), y(__v.y), z(__v.z) {}
__PLINTH_BOTH dim3::operator uint3() const { return make_uint3(x, y, z); }
#endif
