//! As much of Sysman as a tool needs to list the devices with their memory use.
//!
//! Its driver and device handles are the core API's own.

use plinth_abi::*;
use plinth_core::{DeviceId, ErrorKind, Result};

use super::{device, driver};
use crate::boundary::*;
use crate::instance::{Device, Driver, Instance, Memory};

entry_points! {
    zesInit => |_: zes_init_flags_t| Instance::get().map(drop),
    zesDriverGet => driver::get,
    zesDriverGetExtensionProperties =>
        |_: Handle<Driver>, none: Listing<zes_driver_extension_properties_t>| none.fill([].into_iter()),
    zesDriverGetDeviceByUuidExp => device_with_uuid,
    zesDeviceGet => cards,
    zesDeviceGetProperties => properties,
    zesDeviceGetSubDevicePropertiesExp => tile_properties,
    zesDeviceGetState => state,
    zesDeviceEnumMemoryModules => memories,
    zesMemoryGetProperties => memory_properties,
    zesMemoryGetState => memory_state,
}

/// Sysman lists whole devices, whatever the hierarchy.
fn cards(_: Handle<Driver>, out: Listing<zes_device_handle_t>) -> Result<()> {
    let cards = Instance::get()?.devices.iter().filter(|device| device.core.parent.is_none());
    out.fill(cards.map(Handle::raw).collect::<Vec<_>>().into_iter())
}

/// Whether a device is a tile, and which.
fn place_of(device: DeviceId) -> Result<(ze_bool_t, u32)> {
    let index = Instance::get()?.platform.tile_index(device);
    Ok((index.is_some().into(), index.unwrap_or(0) as u32))
}

fn device_with_uuid(
    _: Handle<Driver>,
    uuid: [u8; 16],
    out: &mut zes_device_handle_t,
    on_sub_device: &mut ze_bool_t,
    sub_device: &mut u32,
) -> Result<()> {
    let instance = Instance::get()?;
    let device = instance.devices.iter().find(|device| device.properties().uuid == uuid);
    let id =
        device.ok_or_else(|| ErrorKind::InvalidArgument.because("no device has that UUID"))?.id;
    (*on_sub_device, *sub_device) = place_of(id)?;
    give(out, instance.device(instance.platform.parent(id).unwrap_or(id)).raw())
}

fn tile_properties(
    device: Handle<Device>,
    out: Listing<zes_subdevice_exp_properties_t>,
) -> Result<()> {
    let platform = &Instance::get()?.platform;
    let tiles = platform.tiles(device.id);
    for (mut query, (index, &tile)) in out.queries(tiles.len())?.zip((0..).zip(&tiles)) {
        query.answer(zes_subdevice_exp_properties_t {
            subdeviceId: index,
            uuid: zes_uuid_t { id: platform.logical(tile).properties.uuid },
            ..Default::default()
        });
    }
    Ok(())
}

/// Each tile has a memory module.
fn memories(device: Handle<Device>, out: Listing<zes_mem_handle_t>) -> Result<()> {
    let instance = Instance::get()?;
    let tiles = instance.platform.tiles(device.id);
    let owners = if tiles.is_empty() { vec![device.id] } else { tiles };
    out.fill(owners.into_iter().map(|id| instance.device(id).memory.raw()))
}

fn properties(device: Handle<Device>, mut query: Query<zes_device_properties_t>) -> Result<()> {
    let stype = query.core.stype;
    let core = ze_device_properties_t { stype, ..device::describe(&device, stype) };
    query
        .answer(zes_device_properties_t {
            core,
            numSubdevices: Instance::get()?.platform.tiles(device.id).len() as u32,
            serialNumber: c_string("unknown"),
            boardNumber: c_string("unknown"),
            brandName: c_string("Plinth"),
            modelName: c_string(&device.properties().name),
            vendorName: c_string("unknown"),
            driverVersion: c_string(env!("CARGO_PKG_VERSION")),
            ..Default::default()
        })
        // Sysman's device types and flags have the core API's values.
        .and(zes_device_ext_properties_t {
            uuid: zes_uuid_t { id: device.properties().uuid },
            type_: core.type_,
            flags: core.flags,
            ..Default::default()
        });
    Ok(())
}

fn state(_: Handle<Device>, mut query: Query<zes_device_state_t>) -> Result<()> {
    query.answer(zes_device_state_t {
        repaired: ZES_REPAIR_STATUS_UNSUPPORTED,
        ..Default::default()
    });
    Ok(())
}

fn memory_properties(memory: Handle<Memory>, mut query: Query<zes_mem_properties_t>) -> Result<()> {
    let device = Instance::get()?.platform.logical(memory.0);
    let (facts, (is_tile, tile)) = (&device.properties, place_of(memory.0)?);
    // The type has no value for "unknown". Only stacked memory has a bus this wide.
    let type_ = if facts.memory_bus_bits >= 1024 { ZES_MEM_TYPE_HBM } else { ZES_MEM_TYPE_DDR };
    query.answer(zes_mem_properties_t {
        type_,
        onSubdevice: is_tile,
        subdeviceId: tile,
        location: if device.is_integrated() { ZES_MEM_LOC_SYSTEM } else { ZES_MEM_LOC_DEVICE },
        physicalSize: facts.memory_bytes,
        busWidth: facts.memory_bus_bits as i32,
        numChannels: -1,
        ..Default::default()
    });
    Ok(())
}

fn memory_state(memory: Handle<Memory>, mut query: Query<zes_mem_state_t>) -> Result<()> {
    let device = Instance::get()?.platform.logical(memory.0);
    query.answer(zes_mem_state_t {
        health: ZES_MEM_HEALTH_UNKNOWN,
        free: device.free_memory()?,
        size: device.properties.memory_bytes,
        ..Default::default()
    });
    Ok(())
}
