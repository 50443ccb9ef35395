//! Texture objects, surface objects and texture references.

use super::{In, Out, hip};
use crate::array::ChannelFormat;
use crate::error::{Code, Error, Result, ensure};
use crate::handle::Handle;
use crate::texture::{Resource, Sampling, TEXTURES, Texture, View};
use crate::{memory, registry, runtime};

/// `textureReference`. Binding it also updates the variable of the same name on the device.
#[repr(C)]
#[derive(Clone, Copy)]
struct Reference {
    normalised_coordinates: i32,
    normalised_read: u32,
    linear_filter: u32,
    address_modes: [u32; 3],
    format: ChannelFormat,
    srgb: i32,
    _mipmapping: [u32; 5],
    object: Handle,
}

/// Makes the reference stand for a new texture object, or for none.
fn bind(variable: Out<Reference>, resource: Option<Resource>) -> Result {
    let old = variable.get()?;
    let (module, name) = registry::home(variable.0 as usize, runtime::current()?)?;
    let Reference {
        normalised_coordinates,
        normalised_read,
        linear_filter,
        address_modes,
        srgb,
        ..
    } = old;
    let sampling = Sampling {
        address_modes,
        linear_filter,
        normalised_read,
        srgb,
        normalised_coordinates,
        ..Sampling::default()
    };
    let object = resource.map_or(Ok(0), |resource| Texture::create(resource, sampling, None))?;
    // Kernels in flight go on reading the old one. A reset may have destroyed it.
    runtime::current()?.synchronise()?;
    let _ = Texture::destroy(old.object);
    let new = Reference { object, ..old };
    // The device's variable holds only the object. In bundles of release 0.1, which must still
    // load, it holds the whole reference.
    match module.variable(&name)?.1 == size_of::<Handle>() {
        true => module.write(&name, &object),
        false => module.write(&name, &new),
    }
    .and(variable.set(new))
}

hip! {
    fn hipCreateTextureObject(
        out: Out<Handle>,
        resource: In<Resource>,
        sampling: In<Sampling>,
        view: In<View>,
    ) {
        out.create(|| Texture::create(resource.get()?, sampling.get()?, view.get().ok()))
    }

    fn hipDestroyTextureObject(texture: Handle) {
        Texture::destroy(texture)
    }

    fn hipGetTextureObjectResourceDesc(out: Out<Resource>, texture: Handle) {
        out.set(TEXTURES.get(texture)?.resource)
    }

    fn hipGetTextureObjectTextureDesc(out: Out<Sampling>, texture: Handle) {
        out.set(TEXTURES.get(texture)?.sampling)
    }

    fn hipGetTextureObjectResourceViewDesc(out: Out<View>, texture: Handle) {
        out.set(TEXTURES.get(texture)?.view)
    }

    fn hipCreateSurfaceObject(out: Out<Handle>, resource: In<Resource>) {
        let resource = resource.get()?;
        ensure!(resource.kind == Resource::ARRAY, "a surface is made from an array");
        out.create(|| Texture::create_surface(resource))
    }

    fn hipDestroySurfaceObject(surface: Handle) {
        Texture::destroy(surface)
    }

    fn hipBindTexture(
        offset: Out<usize>,
        texture: Out<Reference>,
        source: usize,
        format: In<ChannelFormat>,
        bytes: usize,
    ) {
        let (block, format) = (memory::find(source)?, format.get()?);
        let width = bytes.min(block.base + block.size - source);
        offset.set_if_given(0);
        bind(
            texture,
            Some(Resource { kind: Resource::LINEAR, source, format, width, height: 0, pitch: 0 }),
        )
    }

    fn hipBindTexture2D(
        offset: Out<usize>,
        texture: Out<Reference>,
        source: usize,
        format: In<ChannelFormat>,
        width: usize,
        height: usize,
        pitch: usize,
    ) {
        let format = format.get()?;
        offset.set_if_given(0);
        bind(
            texture,
            Some(Resource { kind: Resource::PITCHED, source, format, width, height, pitch }),
        )
    }

    fn hipBindTextureToArray(texture: Out<Reference>, source: Handle, format: In<ChannelFormat>) {
        let format = format.get()?;
        bind(
            texture,
            Some(Resource { kind: Resource::ARRAY, source, format, width: 0, height: 0, pitch: 0 }),
        )
    }

    fn hipGetTextureAlignmentOffset(out: Out<usize>, texture: In<Reference>) {
        TEXTURES.get(texture.get()?.object).map_err(Error::recoded(Code::InvalidValue))?;
        out.set(0)
    }

    fn hipUnbindTexture(texture: Out<Reference>) {
        bind(texture, None)
    }
}
