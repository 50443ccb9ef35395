//! Reachability and post-dominance, in a function whose control flow may have any shape.

use plinth_llvm::{Block, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// The blocks that `next` leads to from `start`, those included.
pub fn reached<'m>(
    start: impl IntoIterator<Item = Block<'m>>,
    next: impl Fn(Block<'m>) -> Vec<Block<'m>>,
) -> FxHashSet<Block<'m>> {
    let mut seen: FxHashSet<_> = start.into_iter().collect();
    let mut work: Vec<_> = seen.iter().copied().collect();
    while let Some(block) = work.pop() {
        work.extend(next(block).into_iter().filter(|&it| seen.insert(it)));
    }
    seen
}

/// For each block, the nearest one that every path from it to a return goes through.
pub struct PostDominators<'m>(FxHashMap<Block<'m>, Block<'m>>);

impl<'m> PostDominators<'m> {
    /// By the iteration of Cooper, Harvey and Kennedy.
    pub fn of(function: Value<'m>) -> Self {
        let returns = |block: &Block| block.terminator().is_some_and(|it| it.is(Opcode::Ret));
        // Blocks in the post-order of a walk back from the returns. The exit comes after them all.
        let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
        let mut work: Vec<_> =
            function.blocks().into_iter().filter(returns).map(|it| (it, false)).collect();
        while let Some((block, is_done)) = work.pop() {
            if is_done {
                order.push(block);
            } else if seen.insert(block) {
                work.push((block, true));
                work.extend(block.predecessors().into_iter().map(|it| (it, false)));
            }
        }
        let (numbers, exit): (FxHashMap<_, _>, _) =
            (order.iter().copied().zip(0..).collect(), order.len());
        let successors = |block: &Block<'m>| match returns(block) {
            true => vec![exit],
            false => block.successors().iter().filter_map(|it| numbers.get(it).copied()).collect(),
        };
        let successors: Vec<Vec<usize>> = order.iter().map(successors).collect();
        let mut parents = vec![None; exit];
        parents.push(Some(exit));
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for node in (0..exit).rev() {
                let meet = |mut a: usize, mut b: usize| {
                    while a != b {
                        (a, b) = (parents[a.min(b)].unwrap_or(exit), a.max(b));
                    }
                    a
                };
                let known = successors[node].iter().copied().filter(|&it| parents[it].is_some());
                let parent = known.reduce(meet);
                changed |= std::mem::replace(&mut parents[node], parent) != parent;
            }
        }
        let pairs = order.iter().zip(parents);
        Self(pairs.filter_map(|(&block, parent)| Some((block, *order.get(parent?)?))).collect())
    }

    pub fn after(&self, block: Block<'m>) -> Option<Block<'m>> {
        self.0.get(&block).copied()
    }
}
