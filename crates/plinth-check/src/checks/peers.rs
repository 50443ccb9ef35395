//! Kernels that access the memory of another device.
//!
//! The devices must be peers. In HIP and CUDA the program must also have asked for the access before
//! it issued the launch, which their runtime announces.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use parking_lot::Mutex;
use plinth_core::device::MemoryKind;
use plinth_core::observer::Granted;
use plinth_core::{DeviceId, Role};
use plinth_finding::Language;
use rustc_hash::FxHashMap;

use crate::allocation::Allocation;
use crate::ordering::{Run, tick};
use crate::platform;

/// The devices that have had access to some memory, from each time on.
#[derive(Default)]
struct Grants(Vec<(u64, Vec<DeviceId>)>);

impl Grants {
    fn set(&mut self, devices: &[DeviceId]) {
        if self.0.last().is_none_or(|(_, last)| last != devices) {
            self.0.push((tick(), devices.into()));
        }
    }

    fn allow(&self, run: &Run) -> bool {
        let before = self.0.partition_point(|&(time, _)| time < run.submitted);
        self.0[..before].last().is_some_and(|(_, devices)| devices.contains(&run.device))
    }
}

static OF_DEVICES: LazyLock<Mutex<FxHashMap<DeviceId, Grants>>> = LazyLock::new(Mutex::default);

/// The parts of an allocation that have grants of their own, by their starts and with their ends.
#[derive(Default)]
pub struct GrantedRanges(BTreeMap<usize, (usize, Grants)>);

impl GrantedRanges {
    fn overlapping(&self, range: Range<usize>) -> impl Iterator<Item = (&usize, &(usize, Grants))> {
        self.0.range(..range.end).rev().take_while(move |(_, (end, _))| *end > range.start)
    }

    fn set(&mut self, range: Range<usize>, devices: &[DeviceId]) {
        let parts = self.overlapping(range.clone()).map(|(&start, &(end, _))| start..end);
        for stale in parts.filter(|part| *part != range).collect::<Vec<_>>() {
            self.0.remove(&stale.start);
        }
        self.0.entry(range.start).or_insert((range.end, Grants::default())).1.set(devices);
    }
}

pub fn grant(memory: Granted, devices: &[DeviceId]) {
    match memory {
        Granted::Device(owner) => OF_DEVICES.lock().entry(owner).or_default().set(devices),
        Granted::Range { address, size } => {
            if let Some(allocation) = Allocation::at(address) {
                allocation.state.granted.lock().set(address..address.saturating_add(size), devices);
            }
        }
    }
}

/// Why a kernel may not access some memory.
#[derive(Clone, Copy)]
pub enum Denial {
    /// Its device is no peer of this one.
    NoPeer(DeviceId),
    /// Access to this device has not been enabled.
    NotEnabled(DeviceId),
    /// The memory has a list of devices, which lacks the kernel's.
    NotGranted,
}

/// Why `run` may not access all of `range`, which lies in `allocation`.
pub fn denial(run: &Run, allocation: &Allocation, range: Range<usize>) -> Option<Denial> {
    let platform = platform::get()?;
    let is_local =
        matches!(allocation.role, Role::Allocated(MemoryKind::Device) | Role::Variable(_));
    let owner = allocation.device.filter(|_| is_local);
    if owner
        .is_some_and(|it| platform.contains(it, run.device) || platform.contains(run.device, it))
    {
        return None;
    }
    if let Some(owner) = owner.filter(|&owner| !platform.reaches(run.device, owner)) {
        return Some(Denial::NoPeer(owner));
    }
    if !Language::named(run.command.site.api).has_threads() {
        return None;
    }
    let granted = allocation.state.granted.lock();
    if !granted.0.is_empty() {
        let is_denied = granted.overlapping(range).any(|(_, (_, grants))| !grants.allow(run));
        return is_denied.then_some(Denial::NotGranted);
    }
    let is_enabled = |owner: &_| OF_DEVICES.lock().get(owner).is_some_and(|it| it.allow(run));
    owner.filter(|owner| !is_enabled(owner)).map(Denial::NotEnabled)
}

impl Denial {
    /// A clause about the memory that `run` accesses.
    pub fn describe(self, run: &Run) -> String {
        let name = |id| platform::get().map(|platform| platform.name_of(id)).unwrap_or_default();
        let own = name(run.device);
        match self {
            Self::NoPeer(owner) => format!(
                "which is on {}, but the kernel runs on {own}, and they are not peers",
                name(owner)
            ),
            Self::NotEnabled(owner) => format!(
                "which is on {}, but the kernel runs on {own}, which has not enabled peer access",
                name(owner)
            ),
            Self::NotGranted => format!(
                "whose pool, graph node or mapping gives no access to {own}, where the kernel runs"
            ),
        }
    }
}
