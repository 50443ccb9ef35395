//! Dense products, transposes and distances.

use crate::case::{Case, Data, EXACT, Inputs, Launch};

/// The size of the products whose work-items keep a tile in registers.
pub const PRODUCT_SIZE: usize = 896;

/// An `n` by `n` product, where a work-item makes a square of `block` by `block` results.
fn gemm(inputs: &mut Inputs, n: usize, block: usize) -> Case {
    let [a, b] = [(); 2].map(|()| inputs.floats(n * n, 0.0, 1.0));
    let launch = Launch::over([n / block; 2], [16, 16]).output::<f32>(n * n).input(&a).input(&b);
    product(launch, n, a, b)
}

/// Passes `n`, and expects the product of two square matrices of that size.
pub(super) fn product(launch: Launch, n: usize, a: Data<f32>, b: Data<f32>) -> Case {
    launch.ints([n]).expect_rows(1e-5, n, move |row, out: &mut [f32]| {
        for (a, b_row) in a[row * n..].iter().zip(b.chunks(n)) {
            out.iter_mut().zip(b_row).for_each(|(sum, b)| *sum += a * b);
        }
    })
}

pub fn gemm_naive(inputs: &mut Inputs) -> Case {
    gemm(inputs, 650, 1)
}

pub fn gemm_tiled(inputs: &mut Inputs) -> Case {
    gemm(inputs, 700, 1)
}

pub fn gemm_blocked(inputs: &mut Inputs) -> Case {
    gemm(inputs, inputs.size(PRODUCT_SIZE, 2048), 4)
}

pub fn gemv(inputs: &mut Inputs) -> Case {
    let (rows, cols) = (inputs.size(6000, 270_000), inputs.size(2100, 100));
    let (a, x) = (inputs.doubles(rows * cols, 0.0, 1.0), inputs.doubles(cols, 0.0, 1.0));
    let launch = Launch::over([rows], [64]).output::<f64>(rows).input(&a).input(&x);
    launch.ints([rows, cols]).expect(1e-13, move |row| {
        a[row * cols..].iter().zip(x.iter()).map(|(a, x)| a * x).sum::<f64>()
    })
}

/// A transpose where a work-item moves `each` values of a column.
fn transpose(inputs: &mut Inputs, group_size: [usize; 2], each: usize) -> Case {
    let (width, height) = (3700, 3000);
    let matrix = inputs.floats(width * height, 0.0, 1.0);
    let launch = Launch::over([width, height / each], group_size).output::<f32>(width * height);
    let launch = launch.input(&matrix).ints([width, height]);
    launch.expect(EXACT, move |i| matrix[i % height * width + i / height])
}

pub fn transpose_naive(inputs: &mut Inputs) -> Case {
    transpose(inputs, [16, 16], 1)
}

pub fn transpose_tiled(inputs: &mut Inputs) -> Case {
    transpose(inputs, [32, 8], 4)
}

pub fn kmeans(inputs: &mut Inputs) -> Case {
    let (n, clusters, features) = (300_000, 24, 20);
    // Whole numbers, so that rounding cannot change which centre is the nearest.
    let [points, centres] =
        [n, clusters].map(|count| inputs.with(count * features, |_, word| (word % 100) as f32));
    let launch = Launch::over([n], [256]).output::<i32>(n).input(&points).input(&centres);
    launch.ints([n, clusters, features]).expect(EXACT, move |i| {
        let distances = centres.chunks(features).map(|centre| {
            let steps = centre.iter().zip(&points[i * features..]).map(|(c, p)| p - c);
            steps.map(|d| d * d).sum::<f32>() as u32
        });
        distances.zip(0..).min().map_or(-1, |(_, cluster)| cluster)
    })
}
