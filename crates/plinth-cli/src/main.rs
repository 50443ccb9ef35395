//! The `plinth` command. It holds no compiler: it sets up the environment for programs, and asks
//! the driver library of its installation for the rest.

mod cc;
mod check;
mod coverage;
mod debug;
mod devices;
mod doctor;
mod environment;
mod installation;
mod journal;
mod loader;
mod opencl;
mod output;
mod run;
mod selftest;
mod settings;
mod text;
mod tool;
mod trace;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use environment::{Choices, Environment, Failures};

/// Level Zero on any machine.
#[derive(Parser)]
#[command(name = "plinth", version)]
enum Command {
    /// Run a program on Plinth
    Run {
        #[command(flatten)]
        choices: Choices,
        #[command(flatten)]
        failures: Failures,
        /// The program and its arguments
        #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
        program: Vec<OsString>,
    },
    /// Run a program on the CPU, and name its mistakes
    Check(check::Arguments),
    /// Record a program's calls and device work as a timeline
    Trace(trace::Arguments),
    /// Run a program on the CPU, and count how often each line of its kernels runs
    Coverage(coverage::Arguments),
    /// Run a program on the CPU under gdb, which can stop in its kernels
    Debug(debug::Arguments),
    /// Print what `run` sets, for `eval "$(plinth env)"`
    Env {
        #[command(flatten)]
        choices: Choices,
    },
    /// Compile HIP and CUDA programs
    ///
    /// `plinth cc --help` lists its options.
    Cc,
    /// List the devices that programs will see
    Devices {
        #[command(flatten)]
        choices: Choices,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show what the compiler makes of a SPIR-V module
    Compile(tool::Compile),
    /// Look at or empty the cache of compiled kernels
    #[command(subcommand)]
    Cache(tool::Cache),
    /// Run a kernel on each device and check its result
    Selftest {
        #[command(flatten)]
        choices: Choices,
    },
    /// Say why a program sees no device, and what to do
    Doctor,
    /// List the devices of other OpenCL drivers for `doctor`, in a process that they may crash
    #[command(hide = true)]
    Survey,
    /// List the environment variables that Plinth reads
    Settings,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    if let Some(code) = cc::intercept() {
        return code;
    }
    execute(Command::parse(), &mut std::io::stdout()).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no failure. But an error with a context
        // comes from a report that was cut short, and must not hide how the program ended.
        let bare = error.chain().next().and_then(|it| it.downcast_ref::<std::io::Error>());
        if bare.is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("plinth: {error:#}");
        error.downcast_ref().map_or(1, run::CannotRun::status).into()
    })
}

fn execute(command: Command, out: &mut impl Write) -> Result<ExitCode> {
    match command {
        Command::Run { choices, failures, program } => {
            return Err(run::exec(&failures.add_to(Environment::new(&choices)?)?, &program).into());
        }
        Command::Check(arguments) => return check::run(&arguments, out),
        Command::Trace(arguments) => return trace::run(&arguments),
        Command::Coverage(arguments) => return coverage::run(&arguments),
        Command::Debug(arguments) => return Err(debug::run(&arguments)?.into()),
        Command::Env { choices } => Environment::new(&choices)?.write_exports(out)?,
        Command::Cc => unreachable!("it was intercepted, since its options are not for clap"),
        Command::Devices { choices, json } => devices::list(&choices, json, out)?,
        Command::Selftest { choices } => selftest::run(&choices, out)?,
        Command::Compile(options) => tool::compile(&options, out)?,
        Command::Cache(action) => tool::cache(action, out)?,
        Command::Doctor => return doctor::examine(out),
        Command::Survey => tool::survey(out)?,
        Command::Settings => settings::list(out)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "plinth", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
