//! The `OpenCL.std` instruction set.
//!
//! The transcendental functions of [`Math`] are left to each device's library. All else is expanded
//! here, without branches, so that it vectorises at full speed. `half` is computed in `float`.

mod floats;
mod geometry;
mod integers;
mod maths;
mod vectors;

use plinth_llvm::FastMath;
use plinth_spirv::spirv::OpenclStd100Op as Cl;
use plinth_spirv::unsupported;

use super::Result;
use super::step::{Outcome, Step};
use crate::intrinsic::{Intrinsic, Math};
pub(super) use floats::{Precision, frexp, ldexp};
pub(super) use geometry::dot;
pub(super) use integers::multiply_high;
use plinth_llvm::expression::Expr;

impl<'m> Step<'_, 'm> {
    /// Translates `op`, whose arguments are the operands.
    pub(super) fn opencl(&self, op: Cl) -> Result<Outcome<'m>> {
        for handler in
            [Self::maths, Self::float_parts, Self::geometry, Self::integers, Self::vectors]
        {
            match handler(self, op)? {
                Outcome::Unhandled => {}
                outcome => return Ok(outcome),
            }
        }
        Err(unsupported!("the OpenCL.std instruction {op:?}"))
    }
}

/// Calls the device's library on each component of `float` or `double` arguments.
pub(super) fn math<'m>(function: Math, arguments: &[Expr<'m>]) -> Expr<'m> {
    flagged_math(function, arguments, FastMath::NONE)
}

fn flagged_math<'m>(function: Math, arguments: &[Expr<'m>], flags: FastMath) -> Expr<'m> {
    let others: Vec<_> = arguments[1..].iter().map(|argument| argument.parts()).collect();
    arguments[0].each(|first, index| {
        let others = others.iter().map(|parts| parts[index].value);
        let scalars: Vec<_> = [first.value].into_iter().chain(others).collect();
        first.with(Intrinsic::Math(function).call(first.builder(), &scalars)).flagged(flags)
    })
}
