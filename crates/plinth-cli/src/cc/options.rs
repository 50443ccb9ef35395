//! The options of nvcc and hipcc, and what each means here. What is not listed is clang's.
//!
//! An option that could change a program's results is honoured or refused, never ignored.

use super::invocation::{Goal, PTX, Persona, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Contract,
    FlushDenormals,
    PreciseDivision,
    PreciseSqrt,
    /// Both precise division and precise square roots.
    Precise,
    FastIntrinsics,
    /// nvcc's `-use_fast_math`, which only changes the defaults of the others.
    FastMaths,
    Relocatable,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Ignored,
    /// Not supported, for this reason.
    Refused(&'static str),
    Goal(Goal),
    /// Sets the goal, and gives clang this option.
    ClangGoal(Goal, &'static str),
    /// Asks for device code alone, by default in a file with this extension.
    DeviceCode(&'static str),
    Help(Topic),
    Run,
    RunArguments,
    Output,
    OutputFolder,
    Language,
    Standard,
    Machine,
    /// For both passes, under this name, which is joined to the value.
    Common(&'static str),
    /// The same, but nvcc takes a list.
    CommonList(&'static str),
    Host(&'static str),
    Linker(&'static str),
    LibraryFolder,
    Library,
    HostCompiler,
    /// It is left out, since the system's linker and GCC's objects do not read clang's bitcode.
    LinkTimeOptimisation,
    HostList,
    LinkerList,
    AssemblerList,
    DeviceOption,
    BackEndOption,
    OptionsFile,
    /// Takes `true` or `false`.
    Boolean(Switch),
    Set(Switch, bool),
    RelocatableObject,
    Contraction,
    FloatModel,
    /// Whether clang may approximate and reorder, and whether it may ignore infinities and NaNs.
    ClangMaths(bool, bool),
    Architecture,
    /// Clang's `--offload-arch`, which names any vendor's hardware.
    OffloadArchitecture,
    DefaultStream,
    /// Turns on in nvcc what clang always allows. Its only effect here is to define this macro.
    Feature(&'static str),
    DeviceDebug,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    None,
    /// After `=`, or as the next argument.
    Separate,
    /// As `Separate`, or straight after the name.
    Joined,
    /// As `Joined`, but only a number may follow the name directly.
    Number,
    /// After `=`, if at all.
    Optional,
}

/// Names, with their leading dashes cut to one; how each takes its value; and what it means.
type Row = (&'static str, Value, Meaning);

const ONLY_SPIRV: &str =
    "device code is compiled to SPIR-V; use -fatbin for a file to load at run time";

/// nvcc's options that mean something else to clang or the linker.
#[rustfmt::skip]
const NVCC: &[Row] = &[
    ("-O", Value::Number, Meaning::Common("-O")),
    ("-e -time", Value::Separate, Meaning::Ignored),
    ("-r -lto", Value::None, Meaning::Ignored),
];

#[rustfmt::skip]
const OPTIONS: &[Row] = &[
    // What to make.
    ("-h -help", Value::None, Meaning::Help(Topic::Usage)),
    ("-list-gpu-arch -arch-ls", Value::None, Meaning::Help(Topic::Architectures("compute"))),
    ("-list-gpu-code -code-ls", Value::None, Meaning::Help(Topic::Architectures("sm"))),
    ("-dryrun", Value::None, Meaning::Help(Topic::Settings)),
    ("-version -V", Value::None, Meaning::ClangGoal(Goal::Version, "--version")),
    ("-dumpversion", Value::None, Meaning::ClangGoal(Goal::Question, "-dumpversion")),
    ("-dumpmachine", Value::None, Meaning::ClangGoal(Goal::Question, "-dumpmachine")),
    ("-print-targets", Value::None, Meaning::ClangGoal(Goal::Question, "-print-targets")),
    ("-print-search-dirs", Value::None, Meaning::ClangGoal(Goal::Question, "-print-search-dirs")),
    ("-print-resource-dir", Value::None, Meaning::ClangGoal(Goal::Question, "-print-resource-dir")),
    ("-E -preprocess", Value::None, Meaning::ClangGoal(Goal::Preprocess, "-E")),
    ("-fsyntax-only", Value::None, Meaning::ClangGoal(Goal::Preprocess, "-fsyntax-only")),
    ("-M -generate-dependencies", Value::None, Meaning::ClangGoal(Goal::Preprocess, "-M")),
    ("-MM -generate-nonsystem-dependencies", Value::None, Meaning::ClangGoal(Goal::Preprocess, "-MM")),
    ("-c -compile -dw -device-w", Value::None, Meaning::Goal(Goal::Object)),
    ("-dc -device-c", Value::None, Meaning::RelocatableObject),
    ("-S", Value::None, Meaning::Goal(Goal::Assembly)),
    ("-genco -cuda-device-only -offload-device-only", Value::None, Meaning::DeviceCode("hipfb")),
    ("-fatbin", Value::None, Meaning::DeviceCode("fatbin")),
    ("-cubin", Value::None, Meaning::DeviceCode("cubin")),
    ("-dlink -device-link", Value::None, Meaning::Goal(Goal::DeviceLink)),
    ("-lib -emit-static-lib", Value::None, Meaning::Goal(Goal::Archive)),
    ("-link", Value::None, Meaning::Goal(Goal::Program)),
    ("-shared", Value::None, Meaning::Linker("-shared")),
    ("-run", Value::None, Meaning::Run),
    ("-run-args", Value::Separate, Meaning::RunArguments),
    ("-odir -output-directory", Value::Separate, Meaning::OutputFolder),
    ("-ptx", Value::None, Meaning::DeviceCode(PTX)),
    ("-ltoir -optix-ir", Value::None, Meaning::Refused(ONLY_SPIRV)),
    ("-cuda", Value::None, Meaning::Refused("no host source is made; use -c")),
    ("-clean -clean-targets", Value::None, Meaning::Refused("remove the outputs with rm")),
    ("-hls -host-linker-script", Value::Separate, Meaning::Refused("objects need no linker script")),
    ("-hipstdpar", Value::None, Meaning::Refused("C++'s parallel algorithms are not offloaded")),

    // What device code means.
    ("-rdc -relocatable-device-code", Value::Separate, Meaning::Boolean(Switch::Relocatable)),
    ("-fgpu-rdc -fcuda-rdc", Value::None, Meaning::Set(Switch::Relocatable, true)),
    ("-fno-gpu-rdc -fno-cuda-rdc", Value::None, Meaning::Set(Switch::Relocatable, false)),
    ("-fmad", Value::Separate, Meaning::Boolean(Switch::Contract)),
    ("-ftz", Value::Separate, Meaning::Boolean(Switch::FlushDenormals)),
    ("-prec-div", Value::Separate, Meaning::Boolean(Switch::PreciseDivision)),
    ("-prec-sqrt", Value::Separate, Meaning::Boolean(Switch::PreciseSqrt)),
    ("-use_fast_math", Value::None, Meaning::Set(Switch::FastMaths, true)),
    (
        "-fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero",
        Value::None, Meaning::Set(Switch::FlushDenormals, true),
    ),
    (
        "-fno-gpu-flush-denormals-to-zero -fno-cuda-flush-denormals-to-zero",
        Value::None, Meaning::Set(Switch::FlushDenormals, false),
    ),
    ("-fhip-fp32-correctly-rounded-divide-sqrt", Value::None, Meaning::Set(Switch::Precise, true)),
    ("-fno-hip-fp32-correctly-rounded-divide-sqrt", Value::None, Meaning::Set(Switch::Precise, false)),
    (
        "-fgpu-approx-transcendentals -fcuda-approx-transcendentals",
        Value::None, Meaning::Set(Switch::FastIntrinsics, true),
    ),
    (
        "-fno-gpu-approx-transcendentals -fno-cuda-approx-transcendentals",
        Value::None, Meaning::Set(Switch::FastIntrinsics, false),
    ),
    ("-ffp-contract", Value::Separate, Meaning::Contraction),
    ("-ffp-model", Value::Separate, Meaning::FloatModel),
    ("-ffast-math -Ofast", Value::None, Meaning::ClangMaths(true, true)),
    ("-funsafe-math-optimizations", Value::None, Meaning::ClangMaths(true, false)),
    ("-fno-fast-math -fno-unsafe-math-optimizations", Value::None, Meaning::ClangMaths(false, false)),
    ("-default-stream -fgpu-default-stream", Value::Separate, Meaning::DefaultStream),
    ("-arch -gpu-architecture -gencode -generate-code", Value::Separate, Meaning::Architecture),
    ("-offload-arch -cuda-gpu-arch -amdgpu-target", Value::Separate, Meaning::OffloadArchitecture),
    ("-mwavefrontsize64", Value::None, Meaning::Refused("warps have 32 threads on every device")),
    ("-m -machine", Value::Number, Meaning::Machine),
    ("-G -device-debug", Value::None, Meaning::DeviceDebug),
    ("-ewp -extensible-whole-program", Value::None, Meaning::Feature("__CUDACC_EWP__")),
    ("-expt-relaxed-constexpr", Value::None, Meaning::Feature("__CUDACC_RELAXED_CONSTEXPR__")),
    ("-extended-lambda -expt-extended-lambda", Value::None, Meaning::Feature("__CUDACC_EXTENDED_LAMBDA__")),

    // For other tools.
    ("-Xcompiler -compiler-options -Xarch_host", Value::Separate, Meaning::HostList),
    ("-ccbin -compiler-bindir", Value::Separate, Meaning::HostCompiler),
    (
        "-flto -ffat-lto-objects -fno-fat-lto-objects -fuse-linker-plugin",
        Value::Optional, Meaning::LinkTimeOptimisation,
    ),
    ("-Xlinker -linker-options", Value::Separate, Meaning::LinkerList),
    ("-Xptxas -ptxas-options -Xcuda-ptxas", Value::Separate, Meaning::AssemblerList),
    ("-Xarch_device", Value::Separate, Meaning::DeviceOption),
    ("-mllvm", Value::Separate, Meaning::BackEndOption),
    ("-options-file -optf", Value::Separate, Meaning::OptionsFile),

    // Clang's, under other names or with a value that must not be taken for a file.
    ("-MD -generate-dependencies-with-compile", Value::None, Meaning::Host("-MD")),
    ("-MMD -generate-nonsystem-dependencies-with-compile", Value::None, Meaning::Host("-MMD")),
    ("-MP -generate-dependency-targets", Value::None, Meaning::Host("-MP")),
    ("-dependency-output -MF", Value::Joined, Meaning::Host("-MF")),
    ("-dependency-target-name -MT", Value::Joined, Meaning::Host("-MT")),
    ("-MQ", Value::Joined, Meaning::Host("-MQ")),
    ("-MJ", Value::Joined, Meaning::Host("-MJ")),
    ("-mcmodel", Value::Separate, Meaning::Host("-mcmodel=")),
    ("-pg -profile", Value::None, Meaning::Host("-pg")),
    ("-debug", Value::None, Meaning::Common("-g")),
    ("-verbose", Value::None, Meaning::Common("-v")),
    ("-disable-warnings", Value::None, Meaning::Common("-w")),
    ("-noeh -no-exceptions", Value::None, Meaning::Common("-fno-exceptions")),
    ("-optimize", Value::Separate, Meaning::Common("-O")),
    ("-std", Value::Separate, Meaning::Standard),
    ("-ftemplate-depth", Value::Separate, Meaning::Common("-ftemplate-depth=")),
    ("-ftemplate-backtrace-limit", Value::Separate, Meaning::Common("-ftemplate-backtrace-limit=")),
    ("-include -pre-include", Value::Separate, Meaning::CommonList("--include=")),
    ("-imacros", Value::Separate, Meaning::Common("--imacros=")),
    ("-system-include -isystem", Value::Joined, Meaning::CommonList("-isystem")),
    ("-iquote", Value::Separate, Meaning::Common("-iquote")),
    ("-idirafter", Value::Separate, Meaning::Common("-idirafter")),
    ("-isysroot", Value::Separate, Meaning::Common("-isysroot")),
    ("-sysroot", Value::Separate, Meaning::Common("--sysroot=")),
    ("-Xclang", Value::Separate, Meaning::Common("-Xclang=")),
    ("-Xpreprocessor", Value::Separate, Meaning::Common("-Wp,")),
    ("-Xassembler", Value::Separate, Meaning::Host("-Wa,")),
    ("-z", Value::Separate, Meaning::Linker("-Wl,-z,")),
    ("-rpath", Value::Separate, Meaning::Linker("-Wl,-rpath,")),

    // These choose hardware, tune or describe tools that are not run, or allow what is always allowed.
    (
        "-code -gpu-code -offload -no-offload-arch -no-cuda-gpu-arch -cuda-feature \
         -arbin -archiver-binary -rocm-path -hip-path -cuda-path -hip-version \
         -hip-device-lib -hip-device-lib-path -rocm-device-lib-path -hipspv-pass-plugin -ldir \
         -libdevice-directory -target-dir -target-directory -cudart -cudadevrt -Xnvlink \
         -nvlink-options -Xarchive -archive-options -Xcudafe -Xcicc -Xfatbin -Xcuda-fatbinary \
         -Xoffload-linker -maxrregcount -entries -dopt -Ofc -Ofast-compile -opt-info \
         -optimization-info -jtd -jump-table-density -split-compile -split-compile-extended \
         -parallel-jobs -offload-jobs -compress-mode -offload-compression-level -frandom-seed \
         -device-stack-protector -static-global-template-stub -device-entity-has-hidden-visibility \
         -fdevice-time-trace -diag-suppress -diag-warn -diag-error -brief-diag -brief-diagnostics \
         -gpu-max-threads-per-block -fgpu-inline-threshold -mprintf-kind -mcode-object-version \
         -keep-dir -qpp-config -idp -input-drive-prefix -ddp -dependency-drive-prefix -dp \
         -drive-prefix",
        Value::Separate, Meaning::Ignored,
    ),
    (
        "-lineinfo -generate-line-info -src-in-ptx -source-in-ptx -restrict -dlto -dlink-time-opt \
         -gen-opt-lto -nodlink -no-device-link -reloc-ptx -relocatable-ptx -keep-device-functions \
         -astoolspatch -compile-as-tools-patch -extra-device-vectorization -fdevice-syntax-only \
         -forward-unknown-to-host-compiler -forward-unknown-to-host-linker -forward-unknown-opts \
         -forward-slash-prefix-opts -allow-unsupported-compiler -noprof -dont-use-profile \
         -use-local-env -force-cl-env-setup -objtemp -objdir-as-tempdir -no-align-double \
         -nohdinitlist -no-host-device-initializer-list -nohdmoveforward \
         -no-host-device-move-forward -aug-hls -augment-host-linker-script -host-relocatable-link \
         -no-compress -res-usage -resource-usage -err-no -display-error-number -no-err-no \
         -no-display-error-number -Wno-deprecated-gpu-targets -Wdefault-stream-launch \
         -Wmissing-launch-bounds -Wext-lambda-captures-this -hip-link -no-hip-rt -nohipwrapperinc \
         -nogpulib -nogpuinc -nocudalib -nocudainc -use-staticlib -use-sharedlib \
         -munsafe-fp-atomics -mno-unsafe-fp-atomics -mno-wavefrontsize64 -mcumode -mno-cumode \
         -mxnack -mno-xnack -mtgsplit -mno-tgsplit -mamdgpu-ieee -offload-compress \
         -no-offload-compress -offload-new-driver -no-offload-new-driver -gpu-bundle-output \
         -no-gpu-bundle-output -fhip-new-launch-api -fcuda-short-ptr",
        Value::None, Meaning::Ignored,
    ),
    // NVRTC's.
    (
        "-device-int128 -device-float128 -minimal -no-source-include -no-cache -pch",
        Value::None, Meaning::Ignored,
    ),
    (
        "-builtin-move-forward -builtin-initializer-list -version-ident -dQ -pch-dir -create-pch \
         -pch-verbose -pch-messages -instantiate-templates-in-pch",
        Value::Separate, Meaning::Ignored,
    ),
    ("-save-temps -keep -foffload-lto", Value::Optional, Meaning::Ignored),
    ("-t -threads", Value::Number, Meaning::Ignored),

    // Those that take a joined value come last, since they are prefixes of many others.
    ("-output-file -o", Value::Joined, Meaning::Output),
    ("-x", Value::Joined, Meaning::Language),
    ("-include-path -I", Value::Joined, Meaning::CommonList("-I")),
    ("-define-macro -D", Value::Joined, Meaning::CommonList("-D")),
    ("-undefine-macro -U", Value::Joined, Meaning::CommonList("-U")),
    ("-library-path -L", Value::Joined, Meaning::LibraryFolder),
    ("-Wl,", Value::Joined, Meaning::Linker("-Wl,")),
    ("-library -l", Value::Joined, Meaning::Library),
];

/// The row for an argument, with the value that the argument holds.
pub struct Found<'a> {
    pub name: &'static str,
    pub takes: Value,
    pub meaning: Meaning,
    pub held: Option<&'a [u8]>,
}

pub fn look_up(argument: &[u8], persona: Persona) -> Option<Found<'_>> {
    let long = argument.starts_with(b"--");
    let argument = &argument[usize::from(long)..];
    let own = if persona == Persona::Nvcc { NVCC } else { &[] };
    own.iter().chain(OPTIONS).find_map(|&(names, takes, meaning)| {
        names.split_whitespace().find_map(|name| {
            let held = match (argument.strip_prefix(name.as_bytes())?, takes) {
                ([], _) => None,
                (_, Value::None) => return None,
                ([b'=', rest @ ..], _) => Some(rest),
                (rest, Value::Joined) if !long => Some(rest),
                (rest, Value::Number) if rest.iter().all(u8::is_ascii_digit) => Some(rest),
                _ => return None,
            };
            Some(Found { name, takes, meaning, held })
        })
    })
}

/// Whether the text lists the kinds of warning that nvcc's `-Werror` takes, which are not clang's.
pub fn are_nvcc_warnings(list: &[u8]) -> bool {
    const KINDS: [&[u8]; 7] = [
        b"all-warnings",
        b"cross-execution-space-call",
        b"default-stream-launch",
        b"deprecated-declarations",
        b"ext-lambda-captures-this",
        b"missing-launch-bounds",
        b"reorder",
    ];
    list.split(|&byte| byte == b',').all(|kind| KINDS.contains(&kind))
}
