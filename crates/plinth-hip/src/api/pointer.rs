//! Queries about pointers and memory.

use super::{In, Out, hip, question};
use crate::error::{Code, Error, Result, ensure, fail};
use crate::memory::advice::NOWHERE;
use crate::memory::{self, Block, Kind, Owner};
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

const HOST_POINTER: u32 = 4;

/// Answers one `hipPointer_attribute`.
fn pointer_attribute(out: &Out<usize>, attribute: u32, address: usize) -> Result {
    out.check()?;
    let block = memory::find(address)?;
    let known = Attributes::of(&block, address);
    match attribute {
        2 => out.of().set(known.memory_type),
        3 => out.set(known.on_device),
        HOST_POINTER => out.set(known.on_host),
        // Copies are always ordered, and memory is always mapped.
        6 | 13 => out.of().set(true),
        7 => out.of().set((block.id / 16) as u32),
        8 => out.of().set(known.is_managed != 0),
        9 => out.of().set(known.device),
        11 => out.set(block.base),
        // HIP's answer has 32 bits, and programs give it no more room.
        12 => match u32::try_from(block.size) {
            Ok(size) => out.of().set(size),
            Err(_) => fail!(InvalidValue, "the size needs 64 bits; use hipMemGetAddressRange"),
        },
        16 => out.of().set(block.flags),
        1..=17 => fail!(NotSupported, "the pointer attribute {attribute}"),
        _ => fail!(InvalidValue, "{attribute} is not a valid hipPointer_attribute"),
    }
}

hip! {
    fn hipMemGetInfo(free: Out<usize>, total: Out<usize>) {
        let device = runtime::current()?;
        device.fault.check()?;
        free.set_if_given(memory::free_bytes(device)?);
        total.set_if_given(device.properties.total_memory);
        Ok(())
    }

    fn hipMemGetAddressRange(base: Out<usize>, bytes: Out<usize>, address: usize) {
        question(|| {
            let block = memory::find(address).map_err(Error::recoded(Code::NotFound))?;
            base.set_if_given(block.base);
            bytes.set_if_given(block.size);
            Ok(())
        })
    }

    fn hipMemPtrGetInfo(address: usize, bytes: Out<usize>) {
        question(|| {
            bytes.set(memory::find(address)?.size)
        })
    }

    fn hipHostGetDevicePointer(out: Out<usize>, address: usize, flags: u32) {
        question(|| {
            super::check_flags(flags, 0)?;
            let known = Attributes::of(&*memory::find(address)?, address);
            ensure!(known.on_device != 0, NotSupported, "the driver cannot map registered memory");
            out.set(address)
        })
    }

    fn hipHostGetFlags(out: Out<u32>, address: usize) {
        question(|| {
            let block = memory::find(address)?;
            ensure!(block.is_on_host(), "it is not host memory");
            out.set(block.flags)
        })
    }

    fn hipPointerGetAttributes(out: Out<Attributes>, address: usize) {
        question(|| {
            ensure!(address != 0, "the pointer is null");
            let unregistered = || Attributes { device: NOWHERE, ..Attributes::default() };
            out.set(
                memory::locate(address).map_or_else(unregistered, |it| Attributes::of(&it, address)),
            )
        })
    }

    fn hipPointerGetAttribute(out: Out<usize>, attribute: u32, address: usize) {
        question(|| {
            pointer_attribute(&out, attribute, address)?;
            // A null host pointer is an error here, though not in the call that takes several
            // attributes.
            ensure!(attribute != HOST_POINTER || out.get()? != 0, "the host cannot reach it");
            Ok(())
        })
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
}
