//! The commands of a list. Each `# Safety` section adds to the contract of [`CommandList`].

use std::ffi::c_void;

use std::ptr::{from_ref, null, null_mut};

use plinth_abi::*;

use crate::{CommandList, Device, Event, Image, Kernel, Result, call};

/// The events that a command waits for, and the one that it signals when it has completed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order<'a> {
    pub signal: Option<&'a Event>,
    pub wait: &'a [&'a Event],
}

impl<'a> Order<'a> {
    /// Only the list's own order.
    pub const NONE: Self = Self { signal: None, wait: &[] };

    pub fn signal(event: &'a Event) -> Self {
        Self { signal: Some(event), wait: &[] }
    }

    pub fn after(events: &'a [&'a Event]) -> Self {
        Self { signal: None, wait: events }
    }
}

/// A box within pitched memory. Its width and the pitches are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub base: *mut c_void,
    pub bounds: ze_copy_region_t,
    pub pitch: u32,
    pub slice_pitch: u32,
}

/// Appends a command under the list's lock; with an [`Order`], passes its three arguments last.
macro_rules! append {
    ($list:ident, $name:ident($($argument:expr),*), $order:ident) => {{
        let signal = $order.signal.map_or(null_mut(), Event::raw);
        let mut events: Vec<_> = $order.wait.iter().map(|event| event.raw()).collect();
        let count = events.len() as u32;
        let wait = if count == 0 { null_mut() } else { events.as_mut_ptr() };
        append!($list, $name($($argument,)* signal, count, wait))
    }};
    ($list:ident, $name:ident($($argument:expr),*)) => {{
        let _appending = $list.appending.lock();
        // SAFETY: the lock is held, and the method's caller vouches for the arguments.
        unsafe {
            call!($list.context.driver(), $name($list.raw(), $($argument),*))
                .and_then(|()| $list.keep_order())
        }
    }};
}

fn group_count([x, y, z]: [u32; 3]) -> ze_group_count_t {
    ze_group_count_t { groupCountX: x, groupCountY: y, groupCountZ: z }
}

fn or_whole(region: Option<&ze_image_region_t>) -> *const ze_image_region_t {
    region.map_or(null(), from_ref)
}

impl CommandList {
    /// # Safety
    /// The list's lock is held.
    unsafe fn keep_order(&self) -> Result<()> {
        if !self.needs_barriers {
            return Ok(());
        }
        let driver = self.context.driver();
        // SAFETY: guaranteed by the caller.
        unsafe { call!(driver, zeCommandListAppendBarrier(self.raw(), null_mut(), 0, null_mut())) }
    }

    /// # Safety
    /// The kernel is sound with its current arguments, group size and this many groups.
    pub unsafe fn launch(&self, kernel: &Kernel, groups: [u32; 3], order: Order<'_>) -> Result<()> {
        append!(self, zeCommandListAppendLaunchKernel(kernel.raw(), &group_count(groups)), order)
    }

    /// Like [`Self::launch`], with all the groups running at once.
    ///
    /// # Safety
    /// As for [`Self::launch`].
    pub unsafe fn launch_cooperative(
        &self,
        kernel: &Kernel,
        groups: [u32; 3],
        order: Order<'_>,
    ) -> Result<()> {
        let groups = group_count(groups);
        append!(self, zeCommandListAppendLaunchCooperativeKernel(kernel.raw(), &groups), order)
    }

    /// # Safety
    /// Both pointers are valid for `size` bytes, and the ranges do not overlap.
    pub unsafe fn copy(
        &self,
        to: *mut c_void,
        from: *const c_void,
        size: usize,
        order: Order<'_>,
    ) -> Result<()> {
        append!(self, zeCommandListAppendMemoryCopy(to, from, size), order)
    }

    /// # Safety
    /// Both boxes lie in valid memory, and do not overlap.
    pub unsafe fn copy_region(&self, to: &Region, from: &Region, order: Order<'_>) -> Result<()> {
        append!(
            self,
            zeCommandListAppendMemoryCopyRegion(
                to.base,
                &to.bounds,
                to.pitch,
                to.slice_pitch,
                from.base,
                &from.bounds,
                from.pitch,
                from.slice_pitch
            ),
            order
        )
    }

    /// Repeats `pattern`, which is copied now, over `size` bytes.
    ///
    /// # Safety
    /// `to` is valid for `size` bytes.
    pub unsafe fn fill(
        &self,
        to: *mut c_void,
        pattern: &[u8],
        size: usize,
        order: Order<'_>,
    ) -> Result<()> {
        let (pattern, length) = (pattern.as_ptr().cast(), pattern.len());
        append!(self, zeCommandListAppendMemoryFill(to, pattern, length, size), order)
    }

    /// Copies packed pixels into a region of an image, or into all of it.
    ///
    /// # Safety
    /// `from` holds that many pixels.
    pub unsafe fn copy_to_image(
        &self,
        to: &Image,
        region: Option<&ze_image_region_t>,
        from: *const c_void,
        order: Order<'_>,
    ) -> Result<()> {
        append!(
            self,
            zeCommandListAppendImageCopyFromMemory(to.raw(), from, or_whole(region)),
            order
        )
    }

    /// Copies pixels from rows and slices that are `pitches` apart into a region of an image.
    ///
    /// # Safety
    /// `from` holds that many pixels.
    pub unsafe fn copy_pitched_to_image(
        &self,
        to: &Image,
        region: &ze_image_region_t,
        from: *const c_void,
        [row, slice]: [u32; 2],
        order: Order<'_>,
    ) -> Result<()> {
        append!(
            self,
            zeCommandListAppendImageCopyFromMemoryExt(to.raw(), from, region, row, slice),
            order
        )
    }

    /// Copies a region of an image, or all of it, to packed pixels.
    ///
    /// # Safety
    /// `to` has room for that many pixels.
    pub unsafe fn copy_from_image(
        &self,
        to: *mut c_void,
        from: &Image,
        region: Option<&ze_image_region_t>,
        order: Order<'_>,
    ) -> Result<()> {
        append!(self, zeCommandListAppendImageCopyToMemory(to, from.raw(), or_whole(region)), order)
    }

    /// # Safety
    /// The range lies in one shared allocation.
    pub unsafe fn prefetch(&self, start: *const c_void, size: usize) -> Result<()> {
        append!(self, zeCommandListAppendMemoryPrefetch(start, size))
    }

    /// # Safety
    /// The range lies in one shared allocation, and the device is the context's.
    pub unsafe fn advise(
        &self,
        device: &Device,
        start: *const c_void,
        size: usize,
        advice: ze_memory_advice_t,
    ) -> Result<()> {
        append!(self, zeCommandListAppendMemAdvise(device.raw(), start, size, advice))
    }

    /// Runs a closed list as one command of this immediate one.
    ///
    /// # Safety
    /// `recorded` and all that its commands name outlive the command.
    pub unsafe fn execute(&self, recorded: &Self, order: Order<'_>) -> Result<()> {
        append!(self, zeCommandListImmediateAppendCommandListsExp(1, &mut recorded.raw()), order)
    }

    /// # Safety
    /// The event outlives the command.
    pub unsafe fn reset_event(&self, event: &Event) -> Result<()> {
        append!(self, zeCommandListAppendEventReset(event.raw()))
    }

    /// Orders later commands after all earlier ones.
    ///
    /// # Safety
    /// The events outlive the command.
    pub unsafe fn barrier(&self, order: Order<'_>) -> Result<()> {
        append!(self, zeCommandListAppendBarrier(), order)
    }

    /// # Safety
    /// The events outlive the command.
    pub unsafe fn wait(&self, events: &[&Event]) -> Result<()> {
        let mut events: Vec<_> = events.iter().map(|event| event.raw()).collect();
        append!(self, zeCommandListAppendWaitOnEvents(events.len() as u32, events.as_mut_ptr()))
    }
}
