//! The facts that a device states about itself.

/// A device's identity and limits. A figure that cannot be found out is zero.
#[derive(Clone, Debug, Default)]
pub struct Properties {
    pub name: String,
    /// PCI ids, or zero.
    pub vendor_id: u16,
    pub device_id: u16,
    /// The same in every process on this machine.
    pub uuid: [u8; 16],
    pub pci_address: Option<PciAddress>,
    /// It is the host's own processor: it reaches any host pointer, the host reaches all of its
    /// memory, and [`Engine::start`](super::Engine::start) returns only when the work is done.
    pub is_host: bool,
    pub clock_mhz: u32,
    /// Worker threads, or multiprocessors.
    pub compute_units: u32,
    /// Hardware threads resident on each unit.
    pub threads_per_unit: u32,
    /// 32-bit lanes in a hardware vector.
    pub simd_width: u32,
    pub max_group_size: u32,
    pub max_group_extent: [u32; 3],
    pub max_group_count: [u32; 3],
    /// Static and dynamic local memory together, for one group.
    pub max_local_bytes: u32,
    pub max_argument_bytes: u32,
    pub sub_group_sizes: Vec<u32>,
    /// For a kernel that requires none.
    pub default_sub_group_size: u32,
    pub printf_buffer_bytes: u32,
    pub memory_bytes: u64,
    pub memory_clock_mhz: u32,
    pub memory_bus_bits: u32,
    /// The last level's size.
    pub cache_bytes: usize,
    pub cache_line_bytes: usize,
    pub image_limits: ImageLimits,
    pub lacks: Lacks,
}

/// The optional arithmetic that a device does not have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lacks {
    pub half: bool,
    pub double: bool,
    pub long_atomics: bool,
    pub float_subnormals: bool,
    /// Its `float` quotients and square roots may be off by a few ULP.
    pub exact_float_division: bool,
}

/// The largest images, in texels along any one axis.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageLimits {
    pub extent_1d: u32,
    pub extent_2d: u32,
    pub extent_3d: u32,
    pub buffer_texels: u32,
    pub layers: u32,
    /// The most levels of a bindless image, or 0 if the device has no such images.
    pub bindless_levels: u32,
    /// What the rows of a bindless image in the program's memory should be padded to, in bytes.
    pub row_alignment: u32,
}

/// Where a card sits on the bus.
#[derive(Clone, Copy, Debug)]
pub struct PciAddress {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
    pub function: u32,
}
