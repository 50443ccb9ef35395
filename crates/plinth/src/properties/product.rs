use ndarray::{ArrayD, Axis, Ix2, LinalgScalar};

use super::{check, same};
use crate::f16;

fn dot<T: LinalgScalar>(a: &ArrayD<T>, b: &ArrayD<T>) -> ArrayD<T> {
    let [a, b] = [a, b].map(|matrix| matrix.view().into_dimensionality::<Ix2>().unwrap());
    a.dot(&b).into_dyn()
}

/// The elements are small whole numbers, so every order of additions gives the same result.
#[test]
fn products_agree_at_the_edges_of_tiles() {
    check(30, |case| {
        for [m, k, n] in
            [[64, 64, 64], [129, 70, 65], [2, 3, 5], [1, 90, 7], [40, 50, 1], [3, 0, 2], [0, 4, 3]]
        {
            let [(a, x), (b, y)] =
                [[m, k], [k, n]].map(|s| case.strided(&s, |rng| f32::from(rng.i8(..))));
            same(&a.matmul(&b).unwrap(), &dot(&x, &y));
        }
        let [(a, x), (b, y)] =
            [[70, 33], [33, 40]].map(|s| case.dense(&s, |rng| rng.i64(-999..999)));
        same(&a.matmul(&b).unwrap(), &dot(&x, &y));
        let [(a, x), (b, y)] =
            [[5, 3000], [3000, 4]].map(|s| case.dense(&s, |rng| f32::from(rng.u8(1..3))));
        same(&a.cast::<f16>().matmul(b.cast()).unwrap(), &dot(&x, &y).mapv(f16::from_f32));
    });
}

#[test]
fn stacks_of_matrices_broadcast() {
    check(31, |case| {
        for n in [1, 6] {
            let [(a, x), (b, y)] =
                [&[2, 1, 4, 5][..], &[3, 5, n]].map(|s| case.dense(s, |rng| f64::from(rng.i8(..))));
            let product = a.matmul(&b).unwrap();
            assert_eq!(product.shape(), [2, 3, 4, n]);
            for (i, j) in [(0, 0), (0, 2), (1, 1)] {
                let left = x.index_axis(Axis(0), i).index_axis(Axis(0), 0).to_owned();
                let expected = dot(&left, &y.index_axis(Axis(0), j).to_owned());
                same(&product.slice(crate::s![i, j, .., ..]).unwrap(), &expected);
            }
        }
    });
}
