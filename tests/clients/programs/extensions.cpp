// DPC++'s extensions that need more of a driver: graphs that change, kernels from source, halves.

#include "expect.hpp"

using namespace sycl;
namespace experimental = ext::oneapi::experimental;

void a_graph_takes_other_arguments_and_ranges(queue &q) {
    Shared<int> first(q, 64), second(q, 64);
    experimental::command_graph graph(q);
    experimental::dynamic_parameter target(graph, first.data);
    int *out = first.data;
    auto node = graph.add([&](handler &h) {
        h.set_arg(0, target);
        h.parallel_for(nd_range<1>(64, 8), [=](nd_item<1> it) { out[it.get_global_id(0)] += 1; });
    });
    auto ready = graph.finalize(experimental::property::graph::updatable());
    q.ext_oneapi_graph(ready).wait();
    target.update(second.data);
    node.update_nd_range(nd_range<1>(32, 16));
    ready.update(node);
    q.ext_oneapi_graph(ready).wait();
    EXPECT_EACH(first, 64, 1);
    EXPECT_EACH(second, 64, i < 32);
}

void a_graph_takes_another_graphs_kernels(queue &q) {
    Shared<int> sums(q, 16);
    auto adding = [&, out = sums.data](int step) {
        experimental::command_graph graph(q);
        graph.add([&](handler &h) { h.parallel_for(16, [=](id<1> i) { out[i] += step; }); });
        return graph;
    };
    auto ready = adding(1).finalize(experimental::property::graph::updatable());
    q.ext_oneapi_graph(ready).wait();
    ready.update(adding(10));
    q.ext_oneapi_graph(ready).wait();
    EXPECT_EACH(sums, 16, 11);
}

void a_node_switches_between_kernels(queue &q) {
    Shared<int> values(q, 16, 3);
    int *out = values.data;
    experimental::command_graph graph(q);
    experimental::dynamic_command_group choice(
        graph, {[&](handler &h) { h.parallel_for(16, [=](id<1> i) { out[i] += 1; }); },
                [&](handler &h) { h.parallel_for(8, [=](id<1> i) { out[i] *= 5; }); }});
    auto node = graph.add(choice);
    auto ready = graph.finalize(experimental::property::graph::updatable());
    q.ext_oneapi_graph(ready).wait();
    choice.set_active_index(1);
    ready.update(node);
    q.ext_oneapi_graph(ready).wait();
    EXPECT_EACH(values, 16, i < 8 ? 20 : 4);
}

void opencl_c_is_compiled_at_run_time(queue &q) {
    const auto language = experimental::source_language::opencl;
    EXPECT(q.get_device().ext_oneapi_cl_profile(), "FULL_PROFILE");
    EXPECT(q.get_device().ext_oneapi_supports_cl_c_feature("__opencl_c_fp64"), true);
    experimental::cl_version version;
    EXPECT(q.get_device().ext_oneapi_supports_cl_extension("cl_khr_fp16", &version), true);
    EXPECT(unsigned(version.major), 1u);
    auto source = experimental::create_kernel_bundle_from_source(
        q.get_context(), language,
        "kernel void scale(global int *p) { p[get_global_id(0)] = FACTOR * get_global_id(0); }");
    auto built = experimental::build(
        source, experimental::properties{experimental::build_options("-DFACTOR=3")});
    Shared<int> values(q, 40);
    q.submit([&](handler &h) {
         h.set_args(values.data);
         h.parallel_for(range<1>(40), built.ext_oneapi_get_kernel("scale"));
     }).wait();
    EXPECT_EACH(values, 40, int(3 * i));
}

void halves_are_added_atomically(queue &q) {
    // Before 2026, the Level Zero adapters have no such aspect, whatever the driver says.
    if (!q.get_device().has(aspect::ext_oneapi_atomic16))
        throw Skipped{"the adapter does not report half atomics"};
    Shared<half> cells(q, 3);
    half *out = cells.data;
    q.parallel_for(1000, [=](id<1> i) {
         using Atomic = atomic_ref<half, memory_order::relaxed, memory_scope::device>;
         Atomic(out[0]) += half(1);
         Atomic(out[1]).fetch_max(half(i[0]));
         Atomic(out[2]).fetch_min(-half(i[0]));
     }).wait();
    EXPECT(float(cells[0]), 1000);
    EXPECT(float(cells[1]), 999);
    EXPECT(float(cells[2]), -999);
}

int main() {
    return run_cases({CASE(a_graph_takes_other_arguments_and_ranges),
                      CASE(a_graph_takes_another_graphs_kernels),
                      CASE(a_node_switches_between_kernels), CASE(opencl_c_is_compiled_at_run_time),
                      CASE(halves_are_added_atomically)});
}
