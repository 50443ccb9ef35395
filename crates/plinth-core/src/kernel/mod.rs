//! Kernels: their arguments and group sizes, which each launch copies.

mod group_size;
mod launch;
mod range;

use std::sync::Arc;

use parking_lot::Mutex;
use plinth_spirv::{Parameter, ParameterKind};
use smallvec::SmallVec;

use crate::device::{ImageAccess, MemoryKind, Properties};
use crate::dispatch::Block;
use crate::image::{Image, Sampler};
use crate::module::{Module, quoted};
use crate::object::{Class, Object};
use crate::observer::{Activity, Call};
use crate::{ErrorKind, Result, ensure};

pub use self::launch::Groups;
pub use self::range::NdRange;

/// The widest OpenCL type's alignment.
const MAX_LOCAL_ALIGNMENT: u64 = 128;

/// What a parameter is set to.
pub enum Argument<'a> {
    /// A value or an address. It may be short only if that leaves its value in no doubt.
    Bytes(&'a [u8]),
    /// This many bytes of local memory.
    Local(usize),
    Image(Arc<Image>),
    Sampler(&'a Sampler),
}

/// One kernel of a module, with the settings for its next launch.
pub struct Kernel {
    pub object: Arc<Object>,
    module: Arc<Module>,
    index: usize,
    state: Mutex<State>,
}

#[derive(Clone)]
struct State {
    /// The packed argument block, but for the offsets of local memory. Unset arguments are zero.
    block: Block,
    /// By parameter: what its word in the block cannot hold.
    extras: Vec<Extra>,
    group_size: [u32; 3],
    global_offset: [u64; 3],
    indirect_access: SmallVec<[MemoryKind; 3]>,
}

#[derive(Clone)]
enum Extra {
    Unset,
    None,
    Local(u32),
    Image(Arc<Image>),
    Sampler(Arc<Object>),
}

impl Kernel {
    /// The kernel called `name`. It is refused now if the device could never run it.
    pub fn new(call: Call, module: &Arc<Module>, name: &str) -> Result<Self> {
        let program = &module.executable().program;
        let kernels = program.kernels();
        let index = kernels.iter().position(|kernel| kernel.name == name).ok_or_else(|| {
            ErrorKind::InvalidKernelName.because(format_args!("the module has no kernel `{name}`"))
        })?;
        let (info, limits) = (&kernels[index], module.backend().properties());
        ensure!(
            info.missing_imports.is_empty(),
            Unlinked,
            "kernel `{name}` uses {}, which nothing defines",
            quoted(&info.missing_imports)
        );
        ensure!(
            info.argument_bytes <= limits.max_argument_bytes,
            UnsupportedSize,
            "kernel `{name}` takes {} bytes of arguments, past the limit of {}",
            info.argument_bytes,
            limits.max_argument_bytes
        );
        if let Some(size) = info.required_sub_group_size {
            let sizes = &limits.sub_group_sizes;
            ensure!(
                sizes.contains(&size),
                Unsupported,
                "kernel `{name}` requires sub-groups of {size}; the device has {sizes:?}"
            );
        }
        let state = Mutex::new(State {
            block: Block::zeroed(info.argument_bytes as usize),
            extras: vec![Extra::Unset; info.parameters.len()],
            group_size: info.required_group_size.unwrap_or([1; 3]),
            global_offset: [0; 3],
            indirect_access: SmallVec::new(),
        });
        let object = call.create(Class::Kernel, Some(&module.object));
        call.tell(Activity::KernelCreated { program, kernel: info });
        Ok(Self { object, module: module.clone(), index, state })
    }

    /// Another kernel with the same settings.
    pub fn duplicate(&self, call: Call) -> Self {
        Self { object: call.create(Class::Kernel, Some(&self.module.object)), ..self.snapshot() }
    }

    /// The same kernel to observers, with its own copy of the settings.
    pub fn snapshot(&self) -> Self {
        let (module, state) = (self.module.clone(), Mutex::new(self.state.lock().clone()));
        Self { object: self.object.clone(), module, index: self.index, state }
    }

    /// The index of a parameter whose argument has never been set.
    pub fn unset_argument(&self) -> Option<usize> {
        self.state.lock().extras.iter().position(|extra| matches!(extra, Extra::Unset))
    }

    /// What its module says of it.
    pub fn info(&self) -> &plinth_spirv::Kernel {
        &self.module.executable().program.kernels()[self.index]
    }

    /// The module that it is in.
    pub fn module(&self) -> &Module {
        &self.module
    }

    fn limits(&self) -> &Properties {
        self.module.backend().properties()
    }

    /// The size of its sub-groups.
    pub fn sub_group_size(&self) -> u32 {
        self.info().sub_group_size(self.limits().default_sub_group_size)
    }

    /// The parameter at `index`.
    pub fn parameter(&self, index: usize) -> Result<&Parameter> {
        let info = self.info();
        info.parameters.get(index).ok_or_else(|| {
            ErrorKind::InvalidArgumentIndex.because(format_args!(
                "kernel `{}` has {} parameters, so none at index {index}",
                info.name,
                info.parameters.len()
            ))
        })
    }

    /// Sets an argument for later launches.
    pub fn set_argument(&self, index: usize, argument: Argument<'_>) -> Result<()> {
        let (parameter, name) = (self.parameter(index)?, &self.info().name);
        let (word, extra) = match (parameter.kind, argument) {
            (ParameterKind::Value | ParameterKind::GlobalPointer, Argument::Bytes(bytes)) => {
                let (kept, excess) = bytes.split_at(bytes.len().min(parameter.size as usize));
                ensure!(
                    only_extends(kept, excess),
                    InvalidArgumentSize,
                    "parameter {index} of kernel `{name}` has {} bytes, too few for the {} given",
                    parameter.size,
                    bytes.len()
                );
                ensure!(
                    is_whole(kept, parameter),
                    InvalidArgumentSize,
                    "parameter {index} of kernel `{name}` has {} bytes, and the {} given leave its \
                     value in doubt",
                    parameter.size,
                    bytes.len()
                );
                let mut state = self.state.lock();
                let (start, rest) = state.block.slot(parameter).split_at_mut(kept.len());
                start.copy_from_slice(kept);
                rest.fill(0);
                state.extras[index] = Extra::None;
                return Ok(());
            }
            (ParameterKind::LocalPointer, Argument::Local(size)) => {
                self.check_local_bytes(size as u64)?;
                (0, Extra::Local(size as u32))
            }
            (ParameterKind::Image, Argument::Image(image)) => {
                let backend = &**self.module.context.platform.device(image.device);
                let is_here = std::ptr::addr_eq(backend, self.module.backend());
                ensure!(is_here, InvalidArgument, "the image is on another device than `{name}`");
                ensure!(
                    !image.is_media(),
                    UnsupportedImageFormat,
                    "kernel `{name}` can take a media image only through a view of one plane"
                );
                let is_bindless = image.desc().access != ImageAccess::Argument;
                ensure!(
                    !is_bindless,
                    InvalidArgument,
                    "kernel `{name}` can take a bindless image only by its handle"
                );
                (image.storage.word(), Extra::Image(image))
            }
            (ParameterKind::Sampler, Argument::Sampler(sampler)) => {
                (sampler.state.word(), Extra::Sampler(sampler.object.clone()))
            }
            (kind, _) => {
                let cause = format!("parameter {index} of kernel `{name}` is of the kind {kind:?}");
                return Err(ErrorKind::InvalidArgument.because(cause));
            }
        };
        let mut state = self.state.lock();
        *state.block.word(parameter) = word;
        let replaced = std::mem::replace(&mut state.extras[index], extra);
        drop((state, replaced));
        Ok(())
    }

    /// Sets the global id of the first work-item of later launches.
    pub fn set_global_offset(&self, offset: [u64; 3]) {
        self.state.lock().global_offset = offset;
    }

    /// Declares the kinds of allocation that later launches reach through pointers that are not
    /// their arguments. The core keeps all memory resident, so only observers act on it.
    pub fn set_indirect_access(&self, kinds: impl IntoIterator<Item = MemoryKind>) {
        self.state.lock().indirect_access = kinds.into_iter().collect();
    }

    pub fn has_indirect_access(&self, kind: MemoryKind) -> bool {
        self.state.lock().indirect_access.contains(&kind)
    }

    /// The local memory of one group: the kernel's own, and that of its arguments as they are now.
    pub fn local_bytes(&self) -> u64 {
        let dynamic = lay_out_local_memory(&self.state.lock().extras, |_, _| {});
        self.info().static_local_bytes + dynamic
    }

    fn check_local_bytes(&self, dynamic: u64) -> Result<()> {
        let (info, limit) = (self.info(), self.limits().max_local_bytes);
        let total = info.static_local_bytes.saturating_add(dynamic);
        ensure!(
            total <= limit.into(),
            OutOfDeviceMemory,
            "kernel `{}` needs {total} bytes of local memory, past the limit of {limit}",
            info.name
        );
        Ok(())
    }
}

/// Gives `place` the index and offset of each local memory argument, and returns their total size.
fn lay_out_local_memory(extras: &[Extra], mut place: impl FnMut(usize, u64)) -> u64 {
    let mut end = 0_u64;
    for (index, extra) in extras.iter().enumerate() {
        if let Extra::Local(size) = *extra {
            // No type is more aligned than it is large.
            let alignment = u64::from(size).next_power_of_two().min(MAX_LOCAL_ALIGNMENT);
            let offset = end.next_multiple_of(alignment);
            place(index, offset);
            end = offset + u64::from(size);
        }
    }
    end
}

/// Whether `given`, extended with zeros, is surely what the program meant. A short integer with its
/// top bit set may be negative or large, and a short float, pointer or structure is another value.
fn is_whole(given: &[u8], parameter: &Parameter) -> bool {
    given.len() >= parameter.significant_bytes as usize
        || parameter.is_integer && given.last().is_some_and(|top| top & 0x80 == 0)
        || given.iter().all(|&byte| byte == 0)
}

/// Whether `excess` only widens the integer `kept`. Programs pass a `size_t` for an `int`, and other
/// drivers let them.
fn only_extends(kept: &[u8], excess: &[u8]) -> bool {
    let is_negative = kept.last().is_some_and(|top| top & 0x80 != 0);
    excess.iter().all(|&byte| byte == 0) || is_negative && excess.iter().all(|&byte| byte == 0xff)
}
