//! Routines on matrices.

use super::routines;
use crate::error::{Result, ensure};
use crate::library::blas::extensions::Matrix;
use crate::library::blas::mixed::{Product, compute, data};
use crate::library::blas::parameter::*;
use crate::library::blas::shape::triangle;
use crate::library::blas::{Method, Routine, Slot};
use crate::library::layout::Layout;

/// Adds a product of `factors`, each `n` by `k` after its operation, to a triangle. For complex numbers,
/// `allowed` is the only transposition that keeps the result's symmetry.
fn describe_update<T: Element>(
    it: &mut Routine,
    (is_upper, operation, allowed): (bool, Transpose, Transpose),
    [n, k]: [usize; 2],
    [alpha, beta]: [Slot; 2],
    factors: &[Matrix],
    c: Matrix,
) -> Result {
    let is_valid = !T::IS_COMPLEX || [Transpose::No, allowed].contains(&operation);
    ensure!(is_valid, "trans is the wrong kind of transposition for this routine");
    for &(slot, leading) in factors {
        it.reads_for(alpha, slot, Layout::matrix(operation.of([n, k]), leading)?);
    }
    it.adds_to(beta, c.0, triangle(n, c.1, is_upper, false)?);
    Ok(())
}

fn solve(
    it: &mut Routine,
    [is_left, is_upper, is_unit]: [bool; 3],
    [m, n]: [usize; 2],
    a: Matrix,
    b: Matrix,
) -> Result<Method> {
    it.reads(a.0, triangle(if is_left { m } else { n }, a.1, is_upper, is_unit)?);
    it.updates(b.0, Layout::matrix([m, n], b.1)?);
    it.standard("trsm")
}

/// Hands the routines that differ little to [`routines`], with the others.
macro_rules! families {
    (
        symmetric: $(($types:tt $mm:ident $rk:ident $r2k:ident $rkx:ident $real:ty, $allowed:ident))+,
        general: $((
            $name:ident $mixed:ident $input:ident $output:ident
            [$($a:ident $b:ident $c:ident)?] [$($count:ident)?]
        ))+,
        $($others:tt)+
    ) => {routines! {
        $(
            fn $mm(
                side: Side, uplo: Fill, m: Size, n: Size, alpha: Scalar<T>, a: Input<T>, lda: Size,
                b: Input<T>, ldb: Size, beta: Scalar<T>, c: Output<T>, ldc: Size,
            ) for $types |it| {
                it.reads_for(alpha, a, triangle(if side { m } else { n }, lda, uplo, false)?);
                it.reads_for(alpha, b, Layout::matrix([m, n], ldb)?);
                it.adds_to(beta, c, Layout::matrix([m, n], ldc)?);
                it.standard(stringify!($mm))
            }

            fn $rk(
                uplo: Fill, trans: Operation, n: Size, k: Size, alpha: Scalar<$real>, a: Input<T>, lda: Size,
                beta: Scalar<$real>, c: Output<T>, ldc: Size,
            ) for $types |it| {
                let form = (uplo, trans, Transpose::$allowed);
                describe_update::<T>(it, form, [n, k], [alpha, beta], &[(a, lda)], (c, ldc))?;
                it.standard(stringify!($rk))
            }

            fn $r2k(
                uplo: Fill, trans: Operation, n: Size, k: Size, alpha: Scalar<T>, a: Input<T>, lda: Size,
                b: Input<T>, ldb: Size, beta: Scalar<$real>, c: Output<T>, ldc: Size,
            ) for $types |it| {
                let form = (uplo, trans, Transpose::$allowed);
                describe_update::<T>(it, form, [n, k], [alpha, beta], &[(a, lda), (b, ldb)], (c, ldc))?;
                it.standard(stringify!($r2k))
            }

            fn $rkx(
                uplo: Fill, trans: Operation, n: Size, k: Size, alpha: Scalar<T>, a: Input<T>, lda: Size,
                b: Input<T>, ldb: Size, beta: Scalar<$real>, c: Output<T>, ldc: Size,
            ) for $types |it| {
                let form = (uplo, trans, Transpose::$allowed);
                describe_update::<T>(it, form, [n, k], [alpha, beta], &[(a, lda), (b, ldb)], (c, ldc))?;
                it.half_product::<T>((trans, Transpose::$allowed), n, beta, (c, ldc))
            }
        )+
        $(
            fn $name(
                transa: Operation, transb: Operation, m: Size, n: Size, k: Size, alpha: Scalar<T>,
                a: $input<T>, lda: Size, $($a: Stride,)? b: $input<T>, ldb: Size, $($b: Stride,)?
                beta: Scalar<T>, c: $output<T>, ldc: Size, $($c: Stride,)? $($count: Count,)?
            ) for all |it| {
                product!(transa transb m n k alpha a lda b ldb beta c ldc).describe(it)?;
                it.standard("gemm")
            }

            fn $name(
                transa: Operation, transb: Operation, m: Size, n: Size, k: Size, alpha: Input<T>,
                a: $input<T>, lda: Size, $($a: Stride,)? b: $input<T>, ldb: Size, $($b: Stride,)?
                beta: Input<T>, c: $output<T>, ldc: Size, $($c: Stride,)? $($count: Count,)?
            ) for ["H" u16] |it| {
                let product = product!(transa transb m n k alpha a lda b ldb beta c ldc);
                product.mixed(it, [data::F16; 3], compute::F16)
            }

            fn $mixed(
                transa: Operation, transb: Operation, m: Size, n: Size, k: Size, alpha: Input<T>,
                a: $input<T>, type_a: DataType, lda: Size, $($a: Stride,)?
                b: $input<T>, type_b: DataType, ldb: Size, $($b: Stride,)?
                beta: Input<T>, c: $output<T>, type_c: DataType, ldc: Size, $($c: Stride,)?
                $($count: Count,)? compute: ComputeType, algorithm: Algorithm,
            ) for ["" ()] |it| {
                let product = product!(transa transb m n k alpha a lda b ldb beta c ldc);
                product.mixed(it, [type_a, type_b, type_c], compute)
            }
        )+
        $($others)+
    }};
}

macro_rules! product {
    ($transa:tt $transb:tt $m:tt $n:tt $k:tt $alpha:tt $a:tt $lda:tt $b:tt $ldb:tt $beta:tt $c:tt $ldc:tt) => {
        Product {
            operations: [$transa, $transb],
            sizes: [$m, $n, $k],
            factors: [$alpha, $beta],
            matrices: [($a, $lda), ($b, $ldb), ($c, $ldc)],
        }
    };
}

families! {
    symmetric: (all symm syrk syr2k syrkx T, Yes) (complex hemm herk her2k herkx R, Conjugate),
    general:
        (gemm GemmEx Input Output [] [])
        (gemmBatched GemmBatchedEx Inputs Outputs [] [count])
        (gemmStridedBatched GemmStridedBatchedEx Input Output [stride_a stride_b stride_c] [count]),

    fn gemmEx(
        transa: Operation, transb: Operation, m: Size, n: Size, k: Size, alpha: Input<T>,
        a: Input<()>, type_a: DataType, lda: Size, b: Input<()>, type_b: DataType, ldb: Size,
        beta: Input<T>, c: Output<()>, type_c: DataType, ldc: Size,
    ) for ["S" f32, "C" C32] |it| {
        ensure!(T::IS_COMPLEX == (type_c == data::C32), NotSupported, "C has the data type {type_c}");
        let product = product!(transa transb m n k alpha a lda b ldb beta c ldc);
        product.mixed(it, [type_a, type_b, type_c], compute::F32)
    }

    fn trsm(
        side: Side, uplo: Fill, trans: Operation, diag: Diagonal, m: Size, n: Size, alpha: Scalar<T>,
        a: Input<T>, lda: Size, b: Output<T>, ldb: Size,
    ) for all |it| {
        solve(it, [side, uplo, diag], [m, n], (a, lda), (b, ldb))
    }

    fn trsmBatched(
        side: Side, uplo: Fill, trans: Operation, diag: Diagonal, m: Size, n: Size, alpha: Scalar<T>,
        a: Inputs<T>, lda: Size, b: Outputs<T>, ldb: Size, count: Count,
    ) for all |it| {
        solve(it, [side, uplo, diag], [m, n], (a, lda), (b, ldb))
    }

    fn trmm(
        side: Side, uplo: Fill, trans: Operation, diag: Diagonal, m: Size, n: Size, alpha: Scalar<T>,
        a: Input<T>, lda: Size, b: Input<T>, ldb: Size, c: Output<T>, ldc: Size,
    ) for all |it| {
        it.reads_for(alpha, a, triangle(if side { m } else { n }, lda, uplo, diag)?);
        it.reads_for(alpha, b, Layout::matrix([m, n], ldb)?);
        it.writes(c, Layout::matrix([m, n], ldc)?);
        it.triangular_product([m, n], alpha, (b, ldb), (c, ldc))
    }

    fn geam(
        transa: Operation, transb: Operation, m: Size, n: Size, alpha: Scalar<T>, a: Input<T>, lda: Size,
        beta: Scalar<T>, b: Input<T>, ldb: Size, c: Output<T>, ldc: Size,
    ) for all |it| {
        it.reads_for(alpha, a, Layout::matrix(transa.of([m, n]), lda)?);
        it.reads_for(beta, b, Layout::matrix(transb.of([m, n]), ldb)?);
        it.writes(c, Layout::matrix([m, n], ldc)?);
        it.sum::<T>([m, n], [(alpha, transa, (a, lda)), (beta, transb, (b, ldb))], (c, ldc))
    }

    fn dgmm(side: Side, m: Size, n: Size, a: Input<T>, lda: Size, x: Input<T>, incx: Step, c: Output<T>, ldc: Size)
    for all |it| {
        it.reads(a, Layout::matrix([m, n], lda)?);
        it.reads(x, Layout::vector(if side { m } else { n }, incx));
        it.writes(c, Layout::matrix([m, n], ldc)?);
        it.scale_lines::<T>(side, [m, n], (a, lda), (x, incx), (c, ldc))
    }
}
