// Written by generate.py from the Level Zero headers. Do not edit.

use crate::*;
use core::ffi::*;

pub type ze_bool_t = u8;
handle!(ze_driver_handle_t, _ze_driver_handle_t);
handle!(ze_device_handle_t, _ze_device_handle_t);
handle!(ze_context_handle_t, _ze_context_handle_t);
handle!(ze_command_queue_handle_t, _ze_command_queue_handle_t);
handle!(ze_command_list_handle_t, _ze_command_list_handle_t);
handle!(ze_fence_handle_t, _ze_fence_handle_t);
handle!(ze_event_pool_handle_t, _ze_event_pool_handle_t);
handle!(ze_event_handle_t, _ze_event_handle_t);
handle!(ze_image_handle_t, _ze_image_handle_t);
handle!(ze_module_handle_t, _ze_module_handle_t);
handle!(ze_graph_handle_t, _ze_graph_handle_t);
handle!(ze_module_build_log_handle_t, _ze_module_build_log_handle_t);
handle!(ze_kernel_handle_t, _ze_kernel_handle_t);
handle!(ze_sampler_handle_t, _ze_sampler_handle_t);
handle!(ze_physical_mem_handle_t, _ze_physical_mem_handle_t);
handle!(ze_fabric_vertex_handle_t, _ze_fabric_vertex_handle_t);
handle!(ze_fabric_edge_handle_t, _ze_fabric_edge_handle_t);
pub const ZE_MAX_IPC_HANDLE_SIZE: usize = 64;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_ipc_mem_handle_t {
    pub data: [c_char; ZE_MAX_IPC_HANDLE_SIZE],
}
structure!(ze_ipc_mem_handle_t, size = 64);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_ipc_event_pool_handle_t {
    pub data: [c_char; ZE_MAX_IPC_HANDLE_SIZE],
}
structure!(ze_ipc_event_pool_handle_t, size = 64);
pub type ze_result_t = u32;
pub const ZE_RESULT_SUCCESS: ze_result_t = 0;
pub const ZE_RESULT_NOT_READY: ze_result_t = 1;
pub const ZE_RESULT_ERROR_DEVICE_LOST: ze_result_t = 0x70000001;
pub const ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY: ze_result_t = 0x70000002;
pub const ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY: ze_result_t = 0x70000003;
pub const ZE_RESULT_ERROR_MODULE_BUILD_FAILURE: ze_result_t = 0x70000004;
pub const ZE_RESULT_ERROR_MODULE_LINK_FAILURE: ze_result_t = 0x70000005;
pub const ZE_RESULT_ERROR_DEVICE_REQUIRES_RESET: ze_result_t = 0x70000006;
pub const ZE_RESULT_ERROR_DEVICE_IN_LOW_POWER_STATE: ze_result_t = 0x70000007;
pub const ZE_RESULT_EXP_ERROR_DEVICE_IS_NOT_VERTEX: ze_result_t = 0x7ff00001;
pub const ZE_RESULT_EXP_ERROR_VERTEX_IS_NOT_DEVICE: ze_result_t = 0x7ff00002;
pub const ZE_RESULT_EXP_ERROR_REMOTE_DEVICE: ze_result_t = 0x7ff00003;
pub const ZE_RESULT_EXP_ERROR_OPERANDS_INCOMPATIBLE: ze_result_t = 0x7ff00004;
pub const ZE_RESULT_EXP_RTAS_BUILD_RETRY: ze_result_t = 0x7ff00005;
pub const ZE_RESULT_EXP_RTAS_BUILD_DEFERRED: ze_result_t = 0x7ff00006;
pub const ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS: ze_result_t = 0x70010000;
pub const ZE_RESULT_ERROR_NOT_AVAILABLE: ze_result_t = 0x70010001;
pub const ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE: ze_result_t = 0x70020000;
pub const ZE_RESULT_WARNING_DROPPED_DATA: ze_result_t = 0x70020001;
pub const ZE_RESULT_ERROR_UNINITIALIZED: ze_result_t = 0x78000001;
pub const ZE_RESULT_ERROR_UNSUPPORTED_VERSION: ze_result_t = 0x78000002;
pub const ZE_RESULT_ERROR_UNSUPPORTED_FEATURE: ze_result_t = 0x78000003;
pub const ZE_RESULT_ERROR_INVALID_ARGUMENT: ze_result_t = 0x78000004;
pub const ZE_RESULT_ERROR_INVALID_NULL_HANDLE: ze_result_t = 0x78000005;
pub const ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE: ze_result_t = 0x78000006;
pub const ZE_RESULT_ERROR_INVALID_NULL_POINTER: ze_result_t = 0x78000007;
pub const ZE_RESULT_ERROR_INVALID_SIZE: ze_result_t = 0x78000008;
pub const ZE_RESULT_ERROR_UNSUPPORTED_SIZE: ze_result_t = 0x78000009;
pub const ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT: ze_result_t = 0x7800000a;
pub const ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT: ze_result_t = 0x7800000b;
pub const ZE_RESULT_ERROR_INVALID_ENUMERATION: ze_result_t = 0x7800000c;
pub const ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION: ze_result_t = 0x7800000d;
pub const ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT: ze_result_t = 0x7800000e;
pub const ZE_RESULT_ERROR_INVALID_NATIVE_BINARY: ze_result_t = 0x7800000f;
pub const ZE_RESULT_ERROR_INVALID_GLOBAL_NAME: ze_result_t = 0x78000010;
pub const ZE_RESULT_ERROR_INVALID_KERNEL_NAME: ze_result_t = 0x78000011;
pub const ZE_RESULT_ERROR_INVALID_FUNCTION_NAME: ze_result_t = 0x78000012;
pub const ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION: ze_result_t = 0x78000013;
pub const ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION: ze_result_t = 0x78000014;
pub const ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX: ze_result_t = 0x78000015;
pub const ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE: ze_result_t = 0x78000016;
pub const ZE_RESULT_ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE: ze_result_t = 0x78000017;
pub const ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED: ze_result_t = 0x78000018;
pub const ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE: ze_result_t = 0x78000019;
pub const ZE_RESULT_ERROR_OVERLAPPING_REGIONS: ze_result_t = 0x7800001a;
pub const ZE_RESULT_WARNING_ACTION_REQUIRED: ze_result_t = 0x7800001b;
pub const ZE_RESULT_ERROR_INVALID_KERNEL_HANDLE: ze_result_t = 0x7800001c;
pub const ZE_RESULT_EXT_RTAS_BUILD_RETRY: ze_result_t = 0x7800001d;
pub const ZE_RESULT_EXT_RTAS_BUILD_DEFERRED: ze_result_t = 0x7800001e;
pub const ZE_RESULT_EXT_ERROR_OPERANDS_INCOMPATIBLE: ze_result_t = 0x7800001f;
pub const ZE_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED: ze_result_t = 0x78000020;
pub const ZE_RESULT_ERROR_ADDRESS_NOT_FOUND: ze_result_t = 0x78000021;
pub const ZE_RESULT_QUERY_TRUE: ze_result_t = 0x78000022;
pub const ZE_RESULT_QUERY_FALSE: ze_result_t = 0x78000023;
pub const ZE_RESULT_ERROR_INVALID_GRAPH: ze_result_t = 0x78000024;
pub const ZE_RESULT_ERROR_GRAPH_CAPTURE_UNSUPPORTED: ze_result_t = 0x78000025;
pub const ZE_RESULT_ERROR_GRAPH_CAPTURE_INVALIDATED: ze_result_t = 0x78000026;
pub const ZE_RESULT_ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT: ze_result_t = 0x78000027;
pub const ZE_RESULT_ERROR_COMMAND_LIST_NOT_CAPTURING: ze_result_t = 0x78000028;
pub const ZE_RESULT_ERROR_GRAPH_UNJOINED_FORKS: ze_result_t = 0x78000029;
pub const ZE_RESULT_ERROR_GRAPH_INTERNAL_EVENT: ze_result_t = 0x7800002a;
pub const ZE_RESULT_ERROR_UNKNOWN: ze_result_t = 0x7ffffffe;
pub type ze_structure_type_t = u32;
pub const ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES: ze_structure_type_t = 0x1;
pub const ZE_STRUCTURE_TYPE_DRIVER_IPC_PROPERTIES: ze_structure_type_t = 0x2;
pub const ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES: ze_structure_type_t = 0x3;
pub const ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES: ze_structure_type_t = 0x4;
pub const ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES: ze_structure_type_t = 0x5;
pub const ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES: ze_structure_type_t = 0x6;
pub const ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES: ze_structure_type_t = 0x7;
pub const ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES: ze_structure_type_t = 0x8;
pub const ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES: ze_structure_type_t = 0x9;
pub const ZE_STRUCTURE_TYPE_DEVICE_IMAGE_PROPERTIES: ze_structure_type_t = 0xa;
pub const ZE_STRUCTURE_TYPE_DEVICE_P2P_PROPERTIES: ze_structure_type_t = 0xb;
pub const ZE_STRUCTURE_TYPE_DEVICE_EXTERNAL_MEMORY_PROPERTIES: ze_structure_type_t = 0xc;
pub const ZE_STRUCTURE_TYPE_CONTEXT_DESC: ze_structure_type_t = 0xd;
pub const ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC: ze_structure_type_t = 0xe;
pub const ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC: ze_structure_type_t = 0xf;
pub const ZE_STRUCTURE_TYPE_EVENT_POOL_DESC: ze_structure_type_t = 0x10;
pub const ZE_STRUCTURE_TYPE_EVENT_DESC: ze_structure_type_t = 0x11;
pub const ZE_STRUCTURE_TYPE_FENCE_DESC: ze_structure_type_t = 0x12;
pub const ZE_STRUCTURE_TYPE_IMAGE_DESC: ze_structure_type_t = 0x13;
pub const ZE_STRUCTURE_TYPE_IMAGE_PROPERTIES: ze_structure_type_t = 0x14;
pub const ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC: ze_structure_type_t = 0x15;
pub const ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC: ze_structure_type_t = 0x16;
pub const ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES: ze_structure_type_t = 0x17;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_DESC: ze_structure_type_t = 0x18;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_FD: ze_structure_type_t = 0x19;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_FD: ze_structure_type_t = 0x1a;
pub const ZE_STRUCTURE_TYPE_MODULE_DESC: ze_structure_type_t = 0x1b;
pub const ZE_STRUCTURE_TYPE_MODULE_PROPERTIES: ze_structure_type_t = 0x1c;
pub const ZE_STRUCTURE_TYPE_KERNEL_DESC: ze_structure_type_t = 0x1d;
pub const ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES: ze_structure_type_t = 0x1e;
pub const ZE_STRUCTURE_TYPE_SAMPLER_DESC: ze_structure_type_t = 0x1f;
pub const ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC: ze_structure_type_t = 0x20;
pub const ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES: ze_structure_type_t = 0x21;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_WIN32: ze_structure_type_t = 0x22;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_WIN32: ze_structure_type_t = 0x23;
pub const ZE_STRUCTURE_TYPE_DEVICE_RAYTRACING_EXT_PROPERTIES: ze_structure_type_t = 0x00010001;
pub const ZE_STRUCTURE_TYPE_RAYTRACING_MEM_ALLOC_EXT_DESC: ze_structure_type_t = 0x10002;
pub const ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES: ze_structure_type_t = 0x10003;
pub const ZE_STRUCTURE_TYPE_CACHE_RESERVATION_EXT_DESC: ze_structure_type_t = 0x10004;
pub const ZE_STRUCTURE_TYPE_EU_COUNT_EXT: ze_structure_type_t = 0x10005;
pub const ZE_STRUCTURE_TYPE_SRGB_EXT_DESC: ze_structure_type_t = 0x10006;
pub const ZE_STRUCTURE_TYPE_LINKAGE_INSPECTION_EXT_DESC: ze_structure_type_t = 0x10007;
pub const ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES: ze_structure_type_t = 0x10008;
pub const ZE_STRUCTURE_TYPE_DRIVER_MEMORY_FREE_EXT_PROPERTIES: ze_structure_type_t = 0x10009;
pub const ZE_STRUCTURE_TYPE_MEMORY_FREE_EXT_DESC: ze_structure_type_t = 0x1000a;
pub const ZE_STRUCTURE_TYPE_MEMORY_COMPRESSION_HINTS_EXT_DESC: ze_structure_type_t = 0x1000b;
pub const ZE_STRUCTURE_TYPE_IMAGE_ALLOCATION_EXT_PROPERTIES: ze_structure_type_t = 0x1000c;
pub const ZE_STRUCTURE_TYPE_DEVICE_LUID_EXT_PROPERTIES: ze_structure_type_t = 0x1000d;
pub const ZE_STRUCTURE_TYPE_DEVICE_MEMORY_EXT_PROPERTIES: ze_structure_type_t = 0x1000e;
pub const ZE_STRUCTURE_TYPE_DEVICE_IP_VERSION_EXT: ze_structure_type_t = 0x1000f;
pub const ZE_STRUCTURE_TYPE_IMAGE_VIEW_PLANAR_EXT_DESC: ze_structure_type_t = 0x10010;
pub const ZE_STRUCTURE_TYPE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_PROPERTIES: ze_structure_type_t =
    0x10011;
pub const ZE_STRUCTURE_TYPE_EVENT_QUERY_KERNEL_TIMESTAMPS_RESULTS_EXT_PROPERTIES:
    ze_structure_type_t = 0x10012;
pub const ZE_STRUCTURE_TYPE_KERNEL_MAX_GROUP_SIZE_EXT_PROPERTIES: ze_structure_type_t = 0x10013;
pub const ZE_STRUCTURE_TYPE_IMAGE_FORMAT_SUPPORT_EXT_PROPERTIES: ze_structure_type_t = 0x10014;
pub const ZE_STRUCTURE_TYPE_DEVICE_READONLY_MEMORY_EXT_PROPERTIES: ze_structure_type_t = 0x10015;
pub const ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXT_DESC: ze_structure_type_t = 0x10016;
pub const ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC: ze_structure_type_t = 0x00020001;
pub const ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC: ze_structure_type_t = 0x00020002;
pub const ZE_STRUCTURE_TYPE_SCHEDULING_HINT_EXP_PROPERTIES: ze_structure_type_t = 0x00020003;
pub const ZE_STRUCTURE_TYPE_SCHEDULING_HINT_EXP_DESC: ze_structure_type_t = 0x00020004;
pub const ZE_STRUCTURE_TYPE_IMAGE_VIEW_PLANAR_EXP_DESC: ze_structure_type_t = 0x00020005;
pub const ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2: ze_structure_type_t = 0x00020006;
pub const ZE_STRUCTURE_TYPE_IMAGE_MEMORY_EXP_PROPERTIES: ze_structure_type_t = 0x00020007;
pub const ZE_STRUCTURE_TYPE_POWER_SAVING_HINT_EXP_DESC: ze_structure_type_t = 0x00020008;
pub const ZE_STRUCTURE_TYPE_COPY_BANDWIDTH_EXP_PROPERTIES: ze_structure_type_t = 0x00020009;
pub const ZE_STRUCTURE_TYPE_DEVICE_P2P_BANDWIDTH_EXP_PROPERTIES: ze_structure_type_t = 0x0002000A;
pub const ZE_STRUCTURE_TYPE_FABRIC_VERTEX_EXP_PROPERTIES: ze_structure_type_t = 0x0002000B;
pub const ZE_STRUCTURE_TYPE_FABRIC_EDGE_EXP_PROPERTIES: ze_structure_type_t = 0x0002000C;
pub const ZE_STRUCTURE_TYPE_MEMORY_SUB_ALLOCATIONS_EXP_PROPERTIES: ze_structure_type_t = 0x0002000D;
pub const ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXP_DESC: ze_structure_type_t = 0x0002000E;
pub const ZE_STRUCTURE_TYPE_RTAS_BUILDER_BUILD_OP_EXP_DESC: ze_structure_type_t = 0x0002000F;
pub const ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXP_PROPERTIES: ze_structure_type_t = 0x00020010;
pub const ZE_STRUCTURE_TYPE_RTAS_PARALLEL_OPERATION_EXP_PROPERTIES: ze_structure_type_t =
    0x00020011;
pub const ZE_STRUCTURE_TYPE_RTAS_DEVICE_EXP_PROPERTIES: ze_structure_type_t = 0x00020012;
pub const ZE_STRUCTURE_TYPE_RTAS_GEOMETRY_AABBS_EXP_CB_PARAMS: ze_structure_type_t = 0x00020013;
pub const ZE_STRUCTURE_TYPE_COUNTER_BASED_EVENT_POOL_EXP_DESC: ze_structure_type_t = 0x00020014;
pub const ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_PROPERTIES: ze_structure_type_t = 0x00020015;
pub const ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_DESC: ze_structure_type_t = 0x00020016;
pub const ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_ID_EXP_DESC: ze_structure_type_t = 0x00020017;
pub const ZE_STRUCTURE_TYPE_MUTABLE_COMMANDS_EXP_DESC: ze_structure_type_t = 0x00020018;
pub const ZE_STRUCTURE_TYPE_MUTABLE_KERNEL_ARGUMENT_EXP_DESC: ze_structure_type_t = 0x00020019;
pub const ZE_STRUCTURE_TYPE_MUTABLE_GROUP_COUNT_EXP_DESC: ze_structure_type_t = 0x0002001A;
pub const ZE_STRUCTURE_TYPE_MUTABLE_GROUP_SIZE_EXP_DESC: ze_structure_type_t = 0x0002001B;
pub const ZE_STRUCTURE_TYPE_MUTABLE_GLOBAL_OFFSET_EXP_DESC: ze_structure_type_t = 0x0002001C;
pub const ZE_STRUCTURE_TYPE_PITCHED_ALLOC_DEVICE_EXP_PROPERTIES: ze_structure_type_t = 0x0002001D;
pub const ZE_STRUCTURE_TYPE_BINDLESS_IMAGE_EXP_DESC: ze_structure_type_t = 0x0002001E;
pub const ZE_STRUCTURE_TYPE_PITCHED_IMAGE_EXP_DESC: ze_structure_type_t = 0x0002001F;
pub const ZE_STRUCTURE_TYPE_MUTABLE_GRAPH_ARGUMENT_EXP_DESC: ze_structure_type_t = 0x00020020;
pub const ZE_STRUCTURE_TYPE_INIT_DRIVER_TYPE_DESC: ze_structure_type_t = 0x00020021;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_EXT_DESC: ze_structure_type_t = 0x00020022;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_WIN32_EXT_DESC: ze_structure_type_t = 0x00020023;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_FD_EXT_DESC: ze_structure_type_t = 0x00020024;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_EXT: ze_structure_type_t = 0x00020025;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_WAIT_PARAMS_EXT: ze_structure_type_t = 0x00020026;
pub const ZE_STRUCTURE_TYPE_DRIVER_DDI_HANDLES_EXT_PROPERTIES: ze_structure_type_t = 0x00020027;
pub const ZE_STRUCTURE_TYPE_DEVICE_CACHELINE_SIZE_EXT: ze_structure_type_t = 0x00020028;
pub const ZE_STRUCTURE_TYPE_DEVICE_VECTOR_WIDTH_PROPERTIES_EXT: ze_structure_type_t = 0x00020029;
pub const ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXT_DESC: ze_structure_type_t = 0x00020030;
pub const ZE_STRUCTURE_TYPE_RTAS_BUILDER_BUILD_OP_EXT_DESC: ze_structure_type_t = 0x00020031;
pub const ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXT_PROPERTIES: ze_structure_type_t = 0x00020032;
pub const ZE_STRUCTURE_TYPE_RTAS_PARALLEL_OPERATION_EXT_PROPERTIES: ze_structure_type_t =
    0x00020033;
pub const ZE_STRUCTURE_TYPE_RTAS_DEVICE_EXT_PROPERTIES: ze_structure_type_t = 0x00020034;
pub const ZE_STRUCTURE_TYPE_RTAS_GEOMETRY_AABBS_EXT_CB_PARAMS: ze_structure_type_t = 0x00020035;
pub const ZE_STRUCTURE_TYPE_COMMAND_LIST_APPEND_PARAM_COOPERATIVE_DESC: ze_structure_type_t =
    0x00020036;
pub const ZE_STRUCTURE_TYPE_EXTERNAL_MEMMAP_SYSMEM_EXT_DESC: ze_structure_type_t = 0x00020037;
pub const ZE_STRUCTURE_TYPE_PITCHED_ALLOC_2DIMAGE_LINEAR_PITCH_EXP_INFO: ze_structure_type_t =
    0x00020038;
pub const ZE_STRUCTURE_TYPE_KERNEL_ALLOCATION_PROPERTIES: ze_structure_type_t = 0x00020039;
pub const ZE_STRUCTURE_TYPE_EVENT_COUNTER_BASED_DESC: ze_structure_type_t = 0x0002003A;
pub const ZE_STRUCTURE_TYPE_EVENT_COUNTER_BASED_EXTERNAL_SYNC_ALLOCATION_DESC: ze_structure_type_t =
    0x0002003B;
pub const ZE_STRUCTURE_TYPE_EVENT_SYNC_MODE_DESC: ze_structure_type_t = 0x0002003C;
pub const ZE_STRUCTURE_TYPE_IPC_MEM_HANDLE_TYPE_EXT_DESC: ze_structure_type_t = 0x0002003D;
pub const ZE_STRUCTURE_TYPE_DEVICE_EVENT_PROPERTIES: ze_structure_type_t = 0x0002003E;
pub const ZE_STRUCTURE_TYPE_EVENT_COUNTER_BASED_EXTERNAL_AGGREGATE_STORAGE_DESC:
    ze_structure_type_t = 0x0002003F;
pub const ZE_STRUCTURE_TYPE_PHYSICAL_MEM_PROPERTIES: ze_structure_type_t = 0x00020040;
pub const ZE_STRUCTURE_TYPE_DEVICE_USABLEMEM_SIZE_EXT_PROPERTIES: ze_structure_type_t = 0x00020041;
pub const ZE_STRUCTURE_TYPE_CUSTOM_PITCH_EXP_DESC: ze_structure_type_t = 0x00020042;
pub const ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_DOTPRODUCT_EXT_PROPERTIES: ze_structure_type_t =
    0x00020043;
pub const ZE_STRUCTURE_TYPE_RUNTIME_REQUIREMENTS_MODULE_DESC: ze_structure_type_t = 0x00020044;
pub const ZE_STRUCTURE_TYPE_RUNTIME_REQUIREMENTS_GRAPH_DESC: ze_structure_type_t = 0x00020045;
pub const ZE_STRUCTURE_TYPE_RUNTIME_REQUIREMENTS_OUTPUT: ze_structure_type_t = 0x00020046;
pub const ZE_STRUCTURE_TYPE_RECORD_REPLAY_GRAPH_EXT_PROPERTIES: ze_structure_type_t = 0x00020047;
pub const ZE_STRUCTURE_TYPE_RECORD_REPLAY_GRAPH_EXT_DUMP_DESC: ze_structure_type_t = 0x00020048;
pub type ze_external_memory_type_flags_t = u32;
pub type ze_external_memory_type_flag_t = u32;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_FD: ze_external_memory_type_flag_t = 1 << 0;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF: ze_external_memory_type_flag_t = 1 << 1;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_WIN32: ze_external_memory_type_flag_t = 1 << 2;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_WIN32_KMT: ze_external_memory_type_flag_t = 1 << 3;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D11_TEXTURE: ze_external_memory_type_flag_t = 1 << 4;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D11_TEXTURE_KMT: ze_external_memory_type_flag_t = 1 << 5;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D12_HEAP: ze_external_memory_type_flag_t = 1 << 6;
pub const ZE_EXTERNAL_MEMORY_TYPE_FLAG_D3D12_RESOURCE: ze_external_memory_type_flag_t = 1 << 7;
pub type ze_bandwidth_unit_t = u32;
pub const ZE_BANDWIDTH_UNIT_UNKNOWN: ze_bandwidth_unit_t = 0;
pub const ZE_BANDWIDTH_UNIT_BYTES_PER_NANOSEC: ze_bandwidth_unit_t = 1;
pub const ZE_BANDWIDTH_UNIT_BYTES_PER_CLOCK: ze_bandwidth_unit_t = 2;
pub type ze_latency_unit_t = u32;
pub const ZE_LATENCY_UNIT_UNKNOWN: ze_latency_unit_t = 0;
pub const ZE_LATENCY_UNIT_NANOSEC: ze_latency_unit_t = 1;
pub const ZE_LATENCY_UNIT_CLOCK: ze_latency_unit_t = 2;
pub const ZE_LATENCY_UNIT_HOP: ze_latency_unit_t = 3;
pub const ZE_MAX_UUID_SIZE: usize = 16;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_uuid_t {
    pub id: [u8; ZE_MAX_UUID_SIZE],
}
structure!(ze_uuid_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_base_cb_params_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
}
structure!(ze_base_cb_params_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_base_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
}
structure!(ze_base_properties_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_base_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
}
structure!(ze_base_desc_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_ipc_event_counter_based_handle_t {
    pub data: [c_char; ZE_MAX_IPC_HANDLE_SIZE],
}
structure!(ze_ipc_event_counter_based_handle_t, size = 64);
pub type ze_init_flags_t = u32;
pub type ze_init_flag_t = u32;
pub const ZE_INIT_FLAG_GPU_ONLY: ze_init_flag_t = 1 << 0;
pub const ZE_INIT_FLAG_VPU_ONLY: ze_init_flag_t = 1 << 1;
pub type ze_init_driver_type_flags_t = u32;
pub type ze_init_driver_type_flag_t = u32;
pub const ZE_INIT_DRIVER_TYPE_FLAG_GPU: ze_init_driver_type_flag_t = 1 << 0;
pub const ZE_INIT_DRIVER_TYPE_FLAG_NPU: ze_init_driver_type_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_init_driver_type_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_init_driver_type_flags_t,
}
structure!(ze_init_driver_type_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_INIT_DRIVER_TYPE_DESC);
pub type ze_api_version_t = u32;
pub const ZE_API_VERSION_1_0: ze_api_version_t = make_version(1, 0);
pub const ZE_API_VERSION_1_1: ze_api_version_t = make_version(1, 1);
pub const ZE_API_VERSION_1_2: ze_api_version_t = make_version(1, 2);
pub const ZE_API_VERSION_1_3: ze_api_version_t = make_version(1, 3);
pub const ZE_API_VERSION_1_4: ze_api_version_t = make_version(1, 4);
pub const ZE_API_VERSION_1_5: ze_api_version_t = make_version(1, 5);
pub const ZE_API_VERSION_1_6: ze_api_version_t = make_version(1, 6);
pub const ZE_API_VERSION_1_7: ze_api_version_t = make_version(1, 7);
pub const ZE_API_VERSION_1_8: ze_api_version_t = make_version(1, 8);
pub const ZE_API_VERSION_1_9: ze_api_version_t = make_version(1, 9);
pub const ZE_API_VERSION_1_10: ze_api_version_t = make_version(1, 10);
pub const ZE_API_VERSION_1_11: ze_api_version_t = make_version(1, 11);
pub const ZE_API_VERSION_1_12: ze_api_version_t = make_version(1, 12);
pub const ZE_API_VERSION_1_13: ze_api_version_t = make_version(1, 13);
pub const ZE_API_VERSION_1_14: ze_api_version_t = make_version(1, 14);
pub const ZE_API_VERSION_1_15: ze_api_version_t = make_version(1, 15);
pub const ZE_API_VERSION_1_16: ze_api_version_t = make_version(1, 16);
pub const ZE_API_VERSION_1_17: ze_api_version_t = make_version(1, 17);
pub const ZE_API_VERSION_CURRENT: ze_api_version_t = make_version(1, 17);
pub const ZE_MAX_DRIVER_UUID_SIZE: usize = 16;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_driver_uuid_t {
    pub id: [u8; ZE_MAX_DRIVER_UUID_SIZE],
}
structure!(ze_driver_uuid_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_driver_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub uuid: ze_driver_uuid_t,
    pub driverVersion: u32,
}
structure!(ze_driver_properties_t, size = 40, stype = ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
pub type ze_ipc_property_flags_t = u32;
pub type ze_ipc_property_flag_t = u32;
pub const ZE_IPC_PROPERTY_FLAG_MEMORY: ze_ipc_property_flag_t = 1 << 0;
pub const ZE_IPC_PROPERTY_FLAG_EVENT_POOL: ze_ipc_property_flag_t = 1 << 1;
pub const ZE_IPC_PROPERTY_FLAG_FABRIC_ACCESSIBLE: ze_ipc_property_flag_t = 1 << 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_driver_ipc_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_ipc_property_flags_t,
}
structure!(ze_driver_ipc_properties_t, size = 24, stype = ZE_STRUCTURE_TYPE_DRIVER_IPC_PROPERTIES);
pub const ZE_MAX_EXTENSION_NAME: usize = 256;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_driver_extension_properties_t {
    pub name: [c_char; ZE_MAX_EXTENSION_NAME],
    pub version: u32,
}
structure!(ze_driver_extension_properties_t, size = 260);
pub type ze_device_type_t = u32;
pub const ZE_DEVICE_TYPE_GPU: ze_device_type_t = 1;
pub const ZE_DEVICE_TYPE_CPU: ze_device_type_t = 2;
pub const ZE_DEVICE_TYPE_FPGA: ze_device_type_t = 3;
pub const ZE_DEVICE_TYPE_MCA: ze_device_type_t = 4;
pub const ZE_DEVICE_TYPE_VPU: ze_device_type_t = 5;
pub const ZE_MAX_DEVICE_UUID_SIZE: usize = 16;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_uuid_t {
    pub id: [u8; ZE_MAX_DEVICE_UUID_SIZE],
}
structure!(ze_device_uuid_t, size = 16);
pub const ZE_MAX_DEVICE_NAME: usize = 256;
pub type ze_device_property_flags_t = u32;
pub type ze_device_property_flag_t = u32;
pub const ZE_DEVICE_PROPERTY_FLAG_INTEGRATED: ze_device_property_flag_t = 1 << 0;
pub const ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE: ze_device_property_flag_t = 1 << 1;
pub const ZE_DEVICE_PROPERTY_FLAG_ECC: ze_device_property_flag_t = 1 << 2;
pub const ZE_DEVICE_PROPERTY_FLAG_ONDEMANDPAGING: ze_device_property_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: ze_device_type_t,
    pub vendorId: u32,
    pub deviceId: u32,
    pub flags: ze_device_property_flags_t,
    pub subdeviceId: u32,
    pub coreClockRate: u32,
    pub maxMemAllocSize: u64,
    pub maxHardwareContexts: u32,
    pub maxCommandQueuePriority: u32,
    pub numThreadsPerEU: u32,
    pub physicalEUSimdWidth: u32,
    pub numEUsPerSubslice: u32,
    pub numSubslicesPerSlice: u32,
    pub numSlices: u32,
    pub timerResolution: u64,
    pub timestampValidBits: u32,
    pub kernelTimestampValidBits: u32,
    pub uuid: ze_device_uuid_t,
    pub name: [c_char; ZE_MAX_DEVICE_NAME],
}
structure!(ze_device_properties_t, size = 368, stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_thread_t {
    pub slice: u32,
    pub subslice: u32,
    pub eu: u32,
    pub thread: u32,
}
structure!(ze_device_thread_t, size = 16);
pub const ZE_SUBGROUPSIZE_COUNT: usize = 8;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_compute_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub maxTotalGroupSize: u32,
    pub maxGroupSizeX: u32,
    pub maxGroupSizeY: u32,
    pub maxGroupSizeZ: u32,
    pub maxGroupCountX: u32,
    pub maxGroupCountY: u32,
    pub maxGroupCountZ: u32,
    pub maxSharedLocalMemory: u32,
    pub numSubGroupSizes: u32,
    pub subGroupSizes: [u32; ZE_SUBGROUPSIZE_COUNT],
}
structure!(
    ze_device_compute_properties_t,
    size = 88,
    stype = ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES
);
pub type ze_device_dp_capability_flags_t = u32;
pub type ze_device_dp_capability_flag_t = u32;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_NON_SYSTOLIC_DPA4_SIMD_ALL:
    ze_device_dp_capability_flag_t = 1 << 0;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_SIMD8: ze_device_dp_capability_flag_t =
    1 << 1;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_SIMD16: ze_device_dp_capability_flag_t =
    1 << 2;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_BDPAS_SIMD16:
    ze_device_dp_capability_flag_t = 1 << 3;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_DEPTH4: ze_device_dp_capability_flag_t =
    1 << 4;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_DPAS_DEPTH8: ze_device_dp_capability_flag_t =
    1 << 5;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_BDPAS_DEPTH8:
    ze_device_dp_capability_flag_t = 1 << 6;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_OUTPUT_MATRIX_ROWCOUNT_UPTO8:
    ze_device_dp_capability_flag_t = 1 << 7;
pub const ZE_DEVICE_DP_CAPABILITY_FLAG_DEVICE_SYSTOLIC_OUTPUT_MATRIX_ROWCOUNT_FIXED8:
    ze_device_dp_capability_flag_t = 1 << 8;
pub type ze_device_input_data_type_flags_t = u32;
pub type ze_device_input_data_type_flag_t = u32;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_TYPE_NONE:
    ze_device_input_data_type_flag_t = 1 << 0;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_ZE_DEVICE_INPUT_DATA_INT8_PACK4_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 1;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_INT4_PACK8_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 2;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_INT2_PACK8_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 3;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_TF32_PACK1_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 4;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_FP16_PACK2_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 5;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_BF16_PACK2_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 6;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_FP8_PACK4_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 7;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_BF8_PACK4_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 8;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_E2M1_PACK8_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 9;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_E3M0_PACK8_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 10;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_INT8_PACK4_PER_SIMD_LANE:
    ze_device_input_data_type_flag_t = 1 << 11;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UINT8:
    ze_device_input_data_type_flag_t = 1 << 12;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UE5M3:
    ze_device_input_data_type_flag_t = 1 << 13;
pub const ZE_DEVICE_INPUT_DATA_TYPE_FLAG_DEVICE_INPUT_DATA_SCALING_UE4M3:
    ze_device_input_data_type_flag_t = 1 << 14;
pub type ze_device_output_data_type_flags_t = u32;
pub type ze_device_output_data_type_flag_t = u32;
pub const ZE_DEVICE_OUTPUT_DATA_TYPE_FLAG_DEVICE_OUTPUT_DATA_INT32:
    ze_device_output_data_type_flag_t = 1 << 0;
pub const ZE_DEVICE_OUTPUT_DATA_TYPE_FLAG_DEVICE_OUTPUT_DATA_FP32:
    ze_device_output_data_type_flag_t = 1 << 1;
pub const ZE_DEVICE_OUTPUT_DATA_TYPE_FLAG_DEVICE_OUTPUT_DATA_FP16:
    ze_device_output_data_type_flag_t = 1 << 2;
pub const ZE_DEVICE_OUTPUT_DATA_TYPE_FLAG_DEVICE_OUTPUT_DATA_BF16:
    ze_device_output_data_type_flag_t = 1 << 3;
pub const ZE_DEVICE_COMPUTE_DOTPRODUCT_PROPERTIES_EXT_NAME: &CStr =
    c"ZE_extension_device_compute_dotproduct_ext_properties";
pub type ze_device_compute_dotproduct_properties_ext_version_t = u32;
pub const ZE_DEVICE_COMPUTE_DOTPRODUCT_PROPERTIES_EXT_VERSION_1_0:
    ze_device_compute_dotproduct_properties_ext_version_t = make_version(1, 0);
pub const ZE_DEVICE_COMPUTE_DOTPRODUCT_PROPERTIES_EXT_VERSION_CURRENT:
    ze_device_compute_dotproduct_properties_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_compute_dotproduct_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub dp_caps: ze_device_dp_capability_flags_t,
    pub dpv4_input_types: ze_device_input_data_type_flags_t,
    pub dpv4_output_types: ze_device_output_data_type_flags_t,
    pub dpas_input_types: ze_device_input_data_type_flags_t,
    pub dpas_output_types: ze_device_output_data_type_flags_t,
    pub bdpas_input_types: ze_device_input_data_type_flags_t,
    pub bdpas_output_types: ze_device_output_data_type_flags_t,
}
structure!(
    ze_device_compute_dotproduct_ext_properties_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_DOTPRODUCT_EXT_PROPERTIES
);
pub const ZE_MAX_NATIVE_KERNEL_UUID_SIZE: usize = 16;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_native_kernel_uuid_t {
    pub id: [u8; ZE_MAX_NATIVE_KERNEL_UUID_SIZE],
}
structure!(ze_native_kernel_uuid_t, size = 16);
pub type ze_device_module_flags_t = u32;
pub type ze_device_module_flag_t = u32;
pub const ZE_DEVICE_MODULE_FLAG_FP16: ze_device_module_flag_t = 1 << 0;
pub const ZE_DEVICE_MODULE_FLAG_FP64: ze_device_module_flag_t = 1 << 1;
pub const ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS: ze_device_module_flag_t = 1 << 2;
pub const ZE_DEVICE_MODULE_FLAG_DP4A: ze_device_module_flag_t = 1 << 3;
pub type ze_device_fp_flags_t = u32;
pub type ze_device_fp_flag_t = u32;
pub const ZE_DEVICE_FP_FLAG_DENORM: ze_device_fp_flag_t = 1 << 0;
pub const ZE_DEVICE_FP_FLAG_INF_NAN: ze_device_fp_flag_t = 1 << 1;
pub const ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST: ze_device_fp_flag_t = 1 << 2;
pub const ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO: ze_device_fp_flag_t = 1 << 3;
pub const ZE_DEVICE_FP_FLAG_ROUND_TO_INF: ze_device_fp_flag_t = 1 << 4;
pub const ZE_DEVICE_FP_FLAG_FMA: ze_device_fp_flag_t = 1 << 5;
pub const ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT: ze_device_fp_flag_t = 1 << 6;
pub const ZE_DEVICE_FP_FLAG_SOFT_FLOAT: ze_device_fp_flag_t = 1 << 7;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_module_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub spirvVersionSupported: u32,
    pub flags: ze_device_module_flags_t,
    pub fp16flags: ze_device_fp_flags_t,
    pub fp32flags: ze_device_fp_flags_t,
    pub fp64flags: ze_device_fp_flags_t,
    pub maxArgumentsSize: u32,
    pub printfBufferSize: u32,
    pub nativeKernelSupported: ze_native_kernel_uuid_t,
}
structure!(
    ze_device_module_properties_t,
    size = 64,
    stype = ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES
);
pub type ze_command_queue_group_property_flags_t = u32;
pub type ze_command_queue_group_property_flag_t = u32;
pub const ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE: ze_command_queue_group_property_flag_t =
    1 << 0;
pub const ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY: ze_command_queue_group_property_flag_t =
    1 << 1;
pub const ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS:
    ze_command_queue_group_property_flag_t = 1 << 2;
pub const ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_METRICS: ze_command_queue_group_property_flag_t =
    1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_command_queue_group_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_command_queue_group_property_flags_t,
    pub maxMemoryFillPatternSize: usize,
    pub numQueues: u32,
}
structure!(
    ze_command_queue_group_properties_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES
);
pub type ze_device_memory_property_flags_t = u32;
pub type ze_device_memory_property_flag_t = u32;
pub const ZE_DEVICE_MEMORY_PROPERTY_FLAG_TBD: ze_device_memory_property_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_memory_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_device_memory_property_flags_t,
    pub maxClockRate: u32,
    pub maxBusWidth: u32,
    pub totalSize: u64,
    pub name: [c_char; ZE_MAX_DEVICE_NAME],
}
structure!(
    ze_device_memory_properties_t,
    size = 296,
    stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES
);
pub type ze_memory_access_cap_flags_t = u32;
pub type ze_memory_access_cap_flag_t = u32;
pub const ZE_MEMORY_ACCESS_CAP_FLAG_RW: ze_memory_access_cap_flag_t = 1 << 0;
pub const ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC: ze_memory_access_cap_flag_t = 1 << 1;
pub const ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT: ze_memory_access_cap_flag_t = 1 << 2;
pub const ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC: ze_memory_access_cap_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_memory_access_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub hostAllocCapabilities: ze_memory_access_cap_flags_t,
    pub deviceAllocCapabilities: ze_memory_access_cap_flags_t,
    pub sharedSingleDeviceAllocCapabilities: ze_memory_access_cap_flags_t,
    pub sharedCrossDeviceAllocCapabilities: ze_memory_access_cap_flags_t,
    pub sharedSystemAllocCapabilities: ze_memory_access_cap_flags_t,
}
structure!(
    ze_device_memory_access_properties_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES
);
pub type ze_device_cache_property_flags_t = u32;
pub type ze_device_cache_property_flag_t = u32;
pub const ZE_DEVICE_CACHE_PROPERTY_FLAG_USER_CONTROL: ze_device_cache_property_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_cache_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_device_cache_property_flags_t,
    pub cacheSize: usize,
}
structure!(
    ze_device_cache_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_image_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub maxImageDims1D: u32,
    pub maxImageDims2D: u32,
    pub maxImageDims3D: u32,
    pub maxImageBufferSize: u64,
    pub maxImageArraySlices: u32,
    pub maxSamplers: u32,
    pub maxReadImageArgs: u32,
    pub maxWriteImageArgs: u32,
}
structure!(
    ze_device_image_properties_t,
    size = 56,
    stype = ZE_STRUCTURE_TYPE_DEVICE_IMAGE_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_external_memory_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub memoryAllocationImportTypes: ze_external_memory_type_flags_t,
    pub memoryAllocationExportTypes: ze_external_memory_type_flags_t,
    pub imageImportTypes: ze_external_memory_type_flags_t,
    pub imageExportTypes: ze_external_memory_type_flags_t,
}
structure!(
    ze_device_external_memory_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_DEVICE_EXTERNAL_MEMORY_PROPERTIES
);
pub type ze_device_p2p_property_flags_t = u32;
pub type ze_device_p2p_property_flag_t = u32;
pub const ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS: ze_device_p2p_property_flag_t = 1 << 0;
pub const ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS: ze_device_p2p_property_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_p2p_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_device_p2p_property_flags_t,
}
structure!(ze_device_p2p_properties_t, size = 24, stype = ZE_STRUCTURE_TYPE_DEVICE_P2P_PROPERTIES);
pub type ze_device_event_properties_flags_t = u32;
pub type ze_device_event_properties_flag_t = u32;
pub const ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_EXTERNAL_AGGREGATE_STORAGE:
    ze_device_event_properties_flag_t = 1 << 0;
pub const ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_IPC: ze_device_event_properties_flag_t =
    1 << 1;
pub const ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_EXTERNAL_SYNC_ALLOCATION:
    ze_device_event_properties_flag_t = 1 << 2;
pub const ZE_DEVICE_EVENT_PROPERTIES_FLAG_COUNTER_BASED_EXTERNAL_INTERRUPT_WAIT:
    ze_device_event_properties_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_event_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_device_event_properties_flags_t,
}
structure!(
    ze_device_event_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DEVICE_EVENT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_runtime_requirements_module_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub requirementsSrc: ze_module_handle_t,
}
structure!(
    ze_runtime_requirements_module_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RUNTIME_REQUIREMENTS_MODULE_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_runtime_requirements_graph_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub requirementsSrc: ze_graph_handle_t,
}
structure!(
    ze_runtime_requirements_graph_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RUNTIME_REQUIREMENTS_GRAPH_DESC
);
pub type ze_validate_runtime_requirements_result_t = u32;
pub const ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_NOT_APPLICABLE:
    ze_validate_runtime_requirements_result_t = 0;
pub const ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_REQUIREMENTS_MET:
    ze_validate_runtime_requirements_result_t = 1;
pub const ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_REQUIREMENTS_MET_RECOMPILATION_ADVISABLE:
    ze_validate_runtime_requirements_result_t = 2;
pub const ZE_VALIDATE_RUNTIME_REQUIREMENTS_RESULT_REQUIREMENTS_NOT_MET:
    ze_validate_runtime_requirements_result_t = 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_validate_runtime_requirements_output_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub result: ze_validate_runtime_requirements_result_t,
}
structure!(
    ze_validate_runtime_requirements_output_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RUNTIME_REQUIREMENTS_OUTPUT
);
pub type ze_context_flags_t = u32;
pub type ze_context_flag_t = u32;
pub const ZE_CONTEXT_FLAG_TBD: ze_context_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_context_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_context_flags_t,
}
structure!(ze_context_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC);
pub type ze_command_queue_flags_t = u32;
pub type ze_command_queue_flag_t = u32;
pub const ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY: ze_command_queue_flag_t = 1 << 0;
pub const ZE_COMMAND_QUEUE_FLAG_IN_ORDER: ze_command_queue_flag_t = 1 << 1;
pub const ZE_COMMAND_QUEUE_FLAG_COPY_OFFLOAD_HINT: ze_command_queue_flag_t = 1 << 2;
pub type ze_command_queue_mode_t = u32;
pub const ZE_COMMAND_QUEUE_MODE_DEFAULT: ze_command_queue_mode_t = 0;
pub const ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS: ze_command_queue_mode_t = 1;
pub const ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS: ze_command_queue_mode_t = 2;
pub type ze_command_queue_priority_t = u32;
pub const ZE_COMMAND_QUEUE_PRIORITY_NORMAL: ze_command_queue_priority_t = 0;
pub const ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW: ze_command_queue_priority_t = 1;
pub const ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH: ze_command_queue_priority_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_command_queue_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub ordinal: u32,
    pub index: u32,
    pub flags: ze_command_queue_flags_t,
    pub mode: ze_command_queue_mode_t,
    pub priority: ze_command_queue_priority_t,
}
structure!(ze_command_queue_desc_t, size = 40, stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
pub type ze_command_list_flags_t = u32;
pub type ze_command_list_flag_t = u32;
pub const ZE_COMMAND_LIST_FLAG_RELAXED_ORDERING: ze_command_list_flag_t = 1 << 0;
pub const ZE_COMMAND_LIST_FLAG_MAXIMIZE_THROUGHPUT: ze_command_list_flag_t = 1 << 1;
pub const ZE_COMMAND_LIST_FLAG_EXPLICIT_ONLY: ze_command_list_flag_t = 1 << 2;
pub const ZE_COMMAND_LIST_FLAG_IN_ORDER: ze_command_list_flag_t = 1 << 3;
pub const ZE_COMMAND_LIST_FLAG_EXP_CLONEABLE: ze_command_list_flag_t = 1 << 4;
pub const ZE_COMMAND_LIST_FLAG_COPY_OFFLOAD_HINT: ze_command_list_flag_t = 1 << 5;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_command_list_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub commandQueueGroupOrdinal: u32,
    pub flags: ze_command_list_flags_t,
}
structure!(ze_command_list_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_copy_region_t {
    pub originX: u32,
    pub originY: u32,
    pub originZ: u32,
    pub width: u32,
    pub height: u32,
    pub depth: u32,
}
structure!(ze_copy_region_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_region_t {
    pub originX: u32,
    pub originY: u32,
    pub originZ: u32,
    pub width: u32,
    pub height: u32,
    pub depth: u32,
}
structure!(ze_image_region_t, size = 24);
pub type ze_memory_advice_t = u32;
pub const ZE_MEMORY_ADVICE_SET_READ_MOSTLY: ze_memory_advice_t = 0;
pub const ZE_MEMORY_ADVICE_CLEAR_READ_MOSTLY: ze_memory_advice_t = 1;
pub const ZE_MEMORY_ADVICE_SET_PREFERRED_LOCATION: ze_memory_advice_t = 2;
pub const ZE_MEMORY_ADVICE_CLEAR_PREFERRED_LOCATION: ze_memory_advice_t = 3;
pub const ZE_MEMORY_ADVICE_SET_NON_ATOMIC_MOSTLY: ze_memory_advice_t = 4;
pub const ZE_MEMORY_ADVICE_CLEAR_NON_ATOMIC_MOSTLY: ze_memory_advice_t = 5;
pub const ZE_MEMORY_ADVICE_BIAS_CACHED: ze_memory_advice_t = 6;
pub const ZE_MEMORY_ADVICE_BIAS_UNCACHED: ze_memory_advice_t = 7;
pub const ZE_MEMORY_ADVICE_SET_SYSTEM_MEMORY_PREFERRED_LOCATION: ze_memory_advice_t = 8;
pub const ZE_MEMORY_ADVICE_CLEAR_SYSTEM_MEMORY_PREFERRED_LOCATION: ze_memory_advice_t = 9;
pub type ze_event_pool_flags_t = u32;
pub type ze_event_pool_flag_t = u32;
pub const ZE_EVENT_POOL_FLAG_HOST_VISIBLE: ze_event_pool_flag_t = 1 << 0;
pub const ZE_EVENT_POOL_FLAG_IPC: ze_event_pool_flag_t = 1 << 1;
pub const ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP: ze_event_pool_flag_t = 1 << 2;
pub const ZE_EVENT_POOL_FLAG_KERNEL_MAPPED_TIMESTAMP: ze_event_pool_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_pool_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_event_pool_flags_t,
    pub count: u32,
}
structure!(ze_event_pool_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
pub type ze_event_scope_flags_t = u32;
pub type ze_event_scope_flag_t = u32;
pub const ZE_EVENT_SCOPE_FLAG_SUBDEVICE: ze_event_scope_flag_t = 1 << 0;
pub const ZE_EVENT_SCOPE_FLAG_DEVICE: ze_event_scope_flag_t = 1 << 1;
pub const ZE_EVENT_SCOPE_FLAG_HOST: ze_event_scope_flag_t = 1 << 2;
pub type ze_event_counter_based_flags_t = u32;
pub type ze_event_counter_based_flag_t = u32;
pub const ZE_EVENT_COUNTER_BASED_FLAG_IMMEDIATE: ze_event_counter_based_flag_t = 1 << 0;
pub const ZE_EVENT_COUNTER_BASED_FLAG_NON_IMMEDIATE: ze_event_counter_based_flag_t = 1 << 1;
pub const ZE_EVENT_COUNTER_BASED_FLAG_HOST_VISIBLE: ze_event_counter_based_flag_t = 1 << 2;
pub const ZE_EVENT_COUNTER_BASED_FLAG_IPC: ze_event_counter_based_flag_t = 1 << 3;
pub const ZE_EVENT_COUNTER_BASED_FLAG_DEVICE_TIMESTAMP: ze_event_counter_based_flag_t = 1 << 4;
pub const ZE_EVENT_COUNTER_BASED_FLAG_HOST_TIMESTAMP: ze_event_counter_based_flag_t = 1 << 5;
pub const ZE_EVENT_COUNTER_BASED_FLAG_GRAPH_EXTERNAL: ze_event_counter_based_flag_t = 1 << 6;
pub type ze_event_sync_mode_flags_t = u32;
pub type ze_event_sync_mode_flag_t = u32;
pub const ZE_EVENT_SYNC_MODE_FLAG_LOW_POWER_WAIT: ze_event_sync_mode_flag_t = 1 << 0;
pub const ZE_EVENT_SYNC_MODE_FLAG_SIGNAL_INTERRUPT: ze_event_sync_mode_flag_t = 1 << 1;
pub const ZE_EVENT_SYNC_MODE_FLAG_EXTERNAL_INTERRUPT_WAIT: ze_event_sync_mode_flag_t = 1 << 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_sync_mode_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub syncModeFlags: ze_event_sync_mode_flags_t,
    pub externalInterruptId: u32,
}
structure!(ze_event_sync_mode_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_EVENT_SYNC_MODE_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub index: u32,
    pub signal: ze_event_scope_flags_t,
    pub wait: ze_event_scope_flags_t,
}
structure!(ze_event_desc_t, size = 32, stype = ZE_STRUCTURE_TYPE_EVENT_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_counter_based_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_event_counter_based_flags_t,
    pub signal: ze_event_scope_flags_t,
    pub wait: ze_event_scope_flags_t,
}
structure!(
    ze_event_counter_based_desc_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_EVENT_COUNTER_BASED_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_counter_based_external_sync_allocation_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub deviceAddress: *mut u64,
    pub hostAddress: *mut u64,
    pub completionValue: u64,
}
structure!(
    ze_event_counter_based_external_sync_allocation_desc_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_EVENT_COUNTER_BASED_EXTERNAL_SYNC_ALLOCATION_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_counter_based_external_aggregate_storage_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub deviceAddress: *mut u64,
    pub incrementValue: u64,
    pub completionValue: u64,
}
structure!(
    ze_event_counter_based_external_aggregate_storage_desc_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_EVENT_COUNTER_BASED_EXTERNAL_AGGREGATE_STORAGE_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_timestamp_data_t {
    pub kernelStart: u64,
    pub kernelEnd: u64,
}
structure!(ze_kernel_timestamp_data_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_timestamp_result_t {
    pub global: ze_kernel_timestamp_data_t,
    pub context: ze_kernel_timestamp_data_t,
}
structure!(ze_kernel_timestamp_result_t, size = 32);
pub type ze_fence_flags_t = u32;
pub type ze_fence_flag_t = u32;
pub const ZE_FENCE_FLAG_SIGNALED: ze_fence_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_fence_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_fence_flags_t,
}
structure!(ze_fence_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_FENCE_DESC);
pub type ze_image_flags_t = u32;
pub type ze_image_flag_t = u32;
pub const ZE_IMAGE_FLAG_KERNEL_WRITE: ze_image_flag_t = 1 << 0;
pub const ZE_IMAGE_FLAG_BIAS_UNCACHED: ze_image_flag_t = 1 << 1;
pub type ze_image_type_t = u32;
pub const ZE_IMAGE_TYPE_1D: ze_image_type_t = 0;
pub const ZE_IMAGE_TYPE_1DARRAY: ze_image_type_t = 1;
pub const ZE_IMAGE_TYPE_2D: ze_image_type_t = 2;
pub const ZE_IMAGE_TYPE_2DARRAY: ze_image_type_t = 3;
pub const ZE_IMAGE_TYPE_3D: ze_image_type_t = 4;
pub const ZE_IMAGE_TYPE_BUFFER: ze_image_type_t = 5;
pub type ze_image_format_layout_t = u32;
pub const ZE_IMAGE_FORMAT_LAYOUT_8: ze_image_format_layout_t = 0;
pub const ZE_IMAGE_FORMAT_LAYOUT_16: ze_image_format_layout_t = 1;
pub const ZE_IMAGE_FORMAT_LAYOUT_32: ze_image_format_layout_t = 2;
pub const ZE_IMAGE_FORMAT_LAYOUT_8_8: ze_image_format_layout_t = 3;
pub const ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8: ze_image_format_layout_t = 4;
pub const ZE_IMAGE_FORMAT_LAYOUT_16_16: ze_image_format_layout_t = 5;
pub const ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16: ze_image_format_layout_t = 6;
pub const ZE_IMAGE_FORMAT_LAYOUT_32_32: ze_image_format_layout_t = 7;
pub const ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32: ze_image_format_layout_t = 8;
pub const ZE_IMAGE_FORMAT_LAYOUT_10_10_10_2: ze_image_format_layout_t = 9;
pub const ZE_IMAGE_FORMAT_LAYOUT_11_11_10: ze_image_format_layout_t = 10;
pub const ZE_IMAGE_FORMAT_LAYOUT_5_6_5: ze_image_format_layout_t = 11;
pub const ZE_IMAGE_FORMAT_LAYOUT_5_5_5_1: ze_image_format_layout_t = 12;
pub const ZE_IMAGE_FORMAT_LAYOUT_4_4_4_4: ze_image_format_layout_t = 13;
pub const ZE_IMAGE_FORMAT_LAYOUT_Y8: ze_image_format_layout_t = 14;
pub const ZE_IMAGE_FORMAT_LAYOUT_NV12: ze_image_format_layout_t = 15;
pub const ZE_IMAGE_FORMAT_LAYOUT_YUYV: ze_image_format_layout_t = 16;
pub const ZE_IMAGE_FORMAT_LAYOUT_VYUY: ze_image_format_layout_t = 17;
pub const ZE_IMAGE_FORMAT_LAYOUT_YVYU: ze_image_format_layout_t = 18;
pub const ZE_IMAGE_FORMAT_LAYOUT_UYVY: ze_image_format_layout_t = 19;
pub const ZE_IMAGE_FORMAT_LAYOUT_AYUV: ze_image_format_layout_t = 20;
pub const ZE_IMAGE_FORMAT_LAYOUT_P010: ze_image_format_layout_t = 21;
pub const ZE_IMAGE_FORMAT_LAYOUT_Y410: ze_image_format_layout_t = 22;
pub const ZE_IMAGE_FORMAT_LAYOUT_P012: ze_image_format_layout_t = 23;
pub const ZE_IMAGE_FORMAT_LAYOUT_Y16: ze_image_format_layout_t = 24;
pub const ZE_IMAGE_FORMAT_LAYOUT_P016: ze_image_format_layout_t = 25;
pub const ZE_IMAGE_FORMAT_LAYOUT_Y216: ze_image_format_layout_t = 26;
pub const ZE_IMAGE_FORMAT_LAYOUT_P216: ze_image_format_layout_t = 27;
pub const ZE_IMAGE_FORMAT_LAYOUT_P8: ze_image_format_layout_t = 28;
pub const ZE_IMAGE_FORMAT_LAYOUT_YUY2: ze_image_format_layout_t = 29;
pub const ZE_IMAGE_FORMAT_LAYOUT_A8P8: ze_image_format_layout_t = 30;
pub const ZE_IMAGE_FORMAT_LAYOUT_IA44: ze_image_format_layout_t = 31;
pub const ZE_IMAGE_FORMAT_LAYOUT_AI44: ze_image_format_layout_t = 32;
pub const ZE_IMAGE_FORMAT_LAYOUT_Y416: ze_image_format_layout_t = 33;
pub const ZE_IMAGE_FORMAT_LAYOUT_Y210: ze_image_format_layout_t = 34;
pub const ZE_IMAGE_FORMAT_LAYOUT_I420: ze_image_format_layout_t = 35;
pub const ZE_IMAGE_FORMAT_LAYOUT_YV12: ze_image_format_layout_t = 36;
pub const ZE_IMAGE_FORMAT_LAYOUT_400P: ze_image_format_layout_t = 37;
pub const ZE_IMAGE_FORMAT_LAYOUT_422H: ze_image_format_layout_t = 38;
pub const ZE_IMAGE_FORMAT_LAYOUT_422V: ze_image_format_layout_t = 39;
pub const ZE_IMAGE_FORMAT_LAYOUT_444P: ze_image_format_layout_t = 40;
pub const ZE_IMAGE_FORMAT_LAYOUT_RGBP: ze_image_format_layout_t = 41;
pub const ZE_IMAGE_FORMAT_LAYOUT_BRGP: ze_image_format_layout_t = 42;
pub const ZE_IMAGE_FORMAT_LAYOUT_8_8_8: ze_image_format_layout_t = 43;
pub const ZE_IMAGE_FORMAT_LAYOUT_16_16_16: ze_image_format_layout_t = 44;
pub const ZE_IMAGE_FORMAT_LAYOUT_32_32_32: ze_image_format_layout_t = 45;
pub type ze_image_format_type_t = u32;
pub const ZE_IMAGE_FORMAT_TYPE_UINT: ze_image_format_type_t = 0;
pub const ZE_IMAGE_FORMAT_TYPE_SINT: ze_image_format_type_t = 1;
pub const ZE_IMAGE_FORMAT_TYPE_UNORM: ze_image_format_type_t = 2;
pub const ZE_IMAGE_FORMAT_TYPE_SNORM: ze_image_format_type_t = 3;
pub const ZE_IMAGE_FORMAT_TYPE_FLOAT: ze_image_format_type_t = 4;
pub type ze_image_format_swizzle_t = u32;
pub const ZE_IMAGE_FORMAT_SWIZZLE_R: ze_image_format_swizzle_t = 0;
pub const ZE_IMAGE_FORMAT_SWIZZLE_G: ze_image_format_swizzle_t = 1;
pub const ZE_IMAGE_FORMAT_SWIZZLE_B: ze_image_format_swizzle_t = 2;
pub const ZE_IMAGE_FORMAT_SWIZZLE_A: ze_image_format_swizzle_t = 3;
pub const ZE_IMAGE_FORMAT_SWIZZLE_0: ze_image_format_swizzle_t = 4;
pub const ZE_IMAGE_FORMAT_SWIZZLE_1: ze_image_format_swizzle_t = 5;
pub const ZE_IMAGE_FORMAT_SWIZZLE_X: ze_image_format_swizzle_t = 6;
pub const ZE_IMAGE_FORMAT_SWIZZLE_D: ze_image_format_swizzle_t = 7;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_format_t {
    pub layout: ze_image_format_layout_t,
    pub type_: ze_image_format_type_t,
    pub x: ze_image_format_swizzle_t,
    pub y: ze_image_format_swizzle_t,
    pub z: ze_image_format_swizzle_t,
    pub w: ze_image_format_swizzle_t,
}
structure!(ze_image_format_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_image_flags_t,
    pub type_: ze_image_type_t,
    pub format: ze_image_format_t,
    pub width: u64,
    pub height: u32,
    pub depth: u32,
    pub arraylevels: u32,
    pub miplevels: u32,
}
structure!(ze_image_desc_t, size = 72, stype = ZE_STRUCTURE_TYPE_IMAGE_DESC);
pub type ze_image_sampler_filter_flags_t = u32;
pub type ze_image_sampler_filter_flag_t = u32;
pub const ZE_IMAGE_SAMPLER_FILTER_FLAG_POINT: ze_image_sampler_filter_flag_t = 1 << 0;
pub const ZE_IMAGE_SAMPLER_FILTER_FLAG_LINEAR: ze_image_sampler_filter_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub samplerFilterFlags: ze_image_sampler_filter_flags_t,
}
structure!(ze_image_properties_t, size = 24, stype = ZE_STRUCTURE_TYPE_IMAGE_PROPERTIES);
pub type ze_device_mem_alloc_flags_t = u32;
pub type ze_device_mem_alloc_flag_t = u32;
pub const ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_CACHED: ze_device_mem_alloc_flag_t = 1 << 0;
pub const ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_UNCACHED: ze_device_mem_alloc_flag_t = 1 << 1;
pub const ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT: ze_device_mem_alloc_flag_t = 1 << 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_mem_alloc_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_device_mem_alloc_flags_t,
    pub ordinal: u32,
}
structure!(ze_device_mem_alloc_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
pub type ze_host_mem_alloc_flags_t = u32;
pub type ze_host_mem_alloc_flag_t = u32;
pub const ZE_HOST_MEM_ALLOC_FLAG_BIAS_CACHED: ze_host_mem_alloc_flag_t = 1 << 0;
pub const ZE_HOST_MEM_ALLOC_FLAG_BIAS_UNCACHED: ze_host_mem_alloc_flag_t = 1 << 1;
pub const ZE_HOST_MEM_ALLOC_FLAG_BIAS_WRITE_COMBINED: ze_host_mem_alloc_flag_t = 1 << 2;
pub const ZE_HOST_MEM_ALLOC_FLAG_BIAS_INITIAL_PLACEMENT: ze_host_mem_alloc_flag_t = 1 << 3;
pub const ZE_HOST_MEM_ALLOC_FLAG_MEM_READ_ONLY: ze_host_mem_alloc_flag_t = 1 << 4;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_host_mem_alloc_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_host_mem_alloc_flags_t,
}
structure!(ze_host_mem_alloc_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
pub type ze_memory_type_t = u32;
pub const ZE_MEMORY_TYPE_UNKNOWN: ze_memory_type_t = 0;
pub const ZE_MEMORY_TYPE_HOST: ze_memory_type_t = 1;
pub const ZE_MEMORY_TYPE_DEVICE: ze_memory_type_t = 2;
pub const ZE_MEMORY_TYPE_SHARED: ze_memory_type_t = 3;
pub const ZE_MEMORY_TYPE_HOST_IMPORTED: ze_memory_type_t = 4;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_memory_allocation_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: ze_memory_type_t,
    pub id: u64,
    pub pageSize: u64,
}
structure!(
    ze_memory_allocation_properties_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES
);
pub type ze_ipc_memory_flags_t = u32;
pub type ze_ipc_memory_flag_t = u32;
pub const ZE_IPC_MEMORY_FLAG_BIAS_CACHED: ze_ipc_memory_flag_t = 1 << 0;
pub const ZE_IPC_MEMORY_FLAG_BIAS_UNCACHED: ze_ipc_memory_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_memory_export_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_external_memory_type_flags_t,
}
structure!(
    ze_external_memory_export_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_memory_import_fd_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_external_memory_type_flags_t,
    pub fd: c_int,
}
structure!(
    ze_external_memory_import_fd_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_FD
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_memory_export_fd_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_external_memory_type_flags_t,
    pub fd: c_int,
}
structure!(
    ze_external_memory_export_fd_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_FD
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_memory_import_win32_handle_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_external_memory_type_flags_t,
    pub handle: *mut c_void,
    pub name: *const c_void,
}
structure!(
    ze_external_memory_import_win32_handle_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_WIN32
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_memory_export_win32_handle_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_external_memory_type_flags_t,
    pub handle: *mut c_void,
}
structure!(
    ze_external_memory_export_win32_handle_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_WIN32
);
pub type ze_memory_atomic_attr_exp_flags_t = u32;
pub type ze_memory_atomic_attr_exp_flag_t = u32;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_ATOMICS: ze_memory_atomic_attr_exp_flag_t = 1 << 0;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_HOST_ATOMICS: ze_memory_atomic_attr_exp_flag_t = 1 << 1;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_HOST_ATOMICS: ze_memory_atomic_attr_exp_flag_t = 1 << 2;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_DEVICE_ATOMICS: ze_memory_atomic_attr_exp_flag_t =
    1 << 3;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_DEVICE_ATOMICS: ze_memory_atomic_attr_exp_flag_t = 1 << 4;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_NO_SYSTEM_ATOMICS: ze_memory_atomic_attr_exp_flag_t =
    1 << 5;
pub const ZE_MEMORY_ATOMIC_ATTR_EXP_FLAG_SYSTEM_ATOMICS: ze_memory_atomic_attr_exp_flag_t = 1 << 6;
pub type ze_module_format_t = u32;
pub const ZE_MODULE_FORMAT_IL_SPIRV: ze_module_format_t = 0;
pub const ZE_MODULE_FORMAT_NATIVE: ze_module_format_t = 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_module_constants_t {
    pub numConstants: u32,
    pub pConstantIds: *const u32,
    pub pConstantValues: *mut *const c_void,
}
structure!(ze_module_constants_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_module_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub format: ze_module_format_t,
    pub inputSize: usize,
    pub pInputModule: *const u8,
    pub pBuildFlags: *const c_char,
    pub pConstants: *const ze_module_constants_t,
}
structure!(ze_module_desc_t, size = 56, stype = ZE_STRUCTURE_TYPE_MODULE_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_command_list_append_launch_kernel_param_cooperative_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub isCooperative: ze_bool_t,
}
structure!(
    ze_command_list_append_launch_kernel_param_cooperative_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_APPEND_PARAM_COOPERATIVE_DESC
);
pub type ze_module_property_flags_t = u32;
pub type ze_module_property_flag_t = u32;
pub const ZE_MODULE_PROPERTY_FLAG_IMPORTS: ze_module_property_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_module_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_module_property_flags_t,
}
structure!(ze_module_properties_t, size = 24, stype = ZE_STRUCTURE_TYPE_MODULE_PROPERTIES);
pub type ze_kernel_flags_t = u32;
pub type ze_kernel_flag_t = u32;
pub const ZE_KERNEL_FLAG_FORCE_RESIDENCY: ze_kernel_flag_t = 1 << 0;
pub const ZE_KERNEL_FLAG_EXPLICIT_RESIDENCY: ze_kernel_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_kernel_flags_t,
    pub pKernelName: *const c_char,
}
structure!(ze_kernel_desc_t, size = 32, stype = ZE_STRUCTURE_TYPE_KERNEL_DESC);
pub type ze_kernel_indirect_access_flags_t = u32;
pub type ze_kernel_indirect_access_flag_t = u32;
pub const ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST: ze_kernel_indirect_access_flag_t = 1 << 0;
pub const ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE: ze_kernel_indirect_access_flag_t = 1 << 1;
pub const ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED: ze_kernel_indirect_access_flag_t = 1 << 2;
pub type ze_cache_config_flags_t = u32;
pub type ze_cache_config_flag_t = u32;
pub const ZE_CACHE_CONFIG_FLAG_LARGE_SLM: ze_cache_config_flag_t = 1 << 0;
pub const ZE_CACHE_CONFIG_FLAG_LARGE_DATA: ze_cache_config_flag_t = 1 << 1;
pub const ZE_MAX_KERNEL_UUID_SIZE: usize = 16;
pub const ZE_MAX_MODULE_UUID_SIZE: usize = 16;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_uuid_t {
    pub kid: [u8; ZE_MAX_KERNEL_UUID_SIZE],
    pub mid: [u8; ZE_MAX_MODULE_UUID_SIZE],
}
structure!(ze_kernel_uuid_t, size = 32);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub numKernelArgs: u32,
    pub requiredGroupSizeX: u32,
    pub requiredGroupSizeY: u32,
    pub requiredGroupSizeZ: u32,
    pub requiredNumSubGroups: u32,
    pub requiredSubgroupSize: u32,
    pub maxSubgroupSize: u32,
    pub maxNumSubgroups: u32,
    pub localMemSize: u32,
    pub privateMemSize: u32,
    pub spillMemSize: u32,
    pub uuid: ze_kernel_uuid_t,
}
structure!(ze_kernel_properties_t, size = 96, stype = ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_preferred_group_size_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub preferredMultiple: u32,
}
structure!(
    ze_kernel_preferred_group_size_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_group_count_t {
    pub groupCountX: u32,
    pub groupCountY: u32,
    pub groupCountZ: u32,
}
structure!(ze_group_count_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_group_size_t {
    pub groupSizeX: u32,
    pub groupSizeY: u32,
    pub groupSizeZ: u32,
}
structure!(ze_group_size_t, size = 12);
pub const ZE_MODULE_PROGRAM_EXP_NAME: &CStr = c"ZE_experimental_module_program";
pub type ze_module_program_exp_version_t = u32;
pub const ZE_MODULE_PROGRAM_EXP_VERSION_1_0: ze_module_program_exp_version_t = make_version(1, 0);
pub const ZE_MODULE_PROGRAM_EXP_VERSION_CURRENT: ze_module_program_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_module_program_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub count: u32,
    pub inputSizes: *const usize,
    pub pInputModules: *mut *const u8,
    pub pBuildFlags: *mut *const c_char,
    pub pConstants: *mut *const ze_module_constants_t,
}
structure!(
    ze_module_program_exp_desc_t,
    size = 56,
    stype = ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC
);
pub const ZE_RAYTRACING_EXT_NAME: &CStr = c"ZE_extension_raytracing";
pub type ze_raytracing_ext_version_t = u32;
pub const ZE_RAYTRACING_EXT_VERSION_1_0: ze_raytracing_ext_version_t = make_version(1, 0);
pub const ZE_RAYTRACING_EXT_VERSION_CURRENT: ze_raytracing_ext_version_t = make_version(1, 0);
pub type ze_device_raytracing_ext_flags_t = u32;
pub type ze_device_raytracing_ext_flag_t = u32;
pub const ZE_DEVICE_RAYTRACING_EXT_FLAG_RAYQUERY: ze_device_raytracing_ext_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_raytracing_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_device_raytracing_ext_flags_t,
    pub maxBVHLevels: u32,
}
structure!(
    ze_device_raytracing_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DEVICE_RAYTRACING_EXT_PROPERTIES
);
pub type ze_raytracing_mem_alloc_ext_flags_t = u32;
pub type ze_raytracing_mem_alloc_ext_flag_t = u32;
pub const ZE_RAYTRACING_MEM_ALLOC_EXT_FLAG_TBD: ze_raytracing_mem_alloc_ext_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_raytracing_mem_alloc_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_raytracing_mem_alloc_ext_flags_t,
}
structure!(
    ze_raytracing_mem_alloc_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RAYTRACING_MEM_ALLOC_EXT_DESC
);
pub type ze_sampler_address_mode_t = u32;
pub const ZE_SAMPLER_ADDRESS_MODE_NONE: ze_sampler_address_mode_t = 0;
pub const ZE_SAMPLER_ADDRESS_MODE_REPEAT: ze_sampler_address_mode_t = 1;
pub const ZE_SAMPLER_ADDRESS_MODE_CLAMP: ze_sampler_address_mode_t = 2;
pub const ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER: ze_sampler_address_mode_t = 3;
pub const ZE_SAMPLER_ADDRESS_MODE_MIRROR: ze_sampler_address_mode_t = 4;
pub type ze_sampler_filter_mode_t = u32;
pub const ZE_SAMPLER_FILTER_MODE_NEAREST: ze_sampler_filter_mode_t = 0;
pub const ZE_SAMPLER_FILTER_MODE_LINEAR: ze_sampler_filter_mode_t = 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_sampler_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub addressMode: ze_sampler_address_mode_t,
    pub filterMode: ze_sampler_filter_mode_t,
    pub isNormalized: ze_bool_t,
}
structure!(ze_sampler_desc_t, size = 32, stype = ZE_STRUCTURE_TYPE_SAMPLER_DESC);
pub type ze_memory_access_attribute_t = u32;
pub const ZE_MEMORY_ACCESS_ATTRIBUTE_NONE: ze_memory_access_attribute_t = 0;
pub const ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE: ze_memory_access_attribute_t = 1;
pub const ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY: ze_memory_access_attribute_t = 2;
pub type ze_physical_mem_flags_t = u32;
pub type ze_physical_mem_flag_t = u32;
pub const ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_DEVICE: ze_physical_mem_flag_t = 1 << 0;
pub const ZE_PHYSICAL_MEM_FLAG_ALLOCATE_ON_HOST: ze_physical_mem_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_physical_mem_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_physical_mem_flags_t,
    pub size: usize,
}
structure!(ze_physical_mem_desc_t, size = 32, stype = ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_physical_mem_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub id: u64,
    pub size: u64,
}
structure!(
    ze_physical_mem_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_PHYSICAL_MEM_PROPERTIES
);
pub const ZE_FLOAT_ATOMICS_EXT_NAME: &CStr = c"ZE_extension_float_atomics";
pub type ze_float_atomics_ext_version_t = u32;
pub const ZE_FLOAT_ATOMICS_EXT_VERSION_1_0: ze_float_atomics_ext_version_t = make_version(1, 0);
pub const ZE_FLOAT_ATOMICS_EXT_VERSION_CURRENT: ze_float_atomics_ext_version_t = make_version(1, 0);
pub type ze_device_fp_atomic_ext_flags_t = u32;
pub type ze_device_fp_atomic_ext_flag_t = u32;
pub const ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_LOAD_STORE: ze_device_fp_atomic_ext_flag_t = 1 << 0;
pub const ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD: ze_device_fp_atomic_ext_flag_t = 1 << 1;
pub const ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_MIN_MAX: ze_device_fp_atomic_ext_flag_t = 1 << 2;
pub const ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_LOAD_STORE: ze_device_fp_atomic_ext_flag_t = 1 << 16;
pub const ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD: ze_device_fp_atomic_ext_flag_t = 1 << 17;
pub const ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_MIN_MAX: ze_device_fp_atomic_ext_flag_t = 1 << 18;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_float_atomic_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub fp16Flags: ze_device_fp_atomic_ext_flags_t,
    pub fp32Flags: ze_device_fp_atomic_ext_flags_t,
    pub fp64Flags: ze_device_fp_atomic_ext_flags_t,
}
structure!(
    ze_float_atomic_ext_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES
);
pub const ZE_GLOBAL_OFFSET_EXP_NAME: &CStr = c"ZE_experimental_global_offset";
pub type ze_global_offset_exp_version_t = u32;
pub const ZE_GLOBAL_OFFSET_EXP_VERSION_1_0: ze_global_offset_exp_version_t = make_version(1, 0);
pub const ZE_GLOBAL_OFFSET_EXP_VERSION_CURRENT: ze_global_offset_exp_version_t = make_version(1, 0);
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXT_NAME: &CStr = c"ZE_extension_relaxed_allocation_limits";
pub type ze_relaxed_allocation_limits_ext_version_t = u32;
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXT_VERSION_1_0: ze_relaxed_allocation_limits_ext_version_t =
    make_version(1, 0);
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXT_VERSION_CURRENT:
    ze_relaxed_allocation_limits_ext_version_t = make_version(1, 0);
pub type ze_relaxed_allocation_limits_ext_flags_t = u32;
pub type ze_relaxed_allocation_limits_ext_flag_t = u32;
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXT_FLAG_MAX_SIZE: ze_relaxed_allocation_limits_ext_flag_t =
    1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_relaxed_allocation_limits_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_relaxed_allocation_limits_ext_flags_t,
}
structure!(
    ze_relaxed_allocation_limits_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXT_DESC
);
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXP_NAME: &CStr =
    c"ZE_experimental_relaxed_allocation_limits";
pub type ze_relaxed_allocation_limits_exp_version_t = u32;
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXP_VERSION_1_0: ze_relaxed_allocation_limits_exp_version_t =
    make_version(1, 0);
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXP_VERSION_CURRENT:
    ze_relaxed_allocation_limits_exp_version_t = make_version(1, 0);
pub type ze_relaxed_allocation_limits_exp_flags_t = u32;
pub type ze_relaxed_allocation_limits_exp_flag_t = u32;
pub const ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE: ze_relaxed_allocation_limits_exp_flag_t =
    1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_relaxed_allocation_limits_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_relaxed_allocation_limits_exp_flags_t,
}
structure!(
    ze_relaxed_allocation_limits_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC
);
pub const ZE_CACHE_RESERVATION_EXT_NAME: &CStr = c"ZE_extension_cache_reservation";
pub type ze_cache_reservation_ext_version_t = u32;
pub const ZE_CACHE_RESERVATION_EXT_VERSION_1_0: ze_cache_reservation_ext_version_t =
    make_version(1, 0);
pub const ZE_CACHE_RESERVATION_EXT_VERSION_CURRENT: ze_cache_reservation_ext_version_t =
    make_version(1, 0);
pub type ze_cache_ext_region_t = u32;
pub const ZE_CACHE_EXT_REGION_ZE_CACHE_REGION_DEFAULT: ze_cache_ext_region_t = 0;
pub const ZE_CACHE_EXT_REGION_ZE_CACHE_RESERVE_REGION: ze_cache_ext_region_t = 1;
pub const ZE_CACHE_EXT_REGION_ZE_CACHE_NON_RESERVED_REGION: ze_cache_ext_region_t = 2;
pub const ZE_CACHE_EXT_REGION_DEFAULT: ze_cache_ext_region_t = 0;
pub const ZE_CACHE_EXT_REGION_RESERVED: ze_cache_ext_region_t = 1;
pub const ZE_CACHE_EXT_REGION_NON_RESERVED: ze_cache_ext_region_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_cache_reservation_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub maxCacheReservationSize: usize,
}
structure!(
    ze_cache_reservation_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_CACHE_RESERVATION_EXT_DESC
);
pub const ZE_EVENT_QUERY_TIMESTAMPS_EXP_NAME: &CStr = c"ZE_experimental_event_query_timestamps";
pub type ze_event_query_timestamps_exp_version_t = u32;
pub const ZE_EVENT_QUERY_TIMESTAMPS_EXP_VERSION_1_0: ze_event_query_timestamps_exp_version_t =
    make_version(1, 0);
pub const ZE_EVENT_QUERY_TIMESTAMPS_EXP_VERSION_CURRENT: ze_event_query_timestamps_exp_version_t =
    make_version(1, 0);
pub const ZE_IMAGE_MEMORY_PROPERTIES_EXP_NAME: &CStr = c"ZE_experimental_image_memory_properties";
pub type ze_image_memory_properties_exp_version_t = u32;
pub const ZE_IMAGE_MEMORY_PROPERTIES_EXP_VERSION_1_0: ze_image_memory_properties_exp_version_t =
    make_version(1, 0);
pub const ZE_IMAGE_MEMORY_PROPERTIES_EXP_VERSION_CURRENT: ze_image_memory_properties_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_memory_properties_exp_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub size: u64,
    pub rowPitch: u64,
    pub slicePitch: u64,
}
structure!(
    ze_image_memory_properties_exp_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_IMAGE_MEMORY_EXP_PROPERTIES
);
pub const ZE_IMAGE_VIEW_EXT_NAME: &CStr = c"ZE_extension_image_view";
pub type ze_image_view_ext_version_t = u32;
pub const ZE_IMAGE_VIEW_EXT_VERSION_1_0: ze_image_view_ext_version_t = make_version(1, 0);
pub const ZE_IMAGE_VIEW_EXT_VERSION_CURRENT: ze_image_view_ext_version_t = make_version(1, 0);
pub const ZE_IMAGE_VIEW_EXP_NAME: &CStr = c"ZE_experimental_image_view";
pub type ze_image_view_exp_version_t = u32;
pub const ZE_IMAGE_VIEW_EXP_VERSION_1_0: ze_image_view_exp_version_t = make_version(1, 0);
pub const ZE_IMAGE_VIEW_EXP_VERSION_CURRENT: ze_image_view_exp_version_t = make_version(1, 0);
pub const ZE_IMAGE_VIEW_PLANAR_EXT_NAME: &CStr = c"ZE_extension_image_view_planar";
pub type ze_image_view_planar_ext_version_t = u32;
pub const ZE_IMAGE_VIEW_PLANAR_EXT_VERSION_1_0: ze_image_view_planar_ext_version_t =
    make_version(1, 0);
pub const ZE_IMAGE_VIEW_PLANAR_EXT_VERSION_CURRENT: ze_image_view_planar_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_view_planar_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub planeIndex: u32,
}
structure!(
    ze_image_view_planar_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_IMAGE_VIEW_PLANAR_EXT_DESC
);
pub const ZE_IMAGE_VIEW_PLANAR_EXP_NAME: &CStr = c"ZE_experimental_image_view_planar";
pub type ze_image_view_planar_exp_version_t = u32;
pub const ZE_IMAGE_VIEW_PLANAR_EXP_VERSION_1_0: ze_image_view_planar_exp_version_t =
    make_version(1, 0);
pub const ZE_IMAGE_VIEW_PLANAR_EXP_VERSION_CURRENT: ze_image_view_planar_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_view_planar_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub planeIndex: u32,
}
structure!(
    ze_image_view_planar_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_IMAGE_VIEW_PLANAR_EXP_DESC
);
pub const ZE_KERNEL_SCHEDULING_HINTS_EXP_NAME: &CStr = c"ZE_experimental_scheduling_hints";
pub type ze_scheduling_hints_exp_version_t = u32;
pub const ZE_SCHEDULING_HINTS_EXP_VERSION_1_0: ze_scheduling_hints_exp_version_t =
    make_version(1, 0);
pub const ZE_SCHEDULING_HINTS_EXP_VERSION_CURRENT: ze_scheduling_hints_exp_version_t =
    make_version(1, 0);
pub type ze_scheduling_hint_exp_flags_t = u32;
pub type ze_scheduling_hint_exp_flag_t = u32;
pub const ZE_SCHEDULING_HINT_EXP_FLAG_OLDEST_FIRST: ze_scheduling_hint_exp_flag_t = 1 << 0;
pub const ZE_SCHEDULING_HINT_EXP_FLAG_ROUND_ROBIN: ze_scheduling_hint_exp_flag_t = 1 << 1;
pub const ZE_SCHEDULING_HINT_EXP_FLAG_STALL_BASED_ROUND_ROBIN: ze_scheduling_hint_exp_flag_t =
    1 << 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_scheduling_hint_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub schedulingHintFlags: ze_scheduling_hint_exp_flags_t,
}
structure!(
    ze_scheduling_hint_exp_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_SCHEDULING_HINT_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_scheduling_hint_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_scheduling_hint_exp_flags_t,
}
structure!(
    ze_scheduling_hint_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_SCHEDULING_HINT_EXP_DESC
);
pub const ZE_LINKONCE_ODR_EXT_NAME: &CStr = c"ZE_extension_linkonce_odr";
pub type ze_linkonce_odr_ext_version_t = u32;
pub const ZE_LINKONCE_ODR_EXT_VERSION_1_0: ze_linkonce_odr_ext_version_t = make_version(1, 0);
pub const ZE_LINKONCE_ODR_EXT_VERSION_CURRENT: ze_linkonce_odr_ext_version_t = make_version(1, 0);
pub const ZE_CONTEXT_POWER_SAVING_HINT_EXP_NAME: &CStr = c"ZE_experimental_power_saving_hint";
pub type ze_power_saving_hint_exp_version_t = u32;
pub const ZE_POWER_SAVING_HINT_EXP_VERSION_1_0: ze_power_saving_hint_exp_version_t =
    make_version(1, 0);
pub const ZE_POWER_SAVING_HINT_EXP_VERSION_CURRENT: ze_power_saving_hint_exp_version_t =
    make_version(1, 0);
pub type ze_power_saving_hint_type_t = u32;
pub const ZE_POWER_SAVING_HINT_TYPE_MIN: ze_power_saving_hint_type_t = 0;
pub const ZE_POWER_SAVING_HINT_TYPE_MAX: ze_power_saving_hint_type_t = 100;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_context_power_saving_hint_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub hint: u32,
}
structure!(
    ze_context_power_saving_hint_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_POWER_SAVING_HINT_EXP_DESC
);
pub const ZE_SUBGROUPS_EXT_NAME: &CStr = c"ZE_extension_subgroups";
pub type ze_subgroup_ext_version_t = u32;
pub const ZE_SUBGROUP_EXT_VERSION_1_0: ze_subgroup_ext_version_t = make_version(1, 0);
pub const ZE_SUBGROUP_EXT_VERSION_CURRENT: ze_subgroup_ext_version_t = make_version(1, 0);
pub const ZE_EU_COUNT_EXT_NAME: &CStr = c"ZE_extension_eu_count";
pub type ze_eu_count_ext_version_t = u32;
pub const ZE_EU_COUNT_EXT_VERSION_1_0: ze_eu_count_ext_version_t = make_version(1, 0);
pub const ZE_EU_COUNT_EXT_VERSION_CURRENT: ze_eu_count_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_eu_count_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub numTotalEUs: u32,
}
structure!(ze_eu_count_ext_t, size = 24, stype = ZE_STRUCTURE_TYPE_EU_COUNT_EXT);
pub const ZE_PCI_PROPERTIES_EXT_NAME: &CStr = c"ZE_extension_pci_properties";
pub type ze_pci_properties_ext_version_t = u32;
pub const ZE_PCI_PROPERTIES_EXT_VERSION_1_0: ze_pci_properties_ext_version_t = make_version(1, 0);
pub const ZE_PCI_PROPERTIES_EXT_VERSION_CURRENT: ze_pci_properties_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_pci_address_ext_t {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
    pub function: u32,
}
structure!(ze_pci_address_ext_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_pci_speed_ext_t {
    pub genVersion: i32,
    pub width: i32,
    pub maxBandwidth: i64,
}
structure!(ze_pci_speed_ext_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_pci_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub address: ze_pci_address_ext_t,
    pub maxSpeed: ze_pci_speed_ext_t,
}
structure!(ze_pci_ext_properties_t, size = 48, stype = ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES);
pub const ZE_SRGB_EXT_NAME: &CStr = c"ZE_extension_srgb";
pub type ze_srgb_ext_version_t = u32;
pub const ZE_SRGB_EXT_VERSION_1_0: ze_srgb_ext_version_t = make_version(1, 0);
pub const ZE_SRGB_EXT_VERSION_CURRENT: ze_srgb_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_srgb_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub sRGB: ze_bool_t,
}
structure!(ze_srgb_ext_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_SRGB_EXT_DESC);
pub const ZE_IMAGE_COPY_EXT_NAME: &CStr = c"ZE_extension_image_copy";
pub type ze_image_copy_ext_version_t = u32;
pub const ZE_IMAGE_COPY_EXT_VERSION_1_0: ze_image_copy_ext_version_t = make_version(1, 0);
pub const ZE_IMAGE_COPY_EXT_VERSION_CURRENT: ze_image_copy_ext_version_t = make_version(1, 0);
pub const ZE_IMAGE_QUERY_ALLOC_PROPERTIES_EXT_NAME: &CStr =
    c"ZE_extension_image_query_alloc_properties";
pub type ze_image_query_alloc_properties_ext_version_t = u32;
pub const ZE_IMAGE_QUERY_ALLOC_PROPERTIES_EXT_VERSION_1_0:
    ze_image_query_alloc_properties_ext_version_t = make_version(1, 0);
pub const ZE_IMAGE_QUERY_ALLOC_PROPERTIES_EXT_VERSION_CURRENT:
    ze_image_query_alloc_properties_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_allocation_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub id: u64,
}
structure!(
    ze_image_allocation_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_IMAGE_ALLOCATION_EXT_PROPERTIES
);
pub const ZE_LINKAGE_INSPECTION_EXT_NAME: &CStr = c"ZE_extension_linkage_inspection";
pub type ze_linkage_inspection_ext_version_t = u32;
pub const ZE_LINKAGE_INSPECTION_EXT_VERSION_1_0: ze_linkage_inspection_ext_version_t =
    make_version(1, 0);
pub const ZE_LINKAGE_INSPECTION_EXT_VERSION_CURRENT: ze_linkage_inspection_ext_version_t =
    make_version(1, 0);
pub type ze_linkage_inspection_ext_flags_t = u32;
pub type ze_linkage_inspection_ext_flag_t = u32;
pub const ZE_LINKAGE_INSPECTION_EXT_FLAG_IMPORTS: ze_linkage_inspection_ext_flag_t = 1 << 0;
pub const ZE_LINKAGE_INSPECTION_EXT_FLAG_UNRESOLVABLE_IMPORTS: ze_linkage_inspection_ext_flag_t =
    1 << 1;
pub const ZE_LINKAGE_INSPECTION_EXT_FLAG_EXPORTS: ze_linkage_inspection_ext_flag_t = 1 << 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_linkage_inspection_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_linkage_inspection_ext_flags_t,
}
structure!(
    ze_linkage_inspection_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_LINKAGE_INSPECTION_EXT_DESC
);
pub const ZE_MEMORY_COMPRESSION_HINTS_EXT_NAME: &CStr = c"ZE_extension_memory_compression_hints";
pub type ze_memory_compression_hints_ext_version_t = u32;
pub const ZE_MEMORY_COMPRESSION_HINTS_EXT_VERSION_1_0: ze_memory_compression_hints_ext_version_t =
    make_version(1, 0);
pub const ZE_MEMORY_COMPRESSION_HINTS_EXT_VERSION_CURRENT:
    ze_memory_compression_hints_ext_version_t = make_version(1, 0);
pub type ze_memory_compression_hints_ext_flags_t = u32;
pub type ze_memory_compression_hints_ext_flag_t = u32;
pub const ZE_MEMORY_COMPRESSION_HINTS_EXT_FLAG_COMPRESSED: ze_memory_compression_hints_ext_flag_t =
    1 << 0;
pub const ZE_MEMORY_COMPRESSION_HINTS_EXT_FLAG_UNCOMPRESSED:
    ze_memory_compression_hints_ext_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_memory_compression_hints_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_memory_compression_hints_ext_flags_t,
}
structure!(
    ze_memory_compression_hints_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_MEMORY_COMPRESSION_HINTS_EXT_DESC
);
pub const ZE_MEMORY_FREE_POLICIES_EXT_NAME: &CStr = c"ZE_extension_memory_free_policies";
pub type ze_memory_free_policies_ext_version_t = u32;
pub const ZE_MEMORY_FREE_POLICIES_EXT_VERSION_1_0: ze_memory_free_policies_ext_version_t =
    make_version(1, 0);
pub const ZE_MEMORY_FREE_POLICIES_EXT_VERSION_CURRENT: ze_memory_free_policies_ext_version_t =
    make_version(1, 0);
pub type ze_driver_memory_free_policy_ext_flags_t = u32;
pub type ze_driver_memory_free_policy_ext_flag_t = u32;
pub const ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE:
    ze_driver_memory_free_policy_ext_flag_t = 1 << 0;
pub const ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_DEFER_FREE:
    ze_driver_memory_free_policy_ext_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_driver_memory_free_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub freePolicies: ze_driver_memory_free_policy_ext_flags_t,
}
structure!(
    ze_driver_memory_free_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DRIVER_MEMORY_FREE_EXT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_memory_free_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub freePolicy: ze_driver_memory_free_policy_ext_flags_t,
}
structure!(ze_memory_free_ext_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_MEMORY_FREE_EXT_DESC);
pub const ZE_BANDWIDTH_PROPERTIES_EXP_NAME: &CStr = c"ZE_experimental_bandwidth_properties";
pub type ze_bandwidth_properties_exp_version_t = u32;
pub const ZE_BANDWIDTH_PROPERTIES_EXP_VERSION_1_0: ze_bandwidth_properties_exp_version_t =
    make_version(1, 0);
pub const ZE_BANDWIDTH_PROPERTIES_EXP_VERSION_CURRENT: ze_bandwidth_properties_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_p2p_bandwidth_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub logicalBandwidth: u32,
    pub physicalBandwidth: u32,
    pub bandwidthUnit: ze_bandwidth_unit_t,
    pub logicalLatency: u32,
    pub physicalLatency: u32,
    pub latencyUnit: ze_latency_unit_t,
}
structure!(
    ze_device_p2p_bandwidth_exp_properties_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_DEVICE_P2P_BANDWIDTH_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_copy_bandwidth_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub copyBandwidth: u32,
    pub copyBandwidthUnit: ze_bandwidth_unit_t,
}
structure!(
    ze_copy_bandwidth_exp_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_COPY_BANDWIDTH_EXP_PROPERTIES
);
pub const ZE_DEVICE_LUID_EXT_NAME: &CStr = c"ZE_extension_device_luid";
pub type ze_device_luid_ext_version_t = u32;
pub const ZE_DEVICE_LUID_EXT_VERSION_1_0: ze_device_luid_ext_version_t = make_version(1, 0);
pub const ZE_DEVICE_LUID_EXT_VERSION_CURRENT: ze_device_luid_ext_version_t = make_version(1, 0);
pub const ZE_MAX_DEVICE_LUID_SIZE_EXT: usize = 8;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_luid_ext_t {
    pub id: [u8; ZE_MAX_DEVICE_LUID_SIZE_EXT],
}
structure!(ze_device_luid_ext_t, size = 8);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_luid_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub luid: ze_device_luid_ext_t,
    pub nodeMask: u32,
}
structure!(
    ze_device_luid_ext_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_DEVICE_LUID_EXT_PROPERTIES
);
pub const ZE_FABRIC_EXP_NAME: &CStr = c"ZE_experimental_fabric";
pub type ze_fabric_exp_version_t = u32;
pub const ZE_FABRIC_EXP_VERSION_1_0: ze_fabric_exp_version_t = make_version(1, 0);
pub const ZE_FABRIC_EXP_VERSION_CURRENT: ze_fabric_exp_version_t = make_version(1, 0);
pub const ZE_MAX_FABRIC_EDGE_MODEL_EXP_SIZE: usize = 256;
pub type ze_fabric_vertex_exp_type_t = u32;
pub const ZE_FABRIC_VERTEX_EXP_TYPE_UNKNOWN: ze_fabric_vertex_exp_type_t = 0;
pub const ZE_FABRIC_VERTEX_EXP_TYPE_DEVICE: ze_fabric_vertex_exp_type_t = 1;
pub const ZE_FABRIC_VERTEX_EXP_TYPE_SUBDEVICE: ze_fabric_vertex_exp_type_t = 2;
pub const ZE_FABRIC_VERTEX_EXP_TYPE_SWITCH: ze_fabric_vertex_exp_type_t = 3;
pub type ze_fabric_edge_exp_duplexity_t = u32;
pub const ZE_FABRIC_EDGE_EXP_DUPLEXITY_UNKNOWN: ze_fabric_edge_exp_duplexity_t = 0;
pub const ZE_FABRIC_EDGE_EXP_DUPLEXITY_HALF_DUPLEX: ze_fabric_edge_exp_duplexity_t = 1;
pub const ZE_FABRIC_EDGE_EXP_DUPLEXITY_FULL_DUPLEX: ze_fabric_edge_exp_duplexity_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_fabric_vertex_pci_exp_address_t {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
    pub function: u32,
}
structure!(ze_fabric_vertex_pci_exp_address_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_fabric_vertex_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub uuid: ze_uuid_t,
    pub type_: ze_fabric_vertex_exp_type_t,
    pub remote: ze_bool_t,
    pub address: ze_fabric_vertex_pci_exp_address_t,
}
structure!(
    ze_fabric_vertex_exp_properties_t,
    size = 56,
    stype = ZE_STRUCTURE_TYPE_FABRIC_VERTEX_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_fabric_edge_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub uuid: ze_uuid_t,
    pub model: [c_char; ZE_MAX_FABRIC_EDGE_MODEL_EXP_SIZE],
    pub bandwidth: u32,
    pub bandwidthUnit: ze_bandwidth_unit_t,
    pub latency: u32,
    pub latencyUnit: ze_latency_unit_t,
    pub duplexity: ze_fabric_edge_exp_duplexity_t,
}
structure!(
    ze_fabric_edge_exp_properties_t,
    size = 312,
    stype = ZE_STRUCTURE_TYPE_FABRIC_EDGE_EXP_PROPERTIES
);
pub const ZE_DEVICE_MEMORY_PROPERTIES_EXT_NAME: &CStr = c"ZE_extension_device_memory_properties";
pub type ze_device_memory_properties_ext_version_t = u32;
pub const ZE_DEVICE_MEMORY_PROPERTIES_EXT_VERSION_1_0: ze_device_memory_properties_ext_version_t =
    make_version(1, 0);
pub const ZE_DEVICE_MEMORY_PROPERTIES_EXT_VERSION_CURRENT:
    ze_device_memory_properties_ext_version_t = make_version(1, 0);
pub type ze_device_memory_ext_type_t = u32;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_HBM: ze_device_memory_ext_type_t = 0;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_HBM2: ze_device_memory_ext_type_t = 1;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_DDR: ze_device_memory_ext_type_t = 2;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_DDR2: ze_device_memory_ext_type_t = 3;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_DDR3: ze_device_memory_ext_type_t = 4;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_DDR4: ze_device_memory_ext_type_t = 5;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_DDR5: ze_device_memory_ext_type_t = 6;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_LPDDR: ze_device_memory_ext_type_t = 7;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_LPDDR3: ze_device_memory_ext_type_t = 8;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_LPDDR4: ze_device_memory_ext_type_t = 9;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_LPDDR5: ze_device_memory_ext_type_t = 10;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_SRAM: ze_device_memory_ext_type_t = 11;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_L1: ze_device_memory_ext_type_t = 12;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_L3: ze_device_memory_ext_type_t = 13;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GRF: ze_device_memory_ext_type_t = 14;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_SLM: ze_device_memory_ext_type_t = 15;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GDDR4: ze_device_memory_ext_type_t = 16;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GDDR5: ze_device_memory_ext_type_t = 17;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GDDR5X: ze_device_memory_ext_type_t = 18;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GDDR6: ze_device_memory_ext_type_t = 19;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GDDR6X: ze_device_memory_ext_type_t = 20;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_GDDR7: ze_device_memory_ext_type_t = 21;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_HBM2E: ze_device_memory_ext_type_t = 22;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_HBM3: ze_device_memory_ext_type_t = 23;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_HBM3E: ze_device_memory_ext_type_t = 24;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_HBM4: ze_device_memory_ext_type_t = 25;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_LPDDR5X: ze_device_memory_ext_type_t = 26;
pub const ZE_DEVICE_MEMORY_EXT_TYPE_LPDDR6: ze_device_memory_ext_type_t = 27;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_memory_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: ze_device_memory_ext_type_t,
    pub physicalSize: u64,
    pub readBandwidth: u32,
    pub writeBandwidth: u32,
    pub bandwidthUnit: ze_bandwidth_unit_t,
}
structure!(
    ze_device_memory_ext_properties_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_EXT_PROPERTIES
);
pub const ZE_BFLOAT16_CONVERSIONS_EXT_NAME: &CStr = c"ZE_extension_bfloat16_conversions";
pub type ze_bfloat16_conversions_ext_version_t = u32;
pub const ZE_BFLOAT16_CONVERSIONS_EXT_VERSION_1_0: ze_bfloat16_conversions_ext_version_t =
    make_version(1, 0);
pub const ZE_BFLOAT16_CONVERSIONS_EXT_VERSION_CURRENT: ze_bfloat16_conversions_ext_version_t =
    make_version(1, 0);
pub const ZE_DEVICE_IP_VERSION_EXT_NAME: &CStr = c"ZE_extension_device_ip_version";
pub type ze_device_ip_version_version_t = u32;
pub const ZE_DEVICE_IP_VERSION_VERSION_1_0: ze_device_ip_version_version_t = make_version(1, 0);
pub const ZE_DEVICE_IP_VERSION_VERSION_CURRENT: ze_device_ip_version_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_ip_version_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub ipVersion: u32,
}
structure!(ze_device_ip_version_ext_t, size = 24, stype = ZE_STRUCTURE_TYPE_DEVICE_IP_VERSION_EXT);
pub const ZE_KERNEL_MAX_GROUP_SIZE_PROPERTIES_EXT_NAME: &CStr =
    c"ZE_extension_kernel_max_group_size_properties";
pub type ze_kernel_max_group_size_properties_ext_version_t = u32;
pub const ZE_KERNEL_MAX_GROUP_SIZE_PROPERTIES_EXT_VERSION_1_0:
    ze_kernel_max_group_size_properties_ext_version_t = make_version(1, 0);
pub const ZE_KERNEL_MAX_GROUP_SIZE_PROPERTIES_EXT_VERSION_CURRENT:
    ze_kernel_max_group_size_properties_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_max_group_size_properties_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub maxGroupSize: u32,
}
structure!(
    ze_kernel_max_group_size_properties_ext_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_KERNEL_MAX_GROUP_SIZE_EXT_PROPERTIES
);
pub type ze_kernel_max_group_size_ext_properties_t = ze_kernel_max_group_size_properties_ext_t;
pub const ZE_SUB_ALLOCATIONS_EXP_NAME: &CStr = c"ZE_experimental_sub_allocations";
pub type ze_sub_allocations_exp_version_t = u32;
pub const ZE_SUB_ALLOCATIONS_EXP_VERSION_1_0: ze_sub_allocations_exp_version_t = make_version(1, 0);
pub const ZE_SUB_ALLOCATIONS_EXP_VERSION_CURRENT: ze_sub_allocations_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_sub_allocation_t {
    pub base: *mut c_void,
    pub size: usize,
}
structure!(ze_sub_allocation_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_memory_sub_allocations_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub pCount: *mut u32,
    pub pSubAllocations: *mut ze_sub_allocation_t,
}
structure!(
    ze_memory_sub_allocations_exp_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_MEMORY_SUB_ALLOCATIONS_EXP_PROPERTIES
);
pub const ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_NAME: &CStr =
    c"ZE_extension_event_query_kernel_timestamps";
pub type ze_event_query_kernel_timestamps_ext_version_t = u32;
pub const ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_VERSION_1_0:
    ze_event_query_kernel_timestamps_ext_version_t = make_version(1, 0);
pub const ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_VERSION_CURRENT:
    ze_event_query_kernel_timestamps_ext_version_t = make_version(1, 0);
pub type ze_event_query_kernel_timestamps_ext_flags_t = u32;
pub type ze_event_query_kernel_timestamps_ext_flag_t = u32;
pub const ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_FLAG_KERNEL:
    ze_event_query_kernel_timestamps_ext_flag_t = 1 << 0;
pub const ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_FLAG_SYNCHRONIZED:
    ze_event_query_kernel_timestamps_ext_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_query_kernel_timestamps_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_event_query_kernel_timestamps_ext_flags_t,
}
structure!(
    ze_event_query_kernel_timestamps_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_synchronized_timestamp_data_ext_t {
    pub kernelStart: u64,
    pub kernelEnd: u64,
}
structure!(ze_synchronized_timestamp_data_ext_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_synchronized_timestamp_result_ext_t {
    pub global: ze_synchronized_timestamp_data_ext_t,
    pub context: ze_synchronized_timestamp_data_ext_t,
}
structure!(ze_synchronized_timestamp_result_ext_t, size = 32);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_query_kernel_timestamps_results_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub pKernelTimestampsBuffer: *mut ze_kernel_timestamp_result_t,
    pub pSynchronizedTimestampsBuffer: *mut ze_synchronized_timestamp_result_ext_t,
}
structure!(
    ze_event_query_kernel_timestamps_results_ext_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_EVENT_QUERY_KERNEL_TIMESTAMPS_RESULTS_EXT_PROPERTIES
);
pub const ZE_RTAS_BUILDER_EXP_NAME: &CStr = c"ZE_experimental_rtas_builder";
pub type ze_rtas_builder_exp_version_t = u32;
pub const ZE_RTAS_BUILDER_EXP_VERSION_1_0: ze_rtas_builder_exp_version_t = make_version(1, 0);
pub const ZE_RTAS_BUILDER_EXP_VERSION_CURRENT: ze_rtas_builder_exp_version_t = make_version(1, 0);
pub type ze_rtas_device_exp_flags_t = u32;
pub type ze_rtas_device_exp_flag_t = u32;
pub const ZE_RTAS_DEVICE_EXP_FLAG_RESERVED: ze_rtas_device_exp_flag_t = 1 << 0;
pub type ze_rtas_format_exp_t = u32;
pub const ZE_RTAS_FORMAT_EXP_INVALID: ze_rtas_format_exp_t = 0;
pub const ZE_RTAS_FORMAT_EXP_MAX: ze_rtas_format_exp_t = 0x7ffffffe;
pub type ze_rtas_builder_exp_flags_t = u32;
pub type ze_rtas_builder_exp_flag_t = u32;
pub const ZE_RTAS_BUILDER_EXP_FLAG_RESERVED: ze_rtas_builder_exp_flag_t = 1 << 0;
pub type ze_rtas_parallel_operation_exp_flags_t = u32;
pub type ze_rtas_parallel_operation_exp_flag_t = u32;
pub const ZE_RTAS_PARALLEL_OPERATION_EXP_FLAG_RESERVED: ze_rtas_parallel_operation_exp_flag_t =
    1 << 0;
pub type ze_rtas_builder_geometry_exp_flags_t = u32;
pub type ze_rtas_builder_geometry_exp_flag_t = u32;
pub const ZE_RTAS_BUILDER_GEOMETRY_EXP_FLAG_NON_OPAQUE: ze_rtas_builder_geometry_exp_flag_t =
    1 << 0;
pub type ze_rtas_builder_packed_geometry_exp_flags_t = u8;
pub type ze_rtas_builder_instance_exp_flags_t = u32;
pub type ze_rtas_builder_instance_exp_flag_t = u32;
pub const ZE_RTAS_BUILDER_INSTANCE_EXP_FLAG_TRIANGLE_CULL_DISABLE:
    ze_rtas_builder_instance_exp_flag_t = 1 << 0;
pub const ZE_RTAS_BUILDER_INSTANCE_EXP_FLAG_TRIANGLE_FRONT_COUNTERCLOCKWISE:
    ze_rtas_builder_instance_exp_flag_t = 1 << 1;
pub const ZE_RTAS_BUILDER_INSTANCE_EXP_FLAG_TRIANGLE_FORCE_OPAQUE:
    ze_rtas_builder_instance_exp_flag_t = 1 << 2;
pub const ZE_RTAS_BUILDER_INSTANCE_EXP_FLAG_TRIANGLE_FORCE_NON_OPAQUE:
    ze_rtas_builder_instance_exp_flag_t = 1 << 3;
pub type ze_rtas_builder_packed_instance_exp_flags_t = u8;
pub type ze_rtas_builder_build_op_exp_flags_t = u32;
pub type ze_rtas_builder_build_op_exp_flag_t = u32;
pub const ZE_RTAS_BUILDER_BUILD_OP_EXP_FLAG_COMPACT: ze_rtas_builder_build_op_exp_flag_t = 1 << 0;
pub const ZE_RTAS_BUILDER_BUILD_OP_EXP_FLAG_NO_DUPLICATE_ANYHIT_INVOCATION:
    ze_rtas_builder_build_op_exp_flag_t = 1 << 1;
pub type ze_rtas_builder_build_quality_hint_exp_t = u32;
pub const ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXP_LOW: ze_rtas_builder_build_quality_hint_exp_t = 0;
pub const ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXP_MEDIUM: ze_rtas_builder_build_quality_hint_exp_t =
    1;
pub const ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXP_HIGH: ze_rtas_builder_build_quality_hint_exp_t = 2;
pub type ze_rtas_builder_geometry_type_exp_t = u32;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_TRIANGLES: ze_rtas_builder_geometry_type_exp_t = 0;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_QUADS: ze_rtas_builder_geometry_type_exp_t = 1;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_PROCEDURAL: ze_rtas_builder_geometry_type_exp_t = 2;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXP_INSTANCE: ze_rtas_builder_geometry_type_exp_t = 3;
pub type ze_rtas_builder_packed_geometry_type_exp_t = u8;
pub type ze_rtas_builder_input_data_format_exp_t = u32;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_FLOAT3: ze_rtas_builder_input_data_format_exp_t = 0;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_FLOAT3X4_COLUMN_MAJOR:
    ze_rtas_builder_input_data_format_exp_t = 1;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_FLOAT3X4_ALIGNED_COLUMN_MAJOR:
    ze_rtas_builder_input_data_format_exp_t = 2;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_FLOAT3X4_ROW_MAJOR:
    ze_rtas_builder_input_data_format_exp_t = 3;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_AABB: ze_rtas_builder_input_data_format_exp_t = 4;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_TRIANGLE_INDICES_UINT32:
    ze_rtas_builder_input_data_format_exp_t = 5;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXP_QUAD_INDICES_UINT32:
    ze_rtas_builder_input_data_format_exp_t = 6;
pub type ze_rtas_builder_packed_input_data_format_exp_t = u8;
handle!(ze_rtas_builder_exp_handle_t, _ze_rtas_builder_exp_handle_t);
handle!(ze_rtas_parallel_operation_exp_handle_t, _ze_rtas_parallel_operation_exp_handle_t);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub builderVersion: ze_rtas_builder_exp_version_t,
}
structure!(ze_rtas_builder_exp_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXP_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_rtas_builder_exp_flags_t,
    pub rtasBufferSizeBytesExpected: usize,
    pub rtasBufferSizeBytesMaxRequired: usize,
    pub scratchBufferSizeBytes: usize,
}
structure!(
    ze_rtas_builder_exp_properties_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_parallel_operation_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_rtas_parallel_operation_exp_flags_t,
    pub maxConcurrency: u32,
}
structure!(
    ze_rtas_parallel_operation_exp_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RTAS_PARALLEL_OPERATION_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_device_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_rtas_device_exp_flags_t,
    pub rtasFormat: ze_rtas_format_exp_t,
    pub rtasBufferAlignment: u32,
}
structure!(
    ze_rtas_device_exp_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_RTAS_DEVICE_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_float3_exp_t {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
structure!(ze_rtas_float3_exp_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_transform_float3x4_column_major_exp_t {
    pub vx_x: f32,
    pub vx_y: f32,
    pub vx_z: f32,
    pub vy_x: f32,
    pub vy_y: f32,
    pub vy_z: f32,
    pub vz_x: f32,
    pub vz_y: f32,
    pub vz_z: f32,
    pub p_x: f32,
    pub p_y: f32,
    pub p_z: f32,
}
structure!(ze_rtas_transform_float3x4_column_major_exp_t, size = 48);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_transform_float3x4_aligned_column_major_exp_t {
    pub vx_x: f32,
    pub vx_y: f32,
    pub vx_z: f32,
    pub pad0: f32,
    pub vy_x: f32,
    pub vy_y: f32,
    pub vy_z: f32,
    pub pad1: f32,
    pub vz_x: f32,
    pub vz_y: f32,
    pub vz_z: f32,
    pub pad2: f32,
    pub p_x: f32,
    pub p_y: f32,
    pub p_z: f32,
    pub pad3: f32,
}
structure!(ze_rtas_transform_float3x4_aligned_column_major_exp_t, size = 64);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_transform_float3x4_row_major_exp_t {
    pub vx_x: f32,
    pub vy_x: f32,
    pub vz_x: f32,
    pub p_x: f32,
    pub vx_y: f32,
    pub vy_y: f32,
    pub vz_y: f32,
    pub p_y: f32,
    pub vx_z: f32,
    pub vy_z: f32,
    pub vz_z: f32,
    pub p_z: f32,
}
structure!(ze_rtas_transform_float3x4_row_major_exp_t, size = 48);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_aabb_exp_t {
    pub lower: ze_rtas_float3_exp_t,
    pub upper: ze_rtas_float3_exp_t,
}
structure!(ze_rtas_aabb_exp_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_triangle_indices_uint32_exp_t {
    pub v0: u32,
    pub v1: u32,
    pub v2: u32,
}
structure!(ze_rtas_triangle_indices_uint32_exp_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_quad_indices_uint32_exp_t {
    pub v0: u32,
    pub v1: u32,
    pub v2: u32,
    pub v3: u32,
}
structure!(ze_rtas_quad_indices_uint32_exp_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_geometry_info_exp_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_exp_t,
}
structure!(ze_rtas_builder_geometry_info_exp_t, size = 1);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_triangles_geometry_info_exp_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_exp_t,
    pub geometryFlags: ze_rtas_builder_packed_geometry_exp_flags_t,
    pub geometryMask: u8,
    pub triangleFormat: ze_rtas_builder_packed_input_data_format_exp_t,
    pub vertexFormat: ze_rtas_builder_packed_input_data_format_exp_t,
    pub triangleCount: u32,
    pub vertexCount: u32,
    pub triangleStride: u32,
    pub vertexStride: u32,
    pub pTriangleBuffer: *mut c_void,
    pub pVertexBuffer: *mut c_void,
}
structure!(ze_rtas_builder_triangles_geometry_info_exp_t, size = 40);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_quads_geometry_info_exp_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_exp_t,
    pub geometryFlags: ze_rtas_builder_packed_geometry_exp_flags_t,
    pub geometryMask: u8,
    pub quadFormat: ze_rtas_builder_packed_input_data_format_exp_t,
    pub vertexFormat: ze_rtas_builder_packed_input_data_format_exp_t,
    pub quadCount: u32,
    pub vertexCount: u32,
    pub quadStride: u32,
    pub vertexStride: u32,
    pub pQuadBuffer: *mut c_void,
    pub pVertexBuffer: *mut c_void,
}
structure!(ze_rtas_builder_quads_geometry_info_exp_t, size = 40);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_geometry_aabbs_exp_cb_params_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub primID: u32,
    pub primIDCount: u32,
    pub pGeomUserPtr: *mut c_void,
    pub pBuildUserPtr: *mut c_void,
    pub pBoundsOut: *mut ze_rtas_aabb_exp_t,
}
structure!(
    ze_rtas_geometry_aabbs_exp_cb_params_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_RTAS_GEOMETRY_AABBS_EXP_CB_PARAMS
);
pub type ze_rtas_geometry_aabbs_cb_exp_t =
    Option<unsafe extern "C" fn(params: *mut ze_rtas_geometry_aabbs_exp_cb_params_t)>;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_procedural_geometry_info_exp_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_exp_t,
    pub geometryFlags: ze_rtas_builder_packed_geometry_exp_flags_t,
    pub geometryMask: u8,
    pub reserved: u8,
    pub primCount: u32,
    pub pfnGetBoundsCb: ze_rtas_geometry_aabbs_cb_exp_t,
    pub pGeomUserPtr: *mut c_void,
}
structure!(ze_rtas_builder_procedural_geometry_info_exp_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_instance_geometry_info_exp_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_exp_t,
    pub instanceFlags: ze_rtas_builder_packed_instance_exp_flags_t,
    pub geometryMask: u8,
    pub transformFormat: ze_rtas_builder_packed_input_data_format_exp_t,
    pub instanceUserID: u32,
    pub pTransform: *mut c_void,
    pub pBounds: *mut ze_rtas_aabb_exp_t,
    pub pAccelerationStructure: *mut c_void,
}
structure!(ze_rtas_builder_instance_geometry_info_exp_t, size = 32);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_build_op_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub rtasFormat: ze_rtas_format_exp_t,
    pub buildQuality: ze_rtas_builder_build_quality_hint_exp_t,
    pub buildFlags: ze_rtas_builder_build_op_exp_flags_t,
    pub ppGeometries: *mut *const ze_rtas_builder_geometry_info_exp_t,
    pub numGeometries: u32,
}
structure!(
    ze_rtas_builder_build_op_exp_desc_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_RTAS_BUILDER_BUILD_OP_EXP_DESC
);
pub const ZE_EVENT_POOL_COUNTER_BASED_EXP_NAME: &CStr = c"ZE_experimental_event_pool_counter_based";
pub type ze_event_pool_counter_based_exp_version_t = u32;
pub const ZE_EVENT_POOL_COUNTER_BASED_EXP_VERSION_1_0: ze_event_pool_counter_based_exp_version_t =
    make_version(1, 0);
pub const ZE_EVENT_POOL_COUNTER_BASED_EXP_VERSION_CURRENT:
    ze_event_pool_counter_based_exp_version_t = make_version(1, 0);
pub type ze_event_pool_counter_based_exp_flags_t = u32;
pub type ze_event_pool_counter_based_exp_flag_t = u32;
pub const ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_IMMEDIATE: ze_event_pool_counter_based_exp_flag_t =
    1 << 0;
pub const ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_NON_IMMEDIATE:
    ze_event_pool_counter_based_exp_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_event_pool_counter_based_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_event_pool_counter_based_exp_flags_t,
}
structure!(
    ze_event_pool_counter_based_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_COUNTER_BASED_EVENT_POOL_EXP_DESC
);
pub const ZE_BINDLESS_IMAGE_EXP_NAME: &CStr = c"ZE_experimental_bindless_image";
pub type ze_bindless_image_exp_version_t = u32;
pub const ZE_BINDLESS_IMAGE_EXP_VERSION_1_0: ze_bindless_image_exp_version_t = make_version(1, 0);
pub const ZE_BINDLESS_IMAGE_EXP_VERSION_CURRENT: ze_bindless_image_exp_version_t =
    make_version(1, 0);
pub type ze_image_bindless_exp_flags_t = u32;
pub type ze_image_bindless_exp_flag_t = u32;
pub const ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS: ze_image_bindless_exp_flag_t = 1 << 0;
pub const ZE_IMAGE_BINDLESS_EXP_FLAG_SAMPLED_IMAGE: ze_image_bindless_exp_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_bindless_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_image_bindless_exp_flags_t,
}
structure!(
    ze_image_bindless_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_BINDLESS_IMAGE_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_pitched_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub ptr: *mut c_void,
}
structure!(
    ze_image_pitched_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_PITCHED_IMAGE_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_pitched_alloc_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub maxImageLinearWidth: usize,
    pub maxImageLinearHeight: usize,
}
structure!(
    ze_device_pitched_alloc_exp_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_PITCHED_ALLOC_DEVICE_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_pitched_alloc_2dimage_linear_pitch_exp_info_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub pitchAlign: usize,
    pub maxSupportedPitch: usize,
}
structure!(
    ze_pitched_alloc_2dimage_linear_pitch_exp_info_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_PITCHED_ALLOC_2DIMAGE_LINEAR_PITCH_EXP_INFO
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_custom_pitch_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub rowPitch: usize,
    pub slicePitch: usize,
}
structure!(ze_custom_pitch_exp_desc_t, size = 32, stype = ZE_STRUCTURE_TYPE_CUSTOM_PITCH_EXP_DESC);
pub const ZE_COMMAND_LIST_CLONE_EXP_NAME: &CStr = c"ZE_experimental_command_list_clone";
pub type ze_command_list_clone_exp_version_t = u32;
pub const ZE_COMMAND_LIST_CLONE_EXP_VERSION_1_0: ze_command_list_clone_exp_version_t =
    make_version(1, 0);
pub const ZE_COMMAND_LIST_CLONE_EXP_VERSION_CURRENT: ze_command_list_clone_exp_version_t =
    make_version(1, 0);
pub const ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME: &CStr =
    c"ZE_experimental_immediate_command_list_append";
pub type ze_immediate_command_list_append_exp_version_t = u32;
pub const ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_VERSION_1_0:
    ze_immediate_command_list_append_exp_version_t = make_version(1, 0);
pub const ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_VERSION_CURRENT:
    ze_immediate_command_list_append_exp_version_t = make_version(1, 0);
pub const ZE_MUTABLE_COMMAND_LIST_EXP_NAME: &CStr = c"ZE_experimental_mutable_command_list";
pub type ze_mutable_command_list_exp_version_t = u32;
pub const ZE_MUTABLE_COMMAND_LIST_EXP_VERSION_1_0: ze_mutable_command_list_exp_version_t =
    make_version(1, 0);
pub const ZE_MUTABLE_COMMAND_LIST_EXP_VERSION_1_1: ze_mutable_command_list_exp_version_t =
    make_version(1, 1);
pub const ZE_MUTABLE_COMMAND_LIST_EXP_VERSION_CURRENT: ze_mutable_command_list_exp_version_t =
    make_version(1, 1);
pub type ze_mutable_command_exp_flags_t = u32;
pub type ze_mutable_command_exp_flag_t = u32;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_ARGUMENTS: ze_mutable_command_exp_flag_t = 1 << 0;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_COUNT: ze_mutable_command_exp_flag_t = 1 << 1;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_SIZE: ze_mutable_command_exp_flag_t = 1 << 2;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_GLOBAL_OFFSET: ze_mutable_command_exp_flag_t = 1 << 3;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_SIGNAL_EVENT: ze_mutable_command_exp_flag_t = 1 << 4;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_WAIT_EVENTS: ze_mutable_command_exp_flag_t = 1 << 5;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_INSTRUCTION: ze_mutable_command_exp_flag_t = 1 << 6;
pub const ZE_MUTABLE_COMMAND_EXP_FLAG_GRAPH_ARGUMENTS: ze_mutable_command_exp_flag_t = 1 << 7;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_command_id_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_mutable_command_exp_flags_t,
}
structure!(
    ze_mutable_command_id_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_ID_EXP_DESC
);
pub type ze_mutable_command_list_exp_flags_t = u32;
pub type ze_mutable_command_list_exp_flag_t = u32;
pub const ZE_MUTABLE_COMMAND_LIST_EXP_FLAG_RESERVED: ze_mutable_command_list_exp_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_command_list_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub mutableCommandListFlags: ze_mutable_command_list_exp_flags_t,
    pub mutableCommandFlags: ze_mutable_command_exp_flags_t,
}
structure!(
    ze_mutable_command_list_exp_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_command_list_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_mutable_command_list_exp_flags_t,
}
structure!(
    ze_mutable_command_list_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_commands_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: u32,
}
structure!(
    ze_mutable_commands_exp_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_COMMANDS_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_kernel_argument_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub commandId: u64,
    pub argIndex: u32,
    pub argSize: usize,
    pub pArgValue: *const c_void,
}
structure!(
    ze_mutable_kernel_argument_exp_desc_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_KERNEL_ARGUMENT_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_group_count_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub commandId: u64,
    pub pGroupCount: *const ze_group_count_t,
}
structure!(
    ze_mutable_group_count_exp_desc_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_GROUP_COUNT_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_group_size_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub commandId: u64,
    pub groupSizeX: u32,
    pub groupSizeY: u32,
    pub groupSizeZ: u32,
}
structure!(
    ze_mutable_group_size_exp_desc_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_GROUP_SIZE_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_global_offset_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub commandId: u64,
    pub offsetX: u32,
    pub offsetY: u32,
    pub offsetZ: u32,
}
structure!(
    ze_mutable_global_offset_exp_desc_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_GLOBAL_OFFSET_EXP_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_mutable_graph_argument_exp_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub commandId: u64,
    pub argIndex: u32,
    pub pArgValue: *const c_void,
}
structure!(
    ze_mutable_graph_argument_exp_desc_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_MUTABLE_GRAPH_ARGUMENT_EXP_DESC
);
pub const ZE_GET_KERNEL_BINARY_EXP_NAME: &CStr = c"ZE_extension_kernel_binary_exp";
pub type ze_kernel_get_binary_exp_version_t = u32;
pub const ZE_KERNEL_GET_BINARY_EXP_VERSION_1_0: ze_kernel_get_binary_exp_version_t =
    make_version(1, 0);
pub const ZE_KERNEL_GET_BINARY_EXP_VERSION_CURRENT: ze_kernel_get_binary_exp_version_t =
    make_version(1, 0);
pub const ZE_DRIVER_DDI_HANDLES_EXT_NAME: &CStr = c"ZE_extension_driver_ddi_handles";
pub type ze_driver_ddi_handles_ext_version_t = u32;
pub const ZE_DRIVER_DDI_HANDLES_EXT_VERSION_1_0: ze_driver_ddi_handles_ext_version_t =
    make_version(1, 0);
pub const ZE_DRIVER_DDI_HANDLES_EXT_VERSION_1_1: ze_driver_ddi_handles_ext_version_t =
    make_version(1, 1);
pub const ZE_DRIVER_DDI_HANDLES_EXT_VERSION_CURRENT: ze_driver_ddi_handles_ext_version_t =
    make_version(1, 1);
pub type ze_driver_ddi_handle_ext_flags_t = u32;
pub type ze_driver_ddi_handle_ext_flag_t = u32;
pub const ZE_DRIVER_DDI_HANDLE_EXT_FLAG_DDI_HANDLE_EXT_SUPPORTED: ze_driver_ddi_handle_ext_flag_t =
    1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_driver_ddi_handles_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_driver_ddi_handle_ext_flags_t,
}
structure!(
    ze_driver_ddi_handles_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DRIVER_DDI_HANDLES_EXT_PROPERTIES
);
pub const ZE_EXTERNAL_SEMAPHORES_EXTENSION_NAME: &CStr = c"ZE_extension_external_semaphores";
pub type ze_external_semaphore_ext_version_t = u32;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_VERSION_1_0: ze_external_semaphore_ext_version_t =
    make_version(1, 0);
pub const ZE_EXTERNAL_SEMAPHORE_EXT_VERSION_CURRENT: ze_external_semaphore_ext_version_t =
    make_version(1, 0);
handle!(ze_external_semaphore_ext_handle_t, _ze_external_semaphore_ext_handle_t);
pub type ze_external_semaphore_ext_flags_t = u32;
pub type ze_external_semaphore_ext_flag_t = u32;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_OPAQUE_FD: ze_external_semaphore_ext_flag_t = 1 << 0;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_OPAQUE_WIN32: ze_external_semaphore_ext_flag_t = 1 << 1;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_OPAQUE_WIN32_KMT: ze_external_semaphore_ext_flag_t =
    1 << 2;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_D3D12_FENCE: ze_external_semaphore_ext_flag_t = 1 << 3;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_D3D11_FENCE: ze_external_semaphore_ext_flag_t = 1 << 4;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_KEYED_MUTEX: ze_external_semaphore_ext_flag_t = 1 << 5;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_KEYED_MUTEX_KMT: ze_external_semaphore_ext_flag_t = 1 << 6;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_VK_TIMELINE_SEMAPHORE_FD:
    ze_external_semaphore_ext_flag_t = 1 << 7;
pub const ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_VK_TIMELINE_SEMAPHORE_WIN32:
    ze_external_semaphore_ext_flag_t = 1 << 8;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_semaphore_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub flags: ze_external_semaphore_ext_flags_t,
}
structure!(
    ze_external_semaphore_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_EXT_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_semaphore_win32_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub handle: *mut c_void,
    pub name: *const c_char,
}
structure!(
    ze_external_semaphore_win32_ext_desc_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_WIN32_EXT_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_semaphore_fd_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub fd: c_int,
}
structure!(
    ze_external_semaphore_fd_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_FD_EXT_DESC
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_semaphore_signal_params_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub value: u64,
}
structure!(
    ze_external_semaphore_signal_params_ext_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_EXT
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_semaphore_wait_params_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub value: u64,
}
structure!(
    ze_external_semaphore_wait_params_ext_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_WAIT_PARAMS_EXT
);
pub const ZE_CACHELINE_SIZE_EXT_NAME: &CStr = c"ZE_extension_device_cache_line_size";
pub type ze_device_cache_line_size_ext_version_t = u32;
pub const ZE_DEVICE_CACHE_LINE_SIZE_EXT_VERSION_1_0: ze_device_cache_line_size_ext_version_t =
    make_version(1, 0);
pub const ZE_DEVICE_CACHE_LINE_SIZE_EXT_VERSION_CURRENT: ze_device_cache_line_size_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_cache_line_size_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub cacheLineSize: usize,
}
structure!(
    ze_device_cache_line_size_ext_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DEVICE_CACHELINE_SIZE_EXT
);
pub const ZE_RTAS_EXT_NAME: &CStr = c"ZE_extension_rtas";
pub type ze_rtas_builder_ext_version_t = u32;
pub const ZE_RTAS_BUILDER_EXT_VERSION_1_0: ze_rtas_builder_ext_version_t = make_version(1, 0);
pub const ZE_RTAS_BUILDER_EXT_VERSION_CURRENT: ze_rtas_builder_ext_version_t = make_version(1, 0);
pub type ze_rtas_device_ext_flags_t = u32;
pub type ze_rtas_device_ext_flag_t = u32;
pub const ZE_RTAS_DEVICE_EXT_FLAG_RESERVED: ze_rtas_device_ext_flag_t = 1 << 0;
pub type ze_rtas_format_ext_t = u32;
pub const ZE_RTAS_FORMAT_EXT_INVALID: ze_rtas_format_ext_t = 0x0;
pub const ZE_RTAS_FORMAT_EXT_MAX: ze_rtas_format_ext_t = 0x7ffffffe;
pub type ze_rtas_builder_ext_flags_t = u32;
pub type ze_rtas_builder_ext_flag_t = u32;
pub const ZE_RTAS_BUILDER_EXT_FLAG_RESERVED: ze_rtas_builder_ext_flag_t = 1 << 0;
pub type ze_rtas_parallel_operation_ext_flags_t = u32;
pub type ze_rtas_parallel_operation_ext_flag_t = u32;
pub const ZE_RTAS_PARALLEL_OPERATION_EXT_FLAG_RESERVED: ze_rtas_parallel_operation_ext_flag_t =
    1 << 0;
pub type ze_rtas_builder_geometry_ext_flags_t = u32;
pub type ze_rtas_builder_geometry_ext_flag_t = u32;
pub const ZE_RTAS_BUILDER_GEOMETRY_EXT_FLAG_NON_OPAQUE: ze_rtas_builder_geometry_ext_flag_t =
    1 << 0;
pub type ze_rtas_builder_packed_geometry_ext_flags_t = u8;
pub type ze_rtas_builder_instance_ext_flags_t = u32;
pub type ze_rtas_builder_instance_ext_flag_t = u32;
pub const ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_CULL_DISABLE:
    ze_rtas_builder_instance_ext_flag_t = 1 << 0;
pub const ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_FRONT_COUNTERCLOCKWISE:
    ze_rtas_builder_instance_ext_flag_t = 1 << 1;
pub const ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_FORCE_OPAQUE:
    ze_rtas_builder_instance_ext_flag_t = 1 << 2;
pub const ZE_RTAS_BUILDER_INSTANCE_EXT_FLAG_TRIANGLE_FORCE_NON_OPAQUE:
    ze_rtas_builder_instance_ext_flag_t = 1 << 3;
pub type ze_rtas_builder_packed_instance_ext_flags_t = u8;
pub type ze_rtas_builder_build_op_ext_flags_t = u32;
pub type ze_rtas_builder_build_op_ext_flag_t = u32;
pub const ZE_RTAS_BUILDER_BUILD_OP_EXT_FLAG_COMPACT: ze_rtas_builder_build_op_ext_flag_t = 1 << 0;
pub const ZE_RTAS_BUILDER_BUILD_OP_EXT_FLAG_NO_DUPLICATE_ANYHIT_INVOCATION:
    ze_rtas_builder_build_op_ext_flag_t = 1 << 1;
pub type ze_rtas_builder_build_quality_hint_ext_t = u32;
pub const ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXT_LOW: ze_rtas_builder_build_quality_hint_ext_t = 0;
pub const ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXT_MEDIUM: ze_rtas_builder_build_quality_hint_ext_t =
    1;
pub const ZE_RTAS_BUILDER_BUILD_QUALITY_HINT_EXT_HIGH: ze_rtas_builder_build_quality_hint_ext_t = 2;
pub type ze_rtas_builder_geometry_type_ext_t = u32;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_TRIANGLES: ze_rtas_builder_geometry_type_ext_t = 0;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_QUADS: ze_rtas_builder_geometry_type_ext_t = 1;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_PROCEDURAL: ze_rtas_builder_geometry_type_ext_t = 2;
pub const ZE_RTAS_BUILDER_GEOMETRY_TYPE_EXT_INSTANCE: ze_rtas_builder_geometry_type_ext_t = 3;
pub type ze_rtas_builder_packed_geometry_type_ext_t = u8;
pub type ze_rtas_builder_input_data_format_ext_t = u32;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3: ze_rtas_builder_input_data_format_ext_t = 0;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3X4_COLUMN_MAJOR:
    ze_rtas_builder_input_data_format_ext_t = 1;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3X4_ALIGNED_COLUMN_MAJOR:
    ze_rtas_builder_input_data_format_ext_t = 2;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_FLOAT3X4_ROW_MAJOR:
    ze_rtas_builder_input_data_format_ext_t = 3;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_AABB: ze_rtas_builder_input_data_format_ext_t = 4;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_TRIANGLE_INDICES_UINT32:
    ze_rtas_builder_input_data_format_ext_t = 5;
pub const ZE_RTAS_BUILDER_INPUT_DATA_FORMAT_EXT_QUAD_INDICES_UINT32:
    ze_rtas_builder_input_data_format_ext_t = 6;
pub type ze_rtas_builder_packed_input_data_format_ext_t = u8;
handle!(ze_rtas_builder_ext_handle_t, _ze_rtas_builder_ext_handle_t);
handle!(ze_rtas_parallel_operation_ext_handle_t, _ze_rtas_parallel_operation_ext_handle_t);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub builderVersion: ze_rtas_builder_ext_version_t,
}
structure!(ze_rtas_builder_ext_desc_t, size = 24, stype = ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXT_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_rtas_builder_ext_flags_t,
    pub rtasBufferSizeBytesExpected: usize,
    pub rtasBufferSizeBytesMaxRequired: usize,
    pub scratchBufferSizeBytes: usize,
}
structure!(
    ze_rtas_builder_ext_properties_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_RTAS_BUILDER_EXT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_parallel_operation_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_rtas_parallel_operation_ext_flags_t,
    pub maxConcurrency: u32,
}
structure!(
    ze_rtas_parallel_operation_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RTAS_PARALLEL_OPERATION_EXT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_device_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub flags: ze_rtas_device_ext_flags_t,
    pub rtasFormat: ze_rtas_format_ext_t,
    pub rtasBufferAlignment: u32,
}
structure!(
    ze_rtas_device_ext_properties_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_RTAS_DEVICE_EXT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_float3_ext_t {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
structure!(ze_rtas_float3_ext_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_transform_float3x4_column_major_ext_t {
    pub vx_x: f32,
    pub vx_y: f32,
    pub vx_z: f32,
    pub vy_x: f32,
    pub vy_y: f32,
    pub vy_z: f32,
    pub vz_x: f32,
    pub vz_y: f32,
    pub vz_z: f32,
    pub p_x: f32,
    pub p_y: f32,
    pub p_z: f32,
}
structure!(ze_rtas_transform_float3x4_column_major_ext_t, size = 48);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_transform_float3x4_aligned_column_major_ext_t {
    pub vx_x: f32,
    pub vx_y: f32,
    pub vx_z: f32,
    pub pad0: f32,
    pub vy_x: f32,
    pub vy_y: f32,
    pub vy_z: f32,
    pub pad1: f32,
    pub vz_x: f32,
    pub vz_y: f32,
    pub vz_z: f32,
    pub pad2: f32,
    pub p_x: f32,
    pub p_y: f32,
    pub p_z: f32,
    pub pad3: f32,
}
structure!(ze_rtas_transform_float3x4_aligned_column_major_ext_t, size = 64);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_transform_float3x4_row_major_ext_t {
    pub vx_x: f32,
    pub vy_x: f32,
    pub vz_x: f32,
    pub p_x: f32,
    pub vx_y: f32,
    pub vy_y: f32,
    pub vz_y: f32,
    pub p_y: f32,
    pub vx_z: f32,
    pub vy_z: f32,
    pub vz_z: f32,
    pub p_z: f32,
}
structure!(ze_rtas_transform_float3x4_row_major_ext_t, size = 48);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_aabb_ext_t {
    pub lower: ze_rtas_float3_ext_t,
    pub upper: ze_rtas_float3_ext_t,
}
structure!(ze_rtas_aabb_ext_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_triangle_indices_uint32_ext_t {
    pub v0: u32,
    pub v1: u32,
    pub v2: u32,
}
structure!(ze_rtas_triangle_indices_uint32_ext_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_quad_indices_uint32_ext_t {
    pub v0: u32,
    pub v1: u32,
    pub v2: u32,
    pub v3: u32,
}
structure!(ze_rtas_quad_indices_uint32_ext_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_geometry_info_ext_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_ext_t,
}
structure!(ze_rtas_builder_geometry_info_ext_t, size = 1);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_triangles_geometry_info_ext_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_ext_t,
    pub geometryFlags: ze_rtas_builder_packed_geometry_ext_flags_t,
    pub geometryMask: u8,
    pub triangleFormat: ze_rtas_builder_packed_input_data_format_ext_t,
    pub vertexFormat: ze_rtas_builder_packed_input_data_format_ext_t,
    pub triangleCount: u32,
    pub vertexCount: u32,
    pub triangleStride: u32,
    pub vertexStride: u32,
    pub pTriangleBuffer: *mut c_void,
    pub pVertexBuffer: *mut c_void,
}
structure!(ze_rtas_builder_triangles_geometry_info_ext_t, size = 40);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_quads_geometry_info_ext_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_ext_t,
    pub geometryFlags: ze_rtas_builder_packed_geometry_ext_flags_t,
    pub geometryMask: u8,
    pub quadFormat: ze_rtas_builder_packed_input_data_format_ext_t,
    pub vertexFormat: ze_rtas_builder_packed_input_data_format_ext_t,
    pub quadCount: u32,
    pub vertexCount: u32,
    pub quadStride: u32,
    pub vertexStride: u32,
    pub pQuadBuffer: *mut c_void,
    pub pVertexBuffer: *mut c_void,
}
structure!(ze_rtas_builder_quads_geometry_info_ext_t, size = 40);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_geometry_aabbs_ext_cb_params_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub primID: u32,
    pub primIDCount: u32,
    pub pGeomUserPtr: *mut c_void,
    pub pBuildUserPtr: *mut c_void,
    pub pBoundsOut: *mut ze_rtas_aabb_ext_t,
}
structure!(
    ze_rtas_geometry_aabbs_ext_cb_params_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_RTAS_GEOMETRY_AABBS_EXT_CB_PARAMS
);
pub type ze_rtas_geometry_aabbs_cb_ext_t =
    Option<unsafe extern "C" fn(params: *mut ze_rtas_geometry_aabbs_ext_cb_params_t)>;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_procedural_geometry_info_ext_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_ext_t,
    pub geometryFlags: ze_rtas_builder_packed_geometry_ext_flags_t,
    pub geometryMask: u8,
    pub reserved: u8,
    pub primCount: u32,
    pub pfnGetBoundsCb: ze_rtas_geometry_aabbs_cb_ext_t,
    pub pGeomUserPtr: *mut c_void,
}
structure!(ze_rtas_builder_procedural_geometry_info_ext_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_instance_geometry_info_ext_t {
    pub geometryType: ze_rtas_builder_packed_geometry_type_ext_t,
    pub instanceFlags: ze_rtas_builder_packed_instance_ext_flags_t,
    pub geometryMask: u8,
    pub transformFormat: ze_rtas_builder_packed_input_data_format_ext_t,
    pub instanceUserID: u32,
    pub pTransform: *mut c_void,
    pub pBounds: *mut ze_rtas_aabb_ext_t,
    pub pAccelerationStructure: *mut c_void,
}
structure!(ze_rtas_builder_instance_geometry_info_ext_t, size = 32);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_rtas_builder_build_op_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub rtasFormat: ze_rtas_format_ext_t,
    pub buildQuality: ze_rtas_builder_build_quality_hint_ext_t,
    pub buildFlags: ze_rtas_builder_build_op_ext_flags_t,
    pub ppGeometries: *mut *const ze_rtas_builder_geometry_info_ext_t,
    pub numGeometries: u32,
}
structure!(
    ze_rtas_builder_build_op_ext_desc_t,
    size = 48,
    stype = ZE_STRUCTURE_TYPE_RTAS_BUILDER_BUILD_OP_EXT_DESC
);
pub const ZE_DEVICE_VECTOR_SIZES_EXT_NAME: &CStr = c"ZE_extension_device_vector_sizes";
pub type ze_device_vector_sizes_ext_version_t = u32;
pub const ZE_DEVICE_VECTOR_SIZES_EXT_VERSION_1_0: ze_device_vector_sizes_ext_version_t =
    make_version(1, 0);
pub const ZE_DEVICE_VECTOR_SIZES_EXT_VERSION_CURRENT: ze_device_vector_sizes_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_vector_width_properties_ext_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub vector_width_size: u32,
    pub preferred_vector_width_char: u32,
    pub preferred_vector_width_short: u32,
    pub preferred_vector_width_int: u32,
    pub preferred_vector_width_long: u32,
    pub preferred_vector_width_float: u32,
    pub preferred_vector_width_double: u32,
    pub preferred_vector_width_half: u32,
    pub native_vector_width_char: u32,
    pub native_vector_width_short: u32,
    pub native_vector_width_int: u32,
    pub native_vector_width_long: u32,
    pub native_vector_width_float: u32,
    pub native_vector_width_double: u32,
    pub native_vector_width_half: u32,
}
structure!(
    ze_device_vector_width_properties_ext_t,
    size = 80,
    stype = ZE_STRUCTURE_TYPE_DEVICE_VECTOR_WIDTH_PROPERTIES_EXT
);
pub const ZE_EXTERNAL_MEMORY_MAPPING_EXT_NAME: &CStr = c"ZE_extension_external_memmap_sysmem";
pub type ze_external_memmap_sysmem_ext_version_t = u32;
pub const ZE_EXTERNAL_MEMMAP_SYSMEM_EXT_VERSION_1_0: ze_external_memmap_sysmem_ext_version_t =
    make_version(1, 0);
pub const ZE_EXTERNAL_MEMMAP_SYSMEM_EXT_VERSION_CURRENT: ze_external_memmap_sysmem_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_external_memmap_sysmem_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub pSystemMemory: *mut c_void,
    pub size: u64,
}
structure!(
    ze_external_memmap_sysmem_ext_desc_t,
    size = 32,
    stype = ZE_STRUCTURE_TYPE_EXTERNAL_MEMMAP_SYSMEM_EXT_DESC
);
pub const ZE_GET_KERNEL_ALLOCATION_PROPERTIES_EXP_NAME: &CStr =
    c"ZE_experimental_kernel_allocation_properties";
pub type ze_kernel_get_allocation_properties_exp_version_t = u32;
pub const ZE_KERNEL_GET_ALLOCATION_PROPERTIES_EXP_VERSION_1_0:
    ze_kernel_get_allocation_properties_exp_version_t = make_version(1, 0);
pub const ZE_KERNEL_GET_ALLOCATION_PROPERTIES_EXP_VERSION_CURRENT:
    ze_kernel_get_allocation_properties_exp_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_kernel_allocation_exp_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub base: u64,
    pub size: usize,
    pub type_: ze_memory_type_t,
    pub argIndex: u32,
}
structure!(
    ze_kernel_allocation_exp_properties_t,
    size = 40,
    stype = ZE_STRUCTURE_TYPE_KERNEL_ALLOCATION_PROPERTIES
);
pub const ZE_DEVICE_USABLEMEM_SIZE_PROPERTIES_EXT_NAME: &CStr =
    c"ZE_extension_device_usablemem_size_properties";
pub type ze_device_usablemem_size_properties_ext_version_t = u32;
pub const ZE_DEVICE_USABLEMEM_SIZE_PROPERTIES_EXT_VERSION_1_0:
    ze_device_usablemem_size_properties_ext_version_t = make_version(1, 0);
pub const ZE_DEVICE_USABLEMEM_SIZE_PROPERTIES_EXT_VERSION_CURRENT:
    ze_device_usablemem_size_properties_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_usablemem_size_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub currUsableMemSize: u64,
}
structure!(
    ze_device_usablemem_size_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DEVICE_USABLEMEM_SIZE_EXT_PROPERTIES
);
pub const ZE_IMAGE_FORMAT_SUPPORT_EXT_NAME: &CStr = c"ZE_extension_image_format_support";
pub type ze_image_format_support_ext_version_t = u32;
pub const ZE_IMAGE_FORMAT_SUPPORT_EXT_VERSION_1_0: ze_image_format_support_ext_version_t =
    make_version(1, 0);
pub const ZE_IMAGE_FORMAT_SUPPORT_EXT_VERSION_CURRENT: ze_image_format_support_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_image_format_support_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub supported: ze_bool_t,
}
structure!(
    ze_image_format_support_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_IMAGE_FORMAT_SUPPORT_EXT_PROPERTIES
);
pub const ZE_IPC_MEM_HANDLE_TYPE_EXT_NAME: &CStr = c"ZE_extension_ipc_mem_handle_type";
pub type ze_ipc_mem_handle_type_ext_version_t = u32;
pub const ZE_IPC_MEM_HANDLE_TYPE_EXT_VERSION_1_0: ze_ipc_mem_handle_type_ext_version_t =
    make_version(1, 0);
pub const ZE_IPC_MEM_HANDLE_TYPE_EXT_VERSION_CURRENT: ze_ipc_mem_handle_type_ext_version_t =
    make_version(1, 0);
pub type ze_ipc_mem_handle_type_flags_t = u32;
pub type ze_ipc_mem_handle_type_flag_t = u32;
pub const ZE_IPC_MEM_HANDLE_TYPE_FLAG_DEFAULT: ze_ipc_mem_handle_type_flag_t = 1 << 0;
pub const ZE_IPC_MEM_HANDLE_TYPE_FLAG_FABRIC_ACCESSIBLE: ze_ipc_mem_handle_type_flag_t = 1 << 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_ipc_mem_handle_type_ext_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub typeFlags: ze_ipc_mem_handle_type_flags_t,
}
structure!(
    ze_ipc_mem_handle_type_ext_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_IPC_MEM_HANDLE_TYPE_EXT_DESC
);
pub const ZE_RECORD_REPLAY_GRAPH_EXT_NAME: &CStr = c"ZE_extension_record_replay_graph";
pub type ze_record_replay_graph_ext_version_t = u32;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_VERSION_1_0: ze_record_replay_graph_ext_version_t =
    make_version(1, 0);
pub const ZE_RECORD_REPLAY_GRAPH_EXT_VERSION_CURRENT: ze_record_replay_graph_ext_version_t =
    make_version(1, 0);
pub type ze_record_replay_graph_ext_flags_t = u32;
pub type ze_record_replay_graph_ext_flag_t = u32;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_IMMUTABLE_GRAPH: ze_record_replay_graph_ext_flag_t =
    1 << 0;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_MUTABLE_GRAPH: ze_record_replay_graph_ext_flag_t = 1 << 1;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_SUBGRAPHS: ze_record_replay_graph_ext_flag_t = 1 << 2;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_APPEND_COMMANDLIST: ze_record_replay_graph_ext_flag_t =
    1 << 3;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_CB_EXTERNAL_IPC: ze_record_replay_graph_ext_flag_t =
    1 << 4;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_record_replay_graph_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub graphFlags: ze_record_replay_graph_ext_flags_t,
}
structure!(
    ze_record_replay_graph_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RECORD_REPLAY_GRAPH_EXT_PROPERTIES
);
handle!(ze_executable_graph_handle_t, _ze_executable_graph_handle_t);
pub type ze_record_replay_graph_ext_dump_mode_t = u32;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_DUMP_MODE_DETAILED: ze_record_replay_graph_ext_dump_mode_t =
    0x0;
pub const ZE_RECORD_REPLAY_GRAPH_EXT_DUMP_MODE_SIMPLE: ze_record_replay_graph_ext_dump_mode_t = 0x1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_record_replay_graph_ext_dump_desc_t {
    pub stype: ze_structure_type_t,
    pub pNext: *const c_void,
    pub mode: ze_record_replay_graph_ext_dump_mode_t,
}
structure!(
    ze_record_replay_graph_ext_dump_desc_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_RECORD_REPLAY_GRAPH_EXT_DUMP_DESC
);
pub type zex_mem_graph_free_callback_fn_t = Option<unsafe extern "C" fn(pUserData: *mut c_void)>;
pub type ze_host_function_callback_t = Option<unsafe extern "C" fn(pUserData: *mut c_void)>;
pub const ZE_VIRTUAL_MEM_READONLY_PROPERTIES_EXT_NAME: &CStr =
    c"ZE_extension_virtual_mem_readonly_properties";
pub type ze_virtual_mem_readonly_properties_ext_version_t = u32;
pub const ZE_VIRTUAL_MEM_READONLY_PROPERTIES_EXT_VERSION_1_0:
    ze_virtual_mem_readonly_properties_ext_version_t = make_version(1, 0);
pub const ZE_VIRTUAL_MEM_READONLY_PROPERTIES_EXT_VERSION_CURRENT:
    ze_virtual_mem_readonly_properties_ext_version_t = make_version(1, 0);
pub type ze_device_readonly_memory_capability_t = u32;
pub const ZE_DEVICE_READONLY_MEMORY_CAPABILITY_NONE: ze_device_readonly_memory_capability_t = 0;
pub const ZE_DEVICE_READONLY_MEMORY_CAPABILITY_HINT: ze_device_readonly_memory_capability_t = 1;
pub const ZE_DEVICE_READONLY_MEMORY_CAPABILITY_ENFORCED: ze_device_readonly_memory_capability_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ze_device_readonly_memory_ext_properties_t {
    pub stype: ze_structure_type_t,
    pub pNext: *mut c_void,
    pub readonlyCapability: ze_device_readonly_memory_capability_t,
}
structure!(
    ze_device_readonly_memory_ext_properties_t,
    size = 24,
    stype = ZE_STRUCTURE_TYPE_DEVICE_READONLY_MEMORY_EXT_PROPERTIES
);
