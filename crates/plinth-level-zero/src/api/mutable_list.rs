//! Mutable command lists, whose launches can be changed after they are recorded.
//!
//! A launch that has an id keeps what it was made from. An update changes that, and closing the list
//! makes each changed launch again. So a launch need not be valid between two updates.

use std::collections::BTreeSet;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use plinth_abi::*;
use plinth_core::{Dependencies, ErrorKind, Groups, Object, Result, ensure};

use super::event::Event;
use super::kernel::Kernel;
use super::list::List;
use crate::boundary::*;

entry_points! {
    zeCommandListGetNextCommandIdExp => |list, desc, out| next_id(list, desc, Vec::new(), out),
    zeCommandListGetNextCommandIdWithKernelsExp => next_id_with_kernels,
    zeCommandListUpdateMutableCommandsExp => update,
    zeCommandListUpdateMutableCommandKernelsExp => update_kernels,
    zeCommandListUpdateMutableCommandSignalEventExp => update_signal,
    zeCommandListUpdateMutableCommandWaitEventsExp => update_waits,
}

/// A part of a launch: its flag and its name.
type Part = (ze_mutable_command_exp_flags_t, &'static str);

const ARGUMENTS: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_ARGUMENTS, "arguments");
const GROUP_COUNT: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_COUNT, "group count");
const GROUP_SIZE: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_SIZE, "group size");
const OFFSET: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_GLOBAL_OFFSET, "global offset");
const SIGNAL: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_SIGNAL_EVENT, "signal event");
const WAITS: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_WAIT_EVENTS, "wait events");
const KERNEL: Part = (ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_INSTRUCTION, "kernel");

/// All the parts above.
pub const SUPPORTED: ze_mutable_command_exp_flags_t = (KERNEL.0 << 1) - 1;

#[derive(Default)]
pub struct MutableLaunches(Mutex<State>);

#[derive(Clone, Default)]
struct State {
    /// By id, which counts from 1. An id that no launch has followed has none.
    launches: Vec<Option<Launch>>,
    /// What was declared with the last id, until a launch takes it.
    next: Option<Permission>,
    /// The indices of those that have changed since the list was last closed.
    updated: BTreeSet<usize>,
}

/// What the program has said that it may change.
#[derive(Clone)]
struct Permission {
    parts: ze_mutable_command_exp_flags_t,
    kernels: Vec<Arc<Object>>,
}

struct Launch {
    position: usize,
    permission: Permission,
    kernel: Kernel,
    groups: Groups,
    events: Dependencies,
    /// How many events it was appended with.
    wait_count: usize,
}

impl Clone for Launch {
    fn clone(&self) -> Self {
        let (permission, events) = (self.permission.clone(), self.events.clone());
        Self { permission, events, kernel: self.kernel.snapshot(), ..*self }
    }
}

impl MutableLaunches {
    /// Appends a launch, which takes the last id if no other has.
    pub fn append(
        &self,
        call: Call,
        list: &plinth_core::List,
        kernel: Kernel,
        groups: Groups,
        events: Dependencies,
    ) -> Result<()> {
        let mut state = self.0.lock();
        let position = list.next_position()?;
        list.append(call, list.launch(call, &kernel, groups)?.with(events.clone()))?;
        if let (Some(mut permission), Some(last)) = (state.next.take(), state.launches.last_mut()) {
            permission.kernels.push(kernel.object.clone());
            let wait_count = events.waits.len();
            *last = Some(Launch { position, permission, kernel, groups, events, wait_count });
        }
        Ok(())
    }

    /// Says whether an id was waiting for its launch.
    pub fn drop_unused_id(&self) -> bool {
        self.0.lock().next.take().is_some()
    }

    /// Records the updates in `list`.
    pub fn commit(&self, call: Call, list: &plinth_core::List) -> Result<()> {
        let mut state = self.0.lock();
        for launch in state.updated.iter().flat_map(|&index| &state.launches[index]) {
            let command = list.launch(call, &launch.kernel, launch.groups)?;
            list.replace(call, launch.position, command.with(launch.events.clone()))?;
        }
        state.updated.clear();
        Ok(())
    }

    pub fn is_updated(&self) -> bool {
        !self.0.lock().updated.is_empty()
    }

    pub fn duplicate(&self) -> Self {
        Self(Mutex::new(self.0.lock().clone()))
    }

    pub fn clear(&self) {
        let old = std::mem::take(&mut *self.0.lock());
        drop(old);
    }
}

impl State {
    fn of(list: &List) -> Result<MutexGuard<'_, Self>> {
        let fixed = || ErrorKind::InvalidArgument.because("the list was not created as mutable");
        Ok(list.mutable.as_ref().ok_or_else(fixed)?.0.lock())
    }

    /// Changes one part of a launch.
    fn edit(
        &mut self,
        id: u64,
        (flag, part): Part,
        change: impl FnOnce(&mut Launch) -> Result<()>,
    ) -> Result<()> {
        let index = (id as usize).wrapping_sub(1);
        let launch = self.launches.get_mut(index).and_then(Option::as_mut).ok_or_else(|| {
            ErrorKind::InvalidArgument
                .because(format_args!("no launch of the list has the id {id}"))
        })?;
        ensure!(
            launch.permission.parts & flag != 0,
            InvalidArgument,
            "the id {id} was made without the flag that lets its {part} change"
        );
        change(launch)?;
        self.updated.insert(index);
        Ok(())
    }
}

fn next_id(
    list: Handle<List>,
    desc: Desc<ze_mutable_command_id_exp_desc_t>,
    kernels: Vec<Arc<Object>>,
    out: &mut u64,
) -> Result<()> {
    let known = SUPPORTED | ZE_MUTABLE_COMMAND_EXP_FLAG_GRAPH_ARGUMENTS;
    let parts = match flags(desc.flags, known, "a mutable command")? {
        0 => SUPPORTED & !KERNEL.0,
        parts => parts,
    };
    let mut state = State::of(&list)?;
    list.next_position()?;
    state.next = Some(Permission { parts, kernels });
    state.launches.push(None);
    give(out, state.launches.len() as u64)
}

fn next_id_with_kernels(
    call: Call,
    list: Handle<List>,
    desc: Desc<ze_mutable_command_id_exp_desc_t>,
    count: u32,
    kernels: *mut ze_kernel_handle_t,
    out: &mut u64,
) -> Result<()> {
    let name = function::zeCommandListGetNextCommandIdWithKernelsExp.parameters[3];
    let object = |&raw| Handle::<Kernel>::find(call, name, raw).map(|it| it.object.clone());
    // SAFETY: the array has `count` elements.
    let kernels = unsafe { optional_array(kernels, count) }?;
    next_id(list, desc, kernels.iter().map(object).collect::<Result<_>>()?, out)
}

fn update(
    call: Call,
    list: Handle<List>,
    desc: Desc<ze_mutable_commands_exp_desc_t>,
) -> Result<()> {
    let mut state = State::of(&list)?;
    for link in desc.chain().links()? {
        if let Some(it) = link.read::<ze_mutable_kernel_argument_exp_desc_t>() {
            // SAFETY: the client's value is null or has that size.
            state.edit(it.commandId, ARGUMENTS, |launch| unsafe {
                launch.kernel.set_argument_value(call, it.argIndex, it.argSize, it.pArgValue)
            })?;
        } else if let Some(it) = link.read::<ze_mutable_group_count_exp_desc_t>() {
            // SAFETY: it is null or points to a count.
            let count = unsafe { array(it.pGroupCount, 1) }?[0];
            let count = [count.groupCountX, count.groupCountY, count.groupCountZ];
            state
                .edit(it.commandId, GROUP_COUNT, |launch| give(&mut launch.groups.count, count))?;
        } else if let Some(it) = link.read::<ze_mutable_group_size_exp_desc_t>() {
            let size = [it.groupSizeX, it.groupSizeY, it.groupSizeZ];
            state.edit(it.commandId, GROUP_SIZE, |launch| launch.kernel.set_group_size(size))?;
        } else if let Some(it) = link.read::<ze_mutable_global_offset_exp_desc_t>() {
            state.edit(it.commandId, OFFSET, |launch| {
                launch
                    .kernel
                    .set_global_offset([it.offsetX, it.offsetY, it.offsetZ].map(u64::from));
                Ok(())
            })?;
        } else {
            let cause =
                format!("a structure of the type {:#x} is no update of a launch", link.stype);
            return Err(ErrorKind::InvalidArgument.because(cause));
        }
    }
    Ok(())
}

/// The launch takes the kernel's present settings, which the program is to update next.
fn update_kernels(
    call: Call,
    list: Handle<List>,
    count: u32,
    ids: *mut u64,
    kernels: *mut ze_kernel_handle_t,
) -> Result<()> {
    let name = function::zeCommandListUpdateMutableCommandKernelsExp.parameters[3];
    // SAFETY: each array has `count` elements.
    let (ids, kernels) = unsafe { (array(ids, count as usize)?, array(kernels, count as usize)?) };
    let mut state = State::of(&list)?;
    for (&id, &raw) in ids.iter().zip(kernels) {
        let kernel = Handle::<Kernel>::find(call, name, raw)?;
        state.edit(id, KERNEL, |launch| {
            ensure!(
                launch.permission.kernels.contains(&kernel.object),
                InvalidArgument,
                "kernel `{}` was not among those given with the id {id}",
                kernel.info().name
            );
            give(&mut launch.kernel, kernel.snapshot())
        })?;
    }
    Ok(())
}

fn update_signal(list: Handle<List>, id: u64, event: Option<Handle<Event>>) -> Result<()> {
    let event = event.map(|it| it.event.clone());
    State::of(&list)?.edit(id, SIGNAL, |launch| give(&mut launch.events.signal, event))
}

/// A null array or a null event takes dependencies away.
fn update_waits(
    call: Call,
    list: Handle<List>,
    id: u64,
    count: u32,
    events: *mut ze_event_handle_t,
) -> Result<()> {
    let name = function::zeCommandListUpdateMutableCommandWaitEventsExp.parameters[3];
    // SAFETY: the array is null or has `count` elements.
    let events = unsafe { array(events, if events.is_null() { 0 } else { count as usize }) }?;
    let find = |&raw| Handle::<Event>::find(call, name, raw).map(|it| it.event.clone());
    let waits = events.iter().filter(|raw| !raw.is_null()).map(find).collect::<Result<_>>()?;
    State::of(&list)?.edit(id, WAITS, |launch| {
        ensure!(
            events.is_empty() || events.len() == launch.wait_count,
            InvalidSize,
            "the launch with the id {id} was appended with {} events to wait for, not {count}",
            launch.wait_count
        );
        give(&mut launch.events.waits, waits)
    })
}
