//! CUDA's arrays, whose texels are laid out for the texture units.

use cudarc::driver::sys::{self, CUarray, CUarray_st, CUmipmappedArray, CUmipmappedArray_st};
use plinth_core::Result;
use plinth_core::device::{ImageDesc, ImageKind};

use super::objects::HardwareFormat;
use crate::context::Context;
use crate::driver::{Handle, cuda, query};

pub struct Array {
    context: &'static Context,
    pub format: HardwareFormat,
    /// What owns the levels, if there are several.
    mipmap: Option<Handle<CUmipmappedArray_st>>,
    levels: Vec<Handle<CUarray_st>>,
}

impl Array {
    /// An image of one dimension gets one row, so that kernels need fewer forms of access.
    pub fn new(
        context: &'static Context,
        desc: &ImageDesc,
        format: HardwareFormat,
    ) -> Result<Self> {
        let [width, height, depth] = desc.extent.map(|it| it as usize);
        let (depth, layered) = match desc.kind {
            ImageKind::D3 => (depth, 0),
            ImageKind::D1Array | ImageKind::D2Array => (depth, sys::CUDA_ARRAY3D_LAYERED),
            ImageKind::Buffer | ImageKind::D1 | ImageKind::D2 => (0, 0),
        };
        let description = sys::CUDA_ARRAY3D_DESCRIPTOR {
            Width: width,
            Height: height,
            Depth: depth,
            Format: format.0,
            NumChannels: format.1,
            Flags: layered | sys::CUDA_ARRAY3D_SURFACE_LDST,
        };
        let mut array = Self { context, format, mipmap: None, levels: Vec::new() };
        // SAFETY: the description outlives the calls, and the mipmap has these levels.
        context.run(|| unsafe {
            if desc.levels == 1 {
                return query!(cuArray3DCreate_v2(&description))
                    .map(|it| array.levels.push(Handle(it)));
            }
            let mipmap = query!(cuMipmappedArrayCreate(&description, desc.levels))?;
            array.mipmap = Some(Handle(mipmap));
            (0..desc.levels).try_for_each(|level| {
                query!(cuMipmappedArrayGetLevel(mipmap, level))
                    .map(|it| array.levels.push(Handle(it)))
            })
        })?;
        Ok(array)
    }

    pub fn level(&self, level: u32) -> CUarray {
        self.levels[level as usize].0
    }

    pub fn mipmap(&self) -> Option<CUmipmappedArray> {
        self.mipmap.as_ref().map(|it| it.0)
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        // SAFETY: the array is ours, and the core has let all work that uses it end.
        self.context.release(|| unsafe {
            match self.mipmap() {
                Some(mipmap) => cuda!(cuMipmappedArrayDestroy(mipmap)),
                None => self.levels.iter().try_for_each(|it| cuda!(cuArrayDestroy(it.0))),
            }
        });
    }
}
