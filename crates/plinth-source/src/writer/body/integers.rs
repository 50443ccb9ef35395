//! Arithmetic on integers of any width, in the widths that SPIR-V has.

use rspirv::spirv::{Op, OpenclStd100Op as Cl};

use super::Body;
use super::values::{Int, Words};
use crate::writer::assembler::Typed;
use crate::writer::types::word_bits;

#[derive(Clone, Copy, PartialEq)]
pub enum Shift {
    Left,
    Right,
    Arithmetic,
}

impl Int {
    pub fn of(bits: u32, word: Typed) -> Self {
        Self { bits, limbs: Words::from_iter([word]) }
    }

    /// The width of each limb.
    pub fn limb_bits(&self) -> u32 {
        word_bits(self.bits)
    }

    /// The bits of the last limb that are above the width.
    pub fn padding(&self) -> u32 {
        self.limbs.len() as u32 * self.limb_bits() - self.bits
    }

    fn top(&self) -> Typed {
        self.limbs[self.limbs.len() - 1]
    }

    fn with(&self, limbs: impl IntoIterator<Item = Typed>) -> Self {
        Self { bits: self.bits, limbs: limbs.into_iter().collect() }
    }
}

impl Body<'_, '_> {
    /// `value`, sign-extended or truncated.
    pub fn int(&self, bits: u32, value: i64) -> Int {
        if bits == 1 {
            return Int::of(1, self.out.truth(value & 1 == 1));
        }
        let limb = |start: u32| {
            let word = if start == 0 { value } else { value >> 63 };
            self.out
                .number(word_bits(bits), word as u64 & u64::MAX >> (64 - (bits - start).min(64)))
        };
        Int { bits, limbs: (0..bits).step_by(64).map(limb).collect() }
    }

    /// The most negative signed integer.
    pub fn top_bit(&self, bits: u32) -> Int {
        let mut int = self.int(bits, 0);
        int.limbs[(bits as usize - 1) / 64] =
            self.out.number(word_bits(bits), 1 << ((bits - 1) % 64));
        int
    }

    pub fn low_bit(&self, word: Typed, bits: u32) -> Typed {
        let bit = self.binary(Op::BitwiseAnd, word, self.out.number(bits, 1));
        self.test(Op::INotEqual, bit, self.out.number(bits, 0))
    }

    /// Clears the bits above the width.
    pub fn trimmed(&self, mut a: Int) -> Int {
        if a.padding() > 0 {
            let (mask, last) = (self.int(a.bits, -1).top(), a.limbs.len() - 1);
            a.limbs[last] = self.binary(Op::BitwiseAnd, a.top(), mask);
        }
        a
    }

    /// Sign-extends a number to fill its limbs.
    fn sign_filled(&self, a: &Int) -> Int {
        let mut filled = Int { bits: a.bits + a.padding(), limbs: a.limbs.clone() };
        if a.padding() > 0 {
            let padding = self.out.number(a.limb_bits(), a.padding().into());
            let raised = self.binary(Op::ShiftLeftLogical, a.top(), padding);
            filled.limbs[a.limbs.len() - 1] =
                self.binary(Op::ShiftRightArithmetic, raised, padding);
        }
        filled
    }

    pub fn resize(&self, a: &Int, bits: u32, signed: bool) -> Int {
        if a.bits == bits {
            return a.clone();
        }
        if a.bits == 1 {
            let one = self.int(bits, if signed { -1 } else { 1 });
            return self.choose(a.limbs[0], &one, &self.int(bits, 0));
        }
        if bits == 1 {
            return Int::of(1, self.low_bit(a.limbs[0], a.limb_bits()));
        }
        let (grows, count) = (bits > a.bits, bits.div_ceil(64) as usize);
        let extends_sign = signed && grows;
        let mut limbs = if extends_sign { self.sign_filled(a).limbs } else { a.limbs.clone() };
        limbs.truncate(count);
        if word_bits(bits) != a.limb_bits() {
            let op = if extends_sign { Op::SConvert } else { Op::UConvert };
            limbs[0] = self.op(op, self.out.int(word_bits(bits)), &[limbs[0].id]);
        }
        if limbs.len() < count {
            limbs.resize(count, self.beyond(limbs[limbs.len() - 1], extends_sign));
        }
        let resized = Int { bits, limbs };
        if grows && !signed { resized } else { self.trimmed(resized) }
    }

    /// The limb that sign- or zero-extends a number whose top limb is `top`.
    fn beyond(&self, top: Typed, signed: bool) -> Typed {
        match signed {
            true => self.binary(Op::ShiftRightArithmetic, top, self.out.number(64, 63)),
            false => self.out.number(64, 0),
        }
    }

    pub fn choose(&self, condition: Typed, yes: &Int, no: &Int) -> Int {
        yes.with(yes.limbs.iter().zip(&no.limbs).map(|(&yes, &no)| self.select(condition, yes, no)))
    }

    /// For `BitwiseAnd`, `BitwiseOr` and `BitwiseXor`.
    pub fn bitwise(&self, op: Op, a: &Int, b: &Int) -> Int {
        let op = match (op, a.bits) {
            (Op::BitwiseAnd, 1) => Op::LogicalAnd,
            (Op::BitwiseOr, 1) => Op::LogicalOr,
            (_, 1) => Op::LogicalNotEqual,
            _ => op,
        };
        a.with(a.limbs.iter().zip(&b.limbs).map(|(&a, &b)| self.binary(op, a, b)))
    }

    pub fn not(&self, condition: Typed) -> Typed {
        if self.options.is_prepared() {
            // Intel's GPU compiler of 2022 ends its process on `OpLogicalNot`.
            return self.binary(Op::LogicalNotEqual, condition, self.out.truth(true));
        }
        self.op(Op::LogicalNot, condition.ty, &[condition.id])
    }

    pub fn equal(&self, a: &Int, b: &Int) -> Typed {
        let op = if a.bits == 1 { Op::LogicalEqual } else { Op::IEqual };
        let first = self.test(op, a.limbs[0], b.limbs[0]);
        let rest = a.limbs.iter().zip(&b.limbs).skip(1);
        rest.fold(first, |all, (&a, &b)| self.binary(Op::LogicalAnd, all, self.test(op, a, b)))
    }

    pub fn less(&self, a: &Int, b: &Int, signed: bool) -> Typed {
        let [a, b] = [a, b].map(|it| if signed { self.sign_filled(it) } else { it.clone() });
        let less = |index: usize| {
            let has_sign = signed && index + 1 == a.limbs.len();
            self.test(
                if has_sign { Op::SLessThan } else { Op::ULessThan },
                a.limbs[index],
                b.limbs[index],
            )
        };
        (1..a.limbs.len()).fold(less(0), |lower, index| {
            self.select(self.test(Op::IEqual, a.limbs[index], b.limbs[index]), lower, less(index))
        })
    }

    pub fn is_negative(&self, a: &Int) -> Typed {
        self.less(a, &self.int(a.bits, 0), true)
    }

    /// For `IAdd` and `ISub`.
    pub fn sum(&self, op: Op, a: &Int, b: &Int) -> Int {
        let mut result = a.with([]);
        let mut carry: Option<Typed> = None;
        // Whether `z = x op y` carried or borrowed.
        let wrapped = |x, y, z| match op {
            Op::IAdd => self.test(Op::ULessThan, z, x),
            _ => self.test(Op::ULessThan, x, y),
        };
        for (index, (&x, &y)) in a.limbs.iter().zip(&b.limbs).enumerate() {
            let partial = self.binary(op, x, y);
            let carried = carry.map(|bit| self.resize(&Int::of(1, bit), 64, false).limbs[0]);
            let total = carried.map_or(partial, |carried| self.binary(op, partial, carried));
            if index + 1 < a.limbs.len() {
                let first = wrapped(x, y, partial);
                let second = carried.map(|carried| wrapped(partial, carried, total));
                carry = Some(second.map_or(first, |it| self.binary(Op::LogicalOr, first, it)));
            }
            result.limbs.push(total);
        }
        self.trimmed(result)
    }

    pub fn negated_if(&self, condition: Typed, a: &Int) -> Int {
        self.choose(condition, &self.sum(Op::ISub, &self.int(a.bits, 0), a), a)
    }

    pub fn product(&self, a: &Int, b: &Int) -> Int {
        let count = a.limbs.len();
        let mut total: Option<Int> = None;
        for (shift, &factor) in b.limbs.iter().enumerate() {
            let low = |&limb: &Typed| self.binary(Op::IMul, limb, factor);
            let high = |limb: &Typed| self.opencl(Cl::u_mul_hi, limb.ty, &[limb.id, factor.id]);
            let zeros = |count| std::iter::repeat_n(self.out.number(64, 0), count);
            let mut rows =
                vec![a.with(zeros(shift).chain(a.limbs[..count - shift].iter().map(low)))];
            if shift + 1 < count {
                rows.push(
                    a.with(zeros(shift + 1).chain(a.limbs[..count - shift - 1].iter().map(high))),
                );
            }
            total = total.into_iter().chain(rows).reduce(|sum, row| self.sum(Op::IAdd, &sum, &row));
        }
        self.trimmed(total.unwrap_or_else(|| a.clone()))
    }

    /// The quotient, or else the remainder.
    pub fn divide(&self, a: &Int, b: &Int, signed: bool, is_remainder: bool) -> Int {
        if let [_] = a.limbs[..] {
            let [x, y] =
                [a, b].map(|it| if signed { self.sign_filled(it).top() } else { it.top() });
            let op = match (signed, is_remainder) {
                (true, true) => Op::SRem,
                (true, false) => Op::SDiv,
                (false, true) => Op::UMod,
                (false, false) => Op::UDiv,
            };
            return self.trimmed(a.with([self.binary(op, x, y)]));
        }
        if !signed {
            return self.long_division(a, b, is_remainder);
        }
        let [x, y] = [a, b].map(|it| self.is_negative(it));
        let size = self.long_division(&self.negated_if(x, a), &self.negated_if(y, b), is_remainder);
        self.negated_if(
            if is_remainder { x } else { self.binary(Op::LogicalNotEqual, x, y) },
            &size,
        )
    }

    /// Binary long division. Each step finds one bit of the quotient, starting from the highest
    /// that can be set.
    fn long_division(&self, a: &Int, b: &Int, is_remainder: bool) -> Int {
        let number = |value| self.out.number(64, value);
        let [above_a, above_b] = [a, b].map(|it| self.leading_zeros(it).limbs[0]);
        let excess = self.binary(Op::ISub, above_b, above_a);
        let steps = self.binary(Op::IAdd, excess, number(1));
        let divisor = self.shift(Shift::Left, b, excess);
        let count = a.limbs.len();
        let part =
            |state: &[Typed], index: usize| a.with(state[1 + index * count..][..count].to_vec());
        let join = |steps: Typed, parts: [&Int; 3]| {
            Vec::from_iter(
                [steps].into_iter().chain(parts.into_iter().flat_map(|it| it.limbs.clone())),
            )
        };
        let end = self.repeat(
            &join(steps, [&self.int(a.bits, 0), a, &divisor]),
            |state| self.test(Op::SGreaterThan, state[0], number(0)),
            |state| {
                let [quotient, rest, divisor] = [0, 1, 2].map(|index| part(state, index));
                let fits = self.not(self.less(&rest, &divisor, false));
                let rest = self.choose(fits, &self.sum(Op::ISub, &rest, &divisor), &rest);
                let bit = self.resize(&Int::of(1, fits), a.bits, false);
                let quotient =
                    self.bitwise(Op::BitwiseOr, &self.shift_by(Shift::Left, &quotient, 1), &bit);
                let divisor = self.shift_by(Shift::Right, &divisor, 1);
                join(self.binary(Op::ISub, state[0], number(1)), [&quotient, &rest, &divisor])
            },
        );
        part(&end, is_remainder.into())
    }

    /// `count` is a limb of the same width as those of `a`. A count past the width gives an
    /// unspecified value.
    pub fn shift(&self, kind: Shift, a: &Int, count: Typed) -> Int {
        let number = |value| self.out.number(64, value);
        if let [_] = a.limbs[..] {
            let (op, word) = match kind {
                Shift::Left => (Op::ShiftLeftLogical, a.top()),
                Shift::Right => (Op::ShiftRightLogical, a.top()),
                Shift::Arithmetic => (Op::ShiftRightArithmetic, self.sign_filled(a).top()),
            };
            return self.trimmed(a.with([self.binary(op, word, count)]));
        }
        let mut moved = a.clone();
        for power in (6..).take_while(|power| 1 << power < a.bits) {
            let bit = self.binary(Op::BitwiseAnd, count, number(1 << power));
            let is_set = self.test(Op::INotEqual, bit, number(0));
            moved = self.choose(is_set, &self.shift_by(kind, &moved, 1 << power), &moved);
        }
        let within = self.binary(Op::BitwiseAnd, count, number(63));
        let rest = self.binary(Op::ISub, number(63), within);
        self.move_limbs(kind, &moved, 0, |[toward, away], limb, neighbour| {
            // Shift in two steps, since a shift by 64 is undefined.
            let entering = self.binary(away, self.binary(away, neighbour, number(1)), rest);
            self.binary(Op::BitwiseOr, self.binary(toward, limb, within), entering)
        })
    }

    pub fn shift_by(&self, kind: Shift, a: &Int, count: u32) -> Int {
        if count == 0 {
            return a.clone();
        }
        if let [_] = a.limbs[..] {
            return self.shift(kind, a, self.out.number(a.limb_bits(), count.into()));
        }
        let (number, within) = (|value| self.out.number(64, value), u64::from(count % 64));
        self.move_limbs(
            kind,
            a,
            count as usize / 64,
            |[toward, away], limb, neighbour| match within {
                0 => limb,
                _ => {
                    let entering = self.binary(away, neighbour, number(64 - within));
                    self.binary(Op::BitwiseOr, self.binary(toward, limb, number(within)), entering)
                }
            },
        )
    }

    /// Shifts by whole limbs. `merge` is given the shift and its opposite, each limb, and the
    /// neighbour whose bits enter it.
    fn move_limbs(
        &self,
        kind: Shift,
        a: &Int,
        limbs: usize,
        merge: impl Fn([Op; 2], Typed, Typed) -> Typed,
    ) -> Int {
        let signed = kind == Shift::Arithmetic;
        let source = if signed { self.sign_filled(a) } else { a.clone() };
        let fill = self.beyond(source.top(), signed);
        let at = |index: Option<usize>| *index.and_then(|it| source.limbs.get(it)).unwrap_or(&fill);
        let (left, right) = (Op::ShiftLeftLogical, Op::ShiftRightLogical);
        self.trimmed(a.with((0..a.limbs.len()).map(|index| match kind {
            Shift::Left => {
                merge([left, right], at(index.checked_sub(limbs)), at(index.checked_sub(limbs + 1)))
            }
            _ => merge([right, left], at(Some(index + limbs)), at(Some(index + limbs + 1))),
        })))
    }
}
