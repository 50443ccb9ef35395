//! A fault in a device's work. In Level Zero it sticks to one list. In HIP and CUDA it sticks to
//! the whole device, until that is reset.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use crate::error::{Code, Error, Result};

#[derive(Default)]
pub struct Fault {
    first: Mutex<Option<Error>>,
    /// Mirrors `first`, so that a launch takes no lock.
    is_known: AtomicBool,
}

impl Fault {
    /// Passes on the outcome of a wait, and remembers it if it is a fault.
    pub fn note<T>(&self, outcome: plinth_ze::Result<T>) -> Result<T> {
        outcome.map_err(|error| {
            let error = Error::from(error);
            if !matches!(error.code, Code::Assert | Code::IllegalAddress | Code::LaunchFailure) {
                return error;
            }
            self.raise(error)
        })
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
        let mut first = self.first.lock();
        self.is_known.store(false, Ordering::Relaxed);
        *first = None;
    }
}
