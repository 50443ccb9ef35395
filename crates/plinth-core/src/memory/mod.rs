//! Memory: one [`map`] of every address range that a program has, and what contexts do with them.
//!
//! A freed allocation leaves the map at once, but its memory stays until no work can reach it.

mod allocate;
pub(crate) mod allocation;
pub(crate) mod ipc_handle;
pub(crate) mod map;
pub(crate) mod quota;
pub(crate) mod reservation;
mod residency;
mod sharing;
mod virtual_memory;
