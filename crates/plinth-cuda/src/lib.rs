//! Internal to Plinth: NVIDIA GPUs as devices, on the CUDA driver API.
//!
//! The driver's library is opened when [`Gpu::all`] is called, and a GPU's context is made when it
//! is first given work. An engine is a CUDA stream and a marker is a CUDA event. The core gives them
//! only work that can finish by itself, so CUDA's calls that wait for the whole GPU are safe.

mod address_space;
mod clock;
mod context;
mod device;
mod driver;
mod engine;
mod event;
mod faults;
mod graph;
mod image;
mod launch;
mod memory;
mod module;
mod preload;
mod properties;
mod transfer;

pub use device::Gpu;
pub use module::compiler_options;
