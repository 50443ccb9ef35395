//! The self-test through OpenCL, from source. The command exits next, so nothing is released.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use anyhow::{Result, anyhow, ensure};
use libloading::os::unix::Library;
use plinth_abi::cl::*;

use super::sines::{self, GROUP_SIZE};
use crate::installation::Installation;
use crate::loader;

const SOURCE: &CStr =
    c"kernel void sine(global float *x) { size_t i = get_global_id(0); x[i] = sin(x[i]); }";

/// Calls a function of the loader, and fails with its code. `=>` marks one that gives its code
/// through a last argument.
macro_rules! call {
    ($loader:expr, $name:ident($($argument:expr),*)) => {
        check(stringify!($name), $loader.get::<signature::$name>(stringify!($name).as_bytes())?($($argument),*))?
    };
    ($loader:expr => $name:ident($($argument:expr),*)) => {{
        let mut code = CL_SUCCESS;
        let made = $loader.get::<signature::$name>(stringify!($name).as_bytes())?($($argument),*, &mut code);
        check(stringify!($name), code)?;
        made
    }};
}

fn check(function: &str, code: i32) -> Result<()> {
    let name = ERRORS.iter().find(|error| error.0 == code).map(|error| error.1.into());
    ensure!(code == CL_SUCCESS, "{function} gave {}", name.unwrap_or_else(|| code.to_string()));
    Ok(())
}

/// The name of each of Plinth's devices, with its outcome.
pub fn test_all(installation: &Installation) -> Result<Vec<(String, Result<()>)>> {
    let path = installation.opencl_loader().join(crate::opencl::LOADER);
    let loader =
        std::mem::ManuallyDrop::new(loader::open(path.as_os_str()).map_err(|why| anyhow!(why))?);
    let (mut platforms, mut devices, mut count) = ([null_mut(); 64], [null_mut(); 64], 0);
    // SAFETY: each call has the room that it is told of.
    unsafe {
        call!(loader, clGetPlatformIDs(platforms.len() as u32, platforms.as_mut_ptr(), &mut count));
        let is_ours = |platform| {
            let mut name = [0_u8; 256];
            let (room, to) = (name.len(), name.as_mut_ptr().cast());
            call!(loader, clGetPlatformInfo(platform, CL_PLATFORM_NAME, room, to, null_mut()));
            Ok::<_, anyhow::Error>(name.starts_with(b"Plinth\0"))
        };
        let mut platforms = platforms.into_iter().take(count as usize);
        let platform = platforms.find(|&it| is_ours(it).unwrap_or(false));
        let platform = platform.ok_or_else(|| anyhow!("the loader does not list Plinth"))?;
        let room = devices.len() as u32;
        call!(
            loader,
            clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, devices.as_mut_ptr(), &mut count)
        );
        let each = devices.into_iter().take(count as usize).map(|device| {
            let mut name = [0_u8; 256];
            call!(
                loader,
                clGetDeviceInfo(
                    device,
                    CL_DEVICE_NAME,
                    name.len(),
                    name.as_mut_ptr().cast(),
                    null_mut()
                )
            );
            Ok((
                CStr::from_bytes_until_nul(&name)?.to_string_lossy().into_owned(),
                test(&loader, device),
            ))
        });
        each.collect()
    }
}

/// # Safety
/// `device` is one of the loader's.
unsafe fn test(loader: &Library, device: cl_device_id) -> Result<()> {
    let inputs = sines::inputs();
    let mut outputs = inputs.clone();
    let (size, host) = (size_of_val(&*outputs), outputs.as_mut_ptr().cast());
    let (global, local) = (inputs.len(), GROUP_SIZE as usize);
    // SAFETY: each work-item has an element of the buffer, and the read is over when it returns.
    unsafe {
        let context = call!(loader => clCreateContext(null(), 1, &device, None, null_mut()));
        let queue = call!(loader => clCreateCommandQueue(context, device, 0));
        let program =
            call!(loader => clCreateProgramWithSource(context, 1, &mut SOURCE.as_ptr(), null()));
        let build = loader.get::<signature::clBuildProgram>(b"clBuildProgram")?;
        if build(program, 0, null(), null(), None, null_mut()) != CL_SUCCESS {
            let mut log = [0_u8; 4096];
            call!(
                loader,
                clGetProgramBuildInfo(
                    program,
                    device,
                    CL_PROGRAM_BUILD_LOG,
                    log.len(),
                    log.as_mut_ptr().cast(),
                    null_mut()
                )
            );
            anyhow::bail!("{}", CStr::from_bytes_until_nul(&log)?.to_string_lossy().trim_end());
        }
        let kernel = call!(loader => clCreateKernel(program, c"sine".as_ptr()));
        let buffer = call!(loader => clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, host));
        call!(loader, clSetKernelArg(kernel, 0, size_of::<cl_mem>(), (&raw const buffer).cast()));
        call!(
            loader,
            clEnqueueNDRangeKernel(
                queue,
                kernel,
                1,
                null(),
                &global,
                &local,
                0,
                null(),
                null_mut()
            )
        );
        call!(
            loader,
            clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, null(), null_mut())
        );
    }
    sines::check(&inputs, &outputs)
}
