//! What a runtime costs besides its kernels, each figure the best of several fresh processes.

use anyhow::{Context, Result};

use crate::cases::{Benchmark, EMPTY, PRODUCT_SIZE, TRIAD_LENGTH};
use crate::contender::Contender;
use crate::peak;
use crate::statistics::geometric_mean;
use crate::table::{print_heading, print_row};
use crate::triad::Triad;

const PROCESSES: usize = 3;

/// Kernels of different kinds whose inputs are so small that the memory taken is the runtime's own.
const COMPILED: [&str; 5] = ["gemm_tiled", "nbody", "fourier_sum", "bitonic_sort", "philox"];

/// Each figure's title, and the factor to its unit.
const FIGURES: [(&str, f64); 6] = [
    ("start-up, ms", 1e3),
    ("cold compile, ms", 1e3),
    ("cached compile, ms", 1e3),
    ("empty launch and wait, µs", 1e6),
    ("peak memory, MiB", 1.0 / (1 << 20) as f64),
    ("idle, % of a core", 100.0),
];

pub fn report(contenders: &[Contender], rounds: u32) -> Result<()> {
    let mut best = vec![[f64::INFINITY; FIGURES.len()]; contenders.len()];
    for _ in 0..PROCESSES {
        for (contender, best) in contenders.iter().zip(&mut best) {
            let figures = measure(contender).with_context(|| contender.label.clone())?;
            best.iter_mut().zip(figures).for_each(|(best, figure)| *best = best.min(figure));
        }
    }
    print_heading("overhead", contenders.iter().map(|c| c.label.clone()).collect());
    for (row, (title, factor)) in FIGURES.into_iter().enumerate() {
        print_row(title, best.iter().map(|figures| format!("{:.2}", figures[row] * factor)));
    }
    report_bandwidth(contenders, rounds)?;
    report_arithmetic(contenders, rounds)
}

fn measure(contender: &Contender) -> Result<[f64; FIGURES.len()]> {
    let cache = tempfile::tempdir()?;
    let compile_all = || -> Result<_> {
        let mut worker = contender.start(cache.path())?;
        let kernels = COMPILED.iter().map(|name| Benchmark::named(name).context("no such kernel"));
        let times = kernels.map(|kernel| worker.load(kernel?)).collect::<Result<Vec<_>>>()?;
        Ok((geometric_mean(&times), worker))
    };
    let (cold, worker) = compile_all()?;
    let peak = worker.peak_bytes()?;
    drop(worker);

    let (cached, mut worker) = compile_all()?;
    worker.load(EMPTY)?;
    let mut latency = f64::INFINITY;
    for _ in 0..10 {
        latency = latency.min(worker.launch(200)?);
    }
    Ok([worker.start_up_seconds, cold, cached, latency, peak, worker.idle_load()?])
}

/// Each runtime's triad against a hand-written one, in turns.
fn report_bandwidth(contenders: &[Contender], rounds: u32) -> Result<()> {
    let benchmark = Benchmark::named("triad").context("no such kernel")?;
    let case = benchmark.case();
    let (mut by_hand, mut limit) = (Triad::new(&case, contenders[0].conditions), f64::INFINITY);
    let times = in_turns(contenders, benchmark, rounds, || limit = limit.min(by_hand.run()))?;
    (case.reference)()(by_hand.output()).context("the hand-written triad")?;

    let rate = |seconds: f64| format!("{:.1}", (3 * 4 * TRIAD_LENGTH) as f64 / seconds / 1e9);
    print_row("triad, GB/s", times.iter().copied().map(rate));
    let shares = times.iter().map(|seconds| format!("{:.0}", 100.0 * limit / seconds));
    print_row("triad, % of hand-written", shares);
    Ok(())
}

/// Each runtime's matrix products against the processor's peak, in turns.
fn report_arithmetic(contenders: &[Contender], rounds: u32) -> Result<()> {
    for name in ["gemm_blocked", "cuda_sgemm", "cuda_hgemm"] {
        let benchmark = Benchmark::named(name).context("no such kernel")?;
        if !contenders[0].input.file(&contenders[0].files.kernels, name).exists() {
            continue;
        }
        let mut limit = 0f64;
        let between =
            || limit = peak::measure(contenders[0].conditions).map_or(0.0, |it| it.max(limit));
        let times = in_turns(contenders, benchmark, rounds, between)?;
        let rates = times.iter().map(|seconds| 2.0 * PRODUCT_SIZE.pow(3) as f64 / seconds);
        print_row(&format!("{name}, GFLOP/s"), rates.clone().map(|it| format!("{:.1}", it / 1e9)));
        if limit > 0.0 {
            let shares = rates.map(|rate| format!("{:.0}", 100.0 * rate / limit));
            print_row(&format!("{name}, % of peak"), shares);
        }
    }
    Ok(())
}

/// Each contender's best time for a kernel whose output is right. `between` runs after each round.
fn in_turns(
    contenders: &[Contender],
    benchmark: Benchmark,
    rounds: u32,
    mut between: impl FnMut(),
) -> Result<Vec<f64>> {
    let cache = tempfile::tempdir()?;
    let mut workers = Vec::new();
    for contender in contenders {
        let mut worker = contender.start(cache.path())?;
        worker.load(benchmark)?;
        workers.push((worker, f64::INFINITY));
    }
    for _ in 0..2 * rounds {
        for (worker, best) in &mut workers {
            *best = best.min(worker.launch(1)?);
        }
        between();
    }
    let verify = (benchmark.case().reference)();
    workers.iter_mut().map(|(worker, best)| worker.check(&verify).map(|()| *best)).collect()
}
