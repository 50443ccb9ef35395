//! Arithmetic that rounds towards zero or an infinity.
//!
//! The processor's rounding mode is never changed. An operation is done in `double` and rounded to
//! nearest. The exact sign of its error then says whether to correct the result by one ULP.
//! Rounding that again in the same direction gives the result for a narrower type.

use plinth_spirv::spirv::FPRoundingMode as Rounding;
use plinth_spirv::unsupported;

use super::Result;
use super::conversions::{directed, float_to_float};
use super::opencl::{frexp, ldexp};
use super::step::Step;
use plinth_llvm::expression::Expr;

/// The operations that IEEE 754 rounds correctly.
#[derive(Clone, Copy)]
pub(super) enum Exact<'m> {
    Sum(Expr<'m>, Expr<'m>),
    Product(Expr<'m>, Expr<'m>),
    Quotient(Expr<'m>, Expr<'m>),
    Root(Expr<'m>),
    Fused([Expr<'m>; 3]),
}

impl<'m> Step<'_, 'm> {
    pub(super) fn rounded(&self, operation: Exact<'m>, mode: Rounding) -> Result<Expr<'m>> {
        let bits = self.result.bits();
        // Flushing would also flush the error terms that this method needs.
        if bits == 64 && self.kernel.floats.flushes(64) {
            return Err(unsupported!("doubles that are both flushed and rounded by {mode:?}"));
        }
        let wide = |x: Expr<'m>| self.flushed_if_constant(x).precision(64);
        let result = match operation {
            Exact::Sum(a, b) => sum(wide(a), wide(b), mode),
            Exact::Product(a, b) => product(wide(a), wide(b), mode),
            Exact::Quotient(a, b) => quotient(wide(a), wide(b), mode),
            Exact::Root(x) => root(wide(x), mode),
            Exact::Fused(_) if bits == 64 => {
                return Err(unsupported!("`fma` of doubles rounded by {mode:?}"));
            }
            // The product of two narrower floats is exact.
            Exact::Fused([a, b, c]) => sum(wide(a) * wide(b), wide(c), mode),
        };
        Ok(self.flushed(float_to_float(result, bits, Some(mode))))
    }
}

/// Corrects `nearest` for directed rounding. `shortfall` has the sign of the exact result minus
/// `nearest`, and is zero or NaN if they are equal.
fn corrected<'m>(nearest: Expr<'m>, shortfall: Expr<'m>, mode: Rounding) -> Expr<'m> {
    directed(nearest, [shortfall.gt(0.0), shortfall.lt(0.0)], mode)
}

/// `c - a * b`, rounded once.
fn residual<'m>(a: Expr<'m>, b: Expr<'m>, c: Expr<'m>) -> Expr<'m> {
    (-a).call("llvm.fma", &[b, c])
}

fn sum<'m>(a: Expr<'m>, b: Expr<'m>, mode: Rounding) -> Expr<'m> {
    let in_order = a.abs().ge(b.abs());
    let (larger, smaller, nearest) = (in_order.select(a, b), in_order.select(b, a), a + b);
    let result = corrected(nearest, smaller - (nearest - larger), mode);
    // Rounding down, terms that cancel give a negative zero.
    let negative = a.sign_bit() | b.sign_bit();
    if mode == Rounding::RTN { result.except(nearest.equals(0.0) & negative, -0.0) } else { result }
}

// This and the operations below scale their operands to about one, so that the residual cannot
// underflow.

fn product<'m>(a: Expr<'m>, b: Expr<'m>, mode: Rounding) -> Expr<'m> {
    let ((x, x_power), (y, y_power), nearest) = (frexp(a), frexp(b), a * b);
    corrected(nearest, -residual(x, y, ldexp(nearest, -(x_power + y_power))), mode)
}

fn quotient<'m>(a: Expr<'m>, b: Expr<'m>, mode: Rounding) -> Expr<'m> {
    let ((x, x_power), (y, y_power), nearest) = (frexp(a), frexp(b), a / b);
    let remainder = residual(ldexp(nearest, y_power - x_power), y, x);
    corrected(nearest, remainder.except(y.sign_bit(), -remainder), mode)
}

fn root(x: Expr, mode: Rounding) -> Expr {
    let nearest = x.sqrt();
    let (fraction, power) = frexp(nearest);
    corrected(nearest, residual(fraction, fraction, ldexp(x, power * -2)), mode)
}
