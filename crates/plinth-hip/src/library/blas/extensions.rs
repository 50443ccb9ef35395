//! The routines that cuBLAS has and Fortran's BLAS lacks, or has in another form.

use super::blis::Blis;
use super::parameter::{Element, Real, Transpose};
use super::{Method, Routine, Slot};
use crate::error::Result;

/// An argument, with its leading dimension.
pub type Matrix = (Slot, usize);

/// How BLIS's functions on matrices begin, for a dense one: the offset and kind of its diagonal,
/// its structure, the operation and the result's shape.
fn dense(operation: Transpose, [m, n]: [usize; 2]) -> [usize; 6] {
    [0, 0, 0xe0, [0, 0x08, 0x18][operation as usize], m, n]
}

fn reference<T>(value: &T) -> usize {
    std::ptr::from_ref(value) as usize
}

/// BLIS keeps one running sum, which in single precision stops growing after 2^24 terms.
const PIECE: usize = 512;

/// The real and the imaginary part.
///
/// # Safety
/// There is a `T` at `address`.
unsafe fn parts<T: Element<Real: Real>>(address: usize) -> [f64; 2] {
    // SAFETY: guaranteed by the caller.
    let part = |index| unsafe { (address as *const T::Real).add(index).read_unaligned() }.into();
    [part(0), if T::IS_COMPLEX { part(1) } else { 0.0 }]
}

impl Routine {
    /// `asum`, `nrm2` and the dot products. The pieces' results are combined in double precision.
    pub fn sum_in_pieces<T: Element<Real: Real>>(
        &self,
        name: &str,
        n: usize,
        vectors: Vec<(Slot, isize)>,
        result: Slot,
    ) -> Result<Method> {
        let function = Blis::get()?.fortran(self.prefix, &format!("{name}sub"))?;
        let combine = if name == "nrm2" { f64::hypot } else { |a, b| a + b };
        let bytes = if vectors.len() == 1 { size_of::<T::Real>() } else { T::BYTES };
        Ok(Box::new(move |at| {
            let (mut arguments, mut total) = (at.standard(), [0.0; 2]);
            for first in (0..n).step_by(PIECE) {
                let (length, mut piece) = (PIECE.min(n - first), [T::Real::default(); 2]);
                for &(slot, step) in &vectors {
                    let lowest = if step < 0 { n - first - length } else { first };
                    arguments[slot.0] = at[slot] + lowest * step.unsigned_abs() * T::BYTES;
                }
                let length = length as i32;
                (arguments[0], arguments[result.0]) = (reference(&length), &raw mut piece as usize);
                // SAFETY: the vectors have been checked.
                unsafe { function.call(&arguments) };
                total = [0, 1].map(|part| combine(total[part], piece[part].into()));
            }
            let total = total.map(T::Real::rounded);
            // SAFETY: so has the result.
            unsafe { (at[result] as *mut u8).copy_from(total.as_ptr().cast(), bytes) };
            Ok(())
        }))
    }

    /// `geam`: the sum of two matrices, each with a factor. Either may be the result's own memory.
    pub fn sum<T: Element<Real: Real>>(
        &self,
        shape: [usize; 2],
        terms: [(Slot, Transpose, Matrix); 2],
        c: Matrix,
    ) -> Result<Method> {
        let steps =
            [Blis::get()?.typed(self.prefix, "scal2m")?, Blis::get()?.typed(self.prefix, "axpym")?];
        let is_unused = terms.map(|(factor, ..)| self.is_zero(factor));
        Ok(Box::new(move |at| {
            let order = if at[terms[1].2.0] == at[c.0] { [1, 0] } else { [0, 1] };
            // SAFETY: the scalars have been checked.
            let [alpha, beta] = terms.map(|(factor, ..)| unsafe { parts::<T>(at[factor]) });
            let both = [0, 1].map(|part| T::Real::rounded(alpha[part] + beta[part]));
            let is_one_term = terms.iter().all(|term| at[term.2.0] == at[c.0]);
            for (step, index) in steps.into_iter().zip(order).take(2 - usize::from(is_one_term)) {
                let (factor, operation, (term, leading)) = terms[index];
                let factor = if is_one_term { reference(&both) } else { at[factor] };
                let from = if is_unused[index] { at[c.0] } else { at[term] };
                let rest = [factor, from, 1, leading, at[c.0], 1, c.1];
                // SAFETY: the operands have been checked.
                unsafe { step.call(&[&dense(operation, shape)[..], &rest].concat()) };
            }
            Ok(())
        }))
    }

    /// `dgmm`: multiplies each row or column by an element of a vector.
    pub fn scale_lines<T: Element>(
        &self,
        is_left: bool,
        [m, n]: [usize; 2],
        a: Matrix,
        (x, step): (Slot, isize),
        c: Matrix,
    ) -> Result<Method> {
        let scale = Blis::get()?.typed(self.prefix, "scal2v")?;
        let (lines, length) = if is_left { (m, n) } else { (n, m) };
        Ok(Box::new(move |at| {
            for line in 0..lines {
                let find = |(slot, leading): Matrix| match is_left {
                    true => [at[slot] + line * T::BYTES, leading],
                    false => [at[slot] + line * leading * T::BYTES, 1],
                };
                let index = if step < 0 { lines - 1 - line } else { line };
                let factor = at[x] + index * step.unsigned_abs() * T::BYTES;
                // SAFETY: the operands have been checked.
                unsafe { scale.call(&[&[0, length, factor][..], &find(a), &find(c)].concat()) };
            }
            Ok(())
        }))
    }

    /// `trmm`, whose result has a place of its own, named by its last two arguments.
    pub fn triangular_product(
        &self,
        shape: [usize; 2],
        alpha: Slot,
        b: Matrix,
        c: Matrix,
    ) -> Result<Method> {
        let (copy, multiply) =
            (Blis::get()?.typed(self.prefix, "copym")?, Blis::get()?.fortran(self.prefix, "trmm")?);
        let is_read = !self.is_zero(alpha);
        Ok(Box::new(move |at| {
            let (mut arguments, places) = (at.standard(), [at[b.0], 1, b.1, at[c.0], 1, c.1]);
            arguments.drain(b.0.0..c.0.0);
            // SAFETY: the operands have been checked.
            unsafe {
                if is_read && at[b.0] != at[c.0] {
                    copy.call(&[dense(Transpose::No, shape), places].concat());
                }
                multiply.call(&arguments);
            }
            Ok(())
        }))
    }

    /// `syrkx` and `herkx`: one triangle of a product. `second` is the transposition that they use.
    pub fn half_product<T: Element>(
        &self,
        (operation, second): (Transpose, Transpose),
        n: usize,
        beta: Slot,
        c: Matrix,
    ) -> Result<Method> {
        let multiply = Blis::get()?.fortran(self.prefix, "gemmt")?;
        let letter = b"NTC"[if operation == Transpose::No { second as usize } else { 0 }];
        let (is_hermitian, part) = (second == Transpose::Conjugate, size_of::<T::Real>());
        Ok(Box::new(move |at| {
            let (mut arguments, mut complex_beta) = (at.standard(), [0u64; 2]);
            // SAFETY: the operands have been checked.
            unsafe {
                if is_hermitian {
                    complex_beta.as_mut_ptr().cast::<u8>().copy_from(at[beta] as _, part);
                    arguments[beta.0] = reference(&complex_beta);
                }
                arguments.insert(2, reference(&letter));
                multiply.call(&arguments);
                for index in (0..n).filter(|_| is_hermitian) {
                    let imaginary = at[c.0] + index * (c.1 + 1) * T::BYTES + part;
                    (imaginary as *mut u8).write_bytes(0, part);
                }
            }
            Ok(())
        }))
    }
}

/// `iamin`: the position, from 1, of the first element whose parts have the least sum of magnitudes.
pub fn least<T: Element<Real: Real>>(n: usize, x: Slot, step: isize, result: Slot) -> Method {
    Box::new(move |at| {
        let size = |index: usize| -> f64 {
            // SAFETY: the vector has been checked.
            unsafe { parts::<T>(at[x] + index * step as usize * T::BYTES) }
                .map(f64::abs)
                .iter()
                .sum()
        };
        let found = (0..n).filter(|_| step > 0).min_by(|&a, &b| size(a).total_cmp(&size(b)));
        // SAFETY: so has the result.
        unsafe {
            (at[result] as *mut i32).write_unaligned(found.map_or(0, |index| index as i32 + 1))
        };
        Ok(())
    })
}
