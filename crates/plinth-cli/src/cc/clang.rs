//! Finds clang and makes its command lines. No other LLVM tool is needed.

use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::dialect;
use super::error::Error;
use super::invocation::{Invocation, Language};
use crate::installation::Installation;

/// Other releases pass device code to the host differently.
const VERSION: &str = "22";

/// What device code is compiled for. Of clang's GPU targets, this one has 128-bit integers and
/// takes the constraints of PTX's inline assembly. Clang's driver offers it only to CUDA, whose
/// support for `__managed__` variables and relocatable code needs NVIDIA's tools.
const DEVICE_TARGET: &str = "-Xclang=nvptx64-nvidia-cuda";

/// Headers assume NVIDIA's built-ins if these are defined. CUDA's header sets its own.
const TARGET_MACROS: [&str; 3] = ["-U__NVPTX__", "-U__PTX__", "-U__CUDA_ARCH__"];

/// As with nvcc, `-O` and `-g` are for the host.
const DEVICE_PASS: &[&str] = &[
    "--cuda-device-only",
    "-emit-llvm",
    "-c",
    // No LLVM pass runs. The level only makes clang emit loop hints and the bodies of templates'
    // inline functions.
    "-O2",
    "-Xclang=-disable-llvm-passes",
    "-Xclang=-disable-lifetime-markers",
    "-fno-strict-aliasing",
    "-Xclang=-mno-constructor-aliases",
    // For lines, and for the names of variables and parameters.
    "-Xclang=-debug-info-kind=constructor",
    "-fno-discard-value-names",
    // As with nvcc, a function may end without the `return` that no caller needs.
    "-fno-strict-return",
    // These are for the host.
    "-fcf-protection=none",
    "-fno-sanitize=all",
    "-fno-profile-instr-generate",
    "-fno-coverage-mapping",
    // Nothing on the device defines `vprintf`, `__mulsc3` or the guards of static variables.
    "-fno-builtin-printf",
    "-fcomplex-arithmetic=improved",
    "-fno-threadsafe-statics",
    // The host pass gives the same warnings.
    "-w",
];

pub struct Clang<'a> {
    program: PathBuf,
    /// The folder that holds clang's `bin` and `lib`.
    prefix: PathBuf,
    plinth: PathBuf,
    invocation: &'a Invocation,
}

/// Runs a tool that reports its own errors.
pub fn run(mut command: Command) -> Result<(), Error> {
    let tool = PathBuf::from(command.get_program());
    let status = command.status().map_err(Error::at(&tool))?;
    if status.success() { Ok(()) } else { Err(Error::Tool { tool, status }) }
}

fn is_openmp(option: &OsStr) -> bool {
    option == "-fopenmp" || option == "-fopenmp=libomp"
}

fn wrappers(prefix: &Path) -> PathBuf {
    prefix.join("lib/clang").join(VERSION).join("include/cuda_wrappers")
}

/// The program, and its prefix.
fn locate() -> Result<(PathBuf, PathBuf), Error> {
    let candidates = match &plinth_settings::check().map_err(Clone::clone)?.clang {
        Some(named) => vec![named.canonicalize().map_err(Error::at(named))?],
        None => {
            let built =
                plinth_settings::cache_home().map(|cache| cache.join("plinth-build/hip-clang/bin"));
            let path = std::env::var_os("PATH").unwrap_or_default();
            let folders = built.into_iter().chain(std::env::split_paths(&path));
            folders.flat_map(|it| [it.join(format!("clang-{VERSION}")), it.join("clang")]).collect()
        }
    };
    // The folder of its own headers gives a clang's version without running it.
    let with_prefix = |candidate: PathBuf| {
        let program = candidate.canonicalize().ok()?;
        let prefix = program.ancestors().nth(2)?.to_owned();
        wrappers(&prefix).exists().then_some((program, prefix))
    };
    candidates.into_iter().find_map(with_prefix).ok_or(Error::NoClang)
}

impl<'a> Clang<'a> {
    pub fn find(invocation: &'a Invocation) -> Result<Self, Error> {
        let (program, prefix) = locate()?;
        Ok(Self { program, prefix, plinth: installation()?, invocation })
    }

    /// A packaged clang's own configuration would link programs to its package's libraries.
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["--driver-mode=g++", "--no-default-config", "--target=x86_64-linux-gnu"]);
        command.arg("-Wno-unused-command-line-argument");
        command
    }

    /// Passes `--version` and similar queries on to clang.
    pub fn answer(&self) -> Result<(), Error> {
        let mut command = self.command();
        command.args(&self.invocation.common).args(&self.invocation.host);
        run(command)
    }

    /// What the two passes over a source share.
    fn pass(&self, source: &Path, language: Language) -> Command {
        let mut command = self.command();
        if language.has_device_code() {
            command.args(TARGET_MACROS);
        }
        command.args(dialect::options(self.invocation, language));
        let options = self.invocation.common.iter();
        let is_for_cxx = |option: &OsStr| {
            option.as_encoded_bytes().windows(3).any(|it| it == b"++1" || it == b"++2")
        };
        let applies = |option: &&OsString| match language {
            Language::C => !is_for_cxx(option),
            Language::Cxx => true,
            Language::Hip | Language::Cuda => !is_openmp(option),
        };
        // Plinth's own folder comes last wherever a build names it, or its Thrust would hide rocThrust.
        let (mut options, own) = (options.filter(applies).peekable(), self.plinth.join("include"));
        while let Some(option) = options.next() {
            let is_own = match option.to_str().and_then(|it| it.strip_prefix("-isystem")) {
                Some("") => options.next_if(|folder| Path::new(folder) == own).is_some(),
                folder => folder.is_some_and(|it| Path::new(it) == own),
            };
            command.args((!is_own).then_some(option));
        }
        command.arg("-isystem").arg(own);
        if language.has_device_code() {
            command.args(["--offload=spirv64", "-nogpulib", "-nogpuinc"]);
            command.arg("-isystem").arg(wrappers(&self.prefix));
            command.arg(format!("-cuid={:x}", self.unit_id(source)));
            command.args(self.invocation.relocatable.then_some("-fgpu-rdc"));
        }
        command.arg("-x").arg(match language {
            Language::Hip | Language::Cuda => "hip",
            Language::Cxx => "c++",
            Language::C => "c",
        });
        command.arg(source);
        command
    }

    /// An id that tells the static variables and kernels of different files apart. It is the same
    /// in both passes.
    pub fn unit_id(&self, source: &Path) -> u64 {
        let mut hasher = DefaultHasher::new();
        let Invocation { common, output, .. } = self.invocation;
        (std::path::absolute(source).ok(), common, output).hash(&mut hasher);
        hasher.finish()
    }

    pub fn host(&self, source: &Path, language: Language) -> Command {
        let mut command = self.pass(source, language);
        command.arg("--cuda-host-only").args(&self.invocation.host);
        if language.has_device_code() {
            command.args(["-Xclang=-aux-triple", DEVICE_TARGET]);
        }
        // Beside `--offload`, clang's driver would take the plain option for OpenMP on the device.
        if language.has_device_code() && self.invocation.common.iter().any(|it| is_openmp(it)) {
            command.arg("-Xclang=-fopenmp");
        }
        command
    }

    /// Writes the bitcode of a source's device code, as clang's front end leaves it.
    pub fn device(&self, source: &Path, language: Language, bitcode: &Path) -> Command {
        let mut command = self.pass(source, language);
        command.args(["-Xclang=-triple", DEVICE_TARGET]).args(DEVICE_PASS);
        command.args((!self.invocation.maths.contract).then_some("-ffp-contract=off"));
        command.args(std::io::stderr().is_terminal().then_some("-fcolor-diagnostics"));
        command.args(&self.invocation.device).arg("-o").arg(bitcode);
        command
    }

    /// The program finds its libraries by itself, wherever it is run from.
    pub fn link(&self, inputs: &[OsString], output: &Path) -> Command {
        let mut command = self.command();
        let options = || self.invocation.common.iter().chain(&self.invocation.host);
        command.args(options()).args(inputs).arg("-o").arg(output);
        let openmp = options().any(|option| is_openmp(option)).then_some(&self.prefix);
        for folder in [&self.plinth].into_iter().chain(openmp).map(|root| root.join("lib")) {
            command.arg("-L").arg(&folder).args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&folder);
        }
        command.args(["-lplinth_hip", "-pthread"]);
        command
    }
}

/// The root of the installation that this command is in.
pub fn installation() -> Result<PathBuf, Error> {
    Ok(Installation::find().map_err(Error::Installation)?.root)
}
