//! How a group's work-items are dealt into vectors.

use plinth_llvm::{Module, TypeKind, Value};

use super::variant::Groups;
use super::{Error, Isa, Options, Variant};
use crate::analysis::Lanes;
use crate::intrinsic::{Intrinsic, KERNEL, space};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mapping {
    /// A vector is a piece of a row that runs through neighbouring groups.
    Fused,
    /// A vector is a piece of one row of one group.
    Rows,
    /// A vector is a run of linear local ids, and may span rows.
    Linear,
}

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub isa: Isa,
    pub variant: Variant,
    pub mapping: Mapping,
    /// Work-items in a vector: a power of two.
    pub width: usize,
    pub has_barriers: bool,
    /// Whether a group has memory of its own, and so must run without another's rows in between.
    pub has_local_memory: bool,
}

/// A kernel of more instructions than this keeps the processor busy at one register's width.
const LONG_KERNEL: usize = 600;

/// Rows shorter than this are packed several to a vector.
const SHORTEST_ROW: usize = 8;

fn is_local(pointer: Value<'_>) -> bool {
    pointer.ty().kind() == TypeKind::Pointer(space::LOCAL)
}

/// The width that suits the kernel's code, whatever the group.
fn preferred_width(instructions: &[Value<'_>], isa: Isa) -> usize {
    let register_lanes = match isa {
        Isa::Sse2 => 4,
        Isa::Avx2 => 8,
        Isa::Avx512 => 16,
    };
    if instructions.len() > LONG_KERNEL { register_lanes } else { 2 * register_lanes }
}

impl Layout {
    pub fn choose(module: &Module, options: &Options) -> Result<Self, Error> {
        let instructions = module.function(KERNEL).ok_or(Error::NoKernel)?.instructions();
        let intrinsics: Vec<_> = Intrinsic::calls(module).into_iter().map(|call| call.0).collect();
        let has_local_memory =
            intrinsics.contains(&Intrinsic::LocalBase) || module.globals().any(is_local);
        // Older CUDA code counts on a warp's lock-step when it shares `volatile` memory.
        let lock_step = has_local_memory && instructions.iter().any(|i| i.is_volatile());
        let sub_groups = lock_step || intrinsics.iter().any(|i| i.involves_sub_groups());
        let preferred = preferred_width(&instructions, options.isa);

        let (mapping, width) = match options.variant.groups {
            Groups::Fused { .. } if sub_groups || has_local_memory => {
                return Err(Error::NeedsGroupSize);
            }
            Groups::Fused { multiple: 1 } => (Mapping::Fused, preferred),
            Groups::Fused { multiple } => (Mapping::Fused, preferred.min(multiple as usize)),
            Groups::Sized(size) => {
                let (row, items) = (size[0] as usize, size.iter().product::<u32>() as usize);
                let dividing = preferred.min(1 << row.trailing_zeros());
                let width = match () {
                    _ if sub_groups => options.sub_group_size as usize,
                    _ if row < SHORTEST_ROW => preferred.min(items.next_power_of_two()),
                    _ if dividing >= SHORTEST_ROW => dividing,
                    _ => preferred.min(row.next_power_of_two()),
                };
                let by_rows =
                    row == items || row % width == 0 || !sub_groups && row >= SHORTEST_ROW;
                (if by_rows { Mapping::Rows } else { Mapping::Linear }, width)
            }
        };
        let has_barriers = intrinsics.contains(&Intrinsic::Barrier);
        Ok(Self {
            isa: options.isa,
            variant: options.variant,
            mapping,
            width,
            has_barriers,
            has_local_memory,
        })
    }

    pub fn lanes(&self) -> Lanes {
        Lanes { width: self.width, huge_allocations: self.variant.huge_allocations }
    }

    /// The length of a row and the number of rows along y and z, unless groups are fused.
    pub fn extents(&self) -> Option<[u64; 3]> {
        let [x, y, z] = self.variant.group_size()?.map(u64::from);
        Some(if self.mapping == Mapping::Linear { [x * y * z, 1, 1] } else { [x, y, z] })
    }

    /// Whether a row can end within a vector.
    pub fn has_partial_vectors(&self) -> bool {
        let row = match self.variant.groups {
            Groups::Fused { multiple } => multiple.into(),
            Groups::Sized(_) => self.extents().map_or(1, |extents| extents[0]),
        };
        !row.is_multiple_of(self.width as u64)
    }

    /// The number of vectors whose state must exist at once.
    pub fn live_vectors(&self) -> u64 {
        let all = |[x, y, z]: [u64; 3]| x.div_ceil(self.width as u64) * y * z;
        self.extents().filter(|_| self.has_barriers).map_or(1, all)
    }
}
