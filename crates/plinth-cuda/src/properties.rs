//! What a GPU says about itself. None of it needs a context.

use std::ffi::CStr;
use std::fs;

use cudarc::driver::sys::CUdevice;
use cudarc::driver::sys::CUdevice_attribute::*;
use plinth_compiler::ptx::Target;
use plinth_compiler::ptx::abi::{self, MAX_GROUP_SIZE, SUB_GROUP_SIZES, WARP_SIZE};
use plinth_core::device::{ImageLimits, PciAddress, Properties};
use plinth_core::{ErrorKind, Result};

use crate::driver::{cuda, query};

const NVIDIA: u16 = 0x10de;

/// Fails for a GPU that is too old.
pub fn describe(device: CUdevice) -> Result<(Properties, Target)> {
    // SAFETY: the device is one that the driver listed.
    let get =
        |attribute| unsafe { query!(cuDeviceGetAttribute(attribute, device)) }.map(|it| it as u32);
    let mut name = [0u8; 256];
    // SAFETY: as above, and the name has the stated room.
    let (uuid, memory_bytes) = unsafe {
        cuda!(cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as i32 - 1, device))?;
        (query!(cuDeviceGetUuid_v2(device))?, query!(cuDeviceTotalMem_v2(device))?)
    };
    let name = CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy();
    let major = get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
    let minor = get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
    let target = Target::for_capability(10 * major + minor).ok_or_else(|| {
        ErrorKind::Uninitialized.because(format_args!(
            "{name} has compute capability {major}.{minor}, and Plinth needs 7.0 or later"
        ))
    })?;
    let pci = PciAddress {
        domain: get(CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID)?,
        bus: get(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)?,
        device: get(CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)?,
        function: 0,
    };
    let properties = Properties {
        name: format!("Plinth CUDA ({name})"),
        vendor_id: NVIDIA,
        device_id: device_id(pci).unwrap_or(0),
        uuid: uuid.bytes.map(|byte| byte as u8),
        pci_address: Some(pci),
        is_host: false,
        clock_mhz: get(CU_DEVICE_ATTRIBUTE_CLOCK_RATE)? / 1000,
        compute_units: get(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
        threads_per_unit: get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)? / WARP_SIZE,
        simd_width: WARP_SIZE,
        max_group_size: MAX_GROUP_SIZE,
        max_group_extent: [
            get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X)?,
            get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y)?,
            get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)?,
        ],
        // A launch past the hardware's limits becomes several.
        max_group_count: [u32::MAX; 3],
        max_local_bytes: get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?,
        max_argument_bytes: abi::MAX_ARGUMENT_BYTES,
        sub_group_sizes: SUB_GROUP_SIZES.into(),
        default_sub_group_size: WARP_SIZE,
        printf_buffer_bytes: abi::RING_BYTES as u32,
        memory_bytes: memory_bytes as u64,
        memory_clock_mhz: get(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE)? / 1000,
        memory_bus_bits: get(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH)?,
        cache_bytes: get(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)? as usize,
        cache_line_bytes: 128,
        lacks: Default::default(),
        image_limits: ImageLimits {
            extent_1d: 1 << 15,
            extent_2d: 1 << 15,
            extent_3d: 1 << 11,
            buffer_texels: 1 << 27,
            layers: 1 << 11,
            bindless_levels: 16,
            row_alignment: crate::image::PITCH_ALIGNMENT as u32,
        },
    };
    Ok((properties, target))
}

/// CUDA does not give this, and a container may hide it.
fn device_id(PciAddress { domain, bus, device, function }: PciAddress) -> Option<u16> {
    let path =
        format!("/sys/bus/pci/devices/{domain:04x}:{bus:02x}:{device:02x}.{function}/device");
    u16::from_str_radix(fs::read_to_string(path).ok()?.trim().strip_prefix("0x")?, 16).ok()
}
