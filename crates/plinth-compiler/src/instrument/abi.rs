//! What instrumented code and the checker agree on.
//!
//! The checker appends a [`Table`] to the argument block, and after it a [`Region`] for each of the
//! [`Plan`](super::Plan)'s objects.

use std::ffi::c_void;

/// What is the same for all of a launch's objects.
#[repr(C)]
pub struct Table {
    pub handler: Handler,
    /// The handler's own.
    pub context: *const c_void,
    /// Zero, which LLVM cannot know.
    pub zero: u64,
    /// The bits of a [`cell`] that hold the group.
    pub group_mask: u64,
    /// What a barrier adds to a [`cell`]: the bit above the group's.
    pub epoch_step: u64,
    /// Tells this launch's [arrivals](Event::Divergence) from those left on the stack by others.
    pub nonce: u64,
}

/// Takes an [`Event`] at a site, as `site << 8 | event`, and the work-item, as
/// `linear group id << ITEM_BITS | linear local id`.
pub type Handler = unsafe extern "C" fn(
    table: *const Table,
    code: u64,
    item: u64,
    region: *const Region,
    offset: u64,
    detail: u64,
) -> u64;

/// The bits of a linear local id.
pub const ITEM_BITS: u32 = 10;

/// The bytes that a pointer may reach, and their shadows. It never changes while a kernel has it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Region {
    /// The address that the program knows. For a local argument, its offset.
    pub start: u64,
    /// Zero sends every access to the handler.
    pub size: u64,
    /// Where the bytes really are.
    pub storage: u64,
    /// A [`cell`] for each grain, or null.
    pub cells: u64,
    /// A byte for each [`CELLS_PER_MARK`] cells, set when one of them is.
    pub marks: u64,
    /// A byte for each byte, zero until it is written. Null if all have been.
    pub written: u64,
    /// The handler's own.
    pub tag: u64,
}

pub const CELLS_PER_MARK: usize = 512;

/// Why the handler is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Event {
    /// An access of `detail` bytes is outside its region or misaligned. The answer is the address
    /// at which to make it, or zero to leave it out.
    Stray,
    /// An access conflicts with those that the cell `detail` records. If that is zero, another
    /// work-item overwrote the value as it was being stored.
    Race,
    /// A load has found bytes that were never written.
    Unwritten,
    /// A value that comes from the [`Unwritten`](Self::Unwritten) load or the variable at the site
    /// `detail` has an effect.
    Used,
    /// The next work-item is not at this barrier. `detail` is the site of the one that it is at,
    /// or zero if it has returned.
    Divergence,
    /// The answer is the region that the pointer `offset` belongs to.
    Find,
    /// The object `region` is at the address `offset`, which [`Find`](Self::Find) may be given.
    Declare,
}

impl Event {
    /// The event and the site that a handler's `code` stands for.
    pub fn decode(code: u64) -> (Self, usize) {
        use Event::*;
        let all = [Stray, Race, Unwritten, Used, Divergence, Find, Declare];
        (all[usize::from(code as u8)], (code >> 8) as usize)
    }
}

/// What a launch has done to a grain of memory, in one word. Zero is nothing.
///
/// From the top it holds the epoch (one more than the barriers passed), the group, the work-item
/// and the site of one access, and then flags. An epoch and a group together are a *phase*: only
/// accesses of one group in different phases are ordered.
pub mod cell {
    /// The access is a write.
    pub const WROTE: u64 = 1;
    /// Its group has written, in this phase or an earlier one.
    pub const GROUP_WROTE: u64 = 2;
    /// Other work-items have read in the same phase.
    pub const OTHER_ITEMS: u64 = 4;
    /// Other groups have read.
    pub const OTHER_GROUPS: u64 = 8;
    /// Some of what counts as reading was an atomic update.
    pub const UPDATED: u64 = 16;

    pub const SITE_SHIFT: u32 = 5;
    /// Higher sites are recorded as zero, which is no site.
    pub const SITES: u64 = 1 << (ITEM_SHIFT - SITE_SHIFT);
    pub const ITEM_SHIFT: u32 = 16;
    pub const GROUP_SHIFT: u32 = ITEM_SHIFT + super::ITEM_BITS;
}
