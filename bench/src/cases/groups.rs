//! Work-items that co-operate: reductions, scans, sorting and histograms.

use std::sync::Arc;

use crate::case::{Case, EXACT, Inputs, Launch};

pub fn reduce_tree(inputs: &mut Inputs) -> Case {
    let n = 10_000_000;
    let values = inputs.floats(n, 0.0, 1.0);
    let launch = Launch::over([n], [256]).output::<f32>(n.div_ceil(256)).input(&values);
    let launch = launch.local::<f32>(256).ints([n]);
    launch.expect(1e-5, move |group| values[group * 256..].iter().take(256).sum::<f32>())
}

pub fn dot_product(inputs: &mut Inputs) -> Case {
    let (n, groups, size) = (10_000_000, inputs.size(256, 2048), 256);
    let [a, b] = [(); 2].map(|()| inputs.doubles(n, 0.0, 1.0));
    let launch = Launch::over([groups * size], [size]).output::<f64>(groups).input(&a).input(&b);
    launch.local::<f64>(size).value(n as u64).expect(1e-12, move |group| {
        let starts = (group * size..n).step_by(groups * size);
        starts.flat_map(|start| start..n.min(start + size)).map(|i| a[i] * b[i]).sum::<f64>()
    })
}

pub fn reduce_sub_groups(inputs: &mut Inputs) -> Case {
    let n = 16_000_001;
    let values = inputs.with(n, |_, word| (word % 100) as i32);
    let launch = Launch::over([n], [128]).updated(&Arc::new(vec![0])).input(&values).ints([n]);
    launch.expect(EXACT, move |_| values.iter().sum::<i32>())
}

pub fn softmax(inputs: &mut Inputs) -> Case {
    let (rows, cols) = (8000, 1000);
    let scores = inputs.floats(rows * cols, -3.0, 3.0);
    let launch = Launch::over([rows * 128], [128]).output::<f32>(rows * cols).input(&scores);
    launch.ints([cols]).expect_rows(2e-5, cols, move |row, out: &mut [f32]| {
        out.iter_mut().zip(&scores[row * cols..]).for_each(|(out, score)| *out = score.exp());
        let mean = out.iter().sum::<f32>() / cols as f32;
        out.iter_mut().for_each(|out| *out /= mean);
    })
}

/// Writes the running sums of `values` to `out`.
pub(super) fn scan(values: &[u32], out: &mut [u32]) {
    let mut sum = 0u32;
    for (out, &value) in out.iter_mut().zip(values) {
        sum = sum.wrapping_add(value);
        *out = sum;
    }
}

pub fn scan_doubling(inputs: &mut Inputs) -> Case {
    let n = 1 << 22;
    let values = inputs.words(n);
    let launch = Launch::over([n], [256]).output::<u32>(n).input(&values).local::<u32>(256);
    launch.expect_rows(EXACT, 256, move |group, out| scan(&values[group * 256..], out))
}

pub fn scan_tree(inputs: &mut Inputs) -> Case {
    let n = 1 << 22;
    let values = inputs.words(n);
    let launch = Launch::over([n / 2], [128]).output::<u32>(n).input(&values);
    launch.expect_rows(EXACT, 256, move |group, out| scan(&values[group * 256..], &mut out[1..]))
}

pub fn bitonic_sort(inputs: &mut Inputs) -> Case {
    let (n, size) = (1 << 19, 512);
    let keys = inputs.words(n);
    let launch = Launch::over([n], [size]).output::<u32>(n).input(&keys).local::<u32>(size);
    launch.expect_rows(EXACT, size, move |group, out| {
        out.copy_from_slice(&keys[group * size..][..size]);
        out.sort_unstable();
    })
}

pub fn histogram_local(inputs: &mut Inputs) -> Case {
    let (n, groups) = (inputs.size(6_000_000, 60_000_000), inputs.size(120, 2560));
    let data = inputs.bytes(n);
    let launch = Launch::over([groups * 192], [192]).updated(&Arc::new(vec![0u32; 256]));
    launch.input(&data).ints([n]).expect_rows(EXACT, 256, move |_, bins: &mut [u32]| {
        data.iter().for_each(|&byte| bins[usize::from(byte)] += 1);
    })
}

pub fn histogram_global(inputs: &mut Inputs) -> Case {
    let (n, count) = (2_000_000, 1 << 16);
    let (values, scale) = (inputs.floats(n, 0.0, 1.0), count as f32);
    let launch = Launch::over([n], [256]).updated(&Arc::new(vec![0u32; count])).input(&values);
    launch.value(scale).value(n as u64).expect_rows(EXACT, count, move |_, bins: &mut [u32]| {
        values.iter().for_each(|value| bins[(value * scale) as usize] += 1);
    })
}

pub fn reduce_cartesian(inputs: &mut Inputs) -> Case {
    let (rows, columns) = (4096, 4096);
    let matrix = inputs.floats(rows * columns, 0.0, 1.0);
    let launch = Launch::over([rows * columns], [1024]).output::<f32>(rows / 1024 * columns);
    launch.input(&matrix).value(rows).value(columns).expect(1e-5, move |group| {
        matrix[group % columns * rows + group / columns * 1024..][..1024].iter().sum::<f32>()
    })
}
