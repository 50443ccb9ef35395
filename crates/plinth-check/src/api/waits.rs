//! The host's waits and queries, each of which tells it that some work is over.

use plinth_abi::*;

use super::{Call, Forward};
use crate::model::{Model, State};
use crate::watchdog::{self, Target};

/// Makes the call, and if it finds the work over, lets `see` tell the model.
fn wait(
    call: &Call,
    target: Target,
    forward: Forward,
    see: impl FnOnce(&mut Model),
) -> ze_result_t {
    let is_endless = call.word("timeout") == usize::MAX || matches!(target, Target::AllStreams);
    let result =
        if is_endless { watchdog::watching(call.site(), target, forward) } else { forward() };
    if matches!(result, ZE_RESULT_SUCCESS | ZE_RESULT_ERROR_DEVICE_LOST) {
        see(&mut Model::lock());
    }
    result
}

pub fn for_event(call: &Call, forward: Forward) -> ze_result_t {
    let (event, model) = (call.subject(), Model::lock());
    // Queries come by the million, and most need no backtrace.
    let signaller = match model.event(event) {
        Some(state) if state.is_stale() && !call.function.contains("Timestamp") => {
            model.wait_for(event, call.site())
        }
        state => state.and_then(|state| state.signaller.clone()),
    };
    drop(model);
    wait(call, Target::Event(event), forward, |model| model.see_event(event, signaller.as_deref()))
}

pub fn for_fence(call: &Call, forward: Forward) -> ze_result_t {
    let mut model = Model::lock();
    let queue = model.objects.get(&call.subject()).and_then(|fence| fence.parent).unwrap_or(0);
    let last = match model.state(call.subject()) {
        Some(State::Fence(last)) => last.clone(),
        _ => None,
    };
    drop(model);
    let target = if last.is_some() { Target::Stream(queue) } else { Target::Fence(call.subject()) };
    wait(call, target, forward, |model| match last.as_ref().and_then(|run| run.ended.get()) {
        Some(clock) => model.see(clock),
        // The submission was empty, and the queue had finished all before it.
        None => model.see_stream(queue),
    })
}

pub fn for_stream(call: &Call, forward: Forward) -> ze_result_t {
    wait(call, Target::Stream(call.subject()), forward, |model| model.see_stream(call.subject()))
}

pub fn for_device(call: &Call, forward: Forward) -> ze_result_t {
    wait(call, Target::AllStreams, forward, |model| {
        let streams: Vec<_> = model.streams.keys().copied().collect();
        streams.into_iter().for_each(|stream| model.see_stream(stream));
    })
}

/// Signals or resets an event or a fence.
pub fn change(call: &Call, forward: Forward) -> ze_result_t {
    let (handle, site, mut model) = (call.subject(), call.site(), Model::lock());
    match call.function {
        "zeEventHostSignal" => model.signal(handle, site, None),
        "zeEventHostReset" => model.reset_on_host(handle, site),
        _ => {
            model.check_idle(handle, site, "resets");
            model.state(handle).into_iter().for_each(|state| *state = State::Fence(None));
        }
    }
    drop(model);
    forward()
}
