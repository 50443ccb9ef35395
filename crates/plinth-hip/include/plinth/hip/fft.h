// The functions of cuFFT and hipFFT. Their plans' handles differ in type, so each header includes
// this with its own `__PLINTH_NAME` and `__PLINTH_CONSTANT`, once it has declared the handle.

#define __PLINTH_RESULT __PLINTH_NAME(Result)
#define __PLINTH_PLAN __PLINTH_NAME(Handle)
#define __PLINTH_TYPE __PLINTH_NAME(Type)

typedef enum __PLINTH_NAME(Result_t) {
    __PLINTH_CONSTANT(SUCCESS),
    __PLINTH_CONSTANT(INVALID_PLAN),
    __PLINTH_CONSTANT(ALLOC_FAILED),
    __PLINTH_CONSTANT(INVALID_TYPE),
    __PLINTH_CONSTANT(INVALID_VALUE),
    __PLINTH_CONSTANT(INTERNAL_ERROR),
    __PLINTH_CONSTANT(EXEC_FAILED),
    __PLINTH_CONSTANT(SETUP_FAILED),
    __PLINTH_CONSTANT(INVALID_SIZE),
    __PLINTH_CONSTANT(UNALIGNED_DATA),
    __PLINTH_CONSTANT(INCOMPLETE_PARAMETER_LIST),
    __PLINTH_CONSTANT(INVALID_DEVICE),
    __PLINTH_CONSTANT(PARSE_ERROR),
    __PLINTH_CONSTANT(NO_WORKSPACE),
    __PLINTH_CONSTANT(NOT_IMPLEMENTED),
    __PLINTH_CONSTANT(LICENSE_ERROR),
    __PLINTH_CONSTANT(NOT_SUPPORTED),
    __PLINTH_CONSTANT(MISSING_DEPENDENCY),
    __PLINTH_CONSTANT(NVRTC_FAILURE),
    __PLINTH_CONSTANT(NVJITLINK_FAILURE),
    __PLINTH_CONSTANT(NVSHMEM_FAILURE)
} __PLINTH_RESULT;

typedef enum __PLINTH_NAME(Type_t) {
    __PLINTH_CONSTANT(R2C) = 0x2a,
    __PLINTH_CONSTANT(C2R) = 0x2c,
    __PLINTH_CONSTANT(C2C) = 0x29,
    __PLINTH_CONSTANT(D2Z) = 0x6a,
    __PLINTH_CONSTANT(Z2D) = 0x6c,
    __PLINTH_CONSTANT(Z2Z) = 0x69
} __PLINTH_TYPE;

typedef float __PLINTH_NAME(Real);
typedef double __PLINTH_NAME(DoubleReal);
typedef hipComplex __PLINTH_NAME(Complex);
typedef hipDoubleComplex __PLINTH_NAME(DoubleComplex);

#define __PLINTH_MANY(T)                                                                           \
    int __rank, T *__lengths, T *__in_sizes, T __in_stride, T __in_distance, T *__out_sizes,       \
        T __out_stride, T __out_distance, __PLINTH_TYPE __type, T __batch

__PLINTH_BEGIN_C

// The other functions read only the low half of a handle.
int __plinth_create_fft(size_t *__plan);

// clang-format off
__PLINTH_FFT(Destroy, __PLINTH_PLAN __plan)
__PLINTH_FFT(MakePlanMany, __PLINTH_PLAN __plan, __PLINTH_MANY(int), size_t *__bytes)
__PLINTH_FFT(MakePlanMany64, __PLINTH_PLAN __plan, __PLINTH_MANY(long long), size_t *__bytes)
__PLINTH_FFT(GetSizeMany, __PLINTH_PLAN __plan, __PLINTH_MANY(int), size_t *__bytes)
__PLINTH_FFT(GetSizeMany64, __PLINTH_PLAN __plan, __PLINTH_MANY(long long), size_t *__bytes)
__PLINTH_FFT(GetSize, __PLINTH_PLAN __plan, size_t *__bytes)
__PLINTH_FFT(SetAutoAllocation, __PLINTH_PLAN __plan, int __is_on)
__PLINTH_FFT(SetWorkArea, __PLINTH_PLAN __plan, void *__area)
__PLINTH_FFT(SetStream, __PLINTH_PLAN __plan, hipStream_t __stream)
__PLINTH_FFT(ExecC2C, __PLINTH_PLAN __plan, hipComplex *__in, hipComplex *__out, int __direction)
__PLINTH_FFT(ExecR2C, __PLINTH_PLAN __plan, float *__in, hipComplex *__out)
__PLINTH_FFT(ExecC2R, __PLINTH_PLAN __plan, hipComplex *__in, float *__out)
__PLINTH_FFT(ExecZ2Z, __PLINTH_PLAN __plan, hipDoubleComplex *__in, hipDoubleComplex *__out, int __direction)
__PLINTH_FFT(ExecD2Z, __PLINTH_PLAN __plan, double *__in, hipDoubleComplex *__out)
__PLINTH_FFT(ExecZ2D, __PLINTH_PLAN __plan, hipDoubleComplex *__in, double *__out)
__PLINTH_FFT(GetVersion, int *__version)
__PLINTH_FFT(GetProperty, int __property, int *__value)
// clang-format on

__PLINTH_END_C

static inline __PLINTH_RESULT __PLINTH_NAME(Create)(__PLINTH_PLAN *__plan) {
    size_t __wide = 0;
    const __PLINTH_RESULT __result = (__PLINTH_RESULT)__plinth_create_fft(__plan ? &__wide : NULL);
    if (!__result)
        *__plan = (__PLINTH_PLAN)__wide;
    return __result;
}

#define __PLINTH_ALL                                                                               \
    __rank, __lengths, __in_sizes, __in_stride, __in_distance, __out_sizes, __out_stride,          \
        __out_distance, __type, __batch

static inline __PLINTH_RESULT __PLINTH_NAME(PlanMany)(__PLINTH_PLAN *__plan, __PLINTH_MANY(int)) {
    __PLINTH_RESULT __result = __PLINTH_NAME(Create)(__plan);
    if (!__result && (__result = __PLINTH_NAME(MakePlanMany)(*__plan, __PLINTH_ALL, NULL)))
        __PLINTH_NAME(Destroy)(*__plan);
    return __result;
}

static inline __PLINTH_RESULT __PLINTH_NAME(EstimateMany)(__PLINTH_MANY(int), size_t *__bytes) {
    return __PLINTH_NAME(GetSizeMany)(0, __PLINTH_ALL, __bytes);
}

// The short forms of one function. `first` and `last` are lists, and each `given` is its arguments.
#define __PLINTH_LIST(...) __VA_ARGS__
#define __PLINTH_SHORT(one, two, three, many, first, first_given, last, last_given)                \
    static inline __PLINTH_RESULT one(__PLINTH_LIST first int __x, __PLINTH_TYPE __type,           \
                                      int __batch __PLINTH_LIST last) {                            \
        return many(__PLINTH_LIST first_given 1, &__x, NULL, 1, 0, NULL, 1, 0, __type,             \
                    __batch __PLINTH_LIST last_given);                                             \
    }                                                                                              \
    static inline __PLINTH_RESULT two(__PLINTH_LIST first int __x, int __y,                        \
                                      __PLINTH_TYPE __type __PLINTH_LIST last) {                   \
        int __all[] = {__x, __y};                                                                  \
        return many(__PLINTH_LIST first_given 2, __all, NULL, 1, 0, NULL, 1, 0, __type,            \
                    1 __PLINTH_LIST last_given);                                                   \
    }                                                                                              \
    static inline __PLINTH_RESULT three(__PLINTH_LIST first int __x, int __y, int __z,             \
                                        __PLINTH_TYPE __type __PLINTH_LIST last) {                 \
        int __all[] = {__x, __y, __z};                                                             \
        return many(__PLINTH_LIST first_given 3, __all, NULL, 1, 0, NULL, 1, 0, __type,            \
                    1 __PLINTH_LIST last_given);                                                   \
    }

// clang-format off
__PLINTH_SHORT(__PLINTH_NAME(Plan1d), __PLINTH_NAME(Plan2d), __PLINTH_NAME(Plan3d),
               __PLINTH_NAME(PlanMany), (__PLINTH_PLAN *__plan,), (__plan,), (), ())
__PLINTH_SHORT(__PLINTH_NAME(MakePlan1d), __PLINTH_NAME(MakePlan2d), __PLINTH_NAME(MakePlan3d),
               __PLINTH_NAME(MakePlanMany), (__PLINTH_PLAN __plan,), (__plan,), (, size_t *__bytes), (, __bytes))
__PLINTH_SHORT(__PLINTH_NAME(GetSize1d), __PLINTH_NAME(GetSize2d), __PLINTH_NAME(GetSize3d),
               __PLINTH_NAME(GetSizeMany), (__PLINTH_PLAN __plan,), (__plan,), (, size_t *__bytes), (, __bytes))
__PLINTH_SHORT(__PLINTH_NAME(Estimate1d), __PLINTH_NAME(Estimate2d), __PLINTH_NAME(Estimate3d),
               __PLINTH_NAME(EstimateMany), (), (), (, size_t *__bytes), (, __bytes))
// clang-format on

#undef __PLINTH_SHORT
#undef __PLINTH_LIST
#undef __PLINTH_ALL
#undef __PLINTH_MANY
#undef __PLINTH_TYPE
#undef __PLINTH_PLAN
#undef __PLINTH_RESULT
#undef __PLINTH_FFT
#undef __PLINTH_CONSTANT
#undef __PLINTH_NAME
