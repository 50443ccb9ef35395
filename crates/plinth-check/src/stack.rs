//! Host backtraces. They are kept as addresses, with the names of exported functions; the `plinth`
//! command finds the other names, and lines.

use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;

use plinth_finding::{Frame, Note, demangle};

use crate::options::Options;

/// Enough to get from a call to the user's code, through SYCL's runtime.
const DEPTH: usize = 48;

/// Asks `dladdr1` for the link map.
const RTLD_DL_LINKMAP: i32 = 2;

/// The start of the dynamic linker's `link_map`.
#[repr(C)]
struct LinkMap {
    bias: usize,
    name: *const c_char,
}

/// Return addresses, innermost first.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Stack(Arc<[usize]>);

/// A call that the program made.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub function: &'static str,
    pub stack: Stack,
}

impl Stack {
    /// Empty unless findings are looked for.
    pub fn capture() -> Self {
        if !Options::get().checks() {
            return Self::default();
        }
        let mut addresses = [0_usize; DEPTH];
        // SAFETY: the buffer has that many elements.
        let count = unsafe { libc::backtrace(addresses.as_mut_ptr().cast(), DEPTH as i32) };
        Self(addresses[..count as usize].into())
    }

    /// The frames from the one that was interrupted at `instruction`.
    pub fn interrupted_at(&self, instruction: usize) -> Self {
        let callers = self.0.iter().skip_while(|&&address| address != instruction).skip(1);
        Self([instruction + 1].into_iter().chain(callers.copied()).collect())
    }

    /// The program's own frames: those of the driver and the loader are left out.
    pub fn frames(&self) -> Vec<Frame> {
        // A return address may be on the line after its call.
        let frames = self.0.iter().filter_map(|address| locate(address - 1));
        let is_ours = |frame: &Frame| {
            ["libze_plinth.so", "libze_loader.so"].iter().any(|name| frame.object.contains(name))
        };
        frames.skip_while(is_ours).collect()
    }
}

impl CallSite {
    /// `what` is followed by the function's name.
    pub fn note(&self, what: impl std::fmt::Display) -> Note {
        Note { message: format!("{what} by {}", self.function), stack: self.stack.frames() }
    }
}

fn locate(address: usize) -> Option<Frame> {
    // SAFETY: both results are plain data, and their names are C strings, a symbol's if any.
    let (map, name, symbol) = unsafe {
        let (mut info, mut map) = (std::mem::zeroed(), std::ptr::null_mut::<c_void>());
        libc::dladdr1(address as _, &mut info, &mut map, RTLD_DL_LINKMAP);
        let map = map.cast::<LinkMap>().as_ref()?;
        let text = |text| CStr::from_ptr(text).to_string_lossy();
        (map, text(map.name), (!info.dli_sname.is_null()).then(|| text(info.dli_sname)))
    };
    // The program itself has no name there.
    let path =
        std::fs::canonicalize(if name.is_empty() { "/proc/self/exe" } else { &name }).ok()?;
    let (object, address) = (path.to_string_lossy().into_owned(), (address - map.bias) as u64);
    let function = demangle(&symbol.unwrap_or_default());
    Some(Frame { function, object, address, ..Frame::default() })
}
