//! `plinth coverage` and perf's map.

use plinth_testkit::Run;

use crate::{command, cuda, opencl};

/// The count in `lcov` of the line of `source` that has `mark`.
fn count(lcov: &str, source: &str, mark: &str) -> u64 {
    let line = 1 + source.lines().position(|it| it.ends_with(&format!("// @{mark}"))).unwrap();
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

#[test]
fn perf_is_given_the_names_of_kernels() {
    let folder = tempfile::tempdir().unwrap();
    let script = "echo $$; exec \"$0\" stream_race 0";
    let mut plinth = command(folder.path(), &["run", "sh", "-c", script]);
    let process = plinth.arg(&*cuda::PROGRAM).env("PLINTH_PERF_MAP", "on").run().success();
    let path = format!("/tmp/perf-{}.map", process.trim());
    let map = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    assert!(map.lines().any(|it| it.split(' ').nth(2) == Some("increment(int*)")), "{map}");
}
