//! Starting the driver, and what it says of itself.

use std::ffi::{CStr, c_char, c_void};

use plinth_abi::*;
use plinth_boundary::Host;
use plinth_core::{ErrorKind, Result, ensure};

use crate::boundary::*;
use crate::instance::{Driver, Instance};

entry_points! {
    zeInit => init,
    zeInitDrivers => init_drivers,
    zeDriverGet => get,
    zeDriverGetApiVersion => api_version,
    zeDriverGetProperties => properties,
    zeDriverGetIpcProperties => ipc_properties,
    zeDriverGetExtensionProperties => extensions,
    zeDriverGetExtensionFunctionAddress => function_address,
    zeDriverGetLastErrorDescription => describe_error_of,
    zeDriverGetDefaultContext => default_context_of,
    zerGetLastErrorDescription => describe_error,
    zerGetDefaultContext => default_context,
}

/// The extensions, with the minor version of each. `docs/level-zero.md` lists them too.
const EXTENSIONS: &[(&CStr, u32)] = &[
    (ZE_BINDLESS_IMAGE_EXP_NAME, 0),
    (ZE_CACHELINE_SIZE_EXT_NAME, 0),
    (ZE_COMMAND_LIST_CLONE_EXP_NAME, 0),
    (ZE_DEVICE_USABLEMEM_SIZE_PROPERTIES_EXT_NAME, 0),
    (ZE_DEVICE_VECTOR_SIZES_EXT_NAME, 0),
    (ZE_DRIVER_DDI_HANDLES_EXT_NAME, 1),
    (ZE_EU_COUNT_EXT_NAME, 0),
    (ZE_EVENT_POOL_COUNTER_BASED_EXP_NAME, 0),
    (ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_NAME, 0),
    (ZE_EVENT_QUERY_TIMESTAMPS_EXP_NAME, 0),
    (ZE_FLOAT_ATOMICS_EXT_NAME, 0),
    (ZE_GLOBAL_OFFSET_EXP_NAME, 0),
    (ZE_IMAGE_COPY_EXT_NAME, 0),
    (ZE_IMAGE_FORMAT_SUPPORT_EXT_NAME, 0),
    (ZE_IMAGE_MEMORY_PROPERTIES_EXP_NAME, 0),
    (ZE_IMAGE_QUERY_ALLOC_PROPERTIES_EXT_NAME, 0),
    (ZE_IMAGE_VIEW_EXP_NAME, 0),
    (ZE_IMAGE_VIEW_EXT_NAME, 0),
    (ZE_IMAGE_VIEW_PLANAR_EXP_NAME, 0),
    (ZE_IMAGE_VIEW_PLANAR_EXT_NAME, 0),
    (ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME, 0),
    (ZE_IPC_MEM_HANDLE_TYPE_EXT_NAME, 0),
    (ZE_KERNEL_MAX_GROUP_SIZE_PROPERTIES_EXT_NAME, 0),
    (ZE_KERNEL_SCHEDULING_HINTS_EXP_NAME, 0),
    (ZE_LINKAGE_INSPECTION_EXT_NAME, 0),
    (ZE_LINKONCE_ODR_EXT_NAME, 0),
    (ZE_MEMORY_FREE_POLICIES_EXT_NAME, 0),
    (ZE_MODULE_PROGRAM_EXP_NAME, 0),
    (ZE_MUTABLE_COMMAND_LIST_EXP_NAME, 1),
    (ZE_PCI_PROPERTIES_EXT_NAME, 0),
    (ZE_RELAXED_ALLOCATION_LIMITS_EXP_NAME, 0),
    (ZE_RELAXED_ALLOCATION_LIMITS_EXT_NAME, 0),
    (ZE_SUBGROUPS_EXT_NAME, 0),
    (ZE_VIRTUAL_MEM_READONLY_PROPERTIES_EXT_NAME, 0),
    (layer::NAME, 0),
];

/// The extensions whose functions older loaders lack. They are not listed under those, since a
/// client that sees one listed calls its function without looking for it.
const NEEDED_OF_THE_LOADER: &[(&CStr, Function)] = &[
    (ZE_BINDLESS_IMAGE_EXP_NAME, function::zeImageGetDeviceOffsetExp),
    (ZE_COMMAND_LIST_CLONE_EXP_NAME, function::zeCommandListCreateCloneExp),
    (ZE_DEVICE_VECTOR_SIZES_EXT_NAME, function::zeDeviceGetVectorWidthPropertiesExt),
    (ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_NAME, function::zeEventQueryKernelTimestampsExt),
    (ZE_IMAGE_VIEW_EXT_NAME, function::zeImageViewCreateExt),
    (
        ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME,
        function::zeCommandListImmediateAppendCommandListsExp,
    ),
    (ZE_IPC_MEM_HANDLE_TYPE_EXT_NAME, function::zeMemGetIpcHandleWithProperties),
    (ZE_MUTABLE_COMMAND_LIST_EXP_NAME, function::zeCommandListUpdateMutableCommandKernelsExp),
];

/// Sixteen bytes that stand for `name`.
pub fn uuid_of(name: impl AsRef<[u8]>) -> [u8; 16] {
    let hash = blake3::hash(name.as_ref());
    std::array::from_fn(|index| hash.as_bytes()[index])
}

fn init(kinds: ze_init_flags_t) -> Result<()> {
    let wants_gpus = kinds == 0 || kinds & ZE_INIT_FLAG_GPU_ONLY != 0;
    ensure!(wants_gpus, Uninitialized, "Plinth has only devices of the GPU kind");
    Instance::get().map(drop)
}

fn init_drivers(
    drivers: Listing<ze_driver_handle_t>,
    desc: Desc<ze_init_driver_type_desc_t>,
) -> Result<()> {
    ensure!(desc.flags != 0, InvalidEnumeration, "no kind of driver was asked for");
    match desc.flags & ZE_INIT_DRIVER_TYPE_FLAG_GPU {
        0 => drivers.fill([].into_iter()),
        _ => get(drivers),
    }
}

pub fn get(drivers: Listing<ze_driver_handle_t>) -> Result<()> {
    drivers.fill([Instance::get()?.driver.raw()].into_iter())
}

fn api_version(_: Handle<Driver>, version: &mut ze_api_version_t) -> Result<()> {
    *version = ZE_API_VERSION_CURRENT;
    Ok(())
}

fn properties(_: Handle<Driver>, mut query: Query<ze_driver_properties_t>) -> Result<()> {
    let part = |number: &str| number.parse::<u32>().unwrap_or(0);
    let version = part(env!("CARGO_PKG_VERSION_MAJOR")) << 24
        | part(env!("CARGO_PKG_VERSION_MINOR")) << 16
        | part(env!("CARGO_PKG_VERSION_PATCH"));
    query
        .answer(ze_driver_properties_t {
            uuid: ze_driver_uuid_t { id: uuid_of(concat!("Plinth ", env!("CARGO_PKG_VERSION"))) },
            driverVersion: version,
            ..Default::default()
        })
        .and(ze_driver_ddi_handles_ext_properties_t {
            flags: ZE_DRIVER_DDI_HANDLE_EXT_FLAG_DDI_HANDLE_EXT_SUPPORTED,
            ..Default::default()
        })
        .and(ze_driver_memory_free_ext_properties_t {
            freePolicies: ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE
                | ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_DEFER_FREE,
            ..Default::default()
        });
    Ok(())
}

fn ipc_properties(_: Handle<Driver>, mut query: Query<ze_driver_ipc_properties_t>) -> Result<()> {
    let flags = ZE_IPC_PROPERTY_FLAG_MEMORY | ZE_IPC_PROPERTY_FLAG_EVENT_POOL;
    query.answer(ze_driver_ipc_properties_t { flags, ..Default::default() });
    Ok(())
}

fn extensions(_: Handle<Driver>, listing: Listing<ze_driver_extension_properties_t>) -> Result<()> {
    let is_callable = |name| {
        let mut needs = NEEDED_OF_THE_LOADER.iter().filter(|need| need.0 == name);
        needs.all(|need| crate::tables::loader_has(need.1))
    };
    let listed: Vec<_> = EXTENSIONS.iter().filter(|row| is_callable(row.0)).collect();
    listing.fill(listed.into_iter().map(|&(name, minor)| ze_driver_extension_properties_t {
        name: c_string(&name.to_string_lossy()),
        version: make_version(1, minor),
    }))
}

fn function_address(_: Handle<Driver>, name: Text, address: &mut *mut c_void) -> Result<()> {
    let found = crate::tables::implementation(&name).or((Host::get()?.private_function)(&name));
    *address = found.unwrap_or(std::ptr::null()).cast_mut();
    let missing = || ErrorKind::InvalidArgument.because(format_args!("Plinth has no `{name}`"));
    found.map(drop).ok_or_else(missing)
}

/// Only observers hear of a bad driver handle. A program that asks has failed already, often before
/// it had one, and an error would replace the description that it wants.
fn describe_error_of(
    call: Call,
    driver: ze_driver_handle_t,
    description: &mut *const c_char,
) -> Result<()> {
    let _ = Handle::<Driver>::find(
        call,
        function::zeDriverGetLastErrorDescription.parameters[0],
        driver,
    );
    describe_error(description)
}

fn describe_error(description: &mut *const c_char) -> Result<()> {
    *description = last_error();
    Ok(())
}

fn default_context_of(_: Handle<Driver>) -> Result<ze_context_handle_t> {
    default_context()
}

fn default_context() -> Result<ze_context_handle_t> {
    Ok(Instance::get()?.default_context.raw())
}
