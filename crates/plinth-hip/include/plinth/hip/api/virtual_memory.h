// Virtual memory: addresses and the memory behind them, managed apart.
#pragma once

#include <plinth/hip/api/memory.h>

typedef struct ihipMemGenericAllocationHandle *hipMemGenericAllocationHandle_t;

typedef struct hipMemAllocationProp {
    hipMemAllocationType type;
    union {
        hipMemAllocationHandleType requestedHandleType, requestedHandleTypes;
    };
    hipMemLocation location;
    void *win32HandleMetaData;
    struct {
        unsigned char compressionType, gpuDirectRDMACapable;
        unsigned short usage;
    } allocFlags;
} hipMemAllocationProp;

typedef enum hipMemAllocationGranularity_flags {
    hipMemAllocationGranularityMinimum,
    hipMemAllocationGranularityRecommended
} hipMemAllocationGranularity_flags;

__PLINTH_BEGIN_C

hipError_t hipMemGetAllocationGranularity(size_t *__bytes, const hipMemAllocationProp *__properties,
                                          hipMemAllocationGranularity_flags __which);
hipError_t hipMemAddressReserve(void **__ptr, size_t __bytes, size_t __alignment, void *__hint,
                                unsigned long long __flags);
hipError_t hipMemAddressFree(void *__ptr, size_t __bytes);
hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *__handle, size_t __bytes,
                        const hipMemAllocationProp *__properties, unsigned long long __flags);
hipError_t hipMemRelease(hipMemGenericAllocationHandle_t __handle);
hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *__handle, void *__ptr);
hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp *__properties,
                                                   hipMemGenericAllocationHandle_t __handle);
hipError_t hipMemMap(void *__ptr, size_t __bytes, size_t __offset,
                     hipMemGenericAllocationHandle_t __handle, unsigned long long __flags);
hipError_t hipMemUnmap(void *__ptr, size_t __bytes);
hipError_t hipMemSetAccess(void *__ptr, size_t __bytes, const hipMemAccessDesc *__access,
                           size_t __count);
hipError_t hipMemGetAccess(unsigned long long *__flags, const hipMemLocation *__location,
                           void *__ptr);
hipError_t hipMemExportToShareableHandle(void *__descriptor,
                                         hipMemGenericAllocationHandle_t __handle,
                                         hipMemAllocationHandleType __type,
                                         unsigned long long __flags);
hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *__handle,
                                           void *__descriptor, hipMemAllocationHandleType __type);

__PLINTH_END_C
