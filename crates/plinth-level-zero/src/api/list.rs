//! Command lists, and the commands that only order others.

use std::ffi::c_void;
use std::ops::Deref;

use plinth_abi::*;
use plinth_core::{
    Command, Context, Dependencies, ErrorKind, Immediate, Recording, Result, Timeout, ensure,
};

use super::event::Event;
use super::mutable_list::MutableLaunches;
use super::queue_settings::{GROUPS, Settings, check_ordinal};
use crate::boundary::*;
use crate::instance::{Device, Instance};

entry_points! {
    zeCommandListCreate => create,
    zeCommandListCreateImmediate => create_immediate,
    zeCommandListCreateCloneExp => duplicate,
    zeCommandListDestroy => Closing::<List>::destroy,
    zeCommandListClose => close,
    zeCommandListReset => reset,
    zeCommandListHostSynchronize => |call: Call, list: Handle<List>, timeout: Timeout| list.synchronize(call, timeout),
    zeCommandListGetDeviceHandle => device,
    zeCommandListGetContextHandle => |list: Handle<List>, out| give(out, list.context as ze_context_handle_t),
    zeCommandListGetOrdinal => |list: Handle<List>, out| give(out, list.ordinal),
    zeCommandListGetFlags => |list: Handle<List>, out| give(out, list.flags),
    zeCommandListIsImmediate => |list: Handle<List>, out| give(out, u8::from(list.queue.is_some())),
    zeCommandListIsMutableExp => |list: Handle<List>, out| give(out, u8::from(list.mutable.is_some())),
    zeCommandListImmediateGetIndex => |list: Handle<List>, out| give(out, list.settings()?.index),
    zeCommandListImmediateGetFlags => |list: Handle<List>, out| give(out, list.settings()?.flags),
    zeCommandListImmediateGetMode => |list: Handle<List>, out| give(out, list.settings()?.mode),
    zeCommandListImmediateGetPriority => |list: Handle<List>, out| give(out, list.settings()?.priority),
    zeCommandListImmediateAppendCommandListsExp => append_lists,
    zeCommandListImmediateAppendCommandListsWithParameters =>
        |call, list, lists, _: Chain, events| append_lists(call, list, lists, events),
    zeCommandListAppendBarrier => barrier,
    zeCommandListAppendMemoryRangesBarrier =>
        |call, list, _count: u32, _sizes: Address, _ranges: Address, events| barrier(call, list, events),
    zeCommandListAppendSignalEvent => signal,
    zeCommandListAppendWaitOnEvents => wait,
    zeCommandListAppendEventReset => reset_event,
    zeCommandListAppendHostFunction => host_function,
}

resources! {
    _ze_command_list_handle_t => List, "a command list", |it| &it.list.object;
}

pub struct List {
    pub list: plinth_core::List,
    context: Address,
    ordinal: u32,
    flags: ze_command_list_flags_t,
    /// If it is immediate.
    queue: Option<Settings>,
    pub mutable: Option<MutableLaunches>,
}

impl Deref for List {
    type Target = plinth_core::List;
    fn deref(&self) -> &plinth_core::List {
        &self.list
    }
}

impl List {
    /// The list, if its queue group can launch kernels.
    pub fn computing(&self) -> Result<&plinth_core::List> {
        let can = GROUPS[self.ordinal as usize] & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE != 0;
        ensure!(can, InvalidListType, "the list's queue group, {}, only copies", self.ordinal);
        Ok(&self.list)
    }

    fn settings(&self) -> Result<Settings> {
        self.queue.ok_or_else(|| ErrorKind::InvalidArgument.because("the list is not immediate"))
    }
}

type RawEvents<Rest> = (ze_event_handle_t, (u32, (*mut ze_event_handle_t, Rest)));

/// The event to signal, and the count and array of events to wait for.
impl<Rest: Arguments> Parameter<LevelZero, RawEvents<Rest>> for Dependencies {
    type Rest = Rest;
    unsafe fn take(
        (signal, (count, (waits, rest))): RawEvents<Rest>,
        of: Invocation,
    ) -> Result<(Self, Rest)> {
        let find =
            |name, raw| Handle::<Event>::find(of.call, name, raw).map(|event| event.event.clone());
        let signal_name = of.name_before::<(u32, (*mut ze_event_handle_t, Rest))>();
        let signal = (!signal.is_null()).then(|| find(signal_name, signal)).transpose()?;
        // SAFETY: the array has `count` elements.
        let waits = unsafe { optional_array(waits, count) }?.iter();
        let waits = waits.map(|&raw| find(of.name_before::<Rest>(), raw)).collect::<Result<_>>()?;
        Ok((Self { waits, signal }, rest))
    }
}

fn create(
    call: Call,
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_command_list_desc_t>,
    out: NewHandle<List>,
) -> Result<()> {
    // Every flag only relaxes or hints, so one that is unknown can do no harm.
    let flags = desc.flags;
    let ordinal = check_ordinal(desc.commandQueueGroupOrdinal)?;
    let mutable = desc.chain().has::<ze_mutable_command_list_exp_desc_t>().then(Default::default);
    let recorder = plinth_core::Recorder {
        in_order: flags & ZE_COMMAND_LIST_FLAG_IN_ORDER != 0,
        is_relaxed: flags & ZE_COMMAND_LIST_FLAG_RELAXED_ORDERING != 0,
        is_reused: flags & ZE_COMMAND_LIST_FLAG_MAXIMIZE_THROUGHPUT != 0,
    };
    let list = plinth_core::List::new(call, context.shared(), device.id, recorder)?;
    out.set(List { list, context: context.address(), ordinal, flags, queue: None, mutable })
}

fn create_immediate(
    call: Call,
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_command_queue_desc_t>,
    out: NewHandle<List>,
) -> Result<()> {
    let settings = Settings::read(&desc)?;
    let in_order = settings.flags & ZE_COMMAND_QUEUE_FLAG_IN_ORDER != 0;
    let options = Immediate { in_order, synchronous: settings.is_synchronous() };
    let list = plinth_core::List::immediate(call, context.shared(), device.id, options)?;
    let flags = if in_order { ZE_COMMAND_LIST_FLAG_IN_ORDER } else { 0 };
    let (ordinal, queue) = (settings.ordinal, Some(settings));
    out.set(List { list, context: context.address(), ordinal, flags, queue, mutable: None })
}

fn duplicate(call: Call, list: Handle<List>, out: NewHandle<List>) -> Result<()> {
    let mutable = list.mutable.as_ref().map(MutableLaunches::duplicate);
    out.set(List { list: list.duplicate(call)?, mutable, ..*list })
}

fn close(call: Call, list: Handle<List>) -> Result<()> {
    if let Some(mutable) = &list.mutable {
        mutable.commit(call, &list)?;
    }
    list.close();
    Ok(())
}

fn reset(call: Call, list: Handle<List>) -> Result<()> {
    list.reset(call);
    if let Some(mutable) = &list.mutable {
        mutable.clear();
    }
    Ok(())
}

fn device(list: Handle<List>, out: &mut ze_device_handle_t) -> Result<()> {
    give(out, Instance::get()?.devices[list.device().index()].raw())
}

fn append_lists(
    call: Call,
    list: Handle<List>,
    lists: Vec<Handle<List>>,
    events: Dependencies,
) -> Result<()> {
    ensure!(list.queue.is_some(), InvalidArgument, "the list is not immediate");
    list.append_lists(call, &recordings(&lists)?, events)
}

pub fn recordings(lists: &[Handle<List>]) -> Result<Vec<Recording>> {
    let recording = |list: &Handle<List>| {
        let is_updated = list.mutable.as_ref().is_some_and(MutableLaunches::is_updated);
        ensure!(!is_updated, InvalidArgument, "the list has not been closed since it was updated");
        list.recording()
    };
    lists.iter().map(recording).collect()
}

fn barrier(call: Call, list: Handle<List>, events: Dependencies) -> Result<()> {
    list.append(call, Command::barrier().with(events))
}

/// The specification is silent on it, but drivers finish the commands that came before.
fn signal(call: Call, list: Handle<List>, event: Handle<Event>) -> Result<()> {
    let events = Dependencies { signal: Some(event.event.clone()), ..Default::default() };
    list.append(call, Command::barrier().with(events))
}

fn wait(call: Call, list: Handle<List>, events: Vec<Handle<Event>>) -> Result<()> {
    let waits = events.iter().map(|event| event.event.clone()).collect();
    list.append(call, Command::empty().with(Dependencies { waits, signal: None }))
}

fn reset_event(call: Call, list: Handle<List>, event: Handle<Event>) -> Result<()> {
    list.append(call, Command::reset(event.event.clone())?)
}

fn host_function(
    call: Call,
    list: Handle<List>,
    function: ze_host_function_callback_t,
    data: Address,
    _: Chain,
    events: Dependencies,
) -> Result<()> {
    let function =
        function.ok_or_else(|| ErrorKind::NullPointer.because("the function is null"))?;
    // SAFETY: the client gave this function and its argument to be called like this, on any thread.
    list.append(call, Command::call(move || unsafe { function(data as *mut c_void) }).with(events))
}
