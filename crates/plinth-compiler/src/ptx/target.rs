//! The GPU architecture that code is generated for.

use plinth_llvm::Machine;

/// The generation of GPUs that code is generated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(u32);

impl Target {
    /// The earliest CUDA driver that accepts the generated PTX, in the encoding of
    /// `cuDriverGetVersion`.
    pub const DRIVER_VERSION: i32 = 12010;
    const PTX_VERSION: &str = "+ptx81";
    /// The architectures that this PTX version supports. A newer GPU runs the code for the last
    /// one.
    const KNOWN: [u32; 6] = [70, 75, 80, 86, 89, 90];

    /// The target for a compute capability, such as 90 for 9.0, or `None` below 7.0.
    pub fn for_capability(capability: u32) -> Option<Self> {
        Self::KNOWN.into_iter().rfind(|&known| known <= capability).map(Self)
    }

    /// The name that NVIDIA's tools use, such as `sm_90`.
    pub fn name(self) -> String {
        format!("sm_{}", self.0)
    }

    pub(super) fn has_warp_reductions(self) -> bool {
        self.0 >= 80
    }

    pub(super) fn capability(self) -> u32 {
        self.0
    }

    pub(super) fn overlaps_launches(self) -> bool {
        self.0 >= 90
    }

    pub(crate) fn machine(self) -> Result<Machine, plinth_llvm::Error> {
        Machine::new("nvptx64-nvidia-cuda", &self.name(), Self::PTX_VERSION, true)
    }
}
