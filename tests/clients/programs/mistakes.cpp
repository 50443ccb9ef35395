// SYCL programs with one mistake each, for `plinth check`. Usage: mistakes NAME BUG

#include <sycl/sycl.hpp>

int main(int, char **argv) {
    const auto has = [&](std::string name) { return name == argv[1] && *argv[2] == '1'; };
    const bool overruns = has("overrun"), races = has("local_race");
    sycl::queue queue;
    int *data = sycl::malloc_shared<int>(64, queue);

    sycl::event written = queue.parallel_for(64, [=](sycl::id<1> id) {
        data[id + overruns] = 1; // @overrun
    });
    written = queue.submit([&](sycl::handler &handler) { // @no_dependency
        sycl::local_accessor<int> tile(64, handler);
        if (!has("no_dependency"))
            handler.depends_on(written);
        handler.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
            const size_t own = item.get_local_id(0);
            tile[own] = own;
            if (!races)
                sycl::group_barrier(item.get_group());
            data[own] = tile[63 - own]; // @local_race
        });
    });
    if (!has("no_wait"))
        written.wait();
    volatile int first = data[0]; // @no_wait
    queue.wait();

    // Without optimisation, the scope of this atomic is computed as the kernel runs.
    using Total = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
    queue.parallel_for(64, [=](sycl::id<1>) { Total(data[0])++; });
    if (!has("early_total"))
        queue.wait();
    first = data[0]; // @early_total
    queue.wait();
    sycl::free(data, queue);
    return first < 0;
}
