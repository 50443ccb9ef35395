//! The benchmark's kernels. `kernels/NAME.cl`, `.cpp` or `.cu` has one kernel, and the function
//! `NAME` here gives its launch and, in plain Rust, its right answer.

mod divergent;
mod gathers;
mod groups;
mod hashing;
mod indexing;
mod linear;
mod maths;
mod networks;
mod stencils;
mod streaming;
mod sycl;
mod tables;
mod warps;

use crate::case::{Case, Inputs};

#[derive(Clone, Copy)]
pub struct Benchmark {
    pub name: &'static str,
    make: fn(&mut Inputs) -> Case,
}

impl Benchmark {
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().chain([&EMPTY]).find(|benchmark| benchmark.name == name).copied()
    }

    pub fn case(self) -> Case {
        (self.make)(&mut Inputs::default())
    }

    pub fn case_for_gpu(self) -> Case {
        (self.make)(&mut Inputs::for_gpu())
    }
}

macro_rules! benchmarks {
    ($($family:ident: $($name:ident)+;)+) => {
        &[$($(Benchmark { name: stringify!($name), make: $family::$name },)+)+]
    };
}

pub const ALL: &[Benchmark] = benchmarks! {
    streaming: triad saxpy grid_stride greyscale particles blend4 transform4;
    stencils: jacobi heat3d sobel life halo_blur convolve2d fir conv_layer median;
    linear: gemm_naive gemm_tiled gemm_blocked gemv transpose_naive transpose_tiled kmeans;
    groups: reduce_tree dot_product reduce_sub_groups softmax scan_doubling scan_tree bitonic_sort
        histogram_local histogram_global reduce_cartesian;
    maths: nbody nbody_tiled4 black_scholes activation fourier_sum haversine reaction_rate;
    divergent: mandelbrot collatz binary_search ray_spheres top_k;
    gathers: spmv_csr spmv_ell lennard_jones;
    hashing: hash_chain philox sha1 crc32 splitmix;
    indexing: rows_first gram dct8 resize fft_stage reduce_interleaved scan_chunks spmv_warps cell_list;
    tables: private_histogram tree_walk substitution;
    sycl: sycl_nstream sycl_laplace sycl_layer_norm sycl_potential;
    networks: cuda_sgemm cuda_hgemm cuda_horner_float cuda_horner_half cuda_axpy_float
        cuda_axpy_half cuda_layer_norm cuda_softmax cuda_attention cuda_gemv_quantised;
    warps: cuda_cluster_pairs cuda_spread cuda_reduce cuda_scan cuda_histogram cuda_compact
        cuda_stencil;
};

/// The kernel that does nothing, for the cost of a launch.
pub const EMPTY: Benchmark = Benchmark { name: "empty", make: streaming::empty };

pub use linear::PRODUCT_SIZE;
pub use streaming::TRIAD_LENGTH;

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
