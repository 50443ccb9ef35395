//! The CPU device through the core's traits.

mod kernels;
mod random;
mod rig;
