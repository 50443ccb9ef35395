//! Access to another device's memory.
//!
//! The devices of one Level Zero context reach what they can without being asked. So the program's
//! requests are only recorded, and told to the checker, which holds kernels to them.

use crate::device::Device;
use crate::error::{Result, ensure, fail};
use crate::{language, runtime, tools};

pub fn can_access(device: &Device, peer: &Device) -> Result<bool> {
    Ok(device != peer && device.ze.can_access(&peer.ze)?)
}

pub fn enable(device: &Device, peer: &Device) -> Result {
    let ordinal = peer.ordinal;
    ensure!(device != peer, InvalidDevice, "device {ordinal} is the current one");
    if !can_access(device, peer)? {
        ensure!(language::is_cuda(), InvalidDevice, "device {ordinal} is out of reach");
        fail!(PeerAccessUnsupported, "device {ordinal} is out of reach");
    }
    let is_new = peer.settings.lock().accessed_by.insert(device.ordinal);
    ensure!(is_new, PeerAccessAlreadyEnabled, "to {ordinal}");
    announce(peer);
    Ok(())
}

pub fn disable(device: &Device, peer: &Device) -> Result {
    let was_on = peer.settings.lock().accessed_by.remove(&device.ordinal);
    ensure!(was_on, PeerAccessNotEnabled, "to {}", peer.ordinal);
    announce(peer);
    Ok(())
}

/// Ends all access from and to a device that has been reset.
pub fn forget(device: &Device) {
    for peer in runtime::devices().unwrap_or_default() {
        peer.settings.lock().accessed_by.remove(&device.ordinal);
        announce(peer);
    }
}

fn announce(owner: &Device) {
    if let Some(checker) = tools::checker() {
        let settings = owner.settings.lock();
        checker.grant_device(&owner.ze, &handles(settings.accessed_by.iter().copied()));
    }
}

/// Announces the devices that may access a range of a pool, a graph or a mapping. Peer access does
/// not apply to those.
pub fn grant(address: usize, size: usize, ordinals: impl IntoIterator<Item = i32>) {
    if let Some(checker) = tools::checker().filter(|_| runtime::device(1).is_ok()) {
        checker.grant_range(address, size, &handles(ordinals));
    }
}

fn handles(ordinals: impl IntoIterator<Item = i32>) -> Vec<plinth_ze::Device> {
    ordinals.into_iter().filter_map(|ordinal| Some(runtime::device(ordinal).ok()?.ze)).collect()
}
