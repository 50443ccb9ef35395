//! What devices share on the host: its memory behind the device traits, worker threads and `printf`.

mod address_space;
mod sharing;
pub mod workers;

pub use address_space::HostAddressSpace;
pub use plinth_mailbox::{Mailbox, Poller, printf};
pub use sharing::{SharedContents, export_pages, import_pages};

use crate::{Error, ErrorKind};

/// Prints what kernels leave in `mailbox`, for as long as the result lives.
pub fn poll(mailbox: &std::sync::Arc<Mailbox>) -> crate::Result<Poller> {
    Poller::of(mailbox).map_err(|error| {
        ErrorKind::OutOfHostMemory.because(format_args!("cannot start a thread: {error}"))
    })
}

impl From<plinth_os::Error> for Error {
    fn from(error: plinth_os::Error) -> Self {
        match error {
            plinth_os::Error::StaleToken { .. } => {
                ErrorKind::InvalidArgument.because(format_args!("the IPC handle names {error}"))
            }
            _ => ErrorKind::OutOfHostMemory.because(error),
        }
    }
}
