// Arrays, textures and surfaces, also as the first thing that a process does.

#include "check.h"

#include <pthread.h>

template <class T>
static hipArray_t array_of(const T *texels, hipExtent extent, unsigned flags = 0) {
    const hipChannelFormatDesc format = hipCreateChannelDesc<T>();
    hipMemcpy3DParms copy = {};
    OK(hipMalloc3DArray(&copy.dstArray, &format, extent, flags));
    copy.extent = {extent.width, max(extent.height, 1ul), max(extent.depth, 1ul)};
    copy.srcPtr = {(void *)texels, extent.width * sizeof(T), extent.width, copy.extent.height};
    copy.kind = hipMemcpyHostToDevice;
    OK(hipMemcpy3D(&copy));
    return copy.dstArray;
}

static hipResourceDesc resource_of(hipArray_t array) {
    hipResourceDesc resource = {hipResourceTypeArray, {}};
    resource.res.array.array = array;
    return resource;
}

static hipTextureObject_t texture_of(hipResourceDesc resource, hipTextureDesc sampling = {}) {
    hipTextureObject_t texture;
    OK(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
    return texture;
}

static hipTextureObject_t linear_texture(float *memory, size_t count) {
    hipResourceDesc resource = {hipResourceTypeLinear, {}};
    resource.res.linear = {memory, hipCreateChannelDesc<float>(), count * sizeof(float)};
    return texture_of(resource);
}

struct Table {
    int count;
    hipTextureObject_t values;
};

static __global__ void fetch(Table table, float expected) {
    CHECK(tex1Dfetch<float>(table.values, table.count - 1) == expected);
    CHECK(tex1Dfetch<float>(table.values, table.count) == 0);
}

CASE(a_texture_over_linear_memory_sees_later_writes) {
    float *memory = shared<float>(4);
    const Table table = {4, linear_texture(memory, 4)};
    memory[3] = 2.5f;
    run(fetch, 1, 1, table, 2.5f);
    OK(hipDestroyTextureObject(table.values));
    FAILS(hipErrorInvalidValue, hipDestroyTextureObject(table.values));
}

static __global__ void sample_modes(const hipTextureObject_t *modes) {
    // Texel -1 and texel 5 of 1, 2, 3, 4.
    const float before[] = {4, 1, 1, 9}, after[] = {2, 4, 3, 9};
    CHECK(tex1D<float>(modes[threadIdx.x], -0.125f) == before[threadIdx.x]);
    CHECK(tex1D<float>(modes[threadIdx.x], 1.375f) == after[threadIdx.x]);
}

CASE(each_address_mode_has_its_own_outside) {
    const float texels[] = {1, 2, 3, 4};
    const hipResourceDesc resource = resource_of(array_of(texels, {4, 0, 0}));
    hipTextureObject_t *modes = shared<hipTextureObject_t>(4);
    for (int mode = 0; mode < 4; mode++) {
        hipTextureDesc sampling = {};
        sampling.addressMode[0] = hipTextureAddressMode(mode);
        sampling.normalizedCoords = 1, sampling.borderColor[0] = 9;
        modes[mode] = texture_of(resource, sampling);
    }
    run(sample_modes, 1, 4, modes);
}

static __global__ void filter(hipTextureObject_t volume, hipTextureObject_t layers,
                              hipTextureObject_t bytes, hipTextureObject_t cube) {
    CHECK(tex3D<float>(volume, 0.75f, 1.0f, 1.5f) == 0.25f + 1 + 4);
    CHECK(tex2DLayered<float>(layers, 1.0f, 0.5f, 1) == 4.5f);
    // Texture units blend bytes in 16 bits.
    const float2 blend = tex2D<float2>(bytes, 1.0f, 0.5f);
    CHECK(fabsf(blend.x - 0.5f) < 2e-5f && fabsf(blend.y - 0.2f) < 2e-5f);
    CHECK(texCubemap<float>(cube, -1, 0, 0) == 1 && texCubemap<float>(cube, 0.1f, 0.2f, 3) == 4);
}

CASE(linear_filtering_blends_neighbours_but_not_layers) {
    const float texels[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uchar2 bytes[] = {{0, 51}, {255, 51}};
    hipTextureDesc linear = {};
    linear.filterMode = hipFilterModeLinear, linear.readMode = hipReadModeNormalizedFloat;
    run(filter, 1, 1, texture_of(resource_of(array_of(texels, {2, 2, 2})), linear),
        texture_of(resource_of(array_of(texels, {2, 2, 2}, hipArrayLayered)), linear),
        texture_of(resource_of(array_of(bytes, {2, 1, 0})), linear),
        texture_of(resource_of(array_of(texels, {1, 1, 6}, hipArrayCubemap))));
}

static texture<int, 2> reference;

static __global__ void write_surface(hipSurfaceObject_t surface) {
    int value;
    surf2Dread(&value, surface, 4 * threadIdx.x, 1);
    surf2Dwrite(value + tex2D(reference, 1, 0), surface, 4 * threadIdx.x, 1);
}

CASE(surfaces_write_arrays_and_references_read_them) {
    int texels[] = {1, 2, 3, 4};
    const hipArray_t array = array_of(texels, {2, 2, 0}, hipArraySurfaceLoadStore);
    const hipResourceDesc resource = resource_of(array);
    hipSurfaceObject_t surface;
    OK(hipCreateSurfaceObject(&surface, &resource));
    OK(hipBindTextureToArray(reference, array));
    // The third thread is outside.
    run(write_surface, 1, 3, surface);
    OK(hipMemcpy2DFromArray(texels, 8, array, 0, 0, 8, 2, hipMemcpyDeviceToHost));
    CHECK(texels[0] == 1 && texels[1] == 2 && texels[2] == 5 && texels[3] == 6);
}

// One event, recorded again and again while earlier records and waits are in flight.
static void *make_event_traffic(void *) {
    hipStream_t streams[2];
    hipEvent_t event;
    OK(hipEventCreate(&event));
    for (hipStream_t &stream : streams)
        OK(hipStreamCreate(&stream));
    Gate gate(streams[0]);
    for (int i = 0; i < 600; i++) {
        if (i == 300)
            gate.open();
        OK(hipEventRecord(event, streams[i % 2]));
        OK(hipStreamWaitEvent(streams[1 - i % 2], event));
    }
    OK(hipEventSynchronize(event));
    return nullptr;
}

static __global__ void read_one(hipTextureObject_t texture) {
    CHECK(tex2D<float>(texture, 1, 1) == 4);
}

CASE(a_cold_process_starts_with_a_texture_amid_event_traffic) {
    pthread_t traffic;
    CHECK(pthread_create(&traffic, nullptr, make_event_traffic, nullptr) == 0);
    const float texels[] = {1, 2, 3, 4};
    const hipTextureObject_t texture = texture_of(resource_of(array_of(texels, {2, 2, 0})));
    CHECK(pthread_join(traffic, nullptr) == 0);
    run(read_one, 1, 1, texture);
}

CASE(an_image_that_cannot_be_made_is_described_and_unwinding_is_safe) {
    struct Owner {
        hipArray_t array = nullptr;
        hipTextureObject_t texture = nullptr;
        ~Owner() {
            OK(hipDestroyTextureObject(texture));
            FAILS(hipErrorInvalidValue, hipFreeArray(array));
        }
    };
    try {
        Owner owner;
        const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
        throw hipGetErrorString(hipMallocArray(&owner.array, &format, 1 << 20, 4));
    } catch (const char *description) {
        CHECK(strstr(description, "MallocArray: the array is 1048576 x 4 x 0, and the limit"));
    }
}

static __global__ void fetch_byte(hipTextureObject_t normalised, hipTextureObject_t plain) {
    CHECK(tex1Dfetch<float>(normalised, 1) == 1 && tex1Dfetch<unsigned char>(plain, 1) == 255);
}

CASE(the_driver_style_calls_normalise_integers_unless_told_not_to) {
    unsigned char *bytes = shared<unsigned char>(4);
    bytes[1] = 255;
    HIP_RESOURCE_DESC resource = {}, read_back;
    resource.resType = HIP_RESOURCE_TYPE_LINEAR;
    resource.res.linear = {bytes, HIP_AD_FORMAT_UNSIGNED_INT8, 1, 4};
    HIP_TEXTURE_DESC sampling = {};
    hipTextureObject_t normalised, plain;
    OK(hipTexObjectCreate(&normalised, &resource, &sampling, nullptr));
    sampling.flags = HIP_TRSF_READ_AS_INTEGER;
    OK(hipTexObjectCreate(&plain, &resource, &sampling, nullptr));
    run(fetch_byte, 1, 1, normalised, plain);
    OK(hipTexObjectGetResourceDesc(&read_back, plain));
    OK(hipTexObjectGetTextureDesc(&sampling, normalised));
    CHECK(read_back.res.linear.format == HIP_AD_FORMAT_UNSIGNED_INT8 && sampling.flags == 0);
    OK(hipTexObjectDestroy(plain));
}

static __global__ void expect_texel(hipTextureObject_t volume, int x, int y, int z,
                                    float expected) {
    CHECK(tex3D<float>(volume, x + 0.5f, y + 0.5f, z + 0.5f) == expected);
}

static __global__ void write_texel(hipSurfaceObject_t volume, int x, int y, int z, float value) {
    surf3Dwrite(value, volume, x * sizeof(float), y, z);
}

CASE(a_texture_sees_later_copies_and_surface_writes) {
    float texels[27] = {};
    const hipArray_t array = array_of(texels, {3, 3, 3});
    const hipTextureObject_t volume = texture_of(resource_of(array));
    texels[0] = 5, texels[1] = 6, texels[2] = 7;
    hipMemcpy3DParms copy = {};
    copy.dstArray = array, copy.dstPos = {2, 1, 1}, copy.extent = {1, 1, 2};
    copy.srcPtr = {texels, sizeof(float), 1, 1}, copy.kind = hipMemcpyHostToDevice;
    OK(hipMemcpy3D(&copy));
    run(expect_texel, 1, 1, volume, 2, 1, 2, 6.0f);
    // This runs on into the next row.
    OK(hipMemcpyToArray(array, 2 * sizeof(float), 0, texels, 3 * sizeof(float),
                        hipMemcpyHostToDevice));
    run(expect_texel, 1, 1, volume, 1, 1, 0, 7.0f);
    const hipResourceDesc resource = resource_of(array);
    hipSurfaceObject_t surface;
    OK(hipCreateSurfaceObject(&surface, &resource));
    run(write_texel, 1, 1, surface, 0, 2, 1, 8.0f);
    run(expect_texel, 1, 1, volume, 0, 2, 1, 8.0f);
    run(expect_texel, 1, 1, volume, 2, 1, 1, 5.0f);
}

static __global__ void sample_kinds(hipTextureObject_t bytes, hipTextureObject_t fractions,
                                    hipTextureObject_t rows, hipTextureObject_t cube) {
    const char2 pair = tex2D<char2>(bytes, 1.5f, 0.5f);
    CHECK(pair.x == -127 && pair.y == 127);
    const float4 four = tex2D<float4>(fractions, 1.5f, 0.5f);
    CHECK(four.x == -1 && four.y == 1 && four.z == 0 && four.w == 0);
    CHECK(tex1DLayered<float>(rows, 1.5f, 2) == 5 && tex1DLayered<float>(rows, 0.5f, -1) == 0);
    CHECK(tex1DLayered<float>(rows, 0.5f, 70000) == 4);
    CHECK(texCubemap<float>(cube, 0, -1, 0) == 3 && texCubemap<float>(cube, 0, 0, 1) == 4);
}

CASE(textures_of_signed_pairs_of_rows_and_of_faces_are_read) {
    const char2 pairs[] = {{1, 2}, {-127, 127}};
    const float six[] = {0, 1, 2, 3, 4, 5};
    const hipResourceDesc bytes = resource_of(array_of(pairs, {2, 1, 0}));
    hipTextureDesc normalising = {};
    normalising.readMode = hipReadModeNormalizedFloat;
    run(sample_kinds, 1, 1, texture_of(bytes), texture_of(bytes, normalising),
        texture_of(resource_of(array_of(six, {2, 0, 3}, hipArrayLayered))),
        texture_of(resource_of(array_of(six, {1, 1, 6}, hipArrayCubemap))));
}
