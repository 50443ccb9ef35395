// Written by generate_opencl.py from the OpenCL headers. Do not edit.

use super::*;
use crate::Function;

pub const CL_NAME_VERSION_MAX_NAME_SIZE: u32 = 64;
pub const CL_SUCCESS: i32 = 0;
pub const CL_DEVICE_NOT_FOUND: i32 = -1;
pub const CL_DEVICE_NOT_AVAILABLE: i32 = -2;
pub const CL_COMPILER_NOT_AVAILABLE: i32 = -3;
pub const CL_MEM_OBJECT_ALLOCATION_FAILURE: i32 = -4;
pub const CL_OUT_OF_RESOURCES: i32 = -5;
pub const CL_OUT_OF_HOST_MEMORY: i32 = -6;
pub const CL_PROFILING_INFO_NOT_AVAILABLE: i32 = -7;
pub const CL_MEM_COPY_OVERLAP: i32 = -8;
pub const CL_IMAGE_FORMAT_MISMATCH: i32 = -9;
pub const CL_IMAGE_FORMAT_NOT_SUPPORTED: i32 = -10;
pub const CL_BUILD_PROGRAM_FAILURE: i32 = -11;
pub const CL_MAP_FAILURE: i32 = -12;
pub const CL_MISALIGNED_SUB_BUFFER_OFFSET: i32 = -13;
pub const CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: i32 = -14;
pub const CL_COMPILE_PROGRAM_FAILURE: i32 = -15;
pub const CL_LINKER_NOT_AVAILABLE: i32 = -16;
pub const CL_LINK_PROGRAM_FAILURE: i32 = -17;
pub const CL_DEVICE_PARTITION_FAILED: i32 = -18;
pub const CL_KERNEL_ARG_INFO_NOT_AVAILABLE: i32 = -19;
pub const CL_INVALID_VALUE: i32 = -30;
pub const CL_INVALID_DEVICE_TYPE: i32 = -31;
pub const CL_INVALID_PLATFORM: i32 = -32;
pub const CL_INVALID_DEVICE: i32 = -33;
pub const CL_INVALID_CONTEXT: i32 = -34;
pub const CL_INVALID_QUEUE_PROPERTIES: i32 = -35;
pub const CL_INVALID_COMMAND_QUEUE: i32 = -36;
pub const CL_INVALID_HOST_PTR: i32 = -37;
pub const CL_INVALID_MEM_OBJECT: i32 = -38;
pub const CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: i32 = -39;
pub const CL_INVALID_IMAGE_SIZE: i32 = -40;
pub const CL_INVALID_SAMPLER: i32 = -41;
pub const CL_INVALID_BINARY: i32 = -42;
pub const CL_INVALID_BUILD_OPTIONS: i32 = -43;
pub const CL_INVALID_PROGRAM: i32 = -44;
pub const CL_INVALID_PROGRAM_EXECUTABLE: i32 = -45;
pub const CL_INVALID_KERNEL_NAME: i32 = -46;
pub const CL_INVALID_KERNEL_DEFINITION: i32 = -47;
pub const CL_INVALID_KERNEL: i32 = -48;
pub const CL_INVALID_ARG_INDEX: i32 = -49;
pub const CL_INVALID_ARG_VALUE: i32 = -50;
pub const CL_INVALID_ARG_SIZE: i32 = -51;
pub const CL_INVALID_KERNEL_ARGS: i32 = -52;
pub const CL_INVALID_WORK_DIMENSION: i32 = -53;
pub const CL_INVALID_WORK_GROUP_SIZE: i32 = -54;
pub const CL_INVALID_WORK_ITEM_SIZE: i32 = -55;
pub const CL_INVALID_GLOBAL_OFFSET: i32 = -56;
pub const CL_INVALID_EVENT_WAIT_LIST: i32 = -57;
pub const CL_INVALID_EVENT: i32 = -58;
pub const CL_INVALID_OPERATION: i32 = -59;
pub const CL_INVALID_GL_OBJECT: i32 = -60;
pub const CL_INVALID_BUFFER_SIZE: i32 = -61;
pub const CL_INVALID_MIP_LEVEL: i32 = -62;
pub const CL_INVALID_GLOBAL_WORK_SIZE: i32 = -63;
pub const CL_INVALID_PROPERTY: i32 = -64;
pub const CL_INVALID_IMAGE_DESCRIPTOR: i32 = -65;
pub const CL_INVALID_COMPILER_OPTIONS: i32 = -66;
pub const CL_INVALID_LINKER_OPTIONS: i32 = -67;
pub const CL_INVALID_DEVICE_PARTITION_COUNT: i32 = -68;
pub const CL_INVALID_PIPE_SIZE: i32 = -69;
pub const CL_INVALID_DEVICE_QUEUE: i32 = -70;
pub const CL_INVALID_SPEC_ID: i32 = -71;
pub const CL_MAX_SIZE_RESTRICTION_EXCEEDED: i32 = -72;
pub const CL_FALSE: u32 = 0;
pub const CL_TRUE: u32 = 1;
pub const CL_PLATFORM_PROFILE: u32 = 0x0900;
pub const CL_PLATFORM_VERSION: u32 = 0x0901;
pub const CL_PLATFORM_NAME: u32 = 0x0902;
pub const CL_PLATFORM_VENDOR: u32 = 0x0903;
pub const CL_PLATFORM_EXTENSIONS: u32 = 0x0904;
pub const CL_PLATFORM_HOST_TIMER_RESOLUTION: u32 = 0x0905;
pub const CL_PLATFORM_NUMERIC_VERSION: u32 = 0x0906;
pub const CL_PLATFORM_EXTENSIONS_WITH_VERSION: u32 = 0x0907;
pub const CL_DEVICE_TYPE_DEFAULT: u64 = 1 << 0;
pub const CL_DEVICE_TYPE_CPU: u64 = 1 << 1;
pub const CL_DEVICE_TYPE_GPU: u64 = 1 << 2;
pub const CL_DEVICE_TYPE_ACCELERATOR: u64 = 1 << 3;
pub const CL_DEVICE_TYPE_CUSTOM: u64 = 1 << 4;
pub const CL_DEVICE_TYPE_ALL: u64 = 0xFFFFFFFF;
pub const CL_DEVICE_TYPE: u32 = 0x1000;
pub const CL_DEVICE_VENDOR_ID: u32 = 0x1001;
pub const CL_DEVICE_MAX_COMPUTE_UNITS: u32 = 0x1002;
pub const CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: u32 = 0x1003;
pub const CL_DEVICE_MAX_WORK_GROUP_SIZE: u32 = 0x1004;
pub const CL_DEVICE_MAX_WORK_ITEM_SIZES: u32 = 0x1005;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: u32 = 0x1006;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: u32 = 0x1007;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT: u32 = 0x1008;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG: u32 = 0x1009;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: u32 = 0x100A;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: u32 = 0x100B;
pub const CL_DEVICE_MAX_CLOCK_FREQUENCY: u32 = 0x100C;
pub const CL_DEVICE_ADDRESS_BITS: u32 = 0x100D;
pub const CL_DEVICE_MAX_READ_IMAGE_ARGS: u32 = 0x100E;
pub const CL_DEVICE_MAX_WRITE_IMAGE_ARGS: u32 = 0x100F;
pub const CL_DEVICE_MAX_MEM_ALLOC_SIZE: u32 = 0x1010;
pub const CL_DEVICE_IMAGE2D_MAX_WIDTH: u32 = 0x1011;
pub const CL_DEVICE_IMAGE2D_MAX_HEIGHT: u32 = 0x1012;
pub const CL_DEVICE_IMAGE3D_MAX_WIDTH: u32 = 0x1013;
pub const CL_DEVICE_IMAGE3D_MAX_HEIGHT: u32 = 0x1014;
pub const CL_DEVICE_IMAGE3D_MAX_DEPTH: u32 = 0x1015;
pub const CL_DEVICE_IMAGE_SUPPORT: u32 = 0x1016;
pub const CL_DEVICE_MAX_PARAMETER_SIZE: u32 = 0x1017;
pub const CL_DEVICE_MAX_SAMPLERS: u32 = 0x1018;
pub const CL_DEVICE_MEM_BASE_ADDR_ALIGN: u32 = 0x1019;
pub const CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: u32 = 0x101A;
pub const CL_DEVICE_SINGLE_FP_CONFIG: u32 = 0x101B;
pub const CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: u32 = 0x101C;
pub const CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: u32 = 0x101D;
pub const CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: u32 = 0x101E;
pub const CL_DEVICE_GLOBAL_MEM_SIZE: u32 = 0x101F;
pub const CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: u32 = 0x1020;
pub const CL_DEVICE_MAX_CONSTANT_ARGS: u32 = 0x1021;
pub const CL_DEVICE_LOCAL_MEM_TYPE: u32 = 0x1022;
pub const CL_DEVICE_LOCAL_MEM_SIZE: u32 = 0x1023;
pub const CL_DEVICE_ERROR_CORRECTION_SUPPORT: u32 = 0x1024;
pub const CL_DEVICE_PROFILING_TIMER_RESOLUTION: u32 = 0x1025;
pub const CL_DEVICE_ENDIAN_LITTLE: u32 = 0x1026;
pub const CL_DEVICE_AVAILABLE: u32 = 0x1027;
pub const CL_DEVICE_COMPILER_AVAILABLE: u32 = 0x1028;
pub const CL_DEVICE_EXECUTION_CAPABILITIES: u32 = 0x1029;
pub const CL_DEVICE_QUEUE_PROPERTIES: u32 = 0x102A;
pub const CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: u32 = 0x102A;
pub const CL_DEVICE_NAME: u32 = 0x102B;
pub const CL_DEVICE_VENDOR: u32 = 0x102C;
pub const CL_DRIVER_VERSION: u32 = 0x102D;
pub const CL_DEVICE_PROFILE: u32 = 0x102E;
pub const CL_DEVICE_VERSION: u32 = 0x102F;
pub const CL_DEVICE_EXTENSIONS: u32 = 0x1030;
pub const CL_DEVICE_PLATFORM: u32 = 0x1031;
pub const CL_DEVICE_DOUBLE_FP_CONFIG: u32 = 0x1032;
pub const CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: u32 = 0x1034;
pub const CL_DEVICE_HOST_UNIFIED_MEMORY: u32 = 0x1035;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: u32 = 0x1036;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: u32 = 0x1037;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_INT: u32 = 0x1038;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: u32 = 0x1039;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: u32 = 0x103A;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: u32 = 0x103B;
pub const CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: u32 = 0x103C;
pub const CL_DEVICE_OPENCL_C_VERSION: u32 = 0x103D;
pub const CL_DEVICE_LINKER_AVAILABLE: u32 = 0x103E;
pub const CL_DEVICE_BUILT_IN_KERNELS: u32 = 0x103F;
pub const CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: u32 = 0x1040;
pub const CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: u32 = 0x1041;
pub const CL_DEVICE_PARENT_DEVICE: u32 = 0x1042;
pub const CL_DEVICE_PARTITION_MAX_SUB_DEVICES: u32 = 0x1043;
pub const CL_DEVICE_PARTITION_PROPERTIES: u32 = 0x1044;
pub const CL_DEVICE_PARTITION_AFFINITY_DOMAIN: u32 = 0x1045;
pub const CL_DEVICE_PARTITION_TYPE: u32 = 0x1046;
pub const CL_DEVICE_REFERENCE_COUNT: u32 = 0x1047;
pub const CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: u32 = 0x1048;
pub const CL_DEVICE_PRINTF_BUFFER_SIZE: u32 = 0x1049;
pub const CL_DEVICE_IMAGE_PITCH_ALIGNMENT: u32 = 0x104A;
pub const CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: u32 = 0x104B;
pub const CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: u32 = 0x104C;
pub const CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: u32 = 0x104D;
pub const CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: u32 = 0x104E;
pub const CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: u32 = 0x104F;
pub const CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: u32 = 0x1050;
pub const CL_DEVICE_MAX_ON_DEVICE_QUEUES: u32 = 0x1051;
pub const CL_DEVICE_MAX_ON_DEVICE_EVENTS: u32 = 0x1052;
pub const CL_DEVICE_SVM_CAPABILITIES: u32 = 0x1053;
pub const CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: u32 = 0x1054;
pub const CL_DEVICE_MAX_PIPE_ARGS: u32 = 0x1055;
pub const CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: u32 = 0x1056;
pub const CL_DEVICE_PIPE_MAX_PACKET_SIZE: u32 = 0x1057;
pub const CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT: u32 = 0x1058;
pub const CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT: u32 = 0x1059;
pub const CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: u32 = 0x105A;
pub const CL_DEVICE_IL_VERSION: u32 = 0x105B;
pub const CL_DEVICE_MAX_NUM_SUB_GROUPS: u32 = 0x105C;
pub const CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: u32 = 0x105D;
pub const CL_DEVICE_NUMERIC_VERSION: u32 = 0x105E;
pub const CL_DEVICE_EXTENSIONS_WITH_VERSION: u32 = 0x1060;
pub const CL_DEVICE_ILS_WITH_VERSION: u32 = 0x1061;
pub const CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: u32 = 0x1062;
pub const CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: u32 = 0x1063;
pub const CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: u32 = 0x1064;
pub const CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: u32 = 0x1065;
pub const CL_DEVICE_OPENCL_C_ALL_VERSIONS: u32 = 0x1066;
pub const CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: u32 = 0x1067;
pub const CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: u32 = 0x1068;
pub const CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: u32 = 0x1069;
pub const CL_DEVICE_OPENCL_C_FEATURES: u32 = 0x106F;
pub const CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: u32 = 0x1070;
pub const CL_DEVICE_PIPE_SUPPORT: u32 = 0x1071;
pub const CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: u32 = 0x1072;
pub const CL_FP_DENORM: u64 = 1 << 0;
pub const CL_FP_INF_NAN: u64 = 1 << 1;
pub const CL_FP_ROUND_TO_NEAREST: u64 = 1 << 2;
pub const CL_FP_ROUND_TO_ZERO: u64 = 1 << 3;
pub const CL_FP_ROUND_TO_INF: u64 = 1 << 4;
pub const CL_FP_FMA: u64 = 1 << 5;
pub const CL_FP_SOFT_FLOAT: u64 = 1 << 6;
pub const CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT: u64 = 1 << 7;
pub const CL_NONE: u32 = 0x0;
pub const CL_READ_ONLY_CACHE: u32 = 0x1;
pub const CL_READ_WRITE_CACHE: u32 = 0x2;
pub const CL_LOCAL: u32 = 0x1;
pub const CL_GLOBAL: u32 = 0x2;
pub const CL_EXEC_KERNEL: u64 = 1 << 0;
pub const CL_EXEC_NATIVE_KERNEL: u64 = 1 << 1;
pub const CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE: u64 = 1 << 0;
pub const CL_QUEUE_PROFILING_ENABLE: u64 = 1 << 1;
pub const CL_QUEUE_ON_DEVICE: u64 = 1 << 2;
pub const CL_QUEUE_ON_DEVICE_DEFAULT: u64 = 1 << 3;
pub const CL_CONTEXT_REFERENCE_COUNT: u32 = 0x1080;
pub const CL_CONTEXT_DEVICES: u32 = 0x1081;
pub const CL_CONTEXT_PROPERTIES: u32 = 0x1082;
pub const CL_CONTEXT_NUM_DEVICES: u32 = 0x1083;
pub const CL_CONTEXT_PLATFORM: usize = 0x1084;
pub const CL_CONTEXT_INTEROP_USER_SYNC: usize = 0x1085;
pub const CL_DEVICE_PARTITION_EQUALLY: usize = 0x1086;
pub const CL_DEVICE_PARTITION_BY_COUNTS: usize = 0x1087;
pub const CL_DEVICE_PARTITION_BY_COUNTS_LIST_END: usize = 0x0;
pub const CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN: usize = 0x1088;
pub const CL_DEVICE_AFFINITY_DOMAIN_NUMA: u64 = 1 << 0;
pub const CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE: u64 = 1 << 1;
pub const CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE: u64 = 1 << 2;
pub const CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE: u64 = 1 << 3;
pub const CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE: u64 = 1 << 4;
pub const CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE: u64 = 1 << 5;
pub const CL_DEVICE_SVM_COARSE_GRAIN_BUFFER: u64 = 1 << 0;
pub const CL_DEVICE_SVM_FINE_GRAIN_BUFFER: u64 = 1 << 1;
pub const CL_DEVICE_SVM_FINE_GRAIN_SYSTEM: u64 = 1 << 2;
pub const CL_DEVICE_SVM_ATOMICS: u64 = 1 << 3;
pub const CL_QUEUE_CONTEXT: u32 = 0x1090;
pub const CL_QUEUE_DEVICE: u32 = 0x1091;
pub const CL_QUEUE_REFERENCE_COUNT: u32 = 0x1092;
pub const CL_QUEUE_PROPERTIES: u32 = 0x1093;
pub const CL_QUEUE_SIZE: u32 = 0x1094;
pub const CL_QUEUE_DEVICE_DEFAULT: u32 = 0x1095;
pub const CL_QUEUE_PROPERTIES_ARRAY: u32 = 0x1098;
pub const CL_MEM_READ_WRITE: u64 = 1 << 0;
pub const CL_MEM_WRITE_ONLY: u64 = 1 << 1;
pub const CL_MEM_READ_ONLY: u64 = 1 << 2;
pub const CL_MEM_USE_HOST_PTR: u64 = 1 << 3;
pub const CL_MEM_ALLOC_HOST_PTR: u64 = 1 << 4;
pub const CL_MEM_COPY_HOST_PTR: u64 = 1 << 5;
pub const CL_MEM_HOST_WRITE_ONLY: u64 = 1 << 7;
pub const CL_MEM_HOST_READ_ONLY: u64 = 1 << 8;
pub const CL_MEM_HOST_NO_ACCESS: u64 = 1 << 9;
pub const CL_MEM_SVM_FINE_GRAIN_BUFFER: u64 = 1 << 10;
pub const CL_MEM_SVM_ATOMICS: u64 = 1 << 11;
pub const CL_MEM_KERNEL_READ_AND_WRITE: u64 = 1 << 12;
pub const CL_MIGRATE_MEM_OBJECT_HOST: u64 = 1 << 0;
pub const CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED: u64 = 1 << 1;
pub const CL_R: u32 = 0x10B0;
pub const CL_A: u32 = 0x10B1;
pub const CL_RG: u32 = 0x10B2;
pub const CL_RA: u32 = 0x10B3;
pub const CL_RGB: u32 = 0x10B4;
pub const CL_RGBA: u32 = 0x10B5;
pub const CL_BGRA: u32 = 0x10B6;
pub const CL_ARGB: u32 = 0x10B7;
pub const CL_INTENSITY: u32 = 0x10B8;
pub const CL_LUMINANCE: u32 = 0x10B9;
pub const CL_Rx: u32 = 0x10BA;
pub const CL_RGx: u32 = 0x10BB;
pub const CL_RGBx: u32 = 0x10BC;
pub const CL_DEPTH: u32 = 0x10BD;
pub const CL_sRGB: u32 = 0x10BF;
pub const CL_sRGBx: u32 = 0x10C0;
pub const CL_sRGBA: u32 = 0x10C1;
pub const CL_sBGRA: u32 = 0x10C2;
pub const CL_ABGR: u32 = 0x10C3;
pub const CL_SNORM_INT8: u32 = 0x10D0;
pub const CL_SNORM_INT16: u32 = 0x10D1;
pub const CL_UNORM_INT8: u32 = 0x10D2;
pub const CL_UNORM_INT16: u32 = 0x10D3;
pub const CL_UNORM_SHORT_565: u32 = 0x10D4;
pub const CL_UNORM_SHORT_555: u32 = 0x10D5;
pub const CL_UNORM_INT_101010: u32 = 0x10D6;
pub const CL_SIGNED_INT8: u32 = 0x10D7;
pub const CL_SIGNED_INT16: u32 = 0x10D8;
pub const CL_SIGNED_INT32: u32 = 0x10D9;
pub const CL_UNSIGNED_INT8: u32 = 0x10DA;
pub const CL_UNSIGNED_INT16: u32 = 0x10DB;
pub const CL_UNSIGNED_INT32: u32 = 0x10DC;
pub const CL_HALF_FLOAT: u32 = 0x10DD;
pub const CL_FLOAT: u32 = 0x10DE;
pub const CL_UNORM_INT_101010_2: u32 = 0x10E0;
pub const CL_MEM_OBJECT_BUFFER: u32 = 0x10F0;
pub const CL_MEM_OBJECT_IMAGE2D: u32 = 0x10F1;
pub const CL_MEM_OBJECT_IMAGE3D: u32 = 0x10F2;
pub const CL_MEM_OBJECT_IMAGE2D_ARRAY: u32 = 0x10F3;
pub const CL_MEM_OBJECT_IMAGE1D: u32 = 0x10F4;
pub const CL_MEM_OBJECT_IMAGE1D_ARRAY: u32 = 0x10F5;
pub const CL_MEM_OBJECT_IMAGE1D_BUFFER: u32 = 0x10F6;
pub const CL_MEM_OBJECT_PIPE: u32 = 0x10F7;
pub const CL_MEM_TYPE: u32 = 0x1100;
pub const CL_MEM_FLAGS: u32 = 0x1101;
pub const CL_MEM_SIZE: u32 = 0x1102;
pub const CL_MEM_HOST_PTR: u32 = 0x1103;
pub const CL_MEM_MAP_COUNT: u32 = 0x1104;
pub const CL_MEM_REFERENCE_COUNT: u32 = 0x1105;
pub const CL_MEM_CONTEXT: u32 = 0x1106;
pub const CL_MEM_ASSOCIATED_MEMOBJECT: u32 = 0x1107;
pub const CL_MEM_OFFSET: u32 = 0x1108;
pub const CL_MEM_USES_SVM_POINTER: u32 = 0x1109;
pub const CL_MEM_PROPERTIES: u32 = 0x110A;
pub const CL_IMAGE_FORMAT: u32 = 0x1110;
pub const CL_IMAGE_ELEMENT_SIZE: u32 = 0x1111;
pub const CL_IMAGE_ROW_PITCH: u32 = 0x1112;
pub const CL_IMAGE_SLICE_PITCH: u32 = 0x1113;
pub const CL_IMAGE_WIDTH: u32 = 0x1114;
pub const CL_IMAGE_HEIGHT: u32 = 0x1115;
pub const CL_IMAGE_DEPTH: u32 = 0x1116;
pub const CL_IMAGE_ARRAY_SIZE: u32 = 0x1117;
pub const CL_IMAGE_BUFFER: u32 = 0x1118;
pub const CL_IMAGE_NUM_MIP_LEVELS: u32 = 0x1119;
pub const CL_IMAGE_NUM_SAMPLES: u32 = 0x111A;
pub const CL_PIPE_PACKET_SIZE: u32 = 0x1120;
pub const CL_PIPE_MAX_PACKETS: u32 = 0x1121;
pub const CL_PIPE_PROPERTIES: u32 = 0x1122;
pub const CL_ADDRESS_NONE: u32 = 0x1130;
pub const CL_ADDRESS_CLAMP_TO_EDGE: u32 = 0x1131;
pub const CL_ADDRESS_CLAMP: u32 = 0x1132;
pub const CL_ADDRESS_REPEAT: u32 = 0x1133;
pub const CL_ADDRESS_MIRRORED_REPEAT: u32 = 0x1134;
pub const CL_FILTER_NEAREST: u32 = 0x1140;
pub const CL_FILTER_LINEAR: u32 = 0x1141;
pub const CL_SAMPLER_REFERENCE_COUNT: u32 = 0x1150;
pub const CL_SAMPLER_CONTEXT: u32 = 0x1151;
pub const CL_SAMPLER_NORMALIZED_COORDS: u32 = 0x1152;
pub const CL_SAMPLER_ADDRESSING_MODE: u32 = 0x1153;
pub const CL_SAMPLER_FILTER_MODE: u32 = 0x1154;
pub const CL_SAMPLER_MIP_FILTER_MODE: u32 = 0x1155;
pub const CL_SAMPLER_LOD_MIN: u32 = 0x1156;
pub const CL_SAMPLER_LOD_MAX: u32 = 0x1157;
pub const CL_SAMPLER_PROPERTIES: u32 = 0x1158;
pub const CL_MAP_READ: u64 = 1 << 0;
pub const CL_MAP_WRITE: u64 = 1 << 1;
pub const CL_MAP_WRITE_INVALIDATE_REGION: u64 = 1 << 2;
pub const CL_PROGRAM_REFERENCE_COUNT: u32 = 0x1160;
pub const CL_PROGRAM_CONTEXT: u32 = 0x1161;
pub const CL_PROGRAM_NUM_DEVICES: u32 = 0x1162;
pub const CL_PROGRAM_DEVICES: u32 = 0x1163;
pub const CL_PROGRAM_SOURCE: u32 = 0x1164;
pub const CL_PROGRAM_BINARY_SIZES: u32 = 0x1165;
pub const CL_PROGRAM_BINARIES: u32 = 0x1166;
pub const CL_PROGRAM_NUM_KERNELS: u32 = 0x1167;
pub const CL_PROGRAM_KERNEL_NAMES: u32 = 0x1168;
pub const CL_PROGRAM_IL: u32 = 0x1169;
pub const CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT: u32 = 0x116A;
pub const CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: u32 = 0x116B;
pub const CL_PROGRAM_BUILD_STATUS: u32 = 0x1181;
pub const CL_PROGRAM_BUILD_OPTIONS: u32 = 0x1182;
pub const CL_PROGRAM_BUILD_LOG: u32 = 0x1183;
pub const CL_PROGRAM_BINARY_TYPE: u32 = 0x1184;
pub const CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: u32 = 0x1185;
pub const CL_PROGRAM_BINARY_TYPE_NONE: u32 = 0x0;
pub const CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT: u32 = 0x1;
pub const CL_PROGRAM_BINARY_TYPE_LIBRARY: u32 = 0x2;
pub const CL_PROGRAM_BINARY_TYPE_EXECUTABLE: u32 = 0x4;
pub const CL_BUILD_SUCCESS: i32 = 0;
pub const CL_BUILD_NONE: i32 = -1;
pub const CL_BUILD_ERROR: i32 = -2;
pub const CL_BUILD_IN_PROGRESS: i32 = -3;
pub const CL_KERNEL_FUNCTION_NAME: u32 = 0x1190;
pub const CL_KERNEL_NUM_ARGS: u32 = 0x1191;
pub const CL_KERNEL_REFERENCE_COUNT: u32 = 0x1192;
pub const CL_KERNEL_CONTEXT: u32 = 0x1193;
pub const CL_KERNEL_PROGRAM: u32 = 0x1194;
pub const CL_KERNEL_ATTRIBUTES: u32 = 0x1195;
pub const CL_KERNEL_ARG_ADDRESS_QUALIFIER: u32 = 0x1196;
pub const CL_KERNEL_ARG_ACCESS_QUALIFIER: u32 = 0x1197;
pub const CL_KERNEL_ARG_TYPE_NAME: u32 = 0x1198;
pub const CL_KERNEL_ARG_TYPE_QUALIFIER: u32 = 0x1199;
pub const CL_KERNEL_ARG_NAME: u32 = 0x119A;
pub const CL_KERNEL_ARG_ADDRESS_GLOBAL: u32 = 0x119B;
pub const CL_KERNEL_ARG_ADDRESS_LOCAL: u32 = 0x119C;
pub const CL_KERNEL_ARG_ADDRESS_CONSTANT: u32 = 0x119D;
pub const CL_KERNEL_ARG_ADDRESS_PRIVATE: u32 = 0x119E;
pub const CL_KERNEL_ARG_ACCESS_READ_ONLY: u32 = 0x11A0;
pub const CL_KERNEL_ARG_ACCESS_WRITE_ONLY: u32 = 0x11A1;
pub const CL_KERNEL_ARG_ACCESS_READ_WRITE: u32 = 0x11A2;
pub const CL_KERNEL_ARG_ACCESS_NONE: u32 = 0x11A3;
pub const CL_KERNEL_ARG_TYPE_NONE: u64 = 0;
pub const CL_KERNEL_ARG_TYPE_CONST: u64 = 1 << 0;
pub const CL_KERNEL_ARG_TYPE_RESTRICT: u64 = 1 << 1;
pub const CL_KERNEL_ARG_TYPE_VOLATILE: u64 = 1 << 2;
pub const CL_KERNEL_ARG_TYPE_PIPE: u64 = 1 << 3;
pub const CL_KERNEL_WORK_GROUP_SIZE: u32 = 0x11B0;
pub const CL_KERNEL_COMPILE_WORK_GROUP_SIZE: u32 = 0x11B1;
pub const CL_KERNEL_LOCAL_MEM_SIZE: u32 = 0x11B2;
pub const CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: u32 = 0x11B3;
pub const CL_KERNEL_PRIVATE_MEM_SIZE: u32 = 0x11B4;
pub const CL_KERNEL_GLOBAL_WORK_SIZE: u32 = 0x11B5;
pub const CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: u32 = 0x2033;
pub const CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: u32 = 0x2034;
pub const CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: u32 = 0x11B8;
pub const CL_KERNEL_MAX_NUM_SUB_GROUPS: u32 = 0x11B9;
pub const CL_KERNEL_COMPILE_NUM_SUB_GROUPS: u32 = 0x11BA;
pub const CL_KERNEL_EXEC_INFO_SVM_PTRS: u32 = 0x11B6;
pub const CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM: u32 = 0x11B7;
pub const CL_EVENT_COMMAND_QUEUE: u32 = 0x11D0;
pub const CL_EVENT_COMMAND_TYPE: u32 = 0x11D1;
pub const CL_EVENT_REFERENCE_COUNT: u32 = 0x11D2;
pub const CL_EVENT_COMMAND_EXECUTION_STATUS: u32 = 0x11D3;
pub const CL_EVENT_CONTEXT: u32 = 0x11D4;
pub const CL_COMMAND_NDRANGE_KERNEL: u32 = 0x11F0;
pub const CL_COMMAND_TASK: u32 = 0x11F1;
pub const CL_COMMAND_NATIVE_KERNEL: u32 = 0x11F2;
pub const CL_COMMAND_READ_BUFFER: u32 = 0x11F3;
pub const CL_COMMAND_WRITE_BUFFER: u32 = 0x11F4;
pub const CL_COMMAND_COPY_BUFFER: u32 = 0x11F5;
pub const CL_COMMAND_READ_IMAGE: u32 = 0x11F6;
pub const CL_COMMAND_WRITE_IMAGE: u32 = 0x11F7;
pub const CL_COMMAND_COPY_IMAGE: u32 = 0x11F8;
pub const CL_COMMAND_COPY_IMAGE_TO_BUFFER: u32 = 0x11F9;
pub const CL_COMMAND_COPY_BUFFER_TO_IMAGE: u32 = 0x11FA;
pub const CL_COMMAND_MAP_BUFFER: u32 = 0x11FB;
pub const CL_COMMAND_MAP_IMAGE: u32 = 0x11FC;
pub const CL_COMMAND_UNMAP_MEM_OBJECT: u32 = 0x11FD;
pub const CL_COMMAND_MARKER: u32 = 0x11FE;
pub const CL_COMMAND_ACQUIRE_GL_OBJECTS: u32 = 0x11FF;
pub const CL_COMMAND_RELEASE_GL_OBJECTS: u32 = 0x1200;
pub const CL_COMMAND_READ_BUFFER_RECT: u32 = 0x1201;
pub const CL_COMMAND_WRITE_BUFFER_RECT: u32 = 0x1202;
pub const CL_COMMAND_COPY_BUFFER_RECT: u32 = 0x1203;
pub const CL_COMMAND_USER: u32 = 0x1204;
pub const CL_COMMAND_BARRIER: u32 = 0x1205;
pub const CL_COMMAND_MIGRATE_MEM_OBJECTS: u32 = 0x1206;
pub const CL_COMMAND_FILL_BUFFER: u32 = 0x1207;
pub const CL_COMMAND_FILL_IMAGE: u32 = 0x1208;
pub const CL_COMMAND_SVM_FREE: u32 = 0x1209;
pub const CL_COMMAND_SVM_MEMCPY: u32 = 0x120A;
pub const CL_COMMAND_SVM_MEMFILL: u32 = 0x120B;
pub const CL_COMMAND_SVM_MAP: u32 = 0x120C;
pub const CL_COMMAND_SVM_UNMAP: u32 = 0x120D;
pub const CL_COMMAND_SVM_MIGRATE_MEM: u32 = 0x120E;
pub const CL_COMPLETE: i32 = 0x0;
pub const CL_RUNNING: i32 = 0x1;
pub const CL_SUBMITTED: i32 = 0x2;
pub const CL_QUEUED: i32 = 0x3;
pub const CL_BUFFER_CREATE_TYPE_REGION: u32 = 0x1220;
pub const CL_PROFILING_COMMAND_QUEUED: u32 = 0x1280;
pub const CL_PROFILING_COMMAND_SUBMIT: u32 = 0x1281;
pub const CL_PROFILING_COMMAND_START: u32 = 0x1282;
pub const CL_PROFILING_COMMAND_END: u32 = 0x1283;
pub const CL_PROFILING_COMMAND_COMPLETE: u32 = 0x1284;
pub const CL_DEVICE_ATOMIC_ORDER_RELAXED: u64 = 1 << 0;
pub const CL_DEVICE_ATOMIC_ORDER_ACQ_REL: u64 = 1 << 1;
pub const CL_DEVICE_ATOMIC_ORDER_SEQ_CST: u64 = 1 << 2;
pub const CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM: u64 = 1 << 3;
pub const CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP: u64 = 1 << 4;
pub const CL_DEVICE_ATOMIC_SCOPE_DEVICE: u64 = 1 << 5;
pub const CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES: u64 = 1 << 6;
pub const CL_DEVICE_QUEUE_SUPPORTED: u64 = 1 << 0;
pub const CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT: u64 = 1 << 1;
pub const CL_KHRONOS_VENDOR_ID_CODEPLAY: u32 = 0x10004;
pub const CL_DEVICE_HALF_FP_CONFIG: u32 = 0x1033;
pub const CL_PLATFORM_ICD_SUFFIX_KHR: u32 = 0x0920;
pub const CL_PLATFORM_NOT_FOUND_KHR: i32 = -1001;
pub const CL_DEVICE_IL_VERSION_KHR: u32 = 0x105B;
pub const CL_PROGRAM_IL_KHR: u32 = 0x1169;
pub const CL_UUID_SIZE_KHR: u32 = 16;
pub const CL_LUID_SIZE_KHR: u32 = 8;
pub const CL_DEVICE_UUID_KHR: u32 = 0x106A;
pub const CL_DRIVER_UUID_KHR: u32 = 0x106B;
pub const CL_DEVICE_LUID_VALID_KHR: u32 = 0x106C;
pub const CL_DEVICE_LUID_KHR: u32 = 0x106D;
pub const CL_DEVICE_NODE_MASK_KHR: u32 = 0x106E;
pub const CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR: u64 = 1 << 0;
pub const CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR: u64 = 1 << 1;
pub const CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR: u32 = 0x1073;
pub const CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR: u32 = 0x1074;
pub const CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR: u32 = 0x1075;
pub const CL_DEVICE_SUB_GROUP_SIZES_INTEL: u32 = 0x4108;
pub const CL_KERNEL_SPILL_MEM_SIZE_INTEL: u32 = 0x4109;
pub const CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: u32 = 0x410A;
pub const CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL: u32 = 0x4190;
pub const CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL: u32 = 0x4191;
pub const CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: u32 = 0x4192;
pub const CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: u32 = 0x4193;
pub const CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL: u32 = 0x4194;
pub const CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL: u64 = 1 << 0;
pub const CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL: u64 = 1 << 1;
pub const CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL: u64 = 1 << 2;
pub const CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL: u64 = 1 << 3;
pub const CL_MEM_ALLOC_FLAGS_INTEL: u64 = 0x4195;
pub const CL_MEM_ALLOC_WRITE_COMBINED_INTEL: u64 = 1 << 0;
pub const CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL: u64 = 1 << 1;
pub const CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL: u64 = 1 << 2;
pub const CL_MEM_ALLOC_TYPE_INTEL: u32 = 0x419A;
pub const CL_MEM_ALLOC_BASE_PTR_INTEL: u32 = 0x419B;
pub const CL_MEM_ALLOC_SIZE_INTEL: u32 = 0x419C;
pub const CL_MEM_ALLOC_DEVICE_INTEL: u32 = 0x419D;
pub const CL_MEM_TYPE_UNKNOWN_INTEL: u32 = 0x4196;
pub const CL_MEM_TYPE_HOST_INTEL: u32 = 0x4197;
pub const CL_MEM_TYPE_DEVICE_INTEL: u32 = 0x4198;
pub const CL_MEM_TYPE_SHARED_INTEL: u32 = 0x4199;
pub const CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL: u32 = 0x4200;
pub const CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL: u32 = 0x4201;
pub const CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL: u32 = 0x4202;
pub const CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL: u32 = 0x4203;
pub const CL_COMMAND_MEMFILL_INTEL: u32 = 0x4204;
pub const CL_COMMAND_MEMCPY_INTEL: u32 = 0x4205;
pub const CL_COMMAND_MIGRATEMEM_INTEL: u32 = 0x4206;
pub const CL_COMMAND_MEMADVISE_INTEL: u32 = 0x4207;
pub const CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT: u64 = 1 << 0;
pub const CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT: u64 = 1 << 1;
pub const CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT: u64 = 1 << 2;
pub const CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT: u64 = 1 << 16;
pub const CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT: u64 = 1 << 17;
pub const CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT: u64 = 1 << 18;
pub const CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: u32 = 0x4231;
pub const CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: u32 = 0x4232;
pub const CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: u32 = 0x4233;

/// The error codes of the core API, with their names.
pub const ERRORS: &[(i32, &str)] = &[
    (CL_DEVICE_NOT_FOUND, "CL_DEVICE_NOT_FOUND"),
    (CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE"),
    (CL_COMPILER_NOT_AVAILABLE, "CL_COMPILER_NOT_AVAILABLE"),
    (CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE"),
    (CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES"),
    (CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY"),
    (CL_PROFILING_INFO_NOT_AVAILABLE, "CL_PROFILING_INFO_NOT_AVAILABLE"),
    (CL_MEM_COPY_OVERLAP, "CL_MEM_COPY_OVERLAP"),
    (CL_IMAGE_FORMAT_MISMATCH, "CL_IMAGE_FORMAT_MISMATCH"),
    (CL_IMAGE_FORMAT_NOT_SUPPORTED, "CL_IMAGE_FORMAT_NOT_SUPPORTED"),
    (CL_BUILD_PROGRAM_FAILURE, "CL_BUILD_PROGRAM_FAILURE"),
    (CL_MAP_FAILURE, "CL_MAP_FAILURE"),
    (CL_MISALIGNED_SUB_BUFFER_OFFSET, "CL_MISALIGNED_SUB_BUFFER_OFFSET"),
    (CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"),
    (CL_COMPILE_PROGRAM_FAILURE, "CL_COMPILE_PROGRAM_FAILURE"),
    (CL_LINKER_NOT_AVAILABLE, "CL_LINKER_NOT_AVAILABLE"),
    (CL_LINK_PROGRAM_FAILURE, "CL_LINK_PROGRAM_FAILURE"),
    (CL_DEVICE_PARTITION_FAILED, "CL_DEVICE_PARTITION_FAILED"),
    (CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE"),
    (CL_INVALID_VALUE, "CL_INVALID_VALUE"),
    (CL_INVALID_DEVICE_TYPE, "CL_INVALID_DEVICE_TYPE"),
    (CL_INVALID_PLATFORM, "CL_INVALID_PLATFORM"),
    (CL_INVALID_DEVICE, "CL_INVALID_DEVICE"),
    (CL_INVALID_CONTEXT, "CL_INVALID_CONTEXT"),
    (CL_INVALID_QUEUE_PROPERTIES, "CL_INVALID_QUEUE_PROPERTIES"),
    (CL_INVALID_COMMAND_QUEUE, "CL_INVALID_COMMAND_QUEUE"),
    (CL_INVALID_HOST_PTR, "CL_INVALID_HOST_PTR"),
    (CL_INVALID_MEM_OBJECT, "CL_INVALID_MEM_OBJECT"),
    (CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR"),
    (CL_INVALID_IMAGE_SIZE, "CL_INVALID_IMAGE_SIZE"),
    (CL_INVALID_SAMPLER, "CL_INVALID_SAMPLER"),
    (CL_INVALID_BINARY, "CL_INVALID_BINARY"),
    (CL_INVALID_BUILD_OPTIONS, "CL_INVALID_BUILD_OPTIONS"),
    (CL_INVALID_PROGRAM, "CL_INVALID_PROGRAM"),
    (CL_INVALID_PROGRAM_EXECUTABLE, "CL_INVALID_PROGRAM_EXECUTABLE"),
    (CL_INVALID_KERNEL_NAME, "CL_INVALID_KERNEL_NAME"),
    (CL_INVALID_KERNEL_DEFINITION, "CL_INVALID_KERNEL_DEFINITION"),
    (CL_INVALID_KERNEL, "CL_INVALID_KERNEL"),
    (CL_INVALID_ARG_INDEX, "CL_INVALID_ARG_INDEX"),
    (CL_INVALID_ARG_VALUE, "CL_INVALID_ARG_VALUE"),
    (CL_INVALID_ARG_SIZE, "CL_INVALID_ARG_SIZE"),
    (CL_INVALID_KERNEL_ARGS, "CL_INVALID_KERNEL_ARGS"),
    (CL_INVALID_WORK_DIMENSION, "CL_INVALID_WORK_DIMENSION"),
    (CL_INVALID_WORK_GROUP_SIZE, "CL_INVALID_WORK_GROUP_SIZE"),
    (CL_INVALID_WORK_ITEM_SIZE, "CL_INVALID_WORK_ITEM_SIZE"),
    (CL_INVALID_GLOBAL_OFFSET, "CL_INVALID_GLOBAL_OFFSET"),
    (CL_INVALID_EVENT_WAIT_LIST, "CL_INVALID_EVENT_WAIT_LIST"),
    (CL_INVALID_EVENT, "CL_INVALID_EVENT"),
    (CL_INVALID_OPERATION, "CL_INVALID_OPERATION"),
    (CL_INVALID_GL_OBJECT, "CL_INVALID_GL_OBJECT"),
    (CL_INVALID_BUFFER_SIZE, "CL_INVALID_BUFFER_SIZE"),
    (CL_INVALID_MIP_LEVEL, "CL_INVALID_MIP_LEVEL"),
    (CL_INVALID_GLOBAL_WORK_SIZE, "CL_INVALID_GLOBAL_WORK_SIZE"),
    (CL_INVALID_PROPERTY, "CL_INVALID_PROPERTY"),
    (CL_INVALID_IMAGE_DESCRIPTOR, "CL_INVALID_IMAGE_DESCRIPTOR"),
    (CL_INVALID_COMPILER_OPTIONS, "CL_INVALID_COMPILER_OPTIONS"),
    (CL_INVALID_LINKER_OPTIONS, "CL_INVALID_LINKER_OPTIONS"),
    (CL_INVALID_DEVICE_PARTITION_COUNT, "CL_INVALID_DEVICE_PARTITION_COUNT"),
    (CL_INVALID_PIPE_SIZE, "CL_INVALID_PIPE_SIZE"),
    (CL_INVALID_DEVICE_QUEUE, "CL_INVALID_DEVICE_QUEUE"),
    (CL_INVALID_SPEC_ID, "CL_INVALID_SPEC_ID"),
    (CL_MAX_SIZE_RESTRICTION_EXCEEDED, "CL_MAX_SIZE_RESTRICTION_EXCEEDED"),
];

/// The type of each function.
pub mod signature {
    use core::ffi::*;

    use super::*;

    pub type clGetPlatformIDs = unsafe extern "C" fn(u32, *mut cl_platform_id, *mut u32) -> i32;
    pub type clGetPlatformInfo =
        unsafe extern "C" fn(cl_platform_id, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clGetDeviceIDs =
        unsafe extern "C" fn(cl_platform_id, u64, u32, *mut cl_device_id, *mut u32) -> i32;
    pub type clGetDeviceInfo =
        unsafe extern "C" fn(cl_device_id, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clCreateContext = unsafe extern "C" fn(
        *const usize,
        u32,
        *const cl_device_id,
        Option<unsafe extern "C" fn(*const c_char, *const c_void, usize, *mut c_void)>,
        *mut c_void,
        *mut i32,
    ) -> cl_context;
    pub type clCreateContextFromType = unsafe extern "C" fn(
        *const usize,
        u64,
        Option<unsafe extern "C" fn(*const c_char, *const c_void, usize, *mut c_void)>,
        *mut c_void,
        *mut i32,
    ) -> cl_context;
    pub type clRetainContext = unsafe extern "C" fn(cl_context) -> i32;
    pub type clReleaseContext = unsafe extern "C" fn(cl_context) -> i32;
    pub type clGetContextInfo =
        unsafe extern "C" fn(cl_context, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clRetainCommandQueue = unsafe extern "C" fn(cl_command_queue) -> i32;
    pub type clReleaseCommandQueue = unsafe extern "C" fn(cl_command_queue) -> i32;
    pub type clGetCommandQueueInfo =
        unsafe extern "C" fn(cl_command_queue, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clCreateBuffer =
        unsafe extern "C" fn(cl_context, u64, usize, *mut c_void, *mut i32) -> cl_mem;
    pub type clRetainMemObject = unsafe extern "C" fn(cl_mem) -> i32;
    pub type clReleaseMemObject = unsafe extern "C" fn(cl_mem) -> i32;
    pub type clGetSupportedImageFormats =
        unsafe extern "C" fn(cl_context, u64, u32, u32, *mut cl_image_format, *mut u32) -> i32;
    pub type clGetMemObjectInfo =
        unsafe extern "C" fn(cl_mem, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clGetImageInfo =
        unsafe extern "C" fn(cl_mem, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clRetainSampler = unsafe extern "C" fn(cl_sampler) -> i32;
    pub type clReleaseSampler = unsafe extern "C" fn(cl_sampler) -> i32;
    pub type clGetSamplerInfo =
        unsafe extern "C" fn(cl_sampler, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clCreateProgramWithSource = unsafe extern "C" fn(
        cl_context,
        u32,
        *mut *const c_char,
        *const usize,
        *mut i32,
    ) -> cl_program;
    pub type clCreateProgramWithBinary = unsafe extern "C" fn(
        cl_context,
        u32,
        *const cl_device_id,
        *const usize,
        *mut *const u8,
        *mut i32,
        *mut i32,
    ) -> cl_program;
    pub type clRetainProgram = unsafe extern "C" fn(cl_program) -> i32;
    pub type clReleaseProgram = unsafe extern "C" fn(cl_program) -> i32;
    pub type clBuildProgram = unsafe extern "C" fn(
        cl_program,
        u32,
        *const cl_device_id,
        *const c_char,
        Option<unsafe extern "C" fn(cl_program, *mut c_void)>,
        *mut c_void,
    ) -> i32;
    pub type clGetProgramInfo =
        unsafe extern "C" fn(cl_program, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clGetProgramBuildInfo =
        unsafe extern "C" fn(cl_program, cl_device_id, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clCreateKernel =
        unsafe extern "C" fn(cl_program, *const c_char, *mut i32) -> cl_kernel;
    pub type clCreateKernelsInProgram =
        unsafe extern "C" fn(cl_program, u32, *mut cl_kernel, *mut u32) -> i32;
    pub type clRetainKernel = unsafe extern "C" fn(cl_kernel) -> i32;
    pub type clReleaseKernel = unsafe extern "C" fn(cl_kernel) -> i32;
    pub type clSetKernelArg = unsafe extern "C" fn(cl_kernel, u32, usize, *const c_void) -> i32;
    pub type clGetKernelInfo =
        unsafe extern "C" fn(cl_kernel, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clGetKernelWorkGroupInfo =
        unsafe extern "C" fn(cl_kernel, cl_device_id, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clWaitForEvents = unsafe extern "C" fn(u32, *const cl_event) -> i32;
    pub type clGetEventInfo =
        unsafe extern "C" fn(cl_event, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clRetainEvent = unsafe extern "C" fn(cl_event) -> i32;
    pub type clReleaseEvent = unsafe extern "C" fn(cl_event) -> i32;
    pub type clGetEventProfilingInfo =
        unsafe extern "C" fn(cl_event, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clFlush = unsafe extern "C" fn(cl_command_queue) -> i32;
    pub type clFinish = unsafe extern "C" fn(cl_command_queue) -> i32;
    pub type clEnqueueReadBuffer = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        usize,
        usize,
        *mut c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueWriteBuffer = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        usize,
        usize,
        *const c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueCopyBuffer = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        cl_mem,
        usize,
        usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueReadImage = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        *const usize,
        *const usize,
        usize,
        usize,
        *mut c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueWriteImage = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        *const usize,
        *const usize,
        usize,
        usize,
        *const c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueCopyImage = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        cl_mem,
        *const usize,
        *const usize,
        *const usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueCopyImageToBuffer = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        cl_mem,
        *const usize,
        *const usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueCopyBufferToImage = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        cl_mem,
        usize,
        *const usize,
        *const usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMapBuffer = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        u64,
        usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
        *mut i32,
    ) -> *mut c_void;
    pub type clEnqueueMapImage = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        u64,
        *const usize,
        *const usize,
        *mut usize,
        *mut usize,
        u32,
        *const cl_event,
        *mut cl_event,
        *mut i32,
    ) -> *mut c_void;
    pub type clEnqueueUnmapMemObject = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        *mut c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueNDRangeKernel = unsafe extern "C" fn(
        cl_command_queue,
        cl_kernel,
        u32,
        *const usize,
        *const usize,
        *const usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueNativeKernel = unsafe extern "C" fn(
        cl_command_queue,
        Option<unsafe extern "C" fn(*mut c_void)>,
        *mut c_void,
        usize,
        u32,
        *const cl_mem,
        *mut *const c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clSetCommandQueueProperty =
        unsafe extern "C" fn(cl_command_queue, u64, u32, *mut u64) -> i32;
    pub type clCreateImage2D = unsafe extern "C" fn(
        cl_context,
        u64,
        *const cl_image_format,
        usize,
        usize,
        usize,
        *mut c_void,
        *mut i32,
    ) -> cl_mem;
    pub type clCreateImage3D = unsafe extern "C" fn(
        cl_context,
        u64,
        *const cl_image_format,
        usize,
        usize,
        usize,
        usize,
        usize,
        *mut c_void,
        *mut i32,
    ) -> cl_mem;
    pub type clEnqueueMarker = unsafe extern "C" fn(cl_command_queue, *mut cl_event) -> i32;
    pub type clEnqueueWaitForEvents =
        unsafe extern "C" fn(cl_command_queue, u32, *const cl_event) -> i32;
    pub type clEnqueueBarrier = unsafe extern "C" fn(cl_command_queue) -> i32;
    pub type clUnloadCompiler = unsafe extern "C" fn() -> i32;
    pub type clGetExtensionFunctionAddress = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    pub type clCreateCommandQueue =
        unsafe extern "C" fn(cl_context, cl_device_id, u64, *mut i32) -> cl_command_queue;
    pub type clCreateSampler =
        unsafe extern "C" fn(cl_context, u32, u32, u32, *mut i32) -> cl_sampler;
    pub type clEnqueueTask = unsafe extern "C" fn(
        cl_command_queue,
        cl_kernel,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clCreateSubBuffer =
        unsafe extern "C" fn(cl_mem, u64, u32, *const c_void, *mut i32) -> cl_mem;
    pub type clSetMemObjectDestructorCallback = unsafe extern "C" fn(
        cl_mem,
        Option<unsafe extern "C" fn(cl_mem, *mut c_void)>,
        *mut c_void,
    ) -> i32;
    pub type clCreateUserEvent = unsafe extern "C" fn(cl_context, *mut i32) -> cl_event;
    pub type clSetUserEventStatus = unsafe extern "C" fn(cl_event, i32) -> i32;
    pub type clSetEventCallback = unsafe extern "C" fn(
        cl_event,
        i32,
        Option<unsafe extern "C" fn(cl_event, i32, *mut c_void)>,
        *mut c_void,
    ) -> i32;
    pub type clEnqueueReadBufferRect = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        *const usize,
        *const usize,
        *const usize,
        usize,
        usize,
        usize,
        usize,
        *mut c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueWriteBufferRect = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        u32,
        *const usize,
        *const usize,
        *const usize,
        usize,
        usize,
        usize,
        usize,
        *const c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueCopyBufferRect = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        cl_mem,
        *const usize,
        *const usize,
        *const usize,
        usize,
        usize,
        usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clCreateSubDevices =
        unsafe extern "C" fn(cl_device_id, *const usize, u32, *mut cl_device_id, *mut u32) -> i32;
    pub type clRetainDevice = unsafe extern "C" fn(cl_device_id) -> i32;
    pub type clReleaseDevice = unsafe extern "C" fn(cl_device_id) -> i32;
    pub type clCreateImage = unsafe extern "C" fn(
        cl_context,
        u64,
        *const cl_image_format,
        *const cl_image_desc,
        *mut c_void,
        *mut i32,
    ) -> cl_mem;
    pub type clCreateProgramWithBuiltInKernels = unsafe extern "C" fn(
        cl_context,
        u32,
        *const cl_device_id,
        *const c_char,
        *mut i32,
    ) -> cl_program;
    pub type clCompileProgram = unsafe extern "C" fn(
        cl_program,
        u32,
        *const cl_device_id,
        *const c_char,
        u32,
        *const cl_program,
        *mut *const c_char,
        Option<unsafe extern "C" fn(cl_program, *mut c_void)>,
        *mut c_void,
    ) -> i32;
    pub type clLinkProgram = unsafe extern "C" fn(
        cl_context,
        u32,
        *const cl_device_id,
        *const c_char,
        u32,
        *const cl_program,
        Option<unsafe extern "C" fn(cl_program, *mut c_void)>,
        *mut c_void,
        *mut i32,
    ) -> cl_program;
    pub type clUnloadPlatformCompiler = unsafe extern "C" fn(cl_platform_id) -> i32;
    pub type clGetKernelArgInfo =
        unsafe extern "C" fn(cl_kernel, u32, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clEnqueueFillBuffer = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        *const c_void,
        usize,
        usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueFillImage = unsafe extern "C" fn(
        cl_command_queue,
        cl_mem,
        *const c_void,
        *const usize,
        *const usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMigrateMemObjects = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *const cl_mem,
        u64,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMarkerWithWaitList =
        unsafe extern "C" fn(cl_command_queue, u32, *const cl_event, *mut cl_event) -> i32;
    pub type clEnqueueBarrierWithWaitList =
        unsafe extern "C" fn(cl_command_queue, u32, *const cl_event, *mut cl_event) -> i32;
    pub type clGetExtensionFunctionAddressForPlatform =
        unsafe extern "C" fn(cl_platform_id, *const c_char) -> *mut c_void;
    pub type clCreateCommandQueueWithProperties =
        unsafe extern "C" fn(cl_context, cl_device_id, *const u64, *mut i32) -> cl_command_queue;
    pub type clCreatePipe =
        unsafe extern "C" fn(cl_context, u64, u32, u32, *const usize, *mut i32) -> cl_mem;
    pub type clGetPipeInfo =
        unsafe extern "C" fn(cl_mem, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clSVMAlloc = unsafe extern "C" fn(cl_context, u64, usize, u32) -> *mut c_void;
    pub type clSVMFree = unsafe extern "C" fn(cl_context, *mut c_void);
    pub type clCreateSamplerWithProperties =
        unsafe extern "C" fn(cl_context, *const u64, *mut i32) -> cl_sampler;
    pub type clSetKernelArgSVMPointer = unsafe extern "C" fn(cl_kernel, u32, *const c_void) -> i32;
    pub type clSetKernelExecInfo =
        unsafe extern "C" fn(cl_kernel, u32, usize, *const c_void) -> i32;
    pub type clEnqueueSVMFree = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *mut *mut c_void,
        Option<unsafe extern "C" fn(cl_command_queue, u32, *mut *mut c_void, *mut c_void)>,
        *mut c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueSVMMemcpy = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *mut c_void,
        *const c_void,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueSVMMemFill = unsafe extern "C" fn(
        cl_command_queue,
        *mut c_void,
        *const c_void,
        usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueSVMMap = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        u64,
        *mut c_void,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueSVMUnmap = unsafe extern "C" fn(
        cl_command_queue,
        *mut c_void,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clSetDefaultDeviceCommandQueue =
        unsafe extern "C" fn(cl_context, cl_device_id, cl_command_queue) -> i32;
    pub type clGetDeviceAndHostTimer =
        unsafe extern "C" fn(cl_device_id, *mut u64, *mut u64) -> i32;
    pub type clGetHostTimer = unsafe extern "C" fn(cl_device_id, *mut u64) -> i32;
    pub type clCreateProgramWithIL =
        unsafe extern "C" fn(cl_context, *const c_void, usize, *mut i32) -> cl_program;
    pub type clCloneKernel = unsafe extern "C" fn(cl_kernel, *mut i32) -> cl_kernel;
    pub type clGetKernelSubGroupInfo = unsafe extern "C" fn(
        cl_kernel,
        cl_device_id,
        u32,
        usize,
        *const c_void,
        usize,
        *mut c_void,
        *mut usize,
    ) -> i32;
    pub type clEnqueueSVMMigrateMem = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *mut *const c_void,
        *const usize,
        u64,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clSetProgramSpecializationConstant =
        unsafe extern "C" fn(cl_program, u32, usize, *const c_void) -> i32;
    pub type clSetProgramReleaseCallback = unsafe extern "C" fn(
        cl_program,
        Option<unsafe extern "C" fn(cl_program, *mut c_void)>,
        *mut c_void,
    ) -> i32;
    pub type clSetContextDestructorCallback = unsafe extern "C" fn(
        cl_context,
        Option<unsafe extern "C" fn(cl_context, *mut c_void)>,
        *mut c_void,
    ) -> i32;
    pub type clCreateBufferWithProperties =
        unsafe extern "C" fn(cl_context, *const u64, u64, usize, *mut c_void, *mut i32) -> cl_mem;
    pub type clCreateImageWithProperties = unsafe extern "C" fn(
        cl_context,
        *const u64,
        u64,
        *const cl_image_format,
        *const cl_image_desc,
        *mut c_void,
        *mut i32,
    ) -> cl_mem;
    pub type clCreateFromEGLImageKHR = unsafe extern "C" fn(
        cl_context,
        *mut c_void,
        *mut c_void,
        u64,
        *const usize,
        *mut i32,
    ) -> cl_mem;
    pub type clEnqueueAcquireEGLObjectsKHR = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *const cl_mem,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueReleaseEGLObjectsKHR = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *const cl_mem,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clCreateEventFromEGLSyncKHR =
        unsafe extern "C" fn(cl_context, *mut c_void, *mut c_void, *mut i32) -> cl_event;
    pub type clIcdGetPlatformIDsKHR =
        unsafe extern "C" fn(u32, *mut cl_platform_id, *mut u32) -> i32;
    pub type clIcdGetFunctionAddressForPlatformKHR =
        unsafe extern "C" fn(cl_platform_id, *const c_char) -> *mut c_void;
    pub type clIcdSetPlatformDispatchDataKHR =
        unsafe extern "C" fn(cl_platform_id, *mut c_void) -> i32;
    pub type clCreateProgramWithILKHR =
        unsafe extern "C" fn(cl_context, *const c_void, usize, *mut i32) -> cl_program;
    pub type clCreateCommandQueueWithPropertiesKHR =
        unsafe extern "C" fn(cl_context, cl_device_id, *const u64, *mut i32) -> cl_command_queue;
    pub type clReleaseDeviceEXT = unsafe extern "C" fn(cl_device_id) -> i32;
    pub type clRetainDeviceEXT = unsafe extern "C" fn(cl_device_id) -> i32;
    pub type clCreateSubDevicesEXT =
        unsafe extern "C" fn(cl_device_id, *const u64, u32, *mut cl_device_id, *mut u32) -> i32;
    pub type clGetKernelSubGroupInfoKHR = unsafe extern "C" fn(
        cl_kernel,
        cl_device_id,
        u32,
        usize,
        *const c_void,
        usize,
        *mut c_void,
        *mut usize,
    ) -> i32;
    pub type clGetKernelSuggestedLocalWorkSizeKHR = unsafe extern "C" fn(
        cl_command_queue,
        cl_kernel,
        u32,
        *const usize,
        *const usize,
        *mut usize,
    ) -> i32;
    pub type clHostMemAllocINTEL =
        unsafe extern "C" fn(cl_context, *const u64, usize, u32, *mut i32) -> *mut c_void;
    pub type clDeviceMemAllocINTEL = unsafe extern "C" fn(
        cl_context,
        cl_device_id,
        *const u64,
        usize,
        u32,
        *mut i32,
    ) -> *mut c_void;
    pub type clSharedMemAllocINTEL = unsafe extern "C" fn(
        cl_context,
        cl_device_id,
        *const u64,
        usize,
        u32,
        *mut i32,
    ) -> *mut c_void;
    pub type clMemFreeINTEL = unsafe extern "C" fn(cl_context, *mut c_void) -> i32;
    pub type clMemBlockingFreeINTEL = unsafe extern "C" fn(cl_context, *mut c_void) -> i32;
    pub type clGetMemAllocInfoINTEL =
        unsafe extern "C" fn(cl_context, *const c_void, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clSetKernelArgMemPointerINTEL =
        unsafe extern "C" fn(cl_kernel, u32, *const c_void) -> i32;
    pub type clEnqueueMemFillINTEL = unsafe extern "C" fn(
        cl_command_queue,
        *mut c_void,
        *const c_void,
        usize,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMemcpyINTEL = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *mut c_void,
        *const c_void,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMemAdviseINTEL = unsafe extern "C" fn(
        cl_command_queue,
        *const c_void,
        usize,
        u32,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMigrateMemINTEL = unsafe extern "C" fn(
        cl_command_queue,
        *const c_void,
        usize,
        u64,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueMemsetINTEL = unsafe extern "C" fn(
        cl_command_queue,
        *mut c_void,
        i32,
        usize,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clGetGLContextInfoKHR =
        unsafe extern "C" fn(*const usize, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clCreateFromGLBuffer = unsafe extern "C" fn(cl_context, u64, u32, *mut i32) -> cl_mem;
    pub type clCreateFromGLTexture =
        unsafe extern "C" fn(cl_context, u64, u32, i32, u32, *mut i32) -> cl_mem;
    pub type clCreateFromGLRenderbuffer =
        unsafe extern "C" fn(cl_context, u64, u32, *mut i32) -> cl_mem;
    pub type clGetGLObjectInfo = unsafe extern "C" fn(cl_mem, *mut u32, *mut u32) -> i32;
    pub type clGetGLTextureInfo =
        unsafe extern "C" fn(cl_mem, u32, usize, *mut c_void, *mut usize) -> i32;
    pub type clEnqueueAcquireGLObjects = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *const cl_mem,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clEnqueueReleaseGLObjects = unsafe extern "C" fn(
        cl_command_queue,
        u32,
        *const cl_mem,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    pub type clCreateFromGLTexture2D =
        unsafe extern "C" fn(cl_context, u64, u32, i32, u32, *mut i32) -> cl_mem;
    pub type clCreateFromGLTexture3D =
        unsafe extern "C" fn(cl_context, u64, u32, i32, u32, *mut i32) -> cl_mem;
    pub type clCreateEventFromGLsyncKHR =
        unsafe extern "C" fn(cl_context, *mut c_void, *mut i32) -> cl_event;
}

/// The description of each function.
pub mod function {
    use super::Function;

    pub const clGetPlatformIDs: Function =
        Function::new("clGetPlatformIDs", &["num_entries", "platforms", "num_platforms"]);
    pub const clGetPlatformInfo: Function = Function::new(
        "clGetPlatformInfo",
        &["platform", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clGetDeviceIDs: Function = Function::new(
        "clGetDeviceIDs",
        &["platform", "device_type", "num_entries", "devices", "num_devices"],
    );
    pub const clGetDeviceInfo: Function = Function::new(
        "clGetDeviceInfo",
        &["device", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clCreateContext: Function = Function::new(
        "clCreateContext",
        &["properties", "num_devices", "devices", "pfn_notify", "user_data", "errcode_ret"],
    );
    pub const clCreateContextFromType: Function = Function::new(
        "clCreateContextFromType",
        &["properties", "device_type", "pfn_notify", "user_data", "errcode_ret"],
    );
    pub const clRetainContext: Function = Function::new("clRetainContext", &["context"]);
    pub const clReleaseContext: Function = Function::new("clReleaseContext", &["context"]);
    pub const clGetContextInfo: Function = Function::new(
        "clGetContextInfo",
        &["context", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clRetainCommandQueue: Function =
        Function::new("clRetainCommandQueue", &["command_queue"]);
    pub const clReleaseCommandQueue: Function =
        Function::new("clReleaseCommandQueue", &["command_queue"]);
    pub const clGetCommandQueueInfo: Function = Function::new(
        "clGetCommandQueueInfo",
        &["command_queue", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clCreateBuffer: Function =
        Function::new("clCreateBuffer", &["context", "flags", "size", "host_ptr", "errcode_ret"]);
    pub const clRetainMemObject: Function = Function::new("clRetainMemObject", &["memobj"]);
    pub const clReleaseMemObject: Function = Function::new("clReleaseMemObject", &["memobj"]);
    pub const clGetSupportedImageFormats: Function = Function::new(
        "clGetSupportedImageFormats",
        &["context", "flags", "image_type", "num_entries", "image_formats", "num_image_formats"],
    );
    pub const clGetMemObjectInfo: Function = Function::new(
        "clGetMemObjectInfo",
        &["memobj", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clGetImageInfo: Function = Function::new(
        "clGetImageInfo",
        &["image", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clRetainSampler: Function = Function::new("clRetainSampler", &["sampler"]);
    pub const clReleaseSampler: Function = Function::new("clReleaseSampler", &["sampler"]);
    pub const clGetSamplerInfo: Function = Function::new(
        "clGetSamplerInfo",
        &["sampler", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clCreateProgramWithSource: Function = Function::new(
        "clCreateProgramWithSource",
        &["context", "count", "strings", "lengths", "errcode_ret"],
    );
    pub const clCreateProgramWithBinary: Function = Function::new(
        "clCreateProgramWithBinary",
        &[
            "context",
            "num_devices",
            "device_list",
            "lengths",
            "binaries",
            "binary_status",
            "errcode_ret",
        ],
    );
    pub const clRetainProgram: Function = Function::new("clRetainProgram", &["program"]);
    pub const clReleaseProgram: Function = Function::new("clReleaseProgram", &["program"]);
    pub const clBuildProgram: Function = Function::new(
        "clBuildProgram",
        &["program", "num_devices", "device_list", "options", "pfn_notify", "user_data"],
    );
    pub const clGetProgramInfo: Function = Function::new(
        "clGetProgramInfo",
        &["program", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clGetProgramBuildInfo: Function = Function::new(
        "clGetProgramBuildInfo",
        &[
            "program",
            "device",
            "param_name",
            "param_value_size",
            "param_value",
            "param_value_size_ret",
        ],
    );
    pub const clCreateKernel: Function =
        Function::new("clCreateKernel", &["program", "kernel_name", "errcode_ret"]);
    pub const clCreateKernelsInProgram: Function = Function::new(
        "clCreateKernelsInProgram",
        &["program", "num_kernels", "kernels", "num_kernels_ret"],
    );
    pub const clRetainKernel: Function = Function::new("clRetainKernel", &["kernel"]);
    pub const clReleaseKernel: Function = Function::new("clReleaseKernel", &["kernel"]);
    pub const clSetKernelArg: Function =
        Function::new("clSetKernelArg", &["kernel", "arg_index", "arg_size", "arg_value"]);
    pub const clGetKernelInfo: Function = Function::new(
        "clGetKernelInfo",
        &["kernel", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clGetKernelWorkGroupInfo: Function = Function::new(
        "clGetKernelWorkGroupInfo",
        &[
            "kernel",
            "device",
            "param_name",
            "param_value_size",
            "param_value",
            "param_value_size_ret",
        ],
    );
    pub const clWaitForEvents: Function =
        Function::new("clWaitForEvents", &["num_events", "event_list"]);
    pub const clGetEventInfo: Function = Function::new(
        "clGetEventInfo",
        &["event", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clRetainEvent: Function = Function::new("clRetainEvent", &["event"]);
    pub const clReleaseEvent: Function = Function::new("clReleaseEvent", &["event"]);
    pub const clGetEventProfilingInfo: Function = Function::new(
        "clGetEventProfilingInfo",
        &["event", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clFlush: Function = Function::new("clFlush", &["command_queue"]);
    pub const clFinish: Function = Function::new("clFinish", &["command_queue"]);
    pub const clEnqueueReadBuffer: Function = Function::new(
        "clEnqueueReadBuffer",
        &[
            "command_queue",
            "buffer",
            "blocking_read",
            "offset",
            "size",
            "ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueWriteBuffer: Function = Function::new(
        "clEnqueueWriteBuffer",
        &[
            "command_queue",
            "buffer",
            "blocking_write",
            "offset",
            "size",
            "ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueCopyBuffer: Function = Function::new(
        "clEnqueueCopyBuffer",
        &[
            "command_queue",
            "src_buffer",
            "dst_buffer",
            "src_offset",
            "dst_offset",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueReadImage: Function = Function::new(
        "clEnqueueReadImage",
        &[
            "command_queue",
            "image",
            "blocking_read",
            "origin",
            "region",
            "row_pitch",
            "slice_pitch",
            "ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueWriteImage: Function = Function::new(
        "clEnqueueWriteImage",
        &[
            "command_queue",
            "image",
            "blocking_write",
            "origin",
            "region",
            "input_row_pitch",
            "input_slice_pitch",
            "ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueCopyImage: Function = Function::new(
        "clEnqueueCopyImage",
        &[
            "command_queue",
            "src_image",
            "dst_image",
            "src_origin",
            "dst_origin",
            "region",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueCopyImageToBuffer: Function = Function::new(
        "clEnqueueCopyImageToBuffer",
        &[
            "command_queue",
            "src_image",
            "dst_buffer",
            "src_origin",
            "region",
            "dst_offset",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueCopyBufferToImage: Function = Function::new(
        "clEnqueueCopyBufferToImage",
        &[
            "command_queue",
            "src_buffer",
            "dst_image",
            "src_offset",
            "dst_origin",
            "region",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMapBuffer: Function = Function::new(
        "clEnqueueMapBuffer",
        &[
            "command_queue",
            "buffer",
            "blocking_map",
            "map_flags",
            "offset",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
            "errcode_ret",
        ],
    );
    pub const clEnqueueMapImage: Function = Function::new(
        "clEnqueueMapImage",
        &[
            "command_queue",
            "image",
            "blocking_map",
            "map_flags",
            "origin",
            "region",
            "image_row_pitch",
            "image_slice_pitch",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
            "errcode_ret",
        ],
    );
    pub const clEnqueueUnmapMemObject: Function = Function::new(
        "clEnqueueUnmapMemObject",
        &[
            "command_queue",
            "memobj",
            "mapped_ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueNDRangeKernel: Function = Function::new(
        "clEnqueueNDRangeKernel",
        &[
            "command_queue",
            "kernel",
            "work_dim",
            "global_work_offset",
            "global_work_size",
            "local_work_size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueNativeKernel: Function = Function::new(
        "clEnqueueNativeKernel",
        &[
            "command_queue",
            "user_func",
            "args",
            "cb_args",
            "num_mem_objects",
            "mem_list",
            "args_mem_loc",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clSetCommandQueueProperty: Function = Function::new(
        "clSetCommandQueueProperty",
        &["command_queue", "properties", "enable", "old_properties"],
    );
    pub const clCreateImage2D: Function = Function::new(
        "clCreateImage2D",
        &[
            "context",
            "flags",
            "image_format",
            "image_width",
            "image_height",
            "image_row_pitch",
            "host_ptr",
            "errcode_ret",
        ],
    );
    pub const clCreateImage3D: Function = Function::new(
        "clCreateImage3D",
        &[
            "context",
            "flags",
            "image_format",
            "image_width",
            "image_height",
            "image_depth",
            "image_row_pitch",
            "image_slice_pitch",
            "host_ptr",
            "errcode_ret",
        ],
    );
    pub const clEnqueueMarker: Function =
        Function::new("clEnqueueMarker", &["command_queue", "event"]);
    pub const clEnqueueWaitForEvents: Function =
        Function::new("clEnqueueWaitForEvents", &["command_queue", "num_events", "event_list"]);
    pub const clEnqueueBarrier: Function = Function::new("clEnqueueBarrier", &["command_queue"]);
    pub const clUnloadCompiler: Function = Function::new("clUnloadCompiler", &[]);
    pub const clGetExtensionFunctionAddress: Function =
        Function::new("clGetExtensionFunctionAddress", &["func_name"]);
    pub const clCreateCommandQueue: Function =
        Function::new("clCreateCommandQueue", &["context", "device", "properties", "errcode_ret"]);
    pub const clCreateSampler: Function = Function::new(
        "clCreateSampler",
        &["context", "normalized_coords", "addressing_mode", "filter_mode", "errcode_ret"],
    );
    pub const clEnqueueTask: Function = Function::new(
        "clEnqueueTask",
        &["command_queue", "kernel", "num_events_in_wait_list", "event_wait_list", "event"],
    );
    pub const clCreateSubBuffer: Function = Function::new(
        "clCreateSubBuffer",
        &["buffer", "flags", "buffer_create_type", "buffer_create_info", "errcode_ret"],
    );
    pub const clSetMemObjectDestructorCallback: Function =
        Function::new("clSetMemObjectDestructorCallback", &["memobj", "pfn_notify", "user_data"]);
    pub const clCreateUserEvent: Function =
        Function::new("clCreateUserEvent", &["context", "errcode_ret"]);
    pub const clSetUserEventStatus: Function =
        Function::new("clSetUserEventStatus", &["event", "execution_status"]);
    pub const clSetEventCallback: Function = Function::new(
        "clSetEventCallback",
        &["event", "command_exec_callback_type", "pfn_notify", "user_data"],
    );
    pub const clEnqueueReadBufferRect: Function = Function::new(
        "clEnqueueReadBufferRect",
        &[
            "command_queue",
            "buffer",
            "blocking_read",
            "buffer_origin",
            "host_origin",
            "region",
            "buffer_row_pitch",
            "buffer_slice_pitch",
            "host_row_pitch",
            "host_slice_pitch",
            "ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueWriteBufferRect: Function = Function::new(
        "clEnqueueWriteBufferRect",
        &[
            "command_queue",
            "buffer",
            "blocking_write",
            "buffer_origin",
            "host_origin",
            "region",
            "buffer_row_pitch",
            "buffer_slice_pitch",
            "host_row_pitch",
            "host_slice_pitch",
            "ptr",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueCopyBufferRect: Function = Function::new(
        "clEnqueueCopyBufferRect",
        &[
            "command_queue",
            "src_buffer",
            "dst_buffer",
            "src_origin",
            "dst_origin",
            "region",
            "src_row_pitch",
            "src_slice_pitch",
            "dst_row_pitch",
            "dst_slice_pitch",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clCreateSubDevices: Function = Function::new(
        "clCreateSubDevices",
        &["in_device", "properties", "num_devices", "out_devices", "num_devices_ret"],
    );
    pub const clRetainDevice: Function = Function::new("clRetainDevice", &["device"]);
    pub const clReleaseDevice: Function = Function::new("clReleaseDevice", &["device"]);
    pub const clCreateImage: Function = Function::new(
        "clCreateImage",
        &["context", "flags", "image_format", "image_desc", "host_ptr", "errcode_ret"],
    );
    pub const clCreateProgramWithBuiltInKernels: Function = Function::new(
        "clCreateProgramWithBuiltInKernels",
        &["context", "num_devices", "device_list", "kernel_names", "errcode_ret"],
    );
    pub const clCompileProgram: Function = Function::new(
        "clCompileProgram",
        &[
            "program",
            "num_devices",
            "device_list",
            "options",
            "num_input_headers",
            "input_headers",
            "header_include_names",
            "pfn_notify",
            "user_data",
        ],
    );
    pub const clLinkProgram: Function = Function::new(
        "clLinkProgram",
        &[
            "context",
            "num_devices",
            "device_list",
            "options",
            "num_input_programs",
            "input_programs",
            "pfn_notify",
            "user_data",
            "errcode_ret",
        ],
    );
    pub const clUnloadPlatformCompiler: Function =
        Function::new("clUnloadPlatformCompiler", &["platform"]);
    pub const clGetKernelArgInfo: Function = Function::new(
        "clGetKernelArgInfo",
        &[
            "kernel",
            "arg_index",
            "param_name",
            "param_value_size",
            "param_value",
            "param_value_size_ret",
        ],
    );
    pub const clEnqueueFillBuffer: Function = Function::new(
        "clEnqueueFillBuffer",
        &[
            "command_queue",
            "buffer",
            "pattern",
            "pattern_size",
            "offset",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueFillImage: Function = Function::new(
        "clEnqueueFillImage",
        &[
            "command_queue",
            "image",
            "fill_color",
            "origin",
            "region",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMigrateMemObjects: Function = Function::new(
        "clEnqueueMigrateMemObjects",
        &[
            "command_queue",
            "num_mem_objects",
            "mem_objects",
            "flags",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMarkerWithWaitList: Function = Function::new(
        "clEnqueueMarkerWithWaitList",
        &["command_queue", "num_events_in_wait_list", "event_wait_list", "event"],
    );
    pub const clEnqueueBarrierWithWaitList: Function = Function::new(
        "clEnqueueBarrierWithWaitList",
        &["command_queue", "num_events_in_wait_list", "event_wait_list", "event"],
    );
    pub const clGetExtensionFunctionAddressForPlatform: Function =
        Function::new("clGetExtensionFunctionAddressForPlatform", &["platform", "func_name"]);
    pub const clCreateCommandQueueWithProperties: Function = Function::new(
        "clCreateCommandQueueWithProperties",
        &["context", "device", "properties", "errcode_ret"],
    );
    pub const clCreatePipe: Function = Function::new(
        "clCreatePipe",
        &["context", "flags", "pipe_packet_size", "pipe_max_packets", "properties", "errcode_ret"],
    );
    pub const clGetPipeInfo: Function = Function::new(
        "clGetPipeInfo",
        &["pipe", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clSVMAlloc: Function =
        Function::new("clSVMAlloc", &["context", "flags", "size", "alignment"]);
    pub const clSVMFree: Function = Function::new("clSVMFree", &["context", "svm_pointer"]);
    pub const clCreateSamplerWithProperties: Function = Function::new(
        "clCreateSamplerWithProperties",
        &["context", "sampler_properties", "errcode_ret"],
    );
    pub const clSetKernelArgSVMPointer: Function =
        Function::new("clSetKernelArgSVMPointer", &["kernel", "arg_index", "arg_value"]);
    pub const clSetKernelExecInfo: Function = Function::new(
        "clSetKernelExecInfo",
        &["kernel", "param_name", "param_value_size", "param_value"],
    );
    pub const clEnqueueSVMFree: Function = Function::new(
        "clEnqueueSVMFree",
        &[
            "command_queue",
            "num_svm_pointers",
            "svm_pointers",
            "pfn_free_func",
            "user_data",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueSVMMemcpy: Function = Function::new(
        "clEnqueueSVMMemcpy",
        &[
            "command_queue",
            "blocking_copy",
            "dst_ptr",
            "src_ptr",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueSVMMemFill: Function = Function::new(
        "clEnqueueSVMMemFill",
        &[
            "command_queue",
            "svm_ptr",
            "pattern",
            "pattern_size",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueSVMMap: Function = Function::new(
        "clEnqueueSVMMap",
        &[
            "command_queue",
            "blocking_map",
            "flags",
            "svm_ptr",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueSVMUnmap: Function = Function::new(
        "clEnqueueSVMUnmap",
        &["command_queue", "svm_ptr", "num_events_in_wait_list", "event_wait_list", "event"],
    );
    pub const clSetDefaultDeviceCommandQueue: Function =
        Function::new("clSetDefaultDeviceCommandQueue", &["context", "device", "command_queue"]);
    pub const clGetDeviceAndHostTimer: Function =
        Function::new("clGetDeviceAndHostTimer", &["device", "device_timestamp", "host_timestamp"]);
    pub const clGetHostTimer: Function =
        Function::new("clGetHostTimer", &["device", "host_timestamp"]);
    pub const clCreateProgramWithIL: Function =
        Function::new("clCreateProgramWithIL", &["context", "il", "length", "errcode_ret"]);
    pub const clCloneKernel: Function =
        Function::new("clCloneKernel", &["source_kernel", "errcode_ret"]);
    pub const clGetKernelSubGroupInfo: Function = Function::new(
        "clGetKernelSubGroupInfo",
        &[
            "kernel",
            "device",
            "param_name",
            "input_value_size",
            "input_value",
            "param_value_size",
            "param_value",
            "param_value_size_ret",
        ],
    );
    pub const clEnqueueSVMMigrateMem: Function = Function::new(
        "clEnqueueSVMMigrateMem",
        &[
            "command_queue",
            "num_svm_pointers",
            "svm_pointers",
            "sizes",
            "flags",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clSetProgramSpecializationConstant: Function = Function::new(
        "clSetProgramSpecializationConstant",
        &["program", "spec_id", "spec_size", "spec_value"],
    );
    pub const clSetProgramReleaseCallback: Function =
        Function::new("clSetProgramReleaseCallback", &["program", "pfn_notify", "user_data"]);
    pub const clSetContextDestructorCallback: Function =
        Function::new("clSetContextDestructorCallback", &["context", "pfn_notify", "user_data"]);
    pub const clCreateBufferWithProperties: Function = Function::new(
        "clCreateBufferWithProperties",
        &["context", "properties", "flags", "size", "host_ptr", "errcode_ret"],
    );
    pub const clCreateImageWithProperties: Function = Function::new(
        "clCreateImageWithProperties",
        &[
            "context",
            "properties",
            "flags",
            "image_format",
            "image_desc",
            "host_ptr",
            "errcode_ret",
        ],
    );
    pub const clCreateFromEGLImageKHR: Function = Function::new(
        "clCreateFromEGLImageKHR",
        &["context", "egldisplay", "eglimage", "flags", "properties", "errcode_ret"],
    );
    pub const clEnqueueAcquireEGLObjectsKHR: Function = Function::new(
        "clEnqueueAcquireEGLObjectsKHR",
        &[
            "command_queue",
            "num_objects",
            "mem_objects",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueReleaseEGLObjectsKHR: Function = Function::new(
        "clEnqueueReleaseEGLObjectsKHR",
        &[
            "command_queue",
            "num_objects",
            "mem_objects",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clCreateEventFromEGLSyncKHR: Function = Function::new(
        "clCreateEventFromEGLSyncKHR",
        &["context", "sync", "display", "errcode_ret"],
    );
    pub const clIcdGetPlatformIDsKHR: Function =
        Function::new("clIcdGetPlatformIDsKHR", &["num_entries", "platforms", "num_platforms"]);
    pub const clIcdGetFunctionAddressForPlatformKHR: Function =
        Function::new("clIcdGetFunctionAddressForPlatformKHR", &["platform", "func_name"]);
    pub const clIcdSetPlatformDispatchDataKHR: Function =
        Function::new("clIcdSetPlatformDispatchDataKHR", &["platform", "dispatch_data"]);
    pub const clCreateProgramWithILKHR: Function =
        Function::new("clCreateProgramWithILKHR", &["context", "il", "length", "errcode_ret"]);
    pub const clCreateCommandQueueWithPropertiesKHR: Function = Function::new(
        "clCreateCommandQueueWithPropertiesKHR",
        &["context", "device", "properties", "errcode_ret"],
    );
    pub const clReleaseDeviceEXT: Function = Function::new("clReleaseDeviceEXT", &["device"]);
    pub const clRetainDeviceEXT: Function = Function::new("clRetainDeviceEXT", &["device"]);
    pub const clCreateSubDevicesEXT: Function = Function::new(
        "clCreateSubDevicesEXT",
        &["in_device", "properties", "num_entries", "out_devices", "num_devices"],
    );
    pub const clGetKernelSubGroupInfoKHR: Function = Function::new(
        "clGetKernelSubGroupInfoKHR",
        &[
            "in_kernel",
            "in_device",
            "param_name",
            "input_value_size",
            "input_value",
            "param_value_size",
            "param_value",
            "param_value_size_ret",
        ],
    );
    pub const clGetKernelSuggestedLocalWorkSizeKHR: Function = Function::new(
        "clGetKernelSuggestedLocalWorkSizeKHR",
        &[
            "command_queue",
            "kernel",
            "work_dim",
            "global_work_offset",
            "global_work_size",
            "suggested_local_work_size",
        ],
    );
    pub const clHostMemAllocINTEL: Function = Function::new(
        "clHostMemAllocINTEL",
        &["context", "properties", "size", "alignment", "errcode_ret"],
    );
    pub const clDeviceMemAllocINTEL: Function = Function::new(
        "clDeviceMemAllocINTEL",
        &["context", "device", "properties", "size", "alignment", "errcode_ret"],
    );
    pub const clSharedMemAllocINTEL: Function = Function::new(
        "clSharedMemAllocINTEL",
        &["context", "device", "properties", "size", "alignment", "errcode_ret"],
    );
    pub const clMemFreeINTEL: Function = Function::new("clMemFreeINTEL", &["context", "ptr"]);
    pub const clMemBlockingFreeINTEL: Function =
        Function::new("clMemBlockingFreeINTEL", &["context", "ptr"]);
    pub const clGetMemAllocInfoINTEL: Function = Function::new(
        "clGetMemAllocInfoINTEL",
        &[
            "context",
            "ptr",
            "param_name",
            "param_value_size",
            "param_value",
            "param_value_size_ret",
        ],
    );
    pub const clSetKernelArgMemPointerINTEL: Function =
        Function::new("clSetKernelArgMemPointerINTEL", &["kernel", "arg_index", "arg_value"]);
    pub const clEnqueueMemFillINTEL: Function = Function::new(
        "clEnqueueMemFillINTEL",
        &[
            "command_queue",
            "dst_ptr",
            "pattern",
            "pattern_size",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMemcpyINTEL: Function = Function::new(
        "clEnqueueMemcpyINTEL",
        &[
            "command_queue",
            "blocking",
            "dst_ptr",
            "src_ptr",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMemAdviseINTEL: Function = Function::new(
        "clEnqueueMemAdviseINTEL",
        &[
            "command_queue",
            "ptr",
            "size",
            "advice",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMigrateMemINTEL: Function = Function::new(
        "clEnqueueMigrateMemINTEL",
        &[
            "command_queue",
            "ptr",
            "size",
            "flags",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueMemsetINTEL: Function = Function::new(
        "clEnqueueMemsetINTEL",
        &[
            "command_queue",
            "dst_ptr",
            "value",
            "size",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clGetGLContextInfoKHR: Function = Function::new(
        "clGetGLContextInfoKHR",
        &["properties", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clCreateFromGLBuffer: Function =
        Function::new("clCreateFromGLBuffer", &["context", "flags", "bufobj", "errcode_ret"]);
    pub const clCreateFromGLTexture: Function = Function::new(
        "clCreateFromGLTexture",
        &["context", "flags", "target", "miplevel", "texture", "errcode_ret"],
    );
    pub const clCreateFromGLRenderbuffer: Function = Function::new(
        "clCreateFromGLRenderbuffer",
        &["context", "flags", "renderbuffer", "errcode_ret"],
    );
    pub const clGetGLObjectInfo: Function =
        Function::new("clGetGLObjectInfo", &["memobj", "gl_object_type", "gl_object_name"]);
    pub const clGetGLTextureInfo: Function = Function::new(
        "clGetGLTextureInfo",
        &["memobj", "param_name", "param_value_size", "param_value", "param_value_size_ret"],
    );
    pub const clEnqueueAcquireGLObjects: Function = Function::new(
        "clEnqueueAcquireGLObjects",
        &[
            "command_queue",
            "num_objects",
            "mem_objects",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clEnqueueReleaseGLObjects: Function = Function::new(
        "clEnqueueReleaseGLObjects",
        &[
            "command_queue",
            "num_objects",
            "mem_objects",
            "num_events_in_wait_list",
            "event_wait_list",
            "event",
        ],
    );
    pub const clCreateFromGLTexture2D: Function = Function::new(
        "clCreateFromGLTexture2D",
        &["context", "flags", "target", "miplevel", "texture", "errcode_ret"],
    );
    pub const clCreateFromGLTexture3D: Function = Function::new(
        "clCreateFromGLTexture3D",
        &["context", "flags", "target", "miplevel", "texture", "errcode_ret"],
    );
    pub const clCreateEventFromGLsyncKHR: Function =
        Function::new("clCreateEventFromGLsyncKHR", &["context", "sync", "errcode_ret"]);
}

/// Where each function gives its error code.
pub mod code {
    pub type clGetPlatformIDs = super::Returned;
    pub type clGetPlatformInfo = super::Returned;
    pub type clGetDeviceIDs = super::Returned;
    pub type clGetDeviceInfo = super::Returned;
    pub type clCreateContext = super::InLastArgument;
    pub type clCreateContextFromType = super::InLastArgument;
    pub type clRetainContext = super::Returned;
    pub type clReleaseContext = super::Returned;
    pub type clGetContextInfo = super::Returned;
    pub type clRetainCommandQueue = super::Returned;
    pub type clReleaseCommandQueue = super::Returned;
    pub type clGetCommandQueueInfo = super::Returned;
    pub type clCreateBuffer = super::InLastArgument;
    pub type clRetainMemObject = super::Returned;
    pub type clReleaseMemObject = super::Returned;
    pub type clGetSupportedImageFormats = super::Returned;
    pub type clGetMemObjectInfo = super::Returned;
    pub type clGetImageInfo = super::Returned;
    pub type clRetainSampler = super::Returned;
    pub type clReleaseSampler = super::Returned;
    pub type clGetSamplerInfo = super::Returned;
    pub type clCreateProgramWithSource = super::InLastArgument;
    pub type clCreateProgramWithBinary = super::InLastArgument;
    pub type clRetainProgram = super::Returned;
    pub type clReleaseProgram = super::Returned;
    pub type clBuildProgram = super::Returned;
    pub type clGetProgramInfo = super::Returned;
    pub type clGetProgramBuildInfo = super::Returned;
    pub type clCreateKernel = super::InLastArgument;
    pub type clCreateKernelsInProgram = super::Returned;
    pub type clRetainKernel = super::Returned;
    pub type clReleaseKernel = super::Returned;
    pub type clSetKernelArg = super::Returned;
    pub type clGetKernelInfo = super::Returned;
    pub type clGetKernelWorkGroupInfo = super::Returned;
    pub type clWaitForEvents = super::Returned;
    pub type clGetEventInfo = super::Returned;
    pub type clRetainEvent = super::Returned;
    pub type clReleaseEvent = super::Returned;
    pub type clGetEventProfilingInfo = super::Returned;
    pub type clFlush = super::Returned;
    pub type clFinish = super::Returned;
    pub type clEnqueueReadBuffer = super::Returned;
    pub type clEnqueueWriteBuffer = super::Returned;
    pub type clEnqueueCopyBuffer = super::Returned;
    pub type clEnqueueReadImage = super::Returned;
    pub type clEnqueueWriteImage = super::Returned;
    pub type clEnqueueCopyImage = super::Returned;
    pub type clEnqueueCopyImageToBuffer = super::Returned;
    pub type clEnqueueCopyBufferToImage = super::Returned;
    pub type clEnqueueMapBuffer = super::InLastArgument;
    pub type clEnqueueMapImage = super::InLastArgument;
    pub type clEnqueueUnmapMemObject = super::Returned;
    pub type clEnqueueNDRangeKernel = super::Returned;
    pub type clEnqueueNativeKernel = super::Returned;
    pub type clSetCommandQueueProperty = super::Returned;
    pub type clCreateImage2D = super::InLastArgument;
    pub type clCreateImage3D = super::InLastArgument;
    pub type clEnqueueMarker = super::Returned;
    pub type clEnqueueWaitForEvents = super::Returned;
    pub type clEnqueueBarrier = super::Returned;
    pub type clUnloadCompiler = super::Returned;
    pub type clGetExtensionFunctionAddress = super::Returned;
    pub type clCreateCommandQueue = super::InLastArgument;
    pub type clCreateSampler = super::InLastArgument;
    pub type clEnqueueTask = super::Returned;
    pub type clCreateSubBuffer = super::InLastArgument;
    pub type clSetMemObjectDestructorCallback = super::Returned;
    pub type clCreateUserEvent = super::InLastArgument;
    pub type clSetUserEventStatus = super::Returned;
    pub type clSetEventCallback = super::Returned;
    pub type clEnqueueReadBufferRect = super::Returned;
    pub type clEnqueueWriteBufferRect = super::Returned;
    pub type clEnqueueCopyBufferRect = super::Returned;
    pub type clCreateSubDevices = super::Returned;
    pub type clRetainDevice = super::Returned;
    pub type clReleaseDevice = super::Returned;
    pub type clCreateImage = super::InLastArgument;
    pub type clCreateProgramWithBuiltInKernels = super::InLastArgument;
    pub type clCompileProgram = super::Returned;
    pub type clLinkProgram = super::InLastArgument;
    pub type clUnloadPlatformCompiler = super::Returned;
    pub type clGetKernelArgInfo = super::Returned;
    pub type clEnqueueFillBuffer = super::Returned;
    pub type clEnqueueFillImage = super::Returned;
    pub type clEnqueueMigrateMemObjects = super::Returned;
    pub type clEnqueueMarkerWithWaitList = super::Returned;
    pub type clEnqueueBarrierWithWaitList = super::Returned;
    pub type clGetExtensionFunctionAddressForPlatform = super::Returned;
    pub type clCreateCommandQueueWithProperties = super::InLastArgument;
    pub type clCreatePipe = super::InLastArgument;
    pub type clGetPipeInfo = super::Returned;
    pub type clSVMAlloc = super::Returned;
    pub type clSVMFree = super::Returned;
    pub type clCreateSamplerWithProperties = super::InLastArgument;
    pub type clSetKernelArgSVMPointer = super::Returned;
    pub type clSetKernelExecInfo = super::Returned;
    pub type clEnqueueSVMFree = super::Returned;
    pub type clEnqueueSVMMemcpy = super::Returned;
    pub type clEnqueueSVMMemFill = super::Returned;
    pub type clEnqueueSVMMap = super::Returned;
    pub type clEnqueueSVMUnmap = super::Returned;
    pub type clSetDefaultDeviceCommandQueue = super::Returned;
    pub type clGetDeviceAndHostTimer = super::Returned;
    pub type clGetHostTimer = super::Returned;
    pub type clCreateProgramWithIL = super::InLastArgument;
    pub type clCloneKernel = super::InLastArgument;
    pub type clGetKernelSubGroupInfo = super::Returned;
    pub type clEnqueueSVMMigrateMem = super::Returned;
    pub type clSetProgramSpecializationConstant = super::Returned;
    pub type clSetProgramReleaseCallback = super::Returned;
    pub type clSetContextDestructorCallback = super::Returned;
    pub type clCreateBufferWithProperties = super::InLastArgument;
    pub type clCreateImageWithProperties = super::InLastArgument;
    pub type clCreateFromEGLImageKHR = super::InLastArgument;
    pub type clEnqueueAcquireEGLObjectsKHR = super::Returned;
    pub type clEnqueueReleaseEGLObjectsKHR = super::Returned;
    pub type clCreateEventFromEGLSyncKHR = super::InLastArgument;
    pub type clIcdGetPlatformIDsKHR = super::Returned;
    pub type clIcdGetFunctionAddressForPlatformKHR = super::Returned;
    pub type clIcdSetPlatformDispatchDataKHR = super::Returned;
    pub type clCreateProgramWithILKHR = super::InLastArgument;
    pub type clCreateCommandQueueWithPropertiesKHR = super::InLastArgument;
    pub type clReleaseDeviceEXT = super::Returned;
    pub type clRetainDeviceEXT = super::Returned;
    pub type clCreateSubDevicesEXT = super::Returned;
    pub type clGetKernelSubGroupInfoKHR = super::Returned;
    pub type clGetKernelSuggestedLocalWorkSizeKHR = super::Returned;
    pub type clHostMemAllocINTEL = super::InLastArgument;
    pub type clDeviceMemAllocINTEL = super::InLastArgument;
    pub type clSharedMemAllocINTEL = super::InLastArgument;
    pub type clMemFreeINTEL = super::Returned;
    pub type clMemBlockingFreeINTEL = super::Returned;
    pub type clGetMemAllocInfoINTEL = super::Returned;
    pub type clSetKernelArgMemPointerINTEL = super::Returned;
    pub type clEnqueueMemFillINTEL = super::Returned;
    pub type clEnqueueMemcpyINTEL = super::Returned;
    pub type clEnqueueMemAdviseINTEL = super::Returned;
    pub type clEnqueueMigrateMemINTEL = super::Returned;
    pub type clEnqueueMemsetINTEL = super::Returned;
    pub type clGetGLContextInfoKHR = super::Returned;
    pub type clCreateFromGLBuffer = super::InLastArgument;
    pub type clCreateFromGLTexture = super::InLastArgument;
    pub type clCreateFromGLRenderbuffer = super::InLastArgument;
    pub type clGetGLObjectInfo = super::Returned;
    pub type clGetGLTextureInfo = super::Returned;
    pub type clEnqueueAcquireGLObjects = super::Returned;
    pub type clEnqueueReleaseGLObjects = super::Returned;
    pub type clCreateFromGLTexture2D = super::InLastArgument;
    pub type clCreateFromGLTexture3D = super::InLastArgument;
    pub type clCreateEventFromGLsyncKHR = super::InLastArgument;
}

/// All of the functions.
pub const FUNCTIONS: &[Function] = &[
    function::clGetPlatformIDs,
    function::clGetPlatformInfo,
    function::clGetDeviceIDs,
    function::clGetDeviceInfo,
    function::clCreateContext,
    function::clCreateContextFromType,
    function::clRetainContext,
    function::clReleaseContext,
    function::clGetContextInfo,
    function::clRetainCommandQueue,
    function::clReleaseCommandQueue,
    function::clGetCommandQueueInfo,
    function::clCreateBuffer,
    function::clRetainMemObject,
    function::clReleaseMemObject,
    function::clGetSupportedImageFormats,
    function::clGetMemObjectInfo,
    function::clGetImageInfo,
    function::clRetainSampler,
    function::clReleaseSampler,
    function::clGetSamplerInfo,
    function::clCreateProgramWithSource,
    function::clCreateProgramWithBinary,
    function::clRetainProgram,
    function::clReleaseProgram,
    function::clBuildProgram,
    function::clGetProgramInfo,
    function::clGetProgramBuildInfo,
    function::clCreateKernel,
    function::clCreateKernelsInProgram,
    function::clRetainKernel,
    function::clReleaseKernel,
    function::clSetKernelArg,
    function::clGetKernelInfo,
    function::clGetKernelWorkGroupInfo,
    function::clWaitForEvents,
    function::clGetEventInfo,
    function::clRetainEvent,
    function::clReleaseEvent,
    function::clGetEventProfilingInfo,
    function::clFlush,
    function::clFinish,
    function::clEnqueueReadBuffer,
    function::clEnqueueWriteBuffer,
    function::clEnqueueCopyBuffer,
    function::clEnqueueReadImage,
    function::clEnqueueWriteImage,
    function::clEnqueueCopyImage,
    function::clEnqueueCopyImageToBuffer,
    function::clEnqueueCopyBufferToImage,
    function::clEnqueueMapBuffer,
    function::clEnqueueMapImage,
    function::clEnqueueUnmapMemObject,
    function::clEnqueueNDRangeKernel,
    function::clEnqueueNativeKernel,
    function::clSetCommandQueueProperty,
    function::clCreateImage2D,
    function::clCreateImage3D,
    function::clEnqueueMarker,
    function::clEnqueueWaitForEvents,
    function::clEnqueueBarrier,
    function::clUnloadCompiler,
    function::clGetExtensionFunctionAddress,
    function::clCreateCommandQueue,
    function::clCreateSampler,
    function::clEnqueueTask,
    function::clCreateSubBuffer,
    function::clSetMemObjectDestructorCallback,
    function::clCreateUserEvent,
    function::clSetUserEventStatus,
    function::clSetEventCallback,
    function::clEnqueueReadBufferRect,
    function::clEnqueueWriteBufferRect,
    function::clEnqueueCopyBufferRect,
    function::clCreateSubDevices,
    function::clRetainDevice,
    function::clReleaseDevice,
    function::clCreateImage,
    function::clCreateProgramWithBuiltInKernels,
    function::clCompileProgram,
    function::clLinkProgram,
    function::clUnloadPlatformCompiler,
    function::clGetKernelArgInfo,
    function::clEnqueueFillBuffer,
    function::clEnqueueFillImage,
    function::clEnqueueMigrateMemObjects,
    function::clEnqueueMarkerWithWaitList,
    function::clEnqueueBarrierWithWaitList,
    function::clGetExtensionFunctionAddressForPlatform,
    function::clCreateCommandQueueWithProperties,
    function::clCreatePipe,
    function::clGetPipeInfo,
    function::clSVMAlloc,
    function::clSVMFree,
    function::clCreateSamplerWithProperties,
    function::clSetKernelArgSVMPointer,
    function::clSetKernelExecInfo,
    function::clEnqueueSVMFree,
    function::clEnqueueSVMMemcpy,
    function::clEnqueueSVMMemFill,
    function::clEnqueueSVMMap,
    function::clEnqueueSVMUnmap,
    function::clSetDefaultDeviceCommandQueue,
    function::clGetDeviceAndHostTimer,
    function::clGetHostTimer,
    function::clCreateProgramWithIL,
    function::clCloneKernel,
    function::clGetKernelSubGroupInfo,
    function::clEnqueueSVMMigrateMem,
    function::clSetProgramSpecializationConstant,
    function::clSetProgramReleaseCallback,
    function::clSetContextDestructorCallback,
    function::clCreateBufferWithProperties,
    function::clCreateImageWithProperties,
    function::clCreateFromEGLImageKHR,
    function::clEnqueueAcquireEGLObjectsKHR,
    function::clEnqueueReleaseEGLObjectsKHR,
    function::clCreateEventFromEGLSyncKHR,
    function::clIcdGetPlatformIDsKHR,
    function::clIcdGetFunctionAddressForPlatformKHR,
    function::clIcdSetPlatformDispatchDataKHR,
    function::clCreateProgramWithILKHR,
    function::clCreateCommandQueueWithPropertiesKHR,
    function::clReleaseDeviceEXT,
    function::clRetainDeviceEXT,
    function::clCreateSubDevicesEXT,
    function::clGetKernelSubGroupInfoKHR,
    function::clGetKernelSuggestedLocalWorkSizeKHR,
    function::clHostMemAllocINTEL,
    function::clDeviceMemAllocINTEL,
    function::clSharedMemAllocINTEL,
    function::clMemFreeINTEL,
    function::clMemBlockingFreeINTEL,
    function::clGetMemAllocInfoINTEL,
    function::clSetKernelArgMemPointerINTEL,
    function::clEnqueueMemFillINTEL,
    function::clEnqueueMemcpyINTEL,
    function::clEnqueueMemAdviseINTEL,
    function::clEnqueueMigrateMemINTEL,
    function::clEnqueueMemsetINTEL,
    function::clGetGLContextInfoKHR,
    function::clCreateFromGLBuffer,
    function::clCreateFromGLTexture,
    function::clCreateFromGLRenderbuffer,
    function::clGetGLObjectInfo,
    function::clGetGLTextureInfo,
    function::clEnqueueAcquireGLObjects,
    function::clEnqueueReleaseGLObjects,
    function::clCreateFromGLTexture2D,
    function::clCreateFromGLTexture3D,
    function::clCreateEventFromGLsyncKHR,
];

/// The slots of `cl_icd_dispatch`. Those that only Windows has are `None`.
pub const DISPATCH: &[Option<Function>] = &[
    Some(function::clGetPlatformIDs),
    Some(function::clGetPlatformInfo),
    Some(function::clGetDeviceIDs),
    Some(function::clGetDeviceInfo),
    Some(function::clCreateContext),
    Some(function::clCreateContextFromType),
    Some(function::clRetainContext),
    Some(function::clReleaseContext),
    Some(function::clGetContextInfo),
    Some(function::clCreateCommandQueue),
    Some(function::clRetainCommandQueue),
    Some(function::clReleaseCommandQueue),
    Some(function::clGetCommandQueueInfo),
    Some(function::clSetCommandQueueProperty),
    Some(function::clCreateBuffer),
    Some(function::clCreateImage2D),
    Some(function::clCreateImage3D),
    Some(function::clRetainMemObject),
    Some(function::clReleaseMemObject),
    Some(function::clGetSupportedImageFormats),
    Some(function::clGetMemObjectInfo),
    Some(function::clGetImageInfo),
    Some(function::clCreateSampler),
    Some(function::clRetainSampler),
    Some(function::clReleaseSampler),
    Some(function::clGetSamplerInfo),
    Some(function::clCreateProgramWithSource),
    Some(function::clCreateProgramWithBinary),
    Some(function::clRetainProgram),
    Some(function::clReleaseProgram),
    Some(function::clBuildProgram),
    Some(function::clUnloadCompiler),
    Some(function::clGetProgramInfo),
    Some(function::clGetProgramBuildInfo),
    Some(function::clCreateKernel),
    Some(function::clCreateKernelsInProgram),
    Some(function::clRetainKernel),
    Some(function::clReleaseKernel),
    Some(function::clSetKernelArg),
    Some(function::clGetKernelInfo),
    Some(function::clGetKernelWorkGroupInfo),
    Some(function::clWaitForEvents),
    Some(function::clGetEventInfo),
    Some(function::clRetainEvent),
    Some(function::clReleaseEvent),
    Some(function::clGetEventProfilingInfo),
    Some(function::clFlush),
    Some(function::clFinish),
    Some(function::clEnqueueReadBuffer),
    Some(function::clEnqueueWriteBuffer),
    Some(function::clEnqueueCopyBuffer),
    Some(function::clEnqueueReadImage),
    Some(function::clEnqueueWriteImage),
    Some(function::clEnqueueCopyImage),
    Some(function::clEnqueueCopyImageToBuffer),
    Some(function::clEnqueueCopyBufferToImage),
    Some(function::clEnqueueMapBuffer),
    Some(function::clEnqueueMapImage),
    Some(function::clEnqueueUnmapMemObject),
    Some(function::clEnqueueNDRangeKernel),
    Some(function::clEnqueueTask),
    Some(function::clEnqueueNativeKernel),
    Some(function::clEnqueueMarker),
    Some(function::clEnqueueWaitForEvents),
    Some(function::clEnqueueBarrier),
    Some(function::clGetExtensionFunctionAddress),
    Some(function::clCreateFromGLBuffer),
    Some(function::clCreateFromGLTexture2D),
    Some(function::clCreateFromGLTexture3D),
    Some(function::clCreateFromGLRenderbuffer),
    Some(function::clGetGLObjectInfo),
    Some(function::clGetGLTextureInfo),
    Some(function::clEnqueueAcquireGLObjects),
    Some(function::clEnqueueReleaseGLObjects),
    Some(function::clGetGLContextInfoKHR),
    None,
    None,
    None,
    None,
    None,
    None,
    Some(function::clSetEventCallback),
    Some(function::clCreateSubBuffer),
    Some(function::clSetMemObjectDestructorCallback),
    Some(function::clCreateUserEvent),
    Some(function::clSetUserEventStatus),
    Some(function::clEnqueueReadBufferRect),
    Some(function::clEnqueueWriteBufferRect),
    Some(function::clEnqueueCopyBufferRect),
    Some(function::clCreateSubDevicesEXT),
    Some(function::clRetainDeviceEXT),
    Some(function::clReleaseDeviceEXT),
    Some(function::clCreateEventFromGLsyncKHR),
    Some(function::clCreateSubDevices),
    Some(function::clRetainDevice),
    Some(function::clReleaseDevice),
    Some(function::clCreateImage),
    Some(function::clCreateProgramWithBuiltInKernels),
    Some(function::clCompileProgram),
    Some(function::clLinkProgram),
    Some(function::clUnloadPlatformCompiler),
    Some(function::clGetKernelArgInfo),
    Some(function::clEnqueueFillBuffer),
    Some(function::clEnqueueFillImage),
    Some(function::clEnqueueMigrateMemObjects),
    Some(function::clEnqueueMarkerWithWaitList),
    Some(function::clEnqueueBarrierWithWaitList),
    Some(function::clGetExtensionFunctionAddressForPlatform),
    Some(function::clCreateFromGLTexture),
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    Some(function::clCreateFromEGLImageKHR),
    Some(function::clEnqueueAcquireEGLObjectsKHR),
    Some(function::clEnqueueReleaseEGLObjectsKHR),
    Some(function::clCreateEventFromEGLSyncKHR),
    Some(function::clCreateCommandQueueWithProperties),
    Some(function::clCreatePipe),
    Some(function::clGetPipeInfo),
    Some(function::clSVMAlloc),
    Some(function::clSVMFree),
    Some(function::clEnqueueSVMFree),
    Some(function::clEnqueueSVMMemcpy),
    Some(function::clEnqueueSVMMemFill),
    Some(function::clEnqueueSVMMap),
    Some(function::clEnqueueSVMUnmap),
    Some(function::clCreateSamplerWithProperties),
    Some(function::clSetKernelArgSVMPointer),
    Some(function::clSetKernelExecInfo),
    Some(function::clGetKernelSubGroupInfoKHR),
    Some(function::clCloneKernel),
    Some(function::clCreateProgramWithIL),
    Some(function::clEnqueueSVMMigrateMem),
    Some(function::clGetDeviceAndHostTimer),
    Some(function::clGetHostTimer),
    Some(function::clGetKernelSubGroupInfo),
    Some(function::clSetDefaultDeviceCommandQueue),
    Some(function::clSetProgramReleaseCallback),
    Some(function::clSetProgramSpecializationConstant),
    Some(function::clCreateBufferWithProperties),
    Some(function::clCreateImageWithProperties),
    Some(function::clSetContextDestructorCallback),
];
