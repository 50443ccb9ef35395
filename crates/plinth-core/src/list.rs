//! Command lists: those that record, and those that submit each command at once.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::{
    Command, Context, Dependencies, DeviceId, ErrorKind, Queue, Result, Status, Timeout, ensure,
};

/// Takes commands for one device. They run in order, whatever ordering the client asked for.
pub struct List {
    pub(crate) context: Arc<Context>,
    device: DeviceId,
    sink: Sink,
}

enum Sink {
    Recorded(Mutex<Recording>),
    Immediate(Queue),
}

#[derive(Clone, Default)]
struct Recording {
    commands: Vec<Arc<Command>>,
    closed: bool,
}

impl List {
    /// A list that records commands for a queue.
    pub fn new(context: &Arc<Context>, device: DeviceId) -> Result<Self> {
        context.device(device)?;
        Ok(Self { context: context.clone(), device, sink: Sink::Recorded(Mutex::default()) })
    }

    /// A list that submits each command to `queue` as it is appended.
    pub fn immediate(queue: Queue) -> Self {
        let (context, device) = (queue.context.clone(), queue.stream.device);
        Self { context, device, sink: Sink::Immediate(queue) }
    }

    /// Records or submits a command that was made for this list.
    pub fn append(&self, command: Command) -> Result<()> {
        let command = Arc::new(Command { observer: crate::observer::take(), ..command });
        match &self.sink {
            Sink::Immediate(queue) => queue.submit([command]),
            Sink::Recorded(recording) => {
                let mut recording = recording.lock();
                ensure!(!recording.closed, InvalidArgument, "the list is closed; reset it first");
                recording.commands.push(command);
                Ok(())
            }
        }
    }

    /// Submits the commands of recorded `lists` through this immediate list.
    pub fn append_lists(&self, lists: &[&List], events: Dependencies) -> Result<()> {
        self.queue()?.execute_between(lists, events)
    }

    /// Ends the recording. It does nothing to an immediate list.
    pub fn close(&self) {
        if let Sink::Recorded(recording) = &self.sink {
            recording.lock().closed = true;
        }
    }

    /// Starts a new recording. Work already submitted is unaffected.
    pub fn reset(&self) {
        if let Sink::Recorded(recording) = &self.sink {
            let old = std::mem::take(&mut *recording.lock());
            drop(old);
        }
    }

    /// Another closed list of the same commands.
    pub fn duplicate(&self) -> Result<Self> {
        let mut commands = Vec::new();
        self.copy_commands(&mut commands)?;
        let sink = Sink::Recorded(Mutex::new(Recording { commands, closed: true }));
        Ok(Self { context: self.context.clone(), device: self.device, sink })
    }

    /// Waits for everything appended to this immediate list so far.
    pub fn synchronize(&self, timeout: Timeout) -> Result<Status> {
        self.queue()?.synchronize(timeout)
    }

    /// The context that it was made in.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The device that its commands run on.
    pub fn device(&self) -> DeviceId {
        self.device
    }

    fn queue(&self) -> Result<&Queue> {
        match &self.sink {
            Sink::Immediate(queue) => Ok(queue),
            Sink::Recorded(_) => {
                Err(ErrorKind::InvalidArgument.because("the list is not immediate"))
            }
        }
    }

    pub(crate) fn copy_commands(&self, into: &mut Vec<Arc<Command>>) -> Result<()> {
        let Sink::Recorded(recording) = &self.sink else {
            return Err(
                ErrorKind::InvalidListType.because("the list is immediate, so holds nothing")
            );
        };
        let recording = recording.lock();
        ensure!(recording.closed, InvalidArgument, "the list is not closed");
        into.extend_from_slice(&recording.commands);
        Ok(())
    }

    /// Refuses an object of another device than the list's.
    pub(crate) fn require_device(&self, device: DeviceId, object: &str) -> Result<()> {
        let platform = &self.context.platform;
        ensure!(
            Arc::ptr_eq(platform.device(self.device), platform.device(device)),
            InvalidArgument,
            "the list is for device {}, but the {object} for device {}",
            self.device.index(),
            device.index()
        );
        Ok(())
    }
}
