//! How a group's work-items are mapped to vectors.

use super::variant::Groups;
use super::{Isa, Variant};
use crate::analysis::Lanes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mapping {
    /// A vector is part of a row that continues through neighbouring groups.
    Fused,
    /// A vector is part of one row of one group.
    Rows,
    /// A vector is a run of linear local ids, and may span rows.
    Linear,
}

/// How the processor's gather and scatter instructions compare with a scalar access for each lane.
#[derive(Debug, Clone, Copy)]
pub enum Gathers {
    Slow,
    /// A gather wins where scalar code would first have to give the inactive lanes a safe address.
    FastUnderMask,
    Fast,
}

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub isa: Isa,
    pub gathers: Gathers,
    pub variant: Variant,
    pub mapping: Mapping,
    /// Whether the kernel's x and y were swapped: see [`interchange`](super::interchange).
    pub interchanged: bool,
    /// Work-items in a vector: a power of two.
    pub width: usize,
    pub has_barriers: bool,
    /// Whether a work-item may wait in a loop for another.
    pub has_spins: bool,
    /// Whether a vector may yield to the next: see [`grid_stride`](super::grid_stride) and
    /// [`suspend`](super::suspend).
    pub yields: bool,
    /// Whether the kernel uses local memory. A group must then finish before the thread starts
    /// another.
    pub has_local_memory: bool,
}

/// The number of vectors in a tile of fused groups. The vectors of a tile yield to each other.
pub const TILE_VECTORS: u64 = 64;

/// The bits in a vector register, and the number of registers.
pub fn register_file(isa: Isa) -> (usize, usize) {
    match isa {
        Isa::Sse2 => (128, 16),
        Isa::Avx2 => (256, 16),
        Isa::Avx512 => (512, 32),
    }
}

impl Layout {
    pub fn lanes(&self) -> Lanes {
        Lanes { width: self.width, huge_allocations: self.variant.huge_allocations }
    }

    pub fn register_bits(&self) -> usize {
        register_file(self.isa).0
    }

    pub fn registers(&self) -> usize {
        register_file(self.isa).1
    }

    /// The length of a row and the number of rows along y and z, unless groups are fused.
    pub fn extents(&self) -> Option<[u64; 3]> {
        let [x, y, z] = self.variant.group_size()?.map(u64::from);
        Some(if self.mapping == Mapping::Linear { [x * y * z, 1, 1] } else { [x, y, z] })
    }

    /// Whether a row can end within a vector.
    pub fn has_partial_vectors(&self) -> bool {
        let row = match self.variant.groups {
            Groups::Fused { .. } if self.interchanged => 1,
            Groups::Fused { multiple, .. } => multiple.into(),
            Groups::Sized(_) => self.extents().map_or(1, |extents| extents[0]),
        };
        !row.is_multiple_of(self.width as u64)
    }

    /// The number of vectors in a group, or in a tile of fused groups.
    fn vectors(&self) -> u64 {
        self.extents().map_or(TILE_VECTORS, |[x, y, z]| x.div_ceil(self.width as u64) * y * z)
    }

    /// Whether the entry runs one row of every group before the next row, which follows memory
    /// order. That is possible when a group's work-items share no state.
    pub fn interleaves_groups(&self) -> bool {
        self.mapping == Mapping::Rows
            && !(self.has_barriers || self.yields || self.has_local_memory)
    }

    pub fn can_yield(&self) -> bool {
        self.vectors() > 1
    }

    /// The number of vectors whose state must exist at once.
    pub fn live_vectors(&self) -> u64 {
        if self.has_barriers || self.yields { self.vectors() } else { 1 }
    }
}
