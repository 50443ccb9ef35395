//! Memory that kernels take as plain pointers: shared virtual memory, and Intel's unified shared
//! memory. The host may touch all shared virtual memory at any time, so a mapping only orders.

use std::ffi::c_void;

use plinth_core::device::MemoryKind;
use plinth_core::{Command, Release};

use crate::boundary::*;
use crate::context::Context;
use crate::device_info::BUFFER_ALIGNMENT;
use crate::enqueue::Events;
use crate::memory::mapping::Access;
use crate::memory::transfer::{Pattern, check_migration};
use crate::platform::{AnyDevice, Device, Instance};
use crate::queue::Queue;

entry_points! {
    clSVMAlloc => allocate_virtual,
    clSVMFree => |call, context, address| free(call, context, address, Release::Unused).map(|()| Nothing),
    clEnqueueSVMFree => enqueue_free,
    clEnqueueSVMMemcpy => copy::<CL_COMMAND_SVM_MEMCPY>,
    clEnqueueSVMMemFill => fill::<CL_COMMAND_SVM_MEMFILL>,
    clEnqueueSVMMap => map,
    clEnqueueSVMUnmap => |queue, address, events| hint(queue, address, CL_COMMAND_SVM_UNMAP, events),
    clEnqueueSVMMigrateMem => migrate_virtual,

    clHostMemAllocINTEL => |call, context, properties, size, alignment| {
        allocate_unified(call, context, MemoryKind::Host, None, properties, size, alignment)
    },
    clDeviceMemAllocINTEL => |call, context, device: &'static Device, properties, size, alignment| {
        allocate_unified(call, context, MemoryKind::Device, Some(device), properties, size, alignment)
    },
    clSharedMemAllocINTEL => |call, context, device: AnyDevice, properties, size, alignment| {
        allocate_unified(call, context, MemoryKind::Shared, device.0, properties, size, alignment)
    },
    clMemFreeINTEL => |call, context, address| free(call, context, address, Release::Unused),
    clMemBlockingFreeINTEL => |call, context, address| free(call, context, address, Release::Blocking),
    clGetMemAllocInfoINTEL => info,
    clEnqueueMemcpyINTEL => copy::<CL_COMMAND_MEMCPY_INTEL>,
    clEnqueueMemFillINTEL => fill::<CL_COMMAND_MEMFILL_INTEL>,
    clEnqueueMemsetINTEL => set,
    clEnqueueMigrateMemINTEL => migrate_unified,
    clEnqueueMemAdviseINTEL => |queue, address, _size: usize, _advice: u32, events| {
        hint(queue, address, CL_COMMAND_MEMADVISE_INTEL, events)
    },
}

fn allocate(
    call: Call,
    context: &Context,
    kind: MemoryKind,
    device: Option<&Device>,
    size: usize,
    alignment: u32,
) -> Result<*mut c_void> {
    context.require_allocatable(size, CL_INVALID_BUFFER_SIZE)?;
    let alignment = alignment as usize;
    let is_valid = alignment == 0 || alignment.is_power_of_two();
    ensure!(is_valid, CL_INVALID_VALUE, "an alignment of {alignment} is not a power of two");
    let alignment = if alignment <= BUFFER_ALIGNMENT { 0 } else { alignment };
    Ok(context.core.allocate(call, kind, device.map(|device| device.id), size, alignment)?
        as *mut c_void)
}

fn allocate_virtual(
    call: Call,
    context: Ref<Context>,
    flags: u64,
    size: usize,
    alignment: u32,
) -> Result<*mut c_void> {
    let access = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
    let has_atomics = context.is_on_host() && flags & CL_MEM_SVM_FINE_GRAIN_BUFFER != 0;
    let known =
        access | CL_MEM_SVM_FINE_GRAIN_BUFFER | if has_atomics { CL_MEM_SVM_ATOMICS } else { 0 };
    let is_valid = flags & !known == 0 && (flags & access).count_ones() <= 1;
    ensure!(is_valid, CL_INVALID_VALUE, "{flags:#x} is not a valid set of flags here");
    allocate(call, &context, MemoryKind::Shared, None, size, alignment)
}

fn allocate_unified(
    call: Call,
    context: Ref<Context>,
    kind: MemoryKind,
    device: Option<&Device>,
    properties: Properties,
    size: usize,
    alignment: u32,
) -> Result<*mut c_void> {
    device.map(|device| context.index_of(device)).transpose()?;
    // Every flag is a hint.
    properties.allow(&[CL_MEM_ALLOC_FLAGS_INTEL], CL_INVALID_PROPERTY)?;
    allocate(call, &context, kind, device, size, alignment)
}

fn free(call: Call, context: Ref<Context>, address: Address, release: Release) -> Result<()> {
    if address != 0 {
        context.core.free(call, address, release)?;
    }
    Ok(())
}

type Freeing = Callback<unsafe extern "C" fn(cl_command_queue, u32, *mut *mut c_void, *mut c_void)>;

fn enqueue_free(
    queue: Ref<Queue>,
    count: u32,
    pointers: *mut *mut c_void,
    callback: Option<Freeing>,
    events: Events,
) -> Result<()> {
    ensure!(
        (count == 0) == pointers.is_null(),
        CL_INVALID_VALUE,
        "a list of {count} pointers is at {pointers:p}"
    );
    // SAFETY: the array has `count` elements.
    let addresses = unsafe { array(pointers.cast::<Address>(), count as usize) }?.to_vec();
    let (context, handle) = (queue.context.clone(), queue.raw() as Address);
    let site = events.call.site();
    let command = Command::call(move || match callback {
        // SAFETY: the program gave this function to be called like this, on any thread.
        Some(callback) => unsafe {
            (callback.function)(
                handle as _,
                count,
                addresses.clone().as_mut_ptr().cast(),
                callback.data(),
            );
        },
        None => caused_by(site.clone(), || {
            implicit_call::<OpenCl, _>(function::clEnqueueSVMFree.name, |call| {
                for &address in &addresses {
                    // Nobody is left to tell of a bad pointer but the checker, which has been told.
                    let _ = free(call, context.clone(), address, Release::Deferred);
                }
            })
        }),
    });
    events.enqueue(&queue, CL_COMMAND_SVM_FREE, command)
}

fn copy<const KIND: u32>(
    queue: Ref<Queue>,
    is_blocking: bool,
    to: Address,
    from: Address,
    size: usize,
    events: Events,
) -> Result<()> {
    ensure!(size == 0 || to != 0 && from != 0, CL_INVALID_VALUE, "a pointer is null");
    ensure!(
        to.abs_diff(from) >= size,
        CL_MEM_COPY_OVERLAP,
        "the source and the destination overlap"
    );
    let command = queue.list.copy(events.call, to, from, size)?;
    events.blocking(is_blocking).enqueue(&queue, KIND, command)
}

fn fill<const KIND: u32>(
    queue: Ref<Queue>,
    to: Address,
    pattern: Pattern,
    size: usize,
    events: Events,
) -> Result<()> {
    let command = queue.list.fill(events.call, to, size, pattern.repeated(to, size)?)?;
    events.enqueue(&queue, KIND, command)
}

fn set(queue: Ref<Queue>, to: Address, value: i32, size: usize, events: Events) -> Result<()> {
    let command = queue.list.fill(events.call, to, size, &[value as u8])?;
    events.enqueue(&queue, CL_COMMAND_MEMFILL_INTEL, command)
}

/// A command about some memory that only orders.
fn hint(queue: Ref<Queue>, address: Address, kind: u32, events: Events) -> Result<()> {
    ensure!(address != 0, CL_INVALID_VALUE, "the pointer is null");
    events.enqueue(&queue, kind, Command::empty())
}

fn map(
    queue: Ref<Queue>,
    access: Access,
    address: Address,
    size: usize,
    events: Events,
) -> Result<()> {
    ensure!(size > 0, CL_INVALID_VALUE, "no bytes are to be mapped");
    hint(queue, address, CL_COMMAND_SVM_MAP, events.blocking(access.is_blocking()))
}

fn migrate_virtual(
    queue: Ref<Queue>,
    count: u32,
    pointers: *mut *const c_void,
    _sizes: Address,
    flags: u64,
    events: Events,
) -> Result<()> {
    check_migration(flags)?;
    // SAFETY: the array has `count` elements.
    let addresses = unsafe { array(pointers.cast::<Address>(), count as usize) }?;
    hint(queue, addresses.iter().copied().min().unwrap_or(0), CL_COMMAND_SVM_MIGRATE_MEM, events)
}

fn migrate_unified(
    queue: Ref<Queue>,
    address: Address,
    size: usize,
    flags: u64,
    events: Events,
) -> Result<()> {
    check_migration(flags)?;
    if flags & CL_MIGRATE_MEM_OBJECT_HOST != 0 {
        return hint(queue, address, CL_COMMAND_MIGRATEMEM_INTEL, events);
    }
    let command = queue.list.prefetch(address, size)?;
    events.enqueue(&queue, CL_COMMAND_MIGRATEMEM_INTEL, command)
}

fn info(context: Ref<Context>, address: Address, name: u32, out: Info) -> Result<()> {
    let found = context.core.lookup(address);
    match name {
        CL_MEM_ALLOC_TYPE_INTEL => out.u32(match found.map(|it| it.kind) {
            None => CL_MEM_TYPE_UNKNOWN_INTEL,
            Some(MemoryKind::Host) => CL_MEM_TYPE_HOST_INTEL,
            Some(MemoryKind::Device) => CL_MEM_TYPE_DEVICE_INTEL,
            Some(MemoryKind::Shared) => CL_MEM_TYPE_SHARED_INTEL,
        }),
        CL_MEM_ALLOC_BASE_PTR_INTEL => out.size(found.map_or(0, |it| it.address)),
        CL_MEM_ALLOC_SIZE_INTEL => out.size(found.map_or(0, |it| it.size)),
        CL_MEM_ALLOC_DEVICE_INTEL => {
            let devices = &Instance::get()?.devices;
            out.pointer(
                found
                    .and_then(|it| it.device)
                    .map(|id| devices[id.index()].raw())
                    .unwrap_or_default(),
            )
        }
        _ if u64::from(name) == CL_MEM_ALLOC_FLAGS_INTEL => out.u64(0),
        _ => out.unknown(name),
    }
}
