/* Images that kernels know by their handles. */
#include "rig.h"

static const ze_sampler_desc_t filtering = {ZE_STRUCTURE_TYPE_SAMPLER_DESC, NULL,
                                            ZE_SAMPLER_ADDRESS_MODE_CLAMP,
                                            ZE_SAMPLER_FILTER_MODE_LINEAR, true};
static const ze_image_bindless_exp_desc_t unsampled = {ZE_STRUCTURE_TYPE_BINDLESS_IMAGE_EXP_DESC,
                                                       NULL, ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS};
static const ze_image_bindless_exp_desc_t sampled = {
    ZE_STRUCTURE_TYPE_BINDLESS_IMAGE_EXP_DESC, &filtering,
    ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS | ZE_IMAGE_BINDLESS_EXP_FLAG_SAMPLED_IMAGE};

static ze_image_desc_t square(const void *chain, uint32_t side, uint32_t levels) {
    ze_image_format_t format = {ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_TYPE_FLOAT,
                                ZE_IMAGE_FORMAT_SWIZZLE_R, ZE_IMAGE_FORMAT_SWIZZLE_0,
                                ZE_IMAGE_FORMAT_SWIZZLE_0, ZE_IMAGE_FORMAT_SWIZZLE_1};
    return (ze_image_desc_t){
        ZE_STRUCTURE_TYPE_IMAGE_DESC, chain, 0, ZE_IMAGE_TYPE_2D, format, side, side, 0, 0, levels};
}

static ze_image_handle_t create(ze_image_desc_t desc) {
    ze_image_handle_t image;
    OK(zeImageCreate(context, device, &desc, &image));
    return image;
}

static ze_image_handle_t view(ze_image_handle_t image, ze_image_desc_t desc) {
    OK(zeImageViewCreateExt(context, device, &desc, image, &image));
    return image;
}

static ze_image_handle_t filled(ze_image_handle_t image, const float *texels) {
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendImageCopyFromMemory(list, image, texels, NULL, NO_EVENTS));
    OK(run(list));
    return image;
}

static uint64_t handle_of(ze_image_handle_t image) {
    uint64_t handle;
    OK(zeImageGetDeviceOffsetExp(image, &handle));
    return handle;
}

/* Appends a launch that samples the middle of each image, and gives where the results will be. */
static float *append_samples(ze_command_list_handle_t list, const uint64_t *handles, uint32_t count,
                             float level) {
    ze_kernel_handle_t kernel = kernel_in(new_module("bindless"), "sample");
    float *out = allocate(HOST, count * sizeof(float)), middle[] = {0.5f, 0.5f};
    SET(kernel, 0, out);
    SET(kernel, 1, handles);
    OK(zeKernelSetArgumentValue(kernel, 2, sizeof middle, middle));
    SET(kernel, 3, level);
    OK(zeKernelSetGroupSize(kernel, count, 1, 1));
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
    return out;
}

/* Two rows of two texels, whose mean is 25, at `offset` in an allocation. A pitch of 0 is the usual
 * one. */
static ze_image_handle_t over_memory(size_t offset, size_t given_pitch) {
    size_t pitch = given_pitch;
    if (!pitch)
        OK(zeMemGetPitchFor2dImage(context, device, 2, 2, sizeof(float), &pitch));
    char *memory = (char *)allocate(DEVICE, offset + 2 * pitch) + offset;
    copy_now(memory, (float[]){10, 20}, 2 * sizeof(float));
    copy_now(memory + pitch, (float[]){30, 40}, 2 * sizeof(float));
    ze_custom_pitch_exp_desc_t custom = {ZE_STRUCTURE_TYPE_CUSTOM_PITCH_EXP_DESC, &sampled,
                                         given_pitch};
    ze_image_pitched_exp_desc_t pitched = {ZE_STRUCTURE_TYPE_PITCHED_IMAGE_EXP_DESC, &custom,
                                           memory};
    return create(square(&pitched, 2, 0));
}

CASE(each_work_item_samples_an_image_of_its_own_by_its_handle) {
    uint64_t *handles = allocate(HOST, 3 * sizeof(uint64_t));
    ze_image_handle_t stored = filled(create(square(&unsampled, 2, 0)), (float[]){1, 2, 3, 6});
    handles[0] = handle_of(view(stored, square(&sampled, 2, 0)));
    handles[1] = handles[2] = handle_of(over_memory(0, 0));
    ze_command_list_handle_t list = new_list();
    const float *first = append_samples(list, handles, 3, 0),
                *second = append_samples(list, handles, 3, 0);
    OK(run(list));
    TRUE(first[0] == 3 && first[1] == 25 && first[2] == 25);
    OK(run(list));
    /* No texture unit can read this one, and the list was recorded before it was made. */
    handles[1] = handle_of(over_memory(4, 12));
    OK(run(list));
    TRUE(second[0] == 3 && second[1] == 25 && second[2] == 25);
}

CASE(a_bindless_image_lasts_until_the_work_that_may_read_it_is_over) {
    ze_image_handle_t image = filled(create(square(&sampled, 2, 0)), (float[]){1, 2, 3, 6});
    uint64_t *handle = allocate(HOST, sizeof(uint64_t));
    *handle = handle_of(image);
    ze_command_list_handle_t list = new_immediate_list();
    ze_event_handle_t gate = new_event();
    OK(zeCommandListAppendWaitOnEvents(list, 1, &gate));
    const float *out = append_samples(list, handle, 1, 0);
    OK(zeImageDestroy(image));
    filled(create(square(&sampled, 2, 0)), (float[]){9, 9, 9, 9});
    OK(zeEventHostSignal(gate));
    OK(finish(list));
    TRUE(*out == 3);
}

CASE(a_kernel_reads_and_writes_a_volume_by_its_handle) {
    ze_image_desc_t desc = square(&unsampled, 2, 0);
    desc.type = ZE_IMAGE_TYPE_3D, desc.depth = 2;
    float texels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    ze_image_handle_t image = filled(create(desc), texels);
    ze_kernel_handle_t kernel = kernel_in(new_module("bindless"), "double_a_texel");
    const uint64_t handle = handle_of(image);
    SET(kernel, 0, handle);
    OK(zeKernelSetArgumentValue(kernel, 1, sizeof(uint32_t[4]), (uint32_t[]){1, 0, 1, 0}));
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
    OK(zeCommandListAppendBarrier(list, NO_EVENTS));
    OK(zeCommandListAppendImageCopyToMemory(list, texels, image, NULL, NO_EVENTS));
    OK(run(list));
    for (int i = 0; i < 8; i++)
        EQUAL(texels[i], i == 5 ? 12 : i + 1);
}

CASE(a_gpu_blends_the_levels_of_a_mipmap_and_the_cpu_refuses_one) {
    ze_image_desc_t desc = square(&unsampled, 2, 2);
    ze_image_handle_t image;
    if (device_is_host()) {
        FAILS(zeImageCreate(context, device, &desc, &image), UNSUPPORTED_FEATURE, "mipmaps");
        return;
    }
    image = create(desc);
    filled(view(image, square(&unsampled, 2, 0)), (float[]){4, 4, 4, 4});
    filled(view(image, square(&unsampled, 1, 0)), (float[]){8});
    uint64_t *handle = allocate(HOST, sizeof(uint64_t));
    *handle = handle_of(view(image, square(&sampled, 2, 2)));
    ze_command_list_handle_t list = new_list();
    const float *out = append_samples(list, handle, 1, 0.25f);
    OK(run(list));
    TRUE(*out == 5);
}

CASE(a_bad_bindless_image_is_refused_with_the_cause) {
    ze_image_handle_t image;
    uint64_t handle;
    FAILS(zeImageGetDeviceOffsetExp(create(square(NULL, 2, 0)), &handle), INVALID_ARGUMENT,
          "not bindless");
    ze_image_bindless_exp_desc_t alone = sampled;
    alone.pNext = NULL;
    ze_image_desc_t desc = square(&alone, 2, 0);
    FAILS(zeImageCreate(context, device, &desc, &image), INVALID_ARGUMENT, "no sampler");
    ze_custom_pitch_exp_desc_t custom = {ZE_STRUCTURE_TYPE_CUSTOM_PITCH_EXP_DESC, &unsampled, 4};
    ze_image_pitched_exp_desc_t pitched = {ZE_STRUCTURE_TYPE_PITCHED_IMAGE_EXP_DESC, &custom,
                                           allocate(DEVICE, 64)};
    desc = square(&pitched, 2, 0);
    FAILS(zeImageCreate(context, device, &desc, &image), INVALID_ARGUMENT, "pitches of 4");
}
