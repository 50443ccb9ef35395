//! Finds which threads take part in each sub-group operation that has no mask.
//!
//! Since Volta, the threads of a warp need not run in step, even where their paths agree, so asking
//! which are active may give too few. Each warp instruction therefore names its threads and waits
//! for them. They are all of the sub-group, or those that a vote counted at the branch which chose
//! them. Where no branch did, or a thread must not wait, [`scheduling`] takes over.

use std::collections::BTreeSet;

use plinth_llvm::{Builder, Module, Opcode, Ordering, Value};
use rustc_hash::FxHashMap;

use super::scheduling;
use crate::analysis::{Affine, Lanes, Shape, Spins, Splits, Uniformity};
use crate::intrinsic::{Index, Intrinsic, KERNEL, Span};
use plinth_llvm::expression::Expr;

/// The threads that a call waits for.
#[derive(Clone, Copy)]
pub(super) enum Threads<'m> {
    All,
    /// An `i32` with a bit for each lane of the sub-group.
    Counted(Value<'m>),
}

/// The threads of the calls in the entry. A call that is left out takes those that happen to be
/// active. It adds the code that this takes.
pub(super) fn run<'m>(
    b: &'m Builder<'m>,
    size: u32,
    group_size: Option<[u32; 3]>,
) -> FxHashMap<Value<'m>, Threads<'m>> {
    let module = b.module;
    let Some(splits) = splits(module, size, group_size) else { return FxHashMap::default() };
    let spins = Spins::new(module, &splits.uniformity.cfg);
    let (paths, mut counter) = (&spins.paths, Counter::new(b, &splits.uniformity));

    // Threads that wait in a masked operation cannot come to a vote or a fence until it is done.
    let in_extent: BTreeSet<_> = splits.extents.iter().flatten().copied().collect();
    let calls = paths.select(|it| Intrinsic::called_by(it).is_some_and(needs_threads));
    let is_countable = |position: usize| {
        let node = paths.node(position);
        counter.branches(node).is_some_and(|branches| {
            !in_extent.contains(&node) && branches.iter().all(|it| !in_extent.contains(it))
        })
    };
    let uncountable = paths.set(calls.ones().filter(|&it| !is_countable(it)));
    let plan = scheduling::Plan::new(module, &splits, &spins, &uncountable, size);

    let mut needless = Vec::new();
    for position in calls.ones() {
        let (call, node) = (paths.instructions[position], paths.node(position));
        let intrinsic = Intrinsic::called_by(call).expect("it was selected as one");
        let may_wait = match &plan {
            Some(plan) => !plan.covers(position) && !uncountable[position],
            None => counter.branches(node).is_some() && may_wait(&splits, &spins, call),
        };
        if may_wait {
            counter.count_for(call, node);
        } else if plan.is_none() && intrinsic == Intrinsic::LockStep && spins.is_critical(call) {
            // Threads pass a lock one by one, and a warp barrier can keep its holder from running.
            needless.push(call);
        }
    }
    let mut found = counter.found;
    for fence in needless {
        module.erase(fence);
    }
    if let Some(plan) = plan {
        found.extend(plan.insert(b).into_iter().map(|(call, it)| (call, Threads::Counted(it))));
    }
    found
}

pub(crate) fn splits(
    module: &Module,
    size: u32,
    group_size: Option<[u32; 3]>,
) -> Option<Splits<'_>> {
    let entry = module.function(KERNEL).expect("portable IR has an entry");
    let lanes = Lanes { width: size as usize, huge_allocations: true };
    let source = |instruction, shape: &dyn Fn(_) -> _| {
        id_shape(instruction, size, group_size).or_else(|| source(instruction, shape))
    };
    Splits::new(module, entry, lanes, source).ok()
}

/// Whether threads may wait for each other in a spin loop, or at a masked operation in divergent code.
/// The hardware need not bring them back into step after either.
pub(super) fn may_drift(module: &Module, size: u32, group_size: Option<[u32; 3]>) -> bool {
    let Some(splits) = splits(module, size, group_size) else { return true };
    let cfg = &splits.uniformity.cfg;
    let (spins, owners) = (Spins::new(module, cfg), splits.uniformity.divergence.mask_owners(cfg));
    let masked = spins.paths.select(Intrinsic::is_masked);
    !spins.loops.is_empty() || masked.ones().any(|it| owners[spins.paths.node(it)] != 0)
}

/// Whether an intrinsic works on the threads that come to it together.
pub(super) fn needs_threads(intrinsic: Intrinsic) -> bool {
    intrinsic.joins_lanes() || matches!(intrinsic, Intrinsic::LockStep | Intrinsic::ActiveLanes)
}

/// In a kernel that cannot be scheduled, a thread must not wait for others that spin until it acts.
fn may_wait<'m>(splits: &Splits<'m>, spins: &Spins<'_, 'm>, call: Value<'m>) -> bool {
    let is_collective = Intrinsic::called_by(call).is_some_and(Intrinsic::joins_lanes);
    !splits.past_spin.contains(&call)
        || !spins.is_critical(call) && (is_collective || !spins.is_before_release(call))
}

/// Counts threads by a vote at each divergent branch that leads to a call.
struct Counter<'a, 'm> {
    b: &'m Builder<'m>,
    uniformity: &'a Uniformity<'m>,
    /// For each node, the earliest that always runs with the same threads.
    owners: Vec<usize>,
    counted: FxHashMap<usize, Value<'m>>,
    found: FxHashMap<Value<'m>, Threads<'m>>,
}

impl<'a, 'm> Counter<'a, 'm> {
    fn new(b: &'m Builder<'m>, uniformity: &'a Uniformity<'m>) -> Self {
        let owners = uniformity.divergence.mask_owners(&uniformity.cfg);
        Self { b, uniformity, owners, counted: FxHashMap::default(), found: FxHashMap::default() }
    }

    /// The nodes whose branches choose the threads of `node`. There are none to ask if threads come
    /// to it by several branches, or leave a loop for it in different iterations.
    fn branches(&self, node: usize) -> Option<BTreeSet<usize>> {
        let (cfg, mut work, mut branches) = (&self.uniformity.cfg, vec![node], BTreeSet::new());
        while let Some(owner) = work.pop().map(|node| self.owners[node]) {
            let sources = &cfg.predecessors[owner][..];
            match sources {
                [] => {}
                [from] if cfg.depth(*from) <= cfg.depth(owner) => {}
                _ if cfg.latch(owner).is_some() => {}
                _ => return None,
            }
            work.extend(sources.iter().filter(|&&from| branches.insert(from)));
        }
        Some(branches)
    }

    fn count_for(&mut self, call: Value<'m>, node: usize) {
        let threads = match self.threads(node) {
            // The count is used here, so that it is kept if the control flow is changed.
            Threads::Counted(lanes) => Threads::Counted(self.b.before(call).freeze(lanes)),
            Threads::All => Threads::All,
        };
        self.found.insert(call, threads);
    }

    fn threads(&mut self, node: usize) -> Threads<'m> {
        let (cfg, owner) = (&self.uniformity.cfg, self.owners[node]);
        if owner == 0 {
            return Threads::All;
        }
        if let Some(&known) = self.counted.get(&owner) {
            return Threads::Counted(known);
        }
        let first = cfg.blocks[owner].first().expect("a block has a terminator");
        let lanes = self.b.before(first).phi(self.b.module.int(32));
        self.counted.insert(owner, lanes);
        for &from in &cfg.predecessors[owner] {
            let taken = self.vote(from, owner);
            let edges = cfg.blocks[from].successors().into_iter();
            for _ in edges.filter(|&to| to == cfg.blocks[owner]) {
                lanes.add_incoming(taken, cfg.blocks[from]);
            }
        }
        Threads::Counted(lanes)
    }

    /// The lanes that go from one node to another.
    fn vote(&mut self, from: usize, to: usize) -> Value<'m> {
        let (b, cfg, threads) = (self.b, &self.uniformity.cfg, self.threads(from));
        let condition =
            cfg.condition(from).filter(|_| self.uniformity.divergence.is_divergent(from));
        b.before(cfg.blocks[from].terminator().expect("a node has a terminator"));
        let takes_it = match (condition, threads) {
            (None, Threads::Counted(lanes)) => return lanes,
            (None, Threads::All) => b.module.bool(true),
            (Some(condition), _) if cfg.successors[from][0] == to => condition,
            (Some(condition), _) => b.not(condition),
        };
        let threads = match threads {
            Threads::Counted(lanes) => Threads::Counted(b.freeze(lanes)),
            Threads::All => Threads::All,
        };
        let vote = Intrinsic::Ballot.call(b, &[takes_it]);
        self.found.insert(vote, threads);
        Expr::new(b, vote).resize(32, false).value
    }
}

/// What the group's size tells of a local id. So `threadIdx.x / 32` is seen not to divide a warp.
fn id_shape(instruction: Value<'_>, size: u32, group_size: Option<[u32; 3]>) -> Option<Shape> {
    let Intrinsic::Index(Index::LocalId, axis) = Intrinsic::called_by(instruction)? else {
        return None;
    };
    let group_size = group_size?;
    let (before, own) = (group_size[..axis].iter().product::<u32>(), group_size[axis]);
    if own == 1 || before.is_multiple_of(size) {
        return Some(Shape::UNIFORM);
    }
    (before == 1 && own.is_multiple_of(size)).then(|| Shape::Affine(Affine::exact(1, size.ilog2())))
}

/// Whether an instruction's result is the same across a sub-group, unless its operands tell.
fn source<'m>(instruction: Value<'m>, shape: &dyn Fn(Value<'m>) -> Shape) -> Option<Shape> {
    use Intrinsic::*;
    let is_uniform = match (instruction.opcode()?, Intrinsic::called_by(instruction)) {
        (Opcode::Alloca, _) => false,
        (Opcode::Load, _) => {
            let is_plain =
                !instruction.is_volatile() && instruction.ordering() == Ordering::NotAtomic;
            is_plain && shape(instruction.operand(0)).is_uniform()
        }
        (_, Some(Index(index, _))) => {
            !matches!(index, self::Index::LocalId | self::Index::GlobalId)
        }
        (_, Some(SubGroupSize | SubGroupId | Ballot | Collective(Span::Reduce, _))) => true,
        (_, Some(LocalBase | Variable)) => true,
        (_, Some(Masked(operation))) => {
            operation.shared_operand().is_some_and(|it| shape(instruction.operand(it)).is_uniform())
        }
        (_, Some(Shuffle)) => shape(instruction.operand(1)).is_uniform(),
        (Opcode::Call, _) if !instruction.callee()?.name().starts_with("llvm.") => false,
        _ => return None,
    };
    Some(if is_uniform { Shape::UNIFORM } else { Shape::Varying })
}
