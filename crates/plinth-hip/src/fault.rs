//! A fault in a device's work. In Level Zero it sticks to one list. In HIP and CUDA it sticks to
//! the whole device, until that is reset.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use plinth_mailbox::Mailbox;

use crate::error::{Code, Error, Result, fault_code};

#[derive(Default)]
pub struct Fault {
    first: Mutex<Option<Error>>,
    /// Mirrors `first`, so that a launch takes no lock.
    is_known: AtomicBool,
    /// Where kernels print and fail on [another vendor's driver](crate::foreign), which knows of neither.
    mailbox: Mutex<Option<Arc<Mailbox>>>,
    has_mailbox: AtomicBool,
}

impl Fault {
    /// Passes on the outcome of a wait, and remembers it if it is a fault.
    pub fn note<T>(&self, outcome: plinth_ze::Result<T>) -> Result<T> {
        if self.has_mailbox.load(Ordering::Acquire) {
            self.read_mailbox()?;
        }
        outcome.map_err(|error| {
            let error = Error::from(error);
            if !matches!(error.code, Code::Assert | Code::IllegalAddress | Code::LaunchFailure) {
                return error;
            }
            self.raise(error)
        })
    }

    #[cold]
    fn read_mailbox(&self) -> Result {
        let Some(mailbox) = self.mailbox.lock().clone() else { return Ok(()) };
        mailbox.print();
        mailbox
            .failure()
            .map_or(Ok(()), |cause| Err(self.raise(Error::new(fault_code(cause), cause.into()))))
    }

    /// The device's mailbox, which `create` makes if there is none.
    pub fn mailbox(&self, create: impl FnOnce() -> Result<Arc<Mailbox>>) -> Result<Arc<Mailbox>> {
        if let Some(mailbox) = self.mailbox.lock().clone() {
            return Ok(mailbox);
        }
        // Making one waits for a copy, and so comes to `note`.
        let made = create()?;
        let mailbox = self.mailbox.lock().get_or_insert(made).clone();
        self.has_mailbox.store(true, Ordering::Release);
        Ok(mailbox)
    }

    /// Remembers a fault unless there is one already, and gives the first.
    pub fn raise(&self, error: Error) -> Error {
        let mut first = self.first.lock();
        self.is_known.store(true, Ordering::Relaxed);
        first.get_or_insert(error).clone()
    }

    /// Fails if any wait has met a fault.
    pub fn check(&self) -> Result {
        match self.is_known.load(Ordering::Relaxed) {
            true => self.first.lock().clone().map_or(Ok(()), Err),
            false => Ok(()),
        }
    }

    pub fn clear(&self) {
        self.mailbox.lock().take();
        let mut first = self.first.lock();
        self.is_known.store(false, Ordering::Relaxed);
        *first = None;
    }
}
