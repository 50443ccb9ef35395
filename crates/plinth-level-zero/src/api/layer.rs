//! The extension through which a runtime above the loader tells tools what only it knows.

use plinth_abi::layer::mistake;
use plinth_boundary::{object_of, outer_call};
use plinth_core::device::Usage;
use plinth_core::observer::{Activity, Granted, Mistake};
use plinth_core::{Command, Context, DeviceId, Result, Timeout};

use super::event::Event;
use super::kernel::Kernel;
use super::list::List;
use crate::boundary::*;
use crate::instance::{Device, Instance};

entry_points! {
    zexPlinthBeginCall => begin_call,
    zexPlinthRefuseCall => refuse_call,
    zexPlinthEndCall => end_call,
    zexPlinthKeepObject => keep_object,
    zexPlinthKeepMemory => |call: Call, context: Handle<Context>, address| context.keep(call, address),
    zexPlinthNameObject => name_object,
    zexPlinthCreateResource => create_resource,
    zexPlinthDestroyResource => destroy_resource,
    zexPlinthAppendAllocate => |call, list, address| append(call, list, Command::allocation_mark(address)),
    zexPlinthAppendFree => |call, list, address| append(call, list, Command::free_mark(address)),
    zexPlinthAppendPoll => append_poll,
    zexPlinthPeekEvent => |event: Handle<Event>| event.event.wait(Call::UNOBSERVED, Timeout::ZERO),
    zexPlinthReserveStack => |device: Handle<Device>, size: usize| device.core.backend.reserve_stack(size),
    zexPlinthGetKernelUsage => kernel_usage,
    zexPlinthMarkRange => mark_range,
    zexPlinthNameDevice => name_device,
    zexPlinthGrantDevice => |call, owner: Handle<Device>, devices| grant(call, Granted::Device(owner.id), devices),
    zexPlinthGrantRange => |call, address, size, devices| grant(call, Granted::Range { address, size }, devices),
}

fn begin_call(language: Text, function: Text) -> Result<()> {
    outer_call::begin([&language, &function]);
    Ok(())
}

fn refuse_call(call: Call, kind: u32, subject: Address, description: Text) -> Result<()> {
    let mistakes = [
        (mistake::OTHER, Mistake::Other),
        (mistake::INVALID_FREE, Mistake::InvalidFree(subject)),
        (mistake::OUT_OF_RANGE, Mistake::OutOfRange(subject)),
        (mistake::INVALID_HANDLE, Mistake::InvalidHandle(subject)),
    ];
    let mistake = choice(kind, &mistakes, "mistake")?;
    call.tell(Activity::Refused { mistake, description: &description });
    Ok(())
}

fn end_call(call: Call, result: Text) -> Result<()> {
    outer_call::end(call, &result);
    Ok(())
}

fn keep_object(call: Call, handle: Address) -> Result<()> {
    call.tell(Activity::ObjectKept(&*object_of::<LevelZero>(handle)?));
    Ok(())
}

fn name_object(handle: Address, name: Text) -> Result<()> {
    object_of::<LevelZero>(handle).map(|object| object.name_as(|| name.into()))
}

fn name_device(device: Handle<Device>, name: Text) -> Result<()> {
    Instance::get()?.platform.logical(device.id).name_as(&name);
    Ok(())
}

fn grant(call: Call, memory: Granted, devices: Vec<DeviceId>) -> Result<()> {
    call.tell(Activity::AccessGranted { memory, devices: &devices });
    Ok(())
}

fn create_resource(call: Call, handle: Address, name: Text) -> Result<()> {
    call.tell(Activity::ResourceCreated { handle, name: &name });
    Ok(())
}

fn destroy_resource(call: Call, handle: Address) -> Result<()> {
    call.tell(Activity::ResourceDestroyed { handle });
    Ok(())
}

/// A device that cannot tell gives no registers, and what the module says.
fn kernel_usage(
    kernel: Handle<Kernel>,
    registers: &mut u32,
    private_bytes: &mut u32,
    may_wait: &mut u32,
) -> Result<()> {
    let info = kernel.info();
    let usage = kernel.usage()?.unwrap_or(Usage {
        registers: 0,
        private_bytes: info.private_bytes.try_into().unwrap_or(u32::MAX),
        may_wait: info.uses.may_wait(),
    });
    (*registers, *private_bytes) = (usage.registers, usage.private_bytes);
    give(may_wait, usage.may_wait.into())
}

fn mark_range(call: Call, name: Text, start: u64, is_nested: u32) -> Result<()> {
    call.tell(Activity::RangeEnded { name: &name, start, is_nested: is_nested != 0 });
    Ok(())
}

fn append(call: Call, list: Handle<List>, command: Command) -> Result<()> {
    list.append(call, command)
}

fn append_poll(
    call: Call,
    list: Handle<List>,
    to: Address,
    from: Address,
    size: usize,
) -> Result<()> {
    list.append(call, list.copy(call, to, from, size)?.for_polling())
}
