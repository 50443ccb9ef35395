//! Control flow under masks.
//!
//! Each block at which lanes can wait has a variable for its mask, and each phi has variables for
//! its value. An edge writes them, and the target block reads and clears them. `mem2reg` later
//! turns them into phis. [`Divergence`](crate::analysis::Divergence) says which block the vector
//! runs next.

mod versions;

use std::ops::Range;

use plinth_llvm::{Block, IntPredicate, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::versions::FullLoop;
use super::super::grid_stride::GridStrideLoops;
use super::super::ids::yield_to_next;
use super::{Form, Leaves, Mask, Widener};
use crate::analysis::Shape;
use crate::cpu::abi::host;
use crate::cpu::waits;
use crate::intrinsic::Intrinsic;

struct Control<'w, 'a, 'm> {
    w: &'w mut Widener<'a, 'm>,
    owners: Vec<usize>,
    /// The mask of each node that owns one, once it has been loaded.
    masks: Vec<Option<Mask<'m>>>,
    /// For each node that owns a mask, the variable that collects the lanes waiting there.
    waiting: Vec<Option<Value<'m>>>,
    phi_variables: FxHashMap<Value<'m>, Leaves<'m>>,
    /// The first block of each node. `guards` has the block that tests for an empty mask before it.
    bodies: Vec<Option<Block<'m>>>,
    guards: Vec<Option<Block<'m>>>,
    /// Whether the nodes being emitted are the copy for partial masks, where speed matters less.
    in_fallback: bool,
    full_loop: Option<FullLoop<'m>>,
    /// For each grid-stride loop, by header: the variable that counts the iterations until the next
    /// yield, and the block that yields and resets it.
    yields: FxHashMap<usize, (Value<'m>, Block<'m>)>,
    grid_stride: GridStrideLoops<'m>,
    /// The headers of the innermost loops around barriers.
    tiled_loops: FxHashSet<usize>,
}

pub(super) fn emit<'m>(w: &mut Widener<'_, 'm>, grid_stride: GridStrideLoops<'m>) {
    let (cfg, divergence) = (&w.analysis.cfg, &w.analysis.divergence);
    let (owners, count) = (divergence.mask_owners(cfg), cfg.exit());
    let no_lanes = w.mask.lanes.ty().zero();
    let waiting = (0..count).map(|node| {
        (node > 0 && owners[node] == node).then(|| {
            let variable = w.b.variable(no_lanes.ty());
            w.b.store(no_lanes, variable);
            variable
        })
    });
    let has_barrier =
        |&node: &usize| cfg.blocks[node].instructions().into_iter().any(Intrinsic::is_barrier);
    let mut control = Control {
        tiled_loops: (0..count).filter(has_barrier).filter_map(|node| cfg.header[node]).collect(),
        waiting: waiting.collect(),
        masks: vec![None; count],
        bodies: vec![None; count + 1],
        guards: vec![None; count + 1],
        phi_variables: FxHashMap::default(),
        in_fallback: false,
        full_loop: None,
        yields: FxHashMap::default(),
        grid_stride,
        owners,
        w,
    };
    control.masks[0] = Some(control.w.mask);
    let first = control.body(0);
    control.w.b.br(first);
    control.nodes(0..count);
    control.start(count);
    control.w.b.ret(None);
}

impl<'m> Control<'_, '_, 'm> {
    fn label(&self, node: usize, suffix: &str) -> Block<'m> {
        let name = self.w.analysis.cfg.blocks.get(node).map_or("exit".into(), |block| block.name());
        self.w.b.block().function().append_block(&(name + suffix))
    }

    fn body(&mut self, node: usize) -> Block<'m> {
        let block = self.bodies[node].unwrap_or_else(|| self.label(node, ""));
        *self.bodies[node].insert(block)
    }

    /// The block to branch to when `node` is the earliest node at which lanes may wait.
    fn resume(&mut self, node: usize) -> Block<'m> {
        if !self.w.analysis.divergence.is_guarded(node) {
            return self.body(node);
        }
        let block = self.guards[node].unwrap_or_else(|| self.label(node, ".guard"));
        *self.guards[node].insert(block)
    }

    fn enter(&mut self, block: Block<'m>) {
        block.move_after(self.w.b.block());
        self.w.b.at_end(block);
        self.w.made.clear();
    }

    fn start(&mut self, node: usize) {
        let body = self.body(node);
        self.enter(body);
    }

    fn any(&self, lanes: Value<'m>) -> Value<'m> {
        let bits = self.w.bits_of(lanes);
        self.w.b.icmp(IntPredicate::Ne, bits, bits.ty().zero())
    }

    fn all(&self, lanes: Value<'m>) -> Value<'m> {
        let bits = self.w.bits_of(lanes);
        self.w.b.icmp(IntPredicate::Eq, bits, bits.ty().int(-1))
    }

    fn nodes(&mut self, range: Range<usize>) {
        let mut node = range.start;
        while node < range.end {
            self.guard(node);
            self.start(node);
            if let Some(latch) = self.versioned_loop(node) {
                self.version_loop(node, latch);
                node = latch + 1;
                continue;
            }
            self.w.mask = self.take_mask(node);
            self.take_phis(node);
            node = match self.versioned_region(node) {
                Some(end) => {
                    self.version(node..end);
                    end
                }
                None => {
                    self.block(node);
                    node + 1
                }
            };
        }
    }

    /// Skips `node` when no lane waits there.
    fn guard(&mut self, node: usize) {
        let Some(guard) = self.guards[node] else { return };
        let (Some(waiting), Some(next)) =
            (self.waiting[node], self.w.analysis.divergence.first_pending(node))
        else {
            unreachable!("a guarded node owns its mask and has a node to skip to")
        };
        self.enter(guard);
        let (body, skip) = (self.body(node), self.w.b.new_block("skip"));
        let lanes = self.w.b.load(waiting.allocated_type(), waiting);
        self.w.b.cond_br(self.any(lanes), body, skip);
        self.w.b.at_end(skip).store(lanes.ty().zero(), waiting);
        for phi in self.w.analysis.cfg.blocks[node].phis() {
            self.forget(phi);
        }
        let next = self.resume(next);
        self.w.b.br(next);
    }

    fn take_mask(&mut self, node: usize) -> Mask<'m> {
        if let Some(waiting) = self.waiting[node] {
            let b = &self.w.b;
            let lanes = b.load(waiting.allocated_type(), waiting);
            b.store(lanes.ty().zero(), waiting);
            self.masks[node] = Some(Mask { lanes, all: self.all(lanes) });
        }
        self.masks[self.owners[node]].expect("a mask's owner is emitted first")
    }

    fn variables(&mut self, phi: Value<'m>) -> Leaves<'m> {
        let w = &self.w;
        let make = || {
            let types = match w.analysis.shape(phi) {
                Shape::Uniform { .. } => vec![phi.ty()],
                Shape::Affine(affine) => w.affine_types(phi.ty(), affine),
                Shape::Varying => w.leaf_types(phi.ty()),
            };
            types.into_iter().map(|ty| w.b.variable(ty).named(&phi.name())).collect()
        };
        self.phi_variables.entry(phi).or_insert_with(make).clone()
    }

    /// Stores poison in a phi's variables, so that the value is not kept live around an enclosing
    /// loop.
    fn forget(&mut self, phi: Value<'m>) {
        for variable in self.variables(phi) {
            self.w.b.store(variable.allocated_type().poison(), variable);
        }
    }

    fn take_phis(&mut self, node: usize) {
        for phi in self.w.analysis.cfg.blocks[node].phis() {
            let variables = self.variables(phi).into_iter();
            let values: Leaves<'m> =
                variables.map(|v| self.w.b.load(v.allocated_type(), v)).collect();
            let form = match self.w.analysis.shape(phi) {
                Shape::Uniform { .. } => Form::Scalar(values[0]),
                Shape::Affine(affine) => Form::Affine(self.w.affine_from_values(affine, &values)),
                Shape::Varying => Form::Lanes(values),
            };
            self.w.forms.insert(phi, form);
            if self.w.analysis.divergence.is_join(node) {
                self.forget(phi);
            }
        }
    }

    /// Gives the phis at the end of an edge their values in `lanes`.
    fn send_values(&mut self, from: usize, to: usize, lanes: Value<'m>) {
        let cfg = &self.w.analysis.cfg;
        let Some(target) = cfg.blocks.get(to) else { return };
        let shared = self.w.analysis.divergence.may_wait_at(to, from);
        for phi in target.phis() {
            let incoming = phi.incoming().into_iter().find(|&(_, block)| block == cfg.blocks[from]);
            let value = incoming.expect("a phi has a value for each edge").0;
            let value = if value.is_undefined() { value.ty().zero() } else { value };
            let values = match self.w.analysis.shape(phi) {
                Shape::Uniform { .. } => Leaves::from_elem(self.w.scalar(value), 1),
                Shape::Affine(affine) => self.w.affine_values(value, affine),
                Shape::Varying => self.w.leaves(value),
            };
            for (variable, new) in self.variables(phi).into_iter().zip(values) {
                let b = &self.w.b;
                b.store(
                    if shared { b.select(lanes, new, b.load(new.ty(), variable)) } else { new },
                    variable,
                );
            }
        }
    }

    /// Sends `lanes` along an edge.
    fn edge(&mut self, from: usize, to: usize, lanes: Value<'m>) {
        self.send_values(from, to, lanes);
        if let Some(&Some(waiting)) = self.waiting.get(to) {
            let (b, shared) = (&self.w.b, self.w.analysis.divergence.may_wait_at(to, from));
            b.store(if shared { b.or(b.load(lanes.ty(), waiting), lanes) } else { lanes }, waiting);
        }
    }

    /// Sends all active lanes along an edge, and branches to the earliest node at which lanes may
    /// wait.
    fn jump(&mut self, from: usize, to: usize) {
        self.edge(from, to, self.w.mask.lanes);
        let next = match self.w.analysis.divergence.first_pending(from) {
            _ if to <= from => self.repeat(to),
            Some(earlier) if earlier < to => self.resume(earlier),
            _ if self.grid_stride.contains_key(&to) => self.yield_counter(to),
            _ => self.body(to),
        };
        self.w.b.br(next);
    }

    /// Emits the preheader of a grid-stride loop, which yields and then resets the iteration
    /// counter.
    fn yield_counter(&mut self, header: usize) -> Block<'m> {
        let (body, restart, module) =
            (self.body(header), self.label(header, ".restart"), self.w.module);
        let b = module.builder();
        let left = b.at_end(restart).variable(module.int(32)).named("left");
        if module.function(host::SPIN).is_some() {
            waits::note_advance(&b);
        }
        yield_to_next(&b);
        b.store(module.i32(self.grid_stride[&header].iterations()), left);
        b.br(body);
        self.yields.insert(header, (left, restart));
        restart
    }

    /// The target of a back edge. In a grid-stride loop it is a block that counts down to the next
    /// yield.
    fn repeat(&mut self, header: usize) -> Block<'m> {
        let (body, module) = (self.body(header), self.w.module);
        let Some(&(left, restart)) = self.yields.get(&header) else { return body };
        let (b, count) = (module.builder(), self.label(header, ".count"));
        let remaining = b.at_end(count).sub(b.load(module.int(32), left), module.i32(1));
        b.store(remaining, left);
        b.cond_br(b.icmp(IntPredicate::Eq, remaining, module.i32(0)), restart, body);
        count
    }

    fn block(&mut self, node: usize) {
        let (cfg, divergence) = (&self.w.analysis.cfg, &self.w.analysis.divergence);
        let instructions = cfg.blocks[node].instructions();
        let stride_loop = cfg.header[node].and_then(|header| self.grid_stride.get(&header));
        let repeats_with_barrier =
            cfg.header[node].is_some_and(|it| self.tiled_loops.contains(&it));
        let (terminator, body) = instructions.split_last().expect("a block has a terminator");
        for &instruction in body.iter().filter(|instruction| !instruction.is(Opcode::Phi)) {
            self.w.instruction(instruction);
            match stride_loop.filter(|stride_loop| stride_loop.long_strides.contains(&instruction))
            {
                None if repeats_with_barrier => self.w.prefetch_next_tile(instruction),
                _ if self.in_fallback => {}
                Some(stride_loop) => {
                    self.w.prefetch_long_stride(instruction, stride_loop.iterations())
                }
                None if cfg.header[node].is_none() && instruction.is(Opcode::Load) => {
                    self.w.prefetch_row(instruction)
                }
                None => {}
            }
        }
        let (&[yes, no], Some(condition)) = (&cfg.successors[node][..], terminator.condition())
        else {
            return self.jump(node, cfg.successors[node][0]);
        };
        if !divergence.is_divergent(node) {
            let [on_no, on_yes] = [no, yes].map(|_| self.w.b.new_block("edge"));
            self.w
                .b
                .cond_br(self.w.scalar(condition), on_yes, on_no)
                .copy_metadata(*terminator, "prof");
            for (block, to) in [(on_yes, yes), (on_no, no)] {
                self.enter(block);
                self.jump(node, to);
            }
            return;
        }

        if let Some(full_loop) = self.full_loop.filter(|it| it.latch == node) {
            self.repeat_if_full(full_loop);
        }
        let condition = self.w.vector(condition);
        let taken = [condition, self.w.b.not(condition)].map(|c| self.w.blend(c, c.ty().zero()));
        let edges = [(yes, taken[0]), (no, taken[1])];
        for (to, lanes) in edges {
            self.edge(node, to, lanes);
        }
        let forward =
            [yes, no].into_iter().filter(|&to| to > node).chain(divergence.first_pending(node));
        let next = self.resume(forward.min().expect("a latch has one back edge"));
        match edges.into_iter().find(|&(to, _)| to <= node) {
            Some((header, lanes)) => {
                let header = self.repeat(header);
                self.w.b.cond_br(self.any(lanes), header, next)
            }
            None => self.w.b.br(next),
        };
    }
}
