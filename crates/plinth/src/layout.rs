//! Where an array's elements lie in its storage.
//!
//! Each method turns a layout that stays within its storage into another that does, or fails.
//! Kernels check no bounds, so the crate's safety rests on that.

use ndarray::SliceInfoElem;

use crate::{Error, Result};

/// Keeps a kernel's strides within any device's room for arguments.
pub(crate) const MAX_RANK: usize = 16;
/// Keeps sizes in bytes, and sums of a few offsets, far from overflow.
const MAX_ELEMENTS: usize = 1 << 56;

/// Strides and the offset count elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub shape: Vec<usize>,
    pub strides: Vec<isize>,
    pub offset: isize,
}

/// Refuses a shape past the limits. Empty axes count as 1, so that any part of a shape passes too.
pub(crate) fn check_shape(shape: &[usize]) -> Result<()> {
    let elements = shape.iter().try_fold(1usize, |product, &len| product.checked_mul(len.max(1)));
    if shape.len() > MAX_RANK || elements.is_none_or(|elements| elements > MAX_ELEMENTS) {
        return Err(Error::TooLarge(shape.to_vec()));
    }
    Ok(())
}

/// Refuses axes that `shape` lacks, and repeated ones.
pub(crate) fn check_axes(shape: &[usize], axes: &[usize]) -> Result<()> {
    let bad = |(i, axis): (usize, &usize)| *axis >= shape.len() || axes[..i].contains(axis);
    if axes.iter().enumerate().any(bad) {
        return Err(Error::Axes { axes: axes.to_vec(), shape: shape.to_vec() });
    }
    Ok(())
}

/// The shape that two broadcast to, by NumPy's rule.
pub(crate) fn broadcast_shapes(left: &[usize], right: &[usize]) -> Result<Vec<usize>> {
    let (long, short) = if left.len() >= right.len() { (left, right) } else { (right, left) };
    let mut shape = long.to_vec();
    for (len, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        if *len == 1 {
            *len = other;
        } else if other != 1 && other != *len {
            return Err(Error::shape("broadcast", left, right));
        }
    }
    check_shape(&shape)?;
    Ok(shape)
}

impl Layout {
    /// Row-major, from the start of the storage.
    pub fn dense(shape: &[usize]) -> Result<Self> {
        check_shape(shape)?;
        let stride = |axis: usize| shape[axis + 1..].iter().product::<usize>() as isize;
        Ok(Self {
            shape: shape.to_vec(),
            strides: (0..shape.len()).map(stride).collect(),
            offset: 0,
        })
    }

    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    fn axes(&self) -> impl DoubleEndedIterator<Item = (usize, isize)> {
        self.shape.iter().copied().zip(self.strides.iter().copied())
    }

    /// Whether the elements are consecutive, in row-major order.
    pub fn is_contiguous(&self) -> bool {
        let next = |expected, (len, stride): (usize, isize)| {
            (len == 1 || stride == expected).then(|| expected * len as isize)
        };
        self.len() == 0 || self.axes().rev().try_fold(1, next).is_some()
    }

    /// Whether several indices name one element, so that it cannot be written.
    pub fn repeats(&self) -> bool {
        self.axes().any(|(len, stride)| len > 1 && stride == 0)
    }

    /// The strides that read this layout as one of `shape`, to which it broadcasts.
    pub fn strides_in(&self, shape: &[usize]) -> Vec<isize> {
        let mut strides = vec![0; shape.len() - self.shape.len()];
        strides.extend(self.axes().map(|(len, stride)| if len == 1 { 0 } else { stride }));
        strides
    }

    pub fn broadcast(&self, shape: &[usize]) -> Result<Self> {
        if broadcast_shapes(&self.shape, shape)? != shape {
            return Err(Error::shape("broadcast", &self.shape, shape));
        }
        Ok(Self { shape: shape.to_vec(), strides: self.strides_in(shape), offset: self.offset })
    }

    /// `axes` is a permutation of the layout's own.
    pub fn permute(&self, axes: &[usize]) -> Self {
        let (shape, strides) = axes.iter().map(|&a| (self.shape[a], self.strides[a])).unzip();
        Self { shape, strides, offset: self.offset }
    }

    /// Slices as ndarray does: a negative index counts from the end, and a negative step walks its
    /// range backwards.
    pub fn slice(&self, slices: &[SliceInfoElem]) -> Result<Self> {
        let named = slices.iter().filter(|slice| !slice.is_new_axis()).count();
        if named != self.shape.len() {
            return Err(Error::Slice(format!("{named} axes, for shape {:?}", self.shape)));
        }
        let (mut axes, mut offset, mut axis) = (Vec::new(), self.offset, 0);
        for slice in slices {
            match *slice {
                SliceInfoElem::NewAxis => {
                    axes.push((1, 0));
                    continue;
                }
                SliceInfoElem::Index(index) => {
                    offset += self.resolve(axis, index, 1)? * self.strides[axis];
                }
                SliceInfoElem::Slice { step: 0, .. } => {
                    return Err(Error::Slice(format!("a step of zero on axis {axis}")));
                }
                SliceInfoElem::Slice { start, end, step } => {
                    let stride = self.strides[axis];
                    let start = self.resolve(axis, start, 0)?;
                    let end = self.resolve(axis, end.unwrap_or(self.shape[axis] as isize), 0)?;
                    let len = ((end - start).max(0) as usize).div_ceil(step.unsigned_abs());
                    if len > 0 {
                        offset += stride * if step > 0 { start } else { end - 1 };
                    }
                    axes.push((len, if len > 1 { stride * step } else { stride }));
                }
            }
            axis += 1;
        }
        let (shape, strides): (Vec<_>, _) = axes.into_iter().unzip();
        check_shape(&shape)?;
        Ok(Self { shape, strides, offset })
    }

    /// The position of `index`, which must have `room` elements at or after it.
    fn resolve(&self, axis: usize, index: isize, room: isize) -> Result<isize> {
        let len = self.shape[axis];
        let position = if index < 0 { index + len as isize } else { index };
        if !(0..=len as isize - room).contains(&position) {
            return Err(Error::Index { index: index as i128, axis, len });
        }
        Ok(position)
    }
}
