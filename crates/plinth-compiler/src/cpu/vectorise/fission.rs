//! Loop fission for register tiles.
//!
//! A GPU thread may keep 64 sums in registers. As vectors they do not fit, and each step of the loop
//! would load and store them all. So the loop is run once for each part of the tile that does fit. Each
//! sum sees the same operations in the same order, and only loads and their addresses are repeated.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use plinth_llvm::{Block, Module, Opcode, Ordering, Value};
use rustc_hash::FxHashMap;

use super::barriers::is_pure;
use super::layout::Layout;
use super::{Error, shapes};
use crate::analysis::{
    Element, Shape, Uniformity, elements, gep_terms, is_owned, moved_type, root_of,
};

/// A loop with more sums than this is left alone, which bounds the search.
const MOST_SUMS: usize = 256;

/// What a load that is neither uniform nor consecutive costs, against one that is.
const SHUFFLED_LOAD: usize = 8;

/// Returns whether it split any loop.
pub fn run(module: &Module, layout: &Layout) -> Result<bool, Error> {
    let analysis = shapes::analyse(module, layout.lanes())?;
    let cfg = &analysis.cfg;
    let is_plain = |&node: &usize| {
        let has_one = |neighbours: &[usize]| neighbours.len() == 1;
        cfg.latch(node) == Some(node)
            && !analysis.divergence.is_divergent(node)
            && has_one(&cfg.successors[cfg.predecessors[node][0]])
            && cfg.successors[node]
                .iter()
                .all(|&to| to == node || has_one(cfg.predecessors.get(to).map_or(&[], |it| it)))
    };
    let plan = |node: usize| {
        let body = Body::of(&analysis, layout, cfg.blocks[node])?;
        let parts = body.parts()?;
        Some((body, cfg.blocks[cfg.predecessors[node][0]], parts))
    };
    let plans = Vec::from_iter((0..cfg.exit()).filter(is_plain).filter_map(plan));
    for (body, preheader, parts) in &plans {
        body.split(module, *preheader, parts);
    }
    Ok(!plans.is_empty())
}

/// A value that the loop carries: a phi, or a store to one element of a private array.
struct Sum {
    root: usize,
    registers: usize,
    /// The instructions that it needs, by their places in the block.
    slice: BTreeSet<usize>,
}

/// Vector operations for each iteration. The two kinds run side by side.
#[derive(Clone, Copy, Default)]
struct Cost {
    arithmetic: usize,
    loads: usize,
}

/// A loop of one block, which changes nothing but its sums.
struct Body<'m> {
    block: Block<'m>,
    instructions: Vec<Value<'m>>,
    costs: Vec<Cost>,
    sums: Vec<Sum>,
    /// The registers that sums may take, which leaves some for their terms.
    room: usize,
}

/// The private array and the bytes of it that an access touches, if those are constant.
fn cell<'m>(module: &'m Module, access: Value<'m>) -> Option<(Value<'m>, i64, i64)> {
    let (mut root, mut start) = (access.address()?, 0i64);
    while root.is(Opcode::Gep) {
        let (offset, terms) = gep_terms(module, root);
        (root, start) = (root.operand(0), start.checked_add(offset).filter(|_| terms.is_empty())?);
    }
    let end = start.checked_add(module.store_size_of(moved_type(access)) as i64)?;
    root.is(Opcode::Alloca).then_some((root, start, end))
}

impl<'m> Body<'m> {
    fn of(analysis: &Uniformity<'m>, layout: &Layout, block: Block<'m>) -> Option<Self> {
        let (module, instructions) = (analysis.module, block.instructions());
        let registers = |value: Value<'m>| {
            let ty = moved_type(value);
            ty.count()
                * (ty.bits().max(32) as usize * layout.width).div_ceil(layout.register_bits())
        };
        let is_sum = |it: Value<'m>| {
            it.is(Opcode::Store) || it.is(Opcode::Phi) && analysis.shape(it) == Shape::Varying
        };
        let roots = Vec::from_iter((0..instructions.len()).filter(|&at| is_sum(instructions[at])));
        let room = layout.registers() * 3 / 4;
        let needed: usize = roots.iter().map(|&at| registers(instructions[at])).sum();
        if needed <= layout.registers() || roots.len() > MOST_SUMS {
            return None;
        }

        let stores = instructions.iter().filter(|it| it.is(Opcode::Store));
        let cells: Vec<_> =
            stores.map(|&it| Some((it, cell(module, it)?))).collect::<Option<_>>()?;
        // The store whose cell an access may touch. `None` if that cannot be told.
        let owner = |access: Value<'m>| {
            let root = root_of(access.address()?);
            if !cells.iter().any(|it| it.1.0 == root) {
                let is_elsewhere = root.is(Opcode::Alloca) || is_owned(root) || cells.is_empty();
                return (is_elsewhere || access.has_metadata("invariant.load")).then_some(None);
            }
            let (_, start, end) = cell(module, access)?;
            let mut owners =
                cells.iter().filter(|(_, it)| it.0 == root && it.1 < end && start < it.2);
            let first = owners.next().map(|it| it.0);
            owners.next().is_none().then_some(first)
        };

        let (mut costs, mut owners) = (Vec::new(), FxHashMap::default());
        for &it in &instructions {
            let mut cost = Cost::default();
            if let Some(address) = it.address() {
                let is_plain = !it.is_volatile() && it.ordering() == Ordering::NotAtomic;
                let size = module.store_size_of(moved_type(it).scalar()) as i64;
                match owner(it).filter(|_| is_plain)? {
                    Some(store) => _ = owners.insert(it, store),
                    None if analysis.shape(it).is_uniform() => cost.loads = 1,
                    // Global memory may have left the cache by the next part's turn.
                    None if !is_owned(address) => return None,
                    None => {
                        let stride = analysis.shape(address).affine().and_then(|it| it.stride);
                        let is_cheap = stride == Some(size) || stride == Some(0);
                        cost.loads = registers(it) * if is_cheap { 1 } else { SHUFFLED_LOAD };
                    }
                }
            } else if is_pure(it) && analysis.shape(it) == Shape::Varying {
                // A product that has one use is fused with it.
                let is_fused = it.is(Opcode::FMul) && it.users().len() == 1;
                cost.arithmetic =
                    if is_fused { 0 } else { super::width::operations(it) * registers(it) };
            } else if !(is_pure(it) || it.is(Opcode::Phi) || it.next().is_none()) {
                return None;
            }
            costs.push(cost);
        }

        let places: FxHashMap<_, _> = instructions.iter().copied().zip(0..).collect();
        let slice = |root: usize| {
            let (mut slice, mut work) = (BTreeSet::from([root]), vec![root]);
            while let Some(at) = work.pop() {
                let store = owners.get(&instructions[at]).copied();
                let inputs = instructions[at].operands().chain(store);
                work.extend(
                    inputs.filter_map(|it| places.get(&it)).filter(|&&it| slice.insert(it)),
                );
            }
            slice
        };
        let sums = Vec::from_iter(roots.iter().map(|&root| Sum {
            root,
            registers: registers(instructions[root]),
            slice: slice(root),
        }));
        // A sum that needs another, or that decides the exit or a later use, would have to go with it.
        let needs_none = |at: usize, slice: &BTreeSet<usize>| {
            roots.iter().all(|root| *root == at || !slice.contains(root))
        };
        let escapes =
            |at: &usize| instructions[*at].users().iter().any(|it| !places.contains_key(it));
        let is_someones = |at: &usize| sums.iter().any(|sum| sum.slice.contains(at));
        let others = (0..instructions.len()).filter(|at| escapes(at) && !is_someones(at));
        let are_apart = sums.iter().all(|sum| needs_none(sum.root, &sum.slice))
            && others.chain([instructions.len() - 1]).all(|at| needs_none(at, &slice(at)));
        are_apart.then_some(Self { block, instructions, costs, sums, room })
    }

    fn slice(&self, part: &[usize]) -> BTreeSet<usize> {
        part.iter().flat_map(|&sum| &self.sums[sum].slice).copied().collect()
    }

    fn registers(&self, part: &[usize]) -> usize {
        part.iter().map(|&sum| self.sums[sum].registers).sum()
    }

    /// The time of one iteration for these sums. A spilt one is loaded, and stored at half that rate.
    fn time(&self, part: &[usize]) -> usize {
        let spilt = self.registers(part).saturating_sub(self.room);
        let costs = Vec::from_iter(self.slice(part).into_iter().map(|at| self.costs[at]));
        let total = |of: fn(&Cost) -> usize| costs.iter().map(of).sum::<usize>();
        total(|it| it.arithmetic).max(total(|it| it.loads) + 2 * spilt)
    }

    /// The sums of each new loop, if that is quicker than one loop.
    fn parts(&self) -> Option<Vec<Vec<usize>>> {
        let all = Vec::from_iter(0..self.sums.len());
        let (mut parts, mut work) = (Vec::new(), vec![all.clone()]);
        while let Some(part) = work.pop() {
            if part.len() == 1 || self.registers(&part) <= self.room {
                parts.push(part);
            } else {
                work.extend(self.halves(part));
            }
        }
        (parts.iter().map(|part| self.time(part)).sum::<usize>() < self.time(&all)).then_some(parts)
    }

    /// Grows one half by the sum that adds the least work. Among equals it takes the work that most
    /// sums share, which keeps a part of a tile square.
    fn halves(&self, mut rest: Vec<usize>) -> [Vec<usize>; 2] {
        let mut sharers = BTreeMap::<usize, usize>::new();
        for &at in rest.iter().flat_map(|&sum| &self.sums[sum].slice) {
            *sharers.entry(at).or_default() += 1;
        }
        let (mut taken, mut done) = (Vec::new(), BTreeSet::new());
        while taken.len() < rest.len() {
            let key = |&place: &usize| {
                let new = || self.sums[rest[place]].slice.difference(&done);
                let cost = |at: usize| self.costs[at].arithmetic + self.costs[at].loads;
                let shared = new().map(|&at| cost(at) * sharers[&at]).sum::<usize>();
                (new().map(|&at| cost(at)).sum::<usize>(), Reverse(shared))
            };
            let sum = rest.remove((0..rest.len()).min_by_key(key).unwrap_or(0));
            done.extend(&self.sums[sum].slice);
            taken.push(sum);
        }
        [rest, taken]
    }

    /// If the sum `phi` is loaded from a private array before the loop and stored back after it, gives the
    /// load, the store and what it stores. The two may then move to the sum's own loop.
    fn home(
        &self,
        module: &'m Module,
        phi: Value<'m>,
        preheader: Block<'m>,
    ) -> Option<(Value<'m>, Value<'m>, Value<'m>)> {
        let from = |block| Some(phi.incoming().into_iter().find(|edge| edge.1 == block)?.0);
        let (load, last) = (phi.is(Opcode::Phi).then(|| from(preheader))??, from(self.block)?);
        let result = last.users().into_iter().find(|it| it.parent() != Some(self.block))?;
        let (&[store], exit) = (&result.users()[..], result.parent()?) else { return None };
        let (array, start, end) = cell(module, load)?;
        let near = [preheader, self.block, exit];
        let is_other = |it: &Element<'m>| {
            near.contains(&it.access.parent().unwrap_or(exit))
                && ![load, store].contains(&it.access)
                && cell(module, it.access).is_none_or(|(_, from, to)| from < end && start < to)
        };
        let has_copies = |it: &Block<'m>| it.instructions().iter().any(|it| it.calls("llvm.mem"));
        let suits = load.is(Opcode::Load)
            && store.is(Opcode::Store)
            && last.parent() == Some(self.block)
            && (load.parent(), store.parent()) == (Some(preheader), Some(exit))
            && load.users().len() == 1
            && store.address() == load.address()
            && !near.iter().any(has_copies)
            && !elements(module, array)?.iter().any(is_other);
        suits.then_some((load, store, last))
    }

    /// Puts a copy of the loop before it for each part but the last, and leaves dead code behind.
    fn split(&self, module: &'m Module, first: Block<'m>, parts: &[Vec<usize>]) {
        let (b, mut preheader) = (module.builder(), first);
        let (branch, body) = self.instructions.split_last().expect("a block has a terminator");
        let is_outside = |user: &Value<'m>| user.parent() != Some(self.block);
        let mut later_uses = Vec::from_iter(
            body.iter().map(|it| Vec::from_iter(it.users().into_iter().filter(is_outside))),
        );
        let mut moved = BTreeSet::new();
        let homes =
            Vec::from_iter(self.sums.iter().map(|it| self.home(module, body[it.root], first)));
        for part in &parts[..parts.len() - 1] {
            let (slice, entry) = (self.slice(part), preheader.terminator().expect("it leads here"));
            let [after, copy] =
                ["part.done", "part"].map(|name| b.at_end(preheader).new_block(name));
            entry.set_successor(0, copy);
            b.at_end(copy);
            let mut copies = FxHashMap::default();
            for (at, &old) in body.iter().enumerate() {
                let operands = old.operands().map(|it| copies.get(&it).copied().unwrap_or(it));
                let new = match old.opcode() {
                    Some(Opcode::Store) if !slice.contains(&at) => continue,
                    Some(Opcode::Phi) => b.phi(old.ty()),
                    _ => b.copy_with(old, Vec::from_iter(operands)),
                };
                copies.insert(old, new);
            }
            let new = |old: Value<'m>| copies.get(&old).copied().unwrap_or(old);
            for (at, phi) in self.block.phis().into_iter().enumerate() {
                // Another part's sum may start from a load that moves past this loop.
                let is_unused = !slice.contains(&at) && self.sums.iter().any(|it| it.root == at);
                for (value, from) in phi.incoming() {
                    let value = if is_unused { phi.ty().poison() } else { value };
                    new(phi).add_incoming(
                        new(value),
                        if from == self.block { copy } else { preheader },
                    );
                }
            }
            let target =
                |way: usize| if self.block.successors()[way] == self.block { copy } else { after };
            match branch.condition() {
                Some(condition) => b.cond_br(new(condition), target(0), target(1)),
                None => b.br(copy),
            };
            b.at_end(after);
            for &(load, store, last) in part.iter().filter_map(|&sum| homes[sum].as_ref()) {
                store.set_operand(0, new(last));
                b.take(store);
                module.builder().before(entry).take(load);
            }
            b.br(self.block);
            for &at in &slice {
                for user in std::mem::take(&mut later_uses[at]) {
                    user.set_operand(0, new(body[at]));
                }
            }
            moved.extend(slice);
            preheader = after;
        }
        for (load, ..) in parts[parts.len() - 1].iter().filter_map(|&sum| homes[sum]) {
            b.before(preheader.terminator().expect("it leads here")).take(load);
        }
        let stores = moved.into_iter().map(|at| body[at]).filter(|it| it.is(Opcode::Store));
        stores.for_each(|store| module.erase(store));
        b.redirect_phis(self.block, first, preheader);
    }
}
