//! What an event has in common with its copies in other processes.
//!
//! Each record takes a new Level Zero event, which another process could not follow. So records are
//! numbered in a shared page, and the recording stream notes there when it has reached one.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use plinth_os::memory::{self, Mapping, Protection};
use plinth_os::shared_file::{SharedFile, Token};

use crate::error::{Error, Result, ensure, error};

/// Follows the file's token in a `hipIpcEventHandle_t`.
const MARK: [u8; 16] = *b"Plinth HIP event";

/// Records that are this many apart share a slot.
const SLOTS: usize = 240;

const POLL_INTERVAL: Duration = Duration::from_micros(50);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SharedHandle {
    token: Token,
    mark: [u8; 16],
}

#[repr(C)]
struct Page {
    /// The number of the latest record. The first is 1.
    latest: AtomicU64,
    slots: [Slot; SLOTS],
}

#[repr(C)]
struct Slot {
    /// The latest of its records that has been reached.
    reached: AtomicU64,
    /// The process that made its latest record.
    process: AtomicU32,
}

pub struct Shared {
    file: SharedFile,
    mapping: Mapping,
}

fn system_error(cause: plinth_os::Error) -> Error {
    error!(OperatingSystem, "{cause}")
}

impl Shared {
    pub fn new() -> Result<Self> {
        Self::map(SharedFile::create(memory::page_size()).map_err(system_error)?)
    }

    pub fn open(handle: &SharedHandle) -> Result<Self> {
        ensure!(handle.mark == MARK, "the handle is not from hipIpcGetEventHandle");
        let file = SharedFile::open(&handle.token);
        Self::map(file.map_err(|cause| error!(InvalidHandle, "the handle names {cause}"))?)
    }

    fn map(file: SharedFile) -> Result<Self> {
        ensure!(file.size >= size_of::<Page>(), "the handle is damaged");
        let mapping = Mapping::new(file.size, Protection::None).map_err(system_error)?;
        let (start, access) = (mapping.range().start, Protection::ReadWrite);
        // SAFETY: the range is the new mapping's.
        unsafe { memory::map_file_over(start, file.size, access, &file.file, 0) }
            .map_err(system_error)?;
        Ok(Self { file, mapping })
    }

    pub fn handle(&self) -> SharedHandle {
        SharedHandle { token: self.file.token(), mark: MARK }
    }

    fn page(&self) -> &Page {
        // SAFETY: the mapping is large enough, and any bytes are valid atomic integers.
        unsafe { &*(self.mapping.range().start as *const Page) }
    }

    fn slot(&self, record: u64) -> &Slot {
        &self.page().slots[record as usize % SLOTS]
    }

    /// Gives the new record's number.
    pub fn begin_record(&self) -> u64 {
        let record = self.page().latest.fetch_add(1, Ordering::AcqRel) + 1;
        self.slot(record).process.store(std::process::id(), Ordering::Relaxed);
        record
    }

    pub fn reach(&self, record: u64) {
        self.slot(record).reached.fetch_max(record, Ordering::Release);
    }

    /// The latest record, if another process made it.
    pub fn foreign_record(&self, own: u64) -> Option<u64> {
        Some(self.page().latest.load(Ordering::Acquire)).filter(|&latest| latest != own)
    }

    /// Waits for at most `patience`, and says whether a record has been reached.
    pub fn wait(&self, record: u64, patience: Duration) -> Result<bool> {
        let (slot, start) = (self.slot(record), Instant::now());
        let is_reached = || slot.reached.load(Ordering::Acquire) >= record;
        let mut next_look = Duration::from_millis(100);
        while !is_reached() {
            if start.elapsed() >= patience {
                return Ok(false);
            }
            if start.elapsed() > next_look {
                next_look += Duration::from_millis(100);
                let process = slot.process.load(Ordering::Relaxed);
                let may_come = !has_ended(process) || is_reached();
                ensure!(
                    may_come,
                    LaunchFailure,
                    "process {process} ended before its event's record"
                );
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(true)
    }
}

/// A process that has not been waited for is still listed, but has no program.
fn has_ended(process: u32) -> bool {
    let program = std::fs::read_link(format!("/proc/{process}/exe"));
    program.is_err_and(|cause| cause.kind() == std::io::ErrorKind::NotFound)
}
