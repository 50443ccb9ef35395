// The texture and surface functions.
#pragma once

#include <hip/hip_runtime_api.h>
#include <plinth/hip/device/libc.h>
#include <plinth/hip/device/sampler.h>

namespace __plinth {
// What a texture reference returns.
template <class T, hipTextureReadMode Mode> struct read_as : exactly<T> {};
template <class T>
struct read_as<T, hipReadModeNormalizedFloat>
    : exactly<typename vector_type<float, vector_of<T>::is_vector * vector_of<T>::size>::type> {};
template <> struct vector_type<float, 0> : exactly<float> {};

// Volatile, since clang does not know that the host writes a static reference.
__PLINTH_DEVICE hipTextureObject_t bound_to(const volatile textureReference &reference) {
    return reference.textureObject;
}

__PLINTH_DEVICE float3 gradient(float d) { return make_float3(d, 0, 0); }
__PLINTH_DEVICE float3 gradient(float2 d) { return make_float3(d.x, d.y, 0); }
__PLINTH_DEVICE float3 gradient(float4 d) { return make_float3(d.x, d.y, d.z); }

template <class T> __PLINTH_DEVICE T fetch_linear(const Image &image, int x) {
    return unsigned(x) < unsigned(image.size[0]) ? texel<T>(image, x, 0, 0) : T{};
}

template <class T> __device__ T gather(const Image &image, float x, float y, int which) {
    const int i = locate(image, 0, x, true).index, j = locate(image, 1, y, true).index;
    T result;
#pragma nounroll
    for (int corner = 0; corner < 4; corner++) {
        // Anticlockwise from the lower left.
        T value = fetch<T, 2>(image, i + (corner == 1 || corner == 2), j + (corner < 2), 0);
        channel(result, corner) = channel(value, which & 3);
    }
    return result;
}

template <class T>
__device__ T cube(const Image &image, float x, float y, float z, int layer, float level) {
    const FacePoint p = face_point(image, x, y, z, layer);
    return sample_level<T, 2>(image, p.x, p.y, 0, p.face, level);
}
__PLINTH_DEVICE float cube_level(const Image &image, float x, float y, float z, float4 dx,
                                 float4 dy) {
    const float steepest = fmax(hypot(hypot(dx.x, dx.y), dx.z), hypot(hypot(dy.x, dy.y), dy.z));
    return log2(steepest * image.size[0] / (2 * face_point(image, x, y, z, 0).major));
}

// Where a surface access goes, or null when it is outside and is to be dropped.
template <class T>
__PLINTH_DEVICE T *surface_texel(const Image &image, int x_bytes, int y, int z, int boundary) {
    const int starts = image.size[0] * image.texel_bytes - int(sizeof(T)) + 1;
    const int inside_x = clamp_index(x_bytes, starts), inside_y = clamp_index(y, image.size[1]),
              inside_z = clamp_index(z, image.size[2]);
    if ((inside_x != x_bytes || inside_y != y || inside_z != z) &&
        boundary != hipBoundaryModeClamp) {
        if (boundary == hipBoundaryModeTrap)
            __assert_fail("the access is inside the surface", "", 0, "");
        return nullptr;
    }
    return const_cast<T *>(global<T>(address(image, inside_x, inside_y, inside_z)));
}
} // namespace __plinth

// Each function in its three forms: returning the texel, storing it, and on a texture reference.
#define __PLINTH_TEX(name, parameters, arguments, value)                                           \
    template <class T>                                                                             \
    __PLINTH_DEVICE T name(hipTextureObject_t object, __PLINTH_LIST parameters) {                  \
        using namespace __plinth;                                                                  \
        const Image &i = __plinth::image(object);                                                  \
        return value;                                                                              \
    }                                                                                              \
    template <class T>                                                                             \
    __PLINTH_DEVICE void name(T *out, hipTextureObject_t object, __PLINTH_LIST parameters) {       \
        *out = name<T>(object, __PLINTH_LIST arguments);                                           \
    }                                                                                              \
    template <class T, int Type, hipTextureReadMode Mode,                                          \
              class R = typename __plinth::read_as<T, Mode>::type>                                 \
    __PLINTH_DEVICE R name(const texture<T, Type, Mode> &reference, __PLINTH_LIST parameters) {    \
        return name<R>(__plinth::bound_to(reference), __PLINTH_LIST arguments);                    \
    }

// A function with its `Lod` and `Grad` kin. `point` is x, y, z and the layer.
#define __PLINTH_TEX_FAMILY(name, D, Gradient, parameters, arguments, point)                       \
    __PLINTH_TEX(name, parameters, arguments, (__plinth::sample<T, D>(i, __PLINTH_LIST point)))    \
    __PLINTH_TEX(name##Lod, (__PLINTH_LIST parameters, float level),                               \
                 (__PLINTH_LIST arguments, level),                                                 \
                 (__plinth::sample_level<T, D>(i, __PLINTH_LIST point, level)))                    \
    __PLINTH_TEX(                                                                                  \
        name##Grad, (__PLINTH_LIST parameters, Gradient dx, Gradient dy),                          \
        (__PLINTH_LIST arguments, dx, dy),                                                         \
        (__plinth::sample_level<T, D>(                                                             \
            i, __PLINTH_LIST point, level_of(i, __plinth::gradient(dx), __plinth::gradient(dy)))))

#define __PLINTH_CUBE_FAMILY(name, parameters, arguments, layer)                                   \
    __PLINTH_TEX(name, parameters, arguments, __plinth::cube<T>(i, x, y, z, layer, 0))             \
    __PLINTH_TEX(name##Lod, (__PLINTH_LIST parameters, float level),                               \
                 (__PLINTH_LIST arguments, level), __plinth::cube<T>(i, x, y, z, layer, level))    \
    __PLINTH_TEX(name##Grad, (__PLINTH_LIST parameters, float4 dx, float4 dy),                     \
                 (__PLINTH_LIST arguments, dx, dy),                                                \
                 __plinth::cube<T>(i, x, y, z, layer, cube_level(i, x, y, z, dx, dy)))

// clang-format off
__PLINTH_TEX(tex1Dfetch, (int x), (x), fetch_linear<T>(i, x))
__PLINTH_TEX_FAMILY(tex1D, 1, float, (float x), (x), (x, 0, 0, 0))
__PLINTH_TEX_FAMILY(tex2D, 2, float2, (float x, float y), (x, y), (x, y, 0, 0))
__PLINTH_TEX_FAMILY(tex3D, 3, float4, (float x, float y, float z), (x, y, z), (x, y, z, 0))
__PLINTH_TEX_FAMILY(tex1DLayered, 1, float, (float x, int layer), (x, layer), (x, 0, 0, layer))
__PLINTH_TEX_FAMILY(tex2DLayered, 2, float2, (float x, float y, int layer), (x, y, layer),
                    (x, y, 0, layer))
__PLINTH_CUBE_FAMILY(texCubemap, (float x, float y, float z), (x, y, z), 0)
__PLINTH_CUBE_FAMILY(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),
                     layer)
// clang-format on
#undef __PLINTH_CUBE_FAMILY
#undef __PLINTH_TEX_FAMILY
#undef __PLINTH_TEX

template <class T>
__PLINTH_DEVICE T tex2Dgather(hipTextureObject_t object, float x, float y, int channel = 0) {
    return __plinth::gather<T>(__plinth::image(object), x, y, channel);
}
template <class T>
__PLINTH_DEVICE void tex2Dgather(T *out, hipTextureObject_t object, float x, float y,
                                 int channel = 0) {
    *out = tex2Dgather<T>(object, x, y, channel);
}

#ifdef __PLINTH_CUDA__
#define __PLINTH_BOUNDARY int boundary = hipBoundaryModeTrap
#else
#define __PLINTH_BOUNDARY int boundary = hipBoundaryModeZero
#endif
// As in CUDA, x counts bytes.
#define __PLINTH_SURF(name, parameters, point)                                                     \
    template <class T>                                                                             \
    __PLINTH_DEVICE void name##read(T *out, hipSurfaceObject_t surface, __PLINTH_LIST parameters,  \
                                    __PLINTH_BOUNDARY) {                                           \
        T *at =                                                                                    \
            __plinth::surface_texel<T>(__plinth::image(surface), __PLINTH_LIST point, boundary);   \
        *out = at ? *at : T{};                                                                     \
    }                                                                                              \
    template <class T>                                                                             \
    __PLINTH_DEVICE T name##read(hipSurfaceObject_t surface, __PLINTH_LIST parameters,             \
                                 __PLINTH_BOUNDARY) {                                              \
        T *at =                                                                                    \
            __plinth::surface_texel<T>(__plinth::image(surface), __PLINTH_LIST point, boundary);   \
        return at ? *at : T{};                                                                     \
    }                                                                                              \
    template <class T>                                                                             \
    __PLINTH_DEVICE void name##write(T value, hipSurfaceObject_t surface,                          \
                                     __PLINTH_LIST parameters, __PLINTH_BOUNDARY) {                \
        T *at =                                                                                    \
            __plinth::surface_texel<T>(__plinth::image(surface), __PLINTH_LIST point, boundary);   \
        if (at)                                                                                    \
            *at = value;                                                                           \
    }
// clang-format off
__PLINTH_SURF(surf1D, (int x), (x, 0, 0))
__PLINTH_SURF(surf2D, (int x, int y), (x, y, 0))
__PLINTH_SURF(surf3D, (int x, int y, int z), (x, y, z))
__PLINTH_SURF(surf1DLayered, (int x, int layer), (x, 0, layer))
__PLINTH_SURF(surf2DLayered, (int x, int y, int layer), (x, y, layer))
__PLINTH_SURF(surfCubemap, (int x, int y, int face), (x, y, face))
__PLINTH_SURF(surfCubemapLayered, (int x, int y, int face), (x, y, face))
// clang-format on
#undef __PLINTH_SURF
#undef __PLINTH_BOUNDARY
