//! When the program may use an allocation. Times are on the clock of [`tick`].

use std::collections::VecDeque;
use std::ops::Range;

use plinth_core::observer::CallSite;
use plinth_finding::Language;

use crate::ordering::{Run, tick};
use crate::site::Site;

/// How many of the times at which a graph's allocation was free are remembered.
const REMEMBERED: usize = 4096;

#[derive(Default)]
pub struct Lifetime {
    /// The latest free, even if the allocation has begun again since.
    pub last_free: Option<Free>,
    /// When it was free, oldest first. The last may have no end yet.
    gaps: VecDeque<Range<u64>>,
    /// The core has been told to free it.
    pub is_released: bool,
    /// How many frees in a stream's order have been submitted, and have not run.
    pub frees_to_come: u32,
}

#[derive(Clone)]
pub struct Free {
    pub site: CallSite,
    pub time: u64,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The program says that no work uses the memory.
    Unused,
    /// The work that was submitted before may finish.
    Deferred,
    /// The work that is ordered before a command may finish.
    InOrder,
}

impl Lifetime {
    pub fn is_freed(&self) -> bool {
        self.gaps.back().is_some_and(|gap| gap.end == u64::MAX)
    }

    pub fn is_freed_for(&self, run: &Run) -> bool {
        // HIP's runtime submits some of a call's work only once the stream has come to it.
        let is_programs = matches!(run.command.site.language(), Language::Cuda | Language::Hip);
        if self.frees_to_come > 0 && !is_programs {
            return false;
        }
        let time = run.submitted;
        let first_later = self.gaps.partition_point(|gap| gap.end <= time);
        self.gaps.get(first_later).is_some_and(|gap| gap.contains(&time))
    }

    /// Does nothing if it has ended already.
    pub fn end(&mut self, site: &CallSite, ending: Ending) {
        if !self.is_freed() {
            let time = tick();
            self.gaps.drain(..self.gaps.len().saturating_sub(REMEMBERED));
            self.gaps.push_back(time..u64::MAX);
            self.last_free = Some(Free { site: site.clone(), time, ending });
        }
    }

    pub fn begin_again(&mut self) {
        if let Some(gap) = self.gaps.back_mut() {
            gap.end = gap.end.min(tick());
        }
    }
}
