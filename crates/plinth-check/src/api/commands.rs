//! Appending commands, and submitting lists.

use std::cell::Cell;
use std::sync::Arc;

use plinth_abi::*;
use plinth_core::observer;

use super::{Call, Forward, kernels, memory};
use crate::model::{Action, Class, Command, Handle, Model, Run, State};
use crate::watchdog::{self, Target};

fn command(call: &Call, action: Action) -> Command {
    Command {
        site: call.site().clone(),
        action,
        detail: String::new(),
        waits: call.handles_of("phWaitEvents"),
        signal: call.handles_of("hSignalEvent").pop(),
        objects: Vec::new(),
        memory: Vec::new(),
        is_barrier: false,
        tracker: Arc::default(),
    }
}

fn describe(call: &Call, model: &mut Model) -> Command {
    let (name, event) = (&call.function["zeCommandListAppend".len()..], call.word("hEvent"));
    let plain = |action| command(call, action);
    let mut command = match name {
        "WaitOnEvents" => {
            return Command { waits: call.handles_of("phEvents"), ..plain(Action::Order) };
        }
        // Drivers finish what came before these, though the specification is silent.
        "SignalEvent" => {
            return Command { signal: Some(event), is_barrier: true, ..plain(Action::Order) };
        }
        "EventReset" => return Command { is_barrier: true, ..plain(Action::Reset(event)) },
        "HostFunction" => Command { is_barrier: true, ..plain(Action::Other) },
        _ if name.ends_with("Barrier") => Command { is_barrier: true, ..plain(Action::Order) },
        _ if name.starts_with("Launch") => kernels::launch(call, model, plain(Action::Other)),
        _ if name.contains("Copy") => {
            memory::transfer(call, model, plain(Action::Transfer("copy")))
        }
        _ if name.contains("Fill") => {
            memory::transfer(call, model, plain(Action::Transfer("fill")))
        }
        _ => plain(Action::Other),
    };
    let others =
        call.handles().into_iter().filter(|it| matches!(it.class, Class::Kernel | Class::Image));
    command.objects.extend(others.map(|it| it.handle));
    command
}

/// Makes a call that submits `runs` to `stream`. `forward` says whether the driver took them.
fn submitting(call: &Call, stream: Handle, runs: &[Arc<Run>], forward: impl FnOnce() -> bool) {
    let waits = Model::lock().streams.get(&stream).is_some_and(|stream| stream.is_synchronous);
    let is_taken = match waits {
        true => watchdog::watching(call.site(), Target::Stream(stream), forward),
        false => forward(),
    };
    let mut model = Model::lock();
    runs.iter().filter(|_| !is_taken).for_each(|run| model.withdraw(run));
    if waits {
        model.see_stream(stream);
    }
}

pub fn append(call: &Call, forward: Forward) -> ze_result_t {
    let (list, site, result) = (call.subject(), call.site(), Cell::new(ZE_RESULT_SUCCESS));
    let mut model = Model::lock();
    let command = Arc::new(describe(call, &mut model));
    let in_order = model.streams.get(&list).map(|stream| stream.in_order);
    let run = in_order.map(|in_order| model.submit(list, &command, in_order, site));
    drop(model);
    let forward = || {
        observer::observe(command.tracker.clone(), || result.set(forward()))
            && (run.is_some() || result.get() == ZE_RESULT_SUCCESS)
    };
    match &run {
        Some(run) => submitting(call, list, std::slice::from_ref(run), forward),
        None if !forward() => {}
        None => {
            if let Some(State::List(list)) = Model::lock().state(list) {
                list.commands.push(command.clone());
            }
        }
    }
    result.get()
}

/// Submits regular lists to a queue, or through an immediate list.
pub fn execute(call: &Call, forward: Forward) -> ze_result_t {
    let (stream, site, result) = (call.subject(), call.site(), Cell::new(ZE_RESULT_SUCCESS));
    // The core puts a barrier on each side for the call's own events, and both have one observer.
    let around = Command { is_barrier: true, ..command(call, Action::Order) };
    let (signal, tracker) = (around.signal, around.tracker.clone());
    let first = Arc::new(Command { signal: None, ..around });
    let last = Command {
        waits: Vec::new(),
        is_barrier: true,
        tracker: tracker.clone(),
        ..command(call, Action::Order)
    };

    let (mut model, mut runs) = (Model::lock(), Vec::new());
    runs.extend((!first.waits.is_empty()).then(|| model.submit(stream, &first, true, site)));
    for handle in call.handles_of("phCommandLists") {
        let Some(State::List(list)) = model.state(handle) else { continue };
        let list = list.clone();
        for (index, command) in list.commands.iter().enumerate() {
            runs.push(model.submit(stream, command, list.in_order || index == 0, site));
        }
        runs.last().inspect(|run| model.use_object(handle, run));
    }
    runs.extend(signal.map(|_| model.submit(stream, &Arc::new(last), true, site)));
    let fence = call.word("hFence");
    let end = model.streams.get(&stream).and_then(|stream| stream.pending.back().cloned());
    end.as_ref().inspect(|run| model.use_object(fence, run));
    if let Some(State::Fence(run)) = model.state(fence) {
        *run = end;
    }
    drop(model);
    submitting(call, stream, &runs, || {
        observer::observe(tracker, || result.set(forward()));
        result.get() == ZE_RESULT_SUCCESS
    });
    result.get()
}

pub fn reset(call: &Call, forward: Forward) -> ze_result_t {
    let mut model = Model::lock();
    if let Some(State::List(list)) = model.state(call.subject()) {
        list.commands.clear();
        model.check_idle(call.subject(), call.site(), "resets");
    }
    drop(model);
    forward()
}
