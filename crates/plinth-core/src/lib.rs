//! The runtime: one validating core, which knows no API, over thin back ends that trust it.
//!
//! [`device`] is what a back end implements, and [`host`] what it may borrow to do so. [`observer`]
//! is what tools are told. The rest is what an API layer calls. Each object holds what it needs, and
//! each [`Command`] what it uses, so they may be dropped in any order from any thread.
//!
//! Locks are taken in this order, and none is held while a client's code runs: a list's recording,
//! the registry's `issuing`, a stream's engine, its flight, any stream's backlog, an event, a
//! signal, an observer's own. The allocation map, a reservation, a quota, the registry's lists, a stream's
//! holds, a kernel's state and the workers' pool are leaves. A stream's `releasing` is only ever
//! waited for with no other lock held, so it may be read anywhere.

mod action;
mod command;
mod context;
pub mod device;
mod dispatch;
mod error;
mod event;
mod event_pool;
pub mod host;
mod image;
mod kernel;
mod list;
mod memory;
mod module;
mod object;
pub mod observer;
mod order;
mod platform;
mod queue;
mod replay;
mod signal;
mod site;
mod stream;
#[cfg_attr(test, path = "stream/model/sync.rs")]
mod sync;
mod time;
mod topology;
mod transfer;
mod wait;

pub use command::{Command, Dependencies};
pub use context::Context;
pub use device::{DeviceId, MAX_FILL_PATTERN};
pub use error::{Error, ErrorKind, Result};
pub use event::{Event, EventKind};
pub use event_pool::EventPool;
pub use image::{Image, ImageMemory, ImageRegion, Plane, Sampler};
pub use kernel::{Argument, Groups, Kernel, NdRange};
pub use list::{Immediate, List, Recorder};
pub use memory::allocation::{Allocation, AllocationInfo, Release, Role};
pub use memory::ipc_handle::IpcHandle;
pub use memory::quota::Quota;
pub use memory::reservation::PhysicalMemory;
pub use module::{Module, native_binary};
pub use object::{Class, Id, Object};
pub use observer::Call;
pub use order::Order;
pub use platform::Platform;
pub use queue::{Fence, Queue, Recording};
pub use stream::Blocked;
pub use time::{Status, Timeout, Timestamps};
pub use topology::LogicalDevice;
pub use transfer::{Pitches, Region};
