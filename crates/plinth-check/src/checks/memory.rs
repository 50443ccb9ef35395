//! Frees, and the memory that commands name.

use std::sync::Arc;

use plinth_core::device::MemoryKind;
use plinth_core::observer::{CallSite, Caller, Purpose, Span};
use plinth_core::{Object, Release, Role};
use plinth_finding::Kind;

use crate::allocation::Allocation;
use crate::command::{Bytes, noun};
use crate::journal::report;
use crate::lifetime::Ending;
use crate::ordering::Run;
use crate::site::Site;

/// Reports memory of another context than `context`. `user` gives the words before its name.
pub fn check_context<'a>(
    allocation: &Allocation,
    context: &Object,
    site: impl FnOnce() -> &'a CallSite,
    user: impl FnOnce() -> String,
) {
    let own = &*allocation.context;
    if own != context && !allocation.is_freed() && !matches!(allocation.role, Role::Variable(_)) {
        let site = site();
        report(Kind::WrongContext, site, |kind| {
            let message = format!("{} {allocation} of {own} in {context}", user());
            site.finding(kind, message).with(allocation.notes())
        });
    }
}

pub fn free(site: &CallSite, context: &Object, address: usize, release: Release) {
    let is_right =
        |it: &Allocation| it.range.start == address && it.is_freeable() && !it.is_released();
    let Some(allocation) = Allocation::at(address).filter(is_right) else {
        return report_invalid_free(site, address);
    };
    check_context(&allocation, context, || site, || format!("{} frees", site.name()));
    allocation.free(site, release != Release::Unused);
}

/// What is freed, where that is not allowed.
pub fn describe_invalid_free(address: usize, allocation: Option<&Allocation>) -> String {
    match allocation {
        None => format!("{address:#x}, which is in no allocation"),
        Some(it) if it.range.start != address => {
            format!("a pointer {} into {it}", Bytes((address - it.range.start) as u64))
        }
        Some(it) if it.is_freed() => format!("{it} a second time"),
        Some(it) => format!("{it}, which it may not"),
    }
}

pub fn report_invalid_free(site: &CallSite, address: usize) {
    let allocation = Allocation::at(address);
    report(Kind::InvalidFree, site, |kind| {
        let text = describe_invalid_free(address, allocation.as_ref());
        let finding = site.finding(kind, format!("{} frees {text}", site.name()));
        finding.with(allocation.iter().flat_map(Allocation::notes))
    });
}

/// A context takes its memory with it.
pub fn free_all(context: &Object, site: &CallSite) {
    for allocation in Allocation::all() {
        if *allocation.context == *context && !matches!(allocation.role, Role::Variable(_)) {
            allocation.free(site, true);
        }
    }
}

/// The allocation that a span must lie in. Any host memory may be copied, so a copy may run past
/// the part that is registered.
fn bounds_of(span: &Span) -> Option<Allocation> {
    let bounds = |address| Allocation::near(address).filter(|it| it.role != Role::Registered);
    bounds(span.base).or_else(|| bounds(span.address))
}

/// Checks one side of a copy or a fill, which should be memory of `context`.
pub fn check_span(caller: &Caller, context: &Object, purpose: &Purpose, span: Span) {
    let Some(allocation) = bounds_of(&span) else { return };
    let verb = if span.is_written { "writes" } else { "reads" };
    let user = || format!("the {} {verb}", noun(purpose));
    // To another context, host and shared memory are still the host's.
    if allocation.role == Role::Allocated(MemoryKind::Device) {
        check_context(&allocation, context, || caller.site(), user);
    }
    if !allocation.holds(span.address, span.size) {
        report(Kind::CopyOutOfRange, caller.site(), |kind| {
            let offset = span.address.wrapping_sub(allocation.range.start) as isize;
            let [length, size] = [span.size, allocation.range.len()].map(|it| Bytes(it as u64));
            let message =
                format!("{} {length} at offset {offset} of {allocation}, which has {size}", user());
            caller.site().finding(kind, message).with(allocation.notes())
        });
    }
}

/// Notes that a run has been submitted which uses the allocations that its command names.
pub fn note_uses(run: &Arc<Run>) {
    let command = &run.command;
    if let Purpose::Allocate(address) | Purpose::Free(address) = command.purpose
        && let Some(allocation) = Allocation::at(address)
    {
        match command.purpose {
            Purpose::Free(_) => {
                let mut lifetime = allocation.state.lifetime.lock();
                lifetime.end(&command.site, Ending::InOrder);
                lifetime.frees_to_come += 1;
            }
            _ => allocation.state.lifetime.lock().begin_again(),
        }
    }
    for allocation in command.purpose.spans().iter().filter_map(bounds_of) {
        if allocation.state.lifetime.lock().is_freed_for(run) {
            report(Kind::UseAfterFree, &command.site, |kind| {
                let message = format!("{command} uses {allocation}, which was freed");
                command.finding(kind, message).with(allocation.notes())
            });
        } else {
            allocation.add_user(run);
        }
    }
    // A kernel may never follow a pointer to freed memory. If it does, that is reported with its line.
    let pointers = command.purpose.launches().iter().flat_map(|launch| launch.pointers());
    for allocation in pointers.filter_map(Allocation::at).filter(|it| !it.is_freed()) {
        allocation.add_user(run);
    }
}
