//! The handles that a call is given.

use plinth_core::observer::{BadHandle, CallSite, Caller};
use plinth_core::{Class, Object};
use plinth_finding::Kind;

use crate::journal::report;
use crate::objects::{check_alive, destroyed_ancestor};
use crate::site::{Site, history_of};

pub fn report_bad(site: &CallSite, parameter: &str, wanted: &str, found: BadHandle<'_>) {
    let kind = if matches!(found, BadHandle::Destroyed) {
        Kind::UseAfterDestroy
    } else {
        Kind::InvalidHandle
    };
    report(kind, (site, parameter), |kind| {
        let finding = |text| site.finding(kind, format!("{} is given {text}", site.name()));
        match found {
            BadHandle::Null => finding(format!("a null handle as `{parameter}`")),
            BadHandle::Unknown(value) => {
                finding(format!("{value:#x} as `{parameter}`, which is not the handle of {wanted}"))
            }
            BadHandle::Destroyed => {
                finding(format!("{wanted} that was destroyed, as `{parameter}`"))
            }
            BadHandle::OtherClass(object) => {
                finding(format!("{object} as `{parameter}`, which must be {wanted}"))
                    .with(history_of(object))
            }
        }
    });
}

/// Checks that an object is alive, and of the same context as the one `beside` it.
pub fn check_given(caller: &Caller, object: &Object, beside: Option<&Object>) {
    let is_alive = |object: &&Object| destroyed_ancestor(object).is_none();
    check_alive(object, || caller.site(), || (format!("{} is given", caller.site().name()), None));
    let Some(other) = beside.filter(|it| it.context() != object.context()) else { return };
    if [object, other].iter().all(is_alive) {
        report(Kind::WrongContext, caller.site(), |kind| {
            let [first, second] = [other, object].map(|it| match it.class {
                Class::Context => it.to_string(),
                _ => format!("{it} of {}", it.context()),
            });
            let message = format!("{} is given {first} and {second}", caller.site().name());
            caller.site().finding(kind, message).with(history_of(other)).with(history_of(object))
        });
    }
}
