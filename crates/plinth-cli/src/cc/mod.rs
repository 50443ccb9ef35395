//! `plinth cc`: compiles HIP and CUDA programs with a stock clang, also as `hipcc` and `nvcc`.
//!
//! Each source is compiled twice. The [`device`] pass gives LLVM IR, which `plinth-source` writes as
//! SPIR-V, and the host pass embeds that in an offload bundle. Objects are therefore complete, and
//! any linker can join them to `libplinth_hip.so`.

mod architecture;
mod arguments;
mod build;
mod clang;
mod device;
mod dialect;
mod error;
mod identity;
mod implied;
mod invocation;
mod linking;
mod lists;
mod options;
mod tolerance;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use build::Build;
use clang::{Clang, run};
use error::Error;
use invocation::{Goal, Input, Invocation, PTX, Persona};

/// Runs the compiler if the process was started as `plinth cc` or under one of its other names.
pub fn intercept() -> Option<ExitCode> {
    let mut arguments = std::env::args_os();
    let program = PathBuf::from(arguments.next()?);
    let result = match program.file_name()?.to_str()? {
        "hipconfig" => identity::hipconfig(arguments),
        "hipcc" => build(Persona::Hipcc, arguments),
        "nvcc" => build(Persona::Nvcc, arguments),
        "clang++" => build(Persona::Clang, arguments),
        _ if arguments.next()? == "cc" => build(Persona::Plinth, arguments),
        _ => return None,
    };
    Some(result.map_or_else(Error::report, |()| ExitCode::SUCCESS))
}

fn build(persona: Persona, arguments: impl Iterator<Item = OsString>) -> Result<(), Error> {
    let invocation = Invocation::parse(persona, implied::with_environment(persona, arguments))?;
    if invocation.goal == Goal::Help {
        return identity::help(invocation.topic);
    }
    make(&invocation)?;
    let Some(arguments) = &invocation.run else { return Ok(()) };
    let program = Path::new(".").join(invocation.output_or("a.out"));
    Err(Error::at(&program)(Command::new(&program).args(arguments).exec()))
}

fn make(invocation: &Invocation) -> Result<(), Error> {
    if let [Input::Linker(file)] = &invocation.inputs[..]
        && Path::new(file).extension() == Some(PTX.as_ref())
    {
        return device::from_ptx(invocation, file.as_ref());
    }
    let clang = Clang::find(invocation)?;
    identity::print_banner(invocation)?;
    let scratch = tempfile::tempdir().map_err(Error::at(&std::env::temp_dir()))?;
    let build = Build { invocation, clang: &clang, scratch: scratch.path() };
    match invocation.goal {
        Goal::Help | Goal::Version | Goal::Question => clang.answer(),
        Goal::Preprocess => build.each_source("", |source, language, _| {
            let mut command = clang.host(source, language);
            command.args(invocation.output.iter().flat_map(|output| [Path::new("-o"), output]));
            run(command)
        }),
        Goal::Object => build.each_source("o", |source, it, out| build.object(source, it, out)),
        Goal::Assembly => build.each_source("s", |source, it, out| build.object(source, it, out)),
        Goal::DeviceCode => {
            build.each_source(invocation.device_code_extension, |source, it, out| {
                device::write(invocation, &build.device_code(source, it)?.bundle, out)
            })
        }
        Goal::DeviceLink => build.device_link(&build.output("a_dlink.o")),
        Goal::Archive => {
            let mut command = Command::new("ar");
            command.arg("rcs").arg(build.output("a.a")).args(build.link_inputs()?);
            run(command)
        }
        Goal::Program => build.link(&build.output("a.out")),
    }
}
