//! Float results in each of PTX's formats and roundings.
//!
//! SPIR-V's arithmetic only rounds to nearest. A directed result is that one, moved a step where the
//! exact error points that way. A result for a format narrower than `double` is first made a `double`
//! with an odd last bit if it is inexact, which any later rounding then gets right.

use plinth_llvm::expression::Expr;

use crate::ptx::operands::Operands;
use crate::ptx::types::Format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    /// To nearest, with ties away from zero.
    Away,
    Zero,
    Down,
    Up,
}

impl Rounding {
    /// `suffix` is `i` for a rounding to a whole number.
    pub fn take(it: &Operands, suffix: &str) -> Option<Self> {
        it.take(|name| match name.strip_suffix(suffix)? {
            "rn" => Some(Self::Nearest),
            "rna" => Some(Self::Away),
            "rz" => Some(Self::Zero),
            "rm" => Some(Self::Down),
            "rp" => Some(Self::Up),
            _ => None,
        })
    }

    pub fn to_whole(self, x: Expr<'_>) -> Expr<'_> {
        let function = match self {
            Self::Nearest => "llvm.roundeven",
            Self::Away => "llvm.round",
            Self::Zero => "llvm.trunc",
            Self::Down => "llvm.floor",
            Self::Up => "llvm.ceil",
        };
        x.call(function, &[])
    }

    /// Moves the bits of a nearest result. `error` has the sign of the exact one less that.
    fn direct<'m>(self, bits: Expr<'m>, error: Expr<'m>) -> Expr<'m> {
        let (is_negative, [is_low, is_high]) = (bits.lt(0), [error.gt(0.0), error.lt(0.0)]);
        let (is_short, is_long) =
            (is_negative.select(is_high, is_low), is_negative.select(is_low, is_high));
        let outwards = match self {
            Self::Nearest | Self::Away => return bits,
            Self::Zero => is_negative.like(0),
            Self::Down => is_negative,
            Self::Up => !is_negative,
        };
        let step = |condition: Expr<'m>| condition.resize(bits.width(), false);
        bits + step(outwards & is_short) - step(!outwards & is_long)
    }
}

/// A result that has been rounded to nearest.
#[derive(Clone, Copy)]
pub struct Inexact<'m> {
    pub nearest: Expr<'m>,
    /// It has the sign of the exact result less `nearest`. A NaN stands for no error.
    pub error: Expr<'m>,
}

impl<'m> Inexact<'m> {
    pub fn exact(value: Expr<'m>) -> Self {
        Self { nearest: value, error: value.like(0.0) }
    }

    /// If a result that `is_finite` has overflowed, it lies below infinity.
    fn bounded(self, is_finite: Expr<'m>) -> Self {
        let error =
            self.error.except(self.nearest.is_infinite(), is_finite.select(-self.nearest, 0.0));
        Self { error, ..self }
    }

    fn odd(self) -> Expr<'m> {
        let is_inexact = self.error.lt(0.0) | self.error.gt(0.0);
        let bits = Rounding::Zero.direct(self.nearest.bits(), self.error);
        (bits | is_inexact.resize(bits.width(), false)).reinterpreted()
    }

    /// The bits of a result that is held as a `double`.
    pub fn round(self, format: Format, rounding: Rounding) -> Expr<'m> {
        match format {
            Format::Double => rounding.direct(self.nearest.bits(), self.error),
            _ => encode(self.odd(), format, rounding),
        }
    }
}

/// The value that some bits have in a format, as a `float` or a `double`.
pub fn decode(bits: Expr<'_>, format: Format) -> Expr<'_> {
    match format {
        Format::Half => bits.reinterpreted().precision(32),
        Format::Brain => (bits.resize(32, false) << 16).reinterpreted(),
        Format::Tensor => (bits & !0x1fff).reinterpreted(),
        Format::Single | Format::Double => bits.reinterpreted(),
    }
}

pub fn widened(x: Expr<'_>, bits: u32) -> Expr<'_> {
    if x.width() == bits { x } else { x.precision(bits) }
}

/// The bits of a `float` or a `double` in a format.
pub fn encode(x: Expr<'_>, format: Format, rounding: Rounding) -> Expr<'_> {
    let nearest = match format {
        Format::Single | Format::Double if format.bits() >= x.width() => {
            return widened(x, format.bits()).bits();
        }
        Format::Single | Format::Double => x.precision(32).bits(),
        _ if x.width() == 64 => {
            let nearest = x.precision(32);
            let single = Inexact { nearest, error: x - nearest.precision(64) };
            return encode(single.odd(), format, rounding);
        }
        Format::Half => x.precision(16).bits(),
        Format::Brain | Format::Tensor => {
            let (bits, dropped) = (x.bits(), if format == Format::Brain { 16 } else { 13 });
            let tie = if rounding == Rounding::Away { bits.like(1) } else { bits >> dropped & 1 };
            let rounded = (bits + ((1 << (dropped - 1)) - 1) + tie).except(x.is_nan(), 0x7fff_ffff);
            match format {
                Format::Brain => (rounded >> 16).resize(16, false),
                _ if rounding == Rounding::Zero => {
                    return bits.except(x.is_nan(), rounded) & !0x1fff;
                }
                _ => return rounded & !0x1fff,
            }
        }
    };
    rounding.direct(nearest, x - widened(decode(nearest, format), x.width()))
}

fn sum_error<'m>(a: Expr<'m>, b: Expr<'m>) -> Expr<'m> {
    let a_is_larger = a.abs().ge(b.abs());
    let (larger, smaller) = (a_is_larger.select(a, b), a_is_larger.select(b, a));
    smaller - (a + b - larger)
}

pub fn fused<'m>(a: Expr<'m>, b: Expr<'m>, c: Expr<'m>) -> Expr<'m> {
    a.call("llvm.fma", &[b, c])
}

/// A fraction from a half up to one, and the power of two that it is multiplied by.
fn split(x: Expr<'_>) -> [Expr<'_>; 2] {
    let b = x.builder();
    let both = b.intrinsic("llvm.frexp", &[x.ty(), b.module.int(32)], &[x.value]);
    [0, 1].map(|index| x.with(b.extract(both, index)))
}

fn scaled<'m>(x: Expr<'m>, power: Expr<'m>) -> Expr<'m> {
    x.with(x.builder().intrinsic("llvm.ldexp", &[x.ty(), power.ty()], &[x.value, power.value]))
}

/// The operands of these are `double`s.
impl<'m> Inexact<'m> {
    pub fn sum(a: Expr<'m>, b: Expr<'m>, rounding: Rounding) -> Self {
        // Terms that cancel give a negative zero when rounding down.
        let nearest = if rounding == Rounding::Down { -(-a + -b) } else { a + b };
        Self { nearest, error: sum_error(a, b) }.bounded(a.is_finite() & b.is_finite())
    }

    /// The error is found with the operands scaled to about one, where it cannot underflow.
    pub fn fused(a: Expr<'m>, b: Expr<'m>, c: Expr<'m>, rounding: Rounding) -> Self {
        // Of a term that is this many bits below the other, only the sign matters.
        const REACH: i64 = 200;
        let nearest = if rounding == Rounding::Down { -fused(-a, b, -c) } else { fused(a, b, c) };
        let ([x, a_power], [y, b_power], [z, c_power]) = (split(a), split(b), split(c));
        let power = (a_power + b_power).max((c_power - REACH).except(c.equals(0.0), -(1 << 30)));
        let (z, result) = (scaled(z, (c_power - power).max(-REACH)), scaled(nearest, -power));
        // Boldo and Muller's exact error of an fma, unless the result was rounded as a subnormal.
        let (full, high) = (fused(x, y, z), x * y);
        let low = fused(x, y, -high);
        let first = z + low;
        let error = high + first - full + sum_error(high, first) + sum_error(z, low);
        let error = error.except(full.differs(result), full - result);
        let error = error.except(a.equals(0.0) | b.equals(0.0), 0.0);
        Self { nearest, error }.bounded(a.is_finite() & b.is_finite() & c.is_finite())
    }

    pub fn quotient(a: Expr<'m>, b: Expr<'m>) -> Self {
        let (nearest, [x, a_power], [y, b_power]) = (a / b, split(a), split(b));
        let rest = fused(-scaled(nearest, b_power - a_power), y, x);
        Self { nearest, error: rest.except(b.lt(0.0), -rest) }
            .bounded(a.is_finite() & b.differs(0.0))
    }

    pub fn root(a: Expr<'m>) -> Self {
        let nearest = a.sqrt();
        let [x, power] = split(nearest);
        Self { nearest, error: fused(-x, x, scaled(a, power * -2)) }
    }

    pub fn of_integer(value: Expr<'m>, is_signed: bool) -> Self {
        if value.width() < 64 {
            return Self::exact(value.float(64, is_signed));
        }
        // Both parts are exact in a `double`.
        let [high, low] = [!0x7ff, 0x7ff].map(|mask| (value & mask).float(64, is_signed));
        Self { nearest: high + low, error: sum_error(high, low) }
    }
}
