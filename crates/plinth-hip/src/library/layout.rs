//! Which bytes an operand has: exactly those that its routine may read or write.

use std::ops::Range;

use crate::error::{Result, ensure, error};
use crate::properties::MAX_PITCH;
use crate::strided::{Strided, Triple};

/// Its stride counts elements.
#[derive(Clone, Copy)]
pub struct Axis {
    pub count: usize,
    pub stride: usize,
}

/// Of a matrix's column `j`, the rows from `first + step * j` to `end + step * j` that are in `rows`.
#[derive(Clone)]
pub struct Slant {
    pub rows: Range<usize>,
    pub first: isize,
    pub end: isize,
    pub step: isize,
}

#[derive(Clone, Default)]
pub struct Layout {
    /// The bytes of an element.
    pub element: usize,
    axes: Vec<Axis>,
    /// Narrows the matrix that the first two axes form.
    slant: Option<Slant>,
}

/// Rows of `width` bytes, of which the first is at `offset`.
pub struct Run {
    pub offset: usize,
    pub width: usize,
    pub rows: usize,
    pub pitch: usize,
}

impl Layout {
    pub fn vector(count: usize, increment: isize) -> Self {
        Self::default().with(Axis { count, stride: increment.unsigned_abs() })
    }

    /// Stored by columns.
    pub fn matrix([rows, columns]: [usize; 2], leading: usize) -> Result<Self> {
        let least = rows.max(1);
        ensure!(leading >= least, "a leading dimension is {leading}, and must be at least {least}");
        Ok(Self::vector(rows, 1).with(Axis { count: columns, stride: leading }))
    }

    pub fn with(mut self, axis: Axis) -> Self {
        self.axes.push(axis);
        self
    }

    pub fn slanted(self, slant: Slant) -> Self {
        Self { slant: Some(slant), ..self }
    }

    pub fn of(self, element: usize) -> Self {
        Self { element, ..self }
    }

    pub fn bytes(&self) -> usize {
        self.axes.iter().fold(self.element, |bytes, axis| bytes.saturating_mul(axis.count))
    }

    /// The bytes from its first to its last.
    pub fn span(&self) -> Result<usize> {
        if self.bytes() == 0 {
            return Ok(0);
        }
        let add =
            |sum: usize, axis: &Axis| sum.checked_add(axis.stride.checked_mul(axis.count - 1)?);
        let span = self.axes.iter().try_fold(1, add).and_then(|it| it.checked_mul(self.element));
        span.ok_or_else(|| error!(InvalidValue, "the size overflows"))
    }

    /// Checks that it stays inside the allocation at `address`.
    pub fn check(&self, address: usize) -> Result {
        let span = self.span()?;
        if span > 0 {
            Strided { address, ..Strided::default() }.check(Triple::new(span, 1, 1))?;
            // An element of 8 bytes may be two floats.
            let alignment = self.element.min(4);
            ensure!(address.is_multiple_of(alignment), "{address:#x} is misaligned");
        }
        Ok(())
    }

    /// Visits few runs that together have its bytes. It must have been checked.
    pub fn for_each_run(&self, mut visit: impl FnMut(Run) -> Result) -> Result {
        let element = self.element;
        if self.bytes() == 0 {
            return Ok(());
        }
        if let Some(Slant { rows, first, end, step }) = &self.slant {
            let columns = self.axes[1];
            return offsets(&self.axes[2..]).try_for_each(|matrix| {
                (0..columns.count).try_for_each(|column| {
                    let row = |at: &isize| (at + step * column as isize).max(0) as usize;
                    let part = row(first).max(rows.start)..row(end).min(rows.end);
                    let offset = (matrix + column * columns.stride + part.start) * element;
                    let width = part.len() * element;
                    if width == 0 {
                        Ok(())
                    } else {
                        visit(Run { offset, width, rows: 1, pitch: width })
                    }
                })
            });
        }
        let mut axes = self.axes.clone();
        axes.retain(|axis| axis.count > 1 && axis.stride > 0);
        axes.sort_by_key(|axis| axis.stride);
        let (mut rest, mut width) = (&axes[..], 1);
        while let [axis, others @ ..] = rest
            && axis.stride <= width
        {
            (rest, width) = (others, width + axis.stride * (axis.count - 1));
        }
        let mut rows = Axis { count: 1, stride: width };
        if let [axis, others @ ..] = rest
            && axis.stride * element < MAX_PITCH
        {
            (rest, rows) = (others, *axis);
        }
        let (width, pitch, rows) = (width * element, rows.stride * element, rows.count);
        offsets(rest).try_for_each(|at| visit(Run { offset: at * element, width, rows, pitch }))
    }
}

/// The offset of each combination of indices, in elements.
fn offsets(axes: &[Axis]) -> impl Iterator<Item = usize> {
    (0..axes.iter().map(|axis| axis.count).product()).map(|index: usize| {
        let add =
            |(sum, rest), axis: &Axis| (sum + rest % axis.count * axis.stride, rest / axis.count);
        axes.iter().fold((0, index), add).0
    })
}
