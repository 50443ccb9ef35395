//! Widening: turns the function for one work-item into a function for a vector of work-items.
//!
//! Uniform values stay scalar, affine values become a scalar base and stride, and the rest become
//! vectors. The new function still contains its barriers and its queries of the vector's position.

mod affine;
mod atomic;
mod blended;
mod composite;
mod control;
mod float_sums;
mod instruction;
mod lane_loop;
mod lanewise;
mod memory;
mod packed;
mod prefetch;
mod runs;
mod scattered;
mod streaming;
mod sub_group;
mod transfer;
mod transpose;
mod widener;
mod wrapped;

use plinth_llvm::Module;
use rustc_hash::FxHashSet;

use super::layout::Layout;
use super::report::Access;
use super::shapes::analyse;
use super::{Error, grid_stride};
pub use blended::variable_with_margins;
pub use packed::ROWS;
pub use transpose::opaque;
use widener::{AffineForm, Form, Leaves, Mask, Widener, is_true};

/// The function that runs one vector: `void (ptr %arguments)`.
pub const VECTOR: &str = "plinth.vector";

/// Adds [`VECTOR`] to the module, and returns how each memory access was widened.
pub fn run(module: &Module, layout: &Layout) -> Result<Vec<Access>, Error> {
    let (lanes, analysis) = (layout.lanes(), &analyse(module, layout.lanes())?);
    let kernel = analysis.cfg.blocks[0].function().make_internal();
    composite::check_sizes(kernel)?;
    let function = module.add_function(VECTOR, kernel.value_type());
    let b = module.builder();
    b.at_end(function.append_block("start"));
    let parameters = kernel.parameters().into_iter().zip(function.parameters());
    let forms = parameters.map(|(old, new)| (old, Form::Scalar(new.named(&old.name())))).collect();
    let mask = Mask { lanes: module.int(1).vector(lanes.width).int(-1), all: module.bool(true) };
    let (lane_classes, made, buffers, compact, prefetched, accesses) = Default::default();
    let mut widener = Widener {
        module,
        b,
        analysis,
        lane_classes,
        layout,
        forms,
        made,
        mask,
        buffers,
        outputs: streaming::outputs(kernel),
        compact,
        prefetched,
        accesses,
    };
    widener.choose_compact_accesses();
    if layout.has_partial_vectors() {
        widener.mask_tail();
    }
    control::emit(
        &mut widener,
        if layout.yields { grid_stride::find(analysis) } else { Default::default() },
    );
    // If an access was emitted twice, report the version on the main path, which comes first.
    let mut seen = FxHashSet::default();
    Ok(widener
        .accesses
        .into_iter()
        .filter(|(old, _)| seen.insert(*old))
        .map(|(_, access)| access)
        .collect())
}
