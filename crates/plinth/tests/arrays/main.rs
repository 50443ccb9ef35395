//! Arrays as users meet them. The crate's own `properties` compare their values with ndarray's.

mod errors;
mod expressions;
mod kernels;
mod memory;

fn device() -> plinth::Device {
    plinth::Device::open().unwrap()
}
