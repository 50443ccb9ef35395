//! The addresses of device memory, and the fault when the host touches one.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use plinth_core::observer::Backtrace;
use plinth_finding::{Finding, Kind};
use plinth_os::fault::{Cause, Fault, Handler, Stage};
use plinth_os::memory::{Mapping, Protection};

use crate::allocation::Allocation;
use crate::journal::{self, report};
use crate::options::looks_for;
use crate::site::{Site, frames};

/// Enough for ten million small allocations, and a sixteenth of the address space.
const ARENA_BYTES: usize = 1 << 43;

/// The space between allocations.
const GAP: usize = 256 << 10;

static ARENA: OnceLock<Option<Mapping>> = OnceLock::new();
static HANDLER: Handler = Handler::new(Stage::Report, handle);

fn arena() -> Range<usize> {
    ARENA.get().and_then(Option::as_ref).map(Mapping::range).unwrap_or_default()
}

/// Whether an address is, was or could be device memory's.
pub fn is_hidden(address: usize) -> bool {
    arena().contains(&address)
}

/// Fresh addresses that the host cannot touch, unless that is not wanted or there are none left.
pub fn reserve(size: usize, alignment: usize) -> Option<usize> {
    static USED: AtomicUsize = AtomicUsize::new(GAP);
    // Unless the host is kept out, its writes would look like memory that was never written.
    if !looks_for(Kind::HostAccess) {
        return None;
    }
    ARENA.get_or_init(|| {
        HANDLER.install();
        Mapping::new(ARENA_BYTES, Protection::None).ok()
    });
    let room = (size + alignment).next_multiple_of(GAP) + GAP;
    let start = arena().start + USED.fetch_add(room, Relaxed);
    (start + room <= arena().end).then(|| start.next_multiple_of(alignment))
}

/// Reports a fault in the arena. The fault then takes its usual course, as it does on a GPU.
fn handle(fault: &mut Fault<'_>) -> bool {
    if let Cause::Access { address, is_write, .. } = fault.cause
        && is_hidden(address)
        // The fault is in the program's own code, so locks are free, but the stack may be small.
        && let Ok(mut large_stack) = plinth_os::Stack::new(8 << 20, 1)
    {
        let stack = super::backtrace(fault);
        large_stack.run(&|| describe(address, is_write, &stack));
    }
    false
}

fn describe(address: usize, is_write: bool, stack: &Backtrace) {
    let (allocation, verb) = (Allocation::near(address), if is_write { "writes" } else { "reads" });
    report(Kind::HostAccess, stack, |kind| {
        let place = allocation.as_ref().map_or(format!("device memory at {address:#x}"), |it| {
            format!("offset {} of {it}", address.wrapping_sub(it.range.start) as isize)
        });
        let message = format!("the host {verb} {place}, which only the device can reach");
        let language = allocation.as_ref().map(|it| it.site.language()).unwrap_or_default();
        let notes = allocation.iter().flat_map(|it| it.notes());
        Finding::new(kind, message, frames(stack)).spoken_in(language).with(notes)
    });
    journal::close();
}
