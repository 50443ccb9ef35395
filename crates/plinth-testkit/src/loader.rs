//! The stock loaders, and the driver that they are pointed at.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{package, repository, target_directory};

/// The oldest and the newest stock loader that Plinth is tested with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loader {
    /// 1.8.12 (API 1.4), as Debian 12 ships it.
    Old,
    /// 1.33.1 (API 1.18).
    Current,
}

impl Loader {
    pub const ALL: [Self; 2] = [Self::Old, Self::Current];

    /// The directory with `libze_loader.so.1` and its layers.
    pub fn directory(self) -> PathBuf {
        match self {
            Self::Old => package("loader-1.8.12").join("usr/lib/x86_64-linux-gnu"),
            Self::Current => package("loader-1.33.1").join("lib"),
        }
    }

    pub fn library(self) -> PathBuf {
        self.directory().join("libze_loader.so.1")
    }

    /// A command that finds this loader, and through it only the [`driver`], on the CPU unless
    /// `PLINTH_DEVICE` says otherwise. The kernel cache is off, so that each run tests the compiler.
    pub fn command(self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env("LD_LIBRARY_PATH", self.directory())
            .env("ZE_ENABLE_ALT_DRIVERS", driver())
            .env("PLINTH_DEVICE", std::env::var_os("PLINTH_DEVICE").unwrap_or_else(|| "cpu".into()))
            .env("PLINTH_CACHE", "off");
        command
    }
}

/// The driver library, up to date with its source.
pub fn driver() -> &'static Path {
    static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| library("plinth-driver", "ze_plinth"));
    &DRIVER
}

/// The shared library `libNAME.so` of a package of the workspace, up to date with its source.
///
/// Cargo cannot make a test depend on a `cdylib`, so this builds it, unless `make` has done so
/// and has named the directory in `TESTKIT_LIBRARIES`.
pub fn library(package: &str, name: &str) -> PathBuf {
    let directory = std::env::var_os("TESTKIT_LIBRARIES").map(PathBuf::from).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--package", package]).current_dir(repository());
        // Build scripts watch some of the variables that cargo sets for a test, and would run again.
        let set_by_cargo = |name: &str| {
            name == "OUT_DIR"
                || name.starts_with("CARGO_PKG_")
                || name.starts_with("CARGO_MANIFEST")
        };
        for (variable, _) in std::env::vars_os() {
            if variable.to_str().is_some_and(set_by_cargo) {
                cargo.env_remove(variable);
            }
        }
        assert!(cargo.status().expect("cargo runs").success(), "{package} does not build");
        target_directory().join("debug")
    });
    directory.join(format!("lib{name}.so"))
}
