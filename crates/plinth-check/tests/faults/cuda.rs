//! CUDA's mistakes must be found in CUDA's words, at the user's line, and their corrected forms pass.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use plinth_testkit::{Finished, Run};
use serde_json::Value;

use crate::{command, compile, findings};

pub const SOURCE: &str = include_str!("mistakes.cu");

pub static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| compile("mistakes.cu", &["-g"]));

fn check(folder: &Path, name: &str, bug: bool) -> (Finished, Vec<Value>) {
    let mut command = command(folder, &["check", "--json", "out.json"]);
    command.args(name.starts_with("peer_").then_some("--cpu-devices=2"));
    findings(folder, command.arg(&*PROGRAM).args([name, if bug { "1" } else { "0" }]))
}

fn assert_clean(folder: &Path, name: &str) -> String {
    let (finished, found) = check(folder, name, false);
    assert!(found.is_empty(), "{finished}");
    finished.success()
}

fn assert_found(name: &str, mark: &str, kind: &str, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (finished, found) = check(folder.path(), name, true);
    assert!(!found.is_empty() && found.iter().all(|it| it["kind"] == kind), "{finished}");
    assert_eq!(finished.status.success(), kind == "leak", "{finished}");
    let (text, line) =
        SOURCE.lines().zip(1..).find(|it| it.0.ends_with(&format!("// @{mark}"))).unwrap();
    let shown = [words, &format!(" {line} | {text}\n")];
    assert!(shown.iter().all(|it| finished.stderr.contains(it)), "expected {shown:?}: {finished}");
    for foreign in ["work-item", "zeMem", "zeCommand", "command list", "hipM"] {
        assert!(!finished.stderr.contains(foreign), "{foreign}: {finished}");
    }
    assert_clean(folder.path(), name);
}

/// Lists `name [@ mark]: "kind", "words of the report";`.
macro_rules! mistakes {
    ($($name:ident $(@ $mark:ident)?: $kind:literal, $words:literal;)+) => {$(
        #[test]
        fn $name() {
            assert_found(stringify!($name), [$(stringify!($mark),)? stringify!($name)][0], $kind, $words);
        }
    )+};
}

mistakes! {
    global_overrun: "out-of-bounds", "threadIdx 63 of blockIdx 0";
    shared_overrun: "out-of-bounds", "offset 256 of the shared variable `tile`";
    local_overrun: "out-of-bounds", "offset 16 of the local variable `window`";
    misaligned: "misaligned", "offset 4 of managed allocation";
    unwritten_global: "unwritten-read", "was made by cudaMalloc";
    unwritten_shared: "unwritten-read", "offset 0 of the shared variable `tile`";
    masked_index: "unwritten-read", "goes into an address";
    copied_to_managed: "unwritten-read", "is copied to memory of the host's";
    unwritten_printed: "unwritten-read", "is printed";
    histogram_read_early: "data-race", "races with the atomic update by another thread of its block";
    total_read_early: "data-race", "races with the atomic update by a thread of another block";
    shared_race: "data-race", "races with the write by threadIdx";
    global_race: "data-race", "by threadIdx 0 of blockIdx 0";
    race_in_long_kernel: "data-race", "of the shared variable `tile`";
    missing_syncwarp: "data-race", "__syncwarp if in one warp";
    volatile_warp: "data-race", "of the shared variable `tile`";
    half_syncwarp: "data-race", "of the shared variable `tile`";
    skipped_barrier: "barrier-divergence", "threadIdx 32 of blockIdx 0 has gone past it";
    absent_lane: "absent-lane", "did not take part goes into a result";
    absent_lane_in_branch: "absent-lane", "did not take part goes into a result";
    caller_not_in_mask: "wrong-mask", "0x0000ffff leaves out lane 16";
    mask_too_wide: "wrong-mask", "0xffffffff names lane 16";
    endless_spin: "deadlock", "`spin` on the default stream cannot end";
    heap_overrun @ heap: "out-of-bounds", "offset 16 of heap block #1, which has 16 bytes";
    heap_after_free @ heap: "use-after-free", "heap block #1 was freed here";
    heap_double_free: "invalid-free", "the kernel frees heap block #1 a second time";
    heap_leak: "leak", "heap block #1 of 16 bytes";
    stream_race: "command-race", "on stream #2 and stream #1";
    race_with_library: "command-race", "the copy reads";
    after_async_free @ set: "use-after-free", "was freed by cudaFreeAsync";
    free_in_other_stream: "in-flight", "the free gives up bytes 0..256";
    reused_pool_block @ increment: "unwritten-read", "was made by cudaMallocAsync";
    after_graph_free @ set: "use-after-free", "was freed by cudaGraphLaunch";
    double_free: "invalid-free", "cudaFree frees device allocation #4 a second time";
    copy_past_end: "copy-out-of-range", "cudaMemcpy fails with cudaErrorInvalidValue: it goes 4 bytes past";
    block_too_large: "refused-call", "cudaErrorInvalidConfiguration";
    destroyed_stream: "use-after-destroy", "cudaStreamSynchronize is given stream #1, which was destroyed";
    leaked_memory: "leak", "of 8 bytes, made by cudaMalloc";
    leaked_stream: "leak", "stream #1, created by cudaStreamCreate";
    leaked_event: "leak", "event #1, created by cudaEventCreate";
    unwritten_to_host: "unwritten-read", "bytes 252..256 of device allocation";
    host_reads_early: "host-race", "the host reads bytes 16..20 of managed allocation";
    host_reads_wider: "host-race", "the host reads bytes 4..8";
    host_refills_early: "host-race", "which the copy on the default stream reads";
    host_reads_variable: "host-race", "was made by a __managed__ declaration";
    host_reads_no_flag: "host-race", "the host reads bytes 28..32";
    host_copies_early: "host-race", "the host reads bytes 68..72";
    host_after_free: "use-after-free", "the host reads bytes 4..8";
    system_call: "host-race", "the host writes bytes 28..32";
    peer_not_enabled @ set: "peer-access", "which is on device 0, but the kernel runs on device 1, which has not";
    peer_enabled_late @ set: "peer-access", "before the launch call cudaDeviceEnablePeerAccess";
    peer_through_pointer @ set_through: "peer-access", "was made by cudaMalloc";
    peer_pool @ set: "peer-access", "gives no access to device 1";
    peer_mapping @ set: "peer-access", "gives no access to device 0";
    peer_library: "refused-call", "is on device 0, but the call runs on device 1";
    peer_not_awaited: "host-race", "on the default stream of device 1";
}

macro_rules! right {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            assert_clean(tempfile::tempdir().unwrap().path(), stringify!($name));
        }
    )+};
}

right! {
    early_return discarded_lanes hoisted_load end_pointers virtual_base padding handshake callback
    object_of_other_kernel wait_for_value pageable_if_offered read_before_atomic atomics_on_halves
    string_beside_result flag_from_stream unused_field late_flag free_after_library
}

#[test]
fn a_kernel_prints_strings_from_any_memory() {
    assert_eq!(
        assert_clean(tempfile::tempdir().unwrap().path(), "printed_strings"),
        "device\nmanaged\n"
    );
}

#[test]
fn a_call_of_the_runtime_is_made_to_fail_by_either_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |failure| {
        command(folder.path(), &["run", "--fail", failure])
            .arg(&*PROGRAM)
            .args(["callback", "0"])
            .run()
    };
    for (failure, status) in
        [("cudaMalloc:1", 3), ("hipMalloc:1:invalid_value", 3), ("cudaMalloc:2", 0)]
    {
        assert_eq!(run(failure).status.code(), Some(status), "{failure}");
    }
    assert!(run("cudaMallok:1").stderr.contains("\"cudaMallok\" is not a function"));
    assert!(run("cudaMalloc:1:Broken").stderr.contains("\"Broken\" is not an error"));
}

#[test]
fn a_trace_shows_the_programs_own_calls() {
    let folder = tempfile::tempdir().unwrap();
    command(folder.path(), &["trace", "-o", "out.json"])
        .arg(&*PROGRAM)
        .args(["double_free", "1"])
        .run()
        .success();
    let trace = crate::read_json(folder.path().join("out.json"));
    let results = |name: &str| {
        let events =
            trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["name"] == name);
        events.map(|it| it["args"]["result"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(results("cudaFree")[..2], ["cudaSuccess", "cudaErrorInvalidValue"]);
    assert_eq!(results("zeMemFree"), [""; 0]);
}

#[test]
fn a_run_that_uses_no_device_fails_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let mut hidden = command(folder.path(), &["check", "sh", "-c", "\"$0\" callback 0; true"]);
    let hidden = hidden.arg(&*PROGRAM).env("ZE_AFFINITY_MASK", "1").run();
    let absent = command(folder.path(), &["check", "true"]).run();
    for (finished, cause) in
        [(hidden, "ZE_AFFINITY_MASK leaves no device"), (absent, "did not start Plinth")]
    {
        assert!(!finished.status.success() && finished.stderr.contains(cause), "{finished}");
    }
}
