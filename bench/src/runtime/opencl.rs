//! An OpenCL CPU runtime, given SPIR-V or OpenCL C.

use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

use anyhow::{Context as _, Result};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_CPU, Device, get_all_devices};
use opencl3::error_codes::ClError;
use opencl3::kernel::{Kernel, create_program_kernels, set_kernel_arg};
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use super::{Binding, Input, Runtime};
use crate::case::Shape;
use crate::twin;

pub struct OpenCl {
    context: Context,
    queue: CommandQueue,
    input: Input,
}

impl Runtime for OpenCl {
    type Buffer = Buffer<u8>;
    type Kernel = Kernel;

    fn open(input: Input) -> Result<(Self, String)> {
        let device =
            Device::new(*get_all_devices(CL_DEVICE_TYPE_CPU)?.first().context("no device")?);
        let context = Context::from_device(&device)?;
        let queue = CommandQueue::create_default_with_properties(&context, 0, 0)?;
        let name = format!("{}, version {}", device.name()?.trim(), device.driver_version()?);
        Ok((Self { context, queue, input }, name))
    }

    fn file(input: Input, kernels: &Path, name: &str) -> PathBuf {
        let twin = kernels.join(name).with_extension(twin::EXTENSION);
        if twin.exists() { twin } else { input.file(kernels, name) }
    }

    fn allocate(&self, size: usize) -> Result<Buffer<u8>> {
        // SAFETY: no host pointer is given.
        Ok(unsafe { Buffer::create(&self.context, CL_MEM_READ_WRITE, size, null_mut()) }?)
    }

    fn write(&self, buffer: &mut Buffer<u8>, bytes: &[u8]) -> Result<()> {
        // SAFETY: the call blocks, and the runtime checks the size.
        unsafe { self.queue.enqueue_write_buffer(buffer, CL_BLOCKING, 0, bytes, &[]) }?;
        Ok(())
    }

    fn read(&self, buffer: &Buffer<u8>, bytes: &mut [u8]) -> Result<()> {
        // SAFETY: the call blocks, and the runtime checks the size.
        unsafe { self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[]) }?;
        Ok(())
    }

    fn build(&self, text: &[u8], arguments: &[Binding<Buffer<u8>>]) -> Result<Kernel> {
        let program = match self.input {
            Input::Spirv => Program::create_and_build_from_il(&self.context, text, "")?,
            Input::Source => Program::create_and_build_from_source(
                &self.context,
                str::from_utf8(text)?,
                "-cl-std=CL3.0",
            )
            .map_err(anyhow::Error::msg)?,
        };

        let kernel = create_program_kernels(&program)?.pop().context("no kernel")?;
        for (index, argument) in (0..).zip(arguments) {
            // SAFETY: each value has the size that is given with it.
            unsafe {
                match argument {
                    Binding::Value(bytes) => {
                        set_kernel_arg(kernel.get(), index, bytes.len(), bytes.as_ptr().cast())
                            .map_err(ClError)
                    }
                    Binding::Local(size) => kernel.set_arg_local_buffer(index, *size),
                    Binding::Buffer(buffer) => kernel.set_arg(index, &buffer.get()),
                }
            }?;
        }
        Ok(kernel)
    }

    unsafe fn launch(&self, kernel: &mut Kernel, shape: Shape) -> Result<()> {
        let local = shape.group_size.map(|size| size as usize);
        let global = [0, 1, 2].map(|axis| local[axis] * shape.groups[axis] as usize);
        // As few dimensions as a programmer would name, in case the runtime does better with that.
        let dimensions =
            global.iter().rposition(|&size| size > 1).map_or(1, |axis| axis as u32 + 1);
        let (global, local) = (global.as_ptr(), local.as_ptr());
        // SAFETY: the sizes have three dimensions; the rest is the caller's promise.
        unsafe {
            self.queue.enqueue_nd_range_kernel(kernel.get(), dimensions, null(), global, local, &[])
        }?;
        Ok(self.queue.finish()?)
    }
}
