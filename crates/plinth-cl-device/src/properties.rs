//! What a device says about itself, and whether that is enough.

use plinth_abi::cl::*;
use plinth_core::device::{ImageLimits, Lacks, PciAddress, Properties};
use plinth_mailbox::layout::RING_BYTES;
use plinth_spirv::vendor::Target;

use crate::api::{self, Api, Handle, cl};

/// Queries of extensions that Plinth's own platform does not have.
const PCI_BUS_INFO_KHR: u32 = 0x410f;
const KERNEL_CLOCK_CAPABILITIES_KHR: u32 = 0x1076;
const KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR: u64 = 1 << 2;
const NUM_SLICES_INTEL: u32 = 0x4252;
const NUM_SUB_SLICES_PER_SLICE_INTEL: u32 = 0x4253;

/// PCI's id for no vendor. With Intel's, libraries would bring machine code for its GPUs, and 0 is the
/// CPU device's.
const NO_VENDOR: u16 = 0xffff;

/// Of a kernel's arguments, this many bytes are kept for those that Plinth adds.
const OWN_ARGUMENT_BYTES: u32 = 128;

const SUB_GROUP_EXTENSIONS: [&str; 6] = [
    "cl_intel_required_subgroup_size",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_shuffle",
];

/// Where a device's memory comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memories {
    /// It is a processor that reaches all of the process's memory.
    System,
    /// `cl_intel_unified_shared_memory`.
    Unified,
    /// Shared virtual memory with fine-grained buffers.
    Buffers,
}

pub struct Description {
    pub raw: Handle<_cl_device_id>,
    pub name: String,
    pub is_cpu: bool,
    pub memories: Memories,
    /// The flags of a buffer that the host uses too.
    pub shared_buffer_flags: u64,
    pub target: Target,
    /// It divides and takes roots exactly only when that is asked for.
    pub can_round_division: bool,
    pub properties: Properties,
}

/// Asks about a device. A question that it cannot answer gives nothing, or zero.
struct Query<'a>(&'a Api, Handle<_cl_device_id>);

impl Query<'_> {
    fn bytes(&self, name: u32) -> Vec<u8> {
        // SAFETY: the device is the driver's, and the answer has the stated room.
        let ask = |room, to, size| unsafe {
            cl!(self.0, clGetDeviceInfo(self.1.0, name, room, to, size))
        };
        api::bytes(ask).unwrap_or_default()
    }

    fn text(&self, name: u32) -> String {
        api::text(&self.bytes(name))
    }

    fn number(&self, name: u32) -> u64 {
        self.bytes(name).iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn small(&self, name: u32) -> u32 {
        self.number(name).try_into().unwrap_or(u32::MAX)
    }

    fn has(&self, name: u32, flags: u64) -> bool {
        self.number(name) & flags == flags
    }

    fn sizes(&self, name: u32) -> Vec<u64> {
        self.bytes(name).as_chunks().0.iter().map(|&it| u64::from_le_bytes(it)).collect()
    }

    fn has_extension(&self, name: &str) -> bool {
        self.text(CL_DEVICE_EXTENSIONS).split_whitespace().any(|it| it == name)
    }

    /// The latest SPIR-V 1.x that it takes.
    fn minor_version(&self) -> Option<u32> {
        let versions = self.text(CL_DEVICE_IL_VERSION);
        versions
            .split_whitespace()
            .filter_map(|it| it.strip_prefix("SPIR-V_1.")?.parse().ok())
            .max()
    }

    fn memories(&self, is_cpu: bool) -> Result<Memories, &'static str> {
        let has_svm = |flags| self.has(CL_DEVICE_SVM_CAPABILITIES, flags);
        let unified = [
            CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL,
            CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL,
            CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL,
        ];
        let has_unified = self.has_extension("cl_intel_unified_shared_memory")
            && unified.into_iter().all(|it| self.has(it, CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL));
        match () {
            _ if is_cpu && has_svm(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) => Ok(Memories::System),
            _ if has_unified => Ok(Memories::Unified),
            _ if has_svm(CL_DEVICE_SVM_FINE_GRAIN_BUFFER) => Ok(Memories::Buffers),
            _ if has_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) => Err(
                "its shared virtual memory is coarse-grained, so the host cannot use it in place",
            ),
            _ => Err("it has neither unified nor shared virtual memory"),
        }
    }

    fn target(&self, minor_version: u32) -> Target {
        let mut sizes = self.sizes(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
        sizes.retain(|size| size.is_power_of_two() && *size <= 64);
        let has_sub_groups = SUB_GROUP_EXTENSIONS.iter().all(|it| self.has_extension(it));
        let sums = CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT;
        let sum_width = |name, bits| {
            if self.has_extension("cl_ext_float_atomics") && self.has(name, sums) {
                bits
            } else {
                0
            }
        };
        let has_atomics = |flags| {
            self.has(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, flags)
                && self.has(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, flags)
        };
        Target {
            minor_version,
            sub_group_sizes: sizes
                .iter()
                .filter(|_| has_sub_groups)
                .fold(0, |all, &it| all | it as u32),
            atomic_sum_widths: sum_width(CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, 32)
                | sum_width(CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, 64),
            argument_bytes: self.small(CL_DEVICE_MAX_PARAMETER_SIZE),
            local_bytes: self.small(CL_DEVICE_LOCAL_MEM_SIZE),
            has_half: self.has_extension("cl_khr_fp16"),
            has_double: self.has_extension("cl_khr_fp64"),
            has_long_atomics: self.has_extension("cl_khr_int64_base_atomics")
                && self.has_extension("cl_khr_int64_extended_atomics"),
            has_ordered_atomics: has_atomics(
                CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_DEVICE,
            ),
            has_system_atomics: has_atomics(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES),
            has_generic_pointers: self.has(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 1),
            has_global_variables: self.number(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) > 0,
            has_cycle_counter: self.has_extension("cl_khr_kernel_clock")
                && self.has(KERNEL_CLOCK_CAPABILITIES_KHR, KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR),
        }
    }

    /// The units that each hold a whole group. Intel's GPUs count smaller ones.
    fn compute_units(&self, is_cpu: bool) -> u32 {
        let cores = match !is_cpu && self.has_extension("cl_intel_device_attribute_query") {
            true => self.small(NUM_SLICES_INTEL) * self.small(NUM_SUB_SLICES_PER_SLICE_INTEL),
            false => 0,
        };
        if cores > 0 { cores } else { self.small(CL_DEVICE_MAX_COMPUTE_UNITS).max(1) }
    }

    fn pci_address(&self) -> Option<PciAddress> {
        let answer =
            self.has_extension("cl_khr_pci_bus_info").then(|| self.bytes(PCI_BUS_INFO_KHR))?;
        let &[domain, bus, device, function] = answer.as_chunks().0 else { return None };
        let [domain, bus, device, function] =
            [domain, bus, device, function].map(u32::from_le_bytes);
        Some(PciAddress { domain, bus, device, function })
    }

    /// It differs from the driver's own, since the two are not one device to a program that sees both.
    fn uuid(&self) -> [u8; 16] {
        let mut hasher = blake3::Hasher::new_derive_key("Plinth OpenCL device");
        for name in [CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION] {
            hasher.update(&self.bytes(name));
        }
        if self.has_extension("cl_khr_device_uuid") {
            hasher.update(&self.bytes(CL_DEVICE_UUID_KHR));
        }
        hasher.update(format!("{:?}", self.pci_address()).as_bytes());
        let mut uuid = [0; 16];
        hasher.finalize_xof().fill(&mut uuid);
        uuid
    }
}

impl Description {
    /// An error names the device, and what it lacks.
    pub fn of(api: &Api, raw: Handle<_cl_device_id>) -> Result<Self, String> {
        let query = Query(api, raw);
        let (name, version) = (query.text(CL_DEVICE_NAME), query.text(CL_DEVICE_VERSION));
        let refuse = |cause: &str| format!("{name}: {cause}");
        if api::major_version(&version) < 3 {
            return Err(refuse(&format!("it is {version:?}, and Plinth needs OpenCL 3.0")));
        }
        let minor_version = query.minor_version().ok_or_else(|| refuse("it takes no SPIR-V"))?;
        let needs = [
            (query.has(CL_DEVICE_AVAILABLE, 1), "it is not available"),
            (query.has(CL_DEVICE_COMPILER_AVAILABLE, 1), "it has no compiler"),
            (query.number(CL_DEVICE_ADDRESS_BITS) == 64, "its addresses do not have 64 bits"),
            (query.has(CL_DEVICE_ENDIAN_LITTLE, 1), "it is big-endian"),
        ];
        if let Some((_, cause)) = needs.into_iter().find(|it| !it.0) {
            return Err(refuse(cause));
        }
        let is_cpu = query.has(CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU);
        let memories = query.memories(is_cpu).map_err(refuse)?;
        let target = query.target(minor_version);
        let can_round_division =
            query.has(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
        let atomics = query.has(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_ATOMICS);
        let shared_buffer_flags =
            CL_MEM_SVM_FINE_GRAIN_BUFFER | if atomics { CL_MEM_SVM_ATOMICS } else { 0 };

        let max_group_size = query.small(CL_DEVICE_MAX_WORK_GROUP_SIZE).min(Target::MAX_GROUP_SIZE);
        let extents = query.sizes(CL_DEVICE_MAX_WORK_ITEM_SIZES);
        let extent =
            |axis| extents.get(axis).map_or(1, |&it: &u64| it.min(max_group_size.into()) as u32);
        let simd_width = target.usual_sub_group_size();
        let properties = Properties {
            name: format!("Plinth OpenCL ({name})"),
            vendor_id: NO_VENDOR,
            uuid: query.uuid(),
            pci_address: query.pci_address(),
            clock_mhz: match query.small(CL_DEVICE_MAX_CLOCK_FREQUENCY) {
                0 if is_cpu => plinth_os::processor::clock_mhz(),
                known => known,
            },
            compute_units: query.compute_units(is_cpu),
            threads_per_unit: (max_group_size / simd_width).max(2),
            simd_width,
            max_group_size,
            max_group_extent: [0, 1, 2].map(extent),
            max_group_count: [u32::MAX; 3],
            max_local_bytes: target.local_bytes.saturating_sub(Target::LOCAL_ALIGNMENT),
            max_argument_bytes: target.argument_bytes.saturating_sub(OWN_ARGUMENT_BYTES),
            sub_group_sizes: Target::SUB_GROUP_SIZES.into(),
            default_sub_group_size: simd_width,
            printf_buffer_bytes: RING_BYTES as u32,
            memory_bytes: query.number(CL_DEVICE_GLOBAL_MEM_SIZE),
            // OpenCL does not say, and programs divide by it.
            memory_bus_bits: 64,
            cache_bytes: query.number(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE) as usize,
            cache_line_bytes: query.number(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE) as usize,
            // Kernels read images as plain memory.
            image_limits: ImageLimits {
                extent_1d: 1 << 14,
                extent_2d: 1 << 14,
                extent_3d: 1 << 11,
                buffer_texels: 1 << 27,
                layers: 1 << 11,
                ..ImageLimits::default()
            },
            lacks: Lacks {
                half: !target.has_half,
                double: !target.has_double,
                long_atomics: !target.has_long_atomics,
                float_subnormals: !query.has(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM),
                exact_float_division: !can_round_division,
            },
            ..Properties::default()
        };
        Ok(Self {
            raw,
            name,
            is_cpu,
            memories,
            shared_buffer_flags,
            target,
            can_round_division,
            properties,
        })
    }
}
