//! Settings whose text is read by the part of Plinth that they are for.

use std::ffi::OsStr;

use crate::value::Value;

impl Value for String {
    fn valid() -> String {
        "a list between commas".into()
    }

    fn parse(text: &str) -> Option<Self> {
        Some(text.into())
    }

    /// Keeps the letter case, for that part's error messages.
    fn from_variable(value: &OsStr) -> Option<Self> {
        Self::parse(value.to_str()?)
    }
}
