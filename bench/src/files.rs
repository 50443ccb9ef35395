//! The files that a run needs: from the checkout, or from a folder that was packed for another
//! machine.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use plinth_testkit::{Loader, OpenCl, Opt, build_sycl, repository, target_directory};

use crate::cases::{ALL, EMPTY};
use crate::twin;

const DRIVER: &str = "libze_plinth.so";

#[derive(Clone)]
pub struct Files {
    /// Holds `NAME.spv` for each benchmark, `NAME.cl` if that is its source, and the peers' twin of
    /// one in CUDA.
    pub kernels: PathBuf,
    /// Holds the stock loader.
    pub loader: PathBuf,
    pub driver: PathBuf,
}

impl Files {
    /// The driver is the one beside this program, both in cargo's output and in a packed folder.
    pub fn find() -> Result<Self> {
        let program = std::env::current_exe()?;
        let (driver, kernels) = (program.with_file_name(DRIVER), program.with_file_name("kernels"));
        if kernels.is_dir() {
            return Ok(Self { kernels, loader: program.with_file_name("loader"), driver });
        }
        Ok(Self { kernels: build_kernels()?, loader: Loader::Current.directory(), driver })
    }

    /// Copies all that Plinth's side of the benchmark needs into `folder`.
    pub fn pack(&self, folder: &Path) -> Result<()> {
        let mut files = vec![(std::env::current_exe()?, ""), (self.driver.clone(), "")];
        for library in ["libze_loader.so.1", "libstdc++.so.6", "libgcc_s.so.1"] {
            files.push((self.loader.join(library), "loader"));
        }
        for module in fs::read_dir(&self.kernels)? {
            files.push((module?.path(), "kernels"));
        }
        for (file, place) in files {
            let place = folder.join(place);
            fs::create_dir_all(&place)?;
            fs::copy(&file, place.join(file.file_name().unwrap_or_default()))
                .with_context(|| format!("cannot copy {}", file.display()))?;
        }
        Ok(())
    }
}

fn build_kernels() -> Result<PathBuf> {
    let sources = repository().join("bench/kernels");
    let modules = target_directory().join("bench");
    fs::create_dir_all(&modules)?;
    for benchmark in ALL.iter().chain([&EMPTY]) {
        let source = |extension| sources.join(benchmark.name).with_extension(extension);
        let module = |extension| modules.join(benchmark.name).with_extension(extension);
        if source("cl").exists() {
            fs::copy(source("cl"), module("cl"))?;
            fs::copy(from_opencl(fs::read_to_string(source("cl"))?), module("spv"))?;
        } else if source("cu").exists() {
            fs::write(module("spv"), twin::for_plinth(&source("cu"))?)?;
            let text = twin::in_opencl(benchmark.name, &source("cu"))?;
            fs::copy(from_opencl(text), module(twin::EXTENSION))?;
        } else {
            fs::copy(from_sycl(&source("cpp")), module("spv"))?;
        }
    }
    Ok(modules)
}

fn from_opencl(text: String) -> PathBuf {
    // Like SYCL compilers, leave vectorising to the runtime. The peers do not read all that newer
    // versions and extensions would bring.
    let source = OpenCl::new(text).flag("-fno-vectorize").flag("-fno-slp-vectorize");
    let source =
        source.translator_flag("--spirv-max-version=1.4").translator_flag("--spirv-ext=-all");
    source.build(Opt::O2).path().to_owned()
}

fn from_sycl(source: &Path) -> PathBuf {
    // Range rounding would add a second kernel to the module.
    let one_kernel = "-fsycl-range-rounding=disable";
    build_sycl(source, &["-O2", "-fsycl-device-only", "-fsycl-device-obj=spirv", one_kernel])
}
