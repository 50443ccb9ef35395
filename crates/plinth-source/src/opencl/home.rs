//! Finds a file with a program's source, so that findings, coverage and debuggers can show its lines.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use plinth_cache::Key;

/// How many files and folders are looked at.
const SEARCH_LIMIT: usize = 5000;

/// Under a tool, a `.cl` file below the current folder that holds `source`, or else a copy.
pub fn file_of(source: &[u8]) -> Option<String> {
    let settings = plinth_settings::get();
    if settings.check.is_none() && !settings.coverage && settings.debug.is_none() {
        return None;
    }
    find(source).or_else(|| copy(source))?.into_os_string().into_string().ok()
}

fn find(source: &[u8]) -> Option<PathBuf> {
    let (mut folders, mut budget) =
        (VecDeque::from([std::env::current_dir().ok()?]), 0..SEARCH_LIMIT);
    while let Some(folder) = folders.pop_front() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            budget.next()?;
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            if kind.is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                folders.push_back(path);
            } else if path.extension().is_some_and(|it| it == "cl")
                && path.metadata().is_ok_and(|it| it.is_file() && it.len() == source.len() as u64)
                && fs::read(&path).is_ok_and(|text| text == source)
            {
                return Some(path);
            }
        }
    }
    None
}

fn copy(source: &[u8]) -> Option<PathBuf> {
    let folder = plinth_settings::cache_home()?.join("plinth-sources");
    let path = folder.join(format!("{:016x}.cl", Key::of(source).short()));
    if !fs::read(&path).is_ok_and(|text| text == source) {
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, source)).ok()?;
    }
    Some(path)
}
