//! Calls that an API, or a runtime above it, refuses before the core can see what is wrong.

use plinth_core::observer::{CallSite, Mistake};
use plinth_finding::Kind;

use super::memory;
use crate::allocation::Allocation;
use crate::journal::report;
use crate::model::Model;
use crate::site::Site;

pub fn report_refusal(site: &CallSite, mistake: Mistake, description: &str) {
    let refused = |kind| site.finding(kind, format!("{} fails with {description}", site.name()));
    match mistake {
        Mistake::InvalidFree(address) => memory::report_invalid_free(site, address),
        Mistake::OutOfRange(address) => {
            let allocation = Allocation::at(address);
            report(Kind::CopyOutOfRange, site, |kind| {
                refused(kind).with(allocation.iter().flat_map(Allocation::notes))
            });
        }
        Mistake::InvalidHandle(handle) => match Model::lock().resources.get(handle) {
            Some(resource) if resource.destroyed.is_some() => {
                report(Kind::UseAfterDestroy, site, |kind| {
                    let message =
                        format!("{} is given {}, which was destroyed", site.name(), resource.name);
                    site.finding(kind, message).with(resource.history())
                })
            }
            other => report(Kind::InvalidHandle, site, |kind| {
                refused(kind).with(other.into_iter().flat_map(|it| it.history()))
            }),
        },
        Mistake::Other => report(Kind::RefusedCall, site, refused),
    }
}
