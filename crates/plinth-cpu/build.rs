//! Finds SLEEF, whose library the driver carries inside itself.

use std::env;
use std::path::PathBuf;

fn variable(name: &str) -> Option<PathBuf> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn main() -> Result<(), &'static str> {
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    let prefixes = [variable("SLEEF_PREFIX"), cache.map(|cache| cache.join("plinth-build/sleef"))];
    let library = (prefixes.into_iter().flatten().map(|prefix| prefix.join("lib")))
        .chain(["/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"].map(PathBuf::from))
        .map(|directory| directory.join("libsleef.so.3"))
        .find(|library| library.exists())
        .ok_or("libsleef.so.3 was not found: run `make`, which installs it, or set SLEEF_PREFIX")?;
    println!("cargo:rerun-if-changed={}", library.display());
    println!("cargo:rustc-env=SLEEF_LIBRARY={}", library.display());
    Ok(())
}
