//! The observer behind `plinth check`: it gives each activity to the model and the checks.
//!
//! A mistake is reported and the call then goes on, so the program sees what it would have without
//! the checker.

use std::sync::atomic::Ordering::Relaxed;

use plinth_core::observer::{Activity, Caller, Observer, Run};
use plinth_core::{Class, Timeout, Timestamps};
use plinth_finding::Kind;

use crate::allocation::Allocation;
use crate::checks::{arguments, deadlock, handles, memory, peers, refusals};
use crate::model::Model;
use crate::options::looks_for;
use crate::{device, journal};

pub struct Checker;

impl Observer for Checker {
    fn wants_stacks(&self) -> bool {
        true
    }

    fn on_call(&self, caller: &Caller, activity: &Activity<'_>) {
        let before = journal::reports();
        Self::follow(caller, activity);
        caller.is_at_fault.set(caller.is_at_fault.get() || journal::reports() != before);
    }

    fn on_begin(&self, run: &Run<'_>) {
        Model::lock().begin(run);
    }

    fn on_end(&self, run: &Run<'_>, _: Timestamps) {
        Model::lock().end(run);
    }
}

impl Checker {
    fn follow(caller: &Caller, activity: &Activity<'_>) {
        if matches!(activity, Activity::Allocated { .. } | Activity::Submitted { .. }) {
            journal::note_device_used();
        }
        match *activity {
            Activity::Returned { .. } | Activity::RangeEnded { .. } => {}
            Activity::Refused { .. } if caller.is_at_fault.get() => {}
            Activity::Refused { mistake, description } => {
                refusals::report_refusal(caller.site(), mistake, description);
            }
            Activity::BadHandle { parameter, wanted, found } => {
                handles::report_bad(caller.site(), parameter, wanted, found);
            }
            Activity::Given { object, beside } => handles::check_given(caller, object, beside),

            Activity::Created(object) => Model::lock().objects.create(object),
            Activity::EventCreated { event, is_counter_based, is_shared } => {
                Model::lock().events.create(event, is_counter_based, is_shared);
            }
            Activity::KernelCreated { program, kernel } => {
                arguments::check_parameters(caller, program, kernel);
            }
            Activity::Destroyed(object) => {
                Model::lock().destroy(object, caller.site());
                if object.class == Class::Context {
                    memory::free_all(object, caller.site());
                }
            }
            Activity::Released(object) => Model::lock().release(object),
            Activity::ObjectKept(object) => Model::lock().objects.keep(object),
            Activity::ResourceCreated { handle, name } => {
                let site = caller.site();
                Model::lock().resources.create(handle, name, site);
            }
            Activity::ResourceDestroyed { handle } => {
                let site = caller.site();
                Model::lock().resources.destroy(handle, site);
            }

            Activity::Allocated { allocation, memory } => device::annotate(allocation, memory),
            Activity::Free { context, address, release } => {
                memory::free(caller.site(), context, address, release);
            }
            Activity::AllocationKept(allocation) => {
                if let Some(allocation) = Allocation::of(allocation.clone()) {
                    allocation.state.is_kept.store(true, Relaxed);
                }
            }
            Activity::AccessGranted { memory, devices } => peers::grant(memory, devices),

            Activity::SetArgument { kernel, index, value_size } => {
                arguments::check_argument(caller, kernel, index, value_size);
            }
            Activity::Launch { context, launch } => {
                arguments::check_launch(caller, context, launch)
            }
            Activity::Transfer { context, purpose, span } => {
                memory::check_span(caller, context, purpose, span);
            }
            Activity::Submitted { ref run, list } => {
                let run = Model::lock().submit(caller, run, list.map(|list| &**list));
                memory::note_uses(&run);
            }

            Activity::Signal(event) => {
                let site = caller.site();
                Model::lock().events.signal(event, site, None);
            }
            Activity::Reset(object) => {
                let site = caller.site();
                Model::lock().reset(object, site);
            }
            Activity::WaitBegan { id, target, timeout } => {
                // Queries come by the million, and need no backtrace.
                let is_watched = timeout == Timeout::Never && looks_for(Kind::Deadlock);
                let site = is_watched.then(|| caller.site().clone());
                Model::lock().begin_wait(caller, id, target, site);
                if is_watched {
                    deadlock::start_watchdog();
                }
            }
            Activity::WaitEnded { id, is_done } => Model::lock().end_wait(id, is_done),
        }
    }
}
