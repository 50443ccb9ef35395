//! Virtual and physical memory.

use std::ffi::c_void;

use plinth_abi::*;
use plinth_core::device::Access;
use plinth_core::{Context, PhysicalMemory, Result};

use super::memory::{give_address, refuse_external};
use crate::boundary::*;
use crate::instance::Device;

entry_points! {
    zeVirtualMemQueryPageSize => page_size,
    zeVirtualMemReserve => reserve,
    zeVirtualMemFree => |context: Handle<Context>, address, size| context.unreserve(address, size),
    zeVirtualMemMap => map,
    zeVirtualMemUnmap => |context: Handle<Context>, address, size| context.unmap(address, size),
    zeVirtualMemSetAccessAttribute => protect,
    zeVirtualMemGetAccessAttribute => access,
    zePhysicalMemCreate => create,
    zePhysicalMemDestroy => |_: Handle<Context>, memory: Closing<PhysicalMemory>| memory.destroy(),
    zePhysicalMemGetProperties => properties,
}

const ACCESSES: &[(u32, Access)] = &[
    (ZE_MEMORY_ACCESS_ATTRIBUTE_NONE, Access::None),
    (ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE, Access::ReadWrite),
    (ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY, Access::Read),
];

fn page_size(
    context: Handle<Context>,
    _: Handle<Device>,
    _size: usize,
    out: &mut usize,
) -> Result<()> {
    give(out, context.page_size())
}

fn reserve(
    call: Call,
    context: Handle<Context>,
    hint: Address,
    size: usize,
    out: &mut *mut c_void,
) -> Result<()> {
    give_address(out, || context.reserve(call, hint, size))
}

fn map(
    context: Handle<Context>,
    address: Address,
    size: usize,
    memory: Handle<PhysicalMemory>,
    offset: usize,
    access: ze_memory_access_attribute_t,
) -> Result<()> {
    context.map(address, size, memory.shared(), offset, choice(access, ACCESSES, "access")?)
}

fn protect(
    context: Handle<Context>,
    address: Address,
    size: usize,
    access: ze_memory_access_attribute_t,
) -> Result<()> {
    context.protect(address, size, choice(access, ACCESSES, "access")?)
}

fn access(
    context: Handle<Context>,
    address: Address,
    size: usize,
    attribute: &mut ze_memory_access_attribute_t,
    extent: &mut usize,
) -> Result<()> {
    let (access, length) = context.access(address, size)?;
    let row = ACCESSES.iter().find(|(_, known)| *known == access);
    *attribute = row.map_or(ZE_MEMORY_ACCESS_ATTRIBUTE_NONE, |row| row.0);
    give(extent, length)
}

fn create(
    call: Call,
    context: Handle<Context>,
    device: Option<Handle<Device>>,
    desc: Desc<ze_physical_mem_desc_t>,
    out: NewHandle<PhysicalMemory>,
) -> Result<()> {
    let on_host = ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_HOST;
    let place =
        flags(desc.flags, ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_DEVICE | on_host, "physical memory")?;
    let device = device.filter(|_| place & on_host == 0).map(|device| device.id);
    let imported = desc.chain().find::<ze_external_memory_import_fd_t>();
    if let Some(imported) = imported.filter(|it| it.flags == ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_FD)
    {
        return out.set(PhysicalMemory::import(call, &context, device, imported.fd, desc.size)?);
    }
    refuse_external(desc.chain())?;
    out.set(PhysicalMemory::new(call, &context, device, desc.size)?)
}

fn properties(
    _: Handle<Context>,
    memory: Handle<PhysicalMemory>,
    mut query: Query<ze_physical_mem_properties_t>,
) -> Result<()> {
    let (id, size) = (memory.object.id, memory.size() as u64);
    query.answer(ze_physical_mem_properties_t { id, size, ..Default::default() });
    Ok(())
}
