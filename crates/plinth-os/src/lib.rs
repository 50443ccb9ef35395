//! Internal to Plinth: what a library inside someone else's process needs from Linux and x86-64.
//!
//! This crate knows nothing of devices, kernels or APIs. All code that is specific to the processor
//! is in [`arch`].

pub mod affinity;
pub mod arch;
pub mod clock;
pub mod fault;
pub mod futex;
pub mod library;
pub mod limits;
pub mod memory;
mod mirror;
mod pages;
pub mod process;
pub mod processor;
pub mod shared_file;
mod stack;
pub mod step;
pub mod thread;
mod userfault;
mod write_barrier;

use std::io;

pub use mirror::Mirror;
pub use pages::Pages;
pub use stack::Stack;

/// Why memory could not be mapped or shared.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot map {size} bytes: {cause}")]
    Map { size: usize, cause: io::Error },
    #[error("cannot make a shared file of {size} bytes: {cause}")]
    SharedFile { size: usize, cause: io::Error },
    #[error("nothing that is still open, and visible to this user, in process {process}")]
    StaleToken { process: u64 },
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The kind of the system's error.
    pub fn io_kind(&self) -> io::ErrorKind {
        match self {
            Self::Map { cause, .. } | Self::SharedFile { cause, .. } => cause.kind(),
            Self::StaleToken { .. } => io::ErrorKind::NotFound,
        }
    }
}
