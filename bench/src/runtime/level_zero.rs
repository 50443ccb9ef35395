//! A Level Zero driver behind the stock loader, driven through an immediate list.

use anyhow::{Context as _, Result, ensure};
use plinth_ze::{
    Allocation, CommandList, Context, Device, Kernel, Loader, MemoryKind, Module, Order,
    QueueOptions,
};

use super::{Binding, Input, Runtime};
use crate::case::Shape;

pub struct LevelZero {
    pub device: Device,
    pub context: Context,
    pub list: CommandList,
}

impl Runtime for LevelZero {
    type Buffer = Allocation;
    type Kernel = Kernel;

    fn open(input: Input) -> Result<(Self, String)> {
        ensure!(input == Input::Spirv, "Level Zero takes no source");
        let device = *Loader::system()?.devices()?.first().context("no device")?;
        let context = Context::new(device.driver())?;
        let list = CommandList::immediate(&context, &device, QueueOptions::default())?;
        Ok((Self { device, context, list }, device.name()?))
    }

    fn allocate(&self, size: usize) -> Result<Allocation> {
        Ok(Allocation::new(&self.context, &self.device, MemoryKind::Device, size)?)
    }

    fn write(&self, buffer: &mut Allocation, bytes: &[u8]) -> Result<()> {
        ensure!(bytes.len() == buffer.size());
        // SAFETY: both sides have this size, and outlive the wait.
        unsafe {
            self.list.copy(buffer.as_ptr(), bytes.as_ptr().cast(), bytes.len(), Order::NONE)
        }?;
        Ok(self.list.synchronise()?)
    }

    fn read(&self, buffer: &Allocation, bytes: &mut [u8]) -> Result<()> {
        ensure!(bytes.len() == buffer.size());
        let to = bytes.as_mut_ptr().cast();
        // SAFETY: both sides have this size, and outlive the wait.
        unsafe { self.list.copy(to, buffer.as_ptr(), buffer.size(), Order::NONE) }?;
        Ok(self.list.synchronise()?)
    }

    fn build(&self, spirv: &[u8], arguments: &[Binding<Allocation>]) -> Result<Kernel> {
        let module = Module::new(&self.context, &self.device, spirv)?;
        let mut kernel = module.kernel(module.kernel_names()?.first().context("no kernel")?)?;
        for (index, argument) in (0..).zip(arguments) {
            match argument {
                Binding::Value(bytes) => kernel.set_argument(index, bytes),
                Binding::Local(size) => kernel.set_local(index, *size),
                Binding::Buffer(buffer) => kernel.set_pointer(index, buffer.as_ptr()),
            }?;
        }
        Ok(kernel)
    }

    unsafe fn launch(&self, kernel: &mut Kernel, shape: Shape) -> Result<()> {
        kernel.set_group_size(shape.group_size)?;
        // SAFETY: guaranteed by the caller.
        unsafe { self.list.launch(kernel, shape.groups, Order::NONE) }?;
        Ok(self.list.synchronise()?)
    }
}
