//! SPIR-V kernels to x86-64 code and PTX. Internal to Plinth.

pub mod intrinsic;
