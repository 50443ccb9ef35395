//! Builds the C program of cases with its kernels, and makes a test of each case.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use plinth_testkit::{
    HostProgram, Loader, OpenCl, Opt, Run, assemble, cached, kernel_tool, report,
};

/// The exit status of a case that does not apply to the device.
const SKIPPED: i32 = 77;

fn files_in(directory: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new("tests/api").join(directory)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut sources = files_in("cases").into_iter().filter(|it| it.extension().unwrap() == "c");
    let first = HostProgram::new(sources.next().unwrap());
    sources.fold(first, HostProgram::source).build()
});

/// A directory with a `NAME.spv` for each file of `kernels/`.
pub static KERNELS: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = |path: PathBuf| {
        let source = fs::read_to_string(&path).unwrap();
        let spirv = match path.extension().unwrap() == "cl" {
            true => OpenCl::new(source).build(Opt::O2),
            false => assemble(&source),
        };
        (path.with_extension("spv").file_name().unwrap().to_owned(), spirv.bytes())
    };
    let modules: Vec<_> = files_in("kernels").into_iter().map(build).collect();
    cached("api-kernels", &modules, |directory| {
        fs::create_dir(directory).unwrap();
        for (name, bytes) in &modules {
            fs::write(directory.join(name), bytes).unwrap();
        }
    })
});

/// The shared LLVM of the tools that build the kernels, if they have one.
static OTHER_LLVM: LazyLock<Option<String>> = LazyLock::new(|| {
    let libraries = Command::new("ldd").arg(kernel_tool("clang-19").get_program()).run().stdout;
    libraries.split_whitespace().find(|word| word.contains("/libLLVM.")).map(Into::into)
});

/// Runs a case under `only`, or else under both loaders. The driver must print nothing.
pub fn run(case: &str, only: Option<Loader>) {
    for loader in Loader::ALL.into_iter().filter(|&loader| only.is_none_or(|it| it == loader)) {
        let other_llvm = OTHER_LLVM.iter().map(|path| ("OTHER_LLVM", path));
        let finished = loader.command(&*PROGRAM).arg(&*KERNELS).arg(case).envs(other_llvm).run();
        if finished.status.code() == Some(SKIPPED) {
            return report(format_args!(
                "skipped: {case} does not apply to this device or machine"
            ));
        }
        assert!(finished.stderr.is_empty(), "{finished}");
        assert_eq!(finished.success(), "");
    }
}

macro_rules! cases {
    ($($file:ident { $($case:ident $(: $loader:ident)?,)+ })+) => {
        $(mod $file {$(
            #[test]
            fn $case() {
                crate::rig::run(stringify!($case), None$(.or(Some(plinth_testkit::Loader::$loader)))?);
            }
        )+})+

        #[test]
        fn every_case_is_a_test() {
            use plinth_testkit::{Loader, Run};
            let listed = Loader::Current.command(&*rig::PROGRAM).run().success();
            let tests = [$($(stringify!($case)),+),+];
            let missing: Vec<_> = listed.lines().filter(|case| !tests.contains(case)).collect();
            assert!(missing.is_empty(), "{missing:?}");
        }
    };
}
pub(crate) use cases;
