// Programs with a bug each. Usage: faults MODULE NAME BUG, where BUG is 1 for the bug
// and 0 for the corrected form. A name that is not here is a kernel's, which is launched once. A
// comment `@name` marks the line that the finding must give.

#include <cstring>
#include <map>
#include <string>
#include <thread>
#include <utility>

#include "rig.hpp"

static std::map<std::string, void (*)(Rig &, bool)> programs;

#define PROGRAM(name)                                                                              \
    static void name(Rig &, bool);                                                                 \
    static auto listed_##name = programs[#name] = name;                                            \
    static void name(Rig &rig, bool bug)

PROGRAM(queue_after_context) {
    auto context = rig.new_context();
    auto queue = rig.queue(context);
    if (bug)
        zeContextDestroy(context);
    zeCommandQueueSynchronize(queue, FOREVER); // @queue_after_context
}

PROGRAM(dead_kernel) {
    auto kernel = rig.kernel("copy");
    if (bug)
        zeKernelDestroy(kernel);
    rig.run(kernel); // @dead_kernel
}

PROGRAM(recorded_event_destroyed) {
    auto list = rig.regular();
    auto event = rig.event();
    rig.copy(list, rig.out, rig.in, event);
    if (bug)
        zeEventDestroy(event);
    rig.execute(rig.queue(rig.context), list); // @recorded_event_destroyed
}

PROGRAM(queue_as_list) {
    auto list = bug ? reinterpret_cast<List>(rig.queue(rig.context)) : rig.regular();
    rig.launch(list, rig.kernel("copy")); // @queue_as_list
}

PROGRAM(null_event) {
    zeEventHostSignal(bug ? nullptr : rig.event()); // @null_event
}

PROGRAM(two_bad_handles) {
    if (bug)
        zeCommandListAppendSignalEvent(nullptr, nullptr);
}

PROGRAM(list_of_other_context) {
    auto queue = rig.queue(bug ? rig.new_context() : rig.context);
    rig.execute(queue, rig.regular()); // @list_of_other_context
}

PROGRAM(memory_of_other_context) {
    rig.out = rig.on_device(bug ? rig.new_context() : rig.context);
    rig.run(rig.kernel("copy")); // @memory_of_other_context
}

PROGRAM(free_in_flight) {
    auto list = rig.immediate();
    rig.copy(list, rig.out, rig.in);
    if (!bug)
        rig.finish(list);
    zeMemFree(rig.context, rig.out); // @free_in_flight
}

PROGRAM(destroy_in_flight) {
    auto list = rig.immediate();
    auto event = rig.event();
    rig.copy(list, rig.out, rig.in, event);
    while (!bug && zeEventQueryStatus(event) == ZE_RESULT_NOT_READY)
        std::this_thread::yield();
    zeCommandListDestroy(list); // @destroy_in_flight
}

PROGRAM(reset_list_in_flight) {
    auto queue = rig.queue(rig.context);
    auto list = rig.regular();
    ze_fence_desc_t desc{ZE_STRUCTURE_TYPE_FENCE_DESC};
    ze_fence_handle_t fence;
    zeFenceCreate(queue, &desc, &fence);
    rig.copy(list, rig.out, rig.in);
    zeCommandListClose(list);
    zeCommandQueueExecuteCommandLists(queue, 1, &list, fence);
    if (!bug)
        zeFenceHostSynchronize(fence, FOREVER);
    zeCommandListReset(list); // @reset_list_in_flight
}

PROGRAM(reset_event_in_flight) {
    auto event = rig.event();
    rig.copy(rig.immediate(), rig.out, rig.in, event);
    if (!bug)
        zeEventHostSynchronize(event, FOREVER);
    zeEventHostReset(event); // @reset_event_in_flight
}

PROGRAM(signal_in_flight) {
    auto event = rig.event();
    rig.copy(rig.immediate(), rig.out, rig.in, event);
    rig.copy(rig.immediate(), rig.shared(), rig.in, bug ? event : rig.event()); // @signal_in_flight
}

PROGRAM(resubmitted_list) {
    auto queue = rig.queue(rig.context);
    auto list = rig.regular();
    auto event = rig.event();
    rig.copy(list, rig.out, rig.in, event);
    rig.copy(list, rig.shared(), rig.out, nullptr, {event}); // @resubmitted_list
    rig.execute(queue, list);
    if (!bug)
        zeEventHostReset(event);
    rig.execute(queue, list);
}

PROGRAM(wait_cycle) {
    auto first = rig.immediate(), second = rig.immediate();
    auto one = rig.event(), other = rig.event();
    rig.copy(first, rig.out, rig.in, one, bug ? Events{other} : Events{});
    rig.copy(second, rig.in, rig.out, other, {one});
    rig.finish(second); // @wait_cycle
}

PROGRAM(never_signalled) {
    auto event = rig.event();
    // A thread that only sleeps may yet signal, so that is no deadlock.
    std::thread signaller([=] {
        std::this_thread::sleep_for(std::chrono::milliseconds(bug ? 0 : 900));
        if (!bug)
            zeEventHostSignal(event);
    });
    zeEventHostSynchronize(event, FOREVER); // @never_signalled
    signaller.join();
}

PROGRAM(double_free) {
    zeMemFree(rig.context, rig.out);
    zeMemFree(rig.context, bug ? rig.out : rig.in); // @double_free
}

PROGRAM(interior_free) {
    zeMemFree(rig.context, rig.out + bug); // @interior_free
}

PROGRAM(copy_past_end) {
    rig.copy(rig.regular(), rig.out + bug, rig.in); // @copy_past_end
}

PROGRAM(region_far_past_end) {
    ze_copy_region_t to{0, bug ? 200u : 0u, 0, 64, 1, 1}, from{0, 0, 0, 64, 1, 1};
    auto append = zeCommandListAppendMemoryCopyRegion;
    auto list = rig.regular();
    append(list, rig.out, &to, 64, 0, rig.in, &from, 64, 0, 0, 0, 0); // @region_far_past_end
}

PROGRAM(region_past_end) {
    ze_copy_region_t to{0, bug, 0, 64, 16, 1}, from{0, 0, 0, 64, 16, 1};
    auto append = zeCommandListAppendMemoryCopyRegion;
    auto list = rig.regular();
    append(list, rig.out, &to, 64, BYTES, rig.in, &from, 64, BYTES, 0, 0, 0); // @region_past_end
}

PROGRAM(copy_from_freed) {
    if (bug)
        zeMemFree(rig.context, rig.out);
    rig.copy(rig.immediate(), rig.in, rig.out); // @copy_from_freed
}

PROGRAM(host_writes_device_memory) {
    (bug ? rig.out : rig.in)[3] = 1; // @host_writes_device_memory
}

PROGRAM(unset_argument) {
    rig.run(rig.kernel("copy", 0, !bug)); // @unset_argument
}

PROGRAM(short_argument) {
    long zero = 0;
    zeKernelSetArgumentValue(rig.kernel("copy"), 2, bug ? 2 : 4, &zero); // @short_argument
}

PROGRAM(no_barrier_in_list) {
    auto list = rig.regular();
    rig.launch(list, rig.kernel("increment"));
    if (!bug)
        zeCommandListAppendBarrier(list, nullptr, 0, nullptr);
    rig.launch(list, rig.kernel("copy")); // @no_barrier_in_list
    rig.execute(rig.queue(rig.context), list);
}

PROGRAM(no_event_between_lists) {
    auto first = rig.immediate(), second = rig.immediate();
    auto event = rig.event();
    int host[N];
    rig.launch(first, rig.kernel("count"), event);
    rig.copy(second, host, rig.in, nullptr, Events(!bug, event)); // @no_event_between_lists
    rig.finish(first), rig.finish(second);
}

PROGRAM(event_covers_one_command) {
    auto first = rig.immediate(0), second = rig.immediate();
    auto early = rig.event(), late = rig.event();
    rig.copy(first, rig.out, rig.in, early);
    rig.copy(first, rig.shared(), rig.in, late);
    auto awaited = bug ? late : early;
    rig.copy(second, rig.shared(), rig.out, nullptr, {awaited}); // @event_covers_one_command
    rig.finish(second), rig.finish(first);
}

PROGRAM(interleaved_elements) {
    auto first = rig.immediate(), second = rig.immediate();
    rig.launch(first, rig.kernel("even", 0));
    rig.launch(second, rig.kernel("even", !bug)); // @interleaved_elements
    rig.finish(first), rig.finish(second);
}

PROGRAM(kernel_uses_freed) {
    auto kernel = rig.kernel("copy");
    if (bug)
        zeMemFree(rig.context, rig.in);
    rig.shared();
    rig.run(kernel);
}

PROGRAM(null_argument) {
    rig.out = bug ? nullptr : rig.out;
    rig.run(rig.kernel("copy"));
}

PROGRAM(plain_host_pointer) {
    std::vector<int> plain(N);
    rig.in = bug ? plain.data() : rig.in;
    rig.run(rig.kernel("copy"));
}

PROGRAM(evicted_host_pointer) {
    std::vector<int> plain(N);
    rig.in = plain.data();
    zeContextMakeMemoryResident(rig.context, rig.device, rig.in, BYTES);
    if (bug)
        zeContextEvictMemory(rig.context, rig.device, rig.in, BYTES);
    rig.run(rig.kernel("copy"));
}

static ze_kernel_handle_t follower(Rig &rig, int *target, int step) {
    std::memcpy(rig.in, &target, sizeof target);
    return rig.kernel("follow", step);
}

PROGRAM(not_resident) {
    int *target = rig.shared();
    if (!bug)
        zeContextMakeMemoryResident(rig.context, rig.device, target, BYTES);
    rig.run(follower(rig, target, 0));
}

PROGRAM(stored_pointer_overrun) {
    auto kernel = follower(rig, rig.shared(), bug);
    zeKernelSetIndirectAccess(kernel, ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
    rig.run(kernel);
}

PROGRAM(copy_of_unwritten) {
    auto list = rig.immediate();
    int *blank = rig.on_device(rig.context);
    zeCommandListAppendMemoryCopy(list, blank, rig.in, BYTES - 4 * bug, nullptr, 0, nullptr);
    rig.copy(list, rig.out, blank);
    rig.launch(list, rig.kernel("unwritten_sum", 1));
    rig.finish(list);
}

PROGRAM(leak) {
    zeMemFree(rig.context, rig.in);
    if (!bug)
        zeMemFree(rig.context, rig.out);
    zeEventPoolDestroy(rig.pool);
    zeModuleDestroy(rig.module);
    // What an exit handler destroys is no leak.
    static auto context = rig.context;
    if (!bug)
        std::atexit([] { zeContextDestroy(context); });
}

// Takes the module of private.spvasm, and makes several mistakes at once.
PROGRAM(store_42) {
    ze_host_mem_alloc_desc_t desc{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    void *target;
    MUST(zeMemAllocHost(rig.context, &desc, 4, bug ? 1 : 4, &target));
    auto kernel = rig.bare_kernel("_Z5storePil");
    long value = 42;
    MUST(zeKernelSetArgumentValue(kernel, 0, sizeof target, &target));
    MUST(zeKernelSetArgumentValue(kernel, 1, bug ? 4 : 8, &value));
    auto list = rig.regular();
    rig.launch(list, kernel);
    rig.execute(rig.queue(rig.context), list);
    const char *description;
    zeDriverGetLastErrorDescription(bug ? nullptr : rig.driver, &description);
    std::printf("%d\n", *static_cast<int *>(target));
}

PROGRAM(three_contexts) {
    for (int turn = 0; turn < 3; turn++) {
        ze_context_desc_t desc{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
        ze_context_handle_t context;
        const char *description = "";
        ze_result_t result = zeContextCreate(rig.driver, &desc, &context);
        if (result)
            zeDriverGetLastErrorDescription(rig.driver, &description);
        std::printf("%#x%s\n", result, description);
    }
}

// These need two devices that are not peers.

static ze_device_handle_t second_device(Rig &rig) {
    uint32_t two = 2;
    ze_device_handle_t devices[2];
    MUST(zeDeviceGet(rig.driver, &two, devices));
    return devices[1];
}

PROGRAM(peer_out_of_reach) {
    const auto own = std::exchange(rig.device, second_device(rig));
    int *remote = rig.on_device(rig.context);
    rig.device = own;
    if (bug)
        rig.out = remote;
    rig.run(rig.kernel("copy"));
    auto list = rig.immediate();
    rig.copy(list, remote, rig.in), rig.finish(list);
}

PROGRAM(peer_synchronised_instead) {
    // The loader may be older than the function.
    decltype(&zeDeviceSynchronize) synchronise;
    MUST(zeDriverGetExtensionFunctionAddress(rig.driver, "zeDeviceSynchronize",
                                             reinterpret_cast<void **>(&synchronise)));
    rig.copy(rig.immediate(), rig.out, rig.in);
    MUST(synchronise(bug ? second_device(rig) : rig.device));
    zeMemFree(rig.context, rig.out); // @peer_synchronised_instead
}

int main(int, char **arguments) {
    Rig rig(arguments[1]);
    bool bug = std::atoi(arguments[3]);
    if (programs.count(arguments[2]))
        programs[arguments[2]](rig, bug);
    else
        rig.run(rig.kernel(arguments[2], bug));
}
