//! The options of a translation.

/// The language of the source, which decides clang's target and so the meaning of address spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// HIP or CUDA, for `nvptx64`.
    #[default]
    Hip,
    /// OpenCL C of this major and minor version, for `spir64`.
    OpenCl { version: (u8, u8) },
}

/// The compilation settings that the IR does not record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub language: Language,
    /// Whether the module will be linked with others, and so exports its functions.
    pub relocatable: bool,
    /// A number that distinguishes this module's internal symbols from other modules'.
    pub unit: u64,
    /// Whether two cases of undefined behaviour follow NVIDIA's GPUs. A shift past the width then
    /// shifts every bit out. A NaN converts to the integer with only its top bit set, if it is a
    /// `double` or the integer is wider than 32 bits.
    pub nvidia: bool,
    /// Whether subnormal `float`s count as zero.
    pub flush_denormals: bool,
    /// Whether a `float` division that may be fused may also be approximated.
    pub approximate_division: bool,
    /// The same for square roots.
    pub approximate_sqrt: bool,
    /// Whether clang treated `long double` as `double`, so that its layout differs from the host's.
    pub narrow_long_double: bool,
    /// Whether variables and their types are described, for a debugger.
    pub describes_variables: bool,
}

impl Options {
    pub(crate) fn is_opencl(&self) -> bool {
        self.language != Language::Hip
    }
}
