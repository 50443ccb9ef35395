//! A warp's matrices, as shuffles and ordinary arithmetic.
//!
//! A warp is eight *quads* of four lanes. A tile is 8 rows of a matrix, or 8 columns of a right-hand
//! factor. Each quad holds one of those in a register, with a quarter of it in each lane.

use plinth_llvm::expression::Expr;

use super::integers::{part, saturate};
use super::rounding::{Rounding, decode, encode, fused};
use crate::ptx::built_ins::{lane, masked};
use crate::ptx::operands::{Operands, Space};
use crate::ptx::types::{Format, Ty};
use crate::ptx::{Outcome, fault, thread_state};

/// The value of up to 64 bits that another lane has.
fn from_lane<'m>(value: Expr<'m>, source: Expr<'m>) -> Expr<'m> {
    let word = |low: u32| {
        let word =
            masked("shuffle", source.like(-1), (value >> i64::from(low)).resize(32, false), source);
        word.resize(value.width(), false) << i64::from(low)
    };
    (0..value.width()).step_by(32).map(word).reduce(|all, it| all | it).expect("it has a word")
}

fn element_type(it: &Operands) -> Outcome<Ty> {
    let named = |name| match name {
        "s4" => Some(Ty::Signed(4)),
        "u4" => Some(Ty::Unsigned(4)),
        _ => Ty::named(name)
            .filter(|it| matches!(it, Ty::Float(_) | Ty::Signed(8 | 32) | Ty::Unsigned(8))),
    };
    it.take(named).ok_or_else(|| fault!("lacks a type that Plinth knows"))
}

/// The values in a register, as floats or as integers of 64 bits.
fn elements(register: Expr<'_>, ty: Ty) -> Vec<Expr<'_>> {
    let element = |index: u32| match ty.format() {
        Some(format) => {
            decode((register >> i64::from(index * ty.bits())).resize(ty.bits(), false), format)
        }
        None => part(register, ty.bits(), index, ty.is_signed()).resize(64, true),
    };
    (0..register.width() / ty.bits()).map(element).collect()
}

fn register_type(ty: Ty) -> Ty {
    if ty.bits() >= 32 { ty } else { Ty::B32 }
}

pub fn multiply<'m>(it: &Operands<'_, 'm>) -> Outcome {
    it.required(&["sync"]).and(it.required(&["aligned"]))?;
    let layouts = [it.required(&["row", "col"])?, it.required(&["row", "col"])?];
    let shape = |name: &str| {
        let (rows, depth) = name.strip_prefix('m')?.split_once("n8k")?;
        Some((rows.parse::<usize>().ok()?, depth.parse::<u32>().ok()?))
    };
    let (rows, depth) = it.take(shape).ok_or_else(|| fault!("lacks a shape that Plinth knows"))?;
    let (result, left, right, addend) =
        (element_type(it)?, element_type(it)?, element_type(it)?, element_type(it)?);
    if (rows, depth, [left, right]) == (8, 4, [Ty::Float(Format::Half); 2]) && result == addend {
        return multiply_by_pairs_of_quads(it, layouts, result);
    }
    let suits = match left.format() {
        Some(Format::Double) => [result, right, addend] == [left; 3],
        Some(_) => {
            right == left
                && [result, addend]
                    .iter()
                    .all(|it| matches!(it, Ty::Float(Format::Half | Format::Single)))
        }
        None => {
            right.format().is_none()
                && right.bits() == left.bits()
                && [result, addend] == [Ty::Signed(32); 2]
        }
    };
    // How many registers each lane has along a row.
    let chunks = (depth.saturating_mul(left.bits()) / (4 * register_type(left).bits())) as usize;
    if !suits || layouts != ["row", "col"] || !matches!(rows, 8 | 16) || !(1..=4).contains(&chunks)
    {
        return Err(fault!("has a shape or types that Plinth lacks"));
    }
    let tiles = rows / 8;
    let (a, b) = (
        it.vector(1, tiles * chunks, register_type(left))?,
        it.vector(2, chunks, register_type(right))?,
    );
    let registers = |ty: Ty| if ty.bits() == 16 { tiles } else { 2 * tiles };
    let addends = it.vector(3, registers(addend), register_type(addend))?;
    let mut sums: Vec<_> = addends.into_iter().flat_map(|it| elements(it, addend)).collect();

    // A lane's results are in its quad's row of each tile, in the two columns of its place in the quad.
    let own = lane(it.b);
    let gather = |register: Expr<'m>, quad: Expr<'m>, ty: Ty| -> Vec<Expr<'m>> {
        (0..4).flat_map(|place| elements(from_lane(register, quad * 4 + place), ty)).collect()
    };
    for chunk in 0..chunks {
        let columns = [0, 1].map(|column| gather(b[chunk], (own & 3) * 2 + column, right));
        for tile in 0..tiles {
            let row = gather(a[chunk * tiles + tile], own >> 2, left);
            for (column, sum) in columns.iter().zip(&mut sums[2 * tile..]) {
                let terms = row.iter().zip(column);
                *sum = terms.fold(
                    *sum,
                    |sum, (&x, &y)| if x.is_float() { fused(x, y, sum) } else { sum + x * y },
                );
            }
        }
    }
    let saturates = result.format().is_none() && it.has("satfinite");
    it.has("rn");
    let bits = sums.into_iter().map(|sum| match result.format() {
        Some(format) => encode(sum, format, Rounding::Nearest),
        None if saturates => saturate(sum, true, result),
        None => sum,
    });
    set_results(it, result, bits.collect())
}

fn set_results<'m>(it: &Operands<'_, 'm>, ty: Ty, mut bits: Vec<Expr<'m>>) -> Outcome {
    if ty.bits() == 16 {
        bits = bits.chunks(2).map(|pair| halves(pair[0], pair[1])).collect();
    }
    it.vector_result(register_type(ty), &bits)
}

/// Volta's form makes four products at once, each by a quad and the one 16 lanes on. The first quad
/// has rows and columns 0 to 3, and the second the rest.
fn multiply_by_pairs_of_quads<'m>(it: &Operands<'_, 'm>, layouts: [&str; 2], ty: Ty) -> Outcome {
    let Ty::Float(format @ (Format::Half | Format::Single)) = ty else {
        return Err(fault!("has a shape or types that Plinth lacks"));
    };
    let (own, half) = (lane(it.b), Ty::Float(Format::Half));
    // Some rows of the left factor, or columns of the right one, by their places in a quad.
    let lines = |operand: usize, quad: Expr<'m>, places: &[Expr<'m>]| -> Outcome<Vec<Vec<_>>> {
        let words = it.vector(operand, 2, Ty::B32)?;
        let held = words[0].resize(64, false) | words[1].resize(64, false) << 32;
        if layouts[operand - 1] == ["row", "col"][operand - 1] {
            return Ok(places
                .iter()
                .map(|&at| elements(from_lane(held, quad + at), half))
                .collect());
        }
        let across = [0, 1, 2, 3].map(|step| from_lane(held, quad + step));
        let pick =
            |all: Expr<'m>, at: Expr<'m>| (all >> (at << 4).resize(64, false)).resize(16, false);
        Ok(places
            .iter()
            .map(|&at| across.map(|all| decode(pick(all, at), Format::Half)).into())
            .collect())
    };
    let (row_places, column_places) = match format {
        Format::Half => (vec![own & 3], [0, 1, 2, 3].map(|place| it.word(place)).into()),
        _ => (vec![own & 1, own & 1 | 2], vec![own & 2, own & 2 | 1]),
    };
    let rows = lines(1, own & 28, &row_places)?;
    let columns = [lines(2, own & 12, &column_places)?, lines(2, own & 12 | 16, &column_places)?];
    let addends = it.vector(3, 8 * ty.bits() as usize / 32, register_type(ty))?;
    let sums =
        addends.into_iter().flat_map(|it| elements(it, ty)).enumerate().map(|(index, sum)| {
            let (quad, width) = (index / 4, column_places.len());
            let terms = rows[index % 4 / width].iter().zip(&columns[quad][index % width]);
            encode(terms.fold(sum, |sum, (&x, &y)| fused(x, y, sum)), format, Rounding::Nearest)
        });
    set_results(it, ty, sums.collect())
}

fn halves<'m>(low: Expr<'m>, high: Expr<'m>) -> Expr<'m> {
    low.resize(16, false).resize(32, false) | high.resize(32, false) << 16
}

/// A lane's part of the transpose of a tile of 8 by 8 halves.
fn transposed(register: Expr<'_>) -> Expr<'_> {
    let own = lane(register.builder());
    let [low, high] = [0, 1]
        .map(|row| from_lane(register, ((own & 3) * 2 + row) * 4 + (own >> 3)) >> ((own & 4) << 2));
    halves(low, high)
}

fn take_tile_shape(it: &Operands) -> Outcome {
    ["sync", "aligned", "m8n8", "b16"]
        .into_iter()
        .try_for_each(|modifier| it.required(&[modifier]).map(drop))
}

/// Each of eight lanes for a tile gives the address of one of its rows.
pub fn load(it: &Operands) -> Outcome {
    take_tile_shape(it)?;
    let tiles: i64 = it.required(&["x1", "x2", "x4"])?[1..].parse().expect("it is a digit");
    let (own, transposes) = (lane(it.b), it.has("trans"));
    let address = thread_state::to_shared(it.b, it.address(1, it.space())?);
    let tile = |tile: i64| {
        let row = from_lane(address, (own >> 2) + 8 * tile);
        let word = own.with(it.b.load(own.ty(), it.pointer(row + (own & 3) * 4, Space::Shared)));
        if transposes { transposed(word) } else { word }
    };
    it.vector_result(Ty::B32, &Vec::from_iter((0..tiles).map(tile)))
}

pub fn transpose(it: &Operands) -> Outcome {
    take_tile_shape(it).and(it.required(&["trans"]))?;
    it.result(Ty::B32, transposed(it.source(1, Ty::B32)?))
}
