//! The commands' options and files.

use std::path::Path;
use std::process::Command;

use plinth_finding::Kind;
use plinth_testkit::{Finished, Opt, Run, installation, repository};
use tempfile::tempdir;

use crate::{kernels, plinth, read_json};

fn run(folder: &Path, arguments: &str, name: &str, bug: bool) -> Finished {
    let arguments: Vec<_> = arguments.split(' ').collect();
    plinth(folder, &arguments, &kernels(Opt::O2), name, bug).run()
}

#[test]
fn repeats_are_folded_and_sarif_has_the_line() {
    let folder = tempdir().unwrap();
    let finished = run(folder.path(), "check --skip leak --sarif out.sarif", "null_argument", true);
    assert!(
        finished.stderr.contains("1 error, 0 warnings\n  256 times: null-pointer"),
        "{finished}"
    );
    let results = &read_json(folder.path().join("out.sarif"))["runs"][0]["results"];
    assert_eq!(
        (&results[0]["ruleId"], &results[0]["occurrenceCount"]),
        (&"null-pointer".into(), &256.into())
    );
    let line =
        results[0]["locations"][0]["physicalLocation"]["region"]["startLine"].as_u64().unwrap();
    assert!(crate::KERNELS.lines().nth(line as usize - 1).unwrap().ends_with("@copy"));
}

#[test]
fn a_finding_names_where_its_object_was_created_and_destroyed() {
    let text =
        run(tempdir().unwrap().path(), "check --skip leak", "queue_after_context", true).stderr;
    for (note, function) in [
        ("created by zeContextCreate", "Rig::new_context"),
        ("destroyed by zeContextDestroy", "queue_after_context"),
    ] {
        assert!(
            text.contains(&format!("note: context #2 was {note}\n      at {function} (")),
            "{text}"
        );
    }
}

#[test]
fn a_skipped_or_suppressed_finding_does_not_fail_the_run() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("known"), "# ours\ninvalid-free:double_*\n").unwrap();
    // The C library's frames, below `main`, are among those that are not shown.
    std::fs::write(folder.path().join("hidden"), "invalid-free:/libc.so\n").unwrap();
    for (options, summary) in [
        ("--skip leak --suppressions hidden", "0 errors, 0 warnings, 1 suppressed\n"),
        ("--skip leak,invalid-free", "0 errors, 0 warnings\n"),
        ("--only data-race", "0 errors, 0 warnings\n"),
        ("--skip leak --suppressions known", "0 errors, 0 warnings, 1 suppressed\n"),
    ] {
        let finished = run(folder.path(), &format!("check {options}"), "double_free", true);
        assert!(finished.status.success() && finished.stderr.ends_with(summary), "{finished}");
    }
}

#[test]
fn a_program_named_like_the_drivers_threads_is_not_taken_for_deadlocked() {
    let folder = tempdir().unwrap();
    let program = folder.path().join("plinth-example");
    std::os::unix::fs::symlink(&*crate::PROGRAM, &program).unwrap();
    let mut command = Command::new(installation().join("bin/plinth"));
    command.args(["check", "--only", "deadlock"]).args([&program, kernels(Opt::O2).path()]);
    command.args(["never_signalled", "0"]).run().success();
}

#[test]
fn each_mpi_rank_has_its_own_file() {
    let folder = tempdir().unwrap();
    let arguments = ["check", "--json", "out.json"];
    plinth(folder.path(), &arguments, &kernels(Opt::O2), "double_free", true)
        .env("PMI_RANK", "3")
        .run();
    assert_eq!(read_json(folder.path().join("out.3.json"))["errors"], 1);
}

#[test]
fn bad_options_are_refused_before_the_program_runs() {
    for (arguments, cause) in [
        ("check --skip leek", "\"leek\" is not a kind of finding"),
        ("check --skip all", "nothing to look for"),
        ("check --device cuda", "only the CPU"),
        ("check --json missing/out.json", "cannot write missing/out.json"),
        ("check --suppressions missing", "cannot read missing"),
        ("trace -o missing/out.json", "cannot write missing/out.json"),
        ("run --fail zeImageMake:1", "\"zeImageMake\" is not a function"),
    ] {
        let finished = run(tempdir().unwrap().path(), arguments, "three_contexts", false);
        let is_refused = !finished.status.success() && finished.stdout.is_empty();
        assert!(is_refused && finished.stderr.contains(cause), "{finished}");
    }
}

#[test]
fn more_processes_are_followed_than_there_are_descriptors() {
    let folder = tempdir().unwrap();
    let script = r#"ulimit -n 24 && exec "$0" trace -o out.json sh -c \
        'for _ in $(seq 30); do "$0" devices; done' "$0""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(installation().join("bin/plinth"));
    shell.current_dir(&folder).env("PLINTH_DEVICE", "cpu").run().success();
    let trace = read_json(folder.path().join("out.json"));
    let events = trace["traceEvents"].as_array().unwrap();
    assert_eq!(events.iter().filter(|event| event["name"] == "process_name").count(), 30);
}

#[test]
fn only_the_named_call_fails_and_says_why() {
    let arguments = "run --fail zeContextCreate:3:DEVICE_LOST";
    let text = run(tempdir().unwrap().path(), arguments, "three_contexts", false).success();
    assert_eq!(text, "0\n0x70000001zeContextCreate: call 3 was made to fail by PLINTH_FAIL\n0\n");
}

#[test]
fn a_trace_has_each_call_and_the_work_that_follows_it() {
    let folder = tempdir().unwrap();
    let finished = run(folder.path(), "trace -o out.json", "no_event_between_lists", false);
    assert!(
        finished.stderr.contains("  count\n") && finished.stderr.contains("  (copy)\n"),
        "{finished}"
    );
    let trace = read_json(folder.path().join("out.json"));
    let events = trace["traceEvents"].as_array().unwrap();
    let [call, kernel, copy] = ["zeCommandListAppendLaunchKernel", "count", "copy"]
        .map(|name| events.iter().find(|event| event["name"] == name).unwrap());
    assert!([call, kernel, copy].map(|event| event["ts"].as_f64().unwrap()).is_sorted());
    assert_eq!(kernel["args"]["size"], "4x1x1 groups of 64x1x1");
    assert_ne!(kernel["tid"], copy["tid"]);
}

#[test]
fn the_manual_lists_every_kind() {
    let manual = std::fs::read_to_string(repository().join("docs/checking.md")).unwrap();
    for kind in Kind::ALL {
        assert!(manual.contains(&format!("| `{}` |", kind.name())), "{}", kind.name());
    }
}
