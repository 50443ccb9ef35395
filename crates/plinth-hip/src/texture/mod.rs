//! Texture and surface objects. Each is the device address of its descriptors, which the code in
//! `device/sampler.h` reads. The word before them is the handle of its bindless image, or 0.

pub mod units;

use parking_lot::Mutex;
use plinth_ze::{Allocation, MemoryKind};

use self::units::Reader;
use crate::array::{ARRAYS, Array, ChannelFormat, Format, MIPMAPS, images};
use crate::device::Device;
use crate::error::{Code, Error, Result, ensure, fail};
use crate::handle::{Handle, Table};
use crate::properties::{MAX_LINEAR_TEXELS, MAX_PITCH, MAX_TEXTURE_SIDE, PITCH_ALIGNMENT};
use crate::strided::{Strided, Triple};
use crate::{memory, runtime};

pub static TEXTURES: Table<Texture> = Table::new("texture", Code::InvalidValue, Code::InvalidValue);

/// `hipResourceDesc`, with its union flattened: the smaller members are prefixes of the largest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Resource {
    pub kind: u32,
    /// An array, a mipmapped array or an address.
    pub source: usize,
    pub format: ChannelFormat,
    /// In bytes for linear memory, else in texels.
    pub width: usize,
    pub height: usize,
    pub pitch: usize,
}

impl Resource {
    pub const ARRAY: u32 = 0;
    pub const MIPMAP: u32 = 1;
    pub const LINEAR: u32 = 2;
    pub const PITCHED: u32 = 3;

    fn levels(&self) -> Result<Vec<Level>> {
        match self.kind {
            Self::ARRAY => Ok(vec![Level::of_array(self.source)?]),
            Self::MIPMAP => {
                let arrays =
                    MIPMAPS.get(self.source).map_err(Error::recoded(Code::InvalidValue))?;
                arrays.iter().map(|&array| Level::of_array(array)).collect()
            }
            Self::LINEAR | Self::PITCHED => Ok(vec![Level::of_memory(self)?]),
            other => fail!(InvalidValue, "{other} is not a valid hipResourceType"),
        }
    }

    pub fn texel(&self) -> Result<Format> {
        Ok(self.levels()?[0].format)
    }
}

/// `hipTextureDesc`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Sampling {
    pub address_modes: [u32; 3],
    pub linear_filter: u32,
    pub normalised_read: u32,
    pub srgb: i32,
    pub border: [f32; 4],
    pub normalised_coordinates: i32,
    pub anisotropy: u32,
    pub linear_mipmap_filter: u32,
    /// The mipmap level's bias, minimum and maximum.
    pub levels: [f32; 3],
}

/// `hipResourceViewDesc`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct View {
    format: u32,
    size: Triple,
    levels: [u32; 2],
    layers: [u32; 2],
}

/// `__plinth::_Image`.
#[repr(C)]
struct Descriptor {
    layout: [usize; 3],
    size: [i32; 3],
    levels: i32,
    format: u32,
    channels: u32,
    texel_bytes: i32,
    sampling: Sampling,
}

pub struct Texture {
    pub device: &'static Device,
    pub resource: Resource,
    pub sampling: Sampling,
    pub view: View,
    reader: Mutex<Reader>,
    /// Its handle, and then its descriptors.
    memory: Allocation,
}

/// One level of a texture.
#[derive(Clone, Copy)]
struct Level {
    layout: Strided,
    size: Triple,
    format: Format,
}

impl Level {
    fn of(array: &Array) -> Self {
        Self { layout: array.layout(), size: array.size(), format: array.format }
    }

    fn of_array(array: Handle) -> Result<Self> {
        Ok(Self::of(&*ARRAYS.get(array).map_err(Error::recoded(Code::InvalidValue))?))
    }

    fn of_memory(resource: &Resource) -> Result<Self> {
        let &Resource { source: address, width, height, pitch, .. } = resource;
        let format = Format::from_channels(resource.format)?;
        let block = memory::find(address)?;
        ensure!(address % format.bytes() == 0, "{address:#x} is not aligned for its texels");
        let (size, bytes) = if resource.kind == Resource::LINEAR {
            let texels = width / format.bytes();
            ensure!(texels <= MAX_LINEAR_TEXELS as usize, "{texels} texels are too many");
            (Triple::new(texels, 1, 1), width)
        } else {
            let most = MAX_TEXTURE_SIDE as usize;
            ensure!(width <= most && height <= most, "{width} x {height} is past {most} x {most}");
            let row = width * format.bytes();
            let valid = (row..MAX_PITCH).contains(&pitch) && pitch % PITCH_ALIGNMENT == 0;
            ensure!(valid, "the pitch {pitch} is below {row} or no multiple of {PITCH_ALIGNMENT}");
            (Triple::new(width, height, 1), height.saturating_sub(1) * pitch + row)
        };
        ensure!(!size.is_empty(), "the texture is empty");
        let room = block.base + block.size - address;
        ensure!(bytes <= room, "the texture needs {bytes} bytes, and the allocation has {room}");
        Ok(Self { layout: Strided { address, pitch, slice_pitch: 0 }, size, format })
    }

    /// Applies a view's format and layers.
    fn through(mut self, view: &View) -> Result<Self> {
        if view.format != 0 {
            // `hipResourceViewFormat` lists these types, each with 1, 2 and 4 channels.
            const TYPES: [u32; 8] = [0x01, 0x08, 0x02, 0x09, 0x03, 0x0a, 0x10, 0x20];
            let index = view.format - 1;
            let Some(&code) = TYPES.get(index as usize / 3) else {
                fail!(NotSupported, "compressed formats cannot be sampled");
            };
            let format = Format::new(code, 1 << (index % 3))?;
            ensure!(format.bytes() == self.format.bytes(), "the view changes the texel's size");
            self.format = format;
        }
        let [first, last] = view.layers.map(|layer| layer as usize);
        if last > 0 {
            ensure!(first <= last && last < self.size.z, "the view's layers do not exist");
            self.layout.address += first * self.layout.slice_pitch;
            self.size.z = last - first + 1;
        }
        Ok(self)
    }
}

impl Sampling {
    fn check(&self, format: Format) -> Result {
        let flags = [self.linear_filter, self.normalised_read, self.linear_mipmap_filter];
        let known = self.address_modes.iter().all(|&it| it < 4) && flags.iter().all(|&it| it < 2);
        ensure!(known, "an address, filter or read mode is unknown");
        let readable = self.normalised_read == 0 || format.can_be_normalised();
        ensure!(readable, "32-bit integers cannot be normalised");
        Ok(())
    }
}

impl Texture {
    pub fn create(resource: Resource, sampling: Sampling, view: Option<View>) -> Result<Handle> {
        let reader = |device| Reader::new(device, &resource, &sampling, &view.unwrap_or_default());
        Self::with_reader(resource, sampling, view, reader)
    }

    /// Kernels write a surface's array by its address, so that can no longer be read from an image.
    pub fn create_surface(resource: Resource) -> Result<Handle> {
        if ARRAYS.get(resource.source).is_ok_and(|array| images::remove(&array).is_some()) {
            let array = ARRAYS.get(resource.source)?;
            let reads_it = |it: &Self| {
                it.resource.arrays().iter().any(|level| std::sync::Arc::ptr_eq(level, &array))
            };
            TEXTURES
                .select(|_| true)
                .iter()
                .filter(|it| reads_it(it))
                .try_for_each(|it| it.choose_reader())?;
        }
        Self::with_reader(resource, Sampling::default(), None, |_| Reader::Kernel)
    }

    fn choose_reader(&self) -> Result {
        let new = Reader::new(self.device, &self.resource, &self.sampling, &self.view);
        self.device.synchronise()?;
        self.set_reader(new)
    }

    fn set_reader(&self, reader: Reader) -> Result {
        // SAFETY: the memory starts with the handle.
        unsafe { self.device.upload(self.memory.as_ptr() as usize, &reader.handle()) }?;
        *self.reader.lock() = reader;
        Ok(())
    }

    fn with_reader(
        resource: Resource,
        sampling: Sampling,
        view: Option<View>,
        reader: impl FnOnce(&'static Device) -> Reader,
    ) -> Result<Handle> {
        let device = runtime::current()?;
        let mut levels = resource.levels()?;
        let is_array = matches!(resource.kind, Resource::ARRAY | Resource::MIPMAP);
        ensure!(is_array || view.is_none(), "only an array can have a view");
        let view = view.unwrap_or_default();
        let [first, last] = view.levels.map(|level| level as usize);
        if last > 0 {
            ensure!(first <= last && last < levels.len(), "the view's levels do not exist");
            levels = levels.drain(first..=last).collect();
        }
        let count = levels.len() as i32;
        let describe = |level: Level| {
            let Level { layout, size, format } = level.through(&view)?;
            sampling.check(format)?;
            Ok(Descriptor {
                layout: [layout.address, layout.pitch, layout.slice_pitch],
                size: [size.x, size.y, size.z].map(|it| it as i32),
                levels: count,
                format: format.code(),
                channels: format.channels,
                texel_bytes: format.bytes() as i32,
                sampling,
            })
        };
        let descriptors = levels.into_iter().map(describe).collect::<Result<Vec<_>>>()?;
        let memory =
            device.allocate(MemoryKind::Device, size_of::<u64>() + size_of_val(&*descriptors))?;
        device.context.keep_memory(memory.as_ptr() as usize);
        let address = memory.as_ptr() as usize + size_of::<u64>();
        // SAFETY: the memory was allocated for them.
        unsafe { device.upload(address, &*descriptors) }?;
        let texture =
            Self { device, resource, sampling, view, reader: Mutex::new(Reader::Kernel), memory };
        texture.set_reader(reader(device))?;
        TEXTURES.insert(address, texture);
        Ok(address)
    }

    /// Waits for the kernels that may be sampling it. Null is no error.
    pub fn destroy(handle: Handle) -> Result {
        if handle == 0 {
            return Ok(());
        }
        TEXTURES.remove(handle)?.device.synchronise()
    }
}
