//! OpenCL's ranges: their number of dimensions, and smaller groups at their edges.

use std::sync::Arc;

use plinth_compiler::ptx;
use plinth_core::device::{Device, MemoryKind};
use plinth_core::{Argument, Call, Context, Immediate, Kernel, List, Module, NdRange, Platform};
use plinth_cpu::Cpu;
use plinth_cuda::Gpu;
use plinth_spirv::{Program, Source};
use plinth_testkit::{OpenCl, Opt, on_gpu};

use crate::rig;

const RANGES: [NdRange; 5] = [
    NdRange { dimensions: 1, offset: [0; 3], global: [150, 1, 1], group_size: [70, 1, 1] },
    NdRange { dimensions: 3, offset: [5, 0, 1 << 40], global: [7, 9, 5], group_size: [3, 4, 3] },
    // Less than one group, and then a range that looks as if it had one dimension.
    NdRange { dimensions: 2, offset: [1, 2, 0], global: [10, 1, 1], group_size: [70, 2, 1] },
    NdRange { dimensions: 3, offset: [0; 3], global: [140, 1, 1], group_size: [70, 1, 1] },
    NdRange { dimensions: 1, offset: [0; 3], global: [140, 1, 1], group_size: [70, 1, 1] },
];

fn sources() -> [Source; 2] {
    let source = OpenCl::new(include_str!("ranges.cl")).flag("-cl-std=CL2.0");
    [source.build(Opt::O2), source.build_with_plinth()].map(|spirv| Source::new(spirv.bytes()))
}

fn devices() -> Vec<Arc<dyn Device>> {
    match on_gpu() {
        true => vec![Arc::new(Gpu::all().unwrap().remove(0))],
        false => rig::both_modes().map(|options| Arc::new(Cpu::with(options)) as _).into(),
    }
}

/// What the work-item with this linear id should write.
fn expected(range: NdRange, linear: u64) -> Vec<u64> {
    let [width, height, _] = range.global;
    let ids = [linear % width, linear / width % height, linear / width / height];
    let (mut words, mut local, mut items, mut enqueued) = (Vec::new(), 0, 1, 1);
    for (axis, id) in ids.into_iter().enumerate() {
        let (offset, global) = (range.offset[axis], range.global[axis]);
        let full = u64::from(range.group_size[axis]);
        let size = full.min(global - id / full * full);
        words.extend([offset + id, offset, global, id / full, global.div_ceil(full)]);
        words.extend([id % full, size, full]);
        (local, items, enqueued) = (local + id % full * items, items * size, enqueued * full);
    }
    words.extend([range.dimensions.into(), local, items, items.div_ceil(32)]);
    words.extend([enqueued.div_ceil(32), local / 32, (items - local / 32 * 32).min(32), 1]);
    words
}

/// Runs a kernel over each range, and compares each work-item's words with `expected`.
fn check(name: &str, expected: impl Fn(NdRange, u64) -> Vec<u64>) {
    let devices = devices().into_iter().map(plinth_core::LogicalDevice::whole);
    let (call, platform) = (Call::UNOBSERVED, Platform::new(devices.collect()));
    for (device, source) in platform.devices().flat_map(|id| sources().map(|it| (id, it))) {
        let context = Context::new(call, &platform, &[device]);
        let module = Module::new(call, &context, device, &[source]).unwrap();
        let kernel = Kernel::new(call, &module, name).unwrap();
        let options = Immediate { in_order: true, synchronous: true };
        let list = List::immediate(call, &context, device, options).unwrap();
        for range in RANGES {
            let items = 0..range.global.iter().product();
            let mut wanted: Vec<_> = items.flat_map(|linear| expected(range, linear)).collect();
            wanted.extend([0; 64]);
            let bytes = size_of_val(&wanted[..]);
            let memory = platform.device(device).allocate(MemoryKind::Host, bytes, 8).unwrap();
            let start = memory.address() as *mut u64;
            // SAFETY: the allocation has this many words, and the host can reach it.
            unsafe { start.write_bytes(0, wanted.len()) };
            kernel.set_argument(0, Argument::Bytes(&memory.address().to_ne_bytes())).unwrap();
            list.append(call, list.launch_range(call, &kernel, range).unwrap()).unwrap();
            // SAFETY: as above, and the launch is over.
            let found = unsafe { std::slice::from_raw_parts(start, wanted.len()) };
            let wrong = found.iter().zip(&wanted).enumerate().find(|(_, (a, b))| a != b);
            assert_eq!(wrong, None, "{range:?} on {device:?}");
        }
    }
}

#[test]
fn every_built_in_describes_the_whole_range() {
    check("everything", expected);
}

#[test]
fn a_kernel_that_cannot_see_its_groups_runs_once_for_each_work_item() {
    check("dimensions", |range, _| vec![u64::from(range.dimensions) + 10 * range.global[0]]);
}

#[test]
fn parts_compile_to_ptx_that_reads_the_range_in_place() {
    for source in sources() {
        let program = Program::build(&[source]).unwrap().in_parts();
        let target = ptx::Target::for_capability(90).unwrap();
        let options = ptx::Options { target, libdevice: &[], cache: None };
        for kernel in program.kernels() {
            let variant = ptx::Variant::of(kernel, [10, 1, 1], [1; 3], [140, 0, 0]);
            let text = ptx::compile(&program, kernel, variant, &options).unwrap().text;
            assert!(text.contains("_param_0+128]") && !text.contains(".local"), "{text}");
        }
    }
}
