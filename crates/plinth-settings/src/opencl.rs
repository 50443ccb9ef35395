//! Which OpenCL drivers are installed, by the rules of the stock loaders.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const VENDORS: &str = "OCL_ICD_VENDORS";

/// Where a loader that was built for a prefix looks, under that prefix.
pub const FOLDER: &str = "etc/OpenCL/vendors";

/// A variable that holds a path.
pub fn named(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folders of the active conda environment and of the system.
pub fn usual_folders() -> impl Iterator<Item = PathBuf> {
    named("CONDA_PREFIX").into_iter().chain(["/".into()]).map(|prefix| prefix.join(FOLDER))
}

/// The libraries that either loader would open.
pub fn installed_drivers() -> Vec<OsString> {
    let files = env::var_os("OCL_ICD_FILENAMES").unwrap_or_default();
    let mut libraries = Vec::from_iter(env::split_paths(&files).map(OsString::from));
    match named(VENDORS).or_else(|| named("OPENCL_VENDOR_PATH")) {
        Some(place) => libraries.extend(libraries_in(&place)),
        None => libraries
            .extend(usual_folders().filter(|it| it.is_dir()).flat_map(|it| libraries_in(&it))),
    }
    let mut seen = std::collections::HashSet::new();
    libraries.retain(|it| !it.is_empty() && seen.insert(it.clone()));
    libraries
}

/// The drivers that a value of `OCL_ICD_VENDORS` names: a folder, an `.icd` file or a library.
pub fn libraries_in(place: &Path) -> Vec<OsString> {
    let is_icd = |path: &Path| path.extension().is_some_and(|it| it == "icd");
    let mut files = match fs::read_dir(place) {
        Ok(entries) => entries.flatten().map(|it| it.path()).filter(|it| is_icd(it)).collect(),
        // A bare name is looked for among the installed ones first.
        Err(_) if is_icd(place) => vec![Path::new("/").join(FOLDER).join(place), place.into()],
        Err(_) => return vec![place.into()],
    };
    files.sort();
    let first_line =
        |text: Vec<u8>| Some(text.split(|&byte| byte == b'\n').next()?.trim_ascii().to_vec());
    let lines = files.iter().filter_map(|file| first_line(fs::read(file).ok()?));
    lines.filter(|line| !line.is_empty()).map(OsString::from_vec).collect()
}
