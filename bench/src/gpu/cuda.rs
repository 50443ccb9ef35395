//! CUDA's driver API, called directly, as the peer of Plinth on a GPU.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;

use anyhow::Result;
use cudarc::driver::sys::*;

use super::{Queue, nvcc};
use crate::case::Shape;
use crate::runtime::{Binding, Input, Runtime};

/// Calls a function whose first parameter receives its answer.
///
/// # Safety
/// `call` writes the answer if it succeeds.
unsafe fn answer<T>(call: impl FnOnce(*mut T) -> CUresult) -> Result<T> {
    let mut answer = MaybeUninit::uninit();
    call(answer.as_mut_ptr()).result()?;
    // SAFETY: guaranteed by the caller.
    Ok(unsafe { answer.assume_init() })
}

/// The first GPU, whose context is current on the thread that opened it.
pub struct Cuda {
    stream: CUstream,
}

pub struct Buffer(CUdeviceptr);

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the memory is this buffer's, and CUDA waits for work that uses it.
        unsafe { cuMemFree_v2(self.0) };
    }
}

pub struct Kernel {
    function: CUfunction,
    _values: Vec<Vec<u8>>,
    /// Points to each of the values.
    parameters: Vec<*mut c_void>,
    local_bytes: u32,
}

impl Runtime for Cuda {
    type Buffer = Buffer;
    type Kernel = Kernel;

    fn open(_: Input) -> Result<(Self, String)> {
        // SAFETY: each call gets what the one before gave.
        unsafe {
            cuInit(0).result()?;
            let device = answer(|device| cuDeviceGet(device, 0))?;
            cuCtxSetCurrent(answer(|context| cuDevicePrimaryCtxRetain(context, device))?)
                .result()?;
            let flags = CUstream_flags::CU_STREAM_NON_BLOCKING as u32;
            let stream = answer(|stream| cuStreamCreate(stream, flags))?;
            let version = answer(|version| cuDriverGetVersion(version))?;
            Ok((
                Self { stream },
                format!("driver for CUDA {}.{}", version / 1000, version % 1000 / 10),
            ))
        }
    }

    fn allocate(&self, size: usize) -> Result<Buffer> {
        // SAFETY: the call takes only a size.
        unsafe { answer(|address| cuMemAlloc_v2(address, size)) }.map(Buffer)
    }

    fn write(&self, buffer: &mut Buffer, bytes: &[u8]) -> Result<()> {
        // SAFETY: a buffer is written whole, and both sides outlive the wait.
        unsafe { self.copy(buffer.0 as _, bytes.as_ptr().cast(), bytes.len()) }
    }

    fn read(&self, buffer: &Buffer, bytes: &mut [u8]) -> Result<()> {
        // SAFETY: a buffer is read whole, and both sides outlive the wait.
        unsafe { self.copy(bytes.as_mut_ptr().cast(), buffer.0 as _, bytes.len()) }
    }

    fn build(&self, code: &[u8], arguments: &[Binding<Buffer>]) -> Result<Kernel> {
        // SAFETY: the code is what nvcc made.
        let function = unsafe {
            let module = answer(|module| cuModuleLoadData(module, code.as_ptr().cast()))?;
            answer(|function| cuModuleGetFunction(function, module, nvcc::ENTRY.as_ptr()))?
        };
        let mut local_bytes = 0;
        let value = |argument: &Binding<Buffer>| match *argument {
            Binding::Value(bytes) => bytes.to_vec(),
            Binding::Buffer(buffer) => buffer.0.to_le_bytes().into(),
            Binding::Local(size) => {
                local_bytes += size as u32;
                vec![0]
            }
        };
        let mut values: Vec<_> = arguments.iter().map(value).collect();
        let parameters = values.iter_mut().map(|value| value.as_mut_ptr().cast()).collect();
        Ok(Kernel { function, _values: values, parameters, local_bytes })
    }

    unsafe fn launch(&self, kernel: &mut Kernel, shape: Shape) -> Result<()> {
        // SAFETY: guaranteed by the caller.
        unsafe { self.burst(kernel, shape, 1) }
    }
}

impl Queue for Cuda {
    unsafe fn burst(&self, kernel: &mut Kernel, shape: Shape, count: u32) -> Result<()> {
        let Shape { groups: [columns, rows, slices], group_size: [x, y, z] } = shape;
        let (list, local, none) =
            (kernel.parameters.as_mut_ptr(), kernel.local_bytes, ptr::null_mut());
        // SAFETY: guaranteed by the caller.
        unsafe {
            for _ in 0..count {
                cuLaunchKernel(
                    kernel.function,
                    columns,
                    rows,
                    slices,
                    x,
                    y,
                    z,
                    local,
                    self.stream,
                    list,
                    none,
                )
                .result()?;
            }
            Ok(cuStreamSynchronize(self.stream).result()?)
        }
    }

    unsafe fn copy(&self, to: *mut c_void, from: *const c_void, size: usize) -> Result<()> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            cuMemcpyAsync(to as u64, from as u64, size, self.stream).result()?;
            Ok(cuStreamSynchronize(self.stream).result()?)
        }
    }

    fn leak(&self, pinned: bool, size: usize) -> Result<*mut c_void> {
        // SAFETY: the calls take only a size.
        unsafe {
            match pinned {
                true => answer(|address| cuMemAllocHost_v2(address, size)),
                false => Ok(answer(|address| cuMemAlloc_v2(address, size))? as _),
            }
        }
    }
}
