//! The functions of optional features that Plinth leaves out. The loader calls whatever is in a
//! slot, so each has one that refuses.

use crate::boundary::*;
use crate::context::Context;
use crate::memory::Memory;
use crate::program::Program;
use crate::queue::Queue;

fn lacks<T>(feature: &str) -> Result<T> {
    fail!(CL_INVALID_OPERATION, "Plinth has no {feature}")
}

fn no_sharing<T>(_: Ignored) -> Result<T> {
    lacks("sharing with graphics APIs")
}

fn no_sub_devices(_: &crate::platform::Device, _: Ignored) -> Result<()> {
    fail!(CL_INVALID_VALUE, "devices are partitioned only by clCreateSubDevices")
}

fn no_built_in_kernels(_: Ref<Context>, _: Ignored) -> Result<cl_program> {
    fail!(CL_INVALID_VALUE, "the devices have no built-in kernels")
}

fn no_pipe(_: Ref<Memory>, _: Ignored) -> Result<()> {
    fail!(CL_INVALID_MEM_OBJECT, "the memory object is not a pipe")
}

entry_points! {
    clCreatePipe => |_: Ref<Context>, _: Ignored| lacks::<cl_mem>("pipes"),
    clGetPipeInfo => no_pipe,
    clSetDefaultDeviceCommandQueue => |_: Ref<Context>, _: Ignored| lacks::<()>("device-side queues"),
    clEnqueueNativeKernel => |_: Ref<Queue>, _: Ignored| lacks::<()>("native kernels"),
    clSetCommandQueueProperty => |_: Ref<Queue>, _: Ignored| lacks::<()>("way to change a queue"),
    clSetProgramReleaseCallback => |_: Ref<Program>, _: Ignored| lacks::<()>("program destructors"),
    clCreateProgramWithBuiltInKernels => no_built_in_kernels,
    clCreateSubDevicesEXT => no_sub_devices,
    clCreateFromEGLImageKHR => no_sharing::<cl_mem>,
    clCreateFromGLBuffer => no_sharing::<cl_mem>,
    clCreateFromGLRenderbuffer => no_sharing::<cl_mem>,
    clCreateFromGLTexture => no_sharing::<cl_mem>,
    clCreateFromGLTexture2D => no_sharing::<cl_mem>,
    clCreateFromGLTexture3D => no_sharing::<cl_mem>,
    clCreateEventFromEGLSyncKHR => no_sharing::<cl_event>,
    clCreateEventFromGLsyncKHR => no_sharing::<cl_event>,
    clEnqueueAcquireEGLObjectsKHR => no_sharing::<()>,
    clEnqueueAcquireGLObjects => no_sharing::<()>,
    clEnqueueReleaseEGLObjectsKHR => no_sharing::<()>,
    clEnqueueReleaseGLObjects => no_sharing::<()>,
    clGetGLContextInfoKHR => no_sharing::<()>,
    clGetGLObjectInfo => no_sharing::<()>,
    clGetGLTextureInfo => no_sharing::<()>,
}
