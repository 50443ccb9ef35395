//! Launches, and the ways in which they are given their arguments.

use std::cell::Cell;
use std::sync::Arc;

use super::{In, Out, hip};
use crate::device::Device;
use crate::error::{Code, Result, ensure, error};
use crate::handle::Handle;
use crate::kernel::{Dimensions, FUNCTIONS, Function, Launch, Shape};
use crate::operation::Operation;
use crate::stream::Stream;
use crate::{language, registry, runtime};

/// How deeply `<<<>>>` may nest. Evaluating a launch's arguments may launch other kernels.
const MAX_NESTED: usize = 16;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static CONFIGURATIONS: [Cell<Option<(Shape, Handle)>>; MAX_NESTED] =
        const { [const { Cell::new(None) }; _] };
}

/// A kernel's arguments: a pointer to each, or `extra`, which holds them all in one buffer.
pub struct Arguments {
    pub each: In<In<u8>>,
    pub extra: In<usize>,
}

impl Arguments {
    /// The buffer that `extra` names, in pairs of a key and a value.
    fn buffer(&self) -> Result<&[u8]> {
        const POINTER: usize = 1;
        const SIZE: usize = 2;
        let (mut start, mut bytes) = (0, 0);
        for at in (0..).step_by(2) {
            match self.extra.list(at + 1)?[at] {
                POINTER => start = self.extra.list(at + 2)?[at + 1],
                SIZE => bytes = In(self.extra.list(at + 2)?[at + 1] as *const usize).get()?,
                _ => break,
            }
        }
        ensure!(start != 0, "`extra` names no buffer");
        // SAFETY: the C caller guarantees that the pointer is valid.
        Ok(unsafe { std::slice::from_raw_parts(start as *const u8, bytes) })
    }

    pub fn launch(
        &self,
        device: &'static Device,
        kernel: (Arc<Function>, usize),
        shape: Shape,
    ) -> Result<Operation> {
        ensure!(self.each.is_null() || self.extra.is_null(), "the arguments are given twice");
        let buffer = (!self.extra.is_null()).then(|| self.buffer()).transpose()?;
        let launch = Launch::new(device, kernel, shape, |index, place| match buffer {
            Some(buffer) => (buffer.get(place))
                .ok_or_else(|| error!(InvalidValue, "the buffer ends before argument {index}")),
            None => self.each.list(index + 1)?[index].list(place.len()),
        });
        launch.map(Operation::Launch)
    }

    /// Launches the kernel with this host address. CUDA does so only on the current device.
    fn submit_registered(&self, kernel: usize, shape: Shape, stream: Handle) -> Result {
        let (kernel, stream) = ((registry::kernel(kernel)?, kernel), Stream::get(stream)?);
        let (own, current) = (stream.device.ordinal, runtime::current_ordinal());
        ensure!(
            own == current || !language::is_cuda(),
            InvalidHandle,
            "the stream is on device {own}, but the current device is {current}"
        );
        stream.submit(self.launch(stream.device, kernel, shape)?)
    }

    fn submit(&self, kernel: (Arc<Function>, usize), shape: Shape, stream: Handle) -> Result {
        let stream = Stream::get(stream)?;
        stream.submit(self.launch(stream.device, kernel, shape)?)
    }
}

hip! {
    fn __hipPushCallConfiguration(
        grid: Dimensions,
        block: Dimensions,
        dynamic_shared: usize,
        stream: Handle,
    ) in stream {
        let depth = DEPTH.get();
        ensure!(depth < MAX_NESTED, InvalidConfiguration, "launches nest {depth} deep");
        let shape = Shape { grid, block, dynamic_shared, cooperative: false };
        CONFIGURATIONS.with(|it| it[depth].set(Some((shape, stream))));
        DEPTH.set(depth + 1);
        Ok(())
    }

    fn __hipPopCallConfiguration(
        grid: Out<Dimensions>,
        block: Out<Dimensions>,
        shared: Out<usize>,
        stream: Out<Handle>,
    ) {
        DEPTH.set(DEPTH.get().saturating_sub(1));
        let pushed = CONFIGURATIONS.with(|it| it[DEPTH.get()].take());
        let (shape, handle) = pushed.unwrap_or_default();
        grid.set(shape.grid).and(block.set(shape.block))?;
        shared.set(shape.dynamic_shared).and(stream.set(handle))?;
        pushed.map(drop).ok_or(Code::MissingConfiguration.into())
    }

    fn hipLaunchKernel(
        kernel: usize,
        grid: Dimensions,
        block: Dimensions,
        each: In<In<u8>>,
        dynamic_shared: usize,
        stream: Handle,
    ) in stream {
        let arguments = Arguments { each, extra: In(std::ptr::null()) };
        let shape = Shape { grid, block, dynamic_shared, cooperative: false };
        arguments.submit_registered(kernel, shape, stream)
    }

    fn hipLaunchCooperativeKernel(
        kernel: usize,
        grid: Dimensions,
        block: Dimensions,
        each: In<In<u8>>,
        shared: u32,
        stream: Handle,
    ) in stream {
        let arguments = Arguments { each, extra: In(std::ptr::null()) };
        let shape = Shape { grid, block, dynamic_shared: shared as usize, cooperative: true };
        arguments.submit_registered(kernel, shape, stream)
    }

    fn hipModuleLaunchCooperativeKernel(
        function: Handle,
        grid_x: u32,
        grid_y: u32,
        grid_z: u32,
        x: u32,
        y: u32,
        z: u32,
        shared: u32,
        stream: Handle,
        each: In<In<u8>>,
    ) in stream {
        let arguments = Arguments { each, extra: In(std::ptr::null()) };
        let (grid, block) = (Dimensions([grid_x, grid_y, grid_z]), Dimensions([x, y, z]));
        let shape = Shape { grid, block, dynamic_shared: shared as usize, cooperative: true };
        arguments.submit((FUNCTIONS.get(function)?, function), shape, stream)
    }

    fn hipModuleLaunchKernel(
        function: Handle,
        grid_x: u32,
        grid_y: u32,
        grid_z: u32,
        x: u32,
        y: u32,
        z: u32,
        shared: u32,
        stream: Handle,
        each: In<In<u8>>,
        extra: In<usize>,
    ) in stream {
        let (grid, block) = (Dimensions([grid_x, grid_y, grid_z]), Dimensions([x, y, z]));
        let shape = Shape { grid, block, dynamic_shared: shared as usize, cooperative: false };
        Arguments { each, extra }.submit((FUNCTIONS.get(function)?, function), shape, stream)
    }
}
