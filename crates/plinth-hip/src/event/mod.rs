//! A HIP event names its latest record. Recording again takes a new marker.

pub mod shared;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use crate::device::Device;
use crate::error::{Code, Error, Result, error};
use crate::handle::{Handle, Table};
use crate::marker::Marker;
use crate::stream::Batch;
use shared::Shared;

pub static EVENTS: Table<Event> =
    Table::new("event", Code::InvalidHandle, Code::ContextIsDestroyed);

pub struct Event {
    pub handle: Handle,
    pub device: &'static Device,
    pub timed: bool,
    pub record: Mutex<Record>,
    pub shared: Option<Arc<Shared>>,
    /// Among the shared records, the number of the latest that was made through this handle.
    own_record: AtomicU64,
}

#[derive(Clone)]
pub enum Record {
    Never,
    Issued(Marker),
    Captured(Point),
}

/// Where in a capture an event was recorded.
#[derive(Clone)]
pub struct Point {
    pub graph: Handle,
    pub frontier: Vec<Handle>,
}

/// The error for an event that was last recorded in a finished capture. Launching the graph does
/// not record it, so a wait would wait for nothing.
pub fn of_ended_capture() -> Error {
    error!(InvalidValue, "the event was last recorded in a capture that has ended")
}

impl Event {
    pub fn create(device: &'static Device, timed: bool, record: Record) -> Handle {
        Self::add(device, timed, record, None)
    }

    /// One that other processes can record and wait for too.
    pub fn create_shared(device: &'static Device, shared: Shared) -> Handle {
        Self::add(device, false, Record::Never, Some(Arc::new(shared)))
    }

    fn add(
        device: &'static Device,
        timed: bool,
        record: Record,
        shared: Option<Arc<Shared>>,
    ) -> Handle {
        let (handle, record) = (crate::handle::fresh(), Mutex::new(record));
        EVENTS.insert(handle, Self { handle, device, timed, record, shared, own_record: 0.into() });
        handle
    }

    pub fn append_record(&self, batch: &mut Batch) -> Result {
        if let Some(shared) = self.shared.clone() {
            let number = shared.begin_record();
            self.own_record.store(number, Ordering::Relaxed);
            batch.call(move |_| shared.reach(number))?;
        }
        *self.record.lock() = Record::Issued(batch.mark(self.timed)?);
        Ok(())
    }

    pub fn append_wait(&self, batch: &mut Batch) -> Result {
        if let Some((shared, number)) = self.foreign_record() {
            let device = batch.stream.device;
            return batch.call(move |_| {
                if let Err(error) = shared.wait(number, Duration::MAX) {
                    device.fault.raise(error);
                }
            });
        }
        let record = self.record.lock().clone();
        if let Record::Issued(marker) = record { batch.wait(marker) } else { Ok(()) }
    }

    /// The latest record, if another process has made it.
    pub fn foreign_record(&self) -> Option<(Arc<Shared>, u64)> {
        let shared = self.shared.clone()?;
        let number = shared.foreign_record(self.own_record.load(Ordering::Relaxed))?;
        Some((shared, number))
    }
}
