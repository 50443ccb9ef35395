//! The features that a kernel uses, which decide how it can be run.

/// What a kernel's call graph may use. A false field is a guarantee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Uses {
    /// Local ids, group ids, group sizes or group counts, as against global ids and sizes.
    pub group_shape: bool,
    /// The `GlobalOffset` built-in itself, as against the global ids that include it.
    pub global_offset: bool,
    /// The number of dimensions of the launch.
    pub work_dim: bool,
    /// Work-group barriers, and the collectives and copies that are built on them.
    pub barriers: bool,
    /// Barriers that join all the groups of a launch.
    pub grid_barriers: bool,
    /// Sub-group operations, barriers or built-in variables.
    pub sub_groups: bool,
    /// Sub-group operations of its own, as against those inside work-group collectives.
    pub sub_group_operations: bool,
    /// The built-in variables that tell how wide sub-groups are.
    pub sub_group_size: bool,
    pub local_memory: bool,
    /// Atomic instructions or fences.
    pub atomics: bool,
    /// Loads that are marked `Volatile`.
    pub volatile: bool,
    /// Images that are known by a handle, and are not its parameters.
    pub bindless_images: bool,
    /// CUDA code that launches kernels.
    pub launches: bool,
    pub printf: bool,
    /// Device `assert`, or a trap.
    pub assert: bool,
    /// A cycle in the call graph, counting every function that an indirect call might reach.
    pub recursion: bool,
    /// Code of a 32-bit module that depends on the width of a pointer.
    pub narrow_pointers: bool,
}

impl Uses {
    /// Whether the kernel could tell how its work-items are divided into groups.
    pub fn observes_groups(&self) -> bool {
        self.group_shape || self.barriers || self.sub_groups || self.local_memory
    }

    /// Whether a work-item can tell which others share its sub-group, and so may count on lock-step.
    pub fn sees_sub_groups(&self) -> bool {
        self.observes_groups() || self.may_wait()
    }

    /// Whether a work-item could wait for another by reading memory again and again.
    pub fn may_wait(&self) -> bool {
        self.atomics || self.volatile
    }
}

impl std::ops::BitOrAssign for Uses {
    fn bitor_assign(&mut self, other: Self) {
        self.group_shape |= other.group_shape;
        self.global_offset |= other.global_offset;
        self.work_dim |= other.work_dim;
        self.barriers |= other.barriers;
        self.grid_barriers |= other.grid_barriers;
        self.sub_groups |= other.sub_groups;
        self.sub_group_operations |= other.sub_group_operations;
        self.sub_group_size |= other.sub_group_size;
        self.local_memory |= other.local_memory;
        self.atomics |= other.atomics;
        self.volatile |= other.volatile;
        self.bindless_images |= other.bindless_images;
        self.launches |= other.launches;
        self.printf |= other.printf;
        self.assert |= other.assert;
        self.recursion |= other.recursion;
        self.narrow_pointers |= other.narrow_pointers;
    }
}
