//! Each bug must be found, named and placed, and the corrected program must give no finding.

use std::process::Command;

use plinth_testkit::{Opt, Run, assemble, installation};
use serde_json::Value;

use crate::{KERNELS, findings, kernels, plinth};

const CHECK: &[&str] = &["check", "--skip", "leak", "--json", "out.json"];

/// The number of the line that is marked `@mark`, and the extension of its file.
fn marked(mark: &str) -> (&'static str, usize) {
    let find = |(file, text): (_, &str)| {
        Some((file, text.lines().position(|line| line.ends_with(&format!("// @{mark}")))? + 1))
    };
    [(".cl", KERNELS), (".cpp", include_str!("faults.cpp"))].into_iter().find_map(find).unwrap()
}

fn check(name: &str, mark: &str, kind: &str, words: &str, opt: Opt, reference: bool) {
    let (folder, module) = (tempfile::tempdir().unwrap(), kernels(opt));
    let run = |bug| {
        let mut command = plinth(folder.path(), CHECK, &module, name, bug);
        if name.starts_with("peer_") {
            command.envs([("PLINTH_CPU_DEVICES", "2"), ("PLINTH_PEER_ACCESS", "off")]);
        }
        findings(folder.path(), command.env("PLINTH_REFERENCE", reference.to_string()))
    };
    let (finished, found) = run(true);
    assert_eq!(finished.status.code(), Some(1), "{finished}");
    assert!(found.iter().all(|finding| finding["kind"] == kind), "{finished}");
    let (file, line) = marked(mark);
    let is_marked =
        |frame: &Value| frame["line"] == line && frame["file"].as_str().unwrap().ends_with(file);
    let is_right = |finding: &Value| {
        finding["message"].as_str().unwrap().contains(words)
            && finding["stack"].as_array().unwrap().iter().any(is_marked)
    };
    assert!(found.iter().any(is_right), "expected {words:?} at line {line}: {finished}");

    let (finished, found) = run(false);
    assert!(found.is_empty() && finished.status.success(), "{finished}");
}

/// Lists `name [@ mark] [in Opt]: "kind", "words of the message";`.
macro_rules! bugs {
    ($($name:ident $(@ $mark:ident)? $(in $opt:ident)?: $kind:literal, $words:literal;)+) => {$(
        #[test]
        fn $name() {
            let mark = [$(stringify!($mark),)? stringify!($name)][0];
            check(stringify!($name), mark, $kind, $words, [$(Opt::$opt,)? Opt::O2][0], false);
        }
    )+};
}

bugs! {
    queue_after_context: "use-after-destroy", "command queue #1, whose context #2 was destroyed";
    dead_kernel: "use-after-destroy", "is given kernel #1, which was destroyed";
    recorded_event_destroyed: "use-after-destroy", "submits the copy, which uses event #1";
    queue_as_list: "invalid-handle", "command queue #1 as `hCommandList`, which must be a command list";
    null_event: "invalid-handle", "a null handle as `hEvent`";
    list_of_other_context: "wrong-context", "of context #2 and command list #1 of context #1";
    memory_of_other_context: "wrong-context", "device allocation #3 of context #2 in context #1";
    peer_out_of_reach @ copy: "peer-access", "on device 1, but the kernel runs on device 0, and they are not peers";
    peer_synchronised_instead: "in-flight", "zeMemFree frees device allocation #1, but nothing has waited";
    free_in_flight: "in-flight", "zeMemFree frees device allocation #1, but nothing has waited";
    destroy_in_flight: "in-flight", "destroys command list #1, but nothing has waited for the copy";
    reset_list_in_flight: "in-flight", "zeCommandListReset resets command list #1";
    reset_event_in_flight: "event-in-flight", "zeEventHostReset resets event #1";
    signal_in_flight: "event-in-flight", "zeCommandListAppendMemoryCopy signals event #1";
    resubmitted_list: "stale-wait", "for event #1 orders nothing";
    wait_cycle: "deadlock", "cycle, event #1 -> event #2 -> event #1";
    never_signalled: "deadlock", "no submitted command signals event #1";
    double_free: "invalid-free", "device allocation #1 a second time";
    interior_free: "invalid-free", "a pointer 4 bytes into device allocation #1";
    copy_past_end: "copy-out-of-range", "writes 1024 bytes at offset 4 of device allocation #1";
    region_far_past_end: "copy-out-of-range", "writes 64 bytes at offset 12800 of device allocation #1";
    region_past_end: "copy-out-of-range", "writes 1024 bytes at offset 64 of device allocation #1";
    copy_from_freed: "use-after-free", "the copy uses device allocation #1, which was freed";
    host_writes_device_memory: "host-access", "the host writes offset 12 of device allocation #1";
    unset_argument: "unset-argument", "kernel `copy` is launched with parameter 3";
    short_argument: "argument-size", "has 4 bytes, but is given 2 bytes";
    no_barrier_in_list: "command-race", "`copy` reads bytes 0..1024 of shared allocation #2, which the launch of `increment` writes";
    no_event_between_lists: "command-race", "reads bytes 0..4 of shared allocation #2, which the launch of `count` atomically";
    event_covers_one_command: "command-race", "reads bytes 0..1024 of device allocation #1";
    interleaved_elements: "command-race", "writes bytes 0..4 of shared allocation #2";
    kernel_uses_freed @ copy: "use-after-free", "of shared allocation #2, which was freed";
    null_argument @ copy: "null-pointer", "write of 4 bytes at address 0x";
    plain_host_pointer @ copy: "host-pointer", "read of 4 bytes at address 0x";
    evicted_host_pointer @ copy: "host-pointer", "which is plain host memory";
    not_resident @ follow: "not-resident", "of shared allocation #3";
    stored_pointer_overrun @ follow: "out-of-bounds", "offset 1024 of shared allocation #3";
    copy_of_unwritten @ unwritten_sum: "unwritten-read", "offset 1020 of device allocation #1";

    write_past_end: "out-of-bounds", "write of 4 bytes at offset 1024 of device allocation #1, which has 1024";
    read_before_start in O0: "out-of-bounds", "read of 4 bytes at offset -4 of shared allocation #2";
    overrun_into_neighbour: "out-of-bounds", "of device allocation #1, which has 1024";
    vector_straddles_end: "out-of-bounds", "of shared allocation #2, which has 1024";
    swapped_buffers: "out-of-bounds", "offset 1024 of shared allocation #2";
    struct_copy_overrun: "out-of-bounds", "write of 128 bytes at offset 1024";
    atomic_overrun: "out-of-bounds", "atomic update of 4 bytes at offset 1024";
    variable_overrun: "out-of-bounds", "offset 32 of the global variable `counters`";
    constant_overrun: "out-of-bounds", "offset 16 of the constant variable `primes`";
    local_overrun: "out-of-bounds", "offset 256 of the local variable `tile`";
    local_argument_overrun: "out-of-bounds", "offset 256 of the local memory of parameter 3";
    private_overrun in O0: "out-of-bounds", "offset 32 of the private variable `window`";
    recursive_overrun: "out-of-bounds", "offset 16 of the private variable `values`";
    generic_overrun in O0: "out-of-bounds", "offset 8 of the private variable `own`";
    misaligned in O0: "misaligned", "read of 8 bytes at offset 4 of shared allocation #2";
    misaligned_local in O0: "misaligned", "offset 4 of the local memory of parameter 3";
    unwritten_sum: "unwritten-read", "device allocation #1 was never written, and goes into a result";
    unwritten_branch: "unwritten-read", "decides a branch";
    unwritten_index: "unwritten-read", "goes into an address";
    unwritten_counter: "unwritten-read", "is updated atomically";
    unwritten_local: "unwritten-read", "offset 252 of the local memory of parameter 3";
    unwritten_private in O0: "unwritten-read", "offset 0 of the private variable `window`";
    unwritten_variable in O0: "unwritten-read", "the private variable `total` was never written";
    missing_barrier: "data-race", "races with the write by work-item";
    missing_second_barrier: "data-race", "of the local memory of parameter 3";
    lanes_write_one_word: "data-race", "write at offset 0 of device allocation #1 races with the write";
    groups_write_one_word: "data-race", "races with the write by work-item";
    barrier_across_groups: "data-race", "of shared allocation #2 races";
    histogram_without_atomics: "data-race", "of shared allocation #2 races";
    byte_race: "data-race", "of device allocation #1 races with the write";
    return_before_barrier: "barrier-divergence", "work-item 251 (local id 59 of group 3) has returned";
    barrier_in_uneven_loop: "barrier-divergence", "has gone past it";
}

#[test]
fn the_reference_mode_finds_the_same() {
    let cases = [
        ("local_overrun", "out-of-bounds"),
        ("unwritten_local", "unwritten-read"),
        ("missing_barrier", "data-race"),
        ("return_before_barrier", "barrier-divergence"),
    ];
    for (name, kind) in cases {
        check(name, name, kind, "", Opt::O2, true);
    }
}

#[test]
fn kernels_that_only_look_wrong_give_no_finding() {
    let folder = tempfile::tempdir().unwrap();
    let names = [
        "copies_padding",
        "discards_unwritten",
        "all_store_one_value",
        "points_before_start",
        "last_group_sums",
        "collectives",
    ];
    for (name, opt) in names.into_iter().flat_map(|name| Opt::ALL.map(|opt| (name, opt))) {
        let command = &mut plinth(folder.path(), CHECK, &kernels(opt), name, false);
        let (finished, found) = findings(folder.path(), command);
        assert!(found.is_empty() && finished.status.success(), "{finished}");
    }
}

#[test]
fn one_run_names_every_mistake_of_a_lost_store() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = |storage, bug| {
        let module = assemble(&include_str!("private.spvasm").replace("STORAGE", storage));
        let command = &mut plinth(folder.path(), CHECK, &module, "store_42", bug);
        let (finished, found) = findings(folder.path(), command);
        assert_eq!(finished.stdout, "42\n", "{finished}");
        found.iter().map(|finding| finding["kind"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let expected = ["private-parameter", "argument-size", "under-aligned", "invalid-handle"];
    assert_eq!(kinds("Function", true), expected);
    assert_eq!(kinds("CrossWorkgroup", false), [""; 0]);
}

#[test]
fn a_refused_call_gives_all_its_findings() {
    let folder = tempfile::tempdir().unwrap();
    let command =
        &mut plinth(folder.path(), CHECK, &crate::kernels(Opt::O0), "two_bad_handles", true);
    let (finished, found) = findings(folder.path(), command);
    assert_eq!(found.len(), 2, "{finished}");
}

#[test]
fn leaks_are_warnings_and_exit_handlers_may_still_destroy() {
    let folder = tempfile::tempdir().unwrap();
    let messages = |bug| {
        let arguments = ["check", "--json", "out.json"];
        let command = &mut plinth(folder.path(), &arguments, &kernels(Opt::O2), "leak", bug);
        let (finished, found) = findings(folder.path(), command);
        finished.success();
        found
            .iter()
            .map(|finding| finding["message"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let expected = [
        "context #1, created by zeContextCreate, is never destroyed",
        "device allocation #1 of 1024 bytes, made by zeMemAllocDevice, is never freed",
    ];
    assert_eq!(messages(true), expected);
    assert_eq!(messages(false), [""; 0]);
}

#[test]
fn of_a_hip_program_only_its_own_allocations_leak() {
    let folder = tempfile::tempdir().unwrap();
    let plinth = |arguments: &[&str]| {
        let mut command = Command::new(installation().join("bin/plinth"));
        // Cargo's library path leads to a HIP runtime that is in no installation.
        command.args(arguments).current_dir(&folder).env_remove("LD_LIBRARY_PATH");
        command
    };
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/leak.hip");
    plinth(&["cc", source, "-o", "leak"]).run().success();
    let check = |arguments: &[&str]| {
        let mut command = plinth(&["check", "--json", "out.json", "./leak"]);
        let (finished, found) = findings(folder.path(), command.args(arguments));
        finished.success();
        found
    };
    assert_eq!(check(&[]), [Value::Null; 0]);
    let [leak] = &check(&["bug"])[..] else { panic!("not one finding") };
    assert!(leak["message"].as_str().unwrap().contains(" of 8 bytes, "), "{leak}");
    assert_eq!(leak["stack"][0]["function"], "hipMalloc");
}
