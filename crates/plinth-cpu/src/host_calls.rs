//! The host functions that kernels call: `printf`, `assert`, traps and clocks.
//!
//! These run inside [`fault::contain`], so a bad string ends the launch like any bad access. They
//! read the kernel's memory only while they hold no lock.

use std::ffi::c_char;

use plinth_core::host::printf;
use plinth_os::clock::now;

use crate::fault::{self, Fault};

/// # Safety
/// The thread is running a kernel.
unsafe fn string(address: *const c_char, most: usize) -> Vec<u8> {
    if address.is_null() {
        return Vec::new();
    }
    let storage = printf::STORAGE.get();
    let address = storage.map_or(address, |storage| storage(address as usize) as _);
    // SAFETY: a bad address is a contained fault.
    unsafe { std::slice::from_raw_parts(address.cast(), libc::strnlen(address, most)).to_vec() }
}

/// Returns 0, as OpenCL's does.
pub unsafe extern "C" fn printf(format: *const c_char, slots: *const u64, bytes: u32) -> i32 {
    // SAFETY: a kernel is the caller, and the compiler made the array.
    let text = unsafe {
        let slots =
            if bytes == 0 { &[] } else { std::slice::from_raw_parts(slots, bytes as usize / 8) };
        printf::format(&string(format, usize::MAX), slots, &|address, most| {
            string(address as _, most)
        })
    };
    printf::print(&text);
    0
}

pub unsafe extern "C" fn assert_fail(
    expression: *const c_char,
    file: *const c_char,
    line: u32,
    function: *const c_char,
    x: u64,
    y: u64,
    z: u64,
) -> ! {
    // SAFETY: a kernel is the caller.
    unsafe {
        let strings = [expression, file, function].map(|address| string(address, usize::MAX));
        let message = printf::assertion(strings.each_ref().map(Vec::as_slice), line, [x, y, z]);
        drop(strings);
        fault::abandon(Fault::Assertion(message))
    }
}

pub unsafe extern "C" fn trap() -> ! {
    // SAFETY: a kernel is the caller.
    unsafe { fault::abandon(Fault::Trap) }
}

pub extern "C" fn is_on_stack(address: usize) -> u64 {
    fault::is_on_stack(address).into()
}

pub extern "C" fn timer() -> u64 {
    now()
}

/// Counts at the rate that the device reports, which the processor's own counter need not.
pub extern "C" fn clock() -> u64 {
    (u128::from(now()) * u128::from(plinth_os::processor::clock_mhz().max(1)) / 1000) as u64
}
