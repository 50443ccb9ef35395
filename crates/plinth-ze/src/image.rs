//! Images and samplers. A kernel takes either through `Kernel::set_pointer(index, x.raw())`, and a
//! bindless image by its [handle](Image::handle).

use std::ffi::c_void;
use std::ptr::{from_ref, null};

use plinth_abi::*;

use crate::handle::Handle;
use crate::{Context, Device, Result, call};

macro_rules! described {
    ($name:ident, $opaque:ty, $description:ident, $create:ident, $destroy:ident) => {
        #[derive(Debug)]
        pub struct $name {
            handle: Handle<$opaque>,
            #[allow(dead_code, reason = "a sampler only keeps it alive")]
            context: Context,
        }

        impl $name {
            /// The extension chain of `description` is not passed on.
            pub fn new(
                context: &Context,
                device: &Device,
                description: &$description,
            ) -> Result<Self> {
                let device = context.own(stringify!($create), device)?;
                let description = $description { pNext: std::ptr::null(), ..*description };
                // SAFETY: the call makes the object from a description that holds no pointer.
                let handle = unsafe {
                    context.create(context.api().$destroy, |out| {
                        call!(context.driver(), $create(context.raw(), device, &description, out))
                    })
                }?;
                Ok(Self { handle, context: context.clone() })
            }

            pub fn raw(&self) -> *mut $opaque {
                self.handle.raw()
            }
        }
    };
}

described!(Image, _ze_image_handle_t, ze_image_desc_t, zeImageCreate, zeImageDestroy);
described!(Sampler, _ze_sampler_handle_t, ze_sampler_desc_t, zeSamplerCreate, zeSamplerDestroy);

/// Where a bindless image's texels are.
#[derive(Clone, Copy, Debug)]
pub enum Texels<'a> {
    Own,
    /// Those of another image, or of its level that has this one's extent.
    Of(&'a Image),
    Pitched {
        address: usize,
        pitch: usize,
    },
}

impl Image {
    /// The extension chains of the descriptions are not passed on.
    ///
    /// # Safety
    /// The `texels` are the context's, and outlive the image's use.
    pub unsafe fn bindless(
        context: &Context,
        device: &Device,
        description: &ze_image_desc_t,
        texels: Texels<'_>,
        sampler: Option<&ze_sampler_desc_t>,
    ) -> Result<Self> {
        fn link<T>(next: &T) -> *const c_void {
            from_ref(next).cast()
        }
        let device = context.own("zeImageCreate", device)?;
        let sampler = sampler.map(|it| ze_sampler_desc_t { pNext: null(), ..*it });
        let bindless = ze_image_bindless_exp_desc_t {
            pNext: sampler.as_ref().map_or(null(), link),
            flags: ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS
                | sampler.map_or(0, |_| ZE_IMAGE_BINDLESS_EXP_FLAG_SAMPLED_IMAGE),
            ..Default::default()
        };
        let memory = if let Texels::Pitched { address, pitch } = texels {
            Some((address, pitch))
        } else {
            None
        };
        let (address, pitch) = memory.unwrap_or_default();
        let pitches = ze_custom_pitch_exp_desc_t {
            pNext: link(&bindless),
            rowPitch: pitch,
            ..Default::default()
        };
        let pitched = ze_image_pitched_exp_desc_t {
            pNext: link(&pitches),
            ptr: address as _,
            ..Default::default()
        };
        let first = if memory.is_some() { link(&pitched) } else { link(&bindless) };
        let description = ze_image_desc_t { pNext: first, ..*description };
        let (driver, raw) = (context.driver(), context.raw());
        // SAFETY: the chain outlives the call, and the caller answers for the texels.
        let handle = unsafe {
            context.create(context.api().zeImageDestroy, |out| match texels {
                Texels::Of(image) => {
                    call!(driver, zeImageViewCreateExt(raw, device, &description, image.raw(), out))
                }
                _ => call!(driver, zeImageCreate(raw, device, &description, out)),
            })
        }?;
        Ok(Self { handle, context: context.clone() })
    }

    /// The number by which kernels know a bindless image.
    pub fn handle(&self) -> Result<u64> {
        let mut handle = 0;
        // SAFETY: the image is live.
        unsafe {
            call!(self.context.driver(), zeImageGetDeviceOffsetExp(self.raw(), &mut handle))
        }?;
        Ok(handle)
    }
}
