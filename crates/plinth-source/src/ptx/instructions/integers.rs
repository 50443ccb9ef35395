//! Integer arithmetic, with extended precision through the carry flag.

use plinth_llvm::Opcode;
use plinth_llvm::expression::Expr;

use crate::ptx::built_ins::library;
use crate::ptx::operands::Operands;
use crate::ptx::types::Ty;
use crate::ptx::{Outcome, fault, thread_state};

/// The nearest to `value`, which is signed if `is_signed`, that `ty` holds. It keeps its own width.
pub fn saturate(value: Expr<'_>, is_signed: bool, ty: Ty) -> Expr<'_> {
    let magnitude_bits = ty.bits() - u32::from(ty.is_signed());
    let most = (u64::MAX >> (64 - magnitude_bits)) as i64;
    let fits = magnitude_bits >= value.width() - u32::from(is_signed);
    match (is_signed, ty.is_signed(), fits) {
        (false, _, true) | (true, true, true) => value,
        (false, _, false) => value.umin(most),
        (true, false, true) => value.max(0),
        (true, is_signed, false) => value.min(most).max(if is_signed { !most } else { 0 }),
    }
}

/// `a + b`, or `a - b`, as the instruction's modifiers and the `c` of its name say.
fn add<'m>(it: &Operands<'_, 'm>, ty: Ty, [a, b]: [Expr<'m>; 2], subtracts: bool) -> Expr<'m> {
    let combine = |a: Expr<'m>, b: Expr<'m>| if subtracts { a - b } else { a + b };
    if ty == Ty::Signed(32) && it.has("sat") {
        return saturate(combine(a.resize(64, true), b.resize(64, true)), true, ty);
    }
    // The hardware subtracts by adding the complement, so after that the flag is set for no borrow.
    let b = if subtracts { !b } else { b };
    let carry = match it.opcode.ends_with('c') {
        true => {
            a.with(it.b.load(it.word(0).ty(), thread_state::carry(it.b))).resize(ty.bits(), false)
        }
        false => a.like(i64::from(subtracts)),
    };
    let (part, whole) = (a + b, a + b + carry);
    if it.has("cc") {
        let overflows = part.ult(a) | whole.ult(part);
        it.b.store(overflows.resize(32, false).value, thread_state::carry(it.b));
    }
    whole
}

pub fn sum(it: &Operands) -> Outcome {
    let ty = it.integer_type()?;
    it.result(ty, add(it, ty, it.sources(ty)?, it.opcode.starts_with("sub")))
}

pub fn product(it: &Operands) -> Outcome {
    let (part, source) = (it.required(&["lo", "hi", "wide"])?, it.integer_type()?);
    let ([a, b], is_signed) = (it.sources(source)?, source.is_signed());
    let (ty, product) = match part {
        "lo" => (source, a * b),
        "hi" => (source, library(if is_signed { "s_mul_hi" } else { "u_mul_hi" }, &[a, b])),
        _ if source.bits() == 64 => return Err(fault!("has the wrong type")),
        _ => {
            let wide = source.with_bits(2 * source.bits());
            (wide, a.resize(wide.bits(), is_signed) * b.resize(wide.bits(), is_signed))
        }
    };
    match it.opcode {
        "mul" => it.result(ty, product),
        _ => it.result(ty, add(it, ty, [product, it.source(3, ty)?], false)),
    }
}

/// The product of 24 bits by 24.
pub fn short_product(it: &Operands) -> Outcome {
    let (part, ty) = (it.required(&["lo", "hi"])?, it.word_type()?);
    let [a, b] =
        it.sources(ty)?.map(|x| (x << 8).shift_right(8, ty.is_signed()).resize(64, ty.is_signed()));
    let product = ((a * b) >> if part == "hi" { 16 } else { 0 }).resize(32, false);
    match it.opcode {
        "mul24" => it.result(ty, product),
        _ => it.result(ty, add(it, ty, [product, it.source(3, ty)?], false)),
    }
}

pub fn binary(it: &Operands) -> Outcome {
    let ty = it.integer_type()?;
    let [a, b] = it.sources(ty)?;
    let result = match (it.opcode, ty.is_signed()) {
        ("div", true) => a.binary(Opcode::SDiv, b),
        ("div", false) => a / b,
        ("rem", true) => a.binary(Opcode::SRem, b),
        ("rem", false) => a % b,
        (extreme, is_signed) => {
            a.call(&format!("llvm.{}{extreme}", if is_signed { "s" } else { "u" }), &[b])
        }
    };
    it.result(ty, result)
}

pub fn sign(it: &Operands) -> Outcome {
    let ty = it.ty_that(Ty::is_signed)?;
    let [a] = it.sources(ty)?;
    it.result(ty, if it.opcode == "abs" { a.abs() } else { -a })
}

/// The distance between two integers, added to a third.
pub fn difference(it: &Operands) -> Outcome {
    let ty = it.integer_type()?;
    let [a, b, c] = it.sources(ty)?;
    let is_less = if ty.is_signed() { a.lt(b) } else { a.ult(b) };
    it.result(ty, c + is_less.select(b - a, a - b))
}

/// The `index`th part of a word, extended to a word.
pub fn part(word: Expr<'_>, bits: u32, index: u32, is_signed: bool) -> Expr<'_> {
    (word << i64::from(32 - bits * (index + 1))).shift_right(i64::from(32 - bits), is_signed)
}

pub fn dot_product(it: &Operands) -> Outcome {
    let (count, first) = match it.opcode {
        "dp4a" => (4, 0),
        _ => (2, if it.required(&["lo", "hi"])? == "hi" { 2 } else { 0 }),
    };
    let (left, right, [a, b, c]) = (it.word_type()?, it.word_type()?, it.sources(Ty::B32)?);
    let term = |index| {
        part(a, 32 / count, index, left.is_signed()) * part(b, 8, first + index, right.is_signed())
    };
    it.result(Ty::B32, (0..count).map(term).fold(c, |sum, term| sum + term))
}
