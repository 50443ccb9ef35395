//! Device code. It is read once, for its kernels' arguments, and loaded on a device at first use.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use plinth_spirv::bundle::{self, Bundle};
use plinth_spirv::{Program, Source};
use plinth_ze::abi::*;
use plinth_ze::{Build, Kernel};

use crate::device::Device;
use crate::error::{Code, Result, ensure, error, fail};
use crate::handle::{self, Handle, Table};
use crate::memory::{self, Block, Kind, Owner, heap};
use crate::{child_launches, foreign, runtime};

pub static MODULES: Table<Module> = Table::new("module", Code::InvalidHandle, Code::NotFound);

pub struct Module {
    pub id: Handle,
    pub program: Program,
    pub images: Vec<Bundle>,
    /// For each `__managed__` variable, the pointer that stands for it and the memory's address.
    managed: Vec<(String, usize)>,
    /// See [`child_launches::kernel_numbers`].
    kernel_numbers: HashMap<u64, usize>,
}

/// A module on one device.
pub struct Loaded {
    device: &'static Device,
    form: Form,
    /// The addresses of the variables that have been looked up.
    variables: Mutex<Vec<usize>>,
}

enum Form {
    /// As it is, on Plinth's driver.
    Whole {
        module: plinth_ze::Module,
        /// In the program's order. A kernel's arguments are set and used under its lock.
        kernels: Vec<Mutex<Option<Kernel>>>,
    },
    /// With the address and the size of each variable, by its names.
    Rewritten(foreign::Code, HashMap<String, (usize, usize)>),
}

/// HIP kernels follow pointers that they find in memory.
pub fn create_kernel(module: &plinth_ze::Module, name: &str) -> Result<Kernel> {
    let mut kernel = module.kernel(name)?;
    kernel.set_indirect_access(
        ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST
            | ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE
            | ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED,
    )?;
    Ok(kernel)
}

impl Module {
    pub fn new(images: Vec<Bundle>, managed: Vec<(String, usize)>) -> Result<Self> {
        let sources: Vec<_> = images.iter().map(|image| Source::new(&image.spirv[..])).collect();
        let program = Program::build(&sources).map_err(|cause| error!(InvalidImage, "{cause}"))?;
        let kernel_numbers = child_launches::kernel_numbers(&program);
        Ok(Self { id: handle::fresh(), program, images, managed, kernel_numbers })
    }

    /// The name of the kernel that its code knows by a number.
    pub fn launched(&self, number: u64) -> Option<&str> {
        Some(&self.program.kernels()[*self.kernel_numbers.get(&number)?].name)
    }

    /// What its CUDA code was compiled as.
    pub fn architecture(&self) -> Option<i32> {
        self.images.iter().filter_map(|image| image.architecture).min().map(i32::from)
    }

    pub fn on(&self, device: &'static Device) -> Result<Arc<Loaded>> {
        let mut modules = device.modules.lock();
        if let Some(loaded) = modules.get(&self.id) {
            return Ok(loaded.clone());
        }
        let form = self.form_for(device)?;
        let loaded = Arc::new(Loaded { device, form, variables: Mutex::default() });
        for (name, address) in &self.managed {
            loaded.write(name, address)?;
        }
        for (name, address) in heap::pointers(device, &self.program)? {
            loaded.write(name, &address)?;
        }
        modules.insert(self.id, loaded.clone());
        Ok(loaded)
    }

    fn form_for(&self, device: &'static Device) -> Result<Form> {
        if let Some(target) = device.foreign {
            let (code, mut places) = (foreign::Code::new(device, target, self)?, HashMap::new());
            // Of two that have one name, the first counts.
            for (variable, &address) in self.program.variables().iter().zip(&code.variables).rev() {
                let place = (address, variable.size as usize);
                places.extend(variable.names.iter().map(|name| (name.clone(), place)));
            }
            return Ok(Form::Rewritten(code, places));
        }
        let inputs: Vec<_> = self.images.iter().map(|image| &image.spirv[..]).collect();
        let flags = &bundle::common_flags(&self.images);
        let build = Build { inputs: &inputs, flags, ..Build::default() };
        Ok(Form::Whole {
            module: plinth_ze::Module::build(&device.context, &device.ze, build)?,
            kernels: self.program.kernels().iter().map(|_| Mutex::new(None)).collect(),
        })
    }

    /// Waits for its kernels, wherever they run.
    pub fn unload(&self) -> Result {
        let outcome = runtime::synchronise();
        crate::graph::recorded::forget_all();
        runtime::devices()?.iter().for_each(|device| drop(device.modules.lock().remove(&self.id)));
        outcome
    }
}

impl Loaded {
    /// The address and size of a variable.
    pub fn variable(&self, name: &str) -> Result<(usize, usize)> {
        let found = match &self.form {
            Form::Whole { module, .. } => {
                module.global_pointer(name).ok().map(|it| (it.0 as _, it.1))
            }
            Form::Rewritten(_, places) => places.get(name).copied(),
        };
        let (address, size) =
            found.ok_or_else(|| error!(NotFound, "there is no variable {name}"))?;
        let mut known = self.variables.lock();
        if !known.contains(&address) {
            known.push(Block::new(self.device, address, size, Kind::Device, Owner::Other).enter());
        }
        Ok((address, size))
    }

    pub fn write<T>(&self, name: &str, value: &T) -> Result {
        let (address, size) = self.variable(name)?;
        ensure!(size >= size_of::<T>(), InvalidImage, "{name} has only {size} bytes");
        // SAFETY: the variable is large enough.
        unsafe { self.device.upload(address, value) }
    }

    /// Its kernels, if the driver is another vendor's.
    pub fn rewritten(&self) -> Option<&foreign::Code> {
        if let Form::Rewritten(code, _) = &self.form { Some(code) } else { None }
    }

    /// Calls `user` with a kernel that no other thread is using.
    pub fn with_kernel<T>(
        &self,
        index: usize,
        name: &str,
        user: impl FnOnce(&mut Kernel) -> Result<T>,
    ) -> Result<T> {
        let Form::Whole { module, kernels } = &self.form else {
            fail!(NotSupported, "that needs Plinth's own driver");
        };
        let mut slot = kernels[index].lock();
        let kernel = slot.take().map_or_else(|| create_kernel(module, name), Ok)?;
        user(slot.insert(kernel))
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        self.variables.get_mut().iter().for_each(|&address| drop(memory::forget(address)));
    }
}
