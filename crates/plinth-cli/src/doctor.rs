//! `plinth doctor`: checks each step between a program and a device, and says which one fails.

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::environment::{ALLOW_LIST, DRIVERS};
use crate::installation::Installation;
use crate::loader::{self, Found};

enum Finding {
    Fine(String),
    /// Stops only some programs, or only those that are started without `plinth run`.
    Note(String),
    /// Stops programs even under `plinth run`.
    Problem(String),
}

use Finding::{Fine, Note, Problem};

type Check = fn() -> Finding;

/// In order, since the last one loads the driver, which changes this process's environment.
const CHECKS: &[(&str, Check)] = &[
    ("settings", settings),
    ("driver", driver),
    ("loader", stock_loader),
    ("SYCL", sycl),
    ("oneMKL", onemkl),
    ("OpenCL", opencl),
    ("devices", devices),
    ("HIP", hip),
    ("vendors", other_drivers),
    ("NVIDIA", nvidia),
];

pub fn examine(out: &mut impl Write) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (subject, check) in CHECKS {
        let (mark, text) = match check() {
            Fine(text) => ("ok", text),
            Note(text) => ("note", text),
            Problem(text) => {
                status = ExitCode::FAILURE;
                ("PROBLEM", text)
            }
        };
        writeln!(out, "{mark:8} {subject:9} {text}")?;
    }
    Ok(status)
}

fn settings() -> Finding {
    match plinth_settings::check() {
        Ok(_) => Fine("all valid".into()),
        Err(mistyped) => Problem(mistyped.to_string()),
    }
}

fn driver() -> Finding {
    let driver = match Installation::find() {
        Ok(installation) => installation.driver(),
        Err(error) => return Problem(format!("{error:#}")),
    };
    if let Err(reason) = loader::open(driver.as_os_str()) {
        return Problem(format!("{reason}: build Plinth on this machine, with `make dist`"));
    }
    let named = std::env::var_os(DRIVERS).unwrap_or_default();
    if named.as_bytes().split(|&byte| byte == b',').any(|entry| OsStr::from_bytes(entry) == driver)
    {
        return Fine(driver.display().to_string());
    }
    Note(format!(
        "{DRIVERS} does not name {}: start programs with `plinth run`, or after \
         `eval \"$(plinth env)\"`",
        driver.display()
    ))
}

fn stock_loader() -> Finding {
    match loader::find() {
        Found::Current(path) => Fine(path.display().to_string()),
        Found::Nothing => Note("none is installed; `plinth run` supplies one".into()),
        Found::Broken(reason) => Note(format!(
            "the one that is found cannot load ({reason}); `plinth run` supplies another"
        )),
        Found::Old(path) => Note(format!(
            "{} is too old for SYCL; `plinth run` supplies a newer one, unless that folder is on \
             LD_LIBRARY_PATH",
            path.display()
        )),
    }
}

fn sycl() -> Finding {
    let variable =
        |name| std::env::var_os(name).map(|value| value.to_string_lossy().to_lowercase());
    if let Some(selector) = variable("ONEAPI_DEVICE_SELECTOR")
        && selector_hides_level_zero(&selector)
    {
        return Problem(format!(
            "ONEAPI_DEVICE_SELECTOR={selector} hides Level Zero's GPUs: unset it, or use level_zero:*"
        ));
    }
    let open =
        |list: &str| list.is_empty() || list.split('|').any(|e| e == "backendname:level_zero");
    match variable(ALLOW_LIST) {
        Some(list) if open(&list) => Fine("no list hides Plinth's devices".into()),
        Some(_) => Note(format!(
            "{ALLOW_LIST} may hide Plinth's devices; `plinth run` adds BackendName:level_zero to it"
        )),
        None => Note(format!(
            "DPC++ may come with a list that hides all but Intel's devices; `plinth run` lifts it \
             with an empty {ALLOW_LIST}"
        )),
    }
}

/// A selector is `BACKEND:DEVICES` terms between semicolons, and `!` before a term excludes it.
fn selector_hides_level_zero(selector: &str) -> bool {
    let names_ours = |term: &str| {
        term.split_once(':').is_some_and(|(backend, devices)| {
            let only_others = devices.split(',').all(|device| matches!(device, "cpu" | "fpga"));
            matches!(backend, "*" | "level_zero") && !only_others
        })
    };
    let (excluded, included): (Vec<_>, Vec<_>) =
        selector.split(';').filter(|term| !term.is_empty()).partition(|term| term.starts_with('!'));
    excluded.iter().any(|term| names_ours(&term[1..]))
        || !(included.is_empty() || included.into_iter().any(names_ours))
}

fn onemkl() -> Finding {
    let paths =
        |name| Vec::from_iter(std::env::split_paths(&std::env::var_os(name).unwrap_or_default()));
    let beside_programs = paths("PATH").into_iter().map(|bin| bin.with_file_name("lib"));
    let prefixes = ["MKLROOT", "VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().flat_map(paths);
    let folders = paths("LD_LIBRARY_PATH").into_iter().chain(prefixes.map(|it| it.join("lib")));
    let files = folders.chain(beside_programs).filter_map(|it| it.read_dir().ok()).flatten();
    // The sixth version of its libraries came with oneMKL 2026.
    let is_recent = |file: &std::fs::DirEntry| {
        let version = |name: &str| name.strip_prefix("libmkl_sycl_blas.so.")?.parse::<u32>().ok();
        file.file_name().to_str().and_then(version).is_some_and(|version| version >= 6)
    };
    match files.flatten().find(is_recent).map(|file| file.path()) {
        None => Fine("none is installed that needs --intel-compat".into()),
        Some(_) if plinth_settings::get().intel_compat => Fine("PLINTH_INTEL_COMPAT is on".into()),
        Some(path) => Note(format!(
            "{} refuses a GPU that it does not know: start its programs with \
             `plinth run --intel-compat`",
            path.display()
        )),
    }
}

fn opencl() -> Finding {
    let driver = match Installation::find() {
        Ok(installation) => installation.driver(),
        Err(error) => return Problem(format!("{error:#}")),
    };
    match (crate::opencl::vendors(&driver, None), crate::opencl::installed_loader()) {
        (Err(error), _) => Problem(format!(
            "the list of drivers for ocl-icd cannot be written under the cache folder: {error}"
        )),
        (Ok(_), Some(loader)) => Fine(loader.display().to_string()),
        (Ok(_), None) => Note("no loader is installed; `plinth run` supplies one".into()),
    }
}

fn devices() -> Finding {
    match subcommand(&["selftest"]) {
        Ok(output) => {
            let names: Vec<_> =
                output.lines().map(|line| line.trim_start_matches("ok").trim()).collect();
            Fine(format!("a kernel ran on {}", names.join(" and on ")))
        }
        Err(why) => Problem(why),
    }
}

fn hip() -> Finding {
    match subcommand(&["cc", "--version"]) {
        Ok(_) => Fine("`plinth cc` finds its clang".into()),
        Err(why) => Note(why),
    }
}

fn other_drivers() -> Finding {
    let lines = match subcommand(&["survey"]) {
        Ok(lines) => lines,
        Err(why) => {
            return Note(format!("an OpenCL driver failed as it was asked for its devices: {why}"));
        }
    };
    let (left_out, usable): (Vec<_>, Vec<_>) =
        lines.lines().partition(|it| it.starts_with("left out"));
    let listed = match &usable[..] {
        [] if left_out.is_empty() => "no other OpenCL driver is installed".into(),
        [] => "`--device opencl` lists nothing".into(),
        _ => format!("`--device opencl` lists {}", usable.join(", ")),
    };
    match left_out.is_empty() {
        true => Fine(listed),
        false => Note(format!("{listed}; {}", left_out.join("; "))),
    }
}

fn nvidia() -> Finding {
    crate::tool::gpus().map_or_else(|why| Note(format!("{why:#}")), Fine)
}

/// Runs a subcommand in its own process, so that a crash is reported too. Returns its output, or
/// its error on one line.
fn subcommand(arguments: &[&str]) -> Result<String, String> {
    let run = || Command::new(std::env::current_exe()?).args(arguments).output();
    let finished = run().map_err(|error| error.to_string())?;
    let [output, errors] =
        [&finished.stdout, &finished.stderr].map(|text| String::from_utf8_lossy(text));
    if finished.status.success() {
        return Ok(output.into_owned());
    }
    let lines =
        output.lines().chain(errors.lines()).map(|line| line.trim_start_matches("plinth: "));
    let diagnostic = lines.collect::<Vec<_>>().join("; ");
    Err(if diagnostic.is_empty() { finished.status.to_string() } else { diagnostic })
}

#[cfg(test)]
mod tests {
    use super::selector_hides_level_zero;

    #[test]
    fn selectors_are_read_as_sycl_reads_them() {
        for hiding in ["opencl:*", "*:cpu", "!level_zero:*", "*:*;!*:gpu", "cuda:0;opencl:cpu"] {
            assert!(selector_hides_level_zero(hiding), "{hiding}");
        }
        for showing in ["", "level_zero:0", "*:gpu", "opencl:*;level_zero:*", "!opencl:*"] {
            assert!(!selector_hides_level_zero(showing), "{showing}");
        }
    }
}
