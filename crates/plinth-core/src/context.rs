//! Contexts: the devices that work together, and the owner of their memory.

use std::sync::Arc;

use crate::device::{Device, DeviceId};
use crate::host::workers::{self, Task};
use crate::object::{Class, Object};
use crate::observer::Call;
use crate::platform::Platform;
use crate::{Result, ensure};

/// A set of devices. When the last object made in it is gone, its memory is freed.
pub struct Context {
    pub object: Arc<Object>,
    pub(crate) platform: Arc<Platform>,
    devices: Vec<DeviceId>,
}

impl Context {
    /// A context of `devices`, or of all the platform's if that is empty.
    pub fn new(call: Call, platform: &Arc<Platform>, devices: &[DeviceId]) -> Arc<Self> {
        let devices = match devices {
            [] => platform.devices().collect(),
            some => some.to_vec(),
        };
        let object = call.create(Class::Context, None);
        Arc::new(Self { object, platform: platform.clone(), devices })
    }

    /// The back end of a device, which must be in this context or be a tile of one that is.
    pub fn device(&self, id: DeviceId) -> Result<&Arc<dyn Device>> {
        ensure!(
            self.devices.iter().any(|&own| self.platform.contains(own, id)),
            InvalidArgument,
            "{} is not in the context",
            self.platform.name_of(id)
        );
        Ok(self.platform.device(id))
    }

    /// The device that provides memory which belongs to no one device. A card must register host
    /// memory before it can reach it, while the host's processor reaches anything.
    pub(crate) fn memory_provider(&self) -> DeviceId {
        let is_card = |&&id: &&DeviceId| !self.platform.device(id).properties().is_host;
        *self.devices.iter().find(is_card).unwrap_or(&self.devices[0])
    }

    /// Calls `function` once all the work that has been submitted is over: here if it is already,
    /// and else on one of the driver's threads.
    pub fn after_work(&self, function: impl FnOnce() + Send + 'static) {
        struct SpawnedOnDrop(Option<Arc<dyn Task>>);
        impl Drop for SpawnedOnDrop {
            fn drop(&mut self) {
                if let Some(task) = self.0.take() {
                    workers::spawn(task);
                }
            }
        }
        let held = Arc::new(SpawnedOnDrop(Some(workers::task(function))));
        self.platform.release_after_work(held.clone(), 0);
        if let Some(task) = Arc::into_inner(held).and_then(|mut held| held.0.take()) {
            task.run();
        }
    }

    /// The first failure on any of its queues and immediate lists that still exist.
    pub fn status(&self) -> Result<()> {
        self.platform.status_of(|stream| stream.context == self.object.id)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let entries = self.platform.memory.remove_all(&self.object);
        self.platform.release_after_work(entries, self.object.id);
    }
}
