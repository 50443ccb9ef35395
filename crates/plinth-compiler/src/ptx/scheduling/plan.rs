//! Chooses the points of a kernel.
//!
//! A few places need one: an operation whose threads cannot be counted, and a loop that spins while
//! others of its warp have something to do. The dispatcher waits for the whole warp, so more follow.
//! No thread may wait elsewhere for one that is in it, and threads must meet again where their paths
//! do.

use std::collections::BTreeSet;
use std::iter::successors;

use plinth_llvm::{Block, Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::super::abi::WARP_SIZE;
use super::super::convergence::needs_threads;
use super::dispatcher::{Kinds, Loops};
use super::points::{Place, Point, Wait};
use super::waits::Waits;
use crate::analysis::{Cfg, Positions, Release, SpinLoop, Spins, Splits, synchronises};
use crate::intrinsic::{Intrinsic, KERNEL};

pub(in crate::ptx) struct Plan<'m> {
    /// In the order in which threads come to them.
    pub(super) points: Vec<Point<'m>>,
    /// The sub-group operations that a thread may come to from the dispatcher.
    pub(super) calls: Vec<Value<'m>>,
    covered: Positions,
    /// Where a thread starts to try a lock, and that loop.
    pub(super) head_starts: Vec<(Value<'m>, Loops)>,
    pub(super) kinds: Kinds,
    /// The blocks that run once, before any point.
    pub(super) dominators: FxHashSet<Block<'m>>,
}

impl<'m> Plan<'m> {
    /// `uncountable` are the calls whose threads no branch chooses. Gives `None` if a function that
    /// is not inlined may wait for a thread, since it could not come to the dispatcher meanwhile.
    pub(in crate::ptx) fn new(
        module: &'m Module,
        splits: &Splits<'m>,
        spins: &Spins<'_, 'm>,
        uncountable: &Positions,
        sub_group_size: u32,
    ) -> Option<Self> {
        let mut callees =
            module.functions().filter(|it| !it.is_declaration() && it.name() != KERNEL);
        if callees.any(|function| may_wait(module, function)) {
            return None;
        }
        let mut search = Search::new(splits, spins);
        search.seed(uncountable, sub_group_size);
        while search.grow() {}
        Some(search.finish())
    }

    pub(in crate::ptx) fn covers(&self, position: usize) -> bool {
        self.covered[position]
    }
}

fn may_wait<'m>(module: &'m Module, function: Value<'m>) -> bool {
    let instructions = function.instructions();
    let spins = |cfg: Cfg<'m>| {
        let spins = Spins::new(module, &cfg);
        !spins.loops.is_empty() || !spins.retries.is_empty()
    };
    instructions.iter().any(|&it| Intrinsic::is_barrier(it) || Intrinsic::is_masked(it))
        || instructions.iter().any(|&it| synchronises(it)) && Cfg::new(function).map_or(true, spins)
}

struct Search<'a, 'm> {
    splits: &'a Splits<'m>,
    spins: &'a Spins<'a, 'm>,
    is_converged: Vec<bool>,
    /// The sub-group operations, barriers and pauses of spin loops, and those that wait by themselves.
    operations: Positions,
    blocking: Positions,
    /// From here, threads that ran ahead would touch memory.
    observable: Positions,
    /// The sub-groups of a warp may be anywhere relative to each other.
    covers_all: bool,
    /// What a thread can run while another is in the dispatcher.
    covered: Positions,
    /// The operations that are points, and the other places where threads wait to meet.
    sites: Positions,
    holds: Positions,
    /// The headers of the loops whose iterations end with a point.
    cycles: BTreeSet<usize>,
}

impl<'a, 'm> Search<'a, 'm> {
    fn new(splits: &'a Splits<'m>, spins: &'a Spins<'a, 'm>) -> Self {
        let (paths, uniformity) = (&spins.paths, &splits.uniformity);
        let owners = uniformity.divergence.mask_owners(&uniformity.cfg);
        let is_pause = |it: Value<'m>| spins.loops.iter().any(|spin| spin.pause == it);
        let blocking =
            &paths.barriers | &paths.select(|it| Intrinsic::is_masked(it) || is_pause(it));
        let collectives = paths.select(|it| Intrinsic::called_by(it).is_some_and(needs_threads));
        let accesses = paths.select(|it| {
            it.address().is_some() && !it.has_metadata("invariant.load")
                || it.calls("llvm.mem")
                || it.callee().is_some_and(|callee| !callee.is_declaration())
        });
        Self {
            splits,
            spins,
            is_converged: owners.into_iter().map(|owner| owner == 0).collect(),
            operations: &blocking | &collectives,
            blocking,
            observable: paths.reach_back(&accesses, &paths.full_waits),
            covers_all: false,
            covered: paths.set([]),
            sites: paths.set([]),
            holds: paths.set([]),
            cycles: BTreeSet::new(),
        }
    }

    fn cfg(&self) -> &'a Cfg<'m> {
        self.spins.paths.cfg
    }

    /// Where other lanes may be waiting while `node` runs.
    fn pending(&self, node: usize) -> impl Iterator<Item = usize> {
        let nodes = self.splits.uniformity.divergence.pending(node);
        nodes.filter(|&it| it < self.cfg().exit()).map(|it| self.spins.paths.start(it))
    }

    fn pause(&self, spin: &SpinLoop<'m>) -> usize {
        self.spins.paths.position(spin.pause)
    }

    fn seed(&mut self, uncountable: &Positions, sub_group_size: u32) {
        let (paths, shares_warp) = (&self.spins.paths, sub_group_size < WARP_SIZE);
        // `__activemask` never waits, so it may give what the hardware says.
        let waits = |&it: &usize| {
            Intrinsic::called_by(paths.instructions[it]) != Some(Intrinsic::ActiveLanes)
        };
        self.sites.extend(uncountable.ones().filter(waits));
        for spin in self
            .spins
            .loops
            .iter()
            .filter(|it| shares_warp || self.concerns_warp(it))
            .collect::<Vec<_>>()
        {
            self.sites.insert(self.pause(spin));
        }
        self.covers_all = shares_warp && !self.sites.is_clear();
    }

    /// Whether other lanes could end a loop's wait, or be seen to run ahead of it.
    fn concerns_warp(&self, spin: &SpinLoop<'m>) -> bool {
        let (paths, cfg) = (&self.spins.paths, self.cfg());
        let matters = |other: usize| self.observable[other] || spin.release <= Release::Likely;
        if spin.is_self_contained {
            return self
                .pending(spin.first_poll)
                .any(|other| self.observable[other] || spin.release == Release::Beside);
        }
        let body = paths.start(spin.header)..paths.end(spin.latch) + 1;
        // Lanes that go round together do not wait for each other's writes.
        let takes_turns = self.spins.releases.count_ones(body.clone()) > 0
            && self.splits.uniformity.divergence.loop_diverges(cfg, spin.header);
        let mut others = (spin.header..=spin.latch).flat_map(|node| self.pending(node));
        others.any(|other| if body.contains(&other) { takes_turns } else { matters(other) })
    }

    /// The places from which the whole warp goes on together, if it is made to meet there.
    fn gatherings(&self) -> Positions {
        let paths = &self.spins.paths;
        if self.covers_all {
            return paths.set([]);
        }
        let barriers = paths.barriers.ones().filter(|&it| self.is_converged[paths.node(it)]);
        let mut all = paths.set(barriers);
        // Threads that wait in a masked operation can be left behind anywhere else.
        if !self.sites.ones().any(|it| Intrinsic::is_masked(paths.instructions[it])) {
            let nodes = (1..self.cfg().exit()).filter(|&node| self.is_converged[node]);
            all.extend(nodes.map(|node| paths.start(node)).filter(|&it| {
                self.observable[it] && !self.splits.past_spin.contains(&paths.instructions[it])
            }));
        }
        all
    }

    /// Adds the points that the present ones call for, and says whether there were any.
    fn grow(&mut self) -> bool {
        let (paths, cfg) = (&self.spins.paths, self.cfg());
        let before = (self.sites.clone(), self.holds.clone(), self.cycles.len());
        let points = &self.sites | &self.holds;
        for position in points.ones() {
            let innermost = cfg.header[paths.node(position)];
            let around = successors(innermost, |&header| cfg.header[cfg.parent[header]]);
            // A pause is in every iteration of its own loop.
            let is_own = |header: usize| {
                !self.holds[position]
                    && self
                        .spins
                        .loops
                        .iter()
                        .any(|it| it.header == header && self.pause(it) == position)
            };
            let around: Vec<_> = around.filter(|&header| !is_own(header)).collect();
            self.cycles.extend(around);
        }
        let latches = self.cycles.iter().filter_map(|&header| cfg.latch(header));
        let points = &points | &paths.set(latches.map(|latch| paths.end(latch)));
        let nodes: BTreeSet<_> = points.ones().map(|it| paths.node(it)).collect();
        let pending = paths.set(nodes.into_iter().flat_map(|node| self.pending(node)));

        let gatherings = self.gatherings();
        self.covered = match self.covers_all {
            true => paths.set(0..paths.instructions.len()),
            false => paths.reach(points.union(&pending), &gatherings),
        };
        self.sites |= &self.covered & &self.operations;
        self.holds |= &pending & &self.observable;
        self.holds |= &(&self.covered & &gatherings) & &self.observable;
        self.holds |= &(&self.covered & &self.ends_of_releases()) & &self.observable;

        let barriers = &gatherings & &paths.barriers;
        let leading = paths.reach_back(&points, &barriers);
        let waits_beside = |&it: &usize| self.pending(paths.node(it)).any(|other| leading[other]);
        let beside: Vec<_> = self.blocking.ones().filter(waits_beside).collect();
        self.sites.extend(beside);
        before != (self.sites.clone(), self.holds.clone(), self.cycles.len())
    }

    /// Where threads that have gone on without the others have made their last release. They would
    /// run all that follows alone.
    fn ends_of_releases(&self) -> Positions {
        let (paths, cfg) = (&self.spins.paths, self.cfg());
        let ends = |region: &Positions, it: usize| {
            !region[it]
                && match paths.node(it) {
                    node if it > paths.start(node) => region[it - 1],
                    node => cfg.predecessors[node].iter().any(|&from| region[paths.end(from)]),
                }
        };
        let is_end = |&it: &usize| {
            self.spins.loops.iter().any(|spin| ends(&spin.before_release, it))
                && self.splits.past_spin.contains(&paths.instructions[it])
        };
        paths.set(self.covered.ones().filter(is_end))
    }

    fn finish(self) -> Plan<'m> {
        let (paths, cfg) = (&self.spins.paths, self.cfg());
        let scheduled = self.spins.loops.iter().filter(|it| self.sites[self.pause(it)]);
        let waits = Waits::new(self.spins, scheduled.collect());
        let (mut points, mut head_starts) = (Vec::new(), Vec::new());
        for node in 0..cfg.exit() {
            self.add_points(node, &waits, &mut points);
        }
        for &(spin, bit, _) in waits.loops.iter().filter(|it| it.0.hands_over) {
            let arrival = paths.instructions[paths.end(spin.first_poll)];
            head_starts.extend([(arrival, bit), (spin.pause, bit)]);
        }

        let all = &self.sites | &self.holds;
        let (first, last) = (all.minimum().unwrap_or(0), all.maximum().unwrap_or(0));
        let [first, last] = [first, last].map(|it| paths.node(it));
        let dominates = |&node: &usize| cfg.header[node].is_none() && last < cfg.subtree_end[node];
        let calls = self.sites.ones().map(|it| paths.instructions[it]);
        let is_call = |&it: &Value<'m>| {
            Intrinsic::is_masked(it) || Intrinsic::called_by(it).is_some_and(needs_threads)
        };
        Plan {
            points,
            calls: calls.filter(is_call).collect(),
            head_starts,
            kinds: waits.kinds(),
            dominators: (0..=first).filter(dominates).map(|node| cfg.blocks[node]).collect(),
            covered: self.covered,
        }
    }

    fn add_points(&self, node: usize, waits: &Waits<'a, 'm>, points: &mut Vec<Point<'m>>) {
        let (paths, cfg, spins) = (&self.spins.paths, self.cfg(), self.spins);
        // Threads that have met stay together to the end of the block, or to another kind of point.
        let mut joined = None;
        let mut add = |place: Place<'m>, wait: Wait| {
            let join = if let Wait::Join(join) = wait { Some(join) } else { None };
            let is_needless = matches!(place, Place::Before(_))
                && join.zip(joined).is_some_and(|(now, earlier)| now.follows_from(earlier));
            if !is_needless {
                joined = join;
                points.push(Point { place, wait });
            }
        };
        let (mut is_held, phis) = (false, cfg.blocks[node].phis().len());
        for position in paths.start(node)..=paths.end(node) {
            let instruction = paths.instructions[position];
            is_held |= self.holds[position];
            if instruction.is(Opcode::Phi) {
                continue;
            }
            let here = Place::Before(instruction);
            let intrinsic = Intrinsic::called_by(instruction).filter(|_| self.sites[position]);
            let joins = intrinsic.is_some_and(needs_threads);
            if std::mem::take(&mut is_held) || joins {
                let is_first = position == paths.start(node) + phis && node > 0;
                let here = if is_first { Place::Start(cfg.blocks[node]) } else { here };
                let needs_all =
                    intrinsic.is_some_and(Intrinsic::joins_lanes) || spins.rejoins_at(instruction);
                add(here, Wait::Join(waits.join(position, needs_all)));
            }
            match intrinsic {
                Some(Intrinsic::Barrier) => add(here, Wait::Barrier),
                Some(Intrinsic::Masked(operation)) => add(here, Wait::Masked(operation)),
                _ => {}
            }
            let pauses = waits.loops.iter().filter(|it| it.0.pause == instruction);
            for (_, bit, _) in pauses.filter(|it| !self.is_quiet(it.0)) {
                add(here, Wait::Spin(*bit));
            }
        }
        let Some(&header) = cfg.successors[node].iter().find(|&&to| to <= node) else { return };
        let (branch, block) = (paths.instructions[paths.end(node)], cfg.blocks[header]);
        if self.cycles.contains(&header) {
            let join = waits.join(paths.end(node), spins.rejoins_each_iteration(header));
            add(Place::BackEdge { branch, header: block }, Wait::Join(join));
        } else if let Some((_, bit, _)) =
            waits.loops.iter().find(|it| it.0.header == header && self.is_quiet(it.0))
        {
            let entry = paths.instructions[paths.end(cfg.predecessors[header][0])];
            add(Place::SomeBackEdges { entry, branch, header: block }, Wait::Spin(*bit));
        }
    }

    /// Whether a loop need make way for the others only now and then.
    fn is_quiet(&self, spin: &SpinLoop<'m>) -> bool {
        !spin.hands_over && !self.cycles.contains(&spin.header)
    }
}
