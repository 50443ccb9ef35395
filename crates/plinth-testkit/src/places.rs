//! Where the repository, the build output and the installed packages are.

use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in crates/")
}

/// Cargo's target directory.
pub fn target_directory() -> PathBuf {
    repository().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The prefix of a package that `scripts/setup` installs, such as `kernel-tools`.
pub fn package(name: &str) -> PathBuf {
    let cache = plinth_settings::cache_home().expect("HOME or XDG_CACHE_HOME is set");
    let prefix = cache.join("plinth-build").join(name);
    assert!(prefix.is_dir(), "{} is missing: run `scripts/setup {name}`", prefix.display());
    prefix
}

/// The include directory that holds `level_zero/ze_api.h`.
pub fn headers() -> PathBuf {
    package("headers").join("usr/include")
}
