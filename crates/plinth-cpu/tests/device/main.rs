//! The CPU device through the core's traits.

mod accuracy;
mod emulator;
mod faults;
mod guest;
mod kernels;
mod random;
mod ranges;
mod rig;
mod warps;
