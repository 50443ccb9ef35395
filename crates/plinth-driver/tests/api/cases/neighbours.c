/* What else a process may do: fork, and load an LLVM of its own. */
#include "rig.h"

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

CASE(a_forked_child_and_its_parent_both_go_on) {
    require_host();
    ze_kernel_handle_t count = new_kernel("count");
    ze_command_list_handle_t list = new_immediate_list();
    EQUAL(result_of(count), 41);
    OK(finish(list));
    int status;
    if (fork() == 0) {
        EQUAL(result_of(new_kernel("increment")), 1);
        TRUE(result_of(count) > 41);
        OK(finish(list));
        exit(0);
    }
    wait(&status);
    EQUAL(status, 0);
    EQUAL(result_of(new_kernel("count")), 41);
    OK(finish(list));
}

/* Optimises an empty module with the other LLVM, and gives that one's major version. */
static unsigned use_llvm(void *llvm) {
#define LLVM(result, name, ...) ((result(*)())dlsym(llvm, "LLVM" #name))(__VA_ARGS__)
    unsigned major, minor, patch;
    LLVM(void, InitializeX86TargetInfo);
    void *module = LLVM(void *, ModuleCreateWithName, "other");
    TRUE(!LLVM(void *, RunPasses, module, "default<O2>", NULL,
               LLVM(void *, CreatePassBuilderOptions)));
    LLVM(void, GetVersion, &major, &minor, &patch);
    return major;
}

/* Loaded first and globally, it would capture any of the driver's symbols that were not hidden. */
BARE_CASE(another_llvm_works_beside_the_drivers) {
    const char *path = getenv("OTHER_LLVM");
    if (!path)
        exit(SKIPPED);
    void *llvm = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    TRUE(llvm);
    unsigned version = use_llvm(llvm);
    start();
    EQUAL(result_of(new_kernel("count")), 41);
    EQUAL(use_llvm(llvm), version);
    EQUAL(result_of(new_kernel("increment")), 1);
}
