//! Command queues.
//!
//! A queue is an immediate list of the core's, which runs its commands in order. In an out-of-order
//! queue that would let a command which waits for a user event hold up those that do not. So such a
//! command goes to a further list, in which nothing waits for a user event that it does not.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use plinth_core::{Command, Dependencies, EventKind, Immediate, List, Status, Timeout};
use smallvec::SmallVec;

use crate::boundary::*;
use crate::context::Context;
use crate::platform::Device;

entry_points! {
    clCreateCommandQueue => |call, context, device, flags| create(call, context, device, flags, Properties::default()),
    clCreateCommandQueueWithProperties => create_with_properties,
    clCreateCommandQueueWithPropertiesKHR => create_with_properties,
    clRetainCommandQueue => retain::<Queue>,
    clReleaseCommandQueue => release::<Queue>,
    clGetCommandQueueInfo => info,
    // Commands are submitted as they are enqueued.
    clFlush => |_: Ref<Queue>| Ok(()),
    clFinish => finish,
}

pub struct Queue {
    pub context: Ref<Context>,
    pub device: &'static Device,
    /// The list that commands are made for, and that takes all but those described above.
    pub list: List,
    flags: u64,
    properties: Properties,
    state: Mutex<State>,
}

impl Object for Queue {
    type Opaque = _cl_command_queue;
    const NAME: &'static &'static str = &"a command queue";
    const INVALID: i32 = CL_INVALID_COMMAND_QUEUE;

    fn identity(&self) -> Option<&Arc<plinth_core::Object>> {
        Some(&self.list.object)
    }
}

#[derive(Default)]
struct State {
    /// In order: the gates of all commands so far.
    gates: Gates,
    /// Out of order: the further lists, each with the gates of its commands so far.
    side_lists: VecDeque<(Arc<List>, Gates)>,
    /// Out of order: the latest barrier.
    barrier: Option<Arc<Completion>>,
}

/// A command with more gates than this becomes the one gate of those that follow it, so that the
/// cost of a command does not grow with the user events that are pending.
const MOST_GATES: usize = 8;

/// How many further lists are tried for a command before another is made.
const MOST_TRIES: usize = 16;

/// The user events that something waits for, directly or not. A command's event may stand for those
/// that the command waits for.
#[derive(Clone, Default)]
struct Gates(Vec<Arc<plinth_core::Event>>);

impl Gates {
    /// Drops those whose status has been set.
    fn prune(&mut self) {
        self.0.retain(|gate| {
            matches!(gate.wait(Call::UNOBSERVED, Timeout::ZERO), Ok(Status::NotReady))
        });
    }

    fn contains(&self, gate: &Arc<plinth_core::Event>) -> bool {
        self.0.iter().any(|own| Arc::ptr_eq(own, gate))
    }

    fn add(&mut self, others: &Self) {
        for gate in &others.0 {
            if !self.contains(gate) {
                self.0.push(gate.clone());
            }
        }
    }
}

/// The end of a command, or a user event.
pub struct Completion {
    pub event: Arc<plinth_core::Event>,
    gates: Gates,
}

impl Completion {
    pub fn by_user(call: Call, context: &Context) -> Self {
        let event = plinth_core::Event::new(call, &context.core, EventKind::default());
        Self { gates: Gates(vec![event.clone()]), event }
    }
}

impl Drop for Completion {
    fn drop(&mut self) {
        release_objects(function::clReleaseEvent, [&self.event.object]);
    }
}

/// How a submission is ordered against the others of an out-of-order queue, beyond its waits.
#[derive(Clone, Copy, Default)]
pub struct Ordering {
    pub after_all_earlier: bool,
    pub before_all_later: bool,
}

/// The commands that one call enqueues, which run one after another.
pub type Commands = SmallVec<[Command; 1]>;

impl Queue {
    pub fn is_profiled(&self) -> bool {
        self.flags & CL_QUEUE_PROFILING_ENABLE != 0
    }

    fn is_in_order(&self) -> bool {
        self.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0
    }

    /// Submits commands that start after `waits`, and gives their completion if it `is_wanted`.
    pub fn submit(
        &self,
        call: Call,
        commands: Commands,
        mut waits: SmallVec<[Arc<Completion>; 2]>,
        ordering: Ordering,
        is_wanted: bool,
    ) -> Result<Option<Arc<Completion>>> {
        let state = &mut *self.state.lock();
        let in_order = self.is_in_order();
        if !in_order {
            waits.extend(state.barrier.clone());
            if ordering.after_all_earlier {
                waits.push(self.mark(call, &self.list, &Gates::default())?);
                for (list, gates) in &state.side_lists {
                    waits.push(self.mark(call, list, gates)?);
                }
            }
        }
        let mut gates = state.gates.clone();
        for wait in &waits {
            gates.add(&wait.gates);
        }
        gates.prune();
        let is_barrier = ordering.before_all_later && !in_order;
        let is_gate = gates.0.len() > MOST_GATES;
        let event = (is_wanted || is_barrier || is_gate).then(|| self.event(call));
        let passed_on = match &event {
            Some(event) if is_gate => Gates(vec![event.clone()]),
            _ => gates.clone(),
        };
        let completion =
            event.map(|event| Arc::new(Completion { event, gates: passed_on.clone() }));
        let list = if in_order {
            state.gates = passed_on;
            &self.list
        } else if gates.0.is_empty() {
            &self.list
        } else {
            let (list, own) = self.side_list(call, &mut state.side_lists, &gates)?;
            *own = passed_on;
            list
        };

        let last = commands.len() - 1;
        for (index, command) in commands.into_iter().enumerate() {
            let waits = waits.iter().map(|it| it.event.clone()).collect();
            let signal = completion.as_ref().filter(|_| index == last).map(|it| it.event.clone());
            let command = if index == 0 { command } else { command.in_order() };
            let command = if in_order { command } else { command.independent() };
            list.append(call, command.with(Dependencies { waits, signal }))?;
        }
        if is_barrier {
            state.barrier.clone_from(&completion);
        }
        Ok(completion)
    }

    fn event(&self, call: Call) -> Arc<plinth_core::Event> {
        let kind = EventKind { timed: self.is_profiled(), counter_based: true };
        plinth_core::Event::new(call, &self.context.core, kind)
    }

    /// The end of all that a list has been given.
    fn mark(&self, call: Call, list: &List, gates: &Gates) -> Result<Arc<Completion>> {
        let end = Arc::new(Completion { event: self.event(call), gates: gates.clone() });
        let events = Dependencies { signal: Some(end.event.clone()), ..Dependencies::default() };
        list.append(call, Command::empty().in_order().independent().with(events))?;
        Ok(end)
    }

    /// A list in which nothing waits for a user event that is not among `gates`.
    fn side_list<'a>(
        &self,
        call: Call,
        lists: &'a mut VecDeque<(Arc<List>, Gates)>,
        gates: &Gates,
    ) -> Result<&'a mut (Arc<List>, Gates)> {
        // The list that was used last comes first. The others are tried in rotation.
        for _ in 0..lists.len().min(MOST_TRIES) {
            let own = &mut lists[0].1;
            own.prune();
            if own.0.iter().all(|gate| gates.contains(gate)) {
                return Ok(&mut lists[0]);
            }
            lists.rotate_left(1);
        }
        let list = List::immediate(call, &self.context.core, self.device.id, Immediate::default())?;
        list.object.name_as(|| self.list.object.to_string());
        lists.push_front((Arc::new(list), Gates::default()));
        Ok(&mut lists[0])
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        let side_lists = self.state.get_mut().side_lists.iter().map(|(list, _)| &list.object);
        release_objects(function::clReleaseCommandQueue, side_lists.chain([&self.list.object]));
    }
}

fn create(
    call: Call,
    context: Ref<Context>,
    device: &'static Device,
    flags: u64,
    properties: Properties,
) -> Result<Ref<Queue>> {
    context.index_of(device)?;
    let supported = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
    let unknown = flags & !(supported | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT);
    ensure!(unknown == 0, CL_INVALID_VALUE, "{unknown:#x} is not among the properties of a queue");
    ensure!(
        flags & !supported == 0,
        CL_INVALID_QUEUE_PROPERTIES,
        "Plinth has no device-side queues"
    );
    let in_order = flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0;
    let list = List::immediate(
        call,
        &context.core,
        device.id,
        Immediate { in_order, synchronous: false },
    )?;
    static COUNT: AtomicU64 = AtomicU64::new(1);
    list.object.name_as(|| format!("command queue #{}", COUNT.fetch_add(1, Relaxed)));
    Ok(Ref::new(Queue { context, device, list, flags, properties, state: Mutex::default() }))
}

fn create_with_properties(
    call: Call,
    context: Ref<Context>,
    device: &'static Device,
    properties: Properties,
) -> Result<Ref<Queue>> {
    properties.allow(&[CL_QUEUE_PROPERTIES.into(), CL_QUEUE_SIZE.into()], CL_INVALID_VALUE)?;
    let flags = properties.get(CL_QUEUE_PROPERTIES.into()).unwrap_or(0);
    let has_size = properties.get(CL_QUEUE_SIZE.into()).is_some();
    ensure!(
        !has_size || flags & CL_QUEUE_ON_DEVICE != 0,
        CL_INVALID_VALUE,
        "only a device-side queue has a size"
    );
    create(call, context, device, flags, properties)
}

fn info(queue: Ref<Queue>, name: u32, out: Info) -> Result<()> {
    match name {
        CL_QUEUE_CONTEXT => out.pointer(queue.context.raw()),
        CL_QUEUE_DEVICE => out.pointer(queue.device.raw()),
        CL_QUEUE_REFERENCE_COUNT => out.u32(queue.count()),
        CL_QUEUE_PROPERTIES => out.u64(queue.flags),
        CL_QUEUE_PROPERTIES_ARRAY => out.array(&queue.properties.0),
        CL_QUEUE_DEVICE_DEFAULT => out.size(0),
        CL_QUEUE_SIZE => fail!(CL_INVALID_COMMAND_QUEUE, "only a device-side queue has a size"),
        _ => out.unknown(name),
    }
}

fn finish(call: Call, queue: Ref<Queue>) -> Result<()> {
    let side_lists: Vec<_> = queue.state.lock().side_lists.iter().map(|it| it.0.clone()).collect();
    let lists = side_lists.iter().map(|list| &**list).chain([&queue.list]);
    let outcomes = lists.map(|list| list.synchronize(call, Timeout::Never).map(|_: Status| ()));
    Ok(outcomes.fold(Ok(()), Result::and)?)
}
