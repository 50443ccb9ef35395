//! What the CPU device says about itself.

use std::fs;

use plinth_compiler::cpu::Target;
use plinth_compiler::cpu::abi::{DEFAULT_SUB_GROUP_SIZE, SUB_GROUP_SIZES};
use plinth_core::device::{ImageLimits, Properties};
use plinth_os::{arch, processor};

use crate::limits;

/// Local memory is ordinary memory, and this much of it stays in the second-level cache.
pub const MAX_LOCAL_BYTES: u32 = 256 << 10;
const MAX_GROUP_SIZE: u32 = 1024;

pub fn describe(target: &Target) -> Properties {
    let model = processor::model();
    Properties {
        name: format!("Plinth CPU ({model})"),
        vendor_id: 0,
        device_id: 0,
        uuid: uuid(model),
        pci_address: None,
        is_host: true,
        clock_mhz: processor::clock_mhz(),
        compute_units: limits::threads() as u32,
        // Intel's OpenMP runtime halves this for a kernel with a reduction, and divides by the result.
        threads_per_unit: 2,
        simd_width: target.vector_bits() / 32,
        max_group_size: MAX_GROUP_SIZE,
        max_group_extent: [MAX_GROUP_SIZE; 3],
        max_group_count: [u32::MAX; 3],
        max_local_bytes: MAX_LOCAL_BYTES,
        max_argument_bytes: plinth_spirv::limits::ARGUMENT_BYTES.max as u32,
        sub_group_sizes: SUB_GROUP_SIZES.into(),
        default_sub_group_size: DEFAULT_SUB_GROUP_SIZE,
        // Output is written as it comes, so there is no real limit.
        printf_buffer_bytes: 64 << 20,
        memory_bytes: plinth_os::limits::memory(),
        memory_clock_mhz: 0,
        // One channel's. How many there are is not told to programs.
        memory_bus_bits: 64,
        cache_bytes: plinth_os::limits::cache_bytes() as usize,
        cache_line_bytes: arch::CACHE_LINE as _,
        lacks: Default::default(),
        image_limits: ImageLimits {
            extent_1d: 1 << 14,
            extent_2d: 1 << 14,
            extent_3d: 1 << 11,
            buffer_texels: 1 << 27,
            layers: 1 << 11,
            bindless_levels: 1,
            row_alignment: 1,
        },
    }
}

/// Tells machines apart, as MPI programs expect, without giving away their ids.
fn uuid(model: &str) -> [u8; 16] {
    let mut hasher = blake3::Hasher::new_derive_key("Plinth CPU device");
    hasher.update(model.as_bytes());
    for path in ["/etc/machine-id", "/proc/sys/kernel/hostname"] {
        hasher.update(&fs::read(path).unwrap_or_default());
    }
    let mut uuid = [0; 16];
    hasher.finalize_xof().fill(&mut uuid);
    uuid
}
