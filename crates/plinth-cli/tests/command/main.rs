//! The `plinth` command, run from an installation as a user runs it.

mod compile;
mod devices;
mod limits;
mod run;
mod vendors;

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use plinth_testkit::{Finished, installation};

/// The command of the installation at `root`, with nothing inherited but `PATH`.
fn plinth_at(root: &Path, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(root.join("bin/plinth"));
    command.args(arguments).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.env("PLINTH_DEVICE", "cpu");
    command
}

fn plinth(arguments: &[&str]) -> Command {
    plinth_at(installation(), arguments)
}

#[track_caller]
fn assert_refused(finished: Finished, cause: &str) {
    assert_eq!(finished.status.code(), Some(1), "{finished}");
    assert!(
        finished.stderr.starts_with("plinth: ") && finished.stderr.contains(cause),
        "{finished}"
    );
}
