//! The layers of neural networks, as tuned CUDA has them.

use half::f16;

use super::dot;
use super::linear::{PRODUCT_SIZE, product};
use crate::case::{Case, Data, EXACT, Half, Inputs, Launch};

fn halves(floats: &[f32]) -> Data<Half> {
    Data::new(floats.iter().map(|&it| f16::from_f32(it).into()).collect())
}

/// Numbers between -1 and 1 that a half holds exactly.
fn short_floats(inputs: &mut Inputs, count: usize) -> Data<f32> {
    inputs.with(count, |_, word| (word % 2048) as f32 / 1024.0 - 1.0)
}

fn fused_half(a: f32, b: f32, c: f32) -> f32 {
    f16::from_f64_const(f64::from(a) * f64::from(b) + f64::from(c)).to_f32()
}

pub fn cuda_sgemm(inputs: &mut Inputs) -> Case {
    let n = PRODUCT_SIZE;
    let [a, b] = [(); 2].map(|()| inputs.floats(n * n, 0.0, 1.0));
    let launch = Launch::over([n / 128 * 256, n / 128], [256, 1]).output::<f32>(n * n);
    product(launch.input(&a).input(&b), n, a, b)
}

pub fn cuda_hgemm(inputs: &mut Inputs) -> Case {
    let n = PRODUCT_SIZE;
    let [a, b] = [(); 2].map(|()| inputs.with(n * n, |_, word| (word % 1024) as f32 / 1024.0));
    let launch = Launch::over([n / 4; 2], [16, 16]).output::<f32>(n * n);
    product(launch.input(&halves(&a)).input(&halves(&b)), n, a, b)
}

const POLYNOMIALS: usize = 1 << 20;
const DEGREE: usize = 64;

/// The arguments and the coefficients, and each result with `fused` as the multiply-add.
fn horner(
    inputs: &mut Inputs,
    fused: fn(f32, f32, f32) -> f32,
) -> ([Data<f32>; 2], impl Fn(usize) -> f32 + use<>) {
    let [x, terms] = [POLYNOMIALS, 2 * DEGREE].map(|count| short_floats(inputs, count));
    ([x.clone(), terms.clone()], move |i: usize| {
        terms[i % 2..].iter().step_by(2).fold(0.0, |sum, &term| fused(sum, x[i], term))
    })
}

pub fn cuda_horner_float(inputs: &mut Inputs) -> Case {
    let ([x, terms], at) = horner(inputs, f32::mul_add);
    let launch = Launch::over([POLYNOMIALS / 2], [256]).output::<f32>(POLYNOMIALS);
    launch.input(&x).input(&terms).ints([DEGREE]).expect(EXACT, at)
}

/// The tolerance lets a runtime round twice, by way of `float`.
pub fn cuda_horner_half(inputs: &mut Inputs) -> Case {
    let ([x, terms], at) = horner(inputs, fused_half);
    let launch = Launch::over([POLYNOMIALS / 2], [256]).output::<Half>(POLYNOMIALS);
    let launch = launch.input(&halves(&x)).input(&halves(&terms)).ints([DEGREE]);
    launch.expect(1e-2, move |i| Half::from(f16::from_f32(at(i))))
}

const VECTOR: usize = 1 << 24;

pub fn cuda_axpy_float(inputs: &mut Inputs) -> Case {
    let [x, y] = [(); 2].map(|()| short_floats(inputs, VECTOR));
    let launch = Launch::over([1 << 18], [256]).updated(&y).input(&x).value(0.75f32);
    launch.ints([VECTOR / 2]).expect(EXACT, move |i| 0.75 * x[i] + y[i])
}

pub fn cuda_axpy_half(inputs: &mut Inputs) -> Case {
    let [x, y] = [(); 2].map(|()| short_floats(inputs, VECTOR));
    let launch = Launch::over([1 << 18], [256]).updated(&halves(&y)).input(&halves(&x));
    let launch = launch.value(0.75f32).ints([VECTOR / 2]);
    launch.expect(EXACT, move |i| Half::from(f16::from_f32(0.75 * x[i] + y[i])))
}

pub fn cuda_layer_norm(inputs: &mut Inputs) -> Case {
    let (rows, length) = (10_000, 768);
    let (x, scales) = (inputs.floats(rows * length, -1.0, 3.0), inputs.floats(length, 0.5, 1.5));
    let launch = Launch::over([32 * rows], [128]).output::<f32>(rows * length).input(&x);
    launch.input(&scales).ints([length]).expect_rows(1e-4, length, move |row, out: &mut [f32]| {
        let x = &x[row * length..][..length];
        let mean = x.iter().sum::<f32>() / length as f32;
        let variance = x.iter().map(|x| (x - mean).powi(2)).sum::<f32>() / length as f32;
        for (i, out) in out.iter_mut().enumerate() {
            *out = (x[i] - mean) / (variance + 1e-5).sqrt() * scales[i];
        }
    })
}

/// Turns scores into weights whose sum is 1.
fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let weights = Vec::from_iter(scores.map(f32::exp));
    let sum: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / sum).collect()
}

pub fn cuda_softmax(inputs: &mut Inputs) -> Case {
    let (rows, length) = (12_000, 512);
    let x = inputs.floats(rows * length, -4.0, 4.0);
    let launch = Launch::over([32 * rows], [128]).output::<f32>(rows * length).input(&x);
    launch.expect_rows(1e-6, length, move |row, out: &mut [f32]| {
        out.copy_from_slice(&softmax(x[row * length..][..length].iter().copied()));
    })
}

pub fn cuda_attention(inputs: &mut Inputs) -> Case {
    let (n, size) = (2048, 16);
    let [queries, keys, values] = [(); 3].map(|()| inputs.floats(n * size, -1.0, 1.0));
    let launch = Launch::over([n], [64]).output::<f32>(n * size).input(&queries).input(&keys);
    launch.input(&values).ints([n]).expect_rows(1e-5, size, move |row, out: &mut [f32]| {
        let weights = softmax(keys.chunks(size).map(|key| dot(key, &queries[row * size..])));
        for (weight, value) in weights.iter().zip(values.chunks(size)) {
            out.iter_mut().zip(value).for_each(|(sum, value)| *sum += weight * value);
        }
    })
}

pub fn cuda_gemv_quantised(inputs: &mut Inputs) -> Case {
    let (rows, words) = (12_288, 512);
    let (weights, x) = (inputs.words(rows * words), inputs.bytes(8 * words));
    // Powers of two, so that the sums are exact in any order.
    let scales = inputs.with(rows * words / 4, |_, word| (1 << (word % 2)) as f32);
    let launch = Launch::over([32 * rows], [128]).output::<f32>(rows).input(&weights);
    launch.input(&scales).input(&x).ints([words]).expect(EXACT, move |row| {
        let term = |at: usize| {
            let word = row * words + at / 8;
            let weight = weights[word] >> (at % 4 * 8 + at % 8 / 4 * 4) & 15;
            scales[word / 4] * weight as f32 * f32::from(x[at] as i8)
        };
        (0..8 * words).map(term).sum::<f32>()
    })
}
