//! `plinth check`, `plinth trace` and `plinth run --fail`, as users run them.

mod bugs;
mod command;
mod cuda;
mod opencl;
mod released;
mod tools;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use plinth_testkit::{Finished, HostProgram, OpenCl, Opt, Run, Spirv, cached, installation};
use serde_json::Value;

const KERNELS: &str = include_str!("kernels.cl");

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| HostProgram::new("tests/faults/faults.cpp").build());

fn kernels(opt: Opt) -> Spirv {
    OpenCl::new(KERNELS).flag("-g").flag("-cl-std=CL2.0").build(opt)
}

/// `plinth ARGUMENTS`, in `folder`.
fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(installation().join("bin/plinth"));
    // A program and its corrected form share their kernels, so they share a cache.
    command.current_dir(folder).env("XDG_CACHE_HOME", folder).env("PLINTH_DEVICE", "cpu");
    // Cargo's library path leads to a HIP runtime that is in no installation.
    command.env_remove("LD_LIBRARY_PATH").args(arguments);
    command
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults").join(name)
}

/// Builds a program of this folder with `plinth cc`.
fn compile(name: &str, flags: &[&str]) -> PathBuf {
    let (plinth, source) = (installation().join("bin/plinth"), source(name));
    let ages = [&plinth, &source].map(|path| path.metadata().unwrap().modified().unwrap());
    cached("program", (name, flags, ages), |output| {
        Command::new(&plinth)
            .arg("cc")
            .args(flags)
            .arg(&source)
            .arg("-o")
            .arg(output)
            .run()
            .success();
    })
}

/// `plinth ARGUMENTS -- faults MODULE NAME BUG`, in `folder`.
fn plinth(folder: &Path, arguments: &[&str], module: &Spirv, name: &str, bug: bool) -> Command {
    let mut command = command(folder, arguments);
    command.arg("--").arg(&*PROGRAM).arg(module.path());
    command.args([name, if bug { "1" } else { "0" }]);
    command
}

fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Runs a check that writes JSON, and gives its findings too.
fn findings(folder: &Path, command: &mut Command) -> (Finished, Vec<Value>) {
    let finished = command.run();
    assert!(finished.stderr.contains("plinth check: "), "{finished}");
    (finished, read_json(folder.join("out.json"))["findings"].as_array().unwrap().clone())
}
