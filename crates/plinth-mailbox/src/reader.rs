//! The host's side of `printf` and `assert`: reads the records that kernels leave.
//!
//! A kernel that fills the ring waits for room, so nothing is lost, and a thread empties the ring
//! for as long as a kernel that prints may be running. None of this calls the device's driver, so it
//! goes on while that waits for the kernel, and after a fault.

use std::io::{self, Write};
use std::mem::offset_of;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;
use std::{slice, thread};

use parking_lot::Mutex;

use crate::layout::{self, Header, MAX_RECORD_BYTES, NO_LINE, RING_BYTES};
use crate::printf;

const POLLING_PERIOD: Duration = Duration::from_millis(1);

pub struct Mailbox {
    /// The addresses of a [`layout::Mailbox`] and of its [`layout::Claims`].
    shared: usize,
    claims: usize,
    _memory: Box<dyn Send + Sync>,
    failure: OnceLock<String>,
    printing: Mutex<()>,
    poller: Mutex<Weak<()>>,
}

impl Mailbox {
    /// Clears the memory at `shared`. The caller clears that at `claims`, which is the device's.
    ///
    /// # Safety
    /// `shared` is host memory with room for a [`layout::Mailbox`], for as long as `memory` lives.
    pub unsafe fn new(
        shared: usize,
        claims: usize,
        memory: impl Send + Sync + 'static,
    ) -> Arc<Self> {
        // SAFETY: guaranteed by the caller.
        unsafe { (shared as *mut layout::Mailbox).write_bytes(0, 1) };
        let (failure, printing, poller) = Default::default();
        Arc::new(Self { shared, claims, _memory: Box::new(memory), failure, printing, poller })
    }

    pub fn address(&self) -> usize {
        self.shared
    }

    pub fn claims(&self) -> usize {
        self.claims
    }

    /// Prints the records that are complete, and gives their room back.
    pub fn print(&self) {
        let _printing = self.printing.lock();
        let consumed = (self.address() + offset_of!(layout::Mailbox, consumed)) as *mut u64;
        // SAFETY: the field is aligned, and kernels only read it, atomically.
        let consumed = unsafe { AtomicU64::from_ptr(consumed) };
        let start = consumed.load(Relaxed) as usize;
        let mut position = start;
        while let Some(record) =
            self.record(offset_of!(layout::Mailbox, ring) + position % RING_BYTES)
        {
            let strings = |offset, most| {
                let text = record.string(offset);
                text[..text.len().min(most)].to_vec()
            };
            printf::print(&printf::format(record.format(), &record.slots(), &strings));
            position += record.0.len();
            record.0.fill(0);
            consumed.store(position as u64, Release);
        }
        if position != start {
            printf::flush();
        }
    }

    /// The message of the assertion that failed, if one did. Asked once, after a fault.
    pub fn assertion(&self) -> Option<String> {
        self.record(offset_of!(layout::Mailbox, assertion))?.assertion()
    }

    /// Says which kernel has failed and how, if one has. A failed assertion is also written, once,
    /// where C's `assert` writes.
    pub fn failure(&self) -> Option<&str> {
        let _reading = self.printing.lock();
        let record = self.record(offset_of!(layout::Mailbox, assertion))?;
        let describe = || {
            let kernel = String::from_utf8_lossy(record.format());
            if let [deed, _, _, line, ..] = record.slots()[..]
                && line == u64::from(NO_LINE)
            {
                let deed = String::from_utf8_lossy(record.string(deed));
                return format!("the kernel `{kernel}` {deed}");
            }
            let assertion = record.assertion().unwrap_or_default();
            let _ = writeln!(io::stderr(), "{assertion}");
            format!("the kernel `{kernel}` failed an assertion: {assertion}")
        };
        Some(self.failure.get_or_init(describe))
    }

    /// Ends the kernels that wait for a change in memory, now or later.
    pub fn cancel(&self) {
        let flag = (self.address() + offset_of!(layout::Mailbox, is_cancelled)) as *mut u64;
        // SAFETY: the field is aligned, and kernels only read it, atomically.
        unsafe { AtomicU64::from_ptr(flag) }.store(1, Release);
    }

    fn tell_time(&self) {
        let time = (self.address() + offset_of!(layout::Mailbox, time)) as *mut u64;
        // SAFETY: the field is aligned, and kernels only read it, atomically.
        unsafe { AtomicU64::from_ptr(time) }.fetch_max(plinth_os::clock::now(), Release);
    }

    /// The record at this offset, if it is complete.
    fn record(&self, offset: usize) -> Option<Record<'_>> {
        let start = self.address() + offset;
        // SAFETY: a record's place is aligned and has room for the largest. No kernel touches it
        // between writing its size and seeing it consumed, and one thread at a time reads it.
        unsafe {
            let bytes = AtomicU32::from_ptr(start as _).load(Acquire) as usize;
            let is_whole = (size_of::<Header>()..=MAX_RECORD_BYTES).contains(&bytes);
            (is_whole && bytes.is_multiple_of(8))
                .then(|| Record(slice::from_raw_parts_mut(start as _, bytes)))
        }
    }
}

/// A stray write may have damaged it, so no number in it is trusted.
struct Record<'a>(&'a mut [u8]);

impl Record<'_> {
    fn slot_count(&self) -> usize {
        let count = self.0[offset_of!(Header, slots)..].first_chunk();
        count.map_or(0, |&bytes| u32::from_le_bytes(bytes) as usize)
    }

    fn slots(&self) -> Vec<u64> {
        let (words, _) = self.0[size_of::<Header>()..].as_chunks();
        words.iter().take(self.slot_count()).map(|&bytes| u64::from_le_bytes(bytes)).collect()
    }

    fn assertion(&self) -> Option<String> {
        let [expression, file, function, line, x, y, z] = self.slots().try_into().ok()?;
        let strings = [expression, file, function].map(|offset| self.string(offset));
        Some(printf::assertion(strings, line as u32, [x, y, z]))
    }

    fn format(&self) -> &[u8] {
        self.string((size_of::<Header>() + 8 * self.slot_count()) as u64)
    }

    /// Empty for a null pointer, and for an address that the kernel did not turn into an offset.
    fn string(&self, offset: u64) -> &[u8] {
        let rest = self.0.get(offset as usize..).filter(|_| offset != 0).unwrap_or_default();
        rest.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

/// While any of these exists, a thread prints new records and tells kernels the time.
pub struct Poller {
    _count: Arc<()>,
}

impl Poller {
    pub fn of(mailbox: &Arc<Mailbox>) -> io::Result<Self> {
        let mut current = mailbox.poller.lock();
        if let Some(count) = current.upgrade() {
            return Ok(Self { _count: count });
        }
        mailbox.tell_time();
        let count = Arc::new(());
        let (held, mailbox) = (Arc::downgrade(&count), Arc::clone(mailbox));
        let poll = move || {
            while held.strong_count() > 0 {
                thread::sleep(POLLING_PERIOD);
                mailbox.tell_time();
                mailbox.print();
            }
        };
        plinth_os::thread::spawn("plinth-printf", poll)?;
        *current = Arc::downgrade(&count);
        Ok(Self { _count: count })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_read_within_its_bounds() {
        let words = [40 | 2 << 32, 30, u64::MAX].map(u64::to_le_bytes);
        let mut bytes = [words.as_flattened(), b"%s %s\0unended..."].concat();
        let record = Record(&mut bytes);
        assert_eq!((record.format(), &record.slots()[..]), (&b"%s %s"[..], &[30, u64::MAX][..]));
        assert_eq!([30, u64::MAX, 0].map(|it| record.string(it)), [&b"unended..."[..], b"", b""]);
    }
}
