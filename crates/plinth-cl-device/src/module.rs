//! A program on a device. Each kernel is rewritten and built when first launched, once for each variant.

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use plinth_abi::cl::*;
use plinth_compiler::cache::Cache;
use plinth_compiler::{Error, vendor};
use plinth_core::device::{self, Shape, VariantCache};
use plinth_core::{ErrorKind, Result, ensure};
use plinth_spirv::vendor::{Rewritten, Value, Values, Variant};
use plinth_spirv::{Kernel, Program};

use crate::api::{self, Handle, cl, create};
use crate::context::Unit;
use crate::lifetime;
use crate::properties::Memories;
use crate::queue::Queue;

pub struct Module {
    unit: Arc<Unit>,
    program: Arc<Program>,
    variables: Arc<[usize]>,
    kernels: Vec<VariantCache<Variant, Code>>,
}

/// A kernel that is ready to run.
pub struct Code {
    unit: Arc<Unit>,
    name: String,
    pub rewritten: Rewritten,
    pub variables: Arc<[usize]>,
    raw: Handle<_cl_kernel>,
    /// Locked from setting the arguments until the launch has taken them. It has the count of changes
    /// to the platform's buffers that the kernel was last told of.
    known_buffers: Mutex<u64>,
}

impl device::Code for Code {}

impl Module {
    pub fn new(unit: &Arc<Unit>, program: Arc<Program>, variables: &[usize]) -> Self {
        let kernels = program.kernels().iter().map(|_| VariantCache::default()).collect();
        Self { unit: Arc::clone(unit), program, variables: variables.into(), kernels }
    }

    fn compile(&self, kernel: &Kernel, variant: Variant) -> Result<Code> {
        let (unit, name) = (&self.unit, &kernel.name);
        let target = &unit.description.target;
        let rewritten = vendor::compile(&self.program, kernel, variant, target, Cache::in_use());
        let mut rewritten = rewritten.map_err(|error| match error {
            Error::MissingImports { .. } => ErrorKind::Unlinked.because(error),
            Error::Spirv(_) => ErrorKind::BuildFailure.because(error),
            Error::Unsupported(cause) => ErrorKind::Unsupported
                .because(format_args!("the kernel `{name}` cannot run: {cause}")),
            _ if error.is_exhaustion() => ErrorKind::OutOfHostMemory.because(error),
            _ => ErrorKind::BuildFailure.because(format_args!("the kernel `{name}`: {error}")),
        })?;
        let raw = build(unit, name, &std::mem::take(&mut rewritten.spirv))?;
        let (variables, known_buffers) = (Arc::clone(&self.variables), Mutex::new(0));
        let code = Code {
            unit: Arc::clone(unit),
            name: name.clone(),
            rewritten,
            variables,
            raw,
            known_buffers,
        };
        if unit.platform.memories == Memories::Unified {
            for kind in [
                CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
                CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
                CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL,
            ] {
                code.tell(kind, &[CL_TRUE])?;
            }
        }
        Ok(code)
    }
}

fn build(unit: &Unit, name: &str, spirv: &[u8]) -> Result<Handle<_cl_kernel>> {
    let (api, device, context) = (unit.api(), unit.raw(), unit.platform.context()?);
    let entry = CString::new(name).map_err(|error| ErrorKind::Internal.because(error))?;
    // Without a version, some drivers leave out the built-ins for generic pointers and atomics.
    let options = match unit.description.can_round_division {
        true => c"-cl-std=CL3.0 -cl-uniform-work-group-size -cl-fp32-correctly-rounded-divide-sqrt",
        false => c"-cl-std=CL3.0 -cl-uniform-work-group-size",
    };
    let refusal = |error: plinth_core::Error, log: String| match error.kind() {
        ErrorKind::DeviceLost => ErrorKind::BuildFailure.because(
            format_args!("the kernel `{name}` was refused: {error}\n{log}").to_string().trim_end(),
        ),
        _ => error,
    };
    // SAFETY: the handles are alive, the strings are C strings, and each buffer has the stated size. The
    // kernel keeps its program.
    let kernel = plinth_os::thread::with_signals_blocked(|| unsafe {
        let program =
            create!(api, clCreateProgramWithIL(context, spirv.as_ptr().cast(), spirv.len()));
        let program = program.map_err(|error| refusal(error, String::new()))?.0;
        let built =
            cl!(api, clBuildProgram(program, 1, &device, options.as_ptr(), None, null_mut()));
        let kernel = built.and_then(|()| create!(api, clCreateKernel(program, entry.as_ptr())));
        let log = |room, to, size| {
            cl!(api, clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, room, to, size))
        };
        let kernel =
            kernel.map_err(|error| refusal(error, api::text(&api::bytes(log).unwrap_or_default())));
        let _ = cl!(api, clReleaseProgram(program));
        kernel
    });
    // A compiler registers exit handlers as it first runs each of its parts.
    lifetime::guard();
    kernel
}

impl device::Module for Module {
    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn device::Code>> {
        let (variants, kernel) = (&self.kernels[kernel], &self.program.kernels()[kernel]);
        let mut variant =
            Variant::of(kernel, shape.group_size, shape.global_offset, shape.aliased_pointers);
        if kernel.uses.recursion {
            variant = variant.with_stack(self.unit.stack_bytes.load(Relaxed));
        }
        Ok(variants.get_or_compile(variant, || self.compile(kernel, variant))?)
    }

    fn max_cooperative_groups(&self, _: usize, _: u32, _: u32) -> Result<u32> {
        Ok(self.unit.resident_groups())
    }
}

impl Code {
    fn tell<T>(&self, name: u32, values: &[T]) -> Result<()> {
        let (size, values) = (size_of_val(values), values.as_ptr().cast());
        // SAFETY: the kernel is alive, and the driver copies the values.
        unsafe { cl!(self.unit.api(), clSetKernelExecInfo(self.raw.0, name, size, values)) }
    }

    /// # Safety
    /// The values suit the kernel. The client is responsible for what it does with them.
    pub unsafe fn enqueue(&self, queue: &mut Queue, shape: &Shape, values: &Values) -> Result<()> {
        let (platform, kernel, name) = (&self.unit.platform, self.raw.0, &self.name);
        let needed = self.rewritten.all_local_bytes(values.local_bytes);
        let most = self.unit.description.target.local_bytes;
        ensure!(
            needed <= most,
            UnsupportedSize,
            "the kernel `{name}` needs {needed} bytes of local memory on a device that has {most}"
        );
        let mut known = self.known_buffers.lock();
        // No buffer may be freed between naming it and the launch.
        let buffers = (platform.memories == Memories::Buffers).then(|| platform.buffers.lock());
        if let Some(buffers) =
            buffers.as_ref().filter(|it| it.changes != *known && !it.addresses.is_empty())
        {
            self.tell(
                CL_KERNEL_EXEC_INFO_SVM_PTRS,
                &Vec::from_iter(buffers.addresses.iter().copied()),
            )?;
            *known = buffers.changes;
        }
        self.rewritten.pass(values, |index, value| {
            let (size, bytes): (_, *const c_void) = match value {
                Value::Bytes(bytes) => (bytes.len(), bytes.as_ptr().cast()),
                Value::Local(size) => (size, null()),
            };
            // SAFETY: the kernel is locked, and the driver copies the bytes.
            unsafe { cl!(platform.api, clSetKernelArg(kernel, index, size, bytes)) }
        })?;
        let local = self.rewritten.launched_size(shape.group_size).map(|size| size as usize);
        let global = [0, 1, 2].map(|axis| local[axis] * shape.group_count[axis] as usize);
        // SAFETY: guaranteed by the caller.
        queue
            .add(|api, queue, event| unsafe {
                let (global, local) = (global.as_ptr(), local.as_ptr());
                cl!(
                    api,
                    clEnqueueNDRangeKernel(
                        queue,
                        kernel,
                        3,
                        null(),
                        global,
                        local,
                        0,
                        null(),
                        event
                    )
                )
            })
            .map_err(|error| {
                error.kind().because(format_args!("the kernel `{name}` was not launched: {error}"))
            })
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: the kernel is this one's own.
        let _ = unsafe { cl!(self.unit.api(), clReleaseKernel(self.raw.0)) };
    }
}
