// Marks and ranges for NVIDIA's profilers. They do nothing, as NVIDIA's do with no profiler.
#pragma once

#include <stddef.h>
#include <stdint.h>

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

// The parameters have no names, which C allows only from C23 on.
#pragma GCC system_header

#define __PLINTH_MARKERS(domain, suffix, ...)                                                      \
    static inline void nvtx##domain##Mark##suffix(__VA_ARGS__) {}                                  \
    static inline nvtxRangeId_t nvtx##domain##RangeStart##suffix(__VA_ARGS__) { return 0; }        \
    static inline int nvtx##domain##RangePush##suffix(__VA_ARGS__) {                               \
        return NVTX_NO_PUSH_POP_TRACKING;                                                          \
    }
#define __PLINTH_NAMES(suffix, Text)                                                               \
    static inline nvtxDomainHandle_t nvtxDomainCreate##suffix(Text) { return 0; }                  \
    static inline nvtxStringHandle_t nvtxDomainRegisterString##suffix(nvtxDomainHandle_t, Text) {  \
        return 0;                                                                                  \
    }                                                                                              \
    static inline void nvtxDomainNameCategory##suffix(nvtxDomainHandle_t, uint32_t, Text) {}       \
    static inline void nvtxNameCategory##suffix(uint32_t, Text) {}                                 \
    static inline void nvtxNameOsThread##suffix(uint32_t, Text) {}
__PLINTH_NAMES(A, const char *)
__PLINTH_NAMES(W, const wchar_t *)
__PLINTH_MARKERS(, A, const char *)
__PLINTH_MARKERS(, W, const wchar_t *)
__PLINTH_MARKERS(, Ex, const nvtxEventAttributes_t *)
__PLINTH_MARKERS(Domain, Ex, nvtxDomainHandle_t, const nvtxEventAttributes_t *)
#undef __PLINTH_NAMES
#undef __PLINTH_MARKERS

static inline void nvtxRangeEnd(nvtxRangeId_t) {}
static inline int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t, nvtxRangeId_t) {}
static inline int nvtxDomainRangePop(nvtxDomainHandle_t) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline void nvtxDomainDestroy(nvtxDomainHandle_t) {}

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
