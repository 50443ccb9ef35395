//! The geometric functions.

use plinth_spirv::invalid;
use plinth_spirv::spirv::OpenclStd100Op as Cl;

use super::floats::{Precision, two_to};
use crate::frontend::Result;
use crate::frontend::step::{Outcome, Step};
use crate::frontend::types::Class;
use plinth_llvm::expression::Expr;

/// OpenCL lets a dot product fuse, even where contraction is off.
pub(in crate::frontend) fn dot<'m>(a: Expr<'m>, b: Expr<'m>) -> Expr<'m> {
    let (a, b) = (a.parts(), b.parts());
    a.iter().zip(&b).skip(1).fold(a[0] * b[0], |sum, (&a, &b)| a.mad(b, sum))
}

fn norm(vector: Expr) -> Expr {
    dot(vector, vector).sqrt()
}

/// A power of two that keeps the squares of `vector` from overflowing or vanishing, and its inverse.
fn safe_scale(vector: Expr) -> [Expr; 2] {
    let Precision { digits, max_exponent, .. } = Precision::of(vector);
    let half = max_exponent / 2;
    let largest = vector.abs().fold(|a, b| a.gt(b).select(a, b));
    let (huge, tiny) = (largest.gt(two_to(half - 4)), largest.lt(two_to(digits - half)));
    [1, -1].map(|sign| {
        largest
            .like(1.0)
            .except(huge, two_to(-sign * (half + 4)))
            .except(tiny, two_to(sign * (half + digits)))
    })
}

fn length(vector: Expr) -> Expr {
    let [scale, inverse] = safe_scale(vector);
    norm(vector * scale.spread(vector.ty())) * inverse
}

fn fast_normalize(vector: Expr) -> Expr {
    let norm = norm(vector);
    norm.equals(0.0).select(vector, vector * (norm.like(1.0) / norm).spread(vector.ty()))
}

fn normalize<'m>(vector: Expr<'m>) -> Expr<'m> {
    // If any component is infinite, the finite ones count as zero.
    let infinite = vector.is_infinite();
    let limit = infinite.select(vector.like(1.0).copysign(vector), vector * 0.0);
    let vector = infinite.fold(|a, b| a | b).select(limit, vector);
    let (scale, spread) = (safe_scale(vector)[0], |it: Expr<'m>| it.spread(vector.ty()));
    let (norm, one) = (norm(vector * spread(scale)), scale.like(1.0));
    // Scaling down comes last, so that a small component is rounded to a subnormal only once.
    let [up, down] = [scale.gt(1.0), scale.lt(1.0)].map(|is_so| is_so.select(scale, one));
    norm.equals(0.0).select(vector, vector * spread(up) * spread(one / norm) * spread(down))
}

fn cross([a, b]: [Expr; 2]) -> Expr {
    let (p, q) = (a.parts(), b.parts());
    a.each(|part, axis| {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        if axis < 3 { p[next] * q[last] - p[last] * q[next] } else { part.like(0.0) }
    })
}

impl<'m> Step<'_, 'm> {
    pub(super) fn geometry(&self, op: Cl) -> Result<Outcome<'m>> {
        let one = |function: fn(Expr<'m>) -> Expr<'m>| {
            self.numbers(0, Class::Float)
                .map(|x| Precision::of(x).at_least_single([x], |[x]| function(x)))
        };
        let two = |function: fn([Expr<'m>; 2]) -> Expr<'m>| {
            self.all_alike(Class::Float)
                .map(|both: [_; 2]| Precision::of(both[0]).at_least_single(both, function))
        };
        Ok(Outcome::from(match op {
            Cl::length => one(length)?,
            Cl::fast_length => one(norm)?,
            Cl::distance => two(|[a, b]| length(a - b))?,
            Cl::fast_distance => two(|[a, b]| norm(a - b))?,
            Cl::normalize => one(normalize)?,
            Cl::fast_normalize => one(fast_normalize)?,
            Cl::cross if self.vector(0)?.ty().count() < 3 => {
                return Err(invalid!("a cross product needs three components"));
            }
            Cl::cross => two(cross)?,
            _ => return Ok(Outcome::Unhandled),
        }))
    }
}
