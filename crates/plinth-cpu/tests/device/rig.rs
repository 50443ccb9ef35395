//! Launches kernels on a device of the test's choosing, with no driver in between.

use std::sync::Arc;
use std::time::Duration;

use plinth_compiler::cpu::{self, Isa, Options, Target};
use plinth_core::Result;
use plinth_core::device::{Device, Launch, Module, Operation, Shape};
use plinth_cpu::Cpu;
use plinth_spirv::{Kernel, ParameterKind, Program, Source};
use plinth_testkit::{OpenCl, Opt, report};

pub fn reference() -> Options {
    Options { reference: true, ..vectorised(Isa::Avx512) }
}

pub fn vectorised(cap: Isa) -> Options {
    Options {
        target: Target::up_to(cap),
        reference: false,
        cache: None,
        checks: None,
        coverage: false,
        debug: false,
    }
}

/// Those of `wanted` that this machine has. The test is reported as skipped for the others.
pub fn instruction_sets(wanted: &[Isa]) -> Vec<Isa> {
    let (found, lacking): (Vec<_>, _) =
        wanted.iter().partition(|&&isa| Target::up_to(isa).isa == isa);
    for isa in lacking {
        let test = std::thread::current();
        report(format_args!(
            "skipped: {} with {isa:?}, which this machine lacks",
            test.name().unwrap_or("a test")
        ));
    }
    found
}

pub fn both_modes() -> [Options; 2] {
    [reference(), vectorised(Isa::Avx512)]
}

pub fn grid(group_count: [u32; 3], group_size: [u32; 3]) -> Shape {
    Shape {
        group_size,
        group_count,
        global_offset: [0; 3],
        huge_allocations: false,
        decoded_images: false,
        foreign_pointers: 0,
        aligned_pointers: false,
        aliased_pointers: false,
    }
}

pub fn line(groups: u32, size: u32) -> Shape {
    grid([groups, 1, 1], [size, 1, 1])
}

/// Memory that is aligned for any type.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(128))]
pub struct Line(pub [u8; 128]);

/// The argument for a buffer.
pub fn at<T>(buffer: &mut [T]) -> u64 {
    buffer.as_mut_ptr() as u64
}

pub struct Rig {
    device: Cpu,
    program: Arc<Program>,
    module: Arc<dyn Module>,
    options: Options,
}

impl Rig {
    pub fn new(spirv: &[u8], options: Options) -> Self {
        let program = Arc::new(Program::build(&[Source::new(spirv)]).unwrap());
        let device = Cpu::with(options.clone());
        let module = device.load(program.clone(), &[]).unwrap();
        Self { device, program, module, options }
    }

    pub fn opencl(source: &str, opt: Opt, options: Options) -> Self {
        Self::new(&OpenCl::new(source).flag("-cl-std=CL2.0").build(opt).bytes(), options)
    }

    /// Why a kernel falls back to the reference mode for this launch, if it does.
    pub fn why_not_vectorised(&self, name: &str, shape: Shape) -> Option<String> {
        let (program, kernel) = (&self.program, self.program.kernel(name).unwrap());
        let Shape { group_size, group_count, global_offset, huge_allocations, .. } = shape;
        let variant = self.options.variant(
            program,
            kernel,
            group_size,
            group_count,
            global_offset,
            huge_allocations,
        );
        let (_, failure) =
            cpu::compile(program, kernel, Some(variant.unwrap()), &self.options).unwrap();
        failure.map(|error| error.to_string())
    }

    /// Each argument is a scalar's bits, an address, or a number of bytes of local memory.
    pub fn run(&self, name: &str, shape: Shape, arguments: &[u64]) -> Result<()> {
        launch(&self.device, &*self.module, &self.program, name, shape, arguments)
    }
}

#[repr(C, align(128))]
pub struct Arguments {
    pub block: [u8; 384],
    pub local_bytes: u32,
}

impl Arguments {
    pub fn pack(kernel: &Kernel, arguments: &[u64]) -> Self {
        assert_eq!(kernel.parameters.len(), arguments.len());
        let (mut block, mut local_bytes) = ([0; _], 0);
        for (parameter, &argument) in kernel.parameters.iter().zip(arguments) {
            let mut word = argument;
            if parameter.kind == ParameterKind::LocalPointer {
                (word, local_bytes) = (local_bytes, local_bytes + argument.next_multiple_of(128));
            }
            let size = parameter.size as usize;
            block[parameter.offset as usize..][..size].copy_from_slice(&word.to_le_bytes()[..size]);
        }
        Self { block, local_bytes: local_bytes as u32 }
    }
}

/// Runs a kernel to its end, with arguments as for [`Rig::run`].
pub fn launch(
    device: &dyn Device,
    module: &dyn Module,
    program: &Program,
    name: &str,
    shape: Shape,
    arguments: &[u64],
) -> Result<()> {
    let index = program.kernels().iter().position(|kernel| kernel.name == name).unwrap();
    let kernel = &program.kernels()[index];
    let arguments = Arguments::pack(kernel, arguments);
    let launch = Launch {
        code: &module.prepare(index, &shape)?,
        shape: &shape,
        arguments: &arguments.block[..kernel.argument_bytes as usize],
        local_bytes: arguments.local_bytes,
        cooperative: false,
        watcher: None,
    };
    // SAFETY: each test passes buffers that suit its kernel, or addresses where nothing is.
    unsafe { perform(device, Operation::Launch(launch)) }
}

/// Does an operation and waits for its end.
///
/// # Safety
/// As for [`Engine::start`](plinth_core::device::Engine::start).
pub unsafe fn perform(device: &dyn Device, operation: Operation<'_>) -> Result<()> {
    let mut engine = device.create_engine()?;
    // SAFETY: guaranteed by the caller.
    unsafe { engine.start(operation) }?;
    if let Some(marker) = engine.mark(false)? {
        while !marker.is_reached()? {
            std::thread::sleep(Duration::from_micros(100));
        }
    }
    Ok(())
}
