//! Batches of Fourier transforms of strided arrays, one axis at a time, with RustFFT's transforms of
//! lines. Nothing is normalised. Axis 0 is the batch.

mod lines;

use std::collections::TryReserveError;
use std::sync::Arc;

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftNum, FftPlanner};

use crate::lines::{Pass, View, zeros};

pub type Result<T = ()> = std::result::Result<T, TryReserveError>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Forward,
    Inverse,
    /// Forward. The output has only the first `n / 2 + 1` elements of the last axis.
    FromReal,
    /// Its inverse.
    ToReal,
}

/// Where an array is, and how many elements lie between neighbours along each axis.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub address: usize,
    pub strides: &'a [usize],
}

pub trait Transform: Send + Sync {
    /// The arrays may overlap in any way. Otherwise `from` is left as it was.
    ///
    /// # Safety
    /// Both are aligned and hold the transform's shape, and nothing else uses them meanwhile.
    unsafe fn run(&self, from: Array, to: Array, threads: usize) -> Result;
}

/// `shape` has the size of the batch and then at least one length. None is 0.
pub fn plan(kind: Kind, shape: &[usize], is_double: bool) -> Box<dyn Transform> {
    match is_double {
        true => Box::new(Plan::<f64>::new(kind, shape)),
        false => Box::new(Plan::<f32>::new(kind, shape)),
    }
}

/// The shape of the complex side of a real transform.
pub fn halved(shape: &[usize]) -> Vec<usize> {
    let last = shape.len() - 1;
    shape[..last].iter().copied().chain([shape[last] / 2 + 1]).collect()
}

/// The strides of an array without gaps.
pub fn dense(shape: &[usize]) -> Vec<usize> {
    (1..=shape.len()).map(|axis| shape[axis..].iter().product()).collect()
}

enum LastAxis<T> {
    Complex(Arc<dyn Fft<T>>),
    FromReal(Arc<dyn RealToComplex<T>>),
    ToReal(Arc<dyn ComplexToReal<T>>),
}

struct Plan<T> {
    shape: Vec<usize>,
    /// For the axes between the batch and the last.
    others: Vec<Arc<dyn Fft<T>>>,
    last: LastAxis<T>,
}

impl<T: FftNum + Default> Plan<T> {
    fn new(kind: Kind, shape: &[usize]) -> Self {
        let mut planner = FftPlanner::new();
        let mut complex = |&length: &usize| match kind {
            Kind::Forward | Kind::FromReal => planner.plan_fft_forward(length),
            Kind::Inverse | Kind::ToReal => planner.plan_fft_inverse(length),
        };
        let axis = shape.len() - 1;
        let last = match kind {
            Kind::Forward | Kind::Inverse => LastAxis::Complex(complex(&shape[axis])),
            Kind::FromReal => {
                LastAxis::FromReal(RealFftPlanner::new().plan_fft_forward(shape[axis]))
            }
            Kind::ToReal => LastAxis::ToReal(RealFftPlanner::new().plan_fft_inverse(shape[axis])),
        };
        Self { shape: shape.into(), others: shape[1..axis].iter().map(complex).collect(), last }
    }
}

/// # Safety
/// As for [`Transform::run`].
unsafe fn along<'a, 'v, T: FftNum + Default>(
    ffts: impl Iterator<Item = (usize, &'a Arc<dyn Fft<T>>)>,
    mut from: View<'v, Complex<T>>,
    to: View<'v, Complex<T>>,
    threads: usize,
) -> Result {
    for (axis, fft) in ffts {
        let scratch = fft.get_outofplace_scratch_len();
        // SAFETY: guaranteed by the caller.
        unsafe {
            Pass { from, to, axis, scratch, threads }
                .run(|from, to, scratch| fft.process_outofplace_with_scratch(from, to, scratch))
        }?;
        from = to;
    }
    Ok(())
}

impl<T: FftNum + Default> Transform for Plan<T> {
    unsafe fn run(&self, from: Array, to: Array, threads: usize) -> Result {
        let (shape, half) = (&self.shape[..], &halved(&self.shape)[..]);
        let (axis, others) = (shape.len() - 1, (1..).zip(&self.others));
        // The real transforms' only errors are wrong lengths, and imaginary parts that a real
        // signal's spectrum cannot have. They ignore those, as cuFFT does.
        // SAFETY: guaranteed by the caller, and `between` outlives its view.
        unsafe {
            match &self.last {
                LastAxis::Complex(fft) => {
                    let all = [(axis, fft)].into_iter().chain(others);
                    along(all, View::new(from, shape), View::new(to, shape), threads)
                }
                LastAxis::FromReal(fft) => {
                    let (from, to) = (View::new(from, shape), View::new(to, half));
                    Pass { from, to, axis, scratch: fft.get_scratch_len(), threads }
                        .run(|from, to, scratch| _ = fft.process_with_scratch(from, to, scratch))?;
                    along(others, to, to, threads)
                }
                LastAxis::ToReal(fft) => {
                    let (mut from, to) = (View::new(from, half), View::new(to, shape));
                    let (strides, mut between) = (dense(half), Vec::<Complex<T>>::new());
                    if !self.others.is_empty() {
                        between = zeros(half.iter().product())?;
                        let address = between.as_mut_ptr() as usize;
                        let view = View::new(Array { address, strides: &strides }, half);
                        along(others, from, view, threads)?;
                        from = view;
                    }
                    let done = Pass { from, to, axis, scratch: fft.get_scratch_len(), threads }
                        .run(|from, to, scratch| _ = fft.process_with_scratch(from, to, scratch));
                    drop(between);
                    done
                }
            }
        }
    }
}
