//! Reachability between the instructions of a function.

use fixedbitset::FixedBitSet;
use plinth_llvm::Value;
use rustc_hash::FxHashMap;

use crate::analysis::Cfg;
use crate::intrinsic::Intrinsic;

/// The number of an instruction, in the order of the [`Cfg`].
pub type Position = usize;
pub type Positions = FixedBitSet;

/// A conditional branch's node, and the index of one of its successors.
pub type Edge = (usize, usize);

pub struct Paths<'a, 'm> {
    pub cfg: &'a Cfg<'m>,
    pub instructions: Vec<Value<'m>>,
    positions: FxHashMap<Value<'m>, Position>,
    /// The node of each position, and the first position of each node, the exit included.
    nodes: Vec<usize>,
    starts: Vec<Position>,
    /// The barriers of the whole group.
    pub barriers: Positions,
    /// Those, and the masked operations that name every lane: no lane passes one before all the
    /// others have come to one like it.
    pub full_waits: Positions,
}

impl<'a, 'm> Paths<'a, 'm> {
    pub fn new(cfg: &'a Cfg<'m>) -> Self {
        let (mut instructions, mut nodes, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for (node, block) in cfg.blocks.iter().enumerate() {
            instructions.extend(block.instructions());
            nodes.resize(instructions.len(), node);
            starts.push(instructions.len());
        }
        let positions = instructions.iter().copied().zip(0..).collect();
        let (barriers, full_waits) = Default::default();
        let mut this = Self { cfg, instructions, positions, nodes, starts, barriers, full_waits };
        this.barriers = this.select(Intrinsic::is_barrier);
        this.full_waits = &this.barriers
            | &this.select(|it| Intrinsic::is_masked(it) && it.operand(0).as_i64() == Some(-1));
        this
    }

    pub fn node(&self, position: Position) -> usize {
        self.nodes[position]
    }

    /// The instruction must have been there when the analysis was made.
    pub fn position(&self, instruction: Value<'m>) -> Position {
        self.positions[&instruction]
    }

    pub fn start(&self, node: usize) -> Position {
        self.starts[node]
    }

    /// The position of a node's terminator.
    pub fn end(&self, node: usize) -> Position {
        self.starts[node + 1] - 1
    }

    /// The instructions of the nodes from `first` to `last`.
    pub fn within(&self, first: usize, last: usize) -> &[Value<'m>] {
        &self.instructions[self.start(first)..=self.end(last)]
    }

    /// An instruction that was added after the analysis is in no set.
    pub fn holds(&self, set: &Positions, instruction: Value<'m>) -> bool {
        self.positions.get(&instruction).is_some_and(|&position| set.contains(position))
    }

    pub fn set(&self, members: impl IntoIterator<Item = Position>) -> Positions {
        let mut set = Positions::with_capacity(self.instructions.len());
        set.extend(members);
        set
    }

    pub fn select(&self, wanted: impl Fn(Value<'m>) -> bool) -> Positions {
        self.set((0..self.instructions.len()).filter(|&it| wanted(self.instructions[it])))
    }

    /// Where lanes go when they leave the loop from `header` to `latch`.
    pub fn exits(&self, header: usize, latch: usize) -> impl Iterator<Item = Position> {
        let targets = (header..=latch).flat_map(|node| &self.cfg.successors[node]);
        targets.filter(move |&&to| to > latch && to < self.cfg.exit()).map(|&to| self.start(to))
    }

    /// The branches that a lane must have taken to be at `node`. Leaving a loop does not count.
    pub fn guards(&self, node: usize) -> Vec<Edge> {
        let cfg = self.cfg;
        let dominators = std::iter::successors(Some(node), |&it| (it > 0).then(|| cfg.parent[it]));
        let guard = |below: usize| match cfg.predecessors[below][..] {
            [above] if cfg.condition(above).is_some() && cfg.header[above] == cfg.header[below] => {
                Some((above, cfg.successors[above].iter().position(|&to| to == below)?))
            }
            _ => None,
        };
        dominators.filter_map(guard).collect()
    }

    /// All that can run from `starts` on, up to and including any of `stops`.
    pub fn reach(
        &self,
        starts: impl IntoIterator<Item = Position>,
        stops: &Positions,
    ) -> Positions {
        self.reach_along(starts, stops, |_, _| true)
    }

    /// The same, along only those edges between two nodes that `is_taken` picks.
    pub fn reach_along(
        &self,
        starts: impl IntoIterator<Item = Position>,
        stops: &Positions,
        is_taken: impl Fn(usize, usize) -> bool,
    ) -> Positions {
        let (mut seen, mut work) = (self.set([]), Vec::from_iter(starts));
        while let Some(position) = work.pop() {
            if position == self.instructions.len() || seen.put(position) || stops[position] {
                continue;
            }
            let node = self.node(position);
            if position < self.end(node) {
                work.push(position + 1);
            } else {
                let targets = self.cfg.successors[node].iter().filter(|&&to| is_taken(node, to));
                work.extend(targets.map(|&to| self.start(to)));
            }
        }
        seen
    }

    /// All that can lead to `ends` without running any of `stops`.
    pub fn reach_back(&self, ends: &Positions, stops: &Positions) -> Positions {
        let (mut seen, mut work) = (self.set([]), Vec::from_iter(ends.ones()));
        while let Some(position) = work.pop() {
            if stops[position] || seen.put(position) {
                continue;
            }
            let node = self.node(position);
            if position > self.start(node) {
                work.push(position - 1);
            } else {
                work.extend(self.cfg.predecessors[node].iter().map(|&from| self.end(from)));
            }
        }
        seen
    }

    /// All that can run from `starts` on before a barrier, but for later iterations of the loops
    /// around them.
    pub fn onward(&self, starts: impl IntoIterator<Item = Position>) -> Positions {
        let (cfg, mut starts) = (self.cfg, Vec::from_iter(starts));
        loop {
            let reached = self.reach_along(starts.clone(), &self.barriers, |from, to| to > from);
            let loops = (0..cfg.exit()).filter_map(|header| Some((header, cfg.latch(header)?)));
            let repeated = loops.filter(|&(_, latch)| reached[self.end(latch)]);
            let exits = repeated.flat_map(|(header, latch)| self.exits(header, latch));
            let known = starts.len();
            starts.extend(exits.filter(|&it| !reached[it]));
            if starts.len() == known {
                return reached;
            }
        }
    }
}
