//! Finds LLVM 22 and links the parts that Plinth uses, statically.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const MAJOR: &str = "22.";
const COMPONENTS: &[&str] = &[
    "core",
    "irreader",
    "linker",
    "passes",
    "orcjit",
    "x86codegen",
    "x86asmparser",
    "nvptxcodegen",
];

fn query(llvm_config: &Path, args: &[&str]) -> Option<String> {
    let output = Command::new(llvm_config).args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn variable(name: &str) -> Option<PathBuf> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// An explicit prefix comes first, then what `make` installed, then the system's LLVM.
fn find_llvm_config() -> Option<PathBuf> {
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    let prefixes = [variable("LLVM_SYS_221_PREFIX"), cache.map(|c| c.join("plinth-build/llvm"))];
    (prefixes.into_iter().flatten().map(|prefix| prefix.join("bin/llvm-config")))
        .chain(["llvm-config-22", "llvm-config"].map(PathBuf::from))
        .find(|path| query(path, &["--version"]).is_some_and(|v| v.starts_with(MAJOR)))
}

fn main() -> Result<(), String> {
    println!("cargo:rerun-if-changed=build.rs");
    let llvm_config = find_llvm_config().ok_or(
        "LLVM 22 was not found: run `make`, which installs it, or set LLVM_SYS_221_PREFIX",
    )?;
    let ask = |args: &[&str]| {
        query(&llvm_config, args)
            .ok_or_else(|| format!("`{} {}` failed", llvm_config.display(), args.join(" ")))
    };

    // The archives are linked from a folder of links, not from LLVM's own: a conda prefix also
    // holds a newer libstdc++, which would then be required of every machine that runs the driver.
    let libdir = PathBuf::from(ask(&["--libdir"])?);
    let archives = variable("OUT_DIR").ok_or("OUT_DIR is not set")?;
    println!("cargo:rustc-link-search=native={}", archives.display());
    let names = ask(&[&["--link-static", "--libs"], COMPONENTS].concat())?;
    let names = names.split_whitespace().filter_map(|flag| flag.strip_prefix("-l"));
    for name in names.chain(["z", "zstd"]) {
        let file = format!("lib{name}.a");
        if libdir.join(&file).exists() {
            let link = archives.join(&file);
            std::fs::remove_file(&link).ok();
            std::os::unix::fs::symlink(libdir.join(&file), &link).map_err(|e| e.to_string())?;
            println!("cargo:rustc-link-lib=static:-bundle={name}");
        } else {
            println!("cargo:rustc-link-lib={name}");
        }
    }
    println!("cargo:rustc-link-lib=stdc++");
    Ok(())
}
