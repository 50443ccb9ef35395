//! How many of a kernel's blocks fit on a multiprocessor, and the block size that suits it.

use std::sync::Arc;

use super::{Out, check_flags, hip};
use crate::device::Device;
use crate::error::{Code, Error, Result, ensure};
use crate::handle::Handle;
use crate::kernel::{FUNCTIONS, Function};
use crate::properties::WARP_SIZE;
use crate::{registry, runtime};

fn resident_blocks(
    out: Out<i32>,
    function: &Function,
    threads: i32,
    shared: usize,
    flags: u32,
) -> Result {
    check_flags(flags, 1)?;
    ensure!(threads > 0, "the block size is {threads}");
    out.set(function.resident_blocks(runtime::current()?, threads, shared)?)
}

/// How many warps a multiprocessor has registers for. Each quarter of it has its own, and gives them
/// to a thread eight at a time.
fn resident_warps(device: &Device, registers: u32) -> i32 {
    const PARTS: i32 = 4;
    let of_a_warp = registers.next_multiple_of(8) as i32 * WARP_SIZE;
    device.properties.registers_per_block / PARTS / of_a_warp * PARTS
}

/// The largest block that keeps the most threads resident, and the grid that fills the device.
fn best_block(
    grid: Out<i32>,
    block: Out<i32>,
    function: &Function,
    shared: usize,
    limit: i32,
) -> Result {
    let device = runtime::current()?;
    let most = function.most_threads(device);
    let limit = if limit > 0 { limit.min(most) } else { most };
    // A larger block than its registers allow would be compiled again, with fewer, and be slower.
    let warps =
        function.likely_usage(device)?.map_or(i32::MAX, |it| resident_warps(device, it.registers));
    let by_registers = |threads: i32| warps / (threads as u32).div_ceil(WARP_SIZE as u32) as i32;
    let blocks =
        |threads| function.fitting_blocks(device, threads, shared).min(by_registers(threads));
    let sizes = (WARP_SIZE..limit).step_by(WARP_SIZE as usize).chain([limit]);
    let threads = sizes.max_by_key(|&threads| threads * blocks(threads)).unwrap_or(limit);
    let resident = function.resident_blocks(device, threads, shared)?;
    grid.set(resident * device.properties.multiprocessors).and(block.set(threads))
}

fn module_function(handle: Handle) -> Result<Arc<Function>> {
    FUNCTIONS.get(handle).map_err(Error::recoded(Code::InvalidValue))
}

hip! {
    fn hipOccupancyMaxActiveBlocksPerMultiprocessor(
        out: Out<i32>,
        kernel: usize,
        threads: i32,
        shared: usize,
    ) {
        resident_blocks(out, &*registry::kernel(kernel)?, threads, shared, 0)
    }

    fn hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        out: Out<i32>,
        kernel: usize,
        threads: i32,
        shared: usize,
        flags: u32,
    ) {
        resident_blocks(out, &*registry::kernel(kernel)?, threads, shared, flags)
    }

    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        out: Out<i32>,
        function: Handle,
        threads: i32,
        shared: usize,
    ) {
        resident_blocks(out, &*module_function(function)?, threads, shared, 0)
    }

    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        out: Out<i32>,
        function: Handle,
        threads: i32,
        shared: usize,
        flags: u32,
    ) {
        resident_blocks(out, &*module_function(function)?, threads, shared, flags)
    }

    fn hipOccupancyMaxPotentialBlockSize(
        grid: Out<i32>,
        block: Out<i32>,
        kernel: usize,
        shared: usize,
        limit: i32,
    ) {
        best_block(grid, block, &*registry::kernel(kernel)?, shared, limit)
    }

    fn hipModuleOccupancyMaxPotentialBlockSize(
        grid: Out<i32>,
        block: Out<i32>,
        function: Handle,
        shared: usize,
        limit: i32,
    ) {
        best_block(grid, block, &*module_function(function)?, shared, limit)
    }

    fn hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
        grid: Out<i32>,
        block: Out<i32>,
        function: Handle,
        shared: usize,
        limit: i32,
        flags: u32,
    ) {
        check_flags(flags, 1)?;
        best_block(grid, block, &*module_function(function)?, shared, limit)
    }
}
