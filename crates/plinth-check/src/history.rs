//! Races between commands: for each range of bytes, the runs that touched it last.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use plinth_compiler::instrument::Mode;
use plinth_core::observer::Purpose;
use plinth_finding::{Kind, Language};

use crate::allocation::Allocation;
use crate::journal::report;
use crate::options::follows_commands;
use crate::ordering::{Clock, Queues, Run};
use crate::shadows::Touch;
use crate::site::Site;

/// How many unordered readers of the same bytes are remembered. The oldest are forgotten first.
const MOST_ACCESSES: usize = 16;

#[derive(Clone)]
struct Segment {
    end: usize,
    accesses: Vec<(Arc<Run>, Mode)>,
}

/// Disjoint segments, by their start.
#[derive(Default)]
pub struct History {
    segments: BTreeMap<usize, Segment>,
    /// How many were left by the last pruning.
    kept: usize,
}

impl History {
    fn split_at(&mut self, address: usize) {
        if let Some((_, segment)) = self.segments.range_mut(..address).next_back()
            && segment.end > address
        {
            let rest = segment.clone();
            segment.end = address;
            self.segments.insert(address, rest);
        }
    }

    /// Records an access, and gives an earlier one that conflicts with it.
    fn add(&mut self, run: &Arc<Run>, clock: &Clock, touch: &Touch) -> Option<(Arc<Run>, Touch)> {
        let Touch { range, mode } = touch;
        self.split_at(range.start);
        self.split_at(range.end);
        let (mut conflict, mut gaps, mut next) = (None, Vec::new(), range.start);
        for (&start, segment) in self.segments.range_mut(range.clone()) {
            gaps.extend((next < start).then_some(next..start));
            next = segment.end;
            segment.accesses.retain(|(other, its_mode)| {
                let is_before = Arc::ptr_eq(other, run) || other.precedes(clock);
                // A kernel that has set a flag may end after those that waited for the flag.
                let is_after = other.start().is_some_and(|start| run.precedes(start));
                if !is_before && !is_after && (its_mode != mode || *mode == Mode::Write) {
                    conflict.get_or_insert((
                        other.clone(),
                        Touch { range: start..next, mode: *its_mode },
                    ));
                }
                // Whatever conflicts with an access that is dropped, conflicts with this one.
                !(*mode == Mode::Write || is_before && its_mode == mode)
            });
            segment.accesses.drain(..segment.accesses.len().saturating_sub(MOST_ACCESSES));
            segment.accesses.push((run.clone(), *mode));
        }
        gaps.extend((next < range.end).then_some(next..range.end));
        for gap in gaps {
            self.segments
                .insert(gap.start, Segment { end: gap.end, accesses: vec![(run.clone(), *mode)] });
        }
        conflict
    }

    /// Forgets the runs that the host had seen end by `time`.
    fn prune(&mut self, time: u64) {
        let clock = Clock::at(time);
        self.segments.retain(|_, segment| {
            segment.accesses.retain(|(run, _)| !run.precedes(&clock));
            !segment.accesses.is_empty()
        });
        self.kept = self.segments.len();
    }
}

pub fn verb(mode: Mode) -> &'static str {
    match mode {
        Mode::Read => "reads",
        Mode::Write => "writes",
        Mode::Update => "atomically updates",
    }
}

impl History {
    /// The runs in flight that have touched parts of `range`, each with its part.
    pub fn in_flight(&self, range: Range<usize>) -> impl Iterator<Item = (&Arc<Run>, Touch)> {
        let first = self.segments.range(..=range.start).next_back().map_or(range.start, |it| *it.0);
        let segments =
            self.segments.range(first..range.end).filter(move |it| it.1.end > range.start);
        segments.flat_map(move |(&start, segment)| {
            let part = start.max(range.start)..segment.end.min(range.end);
            let accesses = segment.accesses.iter().filter(|(run, _)| run.is_in_flight());
            accesses.map(move |(run, mode)| (run, Touch { range: part.clone(), mode: *mode }))
        })
    }

    /// Checks and records what a run that has begun touches.
    pub fn touch(&mut self, run: &Arc<Run>, touches: &[Touch], queues: &Queues) {
        let Some(clock) = run.start().filter(|_| follows_commands()) else {
            return;
        };
        let conflicts = touches.iter().filter_map(|it| Some((it.mode, self.add(run, clock, it)?)));
        let mut conflicts: Vec<_> = conflicts.collect();
        conflicts.dedup_by_key(|(_, (other, _))| Arc::as_ptr(other));
        for (mode, (other, theirs)) in conflicts {
            report_race(run, mode, &other, &theirs);
        }
        if self.segments.len() > 2 * self.kept + 1024 {
            self.prune(queues.oldest_submission().unwrap_or(run.submitted));
        }
    }
}

fn report_race(run: &Run, mode: Mode, other: &Run, theirs: &Touch) {
    // Told in the order of submission, which is the same in every run of the program.
    let mut both = [(run, mode), (other, theirs.mode)];
    both.sort_by_key(|(run, _)| run.submitted);
    let [(first, first_mode), (second, second_mode)] = both;
    let allocation = Allocation::at(theirs.range.start);
    let kind = match (&first.command.purpose, &second.command.purpose) {
        // That has been reported as a use after the free.
        (Purpose::Free(_), _) => return,
        (_, Purpose::Free(_)) => Kind::InFlight,
        _ => Kind::CommandRace,
    };
    report(kind, (&first.command.site, &second.command.site), |kind| {
        let bytes = describe_bytes(allocation.as_ref(), theirs.range.clone());
        let [earlier, later] = [first, second].map(|run| &run.queue);
        let why = match (second.command.site.language(), earlier == later) {
            (Language::Sycl, _) => "neither depends on the other".into(),
            (Language::OpenCl, true) => {
                format!("{later} is out of order, and there is no event between")
            }
            (_, true) => {
                format!("they are in one out-of-order list on {later}, with no barrier between")
            }
            (_, false) => format!("they are on {later} and {earlier}, with no event between"),
        };
        let does = |run: &Run, mode| match run.command.purpose {
            Purpose::Allocate(_) => "provides",
            Purpose::Free(_) => "gives up",
            _ => verb(mode),
        };
        let message = format!(
            "{} {} {bytes}, which {} {}, and nothing orders them: {why}",
            second.command,
            does(second, second_mode),
            first.command,
            does(first, first_mode)
        );
        let made = allocation.iter().flat_map(|it| it.notes().into_iter().take(1));
        second.command.finding(kind, message).with([first.command.note()]).with(made)
    });
}

pub fn describe_bytes(
    allocation: Option<&Allocation>,
    Range { start, end }: Range<usize>,
) -> String {
    match allocation {
        Some(it) => format!("bytes {}..{} of {it}", start - it.range.start, end - it.range.start),
        None => format!("the host memory at {start:#x}..{end:#x}"),
    }
}
