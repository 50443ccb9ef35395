//! `ZEX_plinth_layer`: how a runtime above the loader tells Plinth's tools what only it knows.
//! `docs/level-zero.md` describes it. The functions of Intel's that no standard header has are here too.

use core::ffi::CStr;

pub const NAME: &CStr = c"ZEX_plinth_layer";

/// The mistakes of `zexPlinthRefuseCall`.
pub mod mistake {
    pub const OTHER: u32 = 0;
    pub const INVALID_FREE: u32 = 1;
    pub const OUT_OF_RANGE: u32 = 2;
    pub const INVALID_HANDLE: u32 = 3;
}

macro_rules! functions {
    ($($name:ident($($parameter:ident: $type:ty),*);)+) => {
        pub(crate) mod signature {
            use core::ffi::{c_char, c_void};

            use crate::*;

            $(pub type $name = unsafe extern "C" fn($($parameter: $type),*) -> ze_result_t;)+
        }

        pub(crate) mod function {
            use crate::Function;

            $(pub const $name: Function =
                Function::new(stringify!($name), &[$(stringify!($parameter)),*]);)+
        }
    };
}

functions! {
    zexPlinthBeginCall(pLanguage: *const c_char, pFunction: *const c_char);
    zexPlinthRefuseCall(mistake: u32, subject: *const c_void, pDescription: *const c_char);
    zexPlinthEndCall(pResult: *const c_char);
    zexPlinthKeepObject(hObject: *const c_void);
    zexPlinthKeepMemory(hContext: ze_context_handle_t, ptr: *const c_void);
    zexPlinthNameObject(hObject: *const c_void, pName: *const c_char);
    zexPlinthCreateResource(handle: *const c_void, pName: *const c_char);
    zexPlinthDestroyResource(handle: *const c_void);
    zexPlinthAppendAllocate(hCommandList: ze_command_list_handle_t, ptr: *const c_void);
    zexPlinthAppendFree(hCommandList: ze_command_list_handle_t, ptr: *const c_void);
    zexPlinthAppendPoll(
        hCommandList: ze_command_list_handle_t,
        dstptr: *mut c_void,
        srcptr: *const c_void,
        size: usize
    );
    zexPlinthPeekEvent(hEvent: ze_event_handle_t);
    zexPlinthReserveStack(hDevice: ze_device_handle_t, size: usize);
    zexPlinthGetKernelUsage(
        hKernel: ze_kernel_handle_t,
        pRegisters: *mut u32,
        pPrivateSize: *mut u32,
        pMayWait: *mut u32
    );
    zexPlinthMarkRange(pName: *const c_char, start: u64, isNested: u32);
    zexPlinthNameDevice(hDevice: ze_device_handle_t, pName: *const c_char);
    zexPlinthGrantDevice(hDevice: ze_device_handle_t, count: u32, phDevices: *mut ze_device_handle_t);
    zexPlinthGrantRange(ptr: *const c_void, size: usize, count: u32, phDevices: *mut ze_device_handle_t);

    zexDriverImportExternalPointer(hDriver: ze_driver_handle_t, ptr: *mut c_void, size: usize);
    zexDriverReleaseImportedPointer(hDriver: ze_driver_handle_t, ptr: *mut c_void);
    zexDriverGetHostPointerBaseAddress(
        hDriver: ze_driver_handle_t,
        ptr: *mut c_void,
        baseAddress: *mut *mut c_void
    );
}
