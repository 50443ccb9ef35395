//! What a device says of itself.

use plinth_core::device::Lacks;

use crate::boundary::*;
use crate::platform::{Device, Instance, VERSION};
use crate::{extensions, partition};

entry_points! {
    clGetDeviceInfo => info,
}

/// The alignment of every buffer, and of the origin of a sub-buffer: that of `long16`.
pub const BUFFER_ALIGNMENT: usize = 128;

const FLOAT_SUPPORT: u64 = CL_FP_DENORM
    | CL_FP_INF_NAN
    | CL_FP_ROUND_TO_NEAREST
    | CL_FP_ROUND_TO_ZERO
    | CL_FP_ROUND_TO_INF
    | CL_FP_FMA;

const ATOMIC_SUPPORT: u64 = CL_DEVICE_ATOMIC_ORDER_RELAXED
    | CL_DEVICE_ATOMIC_ORDER_ACQ_REL
    | CL_DEVICE_ATOMIC_ORDER_SEQ_CST
    | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
    | CL_DEVICE_ATOMIC_SCOPE_DEVICE
    | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;

const SPIRV_MINOR_VERSIONS: std::ops::RangeInclusive<u32> = 0..=6;

fn info(device: &Device, name: u32, out: Info) -> Result<()> {
    let facts = device.properties();
    let (images, is_host) = (facts.image_limits, facts.is_host);
    let native_width = |bits: u32| if is_host { (facts.simd_width * 32 / bits).min(16) } else { 1 };
    let access =
        CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL;
    let concurrent = CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL
        | CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
    let on_host = |capabilities: u64| if is_host { capabilities } else { 0 };
    // Under the checker a plain host pointer is a finding, so programs are not invited to use one.
    let with_system_memory = |capabilities| match Instance::get() {
        Ok(instance) if !instance.is_checked => on_host(capabilities),
        _ => 0,
    };
    match name {
        CL_DEVICE_TYPE => {
            out.u64(if device.is_cpu_type { CL_DEVICE_TYPE_CPU } else { CL_DEVICE_TYPE_GPU })
        }
        CL_DEVICE_PLATFORM => out.pointer(Instance::get()?.handle.raw()),
        CL_DEVICE_NAME => out.text(&facts.name),
        CL_DEVICE_VENDOR => out.text("Plinth"),
        CL_DEVICE_VENDOR_ID => out.u32(facts.vendor_id.into()),
        CL_DRIVER_VERSION => out.text(env!("CARGO_PKG_VERSION")),
        CL_DEVICE_PROFILE => out.text("FULL_PROFILE"),
        CL_DEVICE_VERSION => out.text(VERSION),
        CL_DEVICE_NUMERIC_VERSION => out.u32(make_version(3, 0, 0)),
        // The form that stands for none.
        CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED => out.text("v0000-01-01-00"),
        CL_DEVICE_UUID_KHR => out.array(&facts.uuid),
        CL_DRIVER_UUID_KHR => {
            let hash = blake3::hash(concat!("Plinth ", env!("CARGO_PKG_VERSION")).as_bytes());
            out.array(&hash.as_bytes()[..CL_UUID_SIZE_KHR as usize])
        }
        CL_DEVICE_LUID_KHR => out.array(&[0_u8; CL_LUID_SIZE_KHR as usize]),

        CL_DEVICE_EXTENSIONS => out.text(extensions::text(facts.lacks)),
        CL_DEVICE_EXTENSIONS_WITH_VERSION => out.versions(extensions::with_versions(facts.lacks)),
        CL_DEVICE_OPENCL_C_VERSION => out.text("OpenCL C 1.2 Plinth"),
        CL_DEVICE_OPENCL_C_ALL_VERSIONS => out.versions(extensions::language_versions()),
        CL_DEVICE_OPENCL_C_FEATURES => out.versions(extensions::features(facts.lacks)),
        CL_DEVICE_IL_VERSION => {
            let names: Vec<_> = SPIRV_MINOR_VERSIONS.map(|it| format!("SPIR-V_1.{it}")).collect();
            out.text(names.join(" "))
        }
        CL_DEVICE_ILS_WITH_VERSION => {
            out.versions(SPIRV_MINOR_VERSIONS.map(|minor| ("SPIR-V", make_version(1, minor, 0))))
        }
        CL_DEVICE_BUILT_IN_KERNELS => out.text(""),
        CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION => out.versions([]),

        CL_DEVICE_MAX_COMPUTE_UNITS => out.u32(facts.compute_units),
        CL_DEVICE_MAX_CLOCK_FREQUENCY => out.u32(facts.clock_mhz),
        CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS => out.u32(3),
        CL_DEVICE_MAX_WORK_ITEM_SIZES => out.array(&facts.max_group_extent.map(|it| it as usize)),
        CL_DEVICE_MAX_WORK_GROUP_SIZE => out.size(facts.max_group_size as usize),
        CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => {
            out.size(facts.default_sub_group_size as usize)
        }
        CL_DEVICE_MAX_NUM_SUB_GROUPS => {
            out.u32(facts.max_group_size / facts.sub_group_sizes.iter().min().unwrap_or(&1))
        }
        CL_DEVICE_SUB_GROUP_SIZES_INTEL => {
            out.array(&facts.sub_group_sizes.iter().map(|&it| it as usize).collect::<Vec<_>>())
        }
        // Work-items are what is vectorised, so kernels gain nothing by using vectors.
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR
        | CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT
        | CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT
        | CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG
        | CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF
        | CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT
        | CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE => out.u32(1),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR => out.u32(native_width(8)),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT | CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF => {
            out.u32(native_width(16))
        }
        CL_DEVICE_NATIVE_VECTOR_WIDTH_INT | CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT => {
            out.u32(native_width(32))
        }
        CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG | CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE => {
            out.u32(native_width(64))
        }
        CL_DEVICE_SINGLE_FP_CONFIG => {
            let Lacks { float_subnormals, exact_float_division, .. } = facts.lacks;
            let division =
                if exact_float_division { 0 } else { CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT };
            out.u64(FLOAT_SUPPORT & !if float_subnormals { CL_FP_DENORM } else { 0 } | division)
        }
        CL_DEVICE_HALF_FP_CONFIG if facts.lacks.half => out.u64(0),
        CL_DEVICE_DOUBLE_FP_CONFIG if facts.lacks.double => out.u64(0),
        CL_DEVICE_HALF_FP_CONFIG | CL_DEVICE_DOUBLE_FP_CONFIG => out.u64(FLOAT_SUPPORT),
        CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT
        | CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT => out.u64(
            CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT
                | CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT
                | CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT
                | CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT,
        ),
        CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT => out.u64(0),
        CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR => out.u64(
            CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR
                | CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR,
        ),
        // None of the six kinds is faster than the arithmetic that it stands for.
        #[expect(non_upper_case_globals, reason = "the name is the C API's")]
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR
        | CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR => {
            out.array(&[CL_FALSE; 6])
        }
        CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES => out.u64(ATOMIC_SUPPORT),
        CL_DEVICE_ATOMIC_FENCE_CAPABILITIES => {
            out.u64(ATOMIC_SUPPORT | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM)
        }
        CL_DEVICE_EXECUTION_CAPABILITIES => out.u64(CL_EXEC_KERNEL),
        CL_DEVICE_QUEUE_ON_HOST_PROPERTIES => {
            out.u64(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)
        }
        CL_DEVICE_PROFILING_TIMER_RESOLUTION => out.size(1),
        // A launch of a non-uniform range adds to the arguments. Programs fill whatever is offered
        // with scalars, and SPIR-V promises a function only 255.
        CL_DEVICE_MAX_PARAMETER_SIZE => {
            let room = facts.max_argument_bytes as usize - size_of::<plinth_spirv::WholeRange>();
            out.size(room.min(255 * size_of::<u64>()))
        }
        CL_DEVICE_PRINTF_BUFFER_SIZE => out.size(facts.printf_buffer_bytes as usize),

        CL_DEVICE_ADDRESS_BITS => out.u32(64),
        CL_DEVICE_GLOBAL_MEM_SIZE => out.u64(facts.memory_bytes),
        CL_DEVICE_MAX_MEM_ALLOC_SIZE => out.u64(device.max_allocation()),
        // Constant memory is global memory, but programs fill whatever is offered.
        CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE => out.u64(device.max_allocation().min(64 << 20)),
        CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE | CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE => {
            out.size(16 << 20)
        }
        CL_DEVICE_GLOBAL_MEM_CACHE_TYPE => out.u32(CL_READ_WRITE_CACHE),
        CL_DEVICE_GLOBAL_MEM_CACHE_SIZE => out.u64(facts.cache_bytes as u64),
        CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE => out.u32(facts.cache_line_bytes as u32),
        CL_DEVICE_LOCAL_MEM_TYPE => out.u32(CL_LOCAL),
        CL_DEVICE_LOCAL_MEM_SIZE => out.u64(facts.max_local_bytes.into()),
        CL_DEVICE_MEM_BASE_ADDR_ALIGN => out.u32(8 * BUFFER_ALIGNMENT as u32),
        CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE => out.u32(BUFFER_ALIGNMENT as u32),
        CL_DEVICE_HOST_UNIFIED_MEMORY => out.bool(device.core.is_integrated()),
        CL_DEVICE_SVM_CAPABILITIES => out.u64(
            CL_DEVICE_SVM_COARSE_GRAIN_BUFFER
                | CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                | on_host(CL_DEVICE_SVM_ATOMICS)
                | with_system_memory(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
        ),
        CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL => out.u64(access),
        CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL
        | CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL => {
            out.u64(access | on_host(concurrent))
        }
        CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL => {
            out.u64(on_host(access | concurrent))
        }
        CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL => {
            out.u64(with_system_memory(access | concurrent))
        }

        CL_DEVICE_IMAGE2D_MAX_WIDTH | CL_DEVICE_IMAGE2D_MAX_HEIGHT => {
            out.size(images.extent_2d.min(images.extent_1d) as usize)
        }
        CL_DEVICE_IMAGE3D_MAX_WIDTH
        | CL_DEVICE_IMAGE3D_MAX_HEIGHT
        | CL_DEVICE_IMAGE3D_MAX_DEPTH => out.size(images.extent_3d as usize),
        CL_DEVICE_IMAGE_MAX_BUFFER_SIZE => out.size(images.buffer_texels as usize),
        CL_DEVICE_IMAGE_MAX_ARRAY_SIZE => out.size(images.layers as usize),
        // Each is one word among the arguments. These are the least that the full profile allows.
        CL_DEVICE_MAX_READ_IMAGE_ARGS => out.u32(128),
        CL_DEVICE_MAX_WRITE_IMAGE_ARGS
        | CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS
        | CL_DEVICE_MAX_CONSTANT_ARGS => out.u32(64),
        CL_DEVICE_MAX_SAMPLERS => out.u32(16),

        CL_DEVICE_AVAILABLE
        | CL_DEVICE_COMPILER_AVAILABLE
        | CL_DEVICE_LINKER_AVAILABLE
        | CL_DEVICE_ENDIAN_LITTLE
        | CL_DEVICE_IMAGE_SUPPORT
        | CL_DEVICE_PREFERRED_INTEROP_USER_SYNC
        | CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT
        | CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT
        | CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS
        | CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT => out.bool(true),
        CL_DEVICE_ERROR_CORRECTION_SUPPORT | CL_DEVICE_PIPE_SUPPORT | CL_DEVICE_LUID_VALID_KHR => {
            out.bool(false)
        }

        CL_DEVICE_PARENT_DEVICE..=CL_DEVICE_REFERENCE_COUNT => partition::info(device, name, out),

        // No pipes, device-side queues or 2D images over buffers.
        CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES | CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES => out.u64(0),
        CL_DEVICE_MAX_PIPE_ARGS
        | CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS
        | CL_DEVICE_PIPE_MAX_PACKET_SIZE
        | CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE
        | CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE
        | CL_DEVICE_MAX_ON_DEVICE_QUEUES
        | CL_DEVICE_MAX_ON_DEVICE_EVENTS
        | CL_DEVICE_IMAGE_PITCH_ALIGNMENT
        | CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT
        | CL_DEVICE_NODE_MASK_KHR => out.u32(0),
        // Zero stands for the type's own alignment.
        CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT
        | CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT
        | CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT => out.u32(0),
        _ => out.unknown(name),
    }
}
