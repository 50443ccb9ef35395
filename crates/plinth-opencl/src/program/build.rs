//! Compiling, linking and building. Each is over when its call returns. Machine code is made when a
//! kernel is first launched.

use std::collections::HashSet;
use std::ffi::{c_char, c_void};
use std::fmt::Write;
use std::sync::atomic::Ordering::Relaxed;

use plinth_boundary::{Outcome, required_text};
use plinth_core::Module;
use plinth_source::opencl::{self, BuildOptions, Failure, Request};
use plinth_spirv::Source;

use super::binary::Binary;
use super::object::{Build, Loaded, Origin, Program};
use crate::boundary::*;
use crate::context::Context;
use crate::extensions;
use crate::platform::lacks_of_any;
use crate::platform::{Device, DeviceList};

entry_points! {
    clBuildProgram => build,
    clCompileProgram => compile,
    clLinkProgram => link,
}

type Notify = Option<Callback<unsafe extern "C" fn(cl_program, *mut c_void)>>;

/// The codes of one of the three functions.
#[derive(Clone, Copy)]
struct Step {
    bad_options: i32,
    failure: i32,
    /// What it makes, as a `cl_program_binary_type`.
    kind: u32,
}

const BUILD: Step = Step {
    bad_options: CL_INVALID_BUILD_OPTIONS,
    failure: CL_BUILD_PROGRAM_FAILURE,
    kind: CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
};
const COMPILE: Step = Step {
    bad_options: CL_INVALID_COMPILER_OPTIONS,
    failure: CL_COMPILE_PROGRAM_FAILURE,
    kind: CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
};
const LINK: Step =
    Step { bad_options: CL_INVALID_LINKER_OPTIONS, failure: CL_LINK_PROGRAM_FAILURE, ..BUILD };

impl Step {
    /// Checks the options of a program that has no source.
    fn check(self, options: &str) -> Result<()> {
        BuildOptions::check(options).map_err(Error::recode(self.bad_options))
    }
}

/// The options of a link that bear on its modules.
const LINK_FLAGS: &[&str] = &[
    "-cl-denorms-are-zero",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-fast-relaxed-math",
    "-cl-no-subgroup-ifp",
];

/// Some modules, and what their compiler said.
type Compiled = (Vec<Source>, String);

/// Turns a program's source or SPIR-V into a module. The error's text is the log.
fn translate(
    origin: &Origin,
    step: Step,
    options: &str,
    headers: &[(String, Vec<u8>)],
) -> Option<Result<Compiled>> {
    match origin {
        Origin::Source(source) => {
            let extensions = Vec::from_iter(extensions::all(lacks_of_any().unwrap_or_default()));
            let is_object = step.kind != CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
            let request = Request { source, options, headers, extensions: &extensions, is_object };
            Some(match opencl::compile(&request) {
                Ok(output) => Ok((
                    vec![Source { flags: output.flags, ..Source::new(output.spirv) }],
                    output.log,
                )),
                Err(Failure::Options(log)) => Err(Error::new(step.bad_options, log)),
                Err(Failure::Build(log)) => Err(Error::new(step.failure, log)),
                Err(Failure::Unavailable(log)) => Err(Error::new(CL_COMPILER_NOT_AVAILABLE, log)),
            })
        }
        Origin::Spirv { bytes, constants, .. } => {
            let source = Source {
                spirv: bytes.clone(),
                flags: options.into(),
                constants: constants.lock().clone(),
            };
            Some(step.check(options).map(|()| (vec![source], String::new())))
        }
        Origin::Binaries | Origin::Link => None,
    }
}

/// Loads an executable on a device, and adds its warnings to `log`.
fn load(
    call: Call,
    context: &Context,
    device: &Device,
    sources: &[Source],
    log: &mut String,
) -> Result<Loaded, String> {
    let module =
        Loaded(Module::new(call, &context.core, device.id, sources).map_err(|it| it.to_string())?);
    let program = module.0.program();
    for warning in program.warnings() {
        let _ = writeln!(log, "warning: {warning}");
    }
    let mut names = HashSet::new();
    if let Some(kernel) = program.kernels().iter().find(|kernel| !names.insert(&kernel.name)) {
        return Err(format!("kernel `{}` is defined more than once", kernel.name));
    }
    match program.kernels().iter().find(|kernel| !kernel.missing_imports.is_empty()) {
        Some(kernel) => Err(format!(
            "kernel `{}` uses `{}`, which nothing defines",
            kernel.name,
            kernel.missing_imports.join("`, `")
        )),
        None => Ok(module),
    }
}

impl Program {
    /// Records what a step has made for one of its devices, which it loads if it is an executable.
    fn conclude(
        &self,
        call: Call,
        index: usize,
        step: Step,
        options: &str,
        compiled: Result<Compiled>,
    ) -> Result<()> {
        let mut build = Build {
            status: CL_BUILD_ERROR,
            options: options.into(),
            ..Build::of(Binary::default())
        };
        let outcome = compiled.and_then(|(sources, mut log)| {
            if step.kind == CL_PROGRAM_BINARY_TYPE_EXECUTABLE {
                let loaded = load(call, &self.context, self.devices[index], &sources, &mut log);
                build.module = Some(loaded.map_err(|why| {
                    Error::new(step.failure, format_args!("{log}error: {why}\n"))
                })?);
            }
            (build.status, build.log, build.binary) =
                (CL_BUILD_SUCCESS, log, Binary { kind: step.kind, sources });
            Ok(())
        });
        let mut builds = self.builds.lock();
        if let Err(error) = &outcome {
            build.log = error.to_string();
            if matches!(self.origin, Origin::Binaries) {
                build.binary = builds[index].binary.clone();
            }
        }
        let old = std::mem::replace(&mut builds[index], build);
        drop((builds, old));
        outcome
    }

    /// The places of the listed devices among its own, or of all if none is listed.
    fn chosen(&self, listed: &[&Device]) -> Result<Vec<usize>> {
        let kernels = self.kernel_count.load(Relaxed);
        ensure!(
            kernels == 0,
            CL_INVALID_OPERATION,
            "{kernels} of the program's kernels have not been released"
        );
        match listed {
            [] => Ok((0..self.devices.len()).collect()),
            _ => listed.iter().map(|device| self.index_of(device)).collect(),
        }
    }
}

fn notify(program: &Ref<Program>, callback: Notify) {
    if let Some(callback) = callback {
        // SAFETY: the program gave this function to be called like this.
        unsafe { (callback.function)(program.raw(), callback.data()) };
    }
}

fn build(
    call: Call,
    program: Ref<Program>,
    devices: DeviceList,
    options: String,
    callback: Notify,
) -> Result<()> {
    let chosen = program.chosen(&devices.0)?;
    ensure!(
        !matches!(program.origin, Origin::Link),
        CL_INVALID_OPERATION,
        "the program was made by a link"
    );
    let translated = translate(&program.origin, BUILD, &options, &[]);
    let mut outcome = Ok(());
    for index in chosen {
        let stored = || {
            BUILD.check(&options)?;
            Ok((program.builds.lock()[index].binary.sources.clone(), String::new()))
        };
        let compiled = translated.clone().unwrap_or_else(stored);
        outcome = outcome.and(program.conclude(call, index, BUILD, &options, compiled));
    }
    notify(&program, callback);
    outcome
}

fn compile(
    call: Call,
    program: Ref<Program>,
    devices: DeviceList,
    options: String,
    headers: Vec<Ref<Program>>,
    names: *mut *const c_char,
    callback: Notify,
) -> Result<()> {
    let chosen = program.chosen(&devices.0)?;
    ensure!(
        headers.is_empty() == names.is_null(),
        CL_INVALID_VALUE,
        "the headers and their names do not go together"
    );
    // SAFETY: there is a name for each header.
    let names = unsafe { array(names, headers.len()) }?;
    let named = headers.iter().zip(names).map(|(header, &name)| match &header.origin {
        Origin::Source(source) => {
            // SAFETY: it is null or a C string.
            Ok((unsafe { required_text(name) }?.into_owned(), source.clone()))
        }
        _ => fail!(CL_INVALID_OPERATION, "a header has no source"),
    });
    let headers = named.collect::<Result<Vec<_>>>()?;
    let Some(compiled) = translate(&program.origin, COMPILE, &options, &headers) else {
        fail!(CL_INVALID_OPERATION, "the program has neither source nor SPIR-V")
    };
    let outcomes = chosen
        .into_iter()
        .map(|index| program.conclude(call, index, COMPILE, &options, compiled.clone()));
    let outcome = outcomes.fold(Ok(()), Result::and);
    notify(&program, callback);
    outcome
}

/// A link that fails still gives a program, for its log.
struct Linked(Ref<Program>, Result<()>);

impl Outcome<OpenCl> for Linked {
    type C = cl_program;
    fn code(&self) -> u32 {
        let report = |error| plinth_boundary::report::<OpenCl>(function::clLinkProgram.name, error);
        self.1.as_ref().err().map_or(0, report)
    }
    fn success(self) -> cl_program {
        self.0.hand_out()
    }
    fn failure(_: u32) -> cl_program {
        std::ptr::null_mut()
    }
}

fn link(
    call: Call,
    context: Ref<Context>,
    DeviceList(listed): DeviceList,
    options: String,
    inputs: Vec<Ref<Program>>,
    callback: Notify,
) -> Result<Linked> {
    ensure!(!inputs.is_empty(), CL_INVALID_VALUE, "no program is given");
    listed.iter().try_for_each(|device| context.index_of(device).map(drop))?;
    let (mut step, mut flags) = (LINK, String::new());
    for option in options.split_whitespace() {
        match option {
            "-create-library" => step.kind = CL_PROGRAM_BINARY_TYPE_LIBRARY,
            "-enable-link-options" => {}
            _ if LINK_FLAGS.contains(&option) => flags.extend([" ", option]),
            // Programs pass their compiler's options again.
            _ if option.starts_with("-cl-") || matches!(option, "-g" | "-w" | "-Werror") => {}
            _ => fail!(step.bad_options, "`{option}` is not an option of the linker"),
        }
    }

    let devices = if listed.is_empty() { context.devices.clone() } else { listed };
    let mut plans = Vec::new();
    for (index, device) in devices.iter().enumerate() {
        let linkable = |input: &Ref<Program>| {
            let binary = input.builds.lock()[input.index_of(device).ok()?].binary.clone();
            let kinds = [CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, CL_PROGRAM_BINARY_TYPE_LIBRARY];
            kinds.contains(&binary.kind).then_some(binary.sources)
        };
        let parts: Vec<_> = inputs.iter().filter_map(linkable).collect();
        let is_whole = parts.is_empty() || parts.len() == inputs.len();
        ensure!(
            is_whole,
            CL_INVALID_OPERATION,
            "only some of the programs are compiled for device {index}"
        );
        let mut sources = parts.concat();
        for source in &mut sources {
            source.flags.push_str(&flags);
        }
        plans.extend((!sources.is_empty()).then_some((index, sources)));
    }
    ensure!(
        !plans.is_empty(),
        CL_INVALID_OPERATION,
        "the programs are not compiled objects or libraries"
    );

    let program = Program::new(context, devices, Origin::Link);
    let conclude = |(index, sources)| {
        program.conclude(call, index, step, &options, Ok((sources, String::new())))
    };
    let outcome = plans.into_iter().map(conclude).fold(Ok(()), Result::and);
    notify(&program, callback);
    Ok(Linked(program, outcome))
}
