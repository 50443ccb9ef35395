//! Launches, kernels' attributes, occupancy and modules.

use std::cell::Cell;
use std::sync::Arc;

use super::device::{check_bank_size, check_cache_config};
use super::{In, Out, Text, check_flags, hip};
use crate::bundle::Image;
use crate::device::Device;
use crate::error::{Code, Error, Result, ensure, error, fail};
use crate::handle::Handle;
use crate::kernel::{Dimensions, FUNCTIONS, Function, Launch, Shape};
use crate::module::{MODULES, Module};
use crate::operation::Operation;
use crate::properties::WARP_SIZE;
use crate::stream::Stream;
use crate::{registry, runtime};

/// A launch's arguments may launch too.
const MOST_NESTED: usize = 16;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static CONFIGURATIONS: [Cell<Option<(Shape, Handle)>>; MOST_NESTED] =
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
        // SAFETY: C's contract.
        Ok(unsafe { std::slice::from_raw_parts(start as *const u8, bytes) })
    }

    pub fn launch(
        &self,
        device: &Device,
        kernel: (Arc<Function>, usize),
        shape: Shape,
    ) -> Result<Operation> {
        ensure!(self.each.is_null() || self.extra.is_null(), "the arguments are given twice");
        let buffer = (!self.extra.is_null()).then(|| self.buffer()).transpose()?;
        let launch = Launch::new(device, kernel, shape, |index, parameter| {
            let (offset, size) = (parameter.offset as usize, parameter.size as usize);
            match buffer {
                Some(buffer) => (buffer.get(offset..offset + size))
                    .ok_or_else(|| error!(InvalidValue, "the buffer ends before argument {index}")),
                None => self.each.list(index + 1)?[index].list(size),
            }
        });
        launch.map(Operation::Launch)
    }

    fn submit(&self, kernel: (Arc<Function>, usize), shape: Shape, stream: Handle) -> Result {
        let stream = Stream::get(stream)?;
        stream.submit(self.launch(stream.device, kernel, shape)?)
    }
}

/// `hipFuncAttributes`.
#[repr(C)]
#[derive(Default)]
struct Attributes {
    binary_version: i32,
    cache_mode: i32,
    constant_bytes: usize,
    private_bytes: usize,
    most_dynamic_shared: i32,
    most_threads: i32,
    registers: i32,
    carveout: i32,
    ptx_version: i32,
    shared_bytes: usize,
}

impl Attributes {
    fn of(function: &Function) -> Result<Self> {
        let device = runtime::current()?;
        let [major, minor] = device.properties.compute_capability;
        Ok(Self {
            binary_version: major * 10 + minor,
            private_bytes: function.description().private_bytes as usize,
            most_dynamic_shared: function.most_dynamic_shared(device) as i32,
            most_threads: device.properties.max_threads_per_block,
            shared_bytes: function.static_shared(),
            ..Self::default()
        })
    }
}

fn resident_blocks(
    out: Out<i32>,
    function: &Function,
    threads: i32,
    shared: usize,
    flags: u32,
) -> Result {
    check_flags(flags, 1)?;
    ensure!(threads > 0, "the block size is {threads}");
    out.set(function.resident_blocks(runtime::current()?, threads, shared))
}

/// The largest block that keeps the most threads resident, and the grid that fills the device.
fn best_block(
    grid: Out<i32>,
    block: Out<i32>,
    function: &Function,
    shared: usize,
    limit: i32,
) -> Result {
    let device = runtime::current()?;
    let most = device.properties.max_threads_per_block;
    let limit = if limit > 0 { limit.min(most) } else { most };
    let blocks = |threads| function.resident_blocks(device, threads, shared);
    let sizes = (WARP_SIZE..limit).step_by(WARP_SIZE as usize).chain([limit]);
    let threads = sizes.max_by_key(|&threads| threads * blocks(threads)).unwrap_or(limit);
    grid.set(blocks(threads) * device.properties.multiprocessors).and(block.set(threads))
}

fn module_function(handle: Handle) -> Result<Arc<Function>> {
    FUNCTIONS.get(handle).map_err(Error::recoded(Code::InvalidValue))
}

fn load(image: Image) -> Result<Handle> {
    let module = Module::new(vec![image], Vec::new())?;
    module.on(runtime::current()?)?;
    Ok(MODULES.add(module))
}

fn load_from_memory(out: Out<Handle>, image: In<u8>) -> Result {
    ensure!(!image.is_null(), "the image is null");
    // SAFETY: C's contract.
    out.create(|| load(unsafe { Image::from_memory(image.0) }?))
}

hip! {
    fn __hipPushCallConfiguration(
        grid: Dimensions,
        block: Dimensions,
        dynamic_shared: usize,
        stream: Handle,
    ) {
        let depth = DEPTH.get();
        ensure!(depth < MOST_NESTED, InvalidConfiguration, "launches nest {depth} deep");
        CONFIGURATIONS
            .with(|it| it[depth].set(Some((Shape { grid, block, dynamic_shared }, stream))));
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
    ) {
        let arguments = Arguments { each, extra: In(std::ptr::null()) };
        arguments.submit(
            (registry::kernel(kernel)?, kernel),
            Shape { grid, block, dynamic_shared },
            stream,
        )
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
    ) {
        let (grid, block) = (Dimensions([grid_x, grid_y, grid_z]), Dimensions([x, y, z]));
        let shape = Shape { grid, block, dynamic_shared: shared as usize };
        Arguments { each, extra }.submit((FUNCTIONS.get(function)?, function), shape, stream)
    }

    fn hipFuncGetAttributes(out: Out<Attributes>, kernel: usize) {
        out.create(|| Attributes::of(&*registry::kernel(kernel)?))
    }

    fn hipFuncGetAttribute(out: Out<i32>, attribute: u32, function: Handle) {
        let it = Attributes::of(&*FUNCTIONS.get(function)?)?;
        let sizes =
            [it.shared_bytes, it.constant_bytes, it.private_bytes].map(|bytes| bytes as i32);
        let values = [
            it.most_threads,
            sizes[0],
            sizes[1],
            sizes[2],
            it.registers,
            it.ptx_version,
            it.binary_version,
            it.cache_mode,
            it.most_dynamic_shared,
            it.carveout,
        ];
        let value = values.get(attribute as usize);
        out.set(
            *value
                .ok_or_else(|| error!(InvalidValue, "{attribute} is no hipFunction_attribute"))?,
        )
    }

    /// A kernel may always use all the shared memory that there is, so this only validates.
    fn hipFuncSetAttribute(kernel: usize, attribute: u32, value: i32) {
        let valid = match attribute {
            8 => 0..=Attributes::of(&*registry::kernel(kernel)?)?.most_dynamic_shared,
            9 => registry::kernel(kernel).map(|_| -1..=100)?,
            _ => fail!(InvalidValue, "{attribute} is no hipFuncAttribute"),
        };
        ensure!(valid.contains(&value), "{value} is outside {valid:?}");
        Ok(())
    }

    fn hipFuncSetCacheConfig(kernel: usize, config: u32) {
        registry::kernel(kernel).and(check_cache_config(config))
    }

    fn hipFuncSetSharedMemConfig(kernel: usize, config: u32) {
        registry::kernel(kernel).and(check_bank_size(config))
    }

    fn hipGetFuncBySymbol(out: Out<Handle>, kernel: usize) {
        out.set(registry::kernel(kernel)?.handle)
    }

    fn hipOccupancyMaxActiveBlocksPerMultiprocessor(
        out: Out<i32>,
        kernel: usize,
        threads: i32,
        shared: usize,
    ) {
        resident_blocks(out, &*registry::kernel(kernel)?, threads, shared, 0)
    }

    fn hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        out: Out<i32>,
        kernel: usize,
        threads: i32,
        shared: usize,
        flags: u32,
    ) {
        resident_blocks(out, &*registry::kernel(kernel)?, threads, shared, flags)
    }

    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        out: Out<i32>,
        function: Handle,
        threads: i32,
        shared: usize,
    ) {
        resident_blocks(out, &*module_function(function)?, threads, shared, 0)
    }

    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        out: Out<i32>,
        function: Handle,
        threads: i32,
        shared: usize,
        flags: u32,
    ) {
        resident_blocks(out, &*module_function(function)?, threads, shared, flags)
    }

    fn hipOccupancyMaxPotentialBlockSize(
        grid: Out<i32>,
        block: Out<i32>,
        kernel: usize,
        shared: usize,
        limit: i32,
    ) {
        best_block(grid, block, &*registry::kernel(kernel)?, shared, limit)
    }

    fn hipModuleOccupancyMaxPotentialBlockSize(
        grid: Out<i32>,
        block: Out<i32>,
        function: Handle,
        shared: usize,
        limit: i32,
    ) {
        best_block(grid, block, &*module_function(function)?, shared, limit)
    }

    fn hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
        grid: Out<i32>,
        block: Out<i32>,
        function: Handle,
        shared: usize,
        limit: i32,
        flags: u32,
    ) {
        check_flags(flags, 1)?;
        best_block(grid, block, &*module_function(function)?, shared, limit)
    }

    fn hipModuleLoad(out: Out<Handle>, path: Text) {
        let path = path.os_text()?;
        let unreadable = |cause| error!(FileNotFound, "{}: {cause}", path.display());
        out.create(|| load(Image::from_file(&std::fs::read(path).map_err(unreadable)?)?))
    }

    fn hipModuleLoadData(out: Out<Handle>, image: In<u8>) {
        load_from_memory(out, image)
    }

    /// The options tune a PTX compiler.
    fn hipModuleLoadDataEx(
        out: Out<Handle>,
        image: In<u8>,
        _count: u32,
        _options: usize,
        _values: usize,
    ) {
        load_from_memory(out, image)
    }

    fn hipModuleUnload(module: Handle) {
        let module = MODULES.remove(module)?;
        FUNCTIONS.remove_all(|function| function.module.id == module.id);
        module.unload()
    }

    fn hipModuleGetFunction(out: Out<Handle>, module: Handle, name: Text) {
        out.create(|| Ok(Function::find(MODULES.get(module)?, &name.text()?)?.handle))
    }

    fn hipModuleGetGlobal(address: Out<usize>, bytes: Out<usize>, module: Handle, name: Text) {
        let variable = MODULES.get(module)?.on(runtime::current()?)?.variable(&name.text()?)?;
        address.offer(variable.0);
        bytes.offer(variable.1);
        Ok(())
    }
}
