//! Command lists: those that record, and those that submit each command at once.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::command::{Command, Dependencies};
use crate::context::Context;
use crate::device::DeviceId;
use crate::object::{Class, Object};
use crate::observer::{Activity, Call};
use crate::order::Order;
use crate::queue::{Queue, Recording};
use crate::replay::{Commands, Replay};
use crate::stream::Submission;
use crate::time::{Status, Timeout};
use crate::{ErrorKind, Result};

/// Takes commands for one device. Each keeps the [`Order`] that was declared for it.
pub struct List {
    pub object: Arc<Object>,
    pub(crate) context: Arc<Context>,
    device: DeviceId,
    order: Order,
    recorder: Recorder,
    sink: Sink,
}

/// How an immediate list runs its commands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Immediate {
    pub in_order: bool,
    /// Appending a command waits for it.
    pub synchronous: bool,
}

/// How a list that records will run its commands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recorder {
    pub in_order: bool,
    /// The program allows commands to overlap wherever it has not ordered them.
    pub is_relaxed: bool,
    /// It will run many times, so closing it may take longer to make that cheaper.
    pub is_reused: bool,
}

enum Sink {
    Recorded(Mutex<Recorded>),
    Immediate(Queue),
}

enum Recorded {
    Open(Vec<Arc<Command>>),
    Closed(Replay),
}

impl List {
    /// A list that records commands for a queue.
    pub fn new(
        call: Call,
        context: &Arc<Context>,
        device: DeviceId,
        recorder: Recorder,
    ) -> Result<Self> {
        context.device(device)?;
        Ok(Self {
            object: call.create(Class::List, Some(&context.object)),
            context: context.clone(),
            device,
            order: Order::of_list(recorder.in_order),
            recorder,
            sink: Sink::Recorded(Mutex::new(Recorded::Open(Vec::new()))),
        })
    }

    /// A list that submits each command as it is appended.
    pub fn immediate(
        call: Call,
        context: &Arc<Context>,
        device: DeviceId,
        options: Immediate,
    ) -> Result<Self> {
        let queue = Queue::of_class(call, Class::List, context, device, options.synchronous)?;
        Ok(Self {
            object: queue.object().clone(),
            context: context.clone(),
            device,
            order: Order::of_list(options.in_order),
            recorder: Recorder::default(),
            sink: Sink::Immediate(queue),
        })
    }

    /// Records or submits a command that was made for this list.
    #[inline]
    pub fn append(&self, call: Call, command: Command) -> Result<()> {
        let recorded = match &self.sink {
            Sink::Recorded(recorded) => recorded,
            Sink::Immediate(queue) => {
                let command = command.declare(call, self.order);
                return queue.submit(call, [Submission { command, list: None }]);
            }
        };
        let Recorded::Open(commands) = &mut *recorded.lock() else {
            return Err(ErrorKind::InvalidArgument.because("the list is closed; reset it first"));
        };
        commands.push(command.declare(call, self.order_at(commands.len())));
        Ok(())
    }

    /// A list starts after all that its queue was given before it.
    fn order_at(&self, position: usize) -> Order {
        if position == 0 { Order::InOrder } else { self.order }
    }

    /// The position that the next command of this open list will have.
    pub fn next_position(&self) -> Result<usize> {
        match &*self.recorded()?.lock() {
            Recorded::Open(commands) => Ok(commands.len()),
            Recorded::Closed(_) => Err(ErrorKind::InvalidArgument.because("the list is closed")),
        }
    }

    /// Puts a command in the place of a recorded one. Work already submitted is unaffected.
    pub fn replace(&self, call: Call, position: usize, command: Command) -> Result<()> {
        let command = command.declare(call, self.order_at(position));
        let mut recorded = self.recorded()?.lock();
        let commands = match &mut *recorded {
            Recorded::Open(commands) => &mut commands[..],
            Recorded::Closed(replay) => replay.commands_mut(),
        };
        let place = commands.get_mut(position).ok_or_else(|| {
            ErrorKind::InvalidArgument.because(format_args!("the list has no command {position}"))
        })?;
        let old = std::mem::replace(place, command);
        drop((recorded, old));
        Ok(())
    }

    /// Submits recorded lists through this immediate list.
    pub fn append_lists(
        &self,
        call: Call,
        lists: &[Recording],
        events: Dependencies,
    ) -> Result<()> {
        self.queue()?.execute_between(call, lists, events)
    }

    /// Ends the recording. It does nothing to an immediate list.
    pub fn close(&self) {
        if let Sink::Recorded(recorded) = &self.sink
            && let recorded = &mut *recorded.lock()
            && let Recorded::Open(commands) = recorded
        {
            let mut replay = Replay::new(std::mem::take(commands).into());
            if self.recorder.is_reused {
                replay.expect_many_runs();
                self.next_run(&mut replay);
            }
            *recorded = Recorded::Closed(replay);
        }
    }

    /// Starts a new recording. Work already submitted is unaffected.
    pub fn reset(&self, call: Call) {
        if let Sink::Recorded(recorded) = &self.sink {
            call.tell(Activity::Reset(&self.object));
            let old = std::mem::replace(&mut *recorded.lock(), Recorded::Open(Vec::new()));
            drop(old);
        }
    }

    /// The commands for one run of this closed list as it is now. They outlast its reset.
    pub fn recording(&self) -> Result<Recording> {
        let commands = self.with_closed(|replay| self.next_run(replay))?;
        Ok(Recording { list: self.object.clone(), device: self.device, commands })
    }

    fn next_run(&self, replay: &mut Replay) -> Commands {
        replay.next(&self.context, self.device, self.recorder.is_relaxed)
    }

    fn with_closed(&self, user: impl FnOnce(&mut Replay) -> Commands) -> Result<Commands> {
        match &mut *self.recorded()?.lock() {
            Recorded::Closed(replay) => Ok(user(replay)),
            Recorded::Open(_) => Err(ErrorKind::InvalidArgument.because("the list is not closed")),
        }
    }

    /// Another closed list of the same commands.
    pub fn duplicate(&self, call: Call) -> Result<Self> {
        let replay = Replay::new(self.with_closed(|replay| replay.commands().clone())?);
        let sink = Sink::Recorded(Mutex::new(Recorded::Closed(replay)));
        let object = call.create(Class::List, Some(&self.context.object));
        Ok(Self { object, context: self.context.clone(), sink, ..*self })
    }

    /// Waits for everything appended to this immediate list so far.
    pub fn synchronize(&self, call: Call, timeout: Timeout) -> Result<Status> {
        self.queue()?.synchronize(call, timeout)
    }

    /// The context that it was made in.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The device that its commands run on.
    pub fn device(&self) -> DeviceId {
        self.device
    }

    fn recorded(&self) -> Result<&Mutex<Recorded>> {
        match &self.sink {
            Sink::Recorded(recorded) => Ok(recorded),
            Sink::Immediate(_) => {
                Err(ErrorKind::InvalidListType.because("the list is immediate, so holds nothing"))
            }
        }
    }

    fn queue(&self) -> Result<&Queue> {
        match &self.sink {
            Sink::Immediate(queue) => Ok(queue),
            Sink::Recorded(_) => {
                Err(ErrorKind::InvalidArgument.because("the list is not immediate"))
            }
        }
    }

    /// Refuses an object of another device than the list's.
    pub(crate) fn require_device(&self, device: DeviceId, object: &str) -> Result<()> {
        self.context.platform.require_same_device(self.device, device, object)
    }
}
