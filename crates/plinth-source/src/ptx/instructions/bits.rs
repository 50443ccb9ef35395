//! Logic, shifts and bit fields.

use plinth_llvm::expression::Expr;

use crate::ptx::Outcome;
use crate::ptx::operands::Operands;
use crate::ptx::types::Ty;

pub fn logic(it: &Operands) -> Outcome {
    let ty = it.ty_that(|it| it.format().is_none())?;
    let a = it.source(1, ty)?;
    let result = match it.opcode {
        "not" => !a,
        "cnot" => a.equals(0).resize(ty.bits(), false),
        "and" => a & it.source(2, ty)?,
        "or" => a | it.source(2, ty)?,
        _ => a ^ it.source(2, ty)?,
    };
    it.result(ty, result)
}

pub fn truth_table(it: &Operands) -> Outcome {
    /// The first of `inputs` chooses between the halves of the table.
    fn evaluate<'m>(inputs: &[Expr<'m>], table: i64, zero: Expr<'m>) -> Expr<'m> {
        let Some((&first, rest)) = inputs.split_first() else { return zero.like(-(table & 1)) };
        let [clear, set] =
            [table, table >> (1 << rest.len())].map(|half| evaluate(rest, half, zero));
        clear ^ (clear ^ set) & first
    }
    let ty = it.word_type()?;
    it.result(ty, evaluate(&it.sources::<3>(ty)?, it.constant(4)?, it.word(0)))
}

/// A shift by a word that may be the width or more.
fn shifted<'m>(value: Expr<'m>, count: Expr<'m>, is_left: bool, is_signed: bool) -> Expr<'m> {
    let last = i64::from(value.width()) - 1;
    let step = count.umin(last).resize(value.width(), false);
    match (is_left, is_signed) {
        (false, true) => value.shift_right(step, true),
        (false, false) => (value >> step).except(count.ugt(last), 0),
        (true, _) => (value << step).except(count.ugt(last), 0),
    }
}

/// As many low bits as `count` says, in an integer like `like`.
fn low_bits<'m>(like: Expr<'m>, count: Expr<'m>) -> Expr<'m> {
    !shifted(like.like(-1), count, true, false)
}

pub fn shift(it: &Operands) -> Outcome {
    let ty = it.integer_type()?;
    let (value, count) = (it.source(1, ty)?, it.source(2, Ty::B32)?);
    it.result(ty, shifted(value, count, it.opcode == "shl", ty.is_signed()))
}

fn joined<'m>(low: Expr<'m>, high: Expr<'m>) -> Expr<'m> {
    high.resize(64, false) << 32 | low.resize(64, false)
}

/// A count from 0 to 32, as `.clamp` or `.wrap` makes it.
fn limited<'m>(mode: &str, count: Expr<'m>) -> Expr<'m> {
    if mode == "clamp" { count.umin(32) } else { count & 31 }
}

pub fn funnel_shift(it: &Operands) -> Outcome {
    let (direction, mode) = (it.required(&["l", "r"])?, it.required(&["clamp", "wrap"])?);
    let ty = it.word_type()?;
    let [low, high, count] = it.sources(ty)?;
    let result = match mode {
        "wrap" => high.call(&format!("llvm.fsh{direction}"), &[low, count]),
        _ => {
            let (both, count) = (joined(low, high), limited(mode, count).resize(64, false));
            if direction == "l" { both << count >> 32 } else { both >> count }
        }
    };
    it.result(ty, result)
}

pub fn count(it: &Operands) -> Outcome {
    let ty = it.integer_type()?;
    let ([a], last) = (it.sources(ty)?, i64::from(ty.bits()) - 1);
    let result = match it.opcode {
        "brev" => return it.result(ty, a.call("llvm.bitreverse", &[])),
        "popc" => a.call("llvm.ctpop", &[]),
        "clz" => a.call_total("llvm.ctlz"),
        _ => {
            let a = if ty.is_signed() { a ^ a.shift_right(last, true) } else { a };
            let zeros = a.call_total("llvm.ctlz");
            let place = if it.has("shiftamt") { zeros } else { a.like(last) - zeros };
            place.except(a.equals(0), -1)
        }
    };
    it.result(Ty::B32, result.resize(32, true))
}

pub fn nth_set_bit(it: &Operands) -> Outcome {
    let ty = it.word_type()?;
    let [mask, base, offset] = it.sources(ty)?;
    let (step, start) = (offset.lt(0).select(it.word(-1), 1), [it.word(-1), offset.abs().max(1)]);
    let reach = offset.equals(0).select(it.word(1), 32);
    let [found, _] = it.word(0).count_up(reach, 1, start, |index, [found, left]| {
        let at = base + step * index;
        let is_set = (shifted(mask, at, false, false) & 1).differs(0);
        [found.except(is_set & left.equals(1), at), left - is_set.resize(32, false)]
    });
    it.result(ty, found)
}

pub fn field(it: &Operands) -> Outcome {
    let ty = it.integer_type()?;
    let (a, first) = (it.source(1, ty)?, if it.opcode == "bfe" { 2 } else { 3 });
    let (start, length) =
        (it.source(first, Ty::B32)? & 0xff, it.source(first + 1, Ty::B32)? & 0xff);
    let mask = low_bits(a, length);
    if it.opcode == "bfi" {
        let mask = shifted(mask, start, true, false);
        return it.result(ty, it.source(2, ty)? & !mask | shifted(a, start, true, false) & mask);
    }
    let field = shifted(a, start, false, ty.is_signed()) & mask;
    if !ty.is_signed() {
        return it.result(ty, field);
    }
    let is_negative =
        (shifted(a, start + length - 1, false, true) & 1).differs(0) & length.differs(0);
    it.result(ty, field.except(is_negative, field | !mask))
}

pub fn mask(it: &Operands) -> Outcome {
    let (mode, ty) = (it.required(&["clamp", "wrap"])?, it.word_type()?);
    let [a, count] = it.sources(ty)?;
    let count = limited(mode, count);
    if it.opcode == "bmsk" {
        return it.result(ty, shifted(low_bits(a, count), limited(mode, a), true, false));
    }
    let unused = it.word(32) - count;
    it.result(ty, shifted(shifted(a, unused, true, false), unused, false, ty.is_signed()))
}

/// For each mode, the selectors that each value of the low two bits stands for.
const PERMUTATIONS: [(&str, [u16; 4]); 6] = [
    ("f4e", [0x3210, 0x4321, 0x5432, 0x6543]),
    ("b4e", [0x5670, 0x6701, 0x7012, 0x0123]),
    ("rc8", [0x0000, 0x1111, 0x2222, 0x3333]),
    ("ecl", [0x3210, 0x3211, 0x3222, 0x3333]),
    ("ecr", [0x0000, 0x1110, 0x2210, 0x3210]),
    ("rc16", [0x1010, 0x3232, 0x1010, 0x3232]),
];

pub fn permute(it: &Operands) -> Outcome {
    let ty = it.word_type()?;
    let [low, high, mut selectors] = it.sources(ty)?;
    if let Some(rows) = it.take(|name| PERMUTATIONS.iter().find(|it| it.0 == name).map(|it| it.1)) {
        let table = rows.iter().rfold(0, |all, &row| all << 16 | i64::from(row));
        selectors =
            (it.int(64, table) >> ((selectors & 3) << 4).resize(64, false)).resize(32, false);
    }
    let both = joined(low, high);
    let byte = |index: i64| {
        let selector = selectors >> (4 * index);
        let byte = (both >> ((selector & 7) << 3).resize(64, false)).resize(8, false);
        byte.except((selector & 8).differs(0), byte.shift_right(7, true)).resize(32, false)
            << (8 * index)
    };
    it.result(ty, (1..4).map(byte).fold(byte(0), |all, byte| all | byte))
}
