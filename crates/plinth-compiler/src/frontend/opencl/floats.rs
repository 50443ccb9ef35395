//! The functions that decompose and assemble floats, such as `frexp` and `ldexp`. All are exact.

use plinth_spirv::spirv::OpenclStd100Op as Cl;

use super::math;
use crate::frontend::Result;
use crate::frontend::access::Access;
use crate::frontend::conversions::{saturate_float, saturate_int};
use crate::frontend::step::{Outcome, Step};
use crate::frontend::types::Class;
use crate::intrinsic::Math;
use plinth_llvm::expression::Expr;

/// An IEEE 754 binary format.
#[derive(Clone, Copy)]
pub(in crate::frontend) struct Precision {
    pub bits: u32,
    /// With the implied leading one.
    pub digits: i64,
    /// Also the exponent's bias.
    pub max_exponent: i64,
}

pub(super) fn two_to(power: i64) -> f64 {
    f64::from_bits(((power + 1023) as u64) << 52)
}

impl Precision {
    pub fn of(x: Expr) -> Self {
        let (digits, max_exponent) = match x.width() {
            16 => (11, 15),
            32 => (24, 127),
            _ => (53, 1023),
        };
        Self { bits: x.width(), digits, max_exponent }
    }

    pub fn smallest_normal(self) -> f64 {
        two_to(1 - self.max_exponent)
    }

    /// Applies `function` in this precision, or in `float` if this is `half`.
    pub fn at_least_single<'m, const N: usize>(
        self,
        arguments: [Expr<'m>; N],
        function: impl FnOnce([Expr<'m>; N]) -> Expr<'m>,
    ) -> Expr<'m> {
        function(arguments.map(|x| x.precision(self.bits.max(32)))).precision(self.bits)
    }
}

/// The fraction, in [0.5, 1), and the exponent as an `i32`.
pub(in crate::frontend) fn frexp(x: Expr) -> (Expr, Expr) {
    let precision @ Precision { digits, max_exponent, .. } = Precision::of(x);
    let is_subnormal = x.abs().lt(precision.smallest_normal());
    let bits = x.except(is_subnormal, x * two_to(digits)).bits();
    let field = (2 * max_exponent + 1) << (digits - 1);
    let exponent = ((bits & field) >> (digits - 1)).resize(32, false) - (max_exponent - 1);
    let fraction = (bits & !field | (max_exponent - 1) << (digits - 1)).reinterpreted();
    let is_ordinary = x.is_finite() & x.differs(0.0);
    (
        is_ordinary.select(fraction, x),
        is_ordinary.select(exponent.except(is_subnormal, exponent - digits), 0),
    )
}

/// Scales in up to three steps, of which only the last can round.
pub(in crate::frontend) fn ldexp<'m>(mut x: Expr<'m>, mut power: Expr<'m>) -> Expr<'m> {
    let Precision { bits, digits, max_exponent: max } = Precision::of(x);
    let (min, down) = (1 - max, 1 - max + digits);
    for _ in 0..2 {
        let (high, low) = (power.gt(max), power.lt(min));
        x = x * x.like(1.0).except(high, two_to(max)).except(low, two_to(down));
        power = power - power.like(0).except(high, max).except(low, down);
    }
    x * ((power.max(min).min(max) + max).resize(bits, false) << (digits - 1)).reinterpreted()
}

fn next_after<'m>(x: Expr<'m>, towards: Expr<'m>) -> Expr<'m> {
    let grows = x.lt(towards) ^ x.lt(0.0);
    let next = grows.select(x.bits() + 1, x.bits() - 1).reinterpreted();
    let smallest = x.bits().like(1).reinterpreted().copysign(towards);
    next.except(x.equals(0.0), smallest)
        .except(x.equals(towards), towards)
        .except(x.is_nan() | towards.is_nan(), x + towards)
}

/// The low seven bits of the quotient that `remainder` rounds to, with its sign.
fn quotient_bits<'m>(x: Expr<'m>, y: Expr<'m>) -> Expr<'m> {
    let [x, y] = [x, y].map(|it| it.precision(it.width().max(32)));
    let (size, unit) = (math(Math::Fmod, &[x.abs(), y.abs() * 128.0]), y.abs());
    let quotient = (size / unit - math(Math::Remainder, &[size, unit]) / unit).rint();
    let low = saturate_float(quotient, 32, true) & 127;
    low.except(x.sign_bit() ^ y.sign_bit(), -low)
}

/// The sign of the gamma function: 0 at its poles.
fn gamma_sign(x: Expr) -> Expr {
    let below = x.floor();
    let is_odd = (below * 0.5).floor().differs(below * 0.5);
    let one = x.bits().resize(32, false).like(1);
    one.except(x.lt(0.0) & is_odd, -1).except(x.le(0.0) & x.equals(below), 0)
}

impl<'m> Step<'_, 'm> {
    pub(super) fn float_parts(&self, op: Cl) -> Result<Outcome<'m>> {
        let x = || self.like_result(0, Class::Float);
        let (result, second, pointer) = match op {
            Cl::frexp => x().map(frexp).map(|(fraction, exponent)| (fraction, exponent, 1))?,
            Cl::modf => {
                let x = x()?;
                let whole = x.call("llvm.trunc", &[]);
                ((x - whole).except(x.is_infinite(), 0.0).copysign(x), whole, 1)
            }
            Cl::fract => {
                let x = x()?;
                let (whole, below_one) = (x.floor(), 1.0 - two_to(-Precision::of(x).digits));
                let fraction = (x - whole).min(below_one).except(x.is_nan(), x);
                (
                    fraction.except(x.is_infinite() | x.equals(0.0), x.like(0.0).copysign(x)),
                    whole,
                    1,
                )
            }
            Cl::sincos => (self.library(Math::Sin, [x()?]), self.library(Math::Cos, [x()?]), 1),
            Cl::lgamma_r => (self.library(Math::Lgamma, [x()?]), gamma_sign(x()?), 1),
            Cl::remquo => {
                let [x, y] = self.all_like_result(Class::Float)?;
                (self.library(Math::Remainder, [x, y]), quotient_bits(x, y), 2)
            }
            _ => return self.exponents(op),
        };
        Access::aligned(second.width() / 8).store(
            self.builder,
            second.value,
            self.pointer(pointer)?,
        );
        Ok(result.into())
    }

    fn exponents(&self, op: Cl) -> Result<Outcome<'m>> {
        Ok(Outcome::from(match op {
            Cl::ldexp => {
                let x = self.like_result(0, Class::Float)?;
                let power = saturate_int(self.shaped(1, Class::Int, x.ty())?, 32, [true; 2]);
                Precision::of(x).at_least_single([x], |[x]| ldexp(x, power))
            }
            Cl::ilogb => {
                let x = self.numbers(0, Class::Float)?;
                let (min, max) = (i64::from(i32::MIN), i64::from(i32::MAX));
                (frexp(x).1 - 1).except(x.equals(0.0), min).except(!x.is_finite(), max)
            }
            Cl::logb => {
                let x = self.like_result(0, Class::Float)?;
                let exponent = (frexp(x).1 - 1).float(x.width(), true);
                exponent.except(x.equals(0.0), f64::NEG_INFINITY).except(!x.is_finite(), x.abs())
            }
            Cl::nextafter => self.all_like_result(Class::Float).map(|[x, y]| next_after(x, y))?,
            Cl::nan => {
                let nan = self.expr(Class::Float.check(self.result)?.real(f64::NAN));
                let code = self.shaped(0, Class::Int, self.result)?.resize(nan.width(), false);
                (nan.bits() | code & ((1 << (Precision::of(nan).digits - 2)) - 1)).reinterpreted()
            }
            _ => return Ok(Outcome::Unhandled),
        }))
    }
}
