use fastrand::Rng;
use ndarray::{Array2, ArrayD, ArrayView1};

use super::{Case, Sample, check, compare, is_nan, same};
use crate::{Element, Error, f16};

/// Applies `fold` to each line of the elements along `axes`, which are in rising order.
fn reduce<T: Element, U>(
    host: &ArrayD<T>,
    axes: &[usize],
    fold: impl Fn(ArrayView1<T>) -> U,
) -> ArrayD<U> {
    let kept: Vec<_> = (0..host.ndim()).filter(|axis| !axes.contains(axis)).collect();
    let lens = |axes: &[usize]| Vec::from_iter(axes.iter().map(|&axis| host.shape()[axis]));
    let elements = host.view().permuted_axes([&kept, axes].concat()).iter().copied().collect();
    let shape = (lens(&kept).iter().product(), lens(axes).iter().product());
    let lines = Array2::from_shape_vec(shape, elements).unwrap();
    ArrayD::from_shape_vec(lens(&kept), lines.outer_iter().map(fold).collect()).unwrap()
}

/// The first NaN's position, else that of the first element that none is `better` than.
fn find<T: Element>(line: ArrayView1<T>, better: fn(&T, &T) -> bool) -> usize {
    let best =
        (0..line.len()).fold(0, |best, i| if better(&line[i], &line[best]) { i } else { best });
    line.iter().position(|&x| is_nan(x)).unwrap_or(best)
}

/// Shapes and axes that need several passes, along memory and across it.
const LONG: [(&[usize], &[usize]); 4] =
    [(&[40_001], &[0]), (&[3, 33_000], &[1]), (&[4200, 17], &[0]), (&[70, 19, 3], &[0, 2])];

impl Case {
    fn axes(&mut self, shape: &[usize]) -> Vec<usize> {
        (0..shape.len()).filter(|_| self.rng.bool()).collect()
    }
}

#[test]
fn sums_of_fused_expressions_agree_over_any_axes() {
    check(10, |case| {
        let mut cases: Vec<_> = LONG.map(|(shape, axes)| (shape.to_vec(), axes.to_vec())).into();
        cases.extend([(vec![5, 3, 100], vec![0, 2]), (vec![70, 80], vec![0, 1])]);
        for _ in 0..16 {
            let shape = case.shape(4);
            cases.push((shape.clone(), case.axes(&shape)));
        }
        for (shape, axes) in cases {
            let (a, x) = case.strided(&shape, |rng| rng.i32(-100..100));
            same(
                &(&a + 1).along(&axes).sum().unwrap(),
                &reduce(&(&x + 1), &axes, |line| line.sum()),
            );
        }
    });
}

#[test]
fn the_first_extreme_is_found_and_nans_win() {
    check(11, |case| {
        // Few values, so that there are ties.
        let draw =
            |rng: &mut Rng| if rng.u32(..20_000) == 0 { f32::NAN } else { rng.i8(..).into() };
        for (shape, axes) in LONG {
            let (a, x) = case.dense(shape, draw);
            let first = reduce(&x, axes, |line| find(line, f32::lt) as u64);
            same(&a.along(axes).argmin().unwrap(), &first);
            same(
                &a.along(axes).max().unwrap(),
                &reduce(&x, axes, |line| line[find(line, f32::gt)]),
            );
        }
        for _ in 0..8 {
            let shape = case.shape(3);
            let (axes, (a, x)) = (case.axes(&shape), case.strided(&shape, i8::any));
            match a.along(&axes).argmax() {
                Ok(found) => same(&found, &reduce(&x, &axes, |line| find(line, i8::gt) as u64)),
                Err(error) => assert!(error == Error::Empty && axes.iter().any(|&i| shape[i] == 0)),
            }
        }
    });
}

#[test]
fn every_width_reduces() {
    check(12, |case| {
        macro_rules! integers {
            ($($type:ident)*) => {$(
                let (a, x) = case.dense(&[1500], |rng| $type::any(rng) | 1);
                assert_eq!(a.product().unwrap(), x.fold(1, |p: $type, &x| p.wrapping_mul(x)));
                assert_eq!(a.min().unwrap(), *x.iter().min().unwrap());
            )*};
        }
        integers!(u8 i16 u32 i64);

        let (mask, x) = case.dense(&[40, 50], |rng| rng.u32(..50) == 0);
        same(&mask.along([1]).any().unwrap(), &reduce(&x, &[1], |line| line.iter().any(|&x| x)));
        same(
            &(!&mask).along([0]).all().unwrap(),
            &reduce(&x, &[0], |line| line.iter().all(|&x| !x)),
        );
        assert_eq!(mask.count().unwrap(), x.iter().filter(|&&x| x).count());

        let ones = case.device.ones::<f16>([30_000]).unwrap();
        assert_eq!(ones.sum().unwrap(), f16::from_f32(30_000.0));
    });
}

#[test]
fn means_and_variances_are_accurate_far_from_zero() {
    check(13, |case| {
        let (a, x) = case.dense(&[300, 400], |rng| 1000.0 + rng.f32());
        let x = x.mapv(f64::from);
        for axes in [&[0][..], &[0, 1]] {
            let mean = reduce(&x, axes, |line| line.mean().unwrap() as f32);
            compare(&a.along(axes).mean().unwrap(), &mean, |a, e| (a / e - 1.0).abs() < 1e-6);
            let variance = reduce(&x, axes, |line| line.var(1.0) as f32);
            compare(&a.along(axes).var(1).unwrap(), &variance, |a, e| (a / e - 1.0).abs() < 1e-4);
        }
    });
}
