//! `plinth coverage`, `plinth debug` and perf's map.

use std::process::Command;

use plinth_testkit::{Run, package};

use crate::{command, compile, cuda, opencl};

fn line_of(source: &str, mark: &str) -> usize {
    1 + source.lines().position(|it| it.ends_with(&format!("// @{mark}"))).unwrap()
}

/// The count in `lcov` of the line of `source` that has `mark`.
fn count(lcov: &str, source: &str, mark: &str) -> u64 {
    let line = line_of(source, mark);
    let count = lcov.lines().find_map(|it| it.strip_prefix(&format!("DA:{line},")));
    count.unwrap_or_else(|| panic!("no line {line} in {lcov}")).parse().unwrap()
}

#[test]
fn coverage_counts_the_work_items_that_pass_each_line() {
    let folder = tempfile::tempdir().unwrap();
    opencl::plinth(folder.path(), &["coverage"], "local_race", true).run().success();
    let lcov = std::fs::read_to_string(folder.path().join("lcov.info")).unwrap();
    assert_eq!(
        ["overrun", "barrier", "store"].map(|it| count(&lcov, opencl::KERNELS, it)),
        [64, 0, 64]
    );
}

#[test]
fn coverage_lists_kernels_that_never_ran_and_no_headers() {
    let folder = tempfile::tempdir().unwrap();
    let mut plinth = command(folder.path(), &["coverage", "-o", "out"]);
    plinth.arg(&*cuda::PROGRAM).args(["absent_lane", "0"]).run().success();
    let lcov = std::fs::read_to_string(folder.path().join("out")).unwrap();
    assert_eq!(["absent_lane", "skipped_barrier"].map(|it| count(&lcov, cuda::SOURCE, it)), [1, 0]);
    assert_eq!(lcov.matches("SF:/").count(), 1, "{lcov}");
}

/// The names in the map for perf of the program that `plinth run` is given.
fn names_for_perf(plinth: &mut Command) -> Vec<String> {
    let mut process = plinth.env("PLINTH_PERF_MAP", "on").spawn().unwrap();
    assert!(process.wait().unwrap().success());
    let path = format!("/tmp/perf-{}.map", process.id());
    let map = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    map.lines().map(|it| it.splitn(3, ' ').nth(2).unwrap().to_owned()).collect()
}

#[test]
fn perf_is_given_the_names_of_kernels() {
    let folder = tempfile::tempdir().unwrap();
    let mut cuda = command(folder.path(), &["run"]);
    assert_eq!(
        names_for_perf(cuda.arg(&*cuda::PROGRAM).args(["stream_race", "0"])),
        ["set(int*)", "increment(int*)"]
    );
    assert_eq!(
        names_for_perf(&mut opencl::plinth(folder.path(), &["run"], "none", false)),
        ["set", "reverse"]
    );
}

/// The arguments that run `commands` in gdb, for one work-item.
fn debug(item: &str, commands: &[&str]) -> Vec<String> {
    let gdb = package("gdb").join("bin/gdb").display().to_string();
    let commands = commands.iter().chain(&["quit"]).flat_map(|it| ["-x", it]);
    ["debug", "--gdb", &gdb, "--item", item].into_iter().chain(commands).map(String::from).collect()
}

fn assert_shows(output: &str, texts: &[&str]) {
    assert!(texts.iter().all(|it| output.contains(it)), "expected {texts:?} in {output}");
}

#[test]
fn gdb_stops_in_the_chosen_thread_and_shows_its_variables() {
    let folder = tempfile::tempdir().unwrap();
    let stop = |mark| format!("break debugged.cu:{}", line_of(include_str!("debugged.cu"), mark));
    let commands = [
        &stop("twice"),
        &stop("store"),
        "run",
        "backtrace",
        "continue",
        "info args",
        "info locals",
        "continue",
    ];
    let mut plinth = command(folder.path(), &[]);
    let output =
        plinth.args(debug("11", &commands)).arg(compile("debugged.cu", &["-G"])).run().success();
    assert_shows(
        &output,
        &[
            "twice (value=3)",
            " in mirror (out=0x",
            "pair = {first = 7, second = {0.5, 1.5}}",
            "own = 3",
            "tile = {0, 2, 4, 6, 8, 10, 12, 14}",
            "threadIdx = {x = 3, y = 0, z = 0}",
            "blockIdx = {x = 1, y = 0, z = 0}",
            "exited normally",
        ],
    );
}

#[test]
fn gdb_stops_in_an_opencl_kernel_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = debug(
        "5",
        &[
            "break reverse",
            "run",
            &format!("advance {}", line_of(opencl::KERNELS, "store")),
            "info locals",
        ],
    );
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let output = opencl::plinth(folder.path(), &arguments, "none", false).run().success();
    assert_shows(&output, &["is_racy=0", "out[own] = other;", "other = 58", "globalIdx = {x = 5,"]);
}
