//! Why a module was refused. The text of an error is the build log that the user reads.

use crate::limits::Limit;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not SPIR-V: {0}")]
    NotSpirv(String),
    #[error("the module is big-endian SPIR-V; only little-endian modules are accepted")]
    BigEndian,
    #[error("the module is truncated: {0}")]
    Truncated(String),
    #[error("SPIR-V {major}.{minor} is not supported; versions 1.0 to 1.6 are")]
    Version { major: u8, minor: u8 },
    #[error(
        "the module is a Vulkan or OpenGL shader ({0}); Level Zero takes OpenCL kernels, with the \
         Kernel capability and Physical64 addressing"
    )]
    Shader(String),
    #[error("invalid SPIR-V: {0}")]
    Invalid(String),
    #[error("not supported: {0}")]
    Unsupported(String),
    #[error("{} is {value}, past the limit of {}", limit.what, limit.max)]
    Limit { limit: Limit, value: u64 },
    #[error("the symbol `{0}` is defined by more than one module")]
    DuplicateSymbol(String),
    #[error("{source} (in {place})")]
    In { place: String, source: Box<Error> },
}

impl Error {
    /// Whether the module may well be valid, and asks for something that Plinth lacks.
    pub fn is_unsupported(&self) -> bool {
        match self {
            Self::In { source, .. } => source.is_unsupported(),
            _ => matches!(self, Self::Unsupported(_) | Self::Version { .. }),
        }
    }

    /// Says where the error arose.
    pub fn within(self, place: impl ToString) -> Self {
        Self::In { place: place.to_string(), source: Box::new(self) }
    }
}

/// Formats an [`Error::Invalid`].
#[macro_export]
macro_rules! invalid {
    ($($text:tt)*) => { $crate::Error::Invalid(format!($($text)*)) };
}

/// Formats an [`Error::Unsupported`].
#[macro_export]
macro_rules! unsupported {
    ($($text:tt)*) => { $crate::Error::Unsupported(format!($($text)*)) };
}
