//! Internal to Plinth: the driver library. It chooses the [`devices`] and the [`tools`], and exports
//! what the loaders of Level Zero and OpenCL look for, the calls of [`ocloc`], the HIP runtime's
//! way into [`rewriting`], and nothing else.

mod cards;
mod command;
mod devices;
mod guest;
mod ocloc;
mod rewriting;
mod tools;

use std::ffi::{CStr, c_char, c_void};
use std::sync::Once;

use plinth_abi::table::{ZE_TABLES, ZER_TABLES, ZES_TABLES, ZET_TABLES};
use plinth_abi::ze_result_t;
use plinth_boundary::Host;

/// Whoever is about to hand out a function of the API gets the host from here.
fn host() -> &'static Host {
    static TOOLS: Once = Once::new();
    TOOLS.call_once(tools::install);
    &Host { devices: devices::get, private_function: command::address }
}

/// The Level Zero function called `name`, if Plinth implements it, for programs that embed the driver.
pub fn entry_point(name: &str) -> Option<*const c_void> {
    plinth_level_zero::entry_point(host(), name)
}

/// An OpenCL loader gets every other function through this one.
#[unsafe(no_mangle)]
unsafe extern "C" fn clGetExtensionFunctionAddress(name: *const c_char) -> *const c_void {
    guest::silence_panics();
    // SAFETY: it is null or a C string.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy());
    name.and_then(|name| plinth_opencl::entry_point(host(), &name)).unwrap_or_default()
}

macro_rules! export_getters {
    ($($getter:ident = $tables:ident[$index:literal];)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $getter(version: u32, out: *mut *const c_void) -> ze_result_t {
            guest::silence_panics();
            // SAFETY: the loader passes its table of that version.
            unsafe { plinth_level_zero::fill_table(host(), &$tables[$index], version, out) }
        }
    )+};
}

plinth_abi::for_each_table!(export_getters);
