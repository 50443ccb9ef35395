//! Command lists, and the commands that only order others.

use std::ffi::c_void;
use std::ops::Deref;

use plinth_abi::*;
use plinth_core::{Command, Context, Dependencies, ErrorKind, Result, Timeout, ensure};

use super::event::Event;
use super::queue::{GROUPS, Settings, check_ordinal};
use crate::boundary::*;
use crate::instance::{Device, Instance};

entry_points! {
    zeCommandListCreate => create,
    zeCommandListCreateImmediate => create_immediate,
    zeCommandListCreateCloneExp => duplicate,
    zeCommandListDestroy => Handle::<List>::destroy,
    zeCommandListClose => close,
    zeCommandListReset => reset,
    zeCommandListHostSynchronize => |list: Handle<List>, timeout: Timeout| list.synchronize(timeout),
    zeCommandListGetDeviceHandle => device,
    zeCommandListGetContextHandle => |list: Handle<List>, out| give(out, list.context as ze_context_handle_t),
    zeCommandListGetOrdinal => |list: Handle<List>, out| give(out, list.ordinal),
    zeCommandListGetFlags => |list: Handle<List>, out| give(out, list.flags),
    zeCommandListIsImmediate => |list: Handle<List>, out| give(out, u8::from(list.queue.is_some())),
    zeCommandListIsMutableExp => |_: Handle<List>, out| give(out, u8::from(false)),
    zeCommandListImmediateGetIndex => |list: Handle<List>, out| give(out, list.settings()?.index),
    zeCommandListImmediateGetFlags => |list: Handle<List>, out| give(out, list.settings()?.flags),
    zeCommandListImmediateGetMode => |list: Handle<List>, out| give(out, list.settings()?.mode),
    zeCommandListImmediateGetPriority => |list: Handle<List>, out| give(out, list.settings()?.priority),
    zeCommandListImmediateAppendCommandListsExp => append_lists,
    zeCommandListImmediateAppendCommandListsWithParameters =>
        |list, lists, _: Chain, events| append_lists(list, lists, events),
    zeCommandListAppendBarrier => barrier,
    zeCommandListAppendMemoryRangesBarrier =>
        |list, _count: u32, _sizes: Address, _ranges: Address, events| barrier(list, events),
    zeCommandListAppendSignalEvent => signal,
    zeCommandListAppendWaitOnEvents => wait,
    zeCommandListAppendEventReset => reset_event,
    zeCommandListAppendHostFunction => call,
}

pub struct List {
    pub list: plinth_core::List,
    context: Address,
    ordinal: u32,
    flags: ze_command_list_flags_t,
    /// If it is immediate.
    queue: Option<Settings>,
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
impl<Rest> Parameter<RawEvents<Rest>> for Dependencies {
    type Rest = Rest;
    unsafe fn take((signal, (count, (waits, rest))): RawEvents<Rest>) -> Result<(Self, Rest)> {
        let find = |raw| Handle::<Event>::find(raw).map(|event| event.event.clone());
        // SAFETY: the array has `count` elements.
        let waits = unsafe { optional_array(waits, count) }?;
        let waits = waits.iter().copied().map(find).collect::<Result<_>>()?;
        let signal = (!signal.is_null()).then(|| find(signal)).transpose()?;
        Ok((Self { waits, signal }, rest))
    }
}

fn create(
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_command_list_desc_t>,
    out: NewHandle<List>,
) -> Result<()> {
    // Every flag only relaxes or hints, so one that is unknown can do no harm.
    let flags = desc.flags;
    let ordinal = check_ordinal(desc.commandQueueGroupOrdinal)?;
    let is_mutable = desc.chain().has::<ze_mutable_command_list_exp_desc_t>();
    ensure!(!is_mutable, Unsupported, "Plinth has no mutable command lists");
    let list = plinth_core::List::new(context.shared(), device.id)?;
    out.set(List { list, context: context.address(), ordinal, flags, queue: None })
}

fn create_immediate(
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_command_queue_desc_t>,
    out: NewHandle<List>,
) -> Result<()> {
    let settings = Settings::read(&desc)?;
    let list = plinth_core::List::immediate(settings.queue(&context, &device)?);
    let in_order = settings.flags & ZE_COMMAND_QUEUE_FLAG_IN_ORDER != 0;
    let flags = if in_order { ZE_COMMAND_LIST_FLAG_IN_ORDER } else { 0 };
    let ordinal = settings.ordinal;
    out.set(List { list, context: context.address(), ordinal, flags, queue: Some(settings) })
}

fn duplicate(list: Handle<List>, out: NewHandle<List>) -> Result<()> {
    out.set(List { list: list.duplicate()?, ..*list })
}

fn close(list: Handle<List>) -> Result<()> {
    list.close();
    Ok(())
}

fn reset(list: Handle<List>) -> Result<()> {
    list.reset();
    Ok(())
}

fn device(list: Handle<List>, out: &mut ze_device_handle_t) -> Result<()> {
    give(out, Instance::get()?.devices[list.device().index()].raw())
}

fn append_lists(list: Handle<List>, lists: Vec<Handle<List>>, events: Dependencies) -> Result<()> {
    let lists: Vec<_> = lists.iter().map(|list| &list.list).collect();
    list.append_lists(&lists, events)
}

fn barrier(list: Handle<List>, events: Dependencies) -> Result<()> {
    list.append(Command::barrier().with(events))
}

fn signal(list: Handle<List>, event: Handle<Event>) -> Result<()> {
    let events = Dependencies { signal: Some(event.event.clone()), ..Default::default() };
    list.append(Command::barrier().with(events))
}

fn wait(list: Handle<List>, events: Vec<Handle<Event>>) -> Result<()> {
    let waits = events.iter().map(|event| event.event.clone()).collect();
    list.append(Command::barrier().with(Dependencies { waits, signal: None }))
}

fn reset_event(list: Handle<List>, event: Handle<Event>) -> Result<()> {
    list.append(Command::reset(event.event.clone())?)
}

fn call(
    list: Handle<List>,
    function: ze_host_function_callback_t,
    data: Address,
    _: Chain,
    events: Dependencies,
) -> Result<()> {
    let function =
        function.ok_or_else(|| ErrorKind::NullPointer.because("the function is null"))?;
    // SAFETY: the client gave this function and its argument to be called like this, on any thread.
    list.append(Command::call(move || unsafe { function(data as *mut c_void) }).with(events))
}
