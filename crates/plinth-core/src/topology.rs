//! The devices that programs see, and how they belong together.
//!
//! One back end may stand for many devices. Those of one *card*, which are a device and its tiles,
//! share their modules, images and recorded lists. Those of different cards are at most *peers*,
//! whose kernels can access each other's memory.

use std::sync::{Arc, OnceLock};

use crate::device::{Device, DeviceId, Properties};
use crate::memory::quota::{Charge, Quota};
use crate::platform::Platform;
use crate::{Result, ensure};

/// A device as programs see it.
#[derive(Clone)]
pub struct LogicalDevice {
    pub backend: Arc<dyn Device>,
    /// The back end's, with this device's identity and its share of the whole.
    pub properties: Properties,
    /// Tells the cards of one back end apart.
    pub card: usize,
    /// The index of the device that it is a tile of.
    pub parent: Option<usize>,
    /// Programs find it in the list of devices. They find any other through its parent or its tiles.
    pub is_listed: bool,
    /// It can be a peer of its back end's other cards.
    pub has_peers: bool,
    /// Limits its memory. It is then a discrete device, even if its back end is the host's processor.
    pub quota: Option<Quota>,
    name: OnceLock<String>,
}

impl LogicalDevice {
    /// All of a back end, as one listed device.
    pub fn whole(backend: Arc<dyn Device>) -> Self {
        Self {
            properties: backend.properties().clone(),
            backend,
            card: 0,
            parent: None,
            is_listed: true,
            has_peers: true,
            quota: None,
            name: OnceLock::new(),
        }
    }

    /// Whether its memory is the host's.
    pub fn is_integrated(&self) -> bool {
        self.properties.is_host && self.quota.is_none()
    }

    /// The bytes of its memory that could be allocated now.
    pub fn free_memory(&self) -> Result<u64> {
        Ok(self.backend.free_memory()?.min(self.quota.as_ref().map_or(u64::MAX, Quota::free)))
    }

    /// Gives it the name that the program knows it by. The first one counts.
    pub fn name_as(&self, name: &str) {
        self.name.get_or_init(|| name.into());
    }
}

impl Platform {
    /// The device that `tile` is a tile of.
    pub fn parent(&self, tile: DeviceId) -> Option<DeviceId> {
        self.logical(tile).parent.map(DeviceId)
    }

    /// A device's tiles, in order.
    pub fn tiles(&self, device: DeviceId) -> Vec<DeviceId> {
        self.devices().filter(|&tile| self.parent(tile) == Some(device)).collect()
    }

    /// A tile's place among those of its parent.
    pub fn tile_index(&self, tile: DeviceId) -> Option<usize> {
        self.tiles(self.parent(tile)?).iter().position(|&other| other == tile)
    }

    /// Whether `part` is `device` or one of its tiles.
    pub fn contains(&self, device: DeviceId, part: DeviceId) -> bool {
        device == part || self.parent(part) == Some(device)
    }

    /// What to call a device in a message.
    pub fn name_of(&self, id: DeviceId) -> String {
        let device = self.logical(id);
        match (device.name.get(), self.parent(id).zip(self.tile_index(id)), &self.tiles(id)[..]) {
            (Some(name), ..) => name.clone(),
            _ if device.is_listed => format!("device {}", id.index()),
            (_, Some((parent, tile)), _) => format!("{}.{tile}", self.name_of(parent)),
            (_, _, &[first, ..]) => format!("the root of {}", self.name_of(first)),
            _ => "a hidden device".into(),
        }
    }

    /// Whether kernels on `device` can reach the device memory of `peer`.
    pub fn reaches(&self, device: DeviceId, peer: DeviceId) -> bool {
        let [device, peer] = [device, peer].map(|id| self.logical(id));
        Arc::ptr_eq(&device.backend, &peer.backend)
            && (device.card == peer.card || device.has_peers && peer.has_peers)
    }

    pub(crate) fn are_one_card(&self, first: DeviceId, second: DeviceId) -> bool {
        let [first, second] = [first, second].map(|id| self.logical(id));
        Arc::ptr_eq(&first.backend, &second.backend) && first.card == second.card
    }

    /// Refuses an object of another card than that of the list which it is used with.
    pub(crate) fn require_same_device(
        &self,
        list: DeviceId,
        device: DeviceId,
        object: &str,
    ) -> Result<()> {
        ensure!(
            self.are_one_card(list, device),
            InvalidArgument,
            "the list is for {}, but the {object} for {}",
            self.name_of(list),
            self.name_of(device)
        );
        Ok(())
    }

    /// Counts `size` bytes against a device's memory, if that is limited.
    pub(crate) fn charge(&self, device: DeviceId, size: usize) -> Result<Option<Charge>> {
        let Some(quota) = &self.logical(device).quota else { return Ok(None) };
        let after_frees = |_| {
            // Memory that was freed under running work comes back when that work is over.
            self.settle(|_| false);
            quota.charge(size)
        };
        quota.charge(size).or_else(after_frees).map(Some).map_err(|error| {
            error.kind().because(format_args!("{} is out of memory: {error}", self.name_of(device)))
        })
    }
}
