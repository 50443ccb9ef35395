//! Launches from kernels, which CUDA calls dynamic parallelism. See `cuda/device_runtime.h`.
//!
//! A kernel writes its launches to a queue, whose address it is given in its global offset. When it has
//! ended, a thread of the runtime's makes them one after another, each followed by its own children.
//! That is one of the orders that CUDA allows, whatever streams the kernel named.

use std::sync::Arc;

use plinth_spirv::bundle::function_number;

use crate::device::{Device, Settings};
use crate::error::{Code, Error, Result, ensure, error};
use crate::kernel::{Dimensions, Function, Launch, Shape};
use crate::memory::{Kind, Memory};
use crate::stream::{Batch, Stream};

/// A module has this variable if its code launches.
const MARKER: &str = "__plinth_launches";

/// On a GPU, children leave the queue while their parent runs, so programs get by with a small limit.
const LEAST_QUEUE_BYTES: usize = 32 << 20;
const BYTES_PER_LAUNCH: usize = 512;

/// `__plinth::_Queue`. Records follow it.
#[repr(C)]
#[derive(Default)]
struct Header {
    capacity: usize,
    /// More than the capacity if some have not fitted.
    used: usize,
}

/// `__plinth::_Launch`. The arguments follow it, padded to its alignment.
#[repr(C)]
struct Record {
    kernel: u64,
    grid: Dimensions,
    block: Dimensions,
    dynamic_shared: usize,
    argument_bytes: u32,
    /// Whether it must follow all the others of its parent.
    is_tail: u32,
}

struct Queue {
    device: &'static Device,
    memory: Memory,
}

impl Queue {
    fn take(device: &'static Device) -> Result<Self> {
        let mut settings = device.settings.lock();
        let size = settings.limits[Settings::PENDING_LAUNCHES]
            .saturating_mul(BYTES_PER_LAUNCH)
            .max(LEAST_QUEUE_BYTES);
        let spare = settings.spare_queues.pop().filter(|it| it.size() == size);
        drop(settings);
        let memory = spare.map_or_else(|| Memory::kept(device, Kind::Device, size), Ok)?;
        let queue = Self { device, memory };
        queue.clear().map(|()| queue)
    }

    fn clear(&self) -> Result {
        let empty = Header { capacity: self.memory.size() - size_of::<Header>(), used: 0 };
        // SAFETY: the memory starts with a header.
        unsafe { self.device.upload(self.memory.address(), &empty) }
    }

    /// Takes the launches that `parent` has queued, the last to be made first.
    fn drain(&self, parent: &Function) -> Result<Vec<Arc<Launch>>> {
        let (mut header, name) = (Header::default(), &parent.description().name);
        // SAFETY: the memory starts with a header.
        unsafe { self.device.download(&mut header, self.memory.address()) }?;
        if header.used == 0 {
            return Ok(Vec::new());
        }
        ensure!(
            header.used <= self.memory.size() - size_of::<Header>(),
            LaunchFailure,
            "{name} made too many launches; raise cudaLimitDevRuntimePendingLaunchCount"
        );
        let mut bytes = vec![0_u8; header.used];
        // SAFETY: that much follows the header.
        unsafe {
            self.device.download(&mut bytes[..], self.memory.address() + size_of::<Header>())
        }?;
        self.clear()?;
        let (mut rest, mut launches) = (&bytes[..], Vec::new());
        while !rest.is_empty() {
            let launch = self.next_launch(parent, &mut rest).map_err(|error| {
                Error::new(Code::LaunchFailure, format!("a launch by {name}: {}", error.cause))
            });
            launches.push(launch?);
        }
        launches.sort_by_key(|&(is_tail, _)| is_tail);
        Ok(launches.into_iter().rev().map(|(_, launch)| launch).collect())
    }

    /// Reads a record, and says whether it is a tail launch.
    fn next_launch(&self, parent: &Function, rest: &mut &[u8]) -> Result<(bool, Arc<Launch>)> {
        let damaged = || error!(LaunchFailure, "its record has been overwritten");
        let head = rest.split_off(..size_of::<Record>()).ok_or_else(damaged)?;
        // SAFETY: the bytes are as many as a record's, and any are valid.
        let record = unsafe { head.as_ptr().cast::<Record>().read_unaligned() };
        let padded = (record.argument_bytes as usize).next_multiple_of(align_of::<Record>());
        let arguments = rest.split_off(..padded).ok_or_else(damaged)?;
        let function = parent.module.launched(record.kernel);
        let function = function.ok_or_else(|| error!(NotFound, "no linked file has its kernel"))?;
        let function = Function::find(parent.module.clone(), function)?;
        let Record { grid, block, dynamic_shared, .. } = record;
        let shape = Shape { grid, block, dynamic_shared, cooperative: false };
        let unread = std::cell::Cell::new(arguments);
        let launch = Launch::new(self.device, (function, 0), shape, |_, place| {
            let (argument, after) =
                unread.get().split_at_checked(place.len()).ok_or_else(damaged)?;
            unread.set(after);
            Ok(argument)
        });
        Ok((record.is_tail != 0, launch?))
    }

    /// Runs a kernel and all its descendants.
    fn run(&self, first: Arc<Launch>, stream: &Stream) -> Result {
        let mut pending = vec![first];
        while let Some(launch) = pending.pop() {
            stream.append(|batch| launch.append_alone(batch, self.memory.address()))?;
            if launch.function.may_launch {
                stream.drain()?;
                pending.extend(self.drain(&launch.function)?);
            }
        }
        Ok(())
    }
}

/// The numbers by which a module's code names its kernels, with their indices, if it launches any.
pub fn kernel_numbers(program: &plinth_spirv::Program) -> std::collections::HashMap<u64, usize> {
    let kernels = program.variable(MARKER).map_or(&[][..], |_| program.kernels());
    kernels.iter().map(|kernel| function_number(&kernel.name)).zip(0..).collect()
}

/// Appends a kernel that may launch others. The stream goes on when all of them have ended.
pub fn append(parent: Arc<Launch>, batch: &mut Batch) -> Result {
    batch.nest("the launches of a kernel", move |stream| {
        let queue = Queue::take(stream.device)?;
        queue.run(parent, stream).and(stream.drain())?;
        stream.device.settings.lock().spare_queues.push(queue.memory);
        Ok(())
    })
}
