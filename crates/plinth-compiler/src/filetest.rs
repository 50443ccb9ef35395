//! Text tests: each file under `filetests/NAME/` holds an input and, below a line of its own, what
//! the pass `NAME` makes of it. `PLINTH_BLESS=1 cargo test` rewrites that second part.
//!
//! A line such as `; width: 4` in the input sets an option.

use std::path::Path;
use std::{env, fs};

use plinth_llvm::Module;

const DIVIDER: &str = "; ---- expected ----\n";

pub struct Input<'a>(pub &'a str);

impl Input<'_> {
    pub fn option(&self, name: &str) -> Option<&str> {
        self.0
            .lines()
            .find_map(|line| line.strip_prefix("; ")?.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn module(&self) -> Module {
        let module = Module::parse(self.0).unwrap();
        module.verify().unwrap();
        module
    }
}

/// A function's text, without the comments that LLVM adds.
pub fn function_text(module: &Module, name: &str) -> String {
    module.verify().unwrap();
    let text = module.function(name).unwrap().to_string();
    let lines = text.lines().filter(|line| !line.starts_with(';'));
    lines
        .map(|line| line.split("; preds").next().unwrap_or(line).trim_end().to_owned() + "\n")
        .collect()
}

/// Checks every file of the folder `name`.
pub fn run(name: &str, pass: impl Fn(&Input<'_>) -> String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("filetests").join(name);
    let paths: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} holds no test", folder.display());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let (input, expected) = text.split_once(DIVIDER).unwrap_or((&text, ""));
        let actual = pass(&Input(input));
        if env::var_os("PLINTH_BLESS").is_some() {
            fs::write(&path, format!("{}\n\n{DIVIDER}{actual}", input.trim_end())).unwrap();
        } else {
            assert!(actual == expected, "{} gave:\n{actual}", path.display());
        }
    }
}
