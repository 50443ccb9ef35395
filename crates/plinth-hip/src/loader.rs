//! Starts the Level Zero loader, so that a program runs without `plinth run`.
//!
//! A loader learns of a driver only from `ZE_ENABLE_ALT_DRIVERS`, which it reads once, as it
//! starts. `setenv` would crash other threads in `getenv`, and reach the program's children. So the
//! loader is shown a copy of the environment, and the program's own is never changed.

use std::ffi::{CStr, CString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use plinth_ze::Loader;

use crate::error::Result;
use crate::installation::library_folder;

const DRIVERS: &str = "ZE_ENABLE_ALT_DRIVERS";

/// The drivers that a stock loader looks for when that variable is not set. It passes over those that
/// are not installed.
const USUAL_DRIVERS: &[u8] =
    b"libze_intel_gpu.so.1,libze_intel_gpu_legacy1.so.1,libze_intel_vpu.so.1,libze_intel_npu.so.1";

/// Whether the user has said which drivers there are.
pub fn are_drivers_named() -> bool {
    std::env::var_os(DRIVERS).is_some()
}

/// The process's loader, started. It has the driver that was installed with this library and all that
/// it would have had anyway, unless the user has named others.
pub fn get() -> Result<Loader> {
    static LOADER: LazyLock<Result<Loader>> = LazyLock::new(|| {
        let start = || open().and_then(|loader| Ok(loader.drivers().map(|_| loader)?));
        driver_variable().map_or_else(start, |variable| with_variable(variable, start))
    });
    LOADER.clone()
}

/// The system's loader, which other runtimes in the process use too, unless it is missing or too
/// old to describe errors.
fn open() -> Result<Loader> {
    let system = Loader::system();
    if system.as_ref().is_ok_and(|it| it.functions().zeDriverGetLastErrorDescription.is_some()) {
        return Ok(system?);
    }
    Ok(Loader::at(library_folder().join("plinth/loader/libze_loader.so.1")).or(system)?)
}

/// The entry to add to the environment, unless the user has set the variable.
fn driver_variable() -> Option<CString> {
    let driver = library_folder().join("libze_plinth.so.1");
    if are_drivers_named() || !driver.exists() {
        return None;
    }
    CString::new(
        [DRIVERS.as_bytes(), b"=", driver.as_os_str().as_bytes(), b",", USUAL_DRIVERS].concat(),
    )
    .ok()
}

/// Runs `action` while `getenv` finds one more variable. Other threads may read the environment at
/// any moment, since neither list is changed or freed.
fn with_variable<T>(variable: CString, action: impl FnOnce() -> T) -> T {
    unsafe extern "C" {
        static environ: AtomicPtr<*mut c_char>;
    }
    // SAFETY: an atomic pointer has a pointer's layout.
    let list = unsafe { &environ };
    let original = list.load(Ordering::Acquire);
    // SAFETY: the list is null, or ends with a null entry.
    let entry = |index| unsafe { original.as_ref().map(|_| original.add(index).read()) };
    let mut entries: Vec<_> = (0..).map_while(entry).take_while(|it| !it.is_null()).collect();
    entries.extend([variable.into_raw(), std::ptr::null_mut()]);
    let copy = entries.clone().leak().as_mut_ptr();
    list.store(copy, Ordering::Release);
    let value = action();
    // Whoever has called `setenv` meanwhile keeps what they set.
    // SAFETY: the copy is never freed.
    if unsafe { std::slice::from_raw_parts(copy, entries.len()) } == entries {
        let _ = list.compare_exchange(copy, original, Ordering::Release, Ordering::Relaxed);
    }
    value
}

/// A program that is linked with SYCL or with the loader may start that before it calls HIP, and
/// the loader would then never find the driver.
#[used]
#[unsafe(link_section = ".init_array")]
static START_BEFORE_OTHER_RUNTIMES: extern "C" fn() = {
    extern "C" fn start() {
        let is_linked = |name: &CStr| plinth_os::library::Library::global().symbol(name).is_some();
        if [c"zeInit", c"__sycl_register_lib"].into_iter().any(is_linked)
            && driver_variable().is_some()
        {
            // The first call reports a failure.
            let _ = std::panic::catch_unwind(get);
        }
    }
    start
};
