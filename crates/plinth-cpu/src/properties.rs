//! What the CPU device says about itself.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::sync::LazyLock;

use plinth_compiler::cpu::Target;
use plinth_compiler::cpu::abi::{DEFAULT_SUB_GROUP_SIZE, SUB_GROUP_SIZES};
use plinth_core::device::{ImageLimits, Properties};

use crate::limits;

/// Local memory is ordinary memory, and this much of it stays in the second-level cache.
pub const MAX_LOCAL_BYTES: u32 = 256 << 10;
const MAX_GROUP_SIZE: u32 = 1024;

pub fn describe(target: &Target) -> Properties {
    let model = processor("model name").unwrap_or("x86-64");
    Properties {
        name: format!("Plinth CPU ({model})"),
        vendor_id: 0,
        device_id: 0,
        uuid: uuid(model),
        pci_address: None,
        is_host: true,
        clock_mhz: clock_mhz(),
        compute_units: limits::threads() as u32,
        threads_per_unit: 1,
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
        memory_bytes: limits::memory(),
        memory_clock_mhz: 0,
        // One channel's. How many there are is not told to programs.
        memory_bus_bits: 64,
        cache_bytes: limits::cache_bytes() as usize,
        cache_line_bytes: 64,
        image_limits: ImageLimits {
            extent_1d: 1 << 14,
            extent_2d: 1 << 14,
            extent_3d: 1 << 11,
            buffer_texels: 1 << 27,
            layers: 1 << 11,
        },
    }
}

/// A field of the first paragraph of `/proc/cpuinfo`. Reading them all is slow on a large machine.
fn processor(name: &str) -> Option<&'static str> {
    static FIELDS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let lines = File::open("/proc/cpuinfo")
            .into_iter()
            .flat_map(|file| BufReader::with_capacity(512, file).lines());
        let field = |line: String| {
            line.split_once(':').map(|(key, value)| (key.trim().into(), value.trim().into()))
        };
        lines.map_while(|line| field(line.ok()?)).collect()
    });
    FIELDS.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

/// The processor's highest clock rate, or else its present one, or 0.
pub fn clock_mhz() -> u32 {
    static MHZ: LazyLock<u32> = LazyLock::new(|| {
        let kilohertz = fs::read_to_string("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq");
        let highest =
            kilohertz.ok().and_then(|text| Some(text.trim().parse::<f64>().ok()? / 1000.0));
        highest.or_else(|| processor("cpu MHz")?.parse().ok()).unwrap_or(0.0).round() as u32
    });
    *MHZ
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
