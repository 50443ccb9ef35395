// Texture sampling, as ordinary device code over a descriptor in device memory.
//
// A HIP texture object is a value: programs keep it in structures, arrays and variables. A SPIR-V
// image can only be a kernel's own parameter, so it cannot stand for one.
#pragma once

#include <plinth/hip/api/texture.h>
#include <plinth/hip/device/math.h>

namespace __plinth {

// One mipmap level; the smaller ones follow it. Mirrors `Descriptor` in the runtime's texture.rs.
struct Image {
    char *data;
    unsigned long row_pitch, slice_pitch;
    // Width, height, and depth or the count of layers and faces.
    int size[3];
    int levels;
    hipArray_Format format;
    int channels, texel_bytes;
    hipTextureDesc sampling;
};

// Telling the compiler that a pointer is to global memory saves it from looking.
template <class T> __PLINTH_DEVICE const T *global(unsigned long address) {
    return (const T *)(const __attribute__((address_space(1))) T *)address;
}
template <class Object> __PLINTH_DEVICE const Image &image(Object object) {
    return *global<Image>((unsigned long)object);
}

__PLINTH_DEVICE unsigned long address(const Image &image, long x_bytes, int y, int z) {
    return (unsigned long)image.data + z * image.slice_pitch + y * image.row_pitch + x_bytes;
}

template <class T> __PLINTH_DEVICE typename vector_of<T>::scalar &channel(T &texel, int i) {
    return reinterpret_cast<typename vector_of<T>::scalar *>(&texel)[i];
}

__PLINTH_DEVICE float from_srgb(float x) {
    return x <= 0.04045f ? x / 12.92f : pow((x + 0.055f) / 1.055f, 2.4f);
}

// Channel `i` of a texel, converted to C.
template <class C> __PLINTH_DEVICE C decode(const Image &image, unsigned long texel, int i) {
    const hipArray_Format format = image.format;
    const bool is_signed = format & HIP_AD_FORMAT_SIGNED_INT8;
    if (i >= image.channels)
        return 0;
    if (format == HIP_AD_FORMAT_HALF)
        return C(float(global<_Float16>(texel)[i]));
    int value, most;
    if (format == HIP_AD_FORMAT_UNSIGNED_INT8 || format == HIP_AD_FORMAT_SIGNED_INT8) {
        const unsigned char bits = global<unsigned char>(texel)[i];
        value = is_signed ? (signed char)bits : bits, most = 0xff >> is_signed;
    } else if (format == HIP_AD_FORMAT_UNSIGNED_INT16 || format == HIP_AD_FORMAT_SIGNED_INT16) {
        const unsigned short bits = global<unsigned short>(texel)[i];
        value = is_signed ? short(bits) : bits, most = 0xffff >> is_signed;
    } else {
        // Whole words are never converted: programs read floats as integers and back.
        const int bits = global<int>(texel)[i];
        return scalar_kind<C>::value == FLOATING ? C(bit_cast<float>(bits)) : C(bits);
    }
    if (scalar_kind<C>::value != FLOATING || image.sampling.readMode == hipReadModeElementType)
        return C(value);
    const float fraction = fmax(float(value) / float(most), -1.0f);
    return C(image.sampling.sRGB && i < 3 ? from_srgb(fraction) : fraction);
}

// The texel at a position inside the image.
template <class T> __PLINTH_DEVICE T texel(const Image &image, int x, int y, int z) {
    typedef typename vector_of<T>::scalar C;
    const unsigned long at = address(image, long(x) * image.texel_bytes, y, z);
    const bool as_stored = image.texel_bytes == sizeof(T) && image.channels == vector_of<T>::size;
    if (as_stored)
        return *global<T>(at);
    T result;
#pragma unroll
    for (int i = 0; i < vector_of<T>::size; i++)
        channel(result, i) = decode<C>(image, at, i);
    return result;
}

// Brings an index inside, or gives -1 for the border.
__PLINTH_DEVICE int wrap(const Image &image, int axis, int i) {
    const int size = image.size[axis];
    if (unsigned(i) < unsigned(size))
        return i;
    const hipTextureAddressMode mode = image.sampling.addressMode[axis];
    if (mode == hipAddressModeBorder)
        return -1;
    // Only normalised coordinates repeat.
    if (mode == hipAddressModeClamp || !image.sampling.normalizedCoords)
        return i < 0 ? 0 : size - 1;
    const int period = mode == hipAddressModeMirror ? 2 * size : size;
    const int phase = (i % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

// The first D of the indices are subject to the address modes; a layer is always inside.
template <class T, int D> __PLINTH_DEVICE T fetch(const Image &image, int x, int y, int z) {
    x = wrap(image, 0, x);
    if (D > 1)
        y = wrap(image, 1, y);
    if (D > 2)
        z = wrap(image, 2, z);
    if ((x | y | z) >= 0)
        return texel<T>(image, x, y, z);
    T border;
#pragma unroll
    for (int i = 0; i < vector_of<T>::size; i++)
        channel(border, i) = image.sampling.borderColor[i];
    return border;
}

// A coordinate in texels, as the texel at or before it and the weight of the next.
struct Position {
    int index;
    float weight;
};
__PLINTH_DEVICE Position locate(const Image &image, int axis, float x, bool between) {
    if (image.sampling.normalizedCoords)
        x *= image.size[axis];
    // GPUs keep eight bits of a weight.
    if (between)
        x = round((x - 0.5f) * 256) / 256;
    const float whole = floor(x);
    return {int(fmin(fmax(whole, -0x1p30f), 0x1p30f)), x - whole};
}

template <class T> __PLINTH_DEVICE void accumulate(T &sum, float weight, T value) {
#pragma unroll
    for (int i = 0; i < vector_of<T>::size; i++)
        channel(sum, i) += weight * channel(value, i);
}

__PLINTH_DEVICE int clamp_index(int i, int size) { return i < 0 ? 0 : i < size ? i : size - 1; }

template <class T> constexpr bool can_filter() {
    return scalar_kind<typename vector_of<T>::scalar>::value == FLOATING;
}

template <class T, int D>
__device__ T sample(const Image &image, float x, float y, float z, int layer) {
    const bool linear = can_filter<T>() && image.sampling.filterMode == hipFilterModeLinear;
    const Position u = locate(image, 0, x, linear);
    const Position v = D > 1 ? locate(image, 1, y, linear) : Position{};
    const Position w =
        D > 2 ? locate(image, 2, z, linear) : Position{clamp_index(layer, image.size[2]), 0};
    if (!linear)
        return fetch<T, D>(image, u.index, v.index, w.index);
    T sum = {};
#pragma nounroll
    for (int corner = 0; corner < 1 << D; corner++) {
        const int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
        const float weight = (i ? u.weight : 1 - u.weight) * (j ? v.weight : 1 - v.weight) *
                             (k ? w.weight : 1 - w.weight);
        accumulate(sum, weight, fetch<T, D>(image, u.index + i, v.index + j, w.index + k));
    }
    return sum;
}

template <class T, int D>
__device__ T sample_level(const Image &image, float x, float y, float z, int layer, float level) {
    const hipTextureDesc &sampling = image.sampling;
    level = fmin(fmax(level + sampling.mipmapLevelBias, sampling.minMipmapLevelClamp),
                 sampling.maxMipmapLevelClamp);
    level = fmin(fmax(level, 0.0f), float(image.levels - 1));
    if (!can_filter<T>() || sampling.mipmapFilterMode == hipFilterModePoint)
        level = round(level);
    const float weight = level - floor(level);
    T sum = {};
#pragma nounroll
    for (int next = 0; next < 2; next++) {
        const T value = sample<T, D>((&image)[int(level) + next], x, y, z, layer);
        if (weight == 0)
            return value;
        accumulate(sum, next ? weight : 1 - weight, value);
    }
    return sum;
}

// The level at which a step along the steeper gradient is one texel.
__PLINTH_DEVICE float level_of(const Image &image, float3 dx, float3 dy) {
    const float w = image.size[0], h = image.size[1], d = image.size[2];
    return log2(fmax(hypot(hypot(dx.x * w, dx.y * h), dx.z * d),
                     hypot(hypot(dy.x * w, dy.y * h), dy.z * d)));
}

// Where a direction meets the cube.
struct FacePoint {
    float x, y;
    int face;
    float major;
};
__PLINTH_DEVICE FacePoint face_point(const Image &image, float x, float y, float z, int layer) {
    FacePoint p = fabs(x) > fabs(y) && fabs(x) > fabs(z) ? FacePoint{x < 0 ? z : -z, -y, 0, x}
                  : fabs(y) > fabs(z)                    ? FacePoint{x, y < 0 ? -z : z, 2, y}
                                                         : FacePoint{z < 0 ? -x : x, -y, 4, z};
    const float half = (image.sampling.normalizedCoords ? 1 : image.size[0]) * 0.5f;
    p.face += (p.major < 0) + 6 * clamp_index(layer, image.size[2] / 6);
    p.major = fabs(p.major);
    p.x = (p.x / p.major + 1) * half;
    p.y = (p.y / p.major + 1) * half;
    return p;
}

} // namespace __plinth
