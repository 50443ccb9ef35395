//! The interface between compiled PTX and the code that loads and launches it.

pub use plinth_mailbox::layout::{Claims, Mailbox, RING_BYTES};
use plinth_spirv::{Addressing, Sampler, Uses};

use crate::image::Descriptor;

pub const WARP_SIZE: u32 = 32;
pub const SUB_GROUP_SIZES: [u32; 3] = [8, 16, WARP_SIZE];
pub const MAX_GROUP_SIZE: u32 = 1024;
/// The most blocks along each axis in one hardware launch.
pub const MAX_BLOCKS: [u32; 3] = [i32::MAX as u32, 65535, 65535];
/// The most bytes of arguments that leave room for a [`Grid`] in a PTX kernel's parameters.
pub const MAX_ARGUMENT_BYTES: u32 = 32760 - size_of::<Grid>() as u32;

/// A kernel's one parameter is its packed arguments. For a [`Variant`](super::Variant) that asks
/// for it, this follows them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Grid {
    pub global_offset: [u64; 3],
    /// The group count of the whole launch, which may be split into several hardware launches.
    pub group_count: [u32; 3],
    /// The group that block (0, 0, 0) runs.
    pub first_group: [u32; 3],
}

/// For a kernel with grid barriers, this follows the [`Grid`]. It is the address of the barriers'
/// 32-bit counter, or 0 if the groups are not all resident at once. The counter's low 31 bits are
/// zero between barriers, so the launches of one stream can share it.
pub type BarrierWord = u64;

/// The bytes that follow the arguments of a kernel that takes a [`Grid`].
pub fn grid_bytes(uses: Uses) -> u64 {
    (size_of::<Grid>() + if uses.grid_barriers { size_of::<BarrierWord>() } else { 0 }) as u64
}

/// An array of addresses in constant memory, which the loader fills if the code has it.
pub const ADDRESSES: &str = "plinth_addresses";

/// The indices of [`ADDRESSES`].
pub mod address {
    /// A [`Mailbox`](super::Mailbox).
    pub const MAILBOX: usize = 0;
    /// The mailbox's [`Claims`](super::Claims).
    pub const CLAIMS: usize = 1;
    /// The program's variables start here.
    pub const VARIABLES: usize = 2;
}

/// An image in the GPU's memory; a kernel's image word is its address.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Texture {
    pub descriptor: Descriptor,
    /// If it is bindless, the texture object for its own sampler, or for fetching from a buffer. It
    /// is 0 where the hardware cannot do that.
    pub own: u64,
    /// If its texels are in a CUDA array, and so have no address, a surface object for that; else 0.
    pub surface: u64,
    /// A texture object for each sampler, indexed by [`Texture::slot`]. It is 0 where the hardware
    /// cannot do the read, and the descriptor is used instead.
    pub objects: [u64; Self::SLOTS],
}

impl Texture {
    /// The sampler that is equivalent to a read without one.
    pub const UNSAMPLED: Sampler =
        Sampler { addressing: Addressing::ClampToBorder, normalised: false, linear: false };
    pub const SLOTS: usize = 32;
    /// The bits of a sampler's word that are also those of its slot.
    pub(super) const LOW_BITS: u64 = Sampler::NORMALISED | Sampler::ADDRESSING;

    pub fn slot(sampler: Sampler) -> usize {
        let word = sampler.word();
        (word & Self::LOW_BITS | (word & Sampler::LINEAR) >> 1) as usize
    }
}
