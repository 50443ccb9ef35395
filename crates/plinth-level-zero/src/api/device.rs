//! Devices and their properties.

use plinth_abi::*;
use plinth_core::{DeviceId, ErrorKind, MAX_FILL_PATTERN, Result};

use super::driver::uuid_of;
use super::queue_settings::{GROUPS, QUEUE_COUNT};
use crate::boundary::*;
use crate::instance::{Device, Driver, Instance};

entry_points! {
    zeDeviceGet => get,
    zeDeviceGetRootDevice => root,
    zeDeviceGetSubDevices => sub_devices,
    zeDeviceGetProperties => properties,
    zeDeviceGetComputeProperties => compute_properties,
    zeDeviceGetModuleProperties => module_properties,
    zeDeviceGetCommandQueueGroupProperties => queue_groups,
    zeDeviceGetMemoryProperties => memory_properties,
    zeDeviceGetMemoryAccessProperties => access_properties,
    zeDeviceGetCacheProperties => cache_properties,
    zeDeviceGetImageProperties => image_properties,
    zeDeviceGetExternalMemoryProperties => external_memory_properties,
    zeDeviceGetVectorWidthPropertiesExt => vector_widths,
    zeDevicePciGetPropertiesExt => pci_properties,
    zeDeviceGetP2PProperties => peer_properties,
    zeDeviceCanAccessPeer => can_access_peer,
    zeDeviceGetStatus => status,
    zeDeviceGetGlobalTimestamps => timestamps,
    zeDeviceSynchronize => synchronize,
    zerTranslateDeviceHandleToIdentifier => identifier,
    zerTranslateIdentifierToDeviceHandle => with_identifier,
}

type RawDevices<Rest> = (u32, (*mut ze_device_handle_t, Rest));

/// A count and an optional array of devices.
impl<Rest: Arguments> Parameter<LevelZero, RawDevices<Rest>> for Vec<DeviceId> {
    type Rest = Rest;
    unsafe fn take(
        (count, (devices, rest)): RawDevices<Rest>,
        of: Invocation,
    ) -> Result<(Self, Rest)> {
        // SAFETY: the array has `count` elements.
        let devices = unsafe { optional_array(devices, count) }?.iter();
        let find = |&raw| Handle::<Device>::find(of.call, of.name_before::<Rest>(), raw);
        let ids = devices.map(|raw| find(raw).map(|device| device.id));
        Ok((ids.collect::<Result<_>>()?, rest))
    }
}

pub fn get(_: Handle<Driver>, devices: Listing<ze_device_handle_t>) -> Result<()> {
    devices.fill(Instance::get()?.listed().iter().map(Handle::raw))
}

fn root(device: Handle<Device>, root: &mut ze_device_handle_t) -> Result<()> {
    let instance = Instance::get()?;
    give(root, device.parent.map(|(parent, _)| instance.device(parent).raw()).unwrap_or_default())
}

fn sub_devices(device: Handle<Device>, devices: Listing<ze_device_handle_t>) -> Result<()> {
    let instance = Instance::get()?;
    devices.fill(instance.platform.tiles(device.id).into_iter().map(|id| instance.device(id).raw()))
}

/// The id of the CPU where it poses as a card. Intel's OpenMP runtime tells a card by the id's high
/// byte, and only on a card maps data to device memory. No product has this id.
const CARD_ID: u32 = 0x49ff;

/// A device's basic properties, for a query of the type `stype`.
pub fn describe(device: &Device, stype: ze_structure_type_t) -> ze_device_properties_t {
    let facts = device.properties();
    let is_integrated = device.has_system_memory && device.core.is_integrated();
    let flags = [
        (ZE_DEVICE_PROPERTY_FLAG_INTEGRATED, is_integrated),
        (ZE_DEVICE_PROPERTY_FLAG_ONDEMANDPAGING, device.has_system_memory),
        (ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE, device.parent.is_some()),
    ];
    ze_device_properties_t {
        type_: if device.is_cpu_type { ZE_DEVICE_TYPE_CPU } else { ZE_DEVICE_TYPE_GPU },
        vendorId: facts.vendor_id.into(),
        deviceId: if facts.is_host && !is_integrated { CARD_ID } else { facts.device_id.into() },
        flags: flags.iter().filter(|it| it.1).map(|it| it.0).sum(),
        subdeviceId: device.parent.map_or(0, |(_, index)| index),
        coreClockRate: facts.clock_mhz,
        maxMemAllocSize: facts.memory_bytes,
        maxHardwareContexts: QUEUE_COUNT * GROUPS.len() as u32,
        numThreadsPerEU: facts.threads_per_unit,
        physicalEUSimdWidth: facts.simd_width,
        numEUsPerSubslice: 1,
        numSubslicesPerSlice: facts.compute_units,
        numSlices: 1,
        // A tick is a nanosecond. Since 1.2 the field is in ticks a second; before, the reverse.
        timerResolution: if stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2 {
            1_000_000_000
        } else {
            1
        },
        timestampValidBits: u64::BITS,
        kernelTimestampValidBits: u64::BITS,
        uuid: ze_device_uuid_t { id: facts.uuid },
        name: c_string(&facts.name),
        ..Default::default()
    }
}

/// None, or that of Xe-LP: for it oneMKL has kernels in plain SPIR-V, and asks for no ESIMD.
fn ip_version() -> u32 {
    if plinth_settings::get().intel_compat { 0x0300_0000 } else { 0 }
}

fn properties(device: Handle<Device>, mut query: Query<ze_device_properties_t>) -> Result<()> {
    let basics = describe(&device, query.stype);
    query
        .answer(basics)
        .and(ze_eu_count_ext_t {
            numTotalEUs: device.properties().compute_units,
            ..Default::default()
        })
        .and(ze_event_query_kernel_timestamps_ext_properties_t {
            flags: ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_FLAG_KERNEL
                | ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_FLAG_SYNCHRONIZED,
            ..Default::default()
        })
        .and(ze_device_readonly_memory_ext_properties_t {
            readonlyCapability: ZE_DEVICE_READONLY_MEMORY_CAPABILITY_ENFORCED,
            ..Default::default()
        })
        .and(ze_mutable_command_list_exp_properties_t {
            mutableCommandFlags: super::mutable_list::SUPPORTED,
            ..Default::default()
        })
        // Programs ask about these without looking for their extensions. All zeros says "none".
        .and(ze_device_event_properties_t::default())
        .and(ze_device_ip_version_ext_t { ipVersion: ip_version(), ..Default::default() })
        .and(ze_record_replay_graph_ext_properties_t::default());
    if query.chain().has::<ze_device_usablemem_size_ext_properties_t>() {
        query.and(ze_device_usablemem_size_ext_properties_t {
            currUsableMemSize: device.core.free_memory()?,
            ..Default::default()
        });
    }
    Ok(())
}

fn compute_properties(
    device: Handle<Device>,
    mut query: Query<ze_device_compute_properties_t>,
) -> Result<()> {
    let facts = device.properties();
    let sizes = &facts.sub_group_sizes;
    query
        .answer(ze_device_compute_properties_t {
            maxTotalGroupSize: facts.max_group_size,
            maxGroupSizeX: facts.max_group_extent[0],
            maxGroupSizeY: facts.max_group_extent[1],
            maxGroupSizeZ: facts.max_group_extent[2],
            maxGroupCountX: facts.max_group_count[0],
            maxGroupCountY: facts.max_group_count[1],
            maxGroupCountZ: facts.max_group_count[2],
            maxSharedLocalMemory: facts.max_local_bytes,
            numSubGroupSizes: sizes.len() as u32,
            subGroupSizes: std::array::from_fn(|index| sizes.get(index).copied().unwrap_or(0)),
            ..Default::default()
        })
        .and(ze_device_compute_dotproduct_ext_properties_t::default());
    Ok(())
}

fn module_properties(
    device: Handle<Device>,
    mut query: Query<ze_device_module_properties_t>,
) -> Result<()> {
    let facts = device.properties();
    let ieee = ZE_DEVICE_FP_FLAG_DENORM
        | ZE_DEVICE_FP_FLAG_INF_NAN
        | ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST
        | ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO
        | ZE_DEVICE_FP_FLAG_ROUND_TO_INF
        | ZE_DEVICE_FP_FLAG_FMA
        | ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT;
    let atomics = ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_LOAD_STORE
        | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD
        | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_MIN_MAX
        | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_LOAD_STORE
        | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD
        | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_MIN_MAX;
    let (lacks, unless) = (facts.lacks, |is_lacking, flags| if is_lacking { 0 } else { flags });
    let inexact = unless(!lacks.float_subnormals, ZE_DEVICE_FP_FLAG_DENORM)
        | unless(!lacks.exact_float_division, ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT);
    query
        .answer(ze_device_module_properties_t {
            spirvVersionSupported: make_version(1, 6),
            flags: unless(lacks.half, ZE_DEVICE_MODULE_FLAG_FP16)
                | unless(lacks.double, ZE_DEVICE_MODULE_FLAG_FP64)
                | unless(lacks.long_atomics, ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS),
            fp16flags: unless(lacks.half, ieee),
            fp32flags: ieee & !inexact,
            fp64flags: unless(lacks.double, ieee),
            maxArgumentsSize: facts.max_argument_bytes,
            printfBufferSize: facts.printf_buffer_bytes,
            // Any Plinth device loads any Plinth native binary.
            nativeKernelSupported: ze_native_kernel_uuid_t { id: uuid_of("Plinth native binary") },
            ..Default::default()
        })
        .and(ze_float_atomic_ext_properties_t {
            fp16Flags: unless(lacks.half, atomics),
            fp32Flags: atomics,
            fp64Flags: unless(lacks.double || lacks.long_atomics, atomics),
            ..Default::default()
        })
        .and(ze_device_raytracing_ext_properties_t::default())
        .and(ze_scheduling_hint_exp_properties_t::default());
    Ok(())
}

fn queue_groups(
    _: Handle<Device>,
    groups: Listing<ze_command_queue_group_properties_t>,
) -> Result<()> {
    for (mut group, flags) in groups.queries(GROUPS.len())?.zip(GROUPS) {
        group.answer(ze_command_queue_group_properties_t {
            flags,
            maxMemoryFillPatternSize: MAX_FILL_PATTERN,
            numQueues: QUEUE_COUNT,
            ..Default::default()
        });
    }
    Ok(())
}

fn memory_properties(
    device: Handle<Device>,
    memories: Listing<ze_device_memory_properties_t>,
) -> Result<()> {
    let facts = device.properties();
    if let Some(mut memory) = memories.only()? {
        memory.answer(ze_device_memory_properties_t {
            maxClockRate: facts.memory_clock_mhz,
            maxBusWidth: facts.memory_bus_bits,
            totalSize: facts.memory_bytes,
            name: c_string(if device.core.is_integrated() {
                "System memory"
            } else {
                "Device memory"
            }),
            ..Default::default()
        });
    }
    Ok(())
}

fn access_properties(
    device: Handle<Device>,
    mut query: Query<ze_device_memory_access_properties_t>,
) -> Result<()> {
    let own = ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
    let concurrent = own | ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT;
    let all = concurrent | ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC;
    let [host, device, shared, system] = match device.properties().is_host {
        true => [all, all, all, if device.has_system_memory { all } else { 0 }],
        false => [concurrent, own, concurrent, 0],
    };
    query.answer(ze_device_memory_access_properties_t {
        hostAllocCapabilities: host,
        deviceAllocCapabilities: device,
        sharedSingleDeviceAllocCapabilities: shared,
        sharedCrossDeviceAllocCapabilities: shared,
        sharedSystemAllocCapabilities: system,
        ..Default::default()
    });
    Ok(())
}

fn cache_properties(
    device: Handle<Device>,
    caches: Listing<ze_device_cache_properties_t>,
) -> Result<()> {
    let facts = device.properties();
    if let Some(mut cache) = caches.only()? {
        cache
            .answer(ze_device_cache_properties_t {
                cacheSize: facts.cache_bytes,
                ..Default::default()
            })
            .and(ze_device_cache_line_size_ext_t {
                cacheLineSize: facts.cache_line_bytes,
                ..Default::default()
            })
            .and(ze_cache_reservation_ext_desc_t::default());
    }
    Ok(())
}

fn image_properties(
    device: Handle<Device>,
    mut query: Query<ze_device_image_properties_t>,
) -> Result<()> {
    let facts = device.properties();
    // Each takes one word of the argument block, and nothing else limits them.
    let arguments = facts.max_argument_bytes / size_of::<u64>() as u32;
    query.answer(ze_device_image_properties_t {
        maxImageDims1D: facts.image_limits.extent_1d,
        maxImageDims2D: facts.image_limits.extent_2d,
        maxImageDims3D: facts.image_limits.extent_3d,
        maxImageBufferSize: facts.image_limits.buffer_texels.into(),
        maxImageArraySlices: facts.image_limits.layers,
        maxSamplers: arguments,
        maxReadImageArgs: arguments,
        maxWriteImageArgs: arguments,
        ..Default::default()
    });
    let limits = facts.image_limits;
    let side = if limits.bindless_levels > 0 { limits.extent_2d as usize } else { 0 };
    query
        .and(ze_device_pitched_alloc_exp_properties_t {
            maxImageLinearWidth: side,
            maxImageLinearHeight: side,
            ..Default::default()
        })
        .and(ze_pitched_alloc_2dimage_linear_pitch_exp_info_t {
            pitchAlign: limits.row_alignment as usize,
            // That of the widest texels.
            maxSupportedPitch: side * size_of::<[f32; 4]>(),
            ..Default::default()
        });
    Ok(())
}

fn external_memory_properties(
    _: Handle<Device>,
    mut query: Query<ze_device_external_memory_properties_t>,
) -> Result<()> {
    query.answer(Default::default());
    Ok(())
}

/// Kernels are vectorised across work-items, so short vectors in one gain nothing.
fn vector_widths(
    device: Handle<Device>,
    widths: Listing<ze_device_vector_width_properties_ext_t>,
) -> Result<()> {
    if let Some(mut width) = widths.only()? {
        width.answer(ze_device_vector_width_properties_ext_t {
            vector_width_size: device.properties().default_sub_group_size,
            preferred_vector_width_char: 1,
            preferred_vector_width_short: 1,
            preferred_vector_width_int: 1,
            preferred_vector_width_long: 1,
            preferred_vector_width_float: 1,
            preferred_vector_width_double: 1,
            preferred_vector_width_half: 1,
            native_vector_width_char: 1,
            native_vector_width_short: 1,
            native_vector_width_int: 1,
            native_vector_width_long: 1,
            native_vector_width_float: 1,
            native_vector_width_double: 1,
            native_vector_width_half: 1,
            ..Default::default()
        });
    }
    Ok(())
}

/// The host's processor has the address of the host bridge, all zeros. A speed of -1 is "unknown".
fn pci_properties(device: Handle<Device>, mut query: Query<ze_pci_ext_properties_t>) -> Result<()> {
    let address = device.properties().pci_address.map(|at| ze_pci_address_ext_t {
        domain: at.domain,
        bus: at.bus,
        device: at.device,
        function: at.function,
    });
    query.answer(ze_pci_ext_properties_t {
        address: address.unwrap_or_default(),
        maxSpeed: ze_pci_speed_ext_t { genVersion: -1, width: -1, maxBandwidth: -1 },
        ..Default::default()
    });
    Ok(())
}

fn peer_properties(
    device: Handle<Device>,
    peer: Handle<Device>,
    mut query: Query<ze_device_p2p_properties_t>,
) -> Result<()> {
    let flags = match Instance::get()?.platform.reaches(device.id, peer.id) {
        true => ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS | ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS,
        false => 0,
    };
    query.answer(ze_device_p2p_properties_t { flags, ..Default::default() });
    Ok(())
}

fn can_access_peer(
    device: Handle<Device>,
    peer: Handle<Device>,
    can: &mut ze_bool_t,
) -> Result<()> {
    *can = Instance::get()?.platform.reaches(device.id, peer.id).into();
    Ok(())
}

fn status(device: Handle<Device>) -> Result<()> {
    Instance::get()?.platform.status(device.id)
}

fn timestamps(_: Handle<Device>, on_host: &mut u64, on_device: &mut u64) -> Result<()> {
    let now = plinth_os::clock::now();
    (*on_host, *on_device) = (now, now);
    Ok(())
}

fn synchronize(call: Call, device: Handle<Device>) -> Result<()> {
    Instance::get()?.platform.synchronize(call, device.id)
}

fn identifier(device: Handle<Device>) -> Result<u32> {
    Ok(device.id.index() as u32)
}

fn with_identifier(identifier: u32) -> Result<ze_device_handle_t> {
    let missing = || ErrorKind::InvalidArgument.because(format_args!("no device {identifier}"));
    Instance::get()?.devices.get(identifier as usize).map(Handle::raw).ok_or_else(missing)
}
