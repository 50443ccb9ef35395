use ndarray::{ArrayD, Axis};

use super::{Case, Sample, check, compare, is_nan, same};
use crate::{Array, Element, f16};

fn running<T: Element>(host: &ArrayD<T>, axis: usize, combine: impl Fn(T, T) -> T) -> ArrayD<T> {
    let mut result = host.clone();
    result.accumulate_axis_inplace(Axis(axis), |&before, x| *x = combine(before, *x));
    result
}

#[test]
fn scans_agree_along_any_axis() {
    check(20, |case| {
        let mut cases = vec![(vec![50_001], 0), (vec![3, 17_000], 1), (vec![4200, 17], 0)];
        for _ in 0..14 {
            let shape = [vec![case.rng.usize(1..20)], case.shape(2)].concat();
            cases.push((shape.clone(), case.rng.usize(..shape.len())));
        }
        for (shape, axis) in cases {
            let (a, x) = case.strided(&shape, i32::any);
            same(&a.cumsum(axis).unwrap(), &running(&x, axis, i32::wrapping_add));
        }
    });
}

#[test]
fn every_fold_scans() {
    check(21, |case| {
        let (a, x) = case.dense(&[2, 1000], |rng| u8::any(rng) | 1);
        same(&a.cumprod(1).unwrap(), &running(&x, 1, u8::wrapping_mul));
        let (a, x) = case.dense(&[2, 1000], i64::any);
        same(&a.cummin(1).unwrap(), &running(&x, 1, i64::min));
        let (a, x) = case.dense(&[20, 100], f32::any);
        let greatest = |a: f32, b: f32| if a.is_nan() || b.is_nan() { f32::NAN } else { a.max(b) };
        same(&a.cummax(1).unwrap(), &running(&x, 1, greatest));
        let ones = case.device.ones::<f16>([20_000]).unwrap();
        same(
            &ones.cumsum(0).unwrap(),
            &ArrayD::from_shape_fn(vec![20_000], |i| f16::from_f32(i[0] as f32 + 1.0)),
        );
    });
}

/// Checks both the values, bit for bit, and the positions, against a stable sort.
#[track_caller]
fn sorts<T: Element>((a, x): (Array<T>, ArrayD<T>), axis: usize) {
    let (mut values, mut positions) = (x.clone(), x.mapv(|_| 0));
    let outputs = values.lanes_mut(Axis(axis)).into_iter().zip(positions.lanes_mut(Axis(axis)));
    for (line, (mut values, mut positions)) in x.lanes(Axis(axis)).into_iter().zip(outputs) {
        let mut order = Vec::from_iter(0..line.len());
        order.sort_by(|&i, &j| {
            line[i].partial_cmp(&line[j]).unwrap_or(is_nan(line[i]).cmp(&is_nan(line[j])))
        });
        for (to, from) in order.into_iter().enumerate() {
            (values[to], positions[to]) = (line[from], from as u64);
        }
    }
    compare(&a.sort(axis).unwrap(), &values, |a, e| a.word() == e.word());
    same(&a.argsort(axis).unwrap(), &positions);
}

#[test]
fn sorting_is_stable_along_any_axis() {
    check(22, |case| {
        for _ in 0..10 {
            let shape = [vec![case.rng.usize(1..20)], case.shape(2)].concat();
            let axis = case.rng.usize(..shape.len());
            sorts(case.strided(&shape, i16::any), axis);
        }
        sorts(case.dense(&[2, 140_001], i16::any), 1);
    });
}

#[test]
fn every_class_sorts_with_nans_last() {
    fn both_lengths<T: Sample>(case: &mut Case) {
        sorts(case.dense(&[3, 100], T::any), 1);
        sorts(case.dense(&[5000], T::any), 0);
    }
    check(23, |case| {
        both_lengths::<bool>(case);
        both_lengths::<u64>(case);
        both_lengths::<f16>(case);
        both_lengths::<f32>(case);
    });
}
