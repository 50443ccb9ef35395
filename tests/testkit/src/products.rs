//! The workspace's own libraries and command, up to date with their source.
//!
//! Cargo cannot make a test depend on a `cdylib` or on another package's program, so these are
//! built on demand, unless `make` has built them and named the directory in `TESTKIT_LIBRARIES`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{Run, repository, target_directory};

/// The driver library.
pub fn driver() -> &'static Path {
    static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| library("plinth-driver", "ze_plinth"));
    &DRIVER
}

/// The `plinth` command, outside any installation.
pub(crate) fn command() -> &'static Path {
    static COMMAND: LazyLock<PathBuf> = LazyLock::new(|| build("plinth-cli").join("plinth"));
    &COMMAND
}

/// The shared library `libNAME.so` of a package.
pub fn library(package: &str, name: &str) -> PathBuf {
    build(package).join(format!("lib{name}.so"))
}

/// A tree like the one that `make dist` gives, from the unoptimised build.
pub fn installation() -> &'static Path {
    static TREE: LazyLock<PathBuf> = LazyLock::new(|| {
        driver();
        build("plinth-hip");
        build("plinth-preload");
        let output = build("plinth-cli");
        let tree = output.join("installation");
        let mut assemble = Command::new(repository().join("scripts/assemble"));
        assemble.args([&output, &tree]).arg("--link").run().success();
        tree
    });
    &TREE
}

/// Gives the directory that holds what the package builds.
fn build(package: &str) -> PathBuf {
    if let Some(directory) = std::env::var_os("TESTKIT_LIBRARIES") {
        return directory.into();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--package", package]).current_dir(repository());
    // Build scripts watch some of the variables that cargo sets for a test, and would run again.
    let set_by_cargo = |name: &str| {
        name == "OUT_DIR" || name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST")
    };
    for (variable, _) in std::env::vars_os() {
        if variable.to_str().is_some_and(set_by_cargo) {
            cargo.env_remove(variable);
        }
    }
    assert!(cargo.status().expect("cargo runs").success(), "{package} does not build");
    target_directory().join("debug")
}
