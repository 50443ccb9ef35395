//! Comparisons and selections.

use plinth_llvm::expression::Expr;

use super::floats::{flushed, landmarks};
use super::rounding::decode;
use crate::ptx::Outcome;
use crate::ptx::operands::Operands;
use crate::ptx::types::{Format, Ty};

pub const ORDERS: [&str; 6] = ["eq", "ne", "lt", "le", "gt", "ge"];
const UNSIGNED: [&str; 4] = ["lo", "ls", "hi", "hs"];
const UNORDERED: [&str; 8] = ["equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan"];

/// One of [`ORDERS`], on signed integers or on floats. A NaN makes it false.
pub fn ordered<'m>(order: &str, a: Expr<'m>, b: Expr<'m>) -> Expr<'m> {
    match order {
        "eq" => a.equals(b),
        "ne" if a.is_float() => a.lt(b) | a.gt(b),
        "ne" => a.differs(b),
        "lt" => a.lt(b),
        "le" => a.le(b),
        "gt" => a.gt(b),
        _ => a.ge(b),
    }
}

fn unsigned<'m>(order: &str, a: Expr<'m>, b: Expr<'m>) -> Expr<'m> {
    match order {
        "lt" | "lo" => a.ult(b),
        "le" | "ls" => !a.ugt(b),
        "gt" | "hi" => a.ugt(b),
        "ge" | "hs" => !a.ult(b),
        _ => ordered(order, a, b),
    }
}

/// The outcome for each number of the two sources.
fn outcomes<'m>(it: &Operands<'_, 'm>, ty: Ty) -> Outcome<Vec<Expr<'m>>> {
    let [a, b] = it.sources(ty)?;
    let Some(format) = ty.format() else {
        let order = it.required(&[&ORDERS[..], &UNSIGNED].concat())?;
        let compare = if ty.is_signed() && ORDERS.contains(&order) { ordered } else { unsigned };
        return Ok(vec![compare(order, a, b)]);
    };
    let (order, flushes) = (it.required(&[&ORDERS[..], &UNORDERED].concat())?, it.has("ftz"));
    let outcome = |shift: u32| {
        let bits = [a, b].map(|it| (it >> i64::from(shift)).resize(format.bits(), false));
        let [a, b] = bits.map(|it| decode(flushed(it, format, flushes), format));
        let has_nan = a.is_nan() | b.is_nan();
        match order {
            "num" => !has_nan,
            "nan" => has_nan,
            _ if ORDERS.contains(&order) => ordered(order, a, b),
            _ => ordered(&order[..2], a, b) | has_nan,
        }
    };
    Ok((0..ty.bits()).step_by(format.bits() as usize).map(outcome).collect())
}

pub fn compare<'m>(it: &Operands<'_, 'm>) -> Outcome {
    let result = if it.opcode == "set" { it.ty()? } else { Ty::Predicate };
    let outcomes = outcomes(it, it.ty_that(|it| it != Ty::Predicate)?)?;
    let operator = it.one_of(&["and", "or", "xor"]);
    let other = operator.map(|_| it.source(3, Ty::Predicate)).transpose()?;
    let combined = |outcome: Expr<'m>| match operator.zip(other) {
        Some(("and", other)) => outcome & other,
        Some(("or", other)) => outcome | other,
        Some((_, other)) => outcome ^ other,
        None => outcome,
    };
    if result == Ty::Predicate {
        let second = outcomes.get(1).copied().unwrap_or(!outcomes[0]);
        return it.results(result, combined(outcomes[0]), combined(second));
    }
    let bits = result.bits() / outcomes.len() as u32;
    let truth = it.int(bits, result.format().map_or(-1, |it| landmarks(it)[0]));
    let parts = outcomes.into_iter().zip(0..).map(|(outcome, index)| {
        combined(outcome).select(truth, 0).resize(result.bits(), false) << (16 * index)
    });
    it.result(result, parts.reduce(|low, high| low | high).expect("there is an outcome"))
}

pub fn select(it: &Operands) -> Outcome {
    let ty = it.ty()?;
    let [a, b] = it.sources(ty)?;
    let takes_a = match it.opcode {
        "selp" => it.source(3, Ty::Predicate)?,
        _ if it.has("s32") => it.source(3, Ty::B32)?.ge(0),
        _ => {
            it.required(&["f32"])?;
            flushed(it.source(3, Ty::F32)?, Format::Single, it.has("ftz")).reinterpreted().ge(0.0)
        }
    };
    it.result(ty, takes_a.select(a, b))
}
