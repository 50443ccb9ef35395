//! Making kernels.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_core::device::MemoryKind;

use crate::boundary::*;
use crate::platform::{AnyDevice, Device};
use crate::program::Program;

entry_points! {
    clCreateKernel => |call, program, name: Text| create(call, &program, &name),
    clCreateKernelsInProgram => create_all,
    clCloneKernel => duplicate,
    clRetainKernel => retain::<Kernel>,
    clReleaseKernel => release::<Kernel>,
}

pub struct Kernel {
    pub program: Ref<Program>,
    /// For each device that the program has an executable for. Never empty.
    pub(super) cores: Vec<(&'static Device, plinth_core::Kernel)>,
}

impl Object for Kernel {
    type Opaque = _cl_kernel;
    const NAME: &'static &'static str = &"a kernel";
    const INVALID: i32 = CL_INVALID_KERNEL;

    fn identity(&self) -> Option<&Arc<plinth_core::Object>> {
        Some(&self.cores[0].1.object)
    }
}

impl Kernel {
    fn new(
        program: &Ref<Program>,
        cores: Vec<(&'static Device, plinth_core::Kernel)>,
    ) -> Ref<Self> {
        program.kernel_count.fetch_add(1, Relaxed);
        Ref::new(Self { program: program.clone(), cores })
    }

    /// What its module says of it.
    pub(super) fn info(&self) -> &plinth_spirv::Kernel {
        self.cores[0].1.info()
    }

    pub(super) fn on(&self, device: &Device) -> Result<&plinth_core::Kernel> {
        let found = self.cores.iter().find(|core| core.0 == device).map(|core| &core.1);
        found.ok_or_else(|| {
            Error::new(CL_INVALID_PROGRAM_EXECUTABLE, "the program is not built for the device")
        })
    }

    /// The kernel that a query is about. The device may be left out if there is only one.
    pub(super) fn queried(&self, AnyDevice(device): AnyDevice) -> Result<&plinth_core::Kernel> {
        match (device, &self.cores[..]) {
            (Some(device), _) => self.on(device).map_err(Error::recode(CL_INVALID_DEVICE)),
            (None, [(_, only)]) => Ok(only),
            (None, _) => {
                fail!(CL_INVALID_DEVICE, "the kernel has several devices, and none is given")
            }
        }
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        release_objects(function::clReleaseKernel, self.cores.iter().map(|core| &core.1.object));
        self.program.kernel_count.fetch_sub(1, Relaxed);
    }
}

fn create(call: Call, program: &Ref<Program>, name: &str) -> Result<Ref<Kernel>> {
    let on_device = |(device, module)| {
        let kernel =
            plinth_core::Kernel::new(call, &module, name).map_err(|error| match error.kind() {
                plinth_core::ErrorKind::InvalidKernelName => error.into(),
                _ => Error::new(CL_OUT_OF_RESOURCES, error),
            })?;
        // A kernel reaches any allocation, whatever `clSetKernelExecInfo` is told.
        kernel.set_indirect_access([MemoryKind::Host, MemoryKind::Device, MemoryKind::Shared]);
        Ok((device, kernel))
    };
    let cores = program.executables()?.into_iter().map(on_device).collect::<Result<Vec<_>>>()?;
    let shapes = |core: &plinth_core::Kernel| {
        Vec::from_iter(core.info().parameters.iter().map(|it| (it.kind, it.size)))
    };
    ensure!(
        cores.windows(2).all(|pair| shapes(&pair[0].1) == shapes(&pair[1].1)),
        CL_INVALID_KERNEL_DEFINITION,
        "kernel `{name}` has other parameters on one device than on another"
    );
    Ok(Kernel::new(program, cores))
}

fn create_all(call: Call, program: Ref<Program>, out: Listing<cl_kernel>) -> Result<()> {
    let names = program.kernel_names()?;
    let Some(room) = out.room else {
        out.fill(names.iter().map(|_| std::ptr::null_mut()));
        return Ok(());
    };
    ensure!(
        room >= names.len(),
        CL_INVALID_VALUE,
        "the program has {} kernels, and the array room for {room}",
        names.len()
    );
    let kernels =
        names.iter().map(|name| create(call, &program, name)).collect::<Result<Vec<_>>>()?;
    out.fill(kernels.iter().map(Ref::hand_out));
    Ok(())
}

fn duplicate(call: Call, kernel: Ref<Kernel>) -> Result<Ref<Kernel>> {
    let cores = kernel.cores.iter().map(|(device, core)| (*device, core.duplicate(call)));
    Ok(Kernel::new(&kernel.program, cores.collect()))
}
