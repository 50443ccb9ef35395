//! The maths functions with one result, and the common functions.

use std::f64::consts::PI;

use plinth_llvm::FastMath;
use plinth_spirv::spirv::OpenclStd100Op as Cl;
use plinth_spirv::unsupported;

use super::floats::{Precision, two_to};
use super::{flagged_math, math};
use crate::frontend::Result;
use crate::frontend::rounding::Exact;
use crate::frontend::step::{Outcome, Step};
use crate::frontend::types::Class;
use crate::intrinsic::Math;
use plinth_llvm::expression::Expr;

/// How a function is implemented.
enum Recipe {
    /// An LLVM intrinsic, with this many operands.
    Llvm(&'static str, usize),
    /// A function of the device's library, with one operand.
    Unary(Math),
    Binary(Math),
    /// A library function that may use a low-precision approximation.
    Coarse(Math),
    /// A formula of one, two or three operands in at least single precision.
    Formula1(for<'m> fn([Expr<'m>; 1]) -> Expr<'m>),
    Formula2(for<'m> fn([Expr<'m>; 2]) -> Expr<'m>),
    Formula3(for<'m> fn([Expr<'m>; 3]) -> Expr<'m>),
    /// The same, of a float and an integer.
    WithInteger(for<'m> fn(Expr<'m>, Expr<'m>) -> Expr<'m>),
}

fn recipe(op: Cl) -> Option<Recipe> {
    use Recipe::*;
    Some(match op {
        Cl::fabs => Llvm("llvm.fabs", 1),
        Cl::ceil => Llvm("llvm.ceil", 1),
        Cl::floor => Llvm("llvm.floor", 1),
        Cl::trunc => Llvm("llvm.trunc", 1),
        Cl::round => Llvm("llvm.round", 1),
        Cl::rint => Llvm("llvm.roundeven", 1),
        Cl::sqrt => Llvm("llvm.sqrt", 1),
        Cl::copysign => Llvm("llvm.copysign", 2),
        Cl::fmax => Llvm("llvm.maxnum", 2),
        Cl::fmin => Llvm("llvm.minnum", 2),
        Cl::fma => Llvm("llvm.fma", 3),
        Cl::mad => Llvm("llvm.fmuladd", 3),

        Cl::acos => Unary(Math::Acos),
        Cl::acosh => Unary(Math::Acosh),
        Cl::asin => Unary(Math::Asin),
        Cl::asinh => Unary(Math::Asinh),
        Cl::atan => Unary(Math::Atan),
        Cl::atanh => Unary(Math::Atanh),
        Cl::cbrt => Unary(Math::Cbrt),
        Cl::cos | Cl::half_cos => Unary(Math::Cos),
        Cl::cosh => Unary(Math::Cosh),
        Cl::erf => Unary(Math::Erf),
        Cl::erfc => Unary(Math::Erfc),
        Cl::exp => Unary(Math::Exp),
        Cl::exp2 => Unary(Math::Exp2),
        Cl::exp10 => Unary(Math::Exp10),
        Cl::expm1 => Unary(Math::Expm1),
        Cl::lgamma => Unary(Math::Lgamma),
        Cl::log | Cl::half_log => Unary(Math::Log),
        Cl::log2 | Cl::half_log2 => Unary(Math::Log2),
        Cl::log10 | Cl::half_log10 => Unary(Math::Log10),
        Cl::log1p => Unary(Math::Log1p),
        Cl::sin | Cl::half_sin => Unary(Math::Sin),
        Cl::sinh => Unary(Math::Sinh),
        Cl::tan | Cl::half_tan => Unary(Math::Tan),
        Cl::tanh => Unary(Math::Tanh),
        Cl::tgamma => Unary(Math::Tgamma),
        Cl::atan2 => Binary(Math::Atan2),
        Cl::fmod => Binary(Math::Fmod),
        Cl::hypot => Binary(Math::Hypot),
        Cl::pow => Binary(Math::Pow),
        Cl::remainder => Binary(Math::Remainder),
        Cl::native_cos => Coarse(Math::Cos),
        Cl::native_sin => Coarse(Math::Sin),
        Cl::native_tan => Coarse(Math::Tan),
        Cl::native_exp | Cl::half_exp => Coarse(Math::Exp),
        Cl::native_exp2 | Cl::half_exp2 => Coarse(Math::Exp2),
        Cl::native_exp10 | Cl::half_exp10 => Coarse(Math::Exp10),
        Cl::native_log => Coarse(Math::Log),
        Cl::native_log2 => Coarse(Math::Log2),
        Cl::native_log10 => Coarse(Math::Log10),

        Cl::acospi => Formula1(|x| math(Math::Acos, &x) / PI),
        Cl::asinpi => Formula1(|x| math(Math::Asin, &x) / PI),
        Cl::atanpi => Formula1(|x| math(Math::Atan, &x) / PI),
        Cl::atan2pi => Formula2(|both| math(Math::Atan2, &both) / PI),
        Cl::sinpi => Formula1(|[x]| sinpi(x)),
        Cl::cospi => Formula1(|[x]| cospi(x)),
        Cl::tanpi => Formula1(|[x]| sinpi(x) / cospi(x)),
        Cl::rsqrt => Formula1(|[x]| rsqrt(x)),
        Cl::half_sqrt | Cl::native_sqrt => Formula1(|[x]| coarse(x.sqrt())),
        Cl::half_rsqrt | Cl::native_rsqrt => Formula1(|[x]| coarse(x.like(1.0) / coarse(x.sqrt()))),
        Cl::half_recip | Cl::native_recip => Formula1(|[x]| coarse(x.like(1.0) / x)),
        // A GPU's approximate division is wrong for divisors past 2^126.
        Cl::half_divide => Formula2(|[x, y]| x / y),
        Cl::native_divide => Formula2(|[x, y]| coarse(x / y)),
        Cl::powr | Cl::half_powr => Formula2(powr),
        Cl::native_powr => Formula2(|[x, y]| {
            let logarithm = flagged_math(Math::Log2, &[x], FastMath::APPROXIMATE);
            flagged_math(Math::Exp2, &[logarithm * y], FastMath::APPROXIMATE)
        }),
        Cl::pown => WithInteger(pown),
        Cl::rootn => WithInteger(rootn),
        Cl::fdim => Formula2(|[x, y]| (x - y).except(x.le(y), 0.0)),
        Cl::maxmag => Formula2(|[x, y]| {
            x.max(y).except(x.abs().gt(y.abs()), x).except(y.abs().gt(x.abs()), y)
        }),
        Cl::minmag => Formula2(|[x, y]| {
            x.min(y).except(x.abs().lt(y.abs()), x).except(y.abs().lt(x.abs()), y)
        }),

        Cl::fmax_common => Formula2(|[x, y]| x.lt(y).select(y, x)),
        Cl::fmin_common => Formula2(|[x, y]| y.lt(x).select(y, x)),
        Cl::fclamp => Formula3(|[x, low, high]| x.max(low).min(high)),
        Cl::degrees => Formula1(|[x]| x * (180.0 / PI)),
        Cl::radians => Formula1(|[x]| x * (PI / 180.0)),
        Cl::mix => Formula3(|[x, y, weight]| (y - x).mad(weight, x)),
        Cl::step => Formula2(|[edge, x]| x.like(1.0).except(x.lt(edge), 0.0)),
        Cl::smoothstep => Formula3(|[low, high, x]| {
            let t = ((x - low) / (high - low)).max(0.0).min(1.0);
            t * t * t.mad(-2.0, 3.0)
        }),
        Cl::sign => {
            Formula1(|[x]| x.like(1.0).copysign(x).except(x.equals(0.0), x).except(x.is_nan(), 0.0))
        }
        _ => return None,
    })
}

fn coarse(x: Expr) -> Expr {
    x.flagged(FastMath::APPROXIMATE | FastMath::RECIPROCAL)
}

/// The `fpmath` metadata tells back ends that this is not a user's exact `1 / sqrt(x)`.
fn rsqrt(x: Expr) -> Expr {
    let quotient = x.like(1.0) / x.sqrt();
    quotient.value.set_metadata("fpmath", None, &[x.builder().module.float(32).real(2.0)]);
    quotient
}

/// Reduces `x` modulo 2 to [-1, 1], exactly. The libraries' `sinpi` and `cospi` accept only a
/// limited range.
fn modulo_two(x: Expr) -> Expr {
    x - (x * 0.5).rint() * 2.0
}

fn sinpi(x: Expr) -> Expr {
    let angle = modulo_two(x);
    math(Math::Sinpi, &[angle]).except(angle.equals(angle.rint()), x.like(0.0).copysign(x))
}

fn cospi(x: Expr) -> Expr {
    // Adding zero turns -0 into +0.
    math(Math::Cospi, &[modulo_two(x)]) + 0.0
}

fn powr([x, y]: [Expr; 2]) -> Expr {
    let has_no_limit =
        y.equals(0.0) & (x.equals(0.0) | x.is_infinite()) | x.equals(1.0) & y.is_infinite();
    math(Math::Pow, &[x.abs(), y]).except(x.ult(0.0) | y.is_nan() | has_no_limit, f64::NAN)
}

/// `magnitude` with the sign of `x` if `n` is odd.
fn odd_sign<'m>(magnitude: Expr<'m>, x: Expr<'m>, n: Expr<'m>) -> Expr<'m> {
    magnitude.except((n & 1).differs(0), magnitude.copysign(x))
}

fn pown<'m>(x: Expr<'m>, n: Expr<'m>) -> Expr<'m> {
    if n.value == n.like(2).value {
        return x * x;
    }
    let exponent = n.float(x.width(), true);
    let mut power = math(Math::Pow, &[x.abs(), exponent]);
    if x.width() == 32 {
        // A float drops the low bits of a large exponent. They matter only for a base near one.
        let dropped = (n.float(64, true) - exponent.precision(64)).precision(32);
        let excess = x.abs() - 1.0;
        power = power.except(excess.abs().lt(two_to(-16)), power * dropped.mad(excess, 1.0));
    }
    odd_sign(power, x, n)
}

fn rootn<'m>(x: Expr<'m>, n: Expr<'m>) -> Expr<'m> {
    let degree = n.float(x.width(), true);
    let exponent = x.like(1.0) / degree;
    // The exponent's rounding error is amplified by the logarithm, so it is corrected for.
    let lost = (-exponent).call("llvm.fma", &[degree, x.like(1.0)]) / degree;
    let root = math(Math::Pow, &[x.abs(), exponent]);
    let correction = root * (lost * math(Math::Log, &[x.abs()]));
    let root = root.except(correction.is_finite(), root + correction);
    odd_sign(root, x, n).except(n.equals(0) | x.lt(0.0) & (n & 1).equals(0), f64::NAN)
}

impl<'m> Step<'_, 'm> {
    pub(super) fn maths(&self, op: Cl) -> Result<Outcome<'m>> {
        let Some(recipe) = recipe(op) else { return Ok(Outcome::Unhandled) };
        let x = self.like_result(0, Class::Float)?;
        let precision = Precision::of(x);
        if let Some(result) = self.with_stated_rounding(op)? {
            return Ok(result.into());
        }
        self.check_max_error(op, &recipe)?;
        Ok(Outcome::from(match recipe {
            Recipe::Llvm(name, count) => {
                let others = (1..count).map(|index| self.like_result(index, Class::Float));
                // LLVM would fold an `fma` to a product or a sum, and then fuse that with another.
                let flags = self.fast_math().without(FastMath::CONTRACT);
                x.call(name, &others.collect::<Result<Vec<_>>>()?).flagged(flags)
            }
            Recipe::Unary(function) => self.library(function, [x]),
            Recipe::Binary(function) => match self.like_result(1, Class::Float)? {
                y if function == Math::Pow && y.value == y.like(2.0).value => x * x,
                y => self.library(function, [x, y]),
            },
            Recipe::Coarse(function) => precision
                .at_least_single([x], |x| flagged_math(function, &x, FastMath::APPROXIMATE)),
            Recipe::Formula1(formula) => precision.at_least_single([x], formula),
            Recipe::Formula2(formula) => {
                precision.at_least_single(self.all_like_result(Class::Float)?, formula)
            }
            Recipe::Formula3(formula) => {
                precision.at_least_single(self.all_like_result(Class::Float)?, formula)
            }
            Recipe::WithInteger(formula) => {
                let n = self.shaped(1, Class::Int, x.ty())?.resize(32, true);
                precision.at_least_single([x], |[x]| formula(x, n))
            }
        }))
    }

    /// Translates a correctly rounded function that has a directed rounding mode. Returns `None`
    /// otherwise.
    fn with_stated_rounding(&self, op: Cl) -> Result<Option<Expr<'m>>> {
        let operands = || self.all_like_result::<3>(Class::Float);
        let operation = match (op, self.directed_rounding()) {
            (Cl::mad, None) if self.decorations().no_contraction => {
                return operands().map(|[a, b, c]| Some(a * b + c));
            }
            (Cl::mad, Some(mode)) => {
                let [a, b, c] = operands()?;
                Exact::Sum(self.rounded(Exact::Product(a, b), mode)?, c)
            }
            (Cl::fma, Some(_)) => Exact::Fused(operands()?),
            (Cl::sqrt, Some(_)) => Exact::Root(self.like_result(0, Class::Float)?),
            _ => return Ok(None),
        };
        self.directed_rounding().map(|mode| self.rounded(operation, mode)).transpose()
    }

    /// Refuses an error bound that the function does not meet on every device.
    fn check_max_error(&self, op: Cl, recipe: &Recipe) -> Result<()> {
        let kept = match (recipe, op) {
            (Recipe::Llvm(..), _) => 0.0,
            // `library` computes these in `double`.
            (Recipe::Unary(_) | Recipe::Binary(_), _) if self.result.bits() < 64 => 1.0,
            (_, Cl::erfc | Cl::tgamma | Cl::lgamma | Cl::pown | Cl::powr | Cl::rootn) => 16.0,
            (_, Cl::rsqrt) => 2.0,
            _ => 4.0,
        };
        match self.decorations().max_error {
            Some(most) if most < kept => Err(unsupported!("`{op:?}` within {most} ULP")),
            _ => Ok(()),
        }
    }

    /// Calls a function of the device's library. Relaxed maths lowers the precision only of
    /// `float`.
    pub(super) fn library<const N: usize>(
        &self,
        function: Math,
        arguments: [Expr<'m>; N],
    ) -> Expr<'m> {
        let precision = Precision::of(arguments[0]);
        if self.decorations().max_error.is_some() {
            return math(function, &arguments.map(|x| x.precision(64))).precision(precision.bits);
        }
        let is_relaxed = precision.bits == 32 && self.fast_math().contains(FastMath::APPROXIMATE);
        let flags = if is_relaxed { FastMath::APPROXIMATE } else { FastMath::NONE };
        precision.at_least_single(arguments, |arguments| flagged_math(function, &arguments, flags))
    }
}
