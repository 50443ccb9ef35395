//! The context, which everything made in it keeps alive.

use std::sync::Arc;

use plinth_abi::*;

use crate::handle::{Destroy, Handle};
use crate::{Device, Driver, Error, Functions, Layer, Result, call};

/// Clones share one handle.
#[derive(Clone, Debug)]
pub struct Context {
    handle: Arc<Handle<_ze_context_handle_t>>,
    driver: Driver,
    layer: Option<Arc<Layer>>,
}

impl Context {
    pub fn new(driver: Driver) -> Result<Self> {
        let description = ze_context_desc_t::default();
        // SAFETY: the call makes a context from a complete description.
        let handle = unsafe {
            Handle::create(driver.loader().functions().zeContextDestroy, |out| {
                call!(driver, zeContextCreate(driver.raw(), &description, out))
            })
        }?;
        Ok(Self { handle: Arc::new(handle), driver, layer: None })
    }

    /// Wraps a context that other code owns and destroys.
    ///
    /// # Safety
    /// `raw` is a context of `driver`, and outlives the wrapper and all that is made from it.
    pub unsafe fn borrowed(driver: Driver, raw: ze_context_handle_t) -> Self {
        Self { handle: Arc::new(Handle::borrowed(raw)), driver, layer: None }
    }

    /// Makes this a runtime's context. Plinth's checker then takes no object that is made through it
    /// for the program's leak, nor the context itself unless it is borrowed. With any other driver
    /// it changes nothing.
    pub fn for_runtime(self) -> Self {
        let context = Self { layer: Layer::of(self.driver).map(Arc::new), ..self };
        if context.handle.is_owned() {
            context.keep_object(&context.handle);
        }
        context
    }

    /// Says that the allocation at `address` is the [runtime's](Self::for_runtime) own, so that it is
    /// no leak of the program's.
    pub fn keep_memory(&self, address: usize) {
        if let Some(layer) = &self.layer {
            layer.keep_memory(self.raw(), address);
        }
    }

    fn keep_object<T>(&self, handle: &Handle<T>) {
        if let Some(layer) = &self.layer {
            layer.keep_object(handle.raw());
        }
    }

    /// Makes an object in it.
    ///
    /// # Safety
    /// As for [`Handle::create`].
    pub(crate) unsafe fn create<T>(
        &self,
        destroy: Destroy<T>,
        create: impl FnOnce(*mut *mut T) -> Result<()>,
    ) -> Result<Handle<T>> {
        // SAFETY: passed on to the caller.
        let handle = unsafe { Handle::create(destroy, create) }?;
        self.keep_object(&handle);
        Ok(handle)
    }

    pub fn raw(&self) -> ze_context_handle_t {
        self.handle.raw()
    }

    pub fn driver(&self) -> Driver {
        self.driver
    }

    /// Fails if work on any of its queues or lists has.
    pub fn status(&self) -> Result<()> {
        // SAFETY: the handle is live.
        unsafe { call!(self.driver, zeContextGetStatus(self.raw())) }
    }

    /// The function table, for calls that have no wrapper. [`call!`] checks their results.
    pub fn api(&self) -> &'static Functions {
        self.driver.loader().functions()
    }

    /// The handle of `device`, unless it is another driver's, which this one would misread.
    pub(crate) fn own(&self, call: &'static str, device: &Device) -> Result<ze_device_handle_t> {
        if device.driver().raw() != self.driver.raw() {
            return Err(Error::argument(call, "the device belongs to another driver"));
        }
        Ok(device.raw())
    }
}
