// Compiling CUDA kernels at run time, through hipRTC.
#pragma once

#include <hip/hiprtc.h>

#define __NVRTC_H__

#define NVRTC_SUCCESS HIPRTC_SUCCESS
#define NVRTC_ERROR_OUT_OF_MEMORY HIPRTC_ERROR_OUT_OF_MEMORY
#define NVRTC_ERROR_PROGRAM_CREATION_FAILURE HIPRTC_ERROR_PROGRAM_CREATION_FAILURE
#define NVRTC_ERROR_INVALID_INPUT HIPRTC_ERROR_INVALID_INPUT
#define NVRTC_ERROR_INVALID_PROGRAM HIPRTC_ERROR_INVALID_PROGRAM
#define NVRTC_ERROR_INVALID_OPTION HIPRTC_ERROR_INVALID_OPTION
#define NVRTC_ERROR_COMPILATION HIPRTC_ERROR_COMPILATION
#define NVRTC_ERROR_BUILTIN_OPERATION_FAILURE HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE
#define NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION                                          \
    HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
#define NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION                                            \
    HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION
#define NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID
#define NVRTC_ERROR_INTERNAL_ERROR HIPRTC_ERROR_INTERNAL_ERROR

#define nvrtcResult hiprtcResult
#define nvrtcProgram hiprtcProgram
#define nvrtcGetErrorString hiprtcGetErrorString
#define nvrtcCreateProgram hiprtcCreateProgram
#define nvrtcDestroyProgram hiprtcDestroyProgram
#define nvrtcAddNameExpression hiprtcAddNameExpression
#define nvrtcGetLoweredName hiprtcGetLoweredName
#define nvrtcGetCUBINSize hiprtcGetCodeSize
#define nvrtcGetCUBIN hiprtcGetCode

__PLINTH_BEGIN_C

hiprtcResult nvrtcVersion(int *__major, int *__minor);
hiprtcResult nvrtcGetNumSupportedArchs(int *__count);
hiprtcResult nvrtcGetSupportedArchs(int *__architectures);
hiprtcResult nvrtcCompileProgram(hiprtcProgram __program, int __option_count,
                                 const char *const *__options);
// Even an empty log has a terminator.
hiprtcResult nvrtcGetProgramLogSize(hiprtcProgram __program, size_t *__bytes);
hiprtcResult nvrtcGetProgramLog(hiprtcProgram __program, char *__text);
// The text is a module for cuModuleLoadData and the linker, but is not PTX.
hiprtcResult nvrtcGetPTXSize(hiprtcProgram __program, size_t *__bytes);
hiprtcResult nvrtcGetPTX(hiprtcProgram __program, char *__text);

__PLINTH_END_C
