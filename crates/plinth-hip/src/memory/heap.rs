//! The memory behind `malloc` in kernels, which all of a device's modules share. The allocator is
//! `plinth/hip/device/heap.h`.

use plinth_spirv::Program;
use plinth_ze::Order;

use super::{Block, Kind, Memory, Owner};
use crate::device::{Device, Settings};
use crate::error::{Result, ensure};

/// The pointer through which a module finds the [`Header`].
const VARIABLE: &str = "__plinth_bitmap_heap";
/// The same for the free-list allocator that is compiled into objects of release 0.1, which must
/// still run.
const FREE_LIST_VARIABLE: &str = "__plinth_heap";

pub fn is_used_by(program: &Program) -> bool {
    [VARIABLE, FREE_LIST_VARIABLE].into_iter().any(|name| program.variable(name).is_some())
}

/// CUDA raises a smaller limit to this, and programs that ask for too little rely on it.
const LEAST_LIMIT: usize = 4 << 20;

const UNIT: usize = 16;
/// The units that one word of a bitmap stands for.
const WORD_UNITS: usize = 64;
const WORD_BYTES: usize = UNIT * WORD_UNITS;

/// `__plinth::_Heap`.
#[repr(C)]
#[derive(Default)]
struct Header {
    used: usize,
    ends: usize,
    data: usize,
    words: usize,
    limit_units: usize,
    live_units: [usize; 2],
    cursors: [usize; 2],
}

/// Each is made when the first module that needs it is loaded.
#[derive(Default)]
pub struct Heaps {
    /// The header, whose address never changes, and the arena that it describes.
    bitmap: Option<(Memory, Arena)>,
    free_lists: Option<Arena>,
}

/// Memory that kernels hand out, and that copies may therefore name.
struct Arena(Memory);

impl Arena {
    fn new(device: &'static Device, bytes: usize) -> Result<Self> {
        let memory = Memory::kept(device, Kind::Device, bytes)?;
        Block::new(device, memory.address(), bytes, Kind::Device, Owner::Other).enter();
        Ok(Self(memory))
    }

    /// An empty heap for blocks of `limit` bytes in all, which `header` is made to describe.
    fn with_bitmaps(device: &'static Device, header: &Memory, limit: usize) -> Result<Self> {
        let limit = limit.max(LEAST_LIMIT);
        // Twice the room, so that the gaps between blocks do not count against the limit.
        let words = 2 * limit.div_ceil(WORD_BYTES);
        let bitmap_bytes = words * size_of::<u64>();
        let arena = Self::new(
            device,
            words.saturating_add(1).saturating_mul(WORD_BYTES).saturating_add(2 * bitmap_bytes),
        )?;
        let (used, ends) = (arena.0.address(), arena.0.address() + bitmap_bytes);
        let data = (ends + bitmap_bytes).next_multiple_of(WORD_BYTES);
        let empty = Header {
            used,
            ends,
            data,
            words,
            limit_units: limit.div_ceil(UNIT),
            ..Header::default()
        };
        // SAFETY: the bitmaps start the arena, and the header's memory was allocated for it.
        unsafe {
            device.at_once(|list| list.fill(used as _, &[0], 2 * bitmap_bytes, Order::NONE))?;
            device.upload(header.address(), &empty)?;
        }
        Ok(arena)
    }

    /// Its header is the capacity and the first unused unit, and then 32 empty lists.
    fn with_free_lists(device: &'static Device, limit: usize) -> Result<Self> {
        let mut header = [0_u64; 34];
        // Blocks are rounded up to a power of two and have a header, and the limit counts neither.
        let bytes = limit.saturating_mul(2).max(size_of_val(&header));
        let arena = Self::new(device, bytes)?;
        header[0] = (bytes / UNIT).min(u32::MAX as usize) as u64;
        header[1] = (size_of_val(&header) / UNIT) as u64;
        // SAFETY: the arena is at least as large as its header.
        unsafe { device.upload(arena.0.address(), &header) }?;
        Ok(arena)
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        let _ = super::forget(self.0.address());
    }
}

/// The variables through which `program` finds a heap, each with its value on `device`.
pub fn pointers(device: &'static Device, program: &Program) -> Result<Vec<(&'static str, usize)>> {
    let mut settings = device.settings.lock();
    let limit = settings.limits[Settings::HEAP_LIMIT];
    let Heaps { bitmap, free_lists } = &mut settings.heaps;
    let mut pointers = Vec::new();
    if program.variable(VARIABLE).is_some() {
        if bitmap.is_none() {
            let header = Memory::kept(device, Kind::Device, size_of::<Header>())?;
            let arena = Arena::with_bitmaps(device, &header, limit)?;
            *bitmap = Some((header, arena));
        }
        pointers.extend(bitmap.as_ref().map(|(header, _)| (VARIABLE, header.address())));
    }
    if program.variable(FREE_LIST_VARIABLE).is_some() {
        let arena = free_lists.take().map_or_else(|| Arena::with_free_lists(device, limit), Ok)?;
        pointers.push((FREE_LIST_VARIABLE, free_lists.insert(arena).0.address()));
    }
    Ok(pointers)
}

/// Sets `hipLimitMallocHeapSize`. A heap that exists is replaced, if nothing is allocated in it.
pub fn set_limit(device: &'static Device, limit: usize) -> Result {
    if limit == device.settings.lock().limits[Settings::HEAP_LIMIT] {
        return Ok(());
    }
    device.synchronise()?;
    let mut settings = device.settings.lock();
    ensure!(settings.heaps.free_lists.is_none(), "the heap is in use already");
    if let Some((header, arena)) = &mut settings.heaps.bitmap {
        let mut now = Header::default();
        // SAFETY: the memory holds a header.
        unsafe { device.download(&mut now, header.address()) }?;
        let live = now.live_units.iter().sum::<usize>() * UNIT;
        ensure!(live == 0, "kernels still hold {live} bytes of the heap");
        *arena = Arena::with_bitmaps(device, header, limit)?;
    }
    settings.limits[Settings::HEAP_LIMIT] = limit;
    Ok(())
}
