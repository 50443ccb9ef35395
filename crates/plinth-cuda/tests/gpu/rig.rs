//! A device with the test kernels on it, behind the stock loader.

use std::process::Command;
use std::sync::LazyLock;
use std::{env, thread};

use bytemuck::Pod;
use plinth_testkit::{OpenCl, Opt, Run};
use plinth_ze::*;

pub static DEVICES: LazyLock<Vec<Device>> = LazyLock::new(|| {
    let loader = plinth_testkit::Loader::Current;
    for (name, value) in loader.command("").get_envs() {
        // SAFETY: only the loader and the driver, which start below, read these without Rust's lock.
        unsafe { env::set_var(name, value.unwrap()) };
    }
    Loader::at(loader.library()).unwrap().devices().unwrap()
});

pub struct Rig {
    pub device: Device,
    pub context: Context,
    pub list: CommandList,
    pub module: Module,
}

impl Rig {
    pub fn new() -> Self {
        let device = DEVICES[0];
        let context = Context::new(device.driver()).unwrap();
        let list = CommandList::immediate(&context, &device, QueueOptions::default()).unwrap();
        let spirv = OpenCl::new(include_str!("kernels.cl")).build(Opt::O2);
        let module = Module::new(&context, &device, &spirv.bytes()).unwrap();
        Self { device, context, list, module }
    }

    pub fn buffer<T: Pod>(&self, contents: &[T]) -> Allocation {
        self.buffer_of(MemoryKind::Device, contents)
    }

    pub fn buffer_of<T: Pod>(&self, kind: MemoryKind, contents: &[T]) -> Allocation {
        let size = size_of_val(contents);
        let buffer = Allocation::new(&self.context, &self.device, kind, size).unwrap();
        // SAFETY: both sides have this size, and outlive the wait.
        unsafe { self.list.copy(buffer.as_ptr(), contents.as_ptr().cast(), size, Order::NONE) }
            .unwrap();
        self.list.synchronise().unwrap();
        buffer
    }

    pub fn read<T: Pod>(&self, buffer: &Allocation) -> Vec<T> {
        let mut contents = vec![T::zeroed(); buffer.size() / size_of::<T>()];
        let to = contents.as_mut_ptr().cast();
        // SAFETY: both sides have this size, and outlive the wait.
        unsafe { self.list.copy(to, buffer.as_ptr(), buffer.size(), Order::NONE) }.unwrap();
        self.list.synchronise().unwrap();
        contents
    }

    /// A kernel whose first argument is `out`.
    pub fn kernel(&self, name: &str, out: &Allocation, group_size: [u32; 3]) -> Kernel {
        let mut kernel = self.module.kernel(name).unwrap();
        kernel.set_pointer(0, out.as_ptr()).unwrap();
        kernel.set_group_size(group_size).unwrap();
        kernel
    }

    pub fn run(&self, kernel: &Kernel, groups: [u32; 3]) -> Result<()> {
        // SAFETY: each test passes buffers that suit its kernel, or an address where nothing is.
        unsafe { self.list.launch(kernel, groups, Order::NONE) }?;
        self.list.synchronise()
    }
}

/// Runs the calling test again in a new process, where this runs `body`. The first process gets
/// what the second printed.
pub fn in_own_process(settings: &[(&str, &str)], body: impl FnOnce()) -> Option<String> {
    const MARK: &str = "TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        body();
        return None;
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(["--exact", "--quiet", thread::current().name().unwrap()]).env(MARK, "1");
    let output = again.envs(settings.iter().copied()).run().success();
    assert!(output.contains("1 passed"), "{output}");
    Some(output)
}
