//! The limits of the vectoriser. A kernel that is past one runs in reference mode.

use crate::analysis::NotCanonical;

/// Why a kernel was not vectorised.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the module holds no kernel")]
    NoKernel,
    #[error("the function {0} is recursive")]
    Recursive(String),
    #[error("with every call inlined it would have more than {0} instructions")]
    TooLong(u64),
    #[error("it allocates private memory of a size that is only known at run time")]
    DynamicAllocation,
    #[error("it has a value of {parts} scalars, and the limit is {limit}")]
    ValueTooLarge { parts: usize, limit: usize },
    #[error("it needs {bytes} bytes of stack, and the limit is {limit}")]
    StackTooLarge { bytes: u64, limit: u64 },
    #[error("its lanes may wait for each other at {0} places")]
    TooManySuspensionPoints(usize),
    #[error("its lanes keep too many values while they wait for each other")]
    TooManyWaitingValues,
    #[error("it depends on its group, but the variant is for any group size")]
    NeedsGroupSize,
    #[error(transparent)]
    ControlFlow(#[from] NotCanonical),
    #[error(transparent)]
    Llvm(#[from] plinth_llvm::Error),
}

impl From<Error> for crate::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Llvm(error) => Self::Llvm(error),
            limit => Self::Unsupported(limit.to_string()),
        }
    }
}
