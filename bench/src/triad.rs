//! The triad written by hand, with huge pages and streaming stores: the most that memory gives.

use std::arch::x86_64::*;
use std::sync::Barrier;
use std::time::Instant;

use crate::case::{Argument, Case};
use crate::cases::TRIAD_LENGTH;
use crate::conditions::Conditions;

const HUGE_PAGE: usize = 2 << 20;

/// A cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([f32; 16]);

// SAFETY: sixteen floats fill the 64 bytes, and any bits are a float.
unsafe impl bytemuck::Zeroable for Line {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Line {}

pub struct Triad {
    /// The output, then the two inputs.
    arrays: [Vec<Line>; 3],
    threads: usize,
    avx512: bool,
}

impl Triad {
    /// Takes its inputs from the benchmark's own triad.
    pub fn new(case: &Case, conditions: Conditions) -> Self {
        let mut arrays = [(); 3].map(|()| huge_array(TRIAD_LENGTH / 16));
        for (array, argument) in arrays.iter_mut().zip(&case.arguments) {
            if let Argument::Input(data) = argument {
                bytemuck::cast_slice_mut(array).copy_from_slice(data.bytes());
            }
        }
        Self { arrays, threads: conditions.thread_count(), avx512: conditions.has_avx512() }
    }

    /// The seconds of one pass, from the first thread's start to the last one's end.
    pub fn run(&mut self) -> f64 {
        let [a, b, c] = &mut self.arrays;
        let share = a.len().div_ceil(self.threads);
        let (ready, avx512) = (&Barrier::new(a.len().div_ceil(share)), self.avx512);
        let origin = Instant::now();
        let spans: Vec<_> = std::thread::scope(|scope| {
            let shares = a.chunks_mut(share).zip(b.chunks(share).zip(c.chunks(share)));
            let pass = |(a, (b, c))| {
                scope.spawn(move || {
                    ready.wait();
                    let start = origin.elapsed().as_secs_f64();
                    // SAFETY: the CPU has AVX-512 if that is chosen, and every x86-64 has SSE.
                    unsafe { if avx512 { stream_avx512(a, b, c) } else { stream_sse(a, b, c) } };
                    (start, origin.elapsed().as_secs_f64())
                })
            };
            let threads: Vec<_> = shares.map(pass).collect();
            threads.into_iter().flat_map(|thread| thread.join()).collect()
        });
        let first = spans.iter().fold(f64::INFINITY, |first, span| first.min(span.0));
        spans.iter().fold(0.0, |longest, span| longest.max(span.1 - first))
    }

    pub fn output(&self) -> &[u8] {
        bytemuck::cast_slice(&self.arrays[0])
    }
}

fn huge_array(lines: usize) -> Vec<Line> {
    let mut array = Vec::<Line>::with_capacity(lines);
    let start = array.as_mut_ptr().map_addr(|address| address.next_multiple_of(HUGE_PAGE));
    // SAFETY: the range is inside the allocation, and the advice changes no contents.
    unsafe { libc::madvise(start.cast(), lines * 64 - HUGE_PAGE, libc::MADV_HUGEPAGE) };
    array.resize(lines, Line([0.0; 16]));
    array
}

#[target_feature(enable = "avx512f")]
fn stream_avx512(a: &mut [Line], b: &[Line], c: &[Line]) {
    for (a, (b, c)) in a.iter_mut().zip(b.iter().zip(c)) {
        // SAFETY: a line is one aligned vector, and the fence comes before `a` is read.
        unsafe {
            let (b, c) = (_mm512_load_ps(b.0.as_ptr()), _mm512_load_ps(c.0.as_ptr()));
            _mm512_stream_ps(a.0.as_mut_ptr(), _mm512_fmadd_ps(_mm512_set1_ps(3.0), c, b));
        }
    }
    _mm_sfence();
}

#[target_feature(enable = "sse")]
fn stream_sse(a: &mut [Line], b: &[Line], c: &[Line]) {
    for (a, (b, c)) in a.iter_mut().zip(b.iter().zip(c)) {
        for i in [0, 4, 8, 12] {
            // SAFETY: a line is four aligned vectors, and the fence comes before `a` is read.
            unsafe {
                let (b, c) = (_mm_load_ps(b.0.as_ptr().add(i)), _mm_load_ps(c.0.as_ptr().add(i)));
                let sum = _mm_add_ps(b, _mm_mul_ps(_mm_set1_ps(3.0), c));
                _mm_stream_ps(a.0.as_mut_ptr().add(i), sum);
            }
        }
    }
    _mm_sfence();
}
