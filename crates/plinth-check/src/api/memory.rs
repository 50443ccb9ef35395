//! Allocating and freeing, and the ranges that copies and fills name.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_abi::*;
use plinth_core::device::MemoryKind;
use plinth_finding::{Finding, Kind};

use super::{Call, Forward};
use crate::allocation::{Allocation, Bytes, Freed, Request, Role};
use crate::device;
use crate::journal::report;
use crate::model::{Command, Handle, Model, tick};
use crate::options::Options;
use crate::stack::CallSite;

fn request(call: &Call) -> Request {
    Request {
        site: call.site().clone(),
        context: call.subject(),
        alignment: call.word("alignment"),
    }
}

pub fn allocate(call: &Call, forward: Forward) -> ze_result_t {
    let result = device::for_the_program(forward);
    if let Some(allocation) =
        (result == ZE_RESULT_SUCCESS).then(|| Allocation::at(call.output("pptr"))).flatten()
    {
        allocation.request.get_or_init(|| request(call));
    }
    result
}

pub fn reserve(call: &Call, forward: Forward) -> ze_result_t {
    let result = forward();
    match (call.output("pptr"), call.word("ptr"), call.word("size")) {
        _ if result != ZE_RESULT_SUCCESS => {}
        (0, start, size) => Allocation::forget(start..start + size),
        (start, _, size) => {
            let reservation =
                Allocation::register(Role::Reserved, start..start + size, start, None);
            reservation.request.get_or_init(|| request(call));
        }
    }
    result
}

/// Making plain host memory resident, as `hipHostRegister` does, says that kernels may reach it.
pub fn reside(call: &Call, forward: Forward) -> ze_result_t {
    let (start, is_resident) = (call.word("ptr"), call.function.ends_with("Resident"));
    let result = forward();
    match Allocation::at(start).filter(|it| it.range.contains(&start)) {
        _ if result != ZE_RESULT_SUCCESS => {}
        Some(it) if matches!(it.role, Role::Allocated(_)) => {
            it.is_resident.store(is_resident, Relaxed);
        }
        Some(it) if it.role == Role::Registered && !is_resident => {
            Allocation::forget(it.range.clone());
        }
        None if is_resident => {
            let range = start..start + call.word("size");
            let registered = Allocation::register(Role::Registered, range, start, None);
            registered.request.get_or_init(|| request(call));
        }
        _ => {}
    }
    result
}

/// Reports memory of another context than `context`. `user` completes "… ALLOCATION".
pub fn check_context(
    model: &Model,
    allocation: &Allocation,
    context: Handle,
    site: &CallSite,
    user: &str,
) {
    if let Some(own) =
        allocation.context().filter(|&own| own != context && allocation.freed.get().is_none())
    {
        report(Kind::WrongContext, site, |kind| {
            let [own, context] = [own, context].map(|it| model.name(it));
            let message = format!("{user} {allocation} of {own} in {context}");
            Finding::new(kind, message, site.stack.frames()).with(allocation.notes())
        });
    }
}

pub fn free(call: &Call, forward: Forward) -> ze_result_t {
    let (address, site) = (call.word("ptr"), call.site());
    if address == 0 || !Options::get().checks() {
        return forward();
    }
    // SAFETY: that is the parameter's type.
    let desc = unsafe { call.read::<ze_memory_free_ext_desc_t>("pMemFreeDesc") };
    let is_patient = desc.is_some_and(|desc| desc.freePolicy != 0);
    let (model, allocation) = (Model::lock(), Allocation::at(address));
    let mistake = match &allocation {
        None => Some(format!("{address:#x}, which Level Zero did not allocate")),
        Some(it) if it.range.start != address => {
            Some(format!("a pointer {} into {it}", Bytes((address - it.range.start) as u64)))
        }
        Some(it) if it.freed.get().is_some() => Some(format!("{it} a second time")),
        Some(it) if !matches!(it.role, Role::Allocated(_) | Role::Imported) => Some(it.to_string()),
        Some(it) => {
            check_context(&model, it, call.subject(), site, &format!("{} frees", call.function));
            it.freed.get_or_init(|| Freed { site: site.clone(), time: tick(), is_patient });
            model.check_free(it);
            None
        }
    };
    drop(model);
    if let Some(text) = mistake {
        report(Kind::InvalidFree, site, |kind| {
            let finding =
                Finding::new(kind, format!("{} frees {text}", call.function), site.stack.frames());
            finding.with(allocation.iter().flat_map(|it| it.notes()))
        });
    }
    forward()
}

/// A context takes its memory with it.
pub fn free_all(context: Handle, site: &CallSite) {
    for allocation in Allocation::all().iter().filter(|it| it.context() == Some(context)) {
        allocation.freed.get_or_init(|| Freed {
            site: site.clone(),
            time: tick(),
            is_patient: true,
        });
    }
}

/// The offset and the length of what one side of a copy or a fill covers, if the call says.
fn extent(call: &Call, side: &str) -> Option<(usize, usize)> {
    if call.has("size") {
        return Some((0, call.word("size")));
    }
    // SAFETY: that is the parameter's type.
    let region = unsafe { call.read::<ze_copy_region_t>(&format!("{side}Region")) }?;
    let [row, slice] = ["Pitch", "SlicePitch"].map(|pitch| call.word(&format!("{side}{pitch}")));
    let place = |x: u32, y: u32, z: u32| x as usize + y as usize * row + z as usize * slice;
    let slice_of = |z: u32| if region.depth == 0 { 0 } else { z };
    let length = place(region.width, region.height.checked_sub(1)?, region.depth.saturating_sub(1));
    Some((place(region.originX, region.originY, slice_of(region.originZ)), length))
}

/// Checks the ranges of a copy or a fill, and notes their allocations in `command`.
pub fn transfer(call: &Call, model: &Model, mut command: Command) -> Command {
    let sides = [("dstptr", "dst", "writes"), ("ptr", "dst", "writes"), ("srcptr", "src", "reads")];
    for (pointer, side, verb) in sides.into_iter().filter(|side| call.has(side.0)) {
        let (address, extent) = (call.word(pointer), extent(call, side));
        extent.inspect(|&(_, length)| command.detail = Bytes(length as u64).to_string());
        let is_empty = extent.is_some_and(|(_, length)| length == 0);
        // Any host memory may be copied, so a copy may run past the part that is registered.
        let is_bounded = |it: &Arc<Allocation>| !is_empty && it.role != Role::Registered;
        let Some(allocation) = Allocation::near(address).filter(is_bounded) else { continue };
        // To another context, host and shared memory are still the host's.
        if allocation.role == Role::Allocated(MemoryKind::Device) && !call.has("hContextSrc") {
            let context = model.context_of(call.subject());
            check_context(model, &allocation, context, call.site(), &format!("{command} {verb}"));
        }
        extent.inspect(|&(offset, length)| {
            check_range(&command, &allocation, address.wrapping_add(offset), length, verb)
        });
        command.memory.push(allocation);
    }
    command
}

fn check_range(
    command: &Command,
    allocation: &Arc<Allocation>,
    address: usize,
    length: usize,
    verb: &str,
) {
    if !allocation.holds(address, length) {
        report(Kind::CopyOutOfRange, &command.site, |kind| {
            let offset = address.wrapping_sub(allocation.range.start) as isize;
            let [length, size] = [length, allocation.range.len()].map(|it| Bytes(it as u64));
            let message = format!(
                "{command} {verb} {length} at offset {offset} of {allocation}, which has {size}"
            );
            command.finding(kind, message).with(allocation.notes())
        });
    }
}
