// Two devices of two tiles, with 256 MiB to a device, as ZE_FLAT_DEVICE_HIERARCHY lists them.
#include "expect.hpp"

using sycl::info::partition_affinity_domain;
using sycl::info::partition_property;

constexpr size_t N = 1024, MIB = 1 << 20;

static std::vector<sycl::device> tiles_of(sycl::queue &queue) {
    std::vector<sycl::device> tiles;
    for (const sycl::device &device : queue.get_device().get_platform().get_devices()) {
        std::vector<sycl::device> parts{device};
        if (device.get_info<sycl::info::device::partition_max_sub_devices>() > 1)
            parts = device.create_sub_devices<partition_property::partition_by_affinity_domain>(
                partition_affinity_domain::numa);
        tiles.insert(tiles.end(), parts.begin(), parts.end());
    }
    EXPECT(tiles.size(), 4u);
    return tiles;
}

void counts(sycl::queue &queue) {
    const sycl::platform platform = queue.get_device().get_platform();
    std::cout << platform.get_devices().size() << " devices, "
              << platform.ext_oneapi_get_composite_devices().size() << " composite: ";
}

void a_buffer_goes_round_the_tiles(sycl::queue &queue) {
    const auto tiles = tiles_of(queue);
    const sycl::context context = queue.get_context();
    std::vector<int> values(N, 1);
    {
        sycl::buffer buffer(values);
        for (const sycl::device &tile : tiles)
            sycl::queue(context, tile).submit([&](sycl::handler &handler) {
                sycl::accessor cells(buffer, handler);
                handler.parallel_for(N, [=](size_t i) { cells[i] = 2 * cells[i] + 1; });
            });
    }
    EXPECT_EACH(values, N, 31);
}

void a_kernel_reads_a_peers_memory(sycl::queue &queue) {
    auto tiles = tiles_of(queue);
    const sycl::context context = queue.get_context();
    sycl::queue first(context, tiles[0]), last(context, tiles[3]);
    EXPECT(tiles[3].ext_oneapi_can_access_peer(tiles[0]), true);
    tiles[3].ext_oneapi_enable_peer_access(tiles[0]);
    int *remote = sycl::malloc_device<int>(N, first);
    Shared<int> out(last, N);
    int *data = out.data;
    const sycl::event filled = first.parallel_for(N, [=](size_t i) { remote[i] = i; });
    last.parallel_for(N, filled, [=](size_t i) { data[i] = remote[i] + 1; }).wait();
    EXPECT_EACH(out, N, int(i + 1));
    sycl::free(remote, first);
}

void a_graph_is_awaited_each_time_it_runs(sycl::queue &queue) {
    Shared<int> counts(queue, N);
    int *data = counts.data;
    sycl::ext::oneapi::experimental::command_graph graph(queue);
    graph.add(
        [&](sycl::handler &handler) { handler.parallel_for(N, [=](size_t i) { data[i]++; }); });
    auto ready = graph.finalize();
    for (int run = 1; run <= 50; run++) {
        queue.ext_oneapi_graph(ready).wait();
        EXPECT(data[N - 1], run);
    }
}

void a_tile_runs_out_of_memory(sycl::queue &queue) {
    const auto tiles = tiles_of(queue);
    const sycl::context context = queue.get_context();
    EXPECT(tiles[1].get_info<sycl::info::device::global_mem_size>(), 128 * MIB);
    void *blocks[3];
    for (int i = 0; i < 3; i++)
        blocks[i] = sycl::malloc_device(80 * MIB, tiles[i / 2], context);
    EXPECT(blocks[0] && !blocks[1] && blocks[2], true);
    sycl::free(blocks[0], context), sycl::free(blocks[2], context);
}

int main() {
    return run_cases({CASE(counts), CASE(a_buffer_goes_round_the_tiles),
                      CASE(a_kernel_reads_a_peers_memory),
                      CASE(a_graph_is_awaited_each_time_it_runs), CASE(a_tile_runs_out_of_memory)});
}
