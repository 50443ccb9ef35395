//! What buffers and images have in common.

use std::ffi::c_void;
use std::sync::Arc;

use parking_lot::Mutex;
use plinth_core::device::MemoryKind;

use super::flags::Flags;
use super::geometry::{Extent, Layout};
use super::store::Store;
use crate::boundary::*;
use crate::context::Context;
use crate::queue::Queue;

entry_points! {
    clRetainMemObject => retain::<Memory>,
    clReleaseMemObject => release::<Memory>,
    clGetMemObjectInfo => info,
    clSetMemObjectDestructorCallback => add_destructor,
}

type Destructor = Callback<unsafe extern "C" fn(cl_mem, *mut c_void)>;

pub struct Memory {
    pub context: Ref<Context>,
    pub flags: Flags,
    pub(super) store: Arc<Store>,
    /// Its first byte, in the store.
    pub address: Address,
    pub size: usize,
    /// The program's memory that it was told to use.
    pub(super) host: Option<Layout>,
    /// The buffer that it is made from.
    pub(super) parent: Option<Ref<Memory>>,
    pub image: Option<Image>,
    pub(super) properties: Properties,
    pub(super) state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub mappings: Vec<Mapping>,
    /// Each with the handle that it is given.
    destructors: Vec<(Destructor, Address)>,
}

/// A box that the host has mapped.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    pub view: Layout,
    pub stored: Layout,
    pub extent: Extent,
    pub is_written: bool,
}

pub struct Image {
    /// Its `cl_mem_object_type`.
    pub(super) kind: u32,
    pub(super) format: cl_image_format,
    pub(super) desc: plinth_core::device::ImageDesc,
    /// For each of the context's devices.
    pub cores: Vec<Arc<plinth_core::Image>>,
}

impl Object for Memory {
    type Opaque = _cl_mem;
    const NAME: &'static &'static str = &"a memory object";
    const INVALID: i32 = CL_INVALID_MEM_OBJECT;
}

impl Memory {
    /// Refuses it unless it is a buffer of the queue's context.
    pub(super) fn require_buffer(&self, queue: &Queue) -> Result<()> {
        ensure!(self.image.is_none(), CL_INVALID_MEM_OBJECT, "the memory object is an image");
        queue.context.require_same(&self.context, "the buffer")
    }

    /// The address of some bytes of a buffer of the queue's context.
    pub(super) fn range(&self, queue: &Queue, offset: usize, size: usize) -> Result<Address> {
        self.require_buffer(queue)?;
        ensure!(
            offset.checked_add(size).is_some_and(|end| end <= self.size),
            CL_INVALID_VALUE,
            "{size} bytes at offset {offset} are outside a buffer of {}",
            self.size
        );
        Ok(self.address + offset)
    }

    pub(super) fn as_image(&self) -> Result<&Image> {
        self.image
            .as_ref()
            .ok_or_else(|| Error::new(CL_INVALID_MEM_OBJECT, "the memory object is a buffer"))
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let images = self.image.iter().flat_map(|image| &image.cores);
        release_objects(function::clReleaseMemObject, images.map(|image| &image.object));
        let destructors = std::mem::take(&mut self.state.get_mut().destructors);
        if !destructors.is_empty() {
            // Programs free the host's memory in these, so no command may still use it. A parent's
            // own come later.
            let parent = self.parent.take();
            self.context.core.after_work(move || {
                for (destructor, handle) in destructors.into_iter().rev() {
                    // SAFETY: the program gave this function to be called like this, on any thread.
                    unsafe { (destructor.function)(handle as cl_mem, destructor.data()) };
                }
                drop(parent);
            });
        }
    }
}

fn info(memory: Ref<Memory>, name: u32, out: Info) -> Result<()> {
    let host_pointer = memory.host.map_or(0, |host| host.address);
    match name {
        CL_MEM_TYPE => {
            out.u32(memory.image.as_ref().map_or(CL_MEM_OBJECT_BUFFER, |image| image.kind))
        }
        CL_MEM_FLAGS => out.u64(memory.flags.0),
        CL_MEM_SIZE => out.size(memory.size),
        CL_MEM_HOST_PTR => out.size(host_pointer),
        CL_MEM_MAP_COUNT => out.u32(memory.state.lock().mappings.len() as u32),
        CL_MEM_REFERENCE_COUNT => out.u32(memory.count()),
        CL_MEM_CONTEXT => out.pointer(memory.context.raw()),
        CL_MEM_ASSOCIATED_MEMOBJECT => {
            out.pointer(memory.parent.as_ref().map(Ref::raw).unwrap_or_default())
        }
        CL_MEM_OFFSET => {
            out.size(memory.parent.as_ref().map_or(0, |parent| memory.address - parent.address))
        }
        CL_MEM_USES_SVM_POINTER => {
            let found = memory.context.core.lookup(host_pointer);
            out.bool(found.is_some_and(|it| it.kind == MemoryKind::Shared))
        }
        CL_MEM_PROPERTIES => out.array(&memory.properties.0),
        _ => out.unknown(name),
    }
}

fn add_destructor(memory: Ref<Memory>, destructor: Destructor) -> Result<()> {
    memory.state.lock().destructors.push((destructor, memory.raw() as Address));
    Ok(())
}
