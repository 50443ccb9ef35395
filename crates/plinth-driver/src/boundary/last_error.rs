//! Errors as C sees them: a result code, and a description kept for the calling thread.

use std::cell::Cell;
use std::ffi::c_char;

use plinth_abi::*;
use plinth_core::{Error, ErrorKind};

const CAPACITY: usize = 4096;

thread_local! {
    /// A plain array has no destructor, so it can be used while its thread or process exits.
    static DESCRIPTION: Cell<[u8; CAPACITY]> = const { Cell::new([0; CAPACITY]) };
}

/// The description of this thread's last error, valid until its next.
pub fn last_error() -> *const c_char {
    DESCRIPTION.with(|description| description.as_ptr().cast_const().cast())
}

/// Keeps the description of an error in `function`, and returns its code.
#[cold]
pub fn report(function: &str, error: &Error) -> ze_result_t {
    let mut text = format!("{function}: {error}");
    tracing::debug!("{text}");
    if text.len() >= CAPACITY {
        // What is too long is a mangled name in the middle; the cause is at either end.
        let boundary = |from| (from..).find(|&at| text.is_char_boundary(at)).unwrap_or(from);
        let kept = CAPACITY / 2 - 8;
        text.replace_range(boundary(kept)..boundary(text.len() - kept), "...");
    }
    DESCRIPTION.set(super::c_string(&text).map(|byte: c_char| byte as u8));
    code(error.kind())
}

fn code(kind: ErrorKind) -> ze_result_t {
    use ErrorKind::*;
    match kind {
        DeviceLost => ZE_RESULT_ERROR_DEVICE_LOST,
        OutOfHostMemory => ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY,
        OutOfDeviceMemory => ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
        BuildFailure => ZE_RESULT_ERROR_MODULE_BUILD_FAILURE,
        LinkFailure => ZE_RESULT_ERROR_MODULE_LINK_FAILURE,
        Unlinked => ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED,
        InvalidNativeBinary => ZE_RESULT_ERROR_INVALID_NATIVE_BINARY,
        Unsupported => ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
        UnsupportedSize => ZE_RESULT_ERROR_UNSUPPORTED_SIZE,
        UnsupportedAlignment => ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT,
        UnsupportedImageFormat => ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
        Uninitialized => ZE_RESULT_ERROR_UNINITIALIZED,
        InvalidArgument => ZE_RESULT_ERROR_INVALID_ARGUMENT,
        // The loader's validation layer, too, gives the null handle's code for a dead one.
        InvalidHandle => ZE_RESULT_ERROR_INVALID_NULL_HANDLE,
        NullPointer => ZE_RESULT_ERROR_INVALID_NULL_POINTER,
        InvalidEnumeration => ZE_RESULT_ERROR_INVALID_ENUMERATION,
        InvalidSize => ZE_RESULT_ERROR_INVALID_SIZE,
        InvalidSynchronizationObject => ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT,
        InvalidListType => ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE,
        InvalidGlobalName => ZE_RESULT_ERROR_INVALID_GLOBAL_NAME,
        InvalidKernelName => ZE_RESULT_ERROR_INVALID_KERNEL_NAME,
        InvalidFunctionName => ZE_RESULT_ERROR_INVALID_FUNCTION_NAME,
        InvalidGroupSize => ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION,
        InvalidGlobalWidth => ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION,
        InvalidArgumentIndex => ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX,
        InvalidArgumentSize => ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
        OverlappingRegions => ZE_RESULT_ERROR_OVERLAPPING_REGIONS,
        AddressNotFound => ZE_RESULT_ERROR_ADDRESS_NOT_FOUND,
        Internal => ZE_RESULT_ERROR_UNKNOWN,
    }
}
