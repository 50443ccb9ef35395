//! The files that `plinth check` and `plinth trace` write: one of each for each MPI rank.

use std::ffi::OsString;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use plinth_finding::Process;

/// The rank of this command itself, if an MPI launcher has started one for each.
pub fn own_rank() -> Option<u32> {
    Process::current().rank
}

/// The file of one rank: `out.json` becomes `out.3.json`.
pub fn path_for(path: &Path, rank: Option<u32>) -> PathBuf {
    // Such as /dev/stdout.
    let is_special = path.metadata().is_ok_and(|it| !it.is_file());
    let Some(rank) = rank.filter(|_| !is_special) else { return path.into() };
    let mut extension = OsString::from(rank.to_string());
    extension.extend(path.extension().into_iter().flat_map(|own| [".".as_ref(), own]));
    path.with_extension(extension)
}

/// Refuses, before the program runs, a file that could not be written afterwards.
pub fn check_writable(path: &Path) -> Result<()> {
    let path = path_for(path, own_rank());
    let attempt = match File::options().write(true).create_new(true).open(&path) {
        Ok(_) => std::fs::remove_file(&path),
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        Err(_) if path.is_file() || path.is_dir() => {
            File::options().write(true).open(&path).map(drop)
        }
        Err(_) => Ok(()),
    };
    attempt.with_context(|| format!("cannot write {}", path.display()))
}
