//! Internal to Plinth: the Level Zero driver. It converts arguments, calls the core, and converts
//! errors.
//!
//! [`boundary`] is how a C call becomes a Rust one, [`api`] is what each call does, and [`tables`]
//! is how the loader finds them. The library exports the loader's table getters and nothing else.

mod api;
mod boundary;
mod guest;
mod instance;
mod tables;
mod tool;

use std::ffi::c_void;

/// The API function called `name`, if Plinth implements it, for programs that embed the driver.
pub fn entry_point(name: &str) -> Option<*const c_void> {
    let mut all = api::ENTRY_POINTS.iter().copied().flatten();
    all.find(|entry| entry.name == name)
        .map(|entry| plinth_check::intercept(name, (entry.address)()))
}
