//! Accesses to local memory that are consecutive but for one jump, as in `tile[(id + k) % n]`.
//!
//! A tile is often only a vector or two long, so the vector that wraps is no rare case.

use plinth_llvm::{IntPredicate, Value};

use super::scattered::Indexed;
use super::transfer::Transfer;
use super::{Leaves, Widener};
use crate::analysis::root_of;
use crate::intrinsic::space;

/// The lanes of an access, as those before a jump and those after it.
pub(super) struct Wrap<'m> {
    /// Whether the lanes do fall into two such runs.
    holds: Value<'m>,
    is_early: Value<'m>,
    /// For each run, the address that the vector's first lane would have in it.
    starts: [Value<'m>; 2],
}

impl<'m> Widener<'_, 'm> {
    /// Finds where a consecutive access would wrap. This comes before the branch to its fallback,
    /// so that all accesses with one index share the work.
    pub(super) fn find_wrap(&mut self, transfer: Transfer<'m>) -> Option<Wrap<'m>> {
        let suits = root_of(transfer.address).ty() == self.module.pointer(space::LOCAL)
            && self.has_masked_access(transfer.ty)
            && !transfer.synchronises();
        let Indexed { base, index, scale } = suits.then(|| self.indexed(transfer.address))??;
        if scale != self.module.store_size_of(transfer.ty) {
            return None;
        }
        let b = &self.b;
        let starts = b.sub(b.freeze(index), self.lane_numbers(index.ty().scalar()));
        let ends = [0, self.width() - 1].map(|lane| b.extract(starts, lane));
        let [is_early, is_late] = ends.map(|end| b.icmp(IntPredicate::Eq, starts, self.splat(end)));
        // The first run must be a prefix, so that the later of two lanes still wins.
        let (early, late) = (self.bits_of(is_early), self.bits_of(is_late));
        let strays = b.or(b.not(b.or(early, late)), b.and(early, b.add(early, early.ty().int(1))));
        let holds = b.icmp(IntPredicate::Eq, strays, strays.ty().zero());
        let starts = ends.map(|end| b.gep(transfer.ty, base, &[end], false));
        Some(Wrap { holds, is_early, starts })
    }

    /// Two masked accesses if the access wraps once, else a gather or a scatter.
    pub(super) fn wrapped(&mut self, transfer: Transfer<'m>, wrap: Wrap<'m>) -> Leaves<'m> {
        let Wrap { mut holds, is_early, mut starts } = wrap;
        let masks = [is_early, self.b.not(is_early)].map(|it| self.blend(it, it.ty().zero()));
        let ty = self.wide(transfer.ty);
        let bytes = self.module.store_size_of(ty);
        if self.blends(transfer, bytes) {
            // A run with no active lane may be anywhere, so it goes to the other's place.
            starts = [0, 1].map(|run| {
                let bits = self.bits_of(masks[run]);
                let is_empty = self.b.icmp(IntPredicate::Eq, bits, bits.ty().zero());
                self.b.select(is_empty, starts[1 - run], starts[run])
            });
            for start in starts {
                holds = self.both(holds, self.is_mapped(transfer.address, start, bytes as i64));
            }
        }
        let in_two_runs = |this: &mut Self| {
            let stored = transfer.stored.map(|value| this.vector(value));
            let [early, late] =
                [0, 1].map(|run| this.masked(transfer, ty, starts[run], stored, masks[run]));
            stored.is_none().then(|| this.b.select(is_early, early, late)).into_iter().collect()
        };
        self.choose(holds, in_two_runs, |this| this.gather_fallback(transfer))
    }
}
