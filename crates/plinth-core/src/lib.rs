//! The runtime: one validating core over thin back ends that trust it.
//!
//! [`device`] is what a back end implements; [`host`] is what it may borrow to do so.

pub mod device;
mod error;
pub mod host;

pub use error::{Error, ErrorKind, Result};
