//! Which pages of the mirror are protected.
//!
//! A run *claims* the allocations that it may touch, and they are closed until it has ended. From then
//! until the host has seen it end, only the pages that it did touch are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use plinth_compiler::instrument::Mode;
use plinth_core::observer::Purpose;
use plinth_os::memory::Protection;
use rustc_hash::FxHashMap;

use super::flags::Flags;
use super::mirror::{pages_of, protect};
use crate::allocation::{Allocation, Home};
use crate::device::reaches_only_arguments;
use crate::history::History;
use crate::ordering::{Run, RunNumber};

/// How many allocations are closed for a kernel that follows pointers in memory, besides its arguments.
const MOST_INDIRECT: usize = 256;

/// How many of an allocation's accesses are watched one by one, while it is guarded. Each takes two signals.
const MOST_STEPS: u32 = 4096;

#[derive(Default)]
pub struct Guards {
    /// The mirrored allocations that are not freed, by their start.
    live: BTreeMap<usize, Range<usize>>,
    guarded: FxHashMap<usize, Guard>,
    /// The allocations of each run that has not ended.
    claims: FxHashMap<RunNumber, Vec<usize>>,
    pub flags: Flags,
}

struct Guard {
    range: Range<usize>,
    claims: usize,
    steps: u32,
    /// `None` if a fault has opened some page since.
    cover: Option<Cover>,
}

/// The pages that the host may not write, and those that it may not read either.
#[derive(Clone, Default, PartialEq)]
struct Cover {
    used: Option<Range<usize>>,
    written: Option<Range<usize>>,
}

impl Guard {
    fn close(&mut self) {
        self.apply(Cover { used: None, written: Some(pages_of(&self.range)) });
    }

    fn apply(&mut self, cover: Cover) {
        if self.cover.as_ref() == Some(&cover) {
            return;
        }
        if cover.written != Some(pages_of(&self.range)) {
            protect(&self.range, Protection::ReadWrite);
        }
        for (pages, protection) in
            [(&cover.used, Protection::Read), (&cover.written, Protection::None)]
        {
            if let Some(pages) = pages {
                protect(pages, protection);
            }
        }
        self.cover = Some(cover);
    }

    /// Opens what no run in flight needs, and says whether any does.
    fn review(&mut self, history: &History) -> bool {
        if self.claims > 0 {
            return true;
        }
        let mut cover = Cover::default();
        for (_, touch) in history.in_flight(self.range.clone()) {
            let (pages, known) = match touch.mode {
                Mode::Read => (pages_of(&touch.range), &mut cover.used),
                _ => (pages_of(&touch.range), &mut cover.written),
            };
            *known = Some(known.as_ref().map_or(pages.start, |it| it.start)..pages.end);
        }
        let is_needed = cover != Cover::default();
        self.apply(cover);
        is_needed
    }
}

impl Guards {
    pub fn add(&mut self, allocation: Range<usize>) {
        self.live.insert(allocation.start, allocation);
    }

    pub fn free(&mut self, allocation: &Allocation) {
        self.live.remove(&allocation.range.start);
        self.guarded.remove(&allocation.range.start);
        protect(&allocation.range, Protection::None);
    }

    pub fn submit(&mut self, run: &Arc<Run>) {
        let purpose = &run.command.purpose;
        if self.live.is_empty() || matches!(purpose, Purpose::Poll(_)) {
            return;
        }
        let pointers = purpose.launches().iter().flat_map(|launch| launch.pointers());
        let named = pointers
            .chain(purpose.spans().iter().map(|span| span.address))
            .filter_map(Allocation::at);
        let mut starts: Vec<_> =
            named.filter(|it| it.state.home == Home::Mirrored).map(|it| it.range.start).collect();
        if !purpose.launches().iter().all(|launch| reaches_only_arguments(launch)) {
            starts.extend(self.live.keys().take(MOST_INDIRECT));
        }
        starts.retain(|start| self.live.contains_key(start));
        for start in &starts {
            let range = self.live[start].clone();
            let guard = self.guarded.entry(*start).or_insert(Guard {
                range,
                claims: 0,
                steps: 0,
                cover: None,
            });
            guard.claims += 1;
            guard.close();
        }
        self.claims.insert(run.number, starts);
        // That is how a stream sets a flag.
        if let Purpose::Fill(span) = purpose
            && span.size <= size_of::<u64>()
            && Allocation::at(span.address).is_some_and(|it| it.is_on_host())
        {
            self.set_flags(run, Vec::from_iter(Some(span.address..span.address + span.size)));
        }
    }

    /// The host may have used its allocations while the run was held up.
    pub fn begin(&mut self, run: &Run) {
        for start in self.claims.get(&run.number).into_iter().flatten() {
            if let Some(guard) = self.guarded.get_mut(start) {
                guard.close();
            }
        }
    }

    pub fn end(&mut self, run: &Run, history: &History) {
        for start in self.claims.remove(&run.number).unwrap_or_default() {
            let Some(guard) = self.guarded.get_mut(&start) else { continue };
            guard.claims -= 1;
            if !guard.review(history) {
                self.guarded.remove(&start);
            }
        }
    }

    /// For when the host has seen some runs end.
    pub fn review_all(&mut self, history: &History) {
        self.guarded.retain(|_, guard| guard.review(history));
    }

    pub fn is_claimed(&self, allocation: &Allocation) -> bool {
        self.guarded.get(&allocation.range.start).is_some_and(|guard| guard.claims > 0)
    }

    /// Whether one more access may be watched, or else notes that a page is opened for good.
    pub fn may_step(&mut self, allocation: &Allocation, is_wanted: bool) -> bool {
        let Some(guard) = self.guarded.get_mut(&allocation.range.start) else { return false };
        guard.steps += u32::from(is_wanted && guard.steps <= MOST_STEPS);
        guard.cover = None;
        is_wanted && guard.steps <= MOST_STEPS
    }

    /// Closes a page again after a step.
    pub fn close_page(&self, start: usize, address: usize) {
        if self.guarded.contains_key(&start) {
            protect(&(address..address + 1), Protection::None);
        }
    }

    /// Notes the bytes that `run` may have used as flags, each range within an allocation.
    pub fn set_flags(&mut self, run: &Arc<Run>, flags: Vec<Range<usize>>) {
        let is_watched =
            |flag: &Range<usize>| Allocation::at(flag.start).is_some_and(|it| self.is_claimed(&it));
        let are_watched = flags.iter().all(is_watched);
        self.flags.set(run, flags, are_watched);
    }
}
