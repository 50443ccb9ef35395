//! The vectoriser, which is the CPU's fast path. It turns portable IR into a function that runs
//! whole groups, a vector at a time.
//!
//! A work-item is a lane and a sub-group is a vector. Each pass is a module here, and `pipeline.rs`
//! gives their order.

mod barriers;
mod choose_layout;
mod copies;
mod early_exits;
mod entry;
mod error;
mod fields;
mod fission;
mod gather_indices;
mod grid_stride;
mod idle;
mod ids;
mod interchange;
mod layout;
mod local_records;
mod loop_hints;
mod masked;
mod masked_loads;
mod masks;
mod pipeline;
mod prepare;
mod private;
mod promote;
mod report;
mod shapes;
mod small_arrays;
mod suspend;
mod variant;
mod widen;
mod width;

#[cfg(test)]
mod filetests;

pub use error::Error;
pub use pipeline::run;
pub use plinth_settings::Isa;
pub use report::Report;
pub use variant::{Options, Variant};
