//! Commands that launch kernels.

use std::ffi::c_void;

use plinth_abi::*;
use plinth_core::{Dependencies, Groups, Result, ensure};
use plinth_spirv::ParameterKind;

use super::kernel::Kernel;
use super::list::List;
use crate::boundary::*;

entry_points! {
    zeCommandListAppendLaunchKernel =>
        |call, list, kernel, count, events| launch(call, list, kernel, groups(count, false), events),
    zeCommandListAppendLaunchCooperativeKernel =>
        |call, list, kernel, count, events| launch(call, list, kernel, groups(count, true), events),
    zeCommandListAppendLaunchKernelWithParameters =>
        |call, list, kernel, count, chain, events| launch(call, list, kernel, groups(count, is_cooperative(chain)), events),
    zeCommandListAppendLaunchKernelWithArguments => launch_with_arguments,
    zeCommandListAppendLaunchKernelIndirect => launch_indirect,
    zeCommandListAppendLaunchMultipleKernelsIndirect => launch_several_indirect,
}

fn groups(count: &ze_group_count_t, cooperative: bool) -> Groups {
    Groups { count: [count.groupCountX, count.groupCountY, count.groupCountZ], cooperative }
}

fn is_cooperative(chain: Chain) -> bool {
    let desc = chain.find::<ze_command_list_append_launch_kernel_param_cooperative_desc_t>();
    desc.is_some_and(|desc| desc.isCooperative != 0)
}

fn launch(
    call: Call,
    list: Handle<List>,
    kernel: Handle<Kernel>,
    groups: Groups,
    events: Dependencies,
) -> Result<()> {
    match &list.mutable {
        Some(mutable) => mutable.append(call, list.computing()?, kernel.snapshot(), groups, events),
        None => list.append(call, list.computing()?.launch(call, &kernel, groups)?.with(events)),
    }
}

/// Each argument is a pointer to its value, or for local memory to its size.
#[expect(clippy::too_many_arguments, reason = "they are the C function's")]
fn launch_with_arguments(
    call: Call,
    list: Handle<List>,
    kernel: Handle<Kernel>,
    count: [u32; 3],
    size: [u32; 3],
    arguments: *mut *mut c_void,
    chain: Chain,
    events: Dependencies,
) -> Result<()> {
    let (name, parameters) = (&kernel.info().name, &kernel.info().parameters);
    // SAFETY: there is an argument for each parameter.
    let arguments = unsafe { array(arguments, parameters.len()) }?;
    // The settings pass through the kernel, where another thread's must not come between.
    let settings = kernel.settings.lock();
    kernel.set_group_size(size)?;
    for (index, (parameter, &value)) in parameters.iter().zip(arguments).enumerate() {
        let size = match parameter.kind {
            ParameterKind::LocalPointer => {
                ensure!(
                    !value.is_null(),
                    NullPointer,
                    "argument {index} of kernel `{name}` is null"
                );
                // SAFETY: the argument points to a size.
                unsafe { value.cast::<usize>().read_unaligned() }
            }
            _ => parameter.size as usize,
        };
        // SAFETY: the argument is null or has its parameter's size. That of local memory is not read.
        unsafe { kernel.set(call, index, size, value) }?;
    }
    let groups = Groups { count, cooperative: is_cooperative(chain) };
    if let Some(mutable) = &list.mutable {
        return mutable.append(call, list.computing()?, kernel.snapshot(), groups, events);
    }
    let command = list.computing()?.launch(call, &kernel, groups)?;
    drop(settings);
    list.append(call, command.with(events))
}

fn launch_indirect(
    call: Call,
    list: Handle<List>,
    kernel: Handle<Kernel>,
    counts: Address,
    events: Dependencies,
) -> Result<()> {
    append_indirect(call, &list, &[&kernel], counts, None, events)
}

fn launch_several_indirect(
    call: Call,
    list: Handle<List>,
    kernels: Vec<Handle<Kernel>>,
    limit: Address,
    counts: Address,
    events: Dependencies,
) -> Result<()> {
    let kernels: Vec<&plinth_core::Kernel> = kernels.iter().map(|kernel| &***kernel).collect();
    append_indirect(call, &list, &kernels, counts, Some(limit), events)
}

fn append_indirect(
    call: Call,
    list: &List,
    kernels: &[&plinth_core::Kernel],
    counts: Address,
    limit: Option<Address>,
    events: Dependencies,
) -> Result<()> {
    let has_id = list.mutable.as_ref().is_some_and(|it| it.drop_unused_id());
    ensure!(!has_id, Unsupported, "an indirect launch cannot be mutable");
    list.append(call, list.computing()?.launch_indirect(call, kernels, counts, limit)?.with(events))
}
