//! The C interface of Intel's offline compiler. SYCL finds the driver under that library's name.

use std::ffi::{CString, c_char};
use std::panic::catch_unwind;
use std::ptr::{null_mut, slice_from_raw_parts_mut};

use plinth_boundary::optional_array;
use plinth_core::Result;
use plinth_opencl::offline::{self, File, INVALID_COMMAND_LINE};

const CRASH: i32 = -5152;

#[unsafe(no_mangle)]
extern "C" fn oclocVersion() -> i32 {
    1 << 16
}

/// # Safety
/// `names` has `count` C strings.
unsafe fn texts(names: *const *const c_char, count: u32) -> Result<Vec<String>> {
    // SAFETY: the caller's promise.
    let text = |&name| unsafe { plinth_boundary::required_text(name) }.map(Into::into);
    // SAFETY: the same.
    unsafe { optional_array(names, count) }?.iter().map(text).collect()
}

/// # Safety
/// Each array has `count` elements, and each of `data` the length that goes with it.
unsafe fn files(
    count: u32,
    data: *const *const u8,
    lengths: *const u64,
    names: *const *const c_char,
) -> Result<Vec<File>> {
    // SAFETY: the caller's promise.
    unsafe {
        let contents = optional_array(data, count)?.iter().zip(optional_array(lengths, count)?);
        let read = |(name, (&data, &length))| {
            Ok((name, plinth_boundary::array(data, length as usize)?.to_vec()))
        };
        texts(names, count)?.into_iter().zip(contents).map(read).collect()
    }
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> *mut T {
    Box::into_raw(Box::<[T]>::from_iter(items)).cast()
}

/// # Safety
/// `start` came from [`leak`], with this many items.
unsafe fn reclaim<T>(start: *mut T, count: usize) -> Box<[T]> {
    // SAFETY: the caller's promise.
    unsafe { Box::from_raw(slice_from_raw_parts_mut(start, count)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn oclocInvoke(
    argument_count: u32,
    arguments: *const *const c_char,
    source_count: u32,
    sources: *const *const u8,
    source_lengths: *const u64,
    source_names: *const *const c_char,
    header_count: u32,
    headers: *const *const u8,
    header_lengths: *const u64,
    header_names: *const *const c_char,
    count: Option<&mut u32>,
    data: Option<&mut *mut *mut u8>,
    lengths: Option<&mut *mut u64>,
    names: Option<&mut *mut *mut c_char>,
) -> i32 {
    crate::guest::silence_panics();
    // Without these, Intel's library writes files.
    let (Some(count), Some(data), Some(lengths), Some(names)) = (count, data, lengths, names)
    else {
        return INVALID_COMMAND_LINE;
    };
    // SAFETY: the client's arrays have the lengths that it gives.
    let invoke = || unsafe {
        let sources = files(source_count, sources, source_lengths, source_names)?;
        let headers = files(header_count, headers, header_lengths, header_names)?;
        Result::<_>::Ok(offline::invoke(&texts(arguments, argument_count)?, &sources, &headers))
    };
    let (status, outputs) = match catch_unwind(invoke) {
        Ok(result) => result.unwrap_or((INVALID_COMMAND_LINE, Vec::new())),
        Err(_) => (CRASH, Vec::new()),
    };
    *count = outputs.len() as u32;
    *lengths = leak(outputs.iter().map(|(_, bytes)| bytes.len() as u64));
    *names =
        leak(outputs.iter().map(|(name, _)| CString::new(&**name).unwrap_or_default().into_raw()));
    *data = leak(outputs.into_iter().map(|(_, bytes)| leak(bytes)));
    status
}

#[unsafe(no_mangle)]
unsafe extern "C" fn oclocFreeOutput(
    count: Option<&mut u32>,
    data: Option<&mut *mut *mut u8>,
    lengths: Option<&mut *mut u64>,
    names: Option<&mut *mut *mut c_char>,
) -> i32 {
    let (Some(count), Some(data), Some(lengths), Some(names)) = (count, data, lengths, names)
    else {
        return INVALID_COMMAND_LINE;
    };
    if data.is_null() {
        return 0;
    }
    let count = std::mem::take(count) as usize;
    // SAFETY: they are as `oclocInvoke` left them.
    unsafe {
        for (&bytes, length) in reclaim(*data, count).iter().zip(reclaim(*lengths, count)) {
            drop(reclaim(bytes, length as usize));
        }
        for name in reclaim(*names, count) {
            drop(CString::from_raw(name));
        }
    }
    (*data, *lengths, *names) = (null_mut(), null_mut(), null_mut());
    0
}
