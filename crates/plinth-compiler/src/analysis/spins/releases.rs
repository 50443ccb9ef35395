//! Tells who is likely to end a loop's wait, and so whether its lanes should make way for the rest
//! of their sub-group.
//!
//! A mistake here never hangs a program, since lanes that are stuck part in any case.

use plinth_llvm::{Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::idioms::{
    elects, follows_phi, is_at, is_compared_with_ticket, is_launch_wide, is_read, synchronises,
};
use super::paths::{Edge, Paths, Position, Positions};
use super::polls::Loop;
use super::writes::Writes;
use crate::analysis::{Objects, SharedAccess};
use crate::intrinsic::KERNEL;

/// How the other lanes of a sub-group could end a wait, from the most likely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    /// They write what it polls on the other side of a branch. Nothing says which side runs first.
    Beside,
    /// They write what it polls later.
    Likely,
    /// They write what some loop polls later, but seem to count on lock-step until then.
    Possible,
    /// At most they can signal to the host or to another launch.
    Indirect,
}

/// A loop that can go round until memory is changed by another work-item.
pub struct SpinLoop<'m> {
    pub header: usize,
    pub latch: usize,
    /// The instructions that read what decides whether it goes on, and the memory that they read.
    pub polls: Vec<Value<'m>>,
    pub polled: Objects<'m>,
    /// The instruction, run in each iteration, before which it is best suspended: its first poll,
    /// when it has given back whatever it took in vain.
    pub pause: Value<'m>,
    /// The node at whose end all the lanes that want to pass it are still together. LLVM may have
    /// moved the first poll out of the loop.
    pub first_poll: usize,
    /// Lanes that leave it are about to write what it polls, so the others must make way for them.
    pub hands_over: bool,
    /// One lane of each sub-group is chosen to run it.
    pub has_leader: bool,
    /// A lane that has left it gains nothing by waiting for those still in it. Each searches by itself,
    /// or all poll one flag.
    pub is_self_contained: bool,
    pub release: Release,
    /// From here a lane may yet end its wait, and here one that has left it may hold its lock.
    pub before_release: Positions,
    pub critical: Positions,
}

/// Where lanes are, relative to the waits of other lanes.
#[derive(Default)]
pub struct Regions {
    /// A lane may hold a lock here.
    pub critical: Positions,
    /// From here a lane may yet write what some loop polls.
    pub before_release: Positions,
    /// The same, for the loops whose lanes are expected to wait for each other.
    pub before_likely_release: Positions,
    /// After a lock was taken, in the same iteration of the loops around it.
    pub after_lock: Positions,
    /// Within a loop that tries a lock, where a lane may have just won it.
    pub trying: Positions,
    /// Between a wait for a flag and an exchange that needs all the lanes which waited.
    pub before_exchange: Positions,
    /// After a spin loop, in the same iteration of the loops around it.
    pub after_spin: Positions,
}

/// What all the loops of a function are judged against.
pub struct Function<'a, 'm> {
    pub module: &'m Module,
    pub paths: &'a Paths<'a, 'm>,
    pub writes: &'a Writes<'m>,
    /// The sub-group operations that have no mask.
    pub collectives: &'a Positions,
    pub has_masks: bool,
}

/// What follows one loop.
struct Aftermath<'m> {
    header: usize,
    polled: Objects<'m>,
    exits: Vec<Position>,
    /// The full waits, and the loop's own start.
    stops: Positions,
    /// All that follows the loop's start, in the same iteration of the loops around it.
    following: Positions,
    /// The writes to the objects that it polls, and those of them that may hit the polled address.
    releases: Positions,
    direct: Positions,
    /// It is passed by an update, or by waiting for a ticket.
    is_lock: bool,
    /// The writes that give a lock back, if they are known.
    unlocks: Option<Positions>,
    /// From leaving the loop to a release.
    held: Positions,
    elections: Vec<Edge>,
    /// Lanes exchange values before a release.
    exchanges: bool,
}

impl<'m> Function<'_, 'm> {
    /// Describes a loop and adds its part to `regions`. `relays` are the writes that the function's
    /// other loops may see.
    pub fn judge(
        &self,
        (header, latch): (usize, usize),
        (polls, polled): (Vec<Value<'m>>, Objects<'m>),
        relays: &Positions,
        regions: &mut Regions,
    ) -> SpinLoop<'m> {
        let (paths, cfg) = (self.paths, self.paths.cfg);
        let mut after = self.aftermath(header, latch, &polls, &polled);
        // As in `while (lane == 0 && ...)`, the loop itself may choose one lane to poll.
        let is_leaders = |poll: &Value<'m>| {
            let node = poll.parent().and_then(|block| cfg.node(block)).unwrap_or(header);
            self.elections(node).iter().any(|&(branch, _)| branch >= header)
        };
        let is_released = !polls.iter().all(is_leaders) && self.is_released_by_leavers(&after);
        // A loop that moves on, as through a hash table, seldom comes to wait for anything, unless it
        // looks for a free lock.
        let moves_on = |poll: &Value<'m>| {
            poll.address().is_some_and(|it| follows_phi(it, cfg.blocks[header], 0))
        };
        let probes = after.unlocks.is_none() && polls.iter().all(moves_on);
        let mut hands_over = is_released && !probes;

        // A lock with known unlocks is given back by its holders, unless other lanes reach those.
        let helping = after.unlocks.clone().unwrap_or_else(|| &after.direct | relays);
        let later = paths.reach(after.exits.clone(), &paths.full_waits);
        let mut release = match () {
            _ if after.unlocks.is_some() => Release::Indirect,
            _ if is_released && !hands_over => Release::Likely,
            _ if !later.is_disjoint(&helping) => Release::Possible,
            _ => Release::Indirect,
        };
        let mut first_poll = cfg.predecessors[header][0];
        for (branch, side) in paths.guards(header) {
            let condition = cfg.condition(branch).expect("a guard has a condition");
            // No lane of the group is on the other side.
            if cfg.blocks[0].function().name() == KERNEL && is_launch_wide(condition, 0) {
                continue;
            }
            if branch == cfg.parent[first_poll] && self.polls_once(condition, &polled, 0) {
                first_poll = branch;
                continue;
            }
            if elects(condition, side) && !self.has_masks {
                // One lane takes the lock for all, and they are together again when it has.
                let end = paths.start(cfg.subtree_end[cfg.successors[branch][side]]);
                after.held.remove_range(end..);
            }
            release = release.min(self.release_by_bypass((branch, side), &after, &helping));
        }
        let before_release = match after.unlocks.is_some() && release == Release::Indirect {
            true => after.held.clone(),
            false => paths.reach_back(&(&after.releases | &helping), &paths.full_waits),
        };
        // Where the section's end is only a guess, a sub-group operation must wait for its lanes.
        let critical = if after.unlocks.is_some() { after.held.clone() } else { paths.set([]) };
        regions.before_release |= &before_release;
        regions.critical |= &critical;
        self.add_regions(&after, release, regions);
        // A counted loop may be no lock at all. Lanes that left it early would then come to a
        // sub-group operation or an exchange without the rest, so they wait until the loop is seen
        // to be stuck.
        let is_counted = Loop { module: self.module, cfg, header, latch }.is_counted();
        if hands_over
            && is_counted
            && after.elections.is_empty()
            && (after.exchanges || !after.held.is_disjoint(self.collectives))
        {
            (hands_over, release) = (false, release.min(Release::Likely));
        }

        if after.unlocks.is_some() && !is_counted {
            regions.trying |= paths.set(paths.start(header)..=paths.end(latch));
        }
        if hands_over && after.unlocks.is_some() {
            regions.after_lock |= paths.onward(after.exits.clone());
        }
        if hands_over || !is_counted && release <= Release::Likely {
            regions.before_likely_release |= &before_release;
        }
        let on_every_way = (header..=latch)
            .filter(|&node| cfg.header[node] == Some(header) && latch < cfg.subtree_end[node]);
        let mut instructions =
            on_every_way.flat_map(|node| paths.within(node, node)).filter(|it| !it.is(Opcode::Phi));
        let pause = instructions.clone().find(|it| polls.contains(it)).or(instructions.next());
        let pause = *pause.expect("a header has a branch");
        let has_leader = !after.elections.is_empty();
        let is_common_flag = |&poll: &Value<'m>| {
            let is_test = |it: &Value<'m>| it.is(Opcode::ICmp) && it.operand(1).is_constant();
            poll.is(Opcode::Load)
                && is_launch_wide(poll.operand(0), 0)
                && poll.users().iter().all(is_test)
        };
        let is_self_contained = probes || polls.iter().all(is_common_flag);
        SpinLoop {
            header,
            latch,
            polls,
            polled,
            pause,
            first_poll,
            hands_over,
            has_leader,
            is_self_contained,
            release,
            before_release,
            critical,
        }
    }

    fn aftermath(
        &self,
        header: usize,
        latch: usize,
        polls: &[Value<'m>],
        polled: &Objects<'m>,
    ) -> Aftermath<'m> {
        let (paths, writes) = (self.paths, self.writes);
        let exits = Vec::from_iter(paths.exits(header, latch));
        let stops = &paths.full_waits | &paths.set([paths.start(header)]);
        let (following, releases) = (paths.onward([paths.start(header)]), writes.to(polled));

        let is_update = |it: Value<'m>| is_at(polls, it) && !is_read(it);
        let updates = writes.select(|it| is_update(it.instruction));
        let unused = writes.select(|it| is_at(polls, it.instruction) && !it.instruction.is_used());
        let unlocks = &unused & &following;
        // What all lanes wait for, and one of them changes, is a flag for other sub-groups.
        let elections = self.elections(header);
        let is_each_lanes =
            |it| self.elections(paths.node(it)).iter().all(|it| elections.contains(it));
        let is_ticketed = |poll: Value<'m>, at| {
            unlocks.ones().any(is_each_lanes)
                && (is_launch_wide(at, 0) || is_compared_with_ticket(poll))
        };
        let is_lock = polls
            .iter()
            .any(|&poll| poll.address().is_some_and(|at| !is_read(poll) || is_ticketed(poll, at)));
        let direct = writes.seen_by(polls, polled);
        let renamed = self.renamed_unlocks(&exits, &(&stops | &updates), &unlocks, &direct);
        let unlocks = &unlocks | &renamed;
        let unlocks = (is_lock && !unlocks.is_clear()).then_some(unlocks);
        let before_unlock = match &unlocks {
            Some(unlocks) => {
                paths.reach_back(unlocks, &(&stops | &paths.set(updates.difference(&unused))))
            }
            None => paths.reach_back(&releases, &stops),
        };
        let held = &paths.reach(exits.clone(), &(&stops | &updates)) & &before_unlock;
        let reads = self.exchanges(&exits, &releases, |it| paths.reach(it, &paths.full_waits));
        let exchanges = !reads.is_clear();
        Aftermath {
            header,
            polled: polled.clone(),
            exits,
            stops,
            following,
            releases,
            direct,
            is_lock,
            unlocks,
            held,
            elections,
            exchanges,
        }
    }

    /// The writes like one of `unlocks` to which some path comes instead of that, as when two locks are
    /// taken in order and given back by name.
    fn renamed_unlocks(
        &self,
        exits: &[Position],
        stops: &Positions,
        unlocks: &Positions,
        direct: &Positions,
    ) -> Positions {
        let paths = self.paths;
        let form = |position: Position| {
            let write = paths.instructions[position];
            let value = write.operand(usize::from(!write.is(Opcode::Store)));
            (write.opcode(), write.atomic_op(), synchronises(write), write.is_used(), value)
        };
        let reached = paths.reach(exits.iter().copied(), stops);
        let mut instead = &reached & direct;
        // A lock that is taken later has unlocks of its own.
        let later = instead.ones().map(|it| paths.instructions[it]);
        let later = Vec::from_iter(later.filter(|&it| it.is_used() && !is_read(it)));
        instead.difference_with(&paths.select(|it| is_at(&later, it)));
        instead.difference_with(&paths.reach_back(unlocks, &paths.set(stops.difference(unlocks))));
        paths
            .set(instead.ones().filter(|&it| unlocks.ones().any(|unlock| form(unlock) == form(it))))
    }

    /// Whether the lanes that leave the loop go straight on to end the wait of the others.
    fn is_released_by_leavers(&self, after: &Aftermath) -> bool {
        let straight = self.paths.reach(after.exits.clone(), &(&after.stops | self.collectives));
        after.is_lock && !after.held.is_clear()
            || after.unlocks.is_none()
                && straight.intersection(&after.direct).any(|it| self.is_for_lanes(after, it))
    }

    /// What one lane writes for all, or what follows an exchange, is meant for other sub-groups.
    fn is_for_lanes(&self, after: &Aftermath, write: Position) -> bool {
        !after.exchanges
            && self.elections(self.paths.node(write)).iter().all(|it| after.elections.contains(it))
    }

    /// What the lanes can do that skip the loop at one of its guards.
    fn release_by_bypass(
        &self,
        guard: Edge,
        after: &Aftermath<'m>,
        helping: &Positions,
    ) -> Release {
        let (paths, cfg, (branch, side)) = (self.paths, self.paths.cfg, guard);
        // They take the other side wherever the same condition is tested again.
        let is_taken = |from: usize, to: usize| {
            cfg.condition(from) != cfg.condition(branch) || cfg.successors[from][side] != to
        };
        let start = paths.start(cfg.successors[branch][1 - side]);
        let bypass = paths.reach_along([start], &after.stops, is_taken);
        let other_side = paths.onward([start]);
        let is_beside = |it: Position| other_side[it] && !after.following[it];
        let is_likely = |it| after.elections.is_empty() && self.is_for_lanes(after, it);
        // The branch often divides whole sub-groups. A leader's followers must not be let go for it.
        let is_choice = |&(inner, _): &Edge| {
            inner > branch
                && cfg.condition(inner).is_some_and(|it| !self.polls_once(it, &after.polled, 0))
        };
        let has_followers = paths.guards(after.header).iter().any(is_choice);
        match () {
            _ if bypass.intersection(&after.releases).any(is_beside) => {
                if has_followers {
                    Release::Likely
                } else {
                    Release::Beside
                }
            }
            _ if after.unlocks.is_none() && bypass.intersection(&after.direct).any(is_likely) => {
                Release::Likely
            }
            _ if !bypass.is_disjoint(helping) => Release::Possible,
            _ => Release::Indirect,
        }
    }

    fn add_regions(&self, after: &Aftermath, release: Release, regions: &mut Regions) {
        let (paths, onward) = (self.paths, self.paths.onward(after.exits.clone()));
        // The loop makes way for the other side of a branch, which is no reason for its own lanes
        // to part.
        if release == Release::Beside && !after.is_lock {
            let reads = self.exchanges(&after.exits, &after.releases, |it| paths.onward(it));
            regions.before_exchange |= &onward & &paths.reach_back(&reads, &after.stops);
        }
        regions.after_spin |= onward;
    }

    /// Whether a condition plainly comes from a poll of `polled`.
    fn polls_once(&self, value: Value<'m>, polled: &Objects<'m>, depth: u32) -> bool {
        match value.address() {
            Some(at) => synchronises(value) && Objects::of(self.module, at).may_overlap(polled),
            None => {
                depth < 4
                    && !value.is(Opcode::Phi)
                    && value.operands().any(|it| self.polls_once(it, polled, depth + 1))
            }
        }
    }

    /// The branches that leave one lane of each sub-group to run `node`.
    fn elections(&self, node: usize) -> Vec<Edge> {
        let (cfg, mut guards) = (self.paths.cfg, self.paths.guards(node));
        guards.retain(|&(branch, side)| cfg.condition(branch).is_some_and(|it| elects(it, side)));
        guards
    }

    /// Where lanes may get values from each other between a loop's `exits` and its `releases`, in the
    /// way of code that counts on lock-step: they write `volatile` or local memory, and read it at
    /// another address. `onward` gives what can run after some positions.
    fn exchanges(
        &self,
        exits: &[Position],
        releases: &Positions,
        onward: impl Fn(Vec<Position>) -> Positions,
    ) -> Positions {
        let paths = self.paths;
        let between = &onward(exits.into()) & &paths.reach_back(releases, &paths.full_waits);
        let is_plainly_shared = |it: &SharedAccess<'m>| {
            !it.is_atomic() && (it.instruction.is_volatile() || it.objects.has_local())
        };
        let accesses = |position: Position| {
            let all = SharedAccess::of(self.module, paths.instructions[position]);
            all.into_iter().filter(is_plainly_shared)
        };
        let mut writes = &self.writes.select(is_plainly_shared) & &between;
        writes.difference_with(releases);
        let (mut written, mut addresses) = (Objects::default(), FxHashSet::default());
        for write in writes.ones().flat_map(accesses).filter(|it| it.writes) {
            written.add(&write.objects);
            addresses.insert(write.address);
        }
        let is_anothers = |it: SharedAccess<'m>| {
            it.reads && it.objects.shares_with(&written) && !addresses.contains(&it.address)
        };
        let later = onward(writes.ones().collect());
        paths.set(later.intersection(&between).filter(|&it| accesses(it).any(is_anothers)))
    }
}
