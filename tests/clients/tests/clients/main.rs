//! Unmodified outside clients, run as a user runs them: `dist/bin/plinth run -- PROGRAM`.
//!
//! They take 10 GB to install, so these tests are ignored except under `make test-clients`.

mod interop;
mod mpi;
mod openmp;
mod python;
mod sycl;

use std::ffi::OsStr;
use std::process::Command;

use plinth_testkit::{repository, target_directory};

/// The two Level Zero back ends of the SYCL runtime, which use the API very differently.
#[derive(Clone, Copy, Debug)]
enum Adapter {
    /// Regular lists, queues and fences.
    First,
    /// In-order immediate lists and counter-based events.
    Second,
}

impl Adapter {
    const ALL: [Self; 2] = [Self::First, Self::Second];

    fn run(self, program: impl AsRef<OsStr>) -> Command {
        self.under(&["run"], program)
    }

    fn under(self, tool: &[&str], program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(repository().join("dist/bin/plinth"));
        command.args(tool).arg("--").arg(program);
        command.env("SYCL_UR_USE_LEVEL_ZERO_V2", (self as u8).to_string());
        command.env("XDG_CACHE_HOME", target_directory().join("clients-cache"));
        command
    }
}
