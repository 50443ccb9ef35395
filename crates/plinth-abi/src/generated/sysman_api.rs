// Written by generate.py from the Level Zero headers. Do not edit.

use crate::*;
use core::ffi::*;

pub type zes_driver_handle_t = ze_driver_handle_t;
pub type zes_device_handle_t = ze_device_handle_t;
handle!(zes_sched_handle_t, _zes_sched_handle_t);
handle!(zes_perf_handle_t, _zes_perf_handle_t);
handle!(zes_pwr_handle_t, _zes_pwr_handle_t);
handle!(zes_freq_handle_t, _zes_freq_handle_t);
handle!(zes_engine_handle_t, _zes_engine_handle_t);
handle!(zes_standby_handle_t, _zes_standby_handle_t);
handle!(zes_firmware_handle_t, _zes_firmware_handle_t);
handle!(zes_mem_handle_t, _zes_mem_handle_t);
handle!(zes_fabric_port_handle_t, _zes_fabric_port_handle_t);
handle!(zes_temp_handle_t, _zes_temp_handle_t);
handle!(zes_psu_handle_t, _zes_psu_handle_t);
handle!(zes_fan_handle_t, _zes_fan_handle_t);
handle!(zes_led_handle_t, _zes_led_handle_t);
handle!(zes_ras_handle_t, _zes_ras_handle_t);
handle!(zes_diag_handle_t, _zes_diag_handle_t);
handle!(zes_overclock_handle_t, _zes_overclock_handle_t);
handle!(zes_vf_handle_t, _zes_vf_handle_t);
pub type zes_structure_type_t = u32;
pub const ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES: zes_structure_type_t = 0x1;
pub const ZES_STRUCTURE_TYPE_PCI_PROPERTIES: zes_structure_type_t = 0x2;
pub const ZES_STRUCTURE_TYPE_PCI_BAR_PROPERTIES: zes_structure_type_t = 0x3;
pub const ZES_STRUCTURE_TYPE_DIAG_PROPERTIES: zes_structure_type_t = 0x4;
pub const ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES: zes_structure_type_t = 0x5;
pub const ZES_STRUCTURE_TYPE_FABRIC_PORT_PROPERTIES: zes_structure_type_t = 0x6;
pub const ZES_STRUCTURE_TYPE_FAN_PROPERTIES: zes_structure_type_t = 0x7;
pub const ZES_STRUCTURE_TYPE_FIRMWARE_PROPERTIES: zes_structure_type_t = 0x8;
pub const ZES_STRUCTURE_TYPE_FREQ_PROPERTIES: zes_structure_type_t = 0x9;
pub const ZES_STRUCTURE_TYPE_LED_PROPERTIES: zes_structure_type_t = 0xa;
pub const ZES_STRUCTURE_TYPE_MEM_PROPERTIES: zes_structure_type_t = 0xb;
pub const ZES_STRUCTURE_TYPE_PERF_PROPERTIES: zes_structure_type_t = 0xc;
pub const ZES_STRUCTURE_TYPE_POWER_PROPERTIES: zes_structure_type_t = 0xd;
pub const ZES_STRUCTURE_TYPE_PSU_PROPERTIES: zes_structure_type_t = 0xe;
pub const ZES_STRUCTURE_TYPE_RAS_PROPERTIES: zes_structure_type_t = 0xf;
pub const ZES_STRUCTURE_TYPE_SCHED_PROPERTIES: zes_structure_type_t = 0x10;
pub const ZES_STRUCTURE_TYPE_SCHED_TIMEOUT_PROPERTIES: zes_structure_type_t = 0x11;
pub const ZES_STRUCTURE_TYPE_SCHED_TIMESLICE_PROPERTIES: zes_structure_type_t = 0x12;
pub const ZES_STRUCTURE_TYPE_STANDBY_PROPERTIES: zes_structure_type_t = 0x13;
pub const ZES_STRUCTURE_TYPE_TEMP_PROPERTIES: zes_structure_type_t = 0x14;
pub const ZES_STRUCTURE_TYPE_DEVICE_STATE: zes_structure_type_t = 0x15;
pub const ZES_STRUCTURE_TYPE_PROCESS_STATE: zes_structure_type_t = 0x16;
pub const ZES_STRUCTURE_TYPE_PCI_STATE: zes_structure_type_t = 0x17;
pub const ZES_STRUCTURE_TYPE_FABRIC_PORT_CONFIG: zes_structure_type_t = 0x18;
pub const ZES_STRUCTURE_TYPE_FABRIC_PORT_STATE: zes_structure_type_t = 0x19;
pub const ZES_STRUCTURE_TYPE_FAN_CONFIG: zes_structure_type_t = 0x1a;
pub const ZES_STRUCTURE_TYPE_FREQ_STATE: zes_structure_type_t = 0x1b;
pub const ZES_STRUCTURE_TYPE_OC_CAPABILITIES: zes_structure_type_t = 0x1c;
pub const ZES_STRUCTURE_TYPE_LED_STATE: zes_structure_type_t = 0x1d;
pub const ZES_STRUCTURE_TYPE_MEM_STATE: zes_structure_type_t = 0x1e;
pub const ZES_STRUCTURE_TYPE_PSU_STATE: zes_structure_type_t = 0x1f;
pub const ZES_STRUCTURE_TYPE_BASE_STATE: zes_structure_type_t = 0x20;
pub const ZES_STRUCTURE_TYPE_RAS_CONFIG: zes_structure_type_t = 0x21;
pub const ZES_STRUCTURE_TYPE_RAS_STATE: zes_structure_type_t = 0x22;
pub const ZES_STRUCTURE_TYPE_TEMP_CONFIG: zes_structure_type_t = 0x23;
pub const ZES_STRUCTURE_TYPE_PCI_BAR_PROPERTIES_1_2: zes_structure_type_t = 0x24;
pub const ZES_STRUCTURE_TYPE_DEVICE_ECC_DESC: zes_structure_type_t = 0x25;
pub const ZES_STRUCTURE_TYPE_DEVICE_ECC_PROPERTIES: zes_structure_type_t = 0x26;
pub const ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC: zes_structure_type_t = 0x27;
pub const ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES: zes_structure_type_t = 0x28;
pub const ZES_STRUCTURE_TYPE_OVERCLOCK_PROPERTIES: zes_structure_type_t = 0x29;
pub const ZES_STRUCTURE_TYPE_FABRIC_PORT_ERROR_COUNTERS: zes_structure_type_t = 0x2a;
pub const ZES_STRUCTURE_TYPE_ENGINE_EXT_PROPERTIES: zes_structure_type_t = 0x2b;
pub const ZES_STRUCTURE_TYPE_RESET_PROPERTIES: zes_structure_type_t = 0x2c;
pub const ZES_STRUCTURE_TYPE_DEVICE_EXT_PROPERTIES: zes_structure_type_t = 0x2d;
pub const ZES_STRUCTURE_TYPE_DEVICE_UUID: zes_structure_type_t = 0x2e;
pub const ZES_STRUCTURE_TYPE_POWER_DOMAIN_EXP_PROPERTIES: zes_structure_type_t = 0x00020001;
pub const ZES_STRUCTURE_TYPE_MEM_BANDWIDTH_COUNTER_BITS_EXP_PROPERTIES: zes_structure_type_t =
    0x00020002;
pub const ZES_STRUCTURE_TYPE_MEMORY_PAGE_OFFLINE_STATE_EXP: zes_structure_type_t = 0x00020003;
pub const ZES_STRUCTURE_TYPE_SUBDEVICE_EXP_PROPERTIES: zes_structure_type_t = 0x00020004;
pub const ZES_STRUCTURE_TYPE_VF_EXP_PROPERTIES: zes_structure_type_t = 0x00020005;
pub const ZES_STRUCTURE_TYPE_VF_UTIL_MEM_EXP: zes_structure_type_t = 0x00020006;
pub const ZES_STRUCTURE_TYPE_VF_UTIL_ENGINE_EXP: zes_structure_type_t = 0x00020007;
pub const ZES_STRUCTURE_TYPE_VF_EXP_CAPABILITIES: zes_structure_type_t = 0x00020008;
pub const ZES_STRUCTURE_TYPE_VF_UTIL_MEM_EXP2: zes_structure_type_t = 0x00020009;
pub const ZES_STRUCTURE_TYPE_VF_UTIL_ENGINE_EXP2: zes_structure_type_t = 0x00020010;
pub const ZES_STRUCTURE_TYPE_VF_EXP2_CAPABILITIES: zes_structure_type_t = 0x00020011;
pub const ZES_STRUCTURE_TYPE_DEVICE_ECC_DEFAULT_PROPERTIES_EXT: zes_structure_type_t = 0x00020012;
pub const ZES_STRUCTURE_TYPE_PCI_LINK_SPEED_DOWNGRADE_EXT_STATE: zes_structure_type_t = 0x00020013;
pub const ZES_STRUCTURE_TYPE_PCI_LINK_SPEED_DOWNGRADE_EXT_PROPERTIES: zes_structure_type_t =
    0x00020014;
pub const ZES_STRUCTURE_TYPE_RAS_STATE_EXP2: zes_structure_type_t = 0x00020015;
pub const ZES_STRUCTURE_TYPE_RAS_CONFIG_EXP: zes_structure_type_t = 0x00020016;
pub const ZES_STRUCTURE_TYPE_OEM_SERIAL_ID_EXT_PROPERTIES: zes_structure_type_t = 0x00020017;
pub const ZES_STRUCTURE_TYPE_DEVICE_EXT_STATE: zes_structure_type_t = 0x00020018;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_base_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
}
structure!(zes_base_properties_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_base_desc_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
}
structure!(zes_base_desc_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_base_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
}
structure!(zes_base_state_t, size = 16, stype = ZES_STRUCTURE_TYPE_BASE_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_base_config_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
}
structure!(zes_base_config_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_base_capability_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
}
structure!(zes_base_capability_t, size = 16);
pub type zes_init_flags_t = u32;
pub type zes_init_flag_t = u32;
pub const ZES_INIT_FLAG_PLACEHOLDER: zes_init_flag_t = 1 << 0;
pub const ZES_MAX_EXTENSION_NAME: usize = 256;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_driver_extension_properties_t {
    pub name: [c_char; ZES_MAX_EXTENSION_NAME],
    pub version: u32,
}
structure!(zes_driver_extension_properties_t, size = 260);
pub const ZES_STRING_PROPERTY_SIZE: usize = 64;
pub const ZES_MAX_UUID_SIZE: usize = 16;
pub type zes_engine_type_flags_t = u32;
pub type zes_engine_type_flag_t = u32;
pub const ZES_ENGINE_TYPE_FLAG_OTHER: zes_engine_type_flag_t = 1 << 0;
pub const ZES_ENGINE_TYPE_FLAG_COMPUTE: zes_engine_type_flag_t = 1 << 1;
pub const ZES_ENGINE_TYPE_FLAG_3D: zes_engine_type_flag_t = 1 << 2;
pub const ZES_ENGINE_TYPE_FLAG_MEDIA: zes_engine_type_flag_t = 1 << 3;
pub const ZES_ENGINE_TYPE_FLAG_DMA: zes_engine_type_flag_t = 1 << 4;
pub const ZES_ENGINE_TYPE_FLAG_RENDER: zes_engine_type_flag_t = 1 << 5;
pub type zes_repair_status_t = u32;
pub const ZES_REPAIR_STATUS_UNSUPPORTED: zes_repair_status_t = 0;
pub const ZES_REPAIR_STATUS_NOT_PERFORMED: zes_repair_status_t = 1;
pub const ZES_REPAIR_STATUS_PERFORMED: zes_repair_status_t = 2;
pub type zes_reset_reason_flags_t = u32;
pub type zes_reset_reason_flag_t = u32;
pub const ZES_RESET_REASON_FLAG_WEDGED: zes_reset_reason_flag_t = 1 << 0;
pub const ZES_RESET_REASON_FLAG_REPAIR: zes_reset_reason_flag_t = 1 << 1;
pub type zes_reset_type_t = u32;
pub const ZES_RESET_TYPE_WARM: zes_reset_type_t = 0;
pub const ZES_RESET_TYPE_COLD: zes_reset_type_t = 1;
pub const ZES_RESET_TYPE_FLR: zes_reset_type_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub reset: zes_reset_reason_flags_t,
    pub repaired: zes_repair_status_t,
}
structure!(zes_device_state_t, size = 24, stype = ZES_STRUCTURE_TYPE_DEVICE_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_reset_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub force: ze_bool_t,
    pub resetType: zes_reset_type_t,
}
structure!(zes_reset_properties_t, size = 24, stype = ZES_STRUCTURE_TYPE_RESET_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_uuid_t {
    pub id: [u8; ZES_MAX_UUID_SIZE],
}
structure!(zes_uuid_t, size = 16);
pub type zes_device_type_t = u32;
pub const ZES_DEVICE_TYPE_GPU: zes_device_type_t = 1;
pub const ZES_DEVICE_TYPE_CPU: zes_device_type_t = 2;
pub const ZES_DEVICE_TYPE_FPGA: zes_device_type_t = 3;
pub const ZES_DEVICE_TYPE_MCA: zes_device_type_t = 4;
pub const ZES_DEVICE_TYPE_VPU: zes_device_type_t = 5;
pub type zes_device_property_flags_t = u32;
pub type zes_device_property_flag_t = u32;
pub const ZES_DEVICE_PROPERTY_FLAG_INTEGRATED: zes_device_property_flag_t = 1 << 0;
pub const ZES_DEVICE_PROPERTY_FLAG_SUBDEVICE: zes_device_property_flag_t = 1 << 1;
pub const ZES_DEVICE_PROPERTY_FLAG_ECC: zes_device_property_flag_t = 1 << 2;
pub const ZES_DEVICE_PROPERTY_FLAG_ONDEMANDPAGING: zes_device_property_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub core: ze_device_properties_t,
    pub numSubdevices: u32,
    pub serialNumber: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub boardNumber: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub brandName: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub modelName: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub vendorName: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub driverVersion: [c_char; ZES_STRING_PROPERTY_SIZE],
}
structure!(zes_device_properties_t, size = 776, stype = ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_ext_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub uuid: zes_uuid_t,
    pub type_: zes_device_type_t,
    pub flags: zes_device_property_flags_t,
}
structure!(
    zes_device_ext_properties_t,
    size = 40,
    stype = ZES_STRUCTURE_TYPE_DEVICE_EXT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_process_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub processId: u32,
    pub memSize: u64,
    pub sharedSize: u64,
    pub engines: zes_engine_type_flags_t,
}
structure!(zes_process_state_t, size = 48, stype = ZES_STRUCTURE_TYPE_PROCESS_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_address_t {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
    pub function: u32,
}
structure!(zes_pci_address_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_speed_t {
    pub gen_: i32,
    pub width: i32,
    pub maxBandwidth: i64,
}
structure!(zes_pci_speed_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub address: zes_pci_address_t,
    pub maxSpeed: zes_pci_speed_t,
    pub haveBandwidthCounters: ze_bool_t,
    pub havePacketCounters: ze_bool_t,
    pub haveReplayCounters: ze_bool_t,
}
structure!(zes_pci_properties_t, size = 56, stype = ZES_STRUCTURE_TYPE_PCI_PROPERTIES);
pub type zes_pci_link_status_t = u32;
pub const ZES_PCI_LINK_STATUS_UNKNOWN: zes_pci_link_status_t = 0;
pub const ZES_PCI_LINK_STATUS_GOOD: zes_pci_link_status_t = 1;
pub const ZES_PCI_LINK_STATUS_QUALITY_ISSUES: zes_pci_link_status_t = 2;
pub const ZES_PCI_LINK_STATUS_STABILITY_ISSUES: zes_pci_link_status_t = 3;
pub type zes_pci_link_qual_issue_flags_t = u32;
pub type zes_pci_link_qual_issue_flag_t = u32;
pub const ZES_PCI_LINK_QUAL_ISSUE_FLAG_REPLAYS: zes_pci_link_qual_issue_flag_t = 1 << 0;
pub const ZES_PCI_LINK_QUAL_ISSUE_FLAG_SPEED: zes_pci_link_qual_issue_flag_t = 1 << 1;
pub type zes_pci_link_stab_issue_flags_t = u32;
pub type zes_pci_link_stab_issue_flag_t = u32;
pub const ZES_PCI_LINK_STAB_ISSUE_FLAG_RETRAINING: zes_pci_link_stab_issue_flag_t = 1 << 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub status: zes_pci_link_status_t,
    pub qualityIssues: zes_pci_link_qual_issue_flags_t,
    pub stabilityIssues: zes_pci_link_stab_issue_flags_t,
    pub speed: zes_pci_speed_t,
}
structure!(zes_pci_state_t, size = 48, stype = ZES_STRUCTURE_TYPE_PCI_STATE);
pub type zes_pci_bar_type_t = u32;
pub const ZES_PCI_BAR_TYPE_MMIO: zes_pci_bar_type_t = 0;
pub const ZES_PCI_BAR_TYPE_ROM: zes_pci_bar_type_t = 1;
pub const ZES_PCI_BAR_TYPE_MEM: zes_pci_bar_type_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_bar_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_pci_bar_type_t,
    pub index: u32,
    pub base: u64,
    pub size: u64,
}
structure!(zes_pci_bar_properties_t, size = 40, stype = ZES_STRUCTURE_TYPE_PCI_BAR_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_bar_properties_1_2_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_pci_bar_type_t,
    pub index: u32,
    pub base: u64,
    pub size: u64,
    pub resizableBarSupported: ze_bool_t,
    pub resizableBarEnabled: ze_bool_t,
}
structure!(
    zes_pci_bar_properties_1_2_t,
    size = 48,
    stype = ZES_STRUCTURE_TYPE_PCI_BAR_PROPERTIES_1_2
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_stats_t {
    pub timestamp: u64,
    pub replayCounter: u64,
    pub packetCounter: u64,
    pub rxCounter: u64,
    pub txCounter: u64,
    pub speed: zes_pci_speed_t,
}
structure!(zes_pci_stats_t, size = 56);
pub type zes_overclock_domain_t = u32;
pub const ZES_OVERCLOCK_DOMAIN_CARD: zes_overclock_domain_t = 1;
pub const ZES_OVERCLOCK_DOMAIN_PACKAGE: zes_overclock_domain_t = 2;
pub const ZES_OVERCLOCK_DOMAIN_GPU_ALL: zes_overclock_domain_t = 4;
pub const ZES_OVERCLOCK_DOMAIN_GPU_RENDER_COMPUTE: zes_overclock_domain_t = 8;
pub const ZES_OVERCLOCK_DOMAIN_GPU_RENDER: zes_overclock_domain_t = 16;
pub const ZES_OVERCLOCK_DOMAIN_GPU_COMPUTE: zes_overclock_domain_t = 32;
pub const ZES_OVERCLOCK_DOMAIN_GPU_MEDIA: zes_overclock_domain_t = 64;
pub const ZES_OVERCLOCK_DOMAIN_VRAM: zes_overclock_domain_t = 128;
pub const ZES_OVERCLOCK_DOMAIN_ADM: zes_overclock_domain_t = 256;
pub type zes_overclock_control_t = u32;
pub const ZES_OVERCLOCK_CONTROL_VF: zes_overclock_control_t = 1;
pub const ZES_OVERCLOCK_CONTROL_FREQ_OFFSET: zes_overclock_control_t = 2;
pub const ZES_OVERCLOCK_CONTROL_VMAX_OFFSET: zes_overclock_control_t = 4;
pub const ZES_OVERCLOCK_CONTROL_FREQ: zes_overclock_control_t = 8;
pub const ZES_OVERCLOCK_CONTROL_VOLT_LIMIT: zes_overclock_control_t = 16;
pub const ZES_OVERCLOCK_CONTROL_POWER_SUSTAINED_LIMIT: zes_overclock_control_t = 32;
pub const ZES_OVERCLOCK_CONTROL_POWER_BURST_LIMIT: zes_overclock_control_t = 64;
pub const ZES_OVERCLOCK_CONTROL_POWER_PEAK_LIMIT: zes_overclock_control_t = 128;
pub const ZES_OVERCLOCK_CONTROL_ICCMAX_LIMIT: zes_overclock_control_t = 256;
pub const ZES_OVERCLOCK_CONTROL_TEMP_LIMIT: zes_overclock_control_t = 512;
pub const ZES_OVERCLOCK_CONTROL_ITD_DISABLE: zes_overclock_control_t = 1024;
pub const ZES_OVERCLOCK_CONTROL_ACM_DISABLE: zes_overclock_control_t = 2048;
pub type zes_overclock_mode_t = u32;
pub const ZES_OVERCLOCK_MODE_MODE_OFF: zes_overclock_mode_t = 0;
pub const ZES_OVERCLOCK_MODE_MODE_STOCK: zes_overclock_mode_t = 2;
pub const ZES_OVERCLOCK_MODE_MODE_ON: zes_overclock_mode_t = 3;
pub const ZES_OVERCLOCK_MODE_MODE_UNAVAILABLE: zes_overclock_mode_t = 4;
pub const ZES_OVERCLOCK_MODE_MODE_DISABLED: zes_overclock_mode_t = 5;
pub type zes_control_state_t = u32;
pub const ZES_CONTROL_STATE_STATE_UNSET: zes_control_state_t = 0;
pub const ZES_CONTROL_STATE_STATE_ACTIVE: zes_control_state_t = 2;
pub const ZES_CONTROL_STATE_STATE_DISABLED: zes_control_state_t = 3;
pub type zes_pending_action_t = u32;
pub const ZES_PENDING_ACTION_PENDING_NONE: zes_pending_action_t = 0;
pub const ZES_PENDING_ACTION_PENDING_IMMINENT: zes_pending_action_t = 1;
pub const ZES_PENDING_ACTION_PENDING_COLD_RESET: zes_pending_action_t = 2;
pub const ZES_PENDING_ACTION_PENDING_WARM_RESET: zes_pending_action_t = 3;
pub type zes_vf_program_type_t = u32;
pub const ZES_VF_PROGRAM_TYPE_VF_ARBITRARY: zes_vf_program_type_t = 0;
pub const ZES_VF_PROGRAM_TYPE_VF_FREQ_FIXED: zes_vf_program_type_t = 1;
pub const ZES_VF_PROGRAM_TYPE_VF_VOLT_FIXED: zes_vf_program_type_t = 2;
pub type zes_vf_type_t = u32;
pub const ZES_VF_TYPE_VOLT: zes_vf_type_t = 0;
pub const ZES_VF_TYPE_FREQ: zes_vf_type_t = 1;
pub type zes_vf_array_type_t = u32;
pub const ZES_VF_ARRAY_TYPE_USER_VF_ARRAY: zes_vf_array_type_t = 0;
pub const ZES_VF_ARRAY_TYPE_DEFAULT_VF_ARRAY: zes_vf_array_type_t = 1;
pub const ZES_VF_ARRAY_TYPE_LIVE_VF_ARRAY: zes_vf_array_type_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_overclock_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub domainType: zes_overclock_domain_t,
    pub AvailableControls: u32,
    pub VFProgramType: zes_vf_program_type_t,
    pub NumberOfVFPoints: u32,
}
structure!(zes_overclock_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_OVERCLOCK_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_control_property_t {
    pub MinValue: f64,
    pub MaxValue: f64,
    pub StepValue: f64,
    pub RefValue: f64,
    pub DefaultValue: f64,
}
structure!(zes_control_property_t, size = 40);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_property_t {
    pub MinFreq: f64,
    pub MaxFreq: f64,
    pub StepFreq: f64,
    pub MinVolt: f64,
    pub MaxVolt: f64,
    pub StepVolt: f64,
}
structure!(zes_vf_property_t, size = 48);
pub type zes_diag_result_t = u32;
pub const ZES_DIAG_RESULT_NO_ERRORS: zes_diag_result_t = 0;
pub const ZES_DIAG_RESULT_ABORT: zes_diag_result_t = 1;
pub const ZES_DIAG_RESULT_FAIL_CANT_REPAIR: zes_diag_result_t = 2;
pub const ZES_DIAG_RESULT_REBOOT_FOR_REPAIR: zes_diag_result_t = 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_diag_test_t {
    pub index: u32,
    pub name: [c_char; ZES_STRING_PROPERTY_SIZE],
}
structure!(zes_diag_test_t, size = 68);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_diag_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub name: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub haveTests: ze_bool_t,
}
structure!(zes_diag_properties_t, size = 96, stype = ZES_STRUCTURE_TYPE_DIAG_PROPERTIES);
pub type zes_device_ecc_state_t = u32;
pub const ZES_DEVICE_ECC_STATE_UNAVAILABLE: zes_device_ecc_state_t = 0;
pub const ZES_DEVICE_ECC_STATE_ENABLED: zes_device_ecc_state_t = 1;
pub const ZES_DEVICE_ECC_STATE_DISABLED: zes_device_ecc_state_t = 2;
pub type zes_device_action_t = u32;
pub const ZES_DEVICE_ACTION_NONE: zes_device_action_t = 0;
pub const ZES_DEVICE_ACTION_WARM_CARD_RESET: zes_device_action_t = 1;
pub const ZES_DEVICE_ACTION_COLD_CARD_RESET: zes_device_action_t = 2;
pub const ZES_DEVICE_ACTION_COLD_SYSTEM_REBOOT: zes_device_action_t = 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_ecc_desc_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub state: zes_device_ecc_state_t,
}
structure!(zes_device_ecc_desc_t, size = 24, stype = ZES_STRUCTURE_TYPE_DEVICE_ECC_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_ecc_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub currentState: zes_device_ecc_state_t,
    pub pendingState: zes_device_ecc_state_t,
    pub pendingAction: zes_device_action_t,
}
structure!(
    zes_device_ecc_properties_t,
    size = 32,
    stype = ZES_STRUCTURE_TYPE_DEVICE_ECC_PROPERTIES
);
pub type zes_engine_group_t = u32;
pub const ZES_ENGINE_GROUP_ALL: zes_engine_group_t = 0;
pub const ZES_ENGINE_GROUP_COMPUTE_ALL: zes_engine_group_t = 1;
pub const ZES_ENGINE_GROUP_MEDIA_ALL: zes_engine_group_t = 2;
pub const ZES_ENGINE_GROUP_COPY_ALL: zes_engine_group_t = 3;
pub const ZES_ENGINE_GROUP_COMPUTE_SINGLE: zes_engine_group_t = 4;
pub const ZES_ENGINE_GROUP_RENDER_SINGLE: zes_engine_group_t = 5;
pub const ZES_ENGINE_GROUP_MEDIA_DECODE_SINGLE: zes_engine_group_t = 6;
pub const ZES_ENGINE_GROUP_MEDIA_ENCODE_SINGLE: zes_engine_group_t = 7;
pub const ZES_ENGINE_GROUP_COPY_SINGLE: zes_engine_group_t = 8;
pub const ZES_ENGINE_GROUP_MEDIA_ENHANCEMENT_SINGLE: zes_engine_group_t = 9;
pub const ZES_ENGINE_GROUP_3D_SINGLE: zes_engine_group_t = 10;
pub const ZES_ENGINE_GROUP_3D_RENDER_COMPUTE_ALL: zes_engine_group_t = 11;
pub const ZES_ENGINE_GROUP_RENDER_ALL: zes_engine_group_t = 12;
pub const ZES_ENGINE_GROUP_3D_ALL: zes_engine_group_t = 13;
pub const ZES_ENGINE_GROUP_MEDIA_CODEC_SINGLE: zes_engine_group_t = 14;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_engine_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_engine_group_t,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
}
structure!(zes_engine_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_engine_stats_t {
    pub activeTime: u64,
    pub timestamp: u64,
}
structure!(zes_engine_stats_t, size = 16);
pub type zes_event_type_flags_t = u32;
pub type zes_event_type_flag_t = u32;
pub const ZES_EVENT_TYPE_FLAG_DEVICE_DETACH: zes_event_type_flag_t = 1 << 0;
pub const ZES_EVENT_TYPE_FLAG_DEVICE_ATTACH: zes_event_type_flag_t = 1 << 1;
pub const ZES_EVENT_TYPE_FLAG_DEVICE_SLEEP_STATE_ENTER: zes_event_type_flag_t = 1 << 2;
pub const ZES_EVENT_TYPE_FLAG_DEVICE_SLEEP_STATE_EXIT: zes_event_type_flag_t = 1 << 3;
pub const ZES_EVENT_TYPE_FLAG_FREQ_THROTTLED: zes_event_type_flag_t = 1 << 4;
pub const ZES_EVENT_TYPE_FLAG_ENERGY_THRESHOLD_CROSSED: zes_event_type_flag_t = 1 << 5;
pub const ZES_EVENT_TYPE_FLAG_TEMP_CRITICAL: zes_event_type_flag_t = 1 << 6;
pub const ZES_EVENT_TYPE_FLAG_TEMP_THRESHOLD1: zes_event_type_flag_t = 1 << 7;
pub const ZES_EVENT_TYPE_FLAG_TEMP_THRESHOLD2: zes_event_type_flag_t = 1 << 8;
pub const ZES_EVENT_TYPE_FLAG_MEM_HEALTH: zes_event_type_flag_t = 1 << 9;
pub const ZES_EVENT_TYPE_FLAG_FABRIC_PORT_HEALTH: zes_event_type_flag_t = 1 << 10;
pub const ZES_EVENT_TYPE_FLAG_PCI_LINK_HEALTH: zes_event_type_flag_t = 1 << 11;
pub const ZES_EVENT_TYPE_FLAG_RAS_CORRECTABLE_ERRORS: zes_event_type_flag_t = 1 << 12;
pub const ZES_EVENT_TYPE_FLAG_RAS_UNCORRECTABLE_ERRORS: zes_event_type_flag_t = 1 << 13;
pub const ZES_EVENT_TYPE_FLAG_DEVICE_RESET_REQUIRED: zes_event_type_flag_t = 1 << 14;
pub const ZES_EVENT_TYPE_FLAG_SURVIVABILITY_MODE_DETECTED: zes_event_type_flag_t = 1 << 15;
pub const ZES_MAX_FABRIC_PORT_MODEL_SIZE: usize = 256;
pub const ZES_MAX_FABRIC_LINK_TYPE_SIZE: usize = 256;
pub type zes_fabric_port_status_t = u32;
pub const ZES_FABRIC_PORT_STATUS_UNKNOWN: zes_fabric_port_status_t = 0;
pub const ZES_FABRIC_PORT_STATUS_HEALTHY: zes_fabric_port_status_t = 1;
pub const ZES_FABRIC_PORT_STATUS_DEGRADED: zes_fabric_port_status_t = 2;
pub const ZES_FABRIC_PORT_STATUS_FAILED: zes_fabric_port_status_t = 3;
pub const ZES_FABRIC_PORT_STATUS_DISABLED: zes_fabric_port_status_t = 4;
pub type zes_fabric_port_qual_issue_flags_t = u32;
pub type zes_fabric_port_qual_issue_flag_t = u32;
pub const ZES_FABRIC_PORT_QUAL_ISSUE_FLAG_LINK_ERRORS: zes_fabric_port_qual_issue_flag_t = 1 << 0;
pub const ZES_FABRIC_PORT_QUAL_ISSUE_FLAG_SPEED: zes_fabric_port_qual_issue_flag_t = 1 << 1;
pub type zes_fabric_port_failure_flags_t = u32;
pub type zes_fabric_port_failure_flag_t = u32;
pub const ZES_FABRIC_PORT_FAILURE_FLAG_FAILED: zes_fabric_port_failure_flag_t = 1 << 0;
pub const ZES_FABRIC_PORT_FAILURE_FLAG_TRAINING_TIMEOUT: zes_fabric_port_failure_flag_t = 1 << 1;
pub const ZES_FABRIC_PORT_FAILURE_FLAG_FLAPPING: zes_fabric_port_failure_flag_t = 1 << 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_id_t {
    pub fabricId: u32,
    pub attachId: u32,
    pub portNumber: u8,
}
structure!(zes_fabric_port_id_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_speed_t {
    pub bitRate: i64,
    pub width: i32,
}
structure!(zes_fabric_port_speed_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub model: [c_char; ZES_MAX_FABRIC_PORT_MODEL_SIZE],
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub portId: zes_fabric_port_id_t,
    pub maxRxSpeed: zes_fabric_port_speed_t,
    pub maxTxSpeed: zes_fabric_port_speed_t,
}
structure!(
    zes_fabric_port_properties_t,
    size = 328,
    stype = ZES_STRUCTURE_TYPE_FABRIC_PORT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_link_type_t {
    pub desc: [c_char; ZES_MAX_FABRIC_LINK_TYPE_SIZE],
}
structure!(zes_fabric_link_type_t, size = 256);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_config_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub enabled: ze_bool_t,
    pub beaconing: ze_bool_t,
}
structure!(zes_fabric_port_config_t, size = 24, stype = ZES_STRUCTURE_TYPE_FABRIC_PORT_CONFIG);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub status: zes_fabric_port_status_t,
    pub qualityIssues: zes_fabric_port_qual_issue_flags_t,
    pub failureReasons: zes_fabric_port_failure_flags_t,
    pub remotePortId: zes_fabric_port_id_t,
    pub rxSpeed: zes_fabric_port_speed_t,
    pub txSpeed: zes_fabric_port_speed_t,
}
structure!(zes_fabric_port_state_t, size = 72, stype = ZES_STRUCTURE_TYPE_FABRIC_PORT_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_throughput_t {
    pub timestamp: u64,
    pub rxCounter: u64,
    pub txCounter: u64,
}
structure!(zes_fabric_port_throughput_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fabric_port_error_counters_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub linkFailureCount: u64,
    pub fwCommErrorCount: u64,
    pub fwErrorCount: u64,
    pub linkDegradeCount: u64,
}
structure!(
    zes_fabric_port_error_counters_t,
    size = 48,
    stype = ZES_STRUCTURE_TYPE_FABRIC_PORT_ERROR_COUNTERS
);
pub type zes_fan_speed_mode_t = u32;
pub const ZES_FAN_SPEED_MODE_DEFAULT: zes_fan_speed_mode_t = 0;
pub const ZES_FAN_SPEED_MODE_FIXED: zes_fan_speed_mode_t = 1;
pub const ZES_FAN_SPEED_MODE_TABLE: zes_fan_speed_mode_t = 2;
pub type zes_fan_speed_units_t = u32;
pub const ZES_FAN_SPEED_UNITS_RPM: zes_fan_speed_units_t = 0;
pub const ZES_FAN_SPEED_UNITS_PERCENT: zes_fan_speed_units_t = 1;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fan_speed_t {
    pub speed: i32,
    pub units: zes_fan_speed_units_t,
}
structure!(zes_fan_speed_t, size = 8);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fan_temp_speed_t {
    pub temperature: u32,
    pub speed: zes_fan_speed_t,
}
structure!(zes_fan_temp_speed_t, size = 12);
pub const ZES_FAN_TEMP_SPEED_PAIR_COUNT: usize = 32;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fan_speed_table_t {
    pub numPoints: i32,
    pub table: [zes_fan_temp_speed_t; ZES_FAN_TEMP_SPEED_PAIR_COUNT],
}
structure!(zes_fan_speed_table_t, size = 388);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fan_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub canControl: ze_bool_t,
    pub supportedModes: u32,
    pub supportedUnits: u32,
    pub maxRPM: i32,
    pub maxPoints: i32,
}
structure!(zes_fan_properties_t, size = 48, stype = ZES_STRUCTURE_TYPE_FAN_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_fan_config_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub mode: zes_fan_speed_mode_t,
    pub speedFixed: zes_fan_speed_t,
    pub speedTable: zes_fan_speed_table_t,
}
structure!(zes_fan_config_t, size = 416, stype = ZES_STRUCTURE_TYPE_FAN_CONFIG);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_firmware_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub canControl: ze_bool_t,
    pub name: [c_char; ZES_STRING_PROPERTY_SIZE],
    pub version: [c_char; ZES_STRING_PROPERTY_SIZE],
}
structure!(zes_firmware_properties_t, size = 160, stype = ZES_STRUCTURE_TYPE_FIRMWARE_PROPERTIES);
pub type zes_freq_domain_t = u32;
pub const ZES_FREQ_DOMAIN_GPU: zes_freq_domain_t = 0;
pub const ZES_FREQ_DOMAIN_MEMORY: zes_freq_domain_t = 1;
pub const ZES_FREQ_DOMAIN_MEDIA: zes_freq_domain_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_freq_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_freq_domain_t,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub canControl: ze_bool_t,
    pub isThrottleEventSupported: ze_bool_t,
    pub min: f64,
    pub max: f64,
}
structure!(zes_freq_properties_t, size = 48, stype = ZES_STRUCTURE_TYPE_FREQ_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_freq_range_t {
    pub min: f64,
    pub max: f64,
}
structure!(zes_freq_range_t, size = 16);
pub type zes_freq_throttle_reason_flags_t = u32;
pub type zes_freq_throttle_reason_flag_t = u32;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_AVE_PWR_CAP: zes_freq_throttle_reason_flag_t = 1 << 0;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_BURST_PWR_CAP: zes_freq_throttle_reason_flag_t = 1 << 1;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_CURRENT_LIMIT: zes_freq_throttle_reason_flag_t = 1 << 2;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_THERMAL_LIMIT: zes_freq_throttle_reason_flag_t = 1 << 3;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_PSU_ALERT: zes_freq_throttle_reason_flag_t = 1 << 4;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_SW_RANGE: zes_freq_throttle_reason_flag_t = 1 << 5;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_HW_RANGE: zes_freq_throttle_reason_flag_t = 1 << 6;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_VOLTAGE: zes_freq_throttle_reason_flag_t = 1 << 7;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_THERMAL: zes_freq_throttle_reason_flag_t = 1 << 8;
pub const ZES_FREQ_THROTTLE_REASON_FLAG_POWER: zes_freq_throttle_reason_flag_t = 1 << 9;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_freq_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub currentVoltage: f64,
    pub request: f64,
    pub tdp: f64,
    pub efficient: f64,
    pub actual: f64,
    pub throttleReasons: zes_freq_throttle_reason_flags_t,
}
structure!(zes_freq_state_t, size = 64, stype = ZES_STRUCTURE_TYPE_FREQ_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_freq_throttle_time_t {
    pub throttleTime: u64,
    pub timestamp: u64,
}
structure!(zes_freq_throttle_time_t, size = 16);
pub type zes_oc_mode_t = u32;
pub const ZES_OC_MODE_OFF: zes_oc_mode_t = 0;
pub const ZES_OC_MODE_OVERRIDE: zes_oc_mode_t = 1;
pub const ZES_OC_MODE_INTERPOLATIVE: zes_oc_mode_t = 2;
pub const ZES_OC_MODE_FIXED: zes_oc_mode_t = 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_oc_capabilities_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub isOcSupported: ze_bool_t,
    pub maxFactoryDefaultFrequency: f64,
    pub maxFactoryDefaultVoltage: f64,
    pub maxOcFrequency: f64,
    pub minOcVoltageOffset: f64,
    pub maxOcVoltageOffset: f64,
    pub maxOcVoltage: f64,
    pub isTjMaxSupported: ze_bool_t,
    pub isIccMaxSupported: ze_bool_t,
    pub isHighVoltModeCapable: ze_bool_t,
    pub isHighVoltModeEnabled: ze_bool_t,
    pub isExtendedModeSupported: ze_bool_t,
    pub isFixedModeSupported: ze_bool_t,
}
structure!(zes_oc_capabilities_t, size = 80, stype = ZES_STRUCTURE_TYPE_OC_CAPABILITIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_led_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub canControl: ze_bool_t,
    pub haveRGB: ze_bool_t,
}
structure!(zes_led_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_LED_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_led_color_t {
    pub red: f64,
    pub green: f64,
    pub blue: f64,
}
structure!(zes_led_color_t, size = 24);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_led_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub isOn: ze_bool_t,
    pub color: zes_led_color_t,
}
structure!(zes_led_state_t, size = 48, stype = ZES_STRUCTURE_TYPE_LED_STATE);
pub type zes_mem_type_t = u32;
pub const ZES_MEM_TYPE_HBM: zes_mem_type_t = 0;
pub const ZES_MEM_TYPE_DDR: zes_mem_type_t = 1;
pub const ZES_MEM_TYPE_DDR3: zes_mem_type_t = 2;
pub const ZES_MEM_TYPE_DDR4: zes_mem_type_t = 3;
pub const ZES_MEM_TYPE_DDR5: zes_mem_type_t = 4;
pub const ZES_MEM_TYPE_LPDDR: zes_mem_type_t = 5;
pub const ZES_MEM_TYPE_LPDDR3: zes_mem_type_t = 6;
pub const ZES_MEM_TYPE_LPDDR4: zes_mem_type_t = 7;
pub const ZES_MEM_TYPE_LPDDR5: zes_mem_type_t = 8;
pub const ZES_MEM_TYPE_SRAM: zes_mem_type_t = 9;
pub const ZES_MEM_TYPE_L1: zes_mem_type_t = 10;
pub const ZES_MEM_TYPE_L3: zes_mem_type_t = 11;
pub const ZES_MEM_TYPE_GRF: zes_mem_type_t = 12;
pub const ZES_MEM_TYPE_SLM: zes_mem_type_t = 13;
pub const ZES_MEM_TYPE_GDDR4: zes_mem_type_t = 14;
pub const ZES_MEM_TYPE_GDDR5: zes_mem_type_t = 15;
pub const ZES_MEM_TYPE_GDDR5X: zes_mem_type_t = 16;
pub const ZES_MEM_TYPE_GDDR6: zes_mem_type_t = 17;
pub const ZES_MEM_TYPE_GDDR6X: zes_mem_type_t = 18;
pub const ZES_MEM_TYPE_GDDR7: zes_mem_type_t = 19;
pub const ZES_MEM_TYPE_LPDDR5X: zes_mem_type_t = 20;
pub const ZES_MEM_TYPE_HBM2: zes_mem_type_t = 21;
pub const ZES_MEM_TYPE_DDR2: zes_mem_type_t = 22;
pub const ZES_MEM_TYPE_HBM2E: zes_mem_type_t = 23;
pub const ZES_MEM_TYPE_HBM3: zes_mem_type_t = 24;
pub const ZES_MEM_TYPE_HBM3E: zes_mem_type_t = 25;
pub const ZES_MEM_TYPE_HBM4: zes_mem_type_t = 26;
pub const ZES_MEM_TYPE_LPDDR6: zes_mem_type_t = 27;
pub type zes_mem_loc_t = u32;
pub const ZES_MEM_LOC_SYSTEM: zes_mem_loc_t = 0;
pub const ZES_MEM_LOC_DEVICE: zes_mem_loc_t = 1;
pub type zes_mem_health_t = u32;
pub const ZES_MEM_HEALTH_UNKNOWN: zes_mem_health_t = 0;
pub const ZES_MEM_HEALTH_OK: zes_mem_health_t = 1;
pub const ZES_MEM_HEALTH_DEGRADED: zes_mem_health_t = 2;
pub const ZES_MEM_HEALTH_CRITICAL: zes_mem_health_t = 3;
pub const ZES_MEM_HEALTH_REPLACE: zes_mem_health_t = 4;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_mem_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_mem_type_t,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub location: zes_mem_loc_t,
    pub physicalSize: u64,
    pub busWidth: i32,
    pub numChannels: i32,
}
structure!(zes_mem_properties_t, size = 48, stype = ZES_STRUCTURE_TYPE_MEM_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_mem_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub health: zes_mem_health_t,
    pub free: u64,
    pub size: u64,
}
structure!(zes_mem_state_t, size = 40, stype = ZES_STRUCTURE_TYPE_MEM_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_mem_bandwidth_t {
    pub readCounter: u64,
    pub writeCounter: u64,
    pub maxBandwidth: u64,
    pub timestamp: u64,
}
structure!(zes_mem_bandwidth_t, size = 32);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_mem_ext_bandwidth_t {
    pub memoryTimestampValidBits: u32,
}
structure!(zes_mem_ext_bandwidth_t, size = 4);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_perf_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub engines: zes_engine_type_flags_t,
}
structure!(zes_perf_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_PERF_PROPERTIES);
pub type zes_power_domain_t = u32;
pub const ZES_POWER_DOMAIN_UNKNOWN: zes_power_domain_t = 0;
pub const ZES_POWER_DOMAIN_CARD: zes_power_domain_t = 1;
pub const ZES_POWER_DOMAIN_PACKAGE: zes_power_domain_t = 2;
pub const ZES_POWER_DOMAIN_STACK: zes_power_domain_t = 3;
pub const ZES_POWER_DOMAIN_MEMORY: zes_power_domain_t = 4;
pub const ZES_POWER_DOMAIN_GPU: zes_power_domain_t = 5;
pub type zes_power_level_t = u32;
pub const ZES_POWER_LEVEL_UNKNOWN: zes_power_level_t = 0;
pub const ZES_POWER_LEVEL_SUSTAINED: zes_power_level_t = 1;
pub const ZES_POWER_LEVEL_BURST: zes_power_level_t = 2;
pub const ZES_POWER_LEVEL_PEAK: zes_power_level_t = 3;
pub const ZES_POWER_LEVEL_INSTANTANEOUS: zes_power_level_t = 4;
pub type zes_power_source_t = u32;
pub const ZES_POWER_SOURCE_ANY: zes_power_source_t = 0;
pub const ZES_POWER_SOURCE_MAINS: zes_power_source_t = 1;
pub const ZES_POWER_SOURCE_BATTERY: zes_power_source_t = 2;
pub type zes_limit_unit_t = u32;
pub const ZES_LIMIT_UNIT_UNKNOWN: zes_limit_unit_t = 0;
pub const ZES_LIMIT_UNIT_CURRENT: zes_limit_unit_t = 1;
pub const ZES_LIMIT_UNIT_POWER: zes_limit_unit_t = 2;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub canControl: ze_bool_t,
    pub isEnergyThresholdSupported: ze_bool_t,
    pub defaultLimit: i32,
    pub minLimit: i32,
    pub maxLimit: i32,
}
structure!(zes_power_properties_t, size = 40, stype = ZES_STRUCTURE_TYPE_POWER_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_energy_counter_t {
    pub energy: u64,
    pub timestamp: u64,
}
structure!(zes_power_energy_counter_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_sustained_limit_t {
    pub enabled: ze_bool_t,
    pub power: i32,
    pub interval: i32,
}
structure!(zes_power_sustained_limit_t, size = 12);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_burst_limit_t {
    pub enabled: ze_bool_t,
    pub power: i32,
}
structure!(zes_power_burst_limit_t, size = 8);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_peak_limit_t {
    pub powerAC: i32,
    pub powerDC: i32,
}
structure!(zes_power_peak_limit_t, size = 8);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_energy_threshold_t {
    pub enable: ze_bool_t,
    pub threshold: f64,
    pub processId: u32,
}
structure!(zes_energy_threshold_t, size = 24);
pub type zes_psu_voltage_status_t = u32;
pub const ZES_PSU_VOLTAGE_STATUS_UNKNOWN: zes_psu_voltage_status_t = 0;
pub const ZES_PSU_VOLTAGE_STATUS_NORMAL: zes_psu_voltage_status_t = 1;
pub const ZES_PSU_VOLTAGE_STATUS_OVER: zes_psu_voltage_status_t = 2;
pub const ZES_PSU_VOLTAGE_STATUS_UNDER: zes_psu_voltage_status_t = 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_psu_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub haveFan: ze_bool_t,
    pub ampLimit: i32,
}
structure!(zes_psu_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_PSU_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_psu_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub voltStatus: zes_psu_voltage_status_t,
    pub fanFailed: ze_bool_t,
    pub temperature: i32,
    pub current: i32,
}
structure!(zes_psu_state_t, size = 32, stype = ZES_STRUCTURE_TYPE_PSU_STATE);
pub type zes_ras_error_type_t = u32;
pub const ZES_RAS_ERROR_TYPE_CORRECTABLE: zes_ras_error_type_t = 0;
pub const ZES_RAS_ERROR_TYPE_UNCORRECTABLE: zes_ras_error_type_t = 1;
pub type zes_ras_error_cat_t = u32;
pub const ZES_RAS_ERROR_CAT_RESET: zes_ras_error_cat_t = 0;
pub const ZES_RAS_ERROR_CAT_PROGRAMMING_ERRORS: zes_ras_error_cat_t = 1;
pub const ZES_RAS_ERROR_CAT_DRIVER_ERRORS: zes_ras_error_cat_t = 2;
pub const ZES_RAS_ERROR_CAT_COMPUTE_ERRORS: zes_ras_error_cat_t = 3;
pub const ZES_RAS_ERROR_CAT_NON_COMPUTE_ERRORS: zes_ras_error_cat_t = 4;
pub const ZES_RAS_ERROR_CAT_CACHE_ERRORS: zes_ras_error_cat_t = 5;
pub const ZES_RAS_ERROR_CAT_DISPLAY_ERRORS: zes_ras_error_cat_t = 6;
pub const ZES_MAX_RAS_ERROR_CATEGORY_COUNT: usize = 7;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_ras_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_ras_error_type_t,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
}
structure!(zes_ras_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_RAS_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_ras_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub category: [u64; ZES_MAX_RAS_ERROR_CATEGORY_COUNT],
}
structure!(zes_ras_state_t, size = 72, stype = ZES_STRUCTURE_TYPE_RAS_STATE);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_ras_config_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub totalThreshold: u64,
    pub detailedThresholds: zes_ras_state_t,
}
structure!(zes_ras_config_t, size = 96, stype = ZES_STRUCTURE_TYPE_RAS_CONFIG);
pub type zes_sched_mode_t = u32;
pub const ZES_SCHED_MODE_TIMEOUT: zes_sched_mode_t = 0;
pub const ZES_SCHED_MODE_TIMESLICE: zes_sched_mode_t = 1;
pub const ZES_SCHED_MODE_EXCLUSIVE: zes_sched_mode_t = 2;
pub const ZES_SCHED_MODE_COMPUTE_UNIT_DEBUG: zes_sched_mode_t = 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_sched_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub canControl: ze_bool_t,
    pub engines: zes_engine_type_flags_t,
    pub supportedModes: u32,
}
structure!(zes_sched_properties_t, size = 40, stype = ZES_STRUCTURE_TYPE_SCHED_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_sched_timeout_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub watchdogTimeout: u64,
}
structure!(
    zes_sched_timeout_properties_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_SCHED_TIMEOUT_PROPERTIES
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_sched_timeslice_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub interval: u64,
    pub yieldTimeout: u64,
}
structure!(
    zes_sched_timeslice_properties_t,
    size = 32,
    stype = ZES_STRUCTURE_TYPE_SCHED_TIMESLICE_PROPERTIES
);
pub type zes_standby_type_t = u32;
pub const ZES_STANDBY_TYPE_GLOBAL: zes_standby_type_t = 0;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_standby_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_standby_type_t,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
}
structure!(zes_standby_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_STANDBY_PROPERTIES);
pub type zes_standby_promo_mode_t = u32;
pub const ZES_STANDBY_PROMO_MODE_DEFAULT: zes_standby_promo_mode_t = 0;
pub const ZES_STANDBY_PROMO_MODE_NEVER: zes_standby_promo_mode_t = 1;
pub type zes_temp_sensors_t = u32;
pub const ZES_TEMP_SENSORS_GLOBAL: zes_temp_sensors_t = 0;
pub const ZES_TEMP_SENSORS_GPU: zes_temp_sensors_t = 1;
pub const ZES_TEMP_SENSORS_MEMORY: zes_temp_sensors_t = 2;
pub const ZES_TEMP_SENSORS_GLOBAL_MIN: zes_temp_sensors_t = 3;
pub const ZES_TEMP_SENSORS_GPU_MIN: zes_temp_sensors_t = 4;
pub const ZES_TEMP_SENSORS_MEMORY_MIN: zes_temp_sensors_t = 5;
pub const ZES_TEMP_SENSORS_GPU_BOARD: zes_temp_sensors_t = 6;
pub const ZES_TEMP_SENSORS_GPU_BOARD_MIN: zes_temp_sensors_t = 7;
pub const ZES_TEMP_SENSORS_VOLTAGE_REGULATOR: zes_temp_sensors_t = 8;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_temp_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub type_: zes_temp_sensors_t,
    pub onSubdevice: ze_bool_t,
    pub subdeviceId: u32,
    pub maxTemperature: f64,
    pub isCriticalTempSupported: ze_bool_t,
    pub isThreshold1Supported: ze_bool_t,
    pub isThreshold2Supported: ze_bool_t,
}
structure!(zes_temp_properties_t, size = 48, stype = ZES_STRUCTURE_TYPE_TEMP_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_temp_threshold_t {
    pub enableLowToHigh: ze_bool_t,
    pub enableHighToLow: ze_bool_t,
    pub threshold: f64,
}
structure!(zes_temp_threshold_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_temp_config_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub enableCritical: ze_bool_t,
    pub threshold1: zes_temp_threshold_t,
    pub threshold2: zes_temp_threshold_t,
}
structure!(zes_temp_config_t, size = 56, stype = ZES_STRUCTURE_TYPE_TEMP_CONFIG);
pub const ZES_POWER_LIMITS_EXT_NAME: &CStr = c"ZES_extension_power_limits";
pub type zes_power_limits_ext_version_t = u32;
pub const ZES_POWER_LIMITS_EXT_VERSION_1_0: zes_power_limits_ext_version_t = make_version(1, 0);
pub const ZES_POWER_LIMITS_EXT_VERSION_CURRENT: zes_power_limits_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_limit_ext_desc_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub level: zes_power_level_t,
    pub source: zes_power_source_t,
    pub limitUnit: zes_limit_unit_t,
    pub enabledStateLocked: ze_bool_t,
    pub enabled: ze_bool_t,
    pub intervalValueLocked: ze_bool_t,
    pub interval: i32,
    pub limitValueLocked: ze_bool_t,
    pub limit: i32,
}
structure!(zes_power_limit_ext_desc_t, size = 48, stype = ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_ext_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub domain: zes_power_domain_t,
    pub defaultLimit: *mut zes_power_limit_ext_desc_t,
}
structure!(zes_power_ext_properties_t, size = 32, stype = ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES);
pub const ZES_ENGINE_ACTIVITY_EXT_NAME: &CStr = c"ZES_extension_engine_activity";
pub type zes_engine_activity_ext_version_t = u32;
pub const ZES_ENGINE_ACTIVITY_EXT_VERSION_1_0: zes_engine_activity_ext_version_t =
    make_version(1, 0);
pub const ZES_ENGINE_ACTIVITY_EXT_VERSION_CURRENT: zes_engine_activity_ext_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_engine_ext_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub countOfVirtualFunctionInstance: u32,
}
structure!(
    zes_engine_ext_properties_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_ENGINE_EXT_PROPERTIES
);
pub const ZES_RAS_GET_STATE_EXP_NAME: &CStr = c"ZES_extension_ras_state";
pub type zes_ras_state_exp_version_t = u32;
pub const ZES_RAS_STATE_EXP_VERSION_1_0: zes_ras_state_exp_version_t = make_version(1, 0);
pub const ZES_RAS_STATE_EXP_VERSION_1_1: zes_ras_state_exp_version_t = make_version(1, 1);
pub const ZES_RAS_STATE_EXP_VERSION_CURRENT: zes_ras_state_exp_version_t = make_version(1, 1);
pub type zes_ras_error_category_exp_t = u32;
pub const ZES_RAS_ERROR_CATEGORY_EXP_RESET: zes_ras_error_category_exp_t = 0;
pub const ZES_RAS_ERROR_CATEGORY_EXP_PROGRAMMING_ERRORS: zes_ras_error_category_exp_t = 1;
pub const ZES_RAS_ERROR_CATEGORY_EXP_DRIVER_ERRORS: zes_ras_error_category_exp_t = 2;
pub const ZES_RAS_ERROR_CATEGORY_EXP_COMPUTE_ERRORS: zes_ras_error_category_exp_t = 3;
pub const ZES_RAS_ERROR_CATEGORY_EXP_NON_COMPUTE_ERRORS: zes_ras_error_category_exp_t = 4;
pub const ZES_RAS_ERROR_CATEGORY_EXP_CACHE_ERRORS: zes_ras_error_category_exp_t = 5;
pub const ZES_RAS_ERROR_CATEGORY_EXP_DISPLAY_ERRORS: zes_ras_error_category_exp_t = 6;
pub const ZES_RAS_ERROR_CATEGORY_EXP_MEMORY_ERRORS: zes_ras_error_category_exp_t = 7;
pub const ZES_RAS_ERROR_CATEGORY_EXP_SCALE_ERRORS: zes_ras_error_category_exp_t = 8;
pub const ZES_RAS_ERROR_CATEGORY_EXP_L3FABRIC_ERRORS: zes_ras_error_category_exp_t = 9;
pub const ZES_RAS_ERROR_CATEGORY_EXP_PCIE_ERRORS: zes_ras_error_category_exp_t = 10;
pub const ZES_RAS_ERROR_CATEGORY_EXP_FABRIC_ERRORS: zes_ras_error_category_exp_t = 11;
pub const ZES_RAS_ERROR_CATEGORY_EXP_SOC_INTERNAL_ERRORS: zes_ras_error_category_exp_t = 12;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_ras_state_exp_t {
    pub category: zes_ras_error_category_exp_t,
    pub errorCounter: u64,
}
structure!(zes_ras_state_exp_t, size = 16);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_ras_state_exp2_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub errorCounter: u64,
}
structure!(zes_ras_state_exp2_t, size = 24, stype = ZES_STRUCTURE_TYPE_RAS_STATE_EXP2);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_ras_config_exp_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub category: zes_ras_error_category_exp_t,
    pub threshold: u64,
}
structure!(zes_ras_config_exp_t, size = 32, stype = ZES_STRUCTURE_TYPE_RAS_CONFIG_EXP);
pub const ZES_MEM_PAGE_OFFLINE_STATE_EXP_NAME: &CStr = c"ZES_extension_mem_state";
pub type zes_mem_page_offline_state_exp_version_t = u32;
pub const ZES_MEM_PAGE_OFFLINE_STATE_EXP_VERSION_1_0: zes_mem_page_offline_state_exp_version_t =
    make_version(1, 0);
pub const ZES_MEM_PAGE_OFFLINE_STATE_EXP_VERSION_CURRENT: zes_mem_page_offline_state_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_mem_page_offline_state_exp_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub memoryPageOffline: u32,
    pub maxMemoryPageOffline: u32,
}
structure!(
    zes_mem_page_offline_state_exp_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_MEMORY_PAGE_OFFLINE_STATE_EXP
);
pub const ZES_MEMORY_BANDWIDTH_COUNTER_BITS_EXP_PROPERTIES_NAME: &CStr =
    c"ZES_extension_mem_bandwidth_counter_bits_properties";
pub type zes_mem_bandwidth_counter_bits_exp_version_t = u32;
pub const ZES_MEM_BANDWIDTH_COUNTER_BITS_EXP_VERSION_1_0:
    zes_mem_bandwidth_counter_bits_exp_version_t = make_version(1, 0);
pub const ZES_MEM_BANDWIDTH_COUNTER_BITS_EXP_VERSION_CURRENT:
    zes_mem_bandwidth_counter_bits_exp_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_mem_bandwidth_counter_bits_exp_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub validBitsCount: u32,
}
structure!(
    zes_mem_bandwidth_counter_bits_exp_properties_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_MEM_BANDWIDTH_COUNTER_BITS_EXP_PROPERTIES
);
pub const ZES_POWER_DOMAIN_PROPERTIES_EXP_NAME: &CStr = c"ZES_extension_power_domain_properties";
pub type zes_power_domain_properties_exp_version_t = u32;
pub const ZES_POWER_DOMAIN_PROPERTIES_EXP_VERSION_1_0: zes_power_domain_properties_exp_version_t =
    make_version(1, 0);
pub const ZES_POWER_DOMAIN_PROPERTIES_EXP_VERSION_CURRENT:
    zes_power_domain_properties_exp_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_power_domain_exp_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub powerDomain: zes_power_domain_t,
}
structure!(
    zes_power_domain_exp_properties_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_POWER_DOMAIN_EXP_PROPERTIES
);
pub const ZES_FIRMWARE_SECURITY_VERSION_EXP_NAME: &CStr =
    c"ZES_experimental_firmware_security_version";
pub type zes_firmware_security_exp_version_t = u32;
pub const ZES_FIRMWARE_SECURITY_EXP_VERSION_1_0: zes_firmware_security_exp_version_t =
    make_version(1, 0);
pub const ZES_FIRMWARE_SECURITY_EXP_VERSION_CURRENT: zes_firmware_security_exp_version_t =
    make_version(1, 0);
pub const ZES_SYSMAN_DEVICE_MAPPING_EXP_NAME: &CStr = c"ZES_experimental_sysman_device_mapping";
pub type zes_sysman_device_mapping_exp_version_t = u32;
pub const ZES_SYSMAN_DEVICE_MAPPING_EXP_VERSION_1_0: zes_sysman_device_mapping_exp_version_t =
    make_version(1, 0);
pub const ZES_SYSMAN_DEVICE_MAPPING_EXP_VERSION_CURRENT: zes_sysman_device_mapping_exp_version_t =
    make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_subdevice_exp_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub subdeviceId: u32,
    pub uuid: zes_uuid_t,
}
structure!(
    zes_subdevice_exp_properties_t,
    size = 40,
    stype = ZES_STRUCTURE_TYPE_SUBDEVICE_EXP_PROPERTIES
);
pub const ZES_VIRTUAL_FUNCTION_MANAGEMENT_EXP_NAME: &CStr =
    c"ZES_experimental_virtual_function_management";
pub type zes_vf_management_exp_version_t = u32;
pub const ZES_VF_MANAGEMENT_EXP_VERSION_1_0: zes_vf_management_exp_version_t = make_version(1, 0);
pub const ZES_VF_MANAGEMENT_EXP_VERSION_1_1: zes_vf_management_exp_version_t = make_version(1, 1);
pub const ZES_VF_MANAGEMENT_EXP_VERSION_1_2: zes_vf_management_exp_version_t = make_version(1, 2);
pub const ZES_VF_MANAGEMENT_EXP_VERSION_CURRENT: zes_vf_management_exp_version_t =
    make_version(1, 2);
pub type zes_vf_info_mem_type_exp_flags_t = u32;
pub type zes_vf_info_mem_type_exp_flag_t = u32;
pub const ZES_VF_INFO_MEM_TYPE_EXP_FLAG_MEM_TYPE_SYSTEM: zes_vf_info_mem_type_exp_flag_t = 1 << 0;
pub const ZES_VF_INFO_MEM_TYPE_EXP_FLAG_MEM_TYPE_DEVICE: zes_vf_info_mem_type_exp_flag_t = 1 << 1;
pub type zes_vf_info_util_exp_flags_t = u32;
pub type zes_vf_info_util_exp_flag_t = u32;
pub const ZES_VF_INFO_UTIL_EXP_FLAG_INFO_NONE: zes_vf_info_util_exp_flag_t = 1 << 0;
pub const ZES_VF_INFO_UTIL_EXP_FLAG_INFO_MEM_CPU: zes_vf_info_util_exp_flag_t = 1 << 1;
pub const ZES_VF_INFO_UTIL_EXP_FLAG_INFO_MEM_GPU: zes_vf_info_util_exp_flag_t = 1 << 2;
pub const ZES_VF_INFO_UTIL_EXP_FLAG_INFO_ENGINE: zes_vf_info_util_exp_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_exp_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub address: zes_pci_address_t,
    pub uuid: zes_uuid_t,
    pub flags: zes_vf_info_util_exp_flags_t,
}
structure!(zes_vf_exp_properties_t, size = 56, stype = ZES_STRUCTURE_TYPE_VF_EXP_PROPERTIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_util_mem_exp_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub memTypeFlags: zes_vf_info_mem_type_exp_flags_t,
    pub free: u64,
    pub size: u64,
    pub timestamp: u64,
}
structure!(zes_vf_util_mem_exp_t, size = 48, stype = ZES_STRUCTURE_TYPE_VF_UTIL_MEM_EXP);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_util_engine_exp_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub type_: zes_engine_group_t,
    pub activeCounterValue: u64,
    pub samplingCounterValue: u64,
    pub timestamp: u64,
}
structure!(zes_vf_util_engine_exp_t, size = 48, stype = ZES_STRUCTURE_TYPE_VF_UTIL_ENGINE_EXP);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_exp_capabilities_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub address: zes_pci_address_t,
    pub vfDeviceMemSize: u32,
    pub vfID: u32,
}
structure!(zes_vf_exp_capabilities_t, size = 40, stype = ZES_STRUCTURE_TYPE_VF_EXP_CAPABILITIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_exp2_capabilities_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub address: zes_pci_address_t,
    pub vfDeviceMemSize: u64,
    pub vfID: u32,
}
structure!(zes_vf_exp2_capabilities_t, size = 48, stype = ZES_STRUCTURE_TYPE_VF_EXP2_CAPABILITIES);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_util_mem_exp2_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub vfMemLocation: zes_mem_loc_t,
    pub vfMemUtilized: u64,
}
structure!(zes_vf_util_mem_exp2_t, size = 32, stype = ZES_STRUCTURE_TYPE_VF_UTIL_MEM_EXP2);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_vf_util_engine_exp2_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub vfEngineType: zes_engine_group_t,
    pub activeCounterValue: u64,
    pub samplingCounterValue: u64,
}
structure!(zes_vf_util_engine_exp2_t, size = 40, stype = ZES_STRUCTURE_TYPE_VF_UTIL_ENGINE_EXP2);
pub const ZES_DEVICE_ECC_DEFAULT_PROPERTIES_EXT_NAME: &CStr =
    c"ZES_extension_device_ecc_default_properties";
pub type zes_device_ecc_default_properties_ext_version_t = u32;
pub const ZES_DEVICE_ECC_DEFAULT_PROPERTIES_EXT_VERSION_1_0:
    zes_device_ecc_default_properties_ext_version_t = make_version(1, 0);
pub const ZES_DEVICE_ECC_DEFAULT_PROPERTIES_EXT_VERSION_CURRENT:
    zes_device_ecc_default_properties_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_ecc_default_properties_ext_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub defaultState: zes_device_ecc_state_t,
}
structure!(
    zes_device_ecc_default_properties_ext_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_DEVICE_ECC_DEFAULT_PROPERTIES_EXT
);
pub const ZES_PCI_LINK_SPEED_DOWNGRADE_EXT_NAME: &CStr = c"ZES_extension_pci_link_speed_downgrade";
pub type zes_pci_link_speed_downgrade_ext_version_t = u32;
pub const ZES_PCI_LINK_SPEED_DOWNGRADE_EXT_VERSION_1_0: zes_pci_link_speed_downgrade_ext_version_t =
    make_version(1, 0);
pub const ZES_PCI_LINK_SPEED_DOWNGRADE_EXT_VERSION_CURRENT:
    zes_pci_link_speed_downgrade_ext_version_t = make_version(1, 0);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_link_speed_downgrade_ext_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub pciLinkSpeedDowngradeStatus: ze_bool_t,
}
structure!(
    zes_pci_link_speed_downgrade_ext_state_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_PCI_LINK_SPEED_DOWNGRADE_EXT_STATE
);
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_pci_link_speed_downgrade_ext_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub pciLinkSpeedUpdateCapable: ze_bool_t,
    pub maxPciGenSupported: i32,
}
structure!(
    zes_pci_link_speed_downgrade_ext_properties_t,
    size = 24,
    stype = ZES_STRUCTURE_TYPE_PCI_LINK_SPEED_DOWNGRADE_EXT_PROPERTIES
);
pub const ZES_DEVICE_EXT_STATE_NAME: &CStr = c"ZES_extension_device_state";
pub type zes_device_ext_state_version_t = u32;
pub const ZES_DEVICE_EXT_STATE_VERSION_1_0: zes_device_ext_state_version_t = make_version(1, 0);
pub const ZES_DEVICE_EXT_STATE_VERSION_CURRENT: zes_device_ext_state_version_t = make_version(1, 0);
pub type zes_device_state_ext_flags_t = u32;
pub type zes_device_state_ext_flag_t = u32;
pub const ZES_DEVICE_STATE_EXT_FLAG_NORMAL: zes_device_state_ext_flag_t = 1 << 0;
pub const ZES_DEVICE_STATE_EXT_FLAG_WEDGED: zes_device_state_ext_flag_t = 1 << 1;
pub const ZES_DEVICE_STATE_EXT_FLAG_SURVIVABILITY: zes_device_state_ext_flag_t = 1 << 2;
pub const ZES_DEVICE_STATE_EXT_FLAG_FLASH_OVERRIDE: zes_device_state_ext_flag_t = 1 << 3;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_device_ext_state_t {
    pub stype: zes_structure_type_t,
    pub pNext: *const c_void,
    pub flags: zes_device_state_ext_flags_t,
}
structure!(zes_device_ext_state_t, size = 24, stype = ZES_STRUCTURE_TYPE_DEVICE_EXT_STATE);
pub const ZES_OEM_SERIAL_ID_EXT_NAME: &CStr = c"ZES_extension_oem_serial_id";
pub type zes_oem_serial_id_ext_version_t = u32;
pub const ZES_OEM_SERIAL_ID_EXT_VERSION_1_0: zes_oem_serial_id_ext_version_t = make_version(1, 0);
pub const ZES_OEM_SERIAL_ID_EXT_VERSION_CURRENT: zes_oem_serial_id_ext_version_t =
    make_version(1, 0);
pub const ZES_OEM_SERIAL_ID_SIZE: usize = 1024;
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zes_oem_serial_id_ext_properties_t {
    pub stype: zes_structure_type_t,
    pub pNext: *mut c_void,
    pub length: u16,
    pub oemSerialId: [c_char; ZES_OEM_SERIAL_ID_SIZE],
}
structure!(
    zes_oem_serial_id_ext_properties_t,
    size = 1048,
    stype = ZES_STRUCTURE_TYPE_OEM_SERIAL_ID_EXT_PROPERTIES
);
