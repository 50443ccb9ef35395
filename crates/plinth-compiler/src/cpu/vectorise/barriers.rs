//! Splits the vector function into regions at its barriers, and decides how each value that is live
//! across a barrier is preserved.
//!
//! A region is all the code that can run from the function's entry, or from a barrier, until the
//! next barrier. Regions may share blocks, so loops and branches around a barrier need no special
//! cases. A yield point splits the function in the same way, but does not make a vector wait for
//! the others.

use std::collections::BTreeSet;

use plinth_llvm::{Block, Module, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Error;
use super::ids::{VectorIndex, YIELD};
use super::layout::Layout;
use crate::analysis::{Cfg, Lanes, Shape, Uniformity, synchronises};
use crate::intrinsic::Intrinsic;

/// The most instructions that may be recomputed to avoid storing one value.
const RECOMPUTE_LIMIT: u32 = 16;

/// How a value is preserved across a barrier.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Crossing {
    /// It is cheap to recompute from the vector's position and the kernel's arguments.
    Recomputed,
    /// It is the same in every vector, so it is stored once, in this slot.
    Shared(usize),
    /// It is stored for each vector, in this slot.
    PerVector(usize),
}

pub struct Region<'m> {
    /// Its nodes in the order of the [`Cfg`], rotated so that the region's entry comes first.
    pub nodes: Vec<usize>,
    /// The values that are live at its entry.
    pub live: Vec<Value<'m>>,
    /// It starts at a yield point, not at a barrier.
    pub follows_yield: bool,
}

pub struct Plan<'m> {
    pub cfg: Cfg<'m>,
    /// The first region starts at the kernel's entry. Each of the others follows a barrier or a
    /// yield point.
    pub regions: Vec<Region<'m>>,
    /// For a node that ends in a barrier, the region that follows.
    resumes: FxHashMap<usize, usize>,
    pub crossings: FxHashMap<Value<'m>, Crossing>,
    /// Whether all vectors are certain to reach the same barriers. If not, each records the region
    /// that it runs next.
    pub in_step: bool,
}

/// Whether an instruction's result depends only on its operands and the vector's position.
pub fn is_pure(instruction: Value<'_>) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(Load) => instruction.has_metadata("invariant.load"),
        Some(Call) => instruction.callee().is_some_and(|callee| {
            callee.has_attribute(plinth_llvm::Site::Function, "speculatable")
        }),
        Some(Phi | Alloca | Store | AtomicRmw | CmpXchg | Fence) | None => false,
        Some(opcode) => !opcode.is_terminator(),
    }
}

/// The instructions that can run between an atomic or `volatile` read and the next barrier. There a
/// vector may see what another has just written, as under a lock, so a load from one address may
/// differ between vectors.
fn after_synchronising(function: Value<'_>) -> FxHashSet<Value<'_>> {
    let informs = |it: &Value<'_>| synchronises(*it) && (it.is_used() || it.is(Opcode::Fence));
    let mut work: Vec<_> = function.instructions().into_iter().filter(informs).collect();
    let mut seen = FxHashSet::default();
    while let Some(instruction) = work.pop() {
        if seen.insert(instruction) && !Intrinsic::is_barrier(instruction) {
            let onward = instruction
                .parent()
                .filter(|_| instruction.next().is_none())
                .map(Block::successors);
            work.extend(
                instruction
                    .next()
                    .into_iter()
                    .chain(onward.into_iter().flatten().filter_map(Block::first)),
            );
        }
    }
    seen
}

/// The sources of divergence when each lane of the analysis is a whole vector.
fn across_vectors<'m>(instruction: Value<'m>, handed_over: &FxHashSet<Value<'m>>) -> Option<Shape> {
    let varies = match instruction.callee() {
        Some(callee) => {
            matches!(
                VectorIndex::declared_by(callee),
                Some(VectorIndex::Offset(_) | VectorIndex::Number)
            ) || !is_pure(instruction)
        }
        // Vectors reuse the same stack variables in sequence, so their contents differ.
        None => {
            instruction.is(Opcode::Alloca)
                || synchronises(instruction)
                || instruction.is(Opcode::Load)
                    && !is_pure(instruction)
                    && handed_over.contains(&instruction)
        }
    };
    varies.then_some(Shape::Varying)
}

impl<'m> Plan<'m> {
    /// Makes the plan for `function`, and removes its barriers and yield points.
    pub fn new(module: &'m Module, function: Value<'m>, layout: &Layout) -> Result<Self, Error> {
        let b = module.builder();
        let (mut cuts, handed_over) = (Vec::new(), after_synchronising(function));
        // Split from the end, so that each instruction moves only once.
        for call in function.instructions().into_iter().rev() {
            let follows_yield = call.callee().is_some_and(|callee| callee.name() == YIELD);
            if follows_yield || Intrinsic::is_barrier(call) {
                let resume = b.split_before(call);
                cuts.push((b.br(resume), follows_yield));
                resume.as_value().named("resume");
                module.erase(call);
            }
        }
        let lanes = Lanes { width: 2, ..layout.lanes() };
        let analysis =
            Uniformity::new(module, function, lanes, |i, _| across_vectors(i, &handed_over))?;
        let cfg = &analysis.cfg;
        let mut ends: Vec<_> = cuts
            .into_iter()
            .filter_map(|(end, follows_yield)| Some((cfg.node(end.parent()?)?, follows_yield)))
            .collect();
        ends.sort_unstable();
        let in_step = ends.iter().all(|&(node, follows_yield)| {
            follows_yield || analysis.divergence.first_pending(node).is_none()
        });
        // When vectors reach different barriers, yielding costs more than the better locality
        // gains. Keep only the yields that spin loops need.
        ends.retain(|&(_, follows_yield)| in_step || layout.has_spins || !follows_yield);
        let resumes: FxHashMap<_, _> = ends.iter().map(|&(node, _)| node).zip(1..).collect();

        let starts =
            ends.iter().map(|&(node, follows_yield)| (cfg.successors[node][0], follows_yield));
        let region = |(start, follows_yield)| Region {
            nodes: reach(cfg, start, &resumes),
            live: Vec::new(),
            follows_yield,
        };
        let mut regions: Vec<_> = std::iter::once((0, false)).chain(starts).map(region).collect();
        let mut slots = Slots::default();
        let mut costs = FxHashMap::default();
        let mut crossings = FxHashMap::default();
        let values =
            cfg.blocks.iter().filter(|_| !ends.is_empty()).flat_map(|block| block.instructions());
        for value in values.filter(|value| !value.is(Opcode::Alloca)) {
            let live = live_regions(cfg, value, &resumes);
            live.iter().for_each(|&region| regions[region].live.push(value));
            let shared = in_step
                && analysis.shape(value).is_uniform()
                && live.iter().all(|&region| !regions[region].follows_yield);
            let crossing = match () {
                _ if live.is_empty() => continue,
                _ if recompute_cost(value, &mut costs, 0) <= RECOMPUTE_LIMIT => {
                    Crossing::Recomputed
                }
                _ => slots.assign(value, live, shared, &crossings),
            };
            crossings.insert(value, crossing);
        }
        Ok(Self { cfg: analysis.cfg, regions, resumes, crossings, in_step })
    }

    /// The values that cross a barrier and that `nodes` use or compute.
    pub fn named_in(&self, nodes: &[usize]) -> FxHashSet<Value<'m>> {
        let nodes = nodes.iter().filter(|_| !self.crossings.is_empty());
        let own = nodes.flat_map(|&node| self.cfg.blocks[node].instructions());
        own.flat_map(|it| it.operands().chain([it]))
            .filter(|it| self.crossings.contains_key(it))
            .collect()
    }

    /// The values that need no variable in `nodes`, the code of `regions`: those that it only loads from
    /// a vector's slot, and those that it can store there as soon as it makes them.
    pub fn kept_in_slots(&self, regions: &[usize], nodes: &[usize]) -> FxHashSet<Value<'m>> {
        let node_of = |value: Value<'m>| self.cfg.node(value.parent()?);
        let inside = FxHashSet::from_iter(nodes.iter().copied());
        let is_made = |value| node_of(value).is_some_and(|node| inside.contains(&node));
        let by_slot = |regions: &mut dyn Iterator<Item = usize>| {
            let mut slots = FxHashMap::<usize, FxHashSet<Value<'m>>>::default();
            for &value in regions.filter_map(|it| self.regions.get(it)).flat_map(|it| &it.live) {
                if let Crossing::PerVector(slot) = self.crossings[&value] {
                    slots.entry(slot).or_default().insert(value);
                }
            }
            slots
        };
        let before = by_slot(&mut regions.iter().copied());
        let after = by_slot(&mut nodes.iter().filter_map(|&node| self.after(node)));
        let mut kept =
            FxHashSet::from_iter(before.values().flatten().copied().filter(|&it| !is_made(it)));

        let mut later_nodes = FxHashMap::default();
        for (slot, values) in after.iter().filter(|(_, values)| values.len() == 1) {
            let earlier = Vec::from_iter(before.get(slot).into_iter().flatten());
            for &value in values.iter().filter(|&it| is_made(*it) && !earlier.contains(&it)) {
                let Some(node) = node_of(value) else { continue };
                let later: &FxHashSet<usize> = later_nodes.entry(node).or_insert_with(|| {
                    let onward =
                        self.cfg.successors[node].iter().filter(|_| self.after(node).is_none());
                    onward.flat_map(|&next| reach(&self.cfg, next, &self.resumes)).collect()
                });
                // The slot's last value must not be loaded once this one is there.
                let follows = |user: Value<'m>| match node_of(user) {
                    Some(at) if at == node && !user.is(Opcode::Phi) => {
                        std::iter::successors(value.next(), |it| it.next()).any(|it| it == user)
                    }
                    at => at.is_some_and(|at| later.contains(&at)),
                };
                let is_needed = earlier.iter().any(|it| it.users().into_iter().any(follows));
                if !later.contains(&node) && !is_needed {
                    kept.insert(value);
                }
            }
        }
        kept
    }

    /// The pseudo-region number that means the kernel has returned.
    pub fn finished(&self) -> usize {
        self.regions.len()
    }

    /// The region that follows `node`, if a region ends there.
    pub fn after(&self, node: usize) -> Option<usize> {
        let returns = self.cfg.successors[node] == [self.cfg.exit()];
        self.resumes.get(&node).copied().or(returns.then_some(self.finished()))
    }

    /// The regions that can follow `region`, in two lists: those reached only through yield points,
    /// and those that follow the next barrier or return.
    pub fn successors(&self, region: usize) -> (Vec<usize>, Vec<usize>) {
        let follows_yield =
            |region: &usize| self.regions.get(*region).is_some_and(|region| region.follows_yield);
        let (mut seen, mut work) = (BTreeSet::new(), vec![region]);
        while let Some(region) = work.pop() {
            let following = self.regions[region].nodes.iter().filter_map(|&node| self.after(node));
            work.extend(following.filter(|&next| seen.insert(next)).filter(follows_yield));
        }
        seen.into_iter().partition(follows_yield)
    }
}

/// The nodes that can run from `start` without passing a barrier.
fn reach(cfg: &Cfg<'_>, start: usize, resumes: &FxHashMap<usize, usize>) -> Vec<usize> {
    let (mut seen, mut work) = (BTreeSet::from([start]), vec![start]);
    while let Some(node) = work.pop() {
        let onward = cfg.successors[node]
            .iter()
            .filter(|&&to| to != cfg.exit() && !resumes.contains_key(&node));
        work.extend(onward.filter(|&&to| seen.insert(to)));
    }
    seen.range(start..).chain(seen.range(..start)).copied().collect()
}

/// The regions at whose start `value` is live.
fn live_regions<'m>(
    cfg: &Cfg<'m>,
    value: Value<'m>,
    resumes: &FxHashMap<usize, usize>,
) -> BTreeSet<usize> {
    let home = value.parent();
    let blocks_of_use = |user: Value<'m>| match user.is(Opcode::Phi) {
        true => user
            .incoming()
            .into_iter()
            .filter(|&(v, _)| v == value)
            .map(|(_, block)| block)
            .collect(),
        false => Vec::from_iter(user.parent()),
    };
    let elsewhere = |block: &_| Some(*block) != home;
    let mut work: Vec<_> = value
        .users()
        .into_iter()
        .flat_map(blocks_of_use)
        .filter(elsewhere)
        .filter_map(|b| cfg.node(b))
        .collect();
    let (mut seen, mut regions) = (FxHashSet::default(), BTreeSet::new());
    while let Some(node) = work.pop() {
        if seen.insert(node) {
            for &from in &cfg.predecessors[node] {
                regions.extend(resumes.get(&from));
                work.extend(Some(from).filter(|&from| elsewhere(&cfg.blocks[from])));
            }
        }
    }
    regions
}

fn recompute_cost<'m>(value: Value<'m>, known: &mut FxHashMap<Value<'m>, u32>, depth: u32) -> u32 {
    const TOO_MUCH: u32 = RECOMPUTE_LIMIT + 1;
    if !value.is_instruction() || value.is(Opcode::Alloca) {
        return 0;
    }
    if let Some(&cost) = known.get(&value) {
        return cost;
    }
    let slow = value.opcode().is_some_and(|opcode| opcode.is_division() || opcode == Opcode::FDiv)
        || matches!(Intrinsic::called_by(value), Some(Intrinsic::Math(_)));
    let own = match value.ty().is_vector() {
        _ if slow || !is_pure(value) || depth > RECOMPUTE_LIMIT => return TOO_MUCH,
        true => 2,
        // A scalar call or load is launch-invariant and is hoisted out of the loop over vectors, so
        // it is free.
        false => u32::from(!value.is(Opcode::Call) && !value.is(Opcode::Load)),
    };
    let cost =
        value.operands().fold(own, |sum, operand| sum + recompute_cost(operand, known, depth + 1));
    *known.entry(value).or_insert(cost.min(TOO_MUCH))
}

/// For each slot, the regions at whose entry it is occupied.
#[derive(Default)]
struct Slots(Vec<BTreeSet<usize>>);

impl Slots {
    /// Assigns a slot to `value`. It is coalesced with a phi's operand or result where their live
    /// ranges allow, so that a region which only passes the value on copies nothing.
    fn assign<'m>(
        &mut self,
        value: Value<'m>,
        live: BTreeSet<usize>,
        shared: bool,
        assigned: &FxHashMap<Value<'m>, Crossing>,
    ) -> Crossing {
        let phis = value.users().into_iter().filter(|user| user.is(Opcode::Phi));
        let related = phis.chain(value.operands().filter(|_| value.is(Opcode::Phi)));
        let free =
            related.filter_map(|other| assigned.get(&other)).find_map(|crossing| match *crossing {
                Crossing::PerVector(slot) if !shared && self.0[slot].is_disjoint(&live) => {
                    Some(slot)
                }
                _ => None,
            });
        let slot = free.unwrap_or_else(|| {
            self.0.push(BTreeSet::new());
            self.0.len() - 1
        });
        self.0[slot].extend(live);
        if shared { Crossing::Shared(slot) } else { Crossing::PerVector(slot) }
    }
}
