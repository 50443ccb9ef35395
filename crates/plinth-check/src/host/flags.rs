//! The runs that may tell the host how far they are, by a flag in memory.
//!
//! Once the host may have read such a flag, it may use what the run has written, and what all before it
//! have. Until then the run is like any other.

use std::ops::Range;
use std::sync::Arc;

use crate::ordering::Run;

/// How many such runs are remembered.
const MOST_SETTERS: usize = 64;

#[derive(Default)]
pub struct Flags(Vec<Setter>);

struct Setter {
    run: Arc<Run>,
    /// The bytes that may hold its flags. For a kernel they are known only when it ends.
    flags: Option<Vec<Range<usize>>>,
    is_seen: bool,
    waits_for_host: bool,
}

impl Flags {
    fn entry(&mut self, run: &Arc<Run>) -> &mut Setter {
        let index = self.0.iter().position(|it| Arc::ptr_eq(&it.run, run)).unwrap_or_else(|| {
            self.0.retain(|it| it.run.is_in_flight());
            self.0.drain(..self.0.len().saturating_sub(MOST_SETTERS));
            let run = run.clone();
            self.0.push(Setter { run, flags: None, is_seen: false, waits_for_host: false });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// Notes that a kernel begins which may set some.
    pub fn expect(&mut self, run: &Arc<Run>) {
        self.entry(run);
    }

    /// `are_watched` says whether the host's reads of all of them will be noticed.
    pub fn set(&mut self, run: &Arc<Run>, flags: Vec<Range<usize>>, are_watched: bool) {
        if flags.is_empty() {
            return self.0.retain(|it| it.waits_for_host || !Arc::ptr_eq(&it.run, run));
        }
        let setter = self.entry(run);
        setter.flags = Some(flags);
        setter.is_seen |= !are_watched;
    }

    /// The host is not held up for such a kernel, so there is no telling what it reads.
    pub fn note_waiting(&mut self, run: &Arc<Run>) {
        let setter = self.entry(run);
        (setter.is_seen, setter.waits_for_host) = (true, true);
    }

    pub fn note_access(&mut self, bytes: &Range<usize>) {
        let overlaps = |flag: &Range<usize>| flag.start < bytes.end && bytes.start < flag.end;
        for setter in &mut self.0 {
            setter.is_seen |= setter.flags.iter().flatten().any(overlaps);
        }
    }

    /// For when the host goes on although some runs have not ended.
    pub fn assume_seen(&mut self) {
        for setter in &mut self.0 {
            setter.is_seen |= setter.run.is_running();
        }
    }

    /// Whether a running kernel may have set flags that are not known yet.
    pub fn are_unknown(&self) -> bool {
        self.0.iter().any(|it| it.flags.is_none() && !it.is_seen && it.run.is_running())
    }

    pub fn may_wait_for_host(&self, run: &Arc<Run>) -> bool {
        self.0.iter().any(|it| it.waits_for_host && Arc::ptr_eq(&it.run, run))
    }

    /// Whether a flag may have told the host that `run` is over, or has done enough.
    pub fn may_announce(&self, run: &Arc<Run>) -> bool {
        let announces = |it: &Arc<Run>| {
            Arc::ptr_eq(it, run) || it.start().is_some_and(|start| run.precedes(start))
        };
        self.0.iter().any(|it| it.is_seen && announces(&it.run))
    }
}
