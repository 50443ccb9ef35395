//! What holds for the handles of every call, and the making and destroying of objects.

use plinth_abi::*;
use plinth_finding::{Finding, Kind};

use super::call::Given;
use super::{Call, Forward, kernels, memory};
use crate::device;
use crate::journal::report;
use crate::model::{Class, Event, List, Model, State, Stream};

fn a(class: Class) -> String {
    let noun = class.noun();
    format!("{} {noun}", if noun.starts_with(['e', 'i']) { "an" } else { "a" })
}

fn finding(call: &Call, kind: Kind, text: String) -> Finding {
    Finding::new(kind, format!("{} is given {text}", call.function), call.site().stack.frames())
}

/// Checks the handles that a call is given, and says whether the driver will accept them.
pub fn check(call: &Call) -> bool {
    let given = call.handles();
    if given.is_empty() {
        return true;
    }
    let (model, mut are_sound) = (Model::lock(), true);
    let mut first = None;
    for Given { parameter, class, handle } in given {
        let Some(object) = model.objects.get(&handle) else { continue };
        are_sound &= object.class == class && object.destroyed.is_none();
        if object.class != class {
            report(Kind::InvalidHandle, call.site(), |kind| {
                let text = format!("{object} as `{parameter}`, which must be {}", a(class));
                finding(call, kind, text).with(object.notes())
            });
        } else if call.function.ends_with("Destroy") && object.destroyed.is_none() {
            // SYCL's runtime destroys its kernels after their context, so drivers must bear that.
        } else if !model.is_alive(handle) {
            model
                .check_alive(handle, call.site(), || (format!("{} is given", call.function), None));
        } else if parameter != "hContextSrc"
            && let other = *first.get_or_insert(object)
            && other.context != object.context
        {
            report(Kind::WrongContext, call.site(), |kind| {
                let of = |it: &crate::model::Object| match it.class {
                    Class::Context => it.to_string(),
                    _ => format!("{it} of {}", model.name(it.context)),
                };
                let text = format!("{} and {}", of(other), of(object));
                finding(call, kind, text).with(other.notes()).with(object.notes())
            });
        }
    }
    are_sound
}

/// Enters what a call has made, or says which handle it was refused for.
pub fn conclude(call: &Call, result: ze_result_t) {
    let is_refused =
        matches!(result, ZE_RESULT_ERROR_INVALID_NULL_HANDLE | ZE_RESULT_ERROR_INVALID_ARGUMENT);
    // Plinth describes an error even for a null driver. The specification does not.
    let needs_handle = result == ZE_RESULT_ERROR_INVALID_NULL_HANDLE
        || call.function == "zeDriverGetLastErrorDescription";
    if let Some(parameter) = call.null_handle().filter(|_| needs_handle) {
        report(Kind::InvalidHandle, call.site(), |kind| {
            finding(call, kind, format!("a null handle as `{parameter}`"))
        });
    } else if is_refused {
        let model = Model::lock();
        // The default context is the one handle that no call creates.
        let is_unknown =
            |it: &Given| it.class != Class::Context && !model.objects.contains_key(&it.handle);
        if let Some(Given { parameter, class, handle }) =
            call.handles().into_iter().find(is_unknown)
        {
            let text =
                format!("{handle:#x} as `{parameter}`, which is not the handle of {}", a(class));
            report(Kind::InvalidHandle, call.site(), |kind| finding(call, kind, text));
        }
    } else if let Some(made) = call.created().filter(|_| result == ZE_RESULT_SUCCESS) {
        create(call, &made);
    }
}

/// Whether the chain of extensions that starts at `next` has a structure of this type.
///
/// # Safety
/// `next` is the `pNext` of a descriptor that the driver has accepted.
unsafe fn chain_has(next: *const std::ffi::c_void, stype: u32) -> bool {
    // SAFETY: every extension starts as a `ze_base_desc_t`.
    let link = |next: *const std::ffi::c_void| unsafe { next.cast::<ze_base_desc_t>().as_ref() };
    std::iter::successors(link(next), |desc| link(desc.pNext)).any(|desc| desc.stype == stype)
}

fn create(call: &Call, &Given { class, handle, .. }: &Given) {
    let site = call.site().clone();
    let mut model = Model::lock();
    let mut parent = (class != Class::Context).then(|| call.subject());
    let original = parent.and_then(|parent| model.state(parent));
    let stream = |desc: ze_command_queue_desc_t| {
        let in_order = desc.flags & ZE_COMMAND_QUEUE_FLAG_IN_ORDER != 0;
        Stream::new(in_order, desc.mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS)
    };
    // SAFETY: each descriptor is read as the type that its function declares.
    let (state, stream) = unsafe {
        match (class, original) {
            (Class::Queue, _) => (State::None, call.read("desc").map(stream)),
            (Class::List, _) if call.has("altdesc") => {
                (State::None, call.read("altdesc").map(stream))
            }
            (Class::List, Some(State::List(list))) => (State::List(list.clone()), None),
            (Class::List, _) => {
                let flags =
                    call.read::<ze_command_list_desc_t>("desc").map_or(0, |desc| desc.flags);
                let in_order = flags & ZE_COMMAND_LIST_FLAG_IN_ORDER != 0;
                (State::List(List { in_order, commands: Vec::new() }), None)
            }
            (Class::Pool, _) => {
                let desc = call.read::<ze_event_pool_desc_t>("desc");
                let counter = ZE_STRUCTURE_TYPE_COUNTER_BASED_EVENT_POOL_EXP_DESC;
                let is_counter_based = desc.is_some_and(|desc| chain_has(desc.pNext, counter));
                let is_shared = desc.is_none_or(|desc| desc.flags & ZE_EVENT_POOL_FLAG_IPC != 0);
                (State::Pool(Event::new(is_counter_based, is_shared)), None)
            }
            (Class::Event, Some(State::Pool(first))) => (State::Event(first.clone()), None),
            (Class::Event, _) => (State::Event(Event::new(true, false)), None),
            (Class::Fence, _) => (State::Fence(None), None),
            (Class::Module, _) => (device::last_program().map_or(State::None, State::Module), None),
            (Class::Kernel, module) => (kernels::describe(call, module.as_deref()), None),
            _ => (State::None, None),
        }
    };
    // A clone does not need the list that it was made from.
    if class == Class::List {
        parent = parent.map(|parent| model.context_of(parent));
    }
    model.streams.extend(stream.map(|stream| (handle, stream)));
    model.create(handle, class, parent, site, state);
}

pub fn destroy(call: &Call, forward: Forward) -> ze_result_t {
    let Some(Given { class, handle, .. }) = call.handles().pop() else { return forward() };
    let site = call.site();
    let mut model = Model::lock();
    model.check_idle(handle, site, "destroys");
    model.destroy(handle, site);
    drop(model);
    if class == Class::Context {
        memory::free_all(handle, site);
    }
    forward()
}
