//! The interface of a kernel that has been rewritten for another vendor's driver.
//!
//! The compiler makes one plain module of each kernel, for a [`Target`]. Whoever launches it, through
//! OpenCL or through Level Zero, passes what its [`Argument`]s say.

use std::ffi::{CStr, c_void};

use crate::Kernel;

/// What a driver says that its device takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Target {
    /// Of SPIR-V 1.x.
    pub minor_version: u32,
    /// The sum of the sizes, all powers of two, of sub-groups that have non-uniform ballots,
    /// shuffles and arithmetic.
    pub sub_group_sizes: u32,
    /// The sum of the widths of the floats that it can add atomically.
    pub atomic_sum_widths: u32,
    pub argument_bytes: u32,
    pub local_bytes: u32,
    pub has_half: bool,
    pub has_double: bool,
    pub has_long_atomics: bool,
    /// Atomics and fences can have any order, across the device.
    pub has_ordered_atomics: bool,
    /// They can also span the host and other devices.
    pub has_system_atomics: bool,
    pub has_generic_pointers: bool,
    pub has_global_variables: bool,
    pub has_cycle_counter: bool,
}

impl Target {
    /// Any kernel can have these. The compiler emulates those that the device lacks.
    pub const SUB_GROUP_SIZES: [u32; 3] = [8, 16, 32];
    pub const MAX_GROUP_SIZE: u32 = 1024;
    /// A kernel aligns its dynamic local memory to this, and so needs that much more.
    pub const LOCAL_ALIGNMENT: u32 = 128;

    pub fn has_sub_groups_of(&self, size: u32) -> bool {
        // Non-uniform operations came with SPIR-V 1.3.
        self.minor_version >= 3 && self.sub_group_sizes & size != 0
    }

    /// For a kernel that requires none.
    pub fn usual_sub_group_size(&self) -> u32 {
        [16, 32, 8].into_iter().find(|&size| self.has_sub_groups_of(size)).unwrap_or(32)
    }
}

/// What a kernel is specialised for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Variant {
    /// Zeros if the kernel cannot tell.
    group_size: [u32; 3],
    pub has_offset: bool,
    /// Two of its pointers may lead into the same allocation.
    pub aliased_pointers: bool,
    /// For each work-item, if it recurses.
    pub stack_bytes: u32,
}

impl Variant {
    /// As on an NVIDIA GPU.
    const LEAST_STACK: usize = 16 << 10;
    const MOST_STACK: usize = 512 << 10;

    pub fn of(kernel: &Kernel, group_size: [u32; 3], offset: [u64; 3], is_aliased: bool) -> Self {
        Self {
            group_size: if kernel.uses.sees_sub_groups() { group_size } else { [0; 3] },
            has_offset: offset != [0; 3],
            aliased_pointers: is_aliased && kernel.counts_on_lock_step(),
            stack_bytes: Self::LEAST_STACK as u32,
        }
    }

    /// With the stack that the program has asked for. Only a kernel that recurses has any use for it.
    pub fn with_stack(self, bytes: usize) -> Self {
        Self { stack_bytes: bytes.clamp(Self::LEAST_STACK, Self::MOST_STACK) as u32, ..self }
    }

    pub fn group_size(&self) -> Option<[u32; 3]> {
        Some(self.group_size).filter(|&size| size != [0; 3])
    }
}

impl Kernel {
    /// Whether it was written with sub-groups in mind, as all of HIP's kernels are. No language
    /// promises lock-step to any other.
    pub fn counts_on_lock_step(&self) -> bool {
        let uses = self.uses;
        uses.sees_sub_groups()
            && (self.required_sub_group_size.is_some() || uses.sub_groups || uses.volatile)
    }
}

/// What is passed for one parameter. An address is passed as a 64-bit integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// A part of the packed argument block.
    Bytes {
        offset: u32,
        size: u32,
    },
    /// The address of one of the program's variables.
    Variable(u32),
    /// The launch's global offset along an axis.
    Offset(u32),
    /// The address of the mailbox, and that of its claims.
    Mailbox,
    Claims,
    /// The address of [`GRID_BARRIER_BYTES`] that are zero as the launch starts, or 0 if its groups
    /// cannot all run at once.
    GridBarrier,
    /// The dynamic local memory, as a local pointer.
    Local,
    /// Its size.
    LocalBytes,
}

pub const GRID_BARRIER_BYTES: usize = 8;

/// What the arguments of one launch are taken from.
pub struct Values<'a> {
    pub block: &'a [u8],
    pub variables: &'a [usize],
    pub offset: [u64; 3],
    pub mailbox: usize,
    pub claims: usize,
    pub grid_barrier: usize,
    pub local_bytes: u32,
}

/// One argument, as a driver is given it.
pub enum Value<'a> {
    Bytes(&'a [u8]),
    Local(usize),
}

/// A module with one kernel, which has the name of the original.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewritten {
    pub spirv: Vec<u8>,
    pub arguments: Vec<Argument>,
    /// Its groups are launched as single rows, so that the device's sub-groups span their rows.
    pub is_flat: bool,
    /// It prints or reads the time, so the host must attend to the mailbox while it runs.
    pub is_polled: bool,
    /// Its local memory, apart from the dynamic.
    pub local_bytes: u32,
}

impl Rewritten {
    pub fn takes(&self, argument: Argument) -> bool {
        self.arguments.contains(&argument)
    }

    /// The group size to give the driver.
    pub fn launched_size(&self, [x, y, z]: [u32; 3]) -> [u32; 3] {
        if self.is_flat { [x * y * z, 1, 1] } else { [x, y, z] }
    }

    /// All the local memory of a launch that has `dynamic` bytes.
    pub fn all_local_bytes(&self, dynamic: u32) -> u32 {
        let padded = dynamic.saturating_add(Target::LOCAL_ALIGNMENT);
        self.local_bytes.saturating_add(if self.takes(Argument::Local) { padded } else { 0 })
    }

    /// Calls `set` with each argument and its index.
    pub fn pass<E>(
        &self,
        values: &Values,
        mut set: impl FnMut(u32, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        for (index, &argument) in (0..).zip(&self.arguments) {
            let word = match argument {
                Argument::Bytes { offset, size } => {
                    set(index, Value::Bytes(&values.block[offset as usize..][..size as usize]))?;
                    continue;
                }
                Argument::Local => {
                    set(index, Value::Local((values.local_bytes + Target::LOCAL_ALIGNMENT) as _))?;
                    continue;
                }
                Argument::Variable(variable) => values.variables[variable as usize] as u64,
                Argument::Offset(axis) => values.offset[axis as usize],
                Argument::Mailbox => values.mailbox as u64,
                Argument::Claims => values.claims as u64,
                Argument::GridBarrier => values.grid_barrier as u64,
                Argument::LocalBytes => values.local_bytes.into(),
            };
            set(index, Value::Bytes(&word.to_le_bytes()))?;
        }
        Ok(())
    }

    /// Only the same build of Plinth reads this.
    pub fn to_bytes(&self) -> Vec<u8> {
        let head = [
            self.arguments.len() as u32,
            self.is_flat.into(),
            self.is_polled.into(),
            self.local_bytes,
        ];
        let words = head.into_iter().chain(self.arguments.iter().flat_map(|it| it.to_words()));
        words.flat_map(u32::to_le_bytes).chain(self.spirv.iter().copied()).collect()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut word = || Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?));
        let (count, is_flat, is_polled, local_bytes) =
            (word()?, word()? != 0, word()? != 0, word()?);
        let arguments = (0..count).map(|_| Argument::from_words([word()?, word()?, word()?]));
        let arguments = arguments.collect::<Option<_>>()?;
        Some(Self { spirv: bytes.into(), arguments, is_flat, is_polled, local_bytes })
    }
}

impl Argument {
    pub fn to_words(self) -> [u32; 3] {
        match self {
            Self::Bytes { offset, size } => [0, offset, size],
            Self::Variable(index) => [1, index, 0],
            Self::Offset(axis) => [2, axis, 0],
            Self::Mailbox => [3, 0, 0],
            Self::Claims => [4, 0, 0],
            Self::GridBarrier => [5, 0, 0],
            Self::Local => [6, 0, 0],
            Self::LocalBytes => [7, 0, 0],
        }
    }

    pub fn from_words(words @ [_, first, size]: [u32; 3]) -> Option<Self> {
        use Argument::*;
        let numbered = [Bytes { offset: first, size }, Variable(first), Offset(first)];
        let mut all = numbered.into_iter().chain([Mailbox, Claims, GridBarrier, Local, LocalBytes]);
        all.find(|it| it.to_words() == words)
    }
}

/// The export through which the HIP runtime reaches the compiler in the driver's library, so that LLVM
/// ships once. The two come from one build, so this may change with any release.
pub const REWRITE: &CStr = c"plinthInternalRewrite";

/// Hands `request.reply` a [`Rewritten`] in bytes, or else the text of an error.
pub type Rewrite = unsafe extern "C" fn(request: &Request) -> Outcome;

#[repr(C)]
pub struct Request {
    /// An offload bundle, whose entries are linked.
    pub bundle: *const u8,
    pub bundle_size: usize,
    /// Tells it from other bundles.
    pub digest: [u8; 32],
    pub kernel: usize,
    pub target: Target,
    pub variant: Variant,
    pub reply: unsafe extern "C" fn(receiver: *mut c_void, bytes: *const u8, size: usize),
    pub receiver: *mut c_void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Outcome {
    Rewritten,
    /// The kernel needs what the device lacks.
    Unsupported,
    Failed,
}
