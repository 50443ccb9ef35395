//! Second copies of code, for when every lane is active.
//!
//! Nearly every vector enters the body of a bounds check with a full mask, and keeps one until the last
//! iteration of `for (i = id; i < n; i += size)`. Without AVX-512 a masked access costs as much as several
//! plain ones, and a loop under a mask must also blend what its lanes take out of it.

use std::ops::Range;

use plinth_llvm::{Block, IntPredicate, Opcode, Value};

use super::super::super::Isa;
use super::super::super::ids::YIELD;
use super::super::{Mask, is_true};
use super::Control;
use crate::analysis::{Shape, moved_type};
use crate::intrinsic::Intrinsic;

/// A region with more instructions than this is not emitted a second time.
const VERSIONING_LIMIT: usize = 1500;

/// The copy of a loop that runs while all lanes go on.
#[derive(Clone, Copy)]
pub(super) struct FullLoop<'m> {
    header: usize,
    pub latch: usize,
    /// The header of the copy for partial masks.
    partial: Block<'m>,
}

impl<'m> Control<'_, '_, 'm> {
    /// If the region that `node` dominates is worth a second version for a full mask, returns its
    /// end.
    pub(super) fn versioned_region(&self, node: usize) -> Option<usize> {
        let (cfg, divergence) = (&self.w.analysis.cfg, &self.w.analysis.divergence);
        let has_latch =
            self.full_loop.is_some_and(|it| (node..cfg.subtree_end[node]).contains(&it.latch));
        if self.in_fallback || has_latch || self.owners[node] != node || is_true(self.w.mask.all) {
            return None;
        }
        let follows_ids = |from: &usize| {
            let condition = cfg.blocks[*from].terminator().and_then(Value::condition);
            !divergence.is_divergent(*from)
                || condition.is_some_and(|c| self.depends_only_on_ids(c, 0))
        };
        if cfg.latch(node).is_some() || !cfg.predecessors[node].iter().all(follows_ids) {
            return None;
        }
        let region = node..cfg.subtree_end[node];
        let mut gain = 0;
        // A loop that will have a copy of its own gains nothing more.
        let is_plain = |&it: &usize| {
            cfg.header[it].is_none_or(|it| self.versioned_loop(it).is_none() || it < node)
        };
        for inner in region.clone().filter(is_plain) {
            for instruction in cfg.blocks[inner].instructions() {
                let affine = instruction.address().and_then(|address| {
                    match self.w.analysis.shape(address) {
                        Shape::Affine(affine) => Some(affine),
                        _ => None,
                    }
                });
                if affine
                    .is_some_and(|affine| self.w.layout.isa < Isa::Avx512 || !affine.is_exact())
                {
                    let parts = moved_type(instruction).count();
                    gain += if cfg.header[inner] == cfg.header[node] { parts } else { 4 };
                }
            }
        }
        (gain >= 4 && self.may_copy(region.clone())).then_some(region.end)
    }

    /// Whether a condition depends only on ids and uniform values, so that in most vectors all
    /// lanes agree on it.
    fn depends_only_on_ids(&self, condition: Value<'m>, depth: usize) -> bool {
        let of_position = |operand| self.depends_only_on_ids(operand, depth + 1);
        self.w.analysis.shape(condition) != Shape::Varying
            || depth < 6
                && condition.address().is_none()
                && !condition.is(Opcode::Phi)
                && condition.ty().is_int()
                && condition.operands().all(of_position)
    }

    /// Emits a region twice, for a full and for a partial mask. Values leave it only through
    /// variables, so no phis are needed.
    pub(super) fn version(&mut self, region: Range<usize>) {
        let (head, mask) = (region.start, self.w.mask);
        let [partial, full] = [".partial", ".full"].map(|suffix| self.label(head, suffix));
        self.w.expect(self.w.b.cond_br(mask.all, full, partial));
        let partial_mask = Mask { all: self.w.module.bool(false), ..mask };
        for (block, mask) in [(full, self.w.full_mask()), (partial, partial_mask)] {
            self.enter(block);
            self.in_fallback = block == partial;
            (self.w.mask, self.masks[head]) = (mask, Some(mask));
            self.block(head);
            self.nodes(head + 1..region.end);
            self.forget_blocks(head + 1..region.end);
        }
        self.in_fallback = false;
    }

    /// Whether `nodes` can be emitted twice, and are short enough for that.
    fn may_copy(&self, nodes: Range<usize>) -> bool {
        let blocks = &self.w.analysis.cfg.blocks[nodes.clone()];
        let instructions = Vec::from_iter(blocks.iter().flat_map(|block| block.instructions()));
        // A later node may use a mask that is owned inside. That would have two definitions.
        !self.owners[nodes.end..].iter().any(|owner| (nodes.start + 1..nodes.end).contains(owner))
            && instructions.len() <= VERSIONING_LIMIT
            && !instructions.iter().any(|&it| Intrinsic::is_barrier(it) || it.calls(YIELD))
    }

    fn forget_blocks(&mut self, nodes: Range<usize>) {
        self.bodies[nodes.clone()].fill(None);
        self.guards[nodes].fill(None);
    }

    /// The test that ends `node`, if it orders an affine value against a uniform one. It comes with the
    /// place of the affine operand.
    fn bound_test(&self, node: usize) -> Option<(Value<'m>, usize)> {
        let test = self.w.analysis.cfg.condition(node)?;
        let orders = !matches!(test.int_predicate()?, IntPredicate::Eq | IntPredicate::Ne);
        let moving = (0..2).find(|&at| self.w.is_uniform(test.operand(1 - at)))?;
        let value = test.operand(moving);
        self.w.analysis.shape(value).affine()?.span(self.w.width(), value.ty().bits())?;
        (orders && value.ty().is_int()).then_some((test, moving))
    }

    /// The latch of the loop at `header`, if its lanes leave only there, as a counter passes a bound.
    pub(super) fn versioned_loop(&self, header: usize) -> Option<usize> {
        let (cfg, divergence) = (&self.w.analysis.cfg, &self.w.analysis.divergence);
        let latch =
            cfg.latch(header).filter(|&it| !self.in_fallback && divergence.is_divergent(it))?;
        let stays = |node: usize| cfg.successors[node].iter().all(|&to| to <= latch);
        let suits = self.owners[header] == header
            && self.owners[latch] == header
            && !self.owners[latch + 1..].contains(&header)
            && (header..latch).all(stays)
            && (header..=latch).all(|node| cfg.header[node] == Some(header))
            && self.bound_test(latch).is_some();
        (suits && self.may_copy(header..latch + 1)).then_some(latch)
    }

    /// Emits a loop twice. A vector leaves the first copy once any of its lanes is done.
    pub(super) fn version_loop(&mut self, header: usize, latch: usize) {
        let [partial, full] = [".partial", ".full"].map(|suffix| self.label(header, suffix));
        let waiting = self.waiting[header].expect("the header owns its mask");
        let lanes = self.w.b.load(waiting.allocated_type(), waiting);
        self.w.expect(self.w.b.cond_br(self.all(lanes), full, partial));

        self.enter(full);
        let mask = self.w.full_mask();
        (self.bodies[header], self.masks[header], self.w.mask) = (Some(full), Some(mask), mask);
        self.full_loop = Some(FullLoop { header, latch, partial });
        self.take_phis(header);
        self.block(header);
        self.nodes(header + 1..latch + 1);
        self.forget_blocks(header + 1..latch + 1);

        self.enter(partial);
        (self.full_loop, self.in_fallback) = (None, true);
        self.w.mask = self.take_mask(header);
        self.take_phis(header);
        self.block(header);
        self.nodes(header + 1..latch + 1);
        self.in_fallback = false;
    }

    /// Ends the latch of a loop's first copy for when all lanes go on. The builder is left where some do
    /// not, and the header is then that of the other copy.
    pub(super) fn repeat_if_full(&mut self, FullLoop { header, latch, partial }: FullLoop<'m>) {
        let (test, moving) = self.bound_test(latch).expect("the loop was chosen for it");
        let (w, value) = (&self.w, test.operand(moving));
        let (b, form, predicate) =
            (&w.b, w.affine(value), test.int_predicate().expect("a comparison"));
        let ends = [0, w.width() as i64 - 1].map(|lane| w.value_in_lane(value, w.module.i64(lane)));
        let [first, last] = ends.map(|end| {
            let [x, y] =
                [0, 1].map(|at| if at == moving { end } else { w.scalar(test.operand(at)) });
            let holds = b.icmp(predicate, x, y);
            if w.analysis.cfg.successors[latch][0] == header { holds } else { b.not(holds) }
        });
        let (low, high) =
            if form.stride.as_i64() < Some(0) { (ends[1], ends[0]) } else { (ends[0], ends[1]) };
        let at_most = if predicate.is_signed() { IntPredicate::Sle } else { IntPredicate::Ule };
        let is_affine = w.both(form.holds, form.unwrapped);
        let all =
            w.both(is_affine, b.freeze(b.and(b.icmp(at_most, low, high), b.and(first, last))));
        let [part, again] = ["part", "again"].map(|name| b.new_block(name));
        w.expect(b.cond_br(all, again, part));

        // The header's mask is still full, from before the loop.
        self.enter(again);
        self.send_values(latch, header, self.w.mask.lanes);
        let next = self.repeat(header);
        self.w.b.br(next);
        self.enter(part);
        self.bodies[header] = Some(partial);
        self.yields.remove(&header);
    }
}
