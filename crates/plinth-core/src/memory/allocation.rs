//! What is known of one range of addresses.

use std::any::Any;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::device::{DeviceId, MemoryKind};
use crate::object::{Id, Object, next_id};
use crate::site::CallSite;

/// An entry of the allocation map. It owns no memory, so it may be kept for any time.
pub struct Allocation {
    pub id: Id,
    pub role: Role,
    pub range: Range<usize>,
    pub context: Arc<Object>,
    /// The device that it was made for, if any.
    pub device: Option<DeviceId>,
    /// The call that made it.
    pub site: CallSite,
    /// The alignment that was asked for, or 0.
    pub alignment: usize,
    /// A place for an observer's own data.
    pub annotation: OnceLock<Box<dyn Any + Send + Sync>>,
    pub(crate) is_resident: AtomicBool,
}

/// How the program came by a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Allocated(MemoryKind),
    /// Another process's allocation.
    Imported(MemoryKind),
    /// The program's own memory, which it has made resident.
    Registered,
    /// Virtual addresses, whatever is mapped there.
    Reserved,
    /// A module's variable, with its name as the module has it.
    Variable(String),
}

/// What a program may ask about an allocation, or about a mapping of physical memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllocationInfo {
    pub address: usize,
    /// The size that was asked for.
    pub size: usize,
    pub kind: MemoryKind,
    /// The device that it was made for, if any.
    pub device: Option<DeviceId>,
    /// A number that no other allocation has had.
    pub id: Id,
}

/// What a free promises, and when it returns. Memory always outlasts the work that may reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    /// The program says that no work uses the memory. It returns at once.
    Unused,
    /// Work may still use the memory. It returns at once.
    Deferred,
    /// It returns when the commands that use the memory are over.
    Blocking,
}

impl Allocation {
    pub(crate) fn new(
        role: Role,
        range: Range<usize>,
        context: &Arc<Object>,
        device: Option<DeviceId>,
        site: CallSite,
    ) -> Self {
        Self {
            id: next_id(),
            is_resident: (!matches!(role, Role::Allocated(_))).into(),
            role,
            range,
            context: context.clone(),
            device,
            site,
            alignment: 0,
            annotation: OnceLock::new(),
        }
    }

    /// The record of a block that `site` has cut from this one, and that the program knows as `range`.
    /// It is in no map.
    pub fn part(&self, range: Range<usize>, site: CallSite) -> Self {
        let part = Self::new(self.role.clone(), range, &self.context, self.device, site);
        Self { is_resident: true.into(), ..part }
    }

    /// Whether the program has declared that kernels may reach it without being given it.
    pub fn is_resident(&self) -> bool {
        self.is_resident.load(Relaxed)
    }

    /// Its description, if it is memory of some kind, and not only addresses.
    pub(crate) fn info(&self) -> Option<AllocationInfo> {
        let kind = match self.role {
            Role::Allocated(kind) | Role::Imported(kind) => kind,
            Role::Variable(_) => MemoryKind::Device,
            Role::Registered | Role::Reserved => return None,
        };
        let (address, size) = (self.range.start, self.range.len());
        Some(AllocationInfo { address, size, kind, device: self.device, id: self.id })
    }
}
