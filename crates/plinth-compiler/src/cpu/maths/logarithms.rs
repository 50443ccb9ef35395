//! Logarithms and powers.
//!
//! x = 2ᵉ (1 + f), with 1 + f between √½ and √2. With s = f / (2 + f), ln(1 + f) = 2 atanh s.

use std::f64::consts::FRAC_1_SQRT_2;

use super::constants::{ATANH, LN_2, LOG, LOG2_E, LOG10_2, LOG10_E, TWO_THIRDS};
use super::exponentials::Power;
use super::formula::{Formula, Real};
use crate::cpu::Target;
use plinth_llvm::expression::Expr;

struct Split<'m> {
    e: Expr<'m>,
    f: Expr<'m>,
    /// The lanes in which x is not a positive normal number.
    rare: Expr<'m>,
}

impl<'m> Split<'m> {
    fn of(x: Expr<'m>) -> Self {
        let (bits, unit) = (x.bits(), 1_i64 << x.fraction_bits());
        let [one, lowest, infinity] =
            [1.0, FRAC_1_SQRT_2, f64::INFINITY].map(|number| x.like(number).bits());
        let shifted = bits + (one - lowest);
        // Only AVX-512 can convert 64-bit integers, so the exponent is put in a number's low bits.
        let carrier = x.like(unit as f64);
        let e = (shifted >> x.fraction_bits() | carrier.bits()).reinterpreted()
            - (unit + x.bias()) as f64;
        let f = ((shifted & (unit - 1)) + lowest).reinterpreted() - 1.0;
        Self { e, f, rare: !(bits - unit).ult(infinity - unit) }
    }

    /// Two numbers whose product is ln(1 + f) - f.
    fn tail(&self) -> [Expr<'m>; 2] {
        let f = self.f;
        if f.width() == 32 {
            return [f * f, f.polynomial(LOG)];
        }
        let s = f / (f + 2.0);
        let square = s * s;
        [s, square.polynomial(ATANH).fma(square, 2.0 / 3.0).fma(square, -f)]
    }

    /// The logarithm to some base, given the logarithms of 2 and e to that base as high and low
    /// parts.
    fn to_base(&self, [two, two_low]: [f64; 2], [e, e_low]: [f64; 2]) -> Formula<'m> {
        let [a, b] = self.tail();
        let small = (a * b).fma(e, self.f.fma(e_low, self.e * two_low));
        Formula { value: self.e.fma(two, self.f.fma(e, small)), rare: Some(self.rare) }
    }

    /// The natural logarithm as a high and a low part, which together have about eight extra bits
    /// of precision.
    fn extended(&self) -> [Expr<'m>; 2] {
        let Self { e, f, .. } = *self;
        let ([ln_2, ln_2_low], [two_thirds, two_thirds_low]) =
            (f.constant(LN_2), f.constant(TWO_THIRDS));
        let reciprocal = f.like(1.0) / (f + 2.0);
        let s = f * reciprocal;
        let s_low = s.fma(-f, s.fma(-2.0, f)) * reciprocal;

        let (square, square_low) = product(s, s);
        let (cube, cube_low) = product(square, s);
        let series = square.polynomial(ATANH);
        let factor = square.fma(series, two_thirds);
        let factor_low = square.fma(series, f.like(two_thirds) - factor) + two_thirds_low;
        let (tail, tail_low) = product(cube, factor);
        let tail_low = square_low.fma(s, cube_low).fma(factor, cube.fma(factor_low, tail_low));

        let (whole, whole_low) = product(e, f.like(ln_2));
        let (head, head_low) = sum(whole, s + s);
        let (high, high_low) = sum(head, tail);
        // The slope of 2 atanh s is 2 / (1 - s²).
        let slope = square.fma(square.fma(2.0, 2.0), 2.0);
        [high, s_low.fma(slope, tail_low) + (e.fma(ln_2_low, whole_low) + (head_low + high_low))]
    }
}

/// A product and its rounding error.
fn product<'m>(a: Expr<'m>, b: Expr<'m>) -> (Expr<'m>, Expr<'m>) {
    let product = a * b;
    (product, a.fma(b, -product))
}

/// A sum and its rounding error (Fast2Sum). `a` must be zero or the larger term.
fn sum<'m>(a: Expr<'m>, b: Expr<'m>) -> (Expr<'m>, Expr<'m>) {
    let sum = a + b;
    (sum, a - sum + b)
}

pub fn log(x: Expr) -> Formula {
    let split = Split::of(x);
    let [a, b] = split.tail();
    Formula {
        value: split.e.fma(std::f64::consts::LN_2, a.fma(b, split.f)),
        rare: Some(split.rare),
    }
}

pub fn log2(x: Expr) -> Formula {
    Split::of(x).to_base([1.0, 0.0], x.constant(LOG2_E))
}

pub fn log10(x: Expr) -> Formula {
    Split::of(x).to_base(x.constant(LOG10_2), x.constant(LOG10_E))
}

/// The error before the final rounding is small enough that integer powers of integers are exact.
pub fn pow<'m>(x: Expr<'m>, y: Expr<'m>, target: &Target) -> Formula<'m> {
    let split = Split::of(x.abs());
    let [high, low] = split.extended();
    let (exponent, lost) = product(y, high);
    let magnitude = Power::of(exponent, Some(y.fma(low, lost))).value(target);

    let half = y * 0.5;
    let value = magnitude.except(half.differs(half.rint()), magnitude.copysign(x));
    let out_of_range = !exponent.abs().lt(x.pick([104.0, 746.0]));
    Formula { value, rare: Some(split.rare | out_of_range | x.lt(0.0) & y.differs(y.rint())) }
}
