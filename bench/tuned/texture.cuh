// Textures of floats, and the host's version of their filtering.
#pragma once

#include "tuned.cuh"

// The hardware's weights have eight bits.
constexpr double FILTER_ERROR = 0.01;

inline void fill(cudaArray_t array, const std::vector<float> &texels, cudaExtent extent) {
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr((void *)texels.data(), extent.width * sizeof(float),
                                      extent.width, extent.height);
    copy.dstArray = array, copy.extent = extent, copy.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&copy));
}

// It filters linearly, between levels too, and repeats its normalised coordinates.
inline cudaTextureObject_t filtered(cudaResourceDesc resource) {
    cudaTextureDesc sampling = {};
    sampling.filterMode = sampling.mipmapFilterMode = cudaFilterModeLinear;
    sampling.normalizedCoords = 1, sampling.maxMipmapLevelClamp = 16;
    cudaTextureObject_t texture;
    OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    return texture;
}

inline cudaTextureObject_t filtered(const std::vector<float> &texels, cudaExtent extent,
                                    unsigned flags = 0) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
    extent.depth = std::max<size_t>(extent.depth, 1);
    fill(resource.res.array.array, texels, extent);
    return filtered(resource);
}

// Blends `at` of the two texels around a coordinate. `side` is a power of two.
template <class F> double blend(double coordinate, int side, F at) {
    const double place = coordinate * side - 0.5, first = std::floor(place);
    return at(int(first) & (side - 1)) * (1 - (place - first)) +
           at(int(first + 1) & (side - 1)) * (place - first);
}

inline double bilinear(const float *texels, int side, double u, double v) {
    return blend(v, side, [&](int y) {
        return blend(u, side, [&](int x) { return texels[y * side + x]; });
    });
}
