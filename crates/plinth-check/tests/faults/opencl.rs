//! OpenCL's mistakes must be found in OpenCL's words, and their corrected forms pass.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use plinth_testkit::{HostProgram, Run, package};

use crate::{command, findings, source};

pub const KERNELS: &str = include_str!("mistakes.cl");

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let loader = package("opencl-loader");
    let program =
        HostProgram::new(source("mistakes.c")).flag("-isystem").flag(loader.join("include"));
    program.library(loader.join("lib/libOpenCL.so.1")).build()
});

/// `plinth ARGUMENTS -- mistakes mistakes.cl NAME BUG`, in `folder`.
pub fn plinth(folder: &Path, arguments: &[&str], name: &str, bug: bool) -> Command {
    let mut command = command(folder, arguments);
    command.env("OPENCL_VENDOR_PATH", "/nonexistent").env_remove("OCL_ICD_VENDORS");
    command
        .arg("--")
        .arg(&*PROGRAM)
        .arg(source("mistakes.cl"))
        .args([name, if bug { "1" } else { "0" }]);
    command
}

const CHECK: &[&str] = &["check", "--json", "out.json"];

fn assert_found(name: &str, kind: &str, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (finished, found) = findings(folder.path(), &mut plinth(folder.path(), CHECK, name, true));
    assert!(!found.is_empty() && found.iter().all(|it| it["kind"] == kind), "{finished}");
    let mut lines = KERNELS.lines().chain(include_str!("mistakes.c").lines());
    let line = lines.find(|it| it.ends_with(&format!("// @{name}"))).unwrap();
    assert!([words, line].iter().all(|it| finished.stderr.contains(it)), "{finished}");
    for foreign in ["zeMem", "zeCommand", "command list", "ZE_", "threadIdx"] {
        assert!(!finished.stderr.contains(foreign), "{foreign}: {finished}");
    }
}

macro_rules! mistakes {
    ($($name:ident: $kind:literal, $words:literal;)+) => {$(
        #[test]
        fn $name() {
            assert_found(stringify!($name), $kind, $words);
        }
    )+};
}

mistakes! {
    overrun: "out-of-bounds", "offset 256 of cl_mem #1";
    local_race: "data-race", "`tile`";
    smaller_group: "data-race", "work-item 60 (local id 0 of group 3)";
    queue_race: "command-race", "command queue #2";
    refused: "refused-call", "clEnqueueReadBuffer fails with CL_INVALID_VALUE";
    released: "use-after-destroy", "clReleaseMemObject";
    leak: "leak", "clCreateBuffer";
}

#[test]
fn the_corrected_form_passes() {
    let folder = tempfile::tempdir().unwrap();
    let (finished, found) =
        findings(folder.path(), &mut plinth(folder.path(), CHECK, "smaller_group", false));
    assert!(found.is_empty() && finished.status.success(), "{finished}");
}

#[test]
fn a_source_is_named_after_its_file_if_that_is_near() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.cl"), KERNELS).unwrap();
    let finished = plinth(folder.path(), CHECK, "overrun", true).run();
    assert!(finished.stderr.contains("mine.cl:2:"), "{finished}");
}
