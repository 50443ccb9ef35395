//! Reads the command lines of hipcc, nvcc and clang into one [`Invocation`].

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use super::architecture;
use super::error::Error;
use super::implied::mpi_options;
use super::invocation::{Goal, Input, Invocation, Language, Maths, Persona};
use super::lists::{items, words};
use super::options::{self, Found, Meaning, Switch, Value};

/// The vendors' runtime libraries, which `libplinth_hip.so` replaces. CMake links chipStar's for
/// HIP on SPIR-V.
const RUNTIMES: &[&str] = &[
    "amdhip64",
    "CHIP",
    "hipblas",
    "hipfft",
    "hiprand",
    "hiprtc",
    "cuda",
    "cudart",
    "cudart_static",
    "cudadevrt",
    "culibos",
    "cublas",
    "cublas_static",
    "cublasLt",
    "cublasLt_static",
    "cufft",
    "cufft_static",
    "curand",
    "curand_static",
    "nvidia-ml",
    "nvrtc",
    "nvToolsExt",
];

/// The prefixes of the host options that change declarations or layouts. Both passes must get them.
const SHARED_WITH_DEVICE: &str = "-D -U -I -isystem -iquote -idirafter -include -std= --std= \
    -fopenmp -pthread -funsigned-char -fsigned-char -fshort- -fpack-struct -fno-exceptions \
    -fno-rtti -fms-extensions -fchar8_t -fno-char8_t -fno-operator-names -fno-access-control \
    -ftemplate-depth -fconstexpr- -fbracket-depth -fwrapv -march= -mavx -msse -mssse -mfma \
    -mf16c -mbmi -mpopcnt";

/// Options files may include others. This limit stops a cycle.
const MAX_OPTIONS_FILES: usize = 256;

fn joined(name: &str, value: &OsStr) -> OsString {
    OsString::from_iter([name.as_ref(), value])
}

#[derive(Default)]
struct Parser {
    rest: VecDeque<OsString>,
    language: Option<Language>,
    options_files: usize,
    switches: Vec<(Switch, bool)>,
    architectures: Vec<u16>,
    runs: bool,
    run_arguments: Vec<OsString>,
    invocation: Invocation,
}

impl Invocation {
    pub fn parse(
        persona: Persona,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<Self, Error> {
        let mut parser = Parser {
            rest: arguments.into_iter().collect(),
            invocation: Self { persona, ..Self::default() },
            ..Parser::default()
        };
        while let Some(argument) = parser.rest.pop_front() {
            parser.read(argument)?;
        }
        parser.finish()
    }
}

impl Parser {
    fn finish(self) -> Result<Invocation, Error> {
        let last = |names: &[Switch]| {
            self.switches.iter().rfind(|(name, _)| names.contains(name)).map(|&(_, on)| on)
        };
        let fast = last(&[Switch::FastMaths]).unwrap_or(false);
        let mut it = self.invocation;
        it.relocatable = last(&[Switch::Relocatable]).unwrap_or(false);
        it.maths = Maths {
            contract: last(&[Switch::Contract]).unwrap_or(true),
            flush_denormals: last(&[Switch::FlushDenormals]).unwrap_or(fast),
            approximate_division: !last(&[Switch::PreciseDivision, Switch::Precise])
                .unwrap_or(!fast),
            approximate_sqrt: !last(&[Switch::PreciseSqrt, Switch::Precise]).unwrap_or(!fast),
            fast_intrinsics: last(&[Switch::FastIntrinsics]).unwrap_or(fast),
        };
        it.cuda_architecture = architecture::choose(&self.architectures);
        it.run = (self.runs && it.goal == Goal::Program).then_some(self.run_arguments);
        if it.inputs.is_empty() && it.goal < Goal::Question {
            if !it.is_verbose() {
                return Err(Error::NoInput);
            }
            it.goal = Goal::Question;
        }
        it.replace_gomp();
        if it.common.iter().any(|option| option == "-fopenmp") {
            // Device code has no OpenMP, but must see what programs declare under this macro. With
            // a later version, `omp.h` would need pragmas to be read.
            it.device.push("-D_OPENMP=201511".into());
        }
        if it.persona == Persona::Nvcc {
            // nvcc's -x applies to the files before it too.
            for input in &mut it.inputs {
                if let (Input::Source(_, language), Some(given)) = (input, self.language) {
                    *language = given;
                }
            }
            // nvcc takes libraries in any order.
            if it.goal == Goal::Program {
                it.inputs.insert(0, Input::Linker("-Wl,--start-group".into()));
                it.inputs.push(Input::Linker("-Wl,--end-group".into()));
            }
        }
        Ok(it)
    }

    fn read(&mut self, argument: OsString) -> Result<(), Error> {
        let bytes = argument.as_bytes();
        if let Some(path) = bytes.strip_prefix(b"@") {
            return self.expand(OsStr::from_bytes(path).as_ref());
        }
        if !bytes.starts_with(b"-") || bytes == b"-" {
            self.add_file(argument.into());
            return Ok(());
        }
        let Some(Found { name, takes, meaning, held }) =
            options::look_up(bytes, self.invocation.persona)
        else {
            self.add_clang_option(argument);
            return Ok(());
        };
        let value = match (held, takes) {
            (Some(held), _) => OsStr::from_bytes(held).into(),
            (None, Value::None | Value::Optional) => OsString::new(),
            (None, _) => self.rest.pop_front().ok_or_else(|| Error::NoValue(name.into()))?,
        };
        self.apply(name, meaning, value)
    }

    fn add_file(&mut self, path: PathBuf) {
        let linked = matches!(path.extension().and_then(OsStr::to_str), Some("o" | "a" | "so"));
        let library = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("lib"));
        if linked && library.is_some_and(|name| RUNTIMES.contains(&name)) {
            return;
        }
        let language =
            self.language.filter(|_| !linked).or(Language::of(&path, self.invocation.persona));
        self.invocation.inputs.push(match language {
            Some(language) => Input::Source(path, language),
            None => Input::Linker(path.into()),
        });
    }

    fn add_clang_option(&mut self, option: OsString) {
        // nvcc takes its warnings with two dashes as well.
        let option = match option.as_bytes() {
            [b'-', warning @ ..] if warning.starts_with(b"-W") => warning,
            other => other,
        };
        let is_nvcc_option = match option.strip_prefix(b"-Werror") {
            Some([]) => {
                let next = self.rest.front();
                next.is_some_and(|it| options::are_nvcc_warnings(it.as_bytes()))
                    && self.rest.pop_front().is_some()
            }
            Some([b'=', kinds @ ..]) => {
                self.invocation.persona == Persona::Nvcc && options::are_nvcc_warnings(kinds)
            }
            _ => false,
        };
        self.invocation.common.extend((!is_nvcc_option).then(|| OsStr::from_bytes(option).into()));
    }

    fn add_host_options(&mut self, options: Vec<OsString>) {
        let mut options = options.into_iter();
        while let Some(option) = options.next() {
            let found = options::look_up(option.as_bytes(), Persona::Clang);
            if found.is_some_and(|it| matches!(it.meaning, Meaning::LinkTimeOptimisation)) {
                continue;
            }
            let mut starts = SHARED_WITH_DEVICE.split_whitespace();
            let start = starts.find(|start| option.as_bytes().starts_with(start.as_bytes()));
            let takes_next = ["-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include"];
            let value = takes_next.iter().any(|it| option == *it).then(|| options.next()).flatten();
            let it = &mut self.invocation;
            let list = if start.is_some() { &mut it.common } else { &mut it.host };
            list.extend([option].into_iter().chain(value));
        }
    }

    /// Reads the option after `-Xarch_device`, and applies its clang options to the device pass
    /// only.
    fn add_device_option(&mut self, option: OsString) -> Result<(), Error> {
        let (common, host) = (self.invocation.common.len(), self.invocation.host.len());
        self.read(option)?;
        let it = &mut self.invocation;
        it.device.extend(it.common.drain(common..));
        it.host.truncate(host);
        Ok(())
    }

    fn apply(&mut self, name: &str, meaning: Meaning, value: OsString) -> Result<(), Error> {
        let it = &mut self.invocation;
        let text = value.to_string_lossy();
        let bad = |valid| Error::BadValue { option: name.into(), value: text.to_string(), valid };
        let is_nvcc = it.persona == Persona::Nvcc;
        let list = || if is_nvcc { items(&value) } else { vec![value.clone()] };
        let words = || words(&value).ok_or_else(|| bad("quotation marks in pairs"));
        match meaning {
            Meaning::Ignored | Meaning::LinkTimeOptimisation => {}
            Meaning::HostCompiler => self.rest.extend(mpi_options(value.as_ref())?),
            Meaning::Refused(reason) => return Err(Error::Refused { option: name.into(), reason }),
            Meaning::Goal(goal) => it.goal = it.goal.max(goal),
            Meaning::ClangGoal(goal, option) => {
                it.goal = it.goal.max(goal);
                it.host.push(option.into());
            }
            Meaning::DeviceCode(extension) => {
                (it.goal, it.device_code_extension) = (it.goal.max(Goal::DeviceCode), extension);
            }
            Meaning::Help(topic) => (it.goal, it.topic) = (Goal::Help, topic),
            Meaning::Run => self.runs = true,
            Meaning::RunArguments => self.run_arguments.extend(words()?),
            Meaning::Output => it.output = Some(value.into()),
            Meaning::OutputFolder => it.output_folder = value.into(),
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
            Meaning::Standard => {
                // The headers need C++11, and nvcc itself allows most of that in C++03.
                let is_old = is_nvcc && matches!(&*text, "c++03" | "c++98");
                it.common.push(joined("-std=", if is_old { "c++11".as_ref() } else { &value }));
            }
            Meaning::Machine if text == "64" => {}
            Meaning::Machine => return Err(bad("64")),
            Meaning::Common(name) => it.common.push(joined(name, &value)),
            Meaning::CommonList(name) => it.common.extend(list().iter().map(|it| joined(name, it))),
            Meaning::Host(name) => it.host.push(joined(name, &value)),
            Meaning::Linker(name) => it.inputs.push(Input::Linker(joined(name, &value))),
            Meaning::LibraryFolder => {
                it.inputs.extend(list().iter().map(|folder| Input::Linker(joined("-L", folder))));
            }
            Meaning::Library => {
                let wanted = items(&value).into_iter().filter(|l| RUNTIMES.iter().all(|r| l != r));
                it.inputs.extend(wanted.map(|library| Input::Linker(joined("-l", &library))));
            }
            Meaning::HostList => self.add_host_options(words()?),
            Meaning::LinkerList => {
                let options = if is_nvcc { words()? } else { list() };
                it.inputs.extend(options.iter().map(|it| Input::Linker(joined("-Wl,", it))));
            }
            Meaning::AssemblerList => {
                // Of ptxas's options, only this one changes results.
                let options = words()?.join("=".as_ref());
                let unfused = options.to_string_lossy().contains("-fmad=false");
                self.switches.extend(unfused.then_some((Switch::Contract, false)));
            }
            Meaning::DeviceOption => return self.add_device_option(value),
            Meaning::BackEndOption if text.trim_start_matches('-').starts_with("amdgpu-") => {}
            Meaning::BackEndOption => it.common.push(joined("-mllvm=", &value)),
            Meaning::OptionsFile => {
                return list().iter().rev().try_for_each(|file| self.expand(file.as_ref()));
            }
            Meaning::Boolean(switch) => {
                self.switches.push((switch, text.parse().map_err(|_| bad("true or false"))?));
            }
            Meaning::Set(switch, on) => self.switches.push((switch, on)),
            Meaning::RelocatableObject => {
                it.goal = it.goal.max(Goal::Object);
                self.switches.push((Switch::Relocatable, true));
            }
            Meaning::Contraction => {
                if !matches!(&*text, "off" | "on" | "fast" | "fast-honor-pragmas") {
                    return Err(bad("off, on, fast or fast-honor-pragmas"));
                }
                self.switches.push((Switch::Contract, text != "off"));
                it.host.push(joined("-ffp-contract=", &value));
            }
            Meaning::FloatModel => {
                (it.fast_maths, it.finite_maths) = match &*text {
                    "precise" | "strict" => (false, false),
                    "fast" => (true, false),
                    "aggressive" => (true, true),
                    _ => return Err(bad("precise, strict, fast or aggressive")),
                };
                self.switches.push((Switch::Contract, text != "strict"));
                it.host.push(joined("-ffp-model=", &value));
            }
            // nvcc would hand these to the host compiler alone.
            Meaning::ClangMaths(..) if is_nvcc => it.host.push(name.into()),
            Meaning::ClangMaths(fast, finite) => {
                (it.fast_maths, it.finite_maths) = (fast, fast && (it.finite_maths || finite));
                it.common.push(name.into());
            }
            Meaning::Architecture => {
                let valid = "a name such as sm_80, compute_80 or native";
                self.architectures.extend(architecture::named(&text).ok_or_else(|| bad(valid))?);
            }
            Meaning::OffloadArchitecture => {
                self.architectures.extend(architecture::named(&text).unwrap_or_default());
                it.amd_wave32 |= text.split(',').any(architecture::has_waves_of_32);
            }
            Meaning::DefaultStream => {
                it.per_thread_stream = match &*text {
                    "per-thread" => true,
                    "legacy" | "null" => false,
                    _ => return Err(bad("legacy or per-thread")),
                }
            }
            Meaning::DeviceDebug => {
                it.describes_variables = true;
                it.device.push("-g".into());
                it.cuda_features.push("__CUDACC_DEBUG__");
            }
            Meaning::Feature(name) => it.cuda_features.push(name),
        }
        Ok(())
    }

    fn expand(&mut self, path: &Path) -> Result<(), Error> {
        self.options_files += 1;
        let text =
            std::fs::File::open(path).and_then(crate::text::read).map_err(Error::at(path))?;
        let lines =
            text.split(|&byte| byte == b'\r').map(|it| it.strip_prefix(b"\n").unwrap_or(it));
        let text = lines.collect::<Vec<_>>().join(&b'\n');
        let words = shlex::bytes::split(&text).filter(|_| self.options_files <= MAX_OPTIONS_FILES);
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
                Input::Linker("-Wl,--start-group".into()),
                Input::Source("a.cu".into(), Language::Cuda),
                Input::Source("b.cpp".into(), Language::Cxx),
                Input::Linker("c.o".into()),
                Input::Linker("-L/opt".into()),
                Input::Linker("-lm".into()),
                Input::Linker("-Wl,--end-group".into()),
            ]
        );
        assert_eq!((it.goal, it.relocatable, it.maths.contract), (Goal::Program, true, false));
        assert_eq!((it.output, it.cuda_architecture), (Some("program".into()), 70));
    }

    #[test]
    fn nvccs_lists_are_split_and_unquoted_as_it_and_its_shell_do() {
        let line = r#"-c a.cu -DA=1,B=2 '-DC="x,y"' '-DD=1\,2' --compiler-options "'-fPIC'"
            -Xcompiler ',"-O2","-Wall"' '-Xcompiler=-DE="a b",-include,x.h -Wl,-z,now'"#;
        let it = parse(Persona::Nvcc, line).unwrap();
        assert_eq!(
            it.common,
            ["-DA=1", "-DB=2", "-DC=\"x,y\"", "-DD=1,2", "-DE=a b", "-include", "x.h"]
        );
        assert_eq!(it.host, ["-fPIC", "-O2", "-Wall", "-Wl,-z,now"]);
        assert_eq!(parse(Persona::Hipcc, "a.hip -DA=1,2").unwrap().common, ["-DA=1,2"]);
    }

    #[test]
    fn long_and_short_spellings_agree() {
        let short = "-MD -MF k.d -MT k -MP -O2 -g -w -UX -m64 -t4 -Werror all-warnings -lm -c k.cu";
        let long = "--generate-dependencies-with-compile --dependency-output k.d \
                    --dependency-target-name=k --generate-dependency-targets --optimize 2 --debug \
                    --disable-warnings --undefine-macro X --machine 64 --threads 4 \
                    --Werror=all-warnings --library m --compile k.cu";
        let [short, long] = [short, long].map(|line| parse(Persona::Nvcc, line).unwrap());
        assert_eq!(format!("{short:?}"), format!("{long:?}"));
        assert_eq!(short.host, ["-MD", "-MFk.d", "-MTk", "-MP"]);
        assert_eq!(short.common, ["-O2", "-g", "-w", "-UX"]);
    }

    #[test]
    fn fast_maths_changes_only_what_is_not_given_by_name() {
        let maths = |persona, line: &str| {
            let Invocation { maths: it, fast_maths, .. } =
                parse(persona, &format!("{line} a.cu")).unwrap();
            let Maths { contract, flush_denormals, approximate_division, .. } = it;
            [
                contract,
                flush_denormals,
                approximate_division,
                it.approximate_sqrt,
                it.fast_intrinsics,
                fast_maths,
            ]
            .map(u8::from)
        };
        assert_eq!(maths(Persona::Nvcc, ""), [1, 0, 0, 0, 0, 0]);
        assert_eq!(maths(Persona::Nvcc, "-use_fast_math"), [1, 1, 1, 1, 1, 0]);
        assert_eq!(
            maths(Persona::Nvcc, "-ftz=false --use_fast_math -prec-div true"),
            [1, 0, 0, 1, 1, 0]
        );
        assert_eq!(maths(Persona::Nvcc, "-Xptxas -v,--fmad,false -ffast-math"), [0; 6]);
        assert_eq!(maths(Persona::Hipcc, "-ffast-math"), [1, 0, 0, 0, 0, 1]);
        assert_eq!(
            maths(Persona::Hipcc, "-ffast-math -fno-fast-math -Xarch_device -ffp-contract=off"),
            [0; 6]
        );
        let line = "-fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt";
        assert_eq!(maths(Persona::Hipcc, line), [1, 1, 1, 1, 0, 0]);
    }

    #[test]
    fn only_one_openmp_runtime_is_linked() {
        for line in ["a.o -lgomp", "a.o /usr/lib/libgomp.so", "a.o -lgomp -Xcompiler -fopenmp"] {
            let it = parse(Persona::Clang, line).unwrap();
            assert_eq!(it.inputs, [Input::Linker("a.o".into())]);
            assert!(it.common.contains(&"-fopenmp".into()));
        }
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
        assert_eq!(error("-m32 a.cu"), r#"-m does not take "32"; use 64"#);
        assert!(error("-arch=sm80 a.cu").starts_with(r#"-arch does not take "sm80""#));
        assert!(error("-mwavefrontsize64 a.hip").contains("warps have 32 threads"));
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
