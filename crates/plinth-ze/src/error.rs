//! What can go wrong, with what a user needs to act on it.

use std::path::PathBuf;

use plinth_abi::*;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot load the Level Zero loader {}: {reason}", path.display())]
    Load { path: PathBuf, reason: String },

    #[error("this Level Zero loader is too old to have {call}")]
    Missing { call: &'static str },

    /// `description` is the driver's own, or the build log; it may be empty.
    #[error("{call} failed with {}{}{description}", name(*code), separator(description))]
    Call { call: &'static str, code: ze_result_t, description: String },
}

impl Error {
    /// The nearest result code.
    pub fn code(&self) -> ze_result_t {
        match self {
            Self::Load { .. } => ZE_RESULT_ERROR_UNINITIALIZED,
            Self::Missing { .. } => ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
            Self::Call { code, .. } => *code,
        }
    }

    /// An argument that is refused before the driver sees it.
    pub(crate) fn argument(call: &'static str, description: impl Into<String>) -> Self {
        Self::Call { call, code: ZE_RESULT_ERROR_INVALID_ARGUMENT, description: description.into() }
    }
}

fn name(code: ze_result_t) -> String {
    result_name(code).map_or_else(|| format!("{code:#x}"), str::to_owned)
}

fn separator(description: &str) -> &'static str {
    if description.is_empty() { "" } else { ": " }
}

/// Turns the result of a query or a wait into whether the work has completed.
pub(crate) fn completed(result: Result<()>) -> Result<bool> {
    match result {
        Ok(()) => Ok(true),
        Err(error) if error.code() == ZE_RESULT_NOT_READY => Ok(false),
        Err(error) => Err(error),
    }
}
