// The driver API's types for memory, arrays and textures. A structure that holds a device address
// is laid out as HIP's, with an integer for the pointer.
#pragma once

#include <plinth/hip/cuda/driver_types.h>

typedef unsigned long long CUmemGenericAllocationHandle, CUsurfObject, cuuint64_t;
typedef unsigned cuuint32_t;
typedef hipMemoryType CUmemorytype;
typedef hipPointer_attribute CUpointer_attribute;
typedef hipMemoryAdvise CUmem_advise;
typedef hipMemPool_t CUmemoryPool;
typedef hipMemPoolProps CUmemPoolProps;
typedef hipMemPoolAttr CUmemPool_attribute;
typedef hipMemLocation CUmemLocation;
typedef hipMemLocationType CUmemLocationType;
typedef hipMemAccessDesc CUmemAccessDesc;
typedef hipMemAccessFlags CUmemAccess_flags;
typedef hipMemAllocationType CUmemAllocationType;
typedef hipMemAllocationProp CUmemAllocationProp;
typedef hipMemAllocationHandleType CUmemAllocationHandleType;
typedef hipMemAllocationGranularity_flags CUmemAllocationGranularity_flags;
typedef hipIpcMemHandle_t CUipcMemHandle;
typedef hipMipmappedArray_t CUmipmappedArray;
typedef hipArray_Format CUarray_format;
typedef HIP_ARRAY_DESCRIPTOR CUDA_ARRAY_DESCRIPTOR;
typedef HIP_ARRAY3D_DESCRIPTOR CUDA_ARRAY3D_DESCRIPTOR;
typedef HIPresourcetype CUresourcetype;
typedef HIPaddress_mode CUaddress_mode;
typedef HIPfilter_mode CUfilter_mode;
typedef HIP_TEXTURE_DESC CUDA_TEXTURE_DESC;
typedef HIP_RESOURCE_VIEW_DESC CUDA_RESOURCE_VIEW_DESC;

#define __PLINTH_PLACE(side)                                                                       \
    CUmemorytype side##MemoryType;                                                                 \
    const void *side##Host;                                                                        \
    CUdeviceptr side##Device;                                                                      \
    CUarray side##Array;                                                                           \
    size_t side##Pitch

typedef struct CUDA_MEMCPY2D_st {
    size_t srcXInBytes, srcY;
    __PLINTH_PLACE(src);
    size_t dstXInBytes, dstY;
    __PLINTH_PLACE(dst);
    size_t WidthInBytes, Height;
} CUDA_MEMCPY2D;

typedef struct CUDA_MEMCPY3D_st {
    size_t srcXInBytes, srcY, srcZ, srcLOD;
    __PLINTH_PLACE(src);
    size_t srcHeight, dstXInBytes, dstY, dstZ, dstLOD;
    __PLINTH_PLACE(dst);
    size_t dstHeight, WidthInBytes, Height, Depth;
} CUDA_MEMCPY3D;
#undef __PLINTH_PLACE

typedef struct CUDA_RESOURCE_DESC_st {
    CUresourcetype resType;
    union {
        struct {
            CUarray hArray;
        } array;
        struct {
            CUmipmappedArray hMipmappedArray;
        } mipmap;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            size_t sizeInBytes;
        } linear;
        struct {
            CUdeviceptr devPtr;
            CUarray_format format;
            unsigned numChannels;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
    unsigned flags;
} CUDA_RESOURCE_DESC;

#define CU_MEMORYTYPE_HOST hipMemoryTypeHost
#define CU_MEMORYTYPE_DEVICE hipMemoryTypeDevice
#define CU_MEMORYTYPE_ARRAY hipMemoryTypeArray
#define CU_MEMORYTYPE_UNIFIED hipMemoryTypeUnified
#define CU_POINTER_ATTRIBUTE_CONTEXT HIP_POINTER_ATTRIBUTE_CONTEXT
#define CU_POINTER_ATTRIBUTE_MEMORY_TYPE HIP_POINTER_ATTRIBUTE_MEMORY_TYPE
#define CU_POINTER_ATTRIBUTE_DEVICE_POINTER HIP_POINTER_ATTRIBUTE_DEVICE_POINTER
#define CU_POINTER_ATTRIBUTE_HOST_POINTER HIP_POINTER_ATTRIBUTE_HOST_POINTER
#define CU_POINTER_ATTRIBUTE_SYNC_MEMOPS HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS
#define CU_POINTER_ATTRIBUTE_BUFFER_ID HIP_POINTER_ATTRIBUTE_BUFFER_ID
#define CU_POINTER_ATTRIBUTE_IS_MANAGED HIP_POINTER_ATTRIBUTE_IS_MANAGED
#define CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL
#define CU_POINTER_ATTRIBUTE_RANGE_START_ADDR HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR
#define CU_POINTER_ATTRIBUTE_RANGE_SIZE HIP_POINTER_ATTRIBUTE_RANGE_SIZE
#define CU_POINTER_ATTRIBUTE_MAPPED HIP_POINTER_ATTRIBUTE_MAPPED
#define CU_MEM_ADVISE_SET_READ_MOSTLY hipMemAdviseSetReadMostly
#define CU_MEM_ADVISE_UNSET_READ_MOSTLY hipMemAdviseUnsetReadMostly
#define CU_MEM_ADVISE_SET_PREFERRED_LOCATION hipMemAdviseSetPreferredLocation
#define CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION hipMemAdviseUnsetPreferredLocation
#define CU_MEM_ADVISE_SET_ACCESSED_BY hipMemAdviseSetAccessedBy
#define CU_MEM_ADVISE_UNSET_ACCESSED_BY hipMemAdviseUnsetAccessedBy
#define CU_MEMPOOL_ATTR_RELEASE_THRESHOLD hipMemPoolAttrReleaseThreshold
#define CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT hipMemPoolAttrReservedMemCurrent
#define CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH hipMemPoolAttrReservedMemHigh
#define CU_MEMPOOL_ATTR_USED_MEM_CURRENT hipMemPoolAttrUsedMemCurrent
#define CU_MEMPOOL_ATTR_USED_MEM_HIGH hipMemPoolAttrUsedMemHigh
#define CU_MEM_LOCATION_TYPE_INVALID hipMemLocationTypeInvalid
#define CU_MEM_LOCATION_TYPE_DEVICE hipMemLocationTypeDevice
#define CU_MEM_LOCATION_TYPE_HOST hipMemLocationTypeHost
#define CU_MEM_ALLOCATION_TYPE_INVALID hipMemAllocationTypeInvalid
#define CU_MEM_ALLOCATION_TYPE_PINNED hipMemAllocationTypePinned
#define CU_MEM_HANDLE_TYPE_NONE hipMemHandleTypeNone
#define CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR hipMemHandleTypePosixFileDescriptor
#define CU_MEM_HANDLE_TYPE_WIN32 hipMemHandleTypeWin32
#define CU_MEM_HANDLE_TYPE_WIN32_KMT hipMemHandleTypeWin32Kmt
#define CU_MEM_ALLOC_GRANULARITY_MINIMUM hipMemAllocationGranularityMinimum
#define CU_MEM_ALLOC_GRANULARITY_RECOMMENDED hipMemAllocationGranularityRecommended
#define CU_MEM_ACCESS_FLAGS_PROT_NONE hipMemAccessFlagsProtNone
#define CU_MEM_ACCESS_FLAGS_PROT_READ hipMemAccessFlagsProtRead
#define CU_MEM_ACCESS_FLAGS_PROT_READWRITE hipMemAccessFlagsProtReadWrite
#define CU_MEM_ALLOCATION_COMP_NONE 0
#define CU_MEM_ALLOCATION_COMP_GENERIC 1
#define CU_MEM_ATTACH_SINGLE hipMemAttachSingle
#define CU_MEMHOSTREGISTER_PORTABLE hipHostRegisterPortable
#define CU_MEMHOSTREGISTER_DEVICEMAP hipHostRegisterMapped
#define CU_MEMHOSTREGISTER_READ_ONLY hipHostRegisterReadOnly
#define CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS hipIpcMemLazyEnablePeerAccess
#define CU_DEVICE_CPU hipCpuDeviceId

#define CU_AD_FORMAT_UNSIGNED_INT8 HIP_AD_FORMAT_UNSIGNED_INT8
#define CU_AD_FORMAT_UNSIGNED_INT16 HIP_AD_FORMAT_UNSIGNED_INT16
#define CU_AD_FORMAT_UNSIGNED_INT32 HIP_AD_FORMAT_UNSIGNED_INT32
#define CU_AD_FORMAT_SIGNED_INT8 HIP_AD_FORMAT_SIGNED_INT8
#define CU_AD_FORMAT_SIGNED_INT16 HIP_AD_FORMAT_SIGNED_INT16
#define CU_AD_FORMAT_SIGNED_INT32 HIP_AD_FORMAT_SIGNED_INT32
#define CU_AD_FORMAT_HALF HIP_AD_FORMAT_HALF
#define CU_AD_FORMAT_FLOAT HIP_AD_FORMAT_FLOAT
#define CUDA_ARRAY3D_LAYERED hipArrayLayered
#define CUDA_ARRAY3D_CUBEMAP hipArrayCubemap
#define CUDA_ARRAY3D_TEXTURE_GATHER hipArrayTextureGather
#define CUDA_ARRAY3D_SURFACE_LDST hipArraySurfaceLoadStore
#define CU_RESOURCE_TYPE_ARRAY HIP_RESOURCE_TYPE_ARRAY
#define CU_RESOURCE_TYPE_MIPMAPPED_ARRAY HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY
#define CU_RESOURCE_TYPE_LINEAR HIP_RESOURCE_TYPE_LINEAR
#define CU_RESOURCE_TYPE_PITCH2D HIP_RESOURCE_TYPE_PITCH2D
#define CU_TR_ADDRESS_MODE_WRAP HIP_TR_ADDRESS_MODE_WRAP
#define CU_TR_ADDRESS_MODE_CLAMP HIP_TR_ADDRESS_MODE_CLAMP
#define CU_TR_ADDRESS_MODE_MIRROR HIP_TR_ADDRESS_MODE_MIRROR
#define CU_TR_ADDRESS_MODE_BORDER HIP_TR_ADDRESS_MODE_BORDER
#define CU_TR_FILTER_MODE_POINT HIP_TR_FILTER_MODE_POINT
#define CU_TR_FILTER_MODE_LINEAR HIP_TR_FILTER_MODE_LINEAR
#define CU_TRSF_READ_AS_INTEGER HIP_TRSF_READ_AS_INTEGER
#define CU_TRSF_NORMALIZED_COORDINATES HIP_TRSF_NORMALIZED_COORDINATES
#define CU_TRSF_SRGB HIP_TRSF_SRGB
