//! What the program has left at its exit. What a runtime above the API keeps is not the program's.

use std::sync::atomic::Ordering::Relaxed;

use plinth_core::observer::CallSite;
use plinth_core::{Class, Role};
use plinth_finding::Kind;

use crate::allocation::Allocation;
use crate::command::Bytes;
use crate::device::heap;
use crate::journal::report;
use crate::model::Model;
use crate::objects::{Objects, destroyed_ancestor};
use crate::options::looks_for;
use crate::site::Site;

pub fn report_all(model: &Model) {
    if looks_for(Kind::Leak) {
        report_objects(&model.objects);
        model.resources.report_leaks();
        report_allocations();
    }
}

/// What was made from another leaked object, other than a context, is not reported beside it.
fn report_objects(objects: &Objects) {
    let mut leaked: Vec<_> = (objects.all().filter(|live| !live.is_kept).map(|live| &live.object))
        .filter(|object| destroyed_ancestor(object).is_none())
        .filter(|object| object.parent.as_ref().is_none_or(|parent| parent.class == Class::Context))
        .collect();
    leaked.sort_by_key(|object| (object.class, object.number));
    for object in leaked {
        let site @ CallSite { function, stack, .. } = &object.created;
        // A runtime's cache leaks from one place, on behalf of many callers.
        let place: Vec<_> = stack.addresses().iter().take(2).collect();
        report(Kind::Leak, (function, place), |kind| {
            site.finding(kind, format!("{object}, created by {}, is never destroyed", site.name()))
        });
    }
}

fn report_allocations() {
    for allocation in Allocation::all().chain(heap::live_blocks()) {
        let is_the_programs = matches!(allocation.role, Role::Allocated(_))
            && !allocation.state.is_kept.load(Relaxed);
        if is_the_programs && !allocation.is_freed() {
            let (site, size) = (&allocation.site, Bytes(allocation.range.len() as u64));
            report(Kind::Leak, &site.stack, |kind| {
                let (function, notes) = match allocation.state.heap {
                    Some(_) => ("a kernel".into(), allocation.notes()),
                    None => (site.name(), Vec::new()),
                };
                site.finding(
                    kind,
                    format!("{allocation} of {size}, made by {function}, is never freed"),
                )
                .with(notes)
            });
        }
    }
}
