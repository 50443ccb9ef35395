//! An allocation's shadow memory: which bytes have been written, and a launch's race cells.
//!
//! Both are mapped whole and take room only where they are touched: one byte for each byte, and at
//! most eight.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use parking_lot::Mutex;
use plinth_compiler::instrument::Mode;
use plinth_compiler::instrument::abi::{CELLS_PER_MARK, cell};
use plinth_core::host::workers;
use plinth_finding::Kind;
use plinth_os::memory::{Mapping, Protection};

use crate::options::looks_for;

/// Some bytes that a run has accessed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touch {
    pub range: Range<usize>,
    pub mode: Mode,
}

/// How many separate ranges in one chunk of a launch's cells are compared with other commands'.
const MOST_TOUCHES: usize = 1024;

/// The marks that a thread scans at a time.
const CHUNK: usize = 2048;

fn writable(size: usize) -> Option<Mapping> {
    Mapping::new(size, Protection::ReadWrite).ok()
}

pub struct Shadows {
    size: usize,
    is_followed: bool,
    /// The widest access or element that any kernel has in it. Padding is narrower.
    pub widest: AtomicUsize,
    /// Gone once every byte has been written.
    written: Mutex<Option<Arc<Mapping>>>,
    /// How many of the first bytes are known to have been.
    prefix: AtomicUsize,
    /// Cells that no launch has, all zero.
    spare: Mutex<Vec<Cells>>,
}

/// The cells of one launch, with room for the finest grain, and then their marks.
pub struct Cells {
    mapping: Mapping,
    /// The size of the allocation.
    size: usize,
}

impl Shadows {
    pub fn new(size: usize, starts_uninitialised: bool) -> Self {
        let is_followed = starts_uninitialised && looks_for(Kind::UnwrittenRead);
        let (written, prefix, spare) = Default::default();
        let shadows = Self { size, is_followed, widest: 1.into(), written, prefix, spare };
        shadows.assume_unwritten();
        shadows
    }

    pub fn assume_unwritten(&self) {
        let mut written = self.written.lock();
        *written = self.is_followed.then(|| writable(self.size)).flatten().map(Arc::new);
        self.prefix.store(0, Relaxed);
    }

    /// The first bytes that were never written, and are not padding, in any of some ranges.
    pub fn first_gap(
        &self,
        mut ranges: impl Iterator<Item = Range<usize>>,
    ) -> Option<Range<usize>> {
        let (written, widest) = (self.written()?, self.widest.load(Relaxed));
        // SAFETY: the shadow is as long as the allocation. A kernel that writes it meanwhile is in a race.
        let bytes =
            unsafe { std::slice::from_raw_parts(written.range().start as *const u8, self.size) };
        ranges.find_map(|Range { mut start, end }| {
            loop {
                start += memchr::memchr(0, &bytes[start..end])?;
                let length = bytes[start..end].iter().take_while(|&&byte| byte == 0).count();
                if length >= widest {
                    return Some(start..start + length);
                }
                start += length;
            }
        })
    }

    /// A byte for each byte, zero until that is written; `None` once all are.
    pub fn written(&self) -> Option<Arc<Mapping>> {
        let mut written = self.written.lock();
        let (start, prefix) = (written.as_ref()?.range().start, self.prefix.load(Relaxed));
        // SAFETY: the range is in the mapping. A kernel that writes it meanwhile may or may not count.
        let first = unsafe { libc::memchr((start + prefix) as _, 0, self.size - prefix) };
        match first as usize {
            0 => *written = None,
            first => self.prefix.store(first - start, Relaxed),
        }
        written.clone()
    }

    pub fn assume_written(&self) {
        self.written.lock().take();
    }

    /// Notes a write of `range`, which is inside the allocation. A copy passes on the state of its
    /// `source`: another's shadow, and an offset in it.
    pub fn note_write(&self, range: Range<usize>, source: Option<(Arc<Mapping>, usize)>) {
        if range.len() == self.size && source.is_none() {
            return self.assume_written();
        }
        let Some(written) = self.written.lock().clone() else { return };
        let to = (written.range().start + range.start) as *mut u8;
        // SAFETY: each range is inside its allocation, and so inside its shadow.
        unsafe {
            match source {
                Some((from, offset)) => {
                    self.prefix.fetch_min(range.start, Relaxed);
                    to.copy_from((from.range().start + offset) as _, range.len())
                }
                None => to.write_bytes(0xff, range.len()),
            }
        }
    }

    /// `None` if the address space has no room for them.
    pub fn take_cells(&self) -> Option<Cells> {
        let marks = self.size.div_ceil(CELLS_PER_MARK);
        let fresh = || writable(marks.checked_mul(CELLS_PER_MARK * size_of::<u64>() + 1)?);
        self.spare.lock().pop().or_else(|| Some(Cells { mapping: fresh()?, size: self.size }))
    }

    /// Takes back a launch's cells. Gives the ranges that it touched, from `start` on, and whether any
    /// access was an update.
    pub fn drain(&self, cells: Cells, grain: usize, start: usize) -> (Vec<Touch>, bool) {
        let marks = self.size.div_ceil(grain).div_ceil(CELLS_PER_MARK);
        let (next, all) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let flags = AtomicU64::new(0);
        let threads =
            marks.div_ceil(CHUNK).min(std::thread::available_parallelism().map_or(1, usize::from));
        workers::share(threads, &|| {
            while let Some(first) =
                Some(next.fetch_add(CHUNK, Relaxed)).filter(|&first| first < marks)
            {
                let mut touches = Vec::new();
                // SAFETY: the launch is over, and each chunk goes to one thread.
                let own = unsafe { cells.drain(first..marks.min(first + CHUNK), &mut touches) };
                flags.fetch_or(own, Relaxed);
                all.lock().extend(touches);
            }
        });
        self.spare.lock().push(cells);
        let mut all = all.into_inner();
        for Touch { range, .. } in &mut all {
            *range = start + range.start * grain..start + range.end * grain;
        }
        all.sort_unstable_by_key(|touch| touch.range.start);
        all.dedup_by(|next, last| join(last, next));
        (all, flags.into_inner() & cell::UPDATED != 0)
    }

    pub fn release(&self) {
        self.assume_written();
        self.spare.lock().clear();
    }
}

/// Extends `last` with `next` if that goes on where it ends.
fn join(last: &mut Touch, next: &Touch) -> bool {
    let follows = (last.range.end, last.mode) == (next.range.start, next.mode);
    if follows {
        last.range.end = next.range.end;
    }
    follows
}

fn mode_of(cell: u64) -> Option<Mode> {
    match cell {
        0 => None,
        _ if cell & cell::GROUP_WROTE != 0 => Some(Mode::Write),
        _ if cell & cell::UPDATED != 0 => Some(Mode::Update),
        _ => Some(Mode::Read),
    }
}

impl Cells {
    pub fn cells(&self) -> usize {
        self.mapping.range().start
    }

    pub fn marks(&self) -> usize {
        self.mapping.range().end - self.size.div_ceil(CELLS_PER_MARK)
    }

    /// Clears the cells under some marks, and adds the runs of cells that were set to `touches`. Gives
    /// the flags that any of them had.
    ///
    /// # Safety
    /// Nothing else uses those marks and cells.
    unsafe fn drain(&self, marks: Range<usize>, touches: &mut Vec<Touch>) -> u64 {
        let mut flags = 0;
        let mut add = |range, mode| {
            let touch = Touch { range, mode };
            if !touches.last_mut().is_some_and(|last| join(last, &touch))
                && touches.len() < MOST_TOUCHES
            {
                touches.push(touch);
            }
        };
        for index in marks {
            // SAFETY: the caller's; the mapping has a whole run of cells for each mark.
            let (mark, cells) = unsafe {
                let cells = (self.cells() as *mut [u64; CELLS_PER_MARK]).add(index);
                (&mut *(self.marks() as *mut u8).add(index), &mut *cells)
            };
            if *mark == 0 {
                continue;
            }
            // Its flags, and whether it is set at all, in a form that vectorises.
            let kind = |cell: u64| {
                cell & (cell::GROUP_WROTE | cell::UPDATED) | (cell | cell.wrapping_neg()) >> 63
            };
            let (first, own) = (index * CELLS_PER_MARK, kind(cells[0]));
            let differences = cells.iter().fold(0, |others, &cell| others | kind(cell) ^ own);
            flags |= own | differences;
            if differences == 0 {
                if let Some(mode) = mode_of(cells[0]) {
                    add(first..first + CELLS_PER_MARK, mode);
                }
            } else {
                for (&cell, at) in cells.iter().zip(first..) {
                    if let Some(mode) = mode_of(cell) {
                        add(at..at + 1, mode);
                    }
                }
            }
            *mark = 0;
            cells.fill(0);
        }
        flags
    }
}
