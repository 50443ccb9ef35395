//! Saying which kernel failed.
//!
//! CUDA reports a fault to whichever call comes next, on any stream, and never says whose it was.
//! So each engine lists its launches that are not yet known to have ended.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Arc, OnceLock, Weak};

use cudarc::driver::sys::CUresult;
use parking_lot::Mutex;
use plinth_core::host::Mailbox;
use plinth_core::{Error, ErrorKind};

use crate::driver::Failure;

/// Only this many of an engine's latest kernels are remembered.
const MAX_NAMED_KERNELS: usize = 8;

#[derive(Default)]
pub struct Faults {
    engines: Mutex<Vec<Weak<Mutex<PendingLaunches>>>>,
    first: OnceLock<Error>,
}

#[derive(Default)]
pub struct PendingLaunches {
    launches: u64,
    /// Each kernel with the number of its latest launch, oldest first.
    kernels: VecDeque<(u64, Arc<str>)>,
}

impl PendingLaunches {
    pub fn launches(&self) -> u64 {
        self.launches
    }

    pub fn add(&mut self, kernel: &Arc<str>) {
        self.launches += 1;
        if let Some((number, _)) = self.kernels.back_mut().filter(|it| Arc::ptr_eq(&it.1, kernel)) {
            *number = self.launches;
            return;
        }
        self.kernels.retain(|(_, earlier)| !Arc::ptr_eq(earlier, kernel));
        if self.kernels.len() == MAX_NAMED_KERNELS {
            self.kernels.pop_front();
        }
        self.kernels.push_back((self.launches, Arc::clone(kernel)));
    }

    /// Forgets the launches numbered up to `launches`, which have succeeded.
    pub fn clear_up_to(&mut self, launches: u64) {
        self.kernels.retain(|&(number, _)| number > launches);
    }
}

impl Faults {
    pub fn track_engine(&self) -> Arc<Mutex<PendingLaunches>> {
        let (pending, mut engines) = (Arc::default(), self.engines.lock());
        if engines.len() == engines.capacity() {
            engines.retain(|it| it.strong_count() > 0);
            let live = engines.len();
            engines.reserve(live);
        }
        engines.push(Arc::downgrade(&pending));
        pending
    }

    /// The error for the context's fault, the same each time.
    pub fn explain(&self, failure: Failure, mailbox: Option<&Mailbox>) -> Error {
        let explain = || {
            if let Some(mailbox) = mailbox {
                mailbox.print();
            }
            let what = match (mailbox.and_then(Mailbox::assertion), failure.code) {
                (Some(assertion), _) => {
                    // The program asked for this, and expects it where C's `assert` writes.
                    let _ = writeln!(std::io::stderr(), "{assertion}");
                    format!("failed an assertion: {assertion}")
                }
                (None, CUresult::CUDA_ERROR_LAUNCH_FAILED) => "trapped".into(),
                (None, _) => format!("faulted: {}", failure.description()),
            };
            ErrorKind::DeviceLost.because(format_args!("{} {what}", self.candidates()))
        };
        self.first.get_or_init(explain).clone()
    }

    fn candidates(&self) -> String {
        let mut names = Vec::new();
        for pending in self.engines.lock().iter().filter_map(Weak::upgrade) {
            for (_, name) in &pending.lock().kernels {
                if !names.contains(name) {
                    names.push(Arc::clone(name));
                }
            }
        }
        match &names[..] {
            [] => "work on the GPU".into(),
            [name] => format!("the kernel `{name}`"),
            _ => format!("one of the kernels `{}`", names.join("`, `")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_kernels_that_may_still_be_running_are_named() {
        let faults = Faults::default();
        let (first, second) = (faults.track_engine(), faults.track_engine());
        let [fill, scale, sum] = ["fill", "scale", "sum"].map(Arc::from);
        assert_eq!(faults.candidates(), "work on the GPU");
        for kernel in [&fill, &scale, &fill] {
            first.lock().add(kernel);
        }
        first.lock().clear_up_to(2);
        assert_eq!(faults.candidates(), "the kernel `fill`");
        second.lock().add(&sum);
        assert_eq!(faults.candidates(), "one of the kernels `fill`, `sum`");
    }
}
