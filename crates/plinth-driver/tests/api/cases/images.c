/* Images and samplers. */
#include "rig.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static ze_image_desc_t describe(ze_image_type_t type, ze_image_format_type_t channel,
                                uint32_t width, uint32_t height, uint32_t depth) {
    ze_image_format_t format = {ZE_IMAGE_FORMAT_LAYOUT_32, channel,
                                ZE_IMAGE_FORMAT_SWIZZLE_R, ZE_IMAGE_FORMAT_SWIZZLE_G,
                                ZE_IMAGE_FORMAT_SWIZZLE_B, ZE_IMAGE_FORMAT_SWIZZLE_A};
    return (ze_image_desc_t){ZE_STRUCTURE_TYPE_IMAGE_DESC,
                             NULL,
                             ZE_IMAGE_FLAG_KERNEL_WRITE,
                             type,
                             format,
                             width,
                             height,
                             depth,
                             depth};
}

static ze_image_handle_t new_image(ze_image_desc_t desc, const void *texels) {
    ze_command_list_handle_t list = new_list();
    ze_image_handle_t image;
    OK(zeImageCreate(context, device, &desc, &image));
    if (texels)
        OK(zeCommandListAppendImageCopyFromMemory(list, image, texels, NULL, NO_EVENTS));
    OK(run(list));
    return image;
}

static ze_kernel_handle_t kernel_on(const char *name, ze_image_handle_t image) {
    ze_kernel_handle_t kernel = kernel_in(new_module("images"), name);
    SET(kernel, 1, image);
    return kernel;
}

static ze_sampler_handle_t new_sampler(ze_sampler_address_mode_t addressing,
                                       ze_sampler_filter_mode_t filter) {
    ze_sampler_desc_t desc = {ZE_STRUCTURE_TYPE_SAMPLER_DESC, NULL, addressing, filter, true};
    ze_sampler_handle_t sampler;
    OK(zeSamplerCreate(context, device, &desc, &sampler));
    return sampler;
}

static atomic_bool traffic_is_over;

static void *make_event_traffic(void *unused) {
    ze_command_list_handle_t list = new_immediate_list();
    ze_event_handle_t event = new_event();
    while (!traffic_is_over) {
        OK(zeCommandListAppendSignalEvent(list, event));
        OK(zeEventHostReset(event));
    }
    return unused;
}

static void use_an_image_first(bool with_traffic) {
    float texels[] = {1, 2, 3, 4}, back[4];
    pthread_t thread;
    start();
    if (with_traffic)
        pthread_create(&thread, NULL, make_event_traffic, NULL);
    ze_image_handle_t image =
        new_image(describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_FLOAT, 2, 2, 0), texels);
    ze_command_list_handle_t list = new_list();
    new_sampler(ZE_SAMPLER_ADDRESS_MODE_CLAMP, ZE_SAMPLER_FILTER_MODE_LINEAR);
    OK(zeCommandListAppendImageCopyToMemory(list, back, image, NULL, NO_EVENTS));
    OK(run(list));
    TRUE(memcmp(back, texels, sizeof back) == 0);
    traffic_is_over = true;
    if (with_traffic)
        pthread_join(thread, NULL);
}

/* Each process on a GPU makes a CUDA context, which takes far longer than the rest. So only the
 * first few run there, or COLD_GPU_PROCESSES, and the others start the same runtime on the CPU. */
BARE_CASE(an_image_works_as_the_first_call_of_200_cold_processes) {
    const char *on_gpu = getenv("COLD_GPU_PROCESSES");
    for (int process = 0; process < 200; process++) {
        int status;
        if (process == (on_gpu ? atoi(on_gpu) : 6))
            setenv("PLINTH_DEVICE", "cpu", true);
        if (fork() == 0) {
            use_an_image_first(process % 2);
            exit(0);
        }
        wait(&status);
        EQUAL(status, 0);
    }
}

CASE(a_failed_image_creation_says_why) {
    ze_image_desc_t huge = describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_UINT, 1 << 30, 1, 0);
    ze_image_desc_t odd = describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_FLOAT, 4, 4, 0);
    ze_image_handle_t image;
    odd.format.layout = ZE_IMAGE_FORMAT_LAYOUT_8;
    FAILS(zeImageCreate(context, device, &huge, &image), UNSUPPORTED_SIZE, "1073741824");
    FAILS(zeImageCreate(context, device, &odd, &image), UNSUPPORTED_IMAGE_FORMAT, "Float");
    TRUE(image == NULL);
}

CASE(samplers_filter_and_wrap_as_described) {
    static const struct {
        ze_sampler_address_mode_t addressing;
        ze_sampler_filter_mode_t filter;
        float x, expected;
    } rows[] = {
        {ZE_SAMPLER_ADDRESS_MODE_NONE, ZE_SAMPLER_FILTER_MODE_NEAREST, 0.3f, 20},
        {ZE_SAMPLER_ADDRESS_MODE_CLAMP, ZE_SAMPLER_FILTER_MODE_LINEAR, 0.5f, 25},
        {ZE_SAMPLER_ADDRESS_MODE_CLAMP, ZE_SAMPLER_FILTER_MODE_NEAREST, 1.3f, 40},
        {ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, ZE_SAMPLER_FILTER_MODE_NEAREST, 1.3f, 0},
        {ZE_SAMPLER_ADDRESS_MODE_REPEAT, ZE_SAMPLER_FILTER_MODE_NEAREST, 1.3f, 20},
        {ZE_SAMPLER_ADDRESS_MODE_MIRROR, ZE_SAMPLER_FILTER_MODE_NEAREST, 1.3f, 30},
    };
    float texels[] = {10, 20, 30, 40};
    ze_image_handle_t image =
        new_image(describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_FLOAT, 4, 1, 0), texels);
    ze_kernel_handle_t kernel = kernel_on("sample", image);
    OK(zeImageDestroy(image));
    for (size_t i = 0; i < LENGTH(rows); i++) {
        float at[2] = {rows[i].x, 0.5f};
        SET(kernel, 2, new_sampler(rows[i].addressing, rows[i].filter));
        OK(zeKernelSetArgumentValue(kernel, 3, sizeof at, at));
        union {
            int bits;
            float value;
        } result = {result_of(kernel)};
        EQUAL(result.value, rows[i].expected);
    }
    FAILS(zeKernelSetArgumentValue(kernel, 1, sizeof image, &image), INVALID_NULL_HANDLE,
          "an image that was destroyed");
}

CASE(image_regions_are_copied_with_their_pitches) {
    ze_image_desc_t desc = describe(ZE_IMAGE_TYPE_3D, ZE_IMAGE_FORMAT_TYPE_SINT, 4, 3, 2);
    ze_image_handle_t written = new_image(desc, NULL), copy = new_image(desc, NULL);
    ze_image_region_t from = {1, 1, 0, 2, 2, 2}, to = {2, 0, 0, 2, 2, 2},
                      outside = {3, 0, 0, 2, 1, 1};
    ze_kernel_handle_t kernel = kernel_in(new_module("images"), "write_coordinates");
    ze_command_list_handle_t list = new_list();
    int back[2][3][5] = {0};
    SET(kernel, 0, written);
    OK(zeKernelSetGroupSize(kernel, 4, 3, 2));
    OK(zeCommandListAppendLaunchKernel(list, kernel, GROUPS(1), NO_EVENTS));
    OK(zeCommandListAppendImageCopyRegion(list, copy, written, &to, &from, NO_EVENTS));
    OK(zeCommandListAppendImageCopyToMemoryExt(list, back, copy, &to, sizeof back[0][0],
                                               sizeof back[0], NO_EVENTS));
    FAILS(zeCommandListAppendImageCopyToMemory(list, back, copy, &outside, NO_EVENTS),
          INVALID_ARGUMENT, "outside");
    OK(run(list));
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < 3; y++)
            for (int x = 0; x < 5; x++)
                EQUAL(back[z][y][x], x < 2 && y < 2 ? x + 1 + 10 * (y + 1) + 100 * z : 0);
}

CASE(the_layers_of_a_1d_array_are_its_rows) {
    int texels[3][2] = {{1, 2}, {3, 4}, {5, 6}}, replacement = 9;
    ze_image_handle_t image =
        new_image(describe(ZE_IMAGE_TYPE_1DARRAY, ZE_IMAGE_FORMAT_TYPE_SINT, 2, 0, 3), texels);
    ze_kernel_handle_t kernel = kernel_on("read_layer", image);
    ze_command_list_handle_t list = new_list();
    SET(kernel, 2, 1);
    SET(kernel, 3, 2);
    EQUAL(result_of(kernel), 6);
    OK(zeCommandListAppendImageCopyFromMemory(list, image, &replacement,
                                              &(ze_image_region_t){1, 2, 0, 1, 1, 1}, NO_EVENTS));
    OK(run(list));
    EQUAL(result_of(kernel), 9);
}

CASE(a_buffer_image_reads_the_memory_under_it) {
    int texels[] = {5, 6, 7, 8};
    ze_image_pitched_exp_desc_t over = {ZE_STRUCTURE_TYPE_PITCHED_IMAGE_EXP_DESC, NULL,
                                        allocate(DEVICE, sizeof texels)};
    ze_image_desc_t desc = describe(ZE_IMAGE_TYPE_BUFFER, ZE_IMAGE_FORMAT_TYPE_SINT, 4, 0, 0);
    desc.pNext = &over;
    ze_kernel_handle_t kernel = kernel_on("read_buffer", new_image(desc, NULL));
    copy_now(over.ptr, texels, sizeof texels);
    SET(kernel, 2, 3);
    EQUAL(result_of(kernel), 8);
}

CASE(a_view_reads_the_same_bytes_through_its_own_swizzle) {
    ze_image_desc_t desc = describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_UINT, 1, 1, 0);
    ze_image_handle_t image = new_image(desc, &(uint32_t){0x44332211}), view;
    EQUAL(result_of(kernel_on("pack_texel", image)), 0x11000001);
    desc.format = (ze_image_format_t){ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, ZE_IMAGE_FORMAT_TYPE_UINT,
                                      ZE_IMAGE_FORMAT_SWIZZLE_B,      ZE_IMAGE_FORMAT_SWIZZLE_0,
                                      ZE_IMAGE_FORMAT_SWIZZLE_R,      ZE_IMAGE_FORMAT_SWIZZLE_A};
    OK(zeImageViewCreateExp(context, device, &desc, image, &view));
    EQUAL(result_of(kernel_on("pack_texel", view)), 0x33001144);
}

CASE(a_planar_image_is_copied_whole_and_read_through_a_view_of_a_plane) {
    require_host();
    uint8_t luma_then_chroma[] = {1, 2, 3, 4, 5, 6, 7, 8, 0x11, 0x22, 0x33, 0x44}, back[12];
    ze_image_view_planar_exp_desc_t chroma = {ZE_STRUCTURE_TYPE_IMAGE_VIEW_PLANAR_EXP_DESC, NULL,
                                              1};
    ze_image_desc_t desc = describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_UINT, 4, 2, 0);
    desc.format.layout = ZE_IMAGE_FORMAT_LAYOUT_NV12;
    ze_image_handle_t image = new_image(desc, luma_then_chroma), copy = new_image(desc, NULL), view;
    ze_command_list_handle_t list = new_list();
    OK(zeCommandListAppendImageCopy(list, copy, image, NO_EVENTS));
    OK(zeCommandListAppendImageCopyToMemory(list, back, copy, NULL, NO_EVENTS));
    OK(run(list));
    TRUE(memcmp(back, luma_then_chroma, sizeof back) == 0);

    desc.pNext = &chroma, desc.format.layout = ZE_IMAGE_FORMAT_LAYOUT_8_8;
    FAILS(zeImageViewCreateExp(context, device, &desc, image, &view), INVALID_ARGUMENT, "larger");
    desc.width = 2, desc.height = 1;
    OK(zeImageViewCreateExp(context, device, &desc, image, &view));
    OK(zeImageDestroy(image));
    ze_kernel_handle_t kernel = kernel_on("pack_texel", view);
    EQUAL(result_of(kernel), 0x11220001);
    FAILS(zeKernelSetArgumentValue(kernel, 1, sizeof copy, &copy), UNSUPPORTED_IMAGE_FORMAT,
          "view");
}

CASE(a_region_may_say_0_or_1_for_an_axis_that_the_image_lacks) {
    int texels[] = {1, 2, 3, 4}, back[2];
    ze_image_handle_t image =
        new_image(describe(ZE_IMAGE_TYPE_2D, ZE_IMAGE_FORMAT_TYPE_SINT, 2, 2, 0), texels);
    ze_image_region_t regions[] = {{1, 0, 0, 1, 1, 0}, {1, 1, 1, 1, 1, 1}};
    ze_command_list_handle_t list = new_list();
    for (int i = 0; i < 2; i++)
        OK(zeCommandListAppendImageCopyToMemory(list, back + i, image, regions + i, NO_EVENTS));
    OK(run(list));
    TRUE(back[0] == 2 && back[1] == 4);
}
