//! Sines, cosines and arctangents.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, PI};

use super::constants::{ATAN, COS, HALF_PI, SIN};
use super::formula::{Formula, Real};
use plinth_llvm::expression::Expr;

/// A range-reduced angle: its magnitude is a number of quarter turns plus r, where |r| ≤ π/4.
#[derive(Clone, Copy)]
pub struct Angle<'m> {
    x: Expr<'m>,
    /// An integer whose low bits count the quarter turns.
    quarters: Expr<'m>,
    sin_r: Expr<'m>,
    cos_r: Expr<'m>,
    /// The lanes whose argument is too large to reduce with a three-part π.
    rare: Expr<'m>,
}

impl<'m> Angle<'m> {
    pub fn reduce(x: Expr<'m>) -> Self {
        let magnitude = x.abs();
        let rounded = magnitude.fma(FRAC_2_PI, x.rounder());
        let n = rounded - x.rounder();
        let r = x.constant::<3>(HALF_PI).into_iter().fold(magnitude, |r, part| n.fma(-part, r));
        let square = r * r;
        Self {
            x,
            quarters: rounded.bits(),
            sin_r: (r * square).fma(square.polynomial(SIN), r),
            cos_r: square.fma(square.polynomial(COS), 1.0),
            rare: magnitude.gt(x.pick([1e5, 1e9])),
        }
    }

    pub fn sin(self) -> Formula<'m> {
        let value = self.is_odd().select(self.cos_r, self.sin_r);
        self.signed(value, self.half_turns(self.quarters) ^ self.x.bits())
    }

    pub fn cos(self) -> Formula<'m> {
        let value = self.is_odd().select(self.sin_r, self.cos_r);
        self.signed(value, self.half_turns(self.quarters + 1))
    }

    fn is_odd(self) -> Expr<'m> {
        (self.quarters << i64::from(self.x.width() - 1)).lt(0)
    }

    /// An integer whose top bit is set if `quarters` contains an odd number of half turns.
    fn half_turns(self, quarters: Expr<'m>) -> Expr<'m> {
        quarters << i64::from(self.x.width() - 2)
    }

    fn signed(self, value: Expr<'m>, sign: Expr<'m>) -> Formula<'m> {
        Formula { value: value.flipped(sign), rare: Some(self.rare) }
    }
}

/// The angle of a point in the first quadrant, or a NaN if the two are both zero or both infinite.
fn first_quadrant<'m>(y: Expr<'m>, x: Expr<'m>) -> Expr<'m> {
    let steep = y.gt(x);
    let t = steep.select(x, y) / steep.select(y, x);
    let square = t * t;
    let angle = (t * square).fma(square.polynomial(ATAN), t);
    angle.except(steep, x.like(FRAC_PI_2) - angle)
}

pub fn atan(x: Expr) -> Formula {
    first_quadrant(x.abs(), x.like(1.0)).copysign(x).into()
}

pub fn atan2<'m>(y: Expr<'m>, x: Expr<'m>) -> Formula<'m> {
    let angle = first_quadrant(y.abs(), x.abs());
    let value = angle.except(x.sign_bit(), x.like(PI) - angle).copysign(y);
    Formula { value, rare: Some(angle.is_nan()) }
}
