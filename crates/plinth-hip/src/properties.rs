//! `hipDeviceProp_t` and the device attributes, from Level Zero's properties.

use std::ffi::c_char;

use plinth_ze::abi::*;
use plinth_ze::call;

use crate::architecture;
use crate::device::Device;
use crate::error::Result;

pub const WARP_SIZE: i32 = 32;
/// Rows of pitched memory and of arrays start at multiples of this, and so do linear textures.
pub const PITCH_ALIGNMENT: usize = 256;
/// Level Zero's region copies have 32-bit pitches.
pub const MAX_PITCH: usize = i32::MAX as usize;
/// Textures are sampled by device code, so these are the same on every device.
pub const MAX_TEXTURE_SIDE: i32 = 1 << 14;
pub const MAX_TEXTURE_DEPTH: i32 = 1 << 11;
pub const MAX_LINEAR_TEXELS: i32 = 1 << 30;

/// Laid out as in `api/device.h`. Fields that are 0 on every device are grouped as `_unset`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Properties {
    pub name: [c_char; 256],
    pub uuid: [u8; 16],
    _unset_luid: [u32; 3],
    pub total_memory: usize,
    pub shared_per_block: usize,
    pub registers_per_block: i32,
    warp_size: i32,
    max_pitch: usize,
    pub max_threads_per_block: i32,
    pub max_block: [i32; 3],
    pub max_grid: [i32; 3],
    clock_khz: i32,
    constant_memory: usize,
    /// Set by `now`, since loading a library may raise it.
    compute_capability: [i32; 2],
    texture_alignments: [usize; 2],
    overlap: i32,
    pub multiprocessors: i32,
    _unset_timeout: i32,
    pub integrated: i32,
    maps_host_memory: i32,
    _unset_compute_mode: i32,
    max_texture: [i32; 26],
    max_surface: [i32; 14],
    surface_alignment: usize,
    concurrent_kernels: i32,
    ecc: i32,
    /// Bus, device and domain.
    pub pci: [i32; 3],
    _unset_tcc: i32,
    copy_engines: i32,
    unified_addressing: i32,
    memory_clock_khz: i32,
    memory_bus_width: i32,
    l2_bytes: i32,
    _unset_persisting_l2: i32,
    pub threads_per_multiprocessor: i32,
    priorities: i32,
    l1_caches: [i32; 2],
    pub shared_per_multiprocessor: usize,
    registers_per_multiprocessor: i32,
    managed_memory: i32,
    _unset_board: [i32; 2],
    host_atomics: i32,
    single_to_double_speed: i32,
    pub pageable_access: i32,
    concurrent_managed_access: i32,
    _unset_preemption: i32,
    registered_pointers_work: i32,
    cooperative_launch: i32,
    _unset_cooperative_devices: i32,
    shared_per_block_opt_in: usize,
    host_page_tables: i32,
    direct_managed_access: i32,
    pub blocks_per_multiprocessor: i32,
    _unset_access_window: i32,
    _unset_reserved_shared: usize,
    host_register: i32,
    _unset_sparse: [i32; 3],
    pools: i32,
    _unset_flush: [i32; 3],
    pool_handle_types: i32,
    _unset_deferred_mapping: i32,
    shared_events: i32,
    _unset_reserved: [i32; 97],
    architecture: [c_char; 256],
    max_shared_per_multiprocessor: usize,
    instruction_clock_khz: i32,
    features: u32,
    _unset_amd: [usize; 5],
}

fn clamp(value: impl TryInto<i32>) -> i32 {
    value.try_into().unwrap_or(i32::MAX)
}

/// A device that is on no bus gets an address from its ordinal, so that addresses differ.
fn pci_address(device: &plinth_ze::Device, ordinal: i32) -> [i32; 3] {
    let mut pci = ze_pci_ext_properties_t::default();
    // SAFETY: the handle is live, and the structure has its type set.
    let found =
        unsafe { call!(device.driver(), zeDevicePciGetPropertiesExt(device.raw(), &mut pci)) };
    let ze_pci_address_ext_t { bus, device, domain, .. } = pci.address;
    found.map_or([0, ordinal, 0], |()| [bus, device, domain].map(clamp))
}

impl Properties {
    pub fn of(device: &plinth_ze::Device, ordinal: i32) -> Result<Self> {
        let (core, compute) = (device.properties()?, device.compute_properties()?);
        let (memories, access) = (device.memory_properties()?, device.memory_access_properties()?);
        let memory = memories.first().copied().unwrap_or_default();
        let has = |flags: u32, flag: u32| i32::from(flags & flag != 0);
        let shared = compute.maxSharedLocalMemory as usize;
        let threads = core.numEUsPerSubslice * core.numThreadsPerEU * core.physicalEUSimdWidth;
        let managed = access.sharedSingleDeviceAllocCapabilities;
        let pageable = has(access.sharedSystemAllocCapabilities, ZE_MEMORY_ACCESS_CAP_FLAG_RW);
        let integrated = has(core.flags, ZE_DEVICE_PROPERTY_FLAG_INTEGRATED);
        let clock_khz = clamp(u64::from(core.coreClockRate) * 1000);
        let mut architecture = [0; 256];
        architecture.iter_mut().zip(b"spirv64").for_each(|(to, &from)| *to = from as c_char);
        let (s, d, linear) = (MAX_TEXTURE_SIDE, MAX_TEXTURE_DEPTH, MAX_LINEAR_TEXELS);
        let pitch = clamp(MAX_PITCH);
        Ok(Self {
            name: core.name,
            uuid: core.uuid.id,
            total_memory: memories.iter().map(|memory| memory.totalSize as usize).sum(),
            shared_per_block: shared,
            // Level Zero does not tell; programs divide by these.
            registers_per_block: 1 << 16,
            registers_per_multiprocessor: 1 << 16,
            single_to_double_speed: 2,
            warp_size: WARP_SIZE,
            max_pitch: MAX_PITCH,
            max_threads_per_block: clamp(compute.maxTotalGroupSize),
            max_block: [compute.maxGroupSizeX, compute.maxGroupSizeY, compute.maxGroupSizeZ]
                .map(clamp),
            max_grid: [compute.maxGroupCountX, compute.maxGroupCountY, compute.maxGroupCountZ]
                .map(clamp),
            clock_khz,
            // It is ordinary global memory.
            constant_memory: i32::MAX as usize,
            texture_alignments: [PITCH_ALIGNMENT; 2],
            overlap: 1,
            multiprocessors: clamp(core.numSlices * core.numSubslicesPerSlice).max(1),
            integrated,
            maps_host_memory: 1,
            max_texture: [
                s, s, linear, s, s, s, s, s, s, pitch, s, s, d, d, d, d, d, d, s, s, d, s, s, d, s,
                d,
            ],
            max_surface: [s, s, s, d, d, d, s, d, s, s, d, s, s, d],
            surface_alignment: PITCH_ALIGNMENT,
            concurrent_kernels: 1,
            ecc: has(core.flags, ZE_DEVICE_PROPERTY_FLAG_ECC),
            pci: pci_address(device, ordinal),
            copy_engines: 1,
            unified_addressing: 1,
            memory_clock_khz: clamp(u64::from(memory.maxClockRate) * 1000),
            memory_bus_width: clamp(memory.maxBusWidth),
            l2_bytes: clamp(
                device.cache_properties()?.iter().map(|it| it.cacheSize).max().unwrap_or(0),
            ),
            threads_per_multiprocessor: clamp(threads.max(compute.maxTotalGroupSize)),
            priorities: 1,
            l1_caches: [1; 2],
            shared_per_multiprocessor: shared,
            managed_memory: has(managed, ZE_MEMORY_ACCESS_CAP_FLAG_RW),
            host_atomics: has(
                access.hostAllocCapabilities,
                ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC,
            ),
            pageable_access: pageable,
            concurrent_managed_access: has(managed, ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT),
            registered_pointers_work: 1,
            shared_per_block_opt_in: shared,
            host_page_tables: pageable & integrated,
            direct_managed_access: integrated,
            cooperative_launch: 1,
            blocks_per_multiprocessor: 32,
            host_register: 1,
            pools: 1,
            // File descriptors.
            pool_handle_types: 1,
            shared_events: 1,
            architecture,
            max_shared_per_multiprocessor: shared,
            instruction_clock_khz: clock_khz,
            // All of `hipDeviceArch_t` but dynamic parallelism, which only CUDA code has.
            features: 0xffff,
            // SAFETY: every field is an integer or an array of them.
            ..unsafe { std::mem::zeroed() }
        })
    }

    pub fn now(&self) -> Self {
        Self { compute_capability: architecture::compute_capability(), ..*self }
    }

    /// The value of a `hipDeviceAttribute_t`, whose numbers are those of `api/attributes.h`.
    pub fn attribute(&self, number: u32, device: &Device) -> Option<i32> {
        let index = number as usize;
        Some(match number {
            0 => self.ecc,
            2 => self.copy_engines,
            3 => self.maps_host_memory,
            4 => self.registered_pointers_work,
            5 | 10000 => self.clock_khz,
            8 => self.concurrent_kernels,
            9 => self.concurrent_managed_access,
            10 => self.cooperative_launch,
            12 => self.overlap,
            13 => self.direct_managed_access,
            14 | 20 => self.l1_caches[0],
            15 | 10016 => self.host_atomics,
            16 => self.integrated,
            19 => self.l2_bytes,
            23 => architecture::compute_capability()[0],
            24 => self.managed_memory,
            25 => self.blocks_per_multiprocessor,
            26..=28 => self.max_block[index - 26],
            29..=31 => self.max_grid[index - 29],
            36 | 49..=52 => MAX_TEXTURE_DEPTH,
            41 => MAX_LINEAR_TEXELS,
            32..=54 => MAX_TEXTURE_SIDE,
            55 | 56 => self.max_threads_per_block,
            57 => self.threads_per_multiprocessor,
            58 => clamp(self.max_pitch),
            59 => self.memory_bus_width,
            60 => self.memory_clock_khz,
            61 => architecture::compute_capability()[1],
            63 | 10015 => self.multiprocessors,
            65 => self.pageable_access,
            66 => self.host_page_tables,
            67..=69 => self.pci[index - 67],
            71 | 72 => self.registers_per_block,
            74..=76 | 10002 => clamp(self.shared_per_block),
            77 => self.single_to_double_speed,
            78 => self.priorities,
            79 | 81 | 82 => clamp(PITCH_ALIGNMENT),
            83 => clamp(self.constant_memory),
            84 => clamp(self.total_memory),
            85 => self.unified_addressing,
            87 => self.warp_size,
            88 => self.pools,
            // Virtual memory, and events between processes.
            89 | 20001 => 1,
            // File descriptors of physical memory.
            20000 => device.shares_memory.into(),
            90 => self.host_register,
            91 => self.pool_handle_types,
            // Waiting for a value, and images.
            10013 | 10014 => 1,
            10017 => device.markers.timer_khz(),
            0..=87 | 10000..=10017 | 20002..=20013 => 0,
            _ => return None,
        })
    }
}
