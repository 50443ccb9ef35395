//! Text tests: each file holds an input and, below a line of its own, what is made of it.
//! `PLINTH_BLESS=1 cargo test` rewrites that second part.

use std::path::Path;
use std::{env, fs};

const DIVIDER: &str = "; ---- expected ----\n";

/// Checks every file of `folder`.
pub fn text_tests(folder: &Path, make: impl Fn(&str) -> String) {
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} holds no test", folder.display());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let (input, expected) = text.split_once(DIVIDER).unwrap_or((&text, ""));
        let actual = make(input);
        if env::var_os("PLINTH_BLESS").is_some() {
            fs::write(&path, format!("{}\n\n{DIVIDER}{actual}", input.trim_end())).unwrap();
        } else {
            assert!(actual == expected, "{} gave:\n{actual}", path.display());
        }
    }
}

/// Checks a committed file that a test writes. On a difference it writes the file anew, so the next
/// run passes.
pub fn assert_generated(path: &Path, text: &str) {
    if std::fs::read_to_string(path).unwrap_or_default() != text {
        std::fs::write(path, text).unwrap();
        panic!("{} was out of date, and has been written again", path.display());
    }
}
