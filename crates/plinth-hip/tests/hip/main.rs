//! HIP and CUDA programs, built by `plinth cc` and run as a user would run them.

mod build_systems;
mod cases;
mod cuda;
mod headers;
mod linking;
mod random;
mod vendors;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use plinth_spirv::bundle::{Bundle, MAGIC};

fn folder() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

/// The text of each file in a folder and below it.
fn files_under(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| match path.is_dir() {
            true => files_under(&path),
            false => [(path.clone(), std::fs::read_to_string(path).unwrap())].into(),
        })
        .collect()
}

/// Asserts that a built file holds device code, and that all of it passes `spirv-val`.
#[track_caller]
fn validate_device_code(file: &Path) {
    let bytes = std::fs::read(file).unwrap();
    let starts =
        (0..bytes.len()).filter(|&at| bytes[at] == MAGIC[0] && bytes[at..].starts_with(MAGIC));
    let bundles: Vec<_> = starts.map(|at| Bundle::from_bytes(&bytes[at..]).unwrap()).collect();
    assert!(!bundles.is_empty(), "{} has no device code", file.display());
    for bundle in bundles {
        plinth_testkit::validate(&bundle.spirv);
    }
}

/// A command that is told nothing of where Level Zero is. It runs on the CPU unless
/// `PLINTH_DEVICE` says otherwise, and compiles its kernels afresh.
fn by_itself(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // Cargo's library path leads to the runtime where it was built, with no driver beside it.
    command.env_remove("LD_LIBRARY_PATH").env("PLINTH_CACHE", "off");
    // `make test-vendors` runs all these tests on the mock of another vendor's driver.
    if std::env::var_os("MOCK_DRIVER").is_none() {
        command.env_remove("ZE_ENABLE_ALT_DRIVERS");
    }
    command.env("PLINTH_DEVICE", std::env::var_os("PLINTH_DEVICE").unwrap_or_else(|| "cpu".into()));
    command
}
