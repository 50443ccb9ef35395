// Complex numbers as float2 and double2.
#pragma once

#include <hip/hip_vector_types.h>

#include <math.h>

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

#define __PLINTH_COMPLEX(Z, T, f)                                                                  \
    static __PLINTH_BOTH Z make_##Z(T real, T imaginary) { return make_##T##2(real, imaginary); }  \
    static __PLINTH_BOTH T hipCreal##f(Z z) { return z.x; }                                        \
    static __PLINTH_BOTH T hipCimag##f(Z z) { return z.y; }                                        \
    static __PLINTH_BOTH T hipCsqabs##f(Z z) { return z.x * z.x + z.y * z.y; }                     \
    static __PLINTH_BOTH T hipCabs##f(Z z) { return hypot##f(z.x, z.y); }                          \
    static __PLINTH_BOTH Z hipConj##f(Z z) { return make_##Z(z.x, -z.y); }                         \
    static __PLINTH_BOTH Z hipCadd##f(Z a, Z b) { return make_##Z(a.x + b.x, a.y + b.y); }         \
    static __PLINTH_BOTH Z hipCsub##f(Z a, Z b) { return make_##Z(a.x - b.x, a.y - b.y); }         \
    static __PLINTH_BOTH Z hipCmul##f(Z a, Z b) {                                                  \
        return make_##Z(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                             \
    }                                                                                              \
    static __PLINTH_BOTH Z hipCfma##f(Z a, Z b, Z c) { return hipCadd##f(hipCmul##f(a, b), c); }   \
    /* Scaled first, so that the square of the divisor cannot overflow. */                         \
    static __PLINTH_BOTH Z hipCdiv##f(Z a, Z b) {                                                  \
        const T scale = fabs##f(b.x) + fabs##f(b.y);                                               \
        const Z unit = make_##Z(b.x / scale, -b.y / scale);                                        \
        const Z product = hipCmul##f(make_##Z(a.x / scale, a.y / scale), unit);                    \
        return make_##Z(product.x / hipCsqabs##f(unit), product.y / hipCsqabs##f(unit));           \
    }
__PLINTH_COMPLEX(hipFloatComplex, float, f)
__PLINTH_COMPLEX(hipDoubleComplex, double, )
#undef __PLINTH_COMPLEX

static __PLINTH_BOTH hipComplex make_hipComplex(float real, float imaginary) {
    return make_float2(real, imaginary);
}
static __PLINTH_BOTH hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}
static __PLINTH_BOTH hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
    return make_double2(z.x, z.y);
}
