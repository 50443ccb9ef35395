//! `plinth run`: this process becomes the program, so signals and the exit status are its own.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use crate::environment::Environment;

/// The command for a program and its arguments, set up to find Plinth.
pub fn command(environment: &Environment, program: &[OsString]) -> Command {
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).envs(environment.variables.iter().cloned());
    command
}

/// Returns only if the program cannot be started, with the status that a shell would give.
pub fn exec(environment: &Environment, program: &[OsString]) -> ExitCode {
    let error = command(environment, program).exec();
    eprintln!("plinth: cannot run {}: {error}", program[0].display());
    ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 })
}
