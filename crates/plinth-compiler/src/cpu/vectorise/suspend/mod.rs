//! Lets lanes wait for other lanes, and vectors for other vectors.
//!
//! A vector that spins yields to the next one now and then. That is not enough where a lane spins
//! until another of its own vector acts, or names one on another branch in a masked operation. There
//! the lane is *suspended*: it saves its values and leaves, the others run as far as they can, and a
//! [`scheduler`] decides who is resumed.
//!
//! ```text
//! start -> the range as it was -> gate -> what follows
//!                                 ^  |
//!                                 |  scheduler -> a copy that is entered at its suspension points
//!                                 +---------------+
//! ```
//!
//! Only a [range](ranges) of the kernel is treated so. All is ordinary code for one work-item, which
//! is widened like the rest. A vector in which no lane is suspended never leaves the first copy, whose
//! values stay as uniform as they were.

mod points;
mod ranges;
mod resume;
mod scheduler;
mod spinning;
mod variables;

use plinth_llvm::{Block, Module};

use super::layout::Layout;
use super::{Error, shapes};
use crate::analysis::{SpinLoop, Spins, Splits};
use crate::cpu::{Target, waits};
use crate::intrinsic::{Intrinsic, KERNEL};
use points::Sites;
use scheduler::Scheduler;

/// Returns how many suspension points there are, or `None` if the kernel is unchanged. Otherwise it
/// needs `mem2reg`, and its control flow is no longer canonical.
pub fn run(module: &Module, layout: &Layout) -> Result<Option<usize>, Error> {
    let has_masks = Intrinsic::calls(module).iter().any(|it| matches!(it.0, Intrinsic::Masked(_)));
    if !has_masks && !layout.has_spins {
        return Ok(None);
    }
    let b = &module.builder();
    let kernel = module.function(KERNEL).ok_or(Error::NoKernel)?;
    ranges::isolate_barriers(b);
    let splits = Splits::new(module, kernel, layout.lanes(), |it, shape| {
        shapes::source(it, shape, layout.width)
    })?;
    let cfg = &splits.uniformity.cfg;
    let spins = Spins::new(module, cfg);
    let ranges = if layout.width > 1 { ranges::cover(cfg, &splits.extents) } else { Vec::new() };
    let sites: Vec<_> = ranges.iter().map(|range| Sites::find(cfg, &spins, range)).collect();
    let is_in_range = |spin: &SpinLoop<'_>| ranges.iter().any(|it| it.contains(&spin.header));
    // Lanes are held until all else is stuck, so then every loop must say when it spins.
    let reports = spins.loops.iter().any(is_in_range);
    if reports {
        waits::note_progress(b, &spins);
    }
    for spin in spins.loops.iter().filter(|it| (layout.yields || reports) && !is_in_range(it)) {
        let entry = spins.paths.instructions[spins.paths.end(cfg.predecessors[spin.header][0])];
        spinning::add_yield(b, spin, entry, layout.yields, reports);
    }
    let mut count = 0;
    for (range, sites) in ranges.iter().zip(sites) {
        let start = ranges::open(b, cfg, range);
        let scheduler = Scheduler::new(b, layout, start, sites.waits(), sites.polls_global());
        let points = sites.insert(&scheduler);
        count += points.len();
        resume::run(&scheduler, cfg, range, start, &points);
    }
    Ok(Some(count))
}

/// Each point adds joins at which all that is live must be blended, and the code generator takes a
/// minute for a few times this many vector registers in phis.
const MOST_JOINED_REGISTERS: u64 = 16_000;

/// Refuses a kernel that [`run`] has made too large.
pub fn check_size(module: &Module, layout: &Layout) -> Result<(), Error> {
    let blocks = module.function(KERNEL).ok_or(Error::NoKernel)?.blocks();
    let phis = blocks.into_iter().flat_map(Block::phis);
    let bytes: u64 = phis.map(|phi| module.store_size_of(phi.ty())).sum();
    let registers =
        bytes * 8 * layout.width as u64 / u64::from(Target::up_to(layout.isa).vector_bits());
    if registers > MOST_JOINED_REGISTERS { Err(Error::TooManyWaitingValues) } else { Ok(()) }
}
