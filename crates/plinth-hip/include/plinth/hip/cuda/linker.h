// The driver API's linker, and the options of its compiler.
#pragma once

#include <plinth/hip/cuda/driver_types.h>

// Only the logs and the time have an effect.
typedef enum CUjit_option_enum {
    CU_JIT_MAX_REGISTERS,
    CU_JIT_THREADS_PER_BLOCK,
    CU_JIT_WALL_TIME,
    CU_JIT_INFO_LOG_BUFFER,
    CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
    CU_JIT_ERROR_LOG_BUFFER,
    CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
    CU_JIT_OPTIMIZATION_LEVEL,
    CU_JIT_TARGET_FROM_CUCONTEXT,
    CU_JIT_TARGET,
    CU_JIT_FALLBACK_STRATEGY,
    CU_JIT_GENERATE_DEBUG_INFO,
    CU_JIT_LOG_VERBOSE,
    CU_JIT_GENERATE_LINE_INFO,
    CU_JIT_CACHE_MODE,
} CUjit_option;

typedef enum CUjitInputType_enum {
    CU_JIT_INPUT_CUBIN,
    CU_JIT_INPUT_PTX,
    CU_JIT_INPUT_FATBINARY,
    CU_JIT_INPUT_OBJECT,
    CU_JIT_INPUT_LIBRARY
} CUjitInputType;

typedef struct CUlinkState_st *CUlinkState;

__PLINTH_BEGIN_C

hipError_t hipLinkCreate(unsigned __count, CUjit_option *__options, void **__values,
                         CUlinkState *__link);
hipError_t hipLinkAddData(CUlinkState __link, CUjitInputType __type, void *__data, size_t __bytes);
hipError_t hipLinkAddFile(CUlinkState __link, CUjitInputType __type, const char *__path);
hipError_t hipLinkComplete(CUlinkState __link, void **__image, size_t *__bytes);
hipError_t hipLinkDestroy(CUlinkState __link);

__PLINTH_END_C

#define __PLINTH_OPTIONS                                                                           \
    unsigned __count __attribute__((__unused__)),                                                  \
        CUjit_option *__options __attribute__((__unused__)),                                       \
        void **__values __attribute__((__unused__))

static inline CUresult cuLinkCreate(unsigned __count, CUjit_option *__options, void **__values,
                                    CUlinkState *__link) {
    return (CUresult)hipLinkCreate(__count, __options, __values, __link);
}
static inline CUresult cuLinkAddData(CUlinkState __link, CUjitInputType __type, void *__data,
                                     size_t __bytes, const char *__name __attribute__((__unused__)),
                                     __PLINTH_OPTIONS) {
    return (CUresult)hipLinkAddData(__link, __type, __data, __bytes);
}
static inline CUresult cuLinkAddFile(CUlinkState __link, CUjitInputType __type, const char *__path,
                                     __PLINTH_OPTIONS) {
    return (CUresult)hipLinkAddFile(__link, __type, __path);
}
static inline CUresult cuLinkComplete(CUlinkState __link, void **__image, size_t *__bytes) {
    return (CUresult)hipLinkComplete(__link, __image, __bytes);
}
static inline CUresult cuLinkDestroy(CUlinkState __link) {
    return (CUresult)hipLinkDestroy(__link);
}

#undef __PLINTH_OPTIONS
