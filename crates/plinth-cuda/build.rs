//! Finds libdevice, NVIDIA's maths library for kernels, which the driver carries inside itself.

use std::path::PathBuf;
use std::{env, fs, io};

fn variable(name: &str) -> Option<PathBuf> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn main() -> io::Result<()> {
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    let installed = cache.map(|cache| cache.join("plinth-build/libdevice"));
    let candidates: Vec<_> = [variable("LIBDEVICE_PREFIX"), installed, variable("CUDA_HOME")]
        .into_iter()
        .flatten()
        .chain(["/usr/local/cuda", "/usr/lib/cuda"].map(PathBuf::from))
        .map(|prefix| prefix.join("nvvm/libdevice/libdevice.10.bc"))
        .collect();
    let found = candidates.iter().find(|path| path.exists());
    // Cargo runs a script again while a file that it watches is missing.
    println!("cargo:rerun-if-changed={}", found.unwrap_or(&candidates[0]).display());
    if found.is_none() {
        println!(
            "cargo:warning=libdevice was not found, so GPU kernels cannot use maths functions"
        );
    }
    let bitcode = found.map_or(Ok(Vec::new()), fs::read)?;
    let directory = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(directory).join("libdevice.bc"), bitcode)
}
