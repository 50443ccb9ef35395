// Streams, events, host functions and stream capture.
#pragma once

#include <plinth/hip/api/types.h>

#define hipStreamDefault 0x0
#define hipStreamNonBlocking 0x1
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

#define hipStreamWaitValueGte 0x0
#define hipStreamWaitValueEq 0x1
#define hipStreamWaitValueAnd 0x2
#define hipStreamWaitValueNor 0x3

#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventInterprocess 0x4
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000
#define hipEventRecordDefault 0x0
#define hipEventRecordExternal 0x1
#define hipEventWaitDefault 0x0
#define hipEventWaitExternal 0x1

typedef void (*hipStreamCallback_t)(hipStream_t __stream, hipError_t __status, void *__user_data);

typedef struct hipIpcEventHandle_st {
    char reserved[64];
} hipIpcEventHandle_t;

// Nothing can make a semaphore, so only the size and the commonest field of these matter.
typedef void *hipExternalSemaphore_t;
typedef struct hipExternalSemaphoreParams {
    struct {
        struct {
            unsigned long long value;
        } fence;
        unsigned reserved[16];
    } params;
    unsigned flags, reserved[16];
} hipExternalSemaphoreSignalParams, hipExternalSemaphoreWaitParams;

typedef enum hipStreamCaptureMode {
    hipStreamCaptureModeGlobal,
    hipStreamCaptureModeThreadLocal,
    hipStreamCaptureModeRelaxed
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
    hipStreamCaptureStatusNone,
    hipStreamCaptureStatusActive,
    hipStreamCaptureStatusInvalidated
} hipStreamCaptureStatus;

typedef enum hipStreamUpdateCaptureDependenciesFlags {
    hipStreamAddCaptureDependencies,
    hipStreamSetCaptureDependencies
} hipStreamUpdateCaptureDependenciesFlags;

__PLINTH_BEGIN_C

hipError_t hipStreamCreate(hipStream_t *__stream);
hipError_t hipStreamCreateWithFlags(hipStream_t *__stream, unsigned __flags);
hipError_t hipStreamCreateWithPriority(hipStream_t *__stream, unsigned __flags, int __priority);
hipError_t hipExtStreamCreateWithCUMask(hipStream_t *__stream, uint32_t __words,
                                        const uint32_t *__mask);
hipError_t hipStreamDestroy(hipStream_t __stream);
hipError_t hipStreamQuery(hipStream_t __stream);
hipError_t hipStreamSynchronize(hipStream_t __stream);
hipError_t hipStreamWaitEvent(hipStream_t __stream, hipEvent_t __event,
                              unsigned __flags __PLINTH_DEFAULT(0));
hipError_t hipStreamGetFlags(hipStream_t __stream, unsigned *__flags);
hipError_t hipStreamGetPriority(hipStream_t __stream, int *__priority);
hipError_t hipStreamGetDevice(hipStream_t __stream, hipDevice_t *__device);
hipError_t hipDeviceGetStreamPriorityRange(int *__least, int *__greatest);
hipError_t hipStreamAddCallback(hipStream_t __stream, hipStreamCallback_t __callback,
                                void *__user_data, unsigned __flags);
hipError_t hipLaunchHostFunc(hipStream_t __stream, hipHostFn_t __function, void *__user_data);
hipError_t hipStreamWriteValue32(hipStream_t __stream, void *__ptr, uint32_t __value,
                                 unsigned __flags);
hipError_t hipStreamWriteValue64(hipStream_t __stream, void *__ptr, uint64_t __value,
                                 unsigned __flags);
hipError_t hipStreamWaitValue32(hipStream_t __stream, void *__ptr, uint32_t __value,
                                unsigned __flags, uint32_t __mask __PLINTH_DEFAULT(UINT32_MAX));
hipError_t hipStreamWaitValue64(hipStream_t __stream, void *__ptr, uint64_t __value,
                                unsigned __flags, uint64_t __mask __PLINTH_DEFAULT(UINT64_MAX));
hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t *__semaphores,
                                            const hipExternalSemaphoreSignalParams *__params,
                                            unsigned __count, hipStream_t __stream);
hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t *__semaphores,
                                          const hipExternalSemaphoreWaitParams *__params,
                                          unsigned __count, hipStream_t __stream);

hipError_t hipEventCreate(hipEvent_t *__event);
hipError_t hipEventCreateWithFlags(hipEvent_t *__event, unsigned __flags);
hipError_t hipEventDestroy(hipEvent_t __event);
hipError_t hipEventRecord(hipEvent_t __event, hipStream_t __stream __PLINTH_DEFAULT(0));
hipError_t hipEventRecordWithFlags(hipEvent_t __event, hipStream_t __stream __PLINTH_DEFAULT(0),
                                   unsigned __flags __PLINTH_DEFAULT(0));
hipError_t hipEventQuery(hipEvent_t __event);
hipError_t hipEventSynchronize(hipEvent_t __event);
hipError_t hipEventElapsedTime(float *__milliseconds, hipEvent_t __start, hipEvent_t __stop);
hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t *__handle, hipEvent_t __event);
hipError_t hipIpcOpenEventHandle(hipEvent_t *__event, hipIpcEventHandle_t __handle);

hipError_t hipStreamBeginCapture(hipStream_t __stream, hipStreamCaptureMode __mode);
hipError_t hipStreamBeginCaptureToGraph(hipStream_t __stream, hipGraph_t __graph,
                                        const hipGraphNode_t *__dependencies,
                                        const hipGraphEdgeData *__edges, size_t __count,
                                        hipStreamCaptureMode __mode);
hipError_t hipStreamEndCapture(hipStream_t __stream, hipGraph_t *__graph);
hipError_t hipStreamIsCapturing(hipStream_t __stream, hipStreamCaptureStatus *__status);
hipError_t hipStreamGetCaptureInfo(hipStream_t __stream, hipStreamCaptureStatus *__status,
                                   unsigned long long *__id __PLINTH_DEFAULT(0));
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t __stream, hipStreamCaptureStatus *__status,
                                      unsigned long long *__id __PLINTH_DEFAULT(0),
                                      hipGraph_t *__graph __PLINTH_DEFAULT(0),
                                      const hipGraphNode_t **__dependencies __PLINTH_DEFAULT(0),
                                      size_t *__count __PLINTH_DEFAULT(0));
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t __stream, hipGraphNode_t *__dependencies,
                                              size_t __count, unsigned __flags __PLINTH_DEFAULT(0));
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *__mode);

__PLINTH_END_C
