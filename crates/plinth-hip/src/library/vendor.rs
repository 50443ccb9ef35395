//! NVIDIA's own libraries, for a device that is one of its GPUs.
//!
//! The driver works in the GPU's primary context, so its addresses are good there. A call runs in
//! its thread's own CUDA stream, and is waited for.

use std::path::Path;
use std::sync::LazyLock;

use super::foreign::Library;
use crate::device::Device;
use crate::error::{Result, ensure};

/// `CU_STREAM_PER_THREAD`.
pub const STREAM: usize = 2;

type Found = LazyLock<Option<Library>>;

static DRIVER: Found = LazyLock::new(|| open("cuda", &[1]));
pub static BLAS: Found = LazyLock::new(|| open("cublas", &[13, 12]));
pub static FFT: Found = LazyLock::new(|| open("cufft", &[12, 11]));

/// Plinth's toolkit has these names only without a version.
fn open(name: &str, versions: &[u32]) -> Option<Library> {
    let files = versions.iter().map(|version| format!("lib{name}.so.{version}"));
    let paths =
        files.flat_map(|file| ["", "/usr/local/cuda/lib64"].map(|it| Path::new(it).join(&file)));
    paths.into_iter().find_map(|path| Library::open(&path).ok())
}

/// # Safety
/// The arguments are what the function needs.
unsafe fn call(library: Library, name: &str, arguments: &[usize]) -> Result {
    // SAFETY: guaranteed by the caller.
    let status = unsafe { library.function(name)?.call(arguments) };
    ensure!(status == 0, LaunchFailure, "NVIDIA's {name} gave the status {status}");
    Ok(())
}

/// One of the libraries, on one GPU.
#[derive(Clone, Copy)]
pub struct Vendor {
    pub library: Library,
    driver: Library,
    context: usize,
}

impl Vendor {
    pub fn find(device: &Device, library: &Found) -> Option<Self> {
        if device.shares_memory {
            return None;
        }
        let (driver, mut context) = ((*DRIVER)?, 0);
        // SAFETY: each result has room. The search ends at the first ordinal that is refused.
        unsafe {
            let uuid_of = |ordinal| {
                let mut uuid = [0u8; 16];
                call(driver, "cuDeviceGetUuid_v2", &[&raw mut uuid as usize, ordinal]).ok()?;
                Some(uuid)
            };
            let ordinal = (0..).map_while(uuid_of).position(|it| it == device.properties.uuid)?;
            call(driver, "cuDevicePrimaryCtxRetain", &[&raw mut context as usize, ordinal]).ok()?;
        }
        Some(Self { library: (**library)?, driver, context })
    }

    /// # Safety
    /// The arguments are what the function needs.
    pub unsafe fn call(self, name: &str, arguments: &[usize]) -> Result {
        // SAFETY: guaranteed by the caller, and the context is never released.
        unsafe {
            call(self.driver, "cuCtxPushCurrent_v2", &[self.context])?;
            let outcome = call(self.library, name, arguments);
            let outcome =
                outcome.and_then(|()| call(self.driver, "cuStreamSynchronize", &[STREAM]));
            outcome.and(call(self.driver, "cuCtxPopCurrent_v2", &[0]))
        }
    }
}
