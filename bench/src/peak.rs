//! Multiply-adds on registers alone: the most arithmetic that the processor does.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::time::Instant;

use crate::conditions::Conditions;

/// Independent chains: more than the latency of a multiply-add times the number of pipes.
const CHAINS: usize = 12;
const STEPS: usize = 4_000_000;

/// Floating-point operations a second, in one run on all threads.
pub fn measure(conditions: Conditions) -> Option<f64> {
    let (lanes, run): (_, unsafe fn()) = match conditions.has_avx512() {
        true => (16, with_avx512),
        false => (8, is_x86_feature_detected!("fma").then_some(with_avx2)?),
    };
    let start = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..conditions.thread_count() {
            // SAFETY: the processor has the instructions.
            scope.spawn(|| unsafe { run() });
        }
    });
    let operations = 2 * lanes * CHAINS * STEPS * conditions.thread_count();
    Some(operations as f64 / start.elapsed().as_secs_f64())
}

macro_rules! chains {
    ($name:ident, $feature:literal, $splat:ident, $fused:ident) => {
        #[target_feature(enable = $feature)]
        fn $name() {
            let (mut sums, factor) = black_box(([$splat(1.0); CHAINS], $splat(1.0)));
            for _ in 0..STEPS {
                for sum in &mut sums {
                    *sum = $fused(factor, factor, *sum);
                }
            }
            black_box(sums);
        }
    };
}

chains!(with_avx512, "avx512f", _mm512_set1_ps, _mm512_fmadd_ps);
chains!(with_avx2, "fma", _mm256_set1_ps, _mm256_fmadd_ps);
