//! `GemmEx` and its kin. Narrow matrices are widened, multiplied as floats, and rounded once.
//! Integers are multiplied as doubles, which hold their sums exactly.

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::blis::Blis;
use super::extensions::Matrix;
use super::parameter::Transpose;
use super::{Addresses, Method, Routine, Slot};
use crate::error::{Result, error, fail};
use crate::library::foreign::Function;
use crate::library::layout::Layout;

/// The values of `hipDataType` that a product takes.
pub mod data {
    pub const F32: i32 = 0;
    pub const F64: i32 = 1;
    pub const F16: i32 = 2;
    pub const I8: i32 = 3;
    pub const C32: i32 = 4;
    pub const C64: i32 = 5;
    pub const I32: i32 = 10;
    pub const BF16: i32 = 14;
}

/// The plain values of `hipblasComputeType_t`. The next after each is its pedantic form.
pub mod compute {
    pub const F16: i32 = 64;
    pub const F32: i32 = 68;
    pub const F64: i32 = 70;
    pub const I32: i32 = 72;
    /// They allow a product of floats to round its factors.
    pub const FAST_F32: [i32; 3] = [74, 75, 77];
}

/// The compute type that a program means, which may have given a data type.
pub fn compute_type(value: i32) -> i32 {
    match value {
        data::F16 => compute::F16,
        data::F32 | data::C32 => compute::F32,
        data::F64 | data::C64 => compute::F64,
        data::I32 => compute::I32,
        other => other,
    }
}

fn bytes(kind: i32) -> usize {
    match kind {
        data::I8 => 1,
        data::F16 | data::BF16 => 2,
        data::F32 | data::I32 => 4,
        data::F64 | data::C32 => 8,
        _ => 16,
    }
}

/// The arguments that all general products have.
#[derive(Clone, Copy)]
pub struct Product {
    pub operations: [Transpose; 2],
    /// `m`, `n` and `k`.
    pub sizes: [usize; 3],
    /// `alpha` and `beta`.
    pub factors: [Slot; 2],
    pub matrices: [Matrix; 3],
}

impl Product {
    fn shapes(&self) -> [[usize; 2]; 3] {
        let [m, n, k] = self.sizes;
        [self.operations[0].of([m, k]), self.operations[1].of([k, n]), [m, n]]
    }

    pub fn describe(&self, routine: &mut Routine) -> Result {
        let layout = |index: usize| Layout::matrix(self.shapes()[index], self.matrices[index].1);
        let ([alpha, beta], [a, b, c]) = (self.factors, self.matrices.map(|it| it.0));
        routine.reads_for(alpha, a, layout(0)?);
        routine.reads_for(alpha, b, layout(1)?);
        routine.adds_to(beta, c, layout(2)?);
        Ok(())
    }

    /// For matrices of these data types, whose factors have not been read yet.
    pub fn mixed(
        self,
        routine: &mut Routine,
        kinds: [i32; 3],
        compute_type: i32,
    ) -> Result<Method> {
        use data::*;
        let plain = if compute::FAST_F32.contains(&compute_type) {
            compute::F32
        } else {
            compute_type & !1
        };
        let (factor, prefix) = match (plain, kinds) {
            (compute::F16, [F16, F16, F16]) => (F16, "s"),
            (compute::I32, [I8, I8, I32]) => (I32, "d"),
            (
                compute::F32,
                [F16, F16, F16 | F32] | [BF16, BF16, BF16 | F32] | [I8, I8, F32] | [F32, F32, F32],
            ) => (F32, "s"),
            (compute::F32, [C32, C32, C32]) => (C32, "c"),
            (compute::F64, [F64, F64, F64]) => (F64, "d"),
            (compute::F64, [C64, C64, C64]) => (C64, "z"),
            _ => fail!(
                NotSupported,
                "no product has the data types {kinds:?} and the compute type {compute_type}"
            ),
        };
        for slot in self.factors {
            routine.scalar(slot, bytes(factor))?;
        }
        for ((slot, _), kind) in self.matrices.into_iter().zip(kinds) {
            routine.operand(slot).layout.element = bytes(kind);
        }
        self.describe(routine)?;
        let gemm = Blis::get()?.fortran(prefix, "gemm")?;
        // SAFETY: the operands have been checked, with these types.
        Ok(Box::new(move |at| unsafe {
            match kinds[0] {
                I8 if factor == I32 => self.widened::<f64>(gemm, at, kinds, factor),
                I8 | F16 | BF16 => self.widened::<f32>(gemm, at, kinds, factor),
                _ => Ok(_ = gemm.call(&at.standard())),
            }
        }))
    }

    /// # Safety
    /// The operands have these types.
    unsafe fn widened<T: Wide>(
        &self,
        gemm: Function,
        at: &Addresses,
        kinds: [i32; 3],
        factor: i32,
    ) -> Result {
        let shapes = self.shapes();
        if shapes[2].contains(&0) {
            return Ok(());
        }
        let column = |index: usize, column: usize| {
            let (slot, leading) = self.matrices[index];
            at[slot] + column * leading * bytes(kinds[index])
        };
        let mut factors = [T::default(); 2];
        for (value, slot) in factors.chunks_mut(1).zip(self.factors) {
            // SAFETY: guaranteed by the caller.
            unsafe { T::load(factor, at[slot], value) };
        }
        let (mut arguments, mut wide) = (at.standard(), [const { Vec::new() }; 3]);
        let leading = shapes.map(|[rows, _]| rows.max(1) as i32);
        for (index, [rows, columns]) in shapes.into_iter().enumerate() {
            let values = &mut wide[index];
            values
                .try_reserve_exact(rows * columns)
                .map_err(|cause| error!(OutOfMemory, "{cause}"))?;
            values.resize(rows * columns, T::default());
            if factors[index / 2] != T::default() {
                for (number, to) in values.chunks_mut(rows.max(1)).enumerate() {
                    // SAFETY: guaranteed by the caller.
                    unsafe { T::load(kinds[index], column(index, number), to) };
                }
            }
            let position = [6, 8, 11][index];
            arguments[position] = values.as_mut_ptr() as usize;
            arguments[position + 1] = &raw const leading[index] as usize;
        }
        (arguments[5], arguments[10]) =
            (&raw const factors[0] as usize, &raw const factors[1] as usize);
        // SAFETY: these are `gemm`'s positions, and the result has room.
        unsafe {
            gemm.call(&arguments);
            for (number, from) in wide[2].chunks(shapes[2][0]).enumerate() {
                T::store(kinds[2], column(2, number), from);
            }
        }
        Ok(())
    }
}

/// What narrow values are multiplied as. The caller guarantees aligned values at each address.
trait Wide: Copy + Default + PartialEq {
    unsafe fn load(kind: i32, from: usize, to: &mut [Self]);
    unsafe fn store(kind: i32, to: usize, from: &[Self]);
}

/// # Safety
/// There are that many aligned values at `address`, which nothing writes meanwhile.
unsafe fn values<'a, T>(address: usize, count: usize) -> &'a [T] {
    // SAFETY: guaranteed by the caller.
    unsafe { std::slice::from_raw_parts(address as _, count) }
}

/// # Safety
/// The same, and nothing reads them.
unsafe fn room<'a, T>(address: usize, count: usize) -> &'a mut [T] {
    // SAFETY: guaranteed by the caller.
    unsafe { std::slice::from_raw_parts_mut(address as _, count) }
}

fn convert<From: Copy, To>(from: &[From], to: &mut [To], convert: impl Fn(From) -> To) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = convert(from);
    }
}

impl Wide for f32 {
    unsafe fn load(kind: i32, from: usize, to: &mut [Self]) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            match kind {
                data::F16 => values::<f16>(from, to.len()).convert_to_f32_slice(to),
                data::BF16 => values::<bf16>(from, to.len()).convert_to_f32_slice(to),
                data::I8 => convert(values::<i8>(from, to.len()), to, Self::from),
                _ => to.copy_from_slice(values(from, to.len())),
            }
        }
    }

    unsafe fn store(kind: i32, to: usize, from: &[Self]) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            match kind {
                data::F16 => room::<f16>(to, from.len()).convert_from_f32_slice(from),
                data::BF16 => room::<bf16>(to, from.len()).convert_from_f32_slice(from),
                _ => room(to, from.len()).copy_from_slice(from),
            }
        }
    }
}

impl Wide for f64 {
    unsafe fn load(kind: i32, from: usize, to: &mut [Self]) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            match kind {
                data::I8 => convert(values::<i8>(from, to.len()), to, Self::from),
                _ => convert(values::<i32>(from, to.len()), to, Self::from),
            }
        }
    }

    unsafe fn store(_: i32, to: usize, from: &[Self]) {
        // SAFETY: guaranteed by the caller.
        convert(from, unsafe { room(to, from.len()) }, |sum| sum as i64 as i32);
    }
}
