// The C++ forms of the host API, which take typed pointers, variables and kernels as they are.
#pragma once

#include <hip/hip_runtime_api.h>

template <class T> hipError_t hipMalloc(T **ptr, size_t bytes) {
    return hipMalloc((void **)ptr, bytes);
}
template <class T> hipError_t hipMallocPitch(T **ptr, size_t *pitch, size_t width, size_t height) {
    return hipMallocPitch((void **)ptr, pitch, width, height);
}
template <class T>
hipError_t hipMallocManaged(T **ptr, size_t bytes, unsigned flags = hipMemAttachGlobal) {
    return hipMallocManaged((void **)ptr, bytes, flags);
}
template <class T> hipError_t hipHostMalloc(T **ptr, size_t bytes, unsigned flags = 0) {
    return hipHostMalloc((void **)ptr, bytes, flags);
}
template <class T> hipError_t hipHostAlloc(T **ptr, size_t bytes, unsigned flags = 0) {
    return hipHostAlloc((void **)ptr, bytes, flags);
}
template <class T> hipError_t hipMallocHost(T **ptr, size_t bytes, unsigned flags = 0) {
    return hipHostMalloc((void **)ptr, bytes, flags);
}
template <class T> hipError_t hipHostGetDevicePointer(T **device, void *host, unsigned flags) {
    return hipHostGetDevicePointer((void **)device, host, flags);
}
template <class T> hipError_t hipMallocAsync(T **ptr, size_t bytes, hipStream_t stream) {
    return hipMallocAsync((void **)ptr, bytes, stream);
}
template <class T>
hipError_t hipMallocAsync(T **ptr, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
    return hipMallocFromPoolAsync((void **)ptr, bytes, pool, stream);
}
template <class T>
hipError_t hipMallocFromPoolAsync(T **ptr, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
    return hipMallocFromPoolAsync((void **)ptr, bytes, pool, stream);
}
inline hipError_t hipEventCreate(hipEvent_t *event, unsigned flags) {
    return hipEventCreateWithFlags(event, flags);
}
inline hipError_t hipGraphInstantiate(hipGraphExec_t *exec, hipGraph_t graph,
                                      unsigned long long flags = 0) {
    return hipGraphInstantiateWithFlags(exec, graph, flags);
}

namespace __plinth {
// A symbol may be given as the variable itself or, when that is a temporary, as its address.
template <class T> const void *symbol_address(const volatile T &variable) {
    return (const void *)&variable;
}
template <class T> const void *symbol_address(T *&&address) { return (const void *)address; }
inline const void *symbol_address(decltype(nullptr)) { return nullptr; }
} // namespace __plinth

#define __PLINTH_SYMBOL __plinth::symbol_address(static_cast<T &&>(symbol))
template <class T> hipError_t hipGetSymbolAddress(void **ptr, T &&symbol) {
    return hipGetSymbolAddress(ptr, __PLINTH_SYMBOL);
}
template <class T> hipError_t hipGetSymbolSize(size_t *bytes, T &&symbol) {
    return hipGetSymbolSize(bytes, __PLINTH_SYMBOL);
}
template <class T>
hipError_t hipMemcpyToSymbol(T &&symbol, const void *src, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
    return hipMemcpyToSymbol(__PLINTH_SYMBOL, src, bytes, offset, kind);
}
template <class T>
hipError_t hipMemcpyFromSymbol(void *dst, T &&symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    return hipMemcpyFromSymbol(dst, __PLINTH_SYMBOL, bytes, offset, kind);
}
template <class T>
hipError_t hipMemcpyToSymbolAsync(T &&symbol, const void *src, size_t bytes, size_t offset = 0,
                                  hipMemcpyKind kind = hipMemcpyHostToDevice,
                                  hipStream_t stream = 0) {
    return hipMemcpyToSymbolAsync(__PLINTH_SYMBOL, src, bytes, offset, kind, stream);
}
template <class T>
hipError_t hipMemcpyFromSymbolAsync(void *dst, T &&symbol, size_t bytes, size_t offset = 0,
                                    hipMemcpyKind kind = hipMemcpyDeviceToHost,
                                    hipStream_t stream = 0) {
    return hipMemcpyFromSymbolAsync(dst, __PLINTH_SYMBOL, bytes, offset, kind, stream);
}
#undef __PLINTH_SYMBOL

template <class... A>
hipError_t hipLaunchKernel(void (*kernel)(A...), dim3 grid, dim3 block, void **arguments,
                           size_t shared = 0, hipStream_t stream = 0) {
    return hipLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
}
template <class K> hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, K *kernel) {
    return hipFuncGetAttributes(attributes, (const void *)kernel);
}
template <class K>
hipError_t hipFuncSetAttribute(K *kernel, hipFuncAttribute attribute, int value) {
    return hipFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class K> hipError_t hipFuncSetCacheConfig(K *kernel, hipFuncCache_t config) {
    return hipFuncSetCacheConfig((const void *)kernel, config);
}
template <class K> hipError_t hipFuncSetSharedMemConfig(K *kernel, hipSharedMemConfig config) {
    return hipFuncSetSharedMemConfig((const void *)kernel, config);
}
template <class K>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, K kernel, int blockSize,
                                                        size_t shared) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize,
                                                        shared);
}
template <class K>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, K kernel,
                                                                 int blockSize, size_t shared,
                                                                 unsigned flags = 0) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                 blockSize, shared, flags);
}
template <class K>
hipError_t hipOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, K kernel,
                                             size_t shared = 0, int blockSizeLimit = 0) {
    return hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, (const void *)kernel, shared,
                                             blockSizeLimit);
}
template <class K>
hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize, K kernel,
                                                      size_t shared = 0, int blockSizeLimit = 0,
                                                      unsigned flags = 0) {
    if (flags > hipOccupancyDisableCachingOverride)
        return hipErrorInvalidValue;
    return hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, shared, blockSizeLimit);
}

// Tries each whole number of warps, from the largest down, for the most resident threads.
template <class F, class K>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *gridSize, int *blockSize,
                                                                  K kernel, F sharedFor,
                                                                  int blockSizeLimit = 0,
                                                                  unsigned flags = 0) {
    if (!gridSize || !blockSize || !(const void *)kernel)
        return hipErrorInvalidValue;
    int grid = 0, largest = 0, device = 0, processors = 0, mostThreads = 0;
    hipError_t error = hipOccupancyMaxPotentialBlockSizeWithFlags(&grid, &largest, kernel, 0,
                                                                  blockSizeLimit, flags);
    if (!error)
        error = hipGetDevice(&device);
    if (!error)
        error = hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, device);
    *gridSize = *blockSize = 0;
    for (int size = largest; size > 0 && !error; size = (size - 1) / 32 * 32) {
        int blocks = 0;
        error =
            hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, sharedFor(size));
        if (blocks * size > mostThreads) {
            mostThreads = blocks * size;
            *gridSize = blocks * processors;
            *blockSize = size;
        }
    }
    return error;
}
template <class F, class K>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize, K kernel,
                                                         F sharedFor, int blockSizeLimit = 0) {
    return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel,
                                                                  sharedFor, blockSizeLimit);
}

// Types that no texture can hold give the kind `None`.
template <class T> hipChannelFormatDesc hipCreateChannelDesc() {
    typedef typename __plinth::vector_of<T>::scalar Channel;
    const int count = __plinth::vector_of<T>::size, bits = 8 * sizeof(Channel);
    const int kind = __plinth::scalar_kind<Channel>::value;
    if (kind == hipChannelFormatKindNone || bits > 32)
        return {0, 0, 0, 0, hipChannelFormatKindNone};
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
            hipChannelFormatKind(kind)};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf() {
    return {16, 0, 0, 0, hipChannelFormatKindFloat};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() { return hipCreateChannelDescHalf(); }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
    return {16, 16, 0, 0, hipChannelFormatKindFloat};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
    return {16, 16, 16, 16, hipChannelFormatKindFloat};
}

// The attribute makes clang give each such variable a twin on the device, and register the pair.
#ifdef __HIP__
#define __PLINTH_TEXTURE_TYPE __attribute__((device_builtin_texture_type))
#else
#define __PLINTH_TEXTURE_TYPE
#endif
template <class T, int Type = hipTextureType1D, hipTextureReadMode Mode = hipReadModeElementType>
struct __PLINTH_TEXTURE_TYPE texture : textureReference {
    texture(int normalizedCoords = 0, hipTextureFilterMode filter = hipFilterModePoint,
            hipTextureAddressMode address = hipAddressModeClamp,
            hipChannelFormatDesc channels = hipCreateChannelDesc<T>())
        : textureReference() {
        normalized = normalizedCoords;
        readMode = Mode;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = address;
        channelDesc = channels;
    }
};

inline hipError_t hipBindTexture(size_t *offset, const textureReference &texture, const void *ptr,
                                 const hipChannelFormatDesc &format, size_t bytes = UINT32_MAX) {
    return hipBindTexture(offset, &texture, ptr, &format, bytes);
}
inline hipError_t hipBindTexture(size_t *offset, const textureReference &texture, const void *ptr,
                                 size_t bytes = UINT32_MAX) {
    return hipBindTexture(offset, &texture, ptr, &texture.channelDesc, bytes);
}
inline hipError_t hipBindTexture2D(size_t *offset, const textureReference &texture, const void *ptr,
                                   const hipChannelFormatDesc &format, size_t width, size_t height,
                                   size_t pitch) {
    return hipBindTexture2D(offset, &texture, ptr, &format, width, height, pitch);
}
inline hipError_t hipBindTexture2D(size_t *offset, const textureReference &texture, const void *ptr,
                                   size_t width, size_t height, size_t pitch) {
    return hipBindTexture2D(offset, &texture, ptr, &texture.channelDesc, width, height, pitch);
}
inline hipError_t hipBindTextureToArray(const textureReference &texture, hipArray_const_t array,
                                        const hipChannelFormatDesc &format) {
    return hipBindTextureToArray(&texture, array, &format);
}
inline hipError_t hipBindTextureToArray(const textureReference &texture, hipArray_const_t array) {
    return hipBindTextureToArray(&texture, array, &texture.channelDesc);
}
inline hipError_t hipUnbindTexture(const textureReference &texture) {
    return hipUnbindTexture(&texture);
}
