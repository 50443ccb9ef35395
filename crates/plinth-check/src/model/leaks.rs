//! What the program has left at its exit.

use plinth_finding::{Finding, Frame, Kind};
use rustc_hash::FxHashMap;

use super::Model;
use crate::allocation::{Allocation, Bytes, Role};
use crate::journal::report;
use crate::options::looks_for;
use crate::stack::CallSite;

/// The function of Plinth's HIP runtime that the program was in, if that made the call.
///
/// The runtime tears nothing down, so all that it makes is its own to keep, but for the memory that
/// the program asks it for.
fn hip_function(frames: &[Frame]) -> Option<&str> {
    let inside = frames.iter().take_while(|frame| frame.object.contains("/libplinth_hip.so"));
    inside.last().map(|frame| frame.function.as_str())
}

impl Model {
    pub fn report_leaks(&self) {
        if looks_for(Kind::Leak) {
            self.report_objects();
            report_allocations();
        }
    }

    /// What a leaked object holds is not reported beside it.
    fn report_objects(&self) {
        let is_live = |handle| self.objects.get(&handle).is_some_and(|it| it.destroyed.is_none());
        let mut leaked: Vec<_> = (self.objects.iter())
            .filter(|&(&handle, _)| self.is_alive(handle))
            .filter(|(_, it)| {
                it.parent.is_none_or(|parent| parent == it.context || !is_live(parent))
            })
            .map(|(_, object)| object)
            .collect();
        leaked.sort_by_key(|object| (object.class as u8, object.number));
        for object in leaked {
            let CallSite { function, stack } = &object.created;
            let frames = stack.frames();
            if hip_function(&frames).is_some() {
                continue;
            }
            let message = format!("{object}, created by {function}, is never destroyed");
            // A runtime's cache leaks from one place, on behalf of many callers.
            let place: Vec<_> = frames.iter().take(2).map(|frame| frame.address).collect();
            report(Kind::Leak, (function, place), |kind| Finding::new(kind, message, frames));
        }
    }
}

fn report_allocations() {
    // A loop may leak millions from one place, and finding a stack's frames is slow.
    let mut verdicts = FxHashMap::default();
    for allocation in Allocation::all().iter().filter(|it| it.freed.get().is_none()) {
        let (Role::Allocated(_), Some(request)) = (&allocation.role, allocation.request.get())
        else {
            continue;
        };
        let CallSite { function, stack } = &request.site;
        let is_the_programs = *verdicts.entry(stack.clone()).or_insert_with(|| {
            hip_function(&stack.frames()).is_none_or(|name| name.to_lowercase().contains("alloc"))
        });
        if is_the_programs {
            let size = Bytes(allocation.range.len() as u64);
            let message = format!("{allocation} of {size}, made by {function}, is never freed");
            report(Kind::Leak, stack, |kind| Finding::new(kind, message, stack.frames()));
        }
    }
}
