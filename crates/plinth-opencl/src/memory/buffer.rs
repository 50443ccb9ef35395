//! Making buffers and sub-buffers.

use std::ffi::c_void;

use super::flags::Flags;
use super::geometry::Layout;
use super::object::Memory;
use super::store::Store;
use crate::boundary::*;
use crate::context::Context;
use crate::device_info::BUFFER_ALIGNMENT;

entry_points! {
    clCreateBuffer => |call, context, flags, size, host| create(call, context, Properties::default(), flags, size, host),
    clCreateBufferWithProperties => create,
    clCreateSubBuffer => create_part,
}

fn create(
    call: Call,
    context: Ref<Context>,
    properties: Properties,
    flags: u64,
    size: usize,
    host: Address,
) -> Result<Ref<Memory>> {
    properties.allow(&[], CL_INVALID_PROPERTY)?;
    let flags = Flags::new(if flags == 0 { CL_MEM_READ_WRITE } else { flags })?;
    context.require_allocatable(size, CL_INVALID_BUFFER_SIZE)?;
    flags.require_pointer(host)?;
    let extent = [size, 1, 1];
    let host = Layout::packed(host, extent);
    let store = Store::new(call, &context, flags, extent, host)?;
    Ok(Ref::new(Memory {
        context,
        flags,
        address: store.address,
        store,
        size,
        host: flags.has(CL_MEM_USE_HOST_PTR).then_some(host),
        parent: None,
        image: None,
        properties,
        state: Default::default(),
    }))
}

fn create_part(
    buffer: Ref<Memory>,
    flags: u64,
    kind: u32,
    region: *const c_void,
) -> Result<Ref<Memory>> {
    let is_whole_buffer = buffer.image.is_none() && buffer.parent.is_none();
    ensure!(
        is_whole_buffer,
        CL_INVALID_MEM_OBJECT,
        "the memory object is an image or a sub-buffer"
    );
    let flags = buffer.flags.inherit(flags)?;
    ensure!(
        kind == CL_BUFFER_CREATE_TYPE_REGION,
        CL_INVALID_VALUE,
        "{kind:#x} is no way to make a sub-buffer"
    );
    ensure!(!region.is_null(), CL_INVALID_VALUE, "the region is null");
    // SAFETY: it is not null, so it points to what `kind` says.
    let cl_buffer_region { origin, size } =
        unsafe { region.cast::<cl_buffer_region>().read_unaligned() };
    ensure!(size > 0, CL_INVALID_BUFFER_SIZE, "the region is empty");
    let fits = origin.checked_add(size).is_some_and(|end| end <= buffer.size);
    ensure!(
        fits,
        CL_INVALID_VALUE,
        "{size} bytes at offset {origin} are outside a buffer of {}",
        buffer.size
    );
    ensure!(
        origin.is_multiple_of(BUFFER_ALIGNMENT),
        CL_MISALIGNED_SUB_BUFFER_OFFSET,
        "the origin, {origin}, is not a multiple of {BUFFER_ALIGNMENT}"
    );
    Ok(Ref::new(Memory {
        context: buffer.context.clone(),
        flags,
        store: buffer.store.clone(),
        address: buffer.address + origin,
        size,
        host: buffer.host.map(|host| host.at([origin, 0, 0])),
        parent: Some(buffer),
        image: None,
        properties: Properties::default(),
        state: Default::default(),
    }))
}
