//! The integer functions that LLVM has intrinsics for: counts, reversals, rotations and overflow.

use rspirv::spirv::{Capability, Op, OpenclStd100Op as Cl};

use super::Body;
use super::integers::Shift;
use super::values::Int;
use crate::writer::assembler::Typed;

impl Body<'_, '_> {
    /// One lane of the intrinsic `llvm.NAME`, if it is one of these. No argument is a bool.
    pub fn integer_function(&self, name: &str, arguments: &[Int]) -> Option<Int> {
        let signed = name.starts_with('s');
        Some(match (name, arguments) {
            ("abs", [a, ..]) => self.negated_if(self.is_negative(a), a),
            ("smin" | "umin", [a, b]) => self.choose(self.less(a, b, signed), a, b),
            ("smax" | "umax", [a, b]) => self.choose(self.less(b, a, signed), a, b),
            ("ctlz", [a, ..]) => self.leading_zeros(a),
            ("cttz", [a, ..]) => self.trailing_zeros(a),
            ("ctpop", [a]) => self.population(a),
            ("bswap", [a]) => self.swap_bytes(a),
            ("bitreverse", [a]) => self.reverse_bits(a),
            ("fshl", [high, low, count]) => self.funnel(high, low, count, true),
            ("fshr", [high, low, count]) => self.funnel(high, low, count, false),
            ("sadd.sat" | "uadd.sat", [a, b]) => self.saturated(Op::IAdd, a, b, signed),
            ("ssub.sat" | "usub.sat", [a, b]) => self.saturated(Op::ISub, a, b, signed),
            ("scmp" | "ucmp", [a, b]) => {
                let bit = |x, y| self.resize(&Int::of(1, self.less(x, y, signed)), 8, false);
                self.sum(Op::ISub, &bit(b, a), &bit(a, b))
            }
            _ => return None,
        })
    }

    /// Zero-extends one limb to an integer as wide as `like`.
    fn small(&self, like: &Int, limb: Typed) -> Int {
        let mut int = self.int(like.bits, 0);
        int.limbs[0] = limb;
        int
    }

    /// Counts leading or trailing zeros. `count` does so for one limb, and the counts are summed up
    /// to the first non-zero limb.
    fn run_of_zeros(
        &self,
        limbs: impl DoubleEndedIterator<Item = Typed>,
        count: Cl,
    ) -> Option<Typed> {
        limbs.rev().fold(None, |later, limb| {
            let zeros = self.opencl(count, limb.ty, &[limb.id]);
            let Some(later) = later else { return Some(zeros) };
            let is_empty = self.test(Op::IEqual, limb, self.out.number(64, 0));
            Some(self.select(is_empty, self.binary(Op::IAdd, zeros, later), zeros))
        })
    }

    pub fn leading_zeros(&self, a: &Int) -> Int {
        let zeros = self.run_of_zeros(a.limbs.iter().rev().copied(), Cl::clz).unwrap_or(a.limbs[0]);
        self.small(
            a,
            self.binary(Op::ISub, zeros, self.out.number(a.limb_bits(), a.padding().into())),
        )
    }

    fn trailing_zeros(&self, a: &Int) -> Int {
        let zeros = self.run_of_zeros(a.limbs.iter().copied(), Cl::ctz).unwrap_or(a.limbs[0]);
        let width = self.out.number(a.limb_bits(), a.bits.into());
        self.small(a, self.opencl(Cl::u_min, zeros.ty, &[zeros.id, width.id]))
    }

    fn population(&self, a: &Int) -> Int {
        let counts = a.limbs.iter().map(|limb| self.op(Op::BitCount, limb.ty, &[limb.id]));
        let total = counts.reduce(|sum, count| self.binary(Op::IAdd, sum, count));
        self.small(a, total.unwrap_or(a.limbs[0]))
    }

    /// Reverses each limb with `reverse`, and then their order.
    fn reversed(&self, a: &Int, reverse: impl Fn(Typed) -> Typed) -> Int {
        let limbs = a.limbs.iter().rev().copied().map(reverse).collect();
        let whole = Int { bits: a.bits + a.padding(), limbs };
        Int { bits: a.bits, ..self.shift_by(Shift::Right, &whole, a.padding()) }
    }

    fn swap_bytes(&self, a: &Int) -> Int {
        self.reversed(a, |limb| self.with_bytes_swapped(limb, a.limb_bits()))
    }

    fn with_bytes_swapped(&self, limb: Typed, bits: u32) -> Typed {
        let number = |value: u32| self.out.number(bits, value.into());
        (0..bits).step_by(8).fold(number(0), |swapped, start| {
            let byte = self.binary(Op::ShiftRightLogical, limb, number(start));
            let byte = self.binary(Op::BitwiseAnd, byte, number(0xff));
            let moved = self.binary(Op::ShiftLeftLogical, byte, number(bits - 8 - start));
            self.binary(Op::BitwiseOr, swapped, moved)
        })
    }

    fn reverse_bits(&self, a: &Int) -> Int {
        if self.options.is_prepared() {
            let number = |value: u64| self.out.number(a.limb_bits(), value);
            let swap = |limb, (by, low): (u64, u64)| {
                let low = number(low * 0x0101_0101_0101_0101);
                let up = self.binary(Op::BitwiseAnd, limb, low);
                let down = self.binary(Op::ShiftRightLogical, limb, number(by));
                let up = self.binary(Op::ShiftLeftLogical, up, number(by));
                self.binary(Op::BitwiseOr, up, self.binary(Op::BitwiseAnd, down, low))
            };
            return self.reversed(a, |limb| {
                let bytes = self.with_bytes_swapped(limb, a.limb_bits());
                [(4, 0x0f), (2, 0x33), (1, 0x55)].into_iter().fold(bytes, swap)
            });
        }
        self.out.require(Capability::BitInstructions);
        self.reversed(a, |limb| self.op(Op::BitReverse, limb.ty, &[limb.id]))
    }

    /// A funnel shift of `high` and `low`. A left shift returns the high half, and a right shift
    /// the low half.
    fn funnel(&self, high: &Int, low: &Int, count: &Int, is_left: bool) -> Int {
        let width = self.int(count.bits, count.bits.into());
        let count = match count.bits.is_power_of_two() {
            true => self.bitwise(
                Op::BitwiseAnd,
                count,
                &self.int(count.bits, i64::from(count.bits) - 1),
            ),
            false => self.divide(count, &width, false, true),
        };
        let rest = self.sum(Op::ISub, &width, &count);
        let [up, down] = if is_left { [&count, &rest] } else { [&rest, &count] };
        let raised = self.shift(Shift::Left, high, up.limbs[0]);
        let joined =
            self.bitwise(Op::BitwiseOr, &raised, &self.shift(Shift::Right, low, down.limbs[0]));
        let stays = self.equal(&count, &self.int(count.bits, 0));
        self.choose(stays, if is_left { high } else { low }, &joined)
    }

    /// The wrapped result of `IAdd`, `ISub` or `IMul`, and whether it differs from the true one.
    pub fn overflowing(&self, op: Op, a: &Int, b: &Int, signed: bool) -> (Int, Typed) {
        if op == Op::IMul || a.bits == 1 {
            let [x, y] = [a, b].map(|it| self.resize(it, 2 * a.bits.max(4), signed));
            let exact = if op == Op::IMul { self.product(&x, &y) } else { self.sum(op, &x, &y) };
            let wrapped = self.resize(&exact, a.bits, false);
            let fits = self.equal(&self.resize(&wrapped, exact.bits, signed), &exact);
            return (wrapped, self.not(fits));
        }
        let wrapped = self.sum(op, a, b);
        let [should_be_less, should_be_more] =
            if op == Op::IAdd { [a, &wrapped] } else { [&wrapped, a] };
        let is_reversed = self.less(should_be_more, should_be_less, signed);
        let overflows = match signed {
            true => self.binary(Op::LogicalNotEqual, is_reversed, self.is_negative(b)),
            false => is_reversed,
        };
        (wrapped, overflows)
    }

    fn saturated(&self, op: Op, a: &Int, b: &Int, signed: bool) -> Int {
        // Intel's compiler for processors gets the expansion wrong for 0 less the least byte.
        if self.options.is_prepared() && signed && matches!(a.bits, 8 | 16 | 32 | 64) {
            let function = if op == Op::IAdd { Cl::s_add_sat } else { Cl::s_sub_sat };
            let [x, y] = [a, b].map(|it| it.limbs[0]);
            return Int::of(a.bits, self.opencl(function, x.ty, &[x.id, y.id]));
        }
        let (wrapped, overflows) = self.overflowing(op, a, b, signed);
        let end = if signed {
            let sign = self.shift_by(Shift::Arithmetic, &wrapped, a.bits - 1);
            self.bitwise(Op::BitwiseXor, &sign, &self.top_bit(a.bits))
        } else {
            self.int(a.bits, if op == Op::IAdd { -1 } else { 0 })
        };
        self.choose(overflows, &end, &wrapped)
    }
}
