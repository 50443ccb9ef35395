//! Access to another device's memory.
//!
//! The devices of one Level Zero context reach what they can without being asked. So the program's
//! requests are only recorded, and told to the checker, which holds kernels to them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_ze::abi::*;
use plinth_ze::{Layer, call};

use crate::device::Device;
use crate::error::{Result, ensure, fail};
use crate::memory::{self, Block, Kind, Owner};
use crate::{language, runtime, tools};

pub fn can_access(device: &Device, peer: &Device) -> Result<bool> {
    Ok(device != peer && device.ze.can_access(&peer.ze)?)
}

/// The value of a `hipDeviceP2PAttr`.
pub fn attribute(number: u32, device: &Device, peer: &Device) -> Result<i32> {
    ensure!(device != peer, InvalidDevice, "the devices are the same");
    let (ze, mut link) = (device.ze, ze_device_p2p_properties_t::default());
    // SAFETY: the handles are live, and the structure has its type set.
    unsafe { call!(ze.driver(), zeDeviceGetP2PProperties(ze.raw(), peer.ze.raw(), &mut link)) }?;
    Ok(match number {
        // Level Zero does not rank links.
        0 => 0,
        // An array is ordinary device memory.
        1 | 3 => can_access(device, peer)?.into(),
        2 => (link.flags & ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS != 0).into(),
        _ => fail!(InvalidValue, "{number} is not a valid hipDeviceP2PAttr"),
    })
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
    peer.is_used_by_others.store(true, Relaxed);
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

/// Notes that `device` is about to copy or fill at these addresses.
pub fn note_use(device: &Device, addresses: &[usize]) {
    for owner in other_owners(device, addresses) {
        owner.is_used_by_others.store(true, Relaxed);
    }
}

/// The devices but `device` whose memory these addresses are in.
pub fn other_owners(device: &Device, addresses: &[usize]) -> Vec<&'static Device> {
    if runtime::is_alone() {
        return Vec::new();
    }
    let blocks = addresses.iter().filter_map(|&address| memory::block_at(address));
    blocks.filter(|it| it.kind == Kind::Device && it.device != device).map(|it| it.device).collect()
}

/// Under the checker, refuses memory of `hipMalloc` that a kernel on `device` may not access. It is for
/// the operands of libraries, whose work the checker sees as copies, which need no peer access.
pub fn check_operand(device: &Device, name: &str, address: usize) -> Result {
    let is_checked = tools::checker().is_some() && !runtime::is_alone();
    let Some(block) = is_checked.then(|| memory::block_at(address)).flatten() else {
        return Ok(());
    };
    let (own, owner) = (device.ordinal, block.device.ordinal);
    ensure!(
        own == owner
            || !matches!((&block.owner, block.kind), (Owner::Program { .. }, Kind::Device))
            || block.device.settings.lock().accessed_by.contains(&own),
        "{name} is on device {owner}, but the call runs on device {own}, which has not enabled peer access"
    );
    Ok(())
}

/// Waits for all work that may use the allocation at `address`. A device that has nothing to do with
/// it is not waited for, since its kernel may be waiting for the caller.
pub fn await_users(address: usize) -> Result {
    let is_private = |block: &Arc<Block>| {
        matches!((&block.owner, block.kind), (Owner::Program { .. }, Kind::Device))
            && !block.device.is_used_by_others.load(Relaxed)
            // Plinth's driver keeps freed memory for a kernel that accesses it without asking.
            && Layer::of(block.device.ze.driver()).is_some()
    };
    match (!runtime::is_alone()).then(|| memory::block_at(address)).flatten().filter(is_private) {
        Some(block) => block.device.synchronise(),
        None => runtime::synchronise(),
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
    if let Some(checker) = tools::checker().filter(|_| !runtime::is_alone()) {
        checker.grant_range(address, size, &handles(ordinals));
    }
}

fn handles(ordinals: impl IntoIterator<Item = i32>) -> Vec<plinth_ze::Device> {
    ordinals.into_iter().filter_map(|ordinal| Some(runtime::device(ordinal).ok()?.ze)).collect()
}
