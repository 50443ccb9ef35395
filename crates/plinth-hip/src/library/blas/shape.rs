//! The ways in which BLAS stores matrices.

use super::parameter::Transpose;
use crate::error::Result;
use crate::library::layout::{Layout, Slant};

impl Transpose {
    /// The shape that is stored, for a matrix of this shape after the operation.
    pub fn of(self, [rows, columns]: [usize; 2]) -> [usize; 2] {
        if self == Self::No { [rows, columns] } else { [columns, rows] }
    }
}

pub fn triangle(n: usize, leading: usize, is_upper: bool, is_unit: bool) -> Result<Layout> {
    let (all, skipped) = (n as isize, isize::from(is_unit));
    let (first, end) = if is_upper { (-all, 1 - skipped) } else { (skipped, all) };
    Ok(Layout::matrix([n, n], leading)?.slanted(Slant { rows: 0..n, first, end, step: 1 }))
}

pub fn packed(n: usize) -> Layout {
    Layout::vector(n * (n + 1) / 2, 1)
}

/// Each diagonal is a row, the highest first.
pub fn band([m, n]: [usize; 2], below: usize, above: usize, leading: usize) -> Result<Layout> {
    let (rows, first) = (below + above + 1, above as isize);
    let slant = Slant { rows: 0..rows, first, end: first + m as isize, step: -1 };
    Ok(Layout::matrix([rows, n], leading)?.slanted(slant))
}

/// The band of a triangle, with `k` diagonals beside the main one.
pub fn half_band(
    n: usize,
    k: usize,
    leading: usize,
    is_upper: bool,
    is_unit: bool,
) -> Result<Layout> {
    let skipped = usize::from(is_unit);
    let (rows, first) =
        if is_upper { (0..k + 1 - skipped, k as isize) } else { (skipped..k + 1, 0) };
    let slant = Slant { rows, first, end: first + n as isize, step: -1 };
    Ok(Layout::matrix([k + 1, n], leading)?.slanted(slant))
}
