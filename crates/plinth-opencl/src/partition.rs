//! Sub-devices. A device that has tiles can be partitioned by affinity domain, into those tiles.

use std::sync::atomic::Ordering::Relaxed;

use crate::boundary::*;
use crate::platform::{Device, Instance};

entry_points! {
    clCreateSubDevices => partition,
    clRetainDevice => retain,
    clReleaseDevice => release,
    clRetainDeviceEXT => retain,
    clReleaseDeviceEXT => release,
}

const DOMAINS: [u64; 2] =
    [CL_DEVICE_AFFINITY_DOMAIN_NUMA, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE];

fn partition(device: &Device, properties: Properties, out: Listing<cl_device_id>) -> Result<()> {
    let instance = Instance::get()?;
    let tiles = instance.core.tiles(device.id);
    ensure!(!tiles.is_empty(), CL_INVALID_VALUE, "the device has no way to be partitioned");
    let by_domain = |domain| [CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN as u64, domain, 0];
    ensure!(
        DOMAINS.into_iter().any(|domain| properties.0 == by_domain(domain)),
        CL_INVALID_VALUE,
        "the device is partitioned only by its NUMA domains, which are the next partitionable ones"
    );
    let tiles: Vec<_> = tiles.iter().map(|id| &instance.devices[id.index()]).collect();
    if let Some(room) = out.room {
        ensure!(room >= tiles.len(), CL_INVALID_VALUE, "the device has {} parts", tiles.len());
        tiles.iter().try_for_each(|tile| retain(tile))?;
    }
    out.fill(tiles.iter().map(|tile| tile.raw()));
    Ok(())
}

fn retain(device: &Device) -> Result<()> {
    device.references.fetch_add(1, Relaxed);
    Ok(())
}

/// Sub-devices last as long as the platform, so their counts are only for the program to read.
fn release(device: &Device) -> Result<()> {
    let counted = device.references.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
    ensure!(counted.is_ok() || device.core.is_listed, CL_INVALID_DEVICE, "it was released already");
    Ok(())
}

/// Answers the queries about a device's parent and its parts.
pub fn info(device: &Device, name: u32, out: Info) -> Result<()> {
    let instance = Instance::get()?;
    let tiles = instance.core.tiles(device.id).len() as u32;
    let parent = instance.core.parent(device.id).filter(|_| !device.core.is_listed);
    let by_domain = CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
    match name {
        CL_DEVICE_PARENT_DEVICE => {
            out.pointer(parent.map(|id| instance.devices[id.index()].raw()).unwrap_or_default())
        }
        CL_DEVICE_REFERENCE_COUNT => out.u32(parent.map_or(1, |_| device.references.load(Relaxed))),
        CL_DEVICE_PARTITION_MAX_SUB_DEVICES => out.u32(tiles),
        CL_DEVICE_PARTITION_PROPERTIES => out.size(if tiles == 0 { 0 } else { by_domain }),
        CL_DEVICE_PARTITION_AFFINITY_DOMAIN => {
            out.u64(if tiles == 0 { 0 } else { DOMAINS[0] | DOMAINS[1] })
        }
        CL_DEVICE_PARTITION_TYPE if parent.is_some() => {
            out.array(&[by_domain, DOMAINS[0] as usize, 0])
        }
        CL_DEVICE_PARTITION_TYPE => out.size(0),
        _ => out.unknown(name),
    }
}
