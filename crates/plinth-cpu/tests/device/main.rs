//! The CPU device through the core's traits.

mod faults;
mod guest;
mod kernels;
mod random;
mod rig;
