//! What is known to be over at some point.
//!
//! Commands in an out-of-order list are not ordered with each other, so one counter for each stream
//! will not do. A clock holds a set of runs instead, as ranges: one for an in-order stream.

use std::ops::Range;

/// A run's stream, and its place there.
pub type RunId = u64;

pub fn first_run_id(stream: u64) -> RunId {
    stream << 36
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// All that the host had seen end by this time is over too.
    pub host: u64,
    /// In order, and apart.
    runs: Vec<Range<RunId>>,
}

impl Clock {
    pub fn at(host: u64) -> Self {
        Self { host, runs: Vec::new() }
    }

    pub fn runs(&self) -> &[Range<RunId>] {
        &self.runs
    }

    pub fn contains(&self, id: RunId) -> bool {
        let index = self.runs.partition_point(|range| range.end <= id);
        self.runs.get(index).is_some_and(|range| range.contains(&id))
    }

    pub fn insert(&mut self, id: RunId) {
        self.add(id..id + 1);
    }

    pub fn join(&mut self, other: &Self) {
        self.host = self.host.max(other.host);
        other.runs.iter().for_each(|range| self.add(range.clone()));
    }

    fn add(&mut self, new: Range<RunId>) {
        let first = self.runs.partition_point(|range| range.end < new.start);
        let end = self.runs.partition_point(|range| range.start <= new.end);
        let widen =
            |all: Range<_>, one: &Range<RunId>| one.start.min(all.start)..one.end.max(all.end);
        let merged = self.runs[first..end].iter().fold(new, widen);
        self.runs.splice(first..end, [merged]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_touch_become_one_range() {
        let [mut odd, mut even] = [Clock::at(3), Clock::at(7)];
        [5, 1, 9, 3].into_iter().for_each(|id| odd.insert(id));
        [2, 4].into_iter().for_each(|id| even.insert(id));
        assert!(odd.contains(3) && !odd.contains(4));
        odd.join(&even);
        assert_eq!(odd, Clock { host: 7, runs: vec![1..6, 9..10] });
    }
}
