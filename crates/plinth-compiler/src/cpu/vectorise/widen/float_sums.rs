//! Atomic additions of floats to global memory, whose results are not used.
//!
//! Each is a compare-and-swap, and x86 starts none until the last has ended. So all the lanes' cache
//! lines are asked for first, and two neighbouring lanes that add to neighbouring floats share one swap.

use plinth_llvm::{AtomicOp, IntPredicate, Opcode, Ordering, Value};

use super::Widener;
use super::streaming::LINE;
use crate::intrinsic::Combine;

impl<'m> Widener<'_, 'm> {
    /// Adds all the lanes' floats to one address with one compare-and-swap. The additions are
    /// sequential, so the rounding matches an order in which the work-items could have run.
    pub(super) fn add_in_order(&mut self, old: Value<'m>) {
        let values = self.vector(old.operand(1));
        let values = self.blend(values, Combine::Add.identity(values.ty()));
        let (b, address, ty) = (&self.b, self.scalar(old.operand(0)), old.ty());
        let int = self.module.int(ty.bits());
        let (done, retry) = (b.new_block("added"), b.new_block("add"));
        b.br(retry);
        let seen = b
            .at_end(retry)
            .load(int, address)
            .set_ordering(Ordering::Relaxed)
            .aligned(old.alignment());
        let sum =
            b.intrinsic("llvm.vector.reduce.fadd", &[values.ty()], &[b.bitcast(seen, ty), values]);
        let outcome =
            b.cmpxchg(address, seen, b.bitcast(sum, int), [old.ordering(), Ordering::Relaxed]);
        b.cond_br(b.extract(outcome, 1), done, retry);
        b.at_end(done);
    }

    /// Adds each lane's float at its own address.
    pub(super) fn add_apart(&mut self, old: Value<'m>) {
        let (pointers, values) = (self.pointers(old.operand(0)), self.vector(old.operand(1)));
        let mut taken = 0;
        let [pointer_slot, value_slot] = [pointers, values].map(|it| self.spill(it, &mut taken));
        let (b, module, mut singles) = (&self.b, self.module, self.bits_of(self.mask.lanes));
        self.for_each_bit(singles, |lane| {
            let [for_writing, all_levels, data] = [1, 3, 1].map(|flag| module.i32(flag));
            let address = self.read_lane(pointer_slot, lane);
            b.intrinsic(
                "llvm.prefetch",
                &[address.ty()],
                &[address, for_writing, all_levels, data],
            );
        });
        if old.ty().bits() == 32 {
            let firsts = self.pairs(pointers);
            self.for_each_bit(firsts, |lane| {
                let ty = old.ty().vector(2);
                let both =
                    [lane, b.add(lane, module.i64(1))].map(|it| self.read_lane(value_slot, it));
                let both = b.insert(b.insert(ty.poison(), both[0], 0), both[1], 1);
                // x86 needs no alignment within a cache line, but LLVM would call a library.
                b.atomic_rmw(
                    AtomicOp::FAdd,
                    self.read_lane(pointer_slot, lane),
                    both,
                    old.ordering(),
                )
                .aligned(8);
            });
            singles = b.and(singles, b.not(b.or(firsts, b.add(firsts, firsts))));
        }
        self.for_each_bit(singles, |lane| {
            b.copy_with(old, [pointer_slot, value_slot].map(|slot| self.read_lane(slot, lane)));
        });
    }

    /// A bit for each even lane whose float is followed by the next lane's in the same cache line.
    fn pairs(&self, pointers: Value<'m>) -> Value<'m> {
        let (b, width) = (&self.b, self.width());
        let addresses = b.cast(Opcode::PtrToInt, pointers, self.wide(self.module.int(64)));
        let [even, odd] =
            [0, 1].map(|first| b.shuffle(addresses, addresses, (first..width).step_by(2)));
        let follows = b.icmp(IntPredicate::Eq, b.add(even, even.ty().int(4)), odd);
        let starts_line = b.icmp(
            IntPredicate::Eq,
            b.and(odd, odd.ty().int(i64::from(LINE) - 1)),
            odd.ty().zero(),
        );
        let pairs = b.freeze(b.and(follows, b.not(starts_line)));
        let spread = (0..width).map(|lane| if lane % 2 == 0 { lane / 2 } else { width / 2 });
        let (firsts, active) = (
            self.bits_of(b.shuffle(pairs, pairs.ty().zero(), spread)),
            self.bits_of(self.mask.lanes),
        );
        b.and(firsts, b.and(active, b.lshr(active, active.ty().int(1))))
    }
}
