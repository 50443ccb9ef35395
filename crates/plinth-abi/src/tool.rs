//! The private call through which the `plinth` command reaches the compiler inside the driver, so
//! that LLVM ships once. The two come from one build, so this may change with any release.

use core::ffi::{CStr, c_char};

/// The name to give `zeDriverGetExtensionFunctionAddress`.
pub const NAME: &CStr = c"plinthInternalTool";

/// Says whether it succeeded. Either way `text` is for the user, and the caller `free`s it.
pub type Tool = unsafe extern "C" fn(request: &Request, text: &mut *mut c_char) -> bool;

#[repr(C)]
pub enum Request {
    Compile(Compile),
    CacheInfo,
    CacheClear,
    /// Names the NVIDIA GPUs, or fails with why there is none.
    Gpus,
    /// Gives a line for each device of another OpenCL driver, and for each that is left out.
    OpenClDevices,
}

#[repr(C)]
pub struct Compile {
    pub spirv: *const u8,
    pub spirv_size: usize,
    /// As for `zeModuleCreate`.
    pub flags: *const c_char,
    /// Null for all of the module's kernels.
    pub kernel: *const c_char,
    /// Zeros for the size that the kernel requires, or else a usual one.
    pub group_size: [u32; 3],
    pub emit: Emit,
    /// For PTX: the compute capability, such as 90 for 9.0.
    pub capability: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Emit {
    Portable,
    Llvm,
    Asm,
    Ptx,
    Explanation,
}
