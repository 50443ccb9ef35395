//! Allocations, and their sharing between processes.

use std::ffi::{c_char, c_void};
use std::ptr;

use plinth_abi::*;
use plinth_core::device::MemoryKind;
use plinth_core::{Context, ErrorKind, IpcHandle, PhysicalMemory, Release, Result, ensure};

use crate::boundary::*;
use crate::instance::{Device, Instance};

entry_points! {
    zeMemAllocHost => allocate_host,
    zeMemAllocDevice => allocate_device,
    zeMemAllocShared => allocate_shared,
    zeMemFree => free,
    zeMemFreeExt => free_by_policy,
    zeMemGetAllocProperties => properties,
    zeMemGetAddressRange => range,
    zeMemGetIpcHandle => export,
    zeMemGetIpcHandleWithProperties => export_as,
    zeMemGetIpcHandleFromFileDescriptorExp => handle_of_descriptor,
    zeMemGetFileDescriptorFromIpcHandleExp =>
        |context: Handle<Context>, handle, out| give(out, context.descriptor_of(&handle)?),
    // An exported allocation stays open until it is freed, so there is nothing to give back.
    zeMemPutIpcHandle => |_: Handle<Context>, handle: IpcHandle| handle.check(),
    zeMemOpenIpcHandle => open,
    zeMemCloseIpcHandle => free,
}

/// Refuses the extensions that would make an allocation something else than it is.
pub fn refuse_external(chain: Chain) -> Result<()> {
    let is_external = chain.has::<ze_external_memory_export_desc_t>()
        || chain.has::<ze_external_memory_import_fd_t>()
        || chain.has::<ze_external_memory_import_win32_handle_t>()
        || chain.has::<ze_external_memmap_sysmem_ext_desc_t>();
    ensure!(!is_external, Unsupported, "Plinth neither imports nor exports external memory");
    Ok(())
}

fn check_host(desc: &Desc<ze_host_mem_alloc_desc_t>) -> Result<()> {
    flags(desc.flags, (ZE_HOST_MEM_ALLOC_FLAG_MEM_READ_ONLY << 1) - 1, "host memory")?;
    refuse_external(desc.chain())
}

/// The memory ordinal is not looked at: a device has one memory, and programs pass 1 as well as 0.
fn check_device(desc: &Desc<ze_device_mem_alloc_desc_t>) -> Result<()> {
    flags(desc.flags, (ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT << 1) - 1, "device memory")?;
    refuse_external(desc.chain())
}

/// Gives the address that `make` returns, or null if it fails.
pub fn give_address(out: &mut *mut c_void, make: impl FnOnce() -> Result<Address>) -> Result<()> {
    *out = ptr::null_mut();
    give(out, make()? as *mut c_void)
}

fn allocate_host(
    call: Call,
    context: Handle<Context>,
    desc: Desc<ze_host_mem_alloc_desc_t>,
    size: usize,
    alignment: usize,
    out: &mut *mut c_void,
) -> Result<()> {
    give_address(out, || {
        check_host(&desc)?;
        context.allocate(call, MemoryKind::Host, None, size, alignment)
    })
}

fn allocate_device(
    call: Call,
    context: Handle<Context>,
    desc: Desc<ze_device_mem_alloc_desc_t>,
    size: usize,
    alignment: usize,
    device: Handle<Device>,
    out: &mut *mut c_void,
) -> Result<()> {
    give_address(out, || {
        check_device(&desc)?;
        context.allocate(call, MemoryKind::Device, Some(device.id), size, alignment)
    })
}

#[expect(clippy::too_many_arguments, reason = "they are the C function's")]
fn allocate_shared(
    call: Call,
    context: Handle<Context>,
    device_desc: Desc<ze_device_mem_alloc_desc_t>,
    host_desc: Desc<ze_host_mem_alloc_desc_t>,
    size: usize,
    alignment: usize,
    device: Option<Handle<Device>>,
    out: &mut *mut c_void,
) -> Result<()> {
    give_address(out, || {
        check_device(&device_desc).and(check_host(&host_desc))?;
        let is_relaxed = device_desc.chain().has::<ze_relaxed_allocation_limits_exp_desc_t>();
        if let Some(device) = device.as_ref().filter(|_| !is_relaxed) {
            let limit = device.properties().memory_bytes;
            let fits = size as u64 <= limit;
            ensure!(
                fits,
                UnsupportedSize,
                "{size} bytes are larger than the memory, of {limit} bytes"
            );
        }
        context.allocate(call, MemoryKind::Shared, device.map(|device| device.id), size, alignment)
    })
}

fn free(call: Call, context: Handle<Context>, address: Address) -> Result<()> {
    context.free(call, address, Release::Unused)
}

fn free_by_policy(
    call: Call,
    context: Handle<Context>,
    desc: Desc<ze_memory_free_ext_desc_t>,
    address: Address,
) -> Result<()> {
    let blocking = ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE;
    let known = blocking | ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_DEFER_FREE;
    let release = match flags(desc.freePolicy, known, "a free policy")? {
        0 => Release::Unused,
        policy if policy & blocking != 0 => Release::Blocking,
        _ => Release::Deferred,
    };
    context.free(call, address, release)
}

fn properties(
    context: Handle<Context>,
    address: Address,
    mut query: Query<ze_memory_allocation_properties_t>,
    device: Option<&mut ze_device_handle_t>,
) -> Result<()> {
    if let Some(asked) = query.chain().find::<ze_external_memory_export_fd_t>() {
        // Programs get the descriptor of an IPC handle this way, to turn it back into the handle.
        let fd = context.descriptor_of(&context.export(address)?)? as i32;
        query.and(ze_external_memory_export_fd_t { fd, ..asked });
    }
    let info = context.lookup(address);
    query.answer(info.map_or_else(Default::default, |info| ze_memory_allocation_properties_t {
        type_: match info.kind {
            MemoryKind::Host => ZE_MEMORY_TYPE_HOST,
            MemoryKind::Device => ZE_MEMORY_TYPE_DEVICE,
            MemoryKind::Shared => ZE_MEMORY_TYPE_SHARED,
        },
        id: info.id,
        pageSize: plinth_os::memory::page_size() as u64,
        ..Default::default()
    }));
    let devices = &Instance::get()?.devices;
    let owner = info.and_then(|info| info.device).map(|id| devices[id.index()].raw());
    give_if_wanted(device, owner.unwrap_or(ptr::null_mut()));
    Ok(())
}

fn range(
    context: Handle<Context>,
    address: Address,
    base: Option<&mut *mut c_void>,
    size: Option<&mut usize>,
) -> Result<()> {
    let info = context.lookup(address).ok_or_else(|| {
        let cause = format!("{address:#x} is in no allocation");
        ErrorKind::AddressNotFound.because(cause)
    })?;
    give_if_wanted(base, info.address as *mut c_void);
    give_if_wanted(size, info.size);
    Ok(())
}

fn give_handle(out: &mut ze_ipc_mem_handle_t, handle: IpcHandle) -> Result<()> {
    give(&mut out.data, handle.0.map(|byte| byte as c_char))
}

/// The address may also be the handle of physical memory.
fn export(context: Handle<Context>, address: Address, out: &mut ze_ipc_mem_handle_t) -> Result<()> {
    match Handle::<PhysicalMemory>::at(address) {
        Some(memory) => give_handle(out, memory.export()?),
        None => give_handle(out, context.export(address)?),
    }
}

fn export_as(
    context: Handle<Context>,
    address: Address,
    chain: Chain,
    out: &mut ze_ipc_mem_handle_t,
) -> Result<()> {
    let types = chain.find::<ze_ipc_mem_handle_type_ext_desc_t>().map_or(0, |it| it.typeFlags);
    let wants_fabric = types & ZE_IPC_MEM_HANDLE_TYPE_FLAG_FABRIC_ACCESSIBLE != 0;
    ensure!(!wants_fabric, Unsupported, "IPC handles are valid only on this machine");
    export(context, address, out)
}

fn handle_of_descriptor(
    context: Handle<Context>,
    descriptor: u64,
    out: &mut ze_ipc_mem_handle_t,
) -> Result<()> {
    give_handle(out, context.handle_of_descriptor(descriptor)?)
}

fn open(
    call: Call,
    context: Handle<Context>,
    device: Handle<Device>,
    handle: IpcHandle,
    hints: ze_ipc_memory_flags_t,
    out: &mut *mut c_void,
) -> Result<()> {
    give_address(out, || {
        flags(
            hints,
            ZE_IPC_MEMORY_FLAG_BIAS_CACHED | ZE_IPC_MEMORY_FLAG_BIAS_UNCACHED,
            "IPC memory",
        )?;
        context.open(call, device.id, &handle)
    })
}
