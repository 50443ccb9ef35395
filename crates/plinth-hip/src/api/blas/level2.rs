//! Routines on a matrix and vectors.

use super::routines;
use crate::error::Result;
use crate::library::blas::parameter::*;
use crate::library::blas::shape::{band, half_band, packed, triangle};
use crate::library::blas::{Method, Routine, Slot};
use crate::library::layout::Layout;

/// An argument, with its increment.
type Vector = (Slot, isize);

/// `y = alpha * A * x + beta * y`, for a matrix that has this shape after its operation.
fn multiply(
    it: &mut Routine,
    name: &str,
    [m, n]: [usize; 2],
    [alpha, beta]: [Slot; 2],
    a: (Slot, Layout),
    [x, y]: [Vector; 2],
) -> Result<Method> {
    if m == 0 || n == 0 {
        return Ok(Box::new(|_| Ok(())));
    }
    it.reads_for(alpha, a.0, a.1);
    it.reads_for(alpha, x.0, Layout::vector(n, x.1));
    it.adds_to(beta, y.0, Layout::vector(m, y.1));
    it.standard(name)
}

/// Multiplies or divides a vector by a triangular matrix.
fn apply(it: &mut Routine, name: &str, n: usize, a: (Slot, Layout), x: Vector) -> Result<Method> {
    it.reads(a.0, a.1);
    it.updates(x.0, Layout::vector(n, x.1));
    it.standard(name)
}

/// Adds a product of vectors, which have these lengths, to a matrix.
fn update(
    it: &mut Routine,
    name: &str,
    vectors: &[(Vector, usize)],
    a: (Slot, Layout),
) -> Result<Method> {
    for &((slot, increment), length) in vectors {
        it.reads(slot, Layout::vector(length, increment));
    }
    it.updates(a.0, a.1);
    it.standard(name)
}

/// Hands the routines that differ only in their names to [`routines`], with the others.
macro_rules! families {
    (
        symmetric: $(($types:tt $mv:ident $r:ident $r2:ident $alpha:ty))+,
        compact: $(($some:tt $bmv:ident $pmv:ident $pr:ident $pr2:ident))+,
        triangular: $(($tr:ident $tb:ident $tp:ident))+,
        outer: $(($few:tt $ger:ident))+,
        $($others:tt)+
    ) => {routines! {
        $(
            fn $mv(
                uplo: Fill, n: Size, alpha: Scalar<T>, a: Input<T>, lda: Size, x: Input<T>, incx: Increment,
                beta: Scalar<T>, y: Output<T>, incy: Increment,
            ) for $types |it| {
                let a = (a, triangle(n, lda, uplo, false)?);
                multiply(it, stringify!($mv), [n, n], [alpha, beta], a, [(x, incx), (y, incy)])
            }

            fn $r(uplo: Fill, n: Size, alpha: Scalar<$alpha>, x: Input<T>, incx: Increment, a: Output<T>, lda: Size)
            for $types |it| {
                update(it, stringify!($r), &[((x, incx), n)], (a, triangle(n, lda, uplo, false)?))
            }

            fn $r2(
                uplo: Fill, n: Size, alpha: Scalar<T>, x: Input<T>, incx: Increment, y: Input<T>, incy: Increment,
                a: Output<T>, lda: Size,
            ) for $types |it| {
                let a = (a, triangle(n, lda, uplo, false)?);
                update(it, stringify!($r2), &[((x, incx), n), ((y, incy), n)], a)
            }
        )+
        $(
            fn $bmv(
                uplo: Fill, n: Size, k: Size, alpha: Scalar<T>, a: Input<T>, lda: Size, x: Input<T>,
                incx: Increment, beta: Scalar<T>, y: Output<T>, incy: Increment,
            ) for $some |it| {
                let a = (a, half_band(n, k, lda, uplo, false)?);
                multiply(it, stringify!($bmv), [n, n], [alpha, beta], a, [(x, incx), (y, incy)])
            }

            fn $pmv(
                uplo: Fill, n: Size, alpha: Scalar<T>, a: Input<T>, x: Input<T>, incx: Increment,
                beta: Scalar<T>, y: Output<T>, incy: Increment,
            ) for $some |it| {
                multiply(it, stringify!($pmv), [n, n], [alpha, beta], (a, packed(n)), [(x, incx), (y, incy)])
            }

            fn $pr(uplo: Fill, n: Size, alpha: Scalar<R>, x: Input<T>, incx: Increment, a: Output<T>)
            for $some |it| {
                update(it, stringify!($pr), &[((x, incx), n)], (a, packed(n)))
            }

            fn $pr2(
                uplo: Fill, n: Size, alpha: Scalar<T>, x: Input<T>, incx: Increment, y: Input<T>, incy: Increment,
                a: Output<T>,
            ) for $some |it| {
                update(it, stringify!($pr2), &[((x, incx), n), ((y, incy), n)], (a, packed(n)))
            }
        )+
        $(
            fn $tr(
                uplo: Fill, trans: Operation, diag: Diagonal, n: Size, a: Input<T>, lda: Size, x: Output<T>,
                incx: Increment,
            ) for all |it| {
                apply(it, stringify!($tr), n, (a, triangle(n, lda, uplo, diag)?), (x, incx))
            }

            fn $tb(
                uplo: Fill, trans: Operation, diag: Diagonal, n: Size, k: Size, a: Input<T>, lda: Size,
                x: Output<T>, incx: Increment,
            ) for all |it| {
                apply(it, stringify!($tb), n, (a, half_band(n, k, lda, uplo, diag)?), (x, incx))
            }

            fn $tp(uplo: Fill, trans: Operation, diag: Diagonal, n: Size, a: Input<T>, x: Output<T>, incx: Increment)
            for all |it| {
                apply(it, stringify!($tp), n, (a, packed(n)), (x, incx))
            }
        )+
        $(
            fn $ger(
                m: Size, n: Size, alpha: Scalar<T>, x: Input<T>, incx: Increment, y: Input<T>, incy: Increment,
                a: Output<T>, lda: Size,
            ) for $few |it| {
                let a = (a, Layout::matrix([m, n], lda)?);
                update(it, stringify!($ger), &[((x, incx), m), ((y, incy), n)], a)
            }
        )+
        $($others)+
    }};
}

families! {
    symmetric: (all symv syr syr2 T) (complex hemv her her2 R),
    compact: (real sbmv spmv spr spr2) (complex hbmv hpmv hpr hpr2),
    triangular: (trmv tbmv tpmv) (trsv tbsv tpsv),
    outer: (real ger) (complex geru) (complex gerc),

    fn gemv(
        trans: Operation, m: Size, n: Size, alpha: Scalar<T>, a: Input<T>, lda: Size, x: Input<T>,
        incx: Increment, beta: Scalar<T>, y: Output<T>, incy: Increment,
    ) for all |it| {
        let a = (a, Layout::matrix([m, n], lda)?);
        multiply(it, "gemv", trans.of([m, n]), [alpha, beta], a, [(x, incx), (y, incy)])
    }

    fn gemvBatched(
        trans: Operation, m: Size, n: Size, alpha: Scalar<T>, a: Inputs<T>, lda: Size, x: Inputs<T>,
        incx: Increment, beta: Scalar<T>, y: Outputs<T>, incy: Increment, count: Count,
    ) for all |it| {
        let a = (a, Layout::matrix([m, n], lda)?);
        multiply(it, "gemv", trans.of([m, n]), [alpha, beta], a, [(x, incx), (y, incy)])
    }

    fn gemvStridedBatched(
        trans: Operation, m: Size, n: Size, alpha: Scalar<T>, a: Input<T>, lda: Size, stride_a: Stride,
        x: Input<T>, incx: Increment, stride_x: Stride, beta: Scalar<T>, y: Output<T>, incy: Increment,
        stride_y: Stride, count: Count,
    ) for all |it| {
        let a = (a, Layout::matrix([m, n], lda)?);
        multiply(it, "gemv", trans.of([m, n]), [alpha, beta], a, [(x, incx), (y, incy)])
    }

    fn gbmv(
        trans: Operation, m: Size, n: Size, kl: Size, ku: Size, alpha: Scalar<T>, a: Input<T>, lda: Size,
        x: Input<T>, incx: Increment, beta: Scalar<T>, y: Output<T>, incy: Increment,
    ) for all |it| {
        let a = (a, band([m, n], kl, ku, lda)?);
        multiply(it, "gbmv", trans.of([m, n]), [alpha, beta], a, [(x, incx), (y, incy)])
    }
}
