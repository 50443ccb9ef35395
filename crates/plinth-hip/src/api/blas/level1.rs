//! Routines on vectors.

use super::routines;
use crate::error::Result;
use crate::library::blas::parameter::*;
use crate::library::blas::{Method, Routine, Slot, extensions};
use crate::library::layout::Layout;

fn reduce(it: &mut Routine, name: &str, n: usize, vectors: &[(Slot, isize)]) -> Result<Method> {
    for &(slot, step) in vectors {
        let layout =
            if vectors.len() == 1 { it.sole_vector(n, step) } else { Layout::vector(n, step) };
        it.reads(slot, layout);
    }
    // These forms store their result, where the others return it.
    it.standard(&format!("{name}sub"))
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
        reduce(it, "amax", n, &[(x, incx)])
    }

    fn amin(n: Length, x: Input<T>, incx: Step, result: Answer<i32>)
    for ["Is" f32, "Id" f64, "Ic" C32, "Iz" C64] |it| {
        let layout = it.sole_vector(n, incx);
        it.reads(x, layout);
        Ok(extensions::least::<T>(n, x, incx, result))
    }

    fn asum(n: Length, x: Input<T>, incx: Step, result: Answer<R>)
    for ["S" f32, "D" f64, "Sc" C32, "Dz" C64] |it| {
        reduce(it, "asum", n, &[(x, incx)])
    }

    fn nrm2(n: Length, x: Input<T>, incx: Step, result: Answer<R>)
    for ["S" f32, "D" f64, "Sc" C32, "Dz" C64] |it| {
        reduce(it, "nrm2", n, &[(x, incx)])
    }

    fn dot(n: Length, x: Input<T>, incx: Step, y: Input<T>, incy: Step, result: Answer<T>) for real |it| {
        reduce(it, "dot", n, &[(x, incx), (y, incy)])
    }

    fn dotu(n: Length, x: Input<T>, incx: Step, y: Input<T>, incy: Step, result: Answer<T>) for complex |it| {
        reduce(it, "dotu", n, &[(x, incx), (y, incy)])
    }

    fn dotc(n: Length, x: Input<T>, incx: Step, y: Input<T>, incy: Step, result: Answer<T>) for complex |it| {
        reduce(it, "dotc", n, &[(x, incx), (y, incy)])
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
