//! Places in the host's code, as findings show them. Frames have addresses and the names of
//! exported functions; the `plinth` command finds the other names, and lines.

use std::fmt::Display;

use plinth_core::Object;
use plinth_core::observer::{Backtrace, CallSite};
use plinth_finding::{Finding, Frame, Kind, Language, Note, demangle, runtime_function};

pub fn frames(stack: &Backtrace) -> Vec<Frame> {
    // A return address may be on the line after its call.
    stack.addresses().iter().filter_map(|address| locate(address - 1)).collect()
}

fn locate(address: usize) -> Option<Frame> {
    let place = plinth_os::library::locate(address)?;
    Some(Frame {
        function: demangle(&place.symbol.unwrap_or_default()),
        object: place.file.canonicalize().ok()?.to_string_lossy().into_owned(),
        address: place.file_address as u64,
        ..Frame::default()
    })
}

/// Where an object was created and destroyed. The program has not created a default one.
pub fn history_of(object: &Object) -> impl Iterator<Item = Note> {
    let created = (object.number != 0).then_some((&object.created, "created"));
    let sites = created.into_iter().chain(object.destroyed().map(|site| (site, "destroyed")));
    sites.map(move |(site, verb)| site.note(format_args!("{object} was {verb}")))
}

pub trait Site {
    /// The language of the call that the program itself made, and its function. This is slow.
    fn origin(&self) -> (Language, String);

    fn language(&self) -> Language {
        self.origin().0
    }

    fn name(&self) -> String {
        self.origin().1
    }

    fn finding(&self, kind: Kind, message: impl Into<String>) -> Finding;

    /// The note "`what` by FUNCTION".
    fn note(&self, what: impl Display) -> Note;
}

impl Site for CallSite {
    fn origin(&self) -> (Language, String) {
        // The runtimes of SYCL and OpenMP do not announce their calls, so only the backtrace shows them.
        let frames = frames(&self.stack);
        let outermost =
            frames.iter().rev().find_map(|it| runtime_function(&it.object, &it.function));
        let (language, function) = outermost.unwrap_or((Language::named(self.api), self.function));
        (language, function.into())
    }

    fn finding(&self, kind: Kind, message: impl Into<String>) -> Finding {
        Finding::new(kind, message, frames(&self.stack)).spoken_in(self.language())
    }

    fn note(&self, what: impl Display) -> Note {
        Note { message: format!("{what} by {}", self.name()), stack: frames(&self.stack) }
    }
}
