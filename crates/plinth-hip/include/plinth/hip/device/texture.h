// The texture and surface functions.
#pragma once

#include <hip/hip_runtime_api.h>
#include <plinth/hip/device/libc.h>
#include <plinth/hip/device/sampler.h>

namespace __plinth {
// What a texture reference returns.
template <class _Tp, hipTextureReadMode Mode> struct __read_as : __exactly<_Tp> {};
template <class _Tp>
struct __read_as<_Tp, hipReadModeNormalizedFloat>
    : __exactly<typename __vector_type<float, __vector_of<_Tp>::__is_vector *
                                                  __vector_of<_Tp>::__size>::__type> {};
template <> struct __vector_type<float, 0> : __exactly<float> {};

// Volatile, since clang does not know that the host writes a static reference.
// On the device a reference is only the object that it is bound to.
__PLINTH_DEVICE hipTextureObject_t __bound_to(const textureReference &__reference) {
    return *reinterpret_cast<const hipTextureObject_t *>(&__reference);
}

__PLINTH_DEVICE float3 __gradient(float __d) { return make_float3(__d, 0, 0); }
__PLINTH_DEVICE float3 __gradient(float2 __d) { return make_float3(__d.x, __d.y, 0); }
__PLINTH_DEVICE float3 __gradient(float4 __d) { return make_float3(__d.x, __d.y, __d.z); }

template <class _Tp> __PLINTH_DEVICE _Tp __fetch_linear(const _Image &__image, int x) {
    if (__is_in_units<_Tp>(__image)) {
        typename _Reading<_Tp>::__type __words;
        __read_buffer(__words, __handle(__image), x);
        return __from_words<_Tp>(__words);
    }
    return unsigned(x) < unsigned(__image.__size[0]) ? __texel<_Tp>(__image, x, 0, 0) : _Tp{};
}

template <class _Tp> __device__ _Tp __gather(const _Image &__image, float x, float y, int __which) {
    const int __i = __locate(__image, 0, x, true).index, __j = __locate(__image, 1, y, true).index;
    _Tp __result;
#pragma nounroll
    for (int __corner = 0; __corner < 4; __corner++) {
        // Anticlockwise from the lower left.
        _Tp __value = __fetch<_Tp, 2>(__image, __i + (__corner == 1 || __corner == 2),
                                      __j + (__corner < 2), 0);
        __channel(__result, __corner) = __channel(__value, __which & 3);
    }
    return __result;
}

template <class _Tp>
__device__ _Tp __cube(const _Image &__image, float x, float y, float z, int __layer,
                      float __level) {
    const _FacePoint __p = __face_point(__image, x, y, z, __layer);
    return __read_level<_Tp, 2, true>(__image, __p.x, __p.y, 0, __p.__face, __level);
}
__PLINTH_DEVICE float __cube_level(const _Image &__image, float x, float y, float z, float4 __dx,
                                   float4 __dy) {
    const float __steepest =
        fmax(hypot(hypot(__dx.x, __dx.y), __dx.z), hypot(hypot(__dy.x, __dy.y), __dy.z));
    return log2(__steepest * __image.__size[0] / (2 * __face_point(__image, x, y, z, 0).__major));
}

// Where a surface access goes, or null when it is outside and is to be dropped.
template <class _Tp>
__PLINTH_DEVICE _Tp *__surface_texel(const _Image &__image, int __x_bytes, int y, int z,
                                     int __boundary) {
    const int __starts = __image.__size[0] * __image.__texel_bytes - int(sizeof(_Tp)) + 1;
    const int __inside_x = __clamp_index(__x_bytes, __starts),
              __inside_y = __clamp_index(y, __image.__size[1]),
              __inside_z = __clamp_index(z, __image.__size[2]);
    if ((__inside_x != __x_bytes || __inside_y != y || __inside_z != z) &&
        __boundary != hipBoundaryModeClamp) {
        if (__boundary == hipBoundaryModeTrap)
            __assert_fail("the access is inside the surface", "", 0, "");
        return nullptr;
    }
    return const_cast<_Tp *>(
        __in_global<_Tp>(__address(__image, __inside_x, __inside_y, __inside_z)));
}
} // namespace __plinth

// Each function in its three forms: returning the texel, storing it, and on a texture reference.
#define __PLINTH_TEX(name, parameters, arguments, value)                                           \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE _Tp name(hipTextureObject_t __object, __PLINTH_LIST parameters) {              \
        using namespace __plinth;                                                                  \
        const _Image &__i = __plinth::__image(__object);                                           \
        return value;                                                                              \
    }                                                                                              \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE void name(_Tp *__output, hipTextureObject_t __object,                          \
                              __PLINTH_LIST parameters) {                                          \
        *__output = name<_Tp>(__object, __PLINTH_LIST arguments);                                  \
    }                                                                                              \
    template <class _Tp, int Type, hipTextureReadMode Mode,                                        \
              class _Rp = typename __plinth::__read_as<_Tp, Mode>::__type>                         \
    __PLINTH_DEVICE _Rp name(const texture<_Tp, Type, Mode> &__reference,                          \
                             __PLINTH_LIST parameters) {                                           \
        return name<_Rp>(__plinth::__bound_to(__reference), __PLINTH_LIST arguments);              \
    }

// A function with its `Lod` and `Grad` kin. `point` is x, y, z and the layer.
#define __PLINTH_TEX_FAMILY(name, D, layered, Gradient, parameters, arguments, point)              \
    __PLINTH_TEX(name, parameters, arguments,                                                      \
                 (__plinth::__read<_Tp, D, layered>(__i, __PLINTH_LIST point)))                    \
    __PLINTH_TEX(name##Lod, (__PLINTH_LIST parameters, float __level),                             \
                 (__PLINTH_LIST arguments, __level),                                               \
                 (__plinth::__read_level<_Tp, D, layered>(__i, __PLINTH_LIST point, __level)))     \
    __PLINTH_TEX(name##Grad, (__PLINTH_LIST parameters, Gradient __dx, Gradient __dy),             \
                 (__PLINTH_LIST arguments, __dx, __dy),                                            \
                 (__plinth::__read_level<_Tp, D, layered>(                                         \
                     __i, __PLINTH_LIST point,                                                     \
                     __level_of(__i, __plinth::__gradient(__dx), __plinth::__gradient(__dy)))))

#define __PLINTH_CUBE_FAMILY(name, parameters, arguments, layer)                                   \
    __PLINTH_TEX(name, parameters, arguments, __plinth::__cube<_Tp>(__i, x, y, z, layer, 0))       \
    __PLINTH_TEX(name##Lod, (__PLINTH_LIST parameters, float __level),                             \
                 (__PLINTH_LIST arguments, __level),                                               \
                 __plinth::__cube<_Tp>(__i, x, y, z, layer, __level))                              \
    __PLINTH_TEX(                                                                                  \
        name##Grad, (__PLINTH_LIST parameters, float4 __dx, float4 __dy),                          \
        (__PLINTH_LIST arguments, __dx, __dy),                                                     \
        __plinth::__cube<_Tp>(__i, x, y, z, layer, __cube_level(__i, x, y, z, __dx, __dy)))

// clang-format off
__PLINTH_TEX(tex1Dfetch, (int x), (x), __fetch_linear<_Tp>(__i, x))
__PLINTH_TEX_FAMILY(tex1D, 1, false, float, (float x), (x), (x, 0, 0, 0))
__PLINTH_TEX_FAMILY(tex2D, 2, false, float2, (float x, float y), (x, y), (x, y, 0, 0))
__PLINTH_TEX_FAMILY(tex3D, 3, false, float4, (float x, float y, float z), (x, y, z), (x, y, z, 0))
__PLINTH_TEX_FAMILY(tex1DLayered, 1, true, float, (float x, int __layer), (x, __layer), (x, 0, 0, __layer))
__PLINTH_TEX_FAMILY(tex2DLayered, 2, true, float2, (float x, float y, int __layer), (x, y, __layer),
                    (x, y, 0, __layer))
__PLINTH_CUBE_FAMILY(texCubemap, (float x, float y, float z), (x, y, z), 0)
__PLINTH_CUBE_FAMILY(texCubemapLayered, (float x, float y, float z, int __layer), (x, y, z, __layer),
                     __layer)
// clang-format on
#undef __PLINTH_CUBE_FAMILY
#undef __PLINTH_TEX_FAMILY
#undef __PLINTH_TEX

template <class _Tp>
__PLINTH_DEVICE _Tp tex2Dgather(hipTextureObject_t __object, float x, float y, int __channel = 0) {
    return __plinth::__gather<_Tp>(__plinth::__image(__object), x, y, __channel);
}
template <class _Tp>
__PLINTH_DEVICE void tex2Dgather(_Tp *__output, hipTextureObject_t __object, float x, float y,
                                 int __channel = 0) {
    *__output = tex2Dgather<_Tp>(__object, x, y, __channel);
}

#ifdef __PLINTH_CUDA__
#define __PLINTH_BOUNDARY int __boundary = hipBoundaryModeTrap
#else
#define __PLINTH_BOUNDARY int __boundary = hipBoundaryModeZero
#endif
// As in CUDA, x counts bytes.
#define __PLINTH_SURF(name, parameters, point)                                                     \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE void name##read(_Tp *__output, hipSurfaceObject_t __surface,                   \
                                    __PLINTH_LIST parameters, __PLINTH_BOUNDARY) {                 \
        _Tp *__at = __plinth::__surface_texel<_Tp>(__plinth::__image(__surface),                   \
                                                   __PLINTH_LIST point, __boundary);               \
        *__output = __at ? *__at : _Tp{};                                                          \
    }                                                                                              \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE _Tp name##read(hipSurfaceObject_t __surface, __PLINTH_LIST parameters,         \
                                   __PLINTH_BOUNDARY) {                                            \
        _Tp *__at = __plinth::__surface_texel<_Tp>(__plinth::__image(__surface),                   \
                                                   __PLINTH_LIST point, __boundary);               \
        return __at ? *__at : _Tp{};                                                               \
    }                                                                                              \
    template <class _Tp>                                                                           \
    __PLINTH_DEVICE void name##write(_Tp __value, hipSurfaceObject_t __surface,                    \
                                     __PLINTH_LIST parameters, __PLINTH_BOUNDARY) {                \
        _Tp *__at = __plinth::__surface_texel<_Tp>(__plinth::__image(__surface),                   \
                                                   __PLINTH_LIST point, __boundary);               \
        if (__at)                                                                                  \
            *__at = __value;                                                                       \
    }
// clang-format off
__PLINTH_SURF(surf1D, (int x), (x, 0, 0))
__PLINTH_SURF(surf2D, (int x, int y), (x, y, 0))
__PLINTH_SURF(surf3D, (int x, int y, int z), (x, y, z))
__PLINTH_SURF(surf1DLayered, (int x, int __layer), (x, 0, __layer))
__PLINTH_SURF(surf2DLayered, (int x, int y, int __layer), (x, y, __layer))
__PLINTH_SURF(surfCubemap, (int x, int y, int __face), (x, y, __face))
__PLINTH_SURF(surfCubemapLayered, (int x, int y, int __face), (x, y, __face))
// clang-format on
#undef __PLINTH_SURF
#undef __PLINTH_BOUNDARY
