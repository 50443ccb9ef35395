// Texture sampling: by the texture units where a texture has a bindless image, and else by ordinary
// device code over its descriptor in device memory.
#pragma once

#include <plinth/hip/api/texture.h>
#include <plinth/hip/device/math.h>
#include <plinth/hip/device/spirv.h>

namespace __plinth {

// One mipmap level; the smaller ones follow it. Mirrors `Descriptor` in the runtime's texture.rs.
struct _Image {
    char *__data;
    unsigned long __row_pitch, __slice_pitch;
    // Width, height, and depth or the count of layers and faces.
    int __size[3];
    int __levels;
    hipArray_Format __format;
    int __channels, __texel_bytes;
    hipTextureDesc __sampling;
};

// Telling the compiler that a pointer is to global memory avoids a run-time check of its address
// space.
template <class _Tp> __PLINTH_DEVICE const _Tp *__in_global(unsigned long __address) {
    return (const _Tp *)(const __attribute__((__address_space__(1))) _Tp *)__address;
}
__PLINTH_STANDS_FOR("read_only.constant")
__device__ inline const void *__unchanging(const void *__address) { return __address; }
template <class _Object> __PLINTH_DEVICE const _Image &__image(_Object __object) {
    return *(const _Image *)__unchanging(__in_global<_Image>((unsigned long)__object));
}

// A driver that has texture units replaces these, the first by 1. No other calls the rest.
__PLINTH_STANDS_FOR("texture.present") __device__ inline int __has_texture_units() { return 0; }
#define __PLINTH_READS(name, shape, ...)                                                           \
    __PLINTH_STANDS_FOR("texture." shape ".f32")                                                   \
    __device__ inline void name(float *, unsigned long, __VA_ARGS__) {}                            \
    __PLINTH_STANDS_FOR("texture." shape ".s32")                                                   \
    __device__ inline void name(int *, unsigned long, __VA_ARGS__) {}
template <int _Dp, bool _Layered> struct _Units;
#define __PLINTH_UNITS(D, layered, shape)                                                          \
    __PLINTH_READS(__read_##shape, #shape, float, float, float, float)                             \
    template <> struct _Units<D, layered> {                                                        \
        template <class... _Ap> static __PLINTH_DEVICE void __read(_Ap... __arguments) {           \
            __read_##shape(__arguments...);                                                        \
        }                                                                                          \
    };
// clang-format off
__PLINTH_READS(__read_buffer, "buffer", int)
__PLINTH_UNITS(1, false, 1d) __PLINTH_UNITS(2, false, 2d) __PLINTH_UNITS(3, false, 3d)
__PLINTH_UNITS(1, true, a1d) __PLINTH_UNITS(2, true, a2d)
#undef __PLINTH_UNITS
#undef __PLINTH_READS

// The handle of a texture's bindless image, or 0.
__PLINTH_DEVICE unsigned long __handle(const _Image &__image) {
    return reinterpret_cast<const unsigned long *>(&__image)[-1];
}
// clang-format on

// The runtime sets a bit of the global offset if any texture has no image. A kernel is compiled
// apart for an offset of 0, and then has only the texture units' code.
template <class _Tp> __PLINTH_DEVICE bool __is_in_units(const _Image &__image) {
    typedef typename __vector_of<_Tp>::__scalar _Cp;
    return __is_arithmetic(_Cp) && sizeof(_Cp) <= 4 && __has_texture_units() &&
           (!(__spirv_BuiltInGlobalOffset(0) & 2) || __handle(__image));
}

// The four words that the units give for a texel of this type.
template <class _Tp, bool = __is_floating_point(typename __vector_of<_Tp>::__scalar)>
struct _Reading : __exactly<int[4]> {};
template <class _Tp> struct _Reading<_Tp, true> : __exactly<float[4]> {};

__PLINTH_DEVICE unsigned long __address(const _Image &__image, long __x_bytes, int y, int z) {
    return (unsigned long)__image.__data + z * __image.__slice_pitch + y * __image.__row_pitch +
           __x_bytes;
}

template <class _Tp>
__PLINTH_DEVICE typename __vector_of<_Tp>::__scalar &__channel(_Tp &__texel, int __i) {
    return reinterpret_cast<typename __vector_of<_Tp>::__scalar *>(&__texel)[__i];
}

template <class _Tp, class _Word> __PLINTH_DEVICE _Tp __from_words(const _Word *__words) {
    _Tp __result;
#pragma unroll
    for (int __i = 0; __i < __vector_of<_Tp>::__size; __i++)
        __channel(__result, __i) = __words[__i];
    return __result;
}

__PLINTH_DEVICE float __from_srgb(float x) {
    return x <= 0.04045f ? x / 12.92f : pow((x + 0.055f) / 1.055f, 2.4f);
}

// Channel `i` of a texel, converted to C.
template <class _Cp>
__PLINTH_DEVICE _Cp __decode(const _Image &__image, unsigned long __texel, int __i) {
    const hipArray_Format __format = __image.__format;
    const bool __has_sign = __format & HIP_AD_FORMAT_SIGNED_INT8;
    if (__i >= __image.__channels)
        return 0;
    if (__format == HIP_AD_FORMAT_HALF)
        return _Cp(float(__in_global<_Float16>(__texel)[__i]));
    int __value, __most;
    if (__format == HIP_AD_FORMAT_UNSIGNED_INT8 || __format == HIP_AD_FORMAT_SIGNED_INT8) {
        const unsigned char __bits = __in_global<unsigned char>(__texel)[__i];
        __value = __has_sign ? (signed char)__bits : __bits, __most = 0xff >> __has_sign;
    } else if (__format == HIP_AD_FORMAT_UNSIGNED_INT16 || __format == HIP_AD_FORMAT_SIGNED_INT16) {
        const unsigned short __bits = __in_global<unsigned short>(__texel)[__i];
        __value = __has_sign ? short(__bits) : __bits, __most = 0xffff >> __has_sign;
    } else {
        // Whole words are never converted: programs read floats as integers and back.
        const int __bits = __in_global<int>(__texel)[__i];
        return __scalar_kind<_Cp>::__value == _FLOATING ? _Cp(__bit_cast<float>(__bits))
                                                        : _Cp(__bits);
    }
    if (__scalar_kind<_Cp>::__value != _FLOATING ||
        __image.__sampling.readMode == hipReadModeElementType)
        return _Cp(__value);
    const float __fraction = fmax(float(__value) / float(__most), -1.0f);
    return _Cp(__image.__sampling.sRGB && __i < 3 ? __from_srgb(__fraction) : __fraction);
}

// The texel at a position inside the image.
template <class _Tp> __PLINTH_DEVICE _Tp __texel(const _Image &__image, int x, int y, int z) {
    typedef typename __vector_of<_Tp>::__scalar _Cp;
    const unsigned long __at = __address(__image, long(x) * __image.__texel_bytes, y, z);
    const bool __as_stored =
        __image.__texel_bytes == sizeof(_Tp) && __image.__channels == __vector_of<_Tp>::__size;
    if (__as_stored)
        return *__in_global<_Tp>(__at);
    _Tp __result;
#pragma unroll
    for (int __i = 0; __i < __vector_of<_Tp>::__size; __i++)
        __channel(__result, __i) = __decode<_Cp>(__image, __at, __i);
    return __result;
}

// Applies the address mode to an index, or gives -1 for the border.
__PLINTH_DEVICE int __wrap(const _Image &__image, int __axis, int __i) {
    const int __size = __image.__size[__axis];
    if (unsigned(__i) < unsigned(__size))
        return __i;
    const hipTextureAddressMode __mode = __image.__sampling.addressMode[__axis];
    if (__mode == hipAddressModeBorder)
        return -1;
    // Only normalised coordinates repeat.
    if (__mode == hipAddressModeClamp || !__image.__sampling.normalizedCoords)
        return __i < 0 ? 0 : __size - 1;
    const int __period = __mode == hipAddressModeMirror ? 2 * __size : __size;
    const int __phase = (__i % __period + __period) % __period;
    return __phase < __size ? __phase : __period - 1 - __phase;
}

// The first D of the indices are subject to the address modes; a layer is always inside.
template <class _Tp, int _Dp>
__PLINTH_DEVICE _Tp __fetch(const _Image &__image, int x, int y, int z) {
    x = __wrap(__image, 0, x);
    if (_Dp > 1)
        y = __wrap(__image, 1, y);
    if (_Dp > 2)
        z = __wrap(__image, 2, z);
    if ((x | y | z) >= 0)
        return __texel<_Tp>(__image, x, y, z);
    _Tp __border;
#pragma unroll
    for (int __i = 0; __i < __vector_of<_Tp>::__size; __i++)
        __channel(__border, __i) = __image.__sampling.borderColor[__i];
    return __border;
}

// A coordinate in texels, as the texel at or before it and the weight of the next.
struct _Position {
    int index;
    float __weight;
};
__PLINTH_DEVICE _Position __locate(const _Image &__image, int __axis, float x, bool __between) {
    if (__image.__sampling.normalizedCoords)
        x *= __image.__size[__axis];
    // GPUs keep eight bits of a weight.
    if (__between)
        x = round((x - 0.5f) * 256) / 256;
    const float __whole = floor(x);
    return {int(fmin(fmax(__whole, -0x1p30f), 0x1p30f)), x - __whole};
}

template <class _Tp> __PLINTH_DEVICE void __accumulate(_Tp &__sum, float __weight, _Tp __value) {
#pragma unroll
    for (int __i = 0; __i < __vector_of<_Tp>::__size; __i++)
        __channel(__sum, __i) += __weight * __channel(__value, __i);
}

__PLINTH_DEVICE int __clamp_index(int __i, int __size) {
    return __i < 0 ? 0 : __i < __size ? __i : __size - 1;
}

template <class _Tp> constexpr bool __can_filter() {
    return __scalar_kind<typename __vector_of<_Tp>::__scalar>::__value == _FLOATING;
}

template <class _Tp, int _Dp>
__device__ _Tp __sample(const _Image &__image, float x, float y, float z, int __layer) {
    const bool linear = __can_filter<_Tp>() && __image.__sampling.filterMode == hipFilterModeLinear;
    const _Position __u = __locate(__image, 0, x, linear);
    const _Position __v = _Dp > 1 ? __locate(__image, 1, y, linear) : _Position{};
    const _Position w = _Dp > 2 ? __locate(__image, 2, z, linear)
                                : _Position{__clamp_index(__layer, __image.__size[2]), 0};
    if (!linear)
        return __fetch<_Tp, _Dp>(__image, __u.index, __v.index, w.index);
    _Tp __sum = {};
#pragma nounroll
    for (int __corner = 0; __corner < 1 << _Dp; __corner++) {
        const int __i = __corner & 1, __j = __corner >> 1 & 1, __k = __corner >> 2;
        const float __weight = (__i ? __u.__weight : 1 - __u.__weight) *
                               (__j ? __v.__weight : 1 - __v.__weight) *
                               (__k ? w.__weight : 1 - w.__weight);
        __accumulate(__sum, __weight,
                     __fetch<_Tp, _Dp>(__image, __u.index + __i, __v.index + __j, w.index + __k));
    }
    return __sum;
}

// A level with the texture's bias and limits. It is whole unless two are to be blended.
template <class _Tp> __PLINTH_DEVICE float __adjusted(const _Image &__image, float __level) {
    const hipTextureDesc &__sampling = __image.__sampling;
    // The bounds are the same for every read, so they come first.
    const float __last = __image.__levels - 1;
    const float __least = fmin(fmax(__sampling.minMipmapLevelClamp, 0.0f), __last);
    const float __most = fmin(fmax(__sampling.maxMipmapLevelClamp, 0.0f), __last);
    __level = fmin(fmax(__level + __sampling.mipmapLevelBias, __least), __most);
    if (!__can_filter<_Tp>() || __sampling.mipmapFilterMode == hipFilterModePoint)
        __level = floor(__level + 0.5f);
    return __level;
}

template <class _Tp, int _Dp>
__device__ _Tp __sample_level(const _Image &__image, float x, float y, float z, int __layer,
                              float __level) {
    __level = __adjusted<_Tp>(__image, __level);
    const float __weight = __level - floor(__level);
    _Tp __sum = {};
#pragma nounroll
    for (int __next = 0; __next < 2; __next++) {
        const _Tp __value = __sample<_Tp, _Dp>((&__image)[int(__level) + __next], x, y, z, __layer);
        if (__weight == 0)
            return __value;
        __accumulate(__sum, __next ? __weight : 1 - __weight, __value);
    }
    return __sum;
}

// A layer takes the first axis that the texture lacks.
template <class _Tp, int _Dp, bool _Layered>
__PLINTH_DEVICE _Tp __from_units(const _Image &__image, float x, float y, float z, int __layer,
                                 float __level) {
    typename _Reading<_Tp>::__type __words;
    _Units<_Dp, _Layered>::__read(__words, __handle(__image), x, _Dp > 1 ? y : float(__layer),
                                  _Dp > 2 ? z : float(__layer), __level);
    return __from_words<_Tp>(__words);
}

template <class _Tp, int _Dp, bool _Layered>
__PLINTH_DEVICE _Tp __read(const _Image &__image, float x, float y, float z, int __layer) {
    if (__is_in_units<_Tp>(__image))
        return __from_units<_Tp, _Dp, _Layered>(__image, x, y, z, __layer, 0);
    return __sample<_Tp, _Dp>(__image, x, y, z, __layer);
}

template <class _Tp, int _Dp, bool _Layered>
__PLINTH_DEVICE _Tp __read_level(const _Image &__image, float x, float y, float z, int __layer,
                                 float __level) {
    if (__is_in_units<_Tp>(__image))
        return __from_units<_Tp, _Dp, _Layered>(__image, x, y, z, __layer,
                                                __adjusted<_Tp>(__image, __level));
    return __sample_level<_Tp, _Dp>(__image, x, y, z, __layer, __level);
}

// The level at which a step along the steeper gradient is one texel.
__PLINTH_DEVICE float __level_of(const _Image &__image, float3 __dx, float3 __dy) {
    const float w = __image.__size[0], __h = __image.__size[1], __d = __image.__size[2];
    return log2(fmax(hypot(hypot(__dx.x * w, __dx.y * __h), __dx.z * __d),
                     hypot(hypot(__dy.x * w, __dy.y * __h), __dy.z * __d)));
}

// Where a direction meets the cube.
struct _FacePoint {
    float x, y;
    int __face;
    float __major;
};
__PLINTH_DEVICE _FacePoint __face_point(const _Image &__image, float x, float y, float z,
                                        int __layer) {
    _FacePoint __p = fabs(x) > fabs(y) && fabs(x) > fabs(z) ? _FacePoint{x < 0 ? z : -z, -y, 0, x}
                     : fabs(y) > fabs(z)                    ? _FacePoint{x, y < 0 ? -z : z, 2, y}
                                                            : _FacePoint{z < 0 ? -x : x, -y, 4, z};
    const float half = (__image.__sampling.normalizedCoords ? 1 : __image.__size[0]) * 0.5f;
    __p.__face += (__p.__major < 0) + 6 * __clamp_index(__layer, __image.__size[2] / 6);
    __p.__major = fabs(__p.__major);
    __p.x = (__p.x / __p.__major + 1) * half;
    __p.y = (__p.y / __p.__major + 1) * half;
    return __p;
}

} // namespace __plinth
