//! `make bench-gpu`: Plinth on an NVIDIA GPU, against the same kernels built by `nvcc -O3` and
//! against CUDA's own copies and launches. Both run in this process, in turns.

mod cuda;
mod nvcc;

use std::ffi::c_void;
use std::time::Instant;
use std::{env, fs, slice, thread};

use anyhow::{Context, Result, ensure};
use plinth_ze::{Allocation, Kernel, Loader, MemoryKind, Order};

use self::cuda::Cuda;
use crate::case::Shape;
use crate::cases::{Benchmark, EMPTY};
use crate::files::Files;
use crate::runtime::{Input, LevelZero, Runtime};
use crate::statistics::geometric_mean;
use crate::table::{print_heading, print_row};
use crate::worker::{Clock, Loaded};

/// A kernel is timed over this many launches with one wait, which hides the cost of each.
const KERNEL_BURST: u32 = 20;
const COPY_BYTES: usize = 256 << 20;

/// The operations beyond [`Runtime`] that timing a GPU needs.
trait Queue: Runtime {
    /// Launches `count` times, then waits.
    ///
    /// # Safety
    /// As for [`Runtime::launch`].
    unsafe fn burst(&self, kernel: &mut Self::Kernel, shape: Shape, count: u32) -> Result<()>;

    /// Copies and waits.
    ///
    /// # Safety
    /// Both ranges are valid.
    unsafe fn copy(&self, to: *mut c_void, from: *const c_void, size: usize) -> Result<()>;

    /// Allocates pinned host memory or device memory, for the rest of the run.
    fn leak(&self, pinned: bool, size: usize) -> Result<*mut c_void>;
}

impl Queue for LevelZero {
    unsafe fn burst(&self, kernel: &mut Kernel, shape: Shape, count: u32) -> Result<()> {
        kernel.set_group_size(shape.group_size)?;
        for _ in 0..count {
            // SAFETY: guaranteed by the caller.
            unsafe { self.list.launch(kernel, shape.groups, Order::NONE) }?;
        }
        Ok(self.list.synchronise()?)
    }

    unsafe fn copy(&self, to: *mut c_void, from: *const c_void, size: usize) -> Result<()> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.list.copy(to, from, size, Order::NONE) }?;
        Ok(self.list.synchronise()?)
    }

    fn leak(&self, pinned: bool, size: usize) -> Result<*mut c_void> {
        let kind = if pinned { MemoryKind::Host } else { MemoryKind::Device };
        Ok(Allocation::new(&self.context, &self.device, kind, size)?.into_raw())
    }
}

struct Comparison<'a> {
    plinth: LevelZero,
    cuda: Cuda,
    files: &'a Files,
    rounds: u32,
}

/// Kernels that have no OpenCL C source are left out.
pub fn run(files: &Files, selected: &[&Benchmark], overheads: bool, rounds: u32) -> Result<()> {
    // SAFETY: no other thread has started.
    unsafe {
        env::set_var("ZE_ENABLE_ALT_DRIVERS", &files.driver);
        env::set_var("PLINTH_DEVICE", "cuda");
        env::set_var("PLINTH_CACHE", "off");
        env::set_var("CUDA_CACHE_DISABLE", "1");
    }
    Loader::at(files.loader.join("libze_loader.so.1"))?;
    let ((plinth, device), (cuda, driver)) =
        (LevelZero::open(Input::Spirv)?, Cuda::open(Input::Source)?);
    println!("- {device}, {driver}");
    let comparison = Comparison { plinth, cuda, files, rounds };

    let source = |benchmark: &Benchmark| files.kernels.join(benchmark.name).with_extension("cl");
    let build = |benchmark: &Benchmark| nvcc::build(benchmark.name, &source(benchmark));
    let selected: Vec<_> =
        selected.iter().filter(|it| source(it).exists()).map(|it| **it).collect();
    let codes: Vec<_> = thread::scope(|scope| {
        let builds: Vec<_> = selected.iter().map(|it| scope.spawn(|| build(it))).collect();
        builds.into_iter().map(|build| build.join().expect("a build does not panic")).collect()
    });
    if overheads {
        comparison.overheads(&build(&EMPTY)?)?;
    }
    if selected.is_empty() { Ok(()) } else { comparison.kernels(selected.into_iter().zip(codes)) }
}

impl Comparison<'_> {
    fn kernels(&self, all: impl Iterator<Item = (Benchmark, Result<Vec<u8>>)>) -> Result<()> {
        print_heading(
            "kernel",
            ["Plinth µs", "nvcc µs", "× nvcc", "compile ms"].map(Into::into).into(),
        );
        let (mut ratios, mut failures) = (Vec::new(), Vec::new());
        for (benchmark, code) in all {
            match code.and_then(|code| self.kernel(benchmark, &code)) {
                Ok(([ours, theirs], compile)) => {
                    let figures = [ours * 1e6, theirs * 1e6, theirs / ours, compile * 1e3];
                    print_row(benchmark.name, figures.map(|figure| format!("{figure:.2}")));
                    ratios.push(theirs / ours);
                }
                Err(error) => failures.push(format!("{}: {error:#}", benchmark.name)),
            }
        }
        let least = ratios.iter().copied().fold(f64::NAN, f64::min);
        for (title, ratio) in
            [("**geometric mean**", geometric_mean(&ratios)), ("**least**", least)]
        {
            print_row(title, ["".into(), "".into(), format!("{ratio:.3}"), "".into()]);
        }
        ensure!(failures.is_empty(), "these failed, and are left out:\n{}", failures.join("\n"));
        Ok(())
    }

    fn load(
        &self,
        benchmark: Benchmark,
        code: &[u8],
    ) -> Result<(Loaded<'_, LevelZero>, Loaded<'_, Cuda>)> {
        let spirv = fs::read(self.files.kernels.join(benchmark.name).with_extension("spv"))?;
        let ours = Loaded::new(&self.plinth, benchmark.case_for_gpu(), &spirv, Clock::Wall)?;
        Ok((ours, Loaded::new(&self.cuda, benchmark.case_for_gpu(), code, Clock::Wall)?))
    }

    /// The seconds that each side's kernel takes, and those of Plinth's compilation.
    fn kernel(&self, benchmark: Benchmark, code: &[u8]) -> Result<([f64; 2], f64)> {
        let (mut ours, mut theirs) = self.load(benchmark, code)?;
        let times = self.launches(&mut ours, &mut theirs, KERNEL_BURST, 1)?;
        ours.time(1, Clock::Wall)?;
        theirs.time(1, Clock::Wall)?;
        let (outputs, compile) = ([ours.output()?, theirs.output()?], ours.compile_seconds);
        let verify = (ours.case.reference)();
        verify(&outputs[0]).context("Plinth")?;
        verify(&outputs[1]).context("nvcc")?;
        Ok((times, compile))
    }

    /// The seconds of one launch, over `bursts` bursts of `count`.
    fn launches(
        &self,
        ours: &mut Loaded<LevelZero>,
        theirs: &mut Loaded<Cuda>,
        count: u32,
        bursts: u32,
    ) -> Result<[f64; 2]> {
        let shape = ours.case.shape;
        // SAFETY: a case gives its kernel buffers that fit its shape.
        let mut ours = |_| unsafe { self.plinth.burst(&mut ours.kernel, shape, count) };
        // SAFETY: as above.
        let mut theirs = |_| unsafe { self.cuda.burst(&mut theirs.kernel, shape, count) };
        let mut ours = || (0..bursts).try_for_each(&mut ours);
        let times = self.best([&mut ours, &mut || (0..bursts).try_for_each(&mut theirs)])?;
        Ok(times.map(|seconds| seconds / f64::from(count * bursts)))
    }

    /// The least seconds that each side takes, in turns.
    fn best(&self, mut sides: [&mut dyn FnMut() -> Result<()>; 2]) -> Result<[f64; 2]> {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..self.rounds {
            for (side, best) in sides.iter_mut().zip(&mut best) {
                let start = Instant::now();
                side()?;
                *best = best.min(start.elapsed().as_secs_f64());
            }
        }
        Ok(best)
    }

    fn overheads(&self, empty: &[u8]) -> Result<()> {
        print_heading("overhead", ["Plinth", "CUDA", "ratio"].map(Into::into).into());
        let row = |title: &str, [ours, theirs]: [f64; 2]| {
            print_row(title, [ours, theirs, ours / theirs].map(|figure| format!("{figure:.2}")));
        };
        let (mut ours, mut theirs) = self.load(EMPTY, empty)?;
        for (title, count, bursts) in [("launch, µs", 2000, 1), ("launch and wait, µs", 1, 500)] {
            row(title, self.launches(&mut ours, &mut theirs, count, bursts)?.map(|it| it * 1e6));
        }

        let (ours, theirs) = (CopyChain::new(&self.plinth)?, CopyChain::new(&self.cuda)?);
        for (leg, title) in CopyChain::LEGS.into_iter().enumerate() {
            let times = self.best([&mut || ours.copy(&self.plinth, leg), &mut || {
                theirs.copy(&self.cuda, leg)
            }])?;
            row(&format!("{title}, GB/s"), times.map(|seconds| COPY_BYTES as f64 / seconds / 1e9));
        }
        ensure!(ours.has_arrived() && theirs.has_arrived(), "the copies changed the bytes");
        Ok(())
    }
}

/// Buffers that the same bytes are copied through, each to the next.
struct CopyChain([*mut c_void; 6]);

impl CopyChain {
    const LEGS: [&str; 5] = [
        "plain to device",
        "device to pinned",
        "pinned to device",
        "device to device",
        "device to plain",
    ];

    fn new(queue: &impl Queue) -> Result<Self> {
        let plain = |words: Vec<u64>| words.leak().as_mut_ptr().cast();
        let (words, leak) = (COPY_BYTES / 8, |pinned| queue.leak(pinned, COPY_BYTES));
        let (start, end) = (plain((0..words as u64).collect()), plain(vec![1; words]));
        Ok(Self([start, leak(false)?, leak(true)?, leak(false)?, leak(false)?, end]))
    }

    fn copy(&self, queue: &impl Queue, leg: usize) -> Result<()> {
        // SAFETY: every buffer has this size, and is never freed.
        unsafe { queue.copy(self.0[leg + 1], self.0[leg], COPY_BYTES) }
    }

    fn has_arrived(&self) -> bool {
        // SAFETY: the two ends are the host's, and no copy is running.
        let bytes =
            |stop: usize| unsafe { slice::from_raw_parts(self.0[stop].cast::<u8>(), COPY_BYTES) };
        bytes(0) == bytes(Self::LEGS.len())
    }
}
