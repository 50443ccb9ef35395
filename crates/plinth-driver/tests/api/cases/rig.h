/* What the host API cases share. Each CASE runs in a process of its own, so it starts cold and need
 * not clean up. The helpers use only API 1.4, so that both stock loaders can run them. */
#pragma once

#include <level_zero/ze_api.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOREVER UINT64_MAX
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* The exit status of a case that does not apply to the device. */
#define SKIPPED 77

void add_case(const char *name, void (*body)(void), bool starts_driver);
#define DECLARE_CASE(name, starts_driver)                                                          \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        add_case(#name, name, starts_driver);                                                      \
    }                                                                                              \
    static void name(void)

/* A case that finds `driver`, `device` and `context` ready, and one that calls start() itself. */
#define CASE(name) DECLARE_CASE(name, true)
#define BARE_CASE(name) DECLARE_CASE(name, false)

_Noreturn void fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void expect_result(const char *file, int line, const char *call, ze_result_t got, ze_result_t want);
void expect_text(const char *file, int line, const char *text, const char *part);

#define TRUE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, "false: %s", #condition))
#define EQUAL(got, want)                                                                           \
    do {                                                                                           \
        long long got_ = (got), want_ = (want);                                                    \
        if (got_ != want_)                                                                         \
            fail(__FILE__, __LINE__, "%s is %lld, not %lld", #got, got_, want_);                   \
    } while (0)
#define RESULT(call, want) expect_result(__FILE__, __LINE__, #call, call, want)
#define OK(call) RESULT(call, ZE_RESULT_SUCCESS)
#define NOT_READY(call) RESULT(call, ZE_RESULT_NOT_READY)
#define CONTAINS(text, part) expect_text(__FILE__, __LINE__, text, part)
/* The call fails with ZE_RESULT_ERROR_<code>, and the description mentions `part`. */
#define FAILS(call, code, part) (RESULT(call, ZE_RESULT_ERROR_##code), CONTAINS(last_error(), part))

extern ze_driver_handle_t driver;
extern ze_device_handle_t device;
extern ze_context_handle_t context;

void start(void);
/* Replaces the process by one that runs the named case. */
_Noreturn void start_again(const char *name);
const char *last_error(void);
bool device_is_host(void);
/* Ends the case as skipped unless the device is the host's processor. */
void require_host(void);

typedef enum { HOST, DEVICE, SHARED } place_t;
void *allocate(place_t place, size_t size);
/* Copies through the device, and waits. */
void copy_now(void *to, const void *from, size_t size);
int read_int(const void *from);

ze_context_handle_t new_context(void);
ze_command_queue_handle_t new_queue(void);
ze_command_list_handle_t new_list(void);
ze_command_list_handle_t new_immediate_list(void);
ze_fence_handle_t new_fence(ze_command_queue_handle_t queue);
ze_event_pool_handle_t new_pool(ze_event_pool_flags_t flags, uint32_t count);
ze_event_handle_t event_in(ze_event_pool_handle_t pool, uint32_t index);
ze_event_handle_t new_event(void);
/* Closes a list, runs it on a new queue, and gives the result of waiting for it. */
ze_result_t run(ze_command_list_handle_t list);
/* Gives the result of waiting for an immediate list. */
ze_result_t finish(ze_command_list_handle_t list);

/* Describes the module built from kernels/NAME. */
ze_module_desc_t module_desc(const char *name);
ze_module_handle_t new_module(const char *name);
ze_kernel_handle_t kernel_in(ze_module_handle_t module, const char *name);
/* A kernel of kernels/common.cl. */
ze_kernel_handle_t new_kernel(const char *name);
const char *log_text(ze_module_build_log_handle_t log);

#define SET(kernel, index, value)                                                                  \
    OK(zeKernelSetArgumentValue(kernel, index, sizeof(value), &(__typeof__(value)){value}))
#define GROUPS(count) (&(ze_group_count_t){count, 1, 1})
#define NO_EVENTS NULL, 0, NULL
/* Runs one group of a kernel whose first argument is an `int *`, and gives what it wrote there. */
int result_of(ze_kernel_handle_t kernel);
