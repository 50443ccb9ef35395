//! Conversions, with OpenCL's rounding modes and saturation.
//!
//! The processor's rounding mode is never changed. A conversion with directed rounding rounds to
//! nearest, finds the exact sign of the error, and corrects the result by one ULP if needed.

use plinth_llvm::{Opcode, Type, TypeKind};
use plinth_spirv::invalid;
use plinth_spirv::spirv::{FPRoundingMode as Rounding, MemorySemantics, Op};

use super::Result;
use super::step::{Outcome, Step};
use super::types::{Class, coerce};
use crate::intrinsic::{Intrinsic, space};
use plinth_llvm::expression::Expr;

impl<'m> Step<'_, 'm> {
    pub(super) fn conversion(&self) -> Result<Outcome<'m>> {
        use Op::*;
        let (rounding, saturated) = (self.directed_rounding(), self.decorations().saturated);
        let from = |class| self.shaped(0, class, self.result);
        let to = |class: Class| class.check(self.result).map(Type::bits);
        Ok(Outcome::from(match self.op {
            ConvertFToS | ConvertFToU => {
                let whole = round(from(Class::Float)?, self.decorations().rounding);
                let convert = if saturated { saturate_float } else { truncate_float };
                convert(whole, to(Class::Int)?, self.op == ConvertFToS)
            }
            ConvertSToF | ConvertUToF => {
                int_to_float(from(Class::Int)?, to(Class::Float)?, self.op == ConvertSToF, rounding)
            }
            FConvert => {
                let x = self.flushed_if_constant(from(Class::Float)?);
                match float_to_float(x, to(Class::Float)?, rounding) {
                    stepped if rounding.is_some() => self.flushed(stepped),
                    nearest => self.flushed_if_constant(nearest),
                }
            }
            SConvert | UConvert if !saturated => {
                from(Class::Int)?.resize(to(Class::Int)?, self.op == SConvert)
            }
            SConvert | UConvert | SatConvertSToU | SatConvertUToS => {
                let signs =
                    [SatConvertSToU, SatConvertUToS].map(|op| self.op == op || self.op == SConvert);
                saturate_int(from(Class::Int)?, to(Class::Int)?, signs)
            }
            QuantizeToF16 => {
                let x = self.like_result(0, Class::Float)?;
                let near = float_to_float(x, 16, None).precision(x.width());
                near.except(near.abs().lt(2f64.powi(-14)), x.like(0.0).copysign(x))
            }
            ConvertFToBF16INTEL => {
                let x = from(Class::Float)?.precision(32);
                let rounded = x.bits() + (x.bits() >> 16 & 1) + 0x7fff;
                (rounded.except(x.is_nan(), x.bits() | 0x40_0000) >> 16).resize(16, false)
            }
            ConvertBF16ToFINTEL => (from(Class::Int)?.resize(32, false) << 16).reinterpreted(),
            ConvertPtrToU => from(Class::Scalar)?.bits().resize(to(Class::Int)?, false),
            ConvertUToPtr => {
                let mut address = from(Class::Scalar)?.bits().resize(64, false);
                // Some producers pass pointers through an integer. Folding that round trip keeps
                // the pointer's provenance. On a GPU it is also needed for correctness, since a
                // local address differs from its generic form.
                if address.value.operation() == Some(Opcode::PtrToInt) {
                    address.value = address.value.operand(0);
                }
                self.expr(coerce(self.builder, address.value, Class::Pointer.check(self.result)?)?)
            }
            PtrCastToGeneric
            | GenericCastToPtr
            | PtrCastToCrossWorkgroupALTERA
            | CrossWorkgroupCastToPtrALTERA => self.like_result(0, Class::Pointer)?,
            GenericCastToPtrExplicit => {
                let (cast, found) =
                    (self.like_result(0, Class::Pointer)?, self.address_space_of(0)?);
                let TypeKind::Pointer(wanted) = self.result.kind() else {
                    return Err(invalid!("the result is not a pointer"));
                };
                found.equals(i64::from(wanted)).select(cast, cast.with(self.result.zero()))
            }
            GenericPtrMemSemantics => {
                let found = self.address_space_of(0)?;
                let is_local = found.equals(i64::from(space::LOCAL));
                let [local, global] =
                    [MemorySemantics::WORKGROUP_MEMORY, MemorySemantics::CROSS_WORKGROUP_MEMORY]
                        .map(|semantics| found.like(i64::from(semantics.bits())));
                is_local.select(local, global)
            }
            // The result is coerced to its type.
            Bitcast | CopyObject => self.expr(self.operand(0)?),
            _ => return Ok(Outcome::Unhandled),
        }))
    }

    fn address_space_of(&self, index: usize) -> Result<Expr<'m>> {
        let pointer = self.like(index, self.module.pointer(space::GENERIC))?;
        Ok(self.intrinsic(Intrinsic::AddressSpace, &[pointer]))
    }
}

/// Rounds to a whole number, but leaves truncation to the conversion that follows.
fn round(x: Expr, rounding: Option<Rounding>) -> Expr {
    match rounding {
        Some(Rounding::RTE) => x.rint(),
        Some(Rounding::RTP) => x.call("llvm.ceil", &[]),
        Some(Rounding::RTN) => x.floor(),
        Some(Rounding::RTZ) | None => x,
    }
}

/// Narrow results are converted to 32 bits and then truncated, as hardware does and as programs
/// expect.
fn truncate_float(x: Expr, bits: u32, signed: bool) -> Expr {
    if bits < 32 { x.int(32, true).resize(bits, true) } else { x.int(bits, signed) }
}

/// The least and the greatest integer of a type.
fn int_range(like: Expr, signed: bool) -> [Expr; 2] {
    let max = like.like(-1) >> i64::from(signed && like.width() > 1);
    [if signed { !max } else { like.like(0) }, max]
}

/// Whether `x` is below the range of an integer type, and whether it is above.
fn out_of_range(x: Expr, bits: u32, signed: bool) -> [Expr; 2] {
    let x = x.precision(x.width().max(32));
    let end = 2f64.powi(bits as i32 - i32::from(signed));
    [x.lt(if signed { -end } else { 0.0 }), x.ge(end)]
}

/// A NaN gives zero. Each back end lowers this in its own way; see [`crate::passes::saturation`].
pub(super) fn saturate_float(x: Expr, bits: u32, signed: bool) -> Expr {
    // Selecting on 32-bit words and narrowing once is cheaper than narrowing each condition.
    if bits < 32 {
        return saturate_int(saturate_float(x, 32, true), bits, [true, signed]);
    }
    let (builder, x) = (x.builder(), x.precision(x.width().max(32)));
    let name = if signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
    let ty = builder.module.int(bits).shaped_like(x.ty());
    x.with(builder.intrinsic(name, &[ty, x.ty()], &[x.value]))
}

/// Clamps to an integer type of `bits`. `signs` says whether the source and the result are signed.
pub(super) fn saturate_int(x: Expr, bits: u32, signs: [bool; 2]) -> Expr {
    let [from_signed, to_signed] = signs;
    let width = x.width().max(bits);
    let [min, max] =
        int_range(x.resize(bits, false), to_signed).map(|end| end.resize(width, to_signed));
    let x = x.resize(width, from_signed);
    let clamped = match signs {
        [true, true] => x.max(min).min(max),
        [true, false] => x.max(0).umin(max),
        [false, _] => x.umin(max),
    };
    clamped.resize(bits, false)
}

fn int_to_float(x: Expr, bits: u32, signed: bool, rounding: Option<Rounding>) -> Expr {
    let nearest = x.float(bits, signed);
    let Some(rounding) = rounding.filter(|&mode| mode != Rounding::RTE) else { return nearest };
    let [below, above] = out_of_range(nearest, x.width(), signed);
    let back = saturate_float(nearest, x.width(), signed);
    let (less, greater) =
        if signed { (back.lt(x), back.gt(x)) } else { (back.ult(x), back.ugt(x)) };
    directed(nearest, [below | less, above | greater], rounding)
}

pub(super) fn float_to_float(x: Expr, bits: u32, rounding: Option<Rounding>) -> Expr {
    if bits >= x.width() {
        return x.precision(bits);
    }
    let nearest = if (x.width(), bits) == (64, 16) {
        // No supported processor does this in one step. Rounding to odd first avoids double
        // rounding.
        let single = float_to_float(x, 32, Some(Rounding::RTZ));
        (single.bits() | single.precision(64).differs(x).resize(32, false))
            .reinterpreted()
            .precision(16)
    } else {
        x.precision(bits)
    };
    let Some(rounding) = rounding.filter(|&mode| mode != Rounding::RTE) else { return nearest };
    let back = nearest.precision(x.width());
    directed(nearest, [back.lt(x), back.gt(x)], rounding)
}

/// Corrects a result that was rounded to nearest, given whether it is below or above the exact
/// value.
pub(super) fn directed<'m>(
    nearest: Expr<'m>,
    [less, greater]: [Expr<'m>; 2],
    rounding: Rounding,
) -> Expr<'m> {
    let (bits, negative) = (nearest.bits(), nearest.sign_bit());
    let corrected = match rounding {
        Rounding::RTE => bits,
        Rounding::RTZ => bits.except(negative.select(less, greater), bits - 1),
        Rounding::RTP => bits.except(less, negative.select(bits - 1, bits + 1)),
        Rounding::RTN => bits.except(greater, negative.select(bits + 1, bits - 1)),
    };
    corrected.reinterpreted()
}
