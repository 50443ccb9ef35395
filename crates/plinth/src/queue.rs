//! An open device: one in-order command list, and the kernels compiled for it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::c_void;

use parking_lot::Mutex;
use plinth_ze::abi::{ZE_DEVICE_MODULE_FLAG_FP16, ZE_DEVICE_MODULE_FLAG_FP64};
use plinth_ze::{CommandList, Context, Module, Order, QueueOptions};
use rspirv::spirv::Capability;

use crate::kernels::{Arguments, KernelSpec, Tuning};
use crate::spirv::Builder;
use crate::storage::Pool;
use crate::{Error, Result};

/// For each type `R` of [`KernelSpec`], a `HashMap<R, plinth_ze::Kernel>`.
type Kernels = HashMap<TypeId, Box<dyn Any + Send>>;

/// The types that not every driver's devices have.
const OPTIONAL_TYPES: [(Capability, u32, &str); 2] = [
    (Capability::Float16, ZE_DEVICE_MODULE_FLAG_FP16, "half precision"),
    (Capability::Float64, ZE_DEVICE_MODULE_FLAG_FP64, "double precision"),
];

pub(crate) struct Queue {
    /// Dropped first, which waits for the work that uses the other fields.
    pub list: CommandList,
    pub device: plinth_ze::Device,
    pub name: String,
    pub tuning: Tuning,
    pub pool: Mutex<Pool>,
    kernels: Mutex<Kernels>,
}

impl Queue {
    pub fn open(device: plinth_ze::Device) -> plinth_ze::Result<Self> {
        let context = Context::new(device.driver())?;
        let memory = device.memory_properties()?.iter().map(|memory| memory.totalSize).max();
        Ok(Self {
            list: CommandList::immediate(&context, &device, QueueOptions::default())?,
            device,
            name: device.name()?,
            tuning: Tuning::of(&device)?,
            pool: Mutex::new(Pool::new(memory.unwrap_or(0) as usize)),
            kernels: Mutex::default(),
        })
    }

    pub fn synchronize(&self) -> Result<()> {
        self.list.synchronise().map_err(Error::driver)
    }

    /// Copies after all earlier work, and waits for the copy.
    ///
    /// # Safety
    /// Both pointers are valid for `bytes`, and nothing else uses `to` meanwhile.
    pub unsafe fn copy(&self, to: *mut c_void, from: *const c_void, bytes: usize) -> Result<()> {
        if bytes > 0 {
            // SAFETY: guaranteed by the caller, which holds until the wait below.
            unsafe { self.list.copy(to, from, bytes, Order::NONE) }.map_err(Error::driver)?;
        }
        self.synchronize()
    }

    /// Launches the kernel of `spec`, compiling it if this is its first use.
    ///
    /// # Safety
    /// The arguments are those that the spec declares. With them and `groups` it stays within
    /// its arrays, and nothing but the caller can see those that it writes.
    pub unsafe fn launch<R: KernelSpec>(
        &self,
        spec: R,
        groups: [usize; 2],
        arguments: &Arguments<'_>,
    ) -> Result<()> {
        let [Ok(x), Ok(y)] = groups.map(u32::try_from) else {
            return Err(Error::Driver(format!("{groups:?} work-groups are too many to launch")));
        };
        let mut kernels = self.kernels.lock();
        let of_type = kernels
            .entry(TypeId::of::<R>())
            .or_insert_with(|| Box::new(HashMap::<R, plinth_ze::Kernel>::new()))
            .downcast_mut::<HashMap<R, plinth_ze::Kernel>>()
            .expect("each map is filed under its own type");
        let kernel = match of_type.entry(spec) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let kernel = self.compile(entry.key())?;
                entry.insert(kernel)
            }
        };
        for (index, word) in (0..).zip(arguments.words()) {
            kernel.set_argument(index, &word.to_ne_bytes()).map_err(Error::driver)?;
        }
        // SAFETY: guaranteed by the caller. The kernel lives as long as the list, and the pool
        // frees memory only after a wait.
        unsafe { self.list.launch(kernel, [x, y, 1], Order::NONE) }.map_err(Error::driver)
    }

    fn compile<R: KernelSpec>(&self, spec: &R) -> Result<plinth_ze::Kernel> {
        let builder = Builder::new();
        spec.emit(&builder);
        let flags = self.device.module_properties().map_err(Error::driver)?.flags;
        for (capability, flag, feature) in OPTIONAL_TYPES {
            if builder.requires(capability) && flags & flag == 0 {
                return Err(Error::Driver(format!("the device lacks {feature}")));
            }
        }
        let spirv = builder.finish(R::NAME);
        #[cfg(test)]
        plinth_testkit::validate(&spirv);
        let module = Module::new(self.list.context(), &self.device, &spirv);
        let mut kernel = module.and_then(|it| it.kernel(R::NAME)).map_err(Error::driver)?;
        kernel.set_group_size(spec.group_size()).map_err(Error::driver)?;
        Ok(kernel)
    }
}
