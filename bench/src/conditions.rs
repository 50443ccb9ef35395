//! The options that apply to every runtime alike.

use std::num::NonZeroUsize;

use crate::worker::Clock;

/// What holds for every runtime alike.
#[derive(Clone, Copy, clap::Args)]
pub struct Conditions {
    /// Give each runtime this many threads, on as many CPUs.
    #[arg(long)]
    pub threads: Option<NonZeroUsize>,
    /// Hold every runtime to AVX2.
    #[arg(long)]
    pub avx2: bool,
    /// What is timed.
    #[arg(long, default_value = "wall", ignore_case = true)]
    pub clock: Clock,
}

impl Conditions {
    pub fn thread_count(self) -> usize {
        self.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn has_avx512(self) -> bool {
        !self.avx2 && is_x86_feature_detected!("avx512f")
    }
}
