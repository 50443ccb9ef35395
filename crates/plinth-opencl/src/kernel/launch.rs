//! Launching kernels.

use plinth_core::NdRange;

use super::object::Kernel;
use crate::boundary::*;
use crate::enqueue::Events;
use crate::queue::Queue;

entry_points! {
    clEnqueueNDRangeKernel => launch,
    clEnqueueTask => launch_one,
    clGetKernelSuggestedLocalWorkSizeKHR => suggest,
}

/// A number of dimensions, then an offset and a size along each.
struct Range {
    dimensions: usize,
    offset: [u64; 3],
    global: [u64; 3],
}

/// The values along `dimensions` axes, and `rest` along the others. `None` if `values` is null.
///
/// # Safety
/// `values` is null or has `dimensions` elements.
unsafe fn axes(values: *const usize, dimensions: usize, rest: u64) -> Option<[u64; 3]> {
    let along = |axis| match axis < dimensions {
        // SAFETY: passed on to the caller.
        true => unsafe { values.add(axis).read_unaligned() as u64 },
        false => rest,
    };
    (!values.is_null()).then(|| [0, 1, 2].map(along))
}

type RawRange<Rest> = (u32, (*const usize, (*const usize, Rest)));

impl<Rest> Parameter<OpenCl, RawRange<Rest>> for Range {
    type Rest = Rest;
    unsafe fn take(
        (count, (offset, (global, rest))): RawRange<Rest>,
        _: Invocation,
    ) -> Result<(Self, Rest)> {
        ensure!(
            (1..=3).contains(&count),
            CL_INVALID_WORK_DIMENSION,
            "a range cannot have {count} dimensions"
        );
        let dimensions = count as usize;
        // SAFETY: each is null or has an element for each dimension.
        let (offset, global) =
            unsafe { (axes(offset, dimensions, 0), axes(global, dimensions, 1)) };
        let (offset, global) = (offset.unwrap_or([0; 3]), global.unwrap_or([0, 1, 1]));
        let fits = (0..3).all(|axis| offset[axis].checked_add(global[axis]).is_some());
        ensure!(
            fits,
            CL_INVALID_GLOBAL_OFFSET,
            "{global:?} work-items from {offset:?} run past the largest id"
        );
        Ok((Self { dimensions, offset, global }, rest))
    }
}

/// The kernel for a queue's device, if it is ready to be launched.
fn ready<'a>(queue: &Queue, kernel: &'a Kernel) -> Result<&'a plinth_core::Kernel> {
    queue.context.require_same(&kernel.program.context, "the kernel")?;
    let core = kernel.on(queue.device)?;
    match core.unset_argument() {
        Some(index) => fail!(
            CL_INVALID_KERNEL_ARGS,
            "argument {index} of kernel `{}` is not set",
            core.info().name
        ),
        None => Ok(core),
    }
}

fn suggested(kernel: &plinth_core::Kernel, global: [u64; 3]) -> Result<[u32; 3]> {
    // A length past 32 bits is stood for by the power of two that divides it.
    let narrow =
        |length: u64| length.max(1).try_into().unwrap_or(1 << length.trailing_zeros().min(31));
    Ok(kernel.suggest_group_size(global.map(narrow))?)
}

fn enqueue(
    queue: &Ref<Queue>,
    kernel: &Kernel,
    range: Range,
    local: Option<[u64; 3]>,
    kind: u32,
    events: Events,
) -> Result<()> {
    let (core, limits) = (ready(queue, kernel)?, queue.device.properties());
    let Range { dimensions, offset, global } = range;
    let group_size = match local {
        None => suggested(core, global)?,
        Some(local) => {
            let fits = (0..3).all(|axis| local[axis] <= limits.max_group_extent[axis].into());
            let is_small = local.iter().fold(1, |all: u64, &it| all.saturating_mul(it))
                <= limits.max_group_size.into();
            let code =
                if is_small { CL_INVALID_WORK_ITEM_SIZE } else { CL_INVALID_WORK_GROUP_SIZE };
            ensure!(
                fits,
                code,
                "a group of {local:?} is past the limit of {:?}",
                limits.max_group_extent
            );
            local.map(|length| length as u32)
        }
    };
    let divides = |axis: usize| global[axis].is_multiple_of(group_size[axis].into());
    ensure!(
        !core.info().requires_uniform_groups || (0..3).all(divides),
        CL_INVALID_WORK_GROUP_SIZE,
        "groups of {group_size:?} do not divide a range of {global:?}; kernel `{}` needs \
         -cl-std=CL2.0 or later for that",
        core.info().name
    );
    let range = NdRange { dimensions: dimensions as u8, offset, global, group_size };
    let command = queue.list.launch_range(events.call, core, range)?;
    events.enqueue(queue, kind, command)
}

fn launch(
    queue: Ref<Queue>,
    kernel: Ref<Kernel>,
    range: Range,
    local: *const usize,
    events: Events,
) -> Result<()> {
    // SAFETY: it is null or has an element for each dimension.
    let local = unsafe { axes(local, range.dimensions, 1) };
    enqueue(&queue, &kernel, range, local, CL_COMMAND_NDRANGE_KERNEL, events)
}

fn launch_one(queue: Ref<Queue>, kernel: Ref<Kernel>, events: Events) -> Result<()> {
    let range = Range { dimensions: 1, offset: [0; 3], global: [1; 3] };
    enqueue(&queue, &kernel, range, Some([1; 3]), CL_COMMAND_TASK, events)
}

fn suggest(queue: Ref<Queue>, kernel: Ref<Kernel>, range: Range, out: *mut usize) -> Result<()> {
    let core = ready(&queue, &kernel)?;
    ensure!(!range.global.contains(&0), CL_INVALID_GLOBAL_WORK_SIZE, "the range is empty");
    ensure!(!out.is_null(), CL_INVALID_VALUE, "the place for the size is null");
    for (axis, &length) in suggested(core, range.global)?[..range.dimensions].iter().enumerate() {
        // SAFETY: it is not null, so it has an element for each dimension.
        unsafe { out.add(axis).write_unaligned(length as usize) };
    }
    Ok(())
}
