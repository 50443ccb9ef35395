//! What a command line asks the compiler to do.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The extension of PTX, and of device code that is written as text in its place.
pub const PTX: &str = "ptx";

/// The name that the compiler was called by, which decides what a file's extension means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Persona {
    #[default]
    Plinth,
    Hipcc,
    Nvcc,
    /// For CMake's HIP language, which refuses a compiler that is called hipcc.
    Clang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Hip,
    Cuda,
    Cxx,
    C,
}

impl Language {
    pub fn has_device_code(self) -> bool {
        matches!(self, Self::Hip | Self::Cuda)
    }

    pub fn of(file: &Path, persona: Persona) -> Option<Self> {
        Some(match (file.extension()?.to_str()?, persona) {
            // Programs that were ported to HIP often keep the extension.
            ("hip", _) | ("cu", Persona::Hipcc) => Self::Hip,
            ("cu", _) => Self::Cuda,
            ("cpp" | "cc" | "cxx" | "c++" | "C", Persona::Nvcc | Persona::Clang) => Self::Cxx,
            ("cpp" | "cc" | "cxx" | "c++" | "C", _) => Self::Hip,
            ("c", _) => Self::C,
            _ => return None,
        })
    }
}

/// When several are asked for, the last in this list wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    #[default]
    Program,
    Archive,
    DeviceLink,
    Object,
    Assembly,
    DeviceCode,
    Preprocess,
    /// A query for clang itself, such as its targets.
    Question,
    Version,
    Help,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Source(PathBuf, Language),
    /// An object, a library or an option whose place among those matters.
    Linker(OsString),
}

/// What [`Goal::Help`] prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Usage,
    /// The list of architectures, each with this prefix.
    Architectures(&'static str),
    /// The folders of the toolkit.
    Settings,
}

/// The relaxations that device code may apply to `float` arithmetic. Only contraction touches
/// `double`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Maths {
    /// Fusing a multiplication with an addition.
    pub contract: bool,
    pub flush_denormals: bool,
    pub approximate_division: bool,
    pub approximate_sqrt: bool,
    /// Replacing `sinf` by `__sinf`, and so on.
    pub fast_intrinsics: bool,
}

#[derive(Debug, Default)]
pub struct Invocation {
    pub persona: Persona,
    pub goal: Goal,
    pub topic: Topic,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    /// Where outputs go that `output` does not name.
    pub output_folder: PathBuf,
    /// The default extension of an output that holds only device code.
    pub device_code_extension: &'static str,
    /// The arguments to run the program with, if it is to be run.
    pub run: Option<Vec<OsString>>,
    /// Options for both passes and the link.
    pub common: Vec<OsString>,
    /// Options for the host pass and the link.
    pub host: Vec<OsString>,
    pub device: Vec<OsString>,
    pub relocatable: bool,
    /// Whether device code describes its variables, for `plinth debug`.
    pub describes_variables: bool,
    /// Whether the build is meant for an AMD GPU whose waves are as wide as our warps.
    pub amd_wave32: bool,
    /// What CUDA code is compiled as, such as 80.
    pub cuda_architecture: u16,
    /// The macros by which nvcc tells CUDA code of its options.
    pub cuda_features: Vec<&'static str>,
    pub per_thread_stream: bool,
    pub maths: Maths,
    /// Whether clang's own options let device code approximate and reorder, and whether they let it
    /// ignore infinities and NaNs.
    pub fast_maths: bool,
    pub finite_maths: bool,
}

/// Whether an input is GCC's OpenMP runtime.
fn is_gomp(input: &Input) -> bool {
    let is_file = |path: &Path| path.ends_with("libgomp.so") || path.ends_with("libgomp.a");
    matches!(input, Input::Linker(it) if it == "-lgomp" || is_file(it.as_ref()))
}

impl Invocation {
    pub fn is_verbose(&self) -> bool {
        self.common.iter().any(|option| option == "-v")
    }

    pub fn sources(&self) -> impl Iterator<Item = (&Path, Language)> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(path, language) => Some((path.as_path(), *language)),
            Input::Linker(_) => None,
        })
    }

    pub fn output_or(&self, default: impl AsRef<Path>) -> PathBuf {
        self.output.clone().unwrap_or_else(|| self.output_folder.join(default))
    }

    /// Code that clang compiled calls LLVM's OpenMP runtime, which also serves code that GCC
    /// compiled. Were both linked, `omp_get_thread_num` would answer for the wrong one.
    pub fn replace_gomp(&mut self) {
        let has_openmp = self.common.iter().any(|option| option == "-fopenmp");
        if self.inputs.iter().any(is_gomp) && (has_openmp || self.sources().next().is_none()) {
            self.inputs.retain(|input| !is_gomp(input));
            self.common.push("-fopenmp".into());
        }
    }
}
