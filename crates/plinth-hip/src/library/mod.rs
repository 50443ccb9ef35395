//! Calls of numerical libraries, each a host function in its stream's order.
//!
//! On an NVIDIA GPU the function calls the [vendor's library](vendor), where that is installed.
//! Otherwise the host computes. It works in place if it can reach the device's memory. If it cannot,
//! and under the checker, the operands are [copied](staging) by commands of the same stream.

pub mod blas;
pub mod fft;
mod foreign;
pub mod layout;
mod staging;
mod vendor;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use self::layout::{Axis, Layout};
use crate::device::Device;
use crate::error::{Code, Error, Result, error};
use crate::stream::Batch;
use crate::{language, peers, tools};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Update,
    /// It is not read if the operand of this index, a scalar, is zero.
    UpdateUnlessZero(usize),
}

/// How an operand differs between the problems of a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Batching {
    /// By this many elements.
    Stride(i64),
    /// Its address is that of a list of addresses.
    List,
}

pub struct Operand {
    pub name: &'static str,
    pub address: usize,
    pub layout: Layout,
    pub access: Access,
    pub batching: Batching,
}

impl Operand {
    pub fn new(name: &'static str, address: usize, layout: Layout, access: Access) -> Self {
        Self { name, address, layout, access, batching: Batching::Stride(0) }
    }

    /// The lowest address and the layout of all that is known of it before the call runs.
    fn whole(&self, count: usize) -> (usize, Layout) {
        let Batching::Stride(stride) = self.batching else {
            return (self.address, Layout::vector(count, 1).of(size_of::<usize>()));
        };
        let lowest = self.locate_by(self.address, stride.min(0), count.saturating_sub(1));
        (lowest, self.layout.clone().with(Axis { count, stride: stride.unsigned_abs() as usize }))
    }

    fn locate_by(&self, base: usize, stride: i64, problem: usize) -> usize {
        base.wrapping_add(problem.wrapping_mul(stride as usize).wrapping_mul(self.layout.element))
    }

    /// Where it is for one problem, if it is at `base` for the batch.
    ///
    /// # Safety
    /// The host can read a list at `base`.
    unsafe fn locate(&self, base: usize, problem: usize) -> usize {
        match self.batching {
            Batching::Stride(stride) => self.locate_by(base, stride, problem),
            // SAFETY: guaranteed by the caller.
            Batching::List => unsafe { (base as *const usize).add(problem).read_unaligned() },
        }
    }

    fn check(&self, address: usize, layout: &Layout) -> Result {
        let named =
            |error: Error| Error { cause: format!("{}: {}", self.name, error.cause), ..error };
        layout.check(address).map_err(named)
    }

    /// The address for each problem, once the list at `base` can be read.
    ///
    /// # Safety
    /// As for [`locate`](Self::locate).
    unsafe fn listed(&self, base: usize, count: usize) -> Result<Vec<usize>> {
        // SAFETY: guaranteed by the caller.
        let all = (0..count).map(|problem| unsafe { self.locate(base, problem) });
        let checked = all.map(|address| self.check(address, &self.layout).map(|()| address));
        checked.collect::<Result<_>>().map_err(Error::recoded(Code::IllegalAddress))
    }
}

/// Solves one problem with at most so many threads, given where the host finds its operands.
type Solve = dyn Fn(&[usize], usize) -> Result + Send + Sync;

pub enum Work {
    Host(Box<Solve>),
    Vendor(Box<dyn Fn() -> Result + Send + Sync>),
}

pub struct Call {
    name: &'static str,
    operands: Vec<Operand>,
    /// The number of problems.
    count: usize,
    work: Work,
}

/// A thread is worth starting for operands of this size.
const THREAD_BYTES: usize = 128 << 10;

impl Call {
    pub fn new(
        device: &Device,
        name: &'static str,
        operands: Vec<Operand>,
        count: usize,
        work: Work,
    ) -> Result<Arc<Self>> {
        for operand in &operands {
            let (address, layout) = operand.whole(count);
            operand.check(address, &layout)?;
            if layout.bytes() > 0 {
                peers::check_operand(device, operand.name, address)?;
            }
        }
        Ok(Arc::new(Self { name, operands, count, work }))
    }

    pub fn append(self: &Arc<Self>, batch: &mut Batch) -> Result {
        let in_place = batch.stream.device.shares_memory && tools::checker().is_none();
        match self.work {
            Work::Host(_) if !in_place => staging::append(self, batch),
            _ => self.append_function(batch, |call, _| call.run_in_place()),
        }
    }

    /// A failure is a fault of the device, as a kernel's is.
    fn append_function(
        self: &Arc<Self>,
        batch: &mut Batch,
        run: impl FnOnce(&Self, &Device) -> Result + Send + 'static,
    ) -> Result {
        let (call, device) = (self.clone(), batch.stream.device);
        batch.call(move |earlier| {
            let run = || earlier.and(device.fault.check()).and_then(|()| run(&call, device));
            let outcome = catch_unwind(AssertUnwindSafe(run));
            if let Err(error) = outcome.unwrap_or_else(|_| Err(error!(Unknown, "it has a bug"))) {
                let cause = format!("{}: {}", language::function(call.name), error.cause);
                device.fault.raise(Error { cause, ..error });
            }
        })
    }

    fn run_in_place(&self) -> Result {
        if let Work::Host(_) = self.work {
            for operand in self.operands.iter().filter(|it| it.batching == Batching::List) {
                // SAFETY: the list was checked, and the host shares the device's memory.
                unsafe { operand.listed(operand.address, self.count) }?;
            }
        }
        // SAFETY: the same, for every operand.
        unsafe { self.run(&Vec::from_iter(self.operands.iter().map(|it| it.address))) }
    }

    /// # Safety
    /// For work on the host, it can use each operand at its base.
    unsafe fn run(&self, bases: &[usize]) -> Result {
        static THREADS: LazyLock<usize> = LazyLock::new(|| {
            plinth_settings::get().threads.map_or_else(plinth_os::affinity::processors, usize::from)
        });
        let solve = match &self.work {
            Work::Host(solve) => solve,
            Work::Vendor(call) => return call(),
        };
        let bytes: usize = self.operands.iter().map(|operand| operand.layout.bytes()).sum();
        let threads = (bytes.saturating_mul(self.count) / THREAD_BYTES).clamp(1, *THREADS);
        let (between, within) = if self.count >= threads { (threads, 1) } else { (1, threads) };
        plinth_os::thread::share(between, self.count, |problems| {
            let mut addresses = Vec::new();
            for problem in problems {
                addresses.clear();
                // SAFETY: guaranteed by the caller.
                let locate = |(it, &base): (&Operand, _)| unsafe { it.locate(base, problem) };
                addresses.extend(self.operands.iter().zip(bases).map(locate));
                solve(&addresses, within)?;
            }
            Ok(())
        })
    }
}
