//! A device, with what HIP keeps for each: the null stream, limits, pools and loaded modules.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use parking_lot::Mutex;
use plinth_ze::{Allocation, CommandList, Context, MemoryKind, Order, QueueOptions};

use crate::error::Result;
use crate::handle::Handle;
use crate::marker::Markers;
use crate::memory::{self, pool};
use crate::module::Loaded;
use crate::properties::Properties;
use crate::stream::{STREAMS, Stream};
use crate::{array, texture};

pub struct Device {
    pub ordinal: i32,
    pub ze: plinth_ze::Device,
    pub context: Context,
    pub properties: Properties,
    pub markers: Markers,
    /// The bytes of device memory that this process holds.
    pub used: AtomicUsize,
    /// Whether another runtime has the context, and may allocate in it.
    pub shared: AtomicBool,
    pub settings: Mutex<Settings>,
    pub modules: Mutex<HashMap<Handle, Arc<Loaded>>>,
    null_stream: Mutex<Option<Arc<Stream>>>,
    /// For the runtime's own commands, which must not wait behind the program's work.
    own_list: Mutex<Option<CommandList>>,
}

/// What a program can set, and a reset takes back.
pub struct Settings {
    pub flags: u32,
    /// By `hipLimit_t`: the stack, the printf buffer and the heap. Only the heap's has an effect.
    pub limits: [usize; 3],
    /// Made when the first module that calls `malloc` is loaded.
    pub heap: Option<memory::Memory>,
    pub cache_config: u32,
    pub peers: BTreeSet<i32>,
    /// The default pool and the current one, once either has been needed.
    pub pools: Option<[Handle; 2]>,
}

impl Settings {
    pub const HEAP_LIMIT: usize = 2;
}

impl Default for Settings {
    fn default() -> Self {
        let limits = [1 << 10, 1 << 20, 8 << 20];
        Self { flags: 0, limits, heap: None, cache_config: 0, peers: BTreeSet::new(), pools: None }
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Device {
    pub fn new(ordinal: i32, context: &Context, ze: plinth_ze::Device) -> Result<Self> {
        Ok(Self {
            ordinal,
            ze,
            context: context.clone(),
            properties: Properties::of(&ze, ordinal)?,
            markers: Markers::new(context, &ze)?,
            used: AtomicUsize::new(0),
            shared: AtomicBool::new(false),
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

    pub fn synchronise(&self) -> Result {
        let streams = STREAMS.select(|stream| stream.device == self);
        // A stream that has failed does not excuse the others.
        streams.iter().map(|stream| stream.drain()).fold(Ok(()), Result::and)?;
        pool::release_spare();
        Ok(())
    }

    /// Destroys everything on the device, which also clears its errors.
    pub fn reset(&self) {
        let _ = self.synchronise();
        self.null_stream.lock().take();
        STREAMS.remove_all(|stream| stream.device == self);
        texture::TEXTURES.remove_all(|texture| texture.device == self);
        array::ARRAYS.remove_all(|array| array.device == self);
        pool::POOLS.remove_all(|pool| pool.device == self);
        memory::free_all(self);
        self.modules.lock().clear();
        self.own_list.lock().take();
        *self.settings.lock() = Settings::default();
    }

    /// Memory for the runtime's own use.
    pub fn allocate(&self, kind: MemoryKind, size: usize) -> Result<Allocation> {
        Ok(Allocation::new(&self.context, &self.ze, kind, size)?)
    }

    /// Writes `value` to device memory now.
    ///
    /// # Safety
    /// There is room for it at `address`.
    pub unsafe fn upload<T: ?Sized>(&self, address: usize, value: &T) -> Result {
        let from = std::ptr::from_ref(value).cast();
        // SAFETY: the caller's promise, and `value` outlives the wait.
        self.at_once(|list| unsafe {
            list.copy(address as _, from, size_of_val(value), Order::NONE)
        })
    }

    /// Runs commands outside every stream, and waits for them.
    pub fn at_once(&self, append: impl FnOnce(&CommandList) -> plinth_ze::Result<()>) -> Result {
        let mut slot = self.own_list.lock();
        let list = match slot.take() {
            Some(list) => list,
            None => CommandList::immediate(&self.context, &self.ze, QueueOptions::default())?,
        };
        let list = slot.insert(list);
        append(list)?;
        Ok(list.synchronise()?)
    }
}
