//! Finds the loops in which a work-item may wait for another, as for a lock or a flag, and where
//! lanes that have parted at one can safely wait for each other again.
//!
//! No such loop may be missed, or a program hangs. One that is taken for a wait wrongly only runs
//! slower.

mod across_groups;
mod idioms;
mod paths;
mod polls;
mod recursion;
mod releases;
mod writes;

use plinth_llvm::{Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::{Cfg, Objects, SharedAccess};
use crate::intrinsic::{Intrinsic, KERNEL};
pub use across_groups::{may_wait_for_groups, polls_other_groups};
pub use idioms::synchronises;
pub use paths::{Paths, Positions};
use polls::Loop;
pub use recursion::Retry;
use releases::{Function, Regions};
pub use releases::{Release, SpinLoop};
use writes::Writes;

pub struct Spins<'a, 'm> {
    pub paths: Paths<'a, 'm>,
    pub loops: Vec<SpinLoop<'m>>,
    pub retries: Vec<Retry<'m>>,
    /// The writes that may end a wait, if need be by way of a third party.
    pub releases: Positions,
    /// The writes that show a spin loop to be at work: all but those to what it polls, atomic
    /// tallies that nothing reads back, and heartbeats.
    pub work: Positions,
    regions: Regions,
    /// What follows a masked operation or a call, in the same iteration.
    after_mask: Positions,
}

/// Whether a module has anything that a loop could poll.
pub fn may_spin(module: &Module) -> bool {
    let polls = |it: Value<'_>| it.is(Opcode::Fence) || it.is_used() && synchronises(it);
    module.functions().flat_map(Value::instructions).any(polls)
}

impl<'a, 'm> Spins<'a, 'm> {
    pub fn new(module: &'m Module, cfg: &'a Cfg<'m>) -> Self {
        let paths = Paths::new(cfg);
        let masked = paths.select(Intrinsic::is_masked);
        // Lanes may also have fallen behind in a caller or a callee.
        let calls = paths.select(|it| it.callee().is_some_and(|callee| !callee.is_declaration()));
        let entry = (cfg.blocks[0].function().name() != KERNEL).then_some(0);
        let after_mask = paths.onward(masked.union(&calls).chain(entry));
        let retries = if entry.is_some() { recursion::retries(module, &paths) } else { Vec::new() };
        let (loops, releases, work, regions) = Default::default();
        let mut this = Self { paths, loops, retries, releases, work, regions, after_mask };
        this.find_loops(module, !masked.is_clear());
        this
    }

    fn find_loops(&mut self, module: &'m Module, has_masks: bool) {
        let (paths, cfg) = (&self.paths, self.paths.cfg);
        let spinning = |header: usize| {
            let latch = cfg.latch(header)?;
            let (polls, mut polled) =
                (Loop { module, cfg, header, latch }.polls(), Objects::default());
            for address in polls.iter().map(|poll| poll.address()) {
                polled.add(&address.map_or(Objects::unknown(), |it| Objects::of(module, it)));
            }
            (!polls.is_empty()).then_some(((header, latch), (polls, polled)))
        };
        let found: Vec<_> = (0..cfg.exit()).filter_map(spinning).collect();
        if found.is_empty() && self.retries.is_empty() {
            return;
        }
        let writes = &Writes::new(module, paths);
        let collectives =
            &paths.select(|it| Intrinsic::called_by(it).is_some_and(Intrinsic::joins_lanes));
        let function = Function { module, paths, writes, collectives, has_masks };
        let seen: Vec<_> = found.iter().map(|(_, it)| writes.seen_by(&it.0, &it.1)).collect();
        self.releases = writes.select(SharedAccess::synchronises);
        for (index, (nodes, polls)) in found.into_iter().enumerate() {
            let others = seen.iter().enumerate().filter(|it| it.0 != index);
            let relays = others.fold(paths.set([]), |all, (_, some)| &all | some);
            let spin = function.judge(nodes, polls, &relays, &mut self.regions);
            self.releases |= writes.to(&spin.polled);
            self.loops.push(spin);
        }

        let loops = self.loops.iter().map(|it| (it.header, it.latch, &it.polls));
        let waits: Vec<_> =
            loops.chain(self.retries.iter().map(|it| (0, cfg.exit() - 1, &it.polls))).collect();
        let polls: Vec<_> = waits.iter().flat_map(|it| it.2).copied().collect();
        let is_tally = |it: Value<'m>| it.is(Opcode::AtomicRmw) && !it.is_used();
        let heartbeats = self.loops.iter().flat_map(|it| {
            Loop { module, cfg, header: it.header, latch: it.latch }.heartbeats(&it.polls)
        });
        let heartbeats: FxHashSet<_> = heartbeats.collect();
        let is_work = |it: Value<'m>| {
            !idioms::is_at(&polls, it) && !is_tally(it) && !heartbeats.contains(&it)
        };
        let repeated = waits.iter().flat_map(|it| paths.start(it.0)..=paths.end(it.1));
        self.work = &writes.select(|it| is_work(it.instruction)) & &paths.set(repeated);
    }

    /// Whether a lane may run an instruction while it holds a lock.
    pub fn is_critical(&self, instruction: Value<'m>) -> bool {
        self.paths.holds(&self.regions.critical, instruction)
    }

    /// Whether a lane may go on from an instruction to write what some loop polls.
    pub fn is_before_release(&self, instruction: Value<'m>) -> bool {
        self.paths.holds(&self.regions.before_release, instruction)
    }

    /// Whether lanes wait before an instruction for those that have fallen behind. They do not where
    /// those may be waiting for them.
    pub fn rejoins_at(&self, instruction: Value<'m>) -> bool {
        let is_in = |set| self.paths.holds(set, instruction);
        match Intrinsic::called_by(instruction) {
            Some(Intrinsic::LockStep) if is_in(&self.regions.trying) => false,
            Some(Intrinsic::LockStep) => {
                // A lock always parts lanes, where a loop that is only suspected of waiting seldom does.
                let is_past_lock =
                    is_in(&self.regions.after_lock) && !is_in(&self.regions.before_likely_release);
                is_past_lock
                    || is_in(&self.regions.after_spin)
                        && (!self.is_before_release(instruction)
                            || is_in(&self.regions.before_exchange)
                                && !self.is_critical(instruction))
            }
            Some(intrinsic) => intrinsic.joins_lanes() && self.may_rejoin(instruction),
            None => false,
        }
    }

    /// Whether they wait at the end of each iteration of a loop, so that the lanes which meet in it
    /// are in the same one.
    pub fn rejoins_each_iteration(&self, header: usize) -> bool {
        let joins = |&it: &Value<'m>| match Intrinsic::called_by(it) {
            Some(Intrinsic::LockStep) => self.rejoins_at(it),
            Some(intrinsic) => intrinsic.joins_lanes() && !self.is_critical(it),
            None => false,
        };
        self.paths.cfg.latch(header).is_some_and(|latch| {
            self.may_rejoin(self.paths.instructions[self.paths.end(latch)])
                && self.paths.within(header, latch).iter().any(joins)
        })
    }

    fn may_rejoin(&self, instruction: Value<'m>) -> bool {
        let is_in = |set| self.paths.holds(set, instruction);
        (is_in(&self.regions.after_spin) || is_in(&self.after_mask))
            && !self.is_critical(instruction)
    }
}
