//! What the runtime knows about a kernel without compiling it.

use crate::{Declaration, Error, FloatModes, Symbol, Uses};

/// A kernel's interface and needs.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Size of the packed argument block, a multiple of [`Kernel::ARGUMENT_ALIGNMENT`].
    pub argument_bytes: u32,
    /// Where in the block its [`WholeRange`](crate::WholeRange) is, if it runs a part of a range.
    pub whole_range_offset: Option<u32>,
    /// Where in the block there are global or generic pointers, those inside structures included.
    /// Any after the first [`Kernel::MOST_POINTERS`] are left out.
    pub pointer_offsets: Vec<u32>,
    pub required_group_size: Option<[u32; 3]>,
    pub group_size_hint: Option<[u32; 3]>,
    /// How many groups of the hinted size it wants a compute unit to hold at once.
    pub min_resident_groups: Option<u32>,
    /// The type in OpenCL C's `vec_type_hint`, such as `uint4`.
    pub vector_type_hint: Option<String>,
    /// Whether OpenCL must refuse a range that its group size does not divide.
    pub requires_uniform_groups: bool,
    pub required_sub_group_size: Option<u32>,
    pub required_sub_group_count: Option<u32>,
    /// The `Workgroup` variables in the call graph, with padding. Local pointer arguments and the
    /// scratch memory of work-group collectives are not counted.
    pub static_local_bytes: u64,
    /// The `Function` variables in the call graph, before any optimisation.
    pub private_bytes: u64,
    /// The size of its SPIR-V if every call that does not recurse were inlined.
    pub inlined_bytes: u64,
    /// Symbols that the call graph uses and nothing defines. Such a kernel cannot be compiled.
    pub missing_imports: Vec<String>,
    pub uses: Uses,
    pub floats: FloatModes,
    /// Why it cannot be compiled: an execution mode or an addressing model cannot be honoured.
    pub refused_mode: Option<Error>,
    pub function: Symbol,
}

impl Kernel {
    /// The size of its sub-groups on a device that prefers `usual`.
    ///
    /// A kernel that uses sub-groups or `volatile` memory, but neither requires a size nor queries
    /// it, must be assuming one. Such code comes from CUDA, so it gets 32.
    pub fn sub_group_size(&self, usual: u32) -> u32 {
        let assumes =
            (self.uses.sub_group_operations || self.uses.volatile) && !self.uses.sub_group_size;
        self.required_sub_group_size.unwrap_or(if assumes { 32 } else { usual })
    }

    /// Its attributes, as OpenCL C spells them.
    pub fn attributes(&self) -> String {
        let sized = |name: &str, [x, y, z]: [u32; 3]| format!("{name}({x},{y},{z})");
        let attributes = [
            self.required_group_size.map(|size| sized("reqd_work_group_size", size)),
            self.group_size_hint.map(|size| sized("work_group_size_hint", size)),
            self.vector_type_hint.as_ref().map(|name| format!("vec_type_hint({name})")),
            self.required_sub_group_size.map(|size| format!("intel_reqd_sub_group_size({size})")),
        ];
        attributes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// A launch describes its pointers in a 64-bit mask.
    pub const MOST_POINTERS: usize = 64;

    /// Compiled code assumes this alignment of the packed argument block, and no more.
    pub const ARGUMENT_ALIGNMENT: u32 = 8;
}

/// One parameter, and where its argument goes in the packed argument block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub kind: ParameterKind,
    /// Bytes in the block: 8 for everything but a value.
    pub size: u32,
    pub offset: u32,
    /// The alignment of its type in the source language, which may be more than it has in the
    /// block.
    pub alignment: u32,
    /// Its size without the padding at its end.
    pub significant_bytes: u32,
    /// It is one integer or bool.
    pub is_integer: bool,
    /// Empty if the module does not name it.
    pub name: String,
    /// How OpenCL C declared it, if the module says.
    pub declaration: Option<Declaration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParameterKind {
    /// A scalar, a vector or a structure, copied as it is. It may hold pointers.
    Value,
    /// An address in global or constant memory.
    GlobalPointer,
    /// A byte offset into the group's dynamic local memory.
    ///
    /// A kernel that uses an imported `Workgroup` variable (HIP's `extern __shared__`) gets one
    /// such parameter after those that it declares. The variable lies at offset 0.
    LocalPointer,
    /// A word that the device chooses.
    Image,
    /// [`Sampler::word`](crate::Sampler::word).
    Sampler,
}
