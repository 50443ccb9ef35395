//! SYCL and OpenMP programs and kernels, built with DPC++.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Run, cached, package};

/// What `icpx -fsycl` makes of a source that includes only SYCL's headers and those beside it.
pub fn build_sycl(source: &Path, flags: &[impl AsRef<OsStr>]) -> PathBuf {
    build(&["-fsycl"], source, flags)
}

/// The same for a program that offloads with OpenMP.
pub fn build_openmp(source: &Path, flags: &[impl AsRef<OsStr>]) -> PathBuf {
    build(&["-fiopenmp", "-fopenmp-targets=spir64"], source, flags)
}

fn build(language: &[&str], source: &Path, flags: &[impl AsRef<OsStr>]) -> PathBuf {
    let flags: Vec<_> = flags.iter().map(AsRef::as_ref).collect();
    let folder = source.parent().and_then(|folder| folder.read_dir().ok());
    let beside = folder.into_iter().flatten().flatten().map(|entry| entry.path());
    let inputs = beside.filter(|path| path == source || path.extension() == Some("hpp".as_ref()));
    let texts: Vec<_> = inputs.map(|path| std::fs::read(path).ok()).collect();
    let name = source.file_stem().expect("a source has a name").to_string_lossy();
    cached(&name, (texts, language, &flags), |output| {
        let mut icpx = Command::new(package("dpcpp").join("bin/icpx"));
        icpx.args(language)
            .arg("-Wall")
            .arg(source)
            .args(&flags)
            .arg("-o")
            .arg(output)
            .run()
            .success();
    })
}
