//! When a copy or a fill makes its caller wait.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::device::Device;
use crate::error::Result;
use crate::fill::Fill;
use crate::graph::capture;
use crate::memory::Kind;
use crate::operation::Operation;
use crate::peers;
use crate::stream::Stream;
use crate::transfer::{Transfer, direction};

/// Pageable memory up to this size is copied aside, so that the call need not wait for the stream.
const MAX_STAGED_BYTES: usize = 1 << 20;

/// Runs a synchronous call's `issue`, in order with the null stream of each other device whose memory
/// it names.
fn among_owners(stream: &Stream, addresses: &[usize], issue: impl FnOnce() -> Result) -> Result {
    let others = peers::other_owners(stream.device, addresses).into_iter();
    let others = others.map(Device::null_stream).collect::<Result<Vec<_>>>()?;
    for other in &others {
        capture::forbid_implicit(other)?;
        stream.follow(other)?;
    }
    issue()?;
    others.iter().try_for_each(|other| other.follow(stream))
}

impl Transfer {
    /// Issues the copy. When this returns, pageable memory is the program's again, and a copy within
    /// the host has completed. A `blocking` call also waits for host memory of any kind.
    pub fn submit(self, stream: &Stream, blocking: bool) -> Result {
        if !blocking || self.is_empty() {
            return self.submit_alone(stream, blocking);
        }
        capture::forbid_if_capturing(stream)?;
        among_owners(stream, &[self.to.address, self.from.address], || {
            self.submit_alone(stream, true)
        })
    }

    fn submit_alone(mut self, stream: &Stream, blocking: bool) -> Result {
        let within_device = self.kinds.iter().all(|&kind| kind == Some(Kind::Device));
        if self.is_empty() {
            return Ok(());
        }
        let is_issued = !capture::is_capturing(stream);
        let pageable = is_issued && self.kinds.contains(&None);
        let on_host = |kind: &_| !matches!(kind, Some(Kind::Device | Kind::Managed));
        let blocking = blocking || is_issued && self.kinds.iter().all(on_host);
        let span = self.from.span(self.extent).unwrap_or(usize::MAX);
        let from_device = matches!(
            self.parameters.direction,
            direction::DEVICE_TO_HOST
                | direction::DEVICE_TO_DEVICE
                | direction::WITHOUT_COMPUTE_UNITS
        );
        let is_upload = pageable && self.kinds[0].is_some() && !from_device;
        // A kernel that has yet to run may be the one that writes the source.
        let is_written = !stream.device.kernels_use_pageable.load(Ordering::Relaxed);
        if is_upload && is_written && !blocking && span <= MAX_STAGED_BYTES {
            // SAFETY: the program gave these bytes as the source, and they are host memory.
            let source =
                unsafe { std::slice::from_raw_parts(self.from.address as *const u8, span) };
            let staged = Arc::new(source.to_vec());
            self.from.address = staged.as_ptr() as usize;
            return stream.issue(|batch| {
                batch.hold(staged);
                Operation::Copy(Box::new(self)).append(batch)
            });
        }
        stream.submit(Operation::Copy(Box::new(self)))?;
        if pageable || blocking && !within_device { stream.drain() } else { Ok(()) }
    }
}

impl Fill {
    /// A `blocking` call waits only if the host can see the memory.
    pub fn submit(self, stream: &Stream, blocking: bool) -> Result {
        if self.extent.is_empty() {
            return Ok(());
        }
        let addresses = if blocking { &[self.to.address][..] } else { &[] };
        among_owners(stream, addresses, || stream.submit(Operation::Fill(self)))?;
        if blocking && self.kind != Some(Kind::Device) { stream.drain() } else { Ok(()) }
    }
}
