//! Intel's calls that let every device reach a range of the program's own memory.

use std::collections::BTreeMap;
use std::ffi::c_void;

use parking_lot::Mutex;
use plinth_core::{DeviceId, ErrorKind, Result, ensure};

use super::memory::give_address;
use crate::boundary::*;
use crate::instance::{Driver, Instance};

entry_points! {
    zexDriverImportExternalPointer => import,
    zexDriverReleaseImportedPointer => release,
    zexDriverGetHostPointerBaseAddress =>
        |_: Handle<Driver>, address, out: &mut *mut c_void| give_address(out, || start_of(&IMPORTS.lock(), address)),
}

struct Import {
    end: Address,
    /// The device that it was made resident for. An allocation needs none.
    device: Option<DeviceId>,
}

/// Disjoint ranges, by their starts.
type Imports = BTreeMap<Address, Import>;

static IMPORTS: Mutex<Imports> = Mutex::new(Imports::new());

fn start_of(imports: &Imports, address: Address) -> Result<Address> {
    let found = imports.range(..=address).next_back().filter(|(_, it)| address < it.end);
    found.map(|(&start, _)| start).ok_or_else(|| {
        ErrorKind::InvalidArgument.because(format_args!("{address:#x} is in no imported range"))
    })
}

fn import(call: Call, _: Handle<Driver>, address: Address, size: usize) -> Result<()> {
    let Instance { platform, default_context, .. } = Instance::get()?;
    let end = address.checked_add(size).filter(|_| address != 0 && size > 0).ok_or_else(|| {
        ErrorKind::InvalidArgument
            .because(format_args!("{size} bytes at {address:#x} are no range"))
    })?;
    let mut imports = IMPORTS.lock();
    if let Some((&start, other)) = imports.range(..end).next_back().filter(|it| it.1.end > address)
    {
        ensure!(
            start <= address && end <= other.end,
            OverlappingRegions,
            "{size} bytes at {address:#x} overlap the range that was imported at {start:#x}"
        );
        return Ok(());
    }
    // What is pinned for one card is pinned for all, and for the host too.
    let device = platform.devices().min_by_key(|&it| platform.device(it).properties().is_host);
    let device = device.filter(|_| default_context.lookup(address).is_none());
    if let Some(device) = device {
        default_context.make_resident(call, device, address, size)?;
    }
    imports.insert(address, Import { end, device });
    Ok(())
}

fn release(_: Handle<Driver>, address: Address) -> Result<()> {
    let mut imports = IMPORTS.lock();
    let start = start_of(&imports, address)?;
    match imports.remove(&start) {
        Some(Import { end, device: Some(device) }) => {
            Instance::get()?.default_context.evict(device, start, end - start)
        }
        _ => Ok(()),
    }
}
