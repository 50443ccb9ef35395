//! Compiles what nvcc accepts, at most with a warning, and clang refuses.
//!
//! No option makes clang take these forms. So when it refuses a CUDA file, its diagnostics are read,
//! the places that they name are edited in a copy, and clang is told to read that copy in the
//! original's name. A file that clang accepts costs nothing, and no line changes its number.

mod edits;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::error::Error;
use super::invocation::Language;
use source::Source;

/// Makes `cuda_runtime.h` give host functions internal linkage in the device pass. A `__host__
/// __device__` function is then compiled for the device only if a kernel uses it.
const ONLY_IF_USED: &str = "-D__PLINTH_ONLY_IF_USED";

/// Makes `hip_common.h` declare shared variables in a way that lets them have constructors.
const SHARED_OBJECTS: [&str; 2] = ["-D__PLINTH_SHARED_OBJECTS", "-fgpu-allow-device-init"];
const SHARED_OBJECT_REFUSED: &str = "initialization is not supported for __shared__ variables";
const DYNAMIC_INITIALISER_REFUSED: &str = "dynamic initialization is not supported for __device__";

/// Leaves out texture references, which CUDA 12 removed, for a program that has its own `texture`.
const NO_TEXTURE_REFERENCES: &str = "-D__PLINTH_NO_TEXTURE_REFERENCES";

/// Makes `warp.h` omit `warpSize`, for a program that defines it. nvcc only declares it.
const OWN_WARP_SIZE: &str = "-D__PLINTH_OWN_WARP_SIZE";
const WARP_SIZE_REFUSED: [&str; 2] = ["redefinition of 'warpSize'", "'warpSize' follows static"];

/// Clang reports twenty errors at a time. This only guards against edits that never settle.
const MAX_ATTEMPTS: usize = 100;

/// A place in a file, and what clang says of it.
struct Diagnostic {
    file: PathBuf,
    at: usize,
    is_error: bool,
    text: String,
}

#[derive(Default)]
pub struct Tolerance {
    is_cuda: bool,
    relocatable: bool,
    attempts: usize,
    dynamic_initialiser: Option<String>,
    switches: BTreeSet<&'static str>,
    sources: BTreeMap<PathBuf, Source>,
    /// The files that have been edited.
    edited: Vec<PathBuf>,
}

impl Tolerance {
    pub fn new(language: Language, relocatable: bool) -> Self {
        Self { is_cuda: language == Language::Cuda, relocatable, ..Self::default() }
    }

    /// Applies the fixes that clang's diagnostics call for, and says whether there were any.
    pub fn learn(&mut self, stderr: &str) -> bool {
        let before = self.switches.len();
        if stderr.contains(SHARED_OBJECT_REFUSED) {
            self.switches.extend(SHARED_OBJECTS);
            let line = stderr.lines().find(|line| line.contains(DYNAMIC_INITIALISER_REFUSED));
            self.dynamic_initialiser = line.and_then(|it| Some(it.split_once(": ")?.0.into()));
        }
        if WARP_SIZE_REFUSED.iter().any(|it| stderr.contains(it)) {
            self.switches.insert(OWN_WARP_SIZE);
        }
        let diagnostics = if self.is_cuda { self.diagnostics(stderr) } else { Vec::new() };
        for group in diagnostics.chunk_by(|_, next| !next.is_error) {
            self.answer(&group[0], &group[1..]);
        }
        let mut has_changed = self.switches.len() != before;
        for (file, source) in &mut self.sources {
            edits::launches(source);
            if source.commit() {
                has_changed = true;
                self.edited.extend((!self.edited.contains(file)).then(|| file.clone()));
            }
        }
        self.attempts += 1;
        has_changed && self.attempts < MAX_ATTEMPTS
    }

    /// The place of a `__device__` variable with a dynamic initialiser, which clang lets through once
    /// shared objects may have constructors. For a template's, it then writes IR that cannot be read.
    pub fn dynamic_initialiser(&self) -> Option<String> {
        self.dynamic_initialiser.clone()
    }

    /// What both passes must be given.
    pub fn options(&self, scratch: &Path) -> Result<Vec<OsString>, Error> {
        let mut options: Vec<_> = self.switches.iter().map(OsString::from).collect();
        for (index, file) in self.edited.iter().enumerate() {
            let copy = scratch.join(format!("edited-{index}"));
            std::fs::write(&copy, self.sources[file].bytes()).map_err(Error::at(&copy))?;
            let pair = OsString::from_iter([file.as_os_str(), ";".as_ref(), copy.as_os_str()]);
            options.extend(["-Xclang=-remap-file".into(), "-Xclang".into(), pair]);
        }
        Ok(options)
    }

    fn diagnostics(&mut self, stderr: &str) -> Vec<Diagnostic> {
        static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            [r"\x1b\[[\d;]*m", r"(?m)^(.+):([1-9]\d*):([1-9]\d*): (error|note): (.*)$"]
                .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
        });
        let [colour, diagnostic] = &*PATTERNS;
        let stderr = colour.replace_all(stderr, "");
        let diagnostics = diagnostic.captures_iter(&stderr).filter_map(|found| {
            let named = Path::new(&found[1]);
            let real = named.canonicalize().ok().filter(|it| it.is_file())?;
            let is_same = |file: &&PathBuf| file.canonicalize().is_ok_and(|it| it == real);
            let file = self.sources.keys().find(is_same).map_or(named, |it| it).to_owned();
            if !self.sources.contains_key(&file) {
                self.sources.insert(file.clone(), Source::new(std::fs::read(&file).ok()?));
            }
            let at = self.sources[&file].offset(found[2].parse().ok()?, found[3].parse().ok()?)?;
            Some(Diagnostic { file, at, is_error: &found[4] == "error", text: found[5].into() })
        });
        diagnostics.collect()
    }

    fn edit(&mut self, diagnostic: &Diagnostic, edit: impl FnOnce(&mut Source, usize)) {
        if let Some(source) = self.sources.get_mut(&diagnostic.file) {
            edit(source, diagnostic.at);
        }
    }

    fn answer(&mut self, error: &Diagnostic, notes: &[Diagnostic]) {
        let says = |words| error.text.contains(words);
        // In a macro, the last note has the text itself.
        let spelling = notes.iter().rfind(|note| note.text.starts_with("expanded from macro"));
        let spelling = spelling.unwrap_or(error);
        // A function whose declarations differ in where it runs is for both.
        let overloads = says("cannot overload") && !says("__global__");
        let earlier = notes.iter().find(|note| match overloads {
            true => note.text == "previous declaration is here",
            false => note.text == "member declaration nearly matches",
        });
        if let Some(earlier) = earlier {
            self.edit(earlier, edits::run_on_both);
            self.edit(error, edits::run_on_both);
        } else if says("no matching constructor") {
            let misplaced = |note: &&Diagnostic| note.text.contains("not viable: call to __");
            for note in notes.iter().filter(misplaced) {
                if edits::does_nothing(&self.sources[&note.file], note.at) {
                    self.edit(note, edits::run_on_both);
                }
            }
        } else if says("reference to __host__ function") && says("in __host__ __device__ function")
        {
            self.switches.extend((!self.relocatable).then_some(ONLY_IF_USED));
        } else if says("redefinition of 'texture'") || says("'texture' is ambiguous") {
            self.switches.insert(NO_TEXTURE_REFERENCES);
        } else if says("internal_linkage") {
            self.edit(error, edits::plain_host);
        } else if says("not allowed on non-static local variables") {
            self.edit(error, |source, at| edits::drop_beside_shared(source, at, "__device__"));
        } else if says("cannot be 'extern'") {
            self.edit(error, |source, at| edits::drop_beside_shared(source, at, "extern"));
        } else if says("an attribute list cannot appear here") {
            self.edit(error, edits::move_attribute);
        } else if says("variable-sized object may not be initialized") {
            self.edit(error, edits::zero_array);
        } else if says("invalid % escape in inline assembly") {
            self.edit(spelling, edits::escape_registers);
        } else if says("expected ')'") {
            self.edit(spelling, edits::separate_operands);
        } else if says("device-side kernel call/launch is not supported") {
            self.edit(spelling, edits::launch_in_lambda);
        } else if says("'#pragma unroll") || says("must be positive") {
            self.edit(error, |source, at| edits::drop_unroll(source, at, says("loop to follow")));
        }
    }
}
