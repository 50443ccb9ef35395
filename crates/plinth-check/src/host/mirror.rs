//! Host and shared memory that has a second mapping. Its addresses are never used again.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_core::device::{Device, IpcToken, Memory, MemoryKind};
use plinth_core::{ErrorKind, Result};
use plinth_finding::Kind;
use plinth_os::Mirror;
use plinth_os::library::Library;
use plinth_os::memory::{self, Protection, page_size};

use super::accesses;
use crate::journal;
use crate::options::looks_for;

/// A thirty-second of the address space, for each view.
const BYTES: usize = 1 << 42;

static MIRROR: OnceLock<Option<Mirror>> = OnceLock::new();

fn start() -> Option<Mirror> {
    // Without the preloaded library, system calls on protected pages would fail.
    let register = Library::global().symbol(c"plinth_redirect_buffers")?;
    let mirror = Mirror::new(BYTES).ok()?;
    type Register = extern "C" fn(extern "C" fn(usize, usize, bool) -> usize);
    // SAFETY: the library is this installation's, and its function has this type.
    unsafe { std::mem::transmute::<usize, Register>(register)(accesses::redirect) };
    Some(mirror)
}

/// Where the byte at `address` is, if that is in the front.
pub fn behind(address: usize) -> Option<usize> {
    let mirror = MIRROR.get()?.as_ref()?;
    mirror.front().contains(&address).then(|| mirror.behind(address))
}

pub fn pages_of(range: &Range<usize>) -> Range<usize> {
    range.start / page_size() * page_size()..range.end.next_multiple_of(page_size())
}

/// Protects the pages of some bytes in the front. It fails only if there are too many mappings.
pub fn protect(range: &Range<usize>, protection: Protection) -> bool {
    if protection != Protection::ReadWrite {
        accesses::HANDLER.install();
    }
    let pages = pages_of(range);
    // SAFETY: the front is the checker's, and its handler lets every access go on.
    unsafe { memory::protect(pages.start, pages.len(), protection) }.is_ok()
}

/// Gives up all protection, so that the front is one mapping again.
pub fn open_all() {
    if let Some(Some(mirror)) = MIRROR.get() {
        protect(&mirror.front(), Protection::ReadWrite);
    }
}

/// Pages of the mirror. Its address is that of the back.
pub struct Pages {
    mirror: &'static Mirror,
    pub front: Range<usize>,
    cpu: Arc<dyn Device>,
    kind: MemoryKind,
    /// What the pages show once they are exported.
    exported: Mutex<Option<Box<dyn Memory>>>,
}

impl Pages {
    /// `None` if the host's accesses are not to be watched, or cannot be.
    pub fn new(
        cpu: &Arc<dyn Device>,
        kind: MemoryKind,
        size: usize,
        alignment: usize,
    ) -> Option<Self> {
        static USED: AtomicUsize = AtomicUsize::new(0);
        // A child of `fork` shares the mirror, which is its parent's to hand out.
        if !looks_for(Kind::HostRace) || !journal::is_ours() {
            return None;
        }
        let mirror = MIRROR.get_or_init(start).as_ref()?;
        let (size, alignment) = (size.next_multiple_of(page_size()), alignment.max(page_size()));
        let room = size + alignment - page_size();
        let start =
            (mirror.front().start + USED.fetch_add(room, Relaxed)).next_multiple_of(alignment);
        let (front, exported) = (start..start + size, Mutex::default());
        (front.end <= mirror.front().end).then(|| Self {
            mirror,
            front,
            cpu: cpu.clone(),
            kind,
            exported,
        })
    }
}

impl Memory for Pages {
    fn address(&self) -> usize {
        self.mirror.behind(self.front.start)
    }

    fn size(&self) -> usize {
        self.front.len()
    }

    fn export(&self) -> Result<IpcToken> {
        let mut exported = self.exported.lock();
        if let Some(memory) = &*exported {
            return memory.export();
        }
        let memory = self.cpu.allocate(self.kind, self.size(), page_size())?;
        let token = memory.export()?;
        // SAFETY: both are whole pages of this size, and exporting has made the new ones shared.
        let outcome = unsafe {
            (memory.address() as *mut u8).copy_from(self.address() as _, self.size());
            self.mirror.redirect(self.front.clone(), memory.address())
        };
        *exported = Some(memory);
        outcome.map(|()| token).map_err(|error| ErrorKind::OutOfHostMemory.because(error))
    }

    fn exports_in_use(&self) -> bool {
        self.exported.lock().as_ref().is_some_and(|memory| memory.exports_in_use())
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the pages are this block's. Those that another process has keep their contents.
        unsafe {
            if self.exported.get_mut().is_some() {
                for start in [self.front.start, self.address()] {
                    let _ = memory::decommit(start, self.size());
                }
            } else if journal::is_ours() {
                self.mirror.discard(self.front.clone());
            }
        }
    }
}
