// NVTX's marks and ranges, which `plinth trace` shows. Without it, or in a program that is not
// linked with the runtime, they do nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union payload_t {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#ifdef __cplusplus
extern "C" {
#endif
int __plinth_push_range(nvtxDomainHandle_t __domain, const char *__name) __attribute__((__weak__));
int __plinth_pop_range(nvtxDomainHandle_t __domain) __attribute__((__weak__));
uint64_t __plinth_start_range(const char *__name) __attribute__((__weak__));
void __plinth_end_range(uint64_t __id) __attribute__((__weak__));
#ifdef __cplusplus
}
#endif

// Some parameters have no names, which C allows only from C23 on.
#pragma GCC system_header

typedef char __plinth_name[256];

// As much of a name as fits, in the locale's encoding.
static inline const char *__plinth_name_of_W(const wchar_t *__text, __plinth_name __room) {
    const size_t __length = __text ? wcstombs(__room, __text, sizeof(__plinth_name) - 1) : 0;
    __room[__length == (size_t)-1 ? 0 : __length] = 0;
    return __room;
}
static inline const char *__plinth_name_of_A(const char *__text, __plinth_name) { return __text; }
// A registered string's handle is a copy of its text.
static inline const char *__plinth_name_of_Ex(const nvtxEventAttributes_t *__event,
                                              __plinth_name __room) {
    if (!__event || __event->messageType == NVTX_MESSAGE_UNKNOWN)
        return "";
    return __event->messageType == NVTX_MESSAGE_TYPE_UNICODE
               ? __plinth_name_of_W(__event->message.unicode, __room)
               : __event->message.ascii;
}
static inline void *__plinth_keep_name(const char *__text) {
    const size_t __bytes = __text && __plinth_push_range ? strlen(__text) + 1 : 0;
    void *const __copy = __bytes ? malloc(__bytes) : NULL;
    return __copy ? memcpy(__copy, __text, __bytes) : NULL;
}

static inline int nvtxDomainRangePop(nvtxDomainHandle_t __domain) {
    return __plinth_pop_range ? __plinth_pop_range(__domain) : NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxRangePop(void) { return nvtxDomainRangePop(NULL); }
static inline void nvtxRangeEnd(nvtxRangeId_t __id) {
    if (__plinth_end_range)
        __plinth_end_range(__id);
}
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t, nvtxRangeId_t __id) {
    nvtxRangeEnd(__id);
}
static inline void nvtxDomainDestroy(nvtxDomainHandle_t __domain) { free(__domain); }
static inline void nvtxInitialize(const void *) {}

// A mark is a range of no length.
#define __PLINTH_MARKERS(prefix, suffix, domain, ...)                                              \
    static inline int prefix##RangePush##suffix(__VA_ARGS__ __what) {                              \
        __plinth_name __room;                                                                      \
        return __plinth_push_range                                                                 \
                   ? __plinth_push_range(domain, __plinth_name_of_##suffix(__what, __room))        \
                   : NVTX_NO_PUSH_POP_TRACKING;                                                    \
    }                                                                                              \
    static inline nvtxRangeId_t prefix##RangeStart##suffix(__VA_ARGS__ __what) {                   \
        __plinth_name __room;                                                                      \
        return __plinth_start_range                                                                \
                   ? __plinth_start_range(__plinth_name_of_##suffix(__what, __room))               \
                   : 0;                                                                            \
    }                                                                                              \
    static inline void prefix##Mark##suffix(__VA_ARGS__ __what) {                                  \
        __plinth_name __room;                                                                      \
        if (__plinth_push_range)                                                                   \
            __plinth_push_range(NULL, __plinth_name_of_##suffix(__what, __room)), nvtxRangePop();  \
    }
// The names of categories and threads are not shown.
#define __PLINTH_NAMES(suffix, Text)                                                               \
    static inline nvtxDomainHandle_t nvtxDomainCreate##suffix(Text __text) {                       \
        __plinth_name __room;                                                                      \
        return (nvtxDomainHandle_t)__plinth_keep_name(__plinth_name_of_##suffix(__text, __room));  \
    }                                                                                              \
    static inline nvtxStringHandle_t nvtxDomainRegisterString##suffix(nvtxDomainHandle_t,          \
                                                                      Text __text) {               \
        return (nvtxStringHandle_t)nvtxDomainCreate##suffix(__text);                               \
    }                                                                                              \
    static inline void nvtxDomainNameCategory##suffix(nvtxDomainHandle_t, uint32_t, Text) {}       \
    static inline void nvtxNameCategory##suffix(uint32_t, Text) {}                                 \
    static inline void nvtxNameOsThread##suffix(uint32_t, Text) {}
__PLINTH_NAMES(A, const char *)
__PLINTH_NAMES(W, const wchar_t *)
__PLINTH_MARKERS(nvtx, A, NULL, const char *)
__PLINTH_MARKERS(nvtx, W, NULL, const wchar_t *)
__PLINTH_MARKERS(nvtx, Ex, NULL, const nvtxEventAttributes_t *)
__PLINTH_MARKERS(nvtxDomain, Ex, __domain, nvtxDomainHandle_t __domain,
                 const nvtxEventAttributes_t *)
#undef __PLINTH_NAMES
#undef __PLINTH_MARKERS

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
