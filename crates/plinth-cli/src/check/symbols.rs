//! Finds the functions and lines of host backtraces, in the program's files.

use std::collections::HashMap;

use addr2line::Loader;
use plinth_finding::{Finding, Frame, demangle, is_library_code};

/// The most frames of the user's that are shown of the place of a finding, and of a note's.
const MAX_FRAMES: [usize; 2] = [12, 6];

#[derive(Default)]
pub struct Symbols {
    files: HashMap<String, Option<Loader>>,
}

/// The libraries whose frames are not shown at the top of a backtrace, by the start of their file
/// names. The loaders and their layers only pass a call on.
const LOADERS: &[&str] = &["libze_", "libOpenCL"];
/// Of a runtime between the user's code and the driver, the function that the user called is shown.
const RUNTIMES: &[&str] = &[
    "libsycl",
    "libur_",
    "libumf",
    "libpi_",
    "libplinth_hip",
    "libplinth_preload",
    "libomptarget",
];
const SYSTEM: &[&str] = &["libc.so", "libstdc++"];

fn is_in(libraries: &[&str], frame: &Frame) -> bool {
    let file = frame.object.rsplit('/').next().unwrap_or_default();
    libraries.iter().any(|name| file.starts_with(name))
}

/// Whether a frame is inside a runtime, and so is not the user's code.
fn is_runtime(frame: &Frame) -> bool {
    is_in(RUNTIMES, frame) || is_in(LOADERS, frame)
}

/// Whether a frame is anything but the user's code.
pub fn is_library(frame: &Frame) -> bool {
    is_runtime(frame) || is_in(SYSTEM, frame) || is_library_code(&frame.function, &frame.file)
}

/// Whether the C library calls the program from this function, so that a backtrace ends there.
fn is_libc_entry(function: &str) -> bool {
    function.starts_with("__libc_start_")
        || ["start_thread", "_start", "__run_exit_handlers"].contains(&function)
}

impl Symbols {
    pub fn complete(&mut self, finding: &mut Finding) {
        finding.stack = self.stack(&finding.stack, MAX_FRAMES[0]);
        for note in &mut finding.notes {
            note.stack = self.stack(&note.stack, MAX_FRAMES[1]);
        }
    }

    fn stack(&mut self, frames: &[Frame], most: usize) -> Vec<Frame> {
        let frames = &frames[frames.iter().take_while(|frame| is_in(LOADERS, frame)).count()..];
        // Of a runtime's frames, only the function that the user called is kept.
        let runtime = frames.iter().take_while(|frame| is_runtime(frame)).count();
        let mut all = Vec::new();
        for (index, frame) in frames.iter().enumerate().skip(runtime.saturating_sub(1)) {
            let mut inlined = self.resolve(frame).unwrap_or_else(|| vec![frame.clone()]);
            if index < runtime {
                inlined.drain(..inlined.len() - 1);
            }
            let function = &inlined[inlined.len() - 1].function;
            if frame.object.contains("/libc.so") && !all.is_empty() && function.is_empty()
                || is_libc_entry(function)
            {
                break;
            }
            all.extend(inlined);
            let own = all.iter().filter(|frame| !is_library(frame)).count();
            if own >= most || all.last().is_some_and(|frame| frame.function == "main") {
                break;
            }
        }
        all
    }

    /// A frame with its name, after those that were inlined into it. Never empty.
    fn resolve(&mut self, frame: &Frame) -> Option<Vec<Frame>> {
        let path = Some(&frame.object).filter(|path| !path.is_empty())?;
        let file =
            self.files.entry(path.clone()).or_insert_with(|| Loader::new(path).ok()).as_ref()?;
        let mut all = Vec::new();
        let mut inlined = file.find_frames(frame.address).ok();
        while let Some(Ok(Some(found))) = inlined.as_mut().map(|frames| frames.next()) {
            let name = found.function.as_ref().and_then(|function| function.raw_name().ok());
            let place = found.location.as_ref();
            all.push(Frame {
                function: demangle(&name.unwrap_or_default()),
                file: place.and_then(|it| it.file).unwrap_or_default().into(),
                line: place.and_then(|it| it.line).unwrap_or(0),
                column: place.and_then(|it| it.column).unwrap_or(0),
                ..frame.clone()
            });
        }
        if all.is_empty() {
            all.push(frame.clone());
        }
        if let Some(outer) = all.last_mut().filter(|outer| outer.function.is_empty()) {
            outer.function = symbol(file, frame.address).map_or(frame.function.clone(), demangle);
        }
        Some(all)
    }
}

fn symbol(file: &Loader, address: u64) -> Option<&str> {
    // A stripped file has only its exports, and the nearest of those is some other function.
    file.get_section_range(b".symtab")?;
    file.find_symbol(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backtrace_ends_at_the_c_librarys_functions_and_not_at_the_programs() {
        let names = ["fill", "start_threads", "_start_up", "start_thread", "clone"];
        let frames = names.map(|name| Frame { function: name.into(), ..Frame::default() });
        assert_eq!(Symbols::default().stack(&frames, 12), frames[..3]);
    }
}
