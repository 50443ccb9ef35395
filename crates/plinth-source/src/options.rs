//! The options of a translation.

/// The language of the source, which decides clang's target and so the meaning of address spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// HIP or CUDA, for `nvptx64`.
    #[default]
    Hip,
    /// OpenCL C of this major and minor version, for `spir64`.
    OpenCl { version: (u8, u8) },
    /// One kernel that Plinth's compiler has prepared for another vendor's driver, which takes SPIR-V
    /// 1.`minor_version`. Its address spaces are those of `nvptx64`.
    Prepared { minor_version: u32 },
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
        matches!(self.language, Language::OpenCl { .. })
    }

    pub(crate) fn is_hip(&self) -> bool {
        self.language == Language::Hip
    }

    pub(crate) fn is_prepared(&self) -> bool {
        matches!(self.language, Language::Prepared { .. })
    }

    /// The minor version of SPIR-V that is written.
    pub(crate) fn minor_version(&self) -> u32 {
        match self.language {
            Language::Prepared { minor_version } => minor_version.min(4),
            _ => 4,
        }
    }
}
