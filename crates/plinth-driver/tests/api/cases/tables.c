/* The driver as a loader sees it. */
#include "rig.h"

#include <dlfcn.h>
#include <level_zero/ze_ddi.h>

static void *open_driver(void) {
    void *library = dlopen(getenv("ZE_ENABLE_ALT_DRIVERS"), RTLD_NOW);
    TRUE(library);
    return library;
}

static size_t slots_filled(const char *getter, uint32_t version) {
    ze_result_t (*fill)(uint32_t, void **) = dlsym(open_driver(), getter);
    void *slots[128] = {0};
    size_t count = 0;
    OK(fill(version, slots));
    for (size_t i = 0; i < LENGTH(slots); i++)
        count += slots[i] != NULL;
    TRUE(!slots[count]);
    return count;
}

BARE_CASE(a_table_gets_exactly_the_slots_of_the_version_asked_for) {
    const size_t newest = sizeof(ze_command_list_dditable_t) / sizeof(void *);
    EQUAL(slots_filled("zeGetCommandListProcAddrTable", ZE_API_VERSION_1_4), 28);
    EQUAL(slots_filled("zeGetCommandListProcAddrTable", ZE_API_VERSION_1_17), newest);
    EQUAL(slots_filled("zeGetCommandListProcAddrTable", ZE_MAKE_VERSION(1, 99)), newest);
    EQUAL(slots_filled("zeGetGraphProcAddrTable", ZE_API_VERSION_1_4), 0);
    ze_pfnGetGlobalProcAddrTable_t fill = dlsym(open_driver(), "zeGetGlobalProcAddrTable");
    RESULT(fill(ZE_MAKE_VERSION(2, 0), &(ze_global_dditable_t){0}),
           ZE_RESULT_ERROR_UNSUPPORTED_VERSION);
}

BARE_CASE(the_driver_stays_when_it_is_unloaded) {
    void *library = open_driver();
    ze_global_dditable_t global;
    OK(((ze_pfnGetGlobalProcAddrTable_t)dlsym(library, "zeGetGlobalProcAddrTable"))(
        ZE_API_VERSION_1_17, &global));
    EQUAL(dlclose(library), 0);
    TRUE(dlopen(getenv("ZE_ENABLE_ALT_DRIVERS"), RTLD_NOW | RTLD_NOLOAD));
    OK(global.pfnInit(0));
}

/* With two, the older loader wraps every handle and the newer one dispatches through it. */
BARE_CASE(a_kernel_runs_when_the_loader_has_two_drivers) {
    const char *path = getenv("ZE_ENABLE_ALT_DRIVERS");
    char twice[8192];
    uint32_t count = 0;
    snprintf(twice, sizeof twice, "%s,%s", path, path);
    /* A loader may read its settings as it is loaded, so the case starts again with them set. */
    if (!strchr(path, ',')) {
        setenv("ZE_ENABLE_ALT_DRIVERS", twice, true);
        start_again("a_kernel_runs_when_the_loader_has_two_drivers");
    }
    start();
    OK(zeDriverGet(&count, NULL));
    EQUAL(count, 2);
    EQUAL(result_of(new_kernel("count")), 41);
}
