//! Kernels, their launches, and how many of their blocks fit on a device.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_spirv::ParameterKind;
use plinth_ze::{CommandList, Order, Usage};

use crate::device::Device;
use crate::error::{Code, Result, ensure, error};
use crate::graph::branches::SideStreams;
use crate::handle::{self, Handle, Table};
use crate::memory;
use crate::module::Module;
use crate::properties::WARP_SIZE;
use crate::stream::Batch;
use crate::{child_launches, runtime};

/// That of the largest OpenCL type, which is where a device starts a local pointer's memory.
const DYNAMIC_SHARED_ALIGNMENT: usize = 128;

/// The threads that a kernel's block is taken to have, where nothing says.
const USUAL_BLOCK: u32 = 256;

/// The bits of a launch's global offset along x, which HIP's indices do not include.
mod offset {
    /// For `grid_group::is_valid`.
    pub const COOPERATIVE: u32 = 1;
    /// Some texture has no bindless image: see `device/sampler.h`.
    pub const DECODED_TEXTURES: u32 = 2;
}

pub static FUNCTIONS: Table<Function> =
    Table::new("function", Code::InvalidHandle, Code::InvalidHandle);

/// `dim3`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Dimensions(pub [u32; 3]);

pub struct Function {
    pub handle: Handle,
    pub module: Arc<Module>,
    index: usize,
    /// Where each argument that the program passes lies in a C++ structure of them all. Dynamic
    /// shared memory is one more parameter, after them.
    arguments: Vec<Range<usize>>,
    /// Where in that structure there are pointers.
    pointers: Vec<usize>,
    /// Whether it may [launch kernels](child_launches).
    pub may_launch: bool,
    last_block: LastBlock,
}

/// The block of a kernel's latest launch, 16 bits to an axis.
#[derive(Default)]
struct LastBlock(AtomicU64);

impl LastBlock {
    fn set(&self, block: [u32; 3]) {
        let packed = block.into_iter().rfold(0, |high, length| high << 16 | u64::from(length));
        self.0.store(packed, Ordering::Relaxed);
    }

    fn get(&self) -> Option<[u32; 3]> {
        let packed = self.0.load(Ordering::Relaxed);
        (packed != 0).then(|| [0, 16, 32].map(|shift| u32::from((packed >> shift) as u16)))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub grid: Dimensions,
    pub block: Dimensions,
    pub dynamic_shared: usize,
    /// All blocks run at once.
    pub cooperative: bool,
}

fn lay_out_arguments(kernel: &plinth_spirv::Kernel) -> Vec<Range<usize>> {
    let mut end = 0_usize;
    let passed = kernel.parameters.iter().filter(|it| it.kind != ParameterKind::LocalPointer);
    let places = passed.map(|parameter| {
        let start =
            end.next_multiple_of(parameter.alignment.clamp(1, parameter.size.max(1)) as usize);
        end = start + parameter.size as usize;
        start..end
    });
    places.collect()
}

fn find_pointers(kernel: &plinth_spirv::Kernel, arguments: &[Range<usize>]) -> Vec<usize> {
    let passed = || kernel.parameters.iter().filter(|it| it.kind != ParameterKind::LocalPointer);
    let place_of = |&offset: &u32| {
        let mut parameters = passed().zip(arguments);
        let (holder, place) = parameters.find(|(it, _)| offset < it.offset + it.size)?;
        Some(place.start + offset.checked_sub(holder.offset)? as usize)
    };
    kernel.pointer_offsets.iter().filter_map(place_of).collect()
}

impl Function {
    pub fn find(module: Arc<Module>, name: &str) -> Result<Arc<Self>> {
        let index = module.program.kernels().iter().position(|kernel| kernel.name == name);
        let index = index.ok_or_else(|| error!(NotFound, "there is no kernel {name}"))?;
        let known = FUNCTIONS.select(|it| it.module.id == module.id && it.index == index).pop();
        Ok(known.unwrap_or_else(|| {
            let arguments = lay_out_arguments(&module.program.kernels()[index]);
            let pointers = find_pointers(&module.program.kernels()[index], &arguments);
            let may_launch = module.program.kernels()[index].uses.launches;
            let function = Arc::new(Self {
                handle: handle::fresh(),
                module,
                index,
                arguments,
                pointers,
                may_launch,
                last_block: LastBlock::default(),
            });
            FUNCTIONS.insert(function.handle, function.clone());
            function
        }))
    }

    pub fn description(&self) -> &plinth_spirv::Kernel {
        &self.module.program.kernels()[self.index]
    }

    /// The pointers among its arguments.
    fn addresses_in(&self, arguments: &[u8]) -> impl Iterator<Item = usize> {
        let pointers = self.pointers.iter().filter_map(|&at| arguments[at..].first_chunk());
        pointers.map(|&bytes| usize::from_ne_bytes(bytes))
    }

    /// With the padding before any dynamic shared memory, so that the rest can all be asked for.
    pub fn static_shared(&self) -> usize {
        let description = self.description();
        let has_dynamic =
            description.parameters.iter().any(|it| it.kind == ParameterKind::LocalPointer);
        let alignment = if has_dynamic { DYNAMIC_SHARED_ALIGNMENT } else { 1 };
        (description.static_local_bytes as usize).next_multiple_of(alignment)
    }

    pub fn most_dynamic_shared(&self, device: &Device) -> usize {
        device.properties.shared_per_block.saturating_sub(self.static_shared())
    }

    /// The largest block that it can be launched with. `__launch_bounds__` arrives as the hint.
    pub fn most_threads(&self, device: &Device) -> i32 {
        let most = device.properties.max_threads_per_block;
        let bound = self
            .description()
            .group_size_hint
            .map(|[x, y, z]| x.saturating_mul(y).saturating_mul(z));
        bound.map_or(most, |bound| bound.clamp(1, most as u32) as i32)
    }

    /// What its code for blocks of this size takes, if the driver tells. That may compile it.
    pub fn usage(&self, device: &'static Device, block: [u32; 3]) -> Result<Option<Usage>> {
        let (Some(layer), description) = (device.layer, self.description()) else {
            return Ok(None);
        };
        self.module.on(device)?.with_kernel(self.index, &description.name, |kernel| {
            kernel.set_group_size(description.required_group_size.unwrap_or(block))?;
            Ok(Some(layer.usage(kernel)?))
        })
    }

    /// The same for the blocks that it is likeliest to have, on a device that has registers.
    pub fn likely_usage(&self, device: &'static Device) -> Result<Option<Usage>> {
        let usual = match self.description().group_size_hint {
            Some(_) => self.most_threads(device) as u32,
            None => USUAL_BLOCK,
        };
        let block = self.last_block.get().unwrap_or([usual, 1, 1]);
        Ok(self.usage(device, block)?.filter(|usage| usage.registers > 0))
    }

    /// How many blocks on each multiprocessor make progress together. Only the driver knows what
    /// the kernel's registers allow, and it may have to compile the kernel to tell.
    pub fn resident_blocks(
        &self,
        device: &'static Device,
        threads: i32,
        dynamic_shared: usize,
    ) -> Result<i32> {
        let fitting = self.fitting_blocks(device, threads, dynamic_shared);
        // Another vendor's driver cannot be asked before the kernel is rewritten for a launch.
        if fitting == 0 || device.foreign.is_some() {
            return Ok(fitting.min(1));
        }
        let description = self.description();
        let all = self.module.on(device)?.with_kernel(self.index, &description.name, |kernel| {
            for (index, parameter) in (0..).zip(&description.parameters) {
                if parameter.kind == ParameterKind::LocalPointer {
                    kernel.set_local(index, dynamic_shared.max(1))?;
                }
            }
            kernel.set_group_size(description.required_group_size.unwrap_or([
                threads as u32,
                1,
                1,
            ]))?;
            Ok(kernel.max_cooperative_groups()?)
        })?;
        Ok(fitting.min((all / device.properties.multiprocessors as u32) as i32))
    }

    /// How many blocks a multiprocessor holds, by threads and shared memory.
    pub fn fitting_blocks(&self, device: &Device, threads: i32, dynamic_shared: usize) -> i32 {
        let properties = &device.properties;
        if threads > self.most_threads(device) {
            return 0;
        }
        let warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
        let shared = self.static_shared().saturating_add(dynamic_shared).max(1);
        let by_shared = (properties.shared_per_multiprocessor / shared) as i32;
        let by_threads = properties.threads_per_multiprocessor / (warps * WARP_SIZE);
        by_threads.min(by_shared).min(properties.blocks_per_multiprocessor)
    }

    fn check(&self, device: &'static Device, shape: Shape) -> Result {
        let (properties, name) = (&device.properties, &self.description().name);
        let Shape { grid: Dimensions(grid), block: Dimensions(block), dynamic_shared, .. } = shape;
        let within = |sizes: [u32; 3], most: [i32; 3]| {
            sizes.iter().zip(most).all(|(size, most)| (1..=most as u32).contains(size))
        };
        let (most, threads) = (properties.max_block, self.most_threads(device));
        ensure!(
            within(block, most)
                && block.iter().map(|&it| u64::from(it)).product::<u64>() <= threads as u64,
            InvalidConfiguration,
            "{name} has blocks of {block:?}; the limits are {most:?} and {threads} in all"
        );
        let most = properties.max_grid;
        ensure!(
            within(grid, most),
            InvalidConfiguration,
            "{name} has a grid of {grid:?}; the limit is {most:?}"
        );
        let most = self.most_dynamic_shared(device);
        ensure!(
            dynamic_shared <= most,
            "{name} asks for {dynamic_shared} bytes of shared memory, of {most}"
        );
        if shape.cooperative {
            let each =
                self.resident_blocks(device, block.iter().product::<u32>() as i32, dynamic_shared)?;
            let most = each * properties.multiprocessors;
            ensure!(
                grid.into_iter().fold(1, u32::saturating_mul) <= most as u32,
                CooperativeLaunchTooLarge,
                "{name} has a cooperative grid of {grid:?}; {most} of its blocks run at once"
            );
        }
        Ok(())
    }
}

/// A kernel with its shape and a copy of its arguments.
pub struct Launch {
    pub function: Arc<Function>,
    pub shape: Shape,
    /// The host address or handle that the program passed, which it can read back from a graph
    /// node.
    pub given_as: usize,
    /// Laid out as the function says.
    arguments: Vec<u8>,
    pointers: OnceLock<Vec<usize>>,
    /// The device that it was made for, where it runs even if its graph is launched on another.
    ordinal: i32,
    side_streams: Mutex<SideStreams>,
}

impl Launch {
    /// `argument` gives the bytes for each parameter, by its index and its place among them all.
    pub fn new<'a>(
        device: &'static Device,
        (function, given_as): (Arc<Function>, usize),
        shape: Shape,
        argument: impl Fn(usize, Range<usize>) -> Result<&'a [u8]>,
    ) -> Result<Arc<Self>> {
        function.check(device, shape)?;
        function.last_block.set(shape.block.0);
        let mut arguments = vec![0; function.arguments.last().map_or(0, |last| last.end)];
        for (index, place) in function.arguments.iter().enumerate() {
            arguments[place.clone()].copy_from_slice(argument(index, place.clone())?);
        }
        if device.properties.pageable_access != 0
            && memory::any_is_unknown(function.addresses_in(&arguments))
        {
            device.kernels_use_pageable.store(true, Ordering::Relaxed);
        }
        let (ordinal, (pointers, side_streams)) = (device.ordinal, Default::default());
        Ok(Arc::new(Self { function, shape, given_as, arguments, pointers, ordinal, side_streams }))
    }

    /// The same launch, made cooperative or not.
    pub fn with_cooperative(self: Arc<Self>, cooperative: bool) -> Result<Arc<Self>> {
        let ordinal = self.ordinal;
        self.with(ordinal, cooperative)
    }

    /// The same launch, on the device of `other`.
    pub fn on_device_of(self: Arc<Self>, other: &Self) -> Result<Arc<Self>> {
        let cooperative = self.shape.cooperative;
        self.with(other.ordinal, cooperative)
    }

    fn with(self: Arc<Self>, ordinal: i32, cooperative: bool) -> Result<Arc<Self>> {
        if (self.ordinal, self.shape.cooperative) == (ordinal, cooperative) {
            return Ok(self);
        }
        let (function, shape) = (self.function.clone(), Shape { cooperative, ..self.shape });
        let argument = |_, place: Range<usize>| Ok(&self.arguments[place]);
        Self::new(runtime::device(ordinal)?, (function, self.given_as), shape, argument)
    }

    /// The arguments as `kernelParams`, valid as long as the launch is.
    pub fn pointers(&self) -> &[usize] {
        let start = self.arguments.as_ptr() as usize;
        let pointers = || self.function.arguments.iter().map(|it| start + it.start).collect();
        self.pointers.get_or_init(pointers)
    }

    /// The pointers among its arguments.
    pub fn addresses(&self) -> impl Iterator<Item = usize> {
        self.function.addresses_in(&self.arguments)
    }

    /// Whether it is just one command of a list on `device`.
    pub fn is_plain_on(&self, device: &Device) -> bool {
        self.ordinal == device.ordinal && !self.function.may_launch
    }

    pub fn append(self: &Arc<Self>, batch: &mut Batch) -> Result {
        if self.ordinal != batch.stream.device.ordinal {
            let device = runtime::device(self.ordinal)?;
            return self.side_streams.lock().detour(device, batch, |side| self.append(side));
        }
        match self.function.may_launch {
            true => child_launches::append(self.clone(), batch),
            false => self.append_alone(batch, 0),
        }
    }

    fn append_rewritten(&self, batch: &mut Batch, queue: usize) -> Result {
        let Function { module, index, arguments, .. } = &*self.function;
        let loaded = module.on(batch.stream.device)?;
        let code = loaded.rewritten().ok_or_else(|| error!(Unknown, "the module is whole"))?;
        let arguments = arguments.iter().map(|place| &self.arguments[place.clone()]);
        let offset = match self.function.description().uses.global_offset {
            true => [self.shape.cooperative.into(), queue as u32, (queue >> 32) as u32],
            false => [0; 3],
        };
        code.launch(batch, (&module.program, *index), arguments, self.shape, offset)
    }

    /// `queue` is where the kernel writes its own launches.
    pub fn append_alone(&self, batch: &mut Batch, queue: usize) -> Result {
        if batch.stream.device.foreign.is_some() {
            return self.append_rewritten(batch, queue);
        }
        self.append_to(batch.stream.device, batch.list, queue, Order::NONE)
    }

    pub fn append_to(
        &self,
        device: &'static Device,
        list: &CommandList,
        queue: usize,
        order: Order,
    ) -> Result {
        let description = self.function.description();
        let module = self.function.module.on(device)?;
        module.with_kernel(self.function.index, &description.name, |kernel| {
            let mut places = self.function.arguments.iter().cloned();
            for (index, parameter) in (0..).zip(&description.parameters) {
                if parameter.kind == ParameterKind::LocalPointer {
                    // Level Zero has no empty local argument.
                    kernel.set_local(index, self.shape.dynamic_shared.max(1))?;
                } else {
                    let place = places.next().unwrap_or_default();
                    kernel.set_argument(index, &self.arguments[place])?;
                }
            }
            kernel.set_group_size(self.shape.block.0)?;
            if description.uses.global_offset {
                let decodes = description.uses.bindless_images
                    && device.decoded_textures.load(Ordering::Relaxed) > 0;
                kernel.set_global_offset([
                    (u32::from(self.shape.cooperative) * offset::COOPERATIVE)
                        | (u32::from(decodes) * offset::DECODED_TEXTURES),
                    queue as u32,
                    (queue >> 32) as u32,
                ])?;
            }
            let launch = match self.shape.cooperative {
                true => CommandList::launch_cooperative,
                false => CommandList::launch,
            };
            // SAFETY: the program is responsible for its kernels, and unloading a module waits for them.
            Ok(unsafe { launch(list, kernel, self.shape.grid.0, order) }?)
        })
    }
}
