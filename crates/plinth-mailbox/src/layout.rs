//! The memory that kernels and the host share.

/// Host memory through which kernels print and assert. It starts zeroed.
///
/// A record is a [`Header`], its 64-bit slots, the format, and the strings that slots name by their
/// offset in the record. It is padded to a multiple of eight bytes.
#[repr(C)]
pub struct Mailbox {
    /// The bytes of records that the host has printed and zeroed. A kernel waits for room.
    pub consumed: u64,
    /// The host sets this to end the kernels that wait, where the device has no way to.
    pub is_cancelled: u64,
    /// The host's clock as it last polled, in nanoseconds, for a device that has no such clock.
    pub time: u64,
    /// The first failed assertion. Its slots are the expression, the file, the function, the line
    /// and the global id. Its format, if it has one, is the kernel's name.
    pub assertion: [u8; MAX_RECORD_BYTES],
    /// A record starts within the first [`RING_BYTES`]. It may extend past them, so it never wraps.
    pub ring: [u8; RING_BYTES + MAX_RECORD_BYTES],
}

/// The line of a failure that is no assertion. Its expression then says what the kernel did.
pub const NO_LINE: u32 = u32::MAX;

pub const RING_BYTES: usize = 2 << 20;
pub const MAX_RECORD_BYTES: usize = 1 << 20;

#[repr(C)]
pub struct Header {
    /// The size of the whole record. It is written last.
    pub bytes: u32,
    pub slots: u32,
}

/// The counters that work-items contend for. They are in device memory, where atomics are cheap,
/// and start at zero.
#[repr(C)]
pub struct Claims {
    /// The total size of the records that have been reserved.
    pub ring: u64,
    pub assertion: u64,
}
