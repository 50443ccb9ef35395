//! Questions about memory, and advice on managed memory.

use std::sync::Arc;

use plinth_ze::abi::*;

use super::{In, Out, hip};
use crate::device::Device;
use crate::error::{Code, Error, Result, ensure, fail};
use crate::graph::capture;
use crate::handle::Handle;
use crate::memory::advice::{CPU, NOWHERE, Property};
use crate::memory::{self, Block, Kind, Owner};
use crate::stream::Stream;
use crate::{registry, runtime};

/// `hipPointerAttribute_t`.
#[repr(C)]
#[derive(Default)]
struct Attributes {
    memory_type: u32,
    device: i32,
    on_device: usize,
    on_host: usize,
    is_managed: i32,
    flags: u32,
}

impl Attributes {
    fn of(block: &Block, address: usize) -> Self {
        let reachable = !matches!(block.owner, Owner::Registration { mapped: false, .. });
        Self {
            memory_type: match block.kind {
                Kind::Host | Kind::Registered => 1,
                Kind::Device => 2,
                Kind::Managed => 3,
            },
            device: block.device.ordinal,
            on_device: if reachable { address } else { 0 },
            on_host: if block.kind == Kind::Device { 0 } else { address },
            is_managed: (block.kind == Kind::Managed).into(),
            flags: block.flags,
        }
    }
}

/// Answers one `hipPointer_attribute`.
fn pointer_attribute(out: &Out<usize>, attribute: u32, address: usize) -> Result {
    out.check()?;
    let block = memory::find(address)?;
    let known = Attributes::of(&block, address);
    match attribute {
        2 => out.of().set(known.memory_type),
        3 => out.set(known.on_device),
        4 if known.on_host == 0 => out.set(0).and(Err(Code::InvalidValue.into())),
        4 => out.set(known.on_host),
        // Copies are always ordered, and memory is always mapped.
        6 | 13 => out.of().set(true),
        7 => out.of().set((block.id / 16) as u32),
        8 => out.of().set(known.is_managed != 0),
        9 => out.of().set(known.device),
        11 => out.set(block.base),
        12 => out.of().set(block.size),
        16 => out.of().set(block.flags),
        1..=17 => fail!(NotSupported, "the pointer attribute {attribute}"),
        _ => fail!(InvalidValue, "{attribute} is no hipPointer_attribute"),
    }
}

/// The managed block that holds a range. Where a device reaches pageable memory, that is as good.
fn managed(address: usize, bytes: usize) -> Result<Option<Arc<Block>>> {
    ensure!(address != 0 && bytes > 0, "the range is empty");
    let Some(block) = memory::locate(address) else {
        ensure!(runtime::current()?.properties.pageable_access != 0, "it is not managed memory");
        return Ok(None);
    };
    ensure!(block.kind == Kind::Managed, "it is not managed memory");
    ensure!(bytes <= block.base + block.size - address, "the range goes past the allocation");
    Ok(Some(block))
}

/// `None` is the CPU.
fn location(ordinal: i32) -> Result<Option<&'static Device>> {
    (ordinal != CPU).then(|| runtime::device(ordinal)).transpose()
}

fn range_attribute(
    out: &Out<i32>,
    room: usize,
    attribute: u32,
    address: usize,
    bytes: usize,
) -> Result {
    const ACCESSED_BY: u32 = 3;
    let Some(block) = managed(address, bytes)? else {
        fail!(InvalidValue, "it is not managed memory")
    };
    let fits = room == 4 || attribute == ACCESSED_BY && room > 0 && room.is_multiple_of(4);
    ensure!(fits, "{room} bytes do not suit the attribute");
    let advice = block.advice.lock();
    let get = |property| advice.get(property, address, bytes);
    match attribute {
        1 => out.set(get(Property::ReadMostly).is_some().into()),
        2 => out.set(get(Property::PreferredLocation).unwrap_or(NOWHERE)),
        ACCESSED_BY => {
            let places = (0..runtime::devices()?.len() as i32).chain([CPU]);
            let places = places.filter(|&place| get(Property::AccessedBy(place)).is_some());
            out.fill(places.chain(std::iter::repeat(NOWHERE)).take(room / 4))
        }
        4 => out.set(get(Property::LastPrefetch).unwrap_or(NOWHERE)),
        100 => out.set(get(Property::CoarseGrain).is_some().into()),
        _ => fail!(InvalidValue, "{attribute} is no hipMemRangeAttribute"),
    }
}

hip! {
    fn hipMemGetInfo(free: Out<usize>, total: Out<usize>) {
        let device = runtime::current()?;
        free.offer(memory::free_bytes(device));
        total.offer(device.properties.total_memory);
        Ok(())
    }

    fn hipMemGetAddressRange(base: Out<usize>, bytes: Out<usize>, address: usize) {
        let block = memory::find(address).map_err(Error::recoded(Code::NotFound))?;
        base.offer(block.base);
        bytes.offer(block.size);
        Ok(())
    }

    fn hipMemPtrGetInfo(address: usize, bytes: Out<usize>) {
        bytes.set(memory::find(address)?.size)
    }

    fn hipHostGetDevicePointer(out: Out<usize>, address: usize, flags: u32) {
        super::check_flags(flags, 0)?;
        let known = Attributes::of(&*memory::find(address)?, address);
        ensure!(known.on_device != 0, NotSupported, "the driver cannot map registered memory");
        out.set(address)
    }

    fn hipHostGetFlags(out: Out<u32>, address: usize) {
        let block = memory::find(address)?;
        ensure!(block.is_on_host(), "it is not host memory");
        out.set(block.flags)
    }

    fn hipPointerGetAttributes(out: Out<Attributes>, address: usize) {
        ensure!(address != 0, "the pointer is null");
        let unregistered = || Attributes { device: NOWHERE, ..Attributes::default() };
        out.set(
            memory::locate(address).map_or_else(unregistered, |it| Attributes::of(&it, address)),
        )
    }

    fn hipPointerGetAttribute(out: Out<usize>, attribute: u32, address: usize) {
        pointer_attribute(&out, attribute, address)
    }

    fn hipDrvPointerGetAttributes(
        count: u32,
        attributes: In<u32>,
        outs: In<Out<usize>>,
        address: usize,
    ) {
        ensure!(count > 0, "no attribute is asked for");
        let mut questions = attributes.list(count as usize)?.iter().zip(outs.list(count as usize)?);
        questions.try_for_each(|(&attribute, out)| pointer_attribute(out, attribute, address))
    }

    fn hipGetSymbolAddress(out: Out<usize>, symbol: usize) {
        out.create(|| Ok(registry::variable(symbol)?.0))
    }
    fn hipGetSymbolSize(out: Out<usize>, symbol: usize) {
        out.create(|| Ok(registry::variable(symbol)?.1))
    }

    fn hipMemAdvise(address: usize, bytes: usize, advice: u32, ordinal: i32) {
        let (property, set, clear) = match advice {
            1 | 2 => (
                Property::ReadMostly,
                ZE_MEMORY_ADVICE_SET_READ_MOSTLY,
                ZE_MEMORY_ADVICE_CLEAR_READ_MOSTLY,
            ),
            3 | 4 => (
                Property::PreferredLocation,
                ZE_MEMORY_ADVICE_SET_PREFERRED_LOCATION,
                ZE_MEMORY_ADVICE_CLEAR_PREFERRED_LOCATION,
            ),
            5 | 6 => (
                Property::AccessedBy(ordinal),
                ZE_MEMORY_ADVICE_BIAS_UNCACHED,
                ZE_MEMORY_ADVICE_BIAS_CACHED,
            ),
            100 | 101 => (
                Property::CoarseGrain,
                ZE_MEMORY_ADVICE_SET_NON_ATOMIC_MOSTLY,
                ZE_MEMORY_ADVICE_CLEAR_NON_ATOMIC_MOSTLY,
            ),
            _ => fail!(InvalidValue, "{advice} is no hipMemoryAdvise"),
        };
        let sets = matches!(advice, 1 | 3 | 5 | 100);
        let device = if matches!(advice, 3 | 5 | 6) {
            location(ordinal)?
        } else {
            Some(runtime::current()?)
        };
        let Some(block) = managed(address, bytes)? else { return Ok(()) };
        block.advice.lock().set(property, address, bytes, sets.then_some(ordinal));
        let Some(device) = device else { return Ok(()) };
        // SAFETY: the range is inside a live shared allocation.
        device.at_once(|list| unsafe {
            list.advise(&device.ze, address as _, bytes, if sets { set } else { clear })
        })
    }

    /// Level Zero prefetches only to a device. The host's first touch brings pages back.
    fn hipMemPrefetchAsync(address: usize, bytes: usize, ordinal: i32, stream: Handle) {
        let (block, stream) = (managed(address, bytes)?, Stream::get(stream)?);
        let is_for_stream = location(ordinal)?.is_some_and(|device| device == stream.device);
        let Some(block) = block else { return Ok(()) };
        block.advice.lock().set(Property::LastPrefetch, address, bytes, Some(ordinal));
        if !is_for_stream || capture::is_capturing(&stream) {
            return Ok(());
        }
        // SAFETY: the range is inside a shared allocation, and freeing that waits.
        stream.issue(|batch| Ok(unsafe { batch.list.prefetch(address as _, bytes) }?))
    }

    fn hipMemRangeGetAttribute(
        out: Out<i32>,
        room: usize,
        attribute: u32,
        address: usize,
        bytes: usize,
    ) {
        range_attribute(&out, room, attribute, address, bytes)
    }

    fn hipMemRangeGetAttributes(
        outs: In<Out<i32>>,
        rooms: In<usize>,
        attributes: In<u32>,
        count: usize,
        address: usize,
        bytes: usize,
    ) {
        ensure!(count > 0, "no attribute is asked for");
        let mut questions =
            outs.list(count)?.iter().zip(rooms.list(count)?).zip(attributes.list(count)?);
        questions.try_for_each(|((out, &room), &which)| {
            range_attribute(out, room, which, address, bytes)
        })
    }

    /// Managed memory is open to every stream and the host at all times, so this only validates.
    fn hipStreamAttachMemAsync(stream: Handle, address: usize, bytes: usize, flags: u32) {
        const SINGLE: u32 = 4;
        Stream::get(stream)?;
        ensure!(matches!(flags, 1 | 2 | SINGLE), "{flags:#x} is no way to attach");
        ensure!(flags != SINGLE || stream != 0, "the null stream cannot be the single one");
        match managed(address, bytes.max(1))? {
            Some(block) => {
                ensure!(bytes == 0 || bytes == block.size, "only whole allocations attach")
            }
            None => ensure!(bytes > 0, "pageable memory needs a size"),
        }
        Ok(())
    }
}
