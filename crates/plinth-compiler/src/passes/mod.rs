//! Passes from portable IR to portable IR, which every back end may run.

pub mod arguments;
pub mod canonicalise;
pub mod halves;
pub mod images;
pub mod invariant_loads;
pub mod lifetimes;
pub mod lock_step;
pub mod reports;
pub mod saturation;
pub mod subnormals;
pub mod unrolling;
pub mod variables;
