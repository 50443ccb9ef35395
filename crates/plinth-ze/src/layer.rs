//! `ZEX_plinth_layer`, through which a runtime tells Plinth's tools what only it knows.

use std::ffi::{CString, c_void};
use std::ptr::NonNull;

use plinth_abi::*;

use crate::{CommandList, Device, Driver, Event, Kernel, Result, call};

macro_rules! layer {
    ($($name:ident)+) => {
        /// The extension's functions. Those that only tell something have no result.
        #[derive(Clone, Copy, Debug)]
        #[expect(non_snake_case)]
        pub struct Layer {
            $($name: signature::$name,)+
        }

        impl Layer {
            /// `None` if the driver lacks the extension.
            pub fn of(driver: Driver) -> Option<Self> {
                // SAFETY: the functions of these names have these types.
                Some(unsafe {
                    Self {$(
                        $name: std::mem::transmute::<NonNull<c_void>, signature::$name>(
                            find(driver, function::$name)?,
                        ),
                    )+}
                })
            }
        }
    };
}

layer! {
    zexPlinthBeginCall zexPlinthRefuseCall zexPlinthEndCall zexPlinthKeepObject zexPlinthKeepMemory
    zexPlinthNameObject zexPlinthCreateResource zexPlinthDestroyResource zexPlinthAppendAllocate
    zexPlinthAppendFree zexPlinthAppendPoll zexPlinthPeekEvent zexPlinthReserveStack
    zexPlinthMarkRange zexPlinthNameDevice zexPlinthGrantDevice zexPlinthGrantRange
    zexPlinthGetKernelUsage
}

/// What a work-item of a compiled kernel takes and does.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// 0 if the device does not count them.
    pub registers: u32,
    pub private_bytes: u32,
    /// Whether it may read memory again and again until something else has written it.
    pub may_wait: bool,
}

fn find(driver: Driver, function: Function) -> Option<NonNull<c_void>> {
    let (name, mut address) = (text(function.name), std::ptr::null_mut());
    let out = &raw mut address;
    // SAFETY: the handle is live, and the name is a C string.
    let found: Result<()> = unsafe {
        call!(driver, zeDriverGetExtensionFunctionAddress(driver.raw(), name.as_ptr(), out))
    };
    found.ok().and(NonNull::new(address))
}

fn text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

// Each function looks its handles and addresses up, and copies its strings.
impl Layer {
    /// Until [`end_call`](Self::end_call), this thread acts for the program's call of `function`.
    pub fn begin_call(&self, language: &str, function: &str) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthBeginCall)(text(language).as_ptr(), text(function).as_ptr()) };
    }

    /// `mistake` is one of [`layer::mistake`], and `subject` its address or handle.
    pub fn refuse_call(&self, mistake: u32, subject: usize, description: &str) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthRefuseCall)(mistake, subject as _, text(description).as_ptr()) };
    }

    pub fn end_call(&self, result: &str) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthEndCall)(text(result).as_ptr()) };
    }

    pub(crate) fn keep_object<T>(&self, handle: *mut T) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthKeepObject)(handle.cast()) };
    }

    pub(crate) fn keep_memory(&self, context: ze_context_handle_t, address: usize) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthKeepMemory)(context, address as _) };
    }

    pub fn name_list(&self, list: &CommandList, name: &str) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthNameObject)(list.raw().cast(), text(name).as_ptr()) };
    }

    pub fn name_device(&self, device: &Device, name: &str) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthNameDevice)(device.raw(), text(name).as_ptr()) };
    }

    /// From now on only `peers` may access the memory of `owner`, besides itself.
    pub fn grant_device(&self, owner: &Device, peers: &[Device]) {
        let mut raw: Vec<_> = peers.iter().map(Device::raw).collect();
        // SAFETY: see above.
        unsafe { (self.zexPlinthGrantDevice)(owner.raw(), raw.len() as u32, raw.as_mut_ptr()) };
    }

    /// From now on only `devices` may access a range, whatever holds for the rest of its device.
    pub fn grant_range(&self, address: usize, size: usize, devices: &[Device]) {
        let mut raw: Vec<_> = devices.iter().map(Device::raw).collect();
        // SAFETY: see above.
        unsafe {
            (self.zexPlinthGrantRange)(address as _, size, raw.len() as u32, raw.as_mut_ptr())
        };
    }

    pub fn create_resource(&self, handle: usize, name: &str) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthCreateResource)(handle as _, text(name).as_ptr()) };
    }

    pub fn destroy_resource(&self, handle: usize) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthDestroyResource)(handle as _) };
    }

    /// To the program, the allocation at `address` begins at this point of the list.
    pub fn append_allocate(&self, list: &CommandList, address: usize) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthAppendAllocate)(list.raw(), address as _) };
    }

    /// To the program, the allocation at `address` ends at this point of the list.
    pub fn append_free(&self, list: &CommandList, address: usize) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthAppendFree)(list.raw(), address as _) };
    }

    /// Appends a copy that looks at a flag. Returns false if it is refused.
    ///
    /// # Safety
    /// As for [`CommandList::copy`].
    pub unsafe fn append_poll(
        &self,
        list: &CommandList,
        to: usize,
        from: usize,
        size: usize,
    ) -> bool {
        // SAFETY: passed on to the caller.
        unsafe {
            (self.zexPlinthAppendPoll)(list.raw(), to as _, from as _, size) == ZE_RESULT_SUCCESS
        }
    }

    /// A range that the program has named, and that began at `start` on the host's clock, ends now.
    pub fn mark_range(&self, name: &str, start: u64, is_nested: bool) {
        // SAFETY: see above.
        unsafe { (self.zexPlinthMarkRange)(text(name).as_ptr(), start, is_nested.into()) };
    }

    /// Asks for this much stack for each work-item.
    pub fn reserve_stack(&self, device: &Device, bytes: usize) -> Result<()> {
        // SAFETY: see above.
        let code = unsafe { (self.zexPlinthReserveStack)(device.raw(), bytes) };
        device.driver().check(function::zexPlinthReserveStack.name, code)
    }

    /// That of the kernel's code for groups of its present size, which is compiled if need be.
    pub fn usage(&self, kernel: &Kernel) -> Result<Usage> {
        let (mut registers, mut private_bytes, mut may_wait) = (0, 0, 0);
        // SAFETY: see above.
        let code = unsafe {
            (self.zexPlinthGetKernelUsage)(
                kernel.raw(),
                &mut registers,
                &mut private_bytes,
                &mut may_wait,
            )
        };
        kernel.module().context().driver().check(function::zexPlinthGetKernelUsage.name, code)?;
        Ok(Usage { registers, private_bytes, may_wait: may_wait != 0 })
    }

    /// Whether the work before an event is over, of which the program learns nothing.
    pub fn peek(&self, event: &Event) -> bool {
        // SAFETY: see above.
        unsafe { (self.zexPlinthPeekEvent)(event.raw()) == ZE_RESULT_SUCCESS }
    }
}
