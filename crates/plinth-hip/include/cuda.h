// CUDA's driver API, as calls of the runtime. Many programs include this and use only
// the runtime API.
#pragma once

#include <plinth/hip/cuda/driver_adapters.h>
#include <plinth/hip/cuda/linker.h>

#define __cuda_cuda_h__
#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

static inline CUresult cuGetErrorName(CUresult __error, const char **__name) {
    if (!__name)
        return CUDA_ERROR_INVALID_VALUE;
#define __PLINTH_CASE(name, value)                                                                 \
    case name:                                                                                     \
        return *__name = #name, CUDA_SUCCESS;
    switch (__error) { __PLINTH_RESULTS(__PLINTH_CASE) }
#undef __PLINTH_CASE
    return *__name = NULL, CUDA_ERROR_INVALID_VALUE;
}

#define __PLINTH_DRIVER(name, parameters, call)                                                    \
    static inline CUresult name parameters { return (CUresult)call; }

#include <plinth/hip/cuda/driver_calls.h>
#undef __PLINTH_DRIVER

// Finds any call above by its name, with or without a suffix such as `_v2`. As in CUDA 12, one that
// is missing gives a null pointer and a status, and no error. Stream 0 means what it does in this
// file.
static inline CUresult
cuGetProcAddress(const char *__name, void **__function, int __version, cuuint64_t __flags,
                 CUdriverProcAddressQueryResult *__status __PLINTH_DEFAULT(NULL)) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    const cuuint64_t __own_flag = CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
#else
    const cuuint64_t __own_flag = CU_GET_PROC_ADDRESS_LEGACY_STREAM;
#endif
    if (!__name || !__function)
        return (CUresult)__PLINTH_FAIL(InvalidValue, "the name or the result is null");
    if (__flags && __flags != __own_flag)
        return (CUresult)__PLINTH_FAIL(NotSupported, "the file was compiled for another stream 0");
    const size_t __length = strcspn(__name, "_");
    *__function = NULL;
    // Where CUDA 13 has changed a call's parameters, the later form is listed second.
#define __PLINTH_OFFER(name, address)                                                              \
    if (__length == sizeof #name - 1 && !memcmp(__name, #name, __length) &&                        \
        (!*__function || __version >= 13000))                                                      \
        *__function = (void *)address;
#define __PLINTH_DRIVER(name, parameters, call) __PLINTH_OFFER(name, (CUresult(*) parameters)name)
#include <plinth/hip/cuda/driver_calls.h>
    __PLINTH_OFFER(cuGetErrorName, cuGetErrorName)
    __PLINTH_OFFER(cuGetProcAddress, cuGetProcAddress)
    __PLINTH_OFFER(cuLinkCreate, cuLinkCreate)
    __PLINTH_OFFER(cuLinkAddData, cuLinkAddData)
    __PLINTH_OFFER(cuLinkAddFile, cuLinkAddFile)
    __PLINTH_OFFER(cuLinkComplete, cuLinkComplete)
    __PLINTH_OFFER(cuLinkDestroy, cuLinkDestroy)
#undef __PLINTH_DRIVER
#undef __PLINTH_OFFER
    if (__status)
        *__status =
            *__function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}

static inline cudaError_t cudaGetDriverEntryPointByVersion(
    const char *__name, void **__function, unsigned __version, cuuint64_t __flags,
    enum cudaDriverEntryPointQueryResult *__status __PLINTH_DEFAULT(NULL)) {
    const CUresult __error = cuGetProcAddress(__name, __function, (int)__version, __flags, NULL);
    if (__status && !__error)
        *__status = *__function ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
    return (cudaError_t)__error;
}
static inline cudaError_t
cudaGetDriverEntryPoint(const char *__name, void **__function, cuuint64_t __flags,
                        enum cudaDriverEntryPointQueryResult *__status __PLINTH_DEFAULT(NULL)) {
    return cudaGetDriverEntryPointByVersion(__name, __function, CUDA_VERSION, __flags, __status);
}
