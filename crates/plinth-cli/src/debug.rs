//! `plinth debug`: this process becomes gdb, with a program whose kernels it can stop in.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::environment::{Choices, Environment, Failures};
use crate::run::CannotRun;

/// A kernel is compiled at its first launch, on a thread of its own.
const SETUP: [&str; 2] = ["set breakpoint pending on", "set print thread-events off"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Stop only in the work-item with this global id [default: in all]
    #[arg(long, value_name = "X[,Y[,Z]]", value_delimiter = ',')]
    item: Vec<u64>,
    /// The gdb to start
    #[arg(long, value_name = "PROGRAM", default_value = "gdb")]
    gdb: OsString,
    /// A command for gdb to run first, such as `break scale.cu:4`
    #[arg(short = 'x', long, value_name = "COMMAND")]
    ex: Vec<OsString>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    failures: Failures,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

/// Returns only if gdb cannot be started.
pub fn run(arguments: &Arguments) -> Result<CannotRun> {
    ensure!(arguments.item.len() <= 3, "a global id has at most three numbers");
    let mut environment = arguments.failures.add_to(Environment::new(&arguments.choices)?)?;
    environment.require_cpu("debugged")?;
    environment.preload()?;
    let item = arguments.item.iter().map(u64::to_string).reduce(|all, it| all + "," + &it);
    environment.variables.push(("PLINTH_DEBUG", item.unwrap_or("all".into()).into()));
    // One thread takes work-items in order.
    if environment.variables.iter().all(|it| it.0 != "PLINTH_THREADS") {
        environment.variables.push(("PLINTH_THREADS", "1".into()));
    }
    let mut gdb = Command::new(&arguments.gdb);
    gdb.arg("-q").args(SETUP.iter().flat_map(|it| ["-iex", it]));
    // The variables are the program's alone: gdb has a JIT interface and libraries of its own.
    for (name, value) in environment.variables_for(Some(&arguments.program[0])) {
        let mut command = OsString::from(format!("set environment {name}="));
        command.push(value);
        gdb.arg("-iex").arg(command);
    }
    for command in &arguments.ex {
        gdb.arg("-ex").arg(command);
    }
    let cause = gdb.arg("--args").args(&arguments.program).exec();
    Ok(CannotRun::new(std::slice::from_ref(&arguments.gdb), cause))
}
