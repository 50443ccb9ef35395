//! Command lists: making them and waiting for them. `commands` has what can be appended.

mod commands;

use std::time::Duration;

use parking_lot::Mutex;
use plinth_abi::*;

pub use commands::{Order, Region};

use crate::error::completed;
use crate::handle::{Handle, nanoseconds};
use crate::{Context, Device, Error, Event, EventPool, QueueOptions, Result, call};

/// A list on the device's compute engine. Dropping an immediate one waits for its work.
///
/// # The contract of every command
/// The memory, events, kernels and images that a command names belong to the list's context, and
/// stay alive until it has completed. Until then nothing else reads what it writes or writes what
/// it reads, unless ordered with it.
#[derive(Debug)]
pub struct CommandList {
    handle: Handle<_ze_command_list_handle_t>,
    /// Held for each call that changes the list, since those are not thread-safe.
    appending: Mutex<()>,
    /// Events of waits that timed out in `await_marker`, which the device has yet to signal.
    markers: Mutex<Vec<Event>>,
    context: Context,
    /// The driver is older than API 1.7, and keeps no order unless each command is followed by a barrier.
    needs_barriers: bool,
    is_immediate: bool,
}

impl CommandList {
    /// A list that starts each command, in order, as it is appended, without waiting for it.
    pub fn immediate(context: &Context, device: &Device, options: QueueOptions) -> Result<Self> {
        let needs_barriers = context.driver().api_version()? < ZE_API_VERSION_1_7;
        let mut description = options.describe(device)?;
        if needs_barriers {
            description.flags = 0;
        }
        let (raw, device) = (context.raw(), context.own("zeCommandListCreateImmediate", device)?);
        // SAFETY: the call makes a list from a complete description.
        let handle = unsafe {
            context.create(context.api().zeCommandListDestroy, |out| {
                call!(
                    context.driver(),
                    zeCommandListCreateImmediate(raw, device, &description, out)
                )
            })
        }?;
        let mut list = Self::of(handle, context, true);
        list.needs_barriers = needs_barriers;
        Ok(list)
    }

    /// A list that records commands until it is closed, for [`Self::execute`] to run many times.
    pub fn recording(
        context: &Context,
        device: &Device,
        flags: ze_command_list_flags_t,
    ) -> Result<Self> {
        let ordinal = device.compute_ordinal()?;
        let description = ze_command_list_desc_t {
            commandQueueGroupOrdinal: ordinal,
            flags,
            ..Default::default()
        };
        let (raw, device) = (context.raw(), context.own("zeCommandListCreate", device)?);
        // SAFETY: the call makes a list from a complete description.
        let handle = unsafe {
            context.create(context.api().zeCommandListDestroy, |out| {
                call!(context.driver(), zeCommandListCreate(raw, device, &description, out))
            })
        }?;
        Ok(Self::of(handle, context, false))
    }

    fn of(
        handle: Handle<_ze_command_list_handle_t>,
        context: &Context,
        is_immediate: bool,
    ) -> Self {
        let (appending, markers) = Default::default();
        Self {
            handle,
            appending,
            markers,
            context: context.clone(),
            is_immediate,
            needs_barriers: false,
        }
    }

    pub fn close(&mut self) -> Result<()> {
        // SAFETY: the handle is live and not in use on another thread.
        unsafe { call!(self.context.driver(), zeCommandListClose(self.raw())) }
    }

    pub fn raw(&self) -> ze_command_list_handle_t {
        self.handle.raw()
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Waits for all commands. A fault in one of them is the error.
    pub fn synchronise(&self) -> Result<()> {
        self.synchronise_within(Duration::MAX).map(drop)
    }

    /// Waits for at most `timeout`, and says whether all commands have completed.
    pub fn synchronise_within(&self, timeout: Duration) -> Result<bool> {
        let (driver, limit) = (self.context.driver(), nanoseconds(timeout));
        if self.needs_barriers {
            return self.await_marker(timeout);
        }
        // SAFETY: the handle is live.
        match unsafe { call!(driver, zeCommandListHostSynchronize(self.raw(), limit)) } {
            Err(Error::Missing { .. }) => self.await_marker(timeout),
            result => completed(result),
        }
    }

    /// Loaders and drivers older than API 1.6 can wait only for events, so this appends one.
    fn await_marker(&self, timeout: Duration) -> Result<bool> {
        // The marker is itself a command, which even an idle list takes a moment to reach.
        const GRACE: Duration = Duration::from_millis(1);
        let marker = EventPool::new(&self.context, 1)?.event()?;
        // SAFETY: the event is kept until it is signalled, or until the list has failed.
        unsafe { self.barrier(Order::signal(&marker)) }?;
        let done = marker.synchronise_within(timeout.max(GRACE))?;
        let mut markers = self.markers.lock();
        markers.push(marker);
        markers.retain(|marker| matches!(marker.is_signalled(), Ok(false)));
        Ok(done)
    }
}

impl Drop for CommandList {
    fn drop(&mut self) {
        if self.is_immediate {
            // A list that has failed has also stopped.
            let _ = self.synchronise();
        }
    }
}
