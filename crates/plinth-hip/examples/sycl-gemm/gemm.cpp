// The SYCL half of the example, for DPC++.

#include "gemm.hpp"

#include <level_zero/ze_api.h>
#include <oneapi/mkl/blas.hpp>
#include <sycl/ext/oneapi/backend/level_zero.hpp>
#include <sycl/sycl.hpp>

constexpr auto LEVEL_ZERO = sycl::backend::ext_oneapi_level_zero;
// Everything stays HIP's.
constexpr auto KEEP = sycl::ext::oneapi::level_zero::ownership::keep;

static sycl::queue queue_from(const uintptr_t *handles, bool on_immediate_list) {
    // SYCL takes only devices that it has listed itself.
    sycl::make_platform<LEVEL_ZERO>(ze_driver_handle_t(handles[1])).get_devices();
    const sycl::device device = sycl::make_device<LEVEL_ZERO>(ze_device_handle_t(handles[2]));
    const sycl::context context =
        sycl::make_context<LEVEL_ZERO>({ze_context_handle_t(handles[3]), {device}, KEEP});
    const sycl::property_list in_order = {sycl::property::queue::in_order()};
    if (on_immediate_list)
        return sycl::make_queue<LEVEL_ZERO>(
            {ze_command_list_handle_t(handles[5]), device, KEEP, in_order}, context);
    return sycl::make_queue<LEVEL_ZERO>(
        {ze_command_queue_handle_t(handles[4]), device, KEEP, in_order}, context);
}

void gemm(const uintptr_t *handles, bool with_buffers, bool on_immediate_list, int n, float *a,
          float *b, float *c) {
    namespace blas = oneapi::mkl::blas::row_major;
    const auto plain = oneapi::mkl::transpose::nontrans;
    sycl::queue queue = queue_from(handles, on_immediate_list);
    if (with_buffers) {
        const auto wrap = [&](float *matrix) {
            return sycl::make_buffer<LEVEL_ZERO, float, 1>({matrix, KEEP}, queue.get_context());
        };
        sycl::buffer<float, 1> left = wrap(a), right = wrap(b), product = wrap(c);
        blas::gemm(queue, plain, plain, n, n, n, 1, left, n, right, n, 0, product, n);
    } else {
        blas::gemm(queue, plain, plain, n, n, n, 1, a, n, b, n, 0, c, n);
    }
    queue.wait_and_throw();
}
