//! Building blocks for the maths formulas. They work on `float` and `double`, scalar and vector.

use plinth_llvm::{IntPredicate, Value};

use super::constants::Table;
use crate::cpu::mask_tests::test_lanes;
use crate::cpu::{Isa, Target};
use plinth_llvm::expression::{Expr, Operand};

/// The vector that the test for rare lanes is folded into, in bits.
const FOLDED_BITS: u32 = 256;

/// A function's result. It is valid except in the `rare` lanes, which need the library.
pub struct Formula<'m> {
    pub value: Expr<'m>,
    pub rare: Option<Expr<'m>>,
}

impl<'m> From<Expr<'m>> for Formula<'m> {
    fn from(value: Expr<'m>) -> Self {
        Self { value, rare: None }
    }
}

/// What formulas do with a number, beyond [`Expr`]'s own arithmetic.
pub trait Real<'m>: Sized {
    /// The first of a pair for a `float`, the second for a `double`.
    fn pick<T: Copy>(self, pair: [T; 2]) -> T;
    fn fraction_bits(self) -> i64;
    fn bias(self) -> i64;
    /// The constant that, when added, rounds a small number to an integer and leaves that integer
    /// in the low bits of the sum.
    fn rounder(self) -> f64;
    /// A constant split into `N` floats of decreasing magnitude.
    fn constant<const N: usize>(self, table: Table) -> [f64; N];
    /// `self * factor + term`, rounded once.
    fn fma(self, factor: impl Operand<'m>, term: impl Operand<'m>) -> Self;
    /// Unlike `max`, this keeps a NaN, and is one instruction.
    fn at_least(self, limit: f64) -> Self;
    fn at_most(self, limit: f64) -> Self;
    /// This number, negated where the integer `bits` has its top bit set.
    fn flipped(self, bits: Self) -> Self;
    /// The polynomial with these coefficients, lowest first.
    fn polynomial(self, table: Table) -> Self;
}

impl<'m> Real<'m> for Expr<'m> {
    fn pick<T: Copy>(self, pair: [T; 2]) -> T {
        pair[usize::from(self.width() == 64)]
    }

    fn fraction_bits(self) -> i64 {
        self.pick([23, 52])
    }

    fn bias(self) -> i64 {
        self.pick([127, 1023])
    }

    fn rounder(self) -> f64 {
        (3_i64 << (self.fraction_bits() - 1)) as f64
    }

    fn constant<const N: usize>(self, table: Table) -> [f64; N] {
        std::array::from_fn(|part| f64::from_bits(self.pick(table)[part]))
    }

    fn fma(self, factor: impl Operand<'m>, term: impl Operand<'m>) -> Self {
        self.call("llvm.fma", &[self.like(factor), self.like(term)])
    }

    fn at_least(self, limit: f64) -> Self {
        self.except(self.lt(limit), limit)
    }

    fn at_most(self, limit: f64) -> Self {
        self.except(self.gt(limit), limit)
    }

    fn flipped(self, bits: Self) -> Self {
        (self.bits() ^ (bits & self.pick([i32::MIN.into(), i64::MIN]))).reinterpreted()
    }

    fn polynomial(self, table: Table) -> Self {
        let horner = |x: Self,
                      coefficients: &mut dyn DoubleEndedIterator<Item = &u64>,
                      top: Option<Self>| {
            let terms = coefficients.rev().map(|&bits| self.like(f64::from_bits(bits)));
            top.into_iter().chain(terms).reduce(|sum, term| sum.fma(x, term)).unwrap_or(self)
        };
        let coefficients = self.pick(table);
        if coefficients.len() < 8 {
            return horner(self, &mut coefficients.iter(), None);
        }
        // Evaluating even and odd terms separately halves the latency. The lowest terms dominate
        // the error, so they stay in Horner form.
        let ((low, high), square) = (coefficients.split_at(2), self * self);
        let [even, odd] =
            [0, 1].map(|first| horner(square, &mut high[first..].iter().step_by(2), None));
        horner(self, &mut low.iter(), Some(odd.fma(self, even)))
    }
}

/// Applies `operation` to one register of `bits` at a time. A partly filled register repeats its
/// elements, since garbage such as a subnormal could be slow.
pub fn by_registers<'m>(
    arguments: &[Expr<'m>],
    bits: u32,
    operation: impl Fn(&[Value<'m>]) -> Value<'m>,
) -> Expr<'m> {
    let (builder, ty) = (arguments[0].builder(), arguments[0].ty());
    let (count, width) = (ty.count(), (bits / ty.bits()) as usize);
    let piece = |first: usize| {
        let part = |&Expr { value, .. }: &Expr<'m>| match ty.is_vector() {
            true => builder.shuffle(value, value, (first..first + width).map(|lane| lane % count)),
            false => builder.splat(value, width),
        };
        operation(&arguments.iter().map(part).collect::<Vec<_>>())
    };
    let mut pieces: Vec<_> = (0..count).step_by(width).map(piece).collect();
    while pieces.len() > 1 {
        let both = 0..2 * pieces[0].ty().count();
        let join = |pair: &[_]| builder.shuffle(pair[0], pair[pair.len() - 1], both.clone());
        pieces = pieces.chunks(2).map(join).collect();
    }
    arguments[0].with(match ty.is_vector() {
        true => builder.shuffle(pieces[0], pieces[0], 0..count),
        false => builder.extract(pieces[0], 0),
    })
}

/// Calls an AVX-512 intrinsic that LLVM has only in masked form, with all lanes enabled. `more`
/// holds the operands after the mask.
pub fn avx512<'m>(name: &str, arguments: &[Expr<'m>], more: &[Value<'m>]) -> Expr<'m> {
    let builder = arguments[0].builder();
    let name = format!("llvm.x86.avx512.{name}.{}.512", arguments[0].pick(["ps", "pd"]));
    by_registers(arguments, 512, |parts| {
        let all = builder.module.int(parts[0].ty().count() as u32).int(-1);
        builder.intrinsic(&name, &[], &[parts, &[parts[0], all], more].concat())
    })
}

/// Returns `usual`, with the result of `otherwise` in the lanes that are `rare`. The code from
/// `otherwise` runs only if there is such a lane.
///
/// The builder must be positioned before the instruction `at`, and is left there. `otherwise`
/// receives the instruction that its code goes before.
pub fn rarely<'m>(
    usual: Expr<'m>,
    rare: Expr<'m>,
    at: Value<'m>,
    target: &Target,
    otherwise: impl FnOnce(Value<'m>) -> Expr<'m>,
) -> Expr<'m> {
    let (builder, module) = (usual.builder(), usual.builder().module);
    // Inactive lanes may hold poison, and branching on poison is undefined.
    let rare = rare.freeze();
    let lanes = if target.isa == Isa::Avx512 { rare } else { rare.resize(usual.width(), true) };
    let any = test_lanes(builder, lanes.value, FOLDED_BITS, IntPredicate::Ne, 0);
    let (before, after) = (builder.block(), builder.split_before(at));
    let aside = after.function().append_block("rare");
    let weights = [module.i32(1), module.i32(1 << 20)];
    builder.cond_br(any, aside, after).set_metadata("prof", Some("branch_weights"), &weights);

    let rejoin = builder.at_end(aside).br(after);
    builder.before(rejoin);
    let corrected = usual.except(rare, otherwise(rejoin));
    let aside = builder.block();
    let merged = builder.before(at).phi(usual.ty());
    merged.add_incoming(usual.value, before);
    merged.add_incoming(corrected.value, aside);
    usual.with(merged)
}
