//! `cvt`, in all its forms.

use plinth_llvm::expression::Expr;

use super::floats::{Finish, flushed, is_nan, landmarks};
use super::integers::saturate;
use super::rounding::{Inexact, Rounding, decode, encode};
use crate::ptx::operands::Operands;
use crate::ptx::types::{Format, Ty};
use crate::ptx::{Outcome, fault};

pub fn convert(it: &Operands) -> Outcome {
    if it.has("pack") {
        return pack(it);
    }
    let is_number = |it: Ty| (8..=64).contains(&it.bits());
    let (to, from) =
        (it.ty_that(is_number)?, it.ty_that(|it| is_number(it) && !matches!(it, Ty::Pair(_)))?);
    let Some(format) = to.format() else { return it.result(to, to_integer(it, to, from)?) };
    let conversion = ToFloat {
        from,
        format,
        whole: Rounding::take(it, "i"),
        rounding: Rounding::take(it, "").unwrap_or(Rounding::Nearest),
        finish: Finish::take(it),
        stays_finite: it.has("satfinite"),
    };
    let first = conversion.apply(it.source(1, from)?);
    let Ty::Pair(_) = to else { return it.result(to, first) };
    let second = conversion.apply(it.source(2, from)?);
    it.result(to, first.resize(32, false) << 16 | second.resize(32, false))
}

fn to_integer<'m>(it: &Operands<'_, 'm>, to: Ty, from: Ty) -> Outcome<Expr<'m>> {
    let (value, saturates) = (it.source(1, from)?, it.has("sat"));
    let Some(format) = from.format() else {
        let value = if saturates { saturate(value, from.is_signed(), to) } else { value };
        return Ok(value.resize(to.bits(), from.is_signed()));
    };
    let rounding =
        Rounding::take(it, "i").ok_or_else(|| fault!("lacks a rounding, such as `.rzi`"))?;
    let value = flushed(value, format, it.has("ftz") && format == Format::Single);
    let (whole, ty) = (rounding.to_whole(decode(value, format)), it.b.module.int(to.bits()));
    let name = if to.is_signed() { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
    let result = whole.with(it.b.intrinsic(name, &[ty, whole.ty()], &[whole.value]));
    let is_wide = format == Format::Double || to.bits() == 64;
    Ok(result.except(whole.is_nan(), i64::from(is_wide) << (to.bits() - 1)))
}

struct ToFloat {
    from: Ty,
    format: Format,
    whole: Option<Rounding>,
    rounding: Rounding,
    finish: Finish,
    stays_finite: bool,
}

impl ToFloat {
    fn apply<'m>(&self, bits: Expr<'m>) -> Expr<'m> {
        let (format, is_signed, mut finish) = (self.format, self.from.is_signed(), self.finish);
        let result = match self.from.format() {
            Some(source) => {
                let value = decode(
                    flushed(bits, source, finish.flushes && source == Format::Single),
                    source,
                );
                encode(self.whole.map_or(value, |it| it.to_whole(value)), format, self.rounding)
            }
            None if self.rounding == Rounding::Nearest
                && matches!(format, Format::Single | Format::Double) =>
            {
                bits.float(format.bits(), is_signed).bits()
            }
            None => Inexact::of_integer(bits, is_signed).round(format, self.rounding),
        };
        finish.flushes &= format == Format::Single;
        let (result, infinity) = (finish.apply(result, format), landmarks(format)[1]);
        if !self.stays_finite {
            return result;
        }
        let is_infinite = (result & infinity).equals(infinity) & !is_nan(result, format);
        result.except(is_infinite, result - if format == Format::Tensor { 0x2000 } else { 1 })
    }
}

/// Saturates two integers to a few bits each, and shifts them into a third.
fn pack(it: &Operands) -> Outcome {
    it.required(&["sat"])?;
    let name = it.required(&["u16", "s16", "u8", "s8", "u4", "s4", "u2", "s2"])?;
    let bits = name[1..].parse().expect("it is one of those");
    let ty = if name.starts_with('s') { Ty::Signed(bits) } else { Ty::Unsigned(bits) };
    it.required(&["s32"])?;
    let [a, b] = it.sources(Ty::B32)?.map(|value| saturate(value, true, ty) & ((1 << bits) - 1));
    let both = a << i64::from(bits) | b;
    if bits == 16 {
        return it.result(Ty::B32, both);
    }
    it.required(&["b32"])?;
    it.result(Ty::B32, it.source(3, Ty::B32)? << i64::from(2 * bits) | both)
}
