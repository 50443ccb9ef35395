//! Tuned CUDA in which warps cooperate: by shuffles, votes, shared memory and atomics.

use super::dot;
use crate::case::{Case, Data, EXACT, Inputs, Launch};

pub fn cuda_cluster_pairs(inputs: &mut Inputs) -> Case {
    let (blocks, length, cutoff2) = (200, 128, 8f32);
    // On a grid of sixteenths, so that rounding cannot move a pair across the cut-off.
    let place = |word: u32| word.to_le_bytes().map(|byte| f32::from(byte % 64) / 16.0);
    let atoms = inputs.with(blocks * 64, |_, word| place(word));
    let lists = inputs.with(blocks * length, |entry, word| {
        let cluster = (entry / length * 8 + entry % length * 2) % (blocks * 8);
        [cluster as u32, (word | word >> 8) & 255]
    });
    let count = 3 * atoms.len();
    let launch = Launch::over([blocks * 64], [64]).updated(&Data::new(vec![0f32; count]));
    let launch = launch.input(&atoms).input(&lists).ints([length]).value(cutoff2);
    launch.expect_rows(1e-3, count, move |_, forces: &mut [f32]| {
        for (entry, &[cluster, mask]) in lists.iter().enumerate() {
            for pair in (0..64 * 8).filter(|pair| mask >> (pair / 64) & 1 == 1) {
                let (i, j) = (entry / length * 64 + pair / 8, cluster as usize * 8 + pair % 8);
                let d = [0, 1, 2].map(|axis| atoms[i][axis] - atoms[j][axis]);
                let (r2, charges) = (dot(&d, &d) + 1.0, atoms[i][3] * atoms[j][3]);
                let push = (r2.powi(-6) - 0.5 * r2.powi(-3) + charges / r2.sqrt()) / r2;
                for axis in (0..3).filter(|_| r2 < cutoff2) {
                    forces[3 * i + axis] += d[axis] * push;
                    forces[3 * j + axis] -= d[axis] * push;
                }
            }
        }
    })
}

pub fn cuda_spread(inputs: &mut Inputs) -> Case {
    let (n, side) = (40_000, 64);
    let atoms = inputs.with(n, |_, word| word.to_le_bytes().map(|byte| f32::from(byte) / 4.0));
    let count = side * side * side;
    let launch = Launch::over([16 * n], [256]).updated(&Data::new(vec![0f32; count]));
    launch.input(&atoms).ints([side]).expect_rows(1e-5, count, move |_, grid: &mut [f32]| {
        for (atom, point) in atoms.iter().flat_map(|atom| (0..64).map(move |it| (atom, it))) {
            let (mut at, mut share) = (0, atom[3]);
            for (place, step) in atom.iter().zip([point / 16, point / 4 % 4, point % 4]) {
                let distance = (step as f32 - 1.0 - place.fract()).abs();
                share *= ((2.0 - distance).powi(3) - 4.0 * (1.0 - distance).max(0.0).powi(3)) / 6.0;
                at = at * side + (*place as usize + step) % side;
            }
            grid[at] += share;
        }
    })
}

pub fn cuda_reduce(inputs: &mut Inputs) -> Case {
    // Zeros and ones, so that the sum is exact in any order.
    let values = inputs.with(30_000_000, |_, word| (word % 2) as f32);
    let launch = Launch::over([1 << 17], [256]).updated(&Data::new(vec![0f32])).input(&values);
    launch.ints([values.len() / 4]).expect(EXACT, move |_| values.iter().sum::<f32>())
}

pub fn cuda_scan(inputs: &mut Inputs) -> Case {
    let values = inputs.with(10_000 * 1024, |_, word| word % 1000);
    let launch = Launch::over([values.len() / 4], [256]).output::<u32>(values.len());
    launch.input(&values).expect_rows(EXACT, 1024, move |block, out: &mut [u32]| {
        let mut sum = 0;
        for (out, value) in out.iter_mut().zip(&values[block * 1024..]) {
            sum += value;
            *out = sum;
        }
    })
}

pub fn cuda_histogram(inputs: &mut Inputs) -> Case {
    let bytes = inputs.bytes(20_000_000);
    let launch = Launch::over([240 * 128], [128]).updated(&Data::new(vec![0u32; 256]));
    launch.input(&bytes).ints([bytes.len() / 4]).expect_rows(
        EXACT,
        256,
        move |_, bins: &mut [u32]| {
            bytes.iter().for_each(|&byte| bins[usize::from(byte)] += 1);
        },
    )
}

pub fn cuda_compact(inputs: &mut Inputs) -> Case {
    let values = inputs.floats(20_000 * 256, -1.0, 1.0);
    let launch = Launch::over([values.len()], [256]).output::<f32>(values.len()).input(&values);
    launch.expect_rows(EXACT, 256, move |block, out: &mut [f32]| {
        let kept = values[block * 256..][..256].iter().filter(|&&value| value > 0.0);
        out.iter_mut().zip(kept).for_each(|(out, value)| *out = *value);
    })
}

pub fn cuda_stencil(inputs: &mut Inputs) -> Case {
    let (n, pitch) = (192, 196);
    let field = inputs.floats(pitch * pitch * pitch, 0.0, 1.0);
    let launch = Launch::over([n, n], [32, 8]).output::<f32>(n * n * n).input(&field).ints([n]);
    launch.expect(1e-5, move |i| {
        let at = [i / n / n, i / n % n, i % n].iter().fold(0, |at, place| at * pitch + place + 2);
        let arms = [1, pitch, pitch * pitch].into_iter().flat_map(|step| [(1, step), (2, step)]);
        arms.fold(field[at], |sum, (r, step)| {
            sum + 0.25 * r as f32 * (field[at - r * step] + field[at + r * step])
        })
    })
}
