//! Allocating, registering and freeing linear memory.

use super::{Out, check_flags, hip};
use crate::error::fail;
use crate::error::{Result, ensure, error};
use crate::graph::capture;
use crate::graph::memory::GraphMemory;
use crate::memory::{self, Kind, registration};
use crate::memory::{Owner, pool, shared};
use crate::properties::PITCH_ALIGNMENT;
use crate::strided::Triple;
use crate::transfer::Pitched;
use crate::{peers, registry, runtime, tools};

fn allocate(out: &Out<usize>, kind: Kind, bytes: usize, flags: u32) -> Result {
    out.set(0)?;
    capture::forbid_uncapturable()?;
    out.set(memory::allocate(kind, bytes, flags)?)?;
    runtime::current().map(registry::preload)
}

fn allocate_on_host(out: Out<usize>, bytes: usize, flags: u32) -> Result {
    const COHERENCE: u32 = 0xc000_0000;
    out.set(0)?;
    check_flags(flags, 0x2000_0007 | COHERENCE)?;
    ensure!(flags & COHERENCE != COHERENCE, "memory is either coherent or not");
    allocate(&out, Kind::Host, bytes, flags)
}

/// Gives the pitch.
fn allocate_pitched(out: &Out<usize>, extent: Triple) -> Result<usize> {
    let pitch = extent.x.checked_next_multiple_of(PITCH_ALIGNMENT);
    let pitch = pitch.ok_or_else(|| error!(InvalidValue, "no pitch holds {} bytes", extent.x))?;
    allocate(out, Kind::Device, pitch.saturating_mul(extent.y).saturating_mul(extent.z), 0)?;
    Ok(if extent.is_empty() { 0 } else { pitch })
}

fn free_on_host(address: usize) -> Result {
    ensure!(address == 0 || memory::to_free(address)?.is_on_host(), "it is not host memory");
    free(address)
}

fn free(address: usize) -> Result {
    capture::forbid_uncapturable()?;
    free_block(address)
}

/// Waits for all work that may be using the memory, and then frees it.
pub fn free_block(address: usize) -> Result {
    if address == 0 {
        return runtime::current()?.fault.check();
    }
    let outcome = peers::await_users(address);
    let block = memory::to_free(address)?;
    let announce = || match tools::checker() {
        Some(checker) => block.device.at_once(|list| {
            checker.append_free(list, address);
            Ok::<_, crate::error::Error>(())
        }),
        None => Ok(()),
    };
    match &block.owner {
        Owner::Program { .. } | Owner::OtherProcess(shared::Opened { from_pool: true, .. }) => {
            memory::forget(address)?;
        }
        Owner::Pool(pool) => {
            announce()?;
            pool.free(address, None)?;
            pool::trim_to_thresholds();
        }
        Owner::Graph => {
            GraphMemory::allocated_at(address)?.mark_freed();
            announce()?;
        }
        Owner::Reservation { .. } => fail!(InvalidValue, "{address:#x} is a reserved address"),
        Owner::Registration { .. } | Owner::OtherProcess(_) | Owner::Other => {
            fail!(InvalidValue, "HIP did not allocate {address:#x}")
        }
    }
    outcome
}

hip! {
    fn hipMalloc(out: Out<usize>, bytes: usize) {
        allocate(&out, Kind::Device, bytes, 0)
    }

    fn hipExtMallocWithFlags(out: Out<usize>, bytes: usize, flags: u32) {
        const FINE_GRAINED: u32 = 1;
        const SIGNAL: u32 = 2;
        check_flags(flags, 0x3)?;
        ensure!(flags != SIGNAL || bytes == 8, "signal memory has 8 bytes");
        let kind = match flags {
            FINE_GRAINED => Kind::Managed,
            SIGNAL => Kind::Host,
            _ => Kind::Device,
        };
        allocate(&out, kind, bytes, flags)
    }

    fn hipMallocPitch(out: Out<usize>, pitch: Out<usize>, width: usize, height: usize) {
        pitch.create(|| allocate_pitched(&out, Triple::new(width, height, 1)))
    }

    fn hipMemAllocPitch(
        out: Out<usize>,
        pitch: Out<usize>,
        width: usize,
        height: usize,
        element: u32,
    ) {
        ensure!(matches!(element, 4 | 8 | 16), "elements have 4, 8 or 16 bytes, not {element}");
        ensure!(width > 0 && height > 0, "the width or the height is 0");
        pitch.create(|| allocate_pitched(&out, Triple::new(width, height, 1)))
    }

    fn hipMalloc3D(out: Out<Pitched>, extent: Triple) {
        out.create(|| {
            let pitch = allocate_pitched(&out.of(), extent)?;
            Ok(Pitched { address: out.of().get()?, pitch, width: extent.x, height: extent.y })
        })
    }

    fn hipMallocManaged(out: Out<usize>, bytes: usize, flags: u32) {
        ensure!(matches!(flags, 1 | 2), "the flags must be hipMemAttachGlobal or hipMemAttachHost");
        ensure!(bytes > 0, "the size is 0");
        allocate(&out, Kind::Managed, bytes, flags)
    }

    fn hipFree(address: usize) {
        free(address)
    }

    fn hipHostMalloc(out: Out<usize>, bytes: usize, flags: u32) {
        allocate_on_host(out, bytes, flags)
    }

    fn hipHostAlloc(out: Out<usize>, bytes: usize, flags: u32) {
        check_flags(flags, 0x7)?;
        allocate_on_host(out, bytes, flags)
    }

    fn hipMallocHost(out: Out<usize>, bytes: usize) {
        allocate_on_host(out, bytes, 0)
    }

    fn hipMemAllocHost(out: Out<usize>, bytes: usize) {
        allocate_on_host(out, bytes, 0)
    }

    fn hipHostFree(address: usize) {
        free_on_host(address)
    }

    fn hipFreeHost(address: usize) {
        free_on_host(address)
    }

    fn hipHostRegister(address: usize, bytes: usize, flags: u32) {
        check_flags(flags, 0xf)?;
        registration::register(address, bytes, flags)
    }

    fn hipHostUnregister(address: usize) {
        registration::unregister(address)
    }
}
