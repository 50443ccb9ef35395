//! Devices: their properties, settings and peers.

use plinth_ze::Layer;

use super::{In, Out, Text, check_flags, hip};
use crate::device::{Device, Settings};
use crate::error::{Result, ensure, error, fail};
use crate::graph::capture;
use crate::memory::heap;
use crate::peers;
use crate::properties::Properties;
use crate::reset::reset;
use crate::runtime::{self, current, device};

/// As in `hip_version.h`.
pub const VERSION: [i32; 2] = [6, 2];

fn version(out: Out<i32>) -> Result {
    out.set(VERSION[0] * 10_000_000 + VERSION[1] * 100_000)
}

fn pci_name(device: &Device) -> String {
    let [bus, slot, domain] = device.properties.pci;
    format!("{domain:04x}:{bus:02x}:{slot:02x}.0")
}

fn limit_index(limit: u32) -> Result<usize> {
    let last =
        if crate::language::is_cuda() { Settings::LAST_CUDA_LIMIT } else { Settings::HEAP_LIMIT };
    ensure!(limit as usize <= last, UnsupportedLimit, "{limit} is not a valid hipLimit_t");
    Ok(limit as usize)
}

pub fn check_cache_config(config: u32) -> Result {
    ensure!(config <= 3, "{config} is not a valid hipFuncCache_t");
    Ok(())
}

/// The width of shared memory's banks cannot be changed, so this only validates.
pub fn check_bank_size(config: u32) -> Result {
    ensure!(config <= 2, "{config} is not a valid hipSharedMemConfig");
    Ok(())
}

pub fn set_flags(device: &Device, flags: u32) -> Result {
    const SCHEDULES: u32 = 0x7;
    check_flags(flags, 0x1f)?;
    ensure!((flags & SCHEDULES).count_ones() <= 1, "more than one schedule is given");
    // Host memory is always mapped, and stacks keep their size, so the other flags have no effect.
    device.settings.lock().flags = flags & SCHEDULES;
    Ok(())
}

hip! {
    fn hipInit(flags: u32) {
        check_flags(flags, 0).and(runtime::devices().map(drop))
    }

    fn hipDriverGetVersion(out: Out<i32>) {
        version(out)
    }

    fn hipRuntimeGetVersion(out: Out<i32>) {
        version(out)
    }

    fn hipGetDevice(out: Out<i32>) {
        out.set(current()?.ordinal)
    }

    fn hipSetDevice(ordinal: i32) {
        crate::contexts::set_thread(false);
        device(ordinal).map(runtime::set_current)
    }

    /// No device is ever held by another process, so the first of the list is the one.
    fn hipSetValidDevices(ordinals: In<i32>, count: i32) {
        ensure!(count >= 0, "the length of the list is negative");
        let ordinals = ordinals.list(count as usize)?;
        ordinals.iter().try_for_each(|&ordinal| device(ordinal).map(drop))?;
        device(ordinals.first().copied().unwrap_or(0)).map(runtime::set_default)
    }

    fn hipGetDeviceCount(count: Out<i32>) {
        count.set(0)?;
        count.set(runtime::devices()?.len() as i32)
    }

    /// Picks the first device that misses the fewest of the wanted properties.
    fn hipChooseDevice(out: Out<i32>, wanted: In<Properties>) {
        let wanted = wanted.get()?;
        let shortfalls = |device: &&Device| {
            let has = &device.properties;
            usize::from(has.total_memory < wanted.total_memory)
                + usize::from(has.shared_per_block < wanted.shared_per_block)
                + usize::from(has.multiprocessors < wanted.multiprocessors)
        };
        out.set(runtime::devices()?.iter().min_by_key(shortfalls).map_or(0, |it| it.ordinal))
    }

    fn hipDeviceSynchronize() {
        let device = current()?;
        capture::forbid_device_wait(device)?;
        device.synchronise()
    }

    fn hipDeviceReset() {
        current().map(reset)
    }

    fn hipGetDeviceProperties(out: Out<Properties>, ordinal: i32) {
        out.create(|| Ok(device(ordinal)?.properties.now()))
    }

    fn hipDeviceGetAttribute(out: Out<i32>, attribute: u32, ordinal: i32) {
        out.create(|| {
            let device = device(ordinal)?;
            let value = device.properties.attribute(attribute, device);
            value.ok_or_else(|| error!(InvalidValue, "{attribute} is not a valid hipDeviceAttribute_t"))
        })
    }

    fn hipDeviceGet(out: Out<i32>, ordinal: i32) {
        out.create(|| Ok(device(ordinal)?.ordinal))
    }

    fn hipDeviceGetName(name: Out<u8>, room: i32, ordinal: i32) {
        name.set_text(&plinth_ze::text(&device(ordinal)?.properties.name), room)
    }

    fn hipDeviceGetUuid(out: Out<[u8; 16]>, ordinal: i32) {
        out.set(device(ordinal)?.properties.uuid)
    }

    fn hipDeviceTotalMem(out: Out<usize>, ordinal: i32) {
        out.create(|| Ok(device(ordinal)?.properties.total_memory))
    }

    fn hipDeviceComputeCapability(major: Out<i32>, minor: Out<i32>, ordinal: i32) {
        let capability = device(ordinal).map(|_| crate::architecture::compute_capability())?;
        major.set(capability[0]).and(minor.set(capability[1]))
    }

    fn hipDeviceGetPCIBusId(out: Out<u8>, room: i32, ordinal: i32) {
        let name = pci_name(device(ordinal)?);
        out.set_text(&name, room)?;
        ensure!(room as usize > name.len(), "the address needs {} bytes", name.len() + 1);
        Ok(())
    }

    fn hipDeviceGetByPCIBusId(out: Out<i32>, name: Text) {
        let name = name.text()?.to_lowercase();
        let spellings = [name.clone(), format!("{name}.0"), format!("0000:{name}")];
        match runtime::devices()?.iter().find(|it| spellings.contains(&pci_name(it))) {
            Some(device) => out.set(device.ordinal),
            None => fail!(InvalidValue, "no device is at {name}"),
        }
    }

    fn hipGetDeviceFlags(out: Out<u32>) {
        out.set(current()?.settings.lock().flags)
    }

    fn hipSetDeviceFlags(flags: u32) {
        set_flags(current()?, flags)
    }

    fn hipDeviceGetLimit(out: Out<usize>, limit: u32) {
        out.create(|| Ok(current()?.settings.lock().limits[limit_index(limit)?]))
    }

    fn hipDeviceSetLimit(limit: u32, value: usize) {
        let (index, device) = (limit_index(limit)?, current()?);
        if index == Settings::HEAP_LIMIT {
            return heap::set_limit(device, value);
        }
        if index == Settings::STACK_LIMIT && let Some(layer) = Layer::of(device.ze.driver()) {
            layer.reserve_stack(&device.ze, value)?;
        }
        if index == Settings::STACK_LIMIT {
            device.stack_bytes.store(value, std::sync::atomic::Ordering::Relaxed);
        }
        device.settings.lock().limits[index] = value;
        Ok(())
    }

    fn hipDeviceGetCacheConfig(out: Out<u32>) {
        out.set(current()?.settings.lock().cache_config)
    }

    fn hipDeviceSetCacheConfig(config: u32) {
        check_cache_config(config)?;
        current()?.settings.lock().cache_config = config;
        Ok(())
    }

    fn hipDeviceGetSharedMemConfig(out: Out<u32>) {
        const FOUR_BYTE_BANKS: u32 = 1;
        out.set(FOUR_BYTE_BANKS)
    }

    fn hipDeviceSetSharedMemConfig(config: u32) {
        check_bank_size(config)
    }

    fn hipDeviceCanAccessPeer(out: Out<i32>, ordinal: i32, peer: i32) {
        out.create(|| peers::can_access(device(ordinal)?, device(peer)?).map(i32::from))
    }

    fn hipDeviceGetP2PAttribute(out: Out<i32>, attribute: u32, ordinal: i32, peer: i32) {
        out.create(|| peers::attribute(attribute, device(ordinal)?, device(peer)?))
    }

    fn hipDeviceEnablePeerAccess(peer: i32, flags: u32) {
        check_flags(flags, 0)?;
        peers::enable(current()?, device(peer)?)
    }

    fn hipDeviceDisablePeerAccess(peer: i32) {
        peers::disable(current()?, device(peer)?)
    }

    fn hipExtGetLinkTypeAndHopCount(first: i32, second: i32, kind: Out<u32>, hops: Out<u32>) {
        ensure!(first >= 0 && second >= 0, "a device is negative");
        kind.check().and(hops.check())?;
        ensure!(device(first)? != device(second)?, "the devices are the same");
        fail!(NotSupported, "Level Zero does not describe links")
    }
}
