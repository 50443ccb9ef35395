//! Routines on vectors.

use super::routines;
use crate::error::Result;
use crate::library::blas::parameter::*;
use crate::library::blas::{Method, Routine, Slot, extensions};
use crate::library::layout::Layout;

fn sum<T: Element<Real: Real>>(
    it: &mut Routine,
    name: &str,
    n: usize,
    vectors: &[(Slot, isize)],
    result: Slot,
) -> Result<Method> {
    let n = if let [(_, ..=0)] = vectors { 0 } else { n };
    for &(slot, step) in vectors {
        it.reads(slot, Layout::vector(n, step));
    }
    it.sum_in_pieces::<T>(name, n, vectors.to_vec(), result)
}

fn update(it: &mut Routine, name: &str, n: usize, vectors: [(Slot, isize); 2]) -> Result<Method> {
    for (slot, step) in vectors {
        it.updates(slot, Layout::vector(n, step));
    }
    it.standard(name)
}

routines! {
    fn amax(n: Length, x: Input<T>, incx: Step, result: Answer<i32>)
    for ["Is" f32, "Id" f64, "Ic" C32, "Iz" C64] |it| {
        let layout = it.sole_vector(n, incx);
        it.reads(x, layout);
        // This form stores its result, where the other returns it.
        it.standard("amaxsub")
    }

    fn amin(n: Length, x: Input<T>, incx: Step, result: Answer<i32>)
    for ["Is" f32, "Id" f64, "Ic" C32, "Iz" C64] |it| {
        let layout = it.sole_vector(n, incx);
        it.reads(x, layout);
        Ok(extensions::least::<T>(n, x, incx, result))
    }

    fn asum(n: Length, x: Input<T>, incx: Step, result: Answer<R>)
    for ["S" f32, "D" f64, "Sc" C32, "Dz" C64] |it| {
        sum::<T>(it, "asum", n, &[(x, incx)], result)
    }

    fn nrm2(n: Length, x: Input<T>, incx: Step, result: Answer<R>)
    for ["S" f32, "D" f64, "Sc" C32, "Dz" C64] |it| {
        sum::<T>(it, "nrm2", n, &[(x, incx)], result)
    }

    fn dot(n: Length, x: Input<T>, incx: Step, y: Input<T>, incy: Step, result: Answer<T>) for real |it| {
        sum::<T>(it, "dot", n, &[(x, incx), (y, incy)], result)
    }

    fn dotu(n: Length, x: Input<T>, incx: Step, y: Input<T>, incy: Step, result: Answer<T>) for complex |it| {
        sum::<T>(it, "dotu", n, &[(x, incx), (y, incy)], result)
    }

    fn dotc(n: Length, x: Input<T>, incx: Step, y: Input<T>, incy: Step, result: Answer<T>) for complex |it| {
        sum::<T>(it, "dotc", n, &[(x, incx), (y, incy)], result)
    }

    fn axpy(n: Length, alpha: Scalar<T>, x: Input<T>, incx: Step, y: Output<T>, incy: Step) for all |it| {
        it.reads_for(alpha, x, Layout::vector(n, incx));
        it.updates(y, Layout::vector(n, incy));
        it.standard("axpy")
    }

    fn copy(n: Length, x: Input<T>, incx: Step, y: Output<T>, incy: Step) for all |it| {
        it.reads(x, Layout::vector(n, incx));
        it.writes(y, Layout::vector(n, incy));
        it.standard("copy")
    }

    fn scal(n: Length, alpha: Scalar<T>, x: Output<T>, incx: Step) for all |it| {
        let layout = it.sole_vector(n, incx);
        it.adds_to(alpha, x, layout);
        it.standard("scal")
    }

    fn scal(n: Length, alpha: Scalar<R>, x: Output<T>, incx: Step) for ["Cs" C32, "Zd" C64] |it| {
        let layout = it.sole_vector(n, incx);
        it.adds_to(alpha, x, layout);
        it.standard("scal")
    }

    fn swap(n: Length, x: Output<T>, incx: Step, y: Output<T>, incy: Step) for all |it| {
        update(it, "swap", n, [(x, incx), (y, incy)])
    }

    fn rot(n: Length, x: Output<T>, incx: Step, y: Output<T>, incy: Step, c: Scalar<R>, s: Scalar<T>)
    for all |it| {
        update(it, "rot", n, [(x, incx), (y, incy)])
    }

    fn rot(n: Length, x: Output<T>, incx: Step, y: Output<T>, incy: Step, c: Scalar<R>, s: Scalar<R>)
    for ["Cs" C32, "Zd" C64] |it| {
        update(it, "rot", n, [(x, incx), (y, incy)])
    }

    fn rotm(n: Length, x: Output<T>, incx: Step, y: Output<T>, incy: Step, param: Scalar<[T; 5]>)
    for real |it| {
        update(it, "rotm", n, [(x, incx), (y, incy)])
    }

    fn rotg(a: Variable<T>, b: Variable<T>, c: Answer<R>, s: Answer<T>) for all |it| {
        it.standard("rotg")
    }

    fn rotmg(d1: Variable<T>, d2: Variable<T>, x1: Variable<T>, y1: Scalar<T>, param: Answer<[T; 5]>)
    for real |it| {
        it.standard("rotmg")
    }
}
