//! The properties of a launch that compiled code is specialised on.

use plinth_spirv::Kernel;

use super::abi::{MAX_BLOCKS, MAX_GROUP_SIZE};

/// The launches that one compilation serves.
///
/// The assembler always knows how large a group can be, and limits the registers to suit. So every
/// kernel runs in groups of every size, as programs written for other hardware expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub groups: Groups,
    /// The launch passes a [`Grid`](super::abi::Grid). A launch without one has no global offset,
    /// is a single hardware launch, and has ids that fit in 31 bits.
    pub takes_grid: bool,
    /// Every argument that is a global pointer is a multiple of 16.
    pub aligned_pointers: bool,
    /// Two of the kernel's pointers may lead into the same allocation.
    pub aliased_pointers: bool,
    /// A bindless image may be one that the texture units cannot read.
    pub decoded_images: bool,
    /// A thread may have no more registers than this.
    pub max_registers: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Groups {
    Exactly([u32; 3]),
    /// Groups of any shape with at most this many work-items.
    AtMost(u32),
}

/// Up to this group size, each thread can use the maximum number of registers.
const UNLIMITED_REGISTERS: u32 = 256;

impl Variant {
    /// For a launch whose pointers are aligned, and lead into different allocations.
    pub fn of(kernel: &Kernel, size: [u32; 3], count: [u32; 3], offset: [u64; 3]) -> Self {
        let groups = match size.iter().product() {
            _ if kernel.uses.observes_groups() => Groups::Exactly(size),
            ..=UNLIMITED_REGISTERS => Groups::AtMost(UNLIMITED_REGISTERS),
            _ => Groups::AtMost(MAX_GROUP_SIZE),
        };
        let is_plain = |axis: usize| {
            let items = u64::from(size[axis]) * u64::from(count[axis]);
            offset[axis] == 0 && count[axis] <= MAX_BLOCKS[axis] && items <= i32::MAX as u64
        };
        let takes_grid = kernel.uses.grid_barriers || !(0..3).all(is_plain);
        Self {
            groups,
            takes_grid,
            aligned_pointers: true,
            aliased_pointers: false,
            decoded_images: false,
            max_registers: None,
        }
    }

    pub const WORDS: usize = 5;

    /// It as plain numbers, to be stored.
    pub fn words(self) -> [u32; Self::WORDS] {
        let [x, y, z] = match self.groups {
            Groups::Exactly(size) => size,
            Groups::AtMost(items) => [items, 0, 0],
        };
        let flags =
            [self.takes_grid, self.aligned_pointers, self.aliased_pointers, self.decoded_images];
        let flags = flags.into_iter().rfold(0, |high, flag| high << 1 | u32::from(flag));
        [x, y, z, flags, self.max_registers.unwrap_or(0)]
    }

    pub fn from_words([x, y, z, flags, registers]: [u32; Self::WORDS]) -> Self {
        let [takes_grid, aligned_pointers, aliased_pointers, decoded_images] =
            std::array::from_fn(|bit| flags >> bit & 1 != 0);
        let groups = if y == 0 { Groups::AtMost(x) } else { Groups::Exactly([x, y, z]) };
        let max_registers = Some(registers).filter(|&it| it != 0);
        Self {
            groups,
            takes_grid,
            aligned_pointers,
            aliased_pointers,
            decoded_images,
            max_registers,
        }
    }

    pub(super) fn group_size(&self) -> Option<[u32; 3]> {
        match self.groups {
            Groups::Exactly(size) => Some(size),
            Groups::AtMost(_) => None,
        }
    }
}
