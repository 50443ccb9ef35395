//! Shuffles, votes, matches and reductions. Those with no `.sync` work on the lanes that are together.

use plinth_llvm::expression::Expr;

use crate::ptx::Outcome;
use crate::ptx::built_ins::{self, active_lanes, lane, masked};
use crate::ptx::operands::Operands;
use crate::ptx::types::Ty;

pub fn shuffle(it: &Operands) -> Outcome {
    let (mode, ty) = (it.required(&["up", "down", "bfly", "idx"])?, it.word_type()?);
    let ([value, by, control], own) = (it.sources(ty)?, lane(it.b));
    let (by, segment) = (by & 31, control >> 8 & 31);
    let (first, limit) = (own & segment, own & segment | control & 31 & !segment);
    let source = match mode {
        "up" => own - by,
        "down" => own + by,
        "bfly" => own ^ by,
        _ => first | by & !segment,
    };
    let exists = if mode == "up" { source.ge(limit) } else { source.le(limit) };
    let source = exists.select(source, own);
    let result = match it.has("sync") {
        true => masked("shuffle", it.source(4, ty)?, value, source),
        false => built_ins::shuffle(value, source),
    };
    it.results(ty, result, exists)
}

fn ballot<'m>(mask: Expr<'m>, vote: Expr<'m>) -> Expr<'m> {
    masked("ballot", mask, vote.resize(32, false), mask.like(0))
}

pub fn vote<'m>(it: &Operands<'_, 'm>) -> Outcome {
    let (mode, ty) = (it.required(&["all", "any", "uni", "ballot"])?, it.ty()?);
    let own = it.source(1, Ty::Predicate)?;
    let mask = it.has("sync").then(|| it.source(2, Ty::B32)).transpose()?;
    let votes =
        |vote: Expr<'m>| mask.map_or_else(|| built_ins::vote(vote), |mask| ballot(mask, vote));
    let result = match mode {
        "ballot" => votes(own),
        "any" => votes(own).differs(0),
        "all" => votes(!own).equals(0),
        _ => votes(own).equals(0) | votes(!own).equals(0),
    };
    it.result(ty, result)
}

pub fn match_values(it: &Operands) -> Outcome {
    let (mode, ty) =
        (it.required(&["any", "all"])?, it.ty_that(|it| matches!(it.bits(), 32 | 64))?);
    it.required(&["sync"])?;
    let (value, mask) = (it.source(1, ty)?, it.source(2, Ty::B32)?);
    let words = (0..ty.bits()).step_by(32).map(|low| (value >> i64::from(low)).resize(32, false));
    let alike = words.fold(mask, |all, word| all & masked("match", mask, word, it.word(0)));
    if mode == "any" {
        return it.result(Ty::B32, alike);
    }
    let all_match = alike.equals(ballot(mask, it.int(1, 1)));
    it.results(Ty::B32, all_match.select(alike, 0), all_match)
}

pub fn reduce(it: &Operands) -> Outcome {
    it.required(&["sync"])?;
    let (operation, ty) =
        (it.required(&["add", "min", "max", "and", "or", "xor"])?, it.word_type()?);
    let sign = match operation {
        "min" | "max" if ty.is_signed() => "s",
        "min" | "max" => "u",
        _ => "",
    };
    let [value, mask] = it.sources(ty)?;
    it.result(ty, masked(&format!("{sign}{operation}"), mask, value, it.word(0)))
}

pub fn active_mask(it: &Operands) -> Outcome {
    it.result(it.word_type()?, active_lanes(it.b))
}
