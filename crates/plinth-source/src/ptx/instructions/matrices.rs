//! A warp's matrices, as shuffles and ordinary arithmetic.
//!
//! A warp is eight *quads* of four lanes. A tile is 8 rows of a matrix, or 8 columns of a right-hand
//! factor. Each quad holds one of those in a register, with a quarter of it in each lane.

use plinth_llvm::expression::Expr;

use super::integers::{part, saturate};
use super::rounding::{Rounding, decode, encode, fused};
use crate::ptx::built_ins::{known, lane, masked};
use crate::ptx::operands::{Operands, Space};
use crate::ptx::registers::bits_of;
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

/// With its name.
fn element_type<'a>(it: &Operands<'a, '_>) -> Outcome<(&'a str, Ty)> {
    let named = |name| match name {
        "s4" => Some(Ty::Signed(4)),
        "u4" => Some(Ty::Unsigned(4)),
        _ => Ty::named(name)
            .filter(|it| matches!(it, Ty::Float(_) | Ty::Signed(8 | 32) | Ty::Unsigned(8))),
    };
    it.take(|name| Some((name, named(name)?)))
        .ok_or_else(|| fault!("lacks a type that Plinth knows"))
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

/// What an `mma` multiplies.
#[derive(Clone, Copy)]
struct Product {
    /// Whether each factor is held along the sum: the left by rows, and the right by columns.
    is_along: [bool; 2],
    left: Ty,
    right: Ty,
    result: Ty,
    saturates: bool,
}

/// Each form is a function, which a GPU replaces by its own instruction.
pub fn multiply(it: &Operands) -> Outcome {
    it.required(&["sync"]).and(it.required(&["aligned"]))?;
    let layouts = [it.required(&["row", "col"])?, it.required(&["row", "col"])?];
    let shape = |name: &str| {
        let (rows, depth) = name.strip_prefix('m')?.split_once("n8k")?;
        Some((rows.parse::<u32>().ok()?, depth.parse::<u32>().ok()?))
    };
    let (rows, depth) = it.take(shape).ok_or_else(|| fault!("lacks a shape that Plinth knows"))?;
    let types = [element_type(it)?, element_type(it)?, element_type(it)?, element_type(it)?];
    let [result, left, right, addend] = types.map(|it| it.1);
    let saturates = result.format().is_none() && it.has("satfinite");
    it.has("rn");
    let is_along = [layouts[0] == "row", layouts[1] == "col"];
    let product = Product { is_along, left, right, result, saturates };

    let is_voltas = (rows, depth, left) == (8, 4, Ty::Float(Format::Half));
    let is_sum = |it| matches!(it, Ty::Float(Format::Half | Format::Single));
    let suits = match left.format() {
        Some(Format::Double) => [result, right, addend] == [left; 3],
        Some(_) if is_voltas => right == left && is_sum(result) && addend == result,
        Some(_) => right == left && is_sum(result) && is_sum(addend) && rows == 16,
        None => {
            right.format().is_none()
                && right.bits() == left.bits()
                && [result, addend] == [Ty::Signed(32); 2]
        }
    };
    // Volta's form makes four products at once.
    let copies = if is_voltas { 4 } else { 1 };
    let registers = |elements: u32, ty: Ty| {
        elements.saturating_mul(copies * ty.bits()) as usize
            / 32
            / register_type(ty).bits() as usize
    };
    let chunks = registers(depth.saturating_mul(8), right);
    if !suits
        || !matches!(rows, 8 | 16)
        || !(1..=4).contains(&chunks)
        || !is_voltas && is_along != [true; 2]
    {
        return Err(fault!("has a shape or types that Plinth lacks"));
    }
    let a = it.vector(1, rows as usize / 8 * chunks, register_type(left))?;
    let b = it.vector(2, chunks, register_type(right))?;
    let c = it.vector(3, registers(rows * 8, addend), register_type(addend))?;

    let saturation = if saturates { ".satfinite" } else { "" };
    let form = format!(
        "mma.m{rows}n8k{depth}.{}{saturation}.{}",
        layouts.join("."),
        types.map(|it| it.0).join(".")
    );
    let ty = it.b.module.int(register_type(result).bits()).vector(registers(rows * 8, result));
    let results = known(it.b, &form, ty, &[&a[..], &b, &c].concat(), |_, all| {
        let (left, rest) = all.split_at(a.len());
        let (right, addends) = rest.split_at(chunks);
        let mut sums: Vec<_> = addends.iter().flat_map(|&it| elements(it, addend)).collect();
        match is_voltas {
            true => product.add_by_pairs_of_quads([left, right], &mut sums),
            false => product.add_by_tiles([left, right], &mut sums),
        }
        product.packed(sums)
    });
    it.vector_result(register_type(result), &results.parts())
}

fn add_products<'m>(sum: &mut Expr<'m>, row: &[Expr<'m>], column: &[Expr<'m>]) {
    for (&x, &y) in row.iter().zip(column) {
        *sum = if x.is_float() { fused(x, y, *sum) } else { *sum + x * y };
    }
}

impl Product {
    /// A lane's results are in its quad's row of each tile, in the two columns of its place in the quad.
    fn add_by_tiles<'m>(self, [a, b]: [&[Expr<'m>]; 2], sums: &mut [Expr<'m>]) {
        let own = lane(a[0].builder());
        let gather = |register: Expr<'m>, quad: Expr<'m>, ty: Ty| -> Vec<Expr<'m>> {
            (0..4).flat_map(|place| elements(from_lane(register, quad * 4 + place), ty)).collect()
        };
        for (tiles, &chunk) in a.chunks(a.len() / b.len()).zip(b) {
            let columns = [0, 1].map(|column| gather(chunk, (own & 3) * 2 + column, self.right));
            for (&tile, sums) in tiles.iter().zip(sums.chunks_mut(2)) {
                let row = gather(tile, own >> 2, self.left);
                sums.iter_mut()
                    .zip(&columns)
                    .for_each(|(sum, column)| add_products(sum, &row, column));
            }
        }
    }

    /// Each of Volta's products is made by a quad and the one 16 lanes on. The first quad has rows and
    /// columns 0 to 3, and the second the rest.
    fn add_by_pairs_of_quads<'m>(self, factors: [&[Expr<'m>]; 2], sums: &mut [Expr<'m>]) {
        let own = lane(sums[0].builder());
        // Some rows of the left factor, or columns of the right one, by their places in a quad.
        let lines = |side: usize, quad: Expr<'m>, places: &[Expr<'m>]| -> Vec<Vec<_>> {
            let held =
                factors[side][0].resize(64, false) | factors[side][1].resize(64, false) << 32;
            if self.is_along[side] {
                return places
                    .iter()
                    .map(|&at| elements(from_lane(held, quad + at), self.left))
                    .collect();
            }
            let across = [0, 1, 2, 3].map(|step| from_lane(held, quad + step));
            let pick = |all: Expr<'m>, at: Expr<'m>| {
                decode((all >> (at << 4).resize(64, false)).resize(16, false), Format::Half)
            };
            places.iter().map(|&at| across.map(|all| pick(all, at)).into()).collect()
        };
        let (row_places, places) = match self.result.bits() {
            16 => (vec![own & 3], [0, 1, 2, 3].map(|place| own.like(place)).into()),
            _ => (vec![own & 1, own & 1 | 2], vec![own & 2, own & 2 | 1]),
        };
        let rows = lines(0, own & 28, &row_places);
        let columns = [lines(1, own & 12, &places), lines(1, own & 12 | 16, &places)];
        for (index, sum) in sums.iter_mut().enumerate() {
            add_products(
                sum,
                &rows[index % 4 / places.len()],
                &columns[index / 4][index % places.len()],
            );
        }
    }

    /// The results' registers, as a vector.
    fn packed(self, sums: Vec<Expr<'_>>) -> Expr<'_> {
        let bits = sums.into_iter().map(|sum| match self.result.format() {
            Some(format) => encode(sum, format, Rounding::Nearest),
            None if self.saturates => saturate(sum, true, self.result),
            None => sum,
        });
        let bits: Vec<_> = bits
            .map(|it| bits_of(it.builder(), it.value).resize(self.result.bits(), false))
            .collect();
        match self.result.bits() {
            16 => {
                Expr::vector(&Vec::from_iter(bits.chunks(2).map(|pair| halves(pair[0], pair[1]))))
            }
            _ => Expr::vector(&bits),
        }
    }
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
