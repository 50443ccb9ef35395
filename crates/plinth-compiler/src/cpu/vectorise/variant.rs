//! The properties of a launch that compiled code is specialised on.

use crate::analysis::Lanes;

/// Launches with equal variants share their code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(super) groups: Groups,
    /// There is no global offset, and every id and size is below 2^31.
    pub(super) plain_ids: bool,
    pub(super) huge_allocations: bool,
    /// A bit for each of the kernel's pointer arguments that points outside the runtime's
    /// allocations.
    foreign_pointers: u64,
    /// The kernel uses something that is tied to its group.
    pub(super) sees_groups: bool,
    /// Two of its pointers may lead into the same allocation.
    pub(super) aliased_pointers: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Groups {
    Sized([u32; 3]),
    /// The kernel cannot observe group boundaries, so vectors continue across them.
    ///
    /// `multiple` divides the group's width. `short_rows` means that the launch has several rows
    /// and all are short. `tall` means that a group has enough rows for vectors to lie along y.
    Fused {
        multiple: u32,
        short_rows: bool,
        tall: bool,
    },
}

/// Rows shorter than this would leave most lanes empty.
const SHORTEST_FUSED_ROW: u64 = 8;

/// The widest vector for short rows.
pub(super) const SHORT_ROW_WIDTH: usize = 16;

impl Variant {
    /// `uses_groups` says whether the kernel uses anything that is tied to its group, and
    /// `huge_allocations` whether it may touch an allocation of 2 GiB or more.
    pub fn of(
        uses_groups: bool,
        group_size: [u32; 3],
        group_count: [u32; 3],
        global_offset: [u64; 3],
        huge_allocations: bool,
    ) -> Self {
        let global =
            [0, 1, 2].map(|axis| u64::from(group_size[axis]) * u64::from(group_count[axis]));
        let narrow = global[0] < SHORTEST_FUSED_ROW && group_size[1..] != [1, 1];
        let short_rows = global[0] < 3 * SHORT_ROW_WIDTH as u64 && global[1..] != [1, 1];
        let multiple = [64, 16].into_iter().find(|&m| group_size[0].is_multiple_of(m)).unwrap_or(1);
        Self {
            groups: if uses_groups || narrow {
                Groups::Sized(group_size)
            } else {
                Groups::Fused { multiple, short_rows, tall: group_size[1] >= 8 }
            },
            plain_ids: global_offset == [0; 3] && global.iter().all(|&size| size < 1 << 31),
            huge_allocations,
            foreign_pointers: 0,
            sees_groups: uses_groups,
            aliased_pointers: false,
        }
    }

    /// The variant for a launch in which the arguments in the bit mask `pointers` point to memory
    /// of unknown size.
    pub fn with_foreign_pointers(self, pointers: u64) -> Self {
        Self { foreign_pointers: if self.huge_allocations { 0 } else { pointers }, ..self }
    }

    /// The variant for a launch in which two pointers may lead into the same allocation, or not.
    pub fn with_aliased_pointers(self, are_aliased: bool) -> Self {
        Self { aliased_pointers: are_aliased && self.sees_groups, ..self }
    }

    /// The offsets of the pointer arguments that point into the runtime's allocations.
    pub(crate) fn known_pointers(&self, offsets: &[u32]) -> Vec<u32> {
        let known =
            offsets.iter().zip(0..).filter(|(_, bit)| self.foreign_pointers >> bit & 1 == 0);
        known.map(|(&offset, _)| offset).collect()
    }

    /// The lanes that analyses assume until the real width has been chosen.
    pub(super) fn trial_lanes(&self) -> Lanes {
        Lanes { width: 16, huge_allocations: self.huge_allocations }
    }

    pub(super) fn group_size(&self) -> Option<[u32; 3]> {
        match self.groups {
            Groups::Sized(size) => Some(size),
            Groups::Fused { .. } => None,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub isa: plinth_settings::Isa,
    pub variant: Variant,
    /// A power of two, at most 64.
    pub sub_group_size: u32,
    /// Whether loops may be unrolled.
    pub unrolls: bool,
    /// A kernel that needs more is refused. Compile time grows faster than their number.
    pub most_suspension_points: Option<usize>,
}
