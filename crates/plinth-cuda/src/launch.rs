//! Starting a kernel.

use std::{ptr, slice};

use cudarc::driver::sys::{
    CUlaunchAttribute, CUlaunchAttributeID, CUlaunchAttributeValue, CUlaunchConfig,
};
use plinth_compiler::ptx::abi::{BarrierWord, Grid, MAX_BLOCKS};
use plinth_core::device::{Launch, Shape};
use plinth_core::{Result, ensure};
use smallvec::SmallVec;

use crate::driver::{Stream, cuda};
use crate::module::Code;

/// Whether the launch needs a counter for grid barriers. A launch that is not marked cooperative
/// becomes so if all its groups can be resident. Otherwise it traps on reaching a grid barrier.
pub fn needs_grid_barrier(code: &Code, launch: &Launch) -> Result<bool> {
    let Shape { group_size, group_count, .. } = *launch.shape;
    let groups = group_count.into_iter().fold(1, u32::saturating_mul);
    let resident = || code.resident_groups(group_size.iter().product(), launch.local_bytes);
    Ok(code.has_grid_barriers && (launch.cooperative || groups <= resident()?))
}

/// # Safety
/// The arguments suit the kernel. The client is responsible for what it does with them. There is a
/// `barrier` if [`needs_grid_barrier`] says so.
pub unsafe fn start(
    code: &Code,
    launch: &Launch,
    barrier: Option<BarrierWord>,
    stream: Stream,
) -> Result<()> {
    let ([x, y, z], function) = (launch.shape.group_size, code.function.0);
    for_each_part(code, launch, barrier, |parameter, [columns, rows, slices], local| {
        let mut parameters = [parameter.as_ptr().cast_mut().cast()];
        let mut attribute =
            launch_attribute(launch.cooperative || barrier.is_some(), code.overlaps);
        let configuration = CUlaunchConfig {
            gridDimX: columns,
            gridDimY: rows,
            gridDimZ: slices,
            blockDimX: x,
            blockDimY: y,
            blockDimZ: z,
            sharedMemBytes: local,
            hStream: stream.0,
            attrs: attribute.as_mut().map_or(ptr::null_mut(), ptr::from_mut),
            numAttrs: attribute.is_some().into(),
        };
        // SAFETY: guaranteed by the caller; CUDA copies the parameter, which has the size that the
        // code states.
        code.context.run(|| unsafe {
            cuda!(cuLaunchKernelEx(
                &configuration,
                function,
                parameters.as_mut_ptr(),
                ptr::null_mut()
            ))
        })
    })
}

/// Gives `run` the parameter, the blocks and the dynamic shared memory of each hardware launch.
#[inline]
pub fn for_each_part(
    code: &Code,
    launch: &Launch,
    barrier: Option<BarrierWord>,
    mut run: impl FnMut(&[u8], [u32; 3], u32) -> Result<()>,
) -> Result<()> {
    let Shape { group_count, global_offset, .. } = *launch.shape;
    let (name, most) = (&code.name, code.max_local_bytes);
    let local = launch.local_bytes + code.local_bytes;
    ensure!(
        local <= most,
        UnsupportedSize,
        "the kernel `{name}` needs {local} bytes of dynamic local memory, and can have {most}"
    );
    if !code.takes_grid {
        let arguments = if launch.arguments.is_empty() { &[0; 8] } else { launch.arguments };
        return run(arguments, group_count, local);
    }
    parts(group_count).try_for_each(|(first_group, blocks)| {
        let grid = Grid { global_offset, group_count, first_group };
        // SAFETY: a grid is integers with no padding.
        let grid = unsafe { slice::from_raw_parts(ptr::from_ref(&grid).cast(), size_of::<Grid>()) };
        let mut parameter = SmallVec::<[u8; 512]>::from_slice(launch.arguments);
        parameter.extend_from_slice(grid);
        if code.has_grid_barriers {
            parameter.extend_from_slice(&barrier.unwrap_or(0).to_ne_bytes());
        }
        run(&parameter, blocks, local)
    })
}

/// The attribute for a cooperative launch, or for one that may overlap its predecessor.
fn launch_attribute(cooperative: bool, overlaps: bool) -> Option<CUlaunchAttribute> {
    use CUlaunchAttributeID::*;
    let mut value = CUlaunchAttributeValue { pad: [0; _] };
    let id = if cooperative {
        value.cooperative = 1;
        CU_LAUNCH_ATTRIBUTE_COOPERATIVE
    } else {
        value.programmaticStreamSerializationAllowed = 1;
        CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION
    };
    (cooperative || overlaps).then_some(CUlaunchAttribute { id, pad: [0; _], value })
}

/// Cuts a launch into boxes that the hardware can run: each one's first group, and its counts.
fn parts(count: [u32; 3]) -> impl Iterator<Item = ([u32; 3], [u32; 3])> {
    let along = move |axis: usize| (0..count[axis]).step_by(MAX_BLOCKS[axis] as usize);
    let corners =
        along(2).flat_map(move |z| along(1).flat_map(move |y| along(0).map(move |x| [x, y, z])));
    corners.map(move |first| {
        (first, [0, 1, 2].map(|axis| (count[axis] - first[axis]).min(MAX_BLOCKS[axis])))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launch_past_the_hardwares_limits_is_cut_up() {
        let parts: Vec<_> = parts([u32::MAX - 1, 70_000, 2]).collect();
        let half = i32::MAX as u32;
        let expected = [
            ([0, 0, 0], [half, 65535, 2]),
            ([half, 0, 0], [half, 65535, 2]),
            ([0, 65535, 0], [half, 4465, 2]),
            ([half, 65535, 0], [half, 4465, 2]),
        ];
        assert_eq!(parts, expected);
    }
}
