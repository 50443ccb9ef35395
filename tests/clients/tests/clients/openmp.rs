//! Programs that offload with OpenMP, built by DPC++.

use std::path::{Path, PathBuf};

use plinth_testkit::{Finished, Run, build_openmp, package};

use crate::Adapter;

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("programs/{name}.cpp"))
}

fn run(tool: &str, name: &str, level: &str, argument: &str) -> Finished {
    let search = format!("-Wl,--disable-new-dtags,-rpath,{}/lib", package("dpcpp").display());
    let program = build_openmp(&source(name), &[level, "-g", &search]);
    let mut command = Adapter::First.under(&[tool], program);
    command.arg(argument).env("OMP_TARGET_OFFLOAD", "MANDATORY").run()
}

#[test]
#[ignore = "make test-clients"]
fn target_constructs_are_right_and_pass_the_checker() {
    for (tool, level) in [("run", "-O0"), ("run", "-O2"), ("check", "-O2")] {
        assert_eq!(run(tool, "openmp", level, "").success(), "");
    }
}

#[test]
#[ignore = "make test-clients"]
fn the_checker_shows_a_mistake_with_mapped_data_at_its_line() {
    let text = std::fs::read_to_string(source("openmp_mistakes")).unwrap();
    let check = |name| run("check", "openmp_mistakes", "-O2", name);
    check("none").success();
    for (name, kind) in [
        ("overrun", "out-of-bounds"),
        ("not_copied", "unwritten-read"),
        ("shallow_copy", "host-pointer"),
        ("no_reduction", "data-race"),
    ] {
        let finished = check(name);
        let line = text.lines().find(|it| it.ends_with(&format!("// @{name}"))).unwrap();
        let shows = |it: &str| finished.stderr.contains(it);
        assert!(shows(&format!("error[{kind}]")) && shows(line), "{finished}");
        assert!(shows("by a target directive") && !shows("zeCommand"), "{finished}");
    }
}
