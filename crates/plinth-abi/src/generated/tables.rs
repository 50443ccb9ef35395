// Written by generate.py from the Level Zero headers. Do not edit.

use crate::table::{Slot, Table};

pub static ZE_TABLES: &[Table] = &[
    Table {
        getter: "zeGetRTASBuilderProcAddrTable",
        slots: &[
            Slot::new("zeRTASBuilderCreateExt", 13),
            Slot::new("zeRTASBuilderGetBuildPropertiesExt", 13),
            Slot::new("zeRTASBuilderBuildExt", 13),
            Slot::new("zeRTASBuilderCommandListAppendCopyExt", 13),
            Slot::new("zeRTASBuilderDestroyExt", 13),
        ],
    },
    Table {
        getter: "zeGetRTASBuilderExpProcAddrTable",
        slots: &[
            Slot::new("zeRTASBuilderCreateExp", 7),
            Slot::new("zeRTASBuilderGetBuildPropertiesExp", 7),
            Slot::new("zeRTASBuilderBuildExp", 7),
            Slot::new("zeRTASBuilderDestroyExp", 7),
        ],
    },
    Table {
        getter: "zeGetRTASParallelOperationProcAddrTable",
        slots: &[
            Slot::new("zeRTASParallelOperationCreateExt", 13),
            Slot::new("zeRTASParallelOperationGetPropertiesExt", 13),
            Slot::new("zeRTASParallelOperationJoinExt", 13),
            Slot::new("zeRTASParallelOperationDestroyExt", 13),
        ],
    },
    Table {
        getter: "zeGetRTASParallelOperationExpProcAddrTable",
        slots: &[
            Slot::new("zeRTASParallelOperationCreateExp", 7),
            Slot::new("zeRTASParallelOperationGetPropertiesExp", 7),
            Slot::new("zeRTASParallelOperationJoinExp", 7),
            Slot::new("zeRTASParallelOperationDestroyExp", 7),
        ],
    },
    Table {
        getter: "zeGetGlobalProcAddrTable",
        slots: &[Slot::new("zeInit", 0), Slot::new("zeInitDrivers", 11)],
    },
    Table {
        getter: "zeGetDriverProcAddrTable",
        slots: &[
            Slot::new("zeDriverGet", 0),
            Slot::new("zeDriverGetApiVersion", 0),
            Slot::new("zeDriverGetProperties", 0),
            Slot::new("zeDriverGetIpcProperties", 0),
            Slot::new("zeDriverGetExtensionProperties", 0),
            Slot::new("zeDriverGetExtensionFunctionAddress", 1),
            Slot::new("zeDriverGetLastErrorDescription", 6),
            Slot::new("zeDriverRTASFormatCompatibilityCheckExt", 13),
            Slot::new("zeDriverGetDefaultContext", 14),
        ],
    },
    Table {
        getter: "zeGetDriverExpProcAddrTable",
        slots: &[Slot::new("zeDriverRTASFormatCompatibilityCheckExp", 7)],
    },
    Table {
        getter: "zeGetDeviceProcAddrTable",
        slots: &[
            Slot::new("zeDeviceGet", 0),
            Slot::new("zeDeviceGetSubDevices", 0),
            Slot::new("zeDeviceGetProperties", 0),
            Slot::new("zeDeviceGetComputeProperties", 0),
            Slot::new("zeDeviceGetModuleProperties", 0),
            Slot::new("zeDeviceGetCommandQueueGroupProperties", 0),
            Slot::new("zeDeviceGetMemoryProperties", 0),
            Slot::new("zeDeviceGetMemoryAccessProperties", 0),
            Slot::new("zeDeviceGetCacheProperties", 0),
            Slot::new("zeDeviceGetImageProperties", 0),
            Slot::new("zeDeviceGetExternalMemoryProperties", 0),
            Slot::new("zeDeviceGetP2PProperties", 0),
            Slot::new("zeDeviceCanAccessPeer", 0),
            Slot::new("zeDeviceGetStatus", 0),
            Slot::new("zeDeviceGetGlobalTimestamps", 1),
            Slot::new("zeDeviceReserveCacheExt", 2),
            Slot::new("zeDeviceSetCacheAdviceExt", 2),
            Slot::new("zeDevicePciGetPropertiesExt", 3),
            Slot::new("zeDeviceGetRootDevice", 7),
            Slot::new("zeDeviceImportExternalSemaphoreExt", 12),
            Slot::new("zeDeviceReleaseExternalSemaphoreExt", 12),
            Slot::new("zeDeviceGetVectorWidthPropertiesExt", 13),
            Slot::new("zeDeviceSynchronize", 14),
            Slot::new("zeDeviceGetAggregatedCopyOffloadIncrementValue", 15),
            Slot::new("zeDeviceGetRuntimeRequirements", 16),
            Slot::new("zeDeviceGetRuntimeRequirementsKey", 16),
            Slot::new("zeDeviceValidateRuntimeRequirements", 16),
            Slot::new("zeDeviceGetCounterBasedEventMaxValue", 17),
        ],
    },
    Table {
        getter: "zeGetDeviceExpProcAddrTable",
        slots: &[Slot::new("zeDeviceGetFabricVertexExp", 4)],
    },
    Table {
        getter: "zeGetContextProcAddrTable",
        slots: &[
            Slot::new("zeContextCreate", 0),
            Slot::new("zeContextDestroy", 0),
            Slot::new("zeContextGetStatus", 0),
            Slot::new("zeContextSystemBarrier", 0),
            Slot::new("zeContextMakeMemoryResident", 0),
            Slot::new("zeContextEvictMemory", 0),
            Slot::new("zeContextMakeImageResident", 0),
            Slot::new("zeContextEvictImage", 0),
            Slot::new("zeContextCreateEx", 1),
        ],
    },
    Table {
        getter: "zeGetCommandQueueProcAddrTable",
        slots: &[
            Slot::new("zeCommandQueueCreate", 0),
            Slot::new("zeCommandQueueDestroy", 0),
            Slot::new("zeCommandQueueExecuteCommandLists", 0),
            Slot::new("zeCommandQueueSynchronize", 0),
            Slot::new("zeCommandQueueGetOrdinal", 9),
            Slot::new("zeCommandQueueGetIndex", 9),
            Slot::new("zeCommandQueueGetFlags", 17),
            Slot::new("zeCommandQueueGetMode", 17),
            Slot::new("zeCommandQueueGetPriority", 17),
        ],
    },
    Table {
        getter: "zeGetCommandListProcAddrTable",
        slots: &[
            Slot::new("zeCommandListCreate", 0),
            Slot::new("zeCommandListCreateImmediate", 0),
            Slot::new("zeCommandListDestroy", 0),
            Slot::new("zeCommandListClose", 0),
            Slot::new("zeCommandListReset", 0),
            Slot::new("zeCommandListAppendWriteGlobalTimestamp", 0),
            Slot::new("zeCommandListAppendBarrier", 0),
            Slot::new("zeCommandListAppendMemoryRangesBarrier", 0),
            Slot::new("zeCommandListAppendMemoryCopy", 0),
            Slot::new("zeCommandListAppendMemoryFill", 0),
            Slot::new("zeCommandListAppendMemoryCopyRegion", 0),
            Slot::new("zeCommandListAppendMemoryCopyFromContext", 0),
            Slot::new("zeCommandListAppendImageCopy", 0),
            Slot::new("zeCommandListAppendImageCopyRegion", 0),
            Slot::new("zeCommandListAppendImageCopyToMemory", 0),
            Slot::new("zeCommandListAppendImageCopyFromMemory", 0),
            Slot::new("zeCommandListAppendMemoryPrefetch", 0),
            Slot::new("zeCommandListAppendMemAdvise", 0),
            Slot::new("zeCommandListAppendSignalEvent", 0),
            Slot::new("zeCommandListAppendWaitOnEvents", 0),
            Slot::new("zeCommandListAppendEventReset", 0),
            Slot::new("zeCommandListAppendQueryKernelTimestamps", 0),
            Slot::new("zeCommandListAppendLaunchKernel", 0),
            Slot::new("zeCommandListAppendLaunchCooperativeKernel", 0),
            Slot::new("zeCommandListAppendLaunchKernelIndirect", 0),
            Slot::new("zeCommandListAppendLaunchMultipleKernelsIndirect", 0),
            Slot::new("zeCommandListAppendImageCopyToMemoryExt", 3),
            Slot::new("zeCommandListAppendImageCopyFromMemoryExt", 3),
            Slot::new("zeCommandListHostSynchronize", 6),
            Slot::new("zeCommandListGetDeviceHandle", 9),
            Slot::new("zeCommandListGetContextHandle", 9),
            Slot::new("zeCommandListGetOrdinal", 9),
            Slot::new("zeCommandListImmediateGetIndex", 9),
            Slot::new("zeCommandListIsImmediate", 9),
            Slot::new("zeCommandListAppendSignalExternalSemaphoreExt", 12),
            Slot::new("zeCommandListAppendWaitExternalSemaphoreExt", 12),
            Slot::new("zeCommandListAppendLaunchKernelWithParameters", 14),
            Slot::new("zeCommandListAppendLaunchKernelWithArguments", 14),
            Slot::new("zeCommandListAppendMemoryCopyWithParameters", 16),
            Slot::new("zeCommandListAppendMemoryFillWithParameters", 16),
            Slot::new("zeCommandListImmediateAppendCommandListsWithParameters", 16),
            Slot::new("zeCommandListGetFlags", 17),
            Slot::new("zeCommandListImmediateGetFlags", 17),
            Slot::new("zeCommandListImmediateGetMode", 17),
            Slot::new("zeCommandListImmediateGetPriority", 17),
            Slot::new("zeCommandListBeginGraphCaptureExt", 17),
            Slot::new("zeCommandListBeginCaptureIntoGraphExt", 17),
            Slot::new("zeCommandListIsGraphCaptureEnabledExt", 17),
            Slot::new("zeCommandListEndGraphCaptureExt", 17),
            Slot::new("zeCommandListGetGraphExt", 17),
            Slot::new("zeCommandListAppendGraphExt", 17),
            Slot::new("zeCommandListAppendHostFunction", 17),
        ],
    },
    Table {
        getter: "zeGetCommandListExpProcAddrTable",
        slots: &[
            Slot::new("zeCommandListCreateCloneExp", 9),
            Slot::new("zeCommandListImmediateAppendCommandListsExp", 9),
            Slot::new("zeCommandListGetNextCommandIdExp", 9),
            Slot::new("zeCommandListUpdateMutableCommandsExp", 9),
            Slot::new("zeCommandListUpdateMutableCommandSignalEventExp", 9),
            Slot::new("zeCommandListUpdateMutableCommandWaitEventsExp", 9),
            Slot::new("zeCommandListGetNextCommandIdWithKernelsExp", 11),
            Slot::new("zeCommandListUpdateMutableCommandKernelsExp", 11),
            Slot::new("zeCommandListIsMutableExp", 17),
        ],
    },
    Table {
        getter: "zeGetImageProcAddrTable",
        slots: &[
            Slot::new("zeImageGetProperties", 0),
            Slot::new("zeImageCreate", 0),
            Slot::new("zeImageDestroy", 0),
            Slot::new("zeImageGetAllocPropertiesExt", 3),
            Slot::new("zeImageViewCreateExt", 5),
        ],
    },
    Table {
        getter: "zeGetImageExpProcAddrTable",
        slots: &[
            Slot::new("zeImageGetMemoryPropertiesExp", 2),
            Slot::new("zeImageViewCreateExp", 2),
            Slot::new("zeImageGetDeviceOffsetExp", 9),
        ],
    },
    Table {
        getter: "zeGetMemProcAddrTable",
        slots: &[
            Slot::new("zeMemAllocShared", 0),
            Slot::new("zeMemAllocDevice", 0),
            Slot::new("zeMemAllocHost", 0),
            Slot::new("zeMemFree", 0),
            Slot::new("zeMemGetAllocProperties", 0),
            Slot::new("zeMemGetAddressRange", 0),
            Slot::new("zeMemGetIpcHandle", 0),
            Slot::new("zeMemOpenIpcHandle", 0),
            Slot::new("zeMemCloseIpcHandle", 0),
            Slot::new("zeMemFreeExt", 3),
            Slot::new("zeMemPutIpcHandle", 6),
            Slot::new("zeMemGetPitchFor2dImage", 9),
            Slot::new("zeMemGetIpcHandleWithProperties", 15),
        ],
    },
    Table {
        getter: "zeGetMemExpProcAddrTable",
        slots: &[
            Slot::new("zeMemGetIpcHandleFromFileDescriptorExp", 6),
            Slot::new("zeMemGetFileDescriptorFromIpcHandleExp", 6),
            Slot::new("zeMemSetAtomicAccessAttributeExp", 7),
            Slot::new("zeMemGetAtomicAccessAttributeExp", 7),
        ],
    },
    Table {
        getter: "zeGetFenceProcAddrTable",
        slots: &[
            Slot::new("zeFenceCreate", 0),
            Slot::new("zeFenceDestroy", 0),
            Slot::new("zeFenceHostSynchronize", 0),
            Slot::new("zeFenceQueryStatus", 0),
            Slot::new("zeFenceReset", 0),
        ],
    },
    Table {
        getter: "zeGetEventPoolProcAddrTable",
        slots: &[
            Slot::new("zeEventPoolCreate", 0),
            Slot::new("zeEventPoolDestroy", 0),
            Slot::new("zeEventPoolGetIpcHandle", 0),
            Slot::new("zeEventPoolOpenIpcHandle", 0),
            Slot::new("zeEventPoolCloseIpcHandle", 0),
            Slot::new("zeEventPoolPutIpcHandle", 6),
            Slot::new("zeEventPoolGetContextHandle", 9),
            Slot::new("zeEventPoolGetFlags", 9),
        ],
    },
    Table {
        getter: "zeGetEventProcAddrTable",
        slots: &[
            Slot::new("zeEventCreate", 0),
            Slot::new("zeEventDestroy", 0),
            Slot::new("zeEventHostSignal", 0),
            Slot::new("zeEventHostSynchronize", 0),
            Slot::new("zeEventQueryStatus", 0),
            Slot::new("zeEventHostReset", 0),
            Slot::new("zeEventQueryKernelTimestamp", 0),
            Slot::new("zeEventQueryKernelTimestampsExt", 6),
            Slot::new("zeEventGetEventPool", 9),
            Slot::new("zeEventGetSignalScope", 9),
            Slot::new("zeEventGetWaitScope", 9),
            Slot::new("zeEventCounterBasedCreate", 15),
            Slot::new("zeEventCounterBasedGetIpcHandle", 15),
            Slot::new("zeEventCounterBasedOpenIpcHandle", 15),
            Slot::new("zeEventCounterBasedCloseIpcHandle", 15),
            Slot::new("zeEventCounterBasedGetDeviceAddress", 15),
            Slot::new("zeEventGetCounterBasedFlags", 17),
        ],
    },
    Table {
        getter: "zeGetEventExpProcAddrTable",
        slots: &[Slot::new("zeEventQueryTimestampsExp", 2)],
    },
    Table {
        getter: "zeGetModuleProcAddrTable",
        slots: &[
            Slot::new("zeModuleCreate", 0),
            Slot::new("zeModuleDestroy", 0),
            Slot::new("zeModuleDynamicLink", 0),
            Slot::new("zeModuleGetNativeBinary", 0),
            Slot::new("zeModuleGetGlobalPointer", 0),
            Slot::new("zeModuleGetKernelNames", 0),
            Slot::new("zeModuleGetProperties", 0),
            Slot::new("zeModuleGetFunctionPointer", 0),
            Slot::new("zeModuleInspectLinkageExt", 3),
        ],
    },
    Table {
        getter: "zeGetModuleBuildLogProcAddrTable",
        slots: &[
            Slot::new("zeModuleBuildLogDestroy", 0),
            Slot::new("zeModuleBuildLogGetString", 0),
        ],
    },
    Table {
        getter: "zeGetKernelProcAddrTable",
        slots: &[
            Slot::new("zeKernelCreate", 0),
            Slot::new("zeKernelDestroy", 0),
            Slot::new("zeKernelSetCacheConfig", 0),
            Slot::new("zeKernelSetGroupSize", 0),
            Slot::new("zeKernelSuggestGroupSize", 0),
            Slot::new("zeKernelSuggestMaxCooperativeGroupCount", 0),
            Slot::new("zeKernelSetArgumentValue", 0),
            Slot::new("zeKernelSetIndirectAccess", 0),
            Slot::new("zeKernelGetIndirectAccess", 0),
            Slot::new("zeKernelGetSourceAttributes", 0),
            Slot::new("zeKernelGetProperties", 0),
            Slot::new("zeKernelGetName", 0),
        ],
    },
    Table {
        getter: "zeGetKernelExpProcAddrTable",
        slots: &[
            Slot::new("zeKernelSetGlobalOffsetExp", 1),
            Slot::new("zeKernelSchedulingHintExp", 2),
            Slot::new("zeKernelGetBinaryExp", 12),
            Slot::new("zeKernelGetAllocationPropertiesExp", 14),
        ],
    },
    Table {
        getter: "zeGetSamplerProcAddrTable",
        slots: &[Slot::new("zeSamplerCreate", 0), Slot::new("zeSamplerDestroy", 0)],
    },
    Table {
        getter: "zeGetPhysicalMemProcAddrTable",
        slots: &[
            Slot::new("zePhysicalMemCreate", 0),
            Slot::new("zePhysicalMemDestroy", 0),
            Slot::new("zePhysicalMemGetProperties", 15),
        ],
    },
    Table {
        getter: "zeGetVirtualMemProcAddrTable",
        slots: &[
            Slot::new("zeVirtualMemReserve", 0),
            Slot::new("zeVirtualMemFree", 0),
            Slot::new("zeVirtualMemQueryPageSize", 0),
            Slot::new("zeVirtualMemMap", 0),
            Slot::new("zeVirtualMemUnmap", 0),
            Slot::new("zeVirtualMemSetAccessAttribute", 0),
            Slot::new("zeVirtualMemGetAccessAttribute", 0),
        ],
    },
    Table {
        getter: "zeGetFabricVertexExpProcAddrTable",
        slots: &[
            Slot::new("zeFabricVertexGetExp", 4),
            Slot::new("zeFabricVertexGetSubVerticesExp", 4),
            Slot::new("zeFabricVertexGetPropertiesExp", 4),
            Slot::new("zeFabricVertexGetDeviceExp", 4),
        ],
    },
    Table {
        getter: "zeGetFabricEdgeExpProcAddrTable",
        slots: &[
            Slot::new("zeFabricEdgeGetExp", 4),
            Slot::new("zeFabricEdgeGetVerticesExp", 4),
            Slot::new("zeFabricEdgeGetPropertiesExp", 4),
        ],
    },
    Table {
        getter: "zeGetGraphProcAddrTable",
        slots: &[
            Slot::new("zeGraphCreateExt", 17),
            Slot::new("zeGraphGetPrimaryCommandListExt", 17),
            Slot::new("zeGraphSetDestructionCallbackExt", 17),
            Slot::new("zeGraphInstantiateExt", 17),
            Slot::new("zeGraphIsEmptyExt", 17),
            Slot::new("zeGraphDumpContentsExt", 17),
            Slot::new("zeGraphDestroyExt", 17),
        ],
    },
    Table {
        getter: "zeGetExecutableGraphProcAddrTable",
        slots: &[
            Slot::new("zeExecutableGraphGetSourceGraphExt", 17),
            Slot::new("zeExecutableGraphDestroyExt", 17),
        ],
    },
];
pub static ZET_TABLES: &[Table] = &[
    Table {
        getter: "zetGetMetricProgrammableExpProcAddrTable",
        slots: &[
            Slot::new("zetMetricProgrammableGetExp", 9),
            Slot::new("zetMetricProgrammableGetPropertiesExp", 9),
            Slot::new("zetMetricProgrammableGetParamInfoExp", 9),
            Slot::new("zetMetricProgrammableGetParamValueInfoExp", 9),
        ],
    },
    Table {
        getter: "zetGetMetricTracerExpProcAddrTable",
        slots: &[
            Slot::new("zetMetricTracerCreateExp", 11),
            Slot::new("zetMetricTracerDestroyExp", 11),
            Slot::new("zetMetricTracerEnableExp", 11),
            Slot::new("zetMetricTracerDisableExp", 11),
            Slot::new("zetMetricTracerReadDataExp", 11),
            Slot::new("zetMetricTracerDecodeExp", 11),
        ],
    },
    Table {
        getter: "zetGetMetricDecoderExpProcAddrTable",
        slots: &[
            Slot::new("zetMetricDecoderCreateExp", 11),
            Slot::new("zetMetricDecoderDestroyExp", 11),
            Slot::new("zetMetricDecoderGetDecodableMetricsExp", 11),
        ],
    },
    Table {
        getter: "zetGetDeviceProcAddrTable",
        slots: &[Slot::new("zetDeviceGetDebugProperties", 0)],
    },
    Table {
        getter: "zetGetDeviceExpProcAddrTable",
        slots: &[
            Slot::new("zetDeviceGetConcurrentMetricGroupsExp", 11),
            Slot::new("zetDeviceCreateMetricGroupsFromMetricsExp", 11),
            Slot::new("zetDeviceEnableMetricsExp", 13),
            Slot::new("zetDeviceDisableMetricsExp", 13),
        ],
    },
    Table {
        getter: "zetGetContextProcAddrTable",
        slots: &[Slot::new("zetContextActivateMetricGroups", 0)],
    },
    Table {
        getter: "zetGetCommandListProcAddrTable",
        slots: &[
            Slot::new("zetCommandListAppendMetricStreamerMarker", 0),
            Slot::new("zetCommandListAppendMetricQueryBegin", 0),
            Slot::new("zetCommandListAppendMetricQueryEnd", 0),
            Slot::new("zetCommandListAppendMetricMemoryBarrier", 0),
        ],
    },
    Table {
        getter: "zetGetCommandListExpProcAddrTable",
        slots: &[Slot::new("zetCommandListAppendMarkerExp", 13)],
    },
    Table { getter: "zetGetModuleProcAddrTable", slots: &[Slot::new("zetModuleGetDebugInfo", 0)] },
    Table {
        getter: "zetGetKernelProcAddrTable",
        slots: &[Slot::new("zetKernelGetProfileInfo", 0)],
    },
    Table {
        getter: "zetGetMetricProcAddrTable",
        slots: &[Slot::new("zetMetricGet", 0), Slot::new("zetMetricGetProperties", 0)],
    },
    Table {
        getter: "zetGetMetricExpProcAddrTable",
        slots: &[
            Slot::new("zetMetricCreateFromProgrammableExp", 9),
            Slot::new("zetMetricDestroyExp", 9),
            Slot::new("zetMetricCreateFromProgrammableExp2", 12),
        ],
    },
    Table {
        getter: "zetGetMetricGroupProcAddrTable",
        slots: &[
            Slot::new("zetMetricGroupGet", 0),
            Slot::new("zetMetricGroupGetProperties", 0),
            Slot::new("zetMetricGroupCalculateMetricValues", 0),
        ],
    },
    Table {
        getter: "zetGetMetricGroupExpProcAddrTable",
        slots: &[
            Slot::new("zetMetricGroupCalculateMultipleMetricValuesExp", 2),
            Slot::new("zetMetricGroupGetGlobalTimestampsExp", 6),
            Slot::new("zetMetricGroupGetExportDataExp", 7),
            Slot::new("zetMetricGroupCalculateMetricExportDataExp", 7),
            Slot::new("zetMetricGroupCreateExp", 9),
            Slot::new("zetMetricGroupAddMetricExp", 9),
            Slot::new("zetMetricGroupRemoveMetricExp", 9),
            Slot::new("zetMetricGroupCloseExp", 9),
            Slot::new("zetMetricGroupDestroyExp", 9),
        ],
    },
    Table {
        getter: "zetGetMetricStreamerProcAddrTable",
        slots: &[
            Slot::new("zetMetricStreamerOpen", 0),
            Slot::new("zetMetricStreamerClose", 0),
            Slot::new("zetMetricStreamerReadData", 0),
        ],
    },
    Table {
        getter: "zetGetMetricQueryPoolProcAddrTable",
        slots: &[
            Slot::new("zetMetricQueryPoolCreate", 0),
            Slot::new("zetMetricQueryPoolDestroy", 0),
        ],
    },
    Table {
        getter: "zetGetMetricQueryProcAddrTable",
        slots: &[
            Slot::new("zetMetricQueryCreate", 0),
            Slot::new("zetMetricQueryDestroy", 0),
            Slot::new("zetMetricQueryReset", 0),
            Slot::new("zetMetricQueryGetData", 0),
        ],
    },
    Table {
        getter: "zetGetTracerExpProcAddrTable",
        slots: &[
            Slot::new("zetTracerExpCreate", 0),
            Slot::new("zetTracerExpDestroy", 0),
            Slot::new("zetTracerExpSetPrologues", 0),
            Slot::new("zetTracerExpSetEpilogues", 0),
            Slot::new("zetTracerExpSetEnabled", 0),
        ],
    },
    Table {
        getter: "zetGetDebugProcAddrTable",
        slots: &[
            Slot::new("zetDebugAttach", 0),
            Slot::new("zetDebugDetach", 0),
            Slot::new("zetDebugReadEvent", 0),
            Slot::new("zetDebugAcknowledgeEvent", 0),
            Slot::new("zetDebugInterrupt", 0),
            Slot::new("zetDebugResume", 0),
            Slot::new("zetDebugReadMemory", 0),
            Slot::new("zetDebugWriteMemory", 0),
            Slot::new("zetDebugGetRegisterSetProperties", 0),
            Slot::new("zetDebugReadRegisters", 0),
            Slot::new("zetDebugWriteRegisters", 0),
            Slot::new("zetDebugGetThreadRegisterSetProperties", 5),
        ],
    },
];
pub static ZES_TABLES: &[Table] = &[
    Table { getter: "zesGetGlobalProcAddrTable", slots: &[Slot::new("zesInit", 5)] },
    Table {
        getter: "zesGetDeviceProcAddrTable",
        slots: &[
            Slot::new("zesDeviceGetProperties", 0),
            Slot::new("zesDeviceGetState", 0),
            Slot::new("zesDeviceReset", 0),
            Slot::new("zesDeviceProcessesGetState", 0),
            Slot::new("zesDevicePciGetProperties", 0),
            Slot::new("zesDevicePciGetState", 0),
            Slot::new("zesDevicePciGetBars", 0),
            Slot::new("zesDevicePciGetStats", 0),
            Slot::new("zesDeviceEnumDiagnosticTestSuites", 0),
            Slot::new("zesDeviceEnumEngineGroups", 0),
            Slot::new("zesDeviceEventRegister", 0),
            Slot::new("zesDeviceEnumFabricPorts", 0),
            Slot::new("zesDeviceEnumFans", 0),
            Slot::new("zesDeviceEnumFirmwares", 0),
            Slot::new("zesDeviceEnumFrequencyDomains", 0),
            Slot::new("zesDeviceEnumLeds", 0),
            Slot::new("zesDeviceEnumMemoryModules", 0),
            Slot::new("zesDeviceEnumPerformanceFactorDomains", 0),
            Slot::new("zesDeviceEnumPowerDomains", 0),
            Slot::new("zesDeviceGetCardPowerDomain", 0),
            Slot::new("zesDeviceEnumPsus", 0),
            Slot::new("zesDeviceEnumRasErrorSets", 0),
            Slot::new("zesDeviceEnumSchedulers", 0),
            Slot::new("zesDeviceEnumStandbyDomains", 0),
            Slot::new("zesDeviceEnumTemperatureSensors", 3),
            Slot::new("zesDeviceEccAvailable", 4),
            Slot::new("zesDeviceEccConfigurable", 4),
            Slot::new("zesDeviceGetEccState", 4),
            Slot::new("zesDeviceSetEccState", 4),
            Slot::new("zesDeviceGet", 5),
            Slot::new("zesDeviceSetOverclockWaiver", 5),
            Slot::new("zesDeviceGetOverclockDomains", 5),
            Slot::new("zesDeviceGetOverclockControls", 5),
            Slot::new("zesDeviceResetOverclockSettings", 5),
            Slot::new("zesDeviceReadOverclockState", 5),
            Slot::new("zesDeviceEnumOverclockDomains", 5),
            Slot::new("zesDeviceResetExt", 7),
            Slot::new("zesDevicePciLinkSpeedUpdateExt", 15),
        ],
    },
    Table {
        getter: "zesGetDeviceExpProcAddrTable",
        slots: &[
            Slot::new("zesDeviceGetSubDevicePropertiesExp", 9),
            Slot::new("zesDeviceEnumActiveVFExp", 9),
            Slot::new("zesDeviceEnumEnabledVFExp", 11),
        ],
    },
    Table {
        getter: "zesGetDriverProcAddrTable",
        slots: &[
            Slot::new("zesDriverEventListen", 0),
            Slot::new("zesDriverEventListenEx", 1),
            Slot::new("zesDriverGet", 5),
            Slot::new("zesDriverGetExtensionProperties", 8),
            Slot::new("zesDriverGetExtensionFunctionAddress", 8),
        ],
    },
    Table {
        getter: "zesGetDriverExpProcAddrTable",
        slots: &[Slot::new("zesDriverGetDeviceByUuidExp", 9)],
    },
    Table {
        getter: "zesGetOverclockProcAddrTable",
        slots: &[
            Slot::new("zesOverclockGetDomainProperties", 5),
            Slot::new("zesOverclockGetDomainVFProperties", 5),
            Slot::new("zesOverclockGetDomainControlProperties", 5),
            Slot::new("zesOverclockGetControlCurrentValue", 5),
            Slot::new("zesOverclockGetControlPendingValue", 5),
            Slot::new("zesOverclockSetControlUserValue", 5),
            Slot::new("zesOverclockGetControlState", 5),
            Slot::new("zesOverclockGetVFPointValues", 5),
            Slot::new("zesOverclockSetVFPointValues", 5),
        ],
    },
    Table {
        getter: "zesGetSchedulerProcAddrTable",
        slots: &[
            Slot::new("zesSchedulerGetProperties", 0),
            Slot::new("zesSchedulerGetCurrentMode", 0),
            Slot::new("zesSchedulerGetTimeoutModeProperties", 0),
            Slot::new("zesSchedulerGetTimesliceModeProperties", 0),
            Slot::new("zesSchedulerSetTimeoutMode", 0),
            Slot::new("zesSchedulerSetTimesliceMode", 0),
            Slot::new("zesSchedulerSetExclusiveMode", 0),
            Slot::new("zesSchedulerSetComputeUnitDebugMode", 0),
        ],
    },
    Table {
        getter: "zesGetPerformanceFactorProcAddrTable",
        slots: &[
            Slot::new("zesPerformanceFactorGetProperties", 0),
            Slot::new("zesPerformanceFactorGetConfig", 0),
            Slot::new("zesPerformanceFactorSetConfig", 0),
        ],
    },
    Table {
        getter: "zesGetPowerProcAddrTable",
        slots: &[
            Slot::new("zesPowerGetProperties", 0),
            Slot::new("zesPowerGetEnergyCounter", 0),
            Slot::new("zesPowerGetLimits", 0),
            Slot::new("zesPowerSetLimits", 0),
            Slot::new("zesPowerGetEnergyThreshold", 0),
            Slot::new("zesPowerSetEnergyThreshold", 0),
            Slot::new("zesPowerGetLimitsExt", 4),
            Slot::new("zesPowerSetLimitsExt", 4),
            Slot::new("zesPowerGetUsage", 16),
            Slot::new("zesPowerGetLimitsExt2", 16),
            Slot::new("zesPowerSetLimitsExt2", 16),
        ],
    },
    Table {
        getter: "zesGetFrequencyProcAddrTable",
        slots: &[
            Slot::new("zesFrequencyGetProperties", 0),
            Slot::new("zesFrequencyGetAvailableClocks", 0),
            Slot::new("zesFrequencyGetRange", 0),
            Slot::new("zesFrequencySetRange", 0),
            Slot::new("zesFrequencyGetState", 0),
            Slot::new("zesFrequencyGetThrottleTime", 0),
            Slot::new("zesFrequencyOcGetCapabilities", 0),
            Slot::new("zesFrequencyOcGetFrequencyTarget", 0),
            Slot::new("zesFrequencyOcSetFrequencyTarget", 0),
            Slot::new("zesFrequencyOcGetVoltageTarget", 0),
            Slot::new("zesFrequencyOcSetVoltageTarget", 0),
            Slot::new("zesFrequencyOcSetMode", 0),
            Slot::new("zesFrequencyOcGetMode", 0),
            Slot::new("zesFrequencyOcGetIccMax", 0),
            Slot::new("zesFrequencyOcSetIccMax", 0),
            Slot::new("zesFrequencyOcGetTjMax", 0),
            Slot::new("zesFrequencyOcSetTjMax", 0),
        ],
    },
    Table {
        getter: "zesGetEngineProcAddrTable",
        slots: &[
            Slot::new("zesEngineGetProperties", 0),
            Slot::new("zesEngineGetActivity", 0),
            Slot::new("zesEngineGetActivityExt", 7),
        ],
    },
    Table {
        getter: "zesGetStandbyProcAddrTable",
        slots: &[
            Slot::new("zesStandbyGetProperties", 0),
            Slot::new("zesStandbyGetMode", 0),
            Slot::new("zesStandbySetMode", 0),
        ],
    },
    Table {
        getter: "zesGetFirmwareProcAddrTable",
        slots: &[
            Slot::new("zesFirmwareGetProperties", 0),
            Slot::new("zesFirmwareFlash", 0),
            Slot::new("zesFirmwareGetFlashProgress", 8),
            Slot::new("zesFirmwareGetConsoleLogs", 9),
        ],
    },
    Table {
        getter: "zesGetFirmwareExpProcAddrTable",
        slots: &[
            Slot::new("zesFirmwareGetSecurityVersionExp", 9),
            Slot::new("zesFirmwareSetSecurityVersionExp", 9),
        ],
    },
    Table {
        getter: "zesGetMemoryProcAddrTable",
        slots: &[
            Slot::new("zesMemoryGetProperties", 0),
            Slot::new("zesMemoryGetState", 0),
            Slot::new("zesMemoryGetBandwidth", 0),
        ],
    },
    Table {
        getter: "zesGetFabricPortProcAddrTable",
        slots: &[
            Slot::new("zesFabricPortGetProperties", 0),
            Slot::new("zesFabricPortGetLinkType", 0),
            Slot::new("zesFabricPortGetConfig", 0),
            Slot::new("zesFabricPortSetConfig", 0),
            Slot::new("zesFabricPortGetState", 0),
            Slot::new("zesFabricPortGetThroughput", 0),
            Slot::new("zesFabricPortGetFabricErrorCounters", 7),
            Slot::new("zesFabricPortGetMultiPortThroughput", 7),
        ],
    },
    Table {
        getter: "zesGetTemperatureProcAddrTable",
        slots: &[
            Slot::new("zesTemperatureGetProperties", 0),
            Slot::new("zesTemperatureGetConfig", 0),
            Slot::new("zesTemperatureSetConfig", 0),
            Slot::new("zesTemperatureGetState", 0),
        ],
    },
    Table {
        getter: "zesGetPsuProcAddrTable",
        slots: &[Slot::new("zesPsuGetProperties", 0), Slot::new("zesPsuGetState", 0)],
    },
    Table {
        getter: "zesGetFanProcAddrTable",
        slots: &[
            Slot::new("zesFanGetProperties", 0),
            Slot::new("zesFanGetConfig", 0),
            Slot::new("zesFanSetDefaultMode", 0),
            Slot::new("zesFanSetFixedSpeedMode", 0),
            Slot::new("zesFanSetSpeedTableMode", 0),
            Slot::new("zesFanGetState", 0),
        ],
    },
    Table {
        getter: "zesGetLedProcAddrTable",
        slots: &[
            Slot::new("zesLedGetProperties", 0),
            Slot::new("zesLedGetState", 0),
            Slot::new("zesLedSetState", 0),
            Slot::new("zesLedSetColor", 0),
        ],
    },
    Table {
        getter: "zesGetRasProcAddrTable",
        slots: &[
            Slot::new("zesRasGetProperties", 0),
            Slot::new("zesRasGetConfig", 0),
            Slot::new("zesRasSetConfig", 0),
            Slot::new("zesRasGetState", 0),
        ],
    },
    Table {
        getter: "zesGetRasExpProcAddrTable",
        slots: &[
            Slot::new("zesRasGetStateExp", 7),
            Slot::new("zesRasClearStateExp", 7),
            Slot::new("zesRasGetSupportedCategoriesExp", 16),
            Slot::new("zesRasGetStateExp2", 16),
            Slot::new("zesRasGetConfigExp", 16),
            Slot::new("zesRasSetConfigExp", 16),
        ],
    },
    Table {
        getter: "zesGetDiagnosticsProcAddrTable",
        slots: &[
            Slot::new("zesDiagnosticsGetProperties", 0),
            Slot::new("zesDiagnosticsGetTests", 0),
            Slot::new("zesDiagnosticsRunTests", 0),
        ],
    },
    Table {
        getter: "zesGetVFManagementExpProcAddrTable",
        slots: &[
            Slot::new("zesVFManagementGetVFPropertiesExp", 9),
            Slot::new("zesVFManagementGetVFMemoryUtilizationExp", 9),
            Slot::new("zesVFManagementGetVFEngineUtilizationExp", 9),
            Slot::new("zesVFManagementSetVFTelemetryModeExp", 9),
            Slot::new("zesVFManagementSetVFTelemetrySamplingIntervalExp", 9),
            Slot::new("zesVFManagementGetVFCapabilitiesExp", 11),
            Slot::new("zesVFManagementGetVFMemoryUtilizationExp2", 12),
            Slot::new("zesVFManagementGetVFEngineUtilizationExp2", 12),
            Slot::new("zesVFManagementGetVFCapabilitiesExp2", 12),
        ],
    },
];
pub static ZER_TABLES: &[Table] = &[Table {
    getter: "zerGetGlobalProcAddrTable",
    slots: &[
        Slot::new("zerGetLastErrorDescription", 14),
        Slot::new("zerTranslateDeviceHandleToIdentifier", 14),
        Slot::new("zerTranslateIdentifierToDeviceHandle", 14),
        Slot::new("zerGetDefaultContext", 14),
    ],
}];
/// Calls the named macro with
/// `getter = TABLES[index];` for every table.
#[macro_export]
macro_rules! for_each_table {
    ($each:ident) => {
        $each! {
            zeGetRTASBuilderProcAddrTable = ZE_TABLES[0];
            zeGetRTASBuilderExpProcAddrTable = ZE_TABLES[1];
            zeGetRTASParallelOperationProcAddrTable = ZE_TABLES[2];
            zeGetRTASParallelOperationExpProcAddrTable = ZE_TABLES[3];
            zeGetGlobalProcAddrTable = ZE_TABLES[4];
            zeGetDriverProcAddrTable = ZE_TABLES[5];
            zeGetDriverExpProcAddrTable = ZE_TABLES[6];
            zeGetDeviceProcAddrTable = ZE_TABLES[7];
            zeGetDeviceExpProcAddrTable = ZE_TABLES[8];
            zeGetContextProcAddrTable = ZE_TABLES[9];
            zeGetCommandQueueProcAddrTable = ZE_TABLES[10];
            zeGetCommandListProcAddrTable = ZE_TABLES[11];
            zeGetCommandListExpProcAddrTable = ZE_TABLES[12];
            zeGetImageProcAddrTable = ZE_TABLES[13];
            zeGetImageExpProcAddrTable = ZE_TABLES[14];
            zeGetMemProcAddrTable = ZE_TABLES[15];
            zeGetMemExpProcAddrTable = ZE_TABLES[16];
            zeGetFenceProcAddrTable = ZE_TABLES[17];
            zeGetEventPoolProcAddrTable = ZE_TABLES[18];
            zeGetEventProcAddrTable = ZE_TABLES[19];
            zeGetEventExpProcAddrTable = ZE_TABLES[20];
            zeGetModuleProcAddrTable = ZE_TABLES[21];
            zeGetModuleBuildLogProcAddrTable = ZE_TABLES[22];
            zeGetKernelProcAddrTable = ZE_TABLES[23];
            zeGetKernelExpProcAddrTable = ZE_TABLES[24];
            zeGetSamplerProcAddrTable = ZE_TABLES[25];
            zeGetPhysicalMemProcAddrTable = ZE_TABLES[26];
            zeGetVirtualMemProcAddrTable = ZE_TABLES[27];
            zeGetFabricVertexExpProcAddrTable = ZE_TABLES[28];
            zeGetFabricEdgeExpProcAddrTable = ZE_TABLES[29];
            zeGetGraphProcAddrTable = ZE_TABLES[30];
            zeGetExecutableGraphProcAddrTable = ZE_TABLES[31];
            zetGetMetricProgrammableExpProcAddrTable = ZET_TABLES[0];
            zetGetMetricTracerExpProcAddrTable = ZET_TABLES[1];
            zetGetMetricDecoderExpProcAddrTable = ZET_TABLES[2];
            zetGetDeviceProcAddrTable = ZET_TABLES[3];
            zetGetDeviceExpProcAddrTable = ZET_TABLES[4];
            zetGetContextProcAddrTable = ZET_TABLES[5];
            zetGetCommandListProcAddrTable = ZET_TABLES[6];
            zetGetCommandListExpProcAddrTable = ZET_TABLES[7];
            zetGetModuleProcAddrTable = ZET_TABLES[8];
            zetGetKernelProcAddrTable = ZET_TABLES[9];
            zetGetMetricProcAddrTable = ZET_TABLES[10];
            zetGetMetricExpProcAddrTable = ZET_TABLES[11];
            zetGetMetricGroupProcAddrTable = ZET_TABLES[12];
            zetGetMetricGroupExpProcAddrTable = ZET_TABLES[13];
            zetGetMetricStreamerProcAddrTable = ZET_TABLES[14];
            zetGetMetricQueryPoolProcAddrTable = ZET_TABLES[15];
            zetGetMetricQueryProcAddrTable = ZET_TABLES[16];
            zetGetTracerExpProcAddrTable = ZET_TABLES[17];
            zetGetDebugProcAddrTable = ZET_TABLES[18];
            zesGetGlobalProcAddrTable = ZES_TABLES[0];
            zesGetDeviceProcAddrTable = ZES_TABLES[1];
            zesGetDeviceExpProcAddrTable = ZES_TABLES[2];
            zesGetDriverProcAddrTable = ZES_TABLES[3];
            zesGetDriverExpProcAddrTable = ZES_TABLES[4];
            zesGetOverclockProcAddrTable = ZES_TABLES[5];
            zesGetSchedulerProcAddrTable = ZES_TABLES[6];
            zesGetPerformanceFactorProcAddrTable = ZES_TABLES[7];
            zesGetPowerProcAddrTable = ZES_TABLES[8];
            zesGetFrequencyProcAddrTable = ZES_TABLES[9];
            zesGetEngineProcAddrTable = ZES_TABLES[10];
            zesGetStandbyProcAddrTable = ZES_TABLES[11];
            zesGetFirmwareProcAddrTable = ZES_TABLES[12];
            zesGetFirmwareExpProcAddrTable = ZES_TABLES[13];
            zesGetMemoryProcAddrTable = ZES_TABLES[14];
            zesGetFabricPortProcAddrTable = ZES_TABLES[15];
            zesGetTemperatureProcAddrTable = ZES_TABLES[16];
            zesGetPsuProcAddrTable = ZES_TABLES[17];
            zesGetFanProcAddrTable = ZES_TABLES[18];
            zesGetLedProcAddrTable = ZES_TABLES[19];
            zesGetRasProcAddrTable = ZES_TABLES[20];
            zesGetRasExpProcAddrTable = ZES_TABLES[21];
            zesGetDiagnosticsProcAddrTable = ZES_TABLES[22];
            zesGetVFManagementExpProcAddrTable = ZES_TABLES[23];
            zerGetGlobalProcAddrTable = ZER_TABLES[0];
        }
    };
}
