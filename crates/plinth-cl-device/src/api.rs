//! A driver's functions, its handles and its errors.

use std::ffi::{CStr, CString, c_void};
use std::mem::transmute;
use std::ptr::null_mut;

use plinth_abi::cl::*;
use plinth_core::{Error, ErrorKind, Result};

macro_rules! functions {
    ($($name:ident)* ; $($extension:ident)*) => {
        /// The functions of one platform. Those that it lacks are `None`.
        #[expect(non_snake_case, reason = "the names are the C API's")]
        pub struct Api {
            $(pub $name: Option<signature::$name>,)*
            $(pub $extension: Option<signature::$extension>,)*
        }

        impl Api {
            /// # Safety
            /// `platform` is a driver's, of OpenCL 3.0 or later, so that its table has every slot.
            pub unsafe fn of(platform: cl_platform_id) -> Self {
                // SAFETY: guaranteed by the caller, and each function has the type of its name.
                unsafe {
                    Self {
                        $($name: transmute::<*mut c_void, Option<signature::$name>>(
                            slot(platform, stringify!($name)),
                        ),)*
                        $($extension: transmute::<*mut c_void, Option<signature::$extension>>(
                            extension(platform, stringify!($extension)),
                        ),)*
                    }
                }
            }
        }
    };
}

functions! {
    clGetDeviceIDs clGetDeviceInfo clCreateContext
    clCreateCommandQueueWithProperties clReleaseCommandQueue clFlush clWaitForEvents
    clEnqueueMarkerWithWaitList clGetEventInfo clGetEventProfilingInfo clReleaseEvent
    clSVMAlloc clSVMFree clEnqueueSVMMemcpy clEnqueueSVMMemFill
    clCreateProgramWithIL clBuildProgram clGetProgramBuildInfo clReleaseProgram
    clCreateKernel clReleaseKernel clSetKernelArg clSetKernelExecInfo
    clEnqueueNDRangeKernel
    ;
    clHostMemAllocINTEL clDeviceMemAllocINTEL clSharedMemAllocINTEL clMemFreeINTEL
    clEnqueueMemcpyINTEL clEnqueueMemFillINTEL
}

/// A function of the table that every handle starts with.
///
/// # Safety
/// `platform` is a driver's, whose version has that function.
pub unsafe fn slot(platform: cl_platform_id, name: &str) -> *mut c_void {
    let index = DISPATCH.iter().position(|it| it.is_some_and(|it| it.name == name));
    // SAFETY: guaranteed by the caller.
    unsafe {
        platform.cast::<*const *mut c_void>().read().add(index.expect("it has a slot")).read()
    }
}

/// # Safety
/// As for [`Api::of`].
unsafe fn extension(platform: cl_platform_id, name: &str) -> *mut c_void {
    type Find = Option<signature::clGetExtensionFunctionAddressForPlatform>;
    let name = CString::new(name).unwrap_or_default();
    // SAFETY: guaranteed by the caller.
    unsafe {
        let find = slot(platform, "clGetExtensionFunctionAddressForPlatform");
        transmute::<*mut c_void, Find>(find)
            .map_or(null_mut(), |find| find(platform, name.as_ptr()))
    }
}

/// Calls a function of an [`Api`], and gives what it returns. It is as `unsafe` as the C function.
macro_rules! call {
    ($api:expr, $name:ident($($argument:expr),* $(,)?)) => {
        match ($api.$name, $crate::lifetime::enter()) {
            (Some(function), Ok(_inside)) => Ok(function($($argument),*)),
            (None, _) => Err($crate::api::missing(stringify!($name))),
            (_, Err(error)) => Err(error),
        }
    };
}

/// The same, for a function that returns its error code.
macro_rules! cl {
    ($api:expr, $name:ident($($argument:expr),* $(,)?)) => {
        $crate::api::call!($api, $name($($argument),*))
            .and_then(|code| $crate::api::check(stringify!($name), code))
    };
}

/// The same, for a function that makes something, and writes its code through a further argument.
macro_rules! create {
    ($api:expr, $name:ident($($argument:expr),* $(,)?)) => {{
        let mut code = 0;
        $crate::api::call!($api, $name($($argument,)* &mut code))
            .and_then(|made| $crate::api::made(stringify!($name), made, code))
    }};
}

pub(crate) use {call, cl, create};

pub fn missing(function: &str) -> Error {
    ErrorKind::Unsupported.because(format_args!("the OpenCL driver lacks {function}"))
}

pub fn code_name(code: i32) -> String {
    let known = ERRORS.iter().find(|it| it.0 == code);
    known.map_or_else(|| format!("the error {code}"), |it| it.1.into())
}

pub fn check(function: &str, code: i32) -> Result<()> {
    let kind = match code {
        CL_SUCCESS => return Ok(()),
        CL_OUT_OF_HOST_MEMORY => ErrorKind::OutOfHostMemory,
        CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_INVALID_BUFFER_SIZE => ErrorKind::OutOfDeviceMemory,
        _ => ErrorKind::DeviceLost,
    };
    Err(kind.because(format_args!("the OpenCL driver's {function} gave {}", code_name(code))))
}

pub fn made<T>(function: &str, raw: *mut T, code: i32) -> Result<Handle<T>> {
    check(
        function,
        if raw.is_null() && code == CL_SUCCESS { CL_OUT_OF_HOST_MEMORY } else { code },
    )?;
    Ok(Handle(raw))
}

/// A driver's handle.
pub struct Handle<T>(pub *mut T);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

// SAFETY: OpenCL's calls are thread-safe, except those that set a kernel's arguments, which have a lock.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Handle<T> {}

/// The answer to a query, which `ask` makes with the room, the place and the size's place.
pub fn bytes(ask: impl Fn(usize, *mut c_void, *mut usize) -> Result<()>) -> Result<Vec<u8>> {
    let mut size = 0;
    ask(0, null_mut(), &mut size)?;
    let mut answer = vec![0; size];
    if size > 0 {
        ask(size, answer.as_mut_ptr().cast(), null_mut())?;
    }
    Ok(answer)
}

pub fn text(answer: &[u8]) -> String {
    let text = CStr::from_bytes_until_nul(answer).map_or(answer, CStr::to_bytes);
    String::from_utf8_lossy(text).trim().into()
}

/// The major number in a version such as `OpenCL 3.0 PoCL`.
pub fn major_version(version: &str) -> u32 {
    let number = version.strip_prefix("OpenCL ").and_then(|it| it.split('.').next());
    number.and_then(|it| it.parse().ok()).unwrap_or(0)
}
