//! What all contexts share: the devices, the address space and the streams.

use std::any::Any;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::command::Action;
use crate::device::Device;
use crate::memory::MemoryMap;
use crate::stream::{Position, Stream};
use crate::{Command, Result, Status, Timeout};

/// A device's place in its platform's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeviceId(usize);

impl DeviceId {
    /// The place, counted from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// The devices of one driver.
pub struct Platform {
    devices: Vec<Arc<dyn Device>>,
    pub(crate) memory: MemoryMap,
    streams: Mutex<Vec<Weak<Stream>>>,
    last_id: AtomicU64,
}

impl Platform {
    /// A platform of these devices. One may be listed twice.
    pub fn new(devices: Vec<Arc<dyn Device>>) -> Arc<Self> {
        let (memory, streams, last_id) = Default::default();
        Arc::new(Self { devices, memory, streams, last_id })
    }

    /// Every device, in order.
    pub fn devices(&self) -> impl Iterator<Item = DeviceId> + use<> {
        (0..self.devices.len()).map(DeviceId)
    }

    /// A device's back end.
    pub fn device(&self, id: DeviceId) -> &Arc<dyn Device> {
        &self.devices[id.0]
    }

    /// Whether kernels on `device` can reach the device memory of `peer`.
    pub fn reaches(&self, device: DeviceId, peer: DeviceId) -> bool {
        Arc::ptr_eq(self.device(device), self.device(peer))
    }

    /// Waits for everything submitted to a device so far.
    pub fn synchronize(&self, device: DeviceId) -> Result<()> {
        let streams = self.streams(|stream| stream.device == device);
        let (orphans, ends): (Vec<_>, _) =
            streams.iter().map(Stream::end).partition(|end| end.stream.is_orphaned());
        let outcomes = ends.iter().map(|end| end.wait(Timeout::Never).map(|_: Status| ()));
        let outcome = outcomes.fold(Ok(()), Result::and);
        Position::settle_all(&orphans, |_| false);
        outcome
    }

    /// The first failure on any of a device's queues and immediate lists that still exist.
    pub fn status(&self, device: DeviceId) -> Result<()> {
        self.status_of(|stream| stream.device == device)
    }

    pub(crate) fn status_of(&self, chosen: impl Fn(&Stream) -> bool) -> Result<()> {
        let streams = self.streams(|stream| chosen(stream) && !stream.is_orphaned());
        streams.iter().try_for_each(|stream| stream.outcome())
    }

    /// A number that nothing else on this platform has.
    pub(crate) fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Relaxed) + 1
    }

    pub(crate) fn add_stream(&self, context: u64, device: DeviceId) -> Result<Arc<Stream>> {
        let stream = Stream::new(context, device, &**self.device(device))?;
        let mut streams = self.streams.lock();
        if streams.len() == streams.capacity() {
            streams.retain(|stream| stream.strong_count() > 0);
        }
        streams.push(Arc::downgrade(&stream));
        Ok(stream)
    }

    fn streams(&self, chosen: impl Fn(&Stream) -> bool) -> Vec<Arc<Stream>> {
        let mut streams: Vec<_> = self.streams.lock().iter().filter_map(Weak::upgrade).collect();
        streams.retain(|stream| chosen(stream));
        streams
    }

    /// Waits for all submitted work that can finish by itself, and for any that `matters`. Memory
    /// that was freed under that work is then given back.
    pub(crate) fn settle(&self, matters: impl Fn(&Command) -> bool) {
        let streams = self.streams(|_| true);
        let ends: Vec<_> = streams.iter().filter(|it| it.is_busy()).map(Stream::end).collect();
        Position::settle_all(&ends, matters);
        streams.iter().for_each(|stream| stream.finish_releasing());
    }

    /// Drops `memory` once all work submitted so far is over. Kernels reach memory through stored
    /// pointers too, so any of them may be using it.
    pub(crate) fn release_after_work(&self, memory: Arc<dyn Any + Send + Sync>) {
        // A stream left waiting with no queue may never run again, and would hold it for good.
        let may_run = |stream: &Stream| !(stream.is_orphaned() && stream.is_blocked());
        for stream in self.streams(|stream| stream.is_busy() && may_run(stream)) {
            let hold = Command::new(Action::Hold { _held: memory.clone() });
            stream.submit([Arc::new(hold)]);
        }
    }
}
