//! The video instructions: arithmetic on the bytes or the halves of words.

use plinth_llvm::expression::Expr;

use super::comparisons::{ORDERS, ordered};
use super::integers::{part, saturate};
use crate::ptx::operands::Operands;
use crate::ptx::parser::Operand;
use crate::ptx::types::Ty;
use crate::ptx::{Outcome, fault};

/// A register with a selector, such as `r.b0`.
fn selected<'a>(it: &Operands<'a, '_>, index: usize) -> Outcome<(Operand<'a>, Option<&'a str>)> {
    Ok(match *it.operand(index)? {
        Operand::Name(name) if it.read_name(name).is_err() && name.contains('.') => {
            let (name, selector) = name.rsplit_once('.').expect("it has a dot");
            (Operand::Name(name), Some(selector))
        }
        ref plain => (plain.clone(), None),
    })
}

/// The width that a selector's letter stands for, and its digits, the last first.
fn digits(selector: &str) -> Outcome<(u32, Vec<u32>)> {
    let bits =
        [("b", 8), ("h", 16)].into_iter().find(|it| selector.starts_with(it.0)).map(|it| it.1);
    let digits: Option<Vec<_>> = selector.chars().skip(1).map(|it| it.to_digit(8)).collect();
    let (bits, digits) =
        bits.zip(digits).ok_or_else(|| fault!("has the unknown selector `.{selector}`"))?;
    Ok((bits, digits.into_iter().rev().collect()))
}

/// The width and the place of the one part of a word that a selector names.
fn single(selector: Option<&str>) -> Outcome<(u32, u32)> {
    match selector.map(digits).transpose()? {
        None => Ok((32, 0)),
        Some((bits, digits)) if digits.len() == 1 && digits[0] < 32 / bits => Ok((bits, digits[0])),
        _ => Err(fault!("has a selector that does not suit it")),
    }
}

/// What an instruction does to two integers of 64 bits, and its three types.
struct Operation<'a> {
    name: &'a str,
    /// The order that it tests, or how it limits a shift.
    mode: &'a str,
    types: [Ty; 3],
}

impl<'a> Operation<'a> {
    fn take(it: &Operands<'a, '_>, name: &'a str) -> Outcome<Self> {
        let result = if name == "vset" { Ty::Unsigned(32) } else { it.word_type()? };
        let mode = match name {
            "vset" => it.required(&ORDERS)?,
            "vshl" | "vshr" => it.required(&["clamp", "wrap"])?,
            _ => "",
        };
        Ok(Self { name, mode, types: [result, it.word_type()?, it.word_type()?] })
    }

    fn apply<'m>(&self, a: Expr<'m>, b: Expr<'m>) -> Expr<'m> {
        let count = || if self.mode == "clamp" { b.umin(32) } else { b & 31 };
        match self.name {
            "vadd" => a + b,
            "vsub" => a - b,
            "vabsdiff" => (a - b).abs(),
            "vmin" => a.min(b),
            "vmax" => a.max(b),
            "vavrg" => (a + b + (a + b).ge(0).resize(64, false)).shift_right(1, true),
            // The result has 34 bits.
            "vshl" => (a << count() << 30).shift_right(30, true),
            "vshr" => a.shift_right(count(), true),
            _ => ordered(self.mode, a, b).resize(64, false),
        }
    }
}

fn widened(word: Expr<'_>, (bits, index): (u32, u32), ty: Ty) -> Expr<'_> {
    part(word, bits, index, ty.is_signed()).resize(64, ty.is_signed())
}

/// `word`, with a part of it replaced.
fn merged<'m>(word: Expr<'m>, (bits, index): (u32, u32), value: Expr<'m>) -> Expr<'m> {
    let (low, mask) = (i64::from(bits * index), (1 << bits) - 1);
    word & !(mask << low) | (value.resize(32, false) & mask) << low
}

pub fn scalar(it: &Operands) -> Outcome {
    let operation = Operation::take(it, it.opcode)?;
    let source = |index: usize| {
        let (operand, selector) = selected(it, index)?;
        Ok(widened(it.read(&operand, Ty::B32)?, single(selector)?, operation.types[index]))
    };
    let (mut value, (result, selector)) =
        (operation.apply(source(1)?, source(2)?), selected(it, 0)?);
    let (place, ty) = (single(selector)?, operation.types[0]);
    if it.has("sat") {
        value = saturate(value, true, ty.with_bits(place.0));
    }
    let third = || Ok(it.source(3, Ty::B32)?.resize(64, ty.is_signed()));
    let value = match it.one_of(&["add", "min", "max"]) {
        Some("add") => value + third()?,
        Some("min") => value.min(third()?),
        Some(_) => value.max(third()?),
        None if selector.is_some() => merged(it.source(3, Ty::B32)?, place, value),
        None => value,
    };
    it.write(&result, Ty::B32, value)
}

pub fn is_packed(opcode: &str) -> bool {
    let names = ["vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax", "vset"];
    opcode.strip_suffix(['2', '4']).is_some_and(|name| names.contains(&name))
}

pub fn packed(it: &Operands) -> Outcome {
    let (name, count) = it.opcode.split_at(it.opcode.len() - 1);
    let (operation, count) = (Operation::take(it, name)?, if count == "2" { 2 } else { 4 });
    let (bits, mut words, mut places) = (32 / count, Vec::new(), Vec::new());
    for index in 0..3 {
        let (operand, selector) = selected(it, index)?;
        let first = if index == 2 { count } else { 0 };
        let (width, chosen) =
            selector.map_or(Ok((bits, Vec::from_iter(first..first + count))), digits)?;
        let limit = if index == 0 { count } else { 2 * count };
        if width != bits
            || chosen.iter().any(|&it| it >= limit)
            || index > 0 && chosen.len() != count as usize
        {
            return Err(fault!("has a selector that does not suit it"));
        }
        words.push(operand);
        places.push(chosen);
    }
    let both = [it.read(&words[1], Ty::B32)?, it.read(&words[2], Ty::B32)?];
    let (saturates, adds, mut result) = (it.has("sat"), it.has("add"), it.source(3, Ty::B32)?);
    for &lane in &places[0] {
        let [a, b] = [1, 2].map(|index| {
            let place = places[index][lane as usize];
            widened(both[(place / count) as usize], (bits, place % count), operation.types[index])
        });
        let mut value = operation.apply(a, b);
        if saturates {
            value = saturate(value, true, operation.types[0].with_bits(bits));
        }
        result = if adds {
            result + value.resize(32, false)
        } else {
            merged(result, (bits, lane), value)
        };
    }
    it.write(&words[0], Ty::B32, result)
}
