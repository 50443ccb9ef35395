//! Command queues.

use std::sync::Arc;

use crate::stream::Stream;
use crate::{
    Command, Context, Dependencies, DeviceId, Fence, List, Result, Status, Timeout, ensure,
};

/// Runs recorded lists on one device, in order. Dropping it cancels nothing.
pub struct Queue {
    pub(crate) context: Arc<Context>,
    pub(crate) stream: Arc<Stream>,
    synchronous: bool,
}

impl Queue {
    /// A queue. If `synchronous`, every submission waits for its work.
    pub fn new(context: &Arc<Context>, device: DeviceId, synchronous: bool) -> Result<Self> {
        context.device(device)?;
        let stream = context.platform.add_stream(context.id, device)?;
        Ok(Self { context: context.clone(), stream, synchronous })
    }

    /// Submits the commands that `lists` hold now. They may be reset or dropped at once.
    pub fn execute(&self, lists: &[&List], fence: Option<&Fence>) -> Result<()> {
        ensure!(
            fence.is_none_or(|fence| Arc::ptr_eq(&fence.queue, &self.stream)),
            InvalidSynchronizationObject,
            "the fence was created for another queue"
        );
        let signal = fence.map(|fence| fence.event.clone());
        self.execute_between(lists, Dependencies { signal, ..Dependencies::default() })
    }

    pub(crate) fn execute_between(&self, lists: &[&List], events: Dependencies) -> Result<()> {
        ensure!(!lists.is_empty(), InvalidSize, "no command list was given");
        let Dependencies { waits, signal } = events;
        let observer = crate::observer::take();
        let barrier = |events| {
            Arc::new(Command { observer: observer.clone(), ..Command::barrier().with(events) })
        };
        let mut commands = Vec::new();
        if !waits.is_empty() {
            commands.push(barrier(Dependencies { waits, signal: None }));
        }
        for list in lists {
            list.require_device(self.stream.device, "queue")?;
            list.copy_commands(&mut commands)?;
        }
        if signal.is_some() {
            commands.push(barrier(Dependencies { signal, ..Dependencies::default() }));
        }
        self.submit(commands)
    }

    pub(crate) fn submit(&self, commands: impl IntoIterator<Item = Arc<Command>>) -> Result<()> {
        if self.synchronous {
            return self.stream.complete(commands);
        }
        self.stream.submit(commands);
        Ok(())
    }

    /// Waits for everything submitted so far. Fails if anything ever submitted has failed.
    pub fn synchronize(&self, timeout: Timeout) -> Result<Status> {
        self.stream.end().wait(timeout)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.stream.orphan();
    }
}
