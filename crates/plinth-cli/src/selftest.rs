//! `plinth selftest`: builds, runs and checks a kernel on each device, through the stock loader.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use plinth_ze::{
    Allocation, CommandList, Context, Device, MemoryKind, Module, Order, QueueOptions,
};
use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Operand};
use rspirv::spirv::*;

use crate::environment::{Choices, Environment};

/// Not a multiple of any vector width, so that tails are run too.
const GROUP_SIZE: u32 = 70;
const GROUPS: u32 = 1000;

pub fn run(choices: &Choices, out: &mut impl Write) -> Result<()> {
    let mut passed = true;
    for device in Environment::new(choices)?.devices()? {
        match test(&device) {
            Ok(()) => writeln!(out, "ok      {}", device.name()?)?,
            Err(error) => {
                writeln!(out, "FAILED  {}: {error:#}", device.name()?)?;
                passed = false;
            }
        }
    }
    ensure!(passed, "the self-test failed");
    Ok(())
}

fn test(device: &Device) -> Result<()> {
    let inputs: Vec<f32> = (0..GROUP_SIZE * GROUPS).map(|i| i as f32 / 1000.0).collect();
    let mut outputs = vec![0f32; inputs.len()];
    let size = size_of_val(inputs.as_slice());

    let context = Context::new(device.driver())?;
    let values = Allocation::new(&context, device, MemoryKind::Device, size)?;
    let mut kernel = Module::new(&context, device, &sine_module()?)?.kernel("sine")?;
    kernel.set_pointer(0, values.as_ptr())?;
    kernel.set_group_size([GROUP_SIZE, 1, 1])?;
    let list = CommandList::immediate(&context, device, QueueOptions::default())?;
    // SAFETY: each work-item has an element of `values`, and all three buffers have `size` bytes.
    // They outlive the list, which waits when it is dropped.
    unsafe {
        list.copy(values.as_ptr(), inputs.as_ptr().cast(), size, Order::NONE)?;
        list.launch(&kernel, [GROUPS, 1, 1], Order::NONE)?;
        list.copy(outputs.as_mut_ptr().cast(), values.as_ptr(), size, Order::NONE)?;
    }
    list.synchronise()?;

    let right = |x: f32, y: f32| (x.sin() - y).abs() < 1e-6;
    match inputs.iter().zip(&outputs).find(|&(&x, &y)| !right(x, y)) {
        Some((x, y)) => bail!("sin({x}) came out as {y}"),
        None => Ok(()),
    }
}

/// `kernel void sine(global float *x) { size_t i = get_global_id(0); x[i] = sin(x[i]); }`, built
/// here so that building the command needs no OpenCL compiler.
fn sine_module() -> Result<Vec<u8>> {
    let mut b = Builder::new();
    b.set_version(1, 0);
    for capability in [Capability::Kernel, Capability::Addresses, Capability::Int64] {
        b.capability(capability);
    }
    let opencl = b.ext_inst_import("OpenCL.std");
    b.memory_model(AddressingModel::Physical64, MemoryModel::OpenCL);

    let (void, size_t, float) = (b.type_void(), b.type_int(64, 0), b.type_float(32, None));
    let size_t3 = b.type_vector(size_t, 3);
    let input = b.type_pointer(None, StorageClass::Input, size_t3);
    let global_id = b.variable(input, None, StorageClass::Input, None);
    b.decorate(global_id, Decoration::BuiltIn, [Operand::BuiltIn(BuiltIn::GlobalInvocationId)]);
    let pointer = b.type_pointer(None, StorageClass::CrossWorkgroup, float);
    let signature = b.type_function(void, [pointer]);

    let function = b.begin_function(void, None, FunctionControl::NONE, signature)?;
    let values = b.function_parameter(pointer)?;
    b.begin_block(None)?;
    let ids = b.load(size_t3, None, global_id, None, [])?;
    let index = b.composite_extract(size_t, None, ids, [0])?;
    let place = b.in_bounds_ptr_access_chain(pointer, None, values, index, [])?;
    let x = b.load(float, None, place, None, [])?;
    let sine = b.ext_inst(float, None, opencl, OpenclStd100Op::sin as u32, [Operand::IdRef(x)])?;
    b.store(place, sine, None, [])?;
    b.ret()?;
    b.end_function()?;
    b.entry_point(ExecutionModel::Kernel, function, "sine", [global_id]);
    Ok(b.module().assemble().into_iter().flat_map(u32::to_le_bytes).collect())
}
