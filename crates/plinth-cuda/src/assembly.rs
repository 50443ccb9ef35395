//! PTX that NVIDIA's driver has assembled and loaded.
//!
//! The machine code is cached, since NVIDIA's own cache takes milliseconds to give it back.

use std::ffi::{CStr, CString, c_void};
use std::{ptr, slice};

use cudarc::driver::sys::CUdevice_attribute::*;
use cudarc::driver::sys::{CUjit_option, CUjitInputType, CUmod_st, CUresult};
use plinth_compiler::cache::{Cache, Key};
use plinth_compiler::ptx::Ptx;
use plinth_core::{ErrorKind, Result};

use crate::context::Context;
use crate::driver::{Handle, ask, cuda};

pub struct Assembly {
    context: &'static Context,
    pub raw: Handle<CUmod_st>,
}

impl Assembly {
    pub fn load(
        context: &'static Context,
        name: &str,
        ptx: &Ptx,
        cache: Option<&Cache>,
    ) -> Result<Self> {
        // SAFETY: these only ask, about a device that the driver listed.
        let assembler = context.run(|| unsafe {
            let of_device = |attribute| ask!(cuDeviceGetAttribute(attribute, context.device));
            let major = of_device(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
            let minor = of_device(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
            Ok((major, minor, ask!(cuDriverGetVersion())?))
        })?;
        let key = Key::of((&ptx.text, assembler));
        let load = |binary: &[u8]| {
            // SAFETY: the driver made the binary, and the cache has checked its sum.
            let raw = context.run(|| unsafe { ask!(cuModuleLoadData(binary.as_ptr().cast())) })?;
            Ok(Self { context, raw: Handle(raw) })
        };
        if let Some(Ok(loaded)) = cache.and_then(|cache| cache.get(&key)).map(|it| load(&it)) {
            return Ok(loaded);
        }
        let binary = assemble(context, name, ptx)?;
        cache.inspect(|cache| cache.put(&key, &binary));
        load(&binary)
    }

    /// The address and the size of a variable, if there is one of this name.
    pub fn global(&self, name: &CStr) -> Result<Option<(u64, usize)>> {
        let mut bytes = 0;
        self.context.run(|| {
            // SAFETY: the module is loaded.
            match unsafe { ask!(cuModuleGetGlobal_v2(&mut bytes, self.raw.0, name.as_ptr())) } {
                Err(failure) if failure.code == CUresult::CUDA_ERROR_NOT_FOUND => Ok(None),
                found => found.map(|address| Some((address, bytes))),
            }
        })
    }
}

impl Drop for Assembly {
    fn drop(&mut self) {
        // SAFETY: the core keeps code alive for as long as it may run.
        self.context.release(|| unsafe { cuda!(cuModuleUnload(self.raw.0)) });
    }
}

fn assemble(context: &Context, name: &str, ptx: &Ptx) -> Result<Vec<u8>> {
    use CUjit_option::*;
    let (mut text, mut log) = (c_string(&ptx.text)?.into_bytes_with_nul(), [0u8; 2048]);
    let mut keys = [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
    let mut values = [log.as_mut_ptr().cast(), (log.len() - 1) as *mut c_void];
    // SAFETY: the text is a C string, and the log has the stated room. The linker owns the binary,
    // so that is copied before the linker is destroyed.
    let binary = context.run(|| unsafe {
        let mut linker = ptr::null_mut();
        cuda!(cuLinkCreate_v2(2, keys.as_mut_ptr(), values.as_mut_ptr(), &mut linker))?;
        let (mut start, mut bytes) = (ptr::null_mut(), 0);
        let binary = cuda!(cuLinkAddData_v2(
            linker,
            CUjitInputType::CU_JIT_INPUT_PTX,
            text.as_mut_ptr().cast(),
            text.len(),
            c"kernel".as_ptr(),
            0,
            ptr::null_mut(),
            ptr::null_mut()
        ))
        .and_then(|()| cuda!(cuLinkComplete(linker, &mut start, &mut bytes)))
        .map(|()| slice::from_raw_parts(start.cast::<u8>(), bytes).to_vec());
        let destroyed = cuda!(cuLinkDestroy(linker));
        binary.and_then(|binary| destroyed.map(|()| binary))
    });
    match (binary, CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy()) {
        (Err(_), log) if !log.is_empty() => Err(ErrorKind::BuildFailure
            .because(format_args!("NVIDIA's driver refused the kernel `{name}`: {log}"))),
        (binary, _) => binary,
    }
}

pub fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|error| ErrorKind::Internal.because(error))
}
