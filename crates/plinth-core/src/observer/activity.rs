//! The typed events that observers get.

use std::sync::Arc;

use plinth_spirv::{Kernel, Program};

use super::declaration::{Declaration, Launch, Purpose, Span};
use crate::device::{DeviceId, Memory, RunId};
use crate::memory::allocation::{Allocation, Release};
use crate::object::Object;
use crate::site::Caller;
use crate::time::{Timeout, Timestamps};

/// A tool that follows what a program does. It may look allocations up, but must make no other call
/// into the core from these methods, since the core may hold a stream's locks.
pub trait Observer: Send + Sync {
    /// Whether call sites need their backtraces.
    fn wants_stacks(&self) -> bool;

    /// A call is doing something, on this thread.
    fn on_call(&self, caller: &Caller, activity: &Activity<'_>);

    /// A command's waits are met, and this thread is about to give it to the device.
    fn on_begin(&self, _run: &Run<'_>) {}

    /// A command is over, and nothing that waits for it has been told yet.
    fn on_end(&self, run: &Run<'_>, times: Timestamps);
}

/// One submission of a command.
pub struct Run<'a> {
    /// The queue or immediate list.
    pub queue: &'a Arc<Object>,
    pub device: DeviceId,
    /// Its place there, counted from 1.
    pub ticket: u64,
    pub command: &'a Arc<Declaration>,
}

impl Run<'_> {
    pub fn id(&self) -> RunId {
        RunId { queue: self.queue.id, ticket: self.ticket }
    }
}

/// Something that a call does. A request is announced before it is validated, so that an observer
/// also sees those that are refused.
pub enum Activity<'a> {
    /// The call has returned the result that its API has this name for.
    Returned {
        result: &'a str,
        times: Timestamps,
    },
    /// It is refused for a mistake of the program's. `description` names the error and its cause.
    Refused {
        mistake: Mistake,
        description: &'a str,
    },
    /// It is given a handle that is not of the class that it needs.
    BadHandle {
        /// The parameter's name, and the class's with its article, to show to the user.
        parameter: &'static str,
        wanted: &'static str,
        found: BadHandle<'a>,
    },
    /// It is given an object, which may have been destroyed.
    Given {
        object: &'a Object,
        /// An object that it was given earlier, and that must be of the same context.
        beside: Option<&'a Object>,
    },

    Created(&'a Arc<Object>),
    /// Follows the creation of an event or a fence.
    EventCreated {
        event: &'a Object,
        /// It stands for the latest command that signals it, and is never reset.
        is_counter_based: bool,
        /// Other processes may signal and reset it.
        is_shared: bool,
    },
    /// Follows the creation of a kernel.
    KernelCreated {
        program: &'a Program,
        kernel: &'a Kernel,
    },
    /// The program has destroyed it, and says that no work uses it.
    Destroyed(&'a Object),
    /// The program's last reference to it is gone. Work may still use it.
    Released(&'a Object),
    /// A runtime above the API keeps this object for its own use until the process ends.
    ObjectKept(&'a Object),
    /// Such a runtime has made something of its own for the program, which knows it by `handle`.
    ResourceCreated {
        handle: usize,
        name: &'a str,
    },
    ResourceDestroyed {
        handle: usize,
    },
    /// A span of time that the program has named ends now. A nested one lies within the calling
    /// thread's open ones, and any other may overlap them.
    RangeEnded {
        name: &'a str,
        start: u64,
        is_nested: bool,
    },

    /// The allocation is about to enter the map. `memory` is what its device gave for it.
    Allocated {
        allocation: &'a Arc<Allocation>,
        memory: Option<&'a dyn Memory>,
    },
    Free {
        context: &'a Object,
        address: usize,
        release: Release,
    },
    /// A runtime above the API keeps this allocation for its own use until the process ends.
    AllocationKept(&'a Arc<Allocation>),

    /// From now on, such a runtime lets its kernels access some memory only from these devices.
    AccessGranted {
        memory: Granted,
        devices: &'a [DeviceId],
    },

    SetArgument {
        kernel: &'a Kernel,
        index: usize,
        /// The size of the value, if there is one.
        value_size: Option<usize>,
    },
    /// A launch is being appended to a list of this context.
    Launch {
        context: &'a Object,
        launch: &'a Launch,
    },
    /// A copy or a fill is being appended, and names this memory of this context.
    Transfer {
        context: &'a Object,
        purpose: &'a Purpose,
        span: Span,
    },
    /// A command has been put in a queue, and has not begun.
    Submitted {
        run: Run<'a>,
        /// The list that recorded it, unless it was appended to an immediate list.
        list: Option<&'a Arc<Object>>,
    },

    /// The host signals an event.
    Signal(&'a Object),
    /// The host resets an event, a fence or a list.
    Reset(&'a Object),
    /// The host waits, or with a timeout of zero asks. `id` tells concurrent waits apart.
    WaitBegan {
        id: usize,
        target: WaitTarget<'a>,
        timeout: Timeout,
    },
    WaitEnded {
        id: usize,
        /// It found the work over.
        is_done: bool,
    },
}

/// Memory that devices are given access to.
#[derive(Clone, Copy, Debug)]
pub enum Granted {
    /// Part or all of an allocation or a reservation.
    Range { address: usize, size: usize },
    /// The rest of a device's memory.
    Device(DeviceId),
}

/// Why a call is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// It frees this address, where nothing that it may free starts.
    InvalidFree(usize),
    /// A copy or a fill that starts at this address runs out of its allocation.
    OutOfRange(usize),
    /// This is not the handle of a live resource of the right type.
    InvalidHandle(usize),
    Other,
}

#[derive(Clone, Copy)]
pub enum BadHandle<'a> {
    Null,
    /// A value that is no object's handle.
    Unknown(usize),
    /// A destroyed handle of the right type, which stood for none of the core's objects.
    Destroyed,
    OtherClass(&'a Object),
}

#[derive(Clone, Copy)]
pub enum WaitTarget<'a> {
    /// An event or a fence.
    Event(&'a Arc<Object>),
    /// The times of the command that has signalled an event.
    Timestamps(&'a Arc<Object>),
    /// A queue or an immediate list.
    Queue(&'a Arc<Object>),
    /// All of a device's queues, and those of its tiles.
    Device(DeviceId),
}
