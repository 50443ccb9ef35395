//! The objects that the program has not destroyed, and the runs that use each.

use std::sync::Arc;

use plinth_core::observer::CallSite;
use plinth_core::{Class, Id, Object};
use plinth_finding::{Kind, Note};
use rustc_hash::FxHashMap;

use crate::journal::report;
use crate::ordering::{Run, Users};
use crate::site::{Site, history_of};

#[derive(Default)]
pub struct Objects(FxHashMap<Id, Live>);

pub struct Live {
    pub object: Arc<Object>,
    /// A runtime keeps it for its own use.
    pub is_kept: bool,
    users: Users,
}

impl Objects {
    pub fn create(&mut self, object: &Arc<Object>) {
        self.0.insert(
            object.id,
            Live { object: object.clone(), is_kept: false, users: Users::default() },
        );
    }

    pub fn remove(&mut self, object: &Object) {
        self.0.remove(&object.id);
    }

    pub fn all(&self) -> impl Iterator<Item = &Live> {
        self.0.values()
    }

    pub fn keep(&mut self, object: &Object) {
        if let Some(live) = self.0.get_mut(&object.id) {
            live.is_kept = true;
        }
    }

    pub fn is_kept(&self, object: &Object) -> bool {
        self.0.get(&object.id).is_some_and(|live| live.is_kept)
    }

    pub fn add_user(&mut self, object: &Object, run: &Arc<Run>) {
        if let Some(live) = self.0.get_mut(&object.id) {
            live.users.add(run);
        }
    }

    /// A run in flight that uses an object.
    pub fn user(&self, object: &Object) -> Option<&Arc<Run>> {
        self.0.get(&object.id)?.users.in_flight()
    }

    /// Reports that `site` does something to an object while a run in flight uses it, or uses what
    /// was made from it.
    pub fn check_idle(&self, object: &Object, site: &CallSite, verb: &str) {
        let user_of_descendant = || {
            let descendants = self.all().filter(|it| it.object.lineage().any(|it| it == object));
            descendants.filter_map(|it| it.users.in_flight()).min_by_key(|run| run.submitted)
        };
        let user = match object.class {
            Class::Context | Class::EventPool | Class::Module => user_of_descendant(),
            _ => self.user(object),
        };
        if let Some(run) = user {
            report(Kind::InFlight, site, |kind| {
                run.still_uses(kind, site, verb, object).with(history_of(object).take(1))
            });
        }
    }
}

/// The object, or the nearest one that it was made from, that has been destroyed.
pub fn destroyed_ancestor(object: &Object) -> Option<&Object> {
    object.lineage().find(|it| it.destroyed().is_some())
}

/// Reports a use at `site` of what has been destroyed. `user` gives the words before the object's
/// name, and perhaps a note.
pub fn check_alive<'a>(
    object: &Object,
    site: impl FnOnce() -> &'a CallSite,
    user: impl FnOnce() -> (String, Option<Note>),
) {
    let Some(dead) = destroyed_ancestor(object) else { return };
    let site = site();
    report(Kind::UseAfterDestroy, (site, dead.class), |kind| {
        let (user, note) = user();
        let (why, own) = match object == dead {
            true => ("which was destroyed".into(), Vec::new()),
            false => (format!("whose {dead} was destroyed"), history_of(object).collect()),
        };
        site.finding(kind, format!("{user} {object}, {why}"))
            .with(note.into_iter().chain(own).chain(history_of(dead)))
    });
}
