//! Float arithmetic, in every format and on pairs. Nothing is fused that does not say so.

use plinth_llvm::expression::Expr;

use super::rounding::{Inexact, Rounding, decode, encode, fused, widened};
use crate::ptx::built_ins::library;
use crate::ptx::operands::Operands;
use crate::ptx::types::{Format, Ty};
use crate::ptx::{Outcome, fault};

/// The bits of 1, and those of infinity, in a format.
pub fn landmarks(format: Format) -> [i64; 2] {
    match format {
        Format::Half => [0x3c00, 0x7c00],
        Format::Brain => [0x3f80, 0x7f80],
        Format::Tensor | Format::Single => [0x3f80_0000, 0x7f80_0000],
        Format::Double => [0x3ff << 52, 0x7ff << 52],
    }
}

fn magnitude(bits: Expr<'_>) -> Expr<'_> {
    bits & (i64::MAX >> (64 - bits.width()))
}

pub fn is_nan(bits: Expr<'_>, format: Format) -> Expr<'_> {
    magnitude(bits).ugt(landmarks(format)[1])
}

fn canonical_nan(bits: Expr<'_>) -> Expr<'_> {
    magnitude(bits.like(-1))
}

/// Makes a subnormal number a zero of its sign, if `flushes`.
pub fn flushed(bits: Expr<'_>, format: Format, flushes: bool) -> Expr<'_> {
    if !flushes {
        return bits;
    }
    bits.except((bits & landmarks(format)[1]).equals(0), bits ^ magnitude(bits))
}

/// The modifiers that change a result once it is rounded.
#[derive(Clone, Copy)]
pub struct Finish {
    pub flushes: bool,
    saturates: bool,
    rectifies: bool,
}

impl Finish {
    pub fn take(it: &Operands) -> Self {
        Self { flushes: it.has("ftz"), saturates: it.has("sat"), rectifies: it.has("relu") }
    }

    pub fn apply(self, bits: Expr<'_>, format: Format) -> Expr<'_> {
        let bits = flushed(bits, format, self.flushes);
        match () {
            _ if self.saturates => {
                bits.max(0).min(landmarks(format)[0]).except(is_nan(bits, format), 0)
            }
            _ if self.rectifies => bits.max(0).except(is_nan(bits, format), canonical_nan(bits)),
            _ => bits,
        }
    }
}

pub fn float_type(it: &Operands) -> Outcome<(Ty, Format)> {
    let ty = it.ty()?;
    let format = ty.format().filter(|&it| it != Format::Tensor);
    Ok((ty, format.ok_or_else(|| fault!("has the wrong type"))?))
}

/// Applies a function to the bits of one number from each of `sources`, and then to any second ones.
pub fn each<'m>(
    ty: Ty,
    sources: &[Expr<'m>],
    function: impl Fn(&[Expr<'m>]) -> Expr<'m>,
) -> Expr<'m> {
    let Ty::Pair(_) = ty else { return function(sources) };
    let [low, high] = [0, 16].map(|shift| {
        let halves: Vec<_> = sources.iter().map(|&it| (it >> shift).resize(16, false)).collect();
        function(&halves).resize(32, false) << shift
    });
    low | high
}

/// The bits of the first `count` sources.
fn sources<'m>(it: &Operands<'_, 'm>, ty: Ty, count: usize) -> Outcome<Vec<Expr<'m>>> {
    (1..=count).map(|index| it.source(index, ty)).collect()
}

/// Sets the result to a function of the values of `count` sources, which gives its bits.
fn compute<'m>(
    it: &Operands<'_, 'm>,
    (ty, format): (Ty, Format),
    count: usize,
    function: impl Fn(&[Expr<'m>]) -> Expr<'m>,
) -> Outcome {
    let finish = Finish::take(it);
    let result = each(ty, &sources(it, ty, count)?, |all| {
        let values: Vec<_> =
            all.iter().map(|&it| decode(flushed(it, format, finish.flushes), format)).collect();
        finish.apply(function(&values), format)
    });
    it.result(ty, result)
}

fn nearest<'m>(opcode: &str, values: &[Expr<'m>]) -> Expr<'m> {
    match (opcode, values) {
        ("add", &[a, b]) => a + b,
        ("sub", &[a, b]) => a - b,
        ("mul", &[a, b]) => a * b,
        ("div", &[a, b]) => a / b,
        ("rcp", &[a]) => a.like(1.0) / a,
        (_, &[a, b, c]) => fused(a, b, c),
        _ => values[0].sqrt(),
    }
}

fn inexact<'m>(
    opcode: &str,
    values: &[Expr<'m>],
    format: Format,
    rounding: Rounding,
) -> Inexact<'m> {
    let values: Vec<_> = values.iter().map(|&it| widened(it, 64)).collect();
    let is_narrow = format != Format::Double;
    match (opcode, &values[..]) {
        ("add", &[a, b]) => Inexact::sum(a, b, rounding),
        ("sub", &[a, b]) => Inexact::sum(a, -b, rounding),
        (_, &[a, b, c]) if is_narrow => Inexact::sum(a * b, c, rounding),
        // A product is exact, and no inexact quotient or root comes out as a narrower number.
        _ if is_narrow => Inexact::exact(nearest(opcode, &values)),
        (_, &[a, b, c]) => Inexact::fused(a, b, c, rounding),
        ("mul", &[a, b]) => Inexact::fused(a, b, a.like(-0.0), Rounding::Nearest),
        ("div", &[a, b]) => Inexact::quotient(a, b),
        ("rcp", &[a]) => Inexact::quotient(a.like(1.0), a),
        _ => Inexact::root(values[0]),
    }
}

pub fn arithmetic(it: &Operands) -> Outcome {
    let (opcode, (ty, format)) = (it.opcode, float_type(it)?);
    let count = match opcode {
        "rcp" | "sqrt" => 1,
        "mad" | "fma" => 3,
        _ => 2,
    };
    let is_approximate = matches!(opcode, "div" | "rcp" | "sqrt")
        && it.one_of(&["approx", "full"]) == Some("approx");
    let rounding = Rounding::take(it, "").unwrap_or(Rounding::Nearest);
    compute(it, (ty, format), count, |values| match (format, rounding) {
        (Format::Single, _) if is_approximate && opcode == "sqrt" => {
            library("native_sqrt", values).bits()
        }
        (Format::Half, Rounding::Nearest) => {
            nearest(opcode, &Vec::from_iter(values.iter().map(|it| it.precision(16)))).bits()
        }
        // A `float` has over twice the bits of a bfloat16, so rounding twice does no harm.
        (_, Rounding::Nearest) if format != Format::Brain || count < 3 => {
            encode(nearest(opcode, values), format, rounding)
        }
        _ => inexact(opcode, values, format, rounding).round(format, rounding),
    })
}

pub fn function(it: &Operands) -> Outcome {
    it.required(&["approx"])?;
    let (ty, format) = float_type(it)?;
    compute(it, (ty, format), 1, |values| {
        let result = match it.opcode {
            "rsqrt" if format == Format::Double => values[0].like(1.0) / values[0].sqrt(),
            "rsqrt" | "tanh" => library(it.opcode, values),
            "lg2" => library("log2", values),
            "ex2" => library("exp2", values),
            name => library(&format!("native_{name}"), values),
        };
        encode(result, format, Rounding::Nearest)
    })
}

pub fn extreme(it: &Operands) -> Outcome {
    let (ty, format) = float_type(it)?;
    let (flushes, keeps_nans) = (it.has("ftz"), it.has("NaN"));
    let by_magnitude = it.has("xorsign") && it.has("abs");
    let result = each(ty, &sources(it, ty, 2)?, |both| {
        let [a, b] = [both[0], both[1]].map(|it| flushed(it, format, flushes));
        let sign = (a ^ b) ^ magnitude(a ^ b);
        let [a, b] = [a, b].map(|it| if by_magnitude { magnitude(it) } else { it });
        // As integers these are in the order of the numbers, with -0 below +0.
        let [x, y] = [a, b].map(|it| it.except(it.lt(0), it ^ canonical_nan(it)));
        let [a_is_nan, b_is_nan] = [a, b].map(|it| is_nan(it, format));
        let takes_a = (if it.opcode == "min" { x.lt(y) } else { x.gt(y) }) & !a_is_nan | b_is_nan;
        let chosen = takes_a.select(a, b);
        let gives_nan = if keeps_nans { a_is_nan | b_is_nan } else { a_is_nan & b_is_nan };
        (if by_magnitude { chosen | sign } else { chosen }).except(gives_nan, canonical_nan(a))
    });
    it.result(ty, result)
}

pub fn sign(it: &Operands) -> Outcome {
    let ((ty, format), flushes) = (float_type(it)?, it.has("ftz"));
    let result = each(ty, &sources(it, ty, 1 + usize::from(it.opcode == "copysign"))?, |all| {
        let (a, top) = (flushed(all[0], format, flushes), !canonical_nan(all[0]));
        match it.opcode {
            "abs" => magnitude(a),
            "neg" => a ^ top,
            _ => a & top | magnitude(all[1]),
        }
    });
    it.result(ty, result)
}

pub fn class(it: &Operands) -> Outcome {
    let classes = ["finite", "infinite", "number", "notanumber", "normal", "subnormal"];
    let (class, (ty, format)) = (it.required(&classes)?, float_type(it)?);
    let (size, infinity) = (magnitude(it.source(1, ty)?), landmarks(format)[1]);
    let is_subnormal = (size & infinity).equals(0) & size.differs(0);
    let result = match class {
        "finite" => size.lt(infinity),
        "infinite" => size.equals(infinity),
        "number" => size.le(infinity),
        "notanumber" => size.gt(infinity),
        // The zeros count as normal.
        "normal" => size.lt(infinity) & !is_subnormal,
        _ => is_subnormal,
    };
    it.result(Ty::Predicate, result)
}
