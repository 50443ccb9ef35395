//! Chooses how each load and store is widened, from the shape of its address.
//!
//! If an address is only speculated to be affine, a run-time check chooses between the fast access
//! and a gather or scatter.

use plinth_llvm::{IntPredicate, Opcode, Ordering, Value};

use super::super::report::{Access, Pattern};
use super::packed::{NEAR, ROWS};
use super::scattered::Indexed;
use super::transfer::Transfer;
use super::{Leaves, Widener, is_true};
use crate::analysis::{Shape, is_owned, root_of};
use crate::intrinsic::scope;

/// Whether an address is indexed by a loop's counter, which grows by a constant.
fn follows_a_counter<'m>(address: Value<'m>) -> bool {
    let is_counter = |mut index: Value<'m>| {
        if index.opcode().is_some_and(Opcode::is_cast) {
            index = index.operand(0);
        }
        let is_next = |it: Value<'m>| {
            it.is(Opcode::Add) && it.operand(0) == index && it.operand(1).is_constant()
        };
        index.is(Opcode::Phi) && index.operands().any(is_next)
    };
    let steps =
        std::iter::successors(Some(address), |it| it.is(Opcode::Gep).then(|| it.operand(0)));
    steps.filter(|it| it.is(Opcode::Gep)).flat_map(|it| it.operands().skip(1)).any(is_counter)
}

impl<'m> Widener<'_, 'm> {
    pub(super) fn note(&mut self, old: Value<'m>, pattern: Pattern) {
        let speculative = old
            .address()
            .and_then(|a| self.analysis.shape(a).affine())
            .is_some_and(|l| l.speculative);
        self.accesses.push((old, Access::new(old, pattern, speculative)));
    }

    pub(super) fn note_uniform_access(&mut self, old: Value<'m>) {
        if old.address().is_some() && !old.has_metadata("invariant.load") {
            self.note(old, Pattern::Uniform);
        }
    }

    pub(super) fn access(&mut self, old: Value<'m>) -> Leaves<'m> {
        let transfer = Transfer::of(old).expect("a load or a store has an address");
        let address = transfer.address;
        if transfer.synchronises() && transfer.stored.is_none() && is_owned(address) {
            // The vector load may lose its ordering, so a fence tells the barrier pass that it
            // synchronises.
            self.b.fence(Ordering::Acquire).set_scope(scope::WORK_ITEM);
        }
        if let Some(runs) = self.runs(transfer) {
            self.accesses.push((old, Access::new(old, Pattern::Runs, false)));
            return self.in_runs(transfer, &runs);
        }
        let affine = match self.analysis.shape(address) {
            Shape::Uniform { .. } => {
                self.note(old, Pattern::Uniform);
                return self.single(transfer, self.scalar(address));
            }
            // Other threads can see global memory, so each lane's access there must stay
            // indivisible and in order. Local and private memory belong to this thread.
            _ if transfer.synchronises() && !is_owned(address) => {
                self.note(old, Pattern::Serial);
                return self.copy_for_each_lane(old);
            }
            Shape::Varying => {
                self.note(old, Pattern::Scattered);
                return self.shared_or_scattered(transfer);
            }
            Shape::Affine(affine) => affine,
        };

        let size = self.module.store_size_of(transfer.ty) as i64;
        let is_row = root_of(address).is(Opcode::Alloca) && root_of(address).has_metadata(ROWS);
        if is_row && affine.stride == Some(size) {
            self.note(old, Pattern::Consecutive);
            return self.in_row(transfer);
        }
        let form = self.affine(address);
        let near = affine.stride.is_none_or(|stride| stride.unsigned_abs() < NEAR);
        let unwrapped = match form.unwrapped {
            _ if near && is_true(self.mask.all) => self.mask.all,
            test if is_true(test) || !near || self.mask.all.is_constant() => test,
            test => self.b.or(self.mask.all, test),
        };
        let is_affine = self.both(form.holds, unwrapped);
        match affine.stride {
            Some(0) => {
                self.note(old, Pattern::Uniform);
                self.choose(
                    is_affine,
                    |this| this.single(transfer, form.base),
                    |this| this.gather_fallback(transfer),
                )
            }
            Some(stride) if self.can_pack(transfer, stride) => {
                let is_dense = stride.abs() == size && transfer.ty.is_scalar();
                self.note(old, if is_dense { Pattern::Consecutive } else { Pattern::Interleaved });
                let may_wrap = is_dense && stride > 0 && affine.speculative;
                let wrap = may_wrap.then(|| self.find_wrap(transfer)).flatten();
                self.packed_or(is_affine, transfer, stride, |this| match wrap {
                    Some(wrap) => this.wrapped(transfer, wrap),
                    None => this.gather_fallback(transfer),
                })
            }
            // A stride that is a kernel argument is often 1, as in a BLAS call.
            None if self.can_pack(transfer, size) => {
                self.note(old, Pattern::Strided);
                let is_dense = self.b.freeze(self.b.icmp(
                    IntPredicate::Eq,
                    form.stride,
                    self.module.i64(size),
                ));
                let dense = self.both(self.both(is_affine, is_dense), self.mask.all);
                let packed = |this: &mut Self| this.with_full_mask().packed(transfer, size);
                self.choose_evenly(dense, packed, |this| this.strided(transfer))
            }
            _ => {
                self.note(old, Pattern::Strided);
                self.strided(transfer)
            }
        }
    }

    /// Lanes that step through a list each often share one or two, as neighbours in a grid of cells do.
    /// That then holds for the whole loop, so a branch on it is predicted well.
    fn shared_or_scattered(&mut self, transfer: Transfer<'m>) -> Leaves<'m> {
        let suits = transfer.stored.is_none()
            && !transfer.synchronises()
            && !self.compact.contains(&transfer.old)
            && follows_a_counter(transfer.address);
        let Some(Indexed { base, index, scale }) =
            suits.then(|| self.indexed(transfer.address)).flatten()
        else {
            return self.scattered(transfer);
        };
        let ends = [false, true].map(|last| self.b.extract_element(index, self.active_lane(last)));
        let [is_first, is_last] =
            ends.map(|end| self.b.icmp(IntPredicate::Eq, index, self.splat(end)));
        let is_neither = self.b.not(self.b.or(is_first, is_last));
        let others = self.bits_of(self.blend(is_neither, is_neither.ty().zero()));
        let two_loads = |this: &mut Self| {
            let element = this.module.int(8).array(scale);
            let [first, last] =
                ends.map(|end| this.single(transfer, this.b.gep(element, base, &[end], false)));
            first.into_iter().zip(last).map(|(a, b)| this.b.select(is_first, a, b)).collect()
        };
        let are_shared = self.b.icmp(IntPredicate::Eq, others, others.ty().zero());
        self.choose_evenly(are_shared, two_loads, |this| this.scattered(transfer))
    }

    /// Like [`Self::choose`], but with no branch weights.
    pub(super) fn choose_evenly(
        &mut self,
        condition: Value<'m>,
        yes: impl FnOnce(&mut Self) -> Leaves<'m>,
        no: impl FnOnce(&mut Self) -> Leaves<'m>,
    ) -> Leaves<'m> {
        let before = self.b.block();
        let leaves = self.choose(condition, yes, no);
        if let Some(branch) = before.terminator().filter(|_| !condition.is_constant()) {
            branch.remove_metadata("prof");
        }
        leaves
    }

    /// Emits an access in which every lane uses one address. For a store, the last active lane
    /// wins.
    fn single(&mut self, transfer: Transfer<'m>, address: Value<'m>) -> Leaves<'m> {
        let stored = transfer.stored.map(|value| self.lane_of(value, self.active_lane(true)));
        let new = self.b.copy_with(transfer.old, stored.into_iter().chain([address]));
        self.parts(new).into_iter().map(|part| self.splat(part)).collect()
    }
}
