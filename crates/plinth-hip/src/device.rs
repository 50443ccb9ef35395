//! A device, with what HIP keeps for each: the null stream, limits, pools and loaded modules.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use plinth_spirv::vendor::Target;
use plinth_ze::{Allocation, CommandList, Context, Layer, MemoryKind, Order, QueueOptions};

use crate::contexts::Contexts;
use crate::error::{Error, Result};
use crate::fault::Fault;
use crate::foreign;
use crate::handle::Handle;
use crate::marker::Markers;
use crate::memory::{Memory, heap, pool};
use crate::module::Loaded;
use crate::properties::Properties;
use crate::stream::{Activity, Stream};

pub struct Device {
    pub ordinal: i32,
    pub ze: plinth_ze::Device,
    pub context: Context,
    pub properties: Properties,
    /// Whether it is the CPU, whose memory is the host's even where it is listed as a discrete device.
    pub shares_memory: bool,
    /// Plinth's own extension, if the driver is Plinth's.
    pub layer: Option<Layer>,
    /// Whether textures are made of bindless images where they can be.
    pub has_texture_units: bool,
    /// How many of its textures are not, although it has texture units.
    pub decoded_textures: AtomicUsize,
    /// Whether the program's modules have been loaded ahead of their use.
    pub is_preloaded: AtomicBool,
    pub markers: Markers,
    /// What it takes, if its driver is [another vendor's](crate::foreign).
    pub foreign: Option<Target>,
    /// The stack limit, for the kernels that are rewritten for such a driver.
    pub stack_bytes: AtomicUsize,
    pub activity: Activity,
    pub fault: Fault,
    pub contexts: Contexts,
    /// The bytes of device memory that this process holds.
    pub used: AtomicUsize,
    /// If its memory is the host's, the bytes that were available at the first query.
    pub available: OnceLock<usize>,
    /// Whether a kernel has been given a pointer to the program's own, pageable, memory.
    pub kernels_use_pageable: AtomicBool,
    /// Whether another device has had access to its memory, or has copied or filled any.
    pub is_used_by_others: AtomicBool,
    pub settings: Mutex<Settings>,
    pub modules: Mutex<HashMap<Handle, Arc<Loaded>>>,
    null_stream: Mutex<Option<Arc<Stream>>>,
    /// For the runtime's own commands, which must not wait behind the program's work.
    own_list: Mutex<Option<CommandList>>,
}

/// What a program can set. A reset restores the defaults.
pub struct Settings {
    pub flags: u32,
    /// By `hipLimit_t`: the stack, the printf buffer and the heap. Then CUDA's: the depth of waits in
    /// kernels, pending launches and the size of a fetch. The second, fourth and sixth have no effect.
    pub limits: [usize; 6],
    /// The queues for launches from kernels that are not in use.
    pub spare_queues: Vec<Memory>,
    pub heaps: heap::Heaps,
    pub cache_config: u32,
    /// The devices that have enabled access to this one's memory.
    pub accessed_by: BTreeSet<i32>,
    /// The default pool and the current one, once either has been needed.
    pub pools: Option<[Handle; 2]>,
}

impl Settings {
    pub const STACK_LIMIT: usize = 0;
    pub const HEAP_LIMIT: usize = 2;
    pub const PENDING_LAUNCHES: usize = 4;
    pub const LAST_CUDA_LIMIT: usize = 5;
}

impl Default for Settings {
    fn default() -> Self {
        let limits = [1 << 10, 1 << 20, 8 << 20, 2, 2048, 64];
        Self {
            flags: 0,
            limits,
            spare_queues: Vec::new(),
            heaps: heap::Heaps::default(),
            cache_config: 0,
            accessed_by: BTreeSet::new(),
            pools: None,
        }
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Device {
    pub fn new(ordinal: i32, context: &Context, ze: plinth_ze::Device) -> Result<Self> {
        let properties = Properties::of(&ze, ordinal)?;
        let layer = Layer::of(ze.driver());
        let shares_memory = layer.is_some() && ze.properties()?.vendorId == 0;
        Ok(Self {
            layer,
            has_texture_units: layer.is_some() && !shares_memory && ze.has_bindless_images(),
            decoded_textures: AtomicUsize::new(0),
            is_preloaded: AtomicBool::new(false),
            ordinal,
            ze,
            context: context.clone(),
            shares_memory,
            properties,
            markers: Markers::new(context, &ze)?,
            foreign: Layer::of(ze.driver())
                .is_none()
                .then(|| foreign::target_of(&ze))
                .transpose()?,
            stack_bytes: AtomicUsize::new(0),
            activity: Activity::default(),
            fault: Fault::default(),
            contexts: Contexts::default(),
            used: AtomicUsize::new(0),
            available: OnceLock::new(),
            kernels_use_pageable: AtomicBool::new(false),
            is_used_by_others: AtomicBool::new(false),
            settings: Mutex::default(),
            modules: Mutex::default(),
            null_stream: Mutex::new(None),
            own_list: Mutex::new(None),
        })
    }

    pub fn null_stream(&'static self) -> Result<Arc<Stream>> {
        let mut slot = self.null_stream.lock();
        let stream = match slot.take() {
            Some(stream) => stream,
            None => Stream::null(self)?,
        };
        Ok(slot.insert(stream).clone())
    }

    pub fn existing_null_stream(&self) -> Option<Arc<Stream>> {
        self.null_stream.lock().clone()
    }

    pub fn synchronise(&self) -> Result {
        self.activity.complete_within(Duration::MAX)?;
        pool::trim_to_thresholds();
        self.fault.check()
    }

    /// Fails if work in any stream has, whether or not anything has waited for that stream.
    pub fn look_for_fault(&self) -> Result {
        self.fault.check()?;
        // The context's status covers other devices too, so the streams must confirm a fault.
        if !self.activity.is_idle() && self.context.status().is_err() {
            self.activity.complete_within(Duration::ZERO)?;
        }
        Ok(())
    }

    /// Drops all that the device itself holds, and restores its settings. It must be idle.
    pub fn clear(&self) {
        self.null_stream.lock().take();
        self.activity.clear();
        self.modules.lock().clear();
        self.own_list.lock().take();
        *self.settings.lock() = Settings::default();
        self.fault.clear();
    }

    pub fn allocate(&self, kind: MemoryKind, size: usize) -> Result<Allocation> {
        self.fault.check()?;
        Ok(Allocation::new(&self.context, &self.ze, kind, size)?)
    }

    /// Writes `value` to device memory now.
    ///
    /// # Safety
    /// There is room for it at `address`.
    pub unsafe fn upload<T: ?Sized>(&self, address: usize, value: &T) -> Result {
        let from = std::ptr::from_ref(value).cast();
        // SAFETY: guaranteed by the caller, and `value` outlives the wait.
        self.at_once(|list| unsafe {
            list.copy(address as _, from, size_of_val(value), Order::NONE)
        })
    }

    /// Reads device memory now.
    ///
    /// # Safety
    /// There is a valid value of that size at `address`.
    pub unsafe fn download<T: ?Sized>(&self, value: &mut T, address: usize) -> Result {
        let (size, to) = (size_of_val(value), std::ptr::from_mut(value).cast());
        // SAFETY: guaranteed by the caller, and `value` outlives the wait.
        self.at_once(|list| unsafe { list.copy(to, address as _, size, Order::NONE) })
    }

    /// Runs commands outside every stream, and waits for them.
    pub fn at_once<E: Into<Error>>(
        &self,
        append: impl FnOnce(&CommandList) -> Result<(), E>,
    ) -> Result {
        let mut slot = self.own_list.lock();
        let list = match slot.take() {
            Some(list) => list,
            None => CommandList::immediate(&self.context, &self.ze, QueueOptions::default())?,
        };
        let list = slot.insert(list);
        let appended = append(list).map_err(E::into);
        appended.and(self.fault.note(list.synchronise()))
    }
}
