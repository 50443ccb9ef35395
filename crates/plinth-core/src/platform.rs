//! What all contexts share: the devices, the address space and the streams.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Result;
use crate::command::Command;
use crate::device::{Device, DeviceId};
use crate::memory::allocation::Allocation;
use crate::memory::map::AllocationMap;
use crate::object::Id;
use crate::observer::{Call, WaitTarget};
use crate::stream::{Blocked, Freed, Position, Registry, Stream};
use crate::time::{Status, Timeout};
use crate::topology::LogicalDevice;

/// The devices of one driver.
pub struct Platform {
    devices: Vec<LogicalDevice>,
    pub(crate) memory: AllocationMap,
    pub(crate) streams: Arc<Registry>,
    pub(crate) decoded_images: AtomicBool,
}

/// What kernels are compiled for that belongs to no one launch. See [`Shape`](crate::device::Shape).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub huge_allocations: bool,
    pub decoded_images: bool,
}

impl Platform {
    /// A platform of these devices. The listed ones come first.
    pub fn new(devices: Vec<LogicalDevice>) -> Arc<Self> {
        let (memory, streams, decoded_images) = Default::default();
        Arc::new(Self { devices, memory, streams, decoded_images })
    }

    /// Every device, in order.
    pub fn devices(&self) -> impl Iterator<Item = DeviceId> + use<> {
        (0..self.devices.len()).map(DeviceId)
    }

    /// A device's back end.
    pub fn device(&self, id: DeviceId) -> &Arc<dyn Device> {
        &self.devices[id.0].backend
    }

    /// A device as programs see it.
    pub fn logical(&self, id: DeviceId) -> &LogicalDevice {
        &self.devices[id.0]
    }

    /// The allocation that starts last at or below `address`, whether or not it reaches that far.
    pub fn allocation_below(&self, address: usize) -> Option<Arc<Allocation>> {
        self.memory.below(address)
    }

    /// All allocations, by address.
    pub fn allocations(&self) -> Vec<Arc<Allocation>> {
        self.memory.all()
    }

    /// Where each queue with work is stopped, or `None` if any of them can go on.
    pub fn blocked_queues(&self) -> Option<Vec<Blocked>> {
        self.streams.busy().iter().filter(|it| it.is_busy()).map(|it| it.blocked()).collect()
    }

    /// Waits for everything submitted to a device and its tiles so far.
    pub fn synchronize(&self, call: Call, device: DeviceId) -> Result<()> {
        let wait = || self.finish_streams(device).map(|()| Status::Done);
        call.waiting(WaitTarget::Device(device), Timeout::Never, wait).map(|_: Status| ())
    }

    fn finish_streams(&self, device: DeviceId) -> Result<()> {
        let streams = self.streams.busy();
        let streams = streams.iter().filter(|stream| self.contains(device, stream.device));
        let (orphans, ends): (Vec<_>, _) =
            streams.map(Stream::end).partition(|end| end.stream.is_orphaned());
        let outcomes = ends.iter().map(|end| end.wait(Timeout::Never).map(|_: Status| ()));
        let outcome = outcomes.fold(Ok(()), Result::and);
        Position::settle_all(&orphans, |_| false);
        outcome.and_then(|()| self.status(device))
    }

    /// The first failure on any of a device's queues and immediate lists that still exist.
    pub fn status(&self, device: DeviceId) -> Result<()> {
        self.status_of(|stream| self.contains(device, stream.device))
    }

    pub(crate) fn status_of(&self, chosen: impl Fn(&Stream) -> bool) -> Result<()> {
        let failed = self.streams.failed();
        let mut streams = failed.iter().filter(|stream| chosen(stream) && !stream.is_orphaned());
        streams.try_for_each(|stream| stream.outcome())
    }

    /// Waits for all submitted work that can finish by itself, and for any that `matters`. Memory
    /// that was freed under that work is then given back.
    pub(crate) fn settle(&self, matters: impl Fn(&Command) -> bool) {
        let streams = self.streams.busy();
        let ends: Vec<_> = streams.iter().filter(|it| it.is_busy()).map(Stream::end).collect();
        Position::settle_all(&ends, matters);
        streams.iter().for_each(|stream| stream.finish_releasing());
    }

    /// Drops memory that commands know only by its address, once the work that may reach it is
    /// over. `id` is the one that it was given when it was made.
    pub(crate) fn release_after_work(&self, memory: impl Any + Send + Sync, id: Id) {
        self.hold(Freed::unowned(memory, id));
    }

    pub(crate) fn conditions(&self) -> Conditions {
        let decoded_images = self.decoded_images.load(Relaxed);
        Conditions { huge_allocations: self.memory.has_huge(), decoded_images }
    }

    /// Keeps what was freed until the work that may reach it is over.
    pub(crate) fn hold(&self, freed: Freed) {
        for stream in self.streams.busy() {
            stream.hold(&freed);
        }
    }
}
