/* What the driver and its devices say of themselves. */
#include "rig.h"

#include <dlfcn.h>
#include <level_zero/zes_api.h>

static uint32_t device_count(void) {
    uint32_t count = 0;
    OK(zeDeviceGet(driver, &count, NULL));
    return count;
}

CASE(a_query_fills_its_chain_and_keeps_the_links) {
    ze_eu_count_ext_t units = {ZE_STRUCTURE_TYPE_EU_COUNT_EXT};
    ze_base_properties_t unknown = {0x7fff0000, &units};
    ze_device_properties_t properties = {ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2, &unknown};
    OK(zeDeviceGetProperties(device, &properties));
    TRUE(properties.stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2 &&
         properties.pNext == &unknown);
    TRUE(properties.type == ZE_DEVICE_TYPE_GPU && properties.vendorId != 0x8086 &&
         properties.name[0]);
    TRUE(units.numTotalEUs > 0);
    EQUAL(units.numTotalEUs,
          properties.numSlices * properties.numSubslicesPerSlice * properties.numEUsPerSubslice);
    EQUAL(properties.timerResolution, 1000000000);
    properties.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES;
    units.pNext = &unknown; /* A cycle. */
    OK(zeDeviceGetProperties(device, &properties));
    EQUAL(properties.timerResolution, 1);
}

CASE(a_listing_is_cut_to_the_room_and_the_count_to_the_listing) {
    ze_driver_extension_properties_t extensions[100] = {0};
    uint32_t all = 0, count = 2;
    OK(zeDriverGetExtensionProperties(driver, &all, NULL));
    OK(zeDriverGetExtensionProperties(driver, &count, extensions));
    TRUE(count == 2 && extensions[1].name[0] && !extensions[2].name[0]);
    count = LENGTH(extensions);
    OK(zeDriverGetExtensionProperties(driver, &count, extensions));
    EQUAL(count, all);
}

CASE(an_extension_is_listed_only_if_the_loader_has_its_function) {
    ze_driver_extension_properties_t extensions[100];
    uint32_t count = LENGTH(extensions);
    bool is_listed = false;
    OK(zeDriverGetExtensionProperties(driver, &count, extensions));
    for (uint32_t i = 0; i < count; i++)
        is_listed |= strcmp(extensions[i].name, ZE_DEVICE_VECTOR_SIZES_EXT_NAME) == 0;
    void *loader = dlopen("libze_loader.so.1", RTLD_LAZY);
    EQUAL(is_listed, dlsym(loader, "zeDeviceGetVectorWidthPropertiesExt") != NULL);
}

BARE_CASE(the_cpu_can_be_listed_twice_and_is_its_own_peer) {
    ze_device_properties_t first = {0}, second = {0};
    ze_device_p2p_properties_t peer = {0};
    ze_device_handle_t devices[2];
    ze_bool_t can_access;
    setenv("PLINTH_DEVICE", "cpu", true);
    setenv("PLINTH_CPU_TYPE", "1", true);
    start();
    EQUAL(device_count(), 2);
    OK(zeDeviceGet(driver, &(uint32_t){2}, devices));
    OK(zeDeviceGetProperties(devices[0], &first));
    OK(zeDeviceGetProperties(devices[1], &second));
    TRUE(second.type == ZE_DEVICE_TYPE_CPU &&
         memcmp(&first.uuid, &second.uuid, sizeof first.uuid) != 0);
    OK(zeDeviceCanAccessPeer(devices[0], devices[1], &can_access));
    OK(zeDeviceGetP2PProperties(devices[0], devices[1], &peer));
    TRUE(can_access && peer.flags & ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS);
}

BARE_CASE(the_affinity_mask_chooses_among_the_devices) {
    ze_device_properties_t properties = {0};
    setenv("PLINTH_DEVICE", "cpu", true);
    setenv("PLINTH_CPU_TYPE", "1", true);
    setenv("ZE_AFFINITY_MASK", "1", true);
    start();
    EQUAL(device_count(), 1);
    OK(zeDeviceGetProperties(device, &properties));
    EQUAL(properties.type, ZE_DEVICE_TYPE_CPU);
}

BARE_CASE(the_driver_starts_again_and_again_by_either_call) {
    ze_init_driver_type_desc_t any = {ZE_STRUCTURE_TYPE_INIT_DRIVER_TYPE_DESC, NULL, UINT32_MAX};
    ze_driver_handle_t found;
    ze_api_version_t version;
    for (int round = 0; round < 2; round++) {
        OK(zeInitDrivers(&(uint32_t){1}, &found, &any));
        start();
        TRUE(found == driver);
    }
    OK(zeDriverGetApiVersion(driver, &version));
    EQUAL(version, ZE_API_VERSION_1_17);
    context = zeDriverGetDefaultContext(driver);
    EQUAL(result_of(new_kernel("increment")), 1);
    FAILS(zeContextDestroy(context), INVALID_ARGUMENT, "default");
}

BARE_CASE(sysman_lists_the_device_with_its_memory_use) {
    zes_device_properties_t properties = {ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    zes_mem_state_t state = {ZES_STRUCTURE_TYPE_MEM_STATE};
    zes_mem_handle_t memory;
    uint32_t one = 1;
    OK(zesInit(0));
    OK(zesDriverGet(&one, &driver));
    OK(zesDeviceGet(driver, &one, &device));
    OK(zesDeviceGetProperties(device, &properties));
    OK(zesDeviceEnumMemoryModules(device, &one, &memory));
    OK(zesMemoryGetState(memory, &state));
    TRUE(properties.modelName[0] && state.free > 0 && state.free < state.size);
    EQUAL(state.size, properties.core.maxMemAllocSize);
    RESULT(zesDeviceEnumFans(device, &one, NULL), ZE_RESULT_ERROR_UNSUPPORTED_FEATURE);
}
