//! What a runtime above the API makes for the program, such as its streams and events.

use std::collections::{BTreeMap, VecDeque};

use plinth_core::observer::CallSite;
use plinth_finding::{Kind, Note};

use crate::journal::report;
use crate::site::Site;

/// How many that were destroyed are remembered.
const REMEMBERED: usize = 4096;

#[derive(Default)]
pub struct Resources {
    by_handle: BTreeMap<usize, Resource>,
    destroyed: VecDeque<usize>,
}

pub struct Resource {
    pub name: String,
    created: CallSite,
    pub destroyed: Option<CallSite>,
}

impl Resource {
    pub fn history(&self) -> impl Iterator<Item = Note> {
        let sites = [(&self.created, "created")]
            .into_iter()
            .chain(self.destroyed.iter().map(|it| (it, "destroyed")));
        sites.map(|(site, verb)| site.note(format_args!("{} was {verb}", self.name)))
    }
}

impl Resources {
    pub fn create(&mut self, handle: usize, name: &str, site: &CallSite) {
        self.by_handle
            .insert(handle, Resource { name: name.into(), created: site.clone(), destroyed: None });
    }

    pub fn destroy(&mut self, handle: usize, site: &CallSite) {
        let Some(resource) = self.by_handle.get_mut(&handle) else { return };
        resource.destroyed = Some(site.clone());
        self.destroyed.push_back(handle);
        if self.destroyed.len() > REMEMBERED
            && let Some(oldest) = self.destroyed.pop_front()
        {
            self.by_handle.remove(&oldest);
        }
    }

    pub fn get(&self, handle: usize) -> Option<&Resource> {
        self.by_handle.get(&handle)
    }

    pub fn report_leaks(&self) {
        for Resource { name, created, .. } in
            self.by_handle.values().filter(|it| it.destroyed.is_none())
        {
            report(Kind::Leak, created, |kind| {
                created.finding(
                    kind,
                    format!("{name}, created by {}, is never destroyed", created.name()),
                )
            });
        }
    }
}
