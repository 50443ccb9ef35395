//! Whole pages of memory that can later be shared with other processes.

use std::fs::{File, TryLockError};
use std::ops::Range;
use std::os::unix::fs::FileExt;

use parking_lot::Mutex;

use crate::Result;
use crate::arch::HUGE_PAGE_SIZE;
use crate::memory::{self, Protection, page_size};
use crate::shared_file::{SharedFile, Token};
use crate::write_barrier::{Replace, without_writers};

/// The type of [`without_writers`].
type WriteBarrier = unsafe fn(usize, usize, Replace) -> Result<()>;

/// Zeroed, page-aligned memory.
///
/// It starts private, which costs no file descriptor and allows huge pages. Sharing it moves the
/// contents to a file that is mapped at the same address.
#[derive(Debug)]
pub struct Pages {
    address: usize,
    size: usize,
    file: Mutex<Option<SharedFile>>,
}

impl Pages {
    /// Maps at least `size` bytes at a multiple of `alignment`, a power of two.
    pub fn allocate(size: usize, alignment: usize) -> Result<Self> {
        let huge = size >= HUGE_PAGE_SIZE;
        let alignment = alignment.max(if huge { HUGE_PAGE_SIZE } else { page_size() });
        let size = size.checked_next_multiple_of(page_size()).unwrap_or(usize::MAX);
        let address = memory::map_aligned(0, size, alignment, Protection::ReadWrite)?;
        if huge {
            memory::prefer_huge_pages(address, size, true);
        }
        Ok(Self { address, size, file: Mutex::new(None) })
    }

    /// Maps the pages that a token from [`share`](Self::share) names.
    pub fn import(token: &Token) -> Result<Self> {
        let shared = SharedFile::open(token)?;
        let pages = Self::allocate(shared.size, 1)?;
        pages.map_over(&shared, 0..pages.size)?;
        *pages.file.lock() = Some(shared);
        Ok(pages)
    }

    #[inline]
    pub fn address(&self) -> usize {
        self.address
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// Lets other processes import these pages for as long as they live. Their address and contents
    /// do not change. The first call copies them, and a thread that writes meanwhile waits.
    pub fn share(&self) -> Result<Token> {
        self.share_with(without_writers)
    }

    fn share_with(&self, barrier: WriteBarrier) -> Result<Token> {
        match &mut *self.file.lock() {
            Some(shared) => Ok(shared.token()),
            private => {
                let shared = SharedFile::create(self.size)?;
                // Moving a little at a time keeps each writer's wait short.
                for start in (0..self.size).step_by(HUGE_PAGE_SIZE) {
                    let part = start..self.size.min(start + HUGE_PAGE_SIZE);
                    let replace = || self.move_to(&shared, part.clone());
                    // SAFETY: the range is this allocation's own.
                    unsafe { barrier(self.address + start, part.len(), &replace) }?;
                }
                Ok(private.insert(shared).token())
            }
        }
    }

    /// Tells the exporter that these imported pages are in use, for as long as they live. It fails
    /// if the exporter's [`is_used_elsewhere`](Self::is_used_elsewhere) has already returned false.
    pub fn announce_use(&self) -> bool {
        !self.is_locked_against(File::try_lock_shared)
    }

    /// Whether an importer has announced its use of these shared pages, and still has them.
    pub fn is_used_elsewhere(&self) -> bool {
        self.is_locked_against(File::try_lock)
    }

    fn is_locked_against(&self, lock: fn(&File) -> Result<(), TryLockError>) -> bool {
        let attempt = self.file.lock().as_ref().map(|shared| lock(&shared.file));
        matches!(attempt, Some(Err(TryLockError::WouldBlock)))
    }

    fn move_to(&self, shared: &SharedFile, part: Range<usize>) -> Result<()> {
        let start = (self.address + part.start) as *const u8;
        // SAFETY: the range is mapped, and nothing writes to it while this runs.
        let contents = unsafe { std::slice::from_raw_parts(start, part.len()) };
        let zeros = vec![0; page_size()];
        // Zeros stay a hole in the file, so memory that was never touched takes no room.
        if contents.chunks(zeros.len()).any(|page| page != zeros) {
            let written = shared.file.write_all_at(contents, part.start as u64);
            written.map_err(memory::map_error(self.size))?;
        }
        self.map_over(shared, part)
    }

    fn map_over(&self, shared: &SharedFile, part: Range<usize>) -> Result<()> {
        let (address, access) = (self.address + part.start, Protection::ReadWrite);
        // SAFETY: the range is this allocation's own.
        unsafe { memory::map_file_over(address, part.len(), access, &shared.file, part.start) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the range is this allocation's own.
        let _ = unsafe { memory::unmap(self.address, self.size) };
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicU64};
    use std::{slice, thread};

    use super::*;
    use crate::shared_file::memory_file;
    use crate::userfault::{WriteProtection, open_for_system_calls};
    use crate::write_barrier::while_read_only;

    /// Shares pages while another thread keeps calling `write` with their address.
    /// Each write adds 1 to the first word.
    fn share_while(barrier: WriteBarrier, write: impl Fn(usize) + Sync) {
        for _ in 0..50 {
            let pages = Pages::allocate(4 << 20, 1).unwrap();
            // SAFETY: nothing else uses the pages yet.
            unsafe { (pages.address() as *mut u8).add(8).write_bytes(1, pages.size() - 8) };
            let (writes, is_shared) = (AtomicU64::new(0), AtomicBool::new(false));
            let token = thread::scope(|scope| {
                let writer = scope.spawn(|| {
                    while !is_shared.load(SeqCst) {
                        write(pages.address());
                        writes.fetch_add(1, SeqCst);
                    }
                });
                while writes.load(SeqCst) == 0 && !writer.is_finished() {
                    thread::yield_now();
                }
                let token = pages.share_with(barrier);
                is_shared.store(true, SeqCst);
                token.unwrap()
            });
            let imported = Pages::import(&token).unwrap();
            // SAFETY: the pages are mapped, and the writer has ended.
            assert_eq!(unsafe { *(imported.address() as *const u64) }, writes.into_inner());
        }
    }

    fn increment(address: usize) {
        // SAFETY: the address is that of live pages.
        unsafe { AtomicU64::from_ptr(address as _) }.fetch_add(1, SeqCst);
    }

    #[test]
    fn sharing_loses_no_write_of_another_thread() {
        share_while(without_writers, increment);
        share_while(while_read_only, increment);
    }

    #[test]
    fn a_system_call_may_write_to_pages_while_they_are_shared() {
        let probe = Pages::allocate(1, 1).unwrap();
        // SAFETY: nothing writes to the page.
        let protection = unsafe { WriteProtection::new(probe.address(), probe.size()) };
        if protection.zip(open_for_system_calls()).is_none() {
            // The test harness would hide `eprintln!`.
            let note = "skipped: system calls on pages that are being shared, without userfaultfd";
            return std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{note}\n"))
                .unwrap();
        }
        let file = memory_file(c"counter").unwrap();
        share_while(without_writers, |address| {
            // SAFETY: only this thread writes to the word.
            let word = unsafe { slice::from_raw_parts_mut(address as *mut u8, 8) };
            let next = u64::from_ne_bytes(*word.first_chunk().unwrap()) + 1;
            file.write_all_at(&next.to_ne_bytes(), 0).unwrap();
            file.read_exact_at(word, 0).unwrap();
        });
    }
}
