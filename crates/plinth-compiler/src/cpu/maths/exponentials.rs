//! Exponentials, and the functions made from them.
//!
//! eˣ = 2ⁿ eʳ, where n is the whole number nearest to x / ln 2, so that |r| ≤ ½ ln 2.

use std::f64::consts::{LN_10, LOG2_10};

use super::constants::{ERF, ERFC, EXP, LN_2, LOG2_E, LOG10_2};
use super::formula::{Formula, Real, avx512};
use crate::cpu::{Isa, Target};
use plinth_llvm::expression::Expr;

/// 2ⁿ eʳ.
#[derive(Clone, Copy)]
pub struct Power<'m> {
    n: Expr<'m>,
    /// Its low bits are n plus twice the bias of an exponent, which is positive.
    rounded: Expr<'m>,
    r: Expr<'m>,
}

impl<'m> Power<'m> {
    /// Range reduction: n is the integer nearest to `x * scale`. r starts as `x`, and the caller
    /// subtracts from it.
    fn nearest(x: Expr<'m>, scale: f64) -> Self {
        let rounder = x.rounder() + 2.0 * x.bias() as f64;
        let rounded = x.fma(scale, rounder);
        Self { n: rounded - rounder, rounded, r: x }
    }

    /// e to the power `x + small`, where `small` is a low-order correction.
    pub fn of(x: Expr<'m>, small: Option<Expr<'m>>) -> Self {
        let (power, [high, low]) = (Self::nearest(x, x.constant::<1>(LOG2_E)[0]), x.constant(LN_2));
        let exact = power.n.fma(-high, x);
        let r = small
            .map_or_else(|| power.n.fma(-low, exact), |small| exact + power.n.fma(-low, small));
        Self { r, ..power }
    }

    pub fn value(self, target: &Target) -> Expr<'m> {
        self.scale(self.unscaled(), target)
    }

    fn unscaled(self) -> Expr<'m> {
        self.r.polynomial(EXP).fma(self.r, 1.0).fma(self.r, 1.0)
    }

    /// `x` times 2ⁿ, rounded once, even if 2ⁿ itself is out of range.
    fn scale(self, x: Expr<'m>, target: &Target) -> Expr<'m> {
        if target.isa == Isa::Avx512 {
            let current_rounding = x.builder().module.i32(4);
            return avx512("mask.scalef", &[x, self.n], &[current_rounding]);
        }
        let (both, half) = (self.rounded.bits(), self.rounded.bits() >> 1);
        let two_to = |biased: Expr<'m>| (biased << x.fraction_bits()).reinterpreted();
        x * two_to(half) * two_to(both - half)
    }

    /// 2ⁿ eʳ - 1, without cancellation. 2ⁿ must be a normal number.
    fn less_one(self) -> Expr<'m> {
        let r = self.r;
        let two_to_n = ((self.rounded.bits() - r.bias()) << r.fraction_bits()).reinterpreted();
        two_to_n.fma((r * r).fma(r.polynomial(EXP), r), two_to_n - 1.0)
    }
}

/// Clamps an exponent of the base 2^`scale` to just beyond where the power underflows or overflows.
fn clamped(x: Expr, scale: f64) -> Expr {
    let limit = (x.bias() + x.fraction_bits() + 2) as f64 / scale;
    x.at_least(-limit).at_most(limit)
}

pub fn exp<'m>(x: Expr<'m>, target: &Target) -> Formula<'m> {
    Power::of(clamped(x, std::f64::consts::LOG2_E), None).value(target).into()
}

pub fn exp2<'m>(x: Expr<'m>, target: &Target) -> Formula<'m> {
    let power = Power::nearest(clamped(x, 1.0), 1.0);
    Power { r: (power.r - power.n) * std::f64::consts::LN_2, ..power }.value(target).into()
}

pub fn exp10<'m>(x: Expr<'m>, target: &Target) -> Formula<'m> {
    let (power, [high, low]) = (Power::nearest(clamped(x, LOG2_10), LOG2_10), x.constant(LOG10_2));
    let r = power.n.fma(-high, power.r).fma(LN_10, power.n * (-low * LN_10));
    Power { r, ..power }.value(target).into()
}

pub fn expm1(x: Expr) -> Formula {
    let value = Power::of(x.at_least(-40.0), None).less_one().copysign(x);
    Formula { value, rare: Some(x.gt(x.pick([88.0, 709.0]))) }
}

pub fn tanh(x: Expr) -> Formula {
    let magnitude = x.abs().at_most(20.0);
    let excess = Power::of(magnitude + magnitude, None).less_one();
    (excess / (excess + 2.0)).copysign(x).into()
}

/// Only for `float`.
pub fn erf(x: Expr) -> Formula {
    let magnitude = x.abs().at_most(4.0);
    Power::of(magnitude * magnitude.polynomial(ERF), None).less_one().copysign(x).into()
}

pub fn erfc<'m>(x: Expr<'m>, target: &Target) -> Formula<'m> {
    let magnitude = x.abs().at_most(x.pick([10.2, 27.3]));
    let reciprocal = x.like(1.0) / (magnitude + 3.0);
    let scaled = ((magnitude - 3.0) * reciprocal).polynomial(ERFC) * reciprocal;
    // The rounding error of x² would be amplified by x² in the result, so it is passed on as a
    // correction.
    let square = magnitude * -magnitude;
    let gaussian = Power::of(square, Some(magnitude.fma(-magnitude, -square)));
    let tail = gaussian.scale(scaled * gaussian.unscaled(), target);
    tail.except(x.lt(0.0), x.like(2.0) - tail).except(x.equals(0.0), 1.0).into()
}
