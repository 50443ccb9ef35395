//! Reads the command lines of hipcc, nvcc and clang into one [`Invocation`].
//!
//! The three dialects do not clash, so one table serves them all. What it does not list is clang's.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::Error;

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

    fn of(file: &Path, persona: Persona) -> Option<Self> {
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
    /// A question for clang itself, such as its targets.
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

#[derive(Debug, Default)]
pub struct Invocation {
    pub persona: Persona,
    pub goal: Goal,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    /// Options for both passes and the link.
    pub common: Vec<OsString>,
    /// Options for the host pass and the link.
    pub host: Vec<OsString>,
    pub device: Vec<OsString>,
    pub relocatable: bool,
    /// Whether the build is meant for an AMD GPU whose waves are as wide as our warps.
    pub amd_wave32: bool,
    /// The earliest NVIDIA GPU that it is meant for, such as 80.
    pub cuda_architecture: Option<u32>,
    /// Whether device code may fuse multiplications with additions.
    pub contract: bool,
    /// Whether it may approximate and reorder, and whether it may ignore infinities and NaNs.
    pub fast_maths: bool,
    pub finite_maths: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    Ignored,
    Goal(Goal),
    /// The option goes to clang too.
    ClangGoal(Goal),
    Version,
    Output,
    Language,
    /// For both passes, under this name, which is joined to the value.
    Common(&'static str),
    Host,
    Linker(&'static str),
    Library,
    HostList,
    LinkerList,
    OptionsFile,
    Relocatable,
    RelocatableObject,
    Contract,
    Architecture,
    /// The option goes to clang too, if it is one of clang's.
    FastMaths {
        finite: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Value {
    None,
    /// After `=`, or as the next argument.
    Separate,
    /// That, or straight after the name.
    Joined,
    /// After `=`, if at all.
    Optional,
}

/// Names, with their leading dashes cut to one; how each takes its value; and what it means.
#[rustfmt::skip]
const OPTIONS: &[(&str, Value, Meaning)] = &[
    ("-h -help", Value::None, Meaning::Goal(Goal::Help)),
    ("-version -V", Value::None, Meaning::Version),
    ("-dumpversion -dumpmachine -print-targets", Value::None, Meaning::ClangGoal(Goal::Question)),
    ("-E -M -MM -fsyntax-only", Value::None, Meaning::ClangGoal(Goal::Preprocess)),
    ("-c -compile -dw", Value::None, Meaning::Goal(Goal::Object)),
    ("-S", Value::None, Meaning::Goal(Goal::Assembly)),
    ("-genco -fatbin -cubin -cuda-device-only -offload-device-only", Value::None, Meaning::Goal(Goal::DeviceCode)),
    ("-dlink -device-link", Value::None, Meaning::Goal(Goal::DeviceLink)),
    ("-lib -emit-static-lib", Value::None, Meaning::Goal(Goal::Archive)),
    ("-dc -device-c", Value::None, Meaning::RelocatableObject),
    ("-fgpu-rdc", Value::None, Meaning::Relocatable),
    ("-rdc -relocatable-device-code", Value::Separate, Meaning::Relocatable),
    ("-fmad -ffp-contract", Value::Separate, Meaning::Contract),
    ("-use_fast_math -funsafe-math-optimizations", Value::None, Meaning::FastMaths { finite: false }),
    ("-ffast-math -Ofast", Value::None, Meaning::FastMaths { finite: true }),
    ("-Xcompiler -compiler-options -Xarch_host", Value::Separate, Meaning::HostList),
    ("-Xlinker -linker-options", Value::Separate, Meaning::LinkerList),
    ("-options-file -optf", Value::Separate, Meaning::OptionsFile),
    ("-MD -MMD -MP", Value::None, Meaning::Host),
    ("-MF -MT -MQ", Value::Separate, Meaning::Host),
    ("-std", Value::Separate, Meaning::Common("-std=")),
    ("-include -pre-include", Value::Separate, Meaning::Common("--include=")),
    ("-isystem -system-include", Value::Separate, Meaning::Common("-isystem")),
    ("-iquote", Value::Separate, Meaning::Common("-iquote")),
    ("-idirafter", Value::Separate, Meaning::Common("-idirafter")),
    ("-Xclang", Value::Separate, Meaning::Common("-Xclang=")),
    ("-mllvm", Value::Separate, Meaning::Common("-mllvm=")),
    ("-shared", Value::None, Meaning::Linker("-shared")),
    (
        "-arch -gpu-architecture -gencode -generate-code -offload-arch -cuda-gpu-arch -amdgpu-target",
        Value::Separate, Meaning::Architecture,
    ),
    // These choose hardware, tune tools that are not run, or allow what clang always allows.
    (
        "-code -gpu-code -offload -ccbin -compiler-bindir -rocm-path -hip-path \
         -cuda-path -Xptxas -ptxas-options -Xnvlink -Xcudafe -Xfatbin -maxrregcount -ftz -prec-div \
         -prec-sqrt -cudart -default-stream -fgpu-default-stream -threads -t -diag-suppress \
         -gpu-max-threads-per-block -mprintf-kind -mcode-object-version -keep-dir \
         -hip-device-lib-path -hipspv-pass-plugin",
        Value::Separate, Meaning::Ignored,
    ),
    (
        "-G -device-debug -lineinfo -generate-line-info -expt-relaxed-constexpr \
         -expt-extended-lambda -extended-lambda -forward-unknown-to-host-compiler -restrict \
         -Wno-deprecated-gpu-targets -res-usage -resource-usage -extra-device-vectorization \
         -allow-unsupported-compiler -hip-link -fno-gpu-rdc -munsafe-fp-atomics \
         -mno-unsafe-fp-atomics -fgpu-flush-denormals-to-zero -nohipwrapperinc -no-hip-rt",
        Value::None, Meaning::Ignored,
    ),
    ("-save-temps -keep", Value::Optional, Meaning::Ignored),
    // Those that take a joined value come last, since they begin many others.
    ("-output-file -o", Value::Joined, Meaning::Output),
    ("-x", Value::Joined, Meaning::Language),
    ("-include-path -I", Value::Joined, Meaning::Common("-I")),
    ("-define-macro -D", Value::Joined, Meaning::Common("-D")),
    ("-U", Value::Joined, Meaning::Common("-U")),
    ("-library-path -L", Value::Joined, Meaning::Linker("-L")),
    ("-Wl,", Value::Joined, Meaning::Linker("-Wl,")),
    ("-l", Value::Joined, Meaning::Library),
];

/// The vendors' runtimes, for which `libplinth_hip.so` stands.
const RUNTIMES: [&str; 7] =
    ["amdhip64", "hiprtc", "cuda", "cudart", "cudart_static", "cudadevrt", "nvrtc"];

/// Options files may name others, but not for ever.
const MOST_OPTIONS_FILES: usize = 256;

/// The table's row for an argument, with the option's name and the value that it holds.
fn look_up(argument: &[u8]) -> Option<(&'static str, Value, Meaning, Option<&[u8]>)> {
    let long = argument.starts_with(b"--");
    let argument = &argument[usize::from(long)..];
    OPTIONS.iter().find_map(|&(names, value, meaning)| {
        names.split_whitespace().find_map(|name| {
            let held = match (argument.strip_prefix(name.as_bytes())?, value) {
                ([], _) => None,
                (_, Value::None) => return None,
                ([b'=', rest @ ..], _) => Some(rest),
                (rest, Value::Joined) if !long => Some(rest),
                _ => return None,
            };
            Some((name, value, meaning, held))
        })
    })
}

/// AMD's GPUs have had them since gfx1010.
fn has_waves_of_32(architecture: &str) -> bool {
    architecture.starts_with("gfx1")
}

/// The numbers in text such as `arch=compute_80,code=[sm_80,sm_90a]`.
fn cuda_architectures(text: &str) -> impl Iterator<Item = u32> {
    let names = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let numbers = names.filter_map(|it| it.strip_prefix("sm_").or(it.strip_prefix("compute_")));
    numbers.filter_map(|it| it.trim_end_matches(char::is_alphabetic).parse().ok())
}

fn joined(name: &str, value: &OsStr) -> OsString {
    OsString::from_iter([name.as_ref(), value])
}

/// The items of one of nvcc's lists, which commas or spaces separate.
fn items(list: &OsStr) -> Vec<OsString> {
    let words = list.as_bytes().split(u8::is_ascii_whitespace);
    let items = words.flat_map(|word| {
        let keeps_commas = word.starts_with(b"-Wl,");
        word.split(move |&byte| byte == b',' && !keeps_commas)
    });
    items.filter(|item| !item.is_empty()).map(|item| OsStr::from_bytes(item).into()).collect()
}

struct Parser {
    rest: VecDeque<OsString>,
    language: Option<Language>,
    options_files: usize,
    invocation: Invocation,
}

impl Invocation {
    pub fn parse(
        persona: Persona,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<Self, Error> {
        let mut parser = Parser {
            rest: arguments.into_iter().collect(),
            language: None,
            options_files: 0,
            invocation: Self { persona, contract: true, ..Self::default() },
        };
        while let Some(argument) = parser.rest.pop_front() {
            parser.read(argument)?;
        }
        let Parser { mut invocation, language, .. } = parser;
        // nvcc's -x applies to the files before it too.
        if let (Persona::Nvcc, Some(language)) = (persona, language) {
            for input in &mut invocation.inputs {
                if let Input::Source(_, it) = input {
                    *it = language;
                }
            }
        }
        if invocation.inputs.is_empty() && invocation.goal < Goal::Question {
            if !invocation.is_verbose() {
                return Err(Error::NoInput);
            }
            invocation.goal = Goal::Question;
        }
        Ok(invocation)
    }

    pub fn is_verbose(&self) -> bool {
        self.common.iter().any(|option| option == "-v")
    }

    pub fn sources(&self) -> impl Iterator<Item = (&Path, Language)> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(path, language) => Some((path.as_path(), *language)),
            Input::Linker(_) => None,
        })
    }
}

impl Parser {
    fn read(&mut self, argument: OsString) -> Result<(), Error> {
        let bytes = argument.as_bytes();
        if let Some(path) = bytes.strip_prefix(b"@") {
            return self.expand(OsStr::from_bytes(path).as_ref());
        }
        if !bytes.starts_with(b"-") {
            self.add_file(argument.into());
            return Ok(());
        }
        let Some((name, takes, meaning, held)) = look_up(bytes) else {
            return self.add_clang_option(argument);
        };
        let value = match (held, takes) {
            (Some(held), _) => OsStr::from_bytes(held).into(),
            (None, Value::None | Value::Optional) => OsString::new(),
            (None, _) => self.rest.pop_front().ok_or_else(|| Error::NoValue(name.into()))?,
        };
        self.apply(name, meaning, value)
    }

    fn add_file(&mut self, path: PathBuf) {
        // CMake links this for HIP on SPIR-V, where it knows only chipStar.
        if path.ends_with("libCHIP.so") {
            return;
        }
        let linked = matches!(path.extension().and_then(OsStr::to_str), Some("o" | "a" | "so"));
        let language =
            self.language.filter(|_| !linked).or(Language::of(&path, self.invocation.persona));
        self.invocation.inputs.push(match language {
            Some(language) => Input::Source(path, language),
            None => Input::Linker(path.into()),
        });
    }

    fn add_clang_option(&mut self, option: OsString) -> Result<(), Error> {
        let mut next = || self.rest.pop_front().ok_or(Error::NoValue(option.display().to_string()));
        match option.as_bytes() {
            b"-Xarch_device" => self.invocation.device.push(next()?),
            // nvcc's takes the kinds of warning, which are not clang's.
            b"-Werror" | b"--Werror" if self.invocation.persona == Persona::Nvcc => drop(next()?),
            // nvcc takes these with two dashes as well.
            [b'-', warning @ ..] if warning.starts_with(b"-W") => {
                self.invocation.common.push(OsStr::from_bytes(warning).into());
            }
            _ => self.invocation.common.push(option),
        }
        Ok(())
    }

    fn apply(&mut self, name: &str, meaning: Meaning, value: OsString) -> Result<(), Error> {
        let it = &mut self.invocation;
        let text = value.to_string_lossy();
        let bad = |valid| Error::BadValue { option: name.into(), value: text.to_string(), valid };
        match meaning {
            Meaning::Ignored => {}
            Meaning::Architecture => {
                it.amd_wave32 |= text.split(',').any(has_waves_of_32);
                it.cuda_architecture = cuda_architectures(&text).chain(it.cuda_architecture).min();
            }
            Meaning::Goal(goal) => it.goal = it.goal.max(goal),
            Meaning::ClangGoal(goal) => {
                it.goal = it.goal.max(goal);
                it.host.push(name.into());
            }
            Meaning::Version => {
                it.goal = it.goal.max(Goal::Version);
                it.host.push("--version".into());
            }
            Meaning::Output => it.output = Some(value.into()),
            Meaning::Language => {
                self.language = match &*text {
                    "hip" => Some(Language::Hip),
                    "cu" | "cuda" => Some(Language::Cuda),
                    "c++" => Some(Language::Cxx),
                    "c" => Some(Language::C),
                    "none" => None,
                    _ => return Err(bad("hip, cu, c++, c or none")),
                }
            }
            Meaning::Common(name) => it.common.push(joined(name, &value)),
            Meaning::Host => it.host.push(joined(name, &value)),
            Meaning::Linker(name) => it.inputs.push(Input::Linker(joined(name, &value))),
            Meaning::Library => {
                let wanted = items(&value).into_iter().filter(|l| RUNTIMES.iter().all(|r| l != r));
                it.inputs.extend(wanted.map(|library| Input::Linker(joined("-l", &library))));
            }
            Meaning::HostList => {
                for item in items(&value) {
                    // Both passes must see the same declarations.
                    let shapes_text = ["-D", "-U", "-I", "-std=", "-fopenmp"]
                        .iter()
                        .any(|start| item.as_bytes().starts_with(start.as_bytes()));
                    if shapes_text { &mut it.common } else { &mut it.host }.push(item);
                }
            }
            Meaning::LinkerList => it.inputs.push(Input::Linker(joined("-Wl,", &value))),
            Meaning::OptionsFile => return self.expand(value.as_ref()),
            Meaning::Relocatable => {
                it.relocatable = match &*text {
                    "" | "true" => true,
                    "false" => false,
                    _ => return Err(bad("true or false")),
                }
            }
            Meaning::RelocatableObject => {
                (it.goal, it.relocatable) = (it.goal.max(Goal::Object), true);
            }
            Meaning::Contract => {
                it.contract = !matches!(&*text, "off" | "false");
                if name == "-ffp-contract" {
                    it.host.push(joined("-ffp-contract=", &value));
                }
            }
            Meaning::FastMaths { finite } => {
                (it.fast_maths, it.finite_maths) = (true, it.finite_maths || finite);
                it.common.extend((name != "-use_fast_math").then(|| name.into()));
            }
        }
        Ok(())
    }

    fn expand(&mut self, path: &Path) -> Result<(), Error> {
        self.options_files += 1;
        let text = std::fs::read(path).map_err(Error::at(path))?;
        let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text);
        let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
        let words = shlex::bytes::split(&text).filter(|_| self.options_files <= MOST_OPTIONS_FILES);
        for word in words.ok_or_else(|| Error::OptionsFile(path.into()))?.into_iter().rev() {
            self.rest.push_front(OsString::from_vec(word));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(persona: Persona, line: &str) -> Result<Invocation, Error> {
        Invocation::parse(persona, shlex::split(line).unwrap().into_iter().map(OsString::from))
    }

    #[test]
    fn an_nvcc_line_is_sorted_by_whom_it_is_for() {
        let line = "-ccbin g++ --std c++17 -gencode arch=compute_70,code=sm_70 -arch=sm_90 -O3 \
                    -Xcompiler '-Wall,-fopenmp -fPIC' -I 'a b' -DN=4 -rdc=true --fmad=false \
                    -lineinfo a.cu b.cpp c.o -L/opt -lcudart -lm -oprogram";
        let it = parse(Persona::Nvcc, line).unwrap();
        assert_eq!(it.common, ["-std=c++17", "-O3", "-fopenmp", "-Ia b", "-DN=4"]);
        assert_eq!(it.host, ["-Wall", "-fPIC"]);
        assert_eq!(
            it.inputs,
            [
                Input::Source("a.cu".into(), Language::Cuda),
                Input::Source("b.cpp".into(), Language::Cxx),
                Input::Linker("c.o".into()),
                Input::Linker("-L/opt".into()),
                Input::Linker("-lm".into()),
            ]
        );
        assert_eq!((it.goal, it.relocatable, it.contract), (Goal::Program, true, false));
        assert_eq!((it.output, it.cuda_architecture), (Some("program".into()), Some(70)));
    }

    #[test]
    fn hipcc_takes_every_cxx_file_for_hip() {
        let it = parse(Persona::Hipcc, "--offload-arch=gfx90a -c a.cu b.cpp c.c -x c++ d.cc");
        let languages: Vec<_> = it.unwrap().sources().map(|(_, language)| language).collect();
        assert_eq!(languages, [Language::Hip, Language::Hip, Language::C, Language::Cxx]);
    }

    #[test]
    fn only_an_amd_target_with_waves_of_32_is_noted() {
        let noted = |line| parse(Persona::Hipcc, line).unwrap().amd_wave32;
        assert!(noted("--offload-arch=gfx90a,gfx1100 a.hip"));
        assert!(!noted("--offload-arch=gfx90a a.hip") && !noted("a.hip"));
    }

    #[test]
    fn mistakes_are_named() {
        let error = |line| parse(Persona::Plinth, line).unwrap_err().to_string();
        assert_eq!(error("a.cu -o"), "-o needs a value");
        assert_eq!(error("-rdc=yes a.cu"), r#"-rdc does not take "yes"; use true or false"#);
        assert_eq!(error("-O2"), "no input files; see --help");
    }

    #[test]
    fn options_files_may_come_from_windows_but_not_include_themselves() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let line = format!("@{}", file.path().display());
        std::fs::write(&file, "\u{feff}-I\"a b\"\r\n-DX\r\na.hip\r\n").unwrap();
        assert_eq!(parse(Persona::Plinth, &line).unwrap().common, ["-Ia b", "-DX"]);
        std::fs::write(&file, &line).unwrap();
        assert!(matches!(parse(Persona::Plinth, &line), Err(Error::OptionsFile(_))));
    }
}
