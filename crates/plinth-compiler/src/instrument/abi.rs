//! The interface between instrumented code and the checker.
//!
//! The checker appends a [`Table`] to the argument block, followed by a [`Region`] for each of the
//! [`Plan`](super::Plan)'s objects.

use std::ffi::c_void;

/// The data that all of a launch's checks share.
#[repr(C)]
pub struct Table {
    pub handler: Handler,
    /// An opaque pointer for the handler's use.
    pub context: *const c_void,
    /// Always zero. Adding it to an address stops LLVM from forwarding a stored value to a load.
    pub zero: u64,
    /// The bits of a [`cell`] that hold the group.
    pub group_mask: u64,
    /// What a barrier adds to a [`cell`]: the bit above the group's.
    pub epoch_step: u64,
    /// What is added to a linear group id. It is zero except in the later parts of a range.
    pub first_group: u64,
    /// A number unique to this launch. It distinguishes the launch's barrier
    /// [arrivals](Event::Divergence) from stale ones on the stack.
    pub nonce: u64,
    /// The [turn](cell) that each phase starts in: 0, or the last if sub-groups run in lock-step.
    pub first_turn: u64,
}

/// The checker's callback. `code` is `site << 8 | event` for an [`Event`], and `item` is `linear
/// group id << ITEM_BITS | linear local id`.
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

/// The range of bytes that a pointer may access, and their shadow memory. While a kernel runs, only
/// the size of a block of the heap changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Region {
    /// The address that the program sees. For a local argument, its offset.
    pub start: u64,
    /// The size in bytes. Zero sends every access to the handler.
    pub size: u64,
    /// The address where the bytes are actually stored.
    pub storage: u64,
    /// The address of one [`cell`] for each granule, or null.
    pub cells: u64,
    /// The address of the dirty marks: one byte for every [`CELLS_PER_MARK`] cells, set when any of
    /// them is written.
    pub marks: u64,
    /// The address of one shadow byte for each byte, zero while that byte is uninitialised. Null if
    /// all are initialised.
    pub written: u64,
    /// An opaque value for the handler's use.
    pub tag: u64,
}

pub const CELLS_PER_MARK: usize = 512;

/// Why the handler is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Event {
    /// An access of `detail` bytes is out of bounds or misaligned. The handler returns the address
    /// to use instead, or zero to skip the access.
    BadAccess,
    /// An access conflicts with those that the cell `detail` records. If that is zero, another
    /// work-item overwrote the value as it was being stored.
    Race,
    /// A load read uninitialised bytes.
    Uninitialised,
    /// An uninitialised value had an effect. `detail` is the site of the load or the variable that
    /// it came from. The region is the destination of a [copy](super::Effect::Copy).
    Used,
    /// The next work-item is not at this barrier. `detail` is the site of the one that it is at,
    /// or of the last [rejoining](super::Action::Rejoin) that it passed, or else zero.
    Divergence,
    /// A look-up: the handler returns the region that contains the pointer `offset`.
    Find,
    /// The object `region` is at the address `offset`. A later [`Find`](Self::Find) may look that
    /// address up. `detail` is its [`Region::written`].
    Declare,
    /// The object that was just declared has its [`Region::cells`] at `detail`.
    Cells,
    /// The mask `detail >> 32` of the site `offset` is wrong about the lane in the low bits.
    WrongMask,
    /// The heap has given `detail` bytes at `offset`. The handler returns the pointer to use.
    Allocated,
    /// The kernel frees the pointer `offset`. The handler returns the heap's own, or null.
    Freeing,
    /// An atomic access whose scope is computed has that of the whole system.
    Signal,
}

impl Event {
    /// The event and the site that a handler's `code` stands for.
    pub fn decode(code: u64) -> (Self, usize) {
        use Event::*;
        let all = [
            BadAccess,
            Race,
            Uninitialised,
            Used,
            Divergence,
            Find,
            Declare,
            Cells,
            WrongMask,
            Allocated,
            Freeing,
            Signal,
        ];
        (all[usize::from(code as u8)], (code >> 8) as usize)
    }
}

/// A shadow word that records a launch's accesses to one granule of memory. Zero means no access.
///
/// From the high bits down it holds the epoch (one more than the number of barriers passed), the
/// group, the work-item, the turn and the site of one access, and then flags. An epoch and a group
/// together are a *phase*. Two accesses are ordered if they are in different phases of the same group.
///
/// A *turn* counts a sub-group's own barriers within a phase, in kernels that have any. Two accesses of
/// one sub-group are taken as ordered unless they are in the same turn, and that is not the last.
pub mod cell {
    /// The access is a write.
    pub const WROTE: u64 = 1;
    /// Its group has written, in this phase or an earlier one.
    pub const GROUP_WROTE: u64 = 2;
    /// Other work-items have read in the same phase.
    pub const OTHER_ITEMS: u64 = 4;
    /// Other groups have read.
    pub const OTHER_GROUPS: u64 = 8;
    /// One of the accesses recorded as reads was an atomic update.
    pub const UPDATED: u64 = 16;
    /// Where turns are counted: other lanes have read in the same turn. [`OTHER_ITEMS`] is then only
    /// for other sub-groups.
    pub const OTHER_LANES: u64 = 32;
    /// Where turns are counted: the sub-group has written in an earlier turn of this phase.
    pub const WROTE_EARLIER: u64 = 64;
    /// There was an atomic update in this phase, and in this turn where those are counted.
    pub const UPDATED_NOW: u64 = 128;

    pub const SITE_SHIFT: u32 = 8;
    /// The number of sites that fit. A higher site is recorded as zero, which means unknown.
    pub const SITES: u64 = 1 << (TURN_SHIFT - SITE_SHIFT);
    pub const TURN_SHIFT: u32 = 18;
    pub const LAST_TURN: u64 = (1 << (ITEM_SHIFT - TURN_SHIFT)) - 1;
    pub const ITEM_SHIFT: u32 = 24;
    pub const GROUP_SHIFT: u32 = ITEM_SHIFT + super::ITEM_BITS;
}
